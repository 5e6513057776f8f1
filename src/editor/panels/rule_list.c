#include "rule_list.h"

#include "follow.h"
#include "lazy_list.h"
#include "messages.h"
#include "portrait.h"

#define SAMPLE_SIDE 32

struct _LdgRuleList {
    GtkBox parent_instance;
    LdgImportDraft *draft;
    LdgSubject subject;
    GPtrArray *rules; /* the draft's of that subject */
    LdgLazyList *list;
    GtkWidget *tabs[LDG_SUBJECT_COUNT];
    GtkLabel *help;
    bool is_showing; /* the controls then only follow */
};

G_DEFINE_FINAL_TYPE(LdgRuleList, ldg_rule_list, GTK_TYPE_BOX)

static const struct {
    const char *title, *help;
} subjects[LDG_SUBJECT_COUNT] = {
    {N_("Layers"), N_("What everything in a layer is, unless the other pages say more.")},
    {N_("Values"), N_("What the cells of an IntGrid are.")},
    {N_("Types"), N_("What objects, entities and tiles of a type are. A player gets no patrol.")},
    {N_("Properties"), N_("What has one of these properties.")},
    {N_("Tiles"), N_("A tile’s own role comes before all others.")},
};

/* ---- Rows ---- */

typedef struct {
    LdgRuleList *list;
    GtkWidget *sample, *kind;
    GtkLabel *name, *detail;
    GtkDropDown *role;
} Row;

/* NULL for a row that is not in use. */
static LdgMapRule *get_rule(const Row *row)
{
    uint32_t position = ldg_lazy_list_get_position(row->sample);
    return position < row->list->rules->len ? row->list->rules->pdata[position] : NULL;
}

static void draw_sample(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
                        void *data)
{
    const Row *row = data;
    const LdgMapRule *rule = get_rule(row);
    const LdgSketch *sketch = ldg_import_draft_get_outcome(row->list->draft)->sketch;
    uint32_t model = rule ? (rule->cell & LDG_CELL_TILE) - 1 : LDG_NO_INDEX;
    if (sketch && model < sketch->document->models->len)
        ldg_fit_model(cr, sketch->document->models->pdata[model], sketch->pictures,
                      (LdgArea){0, 0, width, height});
}

static void on_row_edited(Row *row)
{
    LdgMapRule *rule = get_rule(row);
    if (row->list->is_showing || !rule)
        return;
    g_autofree char *kind = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(row->kind))));
    g_free(rule->kind);
    rule->role = gtk_drop_down_get_selected(row->role);
    rule->kind = *kind && ldg_role_has_kind(rule->role) ? g_steal_pointer(&kind) : NULL;
    rule->is_guess = false;
    ldg_import_draft_note_change(row->list->draft);
}

static GtkLabel *add_label(GtkWidget *box, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(label, style);
    gtk_box_append(GTK_BOX(box), label);
    return GTK_LABEL(label);
}

static GtkDropDown *new_role_list(void)
{
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    for (LdgRole role = 0; role < LDG_ROLE_COUNT; role++)
        gtk_string_list_append(titles, ldg_role_title(role));
    return g_object_new(GTK_TYPE_DROP_DOWN, "model", titles, "valign", GTK_ALIGN_CENTER,
                        "width-request", 124, NULL);
}

static GtkWidget *create_row(void *owner)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 8, "margin-start", 6, "margin-end", 6,
                                  "margin-top", 4, "margin-bottom", 4, NULL);
    GtkWidget *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    Row *row = g_new0(Row, 1);
    g_object_set_data_full(G_OBJECT(box), "row", row, g_free);
    row->list = owner;
    row->sample = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SAMPLE_SIDE,
                               "content-height", SAMPLE_SIDE, "valign", GTK_ALIGN_CENTER, NULL);
    row->name = add_label(words, "body");
    row->detail = add_label(words, "caption");
    row->kind =
        g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("Own kind"), "tooltip-text",
                     _("The kind of these characters. Without one, each type is a kind"),
                     "max-width-chars", 9, "width-chars", 9, "valign", GTK_ALIGN_CENTER, NULL);
    row->role = new_role_list();
    gtk_widget_add_css_class(GTK_WIDGET(row->detail), "dim-label");
    gtk_accessible_update_property(GTK_ACCESSIBLE(row->kind), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Kind"), -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(row->sample), draw_sample, row, NULL);
    GtkWidget *parts[] = {row->sample, words, row->kind, GTK_WIDGET(row->role)};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_box_append(GTK_BOX(box), parts[i]);
    g_signal_connect_swapped(row->role, "notify::selected", G_CALLBACK(on_row_edited), row);
    g_signal_connect_swapped(row->kind, "changed", G_CALLBACK(on_row_edited), row);
    return box;
}

