#include "loose_run.h"

#include "fixed.h"
#include "puppet.h"

void ldg_loose_run_free(LdgLooseRun *run)
{
    if (!run)
        return;
    g_ptr_array_unref(run->cutouts);
    g_free(run->sequence);
    g_free(run);
}

static bool is_not_between(const LdgCutout *cutout, void *data)
{
    const double *orders = data;
    return cutout->order <= orders[0] || cutout->order >= orders[1] ||
           !ldg_item_has_face(cutout->item);
}

static bool may_join(const LdgLooseRun *run, const LdgCutout *next)
{
    const LdgItem *last = run->front->item;
    bool is_near = (last->group && last->group == next->item->group) ||
                   ldg_boxes_meet(run->extent, next->bounds);
    double orders[] = {run->front->order, next->order};
    return is_near && ldg_items_move_alike(last, next->item) &&
           ldg_cutout_tree_visit(run->sketch->trees[run->layer], run->cover, is_not_between,
                                 orders) &&
           ldg_cutout_tree_visit(run->sketch->films[run->layer][LDG_FILM_LOOSE], run->cover,
                                 is_not_between, orders);
}

static LdgLooseRun *start_run(const LdgSketch *sketch, uint32_t layer, const LdgItem *moving)
{
    LdgLooseRun run = {.sketch = sketch,
                       .layer = layer,
                       .cutouts = g_ptr_array_new(),
                       .sequence = moving ? ldg_item_dup_sequence(moving) : NULL,
                       .extent = LDG_EMPTY_BOX,
                       .cover = LDG_EMPTY_BOX};
    return g_memdup2(&run, sizeof run);
}

static void extend_run(LdgLooseRun *run, const LdgCutout *cutout)
{
    g_ptr_array_extend_and_steal(run->cutouts,
                                 ldg_sketch_list_with_films(run->sketch, run->layer, cutout));
    run->front = cutout;
    run->extent = ldg_box_union(run->extent, ldg_cutout_extent(cutout));
    run->cover = ldg_box_union(run->cover, ldg_cutout_cover(cutout));
    run->has_clips |= cutout->clip != NULL;
}

GPtrArray *ldg_sketch_list_runs(const LdgSketch *sketch, uint32_t layer, LdgBox box,
                                LdgLooseState state)
{
    g_autoptr(GPtrArray) cutouts = ldg_sketch_list_loose(sketch, layer, box);
    GPtrArray *runs = g_ptr_array_new();
    LdgLooseRun *run = NULL;
    for (guint i = 0; i < cutouts->len; i++) {
        const LdgCutout *cutout = cutouts->pdata[i];
        const LdgItem *item = cutout->item;
        if (item->hidden || ldg_loose_is_gone(state, item->id))
            continue;
        if (!run || !may_join(run, cutout)) {
            run = start_run(sketch, layer, item->sequence && !state.holds_still ? item : NULL);
            g_ptr_array_add(runs, run);
        }
        extend_run(run, cutout);
    }
    return runs;
}

void ldg_loose_run_draw(const LdgLooseRun *run, const LdgShift *shift, int64_t tick,
                        cairo_surface_t *image, LdgView view)
{
    LdgColor tint = ldg_sketch_layer_tint(run->sketch, run->layer);
    g_autoptr(GPtrArray) puppets = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_puppet_free);
    g_autoptr(GArray) meshes = g_array_new(FALSE, FALSE, sizeof(LdgTintedMesh));
    for (guint i = 0; i < run->cutouts->len; i++) {
        const LdgCutout *cutout = run->cutouts->pdata[i];
        LdgMeshRun own = {cutout->meshes, cutout->mesh_count};
        if (cutout->clip) {
            LdgPuppet *puppet =
                ldg_puppet_of_object(&cutout->clip->object, tick, run->sketch->pictures);
            g_ptr_array_add(puppets, puppet);
            own = (LdgMeshRun){puppet->meshes, puppet->mesh_count};
        }
        for (uint32_t m = 0; m < own.count; m++)
            g_array_append_vals(meshes, &(LdgTintedMesh){&own.first[m], tint}, 1);
    }
    ldg_draw_shifted_meshes(image, (LdgTintedMesh *)(void *)meshes->data, meshes->len, shift,
                            run->sketch->document->filter, view);
}
