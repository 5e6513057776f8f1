/* The "animation" of a kind or a model in the text form, both ways. */
#ifndef LDG_TEXT_ANIMATION_H
#define LDG_TEXT_ANIMATION_H

#include "text_values.h"

/* Fills a spec that is all zeros; the caller clears it either way. `folder` is the document's. */
bool ldg_read_animation(const LdgJson *json, const cJSON *value, const char *folder,
                        LdgAnimationSpec *spec);

/* As a member of the object that is being written. Left out if the spec is all zeros. */
void ldg_out_animation(GString *out, const LdgAnimationSpec *spec);

/* The member's value alone, for the binary form; NULL where it would be left out. */
char *ldg_animation_spec_print(const LdgAnimationSpec *spec);

/* Back again. Errors begin with `place`. */
bool ldg_animation_spec_parse(const char *text, const char *place, const char *folder,
                              LdgAnimationSpec *spec, GError **error);

#endif
