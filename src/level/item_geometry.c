#include "item_geometry.h"

#include "affine.h"
#include "fixed.h"

/* Within the world, it rounds just as a game's level does. */
LdgPoint ldg_item_to_world(const LdgItem *item, LdgPoint point)
{
    LdgPoint place;
    return ldg_transform_points(&item->transform, &point, 1, &place)
               ? place
               : ldg_affine_apply(ldg_affine_of(&item->transform), point);
}

/* In one call, so that the sine of its rotation is worked out once. */
static void move_to_world(const LdgItem *item, const LdgPoint *points, uint32_t count,
                          LdgPoint *places)
{
    if (ldg_transform_points(&item->transform, points, count, places))
        return;
    for (uint32_t i = 0; i < count; i++)
        places[i] = ldg_item_to_world(item, points[i]);
}

static GArray *list_in_world(const LdgItem *item, const LdgPoint *points, uint32_t count)
{
    GArray *places = g_array_sized_new(FALSE, FALSE, sizeof(LdgPoint), count);
    move_to_world(item, points, count, (void *)places->data);
    return g_array_set_size(places, count);
}

LdgPoint ldg_item_from_world(const LdgItem *item, LdgPoint place)
{
    return ldg_affine_apply(ldg_affine_invert(ldg_affine_of(&item->transform)), place);
}

static LdgBox centred(LdgPoint size)
{
    return (LdgBox){-size.x / 2, -size.y / 2, size.x - size.x / 2, size.y - size.y / 2};
}

/* For all but a polygon. Gives how many there are. */
static uint32_t find_corners(const LdgDocument *document, const LdgItem *item, LdgPoint corners[4])
{
    LdgBox box;
    if (ldg_item_model(item) != LDG_NO_INDEX) {
        box = centred(((LdgModel *)document->models->pdata[ldg_item_model(item)])->size);
    } else if (item->type == LDG_ITEM_MARKER) {
        box = centred(item->marker->size);
    } else {
        LdgMovement movement = ldg_character_movement(document, item);
        box = centred((LdgPoint){movement.width, 0});
        box.top = -movement.height;
    }
    const LdgPoint own[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    move_to_world(item, own, 4, corners);
    return item->type == LDG_ITEM_MARKER && !box.right && !box.bottom ? 1 : 4;
}

GArray *ldg_item_outline(const LdgDocument *document, const LdgItem *item)
{
    if (item->type != LDG_ITEM_POLYGON) {
        LdgPoint corners[4];
        uint32_t count = find_corners(document, item, corners);
        return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(LdgPoint)), corners, count);
    }
    g_autoptr(GArray) own = ldg_polygon_outline(item->polygon);
    return list_in_world(item, (void *)own->data, own->len);
}

LdgCollision ldg_item_collision(const LdgDocument *document, const LdgItem *item)
{
    if (item->type != LDG_ITEM_OBJECT)
        return item->type == LDG_ITEM_POLYGON ? item->polygon->collision : LDG_COLLISION_NONE;
    const LdgModel *model = document->models->pdata[item->object->model];
    return item->object->collision < 0 ? model->collision : (LdgCollision)item->object->collision;
}

GArray *ldg_item_collision_outline(const LdgDocument *document, const LdgItem *item)
{
    const LdgModel *model =
        item->type == LDG_ITEM_OBJECT ? document->models->pdata[item->object->model] : NULL;
    if (!model || model->outline_count == 0)
        return ldg_item_outline(document, item);
    return list_in_world(item, model->outline, model->outline_count);
}

LdgBox ldg_item_bounds(const LdgDocument *document, const LdgItem *item)
{
    if (item->type != LDG_ITEM_POLYGON) {
        LdgPoint corners[4];
        uint32_t count = find_corners(document, item, corners);
        return ldg_box_around(corners, count);
    }
    g_autoptr(GArray) outline = ldg_item_outline(document, item);
    return ldg_box_around((void *)outline->data, outline->len);
}

LdgBox ldg_items_bounds(const LdgDocument *document, LdgIds items)
{
    LdgBox bounds = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (item)
            bounds = ldg_box_union(bounds, ldg_item_bounds(document, item));
    }
    return bounds;
}
