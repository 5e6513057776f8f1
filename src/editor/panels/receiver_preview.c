#include "receiver_preview.h"

#include "compile.h"
#include "proving_ground.h"
#include "scene.h"

#include <math.h>

#define FIRST_TICK 112
#define VIEW_HEIGHT 104.0 /* px of the world that show, if there is room */
#define LEAST_SCALE 0.8   /* at which prints can still be made out */

struct _LdgReceiverPreview {
    GtkDrawingArea parent_instance;
    LdgLevel *level; /* or NULL */
    LdgPictures *pictures;
    double ticks;
    gint64 last_frame;
    guint ticker;
    bool plays;
};

G_DEFINE_FINAL_TYPE(LdgReceiverPreview, ldg_receiver_preview, GTK_TYPE_DRAWING_AREA)

void ldg_receiver_preview_show(LdgReceiverPreview *self, const LdgReceiver *receiver,
                               LdgPictures *pictures, LdgFilter filter)
{
    g_clear_pointer(&self->level, ldg_level_free);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    self->level = ldg_prove_receiver(receiver, filter, NULL);
    self->pictures = ldg_pictures_ref(pictures);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *frames, void *data G_GNUC_UNUSED)
{
    LdgReceiverPreview *self = LDG_RECEIVER_PREVIEW(widget);
    gint64 now = gdk_frame_clock_get_frame_time(frames);
    if (self->last_frame)
        self->ticks += (double)(now - self->last_frame) * LDG_TICKS_PER_SECOND / G_USEC_PER_SEC;
    self->last_frame = now;
    gtk_widget_queue_draw(widget);
    return G_SOURCE_CONTINUE;
}

static void keep_time(LdgReceiverPreview *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    if (self->ticker)
        gtk_widget_remove_tick_callback(widget, self->ticker);
    self->last_frame = 0;
    self->ticker = self->plays && gtk_widget_get_mapped(widget)
                       ? gtk_widget_add_tick_callback(widget, on_frame, NULL, NULL)
                       : 0;
}

void ldg_receiver_preview_set_playing(LdgReceiverPreview *self, bool plays)
{
    self->plays = plays;
    keep_time(self);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data G_GNUC_UNUSED)
{
    LdgReceiverPreview *self = LDG_RECEIVER_PREVIEW(area);
    if (!self->level || width < 1 || height < 1)
        return;
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    double scale = fmax(fmin((double)width / LDG_PROVING_WIDTH, height / VIEW_HEIGHT), LEAST_SCALE);
    LdgView view = {{-width / scale / 2, LDG_PROVING_BOTTOM - height / scale}, scale * density};
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width * density, height * density);
    ldg_draw_scene(image, self->level, self->pictures, (int64_t)self->ticks, view);
    cairo_surface_set_device_scale(image, density, density);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_surface_destroy(image);
}

static void finalize(GObject *object)
{
    LdgReceiverPreview *self = LDG_RECEIVER_PREVIEW(object);
    g_clear_pointer(&self->level, ldg_level_free);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    G_OBJECT_CLASS(ldg_receiver_preview_parent_class)->finalize(object);
}

static void ldg_receiver_preview_class_init(LdgReceiverPreviewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ldg_receiver_preview_init(LdgReceiverPreview *self)
{
    self->ticks = FIRST_TICK;
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    gtk_widget_add_css_class(GTK_WIDGET(self), "receiver-preview");
    g_signal_connect_after(self, "map", G_CALLBACK(keep_time), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(keep_time), NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
