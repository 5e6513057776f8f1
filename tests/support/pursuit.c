#include "pursuit.h"

#include "compile.h"
#include "for_game.h"
#include "patrols.h"
#include "reach.h"

#define MOST_TICKS (1800 * LDG_TICKS_PER_SECOND)
#define HUNT_TICKS 400

LdgDocument *pursuit_document(const Stage *stage, LdgPoint place, bool patrols)
{
    g_autoptr(LdgDocument) document = garrison_document(stage);
    ((LdgKind *)document->kinds->pdata[0])->paths = true;
    garrison_add_guard(document, 0, place)->character->patrol.enabled = patrols;
    g_autoptr(GArray) reports = NULL;
    return ldg_document_make_patrols(document, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
}

GBytes *pursuit_export(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    GBytes *file = ldg_document_encode_for_game(document, NULL, NULL, &error);
    g_assert_no_error(error);
    return file;
}

LdgLevel *pursuit_load(GBytes *file)
{
    LdgLevel *level =
        ldg_level_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, NULL);
    g_assert_nonnull(level);
    return level;
}

Pursuit *pursuit_new(LdgLevel *level)
{
    Pursuit *pursuit = g_new0(Pursuit, 1);
    pursuit->level = level;
    pursuit->guard = ldg_level_contents(level)->characters;
    pursuit->scene.world = ldg_level_world(level);
    pursuit->scratch = g_malloc(ldg_chase_scratch_size(level));
    g_assert_true(ldg_mover_init(&pursuit->mover, &pursuit->guard->movement, NULL));
    pursuit_restart(pursuit, 0);
    return pursuit;
}

void pursuit_free(Pursuit *pursuit)
{
    ldg_level_free(pursuit->level);
    g_free(pursuit->scratch);
    g_free(pursuit);
}

Pursuit *pursuit_on(const Stage *stage, LdgPoint place, bool patrols)
{
    g_autoptr(LdgDocument) document = pursuit_document(stage, place, patrols);
    g_autoptr(GBytes) file = pursuit_export(document);
    return pursuit_new(pursuit_load(file));
}

void pursuit_restart(Pursuit *pursuit, int64_t tick)
{
    pursuit->tick = tick;
    pursuit->body = ldg_character_body(pursuit->level, pursuit->guard, tick);
    pursuit->chase = ldg_chase_start(pursuit->level, pursuit->guard, tick);
    pursuit->events = 0;
    pursuit->stall = 0;
}

static bool is_on_its_way(LdgChaseStatus status)
{
    return status == LDG_CHASE_CLOSING || status == LDG_CHASE_NEARING ||
           status == LDG_CHASE_RETURNING;
}

LdgChaseStatus pursuit_step(Pursuit *pursuit)
{
    LdgPoint before = pursuit->body.position;
    LdgInput input = ldg_chase_step(&pursuit->chase, pursuit->level, pursuit->scene, &pursuit->body,
                                    pursuit->scratch);
    pursuit->body = ldg_mover_step(&pursuit->mover, pursuit->scene, pursuit->body, input);
    pursuit->tick++;
    pursuit->events |= pursuit->body.events;
    bool stalls =
        is_on_its_way(pursuit->chase.status) && ldg_point_equal(before, pursuit->body.position);
    pursuit->stall = stalls ? pursuit->stall + 1 : 0;
    pursuit->longest_stall = MAX(pursuit->longest_stall, pursuit->stall);
    return pursuit->chase.status;
}

LdgChaseStatus pursuit_finish(Pursuit *pursuit)
{
    for (int tick = 0; is_on_its_way(pursuit_step(pursuit)) && tick < MOST_TICKS;)
        tick++;
    return pursuit->chase.status;
}

LdgChaseStatus pursuit_go(Pursuit *pursuit, LdgPoint target)
{
    ldg_chase_toward(&pursuit->chase, target);
    return pursuit_finish(pursuit);
}

