/* Giving an artist's files to a kind or a model, and what a form then changes of its animation. */
#ifndef LDG_ANIMATION_EDITS_H
#define LDG_ANIMATION_EDITS_H

#include "definition_art.h"
#include "figures.h"
#include "network.h"

/* A kind or a model. */
typedef struct {
    LdgDefinitionType type;
    uint32_t index;
} LdgArtOwner;

const LdgAnimationSpec *ldg_owner_get_animation(const LdgDocument *document, LdgArtOwner owner);

/* Its art, to choose clips from: if its network or its table keeps that from loading, it is the art
 * without them. NULL if its file cannot be read, and for a model that has none. */
LdgArt *ldg_owner_dup_clips(const LdgDocument *document, LdgArtOwner owner);

/* Takes a copy. */
void ldg_edit_set_animation(LdgEdit *edit, LdgArtOwner owner, const LdgAnimationSpec *spec);

/* ---- Files. Their paths are absolute, and lists end with NULL ---- */

/* Uses the animation among `paths`, and for a kind the network too. A description counts before
 * its pictures. An animation with faults is taken, to be mended on disk. Fails, naming a file, if
 * none is of either sort. The owner starts afresh, unless it is the same file or one that moved. */
bool ldg_edit_use_art(LdgEdit *edit, LdgArtOwner owner, const char *const *paths, GError **error);

/* The first model that plays that file, or else a new one, which is named for it and does not
 * collide. LDG_NO_INDEX, with an error that names the file, if there is nothing to play. */
uint32_t ldg_edit_adopt_animation(LdgEdit *edit, const char *path, GError **error);

/* Those of `paths` that stand for themselves, without the pictures and atlases of the others. */
GStrv ldg_leave_out_art_parts(const char *const *paths);

/* Whether it has the name of a file that describes an animation, as a picture does not. */
bool ldg_path_describes_art(const char *path);

/* ---- Changes to a copy of a spec, which ldg_edit_set_animation() then takes ---- */

/* If it had a file, it forgets all that went with that. */
void ldg_spec_use_figure(LdgAnimationSpec *spec, LdgFigure figure);

/* Another rig of the same file, whose clips are others too. */
void ldg_spec_use_rig(LdgAnimationSpec *spec, const char *rig);

/* NULL where it goes by the clips' names, and "" for no clip. */
const char *ldg_spec_get_choice(const LdgAnimationSpec *spec, const char *movement);
void ldg_spec_set_choice(LdgAnimationSpec *spec, const char *movement, const char *clip);

/* ---- What a form shows ---- */

typedef struct {
    /* For each of ldg_movement_clips: one of the art's clips, or LDG_NO_INDEX. */
    uint32_t guessed[LDG_MOVEMENT_CLIP_COUNT], used[LDG_MOVEMENT_CLIP_COUNT];
} LdgClipTable;

LdgClipTable ldg_read_clip_table(const LdgAnimationSpec *spec, const LdgArt *art);

/* Whether a kind's art has an error, or no clip for any movement. */
bool ldg_kind_art_needs_work(const LdgDocument *document, uint32_t index);

/* Whether a character among `items` has a marker to aim at, but art that cannot aim. */
bool ldg_any_aims_in_vain(const LdgDocument *document, LdgIds items);

/* In the art's order, so a place in it is a clip. `art` may be NULL. */
GStrv ldg_art_dup_clip_names(const LdgArt *art);

/* The scale at which it shows its art, also if that is fitted. */
LdgScale ldg_owner_measure_scale(const LdgDocument *document, LdgArtOwner owner);

#endif
