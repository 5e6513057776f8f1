#include "paint_aim.h"

#include "fixed.h"
#include "item_geometry.h"
#include "messages.h"
#include "patches.h"
#include "receiver_edits.h"
#include "selectable.h"

uint32_t ldg_paint_aim_layer(const LdgDocument *document, const LdgPaintAim *aim)
{
    LdgLocation first;
    if (aim->scope == LDG_SCOPE_SELECTED && aim->selected.count &&
        ldg_document_locate(document, aim->selected.ids[0], &first))
        return first.layer;
    return aim->scope == LDG_SCOPE_LAYER ? aim->layer : LDG_NO_INDEX;
}

static bool moves_with_sweep(const LdgDocument *document, const LdgPaintAim *aim, uint32_t layer)
{
    uint32_t own = ldg_paint_aim_layer(document, aim);
    return own == LDG_NO_INDEX ? !ldg_layer_has_parallax(ldg_document_layer(document, layer))
                               : ldg_layers_move_alike(document, own, layer);
}

static bool is_meant(const LdgDocument *document, const LdgPaintAim *aim, const LdgItem *item,
                     uint32_t layer)
{
    if (!ldg_item_has_face(item) || !moves_with_sweep(document, aim, layer))
        return false;
    if (aim->scope == LDG_SCOPE_LAYER)
        return layer == aim->layer;
    if (aim->scope == LDG_SCOPE_SELECTED) {
        for (uint32_t i = 0; i < aim->selected.count; i++)
            if (aim->selected.ids[i] == item->id)
                return true;
        return false;
    }
    /* Paint that scenery was given can be erased wherever it shows. */
    LdgCollision collision = ldg_item_collision(document, item);
    return collision == LDG_COLLISION_SOLID || collision == LDG_COLLISION_ONE_WAY ||
           (aim->erases && item->paint);
}

GArray *ldg_paint_aim_filter(const LdgDocument *document, const LdgPaintAim *aim, LdgIds items)
{
    GArray *taken = g_array_new(false, false, sizeof(LdgId));
    for (uint32_t i = 0; i < items.count; i++) {
        LdgLocation at;
        const LdgItem *item = ldg_document_locate(document, items.ids[i], &at);
        if (item && is_meant(document, aim, item, at.layer) &&
            ldg_item_is_selectable(document, item, at.layer))
            g_array_append_val(taken, item->id);
    }
    return taken;
}

/* ---- Why not. Each gives NULL if there is no such reason ---- */

static char *blame_receiver(const LdgDocument *document, uint32_t index)
{
    g_autoptr(GError) error = NULL;
    return ldg_receiver_check_unguarded(document, index, &error) ? NULL : g_strdup(error->message);
}

static char *blame_layer(const LdgDocumentLayer *layer)
{
    if (layer->visible && !layer->locked)
        return NULL;
    return g_strdup_printf(layer->locked ? _("The layer “%s” is locked: unlock it to paint there")
                                         : _("The layer “%s” is hidden: show it to paint there"),
                           layer->name ? layer->name : _("Unnamed layer"));
}

static char *blame_item(const LdgItem *item)
{
    if (!item->locked && !item->hidden)
        return NULL;
    if (!item->name)
        return g_strdup(item->locked ? _("The item here is locked: unlock it to paint on it")
                                     : _("The item here is hidden: show it to paint on it"));
    return g_strdup_printf(item->locked ? _("“%s” is locked: unlock it to paint on it")
                                        : _("“%s” is hidden: show it to paint on it"),
                           item->name);
}

/* `area` is in its own space. */
static char *blame_paint(const LdgDocument *document, const LdgItem *item, const LdgRegion *area)
{
    const LdgStrokes *strokes = item->paint ? item->paint->strokes : NULL;
    g_autoptr(GArray) near = ldg_strokes_find(strokes, ldg_region_box(area));
    for (guint i = near->len; i-- > 0;) {
        const LdgStroke *stroke = ldg_strokes_get(strokes, g_array_index(near, uint32_t, i));
        if (!ldg_receiver_is_guarded(document, stroke->receiver))
            continue;
        g_autoptr(LdgRegion) region = ldg_stroke_region(stroke);
        if (ldg_region_meets(area, region))
            return blame_receiver(document, stroke->receiver);
    }
    return blame_receiver(document, ldg_item_base_receiver(item));
}

char *ldg_paint_aim_dup_obstacle(const LdgDocument *document, const LdgPaintAim *aim)
{
    if (aim->receiver == LDG_NO_INDEX && !aim->erases)
        return g_strdup(_("Choose what to paint first, such as snow or mud"));
    if (aim->scope == LDG_SCOPE_SELECTED && !aim->selected.count)
        return g_strdup(_("Nothing is selected to paint on"));
    char *obstacle = blame_receiver(document, aim->receiver);
    return obstacle || aim->scope != LDG_SCOPE_LAYER
               ? obstacle
               : blame_layer(ldg_document_layer(document, aim->layer));
}

typedef struct {
    const LdgDocument *document;
    const LdgPaintAim *aim;
    LdgRegion *sweep;
    bool met_target, met_other;
} Search;

static char *examine(Search *search, const LdgItem *item, uint32_t layer)
{
    const LdgDocument *document = search->document;
    if (!ldg_item_has_face(item) ||
        !ldg_boxes_meet(ldg_item_paint_bounds(document, item), ldg_region_box(search->sweep)))
        return NULL;
    g_autoptr(LdgRegion) ground = ldg_item_ground(document, item);
    g_autoptr(LdgRegion) area = ldg_region_copy(search->sweep);
    ldg_region_map(area, ldg_affine_invert(ldg_affine_of(&item->transform)));
    if (!ldg_region_meets(ground, area))
        return NULL;
    if (!is_meant(document, search->aim, item, layer)) {
        search->met_other = true;
        return NULL;
    }
    search->met_target = true;
    char *reason = blame_layer(ldg_document_layer(document, layer));
    reason = reason ? reason : blame_item(item);
    return reason ? reason : blame_paint(document, item, area);
}

static const char *describe_miss(const Search *search)
{
    if (search->met_target && search->aim->receiver != LDG_NO_INDEX && search->aim->erases)
        return _("There is none of that receiver here to erase");
    if (search->met_target)
        return search->aim->erases ? _("There is no paint here to erase")
                                   : _("This is painted with that receiver already");
    if (search->aim->scope == LDG_SCOPE_SELECTED)
        return _("Nothing that is selected is here");
    if (search->aim->scope == LDG_SCOPE_LAYER)
        return _("The active layer has no polygon or object here");
    return search->met_other
               ? _("There is no ground here. To paint scenery, switch from Ground to Layer")
               : _("There is no ground here to paint");
}

char *ldg_paint_aim_dup_excuse(const LdgDocument *document, const LdgPaintAim *aim, LdgSweep sweep)
{
    g_autoptr(LdgRegion) area = ldg_sweep_region(sweep);
    Search search = {document, aim, area, false, false};
    char *reason = ldg_paint_aim_dup_obstacle(document, aim);
    for (uint32_t layer = document->layers->len; !reason && layer-- > 0;) {
        const LdgItemList *items = ldg_document_layer(document, layer)->items;
        uint32_t count = moves_with_sweep(document, aim, layer) ? ldg_item_list_count(items) : 0;
        while (!reason && count-- > 0)
            reason = examine(&search, ldg_item_list_get(items, count), layer);
    }
    return reason ? reason : g_strdup(describe_miss(&search));
}
