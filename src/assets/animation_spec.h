/* How a kind or a model uses an artist's file. It is part of a level's source. */
#ifndef LDG_ANIMATION_SPEC_H
#define LDG_ANIMATION_SPEC_H

#include "ledgework.h"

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
    /* For a picture: */
    int32_t cell_width, cell_height, margin, spacing;
    LdgGridClip *grid_clips; /* with none, each row of cells is a clip */
    uint32_t grid_clip_count;
} LdgAnimationSpec;

LdgAnimationSpec ldg_animation_spec_copy(const LdgAnimationSpec *spec);

/* Leaves it all zeros. */
void ldg_animation_spec_clear(LdgAnimationSpec *spec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgAnimationSpec, ldg_animation_spec_clear)

/* A text that only equal specs share. An empty string equals NULL. */
char *ldg_animation_spec_dup_key(const LdgAnimationSpec *spec);
bool ldg_animation_specs_equal(const LdgAnimationSpec *a, const LdgAnimationSpec *b);

#endif
