#include "fields.h"

#include "json_writer.h"
#include "level_limits.h"
#include "messages.h"
#include "sequence.h"

#define AT(record, member) offsetof(record, member)
#define FIELD(key, record, member, kind)                                                           \
    .name = (key), .offset = AT(record, member), .type = LDG_FIELD_##kind
#define MEMBER(record, member, kind) FIELD(#member, record, member, kind)
#define PART(key) .name = (key), .type = LDG_FIELD_PART

#define RANGE(low, high) .least = (low), .most = (high)
#define PIXELS(low) .one = LDG_PIXEL, .unit = "px", RANGE(low, LDG_WORLD_EXTENT)
#define SHORT(low) .one = LDG_PIXEL, .unit = "px", RANGE(low, LDG_MAX_STRIP_HEIGHT)
#define MARK .one = LDG_PIXEL, .unit = "px", RANGE(0, LDG_MAX_MARK_SIZE)
#define PLACE PIXELS(-LDG_WORLD_EXTENT)
#define DEGREES .one = LDG_DEGREE, .unit = "degrees", RANGE(-360000000, 360000000)
#define FACTOR .one = LDG_SCALE_ONE, .unit = "", RANGE(-2000000000, 2000000000)
#define FRACTION .one = LDG_SCALE_ONE, .unit = "", RANGE(0, LDG_SCALE_ONE)
#define SECONDS(low) .one = 1000, .unit = "s", RANGE(low, 3600 * 1000)
#define TICKS .one = 1, .unit = "ticks", RANGE(0, LDG_MAX_LAP_TICKS)
#define ART_PIXELS(low) .one = 1, .unit = "px", RANGE(low, MOST_ART_SIDE)
#define CELL .one = 1, .unit = "", RANGE(0, 1000000)

#define MOST_ART_SIDE 16384 /* px */

static const char *const filters[] = {"smooth", "nearest", NULL};
static const char *const collisions[] = {"solid", "one-way", "hazard", "ladder", "none", NULL};
static const char *const scalings[] = {"stretch", "repeat", "nine-slice", NULL};
static const char *const blends[] = {"normal", "multiply", "add", NULL};
static const char *const step_kinds[] = {"walk",  "wait", "jump", "drop",
                                         "climb", "run",  "ride", NULL};
static const char *const styles[] = {"tour", "sentry", "pace", "roam", NULL};
static const char *const routes[] = {"circuit", "there-and-back", NULL};
static const char *const gaits[] = {"walk", "run", NULL};
static const char *const plays[] = {"loop", "back-and-forth", "once", NULL};
static const char *const actions[] = {"move", "scale", "rotate", "wait", "event", NULL};
static const char *const easings[] = {"linear", "in", "out", "in-out", NULL};
static const char *const facings[] = {"left", "ahead", "right", NULL};

G_STATIC_ASSERT(sizeof(LdgCollision) == sizeof(int32_t));

const LdgField ldg_level_fields[] = {
    {PART("format")},
    {PART("version")},
    {MEMBER(LdgDocument, name, TEXT)},
    {MEMBER(LdgDocument, filter, CHOICE), .choices = filters},
    {FIELD("screen_width", LdgDocument, screen.x, NUMBER), PIXELS(LDG_PIXEL),
     .initial = 1280 * LDG_PIXEL},
    {FIELD("screen_height", LdgDocument, screen.y, NUMBER), PIXELS(LDG_PIXEL),
     .initial = 720 * LDG_PIXEL},
    {MEMBER(LdgDocument, properties, PROPERTIES)},
    {PART("origin")},
    {PART("background")},
    {PART("libraries")},
    {PART("models")},
    {PART("kinds")},
    {PART("receivers")},
    {PART("prefabs")},
    {PART("layers")},
    {0},
};

const LdgField ldg_origin_fields[] = {
    {MEMBER(LdgOrigin, source, PATH)},
    {MEMBER(LdgOrigin, rules, PROPERTIES)},
    {PART("ledger")},
    {0},
};

const LdgField ldg_background_fields[] = {
    {MEMBER(LdgBackground, top_color, COLOR)},
    {MEMBER(LdgBackground, bottom_color, COLOR)},
    {MEMBER(LdgBackground, top, NUMBER), PLACE},
    {MEMBER(LdgBackground, bottom, NUMBER), PLACE},
    {0},
};

