/* The words of JSON, for the properties in a level. Any text is safe, and the locale has no say. */
#ifndef LDG_JSON_TEXT_H
#define LDG_JSON_TEXT_H

#include "ledgework_types.h"

/* From just after a string's opening quote: writes what it stands for at `*out`, which is never
 * longer, and moves that on. Gives the closing quote, or else the end of the text. */
const char *ldg_unescape(const char *text, char **out);

/* Where the value at `text` ends. It minds only brackets and strings, so depth costs nothing. */
const char *ldg_skip_value(const char *text);

/* Where the number at `text` ends; NULL if there is none, or a double cannot hold it. `number` may
 * be NULL, which is quicker. */
const char *ldg_scan_number(const char *text, double *number);

/* Whether it is nothing but hexadecimal digits, if any, that fit. */
bool ldg_parse_hexadecimal(const char *text, uint64_t *number);

#endif
