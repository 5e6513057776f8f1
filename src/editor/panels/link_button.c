#include "link_button.h"

#include "go_to_item.h"
#include "messages.h"
#include "rows.h"

#define MOST_LISTED 100

struct _LdgLinkButton {
    GtkBox parent;
    LdgBench *bench;
    int type;
    LdgLinkStyle style;
    LdgId link;
    GtkWidget *button, *label, *follow;
    GtkWidget *search, *list, *note; /* NULL until it is first opened */
    GArray *listed;                  /* LdgId, for each row of the list */
};

G_DEFINE_FINAL_TYPE(LdgLinkButton, ldg_link_button, GTK_TYPE_BOX)

static guint chosen_signal;

static const LdgDocument *get_document(LdgLinkButton *self)
{
    return ldg_session_get_document(ldg_bench_get_session(self->bench));
}

static GtkWidget *new_label(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                        PANGO_ELLIPSIZE_END, "max-width-chars", 1, "hexpand", TRUE, NULL);
}

static void add_choice(LdgLinkButton *self, LdgId id, const char *text)
{
    g_array_append_val(self->listed, id);
    gtk_list_box_append(GTK_LIST_BOX(self->list), new_label(text));
}

static void fill_list(LdgLinkButton *self)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->list), 0));)
        gtk_list_box_remove(GTK_LIST_BOX(self->list), GTK_WIDGET(row));
    g_array_set_size(self->listed, 0);

    const char *search = gtk_editable_get_text(GTK_EDITABLE(self->search));
    if (self->style == LDG_LINK_OPTIONAL && !*search)
        add_choice(self, 0, _("None"));
    g_autoptr(GPtrArray) items =
        ldg_document_find_link_targets(get_document(self), self->type, search, MOST_LISTED + 1);
    for (uint32_t i = 0; i < MIN(items->len, MOST_LISTED); i++) {
        const LdgItem *item = g_ptr_array_index(items, i);
        g_autofree char *text = ldg_item_dup_link_text(get_document(self), item);
        add_choice(self, item->id, text);
    }
    gtk_label_set_text(GTK_LABEL(self->note),
                       items->len ? _("There are more: search for them") : _("Nothing found"));
    gtk_widget_set_visible(self->note, !items->len || items->len > MOST_LISTED);
}

static void close_list(LdgLinkButton *self)
{
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->button));
}

static void choose(LdgLinkButton *self, int index)
{
    self->link = g_array_index(self->listed, LdgId, index);
    close_list(self);
    g_signal_emit(self, chosen_signal, 0);
}

static void on_row_activated(LdgLinkButton *self, GtkListBoxRow *row)
{
    choose(self, gtk_list_box_row_get_index(row));
}

static void on_search_activated(LdgLinkButton *self)
{
    fill_list(self); /* it may not have caught up with the typing */
    if (self->listed->len)
        choose(self, 0);
}

static void on_search_changed(LdgLinkButton *self)
{
    if (gtk_widget_get_mapped(self->list))
        fill_list(self);
}

static void build_popover(LdgLinkButton *self)
{
    self->search = gtk_search_entry_new();
    ldg_name_control(self->search, _("Search by Name, Model, Kind or Id"));
    g_signal_connect_swapped(self->search, "search-changed", G_CALLBACK(on_search_changed), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(on_search_activated), self);
    g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(close_list), self);

    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    gtk_widget_add_css_class(self->list, "navigation-sidebar");
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_row_activated), self);
    self->note = gtk_label_new(NULL);
    gtk_widget_add_css_class(self->note, "dim-label");

    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    gtk_box_append(box, self->search);
    gtk_box_append(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                     "hscrollbar-policy", GTK_POLICY_NEVER, "width-request", 220,
                                     "height-request", 220, "vexpand", TRUE, NULL));
    gtk_box_append(box, self->note);
    gtk_menu_button_set_popover(GTK_MENU_BUTTON(self->button),
                                g_object_new(GTK_TYPE_POPOVER, "child", box, NULL));
}

static void prepare_popover(GtkMenuButton *button G_GNUC_UNUSED, void *data)
{
    LdgLinkButton *self = data;
    if (!self->search)
        build_popover(self);
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    fill_list(self);
}

static void follow(LdgLinkButton *self)
{
    ldg_go_to_item(self->bench, self->link);
    gtk_widget_grab_focus(ldg_bench_get_canvas(self->bench));
    ldg_session_select(ldg_bench_get_session(self->bench), self->link);
}

LdgId ldg_link_button_get(LdgLinkButton *self)
{
    return self->link;
}

void ldg_link_button_show(LdgLinkButton *self, LdgId link, bool is_mixed)
{
    self->link = is_mixed ? 0 : link;
    const LdgItem *item = self->link ? ldg_document_locate(get_document(self), link, NULL) : NULL;
    bool is_broken = self->link && !item;
    g_autofree char *text = item        ? ldg_item_dup_link_text(get_document(self), item)
                            : is_broken ? g_strdup(_("Broken link"))
                                        : g_strdup(is_mixed ? _("Mixed") : _("None"));
    if (!g_str_equal(text, gtk_label_get_text(GTK_LABEL(self->label))))
        gtk_label_set_text(GTK_LABEL(self->label), text);
    (is_broken ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->label, "error");
    gtk_widget_set_visible(self->follow, item != NULL);
}

static void add_label(LdgLinkButton *self)
{
    self->label = new_label("");
    gtk_menu_button_set_child(GTK_MENU_BUTTON(self->button), self->label);
    gtk_widget_set_halign(gtk_widget_get_parent(self->label), GTK_ALIGN_FILL);
    g_object_set(self->button, "hexpand", TRUE, "always-show-arrow", TRUE, NULL);
    self->follow = ldg_icon_button_new("go-next-symbolic", _("Go to the Linked Item"));
    g_signal_connect_swapped(self->follow, "clicked", G_CALLBACK(follow), self);
    gtk_box_append(GTK_BOX(self), self->follow);
}

GtkWidget *ldg_link_button_new(LdgBench *bench, int type, LdgLinkStyle style, const char *name)
{
    LdgLinkButton *self = g_object_new(LDG_TYPE_LINK_BUTTON, NULL);
    self->bench = bench;
    self->type = type;
    self->style = style;
    self->button = gtk_menu_button_new();
    ldg_name_control(self->button, name);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->button), prepare_popover, self,
                                          NULL);
    gtk_box_append(GTK_BOX(self), self->button);
    if (style == LDG_LINK_ADDING)
        g_object_set(self->button, "icon-name", "list-add-symbolic", "has-frame", FALSE, NULL);
    else
        add_label(self);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    g_array_unref(LDG_LINK_BUTTON(object)->listed);
    G_OBJECT_CLASS(ldg_link_button_parent_class)->finalize(object);
}

static void ldg_link_button_class_init(LdgLinkButtonClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    chosen_signal = g_signal_new("chosen", LDG_TYPE_LINK_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void ldg_link_button_init(LdgLinkButton *self)
{
    self->listed = g_array_new(FALSE, FALSE, sizeof(LdgId));
}
