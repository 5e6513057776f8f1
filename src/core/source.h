/* A level as flat tables of plain rows: what a .ldg file holds, and what a level is built from.
 *
 * Rows own the rows of other tables by counting them: the first layer's items come first in the
 * table of items, then the second's, and so on. schema.c gives each field's range and default. */
#ifndef LDG_SOURCE_H
#define LDG_SOURCE_H

#include "curve.h"
#include "fixed.h"
#include "graph_rows.h"
#include "network_rows.h"

typedef enum {
    LDG_TABLE_LEVEL,              /* LdgLevelRow: exactly one */
    LDG_TABLE_PICTURES,           /* LdgPictureRow */
    LDG_TABLE_MODELS,             /* LdgModelRow */
    LDG_TABLE_MODEL_POINTS,       /* LdgPoint */
    LDG_TABLE_KINDS,              /* LdgKindRow */
    LDG_TABLE_KIND_SETTINGS,      /* LdgSettingRow */
    LDG_TABLE_RECEIVERS,          /* LdgReceiverRow */
    LDG_TABLE_LAYERS,             /* LdgLayerRow */
    LDG_TABLE_ITEMS,              /* LdgItemRow */
    LDG_TABLE_RECEIVES,           /* uint32_t: in the receivers */
    LDG_TABLE_STROKES,            /* LdgStrokeRow */
    LDG_TABLE_STROKE_POINTS,      /* LdgPoint */
    LDG_TABLE_POLYGONS,           /* LdgPolygonRow: one for each item of that type */
    LDG_TABLE_POLYGON_POINTS,     /* LdgPoint */
    LDG_TABLE_POLYGON_COLORS,     /* LdgColor */
    LDG_TABLE_POLYGON_UVS,        /* LdgUvRow */
    LDG_TABLE_OBJECTS,            /* LdgObjectRow: one for each item of that type */
    LDG_TABLE_MARKERS,            /* LdgMarkerRow: one for each item of that type */
    LDG_TABLE_NEEDED_BY,          /* LdgId */
    LDG_TABLE_CHARACTERS,         /* LdgCharacterRow: one for each item of that type */
    LDG_TABLE_CHARACTER_SETTINGS, /* LdgSettingRow */
    LDG_TABLE_VIA,                /* LdgId */
    LDG_TABLE_STOPS,              /* LdgStop */
    LDG_TABLE_STEPS,              /* LdgStep */
    LDG_TABLE_RUNS,               /* LdgInputRun */
    LDG_TABLE_TRACKS,             /* LdgFrame */
    LDG_TABLE_POLYGON_ROUNDS,     /* LdgFixed */
    LDG_TABLE_POLYGON_BENDS,      /* LdgPoint */
    LDG_TABLE_LIBRARIES,          /* LdgLibraryRow */
    LDG_TABLE_PREFABS,            /* LdgPrefabRow */
    LDG_TABLE_KIND_WISHES,        /* LdgSettingRow */
    LDG_TABLE_CHARACTER_WISHES,   /* LdgSettingRow */
    LDG_TABLE_PINS,               /* LdgPinRow */
    LDG_TABLE_BANNED,             /* LdgLinkRow */
    LDG_TABLE_PREFERRED,          /* LdgLinkRow */
    LDG_TABLE_STAY_IN,            /* LdgId */
    LDG_TABLE_KEEP_OUT,           /* LdgId */
    LDG_TABLE_ANIMATIONS,         /* LdgAnimationRow */
    LDG_TABLE_ANIMATION_PICTURES, /* uint32_t: in the pictures */
    LDG_TABLE_DECALS,             /* LdgDecalRow: one for each item of that type */
    LDG_TABLE_GRAPHS,             /* LdgGraphRow */
    LDG_TABLE_SURFACES,           /* LdgSurfaceRow */
    LDG_TABLE_SPANS,              /* LdgSpanRow */
    LDG_TABLE_LINKS,              /* LdgGraphLinkRow */
    LDG_TABLE_LINK_RUNS,          /* LdgInputRun */
    LDG_TABLE_LINK_DOORS,         /* LdgLinkDoorRow */
    LDG_TABLE_OUTLINES,           /* LdgOutlineRow: only in an export */
    LDG_TABLE_OUTLINE_POINTS,     /* LdgPoint */
    LDG_TABLE_SEQUENCES,          /* LdgSequenceRow */
    LDG_TABLE_SEQUENCE_STEPS,     /* LdgSequenceStep */
    LDG_TABLE_DOORS,              /* LdgDoor */
    LDG_TABLE_OPENS,              /* const char * */
    LDG_TABLE_GRANTS,             /* LdgSettingRow */
    LDG_TABLE_NEEDS,              /* LdgId */
    /* Then each LdgRigTable and each LdgNetworkTable, with the rows of every animation in turn. */
    LDG_TABLE_FIRST_OF_RIG,
    LDG_TABLE_FIRST_OF_NETWORK = LDG_TABLE_FIRST_OF_RIG + LDG_RIG_TABLE_COUNT,
    LDG_TABLE_COUNT = LDG_TABLE_FIRST_OF_NETWORK + LDG_NETWORK_TABLE_COUNT,
} LdgTable;

