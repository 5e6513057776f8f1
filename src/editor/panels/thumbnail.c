#include "thumbnail.h"

#define MAX_KEPT 2000
#define MAX_LOADING 2
#define BROKEN_SIDE 24

struct _LdgThumbnail {
    GtkWidget parent_instance;
    LdgAsset *asset;
    GdkTexture *texture;
    GCancellable *loading; /* from when it joins `waiting`. It stays after a failure */
    bool is_broken;
};

G_DEFINE_FINAL_TYPE(LdgThumbnail, ldg_thumbnail, GTK_TYPE_WIDGET)

/* The textures that assets point to, weakly, with the oldest first. */
static GQueue kept = G_QUEUE_INIT;

/* A grid holds many more cells than it shows, and scrolling flies past most of them. So they wait
 * here, and those in view go first. */
static GQueue waiting = G_QUEUE_INIT;
static int loading_count;

static void load(GTask *task, void *asset, void *side, GCancellable *cancellable G_GNUC_UNUSED)
{
    if (g_task_return_error_if_cancelled(task))
        return;
    GError *error = NULL;
    cairo_surface_t *image = ldg_asset_portray(asset, GPOINTER_TO_INT(side), &error);
    if (!image) {
        g_task_return_error(task, error);
        return;
    }
    cairo_surface_flush(image);
    int height = cairo_image_surface_get_height(image);
    size_t stride = (size_t)cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) pixels =
        g_bytes_new_with_free_func(cairo_image_surface_get_data(image), stride * (size_t)height,
                                   (GDestroyNotify)cairo_surface_destroy, image);
    g_task_return_pointer(task,
                          gdk_memory_texture_new(cairo_image_surface_get_width(image), height,
                                                 GDK_MEMORY_DEFAULT, pixels, stride),
                          g_object_unref);
}

static void load_next(void *data);

static void on_loaded(GObject *asset, GAsyncResult *result, void *data)
{
    load_next(NULL);
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return; /* `data` may be gone */
    LdgThumbnail *self = data;
    self->texture = g_task_propagate_pointer(G_TASK(result), NULL);
    self->is_broken = !self->texture;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (self->is_broken)
        return;
    g_set_weak_pointer(&LDG_ASSET(asset)->thumbnail, G_OBJECT(self->texture));
    g_queue_push_tail(&kept, g_object_ref(self->texture));
    if (kept.length > MAX_KEPT)
        g_object_unref(g_queue_pop_head(&kept));
}

static bool is_in_view(GtkWidget *widget)
{
    GtkWidget *window = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
    graphene_rect_t bounds;
    return window && gtk_widget_compute_bounds(widget, window, &bounds) &&
           bounds.origin.y + bounds.size.height > 0 &&
           bounds.origin.y < (float)gtk_widget_get_height(window);
}

/* In the place of a load that has ended. */
static void load_next(void *data G_GNUC_UNUSED)
{
    GList *link = waiting.head;
    while (link && !is_in_view(link->data))
        link = link->next;
    LdgThumbnail *self = link ? link->data : g_queue_peek_head(&waiting);
    if (!self) {
        loading_count--;
        return;
    }
    g_queue_remove(&waiting, self);
    int side = LDG_THUMBNAIL_SIDE * gtk_widget_get_scale_factor(GTK_WIDGET(self));
    g_autoptr(GTask) task = g_task_new(self->asset, self->loading, on_loaded, self);
    g_task_set_task_data(task, GINT_TO_POINTER(side), NULL);
    g_task_run_in_thread(task, load);
}

static void start_loading(LdgThumbnail *self)
{
    self->loading = g_cancellable_new();
    g_queue_push_tail(&waiting, self);
    for (; loading_count < MAX_LOADING; loading_count++)
        g_idle_add_once(load_next, NULL);
}

static void draw_broken(GtkWidget *widget, GtkSnapshot *snapshot)
{
    g_autoptr(GtkIconPaintable) icon = gtk_icon_theme_lookup_icon(
        gtk_icon_theme_get_for_display(gtk_widget_get_display(widget)), "dialog-warning-symbolic",
        NULL, BROKEN_SIDE, gtk_widget_get_scale_factor(widget), GTK_TEXT_DIR_NONE, 0);
    GdkRGBA amber = {0.8F, 0.5F, 0, 1}, colors[] = {amber, amber, amber, amber};
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), snapshot, BROKEN_SIDE,
                                             BROKEN_SIDE, colors, G_N_ELEMENTS(colors));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    LdgThumbnail *self = LDG_THUMBNAIL(widget);
    if (self->asset && !self->texture && !self->loading)
        start_loading(self);
    int width = BROKEN_SIDE, height = BROKEN_SIDE;
    if (self->texture) {
        int longer =
            MAX(gdk_texture_get_width(self->texture), gdk_texture_get_height(self->texture));
        width = MAX(gdk_texture_get_width(self->texture) * LDG_THUMBNAIL_SIDE / longer, 1);
        height = MAX(gdk_texture_get_height(self->texture) * LDG_THUMBNAIL_SIDE / longer, 1);
    }
    int left = (gtk_widget_get_width(widget) - width) / 2;
    int top = (gtk_widget_get_height(widget) - height) / 2;
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)left, (float)top));
    if (self->texture)
        gdk_paintable_snapshot(GDK_PAINTABLE(self->texture), snapshot, width, height);
    else if (self->is_broken)
        draw_broken(widget, snapshot);
}

static void forget(LdgThumbnail *self)
{
    g_queue_remove(&waiting, self);
    g_cancellable_cancel(self->loading);
    g_clear_object(&self->loading);
    g_clear_object(&self->texture);
    g_clear_object(&self->asset);
    self->is_broken = false;
}

void ldg_thumbnail_set_asset(LdgThumbnail *self, LdgAsset *asset)
{
    forget(self);
    g_set_object(&self->asset, asset);
    if (asset && asset->thumbnail)
        self->texture = GDK_TEXTURE(g_object_ref(asset->thumbnail));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void dispose(GObject *object)
{
    forget(LDG_THUMBNAIL(object));
    G_OBJECT_CLASS(ldg_thumbnail_parent_class)->dispose(object);
}

static void ldg_thumbnail_class_init(LdgThumbnailClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "thumbnail");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void ldg_thumbnail_init(LdgThumbnail *self)
{
    gtk_widget_set_size_request(GTK_WIDGET(self), LDG_THUMBNAIL_SIDE + 6, LDG_THUMBNAIL_SIDE + 6);
}
