#include "cover.h"

#include <math.h>
#include <string.h>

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

static LdgBox snap_outwards(LdgBox box, LdgFixed step)
{
    return (LdgBox){(LdgFixed)ldg_div_floor(box.left, step) * step,
                    (LdgFixed)ldg_div_floor(box.top, step) * step,
                    (LdgFixed)ldg_div_ceil(box.right, step) * step,
                    (LdgFixed)ldg_div_ceil(box.bottom, step) * step};
}

/* The columns and rows of those in a box. */
static LdgBox knots_in(const LdgCell *cell, LdgBox box)
{
    int64_t left = cell->box.left, top = cell->box.top;
    return (LdgBox){ldg_clamp(ldg_div_ceil(box.left - left, cell->step), 0, cell->columns),
                    ldg_clamp(ldg_div_ceil(box.top - top, cell->step), 0, cell->rows),
                    ldg_clamp(ldg_div_floor(box.right - left, cell->step), -1, cell->columns - 1),
                    ldg_clamp(ldg_div_floor(box.bottom - top, cell->step), -1, cell->rows - 1)};
}

/* ---- Rims ---- */

/* The winner of each spot is found once, and distances are taken from the spots. So a cell costs
 * much the same however many patches lie in it.
 *
 * A spot holds 0 off all faces. Otherwise, from its highest bits down, it holds the rank of an
 * item, the number of that item's part of paint, and one more than its sort: the greatest claim
 * wins. */
#define RANK_SHIFT 32
#define SORT_BITS 3
#define SORT_MASK ((1 << SORT_BITS) - 1)

static LdgGroundSort sort_of(const LdgCoatJob *job, uint32_t receiver)
{
    if (receiver == job->receiver)
        return LDG_GROUND_OWN;
    if (receiver == LDG_NO_INDEX || receiver < job->receiver)
        return LDG_GROUND_BARE;
    const LdgReceiverRow *later = &job->receivers[receiver];
    if (!ldg_receiver_row_has_coat(later) || later->coat.depth > 0)
        return LDG_GROUND_BARE;
    bool is_wide = 2 * later->coat.feather > 3 * coat_of(job)->feather;
    return (later->coat.color & 0xff) == 0xff || is_wide ? LDG_GROUND_HIDDEN : LDG_GROUND_VEILED;
}

/* The edge of an item is no rim, but a rim in a neighbour fades the coat as one in the item does.
 */
static bool sways(const LdgCoatJob *job, const LdgPainted *other)
{
    return other == job->painted || (other->has_strokes && other->layer == job->painted->layer &&
                                     other->collides == job->painted->collides);
}

/* Along a row or a column of `count`: from -1, before them all, to `count`. */
static int32_t spot_at(const LdgCell *cell, double offset, int32_t count)
{
    return (int32_t)(most(-1, least(offset / cell->spot_size, count)) + 1) - 1;
}

static void find_rows(const LdgCell *cell, double top, double bottom, int32_t *first, int32_t *last)
{
    *first = ldg_max(spot_at(cell, top - cell->first_spot.y, cell->spot_rows), 0);
    *last =
        ldg_min(spot_at(cell, bottom - cell->first_spot.y, cell->spot_rows), cell->spot_rows - 1);
}

/* What a part has of a row of spots. */
typedef struct {
    double left, right;
} Span;

/* Widens the span of each row to hold an edge, which runs downwards. */
static void span_edge(const LdgCell *cell, LdgExact from, LdgExact to, double slack, Span *spans)
{
    double slope = to.y > from.y ? (to.x - from.x) / (to.y - from.y) : 0;
    int32_t row, last;
    for (find_rows(cell, from.y - slack, to.y + slack, &row, &last); row <= last; row++) {
        double y = cell->first_spot.y + row * cell->spot_size;
        double enters = from.x + slope * most(y - slack - from.y, 0);
        double leaves = to.x - slope * most(to.y - y - cell->spot_size - slack, 0);
        spans[row].left = least(spans[row].left, least(enters, leaves) - slack);
        spans[row].right = most(spans[row].right, most(enters, leaves) + slack);
    }
}

/* Claims every spot that a part touches, so that none is too thin to be seen. Paint claims only
 * those of its own item's face, which hold `face` or more. Returns the work. */
