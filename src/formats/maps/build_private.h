/* The parts of making a level of a map. */
#ifndef LDG_MAP_BUILD_PRIVATE_H
#define LDG_MAP_BUILD_PRIVATE_H

#include "roles.h"
#include "thing_shapes.h"

typedef struct {
    const LdgMap *map;
    const LdgMapRules *rules;
    LdgDocument *document; /* its models are the map's tiles, in their order */
    GPtrArray *warnings;
    GArray *parts;       /* LdgPart */
    GHashTable *names;   /* from the name of a marker or a character to how many want it */
    uint32_t collisions; /* bit n: something has LdgCollision n */
} LdgMapBuild;

/* Where the items of one of the map's layers go. */
typedef struct {
    const LdgMapLayer *layer;
    LdgItemList *items;
    LdgItemList *shapes; /* polygons, which only an editor draws */
} LdgMapTarget;

/* A thing that is to be a character, once all the ground is there. */
typedef struct {
    LdgMapThing thing; /* lent */
    LdgRuling ruling;
    const LdgMapLayer *layer;
    LdgItemList *items;
    uint32_t index; /* that it is to have there, but for those before it */
} LdgPart;

/* Takes the line, and drops one that is there already. */
void ldg_build_warn(const LdgMapBuild *build, char *line);

/* For each role that something of the layer has. */
void ldg_build_note_collision(LdgMapBuild *build, const LdgMapLayer *layer, LdgRole role);

/* ---- build_things.c ---- */

void ldg_build_models(const LdgMapBuild *build);
void ldg_build_thing(LdgMapBuild *build, const LdgMapTarget *target, const LdgMapThing *thing,
                     LdgRuling ruling);

LdgItem *ldg_build_new_object(const LdgMapBuild *build, const LdgMapThing *thing,
                              LdgCollision collision);

/* Gives an item the thing's name and its properties, with its type among them. */
void ldg_build_take_data(LdgItem *item, const LdgMapThing *thing);

/* Its own name, or else its type, or else `fallback`. Those that several have get their ids. */
char *ldg_build_dup_name(const LdgMapBuild *build, const LdgMapThing *thing, const char *fallback);
void ldg_build_count_names(LdgMapBuild *build);

/* ---- build_cells.c ---- */

bool ldg_build_cells(LdgMapBuild *build, const LdgMapTarget *target, GError **error);

/* ---- build_kinds.c ---- */

/* Adds the default kind, and gives each part's kind. */
uint32_t *ldg_build_kinds(const LdgMapBuild *build);

/* Where a part stands, and how large it is: 0, 0 for as large as its kind. A beat is a wide, bare
 * box that it walks up and down in. */
typedef struct {
    LdgPoint feet, size;
    LdgBox bounds;
    bool is_beat;
} LdgFigureBox;

LdgFigureBox ldg_part_measure(const LdgPart *part);

/* ---- build_routes.c ---- */

/* For each part, NULL or a GArray of the LdgPoints that it walks to. */
GPtrArray *ldg_build_find_routes(const LdgMapBuild *build);

/* ---- build_cast.c ---- */

void ldg_build_cast(const LdgMapBuild *build);

#endif
