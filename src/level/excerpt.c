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

typedef struct {
    LdgPoint from, to;
    uint32_t receiver;
    int32_t change; /* -1 if it went, 1 if it came */
} Edge;

static int compare_edges(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(Edge, change));
}

/* A typed stroke has no edges, and widens `box` instead. */
static void list_edges(const GPtrArray *strokes, int32_t change, GArray *edges, LdgBox *box)
{
    for (guint i = 0; i < strokes->len; i++) {
        const LdgStroke *stroke = strokes->pdata[i];
        if (!stroke->is_patch)
            *box = ldg_box_union(*box, ldg_stroke_box(stroke));
        for (uint32_t at = 0; stroke->is_patch && at < stroke->point_count; at++) {
            Edge edge = {stroke->points[at], stroke->points[(at + 1) % stroke->point_count],
                         stroke->receiver, change};
            g_array_append_val(edges, edge);
        }
    }
}

/* A patch that is cut or joined keeps most of its edges, and covers the same beyond the others. */
static LdgBox bound_change(const GPtrArray *gone, const GPtrArray *come)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    LdgBox box = LDG_EMPTY_BOX;
    list_edges(gone, -1, edges, &box);
    list_edges(come, 1, edges, &box);
    g_array_sort(edges, compare_edges);
    for (guint i = 0; i < edges->len; i++) {
        const Edge *edge = &g_array_index(edges, Edge, i);
        if (i + 1 < edges->len && compare_edges(edge, edge + 1) == 0 &&
            edge->change != edge[1].change)
            i++;
        else
            box = ldg_box_union(box, ldg_box_between(edge->from, edge->to));
    }
    return box;
}

bool ldg_excerpt_compare_paint(const LdgItem *before, const LdgItem *after, GArray *boxes)
{
    static const LdgPaint none;
    const LdgPaint *old = before->paint ? before->paint : &none;
    const LdgPaint *now = after->paint ? after->paint : &none;
    if (!ldg_items_receive_alike(before, after))
        return false;
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    g_autoptr(GPtrArray) come = g_ptr_array_new();
    ldg_strokes_compare(old->strokes, now->strokes, gone, come);
    /* Lists that share nothing come of no brush, and may hold the same patches in another order. */
    bool is_brushed = gone->len < ldg_strokes_count(old->strokes);
    LdgBox all = is_brushed ? bound_change(gone, come)
                            : (LdgBox){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
    LdgAffine to_world = ldg_affine_of(&after->transform);
    g_ptr_array_extend(gone, come, NULL, NULL);
    for (guint i = 0; i < gone->len; i++) {
        LdgBox box = ldg_stroke_box(gone->pdata[i]);
        if (!ldg_boxes_meet(box, all))
            continue;
        box = (LdgBox){MAX(box.left, all.left), MAX(box.top, all.top), MIN(box.right, all.right),
                       MIN(box.bottom, all.bottom)};
        box = ldg_box_grow(map_box(to_world, box), SLACK, SLACK);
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
