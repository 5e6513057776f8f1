#include "loose.h"

#include "sequence.h"

bool ldg_loose_is_gone(LdgLooseState state, LdgId item)
{
    for (uint32_t i = 0; i < state.gone.count; i++)
        if (state.gone.ids[i] == item)
            return true;
    return false;
}

LdgBox ldg_cutout_extent(const LdgCutout *cutout)
{
    return cutout->clip ? ldg_box_union(cutout->bounds, cutout->clip->object.bounds)
                        : cutout->bounds;
}

LdgBox ldg_cutout_cover(const LdgCutout *cutout)
{
    if (!cutout->item->sequence)
        return ldg_cutout_extent(cutout);
    g_autofree LdgSequence *sequence = ldg_item_dup_sequence(cutout->item);
    return ldg_sequence_cover(sequence, ldg_cutout_extent(cutout));
}

static bool add_stand_in(const LdgCutout *cutout, void *tree)
{
    if (cutout && cutout->is_loose) {
        LdgCutout *stand_in = ldg_cutout_stand_in(cutout, ldg_cutout_cover(cutout));
        ldg_cutout_tree_put(tree, stand_in);
        ldg_cutout_unref(stand_in);
    }
    return true;
}

void ldg_follow_loose(LdgSketch *sketch, uint32_t layer, const LdgCutoutTree *earlier,
                      const GArray *changes)
{
    LdgCutoutTree **tree = &sketch->films[layer][LDG_FILM_LOOSE];
    if (!changes) {
        ldg_cutout_tree_visit_all(sketch->trees[layer], add_stand_in, (void *)tree);
        return;
    }
    *tree = ldg_cutout_tree_ref(earlier);
    const LdgCutoutChange *all = (const void *)changes->data;
    for (guint i = 0; i < changes->len; i++)
        if (all[i].before && all[i].before->is_loose)
            ldg_cutout_tree_remove(tree, ldg_cutout_cover(all[i].before), all[i].before->item);
    for (guint i = 0; i < changes->len; i++)
        add_stand_in(all[i].after, (void *)tree);
}

GPtrArray *ldg_sketch_list_loose(const LdgSketch *sketch, uint32_t layer, LdgBox box)
{
    GPtrArray *cutouts = ldg_cutout_tree_list(sketch->films[layer][LDG_FILM_LOOSE], box);
    for (guint i = 0; i < cutouts->len; i++)
        cutouts->pdata[i] = ((LdgCutout *)cutouts->pdata[i])->original;
    return cutouts;
}

GPtrArray *ldg_sketch_list_with_films(const LdgSketch *sketch, uint32_t layer,
                                      const LdgCutout *host)
{
    const LdgCutoutTree *trees[] = {sketch->films[layer][LDG_FILM_COAT],
                                    sketch->films[layer][LDG_FILM_DECAL]};
    g_autoptr(GPtrArray) films = ldg_cutout_trees_list(trees, G_N_ELEMENTS(trees), host->bounds);
    GPtrArray *cutouts = g_ptr_array_new();
    g_ptr_array_add(cutouts, (void *)host);
    for (guint i = 0; i < films->len; i++)
        if (((const LdgCutout *)films->pdata[i])->host == host->item->id)
            g_ptr_array_add(cutouts, films->pdata[i]);
    return cutouts;
}

LdgShift ldg_sketch_shift(const LdgSketch *sketch, const LdgItem *item, int64_t tick)
{
    return sketch->holds_still ? ldg_sequence_shift(NULL, tick) : ldg_item_shift(item, tick);
}

void ldg_shift_points(const LdgShift *shift, GArray *points)
{
    for (guint i = 0; i < points->len; i++)
        g_array_index(points, LdgPoint, i) =
            ldg_shift_point(shift, g_array_index(points, LdgPoint, i));
}
