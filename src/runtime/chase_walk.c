/* A chaser's way along one surface. */
#include "chaser.h"

#include <stdlib.h>

/* A glide is tried this far ahead at a time, beyond what it takes to speed up and to brake. */
#define STRIDES_AHEAD 32

int64_t ldg_braking_distance(const LdgMover *mover, LdgFixed stride)
{
    return mover->ground_rate ? (int64_t)stride * stride * LDG_SPEED_UNIT / 2 / mover->ground_rate
                              : 0;
}

static bool climb_along(LdgChaser *chaser, LdgPoint to, LdgInput *input)
{
    LdgBody body = chaser->body;
    LdgFixed stride = chaser->graph->mover.climb_stride;
    *input = (LdgInput){.move = to.x - body.position.x,
                        .climb = ldg_clamp((int64_t)to.y - body.position.y, -stride, stride)};
    ldg_mover_advance(&chaser->probe, &body, *input);
    return !ldg_point_equal(body.position, chaser->body.position) && body.mode != LDG_MODE_AIR &&
           !(body.events & LDG_EVENTS_HARMFUL);
}

/* The glide that it is on serves, if that is the very one, or leads that way for a while yet. */
static bool keeps_glide(const LdgChaser *chaser, LdgFixed goal)
{
    LdgGlide glide = chaser->state.glide;
    int64_t ahead = (int64_t)glide.x - chaser->body.position.x;
    int64_t needed = ldg_braking_distance(&chaser->graph->mover, glide.pace) + 2 * glide.pace;
    return glide.pace == chaser->pace &&
           (glide.x == goal ||
            (ldg_sign(ahead) == ldg_sign((int64_t)goal - glide.x) && llabs(ahead) > needed));
}

bool ldg_chaser_go_along(LdgChaser *chaser, LdgFixed along, LdgInput *input)
{
    const LdgBakedGraph *graph = chaser->graph;
    const LdgMover *mover = &graph->mover;
    const LdgBody *body = &chaser->body;
    LdgChaseState *state = &chaser->state;
    LdgSpot spot = {state->surface, along};
    if (graph->surfaces[spot.surface].is_pole)
        return climb_along(chaser, ldg_spot_point(graph, spot), input);

    bool is_still = ldg_body_is_still(mover, body);
    if (is_still || !keeps_glide(chaser, along)) {
        int64_t ahead = STRIDES_AHEAD * chaser->pace + mover->run_stride +
                        2 * ldg_braking_distance(mover, chaser->pace);
        spot.along = body->position.x + ldg_clamp((int64_t)along - body->position.x,
                                                  ldg_clamp(-ahead, -INT32_MAX, 0),
                                                  ldg_clamp(ahead, 0, INT32_MAX));
        LdgGlide goal = {ldg_spot_point(graph, spot).x, chaser->pace};
        if (!ldg_choose_glide(&chaser->probe, ldg_graph_chain(graph, spot.surface), body, goal,
                              &state->glide) &&
            is_still)
            return false;
    }
    *input = ldg_glide_input(mover, body, state->glide);
    return true;
}
