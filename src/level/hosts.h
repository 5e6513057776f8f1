/* What decals lie on. A decal's host is the item that its `on` names: the one that it follows. */
#ifndef LDG_HOSTS_H
#define LDG_HOSTS_H

#include "edit.h"

/* 0 if it has none, or is no decal. */
static inline LdgId ldg_item_host(const LdgItem *item)
{
    return item->type == LDG_ITEM_DECAL && item->decal->on_count ? item->decal->on[0] : 0;
}

/* For a decal that may be changed. 0 leaves it without one. */
void ldg_decal_set_host(LdgItem *decal, LdgId host);

/* For whoever builds a list, and gives its decals their hosts once they are in it. Until then, a
 * search by host passes over them. */
void ldg_item_list_note_hosts(LdgItemList *items);

/* The decals on any of `hosts`, lent. The document need not have the hosts. */
GPtrArray *ldg_document_list_decals_on(const LdgDocument *document, LdgIds hosts);

/* LdgIds: the items, and then those decals on them that are not among them. */
GArray *ldg_document_widen_to_decals(const LdgDocument *document, LdgIds items);

/* LdgIds: the items, without the decals whose hosts are among them. */
GArray *ldg_document_leave_out_carried(const LdgDocument *document, LdgIds items);

/* ---- A decal against a polygon or an object ---- */

/* Whether the item's face has the decal's middle. */
bool ldg_decal_is_centred_on(const LdgDocument *document, const LdgItem *decal,
                             const LdgItem *item);

/* Whether it has any of the decal's box. */
bool ldg_decal_overlaps(const LdgDocument *document, const LdgItem *decal, const LdgItem *item);

/* Whether the item takes the decal's receiver somewhere under its box. For a decal that has none,
 * whether the item shows at all. */
bool ldg_decal_is_received_by(const LdgDocument *document, const LdgItem *decal,
                              const LdgItem *item);

/* The items that a decal without a receiver falls on, besides its host. */
typedef struct {
    LdgId layer;
    bool collides;
} LdgKin;

LdgKin ldg_kin_of(const LdgDocument *document, LdgLocatedItem host);
bool ldg_is_of_kin(const LdgDocument *document, LdgLocatedItem item, LdgKin kin);

/* ---- The polygons and objects at a place ---- */

/* Of an edit as it stands. No polygon or object may come, go or move while it is in use. */
typedef struct LdgTerrain LdgTerrain;

LdgTerrain *ldg_terrain_new(LdgEdit *edit);
void ldg_terrain_free(LdgTerrain *terrain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTerrain, ldg_terrain_free)

/* The LdgLocatedItems whose bounds meet `box`, from front to back, in the layers that have the
 * parallax of `layer`. Animated objects take no decals, and are left out. */
GArray *ldg_terrain_list(const LdgTerrain *terrain, uint32_t layer, LdgBox box);

/* Gives a cut-out sprite its silhouette, and says whether that is news. See face.h. */
bool ldg_terrain_trace(LdgTerrain *terrain, const LdgItem *item);

/* The same for all of `near`, as ldg_terrain_list() gives them, that are of a host's kin. */
void ldg_terrain_trace_kin(LdgTerrain *terrain, const GArray *near, LdgLocatedItem host);

#endif