const LdgField ldg_model_fields[] = {
    {MEMBER(LdgModel, size, PAIR), PIXELS(0), .initial = 32 * LDG_PIXEL, .always = true},
    {MEMBER(LdgModel, image, PATH)},
    {MEMBER(LdgModel, color, FILL), .initial = LDG_WHITE,
     .other_path = AT(LdgModel, animation.file)},
    {MEMBER(LdgModel, color_key, COLOR)},
    {MEMBER(LdgModel, collision, CHOICE), .choices = collisions},
    {FIELD("frame_origin", LdgModel, frame.origin, PAIR), PIXELS(0)},
    {FIELD("frame_size", LdgModel, frame.size, PAIR), PIXELS(0)},
    {MEMBER(LdgModel, image_size, PAIR), PIXELS(0)},
    {MEMBER(LdgModel, scaling, CHOICE), .choices = scalings},
    {FIELD("border_left", LdgModel, borders.left, NUMBER), PIXELS(0)},
    {FIELD("border_top", LdgModel, borders.top, NUMBER), PIXELS(0)},
    {FIELD("border_right", LdgModel, borders.right, NUMBER), PIXELS(0)},
    {FIELD("border_bottom", LdgModel, borders.bottom, NUMBER), PIXELS(0)},
    {MEMBER(LdgModel, properties, PROPERTIES)},
    {MEMBER(LdgModel, declares, PROPERTIES)},
    {PART("library")},
    {PART("animation")},
    {PART("outline")},
    {PART("silhouette")},
    {0},
};

const LdgField ldg_kind_fields[] = {
    {MEMBER(LdgKind, color, COLOR), .initial = 0xe0563cff},
    {MEMBER(LdgKind, prints, NUMBER), .one = 1, .unit = "", RANGE(0, LDG_MAX_PRINTS), .initial = 6},
    {MEMBER(LdgKind, paths, SWITCH)},
    {MEMBER(LdgKind, properties, PROPERTIES)},
    {MEMBER(LdgKind, declares, PROPERTIES)},
    {PART("library")},
    {PART("movement")},
    {PART("patrol")},
    {PART("sight")},
    {PART("animation")},
    {0},
};

/* "file" comes first, so that the writer can start after it. */
const LdgField ldg_animation_fields[] = {
    {MEMBER(LdgAnimationSpec, file, PATH)},
    {MEMBER(LdgAnimationSpec, rig, TEXT)},
    {MEMBER(LdgAnimationSpec, network, PATH)},
    {MEMBER(LdgAnimationSpec, clip, TEXT)},
    {MEMBER(LdgAnimationSpec, scale, NUMBER), .one = LDG_SCALE_ONE, .unit = "",
     RANGE(0, 1000 * LDG_SCALE_ONE)},
    {MEMBER(LdgAnimationSpec, offset, PAIR), .one = LDG_PIXEL, .unit = "px",
     RANGE(-MOST_ART_SIDE *LDG_PIXEL, MOST_ART_SIDE *LDG_PIXEL)},
    {MEMBER(LdgAnimationSpec, flipped, SWITCH)},
    {MEMBER(LdgAnimationSpec, cell_width, NUMBER), ART_PIXELS(0)},
    {MEMBER(LdgAnimationSpec, cell_height, NUMBER), ART_PIXELS(0)},
    {MEMBER(LdgAnimationSpec, margin, NUMBER), ART_PIXELS(0)},
    {MEMBER(LdgAnimationSpec, spacing, NUMBER), ART_PIXELS(0)},
    {PART("frames")},
    {PART("clips")},
    {PART("movements")},
    {PART("footsteps")},
    {0},
};

const LdgField ldg_marks_fields[LDG_SIDE_COUNT + 1] = {
    [LDG_SIDE_LEFT] = {PART("left"), FRACTION},
    [LDG_SIDE_RIGHT] = {PART("right"), FRACTION},
};

