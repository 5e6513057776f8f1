#include "tracery.h"

#include "item_geometry.h"
#include "shape.h"

/* A corner of a curved polygon's straight edges. */
typedef struct {
    LdgPoint place;
    int64_t progress; /* round the polygon: LDG_SCALE_ONE for each edge */
    bool is_in_round; /* it is off the edges, so no vertex can be put there */
    bool is_on_bend;  /* partway along a bent edge */
} Mark;

typedef struct {
    GArray *knots;      /* in the world */
    GArray *marks;      /* in turn */
    GHashTable *places; /* from a mark's place to the mark */
} Curve;

/* A stretch of a ring that goes along a curve. */
typedef struct {
    const Curve *curve;
    const Mark *first, *last;
    int direction; /* 1 or -1 */
    guint length;  /* in edges of the ring */
} Run;

struct LdgTracery {
    GPtrArray *curves;
};

/* ---- The curves that went in ---- */

static bool is_in_round(const LdgPolygonItem *polygon, LdgCorner corner)
{
    LdgKnot from = ldg_polygon_knot(polygon, corner.from);
    LdgKnot to = ldg_polygon_knot(polygon, corner.from + 1);
    LdgKnot on_edge = ldg_knot_between(from, to, (double)corner.along / LDG_SCALE_ONE);
    double rounding = 3 + ldg_point_distance((LdgPoint){0, 0}, from.bend) / LDG_SCALE_ONE;
    return ldg_point_distance(on_edge.point, corner.place) > rounding;
}

static GArray *list_marks(const LdgItem *item)
{
    g_autoptr(GArray) corners = ldg_polygon_corners(item->polygon);
    GArray *marks = g_array_new(false, false, sizeof(Mark));
    for (guint i = 0; i < corners->len; i++) {
        LdgCorner corner = g_array_index(corners, LdgCorner, i);
        LdgCorner next = g_array_index(corners, LdgCorner, (i + 1) % corners->len);
        Mark mark = {
            ldg_item_to_world(item, corner.place),
            (int64_t)corner.from * LDG_SCALE_ONE + corner.along, is_in_round(item->polygon, corner),
            corner.along > 0 && ldg_knot_is_bent(ldg_polygon_knot(item->polygon, corner.from))};
        if (!ldg_point_equal(mark.place, ldg_item_to_world(item, next.place)))
            g_array_append_val(marks, mark);
    }
    return marks;
}

/* Each round is as large as it shows, so that it will not grow if it gets more room. */
static GArray *list_world_knots(const LdgItem *item)
{
    const LdgPolygonItem *polygon = item->polygon;
    GArray *knots = ldg_polygon_list_knots(polygon);
    for (guint i = 0; i < knots->len; i++) {
        LdgKnot *knot = &ldg_knots_in(knots)[i];
        double largest = ldg_knot_largest_round(ldg_polygon_knot(polygon, i + knots->len - 1),
                                                *knot, ldg_polygon_knot(polygon, i + 1));
        knot->round = ldg_min(knot->round, ldg_nearest_fixed(ceil(largest)));
        *knot = ldg_knot_to_world(item, *knot);
    }
    return knots;
}

static Curve *new_curve(const LdgItem *item)
{
    Curve curve = {list_world_knots(item), list_marks(item),
                   g_hash_table_new(ldg_point_hash, ldg_point_matches)};
    for (guint i = 0; i < curve.marks->len; i++) {
        Mark *mark = &g_array_index(curve.marks, Mark, i);
        g_hash_table_insert(curve.places, &mark->place, mark);
    }
    return g_memdup2(&curve, sizeof curve);
}

static void free_curve(void *data)
{
    Curve *curve = data;
    g_array_unref(curve->knots);
    g_array_unref(curve->marks);
    g_hash_table_unref(curve->places);
    g_free(curve);
}

static bool keeps_circles(const LdgItem *item)
{
    return ldg_abs(item->transform.scale_x) == ldg_abs(item->transform.scale_y);
}

LdgTracery *ldg_tracery_new(const GPtrArray *items)
{
    LdgTracery tracery = {g_ptr_array_new_with_free_func(free_curve)};
    for (guint i = 0; i < items->len; i++) {
        const LdgItem *item = items->pdata[i];
        bool rounds_carry = i == 0 || (keeps_circles(item) && keeps_circles(items->pdata[0]));
        if (item->polygon->rounds ? rounds_carry : item->polygon->bends != NULL)
            g_ptr_array_add(tracery.curves, new_curve(item));
    }
    return g_memdup2(&tracery, sizeof tracery);
}

