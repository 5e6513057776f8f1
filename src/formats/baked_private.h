/* What the parts of the baked JSON's writer share. */
#ifndef LDG_BAKED_PRIVATE_H
#define LDG_BAKED_PRIVATE_H

#include "flipbook.h"
#include "json_writer.h"
#include "text_out.h"

typedef struct {
    GString *out;
    const LdgShipment *shipment;
    const LdgContents *contents;
    const LdgFlipbooks *flipbooks;
    GPtrArray *items;    /* the document's LdgItems, by their numbers */
    GPtrArray *pictures; /* the LdgParcelFiles that have been referred to */
    GHashTable *numbers; /* from each of those to its place there, plus 1 */
} LdgBaking;

/* ---- baked_values.c. Each writes a member, unless it says otherwise ---- */

void ldg_baked_pair(GString *out, const char *key, LdgPoint pair, int32_t one);
void ldg_baked_box(GString *out, const char *key, LdgBox box);
void ldg_baked_switch(GString *out, const char *key, bool is_on);
void ldg_baked_color(GString *out, const char *key, LdgColor color);
void ldg_baked_id(GString *out, const char *key, LdgId id);

/* The word that the text form has for a value of the field `name`. */
void ldg_baked_choice(GString *out, const char *key, const LdgField *fields, const char *name,
                      int32_t value);

/* An entry of a list of numbers, without a space before it. */
void ldg_baked_entry(GString *out, int64_t value, int32_t one);

/* Starts a list whose entries have lines of their own, and then an object in one. */
void ldg_baked_open_lines(GString *out, const char *key, int depth);
void ldg_baked_open_entry(GString *out, int depth);

/* Plain values, with the declared ones' defaults. Nothing if there are none. */
void ldg_baked_properties(GString *out, const char *text, const char *declares);

/* Its place in the file's "pictures". Nothing for LDG_NO_INDEX, or for one that is missing, which
 * gives false. */
bool ldg_baked_file(LdgBaking *baking, const char *key, const LdgParcelFile *file);
bool ldg_baked_picture(LdgBaking *baking, const char *key, uint32_t picture);

/* "ticks", and "keys" as one flat list. */
void ldg_baked_cell_track(GString *out, const LdgCellTrack *track);

/* ---- The file's lists ---- */

void ldg_baked_layers(LdgBaking *baking);
void ldg_baked_animated_objects(LdgBaking *baking);
void ldg_baked_flipbooks(LdgBaking *baking);

/* Polygons, objects, decals, markers and characters, and then shapes. */
void ldg_baked_items(LdgBaking *baking);
void ldg_baked_outlines(LdgBaking *baking, const GArray *outlines);
void ldg_baked_receivers(LdgBaking *baking);

/* What one of the level's characters has beyond any other item. */
void ldg_baked_character(LdgBaking *baking, uint32_t index);

#endif
