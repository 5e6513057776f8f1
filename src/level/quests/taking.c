#include "taking.h"

#include "gait.h"

/* For one taking. */
#define MOST_TICKS 400000

/* A flood of flights chooses anew after so many ticks, and counts bodies in one cell as one. */
#define CHOICE_TICKS 4
#define CELL (8 * LDG_PIXEL)
#define SPEED_CELL (2 * LDG_PIXEL * LDG_SPEED_UNIT)

typedef struct {
    uint32_t before; /* or LDG_NO_INDEX */
    LdgInput input;
} Tick;

/* A body on one of the ways that are tried. */
typedef struct {
    LdgBody body;
    LdgBearer *bearer;
    uint32_t last; /* in the trail */
    int32_t ticks;
    bool has_changed; /* in its latest tick */
} Walker;

typedef struct {
    LdgRealmStore *store;
    const LdgRealm *realm;
    const LdgLaneMove *move;
    LdgTaking *taking;
    LdgPickupSet taken; /* at the start */
    GPtrArray *bearers;
    GArray *trail; /* Tick: of all the ways */
    GArray *queue; /* Walker */
    GHashTable *cells;
    Walker touch; /* as it first took something; without a bearer until then */
} Playout;

/* ---- Ticks ---- */

static LdgBearer *keep_bearer(Playout *playout, LdgBearer *bearer)
{
    for (guint i = 0; i < playout->bearers->len; i++) {
        LdgBearer *known = playout->bearers->pdata[i];
        if (known->taken == bearer->taken &&
            ldg_move_alike(&known->mover.movement, &bearer->mover.movement)) {
            ldg_bearer_free(bearer);
            return known;
        }
    }
    g_ptr_array_add(playout->bearers, bearer);
    return bearer;
}

static LdgLockSet look_around(Playout *playout, const Walker *walker)
{
    LdgBox feet = ldg_box_between(walker->body.position, walker->body.position);
    LdgLockSet near =
        ldg_locks_within(playout->realm->locks, ldg_surroundings(&walker->bearer->mover, feet));
    playout->taking->minds.pickups |= near.pickups;
    playout->taking->minds.barriers |= near.barriers;
    return near;
}

static bool is_below_all(const Playout *playout, const Walker *walker)
{
    const LdgMovement *movement = &walker->bearer->mover.movement;
    const LdgBox all = ldg_box_tree_bounds(&playout->realm->locks->marked->tree);
    return walker->body.position.y >
           (int64_t)all.bottom + movement->height + ldg_height_in_hand(movement, 0);
}

/* One tick, and whether it did no harm. */
static bool advance(Playout *playout, Walker *walker, LdgInput input)
{
    const LdgLink *link = &playout->move->link;
    playout->taking->is_unsure |= playout->trail->len == MOST_TICKS;
    if (playout->trail->len == MOST_TICKS)
        return false;
    g_array_append_val(playout->trail, ((Tick){walker->last, input}));
    walker->last = playout->trail->len - 1;
    ldg_bearer_step(walker->bearer, &walker->body, input,
                    link->period ? (int64_t)link->phase + walker->ticks : LDG_ANY_TICK);
    walker->ticks++;
    bool is_near = look_around(playout, walker).pickups & ~walker->bearer->taken;
    if (walker->body.events & LDG_EVENTS_HARMFUL || is_below_all(playout, walker))
        return false;
    LdgBearer *next = is_near ? ldg_bearer_take(walker->bearer, walker->body.position) : NULL;
    walker->has_changed = next != NULL;
    if (next) {
        walker->bearer = keep_bearer(playout, next);
        look_around(playout, walker);
    }
    if (next && !playout->touch.bearer)
        playout->touch = *walker;
    return true;
}

/* These two go on until it takes something. */
static bool walk_along(Playout *playout, Walker *walker, const LdgGround *ground, uint32_t surface,
                       LdgFixed x)
{
    g_autoptr(GArray) spans = ldg_ground_list_span_rows(ground, surface);
    LdgChain chain = {&g_array_index(spans, LdgSpanRow, 0), spans->len};
    const LdgMover *mover = &walker->bearer->mover;
    const LdgBody *body = &walker->body;
    for (LdgGlide glide; !walker->has_changed && body->position.x != x;) {
        if (!ldg_choose_glide(&walker->bearer->probe, chain, body,
                              (LdgGlide){x, mover->walk_stride}, &glide))
            return false;
        while (!walker->has_changed &&
               (body->position.x != glide.x || !ldg_body_is_still(mover, body)))
            if (!advance(playout, walker, ldg_glide_input(mover, body, glide)))
                return false;
    }
    return true;
}

