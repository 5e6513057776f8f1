#include "rehosting.h"

#include "difference.h"
#include "hosts.h"
#include "item_geometry.h"
#include "selectable.h"

#include <string.h>

/* A decal that is looking for a host. */
typedef struct {
    const LdgDocument *document, *base;
    const LdgItem *decal;
    uint32_t layer;
    LdgLocatedItem host; /* with no item, if it has none or that is gone */
    LdgKin kin;          /* by its host, or the one that is gone. In no layer, if it had none */
    GArray *near;        /* LdgLocatedItem: what its bounds meet, from front to back */
} Seeker;

static void clear_seeker(Seeker *seeker)
{
    g_clear_pointer(&seeker->near, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Seeker, clear_seeker)

static LdgLocatedItem locate(const LdgDocument *document, LdgId id)
{
    LdgLocatedItem found = {0};
    found.item = ldg_document_locate(document, id, &found.location);
    return found;
}

static Seeker start_seeking(const LdgEdit *edit, const LdgTerrain *terrain, LdgLocatedItem decal)
{
    Seeker seeker = {.document = ldg_edit_peek(edit),
                     .base = ldg_edit_get_base(edit),
                     .decal = decal.item,
                     .layer = decal.location.layer};
    seeker.host = locate(seeker.document, ldg_item_host(decal.item));
    LdgLocatedItem old = locate(seeker.base, ldg_item_host(decal.item));
    if (seeker.host.item)
        seeker.kin = ldg_kin_of(seeker.document, seeker.host);
    else if (old.item)
        seeker.kin = ldg_kin_of(seeker.base, old);
    if (seeker.kin.layer)
        seeker.kin.layer = ldg_document_layer(seeker.document, seeker.layer)->id;
    seeker.near =
        ldg_terrain_list(terrain, seeker.layer, ldg_item_bounds(seeker.document, decal.item));
    return seeker;
}

typedef bool (*Test)(const Seeker *seeker, LdgLocatedItem item);
typedef bool (*Contact)(const LdgDocument *document, const LdgItem *decal, const LdgItem *item);

static bool takes(const Seeker *seeker, const LdgItem *item, Contact touches)
{
    return item && touches(seeker->document, seeker->decal, item) &&
           ldg_decal_is_received_by(seeker->document, seeker->decal, item);
}

/* With no item, if there is none. */
static LdgLocatedItem find_foremost(const Seeker *seeker, Test passes, Contact touches)
{
    for (guint i = 0; i < seeker->near->len; i++) {
        LdgLocatedItem near = g_array_index(seeker->near, LdgLocatedItem, i);
        if (passes(seeker, near) && takes(seeker, near.item, touches))
            return near;
    }
    return (LdgLocatedItem){0};
}

/* What has its middle comes before what has only its rim, and its host before any other. */
static LdgLocatedItem choose(const Seeker *seeker, Test for_middle, Test for_rim)
{
    if (takes(seeker, seeker->host.item, ldg_decal_is_centred_on))
        return seeker->host;
    LdgLocatedItem found = find_foremost(seeker, for_middle, ldg_decal_is_centred_on);
    if (found.item)
        return found;
    if (takes(seeker, seeker->host.item, ldg_decal_overlaps))
        return seeker->host;
    found = find_foremost(seeker, for_rim, ldg_decal_is_centred_on);
    return found.item ? found : find_foremost(seeker, for_rim, ldg_decal_overlaps);
}

static void put_on(LdgEdit *edit, const Seeker *seeker, LdgLocatedItem host)
{
    LdgId id = seeker->decal->id;
    if (host.item == seeker->host.item)
        return;
    ldg_decal_set_host(ldg_edit_item(edit, id), host.item->id);
    if (host.location.layer != seeker->layer)
        ldg_edit_move_items(edit, (LdgIds){&id, 1},
                            (LdgLocation){host.location.layer, LDG_NO_INDEX});
}

/* Whether it falls there with the host that it has. */
static bool is_in_reach(const Seeker *seeker, LdgLocatedItem item)
{
    return seeker->decal->decal->receiver != LDG_NO_INDEX ||
           ldg_is_of_kin(seeker->document, item, seeker->kin);
}

/* ---- Hosts that went ---- */

static bool is_reshaped(const LdgItem *before, const LdgItem *after)
{
    if (!before || !after || before == after || after->type != LDG_ITEM_POLYGON)
        return false;
    const LdgPolygonItem *a = before->polygon, *b = after->polygon;
    return a->point_count != b->point_count ||
           memcmp(a->points, b->points, a->point_count * sizeof *a->points) != 0;
}

/* A merge may leave its host's place to a polygon of another layer or collision. */
static bool is_heir(const Seeker *seeker, LdgLocatedItem item)
{
    return is_in_reach(seeker, item) ||
           is_reshaped(locate(seeker->base, item.item->id).item, item.item);
}

/* The LdgIds of hosts that are gone, or that may have lost a part to a new polygon. */
static GArray *list_losses(const LdgDocument *document, const GArray *changes)
{
    const LdgItemChange *all = (const void *)changes->data;
    bool has_new_polygons = false;
    for (guint i = 0; i < changes->len; i++)
        has_new_polygons |= !all[i].before && all[i].after->type == LDG_ITEM_POLYGON;
    GArray *hosts = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (guint i = 0; i < changes->len; i++) {
        const LdgItem *before = all[i].before, *after = all[i].after;
        LdgId own = after ? ldg_item_host(after) : 0; /* which this edit may have added, too */
        if (after ? has_new_polygons && is_reshaped(before, after) : ldg_item_has_face(before))
            g_array_append_vals(hosts, &before->id, 1);
        else if (own && !locate(document, own).item)
            g_array_append_val(hosts, own);
    }
    return hosts;
}

void ldg_rehost_bereft(LdgEdit *edit, const GArray *changes)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    g_autoptr(GArray) hosts = list_losses(document, changes);
    g_autoptr(GPtrArray) decals = ldg_document_list_decals_on(document, ldg_ids_of(hosts));
    if (decals->len == 0)
        return;
    g_autoptr(LdgTerrain) terrain = ldg_terrain_new(edit);
    g_autoptr(GArray) lost = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (guint i = 0; i < decals->len; i++) {
        LdgId id = ((const LdgItem *)decals->pdata[i])->id;
        g_auto(Seeker) seeker = start_seeking(edit, terrain, locate(document, id));
        LdgLocatedItem heir = choose(&seeker, is_heir, is_heir);
        if (heir.item)
            put_on(edit, &seeker, heir);
        else if (!seeker.host.item)
            g_array_append_val(lost, id);
    }
    ldg_edit_remove_items(edit, ldg_ids_of(lost));
}

