#include "page.h"

#include "clip_bar.h"
#include "dialogs.h"
#include "draft.h"
#include "fixed.h"
#include "follow.h"
#include "lap_chart.h"
#include "messages.h"
#include "minimap.h"
#include "page_parts.h"
#include "problems_panel.h"
#include "reach_legend.h"
#include "spotlight.h"
#include "status_line.h"
#include "trail_adoption.h"
#include "trail_bar.h"
#include "tweaker.h"
#include "view_button.h"
#include "view_settings.h"

#define NOTICE_MS 4000

struct _LdgPage {
    AdwBin parent_instance;
    LdgSession *session;
    LdgPlayback *playback;
    LdgBench *bench;
    LdgNavigation *navigation;
    LdgFileWatch *watch; /* NULL once it has stopped */
    LdgRecovery *recovery;
    LdgAuditor *auditor;
    LdgExporter *exporter;
    GtkWidget *problems, *last_panel; /* both in `panels` */
    GtkWidget *menu;
    guint notice_timeout;
    const char *coverage_caveat;

    GtkStack *views; /* the template's, and during a playtest that one's */
    LdgPlayView *play_view;
    bool resumes;    /* the timeline, after the playtest */
    bool was_played; /* the playtest, and not only watched */

    GtkBox *tool_bar, *options;
    GtkWidget *sidebar, *sidebar_split, *inspector_split;
    GtkStack *panels;
    AdwBin *inspector, *status, *view_options;
    GtkLabel *tool_name;
    LdgCanvas *canvas;
    GtkButton *play;
    LdgTimeline *timeline;
    GtkMenuButton *speed;
    GtkInscription *time, *lap;
    GtkLabel *notice, *speed_label, *zoom;
};

G_DEFINE_FINAL_TYPE(LdgPage, ldg_page, ADW_TYPE_BIN)

static void show_time(LdgPage *self)
{
    g_autofree char *text = ldg_format_time(ldg_playback_get_tick(self->playback), 2);
    gtk_inscription_set_text(self->time, text);
}

static char *format_speed(double speed)
{
    /* Translators: how many times as fast as the game the timeline plays. */
    return speed < 1 ? g_strdup_printf(_("1/%.3g×"), 1 / speed)
                     : g_strdup_printf(_("%.3g×"), speed);
}

static void show_speed(LdgPage *self)
{
    g_autofree char *text = format_speed(ldg_playback_get_speed(self->playback));
    ldg_update_label(self->speed_label, text);
}

static void list_speeds(LdgPage *self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    for (int i = 0; LDG_FASTEST_PLAYBACK / (1 << i) >= LDG_SLOWEST_PLAYBACK; i++) {
        double speed = LDG_FASTEST_PLAYBACK / (1 << i);
        g_autofree char *label = format_speed(speed);
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target(item, "win.speed", "d", speed);
        g_menu_append_item(menu, item);
    }
    gtk_menu_button_set_menu_model(self->speed, G_MENU_MODEL(menu));
    GtkPopover *popover = gtk_menu_button_get_popover(self->speed);
    gtk_popover_set_has_arrow(popover, FALSE);
    ldg_follow(popover, "closed", gtk_widget_grab_focus, self->canvas);
}

static void show_playing(LdgPage *self)
{
    bool playing = ldg_playback_get_playing(self->playback);
    gtk_button_set_icon_name(self->play, playing ? "media-playback-pause-symbolic"
                                                 : "media-playback-start-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->play),
                                playing ? _("Pause (Space)") : _("Play (Space)"));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->play), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   playing ? _("Pause") : _("Play"), -1);
}

static void show_zoom(LdgPage *self)
{
    double percent = 100 * ldg_canvas_get_camera(self->canvas).zoom;
    /* Translators: the zoom, in percent. */
    g_autofree char *text = g_strdup_printf(_("%.*f%%"), percent < 1 ? 2 : 0, percent);
    ldg_update_label(self->zoom, text);
}

static void hide_notice(void *data)
{
    LdgPage *self = data;
    self->notice_timeout = 0;
    gtk_widget_set_visible(GTK_WIDGET(self->notice), FALSE);
    if (self->play_view)
        ldg_play_view_announce(self->play_view, NULL);
}

