#include "cover.h"

#include <math.h>

/* A piece of a face that is thinner is a hairline between patches, and no rim. */
#define HAIRLINE 20

/* A rim wanders inwards by up to this share of the feather, and a lower edge upwards by this share
 * of the depth. */
#define RIM_WANDER 0.7
#define EDGE_WANDER 0.45

/* How many feathers a coat runs on under an opaque one. Under a translucent one it fades out as
 * that fades in. */
#define UNDERLAP 2.5
#define CROSSFADE 1.4

/* The cover far from any rim. */
#define AMPLE 3

/* A coat with a depth starts to thin out on an edge of this slope. */
#define STEEP_BROW 1.2

/* Beside a brow, such a coat ends so many times sooner than below it. */
#define TAPER 2

static const LdgCoatRow *coat_of(const LdgCoatJob *job)
{
    return &job->receivers[job->receiver].coat;
}

static double least(double a, double b)
{
    return a < b ? a : b;
}

static double most(double a, double b)
{
    return a > b ? a : b;
}

/* From 0 to 1, and flat at both ends. */
static double ease(double share)
{
    return share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share);
}

/* ---- Noise ---- */

static double scatter(double x, double y)
{
    uint32_t bits = (uint32_t)(int32_t)x * 0x9e3779b1u + (uint32_t)(int32_t)y * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    return (double)(bits >> 16) / 0xffff;
}

/* From 0 to 1, with a bump for about every unit. */
static double noise(double x, double y)
{
    double left = floor(x), top = floor(y), across = ease(x - left), down = ease(y - top);
    return (scatter(left, top) * (1 - across) + scatter(left + 1, top) * across) * (1 - down) +
           (scatter(left, top + 1) * (1 - across) + scatter(left + 1, top + 1) * across) * down;
}

/* Large bumps, with small ones on them. */
static double wander(double x, double y)
{
    return ease(0.6 * noise(x + y / 2, y - x / 2) + 0.4 * noise(x * 2.7 + 0.5, y * 2.7 + 0.5));
}

/* ---- Knots ---- */

static LdgExact knot_place(const LdgCell *cell, int32_t column, int32_t row)
{
    return (LdgExact){cell->box.left + column * cell->step, cell->box.top + row * cell->step};
}

/* The columns and rows of those within a margin of a box. */
static LdgBox knots_near(const LdgCell *cell, LdgBox box, LdgFixed margin)
{
    int64_t left = cell->box.left, top = cell->box.top;
    return (LdgBox){
        ldg_clamp(ldg_div_ceil(box.left - left - margin, cell->step), 0, cell->columns),
        ldg_clamp(ldg_div_ceil(box.top - top - margin, cell->step), 0, cell->rows),
        ldg_clamp(ldg_div_floor(box.right - left + margin, cell->step), -1, cell->columns - 1),
        ldg_clamp(ldg_div_floor(box.bottom - top + margin, cell->step), -1, cell->rows - 1)};
}

/* ---- Rims ---- */

/* Goes over the paint near a box. Without a cell, it ends at the first piece that makes a rim. */
typedef struct Survey Survey;
struct Survey {
    LdgVisitor visitor;
    const LdgCoatJob *job;
    LdgCell *cell;
    LdgFixed own_margin; /* of the knots that are measured around all but bare pieces */
    uint32_t receiver;   /* of the neighbour's piece in hand */
};

static LdgGroundSort sort_of(const LdgCoatJob *job, uint32_t receiver)
{
    if (receiver == job->receiver)
        return LDG_GROUND_OWN;
    if (receiver == LDG_NO_INDEX || receiver < job->receiver)
        return LDG_GROUND_BARE;
    const LdgReceiverRow *later = &job->receivers[receiver];
    if (!ldg_receiver_row_has_coat(later) || later->coat.depth > 0)
        return LDG_GROUND_BARE;
    return (later->coat.color & 0xff) == 0xff ? LDG_GROUND_HIDDEN : LDG_GROUND_VEILED;
}

