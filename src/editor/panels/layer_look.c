#include "layer_look.h"

#include "follow.h"
#include "messages.h"
#include "property_forms.h"
#include "rows.h"

#include <math.h>

#define PERCENT (LDG_SCALE_ONE / 100.0)

struct _LdgLayerLook {
    GtkBox parent_instance;
    LdgSession *session;
    LdgRow *opacity, *tint, *parallax;
};

G_DEFINE_FINAL_TYPE(LdgLayerLook, ldg_layer_look, GTK_TYPE_BOX)

static void show_layer(LdgLayerLook *self)
{
    const LdgDocumentLayer *layer = ldg_document_layer(ldg_session_get_document(self->session),
                                                       ldg_session_get_layer(self->session));
    ldg_row_set_number(self->opacity, 0, layer->opacity / PERCENT);
    ldg_row_set_color(self->tint, layer->tint);
    ldg_row_set_number(self->parallax, 0, (double)layer->parallax_x / LDG_SCALE_ONE);
    ldg_row_set_number(self->parallax, 1, (double)layer->parallax_y / LDG_SCALE_ONE);
    ldg_row_set_note(self->parallax, ldg_layer_has_parallax(layer)
                                         ? _("With parallax, nothing in it collides.")
                                         : NULL);
}

static void take_value(LdgLayerLook *self, int part, LdgRow *row)
{
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    LdgDocumentLayer *layer = ldg_edit_layer(edit, ldg_session_get_layer(self->session));
    const char *name;
    if (row == self->opacity) {
        layer->opacity = (LdgScale)lround(ldg_row_get_number(row, 0) * PERCENT);
        name = _("Change Layer Opacity");
    } else if (row == self->tint) {
        layer->tint = ldg_row_get_color(row);
        name = _("Change Layer Tint");
    } else {
        *(part ? &layer->parallax_y : &layer->parallax_x) =
            (LdgScale)lround(ldg_row_get_number(row, part) * LDG_SCALE_ONE);
        name = _("Change Layer Parallax");
    }
    g_autofree char *key = g_strdup_printf("layer " LDG_ID_FORMAT " %s %d", layer->id, name, part);
    ldg_session_commit_joining(self->session, edit, name, key);
}

static LdgRow *add_row(LdgLayerLook *self, LdgRow *row)
{
    ldg_follow(row, "edited", take_value, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(row));
    return row;
}

GtkWidget *ldg_layer_look_new(LdgBench *bench)
{
    LdgLayerLook *self = g_object_new(LDG_TYPE_LAYER_LOOK, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 4, "width-request", 240, NULL);
    gtk_widget_set_margin_end(GTK_WIDGET(self), 8); /* for its popover's scrollbar */
    self->session = ldg_bench_get_session(bench);
    self->opacity = add_row(self, ldg_row_new_number(_("Opacity"), _("How much of the layer shows"),
                                                     (LdgRowRange){0, 100, 5, "%"}));
    self->tint =
        add_row(self, ldg_row_new_color(_("Tint"), _("Multiplies every colour in the layer")));
    self->parallax = add_row(
        self, ldg_row_new_pair(_("Parallax"),
                               _("How fast the layer scrolls, sideways and up: below 1 it seems "
                                 "far away, and above 1 near"),
                               (LdgRowRange){-20000, 20000, 0.05, NULL}));
    gtk_box_append(GTK_BOX(self), ldg_layer_properties_new(bench));
    ldg_follow(self->session, "changed", show_layer, self);
    show_layer(self);
    return GTK_WIDGET(self);
}

static void ldg_layer_look_class_init(LdgLayerLookClass *klass G_GNUC_UNUSED)
{
}

static void ldg_layer_look_init(LdgLayerLook *self G_GNUC_UNUSED)
{
}