/* Not an AdwToast: libadwaita 1.2 corrupts memory when those follow each other quickly. */
void ldg_page_announce(LdgPage *self, const char *text)
{
    g_clear_handle_id(&self->notice_timeout, g_source_remove);
    hide_notice(self);
    if (!text)
        return;
    g_autofree char *valid = g_utf8_make_valid(text, -1); /* it may name a file */
    gtk_label_set_text(self->notice, valid);
    gtk_widget_set_visible(GTK_WIDGET(self->notice), TRUE);
    if (self->play_view)
        ldg_play_view_announce(self->play_view, valid);
    self->notice_timeout = g_timeout_add_once(NOTICE_MS, hide_notice, self);
}

static void play_if_possible(LdgPage *self)
{
    const LdgRevision *revision = ldg_session_get_revision(self->session);
    uint32_t sequences;
    ldg_level_sequences(revision->level, &sequences);
    ldg_playback_set_playing(self->playback,
                             ldg_revision_count_patrols(revision, LDG_PATROL_STATE_PLAYS) > 0 ||
                                 revision->contents->animated_object_count > 0 || sequences > 0);
}

static void on_loop_chosen(LdgPage *self)
{
    ldg_playback_set_playing(self->playback, true);
}

static char *describe_outcome(unsigned made, unsigned repaired, unsigned failed)
{
    if (failed > 0)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE,
                        "Found no patrol for %u character: see Characters in the sidebar",
                        "Found no patrol for %u characters: see Characters in the sidebar", failed),
            failed);
    if (made > 0 && made == repaired)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "Repaired %u patrol", "Repaired %u patrols", made), made);
    if (made > 0)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "Generated %u patrol", "Generated %u patrols", made),
            made);
    return g_strdup(_("Every patrol is up to date"));
}

static void on_patrols_made(LdgPage *self, const GArray *reports)
{
    unsigned made = 0, repaired = 0, failed = 0;
    for (guint i = 0; i < reports->len; i++) {
        LdgPatrolOutcome outcome = g_array_index(reports, LdgPatrolReport, i).outcome;
        made += outcome == LDG_PATROL_MADE || outcome == LDG_PATROL_REPAIRED;
        repaired += outcome == LDG_PATROL_REPAIRED;
        failed += outcome == LDG_PATROL_FAILED;
    }
    if (made > 0) {
        ldg_playback_seek(self->playback, 0);
        play_if_possible(self);
    }
    g_autofree char *text = describe_outcome(made, repaired, failed);
    ldg_page_announce(self, text);
}

static void on_patrols_failed(LdgPage *self, const GError *error)
{
    ldg_show_error(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))),
                   _("Could Not Generate Patrols"), error);
}

static void on_refused(LdgPage *self, const GError *error)
{
    ldg_page_announce(self, error->message);
}

/* Each only as it becomes true, since coverage is made anew for every edit and every long pan. */
static void on_coverage_changed(LdgPage *self, LdgCoverageKeeper *keeper)
{
    const char *caveat = NULL;
    if (!ldg_level_has_sight(ldg_session_get_revision(self->session)->level))
        caveat = _("No character sees anything yet: give its kind a range of sight");
    else if (ldg_coverage_keeper_get(keeper)->is_rough)
        caveat = _("Too many laps to follow closely: zoom in for what is seen only briefly");
    if (caveat && caveat != self->coverage_caveat)
        ldg_page_announce(self, caveat);
    self->coverage_caveat = caveat;
}

static void show_tool_name(LdgPage *self)
{
    gtk_label_set_text(self->tool_name, _(ldg_bench_get_tool_class(self->bench)->name));
}

static GtkWidget *new_legends(LdgBench *bench)
{
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "halign",
                               GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
    gtk_box_append(box, ldg_reach_legend_new(bench));
    gtk_box_append(box, ldg_trail_bar_new(bench));
    return GTK_WIDGET(box);
}

