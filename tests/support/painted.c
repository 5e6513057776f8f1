#include "painted.h"

#include "item_geometry.h"
#include "patches.h"
#include "plane.h"

LdgEdit *painted_begin(const char *folder)
{
    static const char *const names[] = {[SNOW] = "snow", [MUD] = "mud", [SAND] = "sand"};
    LdgEdit *edit = mockup_begin(folder);
    for (int i = 0; i < RECEIVER_COUNT; i++)
        ldg_document_add_receiver(ldg_edit_level(edit), names[i]);
    mockup_step(&edit);
    return edit;
}

LdgId painted_add_box(LdgEdit *edit, int left, int top, int right, int bottom)
{
    const LdgPoint corners[] = {PX(left, top), PX(right, top), PX(right, bottom), PX(left, bottom)};
    LdgItem *item = ldg_item_new(LDG_ITEM_POLYGON);
    item->polygon->points = g_memdup2(corners, sizeof corners);
    item->polygon->point_count = G_N_ELEMENTS(corners);
    return ldg_edit_add_item(edit, (LdgLocation){0, LDG_NO_INDEX}, item);
}

void painted_type(LdgEdit *edit, LdgId id, uint32_t receiver, LdgPoint from, LdgPoint to,
                  int radius)
{
    LdgItem *item = ldg_edit_item(edit, id);
    item->paint = item->paint ? item->paint : g_new0(LdgPaint, 1);
    LdgStroke stroke = {receiver, radius * LDG_PIXEL, (LdgPoint[]){from, to}, 2, false};
    ldg_strokes_append(&item->paint->strokes, &stroke);
}

static GArray *list_items(const LdgEdit *edit)
{
    const LdgItemList *items = ldg_document_layer(ldg_edit_peek(edit), 0)->items;
    GArray *ids = g_array_new(false, false, sizeof(LdgId));
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
        g_array_append_vals(ids, &ldg_item_list_get(items, i)->id, 1);
    return ids;
}

bool painted_brush(LdgEdit *edit, uint32_t receiver, LdgPoint from, LdgPoint to, int radius)
{
    g_autoptr(GArray) ids = list_items(edit);
    LdgSweep sweep = {(LdgPoint[]){from, to}, 2, radius * LDG_PIXEL};
    return ldg_edit_paint(edit, ldg_ids_of(ids), sweep, receiver, NULL);
}

bool painted_erase(LdgEdit *edit, uint32_t receiver, LdgPoint from, LdgPoint to, int radius)
{
    g_autoptr(GArray) ids = list_items(edit);
    LdgSweep sweep = {(LdgPoint[]){from, to}, 2, radius * LDG_PIXEL};
    return ldg_edit_erase(edit, ldg_ids_of(ids), sweep, receiver, NULL);
}

uint32_t painted_at(const LdgDocument *document, LdgPoint place)
{
    const LdgItemList *items = ldg_document_layer(document, 0)->items;
    for (uint32_t i = ldg_item_list_count(items); i-- > 0;) {
        const LdgItem *item = ldg_item_list_get(items, i);
        g_autoptr(GArray) face = ldg_item_face(document, item);
        LdgStroke shape = {0, 0, ldg_points_in(face), face->len, true};
        if (ldg_stroke_holds(&shape, ldg_item_from_world(item, place)))
            return ldg_item_receiver_at(item, place);
    }
    return BARE;
}

const LdgStrokes *painted_strokes(const LdgEdit *edit, LdgId id)
{
    const LdgItem *item = mockup_item(edit, id);
    return item->paint ? item->paint->strokes : NULL;
}

LdgPoint painted_random_place(GRand *random, int extent)
{
    LdgFixed x = g_rand_int_range(random, -extent * LDG_PIXEL, extent * LDG_PIXEL);
    return (LdgPoint){x, g_rand_int_range(random, -extent * LDG_PIXEL, extent * LDG_PIXEL)};
}

static LdgScale random_scale(GRand *random)
{
    LdgScale scale = g_rand_int_range(random, LDG_SCALE_ONE / 2, 3 * LDG_SCALE_ONE);
    return g_rand_boolean(random) ? scale : -scale;
}

LdgTransform painted_random_transform(GRand *random)
{
    LdgTransform transform = LDG_IDENTITY;
    transform.position = painted_random_place(random, 40);
    transform.rotation = g_rand_int_range(random, -180 * LDG_DEGREE, 180 * LDG_DEGREE);
    transform.scale_x = random_scale(random);
    transform.scale_y = random_scale(random);
    return transform;
}
