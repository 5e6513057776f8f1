#include "stop_form.h"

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
    GtkWidget *earlier, *later, *remove;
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
    self->clip = add_row(
        self, ldg_row_new_text(_("Clip"), _("An animation for the game to play while it waits")));
    self->event = add_row(
        self, ldg_row_new_text(_("Event"), _("A name for the game to act on at this stop")));
    GtkWidget *buttons = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_END, NULL);
    self->earlier = add_button(self, buttons, "go-up-symbolic", _("Come Here Earlier (Alt+Up)"));
    self->later = add_button(self, buttons, "go-down-symbolic", _("Come Here Later (Alt+Down)"));
    self->remove = add_button(self, buttons, "user-trash-symbolic", _("Delete the Stop (Delete)"));
    gtk_box_append(GTK_BOX(self), buttons);
    return self;
}

static void ldg_stop_form_class_init(LdgStopFormClass *klass G_GNUC_UNUSED)
{
}

static void ldg_stop_form_init(LdgStopForm *self)
{
    self->stop = LDG_NO_INDEX;
}
