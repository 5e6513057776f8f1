/* Plays a plan through the mover. The walks between its flights are found only now, on the ground
 * as it is with just those doors open. */
#include "plan.h"

#include "findings.h"
#include "gait.h"
#include "messages.h"

typedef struct {
    LdgSolution *solution;
    LdgBearer *bearer;
    LdgBody body;
    int8_t facing;
    LdgGround ground; /* the bearer's, if it has spans */
    GArray *passed;   /* LdgPoint: the places of the steps since the last flight */
} Player;

static int64_t tick_of(const Player *player)
{
    return player->solution->track->len - 1;
}

static void add_frame(Player *player)
{
    const LdgBody *body = &player->body;
    LdgFrame frame = {body->position, (uint16_t)body->events, (uint8_t)body->mode, player->facing};
    g_array_append_val(player->solution->track, frame);
}

static void take_pickups(Player *player)
{
    LdgBearer *next = ldg_bearer_take(player->bearer, player->body.position);
    if (!next)
        return;
    for (uint32_t i = 0; i < next->locks->pickup_count; i++)
        if (next->taken & ~player->bearer->taken & ldg_bit(i))
            g_array_append_val(player->solution->takes, ((LdgPickupTime){(uint32_t)tick_of(player),
                                                                         next->locks->markers[i]}));
    ldg_ground_clear(&player->ground);
    ldg_bearer_free(player->bearer);
    player->bearer = next;
}

static bool advance(Player *player, LdgInput input)
{
    ldg_bearer_step(player->bearer, &player->body, input, tick_of(player));
    if (ldg_abs(input.move) >= player->bearer->mover.walk_stride / 2 && input.move != 0)
        player->facing = input.move > 0 ? 1 : -1;
    ldg_runs_append(player->solution->runs, 0, input);
    add_frame(player);
    take_pickups(player);
    return !(player->body.events & LDG_EVENTS_HARMFUL) && tick_of(player) <= LDG_MAX_LAP_TICKS;
}

/* ---- Walking ---- */

static bool walk_along(Player *player, uint32_t surface, LdgFixed x)
{
    g_autoptr(GArray) spans = ldg_ground_list_span_rows(&player->ground, surface);
    LdgChain chain = {&g_array_index(spans, LdgSpanRow, 0), spans->len};
    LdgPickupSet taken = player->bearer->taken;
    const LdgMover *mover = &player->bearer->mover;
    const LdgBody *body = &player->body;
    for (LdgGlide glide; body->position.x != x;) {
        if (!ldg_choose_glide(&player->bearer->probe, chain, body, (LdgGlide){x, mover->run_stride},
                              &glide))
            return false;
        while (body->position.x != glide.x || !ldg_body_is_still(mover, body))
            if (!advance(player, ldg_glide_input(mover, body, glide)) ||
                player->bearer->taken != taken)
                return false;
    }
    return true;
}

/* One that holds both places, or LDG_NO_INDEX. */
static uint32_t find_surface(const LdgGround *ground, LdgPoint from, LdgPoint to)
{
    LdgBox around = ldg_box_grow(ldg_box_between(from, from), 0, LDG_GROUND_TOLERANCE);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, around, &cursor));)
        if (ldg_span_holds(span, from) &&
            ldg_span_holds(ldg_ground_span_at(ground, span->surface, to.x), to))
            return span->surface;
    return LDG_NO_INDEX;
}

/* To the last of the places that it has passed, by way of only those where surfaces cross. */
static bool walk_on(Player *player)
{
    if (!player->ground.spans)
        ldg_ground_init(&player->ground, &player->bearer->mover, player->bearer->probe.scene);
    const LdgPoint *passed = &g_array_index(player->passed, LdgPoint, 0);
    for (guint done = 0, end; done < player->passed->len; done = end) {
        uint32_t surface = LDG_NO_INDEX;
        for (end = player->passed->len; end > done; end--)
            if ((surface = find_surface(&player->ground, player->body.position, passed[end - 1])) !=
                LDG_NO_INDEX)
                break;
        if (surface == LDG_NO_INDEX || !walk_along(player, surface, passed[end - 1].x))
            return false;
    }
    return true;
}

