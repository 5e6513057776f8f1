#include "lazy_list.h"

#include "follow.h"

struct _LdgLazyList {
    GObject parent_instance;
    const LdgLazyListSource *source;
    void *owner;
    GtkListView *view;
    GHashTable *bound; /* a set of GtkListItems */
    uint32_t count;
    uint32_t awaited; /* the position to scroll to once it is laid out */
};

static void init_model(GListModelInterface *interface);
static void init_selection(GtkSelectionModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(LdgLazyList, ldg_lazy_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_model)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, init_selection))

/* ---- As a model ---- */

static GType get_item_type(GListModel *model G_GNUC_UNUSED)
{
    return G_TYPE_OBJECT;
}

static guint get_count(GListModel *model)
{
    return LDG_LAZY_LIST(model)->count;
}

static void *get_item(GListModel *model, guint position)
{
    return position < get_count(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void init_model(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_count;
    interface->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, guint position)
{
    LdgLazyList *self = LDG_LAZY_LIST(model);
    return position < self->count && self->source->is_selected(self->owner, position);
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    LdgLazyList *self = LDG_LAZY_LIST(model);
    self->source->select(self->owner, selected, mask);
    return TRUE;
}

static void init_selection(GtkSelectionModelInterface *interface)
{
    interface->is_selected = is_selected;
    interface->set_selection = set_selection;
}

/* ---- Rows ---- */

static void set_up_row(LdgLazyList *self, GtkListItem *item)
{
    GtkWidget *row = self->source->create_row(self->owner);
    g_object_set_data(G_OBJECT(row), "list-item", item);
    gtk_list_item_set_child(item, row);
}

static void show_row(LdgLazyList *self, GtkListItem *item)
{
    uint32_t position = gtk_list_item_get_position(item);
    if (position < self->count)
        self->source->show_row(self->owner, gtk_list_item_get_child(item), position);
}

static void bind_row(LdgLazyList *self, GtkListItem *item)
{
    g_hash_table_add(self->bound, item);
    show_row(self, item);
}

static void unbind_row(LdgLazyList *self, GtkListItem *item)
{
    g_hash_table_remove(self->bound, item);
}

static void activate_row(LdgLazyList *self, guint position)
{
    self->source->activate(self->owner, position);
}

static void set_count(LdgLazyList *self, uint32_t count)
{
    uint32_t old = self->count, kept = MIN(old, count);
    self->count = count;
    if (count != old)
        g_list_model_items_changed(G_LIST_MODEL(self), kept, old - kept, count - kept);
}

void ldg_lazy_list_refresh(LdgLazyList *self, uint32_t count)
{
    set_count(self, count);
    g_autoptr(GList) items = g_hash_table_get_keys(self->bound);
    for (GList *item = items; item; item = item->next)
        show_row(self, item->data);
    if (count)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, count);
}

static gboolean scroll_if_laid_out(GtkWidget *view, GdkFrameClock *clock G_GNUC_UNUSED,
                                   void *data G_GNUC_UNUSED)
{
    LdgLazyList *self = LDG_LAZY_LIST(gtk_list_view_get_model(GTK_LIST_VIEW(view)));
    if (!self)
        return G_SOURCE_REMOVE;
    if (gtk_widget_get_height(view) == 0)
        return gtk_widget_get_mapped(view);
    if (self->awaited < self->count)
        gtk_widget_activate_action(view, "list.scroll-to-item", "u", self->awaited);
    return G_SOURCE_REMOVE;
}

void ldg_lazy_list_scroll_to(LdgLazyList *self, uint32_t position)
{
    self->awaited = position;
    GtkWidget *view = GTK_WIDGET(self->view);
    if (scroll_if_laid_out(view, NULL, NULL))
        gtk_widget_add_tick_callback(view, scroll_if_laid_out, NULL, NULL);
}

GtkWidget *ldg_lazy_list_get_row(LdgLazyList *self, uint32_t position)
{
    g_autoptr(GList) items = g_hash_table_get_keys(self->bound);
    for (GList *item = items; item; item = item->next)
        if (gtk_list_item_get_position(item->data) == position)
            return gtk_list_item_get_child(item->data);
    return NULL;
}

uint32_t ldg_lazy_list_get_position(GtkWidget *widget)
{
    for (; widget; widget = gtk_widget_get_parent(widget)) {
        GtkListItem *item = g_object_get_data(G_OBJECT(widget), "list-item");
        if (item)
            return gtk_list_item_get_position(item);
    }
    return GTK_INVALID_LIST_POSITION;
}

/* ---- The type ---- */

LdgLazyList *ldg_lazy_list_new(const LdgLazyListSource *source, void *owner, const char *name)
{
    LdgLazyList *self = g_object_new(LDG_TYPE_LAZY_LIST, NULL);
    self->source = source;
    self->owner = owner;
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    ldg_follow(factory, "setup", set_up_row, self);
    ldg_follow(factory, "bind", bind_row, self);
    ldg_follow(factory, "unbind", unbind_row, self);
    self->view = GTK_LIST_VIEW(
        g_object_ref_sink(gtk_list_view_new(GTK_SELECTION_MODEL(g_object_ref(self)), factory)));
    ldg_follow(self->view, "activate", activate_row, self);
    gtk_widget_add_css_class(GTK_WIDGET(self->view), "compact-list");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
    return self;
}

GtkWidget *ldg_lazy_list_get_view(LdgLazyList *self)
{
    return GTK_WIDGET(self->view);
}

void ldg_lazy_list_drop(LdgLazyList *self)
{
    gtk_list_view_set_model(self->view, NULL);
    g_object_unref(self);
}

static void finalize(GObject *object)
{
    LdgLazyList *self = LDG_LAZY_LIST(object);
    g_object_unref(self->view);
    g_hash_table_unref(self->bound);
    G_OBJECT_CLASS(ldg_lazy_list_parent_class)->finalize(object);
}

static void ldg_lazy_list_class_init(LdgLazyListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void ldg_lazy_list_init(LdgLazyList *self)
{
    self->bound = g_hash_table_new(NULL, NULL);
}
