#include "runner.h"

/* Beyond the body: more than any tick takes it, be it carried, lifted or pushed. */
#define NEAR (400 * LDG_PIXEL)

LdgRhythm ldg_join_rhythms(LdgRhythm a, LdgRhythm b)
{
    LdgRhythm both = {MAX(a.period, b.period), a.is_late || b.is_late};
    if (a.period == 0 || b.period == 0)
        return both;
    int32_t divisor = a.period;
    for (int32_t other = b.period, rest; other > 0; divisor = other, other = rest)
        rest = divisor % other;
    both.period = (int32_t)MIN((int64_t)a.period / divisor * b.period, LDG_NO_PERIOD);
    return both;
}

LdgRhythm ldg_sequence_rhythm(const LdgSequence *sequence)
{
    int32_t period = ldg_sequence_period(sequence);
    return (LdgRhythm){CLAMP(period, 1, LDG_NO_PERIOD), period == 0 && sequence->ticks > 0};
}

void ldg_runner_init(LdgRunner *runner, const LdgMover *mover, LdgScene scene, int64_t tick)
{
    *runner = (LdgRunner){.scene = scene, .tick = tick};
    if (scene.world->parts)
        runner->memory = g_malloc(ldg_world_size(scene.world));
    scene.world = scene.world->sweeps ? scene.world->sweeps : scene.world;
    ldg_probe_init(&runner->probe, mover, scene, LDG_FORESIGHT);
}

void ldg_runner_clear(LdgRunner *runner)
{
    g_clear_pointer(&runner->memory, g_free);
}

LdgScene ldg_runner_scene(LdgRunner *runner, LdgPoint feet)
{
    LdgBox near = ldg_body_bounds(&runner->probe.mover->movement, ldg_box_between(feet, feet));
    return (LdgScene){ldg_world_near(runner->scene.world, runner->tick,
                                     ldg_box_grow(near, NEAR, NEAR), runner->memory),
                      runner->scene.switched_off};
}

LdgRhythm ldg_runner_rhythm_of(LdgRunner *runner, LdgPoint from, LdgPoint to)
{
    LdgProbe *probe = &runner->probe;
    LdgBox way = ldg_box_between(from, to);
    LdgRhythm rhythm = {0};
    if (!runner->scene.world->sweeps || !ldg_probe_focus(probe, way))
        return rhythm;
    LdgCrossing crossing;
    uint32_t cursor = 0, met = LDG_NO_INDEX;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, way, &cursor));) {
        if (piece->item == met || !ldg_grown_cross(&probe->mover->movement, probe->scene.world,
                                                   piece, from, to, 1 << 24, &crossing))
            continue;
        met = piece->item;
        rhythm = ldg_join_rhythms(
            rhythm, ldg_sequence_rhythm(ldg_world_sequence(runner->scene.world, met)));
    }
    return rhythm;
}

/* Mostly it is near nothing but what it has met already, which is far quicker to tell. */
static bool may_change_rhythm(const LdgRunner *runner, LdgBox feet)
{
    const LdgWorld *world = runner->scene.world;
    LdgBox near =
        ldg_box_grow(ldg_body_bounds(&runner->probe.mover->movement, feet), NEAR / 8, NEAR / 8);
    for (uint32_t i = 0; i < world->parts->pieces.count; i++) {
        const LdgPiece *part = ldg_world_piece(world->parts, i);
        if (!ldg_boxes_meet(part->bounds, near))
            continue;
        LdgRhythm own = ldg_sequence_rhythm(ldg_world_sequence(world, part->item));
        if (runner->rhythm.period == 0 || runner->rhythm.period % own.period != 0 ||
            own.is_late > runner->rhythm.is_late)
            return true;
    }
    return false;
}

void ldg_runner_step(LdgRunner *runner, LdgBody *body, LdgInput input)
{
    runner->tick++;
    if (!runner->memory) {
        ldg_mover_advance(&runner->probe, body, input);
        return;
    }
    LdgPoint from = body->position;
    *body = ldg_mover_step(runner->probe.mover, ldg_runner_scene(runner, from), *body, input);
    if (may_change_rhythm(runner, ldg_box_between(from, body->position)))
        runner->rhythm =
            ldg_join_rhythms(runner->rhythm, ldg_runner_rhythm_of(runner, from, body->position));
}
