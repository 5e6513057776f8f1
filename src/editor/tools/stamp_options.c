#include "stamping.h"

#include "follow.h"
#include "messages.h"
#include "option_row.h"
#include "scatter_rows.h"

#include <math.h>

#define LDG_TYPE_STAMP_OPTIONS (ldg_stamp_options_get_type())
G_DECLARE_FINAL_TYPE(LdgStampOptions, ldg_stamp_options, LDG, STAMP_OPTIONS, GtkBox)

struct _LdgStampOptions {
    GtkBox parent_instance;
    LdgBench *bench;
    LdgShelf *shelf;
    bool is_showing; /* the controls then only follow */
    int percent, degrees, chosen_collision;
    GtkDropDown *collision;
    GtkWidget *scale, *rotation;
    LdgRow *spacing, *fit;
    LdgScatterRows scatter;
    GtkToggleButton *flip_x, *flip_y, *on_ground, *varies;
};

G_DEFINE_FINAL_TYPE(LdgStampOptions, ldg_stamp_options, GTK_TYPE_BOX)

/* A prefab's items have their own. */
static void show_collision(LdgStampOptions *self)
{
    const LdgAsset *asset = ldg_shelf_get_chosen(self->shelf);
    bool applies = asset && asset->sort != LDG_ASSET_PREFAB;
    gtk_widget_set_visible(GTK_WIDGET(self->collision), applies);
    if (applies)
        gtk_drop_down_set_selected(self->collision, ldg_shelf_get_collision(self->shelf, asset));
}

static void show_settings(LdgStampOptions *self)
{
    const LdgStampSettings *settings = ldg_shelf_get_settings(self->shelf);
    const LdgStampPose *pose = ldg_shelf_get_pose(self->shelf);
    self->is_showing = true;
    show_collision(self);
    ldg_option_show_number(self->scale, pose->scale * 100);
    ldg_option_show_number(self->rotation, (double)pose->rotation / LDG_DEGREE);
    ldg_row_set_number(self->spacing, 0, settings->spacing * 100);
    ldg_scatter_rows_show(&self->scatter, &settings->scatter);
    ldg_row_set_choice(self->fit, settings->fit);
    gtk_toggle_button_set_active(self->flip_x, pose->flip_x);
    gtk_toggle_button_set_active(self->flip_y, pose->flip_y);
    gtk_toggle_button_set_active(self->on_ground, settings->on_ground);
    gtk_toggle_button_set_active(self->varies, settings->varies);
    self->is_showing = false;
}

static void take_settings(LdgStampOptions *self)
{
    LdgStampSettings *settings = ldg_shelf_get_settings(self->shelf);
    LdgStampPose *pose = ldg_shelf_get_pose(self->shelf);
    if (self->is_showing)
        return;
    pose->scale = self->percent / 100.0;
    pose->rotation = self->degrees * LDG_DEGREE;
    settings->spacing = ldg_row_get_number(self->spacing, 0) / 100;
    ldg_scatter_rows_take(&self->scatter, &settings->scatter);
    settings->fit = (LdgFit)ldg_row_get_choice(self->fit);
    pose->flip_x = gtk_toggle_button_get_active(self->flip_x);
    pose->flip_y = gtk_toggle_button_get_active(self->flip_y);
    settings->on_ground = gtk_toggle_button_get_active(self->on_ground);
    settings->varies = gtk_toggle_button_get_active(self->varies);
    ldg_bench_refresh(self->bench);
}

static void take_collision(LdgStampOptions *self)
{
    const LdgAsset *asset = ldg_shelf_get_chosen(self->shelf);
    if (self->is_showing || !asset)
        return;
    ldg_shelf_set_collision(self->shelf, asset, (LdgCollision)self->chosen_collision);
    gtk_widget_grab_focus(ldg_bench_get_canvas(self->bench));
}

static LdgRow *add_row(LdgStampOptions *self, void *box, LdgRow *row)
{
    gtk_box_append(box, GTK_WIDGET(row));
    ldg_follow(row, "edited", take_settings, self);
    return row;
}

static GtkWidget *add_number(LdgStampOptions *self, const char *label, const char *name, int least,
                             int most, int *value)
{
    GtkWidget *spin = ldg_option_add_number(GTK_BOX(self), label, name, least, most, value);
    ldg_follow(spin, "value-changed", take_settings, self);
    return spin;
}

static GtkToggleButton *add_toggle(LdgStampOptions *self, const char *property, const char *value,
                                   const char *tip)
{
    GtkWidget *button = ldg_option_add_toggle(GTK_BOX(self), property, value, tip);
    ldg_follow(button, "toggled", take_settings, self);
    return GTK_TOGGLE_BUTTON(button);
}

static void add_form(LdgStampOptions *self)
{
    const char *fits[] = {_("Traced"), _("Box"), NULL};
    GtkWidget *form = ldg_option_add_form(GTK_BOX(self), _("Spacing, Scatter and Outline"));
    ldg_option_add_heading(form, _("Along a Drag"));
    self->spacing = add_row(self, form,
                            ldg_row_new_number(_("Spacing"), _("At 100%, the copies touch"),
                                               (LdgRowRange){5, 10000, 5, "%"}));
    ldg_option_add_heading(form, _("Scatter Varies"));
    self->scatter = ldg_scatter_rows_new();
    add_row(self, form, self->scatter.scale);
    add_row(self, form, self->scatter.rotation);
    add_row(self, form, self->scatter.flips);
    ldg_option_add_heading(form, _("New Models"));
    self->fit =
        add_row(self, form,
                ldg_row_new_choice(_("Outline"),
                                   _("Of a picture that is placed for the first time"), fits));
}

GtkWidget *ldg_stamp_options_new(LdgBench *bench)
{
    LdgStampOptions *self = g_object_new(LDG_TYPE_STAMP_OPTIONS, "spacing", 4, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "stamp-options");
    self->bench = bench;
    self->shelf = ldg_bench_get_shelf(bench);
    self->percent = 100;
    self->collision = GTK_DROP_DOWN(ldg_option_add_collision(
        GTK_BOX(self), _("What the Copies Are to a Character"), &self->chosen_collision));
    ldg_follow(self->collision, "notify::selected", take_collision, self);
    self->scale = add_number(self, _("Scale"), _("Scale in Percent ([ and ])"),
                             (int)(100 * LDG_MIN_STAMP_SCALE), (int)(100 * LDG_MAX_STAMP_SCALE),
                             &self->percent);
    self->rotation =
        add_number(self, _("Turn"), _("Rotation in Degrees (Q and E)"), -360, 360, &self->degrees);
    self->flip_x = add_toggle(self, "icon-name", "object-flip-horizontal-symbolic",
                              _("Flip Left and Right (X)"));
    self->flip_y =
        add_toggle(self, "icon-name", "object-flip-vertical-symbolic", _("Flip Up and Down (Y)"));
    self->on_ground =
        add_toggle(self, "label", _("On Ground"), _("Stand Each on the Ground Below (O)"));
    self->varies = add_toggle(self, "label", _("Scatter"), _("Vary Each at Random (J)"));
    add_form(self);
    ldg_follow(bench, "refreshed", show_settings, self);
    ldg_follow(self->shelf, "changed", show_settings, self);
    show_settings(self);
    return GTK_WIDGET(self);
}

static void ldg_stamp_options_class_init(LdgStampOptionsClass *klass G_GNUC_UNUSED)
{
}

static void ldg_stamp_options_init(LdgStampOptions *self G_GNUC_UNUSED)
{
}