static bool climb_along(Playout *playout, Walker *walker, LdgFixed y)
{
    while (!walker->has_changed && walker->body.position.y != y) {
        LdgFixed from = walker->body.position.y;
        if (!advance(playout, walker, (LdgInput){.climb = y - from}) ||
            walker->body.position.y == from)
            return false;
    }
    return true;
}

/* ---- Coming to rest ---- */

static GArray *list_runs(const Playout *playout, const Walker *walker)
{
    g_autofree LdgInput *inputs = g_new(LdgInput, walker->ticks + 1);
    uint32_t at = walker->last;
    for (int32_t i = walker->ticks; i-- > 0; at = g_array_index(playout->trail, Tick, at).before)
        inputs[i] = g_array_index(playout->trail, Tick, at).input;
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    for (int32_t i = 0; i < walker->ticks; i++)
        ldg_runs_append(runs, 0, inputs[i]);
    return runs;
}

static LdgRealm *find_realm(Playout *playout, const Walker *walker)
{
    LdgRealm *realm = ldg_realm_store_find(playout->store, &walker->bearer->mover);
    playout->taking->is_unsure |= !realm;
    return realm;
}

/* Whether it can go all along a lane and take nothing, since what lies there has to wait. */
static bool may_roam(LdgBearer *bearer, const LdgRealm *realm, const LdgLane *lane)
{
    if (!(lane->terms.touches & ~bearer->taken))
        return true;
    LdgFixed length = lane->is_pole ? lane->to.y - lane->from.y : lane->to.x - lane->from.x;
    for (LdgFixed gone = 0; gone < length + LDG_PIXEL; gone += LDG_PIXEL) {
        LdgPoint place = {lane->from.x, lane->from.y + MIN(gone, length)};
        if (!lane->is_pole)
            place = ldg_exact_place(&bearer->probe,
                                    ldg_ground_place(ldg_lane_ground(realm, lane), lane->surface,
                                                     lane->from.x + MIN(gone, length)));
        g_autoptr(LdgBearer) next = ldg_bearer_take(bearer, place);
        if (next)
            return false;
    }
    return true;
}

/* For a body at rest. Says whether it is on a lane that it may roam. */
static bool add_outcome(Playout *playout, const Walker *walker)
{
    LdgBearer *bearer = walker->bearer;
    LdgOutcome outcome = {.gained = bearer->taken & ~playout->taken,
                          .realm = find_realm(playout, walker),
                          .end = walker->body.position};
    if (!outcome.realm)
        return false;
    outcome.lane = ldg_realm_locate(outcome.realm, &walker->body, bearer->taken, bearer->open);
    if (outcome.lane == LDG_NO_INDEX)
        return false;
    GArray *outcomes = playout->taking->outcomes;
    for (guint i = 0; i < outcomes->len; i++) {
        const LdgOutcome *known = &g_array_index(outcomes, LdgOutcome, i);
        if (known->gained == outcome.gained && known->realm == outcome.realm &&
            ldg_realm_lane(known->realm, known->lane)->room ==
                ldg_realm_lane(outcome.realm, outcome.lane)->room)
            return true;
    }
    if (!may_roam(bearer, outcome.realm, ldg_realm_lane(outcome.realm, outcome.lane)))
        return false;
    outcome.runs = list_runs(playout, walker);
    g_array_append_val(outcomes, outcome);
    return true;
}

static bool climb_over_to(Playout *playout, Walker walker, LdgFixed x)
{
    while (walker.body.position.x != x) {
        LdgFixed from = walker.body.position.x;
        if (!advance(playout, &walker, (LdgInput){.move = x - from}) || walker.has_changed ||
            walker.body.mode != LDG_MODE_CLIMB || walker.body.position.x == from)
            return false;
    }
    return add_outcome(playout, &walker);
}

static bool rest_on_pole(Playout *playout, const Walker *walker)
{
    const LdgRealm *realm = find_realm(playout, walker);
    if (!realm || add_outcome(playout, walker))
        return realm != NULL;
    LdgPoint feet = walker->body.position;
    LdgBox near = ldg_box_grow(ldg_box_between(feet, feet), ldg_pole_reach(&realm->mover), 0);
    uint32_t cursor = 0;
    for (uint32_t i; (i = ldg_realm_next(realm, near, &cursor)) != LDG_NO_INDEX;)
        if (ldg_realm_lane(realm, i)->is_pole &&
            climb_over_to(playout, *walker, ldg_realm_lane(realm, i)->from.x))
            return true;
    return false;
}

