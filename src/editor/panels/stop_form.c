#include "stop_form.h"

#include "animation_edits.h"
#include "follow.h"
#include "messages.h"
#include "patrol_requests.h"
#include "rows.h"

#include <math.h>

#define LONGEST_WAIT 3600 /* s */

struct _LdgStopForm {
    GtkBox parent_instance;
    LdgSession *session;
    LdgId character;
    uint32_t stop;
    LdgRow *wait, *facing, *clip, *event;
    GStrv clips; /* of the character's art */
    GtkWidget *offer, *earlier, *later, *remove;
};

G_DEFINE_FINAL_TYPE(LdgStopForm, ldg_stop_form, GTK_TYPE_BOX)

static void on_edited(LdgStopForm *self, int part G_GNUC_UNUSED, LdgRow *row)
{
    LdgTweak tweak = {.stop = self->stop};
    if (self->character != ldg_session_get_watched(self->session))
        return;
    if (row == self->wait) {
        tweak.kind = LDG_TWEAK_SET_WAIT;
        tweak.value = (int32_t)lround(ldg_row_get_number(row, 0) * LDG_TICKS_PER_SECOND);
    } else if (row == self->facing) {
        tweak.kind = LDG_TWEAK_SET_FACING;
        tweak.value = ldg_row_get_choice(row) ? 1 : -1;
    } else {
        tweak.kind = row == self->clip ? LDG_TWEAK_SET_CLIP : LDG_TWEAK_SET_EVENT;
        tweak.text = ldg_row_get_text(row);
    }
    ldg_tweaker_tweak(ldg_session_get_tweaker(self->session), tweak);
}

static void on_clicked(LdgStopForm *self, GtkWidget *button)
{
    if (button == self->remove)
        ldg_ask_to_delete_stop(self->session, self->stop);
    else
        ldg_ask_to_reorder_stop(self->session, button == self->earlier ? -1 : 1);
}

/* ---- The clips of its art. Any other name can be typed, for a game that has its own ---- */

static void take_clip(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *name)
{
    LdgStopForm *self = LDG_STOP_FORM(widget);
    ldg_row_drop_typing(self->clip);
    ldg_row_set_text(self->clip, g_variant_get_string(name, NULL));
    on_edited(self, 0, self->clip);
}

static void append_clip(GMenu *menu, const char *text, const char *name)
{
    g_autoptr(GString) label = g_string_new(text);
    g_string_replace(label, "_", "__", 0); /* or else it would be a mnemonic */
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "stop.take-clip", "s", name);
    g_menu_append_item(menu, item);
}

static void offer_clips(LdgStopForm *self, const LdgItem *character)
{
    g_autoptr(LdgArt) art =
        ldg_owner_dup_clips(ldg_session_get_document(self->session),
                            (LdgArtOwner){LDG_DEFINITION_KIND, character->character->kind});
    g_auto(GStrv) clips = ldg_art_dup_clip_names(art);
    const char *own = ldg_row_get_text(self->clip);
    bool is_unknown = own && art && !g_strv_contains((const char *const *)clips, own);
    ldg_row_set_note(self->clip, is_unknown ? _("Its art has no clip of that name.") : NULL);
    if (self->clips && g_strv_equal((const char *const *)clips, (const char *const *)self->clips))
        return;
    g_autoptr(GMenu) menu = g_menu_new();
    append_clip(menu, _("No clip"), "");
    for (char **clip = clips; *clip; clip++)
        append_clip(menu, *clip, *clip);
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(self->offer), G_MENU_MODEL(menu));
    g_strfreev(self->clips);
    self->clips = g_steal_pointer(&clips);
}

/* ---- The form ---- */

static void show_values(LdgStopForm *self, const LdgStop *stop)
{
    ldg_row_set_number(self->wait, 0, round(100.0 * stop->wait / LDG_TICKS_PER_SECOND) / 100);
    ldg_row_set_choice(self->facing, stop->facing > 0);
    ldg_row_set_text(self->clip, stop->clip);
    ldg_row_set_text(self->event, stop->event);
}