static void set_up_bench(LdgPage *self)
{
    self->bench = ldg_bench_new(self->session, self->playback, self->canvas);
    self->navigation = ldg_add_navigation(self->bench);
    ldg_follow(self->bench, "announced", ldg_page_announce, self);
    ldg_follow(self->bench, "tool-changed", show_tool_name, self);
    adw_bin_set_child(self->status, ldg_status_line_new(self->bench));
    adw_bin_set_child(self->view_options, ldg_view_button_new(GTK_WIDGET(self->canvas)));
    gtk_overlay_add_overlay(GTK_OVERLAY(gtk_widget_get_parent(GTK_WIDGET(self->canvas))),
                            ldg_minimap_new(self->bench));
    gtk_overlay_add_overlay(GTK_OVERLAY(gtk_widget_get_parent(GTK_WIDGET(self->canvas))),
                            new_legends(self->bench));
    gtk_overlay_add_overlay(GTK_OVERLAY(gtk_widget_get_parent(GTK_WIDGET(self->canvas))),
                            ldg_clip_bar_new(self->bench, self->playback));
    ldg_fill_tool_bar(self->tool_bar);
    ldg_fill_sidebar(self->panels, self->bench);
    ldg_fill_inspector(self->inspector, self->bench);
    ldg_draft_follow_selection(self->bench);
    ldg_bench_start(self->bench, self->options);
}

static void on_recovery_failed(LdgPage *self, const GError *error)
{
    g_autofree char *cause = g_utf8_make_valid(error->message, -1);
    g_autofree char *text = g_strdup_printf(_("Could not keep a copy for recovery: %s"), cause);
    ldg_page_announce(self, text);
}

static void guard_files(LdgPage *self, LdgRecovery *recovery)
{
    self->watch = ldg_file_watch_new(self->session);
    if (recovery && ldg_recovery_is_overtaken(recovery))
        ldg_file_watch_outdate(self->watch);
    self->recovery = recovery ? g_object_ref(recovery) : ldg_recovery_new();
    ldg_recovery_follow(self->recovery, self->session);
    ldg_follow(self->recovery, "failed", on_recovery_failed, self);
}

static void on_panel_changed(LdgPage *self)
{
    GtkWidget *panel = gtk_stack_get_visible_child(self->panels);
    if (panel != self->problems)
        self->last_panel = panel;
    g_signal_emit_by_name(self, "panel-changed");
}

static void show_audit(LdgPage *self)
{
    ldg_canvas_set_audit(self->canvas, ldg_auditor_get_audit(self->auditor));
}

/* The list has no tab, for want of room: the header bar's count leads to it. */
static void watch_for_problems(LdgPage *self)
{
    self->auditor = ldg_auditor_new(self->session);
    self->last_panel = gtk_stack_get_visible_child(self->panels);
    self->problems = ldg_problems_panel_new(self->bench, self->auditor);
    gtk_stack_add_named(self->panels, self->problems, "problems");
    ldg_follow(self->auditor, "audited", show_audit, self);
    ldg_follow(self->watch, "library-changed", ldg_auditor_look_again, self->auditor);
    ldg_follow(self->panels, "notify::visible-child", on_panel_changed, self);
    ldg_follow(self->sidebar, "notify::visible", on_panel_changed, self);
}

static void enter_playtest(LdgPage *self)
{
    self->resumes = ldg_playback_get_playing(self->playback);
    ldg_playback_set_playing(self->playback, false);
    self->play_view = ldg_play_view_new(self->session);
    gtk_stack_add_child(self->views, GTK_WIDGET(self->play_view));
    gtk_stack_set_visible_child(self->views, GTK_WIDGET(self->play_view));
}

/* Where the player stopped is most likely what is to be mended. */
static void leave_playtest(LdgPage *self)
{
    gtk_stack_set_visible_child(self->views, gtk_widget_get_first_child(GTK_WIDGET(self->views)));
    gtk_stack_remove(self->views, GTK_WIDGET(g_steal_pointer(&self->play_view)));
    ldg_playback_set_playing(self->playback, self->resumes);
    const LdgPlayTrail *trail =
        ldg_trail_keeper_get(ldg_session_get_trail_keeper(self->session)).played;
    if (!self->was_played || !trail)
        return;
    const LdgPlayMoment *end = ldg_play_trail_at(trail, trail->moments->len - 1);
    ldg_canvas_reveal(self->canvas,
                      ldg_box_grow(ldg_box_between(end->frame.position, end->frame.position),
                                   end->size.y, end->size.y));
}

