#include "probe.h"

#define SWEEP_SPAN (1 << 24)

/* Rounding at a wall can leave the feet this far into a one-way platform that they were above. */
#define ONE_WAY_SKIN 4

#define PIECE_WORK 16

void ldg_probe_init(LdgProbe *probe, const LdgMover *mover, LdgScene scene, LdgFixed foresight)
{
    probe->mover = mover;
    probe->scene = scene;
    probe->foresight = foresight;
    probe->known = probe->open = LDG_EMPTY_BOX;
    probe->work = NULL;
    probe->count = 0;
}

static const LdgPiece *next_in_world(const LdgProbe *probe, LdgBox feet, uint32_t *cursor)
{
    return ldg_scene_next(probe->scene, ldg_body_bounds(&probe->mover->movement, feet), cursor,
                          probe->work);
}

static bool remember(LdgProbe *probe, LdgBox feet)
{
    probe->known = LDG_EMPTY_BOX;
    probe->count = 0;
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = next_in_world(probe, feet, &cursor));) {
        if (probe->count == LDG_PROBE_CAPACITY)
            return false;
        probe->bounds[probe->count] = ldg_grown_bounds(&probe->mover->movement, piece->bounds);
        probe->pieces[probe->count++] = piece;
    }
    probe->known = feet;
    return true;
}

/* Shrinks the known box away from each piece, on the side where the gap to `feet` is widest. */
static bool find_open(LdgProbe *probe, LdgBox feet)
{
    LdgBox open = probe->known;
    for (uint32_t i = 0; i < probe->count; i++) {
        LdgBox piece = probe->bounds[i];
        if (!ldg_boxes_meet(piece, open))
            continue;
        LdgFixed across = ldg_max(piece.left - feet.right, feet.left - piece.right);
        LdgFixed along = ldg_max(piece.top - feet.bottom, feet.top - piece.bottom);
        if (across <= 0 && along <= 0)
            return false;
        if (along >= across && piece.top > feet.bottom)
            open.bottom = piece.top - 1;
        else if (along >= across)
            open.top = piece.bottom + 1;
        else if (piece.left > feet.right)
            open.right = piece.left - 1;
        else
            open.left = piece.right + 1;
    }
    probe->open = open;
    return true;
}

bool ldg_probe_focus(LdgProbe *probe, LdgBox feet)
{
    if (ldg_box_contains(probe->open, feet))
        return false;
    bool is_known = ldg_box_contains(probe->known, feet) ||
                    remember(probe, ldg_box_grow(feet, probe->foresight, probe->foresight)) ||
                    (probe->foresight > 0 && remember(probe, feet));
    return !is_known || !find_open(probe, feet);
}

const LdgPiece *ldg_probe_next(const LdgProbe *probe, LdgBox feet, uint32_t *cursor)
{
    if (probe->work && (*probe->work -= PIECE_WORK) < 0)
        return NULL;
    if (!ldg_box_contains(probe->known, feet))
        return next_in_world(probe, feet, cursor);
    for (uint32_t i = *cursor; i < probe->count; i++) {
        if (ldg_boxes_meet(probe->bounds[i], feet)) {
            *cursor = i + 1;
            return probe->pieces[i];
        }
    }
    return NULL;
}

static bool cross(const LdgProbe *probe, const LdgPiece *piece, LdgPoint from, LdgPoint to,
                  LdgCrossing *crossing)
{
    return ldg_grown_cross(&probe->mover->movement, probe->scene.world, piece, from, to, SWEEP_SPAN,
                           crossing);
}

bool ldg_probe_overlaps(const LdgProbe *probe, LdgCollision collision, LdgPoint from, LdgPoint to)
{
    LdgCrossing crossing;
    uint32_t cursor = 0;
    for (const LdgPiece *piece;
         (piece = ldg_probe_next(probe, ldg_box_between(from, to), &cursor));)
        if (piece->collision == collision && cross(probe, piece, from, to, &crossing))
            return true;
    return false;
}

/* Ties go to the lower id, and within an item to the earlier piece. */
static bool outranks(const LdgPiece *a, const LdgPiece *b)
{
    return a->id != b->id ? a->id < b->id : a < b;
}

static bool stops(const LdgProbe *probe, const LdgPiece *piece, LdgPoint from, LdgPoint to,
                  LdgCrossing *crossing)
{
    if (!ldg_piece_is_firm(piece) || !cross(probe, piece, from, to, crossing))
        return false;
    if (piece->collision == LDG_COLLISION_SOLID)
        return crossing->enter >= 0; /* a body that a game put inside one may leave it */
    LdgPoint back = {from.x - ldg_sign(to.x - from.x) * ONE_WAY_SKIN, from.y - ONE_WAY_SKIN};
    if (crossing->enter < 0 && !cross(probe, piece, (LdgPoint){from.x, back.y}, to, crossing))
        return false;
    if (crossing->enter < 0 && !piece->is_box && !cross(probe, piece, back, to, crossing))
        return false;
    LdgFace face = crossing->face;
    return crossing->enter >= 0 && ldg_platform_holds(probe->mover, piece, face) &&
           !(piece->runs_on && face.from.y == face.to.y);
}

