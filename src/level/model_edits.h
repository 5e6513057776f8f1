/* Models that are made of pictures, and the objects that show them. */
#ifndef LDG_MODEL_EDITS_H
#define LDG_MODEL_EDITS_H

#include "edit.h"
#include "sheet.h"

/* A picture's file, or one frame of it. */
typedef struct {
    const char *path;      /* absolute */
    LdgPatch frame;        /* in its pixels; of no width for all of it */
    const LdgSheet *sheet; /* the file, if it is open already; or NULL */
} LdgArtwork;

LdgSheet *ldg_artwork_open(LdgArtwork artwork, GError **error);

/* The shape that a new model collides as. */
typedef enum {
    LDG_FIT_TRACED,
    LDG_FIT_BOX,
} LdgFit;

/* From 0 for a few points to 1 for every bump. */
#define LDG_DEFAULT_DETAIL 0.5

/* The path that a document keeps for a file. */
char *ldg_document_dup_path_to(const LdgDocument *document, const char *file);

LdgPatch ldg_model_get_frame(const LdgModel *model);

/* In its own space, which has its origin in the middle. */
LdgBox ldg_model_get_box(const LdgModel *model);

/* The first model that shows it, or LDG_NO_INDEX. */
uint32_t ldg_document_find_artwork(const LdgDocument *document, LdgArtwork artwork);

/* That model, or else a new one as large as the artwork and named for its file. LDG_NO_INDEX, with
 * an error that names the file, if that cannot be read. */
uint32_t ldg_edit_adopt_artwork(LdgEdit *edit, LdgArtwork artwork, LdgFit fit,
                                LdgCollision collision, GError **error);

/* Fewer than three points, or the corners of its box, make it collide as its box. */
void ldg_edit_outline_model(LdgEdit *edit, uint32_t index, const LdgPoint *points, uint32_t count);

/* It becomes solid if it has art and did not collide, since its outline would be idle. */
void ldg_edit_make_model_collide(LdgEdit *edit, uint32_t index);

/* `sheet` is the model's picture. A silhouette is traced anew too. */
void ldg_edit_trace_model(LdgEdit *edit, uint32_t index, const LdgSheet *sheet, double detail);

/* Its outline, its silhouette, its borders and its objects' paint stay where they are on its
 * picture. */
void ldg_edit_resize_model(LdgEdit *edit, uint32_t index, LdgPoint size);

/* Borders that would cross are narrowed: the right for the left, and the bottom for the top. */
void ldg_edit_set_model_borders(LdgEdit *edit, uint32_t index, LdgBox borders);

/* A model that gets nine slices and has no borders gets some. */
void ldg_edit_set_model_scaling(LdgEdit *edit, uint32_t index, LdgScaling scaling);

/* In front of all in the layer. */
LdgId ldg_edit_add_object(LdgEdit *edit, uint32_t layer, uint32_t model, LdgTransform transform);

/* It follows its model if that collides in this way, and otherwise overrides it. */
void ldg_edit_set_object_collision(LdgEdit *edit, LdgId object, LdgCollision collision);

/* For an object or a decal. It keeps its scale, and its paint keeps its place within its box. */
void ldg_edit_set_item_model(LdgEdit *edit, LdgId id, uint32_t model);

/* For the objects and decals among `items`. Each is scaled to stay as large as it was. */
void ldg_edit_replace_model(LdgEdit *edit, LdgIds items, uint32_t model);

#endif