static void follow_playtest(LdgPage *self, LdgPlaytest *playtest)
{
    self->was_played |= ldg_playtest_get_status(playtest).mode == LDG_PLAYTEST_PLAYS;
    if (ldg_playtest_is_on(playtest) == (self->play_view != NULL))
        return;
    if (self->play_view)
        leave_playtest(self);
    else
        enter_playtest(self);
    self->was_played = ldg_playtest_get_status(playtest).mode == LDG_PLAYTEST_PLAYS;
    ldg_page_focus_canvas(self);
    g_signal_emit_by_name(self, "view-changed");
}

static void prepare_for_playtests(LdgPage *self)
{
    g_autoptr(GtkWidget) editing = g_object_ref(adw_bin_get_child(ADW_BIN(self)));
    self->views = GTK_STACK(gtk_stack_new());
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->views));
    gtk_stack_add_child(self->views, editing);
    LdgTrailKeeper *keeper = ldg_session_get_trail_keeper(self->session);
    ldg_follow(ldg_session_get_playtest(self->session), "changed", follow_playtest, self);
    ldg_follow(ldg_session_get_playtest(self->session), "announced", ldg_page_announce, self);
    ldg_follow(keeper, "announced", ldg_page_announce, self);
    ldg_follow(keeper, "changed", ldg_bench_refresh, self->bench);
}

LdgPage *ldg_page_new(LdgSession *session, LdgRecovery *recovery)
{
    LdgPage *self = g_object_new(LDG_TYPE_PAGE, NULL);
    self->session = g_object_ref(session);
    ldg_canvas_bind(self->canvas, session, self->playback);
    ldg_timeline_bind(self->timeline, session, self->playback, self->canvas, self->lap);
    set_up_bench(self);
    guard_files(self, recovery);
    watch_for_problems(self);
    prepare_for_playtests(self);
    ldg_follow(session, "patrols-made", on_patrols_made, self);
    ldg_follow(session, "patrols-failed", on_patrols_failed, self);
    ldg_follow(ldg_canvas_get_coverage_keeper(self->canvas), "changed", on_coverage_changed, self);
    ldg_follow(session, "refused", on_refused, self);
    ldg_follow(ldg_session_get_spotlight(session), "looped", on_loop_chosen, self);
    self->exporter = ldg_exporter_new(session);
    play_if_possible(self);
    return self;
}

LdgSession *ldg_page_get_session(LdgPage *self)
{
    return self->session;
}

LdgPlayback *ldg_page_get_playback(LdgPage *self)
{
    return self->playback;
}

LdgCanvas *ldg_page_get_canvas(LdgPage *self)
{
    return self->canvas;
}

LdgTimeline *ldg_page_get_timeline(LdgPage *self)
{
    return self->timeline;
}

LdgBench *ldg_page_get_bench(LdgPage *self)
{
    return self->bench;
}

LdgNavigation *ldg_page_get_navigation(LdgPage *self)
{
    return self->navigation;
}

LdgFileWatch *ldg_page_get_watch(LdgPage *self)
{
    return self->watch;
}

LdgRecovery *ldg_page_get_recovery(LdgPage *self)
{
    return self->recovery;
}

LdgAuditor *ldg_page_get_auditor(LdgPage *self)
{
    return self->auditor;
}

LdgExporter *ldg_page_get_exporter(LdgPage *self)
{
    return self->exporter;
}

LdgPlayView *ldg_page_get_play_view(LdgPage *self)
{
    return self->play_view;
}

void ldg_page_focus_canvas(LdgPage *self)
{
    gtk_widget_grab_focus(self->play_view ? GTK_WIDGET(ldg_play_view_get_canvas(self->play_view))
                                          : GTK_WIDGET(self->canvas));
}

void ldg_page_show_problems(LdgPage *self, bool show)
{
    gtk_stack_set_visible_child(self->panels, show ? self->problems : self->last_panel);
}

bool ldg_page_shows_problems(LdgPage *self)
{
    return gtk_widget_get_visible(self->sidebar) &&
           gtk_stack_get_visible_child(self->panels) == self->problems;
}