const LdgField ldg_spec_frame_fields[] = {
    {MEMBER(LdgSpecFrame, picture, TEXT)},
    {MEMBER(LdgSpecFrame, origin, PAIR), ART_PIXELS(0)},
    {MEMBER(LdgSpecFrame, size, PAIR), ART_PIXELS(1), .initial = 1, .always = true},
    {MEMBER(LdgSpecFrame, time, NUMBER), SECONDS(1), .initial = 100},
    {0},
};

const LdgField ldg_grid_clip_fields[] = {
    {MEMBER(LdgGridClip, from, NUMBER), CELL, .always = true},
    {MEMBER(LdgGridClip, to, NUMBER), CELL, .always = true},
    {MEMBER(LdgGridClip, rate, NUMBER), .one = 1000, .unit = "frames/s", RANGE(10, 1000 * 1000),
     .initial = 10 * 1000},
    {MEMBER(LdgGridClip, loops, SWITCH), .initial = true},
    {0},
};

const LdgField ldg_receiver_fields[] = {
    {MEMBER(LdgReceiver, tint, COLOR), .initial = 0x000000ff},
    {MEMBER(LdgReceiver, intensity, NUMBER), FRACTION, .initial = LDG_SCALE_ONE},
    {MEMBER(LdgReceiver, fade, NUMBER), SECONDS(0), .initial = 5000},
    {MEMBER(LdgReceiver, left, PATH)},
    {MEMBER(LdgReceiver, right, PATH)},
    {MEMBER(LdgReceiver, size, PAIR), MARK, .initial = 14 * LDG_PIXEL, .initial_y = 5 * LDG_PIXEL},
    {MEMBER(LdgReceiver, material, TEXT)},
    {MEMBER(LdgReceiver, color, COLOR)},
    {MEMBER(LdgReceiver, locked, SWITCH)},
    {MEMBER(LdgReceiver, hidden, SWITCH)},
    {MEMBER(LdgReceiver, properties, PROPERTIES)},
    {PART("library")},
    {PART("puff")},
    {PART("coat")},
    {PART("override")},
    {0},
};

const LdgField ldg_override_fields[LDG_OVERRIDE_COUNT + 1] = {
    [LDG_OVERRIDE_TINT] = {MEMBER(LdgReceiver, tint, COLOR)},
    [LDG_OVERRIDE_INTENSITY] = {MEMBER(LdgReceiver, intensity, NUMBER), FRACTION},
    [LDG_OVERRIDE_COLOR] = {MEMBER(LdgReceiver, color, COLOR)},
};

const LdgField ldg_puff_fields[] = {
    {MEMBER(LdgPuffing, count, NUMBER), .one = 1, .unit = "", RANGE(0, LDG_MAX_PUFF_COUNT),
     .initial = 5},
    {MEMBER(LdgPuffing, picture, PATH)},
    {MEMBER(LdgPuffing, color, COLOR), .initial = 0xffffff99},
    {MEMBER(LdgPuffing, size, NUMBER), MARK, .initial = 6 * LDG_PIXEL},
    {MEMBER(LdgPuffing, time, NUMBER), .one = 1000, .unit = "s", RANGE(0, LDG_MAX_PUFF_TIME),
     .initial = 450},
    {0},
};

const LdgField ldg_coat_fields[] = {
    {MEMBER(LdgCoating, texture, PATH)},
    {MEMBER(LdgCoating, color, FILL), .initial = LDG_WHITE, .starts_clear = true},
    {MEMBER(LdgCoating, texture_size, PAIR), PIXELS(LDG_PIXEL), .initial = 128 * LDG_PIXEL},
    {MEMBER(LdgCoating, feather, NUMBER), MARK, .initial = 3 * LDG_PIXEL},
    {MEMBER(LdgCoating, depth, NUMBER), SHORT(0)},
    {0},
};

const LdgField ldg_prefab_fields[] = {
    {PART("library")},
    {PART("items")},
    {0},
};

