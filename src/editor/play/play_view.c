#include "play_view.h"

#include "editing.h"
#include "follow.h"
#include "gamepads.h"
#include "lap_chart.h"
#include "messages.h"
#include "play_words.h"
#include "status_line.h"
#include "trail_keeper.h"
#include "wording.h"

struct _LdgPlayView {
    AdwBin parent_instance;
    LdgSession *session;
    LdgPlaytest *playtest;
    char *notice;           /* or NULL */
    GPtrArray *shown_hints; /* or NULL */

    LdgPlayCanvas *canvas;
    GtkLabel *heading, *kind, *news, *clock_state;
    GtkMenuButton *kinds;
    GtkInscription *time, *progress; /* which change without a new layout of the window */
    GtkWidget *transport, *pickups, *chases;
    GtkButton *pause;
    GtkBox *hints;
};

G_DEFINE_FINAL_TYPE(LdgPlayView, ldg_play_view, ADW_TYPE_BIN)

/* ---- Keys ---- */

static const struct {
    guint keys[3];
    LdgControl control;
} bindings[] = {
    {{GDK_KEY_Left, GDK_KEY_a, GDK_KEY_KP_Left}, LDG_CONTROL_LEFT},
    {{GDK_KEY_Right, GDK_KEY_d, GDK_KEY_KP_Right}, LDG_CONTROL_RIGHT},
    {{GDK_KEY_Up, GDK_KEY_w, GDK_KEY_KP_Up}, LDG_CONTROL_UP},
    {{GDK_KEY_Down, GDK_KEY_s, GDK_KEY_KP_Down}, LDG_CONTROL_DOWN},
    {{GDK_KEY_space, GDK_KEY_z}, LDG_CONTROL_JUMP},
    {{GDK_KEY_Shift_L, GDK_KEY_Shift_R}, LDG_CONTROL_WALK},
    {{GDK_KEY_r, GDK_KEY_BackSpace}, LDG_CONTROL_REWIND},
    {{GDK_KEY_p, GDK_KEY_Pause}, LDG_CONTROL_PAUSE},
    {{GDK_KEY_Home}, LDG_CONTROL_RESTART},
    {{GDK_KEY_k}, LDG_CONTROL_NEXT_KIND},
    {{GDK_KEY_comma}, LDG_CONTROL_STEP_BACK},
    {{GDK_KEY_period}, LDG_CONTROL_STEP_FORWARD},
    {{GDK_KEY_less}, LDG_CONTROL_SLOWER},
    {{GDK_KEY_greater}, LDG_CONTROL_FASTER},
};

static LdgControl control_of_key(guint key)
{
    for (size_t i = 0; key && i < G_N_ELEMENTS(bindings); i++)
        for (size_t n = 0; n < G_N_ELEMENTS(bindings[i].keys); n++)
            if (bindings[i].keys[n] == gdk_keyval_to_lower(key))
                return bindings[i].control;
    return LDG_CONTROL_NONE;
}

/* In a layout such as Russian, a letter counts as the Latin one on its key. */
static LdgControl control_of_code(LdgPlayView *self, guint code)
{
    g_autofree guint *keys = NULL;
    int count = 0;
    gdk_display_map_keycode(gtk_widget_get_display(GTK_WIDGET(self)), code, NULL, &keys, &count);
    for (int i = 0; i < count; i++)
        if (keys[i] >= GDK_KEY_a && keys[i] <= GDK_KEY_z)
            return control_of_key(keys[i]);
    return LDG_CONTROL_NONE;
}

bool ldg_play_view_press_key(LdgPlayView *self, guint key, guint code)
{
    LdgControl control =
        gdk_keyval_to_unicode(key) > 0xff ? control_of_code(self, code) : control_of_key(key);
    if (control)
        ldg_playtest_press(self->playtest, code, control);
    return control != LDG_CONTROL_NONE;
}

/* ---- Showing ---- */