void ldg_page_pop_up(LdgPage *self, GMenuModel *menu, LdgVector point)
{
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    graphene_point_t on_canvas = {(float)point.x, (float)point.y}, at;
    if (!gtk_widget_compute_point(GTK_WIDGET(self->canvas), GTK_WIDGET(self), &on_canvas, &at))
        return;
    self->menu = gtk_popover_menu_new_from_model_full(menu, GTK_POPOVER_MENU_NESTED);
    /* Beside the point, a long menu slides up to fit the screen. Below it, it would be cut short.
     */
    g_object_set(self->menu, "has-arrow", FALSE, "position", GTK_POS_RIGHT, "valign",
                 GTK_ALIGN_START, "pointing-to", &(GdkRectangle){(int)at.x, (int)at.y, 1, 1}, NULL);
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    ldg_follow(self->menu, "closed", gtk_widget_grab_focus, self->canvas);
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

void ldg_page_show_sidebars(LdgPage *self, bool sidebar, bool inspector)
{
    gtk_widget_set_visible(self->sidebar, sidebar);
    gtk_widget_set_visible(GTK_WIDGET(self->inspector), inspector);
}

void ldg_page_stop(LdgPage *self)
{
    if (!self->watch)
        return;
    g_clear_object(&self->watch);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    ldg_session_cancel_patrols(self->session);
    g_signal_handlers_disconnect_by_data(ldg_session_get_playtest(self->session), self);
    ldg_playtest_stop(ldg_session_get_playtest(self->session));
    g_signal_handlers_disconnect_by_data(ldg_session_get_trail_keeper(self->session), self->bench);
    ldg_trail_keeper_keep(ldg_session_get_trail_keeper(self->session), NULL, NULL);
    ldg_session_cancel_adoption(self->session);
    ldg_auditor_stop(self->auditor);
    g_signal_handlers_disconnect_by_data(self->exporter, self);
    ldg_exporter_cancel(self->exporter);
    g_signal_handlers_disconnect_by_data(self->panels, self);
    ldg_tweaker_cancel(ldg_session_get_tweaker(self->session));
    ldg_bench_stop(self->bench);
    ldg_playback_set_playing(self->playback, false);
    g_signal_handlers_disconnect_by_data(self->bench, self);
    g_signal_handlers_disconnect_by_data(self->session, self);
}

static void dispose(GObject *object)
{
    LdgPage *self = LDG_PAGE(object);
    ldg_page_stop(self);
    G_OBJECT_CLASS(ldg_page_parent_class)->dispose(object); /* the panels go before the bench */
    g_clear_object(&self->bench);
    g_clear_object(&self->recovery);
    g_clear_object(&self->auditor);
    g_clear_object(&self->exporter);
    g_clear_handle_id(&self->notice_timeout, g_source_remove);
    g_clear_object(&self->session);
    g_clear_object(&self->playback);
}

static void ldg_page_class_init(LdgPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(LDG_TYPE_CANVAS);
    g_type_ensure(LDG_TYPE_TIMELINE);
    g_signal_new("panel-changed", LDG_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("view-changed", LDG_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/page.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgPage, notice);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, sidebar);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, sidebar_split);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, inspector_split);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, panels);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, inspector);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, status);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, view_options);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, tool_bar);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, tool_name);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, options);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, canvas);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, play);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, timeline);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, speed);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, speed_label);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, time);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, lap);
    gtk_widget_class_bind_template_child(widget_class, LdgPage, zoom);
}

/* A split's position is the width of its first child, so the inspector's runs backwards. */
static void share_widths(LdgPage *self)
{
    bool is_mirrored = gtk_widget_get_default_direction() == GTK_TEXT_DIR_RTL;
    gtk_widget_set_direction(self->inspector_split,
                             is_mirrored ? GTK_TEXT_DIR_LTR : GTK_TEXT_DIR_RTL);
    ldg_view_settings_bind("sidebar-width", self->sidebar_split, "position");
    ldg_view_settings_bind("inspector-width", self->inspector_split, "position");
}

static void ldg_page_init(LdgPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    share_widths(self);
    self->playback = ldg_playback_new();
    ldg_follow(self->canvas, "moved", show_zoom, self);
    ldg_follow(self->playback, "notify::tick", show_time, self);
    ldg_follow(self->playback, "notify::playing", show_playing, self);
    ldg_follow(self->playback, "notify::speed", show_speed, self);
    list_speeds(self);
    show_speed(self);
    show_time(self);
    show_playing(self);
}