const LdgField ldg_layer_fields[] = {
    {MEMBER(LdgDocumentLayer, id, ID)},
    {MEMBER(LdgDocumentLayer, name, TEXT)},
    {MEMBER(LdgDocumentLayer, visible, SWITCH), .initial = true},
    {MEMBER(LdgDocumentLayer, locked, SWITCH)},
    {MEMBER(LdgDocumentLayer, tint, COLOR), .initial = LDG_WHITE},
    {MEMBER(LdgDocumentLayer, opacity, NUMBER), FRACTION, .initial = LDG_SCALE_ONE},
    {FIELD("parallax", LdgDocumentLayer, parallax_x, PAIR), FACTOR, .initial = LDG_SCALE_ONE},
    {MEMBER(LdgDocumentLayer, properties, PROPERTIES)},
    {PART("items")},
    {0},
};

const LdgField ldg_stroke_fields[] = {
    {PART("receiver")},
    {MEMBER(LdgStroke, radius, NUMBER), PIXELS(0), .initial = 8 * LDG_PIXEL},
    {PART("points")},
    {0},
};

const LdgField ldg_patch_fields[] = {
    {PART("receiver")},
    {PART("area")},
    {0},
};

const LdgField ldg_sight_fields[] = {
    {MEMBER(LdgSight, range, NUMBER), .one = LDG_PIXEL, .unit = "px", RANGE(0, LDG_MAX_SIGHT)},
    {MEMBER(LdgSight, angle, NUMBER), .one = LDG_DEGREE, .unit = "degrees",
     RANGE(LDG_DEGREE, 360 * LDG_DEGREE), .initial = 60 * LDG_DEGREE},
    {0},
};

const LdgField ldg_wish_fields[LDG_WISH_COUNT + 1] = {
    [LDG_WISH_STYLE] = {MEMBER(LdgWishes, style, CHOICE), .choices = styles},
    [LDG_WISH_RADIUS] = {MEMBER(LdgWishes, radius, NUMBER), PIXELS(LDG_PIXEL),
                         .initial = 400 * LDG_PIXEL},
    [LDG_WISH_ROUTE] = {MEMBER(LdgWishes, route, CHOICE), .choices = routes},
    [LDG_WISH_LAP] = {FIELD("lap", LdgWishes, seconds, NUMBER), SECONDS(1), .initial = 30000},
    [LDG_WISH_JUMPS] = {MEMBER(LdgWishes, jumps, NUMBER), FRACTION, .initial = LDG_SCALE_ONE / 2},
    [LDG_WISH_OFFSET] = {MEMBER(LdgWishes, offset, NUMBER), SECONDS(-3600 * 1000)},
    [LDG_WISH_GAIT] = {MEMBER(LdgWishes, gait, CHOICE), .choices = gaits},
};

/* "enabled" comes first, so that the writer can start after it. */
const LdgField ldg_patrol_fields[] = {
    {MEMBER(LdgPatrol, enabled, SWITCH), .initial = true},
    {MEMBER(LdgPatrol, seed, SEED)},
    {PART("via")},
    {PART("stay_in")},
    {PART("keep_out")},
    {PART("stops")},
    {PART("banned")},
    {PART("preferred")},
    {PART("legs")},
    {0},
};

const LdgField ldg_pin_fields[] = {
    {FIELD("at", LdgPin, place, PAIR), PLACE, .always = true},
    {MEMBER(LdgPin, wait, NUMBER), SECONDS(0), .initial = LDG_AS_USUAL},
    {MEMBER(LdgPin, facing, CHOICE), .choices = facings, .least = -1},
    {MEMBER(LdgPin, clip, TEXT)},
    {MEMBER(LdgPin, event, TEXT)},
    {MEMBER(LdgPin, gait, CHOICE), .choices = gaits, .initial = LDG_AS_USUAL},
    {0},
};

const LdgField ldg_link_choice_fields[] = {
    {MEMBER(LdgLinkChoice, from, PAIR), PLACE, .always = true},
    {MEMBER(LdgLinkChoice, to, PAIR), PLACE, .always = true},
    {0},
};

const LdgField ldg_stop_fields[] = {
    {FIELD("from", LdgStop, place, PAIR), PLACE, .always = true},
    {MEMBER(LdgStop, marker, ID)},
    {MEMBER(LdgStop, wait, NUMBER), TICKS},
    {MEMBER(LdgStop, facing, NUMBER), .one = 1, .unit = "", RANGE(-1, 1), .initial = 1},
    {MEMBER(LdgStop, pinned, SWITCH)},
    {MEMBER(LdgStop, clip, TEXT)},
    {MEMBER(LdgStop, event, TEXT)},
    {MEMBER(LdgStop, gait, CHOICE), .choices = gaits},
    {PART("steps")},
    {0},
};

