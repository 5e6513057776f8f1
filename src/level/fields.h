/* The fields of a level's records, described once for the text form, the checks and the window.
 * A movement's fields are in movement.h. */
#ifndef LDG_FIELDS_H
#define LDG_FIELDS_H

#include "document.h"
#include "movement.h"

#define LDG_WHITE 0xffffffffU
#define LDG_BARE_COLOR 0x7b8494ffU /* of a shape that has neither a picture nor a colour */

typedef enum {
    LDG_FIELD_TEXT,       /* char * */
    LDG_FIELD_PATH,       /* char *: of a picture */
    LDG_FIELD_PROPERTIES, /* char * */
    LDG_FIELD_ID,         /* LdgId */
    LDG_FIELD_SWITCH,     /* bool */
    LDG_FIELD_NUMBER,     /* int32_t */
    LDG_FIELD_PAIR,       /* two int32_t, with one range */
    LDG_FIELD_SEED,       /* uint32_t */
    LDG_FIELD_COLOR,      /* LdgColor */
    LDG_FIELD_FILL,       /* LdgColor, directly after the LDG_FIELD_PATH that it multiplies */
    LDG_FIELD_CHOICE,     /* an enum or int32_t: one of `choices`, from `least` up, or `initial` */
    LDG_FIELD_PART,       /* a list, a reference or a record, which has code of its own */
} LdgFieldType;

typedef struct {
    const char *name;
    size_t offset;
    LdgFieldType type;
    int32_t one; /* what 1 of its unit is stored as: a power of ten */
    const char *unit;
    int32_t least, most;
    int64_t initial;            /* may lie outside the range, to stand for no value */
    const char *const *choices; /* ends with NULL */
    size_t other_path;          /* a fill's: the offset of a second path that it multiplies, or 0 */
    int32_t initial_y;          /* a pair's second default, or 0 for the same as its first */
    bool starts_clear;          /* a fill that is clear without a picture, instead of grey */
    bool always;                /* written even when it has its default */
} LdgField;

/* Each table ends with a field that has no name. */
extern const LdgField ldg_level_fields[], ldg_origin_fields[], ldg_background_fields[],
    ldg_model_fields[], ldg_kind_fields[], ldg_receiver_fields[], ldg_prefab_fields[],
    ldg_layer_fields[], ldg_stroke_fields[], ldg_patrol_fields[], ldg_stop_fields[],
    ldg_step_fields[];

/* Of a receiver's LdgPuffing and LdgCoating, and of an LdgStroke that is a patch. */
extern const LdgField ldg_puff_fields[], ldg_coat_fields[], ldg_patch_fields[];

/* Of an LdgReceiver, by LdgOverride. */
extern const LdgField ldg_override_fields[LDG_OVERRIDE_COUNT + 1];

/* By LdgWishField. */
extern const LdgField ldg_wish_fields[LDG_WISH_COUNT + 1];
extern const LdgField ldg_sight_fields[], ldg_pin_fields[], ldg_link_choice_fields[];

/* Of an LdgAnimationSpec, and of its LdgSpecFrames and LdgGridClips. */
extern const LdgField ldg_animation_fields[], ldg_spec_frame_fields[], ldg_grid_clip_fields[];

/* Of LdgFootstepMarks, by LdgSide. Each has the range of its list's entries. */
extern const LdgField ldg_marks_fields[LDG_SIDE_COUNT + 1];

typedef enum {
    LDG_STEP_FIELD_ACTION,
    LDG_STEP_FIELD_TO,
    LDG_STEP_FIELD_SCALE,
    LDG_STEP_FIELD_ANGLE,
    LDG_STEP_FIELD_EVENT,
    LDG_STEP_FIELD_TIME,
    LDG_STEP_FIELD_EASING,
    LDG_STEP_FIELD_TOGETHER,
    LDG_STEP_FIELD_COUNT,
} LdgStepField;

/* Of an LdgItemSequence, and of its steps by LdgStepField. */
extern const LdgField ldg_sequence_fields[], ldg_sequence_step_fields[LDG_STEP_FIELD_COUNT + 1];

/* Of the entries of lists: each point, round and bend, each pair of texture coordinates, and each
 * input run. */
#define LDG_RUN_FIELD_COUNT 5
extern const LdgField ldg_point_field, ldg_round_field, ldg_bend_field, ldg_uv_field,
    ldg_run_fields[LDG_RUN_FIELD_COUNT];

/* What a type of item has. */
typedef struct {
    const char *name;
    const LdgField *common; /* of the LdgItem */
    const LdgField *own;    /* of the record that its union points to */
    size_t own_size;
} LdgItemClass;

#define LDG_ITEM_TYPE_COUNT 5
extern const LdgItemClass ldg_item_classes[LDG_ITEM_TYPE_COUNT];

/* Each item type's record is behind the same pointer. */
static inline void *ldg_item_own(const LdgItem *item)
{
    return item->polygon;
}

static inline void *ldg_field_in(const LdgField *field, const void *record)
{
    return (char *)record + field->offset;
}

/* Of a pair. */
static inline int32_t ldg_field_initial_y(const LdgField *field)
{
    return field->initial_y ? field->initial_y : (int32_t)field->initial;
}

/* Gives a record that is all zeros its defaults. */
void ldg_fields_init(const LdgField *fields, void *record);

/* Frees a record's strings. */
void ldg_fields_clear(const LdgField *fields, void *record);

/* Gives a record that was copied bit for bit strings of its own. */
void ldg_fields_detach(const LdgField *fields, void *record);

/* What the text form means by leaving out a colour. */
LdgColor ldg_field_default_color(const LdgField *field, const void *record);

/* A movement's field as one of these. LDG_NO_LIMIT lies outside its range. */
LdgField ldg_field_of_movement(const LdgMovementField *field);

/* Says that a value is outside the range of a number or a pair, and what that range is. */
char *ldg_field_describe_range(const LdgField *field);

#endif
