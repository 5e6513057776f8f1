/* A tick on the ground. */
#include "mover.h"

typedef struct {
    LdgPoint from;
    LdgFace face; /* underfoot at the start */
} Stride;

/* Level with its end, beyond it. */
static LdgFixed height_at(LdgFace face, LdgFixed x)
{
    return ldg_face_y(face, ldg_clamp(x, face.from.x, face.to.x));
}

/* The step is measured where the two faces are both within the stride, so that it does not grow
 * with the speed. */
static bool is_within_step(const LdgMover *mover, const Stride *stride, const LdgContact *ground)
{
    LdgFixed first = ldg_clamp(stride->from.x, ground->face.from.x, ground->face.to.x);
    LdgFixed last = ldg_clamp(ground->place.x, stride->face.from.x, stride->face.to.x);
    LdgFixed early = height_at(ground->face, first) - height_at(stride->face, first);
    LdgFixed late = height_at(ground->face, last) - height_at(stride->face, last);
    LdgFixed step = ldg_mover_step_height(mover);
    return ldg_min(early, late) <= step && ldg_max(early, late) >= -step;
}

static bool is_open(const LdgProbe *probe, LdgPoint from, LdgPoint to)
{
    LdgContact contact;
    return !ldg_probe_sweep(probe, from, to, false, &contact);
}

/* The way is straight, or else up, over and down. */
static bool can_step_to(const LdgProbe *probe, const LdgContact *ground, const void *data)
{
    const Stride *stride = data;
    LdgPoint from = stride->from, to = ground->place;
    if (!is_within_step(probe->mover, stride, ground))
        return false;
    if (is_open(probe, from, to))
        return true;
    LdgFixed level = ldg_min(ldg_min(from.y, height_at(stride->face, to.x)),
                             ldg_min(to.y, height_at(ground->face, from.x)));
    LdgPoint up = {from.x, level}, over = {to.x, level};
    return is_open(probe, from, up) && is_open(probe, up, over) && is_open(probe, over, to);
}

static bool step_to(const LdgProbe *probe, LdgBody *body, const Stride *stride, LdgFixed x)
{
    LdgFixed reach = ldg_mover_step_height(probe->mover) +
                     ldg_mover_climb(probe->mover, ldg_abs(x - stride->from.x) + 2);
    LdgContact ground;
    if (!ldg_probe_ground(probe, x, stride->from.y - reach, stride->from.y + reach, can_step_to,
                          stride, &ground))
        return false;
    ldg_body_stand_on(body, &ground);
    return true;
}

void ldg_walk(const LdgProbe *probe, LdgBody *body, const LdgContact *underfoot, LdgFixed dx)
{
    Stride stride = {body->position, underfoot->face};
    LdgFixed x = stride.from.x + dx;
    if (step_to(probe, body, &stride, x))
        return;

    /* No ground there: it follows its face to the end, and goes on level, until something is in
     * the way. */
    LdgPoint to = {x, height_at(stride.face, x)};
    LdgPoint edge = {ldg_clamp(x, stride.face.from.x, stride.face.to.x), to.y};
    LdgContact wall;
    bool stopped_early = ldg_probe_sweep(probe, stride.from, edge, false, &wall);
    if (stopped_early || ldg_probe_sweep(probe, edge, to, false, &wall)) {
        LdgFixed width = probe->mover->movement.width;
        /* A body that outruns its own width must not stride over a bump, but onto it. */
        if (ldg_abs(dx) > width && ldg_abs(wall.place.x - stride.from.x) < width &&
            step_to(probe, body, &stride, stride.from.x + ldg_sign(dx) * width))
            return;
        to = wall.place;
        body->events |= LDG_EVENT_WALL;
        body->speed_x = 0;
        if (step_to(probe, body, &stride, to.x) ||
            step_to(probe, body, &stride, to.x - ldg_sign(dx)) || stopped_early ||
            ldg_probe_overlaps(probe, LDG_COLLISION_SOLID, to, to))
            return;
    }
    ldg_body_launch(probe->mover, body, 0);
    body->position = to;
}
