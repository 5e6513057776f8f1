/* The editable level. A document never changes once it is shared: an edit gives a new one, which
 * has all that the edit left alone in common with the old. So any thread may hold one. */
#ifndef LDG_DOCUMENT_H
#define LDG_DOCUMENT_H

#include "animations.h"
#include "lap.h"
#include "ledgework_level.h"
#include "wishes.h"

#include <glib.h>

/* Throughout: a NULL string is an absent one. `properties` is users' own data, as compact JSON text
 * of an object. Paths of pictures are relative to the document's folder, with forward slashes.
 *
 * A definition's `library` is the one of the document's `libraries` that it came from, or NULL for
 * the level's own. `declares` is compact JSON text of an object too: the properties that its items
 * have, as properties.h reads them. */

/* What a model's picture does when an object is scaled. */
typedef enum {
    LDG_SCALING_STRETCH,
    LDG_SCALING_REPEAT,     /* it keeps its size, and is laid from the top left */
    LDG_SCALING_NINE_SLICE, /* its borders keep their size, and the rest stretches */
} LdgScaling;

/* A part of an image, in its pixels times LDG_PIXEL. */
typedef struct {
    LdgPoint origin; /* the top left */
    LdgPoint size;   /* 0, 0 for the whole image */
} LdgImageFrame;

typedef struct {
    char *name;
    char *library;
    LdgPoint size;
    char *image;
    LdgColor color_key; /* see LdgPicture */
    LdgColor color;     /* multiplies the image, or stands in for it */
    LdgCollision collision;
    LdgPoint *outline; /* collides as this, or as `size` if there are no points */
    uint32_t outline_count;
    LdgPoint *silhouette; /* what coats and decals are clipped to; with no points, the outline */
    uint32_t silhouette_count;
    LdgImageFrame frame;
    LdgPoint image_size; /* in the same units. A frame needs it, since no picture is ever opened to
                            build a level */
    LdgScaling scaling;
    LdgBox borders;             /* the width of each, in the units of `size` */
    LdgAnimationSpec animation; /* with a file, it shows that in the place of its image */
    char *properties;
    char *declares;
} LdgModel;

typedef struct {
    char *name;
    char *library;
    LdgMovement movement;
    LdgWishes patrol; /* what its characters wish, unless they say otherwise */
    LdgSight sight;
    int32_t prints; /* the most that show at once behind each of its characters */
    bool paths;     /* an export holds the graph that its characters chase over */
    LdgColor color; /* of the built-in figure, and the dyed parts of a rig */
    LdgAnimationSpec animation;
    char *properties;
    char *declares;
} LdgKind;

/* What painted ground looks like in a game. */
typedef struct {
    char *texture;         /* NULL for the colour alone */
    LdgPoint texture_size; /* px of one repeat, however the item is scaled */
    LdgColor color;        /* multiplies the texture. A clear one is no coat */
    LdgFixed feather;      /* px over which its rim fades out */
    LdgFixed depth;        /* it lies only so many px under faces that look up; 0 for anywhere */
} LdgCoating;

/* What a running or landing foot throws up. */
typedef struct {
    int32_t count; /* of particles; 0 for none */
    char *picture; /* NULL for a soft disc */
    LdgColor color;
    LdgFixed size; /* px */
    LdgFixed time; /* s */
} LdgPuffing;

/* What a level may have of its own in a library's receiver. See overrides.h. */
typedef enum {
    LDG_OVERRIDE_TINT,
    LDG_OVERRIDE_INTENSITY,
    LDG_OVERRIDE_COLOR,
    LDG_OVERRIDE_COUNT,
} LdgOverride;

/* A sort of ground that takes footprints and decals. */
typedef struct {
    char *name;
    char *library;
    LdgColor tint;
    LdgScale intensity;
    LdgFixed fade;      /* s */
    char *left, *right; /* pictures of a print that points right; NULL for a plain dent */
    LdgPoint size;      /* of a print: along the surface, and down into it */
    LdgPuffing puff;
    LdgCoating coat;
    char *material;      /* for a game to pick sounds by; NULL for its name */
    LdgColor color;      /* of its overlay; a clear one stands for its tint */
    bool hidden, locked; /* for editing only */
    char *properties;
    uint32_t overridden; /* bit n: LdgOverride n is the level's own value, and not its library's */
    uint32_t inherited[LDG_OVERRIDE_COUNT]; /* the library's values of those, and otherwise 0 */
} LdgReceiver;

static inline LdgColor ldg_receiver_overlay_color(const LdgReceiver *receiver)
{
    return receiver->color & 0xff ? receiver->color : receiver->tint | 0xff;
}

