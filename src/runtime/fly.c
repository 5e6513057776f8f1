/* A tick in the air: one straight move, turned aside by each face that it meets. */
#include "mover.h"

#define MAX_CONTACTS 5
#define LANDING_SLACK 32 /* how far from a contact the ground may be, for rounding on a slope */
#define MAX_SLIDE 2      /* sideways for each px down, however shallow the face */

/* Rounding onto one face can put a place inside a neighbour. One of these gets it out. */
static const LdgPoint nudges[] = {{0, 0},  {-1, 0}, {1, 0},  {0, -1}, {0, 1},
                                  {-2, 0}, {2, 0},  {0, -2}, {0, 2}};
#define NUDGE_COUNT (sizeof nudges / sizeof *nudges)

static bool is_struck(const LdgProbe *probe, const LdgContact *ground, const void *data)
{
    (void)probe;
    const LdgPoint *move = data;
    LdgFace face = ground->face;
    LdgPoint along = {face.to.x - face.from.x, face.to.y - face.from.y};
    return ldg_turn((LdgPoint){0, 0}, along, *move) > 0;
}

static bool land_at(const LdgProbe *probe, LdgBody *body, LdgPoint place, LdgPoint move)
{
    LdgContact ground;
    if (!ldg_probe_ground(probe, place.x, place.y - LANDING_SLACK, place.y + LANDING_SLACK,
                          is_struck, &move, &ground))
        return false;
    ldg_body_stand_on(body, &ground);
    body->events |= LDG_EVENT_LAND;
    return true;
}

static bool land_near(const LdgProbe *probe, LdgBody *body, LdgPoint place, LdgPoint move)
{
    for (size_t i = 0; i < NUDGE_COUNT; i++)
        if (nudges[i].y == 0 &&
            land_at(probe, body, (LdgPoint){place.x + nudges[i].x, place.y}, move))
            return true;
    return false;
}

static void move_near(const LdgProbe *probe, LdgBody *body, LdgPoint place)
{
    for (size_t i = 0; i < NUDGE_COUNT; i++) {
        LdgPoint nudged = {place.x + nudges[i].x, place.y + nudges[i].y};
        if (!ldg_probe_overlaps(probe, LDG_COLLISION_SOLID, nudged, nudged)) {
            body->position = nudged;
            return;
        }
    }
}

/* The body is on a gentle face that does not hold it, so at a brink. It gets a foothold if the rest
 * of its move takes it far enough in. If not, it slips off. */
static void meet_brink(const LdgProbe *probe, LdgBody *body, const LdgContact *contact,
                       LdgPoint *move)
{
    LdgTop top;
    if (!ldg_grown_top(probe->mover, probe->scene.world, contact->piece, &top))
        return;
    LdgFixed x = contact->place.x;
    int inward = x - top.left < top.right - x ? 1 : -1;
    LdgFixed brink = inward > 0 ? top.left : top.right;
    if (ldg_abs(x - brink) > LDG_BRINK)
        return;
    LdgFixed inner = ldg_clamp(brink + inward * LDG_BRINK, top.left, top.right);
    LdgPoint foothold = {inner, ldg_face_y(ldg_top_face(&top, inner), inner)};
    if ((x + move->x - inner) * inward >= 0 && land_at(probe, body, foothold, (LdgPoint){0, 1}))
        return;
    LdgPoint outside = {brink - inward, body->position.y};
    if (ldg_probe_overlaps(probe, LDG_COLLISION_SOLID, outside, outside))
        outside.x = brink; /* a shaft that fits it exactly */
    move_near(probe, body, outside);
    if (move->x * inward > 0)
        move->x = 0;
}

static void end_rise(LdgBody *body, LdgPoint *move)
{
    move->y = 0;
    body->speed_y = ldg_max(body->speed_y, 0);
    body->carry_y = 0;
    body->events |= LDG_EVENT_CEILING;
}

/* An overhang lets a rising body by, if it need not push it aside faster than it can run. */
static bool is_ceiling(const LdgMover *mover, LdgFace face, LdgFixed rise)
{
    if (face.to.x >= face.from.x)
        return false;
    if (ldg_face_is_gentle(mover, face))
        return true;
    int64_t push = ldg_face_run(face, rise);
    return push > mover->run_stride || push < -mover->run_stride;
}

/* A face never changes the vertical motion, so it never lifts: it decides the sideways move. */
static void follow(LdgBody *body, LdgFace face, LdgPoint *move)
{
    int64_t run = ldg_face_run(face, move->y), most = (int64_t)MAX_SLIDE * move->y;
    bool slides = face.to.x > face.from.x && move->y > 0;
    if (slides && (run > most || run < -most)) {
        move->y = (LdgFixed)(most * ldg_abs(face.to.y - face.from.y) / (face.to.x - face.from.x));
        run = ldg_sign(run) * most;
    }
    move->x = (LdgFixed)run;
    body->speed_x = 0;
    body->events |= LDG_EVENT_WALL;
}

void ldg_fly(const LdgProbe *probe, LdgBody *body, LdgPoint move, bool through_one_ways)
{
    LdgPoint start = body->position, whole = move;
    for (int i = 0; i < MAX_CONTACTS; i++) {
        LdgPoint to = {body->position.x + move.x, body->position.y + move.y};
        LdgContact contact;
        if (!ldg_probe_sweep(probe, body->position, to, through_one_ways, &contact)) {
            body->position = to;
            return;
        }
        LdgFace face = contact.face;
        bool is_floor = face.to.x > face.from.x && ldg_face_is_gentle(probe->mover, face);
        if (is_floor && land_near(probe, body, contact.place, move))
            return;
        move_near(probe, body, contact.place);
        move = (LdgPoint){to.x - body->position.x, to.y - body->position.y};
        if (is_floor)
            meet_brink(probe, body, &contact, &move);
        else if (move.y < 0 && is_ceiling(probe->mover, face, whole.y))
            end_rise(body, &move);
        else if (face.from.y != face.to.y)
            follow(body, face, &move);
        if (body->mode == LDG_MODE_GROUND)
            return;
    }

    /* Caught between faces. */
    if (whole.y < 0) {
        end_rise(body, &move);
    } else if (!land_near(probe, body, body->position, (LdgPoint){0, 1}) &&
               body->position.y - start.y < whole.y / 8) {
        body->speed_y = body->carry_y = 0;
        body->events |= LDG_EVENT_WEDGED;
    }
}