typedef enum {
    RESTS,
    ADRIFT, /* in the air, or on a ladder that it cannot climb */
    LOST,
} Fate;

/* A tick after each change shows whether it still has its floor. */
static Fate settle(Playout *playout, Walker *walker)
{
    const LdgBody *body = &walker->body;
    for (bool has_waited = false;; has_waited = true) {
        while (body->mode == LDG_MODE_HANG ||
               (body->mode != LDG_MODE_AIR &&
                (walker->has_changed || !ldg_body_is_still(&walker->bearer->mover, body))))
            if (!advance(playout, walker, (LdgInput){0}))
                return LOST;
        if (body->mode != LDG_MODE_GROUND)
            return body->mode == LDG_MODE_CLIMB && rest_on_pole(playout, walker) ? RESTS : ADRIFT;
        if (add_outcome(playout, walker))
            return RESTS;
        /* A landing just under a platform takes one more tick, to step up. */
        if (has_waited || !advance(playout, walker, (LdgInput){0}))
            return LOST;
    }
}

/* ---- The flood: wherever it can steer to ---- */

static gsize cell_of(const Walker *walker)
{
    const LdgBody *body = &walker->body;
    const LdgMover *mover = &walker->bearer->mover;
    int64_t top = (int64_t)mover->run_stride * LDG_SPEED_UNIT + 1;
    const int64_t parts[] = {ldg_div_floor(body->position.x, CLAMP(2 * mover->run_stride, 1, CELL)),
                             ldg_div_floor(body->position.y, 2 * CELL),
                             ldg_div_floor(body->speed_y, SPEED_CELL),
                             mover->air_rate ? (int64_t)body->speed_x * 3 / top : 0,
                             body->mode,
                             body->air_jumps,
                             body->wall,
                             (int64_t)walker->bearer->taken};
    gsize key = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        key = key * 1000003 + (gsize)parts[i];
    return key;
}

/* Holds the input for a while, and longer if that leaves it in its cell. */
static void try_input(Playout *playout, Walker walker, LdgInput input)
{
    gsize first = cell_of(&walker);
    for (int tick = 0;
         tick < CHOICE_TICKS || (tick < LDG_TICKS_PER_SECOND && cell_of(&walker) == first);
         tick++) {
        if (!advance(playout, &walker, input))
            return;
        if (walker.body.mode != LDG_MODE_AIR && settle(playout, &walker) != ADRIFT)
            return;
        input.jump = 0;
    }
    if (g_hash_table_add(playout->cells, GSIZE_TO_POINTER(cell_of(&walker))))
        g_array_append_val(playout->queue, walker);
}

static void try_inputs(Playout *playout, Walker walker, LdgFixed move)
{
    const LdgMovement *movement = &walker.bearer->mover.movement;
    bool holds_on = walker.body.mode != LDG_MODE_AIR;
    try_input(playout, walker, (LdgInput){.move = move, .buttons = holds_on ? LDG_BUTTON_DROP : 0});
    if (holds_on || walker.body.air_jumps < movement->air_jumps ||
        (movement->wall_jump &&
         ldg_probe_touches_wall(&walker.bearer->probe, walker.body.position, -ldg_sign(move))))
        try_input(playout, walker, (LdgInput){.move = move, .jump = movement->jump_height});
    if (movement->ledge_grab && move != 0)
        try_input(playout, walker, (LdgInput){.move = move, .buttons = LDG_BUTTON_GRAB});
    if (movement->climb_speed > 0 && move == 0 && playout->realm->locks->world->has_ladders)
        try_input(playout, walker, (LdgInput){.climb = -1});
}

static void flood(Playout *playout)
{
    for (guint i = 0; i < playout->queue->len; i++) {
        Walker walker = g_array_index(playout->queue, Walker, i);
        LdgFixed stride = walker.bearer->mover.run_stride;
        try_inputs(playout, walker, -stride);
        try_inputs(playout, walker, stride);
        try_inputs(playout, walker, 0);
    }
}

/* ---- The move itself ---- */

static bool is_mild(const Playout *playout)
{
    return !(playout->move->terms.touches & ~playout->taken & ~playout->realm->mild);
}

