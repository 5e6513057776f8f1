#include "curve.h"
#include "fields.h"
#include "fixed.h"
#include "item_block.h"
#include "item_sequence.h"
#include "movement.h"
#include "strokes.h"

#include <string.h>

#define COPY_OF(array, count) g_memdup2(array, (count) * sizeof *(array))

static LdgItem *allocate(LdgItemType type)
{
    LdgItemBlock *block = g_malloc0(sizeof(LdgItemBlock) + ldg_item_classes[type].own_size);
    g_atomic_ref_count_init(&block->count);
    block->item.type = type;
    block->item.polygon = (void *)block->own;
    return &block->item;
}

LdgItem *ldg_item_new(LdgItemType type)
{
    LdgItem *item = allocate(type);
    item->transform = LDG_IDENTITY;
    item->prefab = LDG_NO_INDEX;
    ldg_fields_init(ldg_item_classes[type].own, ldg_item_own(item));
    if (type == LDG_ITEM_CHARACTER) {
        item->character->changes = ldg_default_movement();
        item->character->patrol.changes = ldg_default_wishes();
        ldg_fields_init(ldg_patrol_fields, &item->character->patrol);
    } else if (type == LDG_ITEM_DECAL) {
        item->decal->receiver = LDG_NO_INDEX;
    } else if (type == LDG_ITEM_MARKER) {
        item->marker->grants = ldg_default_movement();
        item->marker->becomes = LDG_NO_INDEX;
    }
    return item;
}

static LdgPaint *copy_paint(const LdgPaint *paint)
{
    LdgPaint *copy = COPY_OF(paint, 1);
    copy->receives = COPY_OF(paint->receives, paint->receive_count);
    copy->strokes = ldg_strokes_ref(paint->strokes);
    return copy;
}

static void free_paint(LdgPaint *paint)
{
    ldg_strokes_unref(paint->strokes);
    g_free(paint->receives);
    g_free(paint);
}

static void detach_lists(LdgItem *item)
{
    if (item->type == LDG_ITEM_POLYGON) {
        LdgPolygonItem *polygon = item->polygon;
        polygon->points = COPY_OF(polygon->points, polygon->point_count);
        polygon->colors = COPY_OF(polygon->colors, polygon->point_count);
        polygon->uvs = COPY_OF(polygon->uvs, polygon->point_count);
        polygon->rounds = COPY_OF(polygon->rounds, polygon->point_count);
        polygon->bends = COPY_OF(polygon->bends, polygon->point_count);
    } else if (item->type == LDG_ITEM_CHARACTER) {
        item->character->patrol = ldg_patrol_copy(&item->character->patrol);
        item->character->aim = COPY_OF(item->character->aim, item->character->aim_count);
    } else if (item->type == LDG_ITEM_MARKER) {
        item->marker->needed_by = COPY_OF(item->marker->needed_by, item->marker->needed_by_count);
        item->marker->needs = COPY_OF(item->marker->needs, item->marker->need_count);
        item->marker->opens = g_strdupv(item->marker->opens);
    } else if (item->type == LDG_ITEM_DECAL) {
        item->decal->on = COPY_OF(item->decal->on, item->decal->on_count);
    }
}

static void free_lists(LdgItem *item)
{
    if (item->type == LDG_ITEM_POLYGON) {
        g_free(item->polygon->points);
        g_free(item->polygon->colors);
        g_free(item->polygon->uvs);
        g_free(item->polygon->rounds);
        g_free(item->polygon->bends);
    } else if (item->type == LDG_ITEM_CHARACTER) {
        ldg_patrol_clear(&item->character->patrol);
        g_free(item->character->aim);
    } else if (item->type == LDG_ITEM_MARKER) {
        g_free(item->marker->needed_by);
        g_free(item->marker->needs);
        g_strfreev(item->marker->opens);
    } else if (item->type == LDG_ITEM_DECAL) {
        g_free(item->decal->on);
    }
}

LdgItem *ldg_item_copy(const LdgItem *item)
{
    const LdgItemClass *class = &ldg_item_classes[item->type];
    LdgItem *copy = allocate(item->type);
    void *own = memcpy(ldg_item_own(copy), ldg_item_own(item), class->own_size);
    *copy = *item;
    copy->polygon = own;
    copy->paint = item->paint ? copy_paint(item->paint) : NULL;
    copy->sequence = ldg_item_sequence_copy(item->sequence);
    ldg_fields_detach(class->common, copy);
    ldg_fields_detach(class->own, own);
    detach_lists(copy);
    return copy;
}

LdgItem *ldg_item_ref(const LdgItem *item)
{
    g_atomic_ref_count_inc(&((LdgItemBlock *)item)->count);
    return (LdgItem *)item;
}

void ldg_item_unref(LdgItem *item)
{
    if (!g_atomic_ref_count_dec(&((LdgItemBlock *)item)->count))
        return;
    /* One in a slab was never changed, so it owns nothing. */
    uint32_t in_slab = ((LdgItemBlock *)item)->in_slab;
    if (in_slab) {
        ldg_item_slab_release((void *)((char *)item - in_slab), 1);
        return;
    }
    const LdgItemClass *class = &ldg_item_classes[item->type];
    free_lists(item);
    g_clear_pointer(&item->paint, free_paint);
    ldg_item_sequence_free(item->sequence);
    ldg_fields_clear(class->own, ldg_item_own(item));
    ldg_fields_clear(class->common, item);
    g_free(item);
}

GArray *ldg_polygon_corners(const LdgPolygonItem *polygon)
{
    LdgCurve curve = {polygon->points, polygon->rounds, polygon->bends, polygon->point_count};
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(LdgCorner));
    g_array_set_size(corners, ldg_curve_flatten(&curve, NULL));
    ldg_curve_flatten(&curve, (void *)corners->data);
    return corners;
}

GArray *ldg_polygon_outline(const LdgPolygonItem *polygon)
{
    GArray *outline = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    if (!polygon->rounds && !polygon->bends)
        return g_array_append_vals(outline, polygon->points, polygon->point_count);
    g_autoptr(GArray) corners = ldg_polygon_corners(polygon);
    for (uint32_t i = 0; i < corners->len; i++)
        g_array_append_val(outline, g_array_index(corners, LdgCorner, i).place);
    return outline;
}

LdgMovement ldg_character_movement(const LdgDocument *document, const LdgItem *character)
{
    const LdgCharacterItem *own = character->character;
    const LdgKind *kind = g_ptr_array_index(document->kinds, own->kind);
    return ldg_movement_merge(&kind->movement, &own->changes, own->changed);
}

char *ldg_item_dup_label(const LdgItem *item)
{
    return item->name ? g_strdup(item->name) : g_strdup_printf(LDG_ID_FORMAT, item->id);
}
