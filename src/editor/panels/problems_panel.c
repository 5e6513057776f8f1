#include "problems_panel.h"

#include "follow.h"
#include "go_to_item.h"
#include "messages.h"
#include "problem_row.h"
#include "status_line.h"

/* The others come as these are mended. */
#define MAX_ROWS 100

#define LDG_TYPE_PROBLEMS_PANEL (ldg_problems_panel_get_type())
G_DECLARE_FINAL_TYPE(LdgProblemsPanel, ldg_problems_panel, LDG, PROBLEMS_PANEL, AdwBin)

struct _LdgProblemsPanel {
    AdwBin parent_instance;
    LdgBench *bench;
    LdgAuditor *auditor;

    GtkLabel *title, *more;
    GtkSpinner *spinner;
    GtkListBox *list;
    GtkWidget *sound, *repair_all;
};

G_DEFINE_FINAL_TYPE(LdgProblemsPanel, ldg_problems_panel, ADW_TYPE_BIN)

char *ldg_dup_problems_title(LdgAuditor *auditor)
{
    guint count = ldg_auditor_count_findings(auditor);
    if (count == 0)
        return g_strdup(ldg_auditor_is_settled(auditor) ? _("No Problems") : _("Checking…"));
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u Problem", "%u Problems", count), count);
}

/* Rows are kept and rewritten, so that the list neither scrolls nor loses the keyboard. */
static void show_rows(LdgProblemsPanel *self, const GArray *findings, int count)
{
    for (GtkListBoxRow *spare; (spare = gtk_list_box_get_row_at_index(self->list, count));)
        gtk_list_box_remove(self->list, GTK_WIDGET(spare));
    for (int i = 0; i < count; i++) {
        if (!gtk_list_box_get_row_at_index(self->list, i))
            gtk_list_box_append(self->list, ldg_problem_row_new(self->bench));
        ldg_problem_row_show(LDG_PROBLEM_ROW(gtk_list_box_get_row_at_index(self->list, i)),
                             &g_array_index(findings, LdgFinding, i));
    }
}

static void refresh(LdgProblemsPanel *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    const LdgAudit *audit = ldg_auditor_get_audit(self->auditor);
    const GArray *findings = audit ? ldg_audit_findings(audit) : NULL;
    guint count = findings ? findings->len : 0, shown = MIN(count, MAX_ROWS), repairable = 0;
    for (guint i = 0; i < count; i++)
        repairable += ldg_rule_is_repairable(g_array_index(findings, LdgFinding, i).rule);
    show_rows(self, findings, (int)shown);

    bool is_settled = ldg_auditor_is_settled(self->auditor);
    g_autofree char *title = ldg_dup_problems_title(self->auditor);
    g_autofree char *more = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "And %u more", "And %u more", count - shown), count - shown);
    ldg_update_label(self->title, title);
    ldg_update_label(self->more, more);
    gtk_widget_set_visible(GTK_WIDGET(self->more), count > shown);
    gtk_widget_set_visible(self->sound, count == 0);
    gtk_widget_set_visible(self->repair_all, repairable > 1);
    gtk_spinner_set_spinning(self->spinner,
                             !is_settled && count > 0 &&
                                 !ldg_session_is_in_gesture(ldg_bench_get_session(self->bench)));
}

static void on_row_activated(LdgProblemsPanel *self, LdgProblemRow *row)
{
    LdgFinding finding = *ldg_problem_row_get_finding(row);
    LdgSession *session = ldg_bench_get_session(self->bench);
    if (!finding.item ||
        !ldg_document_locate(ldg_session_get_document(session), finding.item, NULL))
        return;
    /* By way of the character, so that it is the one whose reach shows. */
    if (finding.character &&
        ldg_document_locate(ldg_session_get_document(session), finding.character, NULL))
        ldg_session_select(session, finding.character);
    ldg_session_select(session, finding.item);
    if (finding.path && !finding.character)
        ldg_go_to_item(self->bench, finding.item);
    else
        ldg_go_to_place(self->bench, finding.place);
}

GtkWidget *ldg_problems_panel_new(LdgBench *bench, LdgAuditor *auditor)
{
    LdgProblemsPanel *self = g_object_new(LDG_TYPE_PROBLEMS_PANEL, NULL);
    self->bench = g_object_ref(bench);
    self->auditor = g_object_ref(auditor);
    ldg_follow(auditor, "audited", refresh, self);
    ldg_follow(ldg_bench_get_session(bench), "changed", refresh, self);
    ldg_follow(self->list, "row-activated", on_row_activated, self);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    LdgProblemsPanel *self = LDG_PROBLEMS_PANEL(object);
    g_object_unref(self->auditor);
    g_object_unref(self->bench);
    G_OBJECT_CLASS(ldg_problems_panel_parent_class)->finalize(object);
}

static void ldg_problems_panel_class_init(LdgProblemsPanelClass *klass)
{
    GtkWidgetClass *class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(class, LDG_RESOURCES "/problems_panel.ui");
    gtk_widget_class_bind_template_child(class, LdgProblemsPanel, title);
    gtk_widget_class_bind_template_child(class, LdgProblemsPanel, more);
    gtk_widget_class_bind_template_child(class, LdgProblemsPanel, spinner);
    gtk_widget_class_bind_template_child(class, LdgProblemsPanel, list);
    gtk_widget_class_bind_template_child(class, LdgProblemsPanel, sound);
    gtk_widget_class_bind_template_child(class, LdgProblemsPanel, repair_all);
}

static void ldg_problems_panel_init(LdgProblemsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