static void play_link(Playout *playout, Walker walker)
{
    const LdgLaneMove *move = playout->move;
    bool is_unharmed = true;
    for (uint32_t i = 0; is_unharmed && i < move->link.run_count; i++)
        for (int32_t tick = 0; is_unharmed && tick < move->runs[i].ticks; tick++)
            is_unharmed = advance(playout, &walker, move->runs[i].input);
    bool has_arrived = ldg_point_equal(walker.body.position, move->link.to.point);
    Fate fate = is_unharmed ? settle(playout, &walker) : LOST;
    if (fate == RESTS)
        g_array_index(playout->taking->outcomes, LdgOutcome, 0).is_as_planned = has_arrived;
    if (fate == ADRIFT)
        g_array_append_val(playout->queue, walker);
    bool returns = ldg_realm_lane(playout->realm, move->from)->room ==
                   ldg_realm_lane(playout->realm, move->to)->room;
    Walker touch = playout->touch;
    if (touch.bearer && !(fate == RESTS && returns && is_mild(playout)) &&
        settle(playout, &touch) == ADRIFT)
        g_array_append_val(playout->queue, touch);
}

/* What may take away its floor or its strength, it also tries to take with a jump. */
static void play_step(Playout *playout, Walker start)
{
    const LdgLink *link = &playout->move->link;
    const LdgLane *lane = ldg_realm_lane(playout->realm, playout->move->to);
    int way = link->to.point.x > link->from.point.x ? 1 : -1;
    Walker walker = start;
    bool is_unharmed =
        lane->is_pole
            ? climb_along(playout, &walker,
                          link->to.point.y > link->from.point.y ? lane->to.y : lane->from.y)
            : walk_along(playout, &walker, ldg_lane_ground(playout->realm, lane), lane->surface,
                         ldg_box_end(lane->bounds, way));
    if (is_unharmed && settle(playout, &walker) == ADRIFT)
        g_array_append_val(playout->queue, walker);
    const LdgMover *mover = &start.bearer->mover;
    if (!is_mild(playout) && !lane->is_pole && mover->movement.jump_height > 0)
        try_input(playout, start,
                  (LdgInput){.move = way * mover->run_stride, .jump = mover->movement.jump_height});
}

static void clear_outcome(void *outcome)
{
    g_array_unref(((LdgOutcome *)outcome)->runs);
}

static void free_taking(void *taking)
{
    g_array_unref(((LdgTaking *)taking)->outcomes);
    g_free(taking);
}

static LdgTaking *play(LdgRealmStore *store, const LdgRealm *realm, const LdgLaneMove *move,
                       LdgLockSet off, int64_t *work)
{
    LdgTaking *taking = g_new0(LdgTaking, 1);
    taking->outcomes = g_array_new(FALSE, FALSE, sizeof(LdgOutcome));
    g_array_set_clear_func(taking->outcomes, clear_outcome);
    g_autoptr(GPtrArray) bearers = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_bearer_free);
    g_autoptr(GArray) trail = g_array_new(FALSE, FALSE, sizeof(Tick));
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Walker));
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    Playout playout = {.store = store,
                       .realm = realm,
                       .move = move,
                       .taking = taking,
                       .taken = off.pickups,
                       .bearers = bearers,
                       .trail = trail,
                       .queue = queue,
                       .cells = cells};

    LdgBearer *bearer = ldg_bearer_new(realm->locks, &realm->mover, off.pickups, off.barriers);
    Walker walker = {.body = ldg_move_start(realm, move, &bearer->probe),
                     .bearer = keep_bearer(&playout, bearer),
                     .last = LDG_NO_INDEX};
    look_around(&playout, &walker);
    (move->runs ? play_link : play_step)(&playout, walker);
    flood(&playout);
    taking->minds.pickups |= move->terms.touches;
    taking->off =
        (LdgLockSet){off.pickups & taking->minds.pickups, off.barriers & taking->minds.barriers};
    if (work)
        *work -= trail->len;
    return taking;
}

const LdgTaking *ldg_find_taking(LdgRealmStore *store, const LdgRealm *realm, LdgLaneMove *move,
                                 LdgLockSet off, int64_t *work)
{
    if (!move->takings)
        move->takings = g_ptr_array_new_with_free_func(free_taking);
    for (guint i = 0; i < move->takings->len; i++) {
        const LdgTaking *known = move->takings->pdata[i];
        if ((off.pickups & known->minds.pickups) == known->off.pickups &&
            (off.barriers & known->minds.barriers) == known->off.barriers)
            return known;
    }
    LdgTaking *taking = play(store, realm, move, off, work);
    g_ptr_array_add(move->takings, taking);
    return taking;
}