static void show_row(void *owner, GtkWidget *box, uint32_t position)
{
    LdgRuleList *self = owner;
    const Row *row = g_object_get_data(G_OBJECT(box), "row");
    const LdgMapRule *rule = self->rules->pdata[position];
    g_autofree char *uses = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u item", "%u items", rule->count), rule->count);
    g_autofree char *detail = rule->is_guess && rule->role != LDG_ROLE_AUTO
                                  ? g_strdup_printf(_("%s · guessed"), uses)
                                  : g_strdup(uses);
    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(row->kind))));
    self->is_showing = true;
    gtk_label_set_text(row->name, rule->name);
    gtk_label_set_text(row->detail, detail);
    gtk_widget_set_tooltip_text(GTK_WIDGET(row->name), rule->name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row->role), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   rule->name, -1);
    gtk_drop_down_set_selected(row->role, rule->role);
    if (!g_str_equal(typed, rule->kind ? rule->kind : ""))
        gtk_editable_set_text(GTK_EDITABLE(row->kind), rule->kind ? rule->kind : "");
    gtk_widget_set_visible(row->kind, ldg_role_has_kind(rule->role));
    gtk_widget_queue_draw(row->sample);
    self->is_showing = false;
}

static bool is_selected(void *owner G_GNUC_UNUSED, uint32_t position G_GNUC_UNUSED)
{
    return false;
}

static void select_rows(void *owner G_GNUC_UNUSED, GtkBitset *selected G_GNUC_UNUSED,
                        GtkBitset *mask G_GNUC_UNUSED)
{
    /* Rows only hold controls. */
}

static void open_role(void *owner, uint32_t position)
{
    GtkWidget *box = ldg_lazy_list_get_row(LDG_RULE_LIST(owner)->list, position);
    if (box)
        gtk_widget_activate(GTK_WIDGET(((Row *)g_object_get_data(G_OBJECT(box), "row"))->role));
}

/* ---- The list ---- */

static void refresh(LdgRuleList *self)
{
    ldg_lazy_list_refresh(self->list, self->rules->len);
}

static bool is_listed(const LdgMapRule *rule, LdgSubject subject)
{
    return rule->subject == subject && !rule->is_dormant;
}

static void show_subject(LdgRuleList *self, LdgSubject subject)
{
    const GPtrArray *all = ldg_import_draft_get_rules(self->draft)->rules;
    self->subject = subject;
    g_ptr_array_set_size(self->rules, 0);
    for (guint i = 0; i < all->len; i++)
        if (is_listed(all->pdata[i], subject))
            g_ptr_array_add(self->rules, all->pdata[i]);
    gtk_label_set_text(self->help, _(subjects[subject].help));
    refresh(self);
}

static void on_tab_toggled(LdgRuleList *self, GtkWidget *tab)
{
    for (LdgSubject subject = 0; subject < LDG_SUBJECT_COUNT; subject++)
        if (self->tabs[subject] == tab && gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(tab)))
            show_subject(self, subject);
}

/* A subject that the map has none of has no tab. */
static void show_tabs(LdgRuleList *self)
{
    const LdgMapRules *rules = ldg_import_draft_get_rules(self->draft);
    for (LdgSubject subject = 0; subject < LDG_SUBJECT_COUNT; subject++) {
        bool has_any = false;
        for (guint i = 0; i < rules->rules->len; i++)
            has_any |= is_listed(rules->rules->pdata[i], subject);
        gtk_widget_set_visible(self->tabs[subject], has_any);
    }
    show_subject(self, gtk_widget_get_visible(self->tabs[self->subject]) ? self->subject
                                                                         : LDG_SUBJECT_LAYER);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->tabs[self->subject]), TRUE);
}

void ldg_rule_list_bind(LdgRuleList *self, LdgImportDraft *draft)
{
    self->draft = g_object_ref(draft);
    self->subject = LDG_SUBJECT_VALUE; /* where LDtk has its collision */
    ldg_follow(draft, "reread", show_tabs, self);
    ldg_follow(draft, "changed", refresh, self);
    show_tabs(self);
}

static void dispose(GObject *object)
{
    LdgRuleList *self = LDG_RULE_LIST(object);
    g_clear_pointer(&self->list, ldg_lazy_list_drop);
    G_OBJECT_CLASS(ldg_rule_list_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    LdgRuleList *self = LDG_RULE_LIST(object);
    g_clear_object(&self->draft);
    g_ptr_array_unref(self->rules);
    G_OBJECT_CLASS(ldg_rule_list_parent_class)->finalize(object);
}

static void ldg_rule_list_class_init(LdgRuleListClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void ldg_rule_list_init(LdgRuleList *self)
{
    static const LdgLazyListSource source = {create_row, show_row, is_selected, select_rows,
                                             open_role};
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
    self->rules = g_ptr_array_new();
    self->list = ldg_lazy_list_new(&source, self, _("Rules"));
    gtk_widget_remove_css_class(ldg_lazy_list_get_view(self->list), "compact-list");

    GtkWidget *tabs = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(tabs, "linked");
    for (LdgSubject subject = 0; subject < LDG_SUBJECT_COUNT; subject++) {
        self->tabs[subject] =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(subjects[subject].title), "hexpand",
                         TRUE, "group", subject > 0 ? self->tabs[0] : NULL, NULL);
        ldg_follow(self->tabs[subject], "toggled", on_tab_toggled, self);
        gtk_box_append(GTK_BOX(tabs), self->tabs[subject]);
    }
    self->help =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 1, NULL);
    gtk_widget_set_css_classes(GTK_WIDGET(self->help),
                               (const char *[]){"caption", "dim-label", NULL});
    gtk_box_append(GTK_BOX(self), tabs);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->help));
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child",
                                ldg_lazy_list_get_view(self->list), "vexpand", TRUE, "has-frame",
                                TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