void ldg_tracery_free(LdgTracery *tracery)
{
    g_ptr_array_unref(tracery->curves);
    g_free(tracery);
}

/* ---- Following a ring ---- */

static LdgPoint point_of(const GArray *ring, guint index)
{
    return ldg_points_in(ring)[index % ring->len];
}

static const Mark *next_mark(const Curve *curve, const Mark *mark, int direction)
{
    const Mark *marks = &g_array_index(curve->marks, Mark, 0);
    return &marks[(mark - marks + curve->marks->len + direction) % curve->marks->len];
}

/* It begins and ends outside any round, and goes no further than `end`. It takes in no round beside
 * a bent edge that it has only a part of, since that round would change its shape. */
static Run measure_run(Run run, const GArray *ring, guint at, guint end)
{
    const Mark *mark = run.first;
    bool is_on_part = mark->is_on_bend, is_after_round = false;
    for (guint length = 1; at + length <= end; length++) {
        mark = next_mark(run.curve, mark, run.direction);
        if (!ldg_point_equal(mark->place, point_of(ring, at + length)) ||
            (mark->is_in_round && is_on_part))
            break;
        if (mark->is_in_round)
            is_after_round = true;
        else if (mark->progress % LDG_SCALE_ONE == 0)
            is_on_part = is_after_round = false;
        if (!mark->is_in_round && !(mark->is_on_bend && is_after_round)) {
            run.last = mark;
            run.length = length;
        }
    }
    return run;
}

static Run find_run(const LdgTracery *tracery, const GArray *ring, guint at, guint end)
{
    LdgPoint place = point_of(ring, at);
    Run longest = {0};
    for (guint i = 0; i < tracery->curves->len; i++) {
        const Curve *curve = tracery->curves->pdata[i];
        const Mark *mark = g_hash_table_lookup(curve->places, &place);
        for (int direction = -1; mark && !mark->is_in_round && direction <= 1; direction += 2) {
            Run run = measure_run((Run){curve, mark, NULL, direction, 0}, ring, at, end);
            longest = run.length > longest.length ? run : longest;
        }
    }
    return longest;
}

/* The knots of a run, but for its end. */
static void add_run(GArray *knots, Run run)
{
    const LdgKnot *source = ldg_knots_in(run.curve->knots);
    int64_t count = run.curve->knots->len, lap = count * LDG_SCALE_ONE;
    int64_t left = (run.direction * (run.last->progress - run.first->progress) + lap - 1) % lap + 1;
    int64_t at = run.first->progress + 2 * lap; /* so that it stays positive */
    for (LdgKnot knot = {.point = run.first->place}; left > 0;) {
        int64_t edge = (at - (run.direction < 0)) / LDG_SCALE_ONE;
        int64_t vertex = edge + (run.direction > 0);
        int64_t stride = MIN(left, ABS(vertex * LDG_SCALE_ONE - at));
        knot.bend = ldg_bend_of_part(source[edge % count].bend, (double)stride / LDG_SCALE_ONE);
        g_array_append_val(knots, knot);
        knot = source[vertex % count];
        at += run.direction * stride;
        left -= stride;
    }
}

/* 0 for a vertex or a new corner, and more for a place where starting would cost more of a curve.
 */
static int rate_start(const LdgTracery *tracery, LdgPoint place)
{
    int worst = 0;
    for (guint i = 0; i < tracery->curves->len; i++) {
        const Curve *curve = tracery->curves->pdata[i];
        const Mark *mark = g_hash_table_lookup(curve->places, &place);
        if (mark)
            worst = MAX(worst, 2 * mark->is_in_round + mark->is_on_bend +
                                   (mark->progress % LDG_SCALE_ONE != 0));
    }
    return worst;
}

GArray *ldg_tracery_follow(const LdgTracery *tracery, const GArray *ring)
{
    guint start = 0;
    for (guint i = 1; i < ring->len; i++)
        if (rate_start(tracery, point_of(ring, i)) < rate_start(tracery, point_of(ring, start)))
            start = i;
    GArray *knots = g_array_new(false, false, sizeof(LdgKnot));
    for (guint at = start, end = start + ring->len; at < end;) {
        Run run = find_run(tracery, ring, at, end);
        LdgKnot plain = {.point = point_of(ring, at)};
        if (run.length > 0)
            add_run(knots, run);
        else
            g_array_append_val(knots, plain);
        at += MAX(run.length, 1);
    }
    if (knots->len == 2) /* a bent edge and its chord */
        ldg_knots_split_edge(knots, !ldg_knot_is_bent(ldg_knots_in(knots)[0]), 0.5);
    return knots;
}
