/* What a sprite sheet describes, whichever tool made it: frames, and the orders to show them in.
 * flipbook.h makes a rig of it. docs/sheets.md says what is read. */
#ifndef LDG_ATLAS_H
#define LDG_ATLAS_H

#include "rig.h"
#include "rig_notes.h"

#define LDG_FLIPBOOK_RATE 10          /* frames in a second, where a file gives none */
#define LDG_MAX_ATLAS_STEPS (1 << 19) /* in all clips */
#define LDG_MAX_ATLAS_SLICES 1024

typedef struct {
    uint32_t frame;
    double seconds;
} LdgAtlasStep;

typedef struct {
    char *name;    /* no other clip has it */
    GArray *steps; /* LdgAtlasStep: at least one */
    bool loops;
    double stride; /* or 0 */
} LdgAtlasClip;

/* An event, at each moment that its frame comes up. */
typedef struct {
    uint32_t frame;
    char *name, *payload; /* the payload may be NULL */
} LdgAtlasCue;

/* A place in the untrimmed frames, from this frame until the next key's. */
typedef struct {
    uint32_t frame;
    double x, y;
} LdgAtlasMarkKey;

typedef struct {
    char *name;
    GArray *keys; /* LdgAtlasMarkKey by frame: at least one */
} LdgAtlasMark;

typedef enum {
    LDG_PIVOTS_NONE,  /* each frame's is its middle */
    LDG_PIVOTS_GIVEN, /* they line the frames up, and may be anywhere */
    LDG_PIVOTS_FEET,
    LDG_PIVOTS_BOXED, /* at the feet too, and the whole of a frame is as tall as the body */
} LdgPivots;

typedef struct {
    char *path;
    char *name;  /* from the file's */
    LdgRig *art; /* only pictures and frames, in the file's order. There is at least one frame */
    LdgPivots pivots;
    LdgSheetGrid grid;       /* of a plain picture */
    GArray *durations;       /* double: the seconds of each frame */
    GArray *clips;           /* LdgAtlasClip */
    GArray *cues;            /* LdgAtlasCue by frame */
    GArray *marks;           /* LdgAtlasMark */
    GHashTable *frame_names; /* from a name to the index of the first frame that has it */
    GHashTable *clip_names;  /* from a name to how many clips asked for it */
} LdgAtlas;

LdgAtlas *ldg_atlas_new(const char *path);
void ldg_atlas_free(LdgAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgAtlas, ldg_atlas_free)

/* It stays where it is until the next is added. */
LdgRigFrame *ldg_atlas_add_frame(LdgAtlas *atlas, const char *name, double seconds);

/* A name that is taken gets a number: "fall 2". The clip loops, and stays where it is until the
 * next is added. */
LdgAtlasClip *ldg_atlas_add_clip(LdgAtlas *atlas, const char *name);

/* For the frame's own time. */
void ldg_atlas_add_step(const LdgAtlas *atlas, LdgAtlasClip *clip, uint32_t frame);

/* A clip of each set of frames whose names differ only in a last number, from `first` on. */
void ldg_atlas_add_clips_by_name(LdgAtlas *atlas, uint32_t first);

/* Whether the numbers in its frames' names go backwards, as when a tool has sorted their keys. */
bool ldg_atlas_looks_reordered(const LdgAtlas *atlas);

/* The mark's place in that frame. */
LdgAtlasMarkKey ldg_atlas_mark_find(const LdgAtlasMark *mark, uint32_t frame);

/* Sets all of a rig's frame but its name, and adds the picture to the rig. */
void ldg_atlas_copy_frame(const LdgAtlas *atlas, uint32_t index, LdgRig *rig, LdgRigFrame *frame);

/* Refuses a frame that reaches outside its picture. */
bool ldg_check_frame_fits(const LdgJson *json, const cJSON *at, const LdgRigFrame *frame,
                          const LdgRigPicture *picture);

/* ---- A sheet's JSON. For a plain picture, see atlas_grid.h ---- */

bool ldg_atlas_is_json(const cJSON *root);

/* `json` is the file at `path`, and was parsed loosely. It gets the error. */
LdgAtlas *ldg_atlas_read_json(const LdgJson *json, const char *path, LdgRigNotes *notes);

/* What Aseprite adds under "meta", once the frames are read: tags, slices and the cels' data. */
bool ldg_atlas_read_aseprite(LdgAtlas *atlas, const LdgJson *json, const cJSON *meta,
                             LdgRigNotes *notes);

#endif
