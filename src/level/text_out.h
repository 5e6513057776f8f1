/* Lays out the text form's lists and objects, and writes the values of their fields. */
#ifndef LDG_TEXT_OUT_H
#define LDG_TEXT_OUT_H

#include "fields.h"

/* Begins an entry of a list or an object, on the same line. */
void ldg_out_next_entry(GString *out);

/* Begins an entry on a line of its own. */
void ldg_out_next_line(GString *out, int depth);

/* Ends a list or an object whose entries have lines of their own. */
void ldg_out_close_lines(GString *out, int depth, char closer);

/* With a `depth`, the key starts a line. */
void ldg_out_key_at(GString *out, const char *key, int depth);

void ldg_out_key(GString *out, const char *key);
void ldg_out_open_list(GString *out, const char *key);

/* Returns what ldg_out_close_unless_empty() needs. */
size_t ldg_out_open_object(GString *out, const char *key, int depth);

void ldg_out_close_unless_empty(GString *out, size_t start);

/* As LDG_ID_FORMAT does, in a fraction of the time. */
void ldg_out_id(GString *out, LdgId id);

void ldg_out_color(GString *out, LdgColor color);
bool ldg_out_has_default(const LdgField *field, const void *record);
void ldg_out_value(GString *out, const LdgField *field, const void *record);
void ldg_out_fields_at(GString *out, const LdgField *fields, const void *record, int depth);
void ldg_out_fields(GString *out, const LdgField *fields, const void *record);

/* Left out if all of it has its defaults. */
void ldg_out_record(GString *out, const char *key, int depth, const LdgField *fields,
                    const void *record);

void ldg_out_number(GString *out, const char *key, int64_t value, int32_t one);
void ldg_out_string(GString *out, const char *key, const char *text);
void ldg_out_points(GString *out, const char *key, const LdgPoint *points, uint32_t count);

/* Field n, for each bit n of `chosen`. */
void ldg_out_movement(GString *out, const char *key, const LdgMovement *movement, uint32_t chosen);

#endif
