#include "playtest.h"

#include "compile.h"
#include "editing.h"
#include "follow.h"
#include "messages.h"
#include "playback.h"
#include "trail_keeper.h"

#include <math.h>

#define LONGEST_FRAME (G_USEC_PER_SEC / 10)
#define REWIND_SPEED 2

struct _LdgPlaytest {
    GObject parent_instance;
    LdgSession *session;     /* which owns it */
    const char *chosen_kind; /* interned, or NULL */
    LdgPlayRules rules;

    LdgPlaytestMode mode;  /* never LDG_PLAYTEST_WAITS */
    LdgDocument *document; /* NULL while it is off */
    LdgPlayStart start;
    GArray *script; /* LdgPlayOrder, while it is watched */
    char *caption;

    LdgRevision *revision;
    LdgLevel *chase_level;
    GCancellable *compiling; /* that level */
    LdgPlaythrough *playthrough;

    LdgController controller;
    LdgGaze gaze;
    bool is_paused;
    double speed;
    int64_t time; /* of the latest frame, or 0 */
    double owed;  /* ticks */
};

G_DEFINE_FINAL_TYPE(LdgPlaytest, ldg_playtest, G_TYPE_OBJECT)

static void notify(LdgPlaytest *self)
{
    g_signal_emit_by_name(self, "changed");
}

static uint32_t get_moment(LdgPlaytest *self)
{
    return ldg_playthrough_get_situation(self->playthrough)->moment;
}

static const LdgPlayMoment *get_latest(LdgPlaytest *self)
{
    return &g_array_index(ldg_playthrough_get_moments(self->playthrough), LdgPlayMoment,
                          get_moment(self));
}

/* ---- Ending ---- */

static void leave_trail(LdgPlaytest *self)
{
    if (self->mode != LDG_PLAYTEST_PLAYS || !self->playthrough)
        return;
    g_autoptr(LdgPlayTrail) trail = ldg_playthrough_dup_trail(self->playthrough);
    if (ldg_play_trail_goes_anywhere(trail))
        ldg_trail_keeper_keep(ldg_session_get_trail_keeper(self->session), trail, self->document);
}

static void drop_script(LdgPlaytest *self)
{
    g_clear_pointer(&self->script, g_array_unref);
    g_clear_pointer(&self->caption, g_free);
}

static void clear(LdgPlaytest *self)
{
    self->mode = LDG_PLAYTEST_OFF;
    g_cancellable_cancel(self->compiling);
    g_clear_object(&self->compiling);
    g_clear_pointer(&self->playthrough, ldg_playthrough_free);
    g_clear_pointer(&self->chase_level, ldg_level_free);
    g_clear_pointer(&self->revision, ldg_revision_unref);
    g_clear_pointer(&self->document, ldg_document_unref);
    drop_script(self);
}

void ldg_playtest_stop(LdgPlaytest *self)
{
    if (self->mode == LDG_PLAYTEST_OFF)
        return;
    leave_trail(self);
    clear(self);
    ldg_session_set_pressed(self->session, false);
    notify(self);
}

/* ---- Beginning ---- */

static void announce_failure(LdgPlaytest *self, const GError *error)
{
    g_autofree char *text = g_strdup_printf(_("Cannot play: %s"), error->message);
    g_signal_emit_by_name(self, "announced", text);
}

/* If that fails, it goes on with any playthrough that it has. */
static bool start_over(LdgPlaytest *self, LdgPlayStart start)
{
    g_autoptr(GError) error = NULL;
    LdgPlaythrough *playthrough = ldg_playthrough_new(
        self->document, self->chase_level ? self->chase_level : self->revision->level, start,
        &error);
    if (!playthrough) {
        if (!self->playthrough)
            ldg_playtest_stop(self);
        announce_failure(self, error);
        return false;
    }
    leave_trail(self);
    g_clear_pointer(&self->playthrough, ldg_playthrough_free);
    self->playthrough = playthrough;
    self->start = start;
    self->gaze = ldg_gaze_at(get_latest(self));
    self->controller.tapped = 0;
    self->time = 0;
    self->owed = 0;
    notify(self);
    return true;
}

