#include "playthrough.h"

#include "characters.h"
#include "fixed.h"
#include "grown.h"
#include "ledgework.h"
#include "messages.h"
#include "movement.h"
#include "mover.h"

#include <string.h>

/* Going back replays from the last of the states that are kept. Old ones are thinned out. */
#define TICKS_BETWEEN_STATES 30
#define MOST_STATES 128

#define HAVEN_TICKS 20 /* on the ground, before a place is far enough from the brink */
#define UNSEEN_TICKS LDG_TICKS_PER_SECOND /* after it is sent back */
#define ABYSS (200 * LDG_PIXEL)           /* under the level */

/* A pickup or a goal. Each leads to the one before, so a state needs only its latest. */
typedef struct {
    LdgId marker;
    const LdgPickup *pickup; /* or NULL */
    uint32_t before, count;
} Find;

/* A place to be sent back to, and what the player had there. */
typedef struct {
    uint32_t moment;
    LdgPoint place;
    LdgCharacter character;
    uint32_t find;
} Haven;

typedef struct {
    LdgSituation now;
    LdgControls controls;
    uint32_t find;       /* its latest, or LDG_NO_INDEX */
    uint32_t find_count; /* in the list, with those that a setback took back */
    Haven haven, next_haven;
    int32_t grounded; /* ticks since the next haven */
    int32_t dazed, unseen;
} State;

struct LdgPlaythrough {
    LdgDocument *document;
    const LdgLevel *level;
    LdgPlayStart start;
    LdgArt *art;
    GPtrArray *goals;
    int64_t floor;

    State state;
    GPtrArray *states;
    GArray *orders, *moments, *finds;

    /* Derived from the state. */
    LdgScene scene;
    uint8_t *switched_off;
    void *world, *pose, *scratch;
};

/* ---- States ---- */

static State *copy_state(const State *state)
{
    State *copy = g_memdup2(state, sizeof *state);
    copy->now.guards = ldg_guards_copy(state->now.guards);
    return copy;
}

static void free_state(void *state)
{
    g_array_unref(((State *)state)->now.guards);
    g_free(state);
}

static void keep_state(LdgPlaythrough *self)
{
    if (self->states->len == MOST_STATES)
        for (guint i = MOST_STATES / 2 - 1; i < MOST_STATES; i -= 2)
            g_ptr_array_remove_index(self->states, i);
    g_ptr_array_add(self->states, copy_state(&self->state));
}

static size_t count_switch_bytes(const LdgLevel *level)
{
    return ldg_level_contents(level)->item_count / 8 + 1;
}

static void set_scene(LdgPlaythrough *self)
{
    self->scene =
        (LdgScene){ldg_world_at(ldg_level_world(self->level), self->state.now.tick, self->world),
                   self->switched_off};
}

/* ---- Pickups and goals ---- */

static const Find *get_find(const LdgPlaythrough *self, uint32_t index)
{
    return index == LDG_NO_INDEX ? NULL : &g_array_index(self->finds, Find, index);
}

static uint32_t count_finds(const LdgPlaythrough *self)
{
    const Find *latest = get_find(self, self->state.find);
    return latest ? latest->count : 0;
}

static bool has_found(const LdgPlaythrough *self, LdgId marker)
{
    const Find *find = get_find(self, self->state.find);
    while (find && find->marker != marker)
        find = get_find(self, find->before);
    return find != NULL;
}

static void set_switches(LdgPlaythrough *self)
{
    memset(self->switched_off, 0, count_switch_bytes(self->level));
    for (const Find *find = get_find(self, self->state.find); find;
         find = get_find(self, find->before)) {
        const LdgPickup *pickup = find->pickup;
        if (pickup)
            self->switched_off[pickup->item / 8] |= (uint8_t)(1U << pickup->item % 8);
        for (uint32_t i = 0; pickup && i < pickup->open_count; i++)
            ldg_level_open_door(self->level, pickup->opens[i], self->switched_off);
    }
}

