/* Poses as cells of one picture, and which shows when, for engines that cannot pose a rig. */
#ifndef LDG_FLIPBOOK_H
#define LDG_FLIPBOOK_H

#include "cell_sheet.h"

/* A cell that shows from this tick until the next key. */
typedef struct {
    uint32_t tick;
    uint32_t cell;
    bool mirrored; /* about the feet */
} LdgCellKey;

typedef struct {
    uint32_t ticks; /* at least 1 */
    GArray *keys;   /* LdgCellKey, the first at tick 0 */
} LdgCellTrack;

/* Of the characters that have one animation, size and colour, or of the scenery that loops one
 * clip. */
typedef struct {
    const LdgCharacter *character; /* the first of them, or NULL for scenery */
    const LdgParcelFile *picture;
    LdgScale scale; /* its pixels for each px: of the world, or for scenery of the rig */
    GArray *cells;  /* LdgCell */
    /* LdgCellTrack: each of the animation's clips, played alone. Scenery has only its own. */
    GArray *clips;
} LdgFlipbook;

typedef struct {
    uint32_t flipbook; /* LDG_NO_INDEX if it has no animation, and then it has no keys */
    /* By the ticks of its lap, as its waypoints are. One that has no track loops these too. */
    LdgCellTrack track;
} LdgCharacterCells;

/* Its cells are in the rig's space, so draw them with the object's `placement`. */
typedef struct {
    uint32_t flipbook; /* LDG_NO_INDEX if it is too large for one, and has only its still */
    uint32_t offset;   /* ticks into the flipbook's one clip at tick 0 */
} LdgObjectCells;

typedef struct {
    GArray *books;      /* LdgFlipbook */
    GArray *characters; /* LdgCharacterCells: one for each of the level's */
    GArray *objects;    /* LdgObjectCells: empty, or one for each of its animated objects */
} LdgFlipbooks;

/* Those of the characters. It adds their pictures to the parcel, which has to outlive it. */
LdgFlipbooks *ldg_flipbooks_new(const LdgShipment *shipment, GError **error);

/* Those of the animated objects too. */
bool ldg_flipbooks_add_scenery(LdgFlipbooks *flipbooks, const LdgShipment *shipment,
                               GError **error);

void ldg_flipbooks_free(LdgFlipbooks *flipbooks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgFlipbooks, ldg_flipbooks_free)

#endif
