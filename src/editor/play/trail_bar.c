#include "trail_bar.h"

#include "follow.h"
#include "lap_chart.h"
#include "messages.h"
#include "status_line.h"
#include "trail_keeper.h"

static void refresh(GtkWidget *bar, LdgTrailKeeper *keeper)
{
    LdgTrails trails = ldg_trail_keeper_get(keeper);
    gtk_widget_set_visible(bar, trails.played != NULL);
    if (!trails.played)
        return;
    bool differs = trails.parting != LDG_NO_INDEX;
    g_autofree char *time =
        ldg_format_time(differs ? trails.parting : trails.played->orders->len, 1);
    g_autofree char *text =
        g_strdup_printf(differs ? _("Trail differs from %s on") : _("Trail of %s"), time);
    const char *title = trails.now ? text : _("Trail no longer starts");
    ldg_update_label(GTK_LABEL(gtk_widget_get_first_child(bar)),
                     trails.is_late ? _("Checking the trail…") : title);
}

static void add_button(GtkWidget *bar, const char *label, const char *action, const char *tip)
{
    gtk_box_append(GTK_BOX(bar), g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name",
                                              action, "tooltip-text", tip, "has-frame", FALSE,
                                              "focus-on-click", FALSE, NULL));
}

GtkWidget *ldg_trail_bar_new(LdgBench *bench)
{
    GtkWidget *bar =
        g_object_new(GTK_TYPE_BOX, "spacing", 2, "halign", GTK_ALIGN_END, "visible", FALSE, NULL);
    gtk_widget_add_css_class(bar, "reach-legend");
    GtkWidget *title =
        g_object_new(GTK_TYPE_LABEL, "margin-end", 6, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(title, "name");
    gtk_box_append(GTK_BOX(bar), title);
    add_button(bar, _("Replay"), "win.trail-replay",
               _("Play the Same Keys in the Level as It Is Now (F11)"));
    add_button(bar, _("Make a Patrol"), "win.trail-patrol",
               _("For the Selected Character, or Else a New One (Ctrl+F11)"));
    add_button(bar, _("Clear"), "win.trail-clear", _("Clear the Trail (Shift+F11)"));
    ldg_follow(ldg_session_get_trail_keeper(ldg_bench_get_session(bench)), "changed", refresh, bar);
    return bar;
}
