/* Characters' poses as cells of one picture, for engines that cannot pose a rig. */
#ifndef LDG_FLIPBOOK_H
#define LDG_FLIPBOOK_H

#include "export_writer.h"

/* One pose, facing right. All in the picture's pixels. */
typedef struct {
    int x, y, width, height;
    int feet_x, feet_y; /* from its top left to the character's position */
} LdgCell;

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

/* Of the characters that have one animation, size and colour. */
typedef struct {
    const LdgCharacter *character; /* the first of them */
    const LdgParcelFile *picture;
    LdgScale scale; /* its pixels for each of the world's */
    GArray *cells;  /* LdgCell */
    GArray *clips;  /* LdgCellTrack: each of the animation's clips, played alone */
} LdgFlipbook;

typedef struct {
    uint32_t flipbook; /* LDG_NO_INDEX if it has no animation, and then it has no keys */
    /* By the ticks of its lap, as its waypoints are. One that has no track loops these too. */
    LdgCellTrack track;
} LdgCharacterCells;

typedef struct {
    GArray *books;      /* LdgFlipbook */
    GArray *characters; /* LdgCharacterCells: one for each of the level's */
} LdgFlipbooks;

/* Adds their pictures to the parcel. The shipment has to outlive the result. */
LdgFlipbooks *ldg_flipbooks_new(const LdgShipment *shipment, GError **error);
void ldg_flipbooks_free(LdgFlipbooks *flipbooks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgFlipbooks, ldg_flipbooks_free)

#endif