static void compile(GTask *task, void *source G_GNUC_UNUSED, void *document,
                    GCancellable *cancellable)
{
    GError *error = NULL;
    LdgLevel *level = ldg_document_compile_for_chases(
        document, &(LdgProgress){.cancellable = cancellable}, &error);
    if (level)
        g_task_return_pointer(task, level, (GDestroyNotify)ldg_level_free);
    else
        g_task_return_error(task, error);
}

static void on_compiled(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgPlaytest *self = LDG_PLAYTEST(source);
    g_autoptr(GError) error = NULL;
    LdgLevel *level = g_task_propagate_pointer(G_TASK(result), &error);
    if (level) {
        self->chase_level = level;
        start_over(self, self->start);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        ldg_playtest_stop(self);
        announce_failure(self, error);
    }
}

static void follow_session(LdgPlaytest *self)
{
    LdgRevision *revision = ldg_session_get_revision(self->session);
    if (self->document != ldg_session_get_document(self->session))
        ldg_playtest_stop(self);
    if (self->revision || revision->document != self->document)
        return;
    self->revision = ldg_revision_ref(revision);
    if (!self->start.rules.has_chases) {
        start_over(self, self->start);
        return;
    }
    self->compiling = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->compiling, on_compiled, NULL);
    g_task_set_task_data(task, ldg_document_ref(self->document),
                         (GDestroyNotify)ldg_document_unref);
    g_task_run_in_thread(task, compile);
}

/* The revision that it waits for will never come. */
static void on_refused(LdgPlaytest *self)
{
    if (!self->revision)
        ldg_playtest_stop(self);
}

/* Takes over `script`. */
static void begin(LdgPlaytest *self, LdgPlaytestMode mode, LdgPlayStart start, GArray *script,
                  const char *caption)
{
    leave_trail(self);
    clear(self);
    ldg_session_set_pressed(self->session, true);
    ldg_session_drop_preview(self->session);
    self->mode = mode;
    self->document = ldg_document_ref(ldg_session_get_document(self->session));
    self->start = start;
    self->script = script;
    self->caption = g_strdup(caption);
    self->controller = (LdgController){0};
    self->is_paused = false;
    self->speed = 1;
    follow_session(self);
    if (self->mode != LDG_PLAYTEST_OFF && !self->playthrough)
        notify(self);
}

LdgPlayer ldg_playtest_choose_player(LdgPlaytest *self)
{
    if (ldg_session_get_selection(self->session))
        return (LdgPlayer){ldg_session_get_selection(self->session), NULL};
    const LdgDocument *document = ldg_session_get_document(self->session);
    const LdgItem *hero = ldg_document_guess_hero(document);
    LdgPlayer player = {hero ? hero->id : 0, self->chosen_kind};
    if (ldg_player_find_kind(document, player) == LDG_NO_INDEX && document->kinds->len > 0)
        player.kind = g_intern_string(((const LdgKind *)document->kinds->pdata[0])->name);
    return player;
}

void ldg_playtest_play(LdgPlaytest *self, LdgPlayer player, LdgPoint place, int64_t tick)
{
    begin(self, LDG_PLAYTEST_PLAYS, (LdgPlayStart){player, place, tick, false, self->rules}, NULL,
          NULL);
}

void ldg_playtest_replay(LdgPlaytest *self)
{
    ldg_playtest_stop(self);
    const LdgPlayTrail *trail =
        ldg_trail_keeper_get(ldg_session_get_trail_keeper(self->session)).played;
    if (trail)
        begin(self, LDG_PLAYTEST_REPLAYS, trail->start, g_array_ref(trail->orders), NULL);
}