/* "from" comes first, so that the writer can start after it. */
const LdgField ldg_step_fields[] = {
    {MEMBER(LdgStep, from, PAIR), PLACE, .always = true},
    {FIELD("do", LdgStep, kind, CHOICE), .choices = step_kinds, .always = true},
    {MEMBER(LdgStep, to, PAIR), PLACE, .always = true},
    {MEMBER(LdgStep, ticks, NUMBER), TICKS, .always = true},
    {MEMBER(LdgStep, launch, PAIR), .one = LDG_PIXEL, .unit = "px/s",
     RANGE(-LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)},
    {PART("inputs")},
    {0},
};

const LdgField ldg_sequence_fields[] = {
    {MEMBER(LdgItemSequence, play, CHOICE), .choices = plays},
    {MEMBER(LdgItemSequence, offset, NUMBER), SECONDS(-3600 * 1000)},
    {MEMBER(LdgItemSequence, pivot, PAIR), PLACE},
    {MEMBER(LdgItemSequence, axis, NUMBER), DEGREES},
    {PART("steps")},
    {0},
};

const LdgField ldg_sequence_step_fields[LDG_STEP_FIELD_COUNT + 1] = {
    [LDG_STEP_FIELD_ACTION] = {FIELD("do", LdgSequenceStep, action, CHOICE), .choices = actions,
                               .always = true},
    [LDG_STEP_FIELD_TO] = {MEMBER(LdgSequenceStep, to, PAIR), PLACE},
    [LDG_STEP_FIELD_SCALE] = {FIELD("scale", LdgSequenceStep, scale_x, PAIR), .one = LDG_SCALE_ONE,
                              .unit = "", RANGE(LDG_LEAST_STEP_SCALE, LDG_MOST_STEP_SCALE),
                              .initial = LDG_SCALE_ONE},
    [LDG_STEP_FIELD_ANGLE] = {MEMBER(LdgSequenceStep, angle, NUMBER), DEGREES},
    [LDG_STEP_FIELD_EVENT] = {MEMBER(LdgSequenceStep, event, TEXT)},
    [LDG_STEP_FIELD_TIME] = {MEMBER(LdgSequenceStep, time, NUMBER), .one = 1000, .unit = "s",
                             RANGE(0, LDG_MAX_STEP_TIME), .initial = 1000},
    [LDG_STEP_FIELD_EASING] = {MEMBER(LdgSequenceStep, easing, CHOICE), .choices = easings},
    [LDG_STEP_FIELD_TOGETHER] = {MEMBER(LdgSequenceStep, together, SWITCH)},
};

const LdgField ldg_point_field = {.name = "points", .type = LDG_FIELD_PAIR, PLACE};
const LdgField ldg_round_field = {.name = "rounds", .type = LDG_FIELD_NUMBER, PIXELS(0)};
const LdgField ldg_bend_field = {.name = "bends", .type = LDG_FIELD_PAIR, PLACE};
const LdgField ldg_uv_field = {.name = "uvs", .type = LDG_FIELD_PAIR, FACTOR};

const LdgField ldg_run_fields[LDG_RUN_FIELD_COUNT] = {
    {MEMBER(LdgInputRun, ticks, NUMBER), TICKS},
    {FIELD("move", LdgInputRun, input.move, NUMBER), PLACE},
    {FIELD("jump", LdgInputRun, input.jump, NUMBER), PIXELS(0)},
    {FIELD("buttons", LdgInputRun, input.buttons, NUMBER), .one = 1, .unit = "",
     RANGE(0, LDG_BUTTONS_ALL)},
    {FIELD("climb", LdgInputRun, input.climb, NUMBER), PLACE},
};

#define EDITING_FIELDS                                                                             \
    {MEMBER(LdgItem, locked, SWITCH)}, {MEMBER(LdgItem, hidden, SWITCH)},                          \
        {MEMBER(LdgItem, group, ID)},                                                              \
    {                                                                                              \
        MEMBER(LdgItem, member, ID)                                                                \
    }