/* ---- Decals that went ---- */

static bool is_open(const Seeker *seeker, LdgLocatedItem item)
{
    return ldg_item_is_selectable(seeker->document, item.item, item.location.layer) ||
           (item.location.layer == seeker->layer && is_in_reach(seeker, item));
}

/* So a decal on the rim of the ground does not slip off it, on to the backdrop. */
static bool is_open_beside(const Seeker *seeker, LdgLocatedItem item)
{
    return is_open(seeker, item) && is_in_reach(seeker, item);
}

/* One that it only lay behind does not take it for a nudge. */
static bool is_newly_before_host(const Seeker *seeker, LdgLocatedItem item)
{
    LdgLocation own = item.location, host = seeker->host.location;
    if (own.layer != host.layer ? own.layer < host.layer : own.index <= host.index)
        return false;
    const LdgItem *was = locate(seeker->base, seeker->decal->id).item;
    return is_open(seeker, item) &&
           !(was && ldg_decal_is_centred_on(seeker->document, was, item.item));
}

static LdgLocatedItem choose_for_stray(const Seeker *seeker)
{
    LdgLocatedItem found = find_foremost(seeker, seeker->host.item ? is_newly_before_host : is_open,
                                         ldg_decal_is_centred_on);
    return found.item ? found : choose(seeker, is_open_beside, is_open);
}

void ldg_rehost_strays(LdgEdit *edit, LdgIds decals)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    g_autoptr(GArray) strays = ldg_document_locate_all(document, decals);
    if (strays->len == 0)
        return;
    g_autoptr(LdgTerrain) terrain = ldg_terrain_new(edit);
    for (guint i = 0; i < strays->len; i++) {
        LdgId id = g_array_index(strays, LdgLocatedItem, i).item->id;
        g_auto(Seeker) seeker = start_seeking(edit, terrain, locate(document, id));
        LdgLocatedItem host = choose_for_stray(&seeker);
        while (host.item && ldg_terrain_trace(terrain, host.item))
            host = choose_for_stray(&seeker);
        if (!host.item)
            continue;
        if (seeker.decal->decal->receiver == LDG_NO_INDEX)
            ldg_terrain_trace_kin(terrain, seeker.near, host);
        put_on(edit, &seeker, host);
    }
}