static inline LdgTable ldg_table_of_rig(LdgRigTable table)
{
    return (LdgTable)(LDG_TABLE_FIRST_OF_RIG + (int)table);
}

static inline LdgTable ldg_table_of_network(LdgNetworkTable table)
{
    return (LdgTable)(LDG_TABLE_FIRST_OF_NETWORK + (int)table);
}

/* Throughout: a NULL string is an empty one, and a picture or an animation of -1 is none. A derived
 * field is not stored: ldg_source_verify() fills it in, as it does `first_step` and `first_run` in
 * laps. */

typedef struct {
    const char *name, *properties;
    uint8_t filter;
    LdgColor top_color, bottom_color;
    LdgFixed top, bottom;
    LdgPoint screen;
    uint8_t has_outlines; /* they were merged, even if there are none */
    const char *origin;   /* JSON */
} LdgLevelRow;

typedef struct {
    const char *path;
} LdgLibraryRow;

typedef struct {
    const char *name, *library;
    const char *items; /* as the text form writes them, since no game reads them */
} LdgPrefabRow;

typedef struct {
    const char *path;
    LdgColor color_key;
} LdgPictureRow;

typedef struct {
    uint32_t picture_count; /* the rig's own, in its order */
    LdgRigRows rig;         /* of these two, the pointers are derived */
    LdgNetworkRows network;
    uint64_t pose_weight; /* derived: what one still counts for, in points */
    uint64_t tick_work;   /* derived: see score_work.h */
    bool has_idler;       /* derived: a character without a track has it */
} LdgAnimationRow;

/* What a model loops. It stands on the middle of the bottom of the model's box. */
typedef struct {
    int32_t index;   /* in its animation's clips, or -1 */
    int32_t still;   /* the time at which its layer shows it */
    LdgBox box;      /* all that it covers, in the rig's space */
    LdgScale scale;  /* 0 for as large as fits */
    LdgPoint offset; /* in the art's pixels */
    uint8_t flipped;
    uint8_t in_step; /* all its objects start together */
} LdgModelClipRow;

typedef struct {
    const char *name, *properties;
    LdgPoint size;
    int32_t picture;
    LdgColor color, color_key;
    uint8_t collision;
    uint32_t point_count;
    uint32_t first_point; /* derived */
    LdgPoint frame_origin, frame_size, image_size;
    uint8_t scaling; /* see tiling.h */
    LdgBox borders;
    const char *declares, *library;
    const char *spec; /* its "animation", as the text form writes it */
    int32_t animation;
    LdgModelClipRow clip;
    uint32_t silhouette_count; /* in the models' points, after its outline */
    LdgPoint reach;            /* derived: how far its box and its points lie from its origin */
} LdgModelRow;

/* Its size, clockwise from the top left. */
void ldg_model_row_box(const LdgModelRow *model, LdgPoint box[4]);

/* Times LDG_SCALE_ONE: no point of it lies further from its position, however it is turned. */
static inline int64_t ldg_object_reach(const LdgModelRow *model, const LdgTransform *transform)
{
    return (int64_t)model->reach.x * ldg_abs(transform->scale_x) +
           (int64_t)model->reach.y * ldg_abs(transform->scale_y);
}

static inline bool ldg_model_row_is_animated(const LdgModelRow *model)
{
    return model->animation >= 0 && model->clip.index >= 0;
}

/* One field of a movement, by its place in ldg_movement_fields; or one of a patrol's wishes. */
typedef struct {
    uint8_t field;
    int32_t value;
} LdgSettingRow;