/* clang-format off */
#define SHAPE_FIELDS                                                                               \
    {PART("type")},                                                                                \
    {MEMBER(LdgItem, id, ID)},                                                                     \
    {MEMBER(LdgItem, name, TEXT)},                                                                 \
    {FIELD("position", LdgItem, transform.position, PAIR), PLACE},                                 \
    {FIELD("scale", LdgItem, transform.scale_x, PAIR), FACTOR, .initial = LDG_SCALE_ONE},          \
    {FIELD("rotation", LdgItem, transform.rotation, NUMBER), DEGREES},                             \
    EDITING_FIELDS,                                                                                \
    {PART("prefab")},                                                                              \
    {MEMBER(LdgItem, properties, PROPERTIES)}
/* clang-format on */

/* Of an item that has a shape, and of one that has a face to paint too. */
static const LdgField shape_fields[] = {SHAPE_FIELDS, {0}};
static const LdgField face_fields[] = {
    SHAPE_FIELDS,       {MEMBER(LdgItem, door, TEXT)},
    {PART("receives")}, {PART("paint")},
    {PART("sequence")}, {0},
};

/* Of an item that is only a place. */
static const LdgField spot_fields[] = {
    {PART("type")},
    {MEMBER(LdgItem, id, ID)},
    {MEMBER(LdgItem, name, TEXT)},
    {FIELD("position", LdgItem, transform.position, PAIR), PLACE, .always = true},
    EDITING_FIELDS,
    {PART("prefab")},
    {MEMBER(LdgItem, properties, PROPERTIES)},
    {0},
};

static const LdgField polygon_fields[] = {
    {MEMBER(LdgPolygonItem, collision, CHOICE), .choices = collisions},
    {MEMBER(LdgPolygonItem, texture, PATH)},
    {MEMBER(LdgPolygonItem, color, FILL), .initial = LDG_WHITE},
    {MEMBER(LdgPolygonItem, texture_size, PAIR), PIXELS(1), .initial = 128 * LDG_PIXEL},
    {MEMBER(LdgPolygonItem, texture_offset, PAIR), PLACE},
    {MEMBER(LdgPolygonItem, texture_rotation, NUMBER), DEGREES},
    {FIELD("strip", LdgPolygonItem, strip.picture, PATH)},
    {FIELD("strip_tint", LdgPolygonItem, strip.tint, COLOR), .initial = LDG_WHITE},
    {FIELD("strip_height", LdgPolygonItem, strip.height, NUMBER), SHORT(0),
     .initial = 16 * LDG_PIXEL},
    {FIELD("strip_offset", LdgPolygonItem, strip.offset, NUMBER), SHORT(-LDG_MAX_STRIP_HEIGHT)},
    {FIELD("strip_length", LdgPolygonItem, strip.length, NUMBER), PIXELS(LDG_PIXEL),
     .initial = 64 * LDG_PIXEL},
    {FIELD("strip_max_slope", LdgPolygonItem, strip.max_slope, NUMBER), .one = LDG_DEGREE,
     .unit = "degrees", RANGE(0, 90 * LDG_DEGREE), .initial = 60 * LDG_DEGREE},
    {PART("points")},
    {PART("rounds")},
    {PART("bends")},
    {PART("colors")},
    {PART("uvs")},
    {0},
};

static const LdgField object_fields[] = {
    {PART("model")},
    {MEMBER(LdgObjectItem, collision, CHOICE), .choices = collisions, .initial = -1},
    {MEMBER(LdgObjectItem, tint, COLOR), .initial = LDG_WHITE},
    {0},
};

static const LdgField decal_fields[] = {
    {PART("model")},
    {PART("receiver")},
    {PART("on")},
    {MEMBER(LdgDecalItem, tint, COLOR), .initial = LDG_WHITE},
    {MEMBER(LdgDecalItem, opacity, NUMBER), FRACTION, .initial = LDG_SCALE_ONE},
    {MEMBER(LdgDecalItem, blend, CHOICE), .choices = blends},
    {0},
};

