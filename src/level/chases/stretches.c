#include "stretches.h"

#include <string.h>

LdgFixed ldg_surface_along(const LdgGround *ground, LdgPlace place)
{
    return ldg_ground_is_pole(ground, place.surface) ? place.point.y : place.point.x;
}

LdgPlace ldg_surface_place_at(const LdgGround *ground, uint32_t surface, LdgFixed along)
{
    return ldg_ground_is_pole(ground, surface)
               ? ldg_ground_pole_place(ground, surface, along)
               : (LdgPlace){ldg_ground_place(ground, surface, along), surface};
}

static LdgRange range_of(LdgBox box, bool is_pole)
{
    return is_pole ? (LdgRange){box.top, box.bottom} : (LdgRange){box.left, box.right};
}

/* The surface of `other` that has a place of `ground`, or LDG_NO_INDEX. */
static uint32_t find_twin(const LdgGround *ground, LdgPlace place, const LdgGround *other)
{
    if (other == ground)
        return place.surface;
    if (ldg_ground_is_pole(ground, place.surface))
        return ldg_ground_next_pole(other, ldg_box_between(place.point, place.point),
                                    &(uint32_t){0});
    const LdgSpan *span = ldg_ground_locate(other, place.point);
    return span ? span->surface : LDG_NO_INDEX;
}

/* ---- Cutting ---- */

static int compare_places(const void *a, const void *b)
{
    return ldg_sign((int64_t) * (const LdgFixed *)a - *(const LdgFixed *)b);
}

static void add_ends(GArray *starts, LdgBox box, bool is_pole)
{
    LdgRange range = range_of(box, is_pole);
    g_array_append_vals(starts, (LdgFixed[]){range.left, range.right + 1}, 2);
}

/* Every LdgFixed along a surface at which a stretch might start, in order; and some beyond it. */
static GArray *list_starts(const LdgStretches *stretches, const LdgGround *ground, uint32_t surface)
{
    bool is_pole = ldg_ground_is_pole(ground, surface);
    LdgBox bounds = ldg_ground_surface(ground, surface)->bounds;
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(LdgFixed));
    add_ends(starts, bounds, is_pole);
    g_autoptr(GArray) doors =
        ldg_door_states_near(stretches->doors, &ground->mover.movement, bounds);
    bounds = ldg_box_grow(bounds, 0, LDG_GROUND_TOLERANCE);
    for (uint32_t state = 0; doors->len && state < stretches->doors->count; state++) {
        const LdgGround *other = &stretches->graphs[state]->ground;
        uint32_t cursor = 0, pole;
        while (is_pole && (pole = ldg_ground_next_pole(other, bounds, &cursor)) != LDG_NO_INDEX)
            add_ends(starts, ldg_ground_surface(other, pole)->bounds, true);
        for (const LdgSpan *span; !is_pole && (span = ldg_ground_next(other, bounds, &cursor));)
            add_ends(starts, span->bounds, false);
    }
    g_array_sort(starts, compare_places);
    return starts;
}

static void cut_surface(LdgStretches *stretches, uint32_t state, uint32_t surface)
{
    const LdgGround *ground = &stretches->graphs[state]->ground;
    LdgRange whole =
        range_of(ldg_ground_surface(ground, surface)->bounds, ldg_ground_is_pole(ground, surface));
    g_autoptr(GArray) starts = list_starts(stretches, ground, surface);
    uint32_t before[LDG_MAX_DOOR_STATES] = {0}, twins[LDG_MAX_DOOR_STATES] = {0};
    for (uint32_t i = 0; i + 1 < starts->len; i++) {
        LdgRange part = {g_array_index(starts, LdgFixed, i),
                         g_array_index(starts, LdgFixed, i + 1) - 1};
        if (part.left > part.right || part.left < whole.left || part.right > whole.right)
            continue;
        LdgFixed middle = (LdgFixed)(((int64_t)part.left + part.right) / 2);
        LdgPlace place = ldg_surface_place_at(ground, surface, middle);
        if (ldg_surface_along(ground, place) != middle && starts->len > 2) /* a gap between spans */
            continue;
        LdgStretch stretch = {part, state, surface, 0, LDG_NO_INDEX};
        for (uint32_t other = 0; other < stretches->doors->count; other++) {
            twins[other] = find_twin(ground, place, &stretches->graphs[other]->ground);
            stretch.states |= (uint32_t)(twins[other] != LDG_NO_INDEX) << other;
        }
        GArray *all = stretches->all;
        if (part.left > whole.left && memcmp(twins, before, sizeof twins) == 0)
            g_array_index(all, LdgStretch, all->len - 1).along.right = part.right;
        else
            g_array_append_val(all, stretch);
        memcpy(before, twins, sizeof twins);
    }
}

