#include "receiver_gallery.h"

#include "follow.h"
#include "messages.h"
#include "ready_receivers.h"
#include "receiver_preview.h"

#define THUMBNAIL_WIDTH 96
#define THUMBNAIL_HEIGHT 68

/* Not before it shows, since each takes a level of its own. */
static void draw_thumbnail(LdgSession *session, LdgReceiverPreview *thumbnail)
{
    ldg_receiver_preview_show(thumbnail, g_object_get_data(G_OBJECT(thumbnail), "receiver"),
                              ldg_session_get_pictures(session), LDG_FILTER_SMOOTH);
}

static void close_popover(GtkWidget *button)
{
    GtkWidget *popover = gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER);
    if (popover)
        gtk_popover_popdown(GTK_POPOVER(popover));
}

static GtkWidget *new_button(GtkWidget *child, const char *action, const char *tip)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE,
                                     "action-name", action, "tooltip-text", tip, NULL);
    g_signal_connect(button, "clicked", G_CALLBACK(close_popover), NULL);
    return button;
}

static GtkWidget *new_ready_button(LdgSession *session, LdgReadyReceiver ready)
{
    const LdgReceiver *receiver = ldg_ready_receiver(ready);
    GtkWidget *thumbnail = g_object_new(LDG_TYPE_RECEIVER_PREVIEW, "content-width", THUMBNAIL_WIDTH,
                                        "content-height", THUMBNAIL_HEIGHT, NULL);
    g_object_set_data(G_OBJECT(thumbnail), "receiver", (void *)receiver);
    ldg_follow(thumbnail, "map", draw_thumbnail, session);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(box), thumbnail);
    gtk_box_append(GTK_BOX(box), gtk_label_new(ldg_ready_receiver_label(ready)));
    g_autofree char *action = g_strconcat("win.add-", receiver->name, NULL);
    return new_button(box, action, _("Add It, with Its Prints, Puff and Coat"));
}

GtkWidget *ldg_receiver_gallery_new(LdgSession *session)
{
    GtkGrid *grid =
        g_object_new(GTK_TYPE_GRID, "halign", GTK_ALIGN_CENTER, "column-spacing", 4, "row-spacing",
                     4, "css-classes", (const char *[]){"receiver-gallery", NULL}, NULL);
    for (int i = 0; i < LDG_READY_RECEIVER_COUNT; i++)
        gtk_grid_attach(grid, new_ready_button(session, (LdgReadyReceiver)i), i % 2, i / 2, 1, 1);
    gtk_grid_attach_next_to(grid,
                            new_button(gtk_label_new(_("Blank Receiver")), "win.add-receiver",
                                       _("Add One with Plain Prints and No Coat")),
                            NULL, GTK_POS_BOTTOM, 2, 1);
    return GTK_WIDGET(grid);
}
