#include "surfaces.h"

LdgPlace ldg_ground_pole_place(const LdgGround *ground, uint32_t pole, LdgFixed y)
{
    LdgBox line = ldg_ground_surface(ground, pole)->bounds;
    return (LdgPlace){{line.left, ldg_clamp(y, line.top, line.bottom)}, pole};
}

uint32_t ldg_ground_nearest_pole(const LdgGround *ground, const LdgProbe *probe, LdgPoint point)
{
    LdgBox near = ldg_box_grow(ldg_box_between(point, point), ldg_pole_reach(&ground->mover), 0);
    uint32_t best = LDG_NO_INDEX, cursor = 0;
    LdgFixed least = INT32_MAX;
    for (uint32_t pole; (pole = ldg_ground_next_pole(ground, near, &cursor)) != LDG_NO_INDEX;) {
        LdgPoint place = ldg_ground_pole_place(ground, pole, point.y).point;
        LdgRange hold = ldg_range_widen(ldg_pole_hold(probe, place), LDG_BRINK);
        LdgFixed off = ldg_abs(place.x - point.x);
        if (point.x >= hold.left && point.x <= hold.right &&
            (off < least || (off == least && pole < best))) {
            best = pole;
            least = off;
        }
    }
    return best;
}

LdgBody ldg_ground_body_at(const LdgGround *ground, LdgPlace place)
{
    LdgBody body = ldg_body_standing(place.point);
    if (ldg_ground_is_pole(ground, place.surface))
        body.mode = LDG_MODE_CLIMB;
    return body;
}

LdgFixed ldg_ground_floor(const LdgGround *ground)
{
    const LdgMovement *movement = &ground->mover.movement;
    int64_t lowest = ldg_box_tree_bounds(&ground->scene.world->tree).bottom;
    return ldg_clamp(lowest + movement->height +
                         (int64_t)movement->air_jumps * movement->jump_height,
                     -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT);
}

static int compare_numbers(const void *a, const void *b)
{
    return ldg_sign((int64_t) * (const uint32_t *)a - *(const uint32_t *)b);
}

void ldg_sort_surfaces(GArray *surfaces)
{
    if (surfaces->len > 1)
        g_array_sort(surfaces, compare_numbers);
}

const LdgSpan *ldg_ground_span_at(const LdgGround *ground, uint32_t surface, LdgFixed x)
{
    const LdgSurface *whole = ldg_ground_surface(ground, surface);
    const LdgSpan *span = ldg_ground_span(ground, whole->first_span);
    for (uint32_t count = whole->span_count; count > 1; count -= count / 2)
        if (span[count / 2].bounds.left <= x)
            span += count / 2;
    return span;
}

LdgPoint ldg_ground_place(const LdgGround *ground, uint32_t surface, LdgFixed x)
{
    return ldg_span_place(ldg_ground_span_at(ground, surface, x), x);
}

bool ldg_span_holds(const LdgSpan *span, LdgPoint point)
{
    LdgPoint nearest = ldg_span_place(span, point.x);
    return nearest.x == point.x && ldg_abs(nearest.y - point.y) <= LDG_GROUND_TOLERANCE;
}

const LdgSpan *ldg_ground_locate(const LdgGround *ground, LdgPoint point)
{
    LdgBox around = ldg_box_grow(ldg_box_between(point, point), 0, LDG_GROUND_TOLERANCE);
    const LdgSpan *best = NULL;
    LdgFixed least = LDG_GROUND_TOLERANCE + 1;
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, around, &cursor));) {
        LdgFixed off = ldg_abs(ldg_face_y(span->face, point.x) - point.y);
        if (off < least || (best && off == least && span < best)) {
            best = span;
            least = off;
        }
    }
    return best;
}

GArray *ldg_ground_list_span_rows(const LdgGround *ground, uint32_t surface)
{
    const LdgSurface *whole = ldg_ground_surface(ground, surface);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(LdgSpanRow));
    LdgBox line = whole->bounds;
    LdgSpanRow pole = {line, {line.left, line.top}, {line.right, line.bottom}, surface};
    if (ldg_ground_is_pole(ground, surface))
        g_array_append_val(rows, pole);
    for (uint32_t i = 0; i < whole->span_count; i++) {
        const LdgSpan *span = ldg_ground_span(ground, whole->first_span + i);
        LdgSpanRow row = {span->bounds, span->face.from, span->face.to, surface};
        g_array_append_val(rows, row);
    }
    return rows;
}

static bool is_nearer(LdgStepOver a, LdgStepOver b, int way)
{
    return a.point.x != b.point.x ? (a.point.x < b.point.x) == (way > 0) : a.span < b.span;
}

void ldg_ground_step_over(const LdgGround *ground, LdgProbe *probe, const LdgSpan *from, int way,
                          GArray *found)
{
    const LdgMover *mover = &ground->mover;
    LdgPoint end = ldg_span_place(from, ldg_box_end(from->bounds, way));
    LdgBox ahead = ldg_box_between((LdgPoint){end.x + way, end.y},
                                   (LdgPoint){end.x + way * mover->run_stride, end.y});
    ahead = ldg_box_grow(ahead, 0,
                         ldg_mover_step_height(mover) + ldg_mover_climb(mover, mover->run_stride));
    found->len = 0;
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, ahead, &cursor));) {
        LdgFixed x = ldg_span_place(span, end.x + way).x;
        LdgBody body = ldg_body_standing(ldg_exact_place(probe, end));
        body.speed_x = ldg_clamp(x - end.x, -mover->run_stride, mover->run_stride) * LDG_SPEED_UNIT;
        ldg_mover_advance(probe, &body, (LdgInput){.move = x - end.x});
        if (body.mode != LDG_MODE_GROUND || body.events || body.position.x != x ||
            !ldg_span_holds(span, body.position))
            continue;
        LdgStepOver step = {span, body.position};
        guint at = 0;
        while (at < found->len && is_nearer(g_array_index(found, LdgStepOver, at), step, way))
            at++;
        g_array_insert_val(found, at, step);
    }
}
