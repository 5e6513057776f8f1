#include "decal_kit.h"

#include "follow.h"
#include "messages.h"
#include "option_row.h"
#include "scatter_rows.h"
#include "thumbnail.h"

#include <math.h>

#define LDG_TYPE_DECAL_OPTIONS (ldg_decal_options_get_type())
G_DECLARE_FINAL_TYPE(LdgDecalOptions, ldg_decal_options, LDG, DECAL_OPTIONS, GtkBox)

struct _LdgDecalOptions {
    GtkBox parent_instance;
    LdgDecalKit *kit;
    bool is_showing;   /* the controls then only follow */
    GPtrArray *listed; /* the receivers that the list was made from */
    int chosen_receiver;
    GtkMenuButton *picture;
    GtkLabel *picture_name;
    GtkWidget *size, *receiver, *blend, *rubs_out;
    LdgRow *tint, *rotation, *spacing, *tint_spread;
    LdgScatterRows scatter;
};

G_DEFINE_FINAL_TYPE(LdgDecalOptions, ldg_decal_options, GTK_TYPE_BOX)

#define PERCENT (LDG_SCALE_ONE / 100.0)
#define SMALLEST 2 /* px */
#define LARGEST 4000
#define NAME_CHARACTERS 10

static void show_receivers(LdgDecalOptions *self)
{
    GtkDropDown *list = GTK_DROP_DOWN(self->receiver);
    GPtrArray *receivers =
        ldg_session_get_document(ldg_bench_get_session(self->kit->bench))->receivers;
    if (receivers != self->listed) {
        g_clear_pointer(&self->listed, g_ptr_array_unref);
        self->listed = g_ptr_array_ref(receivers);
        g_autoptr(GtkStringList) names =
            gtk_string_list_new((const char *[]){_("Any Ground"), NULL});
        for (guint i = 0; i < receivers->len; i++)
            gtk_string_list_append(names, ((const LdgReceiver *)receivers->pdata[i])->name);
        gtk_drop_down_set_model(list, G_LIST_MODEL(names));
    }
    uint32_t index = ldg_decal_kit_find_receiver(self->kit);
    gtk_drop_down_set_selected(list, index == LDG_NO_INDEX ? 0 : index + 1);
}

static void show_settings(LdgDecalOptions *self)
{
    LdgDecalKit *kit = self->kit;
    self->is_showing = true;
    gtk_label_set_text(self->picture_name, ldg_decal_kit_get_picture(kit)->label);
    show_receivers(self);
    ldg_option_show_number(self->size, kit->size);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->blend), (guint)kit->blend);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->rubs_out), kit->rubs_out);
    ldg_row_set_color(self->tint, kit->tint);
    ldg_row_set_number(self->rotation, 0, (double)kit->rotation / LDG_DEGREE);
    ldg_row_set_number(self->spacing, 0, kit->spacing * 100);
    ldg_row_set_number(self->tint_spread, 0, kit->tint_spread / PERCENT);
    ldg_scatter_rows_show(&self->scatter, &kit->scatter);
    self->is_showing = false;
}

static void take_settings(LdgDecalOptions *self)
{
    LdgDecalKit *kit = self->kit;
    if (self->is_showing)
        return;
    g_free(kit->receiver);
    kit->receiver =
        self->chosen_receiver > 0
            ? g_strdup(((const LdgReceiver *)self->listed->pdata[self->chosen_receiver - 1])->name)
            : NULL;
    kit->rubs_out = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->rubs_out));
    kit->tint = ldg_row_get_color(self->tint);
    kit->rotation = (LdgAngle)lround(ldg_row_get_number(self->rotation, 0) * LDG_DEGREE);
    kit->spacing = ldg_row_get_number(self->spacing, 0) / 100;
    kit->tint_spread = (LdgScale)lround(ldg_row_get_number(self->tint_spread, 0) * PERCENT);
    ldg_scatter_rows_take(&self->scatter, &kit->scatter);
    ldg_bench_refresh(kit->bench);
}

/* So that the tool's keys work again at once. */
static void take_choice(LdgDecalOptions *self)
{
    if (!self->is_showing)
        gtk_widget_grab_focus(ldg_bench_get_canvas(self->kit->bench));
    take_settings(self);
}

/* ---- The picture ---- */

static void on_ready_chosen(LdgDecalOptions *self, GtkFlowBoxChild *child)
{
    gtk_menu_button_popdown(self->picture);
    ldg_decal_kit_choose_ready(self->kit, gtk_flow_box_child_get_index(child));
    gtk_widget_grab_focus(ldg_bench_get_canvas(self->kit->bench));
    ldg_bench_refresh(self->kit->bench);
}

static GtkWidget *new_cell(LdgAsset *asset)
{
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    LdgThumbnail *thumbnail = g_object_new(LDG_TYPE_THUMBNAIL, "halign", GTK_ALIGN_CENTER, NULL);
    ldg_thumbnail_set_asset(thumbnail, asset);
    gtk_box_append(GTK_BOX(cell), GTK_WIDGET(thumbnail));
    gtk_box_append(GTK_BOX(cell), gtk_label_new(asset->label));
    return cell;
}