static int64_t claim_spots(LdgCell *cell, const LdgParts *parts, const LdgPart *part,
                           uint64_t claim, uint64_t face)
{
    Span spans[LDG_SIDE_SPOTS];
    int32_t columns = cell->spot_columns, top, bottom;
    find_rows(cell, part->bounds.top, part->bounds.bottom, &top, &bottom);
    for (int32_t row = top; row <= bottom; row++)
        spans[row] = (Span){HUGE_VAL, -HUGE_VAL};
    const LdgExact *points = ldg_part_points(parts, part);
    for (uint32_t i = 0, before = part->point_count - 1; i < part->point_count; before = i++) {
        bool descends = points[before].y < points[i].y;
        span_edge(cell, points[descends ? before : i], points[descends ? i : before],
                  face ? LDG_PART_SLACK : 0, spans);
    }
    int64_t work = 4 * (int64_t)part->point_count;
    for (int32_t row = top; row <= bottom; row++) {
        int32_t first = ldg_max(spot_at(cell, spans[row].left - cell->first_spot.x, columns), 0);
        int32_t last =
            ldg_min(spot_at(cell, spans[row].right - cell->first_spot.x, columns), columns - 1);
        uint64_t *spots = &cell->spots[(size_t)(row * columns)];
        for (int32_t i = first; i <= last; i++)
            spots[i] = spots[i] - face < claim - face ? claim : spots[i];
        work += 4 + ldg_max(last - first, 0) / 4;
    }
    return work;
}

/* Where items overlap, each goes by its own paint. */
static void claim_for_parts(const LdgCoatJob *job, const LdgParts *parts, LdgBox box, LdgCell *cell)
{
    bool is_paint = parts == &job->paintwork->strokes;
    uint32_t cursor = 0;
    for (const LdgPart *part; *job->work >= 0 && (part = ldg_parts_next(parts, box, &cursor));) {
        const LdgPainted *painted = ldg_paintwork_find(job->paintwork, part->item);
        *job->work -= 2 * LDG_FIND_WORK;
        if (!sways(job, painted) || !ldg_part_meets(parts, part, box))
            continue;
        uint64_t face = (uint64_t)(painted == job->painted ? UINT32_MAX : part->item + 1)
                        << RANK_SHIFT;
        uint64_t number = is_paint ? (uint64_t)(part - (const LdgPart *)parts->parts.data) + 1 : 0;
        uint64_t sort = sort_of(job, is_paint ? part->receiver : painted->beneath);
        *job->work -= claim_spots(cell, parts, part, face | number << SORT_BITS | (sort + 1),
                                  is_paint ? face : 0);
    }
}

/* How far a place on a line is from a stretch of it. */
static float gap_to(LdgFixed place, LdgFixed low, LdgFixed high)
{
    return (float)ldg_max(ldg_max(low - place, place - high), 0);
}

/* Lowers the squared ways of the knots by a row of spots: first along it, and then across. */
static void note_row(LdgCell *cell, int32_t row)
{
    const uint64_t *spots = &cell->spots[(size_t)(row * cell->spot_columns)];
    LdgFixed size = cell->spot_size, top = cell->first_spot.y + row * size;
    float along[LDG_GROUND_SORTS][LDG_SIDE_KNOTS];
    unsigned seen = 0;
    for (int32_t first = 0, end = 0; first < cell->spot_columns; first = end) {
        while (++end < cell->spot_columns && !((spots[end] ^ spots[first]) & SORT_MASK))
            continue;
        int sort = (int)(spots[first] & SORT_MASK) - 1;
        if (sort < 0)
            continue;
        LdgFixed left = cell->first_spot.x - cell->box.left;
        for (int32_t i = 0; i < cell->columns; i++) {
            float gap = gap_to(i * cell->step, left + first * size, left + end * size);
            along[sort][i] = seen >> sort & 1 && along[sort][i] < gap ? along[sort][i] : gap;
        }
        seen |= 1u << sort;
    }
    for (int32_t knot_row = 0; knot_row < cell->rows; knot_row++) {
        float gap = gap_to(cell->box.top + knot_row * cell->step, top, top + size);
        for (int sort = 0; gap < (float)cell->sight && seen >> sort; sort++) {
            float *ways = &cell->ways[sort][(size_t)(knot_row * cell->columns)];
            for (int32_t i = 0; seen >> sort & 1 && i < cell->columns; i++) {
                float way = along[sort][i] * along[sort][i] + gap * gap;
                ways[i] = way < ways[i] ? way : ways[i];
            }
        }
    }
}

static void survey_paint(const LdgCoatJob *job, LdgCell *cell)
{
    LdgFixed feather = coat_of(job)->feather;
    LdgFixed size = cell->spot_size = ldg_max(feather / 4, LDG_FINEST_SPOT);
    cell->sight = feather / 4 * LDG_SIGHT_SPOTS;
    LdgBox box = snap_outwards(ldg_box_grow(cell->box, cell->sight, cell->sight), size);
    cell->first_spot = (LdgPoint){box.left, box.top};
    cell->spot_columns = (box.right - box.left) / size;
    cell->spot_rows = (box.bottom - box.top) / size;
    int32_t count = cell->spot_columns * cell->spot_rows;
    memset(cell->spots, 0, (size_t)count * sizeof *cell->spots);
    claim_for_parts(job, &job->paintwork->faces, box, cell);
    claim_for_parts(job, &job->paintwork->strokes, box, cell);
    for (int sort = 0; sort < LDG_GROUND_SORTS; sort++)
        for (int32_t i = 0; i < cell->columns * cell->rows; i++)
            cell->ways[sort][i] = (float)cell->sight * (float)cell->sight;
    for (int32_t row = 0; row < cell->spot_rows; row++)
        note_row(cell, row);
    *job->work -= count;
}