/* Rounding goes along the axis in which it moves the place least. */
static LdgPoint place_on(const LdgMover *mover, LdgCrossing crossing, LdgPoint from, LdgPoint to)
{
    LdgFace face = crossing.face;
    LdgBox ends = ldg_box_between(face.from, face.to);
    int64_t x = from.x + (int64_t)(to.x - from.x) * crossing.enter / SWEEP_SPAN;
    int64_t y = from.y + (int64_t)(to.y - from.y) * crossing.enter / SWEEP_SPAN;
    LdgPoint place = {ldg_clamp(x, ends.left, ends.right), ldg_clamp(y, ends.top, ends.bottom)};
    if (ends.right - ends.left >= ends.bottom - ends.top || ldg_face_is_gentle(mover, face))
        place.y = ldg_face_y(face, place.x);
    else
        place.x = (LdgFixed)(face.from.x + ldg_face_run(face, place.y - face.from.y));
    return place;
}

bool ldg_probe_sweep(const LdgProbe *probe, LdgPoint from, LdgPoint to, bool through_one_ways,
                     LdgContact *contact)
{
    const LdgPiece *first = NULL;
    LdgCrossing earliest = {0}, crossing;
    LdgBox way = ldg_box_between(from, to);
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, way, &cursor));) {
        if ((through_one_ways && piece->collision == LDG_COLLISION_ONE_WAY) ||
            !stops(probe, piece, from, to, &crossing))
            continue;
        if (!first || crossing.enter < earliest.enter ||
            (crossing.enter == earliest.enter && outranks(piece, first))) {
            first = piece;
            earliest = crossing;
        }
    }
    if (first)
        *contact = (LdgContact){first, earliest.face, place_on(probe->mover, earliest, from, to)};
    return first != NULL;
}

bool ldg_probe_touches_wall(const LdgProbe *probe, LdgPoint place, int side)
{
    LdgContact wall;
    return ldg_probe_sweep(probe, place, (LdgPoint){place.x + side * LDG_TOUCH, place.y}, true,
                           &wall) &&
           !ldg_face_is_gentle(probe->mover, wall.face);
}

static bool is_clear(const LdgProbe *probe, LdgPoint place)
{
    return !ldg_probe_overlaps(probe, LDG_COLLISION_SOLID, place, place);
}

static bool find_top(const LdgProbe *probe, const LdgPiece *piece, LdgFixed x, LdgTop *top)
{
    return ldg_piece_is_firm(piece) &&
           ldg_grown_top(probe->mover, probe->scene.world, piece, top) && x >= top->left &&
           x <= top->right;
}

static LdgPoint place_on_top(const LdgTop *top, LdgFixed x)
{
    return (LdgPoint){x, ldg_face_y(ldg_top_face(top, x), x)};
}

/* A brink holds nobody, except where it is a mere seam: its own top is clear further in, and other
 * ground carries on outside it. Without that, a slow walker would stall at every step. */
static bool is_seam(const LdgProbe *probe, const LdgTop *top, LdgFixed brink, int inward)
{
    LdgFixed inner = ldg_clamp(brink + inward * LDG_BRINK, top->left, top->right);
    if (!is_clear(probe, place_on_top(top, inner)))
        return false;
    LdgPoint outer = {brink - inward, place_on_top(top, brink).y};
    LdgBox reach = ldg_box_grow(ldg_box_between(outer, outer), 0,
                                probe->mover->movement.step_height + LDG_BRINK);
    LdgTop other;
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, reach, &cursor));) {
        if (!find_top(probe, piece, outer.x, &other))
            continue;
        LdgPoint place = place_on_top(&other, outer.x);
        if (place.y >= reach.top && place.y <= reach.bottom && is_clear(probe, place))
            return true;
    }
    return false;
}

static bool holds(const LdgProbe *probe, const LdgTop *top, LdgPoint place)
{
    if (!is_clear(probe, place))
        return false;
    if (top->runs_on >= 0 && place.x < top->left + LDG_BRINK)
        return place.x > top->left && is_seam(probe, top, top->left, 1);
    return top->runs_on > 0 || place.x <= top->right - LDG_BRINK ||
           (place.x < top->right && is_seam(probe, top, top->right, -1));
}

bool ldg_probe_ground(const LdgProbe *probe, LdgFixed x, LdgFixed top, LdgFixed bottom,
                      LdgGroundTest test, const void *data, LdgContact *ground)
{
    LdgContact best = {0};
    LdgTop faces;
    uint32_t cursor = 0;
    for (const LdgPiece *piece;
         (piece = ldg_probe_next(probe, (LdgBox){x, top, x, bottom}, &cursor));) {
        if (!find_top(probe, piece, x, &faces))
            continue;
        LdgContact found = {piece, ldg_top_face(&faces, x), place_on_top(&faces, x)};
        bool better = !best.piece || found.place.y < best.place.y ||
                      (found.place.y == best.place.y && outranks(piece, best.piece));
        if (better && found.place.y >= top && found.place.y <= bottom &&
            holds(probe, &faces, found.place) && (!test || test(probe, &found, data)))
            best = found;
    }
    if (best.piece)
        *ground = best;
    return best.piece != NULL;
}