bool pursuit_comes_back(Pursuit *pursuit)
{
    ldg_chase_return(&pursuit->chase);
    if (pursuit_finish(pursuit) != LDG_CHASE_ON_LAP)
        return false;
    const LdgLevel *level = pursuit->level;
    int64_t shift = ldg_chase_shift(&pursuit->chase, pursuit->guard, pursuit->tick);
    for (int tick = 0; tick < 90; tick++) {
        LdgFrame frame = ldg_character_frame(level, pursuit->guard, pursuit->tick + shift);
        if (!ldg_point_equal(frame.position, pursuit->body.position) ||
            frame.mode != pursuit->body.mode ||
            (pursuit->guard->track_ticks && frame.facing != pursuit->chase.facing) ||
            pursuit_step(pursuit) != LDG_CHASE_ON_LAP)
            return false;
    }
    LdgBody due = ldg_character_body(level, pursuit->guard, pursuit->tick + shift);
    return memcmp(&due, &pursuit->body, sizeof due) == 0;
}

/* ---- Trying out ---- */

typedef struct {
    Pursuit *pursuit;
    LdgReach *reach;
    GRand *random;
    PursuitTally *tally;
} Trial;

static int32_t draw(Trial *trial, int32_t least, int32_t most)
{
    return g_rand_int_range(trial->random, least, most + 1);
}

static LdgPoint draw_place(Trial *trial, uint32_t surface)
{
    const LdgGround *ground = &trial->reach->graph->ground;
    LdgBox bounds = ldg_ground_surface(ground, surface)->bounds;
    return ldg_ground_is_pole(ground, surface)
               ? (LdgPoint){bounds.left, draw(trial, bounds.top, bounds.bottom)}
               : ldg_ground_place(ground, surface, draw(trial, bounds.left, bounds.right));
}

static LdgPoint draw_returnable_place(Trial *trial)
{
    for (;;) {
        int32_t surface = draw(trial, 0, (int32_t)ldg_graph_surface_count(trial->reach->graph) - 1);
        if (trial->reach->access[surface] == LDG_RETURNABLE)
            return draw_place(trial, (uint32_t)surface);
    }
}

/* After a failure it starts afresh. */
static void score(Trial *trial, PursuitScore *score, bool passed)
{
    Pursuit *pursuit = trial->pursuit;
    bool is_harmed = pursuit->events & LDG_EVENTS_HARMFUL;
    trial->tally->events |= pursuit->events;
    score->tried++;
    score->passed += passed;
    trial->tally->harmed += is_harmed;
    if (!passed || is_harmed)
        pursuit_restart(pursuit, pursuit->tick);
}

static bool arrives(Pursuit *pursuit, LdgPoint target)
{
    const LdgMovement *movement = &pursuit->mover.movement;
    return pursuit_go(pursuit, target) == LDG_CHASE_ARRIVED &&
           ldg_abs(pursuit->body.position.x - target.x) <= movement->width / 2 + LDG_PIXEL &&
           ldg_abs(pursuit->body.position.y - target.y) <= movement->height + movement->width;
}

static void try_surface(Trial *trial, uint32_t surface)
{
    Pursuit *pursuit = trial->pursuit;
    LdgPoint target = draw_place(trial, surface);
    pursuit->chase.gait = draw(trial, 0, 3) ? LDG_GAIT_RUN : LDG_GAIT_WALK;
    if (trial->reach->access[surface] == LDG_RETURNABLE)
        score(trial, &trial->tally->arrivals, arrives(pursuit, target));
    else
        score(trial, &trial->tally->nearings, !is_on_its_way(pursuit_go(pursuit, target)));
    if (draw(trial, 0, 1))
        return;
    score(trial, &trial->tally->returns, pursuit_comes_back(pursuit));
    pursuit_restart(pursuit, draw(trial, -10000, 10000));
}

/* The target is a body that plays at random, and now and then is put somewhere else. */
static void try_hunt(Trial *trial)
{
    Pursuit *pursuit = trial->pursuit;
    const LdgMover *mover = &pursuit->mover;
    LdgBody prey = {0};
    LdgInput input = {0};
    for (int tick = 0; tick < HUNT_TICKS; tick++) {
        if (tick % 100 == 0)
            ldg_mover_place(mover, pursuit->scene, draw_returnable_place(trial), &prey);
        if (tick % 20 == 0)
            input.move = draw(trial, -1, 1) * mover->run_stride;
        input.jump = draw(trial, 0, 30) ? 0 : mover->movement.jump_height;
        prey = ldg_mover_step(mover, pursuit->scene, prey, input);
        ldg_chase_toward(&pursuit->chase, prey.position);
        pursuit_step(pursuit);
    }
    score(trial, &trial->tally->hunts, arrives(pursuit, draw_returnable_place(trial)));
    score(trial, &trial->tally->returns, pursuit_comes_back(pursuit));
}

