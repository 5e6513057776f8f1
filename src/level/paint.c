#include "paint.h"

#include "item_geometry.h"
#include "model_edits.h"
#include "patches.h"
#include "plane.h"

/* How far the brush's rim may stray: in the world, and along its path as a share of its radius. */
#define ARC_TOLERANCE (LDG_PIXEL / 5.0)
#define PATH_TOLERANCE 0.02

/* ---- Reading ---- */

bool ldg_receiver_is_guarded(const LdgDocument *document, uint32_t receiver)
{
    const LdgReceiver *own = receiver == LDG_NO_INDEX ? NULL : document->receivers->pdata[receiver];
    return own && (own->locked || own->hidden);
}

uint32_t ldg_item_base_receiver(const LdgItem *item)
{
    const LdgPaint *paint = item->paint;
    return paint && paint->receive_count ? paint->receives[paint->receive_count - 1] : LDG_NO_INDEX;
}

uint32_t ldg_item_receiver_at(const LdgItem *item, LdgPoint place)
{
    if (!item->paint)
        return LDG_NO_INDEX;
    LdgPoint point = ldg_item_from_world(item, place);
    g_autoptr(GArray) near = ldg_strokes_find(item->paint->strokes, ldg_box_between(point, point));
    for (guint i = near->len; i-- > 0;) {
        const LdgStroke *stroke =
            ldg_strokes_get(item->paint->strokes, g_array_index(near, uint32_t, i));
        if (ldg_stroke_holds(stroke, point))
            return stroke->receiver;
    }
    return ldg_item_base_receiver(item);
}

/* Takes over `face`. */
static LdgRegion *make_ground(const LdgDocument *document, const LdgItem *item, GArray *face)
{
    LdgRegion *ground = ldg_region_new_simple(ldg_points_in(face), face->len);
    g_array_unref(face);
    if (item->type == LDG_ITEM_POLYGON || ldg_item_collision(document, item) == LDG_COLLISION_NONE)
        return ground;
    const LdgModel *model = document->models->pdata[item->object->model];
    g_autoptr(LdgRegion) body = model->outline_count
                                    ? ldg_region_new_simple(model->outline, model->outline_count)
                                    : ldg_region_new_box(ldg_model_get_box(model));
    if (!ldg_region_covers(ground, body))
        ldg_region_add(ground, body);
    return ground;
}

LdgRegion *ldg_item_ground(const LdgDocument *document, const LdgItem *item)
{
    return make_ground(document, item, ldg_item_face(document, item));
}

LdgBox ldg_item_paint_bounds(const LdgDocument *document, const LdgItem *item)
{
    LdgBox bounds = ldg_item_bounds(document, item);
    if (item->type != LDG_ITEM_OBJECT)
        return bounds;
    g_autoptr(GArray) body = ldg_item_collision_outline(document, item);
    return ldg_box_union(bounds, ldg_box_around(ldg_points_in(body), body->len));
}

LdgRegion *ldg_item_reach(const LdgItem *item, const LdgRegion *ground)
{
    LdgAffine to_world = ldg_affine_of(&item->transform);
    LdgRegion *reach = ldg_region_copy(ground);
    ldg_region_map(reach, to_world);
    ldg_region_grow(reach, LDG_PAINT_MARGIN);
    ldg_region_map(reach, ldg_affine_invert(to_world));
    return reach;
}

LdgRegion *ldg_sweep_region(LdgSweep sweep)
{
    g_autoptr(GArray) path =
        ldg_simplify_line(sweep.path, sweep.count, (LdgFixed)(sweep.radius * PATH_TOLERANCE));
    return ldg_region_new_sweep(ldg_points_in(path), path->len, sweep.radius, ARC_TOLERANCE);
}

void ldg_item_set_paint(LdgItem *item, const uint32_t *receives, uint32_t receive_count,
                        const LdgStrokes *strokes)
{
    LdgPaint paint = {.receives = g_memdup2(receives, receive_count * sizeof *receives),
                      .receive_count = receive_count,
                      .strokes = ldg_strokes_ref(strokes)};
    if (item->paint) {
        g_free(item->paint->receives);
        ldg_strokes_unref(item->paint->strokes);
        g_free(item->paint);
    }
    item->paint = receive_count || strokes ? g_memdup2(&paint, sizeof paint) : NULL;
}

/* ---- One item's paint, while it changes ---- */

typedef struct {
    LdgEdit *edit;
    LdgItem *item; /* as it was */
    uint32_t receiver;
    GArray *receives;
    LdgStrokes *strokes;
    LdgRegion *ground; /* NULL until the sweep is laid */
    LdgRegion *area;   /* of the sweep, in the item's own space */
} Work;

static Work begin_work(LdgEdit *edit, LdgId id, uint32_t receiver)
{
    const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), id, NULL);
    Work work = {.edit = edit,
                 .item = ldg_item_ref(item),
                 .receiver = receiver,
                 .receives = g_array_new(false, false, sizeof(uint32_t))};
    if (item->paint) {
        g_array_append_vals(work.receives, item->paint->receives, item->paint->receive_count);
        work.strokes = ldg_strokes_ref(item->paint->strokes);
    }
    return work;
}

