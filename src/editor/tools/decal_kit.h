/* The Decal tool's settings, which last as long as the bench, and its row of options. */
#ifndef LDG_DECAL_KIT_H
#define LDG_DECAL_KIT_H

#include "decals.h"
#include "shelf.h"

/* A picture that comes with the program, and how it is best put on. */
typedef struct {
    const char *file, *label; /* the second is marked with N_() */
    LdgBlend blend;
    int size;  /* px */
    int turns; /* degrees, either way */
} LdgReadyDecal;

#define LDG_READY_DECAL_COUNT 6
extern const LdgReadyDecal ldg_ready_decals[LDG_READY_DECAL_COUNT];

typedef struct {
    LdgBench *bench;
    LdgAsset *ready[LDG_READY_DECAL_COUNT];
    char *folder;   /* that those lie in */
    int chosen;     /* of those, for when the shelf has no picture or model chosen */
    char *receiver; /* its name, or NULL for any ground */
    bool rubs_out;
    int size; /* px: of the longer side */
    LdgAngle rotation;
    bool is_flipped;
    LdgColor tint;
    int opacity; /* percent */
    int blend;   /* an LdgBlend */

    /* Along a drag. */
    double spacing;     /* as a share of the size */
    LdgScatter scatter; /* its spacing is not used */
    LdgScale tint_spread;
} LdgDecalKit;

LdgDecalKit *ldg_bench_get_decal_kit(LdgBench *bench);

/* Lent: the shelf's chosen picture or model, or else a ready-made one. */
LdgAsset *ldg_decal_kit_get_picture(LdgDecalKit *kit);

/* Lent. */
LdgAsset *ldg_decal_kit_get_ready(LdgDecalKit *kit, int index);

/* With the settings that suit it. The shelf then has nothing chosen. */
void ldg_decal_kit_choose_ready(LdgDecalKit *kit, int index);

/* Its place in the level, or LDG_NO_INDEX for any ground. */
uint32_t ldg_decal_kit_find_receiver(const LdgDecalKit *kit);

/* It shows the settings again when the bench is refreshed. */
GtkWidget *ldg_decal_options_new(LdgDecalKit *kit);

/* Steps the size for [ and ], and says whether it did. */
bool ldg_decal_options_offer_key(GtkWidget *options, guint key);

extern const LdgToolClass ldg_decal_tool;

#endif
