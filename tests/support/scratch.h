/* Files of a test's own, which are removed after it, and the `ledgework` command to run on them. */
#ifndef LDG_SCRATCH_H
#define LDG_SCRATCH_H

#include <glib.h>
#include <string.h>

/* Each gives an absolute path, whose folders exist. It lasts as long as the test. */
const char *scratch_path(const char *name);
const char *scratch_write(const char *name, const void *data, gssize size);

char *read_whole(const char *path);

typedef struct {
    int status;
    char *out, *err;
} Outcome;

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

Outcome *run_ledgework(const char *argument, ...) G_GNUC_NULL_TERMINATED;

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            g_error("\"%s\" lacks \"%s\"", text, part);                                            \
    } while (0)

#endif