static void tell(LdgPlaythrough *self, LdgNewsKind kind, LdgId subject)
{
    LdgSituation *now = &self->state.now;
    now->news = (LdgNews){kind, now->moment, subject, now->setback};
}

static void add_find(LdgPlaythrough *self, LdgId marker, const LdgPickup *pickup)
{
    State *state = &self->state;
    Find find = {marker, pickup, state->find, count_finds(self) + 1};
    g_array_append_val(self->finds, find);
    state->find = state->find_count++;
    tell(self, pickup ? LDG_NEWS_PICKUP : LDG_NEWS_GOAL, marker);
}

static LdgBox touch_box(const LdgSituation *now)
{
    LdgPoint feet = now->avatar.body.position;
    return ldg_body_bounds(&now->character.movement,
                           ldg_box_grow(ldg_box_between(feet, feet), LDG_TOUCH, LDG_TOUCH));
}

static void collect(LdgPlaythrough *self)
{
    LdgSituation *now = &self->state.now;
    for (const LdgPickup *pickup;
         (pickup = ldg_avatar_take_pickup(&now->avatar, self->level, &now->character,
                                          self->switched_off));)
        add_find(self, ldg_level_item(self->level, pickup->item).id, pickup);
    guint reached = 0;
    for (guint i = 0; i < self->goals->len; i++) {
        const LdgItem *goal = self->goals->pdata[i];
        if (!ldg_marker_is_pickup(goal->marker) && !has_found(self, goal->id) &&
            ldg_boxes_meet(touch_box(now),
                           ldg_box_centred(goal->transform.position, goal->marker->size)))
            add_find(self, goal->id, NULL);
        reached += has_found(self, goal->id);
    }
    if (reached == 0 || reached < self->goals->len || now->finish != LDG_NO_INDEX)
        return;
    now->finish = now->moment;
    tell(self, LDG_NEWS_FINISH, get_find(self, self->state.find)->marker);
}

/* ---- Setbacks ---- */

static LdgFixed find_bottom(const LdgLevel *level)
{
    LdgFixed bottom = ldg_level_contents(level)->bounds.bottom;
    uint32_t count;
    const LdgSequence *sequences = ldg_level_sequences(level, &count);
    for (uint32_t i = 0; i < count; i++)
        bottom = ldg_max(bottom, sequences[i].bounds.bottom);
    return bottom;
}

/* A landing beyond max_jump_distance is none: that is a limit for routes. */
static LdgSetback find_setback(const LdgPlaythrough *self)
{
    const LdgSituation *now = &self->state.now;
    const LdgBody *body = &now->avatar.body;
    if (body->events & LDG_EVENT_CRUSHED)
        return LDG_SETBACK_CRUSHED;
    if (body->events & LDG_EVENT_HAZARD)
        return LDG_SETBACK_HAZARD;
    if (body->events & LDG_EVENT_TOO_DEEP)
        return LDG_SETBACK_LONG_FALL;
    if (body->events & LDG_EVENT_WEDGED)
        return LDG_SETBACK_WEDGED;
    bool is_below = body->mode == LDG_MODE_AIR &&
                    body->position.y - now->character.movement.height > self->floor;
    return is_below || body->events & LDG_EVENT_OUTSIDE ? LDG_SETBACK_FELL_OUT : LDG_SETBACK_NONE;
}

static void suffer(LdgPlaythrough *self, LdgSetback setback, LdgId guard)
{
    self->state.now.setback = setback;
    self->state.now.setbacks++;
    self->state.dazed = LDG_SETBACK_TICKS;
    tell(self, LDG_NEWS_MISHAP, guard);
}

/* Nothing that moves ever comes there, so it is as good at any tick. */
static bool stands_in_peace(const LdgPlaythrough *self)
{
    LdgBox body = touch_box(&self->state.now);
    uint32_t count;
    const LdgSequence *sequences = ldg_level_sequences(self->level, &count);
    for (uint32_t i = 0; i < count; i++)
        if (ldg_boxes_meet(sequences[i].bounds, body) &&
            ldg_level_item(self->level, sequences[i].item).collision != LDG_COLLISION_NONE)
            return false;
    return true;
}