static void clear_work(Work *work)
{
    ldg_item_unref(work->item);
    g_array_unref(work->receives);
    ldg_strokes_unref(work->strokes);
    g_clear_pointer(&work->ground, ldg_region_free);
    g_clear_pointer(&work->area, ldg_region_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, clear_work)

/* Returns false if the paint is as it was. */
static bool keep_work(const Work *work)
{
    LdgPaint old = work->item->paint ? *work->item->paint : (LdgPaint){0};
    const GArray *receives = work->receives;
    if (old.strokes == work->strokes && old.receive_count == receives->len &&
        (!receives->len || !memcmp(old.receives, receives->data, receives->len * sizeof(uint32_t))))
        return false;
    ldg_item_set_paint(ldg_edit_item(work->edit, work->item->id), (void *)receives->data,
                       receives->len, work->strokes);
    return true;
}

static bool is_guarded(const Work *work, uint32_t receiver)
{
    return ldg_receiver_is_guarded(ldg_edit_peek(work->edit), receiver);
}

static bool is_stroke_guarded(const LdgStroke *stroke, const void *work)
{
    return is_guarded(work, stroke->receiver);
}

/* Returns whether it is on the item. */
static bool lay_sweep(Work *work, const LdgRegion *sweep, LdgPictures *pictures)
{
    const LdgDocument *document = ldg_edit_peek(work->edit);
    const LdgItem *item = work->item;
    if (!ldg_item_has_face(item) || !item->transform.scale_x || !item->transform.scale_y ||
        !ldg_boxes_meet(ldg_item_paint_bounds(document, item), ldg_region_box(sweep)))
        return false;
    work->ground = make_ground(document, item, ldg_item_traced_face(document, item, pictures));
    work->area = ldg_region_copy(sweep);
    ldg_region_map(work->area, ldg_affine_invert(ldg_affine_of(&item->transform)));
    return ldg_region_meets(work->ground, work->area);
}

/* The typed strokes that the sweep meets become patches, of which no more is kept than lies on the
 * item. So do patches that were typed with very many points. */
static void convert_typed(Work *work, LdgStrokeFilter wanted)
{
    g_autoptr(GArray) near = ldg_strokes_find(work->strokes, ldg_region_box(work->area));
    g_autoptr(LdgRegion) reach = NULL;
    for (guint i = near->len; i-- > 0;) {
        uint32_t index = g_array_index(near, uint32_t, i);
        const LdgStroke *stroke = ldg_strokes_get(work->strokes, index);
        if ((stroke->is_patch && stroke->point_count <= LDG_MOST_PATCH_POINTS) ||
            !wanted(stroke, work))
            continue;
        g_autoptr(LdgRegion) region = ldg_stroke_region(stroke);
        if (!ldg_region_meets(work->area, region))
            continue;
        reach = reach ? reach : ldg_item_reach(work->item, work->ground);
        ldg_region_intersect(region, reach);
        ldg_patches_replace(&work->strokes, index, region, work->ground);
    }
}

/* ---- The brush ---- */

static bool is_stroke_unguarded(const LdgStroke *stroke, const void *work)
{
    return !is_stroke_guarded(stroke, work);
}

static bool is_painted_over(const LdgStroke *stroke, const void *data)
{
    const Work *work = data;
    return stroke->receiver != work->receiver && !is_guarded(work, stroke->receiver);
}

/* Of a large item, only the ground near the sweep needs a margin. */
static void trim_area(Work *work, const LdgRegion *sweep)
{
    if (!ldg_region_covers(work->ground, work->area)) {
        LdgFixed far = 3 * LDG_PAINT_MARGIN;
        g_autoptr(LdgRegion) near =
            ldg_region_new_box(ldg_box_grow(ldg_region_box(sweep), far, far));
        ldg_region_map(near, ldg_affine_invert(ldg_affine_of(&work->item->transform)));
        ldg_region_intersect(near, work->ground);
        g_autoptr(LdgRegion) reach = ldg_item_reach(work->item, near);
        ldg_region_intersect(work->area, reach);
    }
    g_autoptr(LdgRegion) guarded =
        ldg_strokes_region(work->strokes, ldg_region_box(work->area), is_stroke_guarded, work);
    if (!ldg_region_is_empty(guarded))
        ldg_region_subtract(work->area, guarded);
}

static bool paint_item(LdgEdit *edit, LdgId id, const LdgRegion *sweep, uint32_t receiver,
                       LdgPictures *pictures)
{
    g_auto(Work) work = begin_work(edit, id, receiver);
    uint32_t base = ldg_item_base_receiver(work.item);
    if (is_guarded(&work, receiver) || is_guarded(&work, base) ||
        !lay_sweep(&work, sweep, pictures))
        return false;
    trim_area(&work, sweep);
    convert_typed(&work, is_stroke_unguarded);
    ldg_patches_cut(&work.strokes, work.area, work.ground, is_painted_over, &work);
    if (receiver != base)
        ldg_patches_add(&work.strokes, receiver, work.area, work.ground);
    if (!keep_work(&work))
        return false;
    ldg_edit_trace_face(edit, id, pictures);
    return true;
}

bool ldg_edit_paint(LdgEdit *edit, LdgIds items, LdgSweep sweep, uint32_t receiver,
                    LdgPictures *pictures)
{
    g_autoptr(LdgRegion) area = ldg_sweep_region(sweep);
    bool any = false;
    for (uint32_t i = 0; i < items.count; i++)
        any |= paint_item(edit, items.ids[i], area, receiver, pictures);
    return any;
}

/* ---- The eraser ---- */

static bool is_erased(const Work *work, uint32_t receiver)
{
    return (work->receiver == LDG_NO_INDEX || receiver == work->receiver) &&
           !is_guarded(work, receiver);
}

static bool is_stroke_erased(const LdgStroke *stroke, const void *work)
{
    return is_erased(work, stroke->receiver);
}

static bool is_stroke_spared(const LdgStroke *stroke, const void *work)
{
    return !is_erased(work, stroke->receiver);
}

/* Whether the sweep meets the ground anywhere but under strokes that it spares. */
static bool gets_to_base(const Work *work)
{
    g_autoptr(LdgRegion) spared =
        ldg_strokes_region(work->strokes, ldg_region_box(work->area), is_stroke_spared, work);
    g_autoptr(LdgRegion) bare = ldg_region_copy(work->area);
    ldg_region_subtract(bare, spared);
    return ldg_regions_share_area(work->ground, bare);
}

/* What covered the whole item becomes patches wherever it showed. */
static void convert_base(Work *work)
{
    uint32_t base = ldg_item_base_receiver(work->item);
    if (base == LDG_NO_INDEX || !is_erased(work, base) || !gets_to_base(work))
        return;
    g_autoptr(LdgRegion) shown = ldg_item_reach(work->item, work->ground);
    g_autoptr(LdgRegion) above =
        ldg_strokes_region(work->strokes, ldg_region_box(shown), NULL, NULL);
    ldg_region_subtract(shown, above);
    ldg_patches_insert(&work->strokes, 0, base, shown, work->ground);
    for (guint i = work->receives->len; i-- > 0;)
        if (is_erased(work, g_array_index(work->receives, uint32_t, i)))
            g_array_remove_index(work->receives, i);
}

/* A change of shape can leave paint where no eraser finds it. That goes with the rest. */
static void drop_strays(Work *work)
{
    while (work->strokes && is_stroke_erased(ldg_strokes_get(work->strokes, 0), work)) {
        g_autoptr(LdgRegion) first = ldg_stroke_region(ldg_strokes_get(work->strokes, 0));
        if (ldg_region_meets(work->ground, first))
            return;
        ldg_strokes_remove(&work->strokes, 0);
    }
}

static bool erase_item(LdgEdit *edit, LdgId id, const LdgRegion *sweep, uint32_t receiver,
                       LdgPictures *pictures)
{
    g_auto(Work) work = begin_work(edit, id, receiver);
    if (!work.item->paint || !lay_sweep(&work, sweep, pictures))
        return false;
    convert_base(&work);
    convert_typed(&work, is_stroke_erased);
    ldg_patches_cut(&work.strokes, work.area, work.ground, is_stroke_erased, &work);
    drop_strays(&work);
    if (!keep_work(&work))
        return false;
    if (work.strokes || work.receives->len)
        ldg_edit_trace_face(edit, id, pictures);
    else
        ldg_edit_release_face(edit, id, pictures);
    return true;
}

bool ldg_edit_erase(LdgEdit *edit, LdgIds items, LdgSweep sweep, uint32_t receiver,
                    LdgPictures *pictures)
{
    g_autoptr(LdgRegion) area = ldg_sweep_region(sweep);
    bool any = false;
    for (uint32_t i = 0; i < items.count; i++)
        any |= erase_item(edit, items.ids[i], area, receiver, pictures);
    return any;
}

/* ---- The fill ---- */

static bool fill_item(LdgEdit *edit, LdgId id, uint32_t receiver, LdgPictures *pictures)
{
    g_auto(Work) work = begin_work(edit, id, receiver);
    if (!ldg_item_has_face(work.item) || is_guarded(&work, receiver) ||
        is_guarded(&work, ldg_item_base_receiver(work.item)))
        return false;
    for (guint i = work.receives->len; i-- > 0;)
        if (!is_guarded(&work, g_array_index(work.receives, uint32_t, i)))
            g_array_remove_index(work.receives, i);
    g_array_append_val(work.receives, receiver);
    for (uint32_t i = ldg_strokes_count(work.strokes); i-- > 0;)
        if (is_stroke_unguarded(ldg_strokes_get(work.strokes, i), &work))
            ldg_strokes_remove(&work.strokes, i);
    if (!keep_work(&work))
        return false;
    ldg_edit_trace_face(edit, id, pictures);
    return true;
}

bool ldg_edit_fill(LdgEdit *edit, LdgIds items, uint32_t receiver, LdgPictures *pictures)
{
    bool any = false;
    for (uint32_t i = 0; i < items.count; i++)
        any |= fill_item(edit, items.ids[i], receiver, pictures);
    return any;
}