typedef struct {
    uint32_t receiver; /* in the document's receivers */
    LdgFixed radius;
    LdgPoint *points; /* in the item's own space */
    uint32_t point_count;
    bool is_patch; /* the points are the outline of an area, and the radius is 0 */
} LdgStroke;

/* A counted list of them: see strokes.h. */
typedef struct LdgStrokes LdgStrokes;

/* Where an item takes footprints. */
typedef struct {
    uint32_t *receives; /* in the document's receivers: these cover the whole item */
    uint32_t receive_count;
    LdgStrokes *strokes; /* NULL for none */
} LdgPaint;

typedef struct {
    LdgScale u, v;
} LdgUv;

/* A band along the faces of a polygon that look up in the world: grass, or a cap of snow. It never
 * collides. Its lengths are the world's, however the polygon is scaled. */
typedef struct {
    char *picture; /* NULL for no strip */
    LdgColor tint;
    LdgFixed height;
    LdgFixed offset;    /* of its middle from the edge, outwards */
    LdgFixed length;    /* of one repeat of the picture */
    LdgAngle max_slope; /* the steepest face that has it */
} LdgStrip;

typedef struct {
    LdgPoint *points;
    LdgColor *colors; /* one for each point, or NULL for `color` all over */
    LdgUv *uvs;       /* one for each point, or NULL to lay the texture by the three fields below */
    LdgFixed *rounds; /* one for each point, or NULL: that corner's radius, 0 for a sharp one */
    LdgPoint *bends;  /* one for each point, or NULL: how far the middle of the edge from it to the
                         next is pulled away. The edge is then a parabola through that place */
    uint32_t point_count;
    LdgCollision collision;
    LdgColor color;
    char *texture;
    LdgPoint texture_size; /* of one repeat, in the item's own space */
    LdgPoint texture_offset;
    LdgAngle texture_rotation;
    LdgStrip strip;
} LdgPolygonItem;

/* LdgPoints in its own space, with its curves as the straight edges that a game gets. */
GArray *ldg_polygon_outline(const LdgPolygonItem *polygon);

/* The same as LdgCorners (shape.h), which tell the edge that each belongs to. */
GArray *ldg_polygon_corners(const LdgPolygonItem *polygon);

typedef struct {
    uint32_t model;    /* in the document's models */
    int32_t collision; /* an LdgCollision, or -1 for its model's */
    LdgColor tint;
} LdgObjectItem;

/* A model's picture, projected on other items. */
typedef struct {
    uint32_t model;    /* in the document's models */
    uint32_t receiver; /* in the document's receivers, or LDG_NO_INDEX */
    LdgId *on;         /* the item that it follows: a list of one or none */
    uint32_t on_count;
    LdgColor tint;
    LdgScale opacity;
    LdgBlend blend;
} LdgDecalItem;

/* It owns its lists, which come from g_malloc(). */
typedef struct {
    bool enabled;
    uint32_t changed;  /* bit n: it takes LdgWishField n from `changes`, and not from its kind */
    LdgWishes changes; /* read them through ldg_character_wishes() */
    uint32_t seed;
    LdgId *via;    /* markers to stand at, in order */
    LdgPin *stops; /* the pinned ones, in order */
    LdgLinkChoice *banned, *preferred;
    LdgId *stay_in, *keep_out; /* markers, whose boxes are the areas */
    uint32_t via_count, stop_count, banned_count, preferred_count, stay_in_count, keep_out_count;
    LdgLap *lap; /* counted; NULL until one is generated */
} LdgPatrol;

/* A copy with lists of its own. */
LdgPatrol ldg_patrol_copy(const LdgPatrol *patrol);
void ldg_patrol_clear(LdgPatrol *patrol);

/* Gives it a wish of its own, in the place of its kind's. */
void ldg_patrol_set_wish(LdgPatrol *patrol, LdgWishField field, int32_t value);

/* Goes back to its kind's. */
void ldg_patrol_reset_wish(LdgPatrol *patrol, LdgWishField field);

/* Puts in a copy of `pin`, with strings of its own, so that it is number `index`. */
void ldg_patrol_insert_pin(LdgPatrol *patrol, uint32_t index, const LdgPin *pin);
void ldg_patrol_remove_pin(LdgPatrol *patrol, uint32_t index);

LdgWishes ldg_default_wishes(void);
int32_t ldg_wishes_get(const LdgWishes *wishes, LdgWishField field);
void ldg_wishes_set(LdgWishes *wishes, LdgWishField field, int32_t value);

/* Whether a form is to offer that wish beside the others: only one that roams has a radius. */
bool ldg_wishes_heed(const LdgWishes *wishes, LdgWishField field);

