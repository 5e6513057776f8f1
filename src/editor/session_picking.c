#include "fixed.h"
#include "item_geometry.h"
#include "picking.h"
#include "session_private.h"

GArray *ldg_session_find_items(LdgSession *self, LdgCamera camera, LdgBox box)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (guint l = self->document->layers->len; l-- > 0;) {
        const LdgDocumentLayer *layer = self->document->layers->pdata[l];
        LdgFixed x = (LdgFixed)((1 - (double)layer->parallax_x / LDG_SCALE_ONE) * camera.middle.x *
                                LDG_PIXEL);
        LdgFixed y = (LdgFixed)((1 - (double)layer->parallax_y / LDG_SCALE_ONE) * camera.middle.y *
                                LDG_PIXEL);
        LdgBox shifted = {box.left - x, box.top - y, box.right - x, box.bottom - y};
        for (uint32_t i = layer->visible ? ldg_item_list_count(layer->items) : 0; i-- > 0;) {
            const LdgItem *item = ldg_item_list_get(layer->items, i);
            if (ldg_boxes_meet(shifted, ldg_item_bounds(self->document, item)))
                g_array_append_val(found, item->id);
        }
    }
    return found;
}

GArray *ldg_session_pick(LdgSession *self, LdgCamera camera, int64_t tick G_GNUC_UNUSED,
                         LdgVector point)
{
    LdgVector at = ldg_view_to_world(ldg_camera_view(camera), point);
    LdgPoint place = {(LdgFixed)(at.x * LDG_PIXEL), (LdgFixed)(at.y * LDG_PIXEL)};
    LdgFixed slack = (LdgFixed)(3 * LDG_PIXEL / camera.zoom);
    return ldg_session_find_items(self, camera,
                                  ldg_box_grow(ldg_box_between(place, place), slack, slack));
}
