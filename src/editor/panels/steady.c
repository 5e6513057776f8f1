#include "steady.h"

#include "follow.h"

#define LDG_TYPE_STEADY (ldg_steady_get_type())
G_DECLARE_FINAL_TYPE(LdgSteady, ldg_steady, LDG, STEADY, GtkWidget)

struct _LdgSteady {
    GtkWidget parent_instance;
    GtkWidget *child;
    GtkEventController *motion; /* on the parent, while it is mapped */
    int held;                   /* its height, or 0 while that is the child's */
};

G_DEFINE_FINAL_TYPE(LdgSteady, ldg_steady, GTK_TYPE_WIDGET)

static void hold(LdgSteady *self, int height)
{
    if (height == self->held)
        return;
    self->held = height;
    gtk_widget_set_overflow(GTK_WIDGET(self), height ? GTK_OVERFLOW_HIDDEN : GTK_OVERFLOW_VISIBLE);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void ldg_steady_release(GtkWidget *steady)
{
    hold(LDG_STEADY(steady), 0);
}

/* Leaving the parent does not release it, since the list of a drop-down takes the pointer too. */
static void on_motion(LdgSteady *self, double x G_GNUC_UNUSED, double y)
{
    GtkAllocation place;
    gtk_widget_get_allocation(GTK_WIDGET(self), &place);
    hold(self, y >= place.y + place.height ? place.height : 0);
}

static void map(GtkWidget *widget)
{
    LdgSteady *self = LDG_STEADY(widget);
    GTK_WIDGET_CLASS(ldg_steady_parent_class)->map(widget);
    self->motion = gtk_event_controller_motion_new();
    ldg_follow(self->motion, "motion", on_motion, self);
    gtk_widget_add_controller(gtk_widget_get_parent(widget), self->motion);
}

static void unmap(GtkWidget *widget)
{
    LdgSteady *self = LDG_STEADY(widget);
    gtk_widget_remove_controller(gtk_widget_get_parent(widget), g_steal_pointer(&self->motion));
    hold(self, 0);
    GTK_WIDGET_CLASS(ldg_steady_parent_class)->unmap(widget);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget G_GNUC_UNUSED)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int across, int *least,
                    int *natural, int *least_baseline G_GNUC_UNUSED,
                    int *natural_baseline G_GNUC_UNUSED)
{
    LdgSteady *self = LDG_STEADY(widget);
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        gtk_widget_measure(self->child, orientation, -1, least, natural, NULL, NULL);
    else if (self->held)
        *least = *natural = self->held;
    else
        gtk_widget_measure(self->child, orientation, across, least, natural, NULL, NULL);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline G_GNUC_UNUSED)
{
    LdgSteady *self = LDG_STEADY(widget);
    int least = 0;
    gtk_widget_measure(self->child, GTK_ORIENTATION_VERTICAL, width, &least, NULL, NULL, NULL);
    gtk_widget_allocate(self->child, width, MAX(height, least), -1, NULL);
}

GtkWidget *ldg_steady_new(GtkWidget *child)
{
    LdgSteady *self = g_object_new(LDG_TYPE_STEADY, NULL);
    self->child = child;
    gtk_widget_set_parent(child, GTK_WIDGET(self));
    g_object_bind_property(child, "visible", self, "visible", G_BINDING_SYNC_CREATE);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    g_clear_pointer(&LDG_STEADY(object)->child, gtk_widget_unparent);
    G_OBJECT_CLASS(ldg_steady_parent_class)->dispose(object);
}

static void ldg_steady_class_init(LdgSteadyClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    widget_class->map = map;
    widget_class->unmap = unmap;
    widget_class->get_request_mode = get_request_mode;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
}

static void ldg_steady_init(LdgSteady *self G_GNUC_UNUSED)
{
}