static bool climb_to(Player *player, LdgFixed y)
{
    LdgFixed stride = player->bearer->mover.climb_stride;
    while (player->body.position.y != y) {
        LdgFixed from = player->body.position.y;
        if (!advance(player, (LdgInput){.climb = ldg_clamp(y - from, -stride, stride)}) ||
            player->body.position.y == from)
            return false;
    }
    return true;
}

static bool go_to(Player *player, LdgPoint place)
{
    g_array_append_val(player->passed, place);
    bool has_arrived =
        ldg_point_equal(place, player->body.position) ||
        (player->body.mode == LDG_MODE_CLIMB ? climb_to(player, place.y) : walk_on(player));
    player->passed->len = 0;
    return has_arrived;
}

/* ---- Deeds ---- */

static bool wait_until_due(Player *player, const LdgLink *link)
{
    while (link->period &&
           (tick_of(player) < link->phase || (tick_of(player) - link->phase) % link->period != 0))
        if (!advance(player, (LdgInput){0}))
            return false;
    return true;
}

static bool play_deed(Player *player, LdgDeed deed, bool is_last)
{
    const LdgLaneMove *move = deed.move;
    if (!move->runs && !deed.outcome) {
        g_array_append_val(player->passed, move->link.from.point);
        return !is_last || go_to(player, move->link.to.point);
    }
    const GArray *own = deed.outcome ? deed.outcome->runs : NULL;
    const LdgInputRun *runs = own ? (const void *)own->data : move->runs;
    if (!go_to(player, move->link.from.point) || !wait_until_due(player, &move->link))
        return false;
    for (uint32_t i = 0; i < (own ? own->len : move->link.run_count); i++)
        for (int32_t tick = 0; tick < runs[i].ticks; tick++)
            if (!advance(player, runs[i].input))
                return false;
    return ldg_point_equal(player->body.position, ldg_deed_end(deed));
}

static void set_failure(const Player *player, GError **error)
{
    if (tick_of(player) > LDG_MAX_LAP_TICKS)
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            _("the route would take longer than the limit of two hours"));
    else
        g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                    _("the route that was found does not play, at %d, %d"),
                    player->body.position.x / LDG_PIXEL, player->body.position.y / LDG_PIXEL);
}

LdgSolution *ldg_solution_new(void)
{
    LdgSolution solution = {g_array_new(FALSE, FALSE, sizeof(LdgFrame)),
                            g_array_new(FALSE, FALSE, sizeof(LdgInputRun)),
                            g_array_new(FALSE, FALSE, sizeof(LdgPickupTime))};
    return g_memdup2(&solution, sizeof solution);
}

LdgSolution *ldg_play_plan(const LdgQuest *quest, uint32_t situation, const GArray *endings,
                           GError **error)
{
    g_autoptr(GArray) plan = ldg_make_plan(quest, situation, endings);
    g_autoptr(LdgSolution) solution = ldg_solution_new();
    g_autoptr(GArray) passed = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    const LdgRealm *realm = quest->store->realms[0];
    Player player = {.solution = solution,
                     .bearer = ldg_bearer_new(realm->locks, &realm->mover, 0, 0),
                     .body = ldg_body_standing(quest->start.link.from.point),
                     .facing = 1,
                     .passed = passed};
    add_frame(&player);
    bool plays = plan != NULL;
    for (guint i = 0; plays && i < plan->len; i++)
        plays = play_deed(&player, g_array_index(plan, LdgDeed, i), i + 1 == plan->len);
    if (!plays)
        set_failure(&player, error);
    ldg_ground_clear(&player.ground);
    ldg_bearer_free(player.bearer);
    return plays ? g_steal_pointer(&solution) : NULL;
}

void ldg_solution_free(LdgSolution *solution)
{
    g_array_unref(solution->track);
    g_array_unref(solution->runs);
    g_array_unref(solution->takes);
    g_free(solution);
}

char *ldg_solution_dup_order(const LdgSolution *solution)
{
    GString *order = g_string_new(NULL);
    for (guint i = 0; i < solution->takes->len; i++) {
        g_autofree char *name =
            ldg_item_dup_mention(g_array_index(solution->takes, LdgPickupTime, i).marker);
        g_string_append_printf(order, "%s%s", i ? " → " : "", name);
    }
    return g_string_free(order, order->len == 0);
}
