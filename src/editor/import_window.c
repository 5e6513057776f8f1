#include "import_window.h"

#include "follow.h"
#include "import_preview.h"
#include "item_list.h"
#include "messages.h"
#include "rows.h"
#include "rule_list.h"
#include "side_window.h"
#include "view_button.h"

struct _LdgImportWindow {
    AdwWindow parent_instance;
    LdgImportDraft *draft;
    bool is_accepted; /* it waits for the latest rules to be tried */

    AdwWindowTitle *heading;
    GtkWidget *accept, *level_row, *notes;
    GtkSpinner *spinner;
    GtkDropDown *level;
    GtkCheckButton *sharp;
    GtkBox *legend;
    GtkLabel *summary, *warnings;
    LdgRuleList *list;
    LdgImportPreview *preview;
};

G_DEFINE_FINAL_TYPE(LdgImportWindow, ldg_import_window, ADW_TYPE_WINDOW)

/* ---- What the rules make ---- */

static char *dup_summary(const LdgDocument *document)
{
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    guint patrolling = 0;
    for (guint i = 0; i < characters->len; i++)
        patrolling += ((const LdgItem *)characters->pdata[i])->character->patrol.enabled;
    return g_strdup_printf(_("Patrols: %u · Players: %u · Markers: %u"), patrolling,
                           characters->len - patrolling, markers->len);
}

static char *dup_notes(const LdgImportOutcome *outcome)
{
    if (outcome->error)
        return g_utf8_make_valid(outcome->error->message, -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; outcome->warnings && i < outcome->warnings->len; i++)
        g_string_append_printf(text, "%s• %s", i > 0 ? "\n" : "",
                               (const char *)outcome->warnings->pdata[i]);
    return g_utf8_make_valid(text->str, -1);
}

static void finish(LdgImportWindow *self)
{
    g_signal_emit_by_name(self, "accepted", self->draft);
    gtk_window_destroy(GTK_WINDOW(self));
}

static void show_outcome(LdgImportWindow *self)
{
    const LdgImportOutcome *outcome = ldg_import_draft_get_outcome(self->draft);
    g_autofree char *summary = outcome->sketch ? dup_summary(outcome->sketch->document) : NULL;
    g_autofree char *notes = dup_notes(outcome);
    gtk_spinner_set_spinning(self->spinner, !outcome->is_current);
    gtk_label_set_text(self->summary, summary ? summary : "");
    gtk_label_set_text(self->warnings, notes);
    gtk_widget_set_css_classes(GTK_WIDGET(self->warnings),
                               (const char *[]){outcome->error ? "error" : "warning", NULL});
    gtk_widget_set_visible(self->notes, *notes != '\0');
    gtk_widget_set_sensitive(self->accept, !(outcome->is_current && outcome->error));
    ldg_import_preview_show(self->preview, outcome->sketch);
    self->is_accepted &= !(outcome->is_current && outcome->error);
    if (self->is_accepted && outcome->is_current) {
        self->is_accepted = false;
        finish(self);
    }
}

static void accept(LdgImportWindow *self)
{
    self->is_accepted = true;
    show_outcome(self);
}

/* ---- The rules that are not in the list ---- */

static void on_level_chosen(LdgImportWindow *self)
{
    const GPtrArray *levels = ldg_import_draft_get_map(self->draft)->levels;
    LdgMapRules *rules = ldg_import_draft_get_rules(self->draft);
    guint place = gtk_drop_down_get_selected(self->level);
    g_free(rules->level);
    g_clear_pointer(&rules->level_id, g_free);
    rules->level = place > 0 && place <= levels->len ? g_strdup(levels->pdata[place - 1]) : NULL;
    ldg_import_draft_note_change(self->draft);
}

static void on_sharp_toggled(LdgImportWindow *self)
{
    ldg_import_draft_get_rules(self->draft)->filter =
        gtk_check_button_get_active(self->sharp) ? LDG_FILTER_NEAREST : LDG_FILTER_SMOOTH;
    ldg_import_draft_note_change(self->draft);
}

static void fill_in(LdgImportWindow *self)
{
    const LdgMap *map = ldg_import_draft_get_map(self->draft);
    g_autofree char *name = g_filename_display_basename(map->path);
    g_autoptr(GtkStringList) titles =
        gtk_string_list_new((const char *[]){_("The Whole World"), NULL});
    guint chosen = 0;
    for (guint i = 0; i < map->levels->len; i++) {
        gtk_string_list_append(titles, map->levels->pdata[i]);
        chosen = g_strcmp0(map->levels->pdata[i], map->level) == 0 ? i + 1 : chosen;
    }
    adw_window_title_set_subtitle(self->heading, name);
    gtk_drop_down_set_model(self->level, G_LIST_MODEL(titles));
    gtk_drop_down_set_selected(self->level, chosen);
    gtk_widget_set_visible(self->level_row, map->levels->len > 1);
    gtk_check_button_set_active(self->sharp, ldg_import_draft_get_rules(self->draft)->filter ==
                                                 LDG_FILTER_NEAREST);
}

/* ---- The window ---- */

LdgImportWindow *ldg_show_import_window(GtkWindow *parent, LdgImportDraft *draft, const char *verb)
{
    LdgImportWindow *self = g_object_new(LDG_TYPE_IMPORT_WINDOW, "transient-for", parent, NULL);
    self->draft = g_object_ref(draft);
    gtk_button_set_label(GTK_BUTTON(self->accept), verb);
    gtk_box_append(self->legend, ldg_collision_legend_new(LDG_COLLISION_NONE));
    ldg_rule_list_bind(self->list, draft);
    fill_in(self);
    show_outcome(self);
    ldg_follow(draft, "reread", ldg_import_preview_fit, self->preview);
    ldg_follow(draft, "changed", show_outcome, self);
    ldg_follow(self->level, "notify::selected", on_level_chosen, self);
    ldg_follow(self->sharp, "toggled", on_sharp_toggled, self);
    ldg_follow(self->accept, "clicked", accept, self);
    ldg_close_on_escape(GTK_WINDOW(self));
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_grab_focus(self->accept);
    return self;
}

static void dispose(GObject *object)
{
    LdgImportWindow *self = LDG_IMPORT_WINDOW(object);
    if (self->draft)
        g_signal_handlers_disconnect_by_data(self->draft, self);
    g_clear_object(&self->draft);
    G_OBJECT_CLASS(ldg_import_window_parent_class)->dispose(object);
}

static void ldg_import_window_class_init(LdgImportWindowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_signal_new("accepted", LDG_TYPE_IMPORT_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, LDG_TYPE_IMPORT_DRAFT);
    g_type_ensure(LDG_TYPE_RULE_LIST);
    g_type_ensure(LDG_TYPE_IMPORT_PREVIEW);
    gtk_widget_class_set_template_from_resource(widget, LDG_RESOURCES "/import_window.ui");
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, heading);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, accept);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, level_row);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, notes);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, spinner);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, level);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, sharp);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, legend);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, summary);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, warnings);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, list);
    gtk_widget_class_bind_template_child(widget, LdgImportWindow, preview);
}

static void ldg_import_window_init(LdgImportWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ldg_shorten_choices(self->level);
}
