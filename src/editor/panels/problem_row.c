#include "problem_row.h"

#include "follow.h"
#include "messages.h"
#include "show_me.h"
#include "status_line.h"

struct _LdgProblemRow {
    GtkListBoxRow parent_instance;
    LdgBench *bench;
    LdgFinding finding;

    GtkLabel *title, *message, *failure;
    GtkWidget *repair, *show_me, *find, *libraries;
};

G_DEFINE_FINAL_TYPE(LdgProblemRow, ldg_problem_row, GTK_TYPE_LIST_BOX_ROW)

/* Messages are written to follow a colon. */
static char *dup_sentence(const char *message)
{
    char first[8] = "";
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(message)), first);
    return g_strconcat(first, message[0] ? g_utf8_next_char(message) : "", NULL);
}

static bool is_library(const LdgDocument *document, const char *path)
{
    return g_ptr_array_find_with_equal_func(document->libraries, path, g_str_equal, NULL);
}

void ldg_problem_row_show(LdgProblemRow *self, const LdgFinding *finding)
{
    LdgSession *session = ldg_bench_get_session(self->bench);
    self->finding = *finding;
    self->finding.path = self->finding.message = NULL;
    bool is_repairable = ldg_rule_is_repairable(finding->rule);
    bool of_library = finding->path && is_library(ldg_session_get_document(session), finding->path);
    const char *reason =
        is_repairable ? ldg_session_get_patrol_failure(session, finding->item) : NULL;
    g_autofree char *message = dup_sentence(finding->message);
    g_autofree char *failure = g_strdup_printf(_("Could not repair it: %s"), reason ? reason : "");

    ldg_update_label(self->title, ldg_rule_title(finding->rule));
    ldg_update_label(self->message, message);
    ldg_update_label(self->failure, failure);
    gtk_widget_set_visible(GTK_WIDGET(self->failure), reason != NULL);
    gtk_widget_set_visible(self->repair, is_repairable);
    gtk_widget_set_sensitive(self->repair, !ldg_session_get_patrol_job(session));
    gtk_widget_set_visible(self->show_me, ldg_rule_has_route(finding->rule));
    gtk_widget_set_visible(self->find, finding->rule == LDG_RULE_MISSING_FILE && !of_library);
    gtk_widget_set_visible(self->libraries, of_library);
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(self), finding->item != 0);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, message,
                                   -1);
}

const LdgFinding *ldg_problem_row_get_finding(LdgProblemRow *self)
{
    return &self->finding;
}

static void repair(LdgProblemRow *self)
{
    ldg_session_make_patrols(ldg_bench_get_session(self->bench), self->finding.item,
                             LDG_PATROLS_MISSING);
}

static void show_route(LdgProblemRow *self)
{
    ldg_show_route(self->bench, &self->finding);
}

GtkWidget *ldg_problem_row_new(LdgBench *bench)
{
    LdgProblemRow *self = g_object_new(LDG_TYPE_PROBLEM_ROW, NULL);
    self->bench = bench;
    ldg_follow(self->repair, "clicked", repair, self);
    ldg_follow(self->show_me, "clicked", show_route, self);
    return GTK_WIDGET(self);
}

static void ldg_problem_row_class_init(LdgProblemRowClass *klass)
{
    GtkWidgetClass *class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(class, LDG_RESOURCES "/problem_row.ui");
    gtk_widget_class_bind_template_child(class, LdgProblemRow, title);
    gtk_widget_class_bind_template_child(class, LdgProblemRow, message);
    gtk_widget_class_bind_template_child(class, LdgProblemRow, failure);
    gtk_widget_class_bind_template_child(class, LdgProblemRow, repair);
    gtk_widget_class_bind_template_child(class, LdgProblemRow, show_me);
    gtk_widget_class_bind_template_child(class, LdgProblemRow, find);
    gtk_widget_class_bind_template_child(class, LdgProblemRow, libraries);
}

static void ldg_problem_row_init(LdgProblemRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
