/* Pictures of a test's own. */
#ifndef LDG_TEST_PICTURED_H
#define LDG_TEST_PICTURED_H

#include <stdbool.h>

/* Each writes a PNG in the scratch folder, and gives its path. In `rows`, a '|' ends each row and a
 * '.' is a clear pixel. */
const char *picture_write(const char *name, int width, int height, bool (*is_opaque)(int x, int y));
const char *picture_write_rows(const char *name, const char *rows);

#endif