typedef struct {
    const char *name, *properties;
    LdgColor color;
    uint32_t setting_count; /* changes to the default movement */
    LdgMovement movement;   /* derived */
    const char *declares, *library;
    uint32_t wish_count; /* changes to the default wishes */
    LdgSight sight;
    const char *spec; /* as a model's */
    int32_t animation;
    uint8_t falls_back; /* that is a built-in figure, since the spec could not be met */
    int32_t prints;
    uint8_t paths;
} LdgKindRow;

typedef struct {
    int32_t count;
    int32_t picture;
    LdgColor color;
    LdgFixed size, time;
} LdgPuffRow;

typedef struct {
    int32_t picture;
    LdgPoint texture_size;
    LdgColor color;
    LdgFixed feather, depth;
} LdgCoatRow;

typedef struct {
    const char *name, *properties;
    LdgColor tint;
    LdgScale intensity;
    LdgFixed fade;
    const char *library;
    int32_t left, right; /* pictures */
    LdgPoint size;
    LdgPuffRow puff;
    LdgCoatRow coat;
    const char *material;
    LdgColor color;
    uint8_t hidden, locked;
    uint8_t overridden; /* bits: which of these three the level has replaced */
    LdgColor library_tint;
    LdgScale library_intensity;
    LdgColor library_color;
} LdgReceiverRow;

typedef struct {
    LdgId id;
    const char *name, *properties;
    uint8_t visible;
    LdgColor tint;
    LdgScale opacity, parallax_x, parallax_y;
    uint32_t item_count;
    uint8_t locked;
} LdgLayerRow;

static inline bool ldg_layer_row_has_parallax(const LdgLayerRow *layer)
{
    return layer->parallax_x != LDG_SCALE_ONE || layer->parallax_y != LDG_SCALE_ONE;
}

typedef enum {
    LDG_ROW_POLYGON,
    LDG_ROW_OBJECT,
    LDG_ROW_CHARACTER,
    LDG_ROW_MARKER,
    LDG_ROW_DECAL,
    LDG_ROW_TYPE_COUNT,
} LdgRowType;

typedef struct {
    LdgId id;
    const char *name, *properties;
    LdgTransform transform;
    uint32_t receive_count, stroke_count;
    uint8_t type; /* an LdgRowType */
    uint8_t locked, hidden;
    uint8_t moves;  /* it has a row among the sequences */
    int32_t prefab; /* -1 for none. Not verified, since a game has no prefabs */
    LdgId group, member;
} LdgItemRow;

typedef struct {
    uint32_t receiver;
    LdgFixed radius;
    uint32_t point_count;
    uint8_t is_patch; /* the points are the outline of an area */
} LdgStrokeRow;

typedef struct {
    int32_t picture;
    LdgColor tint;
    LdgFixed height, offset, length;
    LdgAngle max_slope;
} LdgStripRow;

typedef struct {
    uint32_t point_count;
    uint32_t color_count, uv_count, round_count, bend_count; /* each 0 or point_count */
    uint8_t collision;
    LdgColor color;
    int32_t picture;
    LdgPoint texture_size, texture_offset;
    LdgAngle texture_rotation;
    LdgStripRow strip;
} LdgPolygonRow;

typedef struct {
    LdgScale u, v;
} LdgUvRow;

typedef struct {
    uint32_t model;
    int8_t collision; /* -1 for its model's */
    LdgColor tint;
} LdgObjectRow;

static inline LdgCollision ldg_object_row_collision(const LdgObjectRow *object,
                                                    const LdgModelRow *model)
{
    return (LdgCollision)(object->collision < 0 ? model->collision : object->collision);
}

typedef struct {
    uint32_t model;
    int32_t receiver; /* -1 for none */
    LdgId on;         /* or 0 */
    LdgColor tint;
    LdgScale opacity;
    uint8_t blend; /* an LdgBlend */
} LdgDecalRow;

typedef struct {
    uint32_t needed_by_count;
    LdgPoint size;
    uint32_t open_count, grant_count, need_count;
    int32_t becomes; /* a kind, or -1 */
} LdgMarkerRow;

typedef struct {
    LdgSequence
        sequence;   /* its item, steps, ticks, pivot and axis are derived, and its art is not set */
    LdgPoint pivot; /* in the item's own space */
    LdgAngle axis;  /* from the item's own */
} LdgSequenceRow;