static void show_hints(LdgPlayView *self, const LdgPlaytestStatus *status)
{
    g_autoptr(GPtrArray) before = self->shown_hints;
    GPtrArray *hints = self->shown_hints = ldg_list_play_hints(status);
    if (before && before->len == hints->len &&
        memcmp(before->pdata, hints->pdata, hints->len * sizeof(void *)) == 0)
        return;
    for (GtkWidget *old; (old = gtk_widget_get_first_child(GTK_WIDGET(self->hints)));)
        gtk_box_remove(self->hints, old);
    for (guint i = 0; i < hints->len; i++) {
        GtkWidget *label = gtk_label_new(hints->pdata[i]);
        gtk_widget_add_css_class(label, i % 2 ? "deed" : "key");
        gtk_box_append(self->hints, label);
    }
}

static void show_label(GtkLabel *label, const char *text)
{
    if (text)
        ldg_update_label(label, text);
    gtk_widget_set_visible(GTK_WIDGET(label), text != NULL);
}

static char *dup_news(LdgPlayView *self, const LdgPlaytestStatus *status)
{
    if (!status->playthrough)
        return g_strdup(_("Getting the level ready…"));
    const LdgSituation *now = ldg_playthrough_get_situation(status->playthrough);
    char *news = ldg_describe_news(status->revision->document, now);
    uint32_t parting = ldg_trail_keeper_get(ldg_session_get_trail_keeper(self->session)).parting;
    if (!news && status->mode == LDG_PLAYTEST_REPLAYS && now->moment >= parting)
        return g_strdup(_("This is no longer what was played"));
    return news;
}

static char *dup_clock_state(const LdgPlaytestStatus *status)
{
    if (!status->playthrough)
        return NULL;
    if (status->rewinds)
        return g_strdup(_("Rewinding"));
    if (status->mode != LDG_PLAYTEST_PLAYS &&
        ldg_playthrough_get_situation(status->playthrough)->moment == status->length)
        return g_strdup(_("The End"));
    if (status->is_paused)
        return g_strdup(_("Paused"));
    /* Translators: how many times as fast as the game it plays. */
    return status->speed == 1 ? NULL : g_strdup_printf(_("%.3g×"), status->speed);
}

static void show_moment(LdgPlayView *self)
{
    LdgPlaytestStatus status = ldg_playtest_get_status(self->playtest);
    g_autofree char *news = dup_news(self, &status);
    g_autofree char *clock_state = dup_clock_state(&status);
    show_label(self->news, self->notice ? self->notice : news);
    show_label(self->clock_state, clock_state);
    show_hints(self, &status);
    if (!status.playthrough)
        return;
    const LdgSituation *now = ldg_playthrough_get_situation(status.playthrough);
    g_autofree char *time = ldg_format_time(now->moment, 2);
    g_autofree char *length = ldg_format_time(status.length, 2);
    /* Translators: the time so far, and the whole. */
    g_autofree char *both = g_strdup_printf(_("%s of %s"), time, length);
    g_autofree char *progress =
        ldg_describe_progress(status.revision->document, status.playthrough);
    g_autofree char *kind = ldg_excerpt(now->character.kind);
    gtk_inscription_set_text(self->time, status.mode == LDG_PLAYTEST_PLAYS ? time : both);
    gtk_inscription_set_text(self->progress, progress);
    ldg_update_label(self->kind, *kind ? kind : _("the default kind"));
}

/* The kind's name follows it, unless a route is shown. */
static char *dup_heading(const LdgPlaytestStatus *status)
{
    bool plays = status->mode == LDG_PLAYTEST_PLAYS;
    if (!plays && status->mode != LDG_PLAYTEST_REPLAYS)
        return g_strdup(status->caption ? status->caption : _("Playtest"));
    g_autofree char *name =
        ldg_excerpt(ldg_playthrough_get_situation(status->playthrough)->character.name);
    if (!*name) /* Translators: a kind's name follows these four. */
        return g_strdup(plays ? _("Playing as") : _("Replaying as"));
    return g_strdup_printf(plays ? _("Playing “%s” as") : _("Replaying “%s” as"), name);
}

static void offer_rules(LdgPlayView *self, const LdgPlaytestStatus *status)
{
    uint32_t pickups = 0, guards = 0;
    if (status->mode == LDG_PLAYTEST_PLAYS) {
        ldg_level_pickups(status->revision->level, &pickups);
        guards = ldg_playthrough_get_situation(status->playthrough)->guards->len;
    }
    gtk_widget_set_visible(self->pickups, pickups > 0);
    gtk_widget_set_visible(self->chases, guards > 0);
}