/* A target that hops and sways on the spot must not hold it up much. */
static void try_fidget(Trial *trial)
{
    Pursuit *pursuit = trial->pursuit;
    LdgPoint target = draw_returnable_place(trial);
    LdgFixed sway = pursuit->mover.movement.width, hop = pursuit->mover.movement.height;
    ldg_chase_toward(&pursuit->chase, target);
    LdgPath path = {.most_ticks = MOST_TICKS};
    ldg_chase_path(&pursuit->chase, pursuit->level, pursuit->scene, &pursuit->body,
                   pursuit->scratch, &path);
    bool is_near = false;
    for (int tick = 0; !is_near && tick < (int)path.ticks * 3 / 2 + 120; tick++) {
        ldg_chase_toward(&pursuit->chase,
                         (LdgPoint){target.x + sway * (ldg_abs(tick % 100 - 50) - 25) / 25,
                                    target.y - hop * ldg_max(ldg_abs(tick % 46 - 23) - 8, 0) / 15});
        pursuit_step(pursuit);
        is_near = ldg_abs(pursuit->body.position.x - target.x) <= 3 * sway &&
                  ldg_abs(pursuit->body.position.y - target.y) <= 2 * hop;
    }
    score(trial, &trial->tally->fidgets, is_near);
}

static void try_shove(Trial *trial)
{
    Pursuit *pursuit = trial->pursuit;
    LdgBody *body = &pursuit->body;
    LdgPoint target = draw_returnable_place(trial);
    int stall = pursuit->longest_stall;
    ldg_chase_toward(&pursuit->chase, target);
    for (int tick = draw(trial, 0, 200); tick > 0; tick--)
        pursuit_step(pursuit);
    LdgInput blow = {.move = draw(trial, -1, 1) * pursuit->mover.run_stride,
                     .jump = draw(trial, 0, 1) * 20 * LDG_PIXEL};
    for (int tick = draw(trial, 1, 12); tick > 0; tick--, blow.jump = 0)
        *body = ldg_mover_step(&pursuit->mover, pursuit->scene, *body, blow);

    bool has_arrived = arrives(pursuit, target);
    const LdgSpan *span = ldg_ground_locate(&trial->reach->graph->ground, body->position);
    pursuit->events = 0;
    if (has_arrived || is_on_its_way(pursuit->chase.status) ||
        (span && trial->reach->access[span->surface] == LDG_RETURNABLE))
        score(trial, &trial->tally->shoves, has_arrived);
    pursuit->longest_stall = stall;
    pursuit_restart(pursuit, pursuit->tick);
}

void pursuit_try_out(const LdgDocument *document, uint32_t seed, uint32_t most_surfaces,
                     PursuitTally *tally)
{
    g_autoptr(GBytes) file = pursuit_export(document);
    g_autoptr(Pursuit) pursuit = pursuit_new(pursuit_load(file));
    g_autoptr(LdgGraph) graph = ldg_graph_build(&pursuit->mover, pursuit->scene, NULL, NULL);
    g_autoptr(LdgReach) reach = ldg_reach_new(graph, pursuit->guard->position, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    if (!reach)
        return;
    Trial trial = {pursuit, reach, random, tally};
    uint32_t count = ldg_graph_surface_count(graph);
    for (uint32_t i = 0; i < MIN(count, most_surfaces); i++)
        try_surface(&trial, (uint32_t)((uint64_t)i * count / MIN(count, most_surfaces)));
    for (int i = 0; i < 2; i++) {
        try_fidget(&trial);
        try_hunt(&trial);
        try_shove(&trial);
        try_shove(&trial);
    }
    tally->longest_stall = MAX(tally->longest_stall, pursuit->longest_stall);
}