static Haven make_haven(const State *state)
{
    return (Haven){state->now.moment, state->now.avatar.body.position, state->now.character,
                   state->find};
}

static bool is_alarm_raised(const GArray *guards)
{
    for (guint i = 0; i < guards->len; i++)
        if (g_array_index(guards, LdgGuard, i).alarm > 0)
            return true;
    return false;
}

static bool is_hunted(const GArray *guards)
{
    for (guint i = 0; i < guards->len; i++) {
        const LdgGuard *guard = &g_array_index(guards, LdgGuard, i);
        if (guard->pursuit && guard->alarm > 0)
            return true;
    }
    return false;
}

static void note_haven(LdgPlaythrough *self)
{
    State *state = &self->state;
    if (state->now.avatar.body.mode != LDG_MODE_GROUND || is_hunted(state->now.guards) ||
        ++state->grounded < HAVEN_TICKS || !stands_in_peace(self))
        return;
    state->haven = state->next_haven;
    state->next_haven = make_haven(state);
    state->grounded = 0;
}

/* It gives back what it took since, or dying would be a way out of a pit with its key. */
static void send_back(LdgPlaythrough *self)
{
    State *state = &self->state;
    LdgSituation *now = &state->now;
    state->next_haven = state->haven;
    state->find = state->haven.find;
    state->grounded = 0;
    state->unseen = UNSEEN_TICKS;
    state->controls = (LdgControls){.jump = true}; /* a jump needs a new press */
    now->setback = LDG_SETBACK_NONE;
    now->character = state->haven.character;
    if (now->finish > state->haven.moment)
        now->finish = LDG_NO_INDEX;
    set_switches(self);
    ldg_mover_init(&now->avatar.mover, &now->character.movement, NULL);
    ldg_avatar_place(&now->avatar, self->scene, &now->character, state->haven.place);
}

/* ---- A tick ---- */

static LdgInput move_player(LdgPlaythrough *self, LdgPlayOrder order)
{
    LdgSituation *now = &self->state.now;
    LdgInput input = order.is_planned
                         ? order.input
                         : ldg_controls_input(&self->state.controls, &now->avatar.mover,
                                              &now->avatar.body, order.pad);
    ldg_avatar_step_in(&now->avatar, self->level, &now->character, self->scene, input, self->pose);
    LdgSetback setback = find_setback(self);
    if (setback) {
        suffer(self, setback, 0);
    } else {
        collect(self);
        note_haven(self);
    }
    return input;
}

/* Says whether any sees the player. */
static bool move_guards(LdgPlaythrough *self)
{
    LdgSituation *now = &self->state.now;
    bool was_raised = is_alarm_raised(now->guards), is_seen = false;
    self->state.unseen -= self->state.unseen > 0;
    for (guint i = 0; i < now->guards->len; i++) {
        LdgGuard *guard = &g_array_index(now->guards, LdgGuard, i);
        LdgWatch watch = {self->level,
                          self->scene,
                          now->tick,
                          now->setback || self->state.unseen ? NULL : &now->character,
                          now->avatar.body.position,
                          self->pose,
                          self->scratch};
        bool has_caught = ldg_guard_step(guard, &watch);
        if (guard->sees && !was_raised && !is_seen) {
            now->alarms++;
            tell(self, LDG_NEWS_SEEN, guard->character->id);
        }
        if (has_caught)
            suffer(self, LDG_SETBACK_CAUGHT, guard->character->id);
        is_seen |= guard->sees;
    }
    return is_seen;
}

static void record(LdgPlaythrough *self, LdgPlayMoment moment)
{
    const LdgSituation *now = &self->state.now;
    const LdgBody *body = &now->avatar.body;
    moment.frame = (LdgFrame){body->position, (uint16_t)body->events, (uint8_t)body->mode,
                              (int8_t)now->avatar.facing};
    moment.size = (LdgPoint){now->character.movement.width, now->character.movement.height};
    moment.setback = now->setback;
    moment.finds = count_finds(self);
    g_array_append_val(self->moments, moment);
    if (now->moment % TICKS_BETWEEN_STATES == 0)
        keep_state(self);
}

