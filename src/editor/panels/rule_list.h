/* A draft's rules, one sort of subject at a time, each with its role to choose. */
#ifndef LDG_RULE_LIST_H
#define LDG_RULE_LIST_H

#include "import_draft.h"

#include <gtk/gtk.h>

#define LDG_TYPE_RULE_LIST (ldg_rule_list_get_type())
G_DECLARE_FINAL_TYPE(LdgRuleList, ldg_rule_list, LDG, RULE_LIST, GtkBox)

void ldg_rule_list_bind(LdgRuleList *self, LdgImportDraft *draft);

#endif