static GtkWidget *new_gallery(LdgDecalOptions *self)
{
    GtkWidget *grid =
        g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                     "min-children-per-line", 3, "max-children-per-line", 3, NULL);
    for (int i = 0; i < LDG_READY_DECAL_COUNT; i++)
        gtk_flow_box_append(GTK_FLOW_BOX(grid), new_cell(ldg_decal_kit_get_ready(self->kit, i)));
    ldg_follow(grid, "child-activated", on_ready_chosen, self);
    GtkWidget *hint =
        g_object_new(GTK_TYPE_LABEL, "label", _("Or click any picture or model in Assets"), "wrap",
                     TRUE, "max-width-chars", 24, "justify", GTK_JUSTIFY_CENTER, NULL);
    gtk_widget_add_css_class(hint, "dim-label");
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_box_append(GTK_BOX(box), grid);
    gtk_box_append(GTK_BOX(box), hint);
    return box;
}

static void add_picture(LdgDecalOptions *self)
{
    self->picture_name = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                      "max-width-chars", NAME_CHARACTERS, NULL);
    self->picture = g_object_new(
        GTK_TYPE_MENU_BUTTON, "child", self->picture_name, "always-show-arrow", TRUE, "popover",
        g_object_new(GTK_TYPE_POPOVER, "child", new_gallery(self), "has-arrow", FALSE, NULL), NULL);
    ldg_name_control(GTK_WIDGET(self->picture), _("Picture"));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->picture));
}

/* ---- The rest ---- */

static LdgRow *add_row(LdgDecalOptions *self, GtkWidget *form, LdgRow *row)
{
    gtk_box_append(GTK_BOX(form), GTK_WIDGET(row));
    ldg_follow(row, "edited", take_settings, self);
    return row;
}

static void add_form(LdgDecalOptions *self)
{
    GtkWidget *form = ldg_option_add_form(GTK_BOX(self), _("Tint, Spacing and Scatter"));
    self->tint = add_row(self, form, ldg_row_new_color(_("Tint"), _("Multiplies the picture")));
    self->rotation = add_row(
        self, form,
        ldg_row_new_number(_("Rotation"), _("Q and E turn it"), (LdgRowRange){-360, 360, 5, "°"}));
    ldg_option_add_heading(form, _("Along a Drag"));
    self->spacing = add_row(self, form,
                            ldg_row_new_number(_("Spacing"), _("At 100%, the copies touch"),
                                               (LdgRowRange){5, 10000, 5, "%"}));
    ldg_option_add_heading(form, _("Scatter Varies"));
    self->scatter = ldg_scatter_rows_new();
    add_row(self, form, self->scatter.scale);
    add_row(self, form, self->scatter.rotation);
    self->tint_spread = add_row(
        self, form,
        ldg_row_new_number(_("Tint"), _("Darker by up to this"), (LdgRowRange){0, 100, 5, "%"}));
    add_row(self, form, self->scatter.flips);
}

GtkWidget *ldg_decal_options_new(LdgDecalKit *kit)
{
    const char *const blends[] = {_("Normal"), _("Multiply"), _("Add"), NULL};
    LdgDecalOptions *self =
        g_object_new(LDG_TYPE_DECAL_OPTIONS, "spacing", 4, "valign", GTK_ALIGN_CENTER, NULL);
    GtkBox *row = GTK_BOX(self);
    gtk_widget_add_css_class(GTK_WIDGET(self), "stamp-options");
    self->kit = kit;
    add_picture(self);
    self->size = ldg_option_add_number(row, _("Size"), _("Size in Pixels ([ and ])"), SMALLEST,
                                       LARGEST, &kit->size);
    self->receiver = ldg_option_add_list(row, _("The Receiver That They Fall On"),
                                         gtk_string_list_new(NULL), &self->chosen_receiver);
    self->blend = ldg_option_add_list(row, _("Blend"), gtk_string_list_new(blends), &kit->blend);
    GtkWidget *opacity =
        ldg_option_add_number(row, _("Opacity"), _("Opacity in Percent"), 5, 100, &kit->opacity);
    self->rubs_out =
        ldg_option_add_toggle(row, "label", _("Rub Out"), _("Rub Decals Out (or Hold Alt)"));
    add_form(self);
    ldg_follow(self->size, "value-changed", take_settings, self);
    ldg_follow(opacity, "value-changed", take_settings, self);
    ldg_follow(self->receiver, "notify::selected", take_choice, self);
    ldg_follow(self->blend, "notify::selected", take_choice, self);
    ldg_follow(self->rubs_out, "toggled", take_settings, self);
    ldg_follow(kit->bench, "refreshed", show_settings, self);
    show_settings(self);
    return GTK_WIDGET(self);
}

bool ldg_decal_options_offer_key(GtkWidget *options, guint key)
{
    return ldg_option_size_offer_key(LDG_DECAL_OPTIONS(options)->size, key);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&LDG_DECAL_OPTIONS(object)->listed, g_ptr_array_unref);
    G_OBJECT_CLASS(ldg_decal_options_parent_class)->finalize(object);
}

static void ldg_decal_options_class_init(LdgDecalOptionsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void ldg_decal_options_init(LdgDecalOptions *self G_GNUC_UNUSED)
{
}
