#include "excerpt.h"

#include "affine.h"
#include "cover.h"
#include "fixed.h"
#include "paint_carry.h"
#include "strokes.h"

#define SLACK (2 * LDG_PIXEL) /* for rounding, and for the corners of a round stroke */

LdgCoating ldg_excerpt_coat(const LdgReceiver *receiver, LdgExcerptType type)
{
    LdgCoating plain = {.texture_size = receiver->coat.texture_size};
    if (receiver->hidden || type == LDG_EXCERPT_DECALS)
        return plain;
    plain.color = ldg_receiver_overlay_color(receiver) | 0xff;
    return type == LDG_EXCERPT_OVERLAY ? plain : receiver->coat;
}

static LdgFixed find_reach(const LdgDocument *document, LdgExcerptType type, bool with_depth)
{
    LdgFixed reach = 0;
    for (guint i = 0; i < document->receivers->len; i++) {
        LdgCoating coat = ldg_excerpt_coat(document->receivers->pdata[i], type);
        if (coat.color & 0xff && (coat.feather > 0 || coat.depth > 0))
            reach = MAX(reach, ldg_coat_reach(coat.feather, with_depth ? coat.depth : 0));
    }
    return reach;
}

LdgFixed ldg_excerpt_reach(const LdgDocument *document, LdgExcerptType type)
{
    return find_reach(document, type, true);
}

LdgFixed ldg_excerpt_stroke_reach(const LdgDocument *document, LdgExcerptType type)
{
    return find_reach(document, type, false);
}

static LdgBox map_box(LdgAffine map, LdgBox box)
{
    const LdgPoint corners[] = {ldg_affine_apply(map, (LdgPoint){box.left, box.top}),
                                ldg_affine_apply(map, (LdgPoint){box.right, box.top}),
                                ldg_affine_apply(map, (LdgPoint){box.right, box.bottom}),
                                ldg_affine_apply(map, (LdgPoint){box.left, box.bottom})};
    return ldg_box_grow(ldg_box_around(corners, 4), 1, 1);
}

bool ldg_excerpt_compare_paint(const LdgItem *before, const LdgItem *after, GArray *boxes)
{
    static const LdgPaint none;
    const LdgPaint *old = before->paint ? before->paint : &none;
    const LdgPaint *now = after->paint ? after->paint : &none;
    if (!ldg_items_receive_alike(before, after))
        return false;
    g_autoptr(GPtrArray) strokes = g_ptr_array_new();
    ldg_strokes_compare(old->strokes, now->strokes, strokes, strokes);
    LdgAffine to_world = ldg_affine_of(&after->transform);
    for (guint i = 0; i < strokes->len; i++) {
        LdgBox box =
            ldg_box_grow(map_box(to_world, ldg_stroke_box(strokes->pdata[i])), SLACK, SLACK);
        g_array_append_val(boxes, box);
    }
    return true;
}

/* ---- Compiling ---- */

/* If it has any, it keeps one: an item with strokes counts for its neighbours even where it is
 * bare. */
static LdgStrokes *dup_strokes_in(const LdgItem *item, LdgBox window)
{
    const LdgStrokes *all = item->paint->strokes;
    LdgBox box = map_box(ldg_affine_invert(ldg_affine_of(&item->transform)), window);
    if (!all || ldg_box_contains(box, ldg_strokes_summary(all).box))
        return ldg_strokes_ref(all);
    g_autoptr(GArray) found = ldg_strokes_find(all, box);
    if (found->len == 0)
        return ldg_strokes_new(ldg_strokes_get(all, 0), 1);
    g_autofree LdgStroke *strokes = g_new(LdgStroke, found->len);
    for (guint i = 0; i < found->len; i++)
        strokes[i] = *ldg_strokes_get(all, g_array_index(found, uint32_t, i));
    return ldg_strokes_new(strokes, found->len);
}

static LdgItem *dup_trimmed(const LdgExcerptItem *wanted, LdgFixed reach)
{
    const LdgItem *item = wanted->item;
    if (!item->paint)
        return ldg_item_ref(item);
    g_autoptr(LdgStrokes) strokes =
        ldg_box_is_empty(wanted->window)
            ? NULL
            : dup_strokes_in(item, ldg_box_grow(wanted->window, reach, reach));
    LdgPaint paint = *item->paint;
    paint.strokes = strokes;
    LdgItem trimmed = *item;
    trimmed.paint = &paint;
    return ldg_item_copy(&trimmed);
}

/* These two give copies that borrow from the document's. */
static GPtrArray *list_receivers(const LdgDocument *document, LdgExcerptType type)
{
    GPtrArray *receivers = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < document->receivers->len; i++) {
        LdgReceiver *copy = g_memdup2(document->receivers->pdata[i], sizeof *copy);
        copy->coat = ldg_excerpt_coat(copy, type);
        g_ptr_array_add(receivers, copy);
    }
    return receivers;
}

static void free_layer(void *layer)
{
    ldg_item_list_free(((LdgDocumentLayer *)layer)->items);
    g_free(layer);
}

static GPtrArray *list_empty_layers(const LdgDocument *document)
{
    GPtrArray *layers = g_ptr_array_new_with_free_func(free_layer);
    for (guint i = 0; i < document->layers->len; i++) {
        LdgDocumentLayer *copy = g_memdup2(document->layers->pdata[i], sizeof *copy);
        copy->items = ldg_item_list_new();
        g_ptr_array_add(layers, copy);
    }
    return layers;
}

LdgLevel *ldg_document_compile_excerpt(const LdgDocument *document, LdgExcerptType type,
                                       const LdgExcerptItem *items, uint32_t count)
{
    g_autoptr(GPtrArray) receivers = list_receivers(document, type);
    g_autoptr(GPtrArray) layers = list_empty_layers(document);
    LdgDocument excerpt = *document;
    excerpt.receivers = receivers;
    excerpt.layers = layers;
    LdgFixed reach = ldg_excerpt_reach(document, type) + SLACK;
    LdgBox window = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        window = ldg_box_union(window, items[i].window);
        ldg_item_list_append(ldg_document_layer(&excerpt, items[i].layer)->items,
                             dup_trimmed(&items[i], reach));
    }
    return ldg_document_compile_scenery(&excerpt, window);
}

LdgLevel *ldg_document_compile_overlay(const LdgDocument *document)
{
    const LdgBox world = ldg_box_grow((LdgBox){0}, LDG_WORLD_EXTENT, LDG_WORLD_EXTENT);
    g_autoptr(GArray) painted = g_array_new(FALSE, FALSE, sizeof(LdgExcerptItem));
    for (uint32_t layer = 0; layer < document->layers->len; layer++) {
        const LdgItemList *items = ldg_document_layer(document, layer)->items;
        for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
            const LdgItem *item = ldg_item_list_get(items, i);
            if (item->paint && !item->hidden && ldg_item_has_face(item))
                g_array_append_vals(painted, &(LdgExcerptItem){item, layer, world}, 1);
        }
    }
    return ldg_document_compile_excerpt(document, LDG_EXCERPT_OVERLAY, (void *)painted->data,
                                        painted->len);
}