/* ---- Numbering ---- */

static const LdgStretch *find_on(const LdgStretches *stretches, uint32_t state, uint32_t surface,
                                 LdgFixed along)
{
    const LdgStretch *all = (const LdgStretch *)stretches->all->data;
    uint32_t i = stretches->first[state][surface];
    while (i + 1 < stretches->first[state][surface + 1] && all[i].along.right < along)
        i++;
    return &all[i];
}

uint32_t ldg_stretches_find(const LdgStretches *stretches, uint32_t state, LdgPlace place)
{
    LdgFixed along = ldg_surface_along(&stretches->graphs[state]->ground, place);
    return find_on(stretches, state, place.surface, along)->number;
}

/* That of another state's stretch with the same ground, or LDG_NO_INDEX. */
static uint32_t find_in_state(const LdgStretches *stretches, const LdgStretch *stretch,
                              uint32_t state)
{
    const LdgGround *ground = &stretches->graphs[stretch->state]->ground;
    LdgFixed middle = (LdgFixed)(((int64_t)stretch->along.left + stretch->along.right) / 2);
    LdgPlace place = ldg_surface_place_at(ground, stretch->surface, middle);
    uint32_t twin = find_twin(ground, place, &stretches->graphs[state]->ground);
    if (twin == LDG_NO_INDEX)
        return LDG_NO_INDEX;
    const LdgStretch *other = find_on(stretches, state, twin, ldg_surface_along(ground, place));
    return other->along.left == stretch->along.left && other->along.right == stretch->along.right
               ? other->number
               : LDG_NO_INDEX;
}

static void give_number(LdgStretches *stretches, uint32_t state, uint32_t index)
{
    LdgStretch *stretch = &g_array_index(stretches->all, LdgStretch, index);
    for (uint32_t earlier = 0; earlier < state && stretch->number == LDG_NO_INDEX; earlier++)
        stretch->number = find_in_state(stretches, stretch, earlier);
    if (stretch->number == LDG_NO_INDEX) {
        stretch->number = stretches->unique->len;
        g_array_append_val(stretches->unique, index);
    }
}

LdgStretches *ldg_stretches_new(const LdgDoorStates *doors, LdgGraph *const *graphs)
{
    LdgStretches *stretches = g_new(LdgStretches, 1);
    *stretches = (LdgStretches){.doors = doors,
                                .graphs = graphs,
                                .all = g_array_new(FALSE, FALSE, sizeof(LdgStretch)),
                                .unique = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (uint32_t state = 0; state < doors->count; state++) {
        uint32_t count = ldg_graph_surface_count(graphs[state]);
        uint32_t *first = stretches->first[state] = g_new(uint32_t, count + 1);
        for (uint32_t surface = 0; surface < count; surface++) {
            first[surface] = stretches->all->len;
            cut_surface(stretches, state, surface);
        }
        first[count] = stretches->all->len;
        for (uint32_t i = first[0]; i < first[count]; i++)
            give_number(stretches, state, i);
    }
    return stretches;
}

void ldg_stretches_free(LdgStretches *stretches)
{
    for (uint32_t state = 0; state < stretches->doors->count; state++)
        g_free(stretches->first[state]);
    g_array_unref(stretches->all);
    g_array_unref(stretches->unique);
    g_free(stretches);
}

GArray *ldg_stretch_list_spans(const LdgStretches *stretches, const LdgStretch *stretch)
{
    const LdgGround *ground = &stretches->graphs[stretch->state]->ground;
    GArray *list = ldg_ground_list_span_rows(ground, stretch->surface);
    LdgSpanRow *rows = (LdgSpanRow *)list->data;
    if (ldg_ground_is_pole(ground, stretch->surface)) {
        rows->from.y = rows->bounds.top = stretch->along.left;
        rows->to.y = rows->bounds.bottom = stretch->along.right;
        return list;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->len; i++) {
        LdgSpanRow row = rows[i];
        row.bounds.left = ldg_max(row.bounds.left, stretch->along.left);
        row.bounds.right = ldg_min(row.bounds.right, stretch->along.right);
        if (row.bounds.left <= row.bounds.right)
            rows[count++] = row;
    }
    return g_array_set_size(list, count);
}