void ldg_stop_form_show(LdgStopForm *self, const LdgItem *character, uint32_t stop)
{
    LdgId id = character ? character->id : 0;
    bool is_another = stop != self->stop || id != self->character;
    LdgRow *typed[] = {self->wait, self->clip, self->event};
    for (size_t i = 0; is_another && i < G_N_ELEMENTS(typed); i++)
        ldg_row_drop_typing(typed[i]);
    self->character = id;
    self->stop = stop;
    gtk_widget_set_visible(GTK_WIDGET(self), character && stop != LDG_NO_INDEX);
    if (!character || stop == LDG_NO_INDEX)
        return;
    const LdgLap *lap = character->character->patrol.lap;
    /* Or else a value would flick back until its lap is found. */
    if (is_another || !ldg_tweaker_is_busy(ldg_session_get_tweaker(self->session)))
        show_values(self, &lap->stops[stop]);
    offer_clips(self, character);
    gtk_widget_set_sensitive(self->earlier, stop > 1);
    gtk_widget_set_sensitive(self->later, stop > 0 && stop + 1 < lap->stop_count);
    gtk_widget_set_sensitive(self->remove, stop > 0);
}

static LdgRow *add_row(LdgStopForm *self, LdgRow *row)
{
    ldg_follow(row, "edited", on_edited, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(row));
    return row;
}

static GtkWidget *add_button(LdgStopForm *self, GtkWidget *box, const char *icon, const char *name)
{
    GtkWidget *button = ldg_icon_button_new(icon, name);
    gtk_widget_add_css_class(button, "form-button");
    gtk_widget_set_focus_on_click(button, FALSE);
    ldg_follow(button, "clicked", on_clicked, self);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

LdgStopForm *ldg_stop_form_new(LdgSession *session)
{
    LdgStopForm *self = g_object_new(LDG_TYPE_STOP_FORM, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", LDG_ROW_SPACING, NULL);
    self->session = session;
    gtk_widget_add_css_class(GTK_WIDGET(self), "stop-form");
    self->wait = add_row(self, ldg_row_new_number(_("Wait"), _("How long it stands here"),
                                                  (LdgRowRange){0, LONGEST_WAIT, 0.5, _("s")}));
    self->facing = add_row(self, ldg_row_new_choice(_("Facing"), _("Where it looks while it waits"),
                                                    (const char *[]){_("Left"), _("Right"), NULL}));
    self->clip =
        add_row(self, ldg_row_new_text(_("Clip"), _("An animation to play while it waits")));
    self->offer = g_object_new(GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, NULL);
    ldg_name_control(self->offer, _("Choose One of Its Clips"));
    ldg_row_append(self->clip, self->offer);
    self->event = add_row(
        self, ldg_row_new_text(_("Event"), _("A name for the game to act on at this stop")));
    GtkWidget *buttons = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_END, NULL);
    self->earlier = add_button(self, buttons, "go-up-symbolic", _("Come Here Earlier (Alt+Up)"));
    self->later = add_button(self, buttons, "go-down-symbolic", _("Come Here Later (Alt+Down)"));
    self->remove = add_button(self, buttons, "user-trash-symbolic", _("Delete the Stop (Delete)"));
    gtk_box_append(GTK_BOX(self), buttons);
    return self;
}

static void finalize(GObject *object)
{
    g_strfreev(LDG_STOP_FORM(object)->clips);
    G_OBJECT_CLASS(ldg_stop_form_parent_class)->finalize(object);
}

static void ldg_stop_form_class_init(LdgStopFormClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "stop.take-clip", "s", take_clip);
}

static void ldg_stop_form_init(LdgStopForm *self)
{
    self->stop = LDG_NO_INDEX;
}