static void refresh(LdgPlayView *self)
{
    LdgPlaytestStatus status = ldg_playtest_get_status(self->playtest);
    bool has_kind = status.mode == LDG_PLAYTEST_PLAYS || status.mode == LDG_PLAYTEST_REPLAYS;
    g_autofree char *heading = dup_heading(&status);
    ldg_update_label(self->heading, heading);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->heading), status.caption);
    gtk_widget_set_visible(GTK_WIDGET(self->kinds), has_kind);
    gtk_widget_set_sensitive(GTK_WIDGET(self->kinds),
                             has_kind && status.revision->document->kinds->len > 0);
    offer_rules(self, &status);
    gtk_widget_set_sensitive(self->transport, status.playthrough != NULL);
    gtk_inscription_set_min_chars(self->time, status.mode == LDG_PLAYTEST_PLAYS ? 8 : 18);
    gtk_button_set_icon_name(self->pause, status.is_paused ? "media-playback-start-symbolic"
                                                           : "media-playback-pause-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->pause),
                                status.is_paused ? _("Go On (P)") : _("Pause (P)"));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->pause), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   status.is_paused ? _("Go On") : _("Pause"), -1);
    show_moment(self);
}

void ldg_play_view_announce(LdgPlayView *self, const char *text)
{
    g_free(self->notice);
    self->notice = g_strdup(text);
    show_moment(self);
}

/* ---- The bar ---- */

static void list_kinds(GtkMenuButton *button, void *data)
{
    LdgPlayView *self = data;
    const GPtrArray *kinds = ldg_session_get_document(self->session)->kinds;
    g_autoptr(GMenu) menu = g_menu_new();
    for (guint i = 0; i < kinds->len; i++) {
        const char *name = ((const LdgKind *)kinds->pdata[i])->name;
        g_autofree char *label = ldg_excerpt(name);
        ldg_append_choice(menu, label, "win.playtest-as", name);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
    GtkPopover *popover = gtk_menu_button_get_popover(button);
    gtk_popover_set_has_arrow(popover, FALSE);
    ldg_follow(popover, "closed", gtk_widget_grab_focus, self->canvas);
    ldg_playtest_let_go(self->playtest);
}

static void restart(LdgPlayView *self)
{
    ldg_playtest_command(self->playtest, LDG_CONTROL_RESTART);
}

static void toggle_pause(LdgPlayView *self)
{
    ldg_playtest_command(self->playtest, LDG_CONTROL_PAUSE);
}

/* ---- The type ---- */

LdgPlayView *ldg_play_view_new(LdgSession *session)
{
    LdgPlayView *self = g_object_new(LDG_TYPE_PLAY_VIEW, NULL);
    self->session = g_object_ref(session);
    self->playtest = ldg_session_get_playtest(session);
    ldg_play_canvas_bind(self->canvas, session);
    ldg_listen_to_gamepads(GTK_WIDGET(self), self->playtest);
    ldg_follow(self->playtest, "changed", refresh, self);
    ldg_follow(self->playtest, "ticked", show_moment, self);
    refresh(self);
    return self;
}

LdgPlayCanvas *ldg_play_view_get_canvas(LdgPlayView *self)
{
    return self->canvas;
}

static void dispose(GObject *object)
{
    LdgPlayView *self = LDG_PLAY_VIEW(object);
    g_clear_pointer(&self->notice, g_free);
    g_clear_pointer(&self->shown_hints, g_ptr_array_unref);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(ldg_play_view_parent_class)->dispose(object);
}

static void ldg_play_view_class_init(LdgPlayViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(LDG_TYPE_PLAY_CANVAS);
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/play_view.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, canvas);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, heading);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, kind);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, kinds);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, news);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, clock_state);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, time);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, progress);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, transport);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, pause);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, pickups);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, chases);
    gtk_widget_class_bind_template_child(widget_class, LdgPlayView, hints);
    gtk_widget_class_bind_template_callback(widget_class, restart);
    gtk_widget_class_bind_template_callback(widget_class, toggle_pause);
}

static void ldg_play_view_init(LdgPlayView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->kinds, list_kinds, self, NULL);
}
