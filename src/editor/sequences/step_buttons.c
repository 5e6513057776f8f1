#include "sequence_form.h"

#include "follow.h"
#include "messages.h"
#include "sequencer.h"
#include "step_words.h"

static void on_clicked(LdgSequencer *sequencer, GtkWidget *button)
{
    LdgAction action = 0;
    while ((button = gtk_widget_get_prev_sibling(button)))
        action++;
    ldg_sequencer_add_step(sequencer, action);
}

static void follow_convoy(GtkWidget *row, LdgSequencer *sequencer)
{
    gtk_widget_set_sensitive(row, ldg_sequencer_get_convoy(sequencer).count > 0);
}

GtkWidget *ldg_step_buttons_new(LdgSession *session)
{
    static const char *const tips[LDG_ACTION_COUNT] = {
        N_("Add a Step That Takes It Somewhere"), N_("Add a Step That Makes It Grow or Shrink"),
        N_("Add a Step That Turns It"), N_("Add a Pause"), N_("Add a Named Event for the Game")};
    LdgSequencer *sequencer = ldg_session_get_sequencer(session);
    GtkWidget *buttons =
        g_object_new(GTK_TYPE_BOX, "css-classes", (const char *[]){"linked", NULL}, NULL);
    for (LdgAction action = 0; action < LDG_ACTION_COUNT; action++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "label", ldg_action_get_label(action), "tooltip-text",
                         _(tips[action]), "focus-on-click", FALSE, NULL);
        ldg_follow(button, "clicked", on_clicked, sequencer);
        gtk_box_append(GTK_BOX(buttons), button);
    }
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_box_append(GTK_BOX(row), gtk_label_new(_("Add step")));
    gtk_box_append(GTK_BOX(row), buttons);
    ldg_follow(sequencer, "changed", follow_convoy, row);
    follow_convoy(row, sequencer);
    return row;
}
