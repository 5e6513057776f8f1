/* Chooses an item of the level from a list that can be searched. It emits "chosen" when the user
 * has. */
#ifndef LDG_LINK_BUTTON_H
#define LDG_LINK_BUTTON_H

#include "item_links.h"
#include "tool.h"

#define LDG_TYPE_LINK_BUTTON (ldg_link_button_get_type())
G_DECLARE_FINAL_TYPE(LdgLinkButton, ldg_link_button, LDG, LINK_BUTTON, GtkBox)

typedef enum {
    LDG_LINK_OPTIONAL, /* shows its link and can follow it; the list also offers none */
    LDG_LINK_REQUIRED,
    LDG_LINK_ADDING, /* only a plus sign */
} LdgLinkStyle;

/* `type` is an LdgItemType or LDG_ANY_ITEM_TYPE, and `name` says what the link is for. */
GtkWidget *ldg_link_button_new(LdgBench *bench, int type, LdgLinkStyle style, const char *name);

LdgId ldg_link_button_get(LdgLinkButton *self);
void ldg_link_button_show(LdgLinkButton *self, LdgId link, bool is_mixed);

#endif