typedef struct {
    uint32_t kind;
    uint32_t setting_count; /* changes to its kind's movement */
    uint8_t patrols;
    uint32_t via_count;
    LdgFixed seconds; /* its own wish for the lap, unless that is LDG_ROW_DEFAULT_LAP */
    uint32_t seed;
    uint32_t stop_count;
    uint32_t track_ticks;           /* 0 for a stale lap */
    uint32_t step_count, run_count; /* derived */
    int32_t offset;                 /* ticks: what its wishes and its kind's come to */
    uint32_t wish_count;            /* its other changes to its kind's wishes */
    uint32_t pin_count, banned_count, preferred_count, stay_in_count, keep_out_count;
    LdgId aim; /* a marker, or 0 */
    uint8_t aims, faces_left, hovers;
    LdgPoint target; /* where that is */
    int32_t graph;   /* or -1 */
    int32_t period;
} LdgCharacterRow;

#define LDG_ROW_DEFAULT_LAP 30000
#define LDG_ROW_WISH_COUNT 7

typedef struct {
    LdgPoint place;
    LdgFixed wait; /* s, or -1 */
    int8_t facing;
    int8_t gait; /* or -1 */
    const char *clip, *event;
} LdgPinRow;

typedef struct {
    LdgPoint from, to;
} LdgLinkRow;

typedef struct {
    uint32_t point_count;
    int32_t item; /* -1 for none */
    uint8_t collision;
} LdgOutlineRow;

/* Start from all zeros but for the allocator. */
typedef struct {
    const LdgAllocator *allocator;
    LdgArray tables[LDG_TABLE_COUNT];
    void *chunks[LDG_TABLE_COUNT]; /* what a decoded source's strings lie in; others borrow them */
    uint64_t extra_points;         /* derived: what objects, curves and scores add to its weight */
    uint64_t cutting_work;         /* derived: of its outlines, in the units of LdgLoadOptions */
    /* Its animations point to verified rows that outlast any level built from it, instead of into
     * its tables. It can then be neither verified nor encoded, and the lender has to give that
     * level's laps their scores. */
    bool lends_animations;
} LdgSource;

/* Adds copies of `count` rows, or zeroed ones for NULL. Returns the first, or NULL for memory. */
void *ldg_source_add(LdgSource *source, LdgTable table, const void *rows, size_t count);
void ldg_source_release(LdgSource *source);

static inline uint32_t ldg_source_count(const LdgSource *source, LdgTable table)
{
    return source->tables[table].count;
}

/* NULL for a table without rows. */
void *ldg_source_row(const LdgSource *source, LdgTable table, uint32_t index);

/* Checks every limit, range, count and index, and fills in the derived fields. What follows here,
 * and whatever builds on a source, relies on it. */
bool ldg_source_verify(LdgSource *source, LdgError *error);

/* Walks a source's tables in step. Start from all zeros but for the source. */
typedef struct {
    const LdgSource *source;
    uint32_t next[LDG_TABLE_COUNT];
} LdgWalk;

/* The next `count` rows of a table. */
void *ldg_walk_take(LdgWalk *walk, LdgTable table, uint32_t count);

/* An item as a shape, in its own space. Only polygons and objects have an outline. */
typedef struct {
    const LdgItemRow *item;
    const LdgPolygonRow *polygon; /* NULL unless it is one */
    const LdgObjectRow *object;   /* likewise, and then `model` is its model */
    const LdgDecalRow *decal;     /* the same */
    const LdgModelRow *model;
    const LdgSequence *sequence; /* NULL unless it moves */
    LdgCollision collision;
    LdgCurve outline; /* what it collides as; may point to `box`, so do not copy this struct */
    LdgPoint box[4];  /* an object's or a decal's: its model's size, clockwise from the top left */
} LdgItemShape;

/* Takes the next item, with its polygon and points, its object or its decal. */
void ldg_walk_take_shape(LdgWalk *walk, LdgItemShape *shape);

/* Takes the next character's lap. */
LdgLap ldg_walk_take_lap(LdgWalk *walk, const LdgCharacterRow *character);

/* Takes settings into `movement`, and returns their fields as ldg_movement_merge() wants them. */
uint32_t ldg_walk_take_settings(LdgWalk *walk, LdgTable table, uint32_t count,
                                LdgMovement *movement);

#endif
