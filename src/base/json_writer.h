/* Appends JSON's values to a text, exactly and the same in any locale. */
#ifndef LDG_JSON_WRITER_H
#define LDG_JSON_WRITER_H

#include <cJSON.h>
#include <glib.h>
#include <stdint.h>

/* Quoted and escaped, or `null` for NULL. `text` is UTF-8. */
void ldg_json_append_string(GString *out, const char *text);

/* A comma, and then a member with that string. `key` needs no escaping. */
void ldg_json_append_field(GString *out, const char *key, const char *text);

/* value / one in its shortest form, where `one` is a power of ten: 1500 and 1000 give 1.5. */
void ldg_json_append_scaled(GString *out, int64_t value, int32_t one);

/* [x, y], each as above. */
void ldg_json_append_pair(GString *out, int64_t x, int64_t y, int32_t one);

/* A value that json_reader.h read, without spaces. */
void ldg_json_append_value(GString *out, const cJSON *value);

#endif