static void advance(LdgPlaythrough *self, LdgPlayOrder order)
{
    State *state = &self->state;
    LdgPlayMoment moment = {.back_to = LDG_NO_INDEX};
    state->now.moment++;
    state->now.tick++;
    set_scene(self);
    if (!state->now.setback) {
        moment.input = move_player(self, order);
    } else if (--state->dazed == 0) {
        send_back(self);
        moment.back_to = state->haven.moment;
    }
    moment.is_seen = move_guards(self);
    record(self, moment);
}

bool ldg_playthrough_step(LdgPlaythrough *self, LdgPlayOrder order)
{
    if (self->orders->len >= LDG_MAX_LAP_TICKS)
        return false;
    g_array_append_val(self->orders, order);
    advance(self, order);
    return true;
}

void ldg_playthrough_rewind(LdgPlaythrough *self, uint32_t moment)
{
    if (moment >= self->state.now.moment)
        return;
    guint count = self->states->len;
    while (((const State *)self->states->pdata[count - 1])->now.moment > moment)
        count--;
    g_ptr_array_set_size(self->states, (gint)count);
    g_array_unref(self->state.now.guards);
    g_autofree State *earlier = copy_state(self->states->pdata[count - 1]);
    self->state = *earlier;
    g_array_set_size(self->orders, moment);
    g_array_set_size(self->moments, earlier->now.moment + 1);
    g_array_set_size(self->finds, earlier->find_count);
    set_switches(self);
    set_scene(self);
    while (self->state.now.moment < moment)
        advance(self, g_array_index(self->orders, LdgPlayOrder, self->state.now.moment));
}

/* ---- Starting ---- */

static const char *describe_footing(LdgFooting footing)
{
    if (footing == LDG_FOOTING_BURIED)
        return _("that place is inside a solid");
    if (footing == LDG_FOOTING_WEDGED)
        return _("the player would fall into a crack");
    return footing == LDG_FOOTING_HAZARD ? _("the player would land in a hazard")
                                         : _("there is no ground under that place");
}

static void hand_out_pickups(LdgPlaythrough *self)
{
    LdgSituation *now = &self->state.now;
    uint32_t count;
    const LdgPickup *pickups = ldg_level_pickups(self->level, &count);
    for (uint32_t i = 0; i < count; i++) {
        const LdgPickup *pickup = &pickups[i];
        if (pickup->becomes)
            continue;
        now->character.movement =
            ldg_movement_grant(&now->character.movement, &pickup->grants, pickup->granted);
        add_find(self, ldg_level_item(self->level, pickup->item).id, pickup);
    }
    now->news = (LdgNews){0};
    set_switches(self);
}

static bool place_player(LdgPlaythrough *self, GError **error)
{
    LdgSituation *now = &self->state.now;
    LdgPoint place = self->start.place;
    LdgError flaw;
    now->character.position = place;
    if (!ldg_avatar_start(&now->avatar, self->level, &now->character, now->tick, &flaw)) {
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, _(flaw.cause));
        return false;
    }
    now->avatar.trail = ldg_trail_start(now->character.print_limit);
    LdgFooting footing = self->start.is_exact
                             ? LDG_FOOTING_FOUND
                             : ldg_settle_in(&now->character.movement, self->scene, &place);
    if (footing != LDG_FOOTING_FOUND) {
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, describe_footing(footing));
        return false;
    }
    ldg_avatar_place(&now->avatar, self->scene, &now->character, place);
    if (self->start.is_exact)
        now->avatar.body = ldg_body_standing(place);
    return true;
}