typedef struct {
    uint32_t kind;    /* in the document's kinds */
    uint32_t changed; /* the fields that it takes from `changes`: see ldg_movement_merge() */
    LdgMovement changes;
    LdgPatrol patrol;
    LdgId *aim; /* the marker that it aims at: a list of one or none */
    uint32_t aim_count;
    bool faces_left, hovers; /* while it has no lap. One that hovers stays where it was put */
} LdgCharacterItem;

typedef struct {
    LdgId *needed_by; /* characters that must be able to get here */
    uint32_t needed_by_count;
    LdgPoint size;    /* 0, 0 for a point; otherwise an area, centred on its position */
    char **opens;     /* names of doors, ending with NULL; NULL for none */
    uint32_t granted; /* the fields that its taker gets from `grants`: see ldg_movement_grant() */
    LdgMovement grants;
    uint32_t becomes; /* in the document's kinds, or LDG_NO_INDEX */
    LdgId *needs;     /* pickups without which nobody should get here */
    uint32_t need_count;
} LdgMarkerItem;

/* Whether it is a key or an ability. */
static inline bool ldg_marker_is_pickup(const LdgMarkerItem *marker)
{
    return marker->opens || marker->granted || marker->becomes != LDG_NO_INDEX;
}

/* How an item moves. The members of a group that moves each have the same, about one pivot. It
 * owns its steps, and their events are NULL or its own. item_sequence.h has more. */
typedef struct {
    LdgPlayMode play;
    LdgFixed offset;        /* s */
    LdgPoint pivot;         /* in the item's own space */
    LdgAngle axis;          /* from the item's own */
    LdgSequenceStep *steps; /* their `start` and `ticks` are not kept up */
    uint32_t step_count;
} LdgItemSequence;

typedef enum {
    LDG_ITEM_POLYGON,
    LDG_ITEM_OBJECT,
    LDG_ITEM_CHARACTER,
    LDG_ITEM_MARKER,
    LDG_ITEM_DECAL,
} LdgItemType;

/* Counted, and only as large as its type needs. It owns what it points to. */
typedef struct {
    LdgItemType type;
    LdgTransform transform; /* a character or a marker has only a position */
    LdgId id;
    LdgId group; /* shared by the members of a group, or 0. Groups do not nest */
    /* A copy of a prefab is stored as a group of ordinary items, each of which has these two. */
    LdgId member;        /* the id of the prefab's item that it is a copy of, or 0 */
    uint32_t prefab;     /* in the document's prefabs, or LDG_NO_INDEX */
    bool locked, hidden; /* for editing only: a game gets the item all the same */
    char *name;
    char *properties;
    LdgPaint *paint; /* NULL for none, like the next two. Only polygons and objects have them */
    LdgItemSequence *sequence;
    char *door; /* it is there until a door of this name is opened */
    union {
        LdgPolygonItem *polygon;
        LdgObjectItem *object;
        LdgCharacterItem *character;
        LdgMarkerItem *marker;
        LdgDecalItem *decal;
    };
} LdgItem;

/* Whether it can be painted, and have decals on it. */
static inline bool ldg_item_has_face(const LdgItem *item)
{
    return item->type == LDG_ITEM_POLYGON || item->type == LDG_ITEM_OBJECT;
}

/* An object's or a decal's, in the document's models. LDG_NO_INDEX for any other item. */
static inline uint32_t ldg_item_model(const LdgItem *item)
{
    if (item->type == LDG_ITEM_DECAL)
        return item->decal->model;
    return item->type == LDG_ITEM_OBJECT ? item->object->model : LDG_NO_INDEX;
}

static inline bool ldg_item_has_model(const LdgItem *item)
{
    return ldg_item_model(item) != LDG_NO_INDEX;
}

/* Either may be changed until it is put in a list. A new one has every default, and no id. */
LdgItem *ldg_item_new(LdgItemType type);
LdgItem *ldg_item_copy(const LdgItem *item);
LdgItem *ldg_item_ref(const LdgItem *item);
void ldg_item_unref(LdgItem *item);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgItem, ldg_item_unref)

/* A changed copy of one shares nearly all of it. item_list.h has more. */
typedef struct LdgItemList LdgItemList;

uint32_t ldg_item_list_count(const LdgItemList *list);
const LdgItem *ldg_item_list_get(const LdgItemList *list, uint32_t index);

/* For a list whose document is not shared yet. Both take over the caller's count of `item`. */
void ldg_item_list_append(LdgItemList *list, LdgItem *item);
void ldg_item_list_set(LdgItemList *list, uint32_t index, LdgItem *item);