void ldg_playtest_show(LdgPlaytest *self, const LdgShownRoute *route)
{
    GArray *script = g_array_new(FALSE, FALSE, sizeof(LdgPlayOrder));
    for (uint32_t i = 0; i < route->run_count; i++) {
        LdgPlayOrder order = {.is_planned = true, .input = route->runs[i].input};
        for (int32_t n = 0; n < route->runs[i].ticks && script->len < LDG_MAX_LAP_TICKS; n++)
            g_array_append_val(script, order);
    }
    LdgPlayStart start = {{route->character, NULL}, route->start, route->tick, true, {0}};
    begin(self, LDG_PLAYTEST_SHOWS, start, script, route->caption);
}

LdgPlayRules ldg_playtest_get_rules(LdgPlaytest *self)
{
    return self->mode == LDG_PLAYTEST_OFF ? self->rules : self->start.rules;
}

void ldg_playtest_set_rules(LdgPlaytest *self, LdgPlayRules rules)
{
    self->rules = rules;
    if (self->mode == LDG_PLAYTEST_PLAYS)
        ldg_playtest_play(self, self->start.player, self->start.place, self->start.tick);
}

void ldg_playtest_play_as(LdgPlaytest *self, const char *kind)
{
    if (!self->playthrough || self->mode == LDG_PLAYTEST_SHOWS)
        return;
    LdgPlayStart start = self->start;
    start.player.kind = g_intern_string(kind);
    start.is_exact = false;
    if (start_over(self, start) && !ldg_session_get_selection(self->session))
        self->chosen_kind = start.player.kind;
}

/* Passes over those that have no footing there. */
static void play_as_next(LdgPlaytest *self)
{
    const GPtrArray *kinds = self->document->kinds;
    const LdgPlaythrough *before = self->playthrough;
    uint32_t own = ldg_player_find_kind(self->document, self->start.player);
    for (uint32_t i = 1; i < kinds->len && self->playthrough == before; i++)
        ldg_playtest_play_as(self, ((const LdgKind *)kinds->pdata[(own + i) % kinds->len])->name);
}

/* ---- Time ---- */

static void step(LdgPlaytest *self)
{
    if (self->script && ldg_controller_steers(&self->controller)) {
        drop_script(self);
        self->mode = LDG_PLAYTEST_PLAYS;
        self->speed = MIN(self->speed, 1);
        notify(self);
    }
    const LdgSituation *now = ldg_playthrough_get_situation(self->playthrough);
    LdgPlayOrder order = {.pad =
                              ldg_controller_take_pad(&self->controller, &now->character.movement)};
    if (!self->script)
        ldg_playthrough_step(self->playthrough, order);
    else if (now->moment < self->script->len)
        ldg_playthrough_step(self->playthrough,
                             g_array_index(self->script, LdgPlayOrder, now->moment));
    ldg_gaze_follow(&self->gaze, get_latest(self));
}

static void go_back(LdgPlaytest *self, uint32_t ticks)
{
    ldg_playthrough_rewind(self->playthrough, get_moment(self) - MIN(ticks, get_moment(self)));
    self->controller.tapped = 0;
    for (uint32_t i = 0; i < ticks; i++)
        ldg_gaze_follow(&self->gaze, get_latest(self));
}

void ldg_playtest_advance(LdgPlaytest *self, int64_t time)
{
    int64_t passed = self->time ? CLAMP(time - self->time, 0, LONGEST_FRAME) : 0;
    bool rewinds = ldg_controller_holds(&self->controller, LDG_CONTROL_REWIND);
    self->time = time;
    if (!self->playthrough || (self->is_paused && !rewinds))
        return;
    /* To the nearest tick, so that a frame that comes a little early gets its own. */
    self->owed += (double)passed / G_USEC_PER_SEC * LDG_TICKS_PER_SECOND * self->speed;
    uint32_t ticks = (uint32_t)floor(self->owed + 0.5);
    self->owed -= ticks;
    if (rewinds)
        go_back(self, ticks * REWIND_SPEED);
    for (uint32_t i = 0; !rewinds && i < ticks; i++)
        step(self);
    if (ticks > 0)
        g_signal_emit_by_name(self, "ticked");
}

/* ---- Controls ---- */

