/* The count of problems in the header bar, and the switch that shows their list. */
#include "window_private.h"

#include "problems_panel.h"
#include "status_line.h"

static GSimpleAction *find(LdgWindow *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

/* For scripts: the rule of each finding, and then "..." while more may come. */
static GVariant *list_rules(LdgAuditor *auditor)
{
    const LdgAudit *audit = auditor ? ldg_auditor_get_audit(auditor) : NULL;
    g_autoptr(GString) rules = g_string_new(NULL);
    for (guint i = 0; audit && i < ldg_audit_findings(audit)->len; i++)
        g_string_append_printf(
            rules, "%s ",
            ldg_rule_name(g_array_index(ldg_audit_findings(audit), LdgFinding, i).rule));
    if (auditor && !ldg_auditor_is_settled(auditor))
        g_string_append(rules, "...");
    return g_variant_new_string(g_strchomp(rules->str));
}

void ldg_window_show_problems(LdgWindow *self)
{
    LdgAuditor *auditor = self->page ? ldg_page_get_auditor(self->page) : NULL;
    guint count = auditor ? ldg_auditor_count_findings(auditor) : 0;
    g_autofree char *title = count ? ldg_dup_problems_title(auditor) : g_strdup("");
    ldg_update_label(self->warning_label, title);
    gtk_widget_set_visible(self->warning, count > 0);
    g_simple_action_set_enabled(find(self, "problems"), auditor && !ldg_window_get_play_view(self));
    g_simple_action_set_state(
        find(self, "problems"),
        g_variant_new_boolean(auditor && ldg_page_shows_problems(self->page)));
    g_simple_action_set_state(find(self, "findings"), list_rules(auditor));
}

static void switch_list(GSimpleAction *action G_GNUC_UNUSED, GVariant *state, void *data)
{
    LdgWindow *self = data;
    if (!self->page)
        return;
    if (g_variant_get_boolean(state))
        g_action_change_state(G_ACTION(find(self, "sidebar")), state);
    ldg_page_show_problems(self->page, g_variant_get_boolean(state));
}

void ldg_window_problems_init(LdgWindow *self)
{
    static const GActionEntry actions[] = {
        {.name = "problems", .state = "false", .change_state = switch_list},
        {.name = "findings", .state = "''"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_simple_action_set_enabled(find(self, "findings"), FALSE); /* it is only to be read */
}