static double rim_cover(const LdgCell *cell, int32_t knot, LdgExact place, double feather)
{
    double ways[LDG_GROUND_SORTS];
    for (int sort = 0; sort < LDG_GROUND_SORTS; sort++)
        ways[sort] = sqrt((double)cell->ways[sort][knot]);
    double own = ways[LDG_GROUND_OWN], bare = ways[LDG_GROUND_BARE], far = cell->sight - 1;
    double coated = least(ways[LDG_GROUND_HIDDEN], ways[LDG_GROUND_VEILED]);
    if (own > far || (bare > far && coated >= own))
        return own > far ? -AMPLE : AMPLE;
    double size = most(3.5 * feather, 4 * cell->step);
    double inset = RIM_WANDER * wander(place.x / size, place.y / size);
    double lap = ways[LDG_GROUND_VEILED] < ways[LDG_GROUND_HIDDEN] ? CROSSFADE + inset : UNDERLAP;
    double cover = coated < own ? lap - own / feather : AMPLE;
    /* Knots off the face take after what is nearest on it. Paint has gained half a spot. */
    double inside = bare - least(own, coated) - cell->spot_size / 2.0;
    return bare > far ? cover : least(cover, inside / feather - inset);
}

typedef struct {
    LdgVisitor visitor;
    uint32_t receiver;
} Search;

static bool is_own_or_hairline(LdgVisitor *visitor, LdgConvex *piece, uint32_t receiver)
{
    LdgBox bounds = ldg_convex_bounds(piece->points, piece->count);
    double length = most((double)bounds.right - bounds.left, (double)bounds.bottom - bounds.top);
    return receiver == ((Search *)visitor)->receiver ||
           ldg_convex_area(piece->points, piece->count) < HAIRLINE * length;
}

/* It ends at the first piece of other ground. */
static bool may_have_rim(const LdgCoatJob *job, LdgBox box)
{
    const LdgPaintwork *paintwork = job->paintwork;
    LdgFixed reach = ldg_coat_reach(coat_of(job)->feather, 0);
    box = ldg_box_grow(box, reach, reach);
    LdgConvex within;
    ldg_convex_of_box(&within, box);
    Search search = {{is_own_or_hairline, *job->work}, job->receiver};
    bool is_own = true;
    uint32_t cursor = 0, index;
    while (is_own && (index = ldg_box_tree_next(&paintwork->tree, box, &cursor)) != LDG_NO_INDEX) {
        const LdgPainted *other = (const LdgPainted *)paintwork->items.data + index;
        search.visitor.work -= LDG_FIND_WORK;
        is_own =
            !sways(job, other) || ldg_paintwork_visit(paintwork, other, &within, &search.visitor);
    }
    *job->work = search.visitor.work;
    return !is_own;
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
    LdgBox knots = knots_in(cell, under);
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
    if (cell->brow[knot] >= (float)ldg_coat_reach(0, coat->depth))
        return -AMPLE;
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
        if (part->item == job->painted->item && part->receiver == receiver &&
            ldg_part_meets(parts, part, box))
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
    /* Among strokes, a cell is sooner measured than searched. */
    bool is_searched = !job->painted->has_strokes || box.right - box.left > LDG_CELL ||
                       box.bottom - box.top > LDG_CELL;
    return coat->depth == 0 &&
           (ldg_coat_is_sharp(coat) || (is_searched && !may_have_rim(job, box)));
}

/* The coarsest that still draws the bumps of its rim and of its lower edge. */
static LdgFixed step_of(const LdgCoatRow *coat)
{
    LdgFixed longest = LDG_CELL;
    if (!ldg_coat_is_sharp(coat))
        longest = ldg_min(longest, coat->feather + 3 * LDG_PIXEL / 2);
    if (coat->depth > 0)
        longest = ldg_min(longest, coat->depth / 6 + 2 * LDG_PIXEL);
    int32_t count = 1;
    while (LDG_CELL % count != 0 || LDG_CELL / count > longest)
        count++;
    return LDG_CELL / count;
}

void ldg_cover_measure(const LdgCoatJob *job, LdgBox box, LdgCell *cell)
{
    const LdgCoatRow *coat = coat_of(job);
    LdgFixed step = cell->step = step_of(coat);
    box = cell->box = snap_outwards(box, step);
    cell->columns = (box.right - box.left) / step + 1;
    cell->rows = (box.bottom - box.top) / step + 1;
    for (int32_t i = 0; i < cell->columns * cell->rows; i++)
        cell->brow[i] = (float)ldg_coat_reach(0, coat->depth);
    bool has_rim = !ldg_coat_is_sharp(coat) &&
                   (coat->depth == 0 || job->painted->has_strokes || may_have_rim(job, box));
    if (has_rim)
        survey_paint(job, cell);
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