LdgItemList *ldg_item_list_new(void);
LdgItemList *ldg_item_list_copy(const LdgItemList *list);
void ldg_item_list_free(LdgItemList *list);

/* Items to place together, again and again. */
typedef struct {
    char *name;
    char *library;
    /* Back to front, in the prefab's own space. Their ids are unique within it, and their
     * references lead to each other. None has a lap, or is a copy of a prefab. */
    LdgItemList *items;
} LdgPrefab;

typedef struct {
    LdgId id;
    char *name;
    bool visible;
    bool locked; /* for editing only */
    LdgColor tint;
    LdgScale opacity;
    LdgScale parallax_x, parallax_y; /* unless both are 1, nothing in the layer collides */
    char *properties;
    LdgItemList *items; /* back to front */
} LdgDocumentLayer;

/* Where an imported level came from, so that it can be refreshed. All NULL for any other. */
typedef struct {
    char *source;             /* the map's path, like those of pictures */
    char *rules;              /* compact JSON text of an object, which formats/ reads */
    struct LdgLedger *ledger; /* counted: see ledger.h */
} LdgOrigin;

typedef struct {
    char *folder; /* absolute: where the paths of its pictures start. Not saved */
    char *name;
    LdgFilter filter;
    LdgBackground background;
    LdgPoint screen; /* the size of the game's screen */
    char *properties;
    LdgOrigin origin;
    GPtrArray *libraries; /* char *: paths, like those of pictures */
    GPtrArray *models;    /* LdgModel */
    GPtrArray *kinds;     /* LdgKind */
    GPtrArray *receivers; /* LdgReceiver */
    GPtrArray *prefabs;   /* LdgPrefab */
    GPtrArray *layers;    /* LdgDocumentLayer, back to front */

    LdgAnimations *animations; /* a cache that it shares with all that are made from it */
    struct LdgScores *scores;  /* another */
    struct LdgTotals *totals;  /* edit_check.c's note, or NULL. Not saved, and not copied */
} LdgDocument;

LdgDocument *ldg_document_ref(const LdgDocument *document);
void ldg_document_unref(LdgDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgDocument, ldg_document_unref)

/* ---- Building one, before it is shared ----
 * What these give has every default, and belongs to the document. Strings and arrays that the
 * caller puts in come from g_malloc(), and belong to the document too. */

LdgDocument *ldg_document_new(const char *folder);
LdgModel *ldg_document_add_model(LdgDocument *document, const char *name);
LdgKind *ldg_document_add_kind(LdgDocument *document, const char *name);
LdgReceiver *ldg_document_add_receiver(LdgDocument *document, const char *name);
LdgPrefab *ldg_document_add_prefab(LdgDocument *document, const char *name);
LdgDocumentLayer *ldg_document_add_layer(LdgDocument *document, const char *name);

/* Leaves it all NULL. */
void ldg_origin_clear(LdgOrigin *origin);

/* Gives an id to each layer and item that has none. Equal documents get equal ids. */
void ldg_document_derive_ids(LdgDocument *document);

/* ---- Reading and editing ---- */

static inline const LdgDocumentLayer *ldg_document_layer(const LdgDocument *document,
                                                         uint32_t layer)
{
    return g_ptr_array_index(document->layers, layer);
}

static inline bool ldg_layer_has_parallax(const LdgDocumentLayer *layer)
{
    return layer->parallax_x != LDG_SCALE_ONE || layer->parallax_y != LDG_SCALE_ONE;
}

/* Every item of one type, in order. The array lends them. */
GPtrArray *ldg_document_list_items(const LdgDocument *document, LdgItemType type);

/* NULL if there is none. */
const LdgItem *ldg_document_find_item(const LdgDocument *document, LdgId id);

/* A document with each of `items` in the place of the one that has its id. */
LdgDocument *ldg_document_replace_items(const LdgDocument *document, LdgItem *const *items,
                                        uint32_t count);

/* The same level as it would lie in another folder: its paths lead to the same pictures. */
LdgDocument *ldg_document_rebase(const LdgDocument *document, const char *folder);

/* Its kind's movement, with its own changes. */
LdgMovement ldg_character_movement(const LdgDocument *document, const LdgItem *character);

/* Its kind's wishes, with its own changes. */
LdgWishes ldg_character_wishes(const LdgDocument *document, const LdgItem *character);

/* A table whose keys point to ids. It owns neither keys nor values. */
GHashTable *ldg_id_table_new(void);

/* How the text form writes an id. */
#define LDG_ID_FORMAT "%08" G_GINT64_MODIFIER "x"

/* What to call an item in a message: its name, or else its id as the text form writes it. */
char *ldg_item_dup_label(const LdgItem *item);

#endif