static bool note_piece(LdgVisitor *visitor, LdgConvex *piece, uint32_t receiver)
{
    const Survey *survey = (const Survey *)visitor;
    LdgGroundSort sort = sort_of(survey->job, receiver);
    LdgBox bounds = ldg_convex_bounds(piece->points, piece->count);
    double length = most((double)bounds.right - bounds.left, (double)bounds.bottom - bounds.top);
    if (ldg_convex_area(piece->points, piece->count) < HAIRLINE * length)
        return true;
    LdgCell *cell = survey->cell;
    if (!cell)
        return sort == LDG_GROUND_OWN;
    cell->meets_coat |= sort >= LDG_GROUND_HIDDEN;
    LdgBox knots =
        knots_near(cell, bounds, sort == LDG_GROUND_BARE ? cell->rim_margin : survey->own_margin);
    for (int32_t row = knots.top; row <= knots.bottom; row++)
        for (int32_t column = knots.left; column <= knots.right; column++) {
            float *way = &cell->ways[sort][row * cell->columns + column];
            LdgExact place = knot_place(cell, column, row);
            visitor->work--;
            if (most(most(bounds.left - place.x, place.x - bounds.right),
                     most(bounds.top - place.y, place.y - bounds.bottom)) >= (double)*way ||
                *way == 0)
                continue;
            LdgExact nearest = ldg_convex_nearest(piece->points, piece->count, place);
            *way = (float)least((double)*way, ldg_exact_distance(place, nearest));
            visitor->work -= piece->count;
        }
    return true;
}

static bool note_if_off_face(LdgVisitor *visitor, LdgConvex *piece, uint32_t face)
{
    return face != LDG_NO_INDEX || note_piece(visitor, piece, ((Survey *)visitor)->receiver);
}

/* Where items overlap, each goes by its own paint. */
static bool note_neighbours_piece(LdgVisitor *visitor, LdgConvex *piece, uint32_t receiver)
{
    Survey beyond = *(Survey *)visitor;
    beyond.visitor.take = note_if_off_face;
    beyond.receiver = receiver;
    bool goes_on = ldg_parts_divide(&beyond.job->paintwork->faces, beyond.job->painted->item,
                                    LDG_NO_INDEX, piece, &beyond.visitor);
    visitor->work = beyond.visitor.work;
    return goes_on;
}

/* The edge of an item is no rim, but a rim in a neighbour fades the coat as one in the item does.
 * Returns whether it came to the end. */
static bool survey_paint(const LdgCoatJob *job, LdgBox box, LdgCell *cell, LdgFixed own_margin)
{
    const LdgPaintwork *paintwork = job->paintwork;
    LdgFixed reach = ldg_coat_reach(coat_of(job)->feather, 0);
    box = ldg_box_grow(box, reach, reach);
    LdgConvex within;
    ldg_convex_of_box(&within, box);
    Survey survey = {{note_piece, *job->work}, job, cell, own_margin, 0};
    bool goes_on = ldg_paintwork_visit(paintwork, job->painted, &within, &survey.visitor);
    survey.visitor.take = note_neighbours_piece;
    uint32_t cursor = 0, index;
    while (goes_on && (index = ldg_box_tree_next(&paintwork->tree, box, &cursor)) != LDG_NO_INDEX) {
        const LdgPainted *other = (const LdgPainted *)paintwork->items.data + index;
        survey.visitor.work -= LDG_FIND_WORK;
        if (other != job->painted && other->has_strokes && other->layer == job->painted->layer &&
            other->collides == job->painted->collides)
            goes_on = ldg_paintwork_visit(paintwork, other, &within, &survey.visitor);
    }
    *job->work = survey.visitor.work;
    return goes_on;
}