void ldg_playtest_pause(LdgPlaytest *self)
{
    if (self->mode == LDG_PLAYTEST_OFF || self->is_paused)
        return;
    self->is_paused = true;
    notify(self);
}

static void step_once(LdgPlaytest *self, bool forward)
{
    ldg_playtest_pause(self);
    if (forward)
        step(self);
    else
        go_back(self, 1);
    g_signal_emit_by_name(self, "ticked");
}

void ldg_playtest_command(LdgPlaytest *self, LdgControl control)
{
    if (!self->playthrough)
        return;
    if (control == LDG_CONTROL_STEP_BACK || control == LDG_CONTROL_STEP_FORWARD) {
        step_once(self, control == LDG_CONTROL_STEP_FORWARD);
    } else if (control == LDG_CONTROL_RESTART) {
        start_over(self, self->start);
    } else if (control == LDG_CONTROL_NEXT_KIND) {
        play_as_next(self);
    } else {
        double factor = control == LDG_CONTROL_FASTER ? 2 : control == LDG_CONTROL_SLOWER ? 0.5 : 1;
        self->speed = CLAMP(self->speed * factor, LDG_SLOWEST_PLAYBACK, LDG_FASTEST_PLAYBACK);
        self->is_paused ^= control == LDG_CONTROL_PAUSE;
        self->controller.tapped = 0;
        self->time = 0;
        notify(self);
    }
}

void ldg_playtest_press(LdgPlaytest *self, uint32_t source, LdgControl control)
{
    if (self->script && control == LDG_CONTROL_JUMP)
        control = LDG_CONTROL_PAUSE; /* as in the timeline */
    bool is_new = ldg_controller_press(&self->controller, source, control);
    bool repeats = control == LDG_CONTROL_STEP_BACK || control == LDG_CONTROL_STEP_FORWARD;
    if ((is_new || repeats) && control >= LDG_CONTROL_REWIND)
        ldg_playtest_command(self, control);
}

void ldg_playtest_release(LdgPlaytest *self, uint32_t source)
{
    bool rewound = ldg_controller_holds(&self->controller, LDG_CONTROL_REWIND);
    ldg_controller_release(&self->controller, source);
    if (rewound)
        notify(self);
}

void ldg_playtest_tilt(LdgPlaytest *self, uint16_t axis, double value)
{
    ldg_controller_tilt(&self->controller, axis, value);
}

void ldg_playtest_let_go(LdgPlaytest *self)
{
    self->controller = (LdgController){0};
}

LdgPlaytestStatus ldg_playtest_get_status(LdgPlaytest *self)
{
    return (LdgPlaytestStatus){
        .mode = self->mode && !self->playthrough ? LDG_PLAYTEST_WAITS : self->mode,
        .playthrough = self->playthrough,
        .revision = self->playthrough ? self->revision : NULL,
        .player = self->start.player,
        .caption = self->caption,
        .length = self->script ? self->script->len : 0,
        .gaze = self->gaze,
        .speed = self->speed,
        .is_paused = self->is_paused,
        .rewinds = ldg_controller_holds(&self->controller, LDG_CONTROL_REWIND),
    };
}

/* ---- The type ---- */

/* A thread may hold it for a little longer. */
static void disown(void *playtest)
{
    clear(playtest);
    g_object_unref(playtest);
}

LdgPlaytest *ldg_session_get_playtest(LdgSession *session)
{
    LdgPlaytest *self = g_object_get_data(G_OBJECT(session), "playtest");
    if (self)
        return self;
    self = g_object_new(LDG_TYPE_PLAYTEST, NULL);
    self->session = session;
    g_object_set_data_full(G_OBJECT(session), "playtest", self, disown);
    ldg_follow(session, "revised", follow_session, self);
    ldg_follow(session, "refused", on_refused, self);
    return self;
}

static void ldg_playtest_class_init(LdgPlaytestClass *klass G_GNUC_UNUSED)
{
    g_signal_new("changed", LDG_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("ticked", LDG_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("announced", LDG_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ldg_playtest_init(LdgPlaytest *self)
{
    self->speed = 1;
}
