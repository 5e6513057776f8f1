/* The editable level. A document never changes once it is shared: an edit gives a new one, which
 * has all that the edit left alone in common with the old. So any thread may hold one. */
#ifndef LDG_DOCUMENT_H
#define LDG_DOCUMENT_H

#include "lap.h"
#include "ledgework.h"

#include <glib.h>

/* Throughout: a NULL string is an absent one. `properties` is users' own data, as compact JSON text
 * of an object. Paths of pictures are relative to the document's folder, with forward slashes. */

typedef struct {
    char *name;
    LdgPoint size;
    char *image;
    LdgColor color_key; /* see LdgPicture */
    LdgColor color;     /* multiplies the image, or stands in for it */
    LdgCollision collision;
    LdgPoint *outline; /* collides as this, or as `size` if there are no points */
    uint32_t outline_count;
    char *properties;
} LdgModel;

typedef struct {
    char *name;
    LdgMovement movement;
    LdgColor color; /* of the built-in figure */
    char *properties;
} LdgKind;

/* A sort of ground that takes footprints. */
typedef struct {
    char *name;
    LdgColor tint;
    LdgScale intensity;
    LdgFixed fade; /* s */
    char *properties;
} LdgReceiver;

typedef struct {
    uint32_t receiver; /* in the document's receivers */
    LdgFixed radius;
    LdgPoint *points; /* in the item's own space */
    uint32_t point_count;
} LdgStroke;

/* Where an item takes footprints. */
typedef struct {
    uint32_t *receives; /* in the document's receivers: these cover the whole item */
    LdgStroke *strokes;
    uint32_t receive_count, stroke_count;
} LdgPaint;

typedef struct {
    LdgScale u, v;
} LdgUv;

typedef struct {
    LdgPoint *points;
    LdgColor *colors; /* one for each point, or NULL for `color` all over */
    LdgUv *uvs;       /* one for each point, or NULL to lay the texture by the three fields below */
    uint32_t point_count;
    LdgCollision collision;
    LdgColor color;
    char *texture;
    LdgPoint texture_size; /* of one repeat, in the item's own space */
    LdgPoint texture_offset;
    LdgAngle texture_rotation;
} LdgPolygonItem;

typedef struct {
    uint32_t model;    /* in the document's models */
    int32_t collision; /* an LdgCollision, or -1 for its model's */
    LdgColor tint;
} LdgObjectItem;

typedef struct {
    bool enabled;
    LdgId *via; /* markers to stand at, in order */
    uint32_t via_count;
    LdgFixed seconds; /* the length to aim for */
    uint32_t seed;
    LdgLap *lap; /* counted; NULL until one is generated */
} LdgPatrol;

typedef struct {
    uint32_t kind;    /* in the document's kinds */
    uint32_t changed; /* the fields that it takes from `changes`: see ldg_movement_merge() */
    LdgMovement changes;
    LdgPatrol patrol;
} LdgCharacterItem;

typedef struct {
    LdgId *needed_by; /* characters that must be able to get here */
    uint32_t needed_by_count;
} LdgMarkerItem;

typedef enum {
    LDG_ITEM_POLYGON,
    LDG_ITEM_OBJECT,
    LDG_ITEM_CHARACTER,
    LDG_ITEM_MARKER,
} LdgItemType;

/* Counted, and only as large as its type needs. It owns what it points to. */
typedef struct {
    LdgItemType type;
    LdgTransform transform; /* a character or a marker has only a position */
    LdgId id;
    char *name;
    char *properties;
    LdgPaint *paint; /* NULL for none */
    union {
        LdgPolygonItem *polygon;
        LdgObjectItem *object;
        LdgCharacterItem *character;
        LdgMarkerItem *marker;
    };
} LdgItem;

/* Either may be changed until it is put in a list. A new one has every default, and no id. */
LdgItem *ldg_item_new(LdgItemType type);
LdgItem *ldg_item_copy(const LdgItem *item);
LdgItem *ldg_item_ref(const LdgItem *item);
void ldg_item_unref(LdgItem *item);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgItem, ldg_item_unref)

/* A list in counted chunks, so that a changed copy costs one chunk. */
typedef struct LdgItemList LdgItemList;

uint32_t ldg_item_list_count(const LdgItemList *list);
const LdgItem *ldg_item_list_get(const LdgItemList *list, uint32_t index);

/* For a list whose document is not shared yet. Both take over the caller's count of `item`. */
void ldg_item_list_append(LdgItemList *list, LdgItem *item);
void ldg_item_list_set(LdgItemList *list, uint32_t index, LdgItem *item);

LdgItemList *ldg_item_list_new(void);
LdgItemList *ldg_item_list_copy(const LdgItemList *list);
void ldg_item_list_free(LdgItemList *list);

typedef struct {
    LdgId id;
    char *name;
    bool visible;
    LdgColor tint;
    LdgScale opacity;
    LdgScale parallax_x, parallax_y; /* unless both are 1, nothing in the layer collides */
    char *properties;
    LdgItemList *items; /* back to front */
} LdgDocumentLayer;

typedef struct {
    char *folder; /* absolute: where the paths of its pictures start. Not saved */
    char *name;
    LdgFilter filter;
    LdgBackground background;
    char *properties;
    GPtrArray *models;    /* LdgModel */
    GPtrArray *kinds;     /* LdgKind */
    GPtrArray *receivers; /* LdgReceiver */
    GPtrArray *layers;    /* LdgDocumentLayer, back to front */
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
LdgDocumentLayer *ldg_document_add_layer(LdgDocument *document, const char *name);

/* Gives an id to each layer and item that has none. Equal documents get equal ids. */
void ldg_document_derive_ids(LdgDocument *document);

/* ---- Reading and editing ---- */

/* Every item of one type, in order. The array lends them. */
GPtrArray *ldg_document_list_items(const LdgDocument *document, LdgItemType type);

/* NULL if there is none. It looks at every item. */
const LdgItem *ldg_document_find_item(const LdgDocument *document, LdgId id);

/* A document with each of `items` in the place of the one that has its id. */
LdgDocument *ldg_document_replace_items(const LdgDocument *document, LdgItem *const *items,
                                        uint32_t count);

/* The same level as it would lie in another folder: its paths lead to the same pictures. */
LdgDocument *ldg_document_rebase(const LdgDocument *document, const char *folder);

/* Its kind's movement, with its own changes. */
LdgMovement ldg_character_movement(const LdgDocument *document, const LdgItem *character);

/* A table whose keys point to ids. It owns neither keys nor values. */
GHashTable *ldg_id_table_new(void);

/* How the text form writes an id. */
#define LDG_ID_FORMAT "%08" G_GINT64_MODIFIER "x"

/* What to call an item in a message: its name, or else its id as the text form writes it. */
char *ldg_item_dup_label(const LdgItem *item);

#endif