static const LdgField character_fields[] = {
    {PART("kind")},
    {MEMBER(LdgCharacterItem, faces_left, SWITCH)},
    {MEMBER(LdgCharacterItem, hovers, SWITCH)},
    {PART("movement")},
    {PART("aim")},
    {PART("patrol")},
    {0},
};

static const LdgField marker_fields[] = {
    {MEMBER(LdgMarkerItem, size, PAIR), PIXELS(0)},
    {PART("needed_by")},
    {PART("needs")},
    {PART("opens")},
    {PART("grants")},
    {PART("becomes")},
    {0},
};

const LdgItemClass ldg_item_classes[LDG_ITEM_TYPE_COUNT] = {
    [LDG_ITEM_POLYGON] = {"polygon", face_fields, polygon_fields, sizeof(LdgPolygonItem)},
    [LDG_ITEM_OBJECT] = {"object", face_fields, object_fields, sizeof(LdgObjectItem)},
    [LDG_ITEM_CHARACTER] = {"character", spot_fields, character_fields, sizeof(LdgCharacterItem)},
    [LDG_ITEM_MARKER] = {"marker", spot_fields, marker_fields, sizeof(LdgMarkerItem)},
    [LDG_ITEM_DECAL] = {"decal", shape_fields, decal_fields, sizeof(LdgDecalItem)},
};

static void init_field(const LdgField *field, void *value)
{
    switch (field->type) {
    case LDG_FIELD_SWITCH:
        *(bool *)value = field->initial != 0;
        break;
    case LDG_FIELD_PAIR:
        ((int32_t *)value)[0] = (int32_t)field->initial;
        ((int32_t *)value)[1] = ldg_field_initial_y(field);
        break;
    case LDG_FIELD_NUMBER:
    case LDG_FIELD_CHOICE:
    case LDG_FIELD_SEED:
    case LDG_FIELD_COLOR:
    case LDG_FIELD_FILL:
        *(uint32_t *)value = field->starts_clear ? 0 : (uint32_t)field->initial;
        break;
    default:
        break;
    }
}

void ldg_fields_init(const LdgField *fields, void *record)
{
    for (const LdgField *field = fields; field->name; field++)
        init_field(field, ldg_field_in(field, record));
}

static bool is_string(const LdgField *field)
{
    return field->type == LDG_FIELD_TEXT || field->type == LDG_FIELD_PATH ||
           field->type == LDG_FIELD_PROPERTIES;
}

void ldg_fields_clear(const LdgField *fields, void *record)
{
    for (const LdgField *field = fields; field->name; field++)
        if (is_string(field))
            g_free(*(char **)ldg_field_in(field, record));
}

void ldg_fields_detach(const LdgField *fields, void *record)
{
    for (const LdgField *field = fields; field->name; field++) {
        char **text = ldg_field_in(field, record);
        if (is_string(field))
            *text = g_strdup(*text);
    }
}

LdgColor ldg_field_default_color(const LdgField *field, const void *record)
{
    bool is_bare = field->type == LDG_FIELD_FILL && !*(char **)ldg_field_in(field - 1, record) &&
                   !(field->other_path && G_STRUCT_MEMBER(char *, record, field->other_path));
    if (!is_bare)
        return (LdgColor)field->initial;
    return field->starts_clear ? 0 : LDG_BARE_COLOR;
}

LdgField ldg_field_of_movement(const LdgMovementField *field)
{
    return (LdgField){
        .name = field->name,
        .offset = field->offset,
        .type = field->quantity == LDG_QUANTITY_SWITCH ? LDG_FIELD_SWITCH : LDG_FIELD_NUMBER,
        .one = field->quantity == LDG_QUANTITY_COUNT ? 1 : 1000,
        .unit = field->unit,
        RANGE(field->least, field->most),
        .initial = field->initial,
    };
}

char *ldg_field_describe_range(const LdgField *field)
{
    g_autoptr(GString) least = g_string_new(NULL);
    g_autoptr(GString) most = g_string_new(NULL);
    ldg_json_append_scaled(least, field->least, field->one);
    ldg_json_append_scaled(most, field->most, field->one);
    if (*field->unit)
        g_string_append_printf(most, " %s", field->unit);
    return g_strdup_printf(_("the value is out of range; it must be from %s to %s"), least->str,
                           most->str);
}