static double rim_cover(const LdgCell *cell, int32_t knot, LdgExact place, double feather)
{
    double own = (double)cell->ways[LDG_GROUND_OWN][knot];
    double bare = (double)cell->ways[LDG_GROUND_BARE][knot];
    double hidden = (double)cell->ways[LDG_GROUND_HIDDEN][knot];
    double veiled = (double)cell->ways[LDG_GROUND_VEILED][knot];
    double coated = least(hidden, veiled), size = most(3.5 * feather, 5 * cell->step);
    double inset = RIM_WANDER * wander(place.x / size, place.y / size);
    double lap = veiled < hidden ? CROSSFADE + inset : UNDERLAP;
    double cover = coated < own ? lap - own / feather : AMPLE;
    /* Knots off the face take after what is nearest on it. */
    return bare >= cell->rim_margin ? cover
                                    : least(cover, (bare - least(own, coated)) / feather - inset);
}

/* ---- Depth ---- */

/* Over which the lower edge fades out. */
static LdgFixed softness_of(const LdgCoatRow *coat)
{
    return ldg_clamp(coat->feather, coat->depth / 5, coat->depth / 3);
}

/* A coat carries on from a solid into the one below or beside it. */
static const LdgBrow *next_brow(const LdgCoatJob *job, LdgBox box, uint32_t *cursor)
{
    LdgFixed reach = ldg_coat_reach(0, coat_of(job)->depth);
    box = ldg_box_grow(box, reach, reach);
    uint32_t index;
    while ((index = ldg_box_tree_next(&job->brows->tree, box, cursor)) != LDG_NO_INDEX) {
        const LdgBrow *brow = (const LdgBrow *)job->brows->brows.data + index;
        *job->work -= LDG_FIND_WORK;
        if (brow->painted == job->painted || (brow->painted->is_solid && job->painted->is_solid))
            return brow;
    }
    return NULL;
}

/* Snow falls straight down, so depth is measured that way. The knots in the air just above a brow
 * count as on it, or the coat would fade towards the surface; those in a wall beside it do not. */
static double depth_under(const LdgCoatJob *job, const LdgBrow *brow, LdgExact place, double leeway)
{
    double x = most(brow->bounds.left, least(brow->bounds.right, place.x));
    double below = place.y - brow->left.y - brow->slope * (x - brow->left.x);
    if (below < 0 && below > -leeway &&
        !ldg_parts_find(&job->paintwork->faces, job->painted->item,
                        (LdgPoint){(LdgFixed)place.x, (LdgFixed)place.y}, job->work))
        below = 0;
    return ldg_exact_distance((LdgExact){TAPER * (place.x - x), most(below, -3 * TAPER * below)},
                              (LdgExact){0, 0});
}

static void note_brow(const LdgCoatJob *job, const LdgBrow *brow, LdgCell *cell)
{
    LdgFixed depth = coat_of(job)->depth;
    double steepness = fabs(brow->slope), leeway = cell->step * (1 + steepness);
    double thinning = depth * ease((steepness - STEEP_BROW) / (LDG_STEEPEST_BROW - STEEP_BROW));
    LdgFixed reach = ldg_coat_reach(0, depth);
    LdgBox under = ldg_box_grow(brow->bounds, reach / TAPER, (LdgFixed)leeway);
    under.bottom += depth;
    LdgBox knots = knots_near(cell, under, 0);
    for (int32_t row = knots.top; row <= knots.bottom && *job->work >= 0; row++)
        for (int32_t column = knots.left; column <= knots.right; column++) {
            double below = depth_under(job, brow, knot_place(cell, column, row), leeway);
            float *way = &cell->brow[row * cell->columns + column];
            *way = (float)least((double)*way, thinning + below);
            *job->work -= 3;
        }
}

/* The lower edge hangs in round lobes, with cusps between them. */
static double depth_cover(const LdgCell *cell, int32_t knot, LdgExact place, const LdgCoatRow *coat)
{
    double size = most(1.8 * coat->depth, 7 * cell->step);
    double x = place.x / size, y = place.y / size / 3;
    double lobe = fabs(2 * (x + noise(x, y) - floor(x + noise(x, y))) - 1);
    double lift = 0.5 * lobe * lobe + 0.5 * wander(x / 2, y);
    return (coat->depth * (1 - EDGE_WANDER * lift) - (double)cell->brow[knot]) /
           most(softness_of(coat), 1);
}

/* ---- Both ---- */