LdgPlaythrough *ldg_playthrough_new(const LdgDocument *document, const LdgLevel *level,
                                    LdgPlayStart start, GError **error)
{
    g_autoptr(LdgPlaythrough) self = g_new(LdgPlaythrough, 1);
    *self = (LdgPlaythrough){
        .document = ldg_document_ref(document),
        .level = level,
        .start = start,
        .goals = ldg_player_list_goals(document, start.player),
        .floor = (int64_t)find_bottom(level) + ABYSS,
        .state = {.now = {.tick = start.tick,
                          .guards = ldg_guards_new(level, start.player.character, start.tick),
                          .finish = LDG_NO_INDEX},
                  .find = LDG_NO_INDEX},
        .states = g_ptr_array_new_with_free_func(free_state),
        .orders = g_array_new(FALSE, FALSE, sizeof(LdgPlayOrder)),
        .moments = g_array_new(FALSE, FALSE, sizeof(LdgPlayMoment)),
        .finds = g_array_new(FALSE, FALSE, sizeof(Find)),
        .switched_off = g_malloc0(count_switch_bytes(level)),
        .world = g_malloc(ldg_world_size(ldg_level_world(level))),
        .scratch = g_malloc(ldg_chase_scratch_size(level)),
    };
    self->state.now.character = ldg_player_make_character(document, start.player, &self->art);
    self->pose =
        g_malloc(MAX(ldg_level_contents(level)->pose_size, ldg_pose_size(self->art->animation)));
    set_scene(self);
    if (start.rules.has_pickups)
        hand_out_pickups(self);
    if (!place_player(self, error))
        return NULL;
    collect(self);
    self->state.haven = self->state.next_haven = make_haven(&self->state);
    record(self, (LdgPlayMoment){.back_to = LDG_NO_INDEX});
    return g_steal_pointer(&self);
}

void ldg_playthrough_free(LdgPlaythrough *self)
{
    g_free(self->scratch);
    g_free(self->pose);
    g_free(self->world);
    g_free(self->switched_off);
    g_array_unref(self->finds);
    g_array_unref(self->moments);
    g_array_unref(self->orders);
    g_ptr_array_unref(self->states);
    g_array_unref(self->state.now.guards);
    g_ptr_array_unref(self->goals);
    ldg_art_unref(self->art);
    ldg_document_unref(self->document);
    g_free(self);
}

/* ---- Reading ---- */

const LdgSituation *ldg_playthrough_get_situation(const LdgPlaythrough *self)
{
    return &self->state.now;
}

LdgScene ldg_playthrough_get_scene(const LdgPlaythrough *self)
{
    return self->scene;
}

const GArray *ldg_playthrough_get_moments(const LdgPlaythrough *self)
{
    return self->moments;
}

GArray *ldg_playthrough_list_finds(const LdgPlaythrough *self)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (const Find *find = get_find(self, self->state.find); find;
         find = get_find(self, find->before))
        g_array_prepend_val(ids, find->marker);
    return ids;
}

GArray *ldg_playthrough_list_gone(const LdgPlaythrough *self)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (const Find *find = get_find(self, self->state.find); find;
         find = get_find(self, find->before))
        if (find->pickup)
            g_array_append_val(ids, find->marker);
    uint32_t count;
    const LdgDoor *doors = ldg_level_doors(self->level, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!ldg_scene_is_off(self->scene, doors[i].item))
            continue;
        LdgId id = ldg_level_item(self->level, doors[i].item).id;
        g_array_append_val(ids, id);
    }
    return ids;
}

LdgPlayTrail *ldg_playthrough_dup_trail(const LdgPlaythrough *self)
{
    return ldg_play_trail_new(self->start, g_array_copy(self->orders), g_array_copy(self->moments));
}

LdgPlayTrail *ldg_play_trail_replay(const LdgPlayTrail *trail, const LdgDocument *document,
                                    const LdgLevel *level, GCancellable *cancellable,
                                    GError **error)
{
    g_autoptr(LdgPlaythrough) again = ldg_playthrough_new(document, level, trail->start, error);
    for (guint i = 0; again && i < trail->orders->len; i++) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        ldg_playthrough_step(again, g_array_index(trail->orders, LdgPlayOrder, i));
    }
    return again ? ldg_playthrough_dup_trail(again) : NULL;
}
