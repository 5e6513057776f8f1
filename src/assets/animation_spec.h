/* How a kind or a model uses an artist's file. It is part of a level's source. */
#ifndef LDG_ANIMATION_SPEC_H
#define LDG_ANIMATION_SPEC_H

#include "ledgework_level.h"

#include <glib.h>

/* A row of the table of movement to clip, in the place of what the clips' names suggest. */
typedef struct {
    char *movement; /* such as "walk" */
    char *clip;     /* "" for none */
} LdgClipChoice;

/* A clip of a plain grid sheet. */
typedef struct {
    char *name;
    int32_t from, to; /* cells in reading order from 0, both included */
    LdgFixed rate;    /* frames in a second */
    bool loops;
} LdgGridClip;

#define LDG_MAX_SPEC_FRAMES 4096

/* A step of a clip that the level spells out, as for an animated tile. */
typedef struct {
    char *picture;         /* from the folder of the spec's file; NULL for that file */
    LdgPoint origin, size; /* in whole pixels of the picture */
    int32_t time;          /* ms */
} LdgSpecFrame;

#define LDG_MAX_MARKS 64 /* of one foot in one clip */
#define LDG_MAX_MARKED_CLIPS 1000

typedef enum {
    LDG_SIDE_LEFT,
    LDG_SIDE_RIGHT,
    LDG_SIDE_COUNT,
} LdgSide;

/* When each foot comes down, as rising parts of a clip's duration, so that they stay on their
 * frames if its rate changes. */
typedef struct {
    LdgScale parts[LDG_SIDE_COUNT][LDG_MAX_MARKS];
    uint32_t counts[LDG_SIDE_COUNT];
} LdgFootstepMarks;

/* A clip whose footsteps the level gives, in the place of the art's. */
typedef struct {
    char *clip;
    LdgFootstepMarks marks;
} LdgMarkedClip;

/* All zeros is the built-in figure for a kind, and no animation for a model. It owns what it points
 * to. Paths are relative to the document's folder. */
typedef struct {
    char *file;      /* a rig, a sheet's JSON, a DragonBones skeleton, or a grid's picture */
    char *rig;       /* which of the file's; with no file, "heavy" picks that built-in figure */
    char *network;   /* a file; NULL to make one from the clips' names and `choices` */
    char *clip;      /* a model's: what it loops; NULL for the first */
    LdgScale scale;  /* 0 to fit the body's height, or the model's size */
    LdgPoint offset; /* moves the art from where it would stand, in its own pixels */
    bool flipped;    /* the art faces the other way than its file says, which is right if silent */
    LdgClipChoice *choices;
    uint32_t choice_count;
    LdgMarkedClip *marked;
    uint32_t marked_count;
    /* For a picture, either its one clip: */
    LdgSpecFrame *frames;
    uint32_t frame_count;
    /* or its grid: */
    int32_t cell_width, cell_height, margin, spacing;
    LdgGridClip *grid_clips; /* with none, each row of cells is a clip */
    uint32_t grid_clip_count;
} LdgAnimationSpec;

LdgAnimationSpec ldg_animation_spec_copy(const LdgAnimationSpec *spec);

/* Leaves it all zeros. */
void ldg_animation_spec_clear(LdgAnimationSpec *spec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgAnimationSpec, ldg_animation_spec_clear)

/* NULL where a clip has the art's own. */
const LdgFootstepMarks *ldg_spec_get_footsteps(const LdgAnimationSpec *spec, const char *clip);
void ldg_spec_set_footsteps(LdgAnimationSpec *spec, const char *clip,
                            const LdgFootstepMarks *marks);

/* A text that only equal specs share. An empty string equals NULL. */
char *ldg_animation_spec_dup_key(const LdgAnimationSpec *spec);
bool ldg_animation_specs_equal(const LdgAnimationSpec *a, const LdgAnimationSpec *b);

#endif
