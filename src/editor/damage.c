#include "damage.h"

#include <string.h>

typedef struct {
    const LdgContents *contents;
    const LdgMesh *first, *end; /* the meshes that have not been matched yet */
} Side;

bool ldg_same_parallax(const LdgLayer *a, const LdgLayer *b)
{
    return a->parallax_x == b->parallax_x && a->parallax_y == b->parallax_y;
}

bool ldg_layers_correspond(const LdgContents *before, const LdgContents *after)
{
    bool same = before->layer_count == after->layer_count;
    for (uint32_t i = 0; same && i < after->layer_count; i++)
        same = ldg_same_parallax(&before->layers[i], &after->layers[i]);
    return same;
}

static Side side_of(const LdgContents *contents, uint32_t index)
{
    const LdgLayer *layer = &contents->layers[index];
    if (!layer->visible || layer->mesh_count == 0)
        return (Side){contents, NULL, NULL};
    return (Side){contents, layer->meshes, layer->meshes + layer->mesh_count};
}

static bool same_picture(const Side *old, uint32_t a, const Side *now, uint32_t b)
{
    if (a == LDG_NO_INDEX || b == LDG_NO_INDEX)
        return a == b;
    const LdgPicture *before = &old->contents->pictures[a], *after = &now->contents->pictures[b];
    return before->color_key == after->color_key && g_str_equal(before->path, after->path);
}

static bool same_mesh(const Side *old, const LdgMesh *a, const Side *now, const LdgMesh *b)
{
    return a->vertex_count == b->vertex_count && a->repeats == b->repeats &&
           same_picture(old, a->picture, now, b->picture) &&
           (a->vertex_count == 0 ||
            memcmp(a->vertices, b->vertices, a->vertex_count * sizeof(LdgVertex)) == 0);
}

static bool both_have_more(const Side *old, const Side *now)
{
    return old->first != old->end && now->first != now->end;
}

static void damage_first(GArray *damage, Side *side)
{
    if (side->first != side->end)
        g_array_append_vals(damage, &side->first++->bounds, 1);
}

/* Where the two differ, the longer gives way, so that they fall in step again after items were
 * added or removed. Meshes that match keep their order, so the others are all the damage. */
static void match_meshes(GArray *damage, Side *old, Side *now)
{
    while (both_have_more(old, now)) {
        ptrdiff_t growth = (now->end - now->first) - (old->end - old->first);
        if (same_mesh(old, old->first, now, now->first)) {
            old->first++;
            now->first++;
            continue;
        }
        bool edited = old->first->item == now->first->item;
        if (edited || growth <= 0)
            damage_first(damage, old);
        if (edited || growth >= 0)
            damage_first(damage, now);
    }
}

GArray *ldg_find_damage(const LdgContents *before, const LdgContents *after, uint32_t layer)
{
    GArray *damage = g_array_new(FALSE, FALSE, sizeof(LdgBox));
    Side old = side_of(before, layer), now = side_of(after, layer);
    if (before->filter == after->filter && before->layers[layer].tint == after->layers[layer].tint)
        match_meshes(damage, &old, &now);
    while (old.first != old.end || now.first != now.end) {
        damage_first(damage, &old);
        damage_first(damage, &now);
    }
    return damage;
}
