/* Shows one property of any type: a row, with one more for each value of a list. Its signals are:
 *
 *   "edited" (int part)   the user changed its property. `part` is 1 for a point's y, else 0
 *   "reset"               the user asked for its declared default */
#ifndef LDG_PROPERTY_ROW_H
#define LDG_PROPERTY_ROW_H

#include "link_button.h"
#include "properties.h"

#define LDG_TYPE_PROPERTY_ROW (ldg_property_row_get_type())
G_DECLARE_FINAL_TYPE(LdgPropertyRow, ldg_property_row, LDG, PROPERTY_ROW, GtkBox)

/* Its links lead to items of `link_type`, which may be LDG_ANY_ITEM_TYPE. `tip` may be NULL. */
LdgPropertyRow *ldg_property_row_new(LdgBench *bench, int link_type, const char *tip);

/* It keeps its widgets as long as the type and the length of a list stay the same. */
void ldg_property_row_show(LdgPropertyRow *self, const LdgProperty *property);
const LdgProperty *ldg_property_row_get(LdgPropertyRow *self);

/* A faint remark under one that shows, or NULL for none. */
void ldg_property_row_set_note(LdgPropertyRow *self, const char *note);

void ldg_property_row_drop_typing(LdgPropertyRow *self);

/* Translated. */
const char *ldg_property_type_get_label(LdgPropertyType type);

#endif
