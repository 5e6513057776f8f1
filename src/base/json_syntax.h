/* Holds a text to JSON's grammar, which cJSON does only loosely, and finds where it first breaks.
 */
#ifndef LDG_JSON_SYNTAX_H
#define LDG_JSON_SYNTAX_H

#include <glib.h>
#include <stdbool.h>

#define LDG_MAX_JSON_DEPTH 100
#define LDG_MAX_JSON_VALUES 32000000
#define LDG_MAX_JSON_NUMBER_LENGTH 63 /* cJSON reads no more */

typedef struct {
    size_t offset;
    const char *cause; /* translated */
} LdgJsonFault;

/* Appends the offset of each value, in order, to `starts`: an array of int, or NULL. */
bool ldg_json_check_syntax(const char *text, size_t size, GArray *starts, LdgJsonFault *fault);

#endif