static bool meets_part(const LdgCoatJob *job, const LdgParts *parts, uint32_t receiver, LdgBox box)
{
    uint32_t cursor = 0;
    for (const LdgPart *part; (part = ldg_parts_next(parts, box, &cursor));
         *job->work -= LDG_FIND_WORK)
        if (part->item == job->painted->item && part->receiver == receiver)
            return true;
    return false;
}

bool ldg_cover_may_meet(const LdgCoatJob *job, LdgBox box)
{
    const LdgCoatRow *coat = coat_of(job);
    LdgFixed reach = ldg_coat_reach(coat->feather, 0);
    uint32_t cursor = 0;
    return (coat->depth == 0 || next_brow(job, box, &cursor)) &&
           meets_part(job, &job->paintwork->faces, 0, box) &&
           (job->painted->beneath == job->receiver ||
            meets_part(job, &job->paintwork->strokes, job->receiver,
                       ldg_box_grow(box, reach, reach)));
}

bool ldg_cover_is_even(const LdgCoatJob *job, LdgBox box)
{
    const LdgCoatRow *coat = coat_of(job);
    return coat->depth == 0 && (ldg_coat_is_sharp(coat) || survey_paint(job, box, NULL, 0));
}

/* The coarsest that still draws the bumps of its rim and of its lower edge. */
static LdgFixed step_of(const LdgCoatRow *coat)
{
    LdgFixed longest = LDG_CELL;
    if (!ldg_coat_is_sharp(coat))
        longest = ldg_min(longest, coat->feather / 2 + 5 * LDG_PIXEL / 2);
    if (coat->depth > 0)
        longest = ldg_min(longest, coat->depth / 6 + 2 * LDG_PIXEL);
    LdgFixed step = LDG_FINEST_STEP;
    while (2 * step <= longest)
        step *= 2;
    return step;
}

void ldg_cover_measure(const LdgCoatJob *job, LdgBox box, LdgCell *cell)
{
    const LdgCoatRow *coat = coat_of(job);
    LdgFixed step = cell->step = step_of(coat);
    box = cell->box = (LdgBox){(LdgFixed)ldg_div_floor(box.left, step) * step,
                               (LdgFixed)ldg_div_floor(box.top, step) * step,
                               (LdgFixed)ldg_div_ceil(box.right, step) * step,
                               (LdgFixed)ldg_div_ceil(box.bottom, step) * step};
    cell->columns = (box.right - box.left) / step + 1;
    cell->rows = (box.bottom - box.top) / step + 1;
    LdgFixed diagonal = step * 3 / 2;
    cell->rim_margin = (LdgFixed)(coat->feather * (1 + RIM_WANDER)) + diagonal;
    LdgFixed underlap = (LdgFixed)(coat->feather * UNDERLAP) + diagonal;
    cell->meets_coat = false;
    for (int32_t i = 0; i < cell->columns * cell->rows; i++) {
        for (int sort = 0; sort < LDG_GROUND_SORTS; sort++)
            cell->ways[sort][i] = (float)(sort == LDG_GROUND_BARE ? cell->rim_margin : underlap);
        cell->brow[i] = (float)ldg_coat_reach(0, coat->depth);
    }
    bool has_rim = !ldg_coat_is_sharp(coat) && !survey_paint(job, box, NULL, 0);
    if (has_rim)
        survey_paint(job, box, cell, diagonal);
    if (cell->meets_coat)
        survey_paint(job, box, cell, underlap);
    uint32_t cursor = 0;
    for (const LdgBrow *brow;
         coat->depth && *job->work >= 0 && (brow = next_brow(job, box, &cursor));)
        note_brow(job, brow, cell);
    for (int32_t i = 0; i < cell->columns * cell->rows; i++) {
        LdgExact place = knot_place(cell, i % cell->columns, i / cell->columns);
        double cover = has_rim ? rim_cover(cell, i, place, coat->feather) : AMPLE;
        if (coat->depth > 0)
            cover = least(cover, depth_cover(cell, i, place, coat));
        cell->cover[i] = (float)cover;
    }
    *job->work -= (int64_t)10 * cell->columns * cell->rows;
}
