/* What a level says of its items that other tools have no field for, as properties. Each name
 * begins with LDG_FACT_PREFIX, which keeps them apart from the user's own. */
#ifndef LDG_FACTS_H
#define LDG_FACTS_H

#include "properties.h"

#define LDG_FACT_PREFIX "ldg_"

/* One of every level's, so it tells an export from a file that somebody made. */
#define LDG_FACT_MARK LDG_FACT_PREFIX "screen_width"

/* An empty list of LdgProperty. The names that those below take are without the prefix. */
GPtrArray *ldg_facts_new(void);

/* The first two add nothing for NULL. */
void ldg_facts_add_text(GPtrArray *facts, const char *name, const char *text);
void ldg_facts_add_texts(GPtrArray *facts, const char *name, char *const *texts);
void ldg_facts_add_switch(GPtrArray *facts, const char *name, bool is_on);
void ldg_facts_add_number(GPtrArray *facts, const char *name, double number);
void ldg_facts_add_pixels(GPtrArray *facts, const char *name, LdgFixed length);
void ldg_facts_add_link(GPtrArray *facts, const char *name, LdgId item);

/* Its name, filter and screen, and the sides of `bounds`. */
GPtrArray *ldg_level_facts(const LdgDocument *document, LdgBox bounds);

/* Its id, and what it has of a model, a kind, a collision, a movement, a sight, a door and a
 * pickup. */
GPtrArray *ldg_item_facts(const LdgDocument *document, const LdgDocumentLayer *layer,
                          const LdgItem *item);

/* The user's own: those that it stores, and those that its model or its kind declares. */
GPtrArray *ldg_item_read_properties(const LdgDocument *document, const LdgItem *item);

/* How it collides in that layer, and the text form's word for that. */
LdgCollision ldg_collision_in_layer(const LdgDocument *document, const LdgDocumentLayer *layer,
                                    const LdgItem *item);
const char *ldg_collision_word(LdgCollision collision);

/* A number's value, in the shortest form that gives it back, and the same in any locale. */
char *ldg_property_dup_number(double number);

#endif
