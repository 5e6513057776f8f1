#include "schema.h"

#include "failure.h"
#include "level_limits.h"
#include "movement.h"
#include "sequence.h"
#include "shape.h"
#include "tiling.h"

#include <stdio.h>

/* Tags and defaults are the file format, so they never change; docs/binary-format.md lists them.
 * A column is its tag, then where it lies and what it is needed for, then what it holds. */
#define WIDTH(field) (sizeof(field) == 8 ? 3 : sizeof(field) / 2)
#define PLAY(Row, field) offsetof(Row, field), WIDTH(((Row *)0)->field), LDG_USE_PLAY
#define EDIT(Row, field) offsetof(Row, field), WIDTH(((Row *)0)->field), LDG_USE_EDIT
#define SHOW(Row, field) offsetof(Row, field), WIDTH(((Row *)0)->field), LDG_USE_SHOW
#define WHOLE(Row, use) 0, WIDTH(Row), LDG_USE_##use

#define HOLDS(type, least, most, initial)                                                          \
    LDG_COLUMN_##type, least, most, (int64_t)(initial) - (least)
#define LEADS(type, least, most, other) LDG_COLUMN_##type, least, most, other
#define NUMBER(least, most, initial) HOLDS(NUMBER, least, most, initial)
#define CHOICE(least, most, initial) HOLDS(CHOICE, least, most, initial)
#define INDEX(least, table) LEADS(INDEX, least, INT32_MAX, LDG_TABLE_##table)
#define COUNT(most, table) LEADS(COUNT, 0, most, LDG_TABLE_##table)
#define TEXT(most) HOLDS(TEXT, 0, most, 0)
#define ID HOLDS(ID, 0, 0, 0)

#define ANY NUMBER(-INT32_MAX, INT32_MAX, 0)
#define PLACE NUMBER(-LDG_WORLD_EXTENT, LDG_WORLD_EXTENT, 0)
#define LENGTH NUMBER(0, LDG_WORLD_EXTENT, 0)
#define REPEAT NUMBER(1, LDG_WORLD_EXTENT, 128 * LDG_PIXEL)
#define ANGLE NUMBER(-360000 * LDG_DEGREE, 360000 * LDG_DEGREE, 0)
#define FACTOR(initial) NUMBER(-20000 * LDG_SCALE_ONE, 20000 * LDG_SCALE_ONE, initial)
#define SECONDS(least, initial) NUMBER(least, 3600 * 1000, initial)
#define FRACTION NUMBER(0, LDG_SCALE_ONE, LDG_SCALE_ONE)
#define COLOR(initial) NUMBER(0, UINT32_MAX, initial)
#define TICKS NUMBER(0, LDG_MAX_LAP_TICKS, 0)
#define FACING NUMBER(-1, 1, 1)
#define COLLISION(least) CHOICE(least, LDG_COLLISION_NONE, least)
#define GAIT(least) CHOICE(least, LDG_GAIT_RUN, least)
#define STRING TEXT(LDG_MAX_STRING_LENGTH)
#define PATH TEXT(LDG_MAX_PATH_LENGTH)
#define SWITCH NUMBER(0, 1, 0)
#define SIZE(initial) NUMBER(LDG_PIXEL, LDG_WORLD_EXTENT, (initial)*LDG_PIXEL)
#define MARK(initial) NUMBER(0, LDG_MAX_MARK_SIZE, (initial)*LDG_PIXEL)
#define WHITE 0xffffffff

static const LdgColumn level[] = {
    {"name", PLAY(LdgLevelRow, name), STRING},
    {"properties", PLAY(LdgLevelRow, properties), STRING},
    {"filter", PLAY(LdgLevelRow, filter), CHOICE(0, 1, 0)},
    {"top_color", PLAY(LdgLevelRow, top_color), COLOR(0)},
    {"bottom_color", PLAY(LdgLevelRow, bottom_color), COLOR(0)},
    {"top", PLAY(LdgLevelRow, top), PLACE},
    {"bottom", PLAY(LdgLevelRow, bottom), PLACE},
    {"screen_width", EDIT(LdgLevelRow, screen.x), SIZE(1280)},
    {"screen_height", EDIT(LdgLevelRow, screen.y), SIZE(720)},
    {"has_outlines", SHOW(LdgLevelRow, has_outlines), SWITCH},
    {"origin", EDIT(LdgLevelRow, origin), TEXT(LDG_MAX_FILE_SIZE)},
};

static const LdgColumn libraries[] = {
    {"path", EDIT(LdgLibraryRow, path), PATH},
};

static const LdgColumn prefabs[] = {
    {"name", EDIT(LdgPrefabRow, name), STRING},
    {"library", EDIT(LdgPrefabRow, library), PATH},
    {"items", EDIT(LdgPrefabRow, items), TEXT(LDG_MAX_FILE_SIZE)},
};

static const LdgColumn pictures[] = {
    {"path", PLAY(LdgPictureRow, path), PATH},
    {"color_key", PLAY(LdgPictureRow, color_key), COLOR(0)},
};

static const LdgColumn models[] = {
    {"name", PLAY(LdgModelRow, name), STRING},
    {"properties", PLAY(LdgModelRow, properties), STRING},
    {"width", PLAY(LdgModelRow, size.x), LENGTH},
    {"height", PLAY(LdgModelRow, size.y), LENGTH},
    {"picture", PLAY(LdgModelRow, picture), INDEX(-1, PICTURES)},
    {"color", PLAY(LdgModelRow, color), COLOR(WHITE)},
    {"color_key", EDIT(LdgModelRow, color_key), COLOR(0)},
    {"collision", PLAY(LdgModelRow, collision), COLLISION(0)},
    {"points", PLAY(LdgModelRow, point_count), COUNT(LDG_MAX_OUTLINE_POINTS, MODEL_POINTS)},
    {"frame_x", PLAY(LdgModelRow, frame_origin.x), LENGTH},
    {"frame_y", PLAY(LdgModelRow, frame_origin.y), LENGTH},
    {"frame_width", PLAY(LdgModelRow, frame_size.x), LENGTH},
    {"frame_height", PLAY(LdgModelRow, frame_size.y), LENGTH},
    {"image_width", PLAY(LdgModelRow, image_size.x), LENGTH},
    {"image_height", PLAY(LdgModelRow, image_size.y), LENGTH},
    {"scaling", PLAY(LdgModelRow, scaling), CHOICE(0, LDG_ROW_NINE_SLICE, 0)},
    {"border_left", PLAY(LdgModelRow, borders.left), LENGTH},
    {"border_top", PLAY(LdgModelRow, borders.top), LENGTH},
    {"border_right", PLAY(LdgModelRow, borders.right), LENGTH},
    {"border_bottom", PLAY(LdgModelRow, borders.bottom), LENGTH},
    {"declares", PLAY(LdgModelRow, declares), STRING},
    {"library", EDIT(LdgModelRow, library), PATH},
    {"spec", EDIT(LdgModelRow, spec), STRING},
    {"animation", PLAY(LdgModelRow, animation), INDEX(-1, ANIMATIONS)},
    {"clip", PLAY(LdgModelRow, clip.index), NUMBER(-1, LDG_MAX_BAKED_CLIPS, -1)},
    {"clip_still", PLAY(LdgModelRow, clip.still), NUMBER(0, LDG_MAX_BAKED_DURATION, 0)},
    {"clip_left", PLAY(LdgModelRow, clip.box.left), ANY},
    {"clip_top", PLAY(LdgModelRow, clip.box.top), ANY},
    {"clip_right", PLAY(LdgModelRow, clip.box.right), ANY},
    {"clip_bottom", PLAY(LdgModelRow, clip.box.bottom), ANY},
    {"clip_scale", PLAY(LdgModelRow, clip.scale), NUMBER(0, 1000 * LDG_SCALE_ONE, 0)},
    {"clip_x", PLAY(LdgModelRow, clip.offset.x), PLACE},
    {"clip_y", PLAY(LdgModelRow, clip.offset.y), PLACE},
    {"clip_flipped", PLAY(LdgModelRow, clip.flipped), SWITCH},
    {"clip_in_step", SHOW(LdgModelRow, clip.in_step), SWITCH},
    {"silhouette", PLAY(LdgModelRow, silhouette_count),
     COUNT(LDG_MAX_OUTLINE_POINTS, MODEL_POINTS)},
};

static const LdgColumn points[] = {
    {"x", PLAY(LdgPoint, x), PLACE},
    {"y", PLAY(LdgPoint, y), PLACE},
};

static const LdgColumn kinds[] = {
    {"name", PLAY(LdgKindRow, name), STRING},
    {"properties", PLAY(LdgKindRow, properties), STRING},
    {"color", PLAY(LdgKindRow, color), COLOR(WHITE)},
    {"settings", PLAY(LdgKindRow, setting_count), COUNT(UINT8_MAX, KIND_SETTINGS)},
    {"declares", PLAY(LdgKindRow, declares), STRING},
    {"library", EDIT(LdgKindRow, library), PATH},
    {"wishes", EDIT(LdgKindRow, wish_count), COUNT(UINT8_MAX, KIND_WISHES)},
    {"sight_range", PLAY(LdgKindRow, sight.range), NUMBER(0, LDG_MAX_SIGHT, 0)},
    {"sight_angle", PLAY(LdgKindRow, sight.angle),
     NUMBER(LDG_DEGREE, 360 * LDG_DEGREE, 60 * LDG_DEGREE)},
    {"spec", EDIT(LdgKindRow, spec), STRING},
    {"animation", SHOW(LdgKindRow, animation), INDEX(-1, ANIMATIONS)},
    {"falls_back", EDIT(LdgKindRow, falls_back), SWITCH},
    {"prints", SHOW(LdgKindRow, prints), NUMBER(0, LDG_MAX_PRINTS, 6)},
    {"paths", EDIT(LdgKindRow, paths), SWITCH},
};

static const LdgColumn wishes[] = {
    {"field", EDIT(LdgSettingRow, field), CHOICE(0, LDG_ROW_WISH_COUNT - 1, 0)},
    {"value", EDIT(LdgSettingRow, value), ANY},
};

static const LdgColumn settings[] = {
    {"field", PLAY(LdgSettingRow, field), CHOICE(0, LDG_MOVEMENT_FIELD_COUNT - 1, 0)},
    {"value", PLAY(LdgSettingRow, value), ANY},
};

static const LdgColumn receivers[] = {
    {"name", PLAY(LdgReceiverRow, name), STRING},
    {"properties", PLAY(LdgReceiverRow, properties), STRING},
    {"tint", PLAY(LdgReceiverRow, tint), COLOR(WHITE)},
    {"intensity", PLAY(LdgReceiverRow, intensity), FRACTION},
    {"fade", PLAY(LdgReceiverRow, fade), SECONDS(0, 5000)},
    {"library", EDIT(LdgReceiverRow, library), PATH},
    {"left", SHOW(LdgReceiverRow, left), INDEX(-1, PICTURES)},
    {"right", SHOW(LdgReceiverRow, right), INDEX(-1, PICTURES)},
    {"width", SHOW(LdgReceiverRow, size.x), MARK(14)},
    {"height", SHOW(LdgReceiverRow, size.y), MARK(5)},
    {"puff_count", SHOW(LdgReceiverRow, puff.count), NUMBER(0, LDG_MAX_PUFF_COUNT, 5)},
    {"puff_picture", SHOW(LdgReceiverRow, puff.picture), INDEX(-1, PICTURES)},
    {"puff_color", SHOW(LdgReceiverRow, puff.color), COLOR(0xffffff99)},
    {"puff_size", SHOW(LdgReceiverRow, puff.size), MARK(6)},
    {"puff_time", SHOW(LdgReceiverRow, puff.time), NUMBER(0, LDG_MAX_PUFF_TIME, 450)},
    {"coat_picture", SHOW(LdgReceiverRow, coat.picture), INDEX(-1, PICTURES)},
    {"coat_width", SHOW(LdgReceiverRow, coat.texture_size.x), SIZE(128)},
    {"coat_height", SHOW(LdgReceiverRow, coat.texture_size.y), SIZE(128)},
    {"coat_color", SHOW(LdgReceiverRow, coat.color), COLOR(0)},
    {"coat_feather", SHOW(LdgReceiverRow, coat.feather), MARK(3)},
    {"coat_depth", SHOW(LdgReceiverRow, coat.depth), NUMBER(0, LDG_MAX_STRIP_HEIGHT, 0)},
    {"material", SHOW(LdgReceiverRow, material), STRING},
    {"color", EDIT(LdgReceiverRow, color), COLOR(0)},
    {"hidden", EDIT(LdgReceiverRow, hidden), SWITCH},
    {"locked", EDIT(LdgReceiverRow, locked), SWITCH},
    {"overridden", EDIT(LdgReceiverRow, overridden), CHOICE(0, 7, 0)},
    {"library_tint", EDIT(LdgReceiverRow, library_tint), COLOR(0)},
    {"library_intensity", EDIT(LdgReceiverRow, library_intensity), NUMBER(0, LDG_SCALE_ONE, 0)},
    {"library_color", EDIT(LdgReceiverRow, library_color), COLOR(0)},
};

static const LdgColumn layers[] = {
    {"id", PLAY(LdgLayerRow, id), ID},
    {"name", PLAY(LdgLayerRow, name), STRING},
    {"properties", PLAY(LdgLayerRow, properties), STRING},
    {"visible", PLAY(LdgLayerRow, visible), NUMBER(0, 1, 1)},
    {"tint", PLAY(LdgLayerRow, tint), COLOR(WHITE)},
    {"opacity", PLAY(LdgLayerRow, opacity), FRACTION},
    {"parallax_x", PLAY(LdgLayerRow, parallax_x), FACTOR(LDG_SCALE_ONE)},
    {"parallax_y", PLAY(LdgLayerRow, parallax_y), FACTOR(LDG_SCALE_ONE)},
    {"items", PLAY(LdgLayerRow, item_count), COUNT(LDG_MAX_ITEMS, ITEMS)},
    {"locked", EDIT(LdgLayerRow, locked), SWITCH},
};

static const LdgColumn items[] = {
    {"type", PLAY(LdgItemRow, type), CHOICE(0, LDG_ROW_TYPE_COUNT - 1, 0)},
    {"id", PLAY(LdgItemRow, id), ID},
    {"name", PLAY(LdgItemRow, name), STRING},
    {"properties", PLAY(LdgItemRow, properties), STRING},
    {"x", PLAY(LdgItemRow, transform.position.x), PLACE},
    {"y", PLAY(LdgItemRow, transform.position.y), PLACE},
    {"scale_x", PLAY(LdgItemRow, transform.scale_x), FACTOR(LDG_SCALE_ONE)},
    {"scale_y", PLAY(LdgItemRow, transform.scale_y), FACTOR(LDG_SCALE_ONE)},
    {"rotation", PLAY(LdgItemRow, transform.rotation), ANGLE},
    {"receives", PLAY(LdgItemRow, receive_count), COUNT(LDG_MAX_ENTRIES, RECEIVES)},
    {"strokes", PLAY(LdgItemRow, stroke_count), COUNT(LDG_MAX_ENTRIES, STROKES)},
    {"locked", EDIT(LdgItemRow, locked), SWITCH},
    {"hidden", EDIT(LdgItemRow, hidden), SWITCH},
    {"group", EDIT(LdgItemRow, group), ID},
    {"prefab", EDIT(LdgItemRow, prefab), NUMBER(-1, LDG_MAX_PREFABS, -1)},
    {"member", EDIT(LdgItemRow, member), ID},
    {"moves", PLAY(LdgItemRow, moves), COUNT(1, SEQUENCES)},
};

static const LdgColumn sequences[] = {
    {"steps", PLAY(LdgSequenceRow, sequence.step_count),
     COUNT(LDG_MAX_SEQUENCE_STEPS, SEQUENCE_STEPS)},
    {"play", PLAY(LdgSequenceRow, sequence.play), CHOICE(0, LDG_PLAY_ONCE, 0)},
    {"offset", PLAY(LdgSequenceRow, sequence.offset), SECONDS(-3600 * 1000, 0)},
    {"follows", PLAY(LdgSequenceRow, sequence.follows), SWITCH},
    {"pivot_x", PLAY(LdgSequenceRow, pivot.x), PLACE},
    {"pivot_y", PLAY(LdgSequenceRow, pivot.y), PLACE},
    {"axis", PLAY(LdgSequenceRow, axis), ANGLE},
};

#define STEP_SCALE NUMBER(LDG_LEAST_STEP_SCALE, LDG_MOST_STEP_SCALE, LDG_SCALE_ONE)

static const LdgColumn sequence_steps[] = {
    {"action", PLAY(LdgSequenceStep, action), CHOICE(0, LDG_ACTION_EVENT, 0)},
    {"x", PLAY(LdgSequenceStep, to.x), PLACE},
    {"y", PLAY(LdgSequenceStep, to.y), PLACE},
    {"scale_x", PLAY(LdgSequenceStep, scale_x), STEP_SCALE},
    {"scale_y", PLAY(LdgSequenceStep, scale_y), STEP_SCALE},
    {"angle", PLAY(LdgSequenceStep, angle), ANGLE},
    {"event", PLAY(LdgSequenceStep, event), STRING},
    {"time", PLAY(LdgSequenceStep, time), NUMBER(0, LDG_MAX_STEP_TIME, 1000)},
    {"easing", PLAY(LdgSequenceStep, easing), CHOICE(0, LDG_EASING_IN_OUT, 0)},
    {"together", PLAY(LdgSequenceStep, together), SWITCH},
};

static const LdgColumn doors[] = {
    {"name", PLAY(LdgDoor, name), STRING},
    {"item", PLAY(LdgDoor, item), INDEX(0, ITEMS)},
};

static const LdgColumn opens[] = {
    {"name", WHOLE(const char *, PLAY), STRING},
};

static const LdgColumn receives[] = {
    {"receiver", WHOLE(uint32_t, PLAY), INDEX(0, RECEIVERS)},
};

static const LdgColumn strokes[] = {
    {"receiver", PLAY(LdgStrokeRow, receiver), INDEX(0, RECEIVERS)},
    {"radius", PLAY(LdgStrokeRow, radius), LENGTH},
    {"points", PLAY(LdgStrokeRow, point_count), COUNT(LDG_MAX_POINTS, STROKE_POINTS)},
    {"is_patch", PLAY(LdgStrokeRow, is_patch), SWITCH},
};

static const LdgColumn polygons[] = {
    {"points", PLAY(LdgPolygonRow, point_count), COUNT(LDG_MAX_OUTLINE_POINTS, POLYGON_POINTS)},
    {"colors", PLAY(LdgPolygonRow, color_count), COUNT(LDG_MAX_OUTLINE_POINTS, POLYGON_COLORS)},
    {"uvs", PLAY(LdgPolygonRow, uv_count), COUNT(LDG_MAX_OUTLINE_POINTS, POLYGON_UVS)},
    {"collision", PLAY(LdgPolygonRow, collision), COLLISION(0)},
    {"color", PLAY(LdgPolygonRow, color), COLOR(WHITE)},
    {"picture", PLAY(LdgPolygonRow, picture), INDEX(-1, PICTURES)},
    {"texture_width", PLAY(LdgPolygonRow, texture_size.x), REPEAT},
    {"texture_height", PLAY(LdgPolygonRow, texture_size.y), REPEAT},
    {"texture_x", PLAY(LdgPolygonRow, texture_offset.x), PLACE},
    {"texture_y", PLAY(LdgPolygonRow, texture_offset.y), PLACE},
    {"texture_rotation", PLAY(LdgPolygonRow, texture_rotation), ANGLE},
    {"rounds", PLAY(LdgPolygonRow, round_count), COUNT(LDG_MAX_OUTLINE_POINTS, POLYGON_ROUNDS)},
    {"bends", PLAY(LdgPolygonRow, bend_count), COUNT(LDG_MAX_OUTLINE_POINTS, POLYGON_BENDS)},
    {"strip", PLAY(LdgPolygonRow, strip.picture), INDEX(-1, PICTURES)},
    {"strip_tint", PLAY(LdgPolygonRow, strip.tint), COLOR(WHITE)},
    {"strip_height", PLAY(LdgPolygonRow, strip.height),
     NUMBER(0, LDG_MAX_STRIP_HEIGHT, 16 * LDG_PIXEL)},
    {"strip_offset", PLAY(LdgPolygonRow, strip.offset),
     NUMBER(-LDG_MAX_STRIP_HEIGHT, LDG_MAX_STRIP_HEIGHT, 0)},
    {"strip_length", PLAY(LdgPolygonRow, strip.length), SIZE(64)},
    {"strip_max_slope", PLAY(LdgPolygonRow, strip.max_slope),
     NUMBER(0, 90 * LDG_DEGREE, 60 * LDG_DEGREE)},
};

static const LdgColumn rounds[] = {
    {"radius", WHOLE(LdgFixed, PLAY), LENGTH},
};

static const LdgColumn colors[] = {
    {"color", WHOLE(LdgColor, PLAY), COLOR(WHITE)},
};

static const LdgColumn uvs[] = {
    {"u", PLAY(LdgUvRow, u), FACTOR(0)},
    {"v", PLAY(LdgUvRow, v), FACTOR(0)},
};

static const LdgColumn objects[] = {
    {"model", PLAY(LdgObjectRow, model), INDEX(0, MODELS)},
    {"collision", PLAY(LdgObjectRow, collision), COLLISION(-1)},
    {"tint", PLAY(LdgObjectRow, tint), COLOR(WHITE)},
};

static const LdgColumn decals[] = {
    {"model", PLAY(LdgDecalRow, model), INDEX(0, MODELS)},
    {"receiver", PLAY(LdgDecalRow, receiver), INDEX(-1, RECEIVERS)},
    {"on", PLAY(LdgDecalRow, on), ID},
    {"tint", PLAY(LdgDecalRow, tint), COLOR(WHITE)},
    {"opacity", PLAY(LdgDecalRow, opacity), FRACTION},
    {"blend", PLAY(LdgDecalRow, blend), CHOICE(0, LDG_BLEND_ADD, 0)},
};

static const LdgColumn markers[] = {
    {"needed_by", EDIT(LdgMarkerRow, needed_by_count), COUNT(LDG_MAX_ENTRIES, NEEDED_BY)},
    {"width", PLAY(LdgMarkerRow, size.x), LENGTH},
    {"height", PLAY(LdgMarkerRow, size.y), LENGTH},
    {"opens", PLAY(LdgMarkerRow, open_count), COUNT(LDG_MAX_ENTRIES, OPENS)},
    {"grants", PLAY(LdgMarkerRow, grant_count), COUNT(UINT8_MAX, GRANTS)},
    {"becomes", PLAY(LdgMarkerRow, becomes), INDEX(-1, KINDS)},
    {"needs", EDIT(LdgMarkerRow, need_count), COUNT(LDG_MAX_ENTRIES, NEEDS)},
};

static const LdgColumn references[] = {
    {"id", WHOLE(LdgId, EDIT), ID},
};

static const LdgColumn characters[] = {
    {"kind", PLAY(LdgCharacterRow, kind), INDEX(0, KINDS)},
    {"settings", PLAY(LdgCharacterRow, setting_count), COUNT(UINT8_MAX, CHARACTER_SETTINGS)},
    {"patrols", PLAY(LdgCharacterRow, patrols), NUMBER(0, 1, 1)},
    {"via", EDIT(LdgCharacterRow, via_count), COUNT(LDG_MAX_ENTRIES, VIA)},
    {"lap", EDIT(LdgCharacterRow, seconds), SECONDS(1, LDG_ROW_DEFAULT_LAP)},
    {"seed", EDIT(LdgCharacterRow, seed), NUMBER(0, UINT32_MAX, 0)},
    {"stops", PLAY(LdgCharacterRow, stop_count), COUNT(LDG_MAX_ENTRIES, STOPS)},
    {"track", PLAY(LdgCharacterRow, track_ticks), COUNT(LDG_MAX_LAP_TICKS, TRACKS)},
    {"offset", PLAY(LdgCharacterRow, offset), NUMBER(-LDG_MAX_LAP_TICKS, LDG_MAX_LAP_TICKS, 0)},
    {"wishes", EDIT(LdgCharacterRow, wish_count), COUNT(UINT8_MAX, CHARACTER_WISHES)},
    {"pins", EDIT(LdgCharacterRow, pin_count), COUNT(LDG_MAX_ENTRIES, PINS)},
    {"banned", EDIT(LdgCharacterRow, banned_count), COUNT(LDG_MAX_ENTRIES, BANNED)},
    {"preferred", EDIT(LdgCharacterRow, preferred_count), COUNT(LDG_MAX_ENTRIES, PREFERRED)},
    {"stay_in", EDIT(LdgCharacterRow, stay_in_count), COUNT(LDG_MAX_ENTRIES, STAY_IN)},
    {"keep_out", EDIT(LdgCharacterRow, keep_out_count), COUNT(LDG_MAX_ENTRIES, KEEP_OUT)},
    {"aim", EDIT(LdgCharacterRow, aim), ID},
    {"aims", SHOW(LdgCharacterRow, aims), SWITCH},
    {"target_x", SHOW(LdgCharacterRow, target.x), PLACE},
    {"target_y", SHOW(LdgCharacterRow, target.y), PLACE},
    {"faces_left", SHOW(LdgCharacterRow, faces_left), SWITCH},
    {"hovers", SHOW(LdgCharacterRow, hovers), SWITCH},
    {"graph", SHOW(LdgCharacterRow, graph), INDEX(-1, GRAPHS)},
    {"period", PLAY(LdgCharacterRow, period), TICKS},
};

static const LdgColumn pins[] = {
    {"x", EDIT(LdgPinRow, place.x), PLACE},
    {"y", EDIT(LdgPinRow, place.y), PLACE},
    {"wait", EDIT(LdgPinRow, wait), SECONDS(-1, -1)},
    {"facing", EDIT(LdgPinRow, facing), NUMBER(-1, 1, 0)},
    {"gait", EDIT(LdgPinRow, gait), GAIT(-1)},
    {"clip", EDIT(LdgPinRow, clip), STRING},
    {"event", EDIT(LdgPinRow, event), STRING},
};

static const LdgColumn links[] = {
    {"from_x", EDIT(LdgLinkRow, from.x), PLACE},
    {"from_y", EDIT(LdgLinkRow, from.y), PLACE},
    {"to_x", EDIT(LdgLinkRow, to.x), PLACE},
    {"to_y", EDIT(LdgLinkRow, to.y), PLACE},
};

static const LdgColumn stops[] = {
    {"x", PLAY(LdgStop, place.x), PLACE},
    {"y", PLAY(LdgStop, place.y), PLACE},
    {"marker", PLAY(LdgStop, marker), ID},
    {"wait", PLAY(LdgStop, wait), TICKS},
    {"facing", PLAY(LdgStop, facing), FACING},
    {"steps", PLAY(LdgStop, step_count), COUNT(LDG_MAX_LAP_TICKS, STEPS)},
    {"gait", PLAY(LdgStop, gait), GAIT(0)},
    {"pinned", PLAY(LdgStop, pinned), SWITCH},
    {"clip", PLAY(LdgStop, clip), STRING},
    {"event", PLAY(LdgStop, event), STRING},
};

static const LdgColumn steps[] = {
    {"kind", PLAY(LdgStep, kind), CHOICE(0, LDG_STEP_RIDE, 0)},
    {"from_x", PLAY(LdgStep, from.x), PLACE},
    {"from_y", PLAY(LdgStep, from.y), PLACE},
    {"to_x", PLAY(LdgStep, to.x), PLACE},
    {"to_y", PLAY(LdgStep, to.y), PLACE},
    {"ticks", PLAY(LdgStep, ticks), TICKS},
    {"launch_x", PLAY(LdgStep, launch.x), PLACE},
    {"launch_y", PLAY(LdgStep, launch.y), PLACE},
    {"runs", PLAY(LdgStep, run_count), COUNT(LDG_MAX_LAP_TICKS, RUNS)},
};

static const LdgColumn runs[] = {
    {"ticks", PLAY(LdgInputRun, ticks), TICKS},
    {"move", PLAY(LdgInputRun, input.move), PLACE},
    {"jump", PLAY(LdgInputRun, input.jump), PLACE},
    {"buttons", PLAY(LdgInputRun, input.buttons), CHOICE(0, LDG_BUTTONS_ALL, 0)},
    {"climb", PLAY(LdgInputRun, input.climb), PLACE},
};

static const LdgColumn tracks[] = {
    {"x", PLAY(LdgFrame, position.x), PLACE},
    {"y", PLAY(LdgFrame, position.y), PLACE},
    {"events", PLAY(LdgFrame, events), NUMBER(0, UINT16_MAX, 0)},
    {"mode", PLAY(LdgFrame, mode), CHOICE(0, LDG_MODE_HANG, 0)},
    {"facing", PLAY(LdgFrame, facing), FACING},
};

/* A face is grown by the body, so it may end beyond the world. */
#define GROWN NUMBER(-LDG_WORLD_EXTENT - 10000 * LDG_PIXEL, LDG_WORLD_EXTENT + 10000 * LDG_PIXEL, 0)

static const LdgColumn graphs[] = {
    {"surfaces", SHOW(LdgGraphRow, surface_count), COUNT(LDG_MAX_ENTRIES, SURFACES)},
};

static const LdgColumn surfaces[] = {
    {"spans", SHOW(LdgSurfaceRow, span_count), COUNT(LDG_MAX_ENTRIES, SPANS)},
    {"links", SHOW(LdgSurfaceRow, link_count), COUNT(LDG_MAX_ENTRIES, LINKS)},
    {"district", SHOW(LdgSurfaceRow, district), NUMBER(0, LDG_MAX_ENTRIES, 0)},
    {"is_pole", SHOW(LdgSurfaceRow, is_pole), SWITCH},
};

static const LdgColumn spans[] = {
    {"left", SHOW(LdgSpanRow, bounds.left), GROWN},
    {"right", SHOW(LdgSpanRow, bounds.right), GROWN},
    {"from_x", SHOW(LdgSpanRow, from.x), GROWN},
    {"from_y", SHOW(LdgSpanRow, from.y), GROWN},
    {"to_x", SHOW(LdgSpanRow, to.x), GROWN},
    {"to_y", SHOW(LdgSpanRow, to.y), GROWN},
};

static const LdgColumn graph_links[] = {
    {"from", SHOW(LdgGraphLinkRow, from), GROWN},
    {"to", SHOW(LdgGraphLinkRow, to), GROWN},
    {"surface", SHOW(LdgGraphLinkRow, surface), NUMBER(0, LDG_MAX_ENTRIES, 0)},
    {"runs", SHOW(LdgGraphLinkRow, run_count), COUNT(LDG_MAX_LAP_TICKS, LINK_RUNS)},
    {"doors", SHOW(LdgGraphLinkRow, doors), INDEX(-1, LINK_DOORS)},
};

static const LdgColumn link_doors[] = {
    {"item", SHOW(LdgLinkDoorRow, item), INDEX(-1, ITEMS)},
    {"open", SHOW(LdgLinkDoorRow, is_open), SWITCH},
};

static const LdgColumn outlines[] = {
    {"points", SHOW(LdgOutlineRow, point_count), COUNT(LDG_MAX_POINTS, OUTLINE_POINTS)},
    {"item", SHOW(LdgOutlineRow, item), INDEX(-1, ITEMS)},
    {"collision", SHOW(LdgOutlineRow, collision), CHOICE(0, LDG_COLLISION_LADDER, 0)},
};

#include "animation_columns.h"

#define TABLE(use, Row, most_rows, columns)                                                        \
    LDG_USE_##use, sizeof(columns) / sizeof *(columns), most_rows, sizeof(Row), columns
#define BAKED(Row, columns) TABLE(SHOW, Row, LDG_MAX_ANIMATION_ROWS, columns)

const LdgSchema ldg_schemas[LDG_TABLE_COUNT] = {
    [LDG_TABLE_LEVEL] = {"level", TABLE(PLAY, LdgLevelRow, 1, level)},
    [LDG_TABLE_PICTURES] = {"pictures", TABLE(PLAY, LdgPictureRow, LDG_MAX_PICTURES, pictures)},
    [LDG_TABLE_MODELS] = {"models", TABLE(PLAY, LdgModelRow, LDG_MAX_MODELS, models)},
    [LDG_TABLE_MODEL_POINTS] = {"model_points", TABLE(PLAY, LdgPoint, LDG_MAX_POINTS, points)},
    [LDG_TABLE_KINDS] = {"kinds", TABLE(PLAY, LdgKindRow, LDG_MAX_KINDS, kinds)},
    [LDG_TABLE_KIND_SETTINGS] = {"kind_settings",
                                 TABLE(PLAY, LdgSettingRow, LDG_MAX_ENTRIES, settings)},
    [LDG_TABLE_RECEIVERS] = {"receivers",
                             TABLE(PLAY, LdgReceiverRow, LDG_MAX_RECEIVERS, receivers)},
    [LDG_TABLE_LAYERS] = {"layers", TABLE(PLAY, LdgLayerRow, LDG_MAX_LAYERS, layers)},
    [LDG_TABLE_ITEMS] = {"items", TABLE(PLAY, LdgItemRow, LDG_MAX_ITEMS, items)},
    [LDG_TABLE_RECEIVES] = {"receives", TABLE(PLAY, uint32_t, LDG_MAX_ENTRIES, receives)},
    [LDG_TABLE_STROKES] = {"strokes", TABLE(PLAY, LdgStrokeRow, LDG_MAX_ENTRIES, strokes)},
    [LDG_TABLE_STROKE_POINTS] = {"stroke_points", TABLE(PLAY, LdgPoint, LDG_MAX_POINTS, points)},
    [LDG_TABLE_POLYGONS] = {"polygons", TABLE(PLAY, LdgPolygonRow, LDG_MAX_ITEMS, polygons)},
    [LDG_TABLE_POLYGON_POINTS] = {"polygon_points", TABLE(PLAY, LdgPoint, LDG_MAX_POINTS, points)},
    [LDG_TABLE_POLYGON_COLORS] = {"polygon_colors", TABLE(PLAY, LdgColor, LDG_MAX_POINTS, colors)},
    [LDG_TABLE_POLYGON_UVS] = {"polygon_uvs", TABLE(PLAY, LdgUvRow, LDG_MAX_POINTS, uvs)},
    [LDG_TABLE_OBJECTS] = {"objects", TABLE(PLAY, LdgObjectRow, LDG_MAX_ITEMS, objects)},
    [LDG_TABLE_MARKERS] = {"markers", TABLE(PLAY, LdgMarkerRow, LDG_MAX_ITEMS, markers)},
    [LDG_TABLE_NEEDED_BY] = {"needed_by", TABLE(EDIT, LdgId, LDG_MAX_ENTRIES, references)},
    [LDG_TABLE_CHARACTERS] = {"characters",
                              TABLE(PLAY, LdgCharacterRow, LDG_MAX_CHARACTERS, characters)},
    [LDG_TABLE_CHARACTER_SETTINGS] = {"character_settings",
                                      TABLE(PLAY, LdgSettingRow, LDG_MAX_ENTRIES, settings)},
    [LDG_TABLE_VIA] = {"via", TABLE(EDIT, LdgId, LDG_MAX_ENTRIES, references)},
    [LDG_TABLE_STOPS] = {"stops", TABLE(PLAY, LdgStop, LDG_MAX_ENTRIES, stops)},
    [LDG_TABLE_STEPS] = {"steps", TABLE(PLAY, LdgStep, LDG_MAX_ENTRIES, steps)},
    [LDG_TABLE_RUNS] = {"runs", TABLE(PLAY, LdgInputRun, LDG_MAX_ENTRIES, runs)},
    [LDG_TABLE_TRACKS] = {"tracks", TABLE(PLAY, LdgFrame, LDG_MAX_TRACK_TICKS, tracks)},
    [LDG_TABLE_POLYGON_ROUNDS] = {"polygon_rounds", TABLE(PLAY, LdgFixed, LDG_MAX_POINTS, rounds)},
    [LDG_TABLE_POLYGON_BENDS] = {"polygon_bends", TABLE(PLAY, LdgPoint, LDG_MAX_POINTS, points)},
    [LDG_TABLE_LIBRARIES] = {"libraries", TABLE(EDIT, LdgLibraryRow, LDG_MAX_LIBRARIES, libraries)},
    [LDG_TABLE_PREFABS] = {"prefabs", TABLE(EDIT, LdgPrefabRow, LDG_MAX_PREFABS, prefabs)},
    [LDG_TABLE_KIND_WISHES] = {"kind_wishes", TABLE(EDIT, LdgSettingRow, LDG_MAX_ENTRIES, wishes)},
    [LDG_TABLE_CHARACTER_WISHES] = {"character_wishes",
                                    TABLE(EDIT, LdgSettingRow, LDG_MAX_ENTRIES, wishes)},
    [LDG_TABLE_PINS] = {"pins", TABLE(EDIT, LdgPinRow, LDG_MAX_ENTRIES, pins)},
    [LDG_TABLE_BANNED] = {"banned", TABLE(EDIT, LdgLinkRow, LDG_MAX_ENTRIES, links)},
    [LDG_TABLE_PREFERRED] = {"preferred", TABLE(EDIT, LdgLinkRow, LDG_MAX_ENTRIES, links)},
    [LDG_TABLE_STAY_IN] = {"stay_in", TABLE(EDIT, LdgId, LDG_MAX_ENTRIES, references)},
    [LDG_TABLE_KEEP_OUT] = {"keep_out", TABLE(EDIT, LdgId, LDG_MAX_ENTRIES, references)},
    [LDG_TABLE_ANIMATIONS] = {"animations",
                              TABLE(SHOW, LdgAnimationRow, LDG_MAX_ANIMATIONS, animations)},
    [LDG_TABLE_ANIMATION_PICTURES] = {"animation_pictures", BAKED(uint32_t, animation_pictures)},
    [LDG_TABLE_DECALS] = {"decals", TABLE(PLAY, LdgDecalRow, LDG_MAX_ITEMS, decals)},
    [LDG_TABLE_GRAPHS] = {"graphs", TABLE(SHOW, LdgGraphRow, LDG_MAX_CHARACTERS, graphs)},
    [LDG_TABLE_SURFACES] = {"surfaces", TABLE(SHOW, LdgSurfaceRow, LDG_MAX_ENTRIES, surfaces)},
    [LDG_TABLE_SPANS] = {"spans", TABLE(SHOW, LdgSpanRow, LDG_MAX_ENTRIES, spans)},
    [LDG_TABLE_LINKS] = {"links", TABLE(SHOW, LdgGraphLinkRow, LDG_MAX_ENTRIES, graph_links)},
    [LDG_TABLE_LINK_RUNS] = {"link_runs", TABLE(SHOW, LdgInputRun, LDG_MAX_ENTRIES, runs)},
    [LDG_TABLE_LINK_DOORS] = {"link_doors",
                              TABLE(SHOW, LdgLinkDoorRow, LDG_MAX_ENTRIES, link_doors)},
    [LDG_TABLE_OUTLINES] = {"outlines", TABLE(SHOW, LdgOutlineRow, LDG_MAX_ENTRIES, outlines)},
    [LDG_TABLE_OUTLINE_POINTS] = {"outline_points", TABLE(SHOW, LdgPoint, LDG_MAX_POINTS, points)},
    [LDG_TABLE_SEQUENCES] = {"sequences",
                             TABLE(PLAY, LdgSequenceRow, LDG_MAX_SEQUENCES, sequences)},
    [LDG_TABLE_SEQUENCE_STEPS] = {"sequence_steps",
                                  TABLE(PLAY, LdgSequenceStep, LDG_MAX_ENTRIES, sequence_steps)},
    [LDG_TABLE_DOORS] = {"doors", TABLE(PLAY, LdgDoor, LDG_MAX_ITEMS, doors)},
    [LDG_TABLE_OPENS] = {"opens", TABLE(PLAY, const char *, LDG_MAX_ENTRIES, opens)},
    [LDG_TABLE_GRANTS] = {"grants", TABLE(PLAY, LdgSettingRow, LDG_MAX_ENTRIES, settings)},
    [LDG_TABLE_NEEDS] = {"needs", TABLE(EDIT, LdgId, LDG_MAX_ENTRIES, references)},
    [OF_RIG(HEAD)] = {"rig_head", BAKED(LdgRigRow, rig_head)},
    [OF_RIG(TEXT)] = {"rig_text", BAKED(char, letters)},
    [OF_RIG(NODES)] = {"rig_nodes", BAKED(LdgNodeRow, rig_nodes)},
    [OF_RIG(REST)] = {"rig_rest", BAKED(int32_t, values)},
    [OF_RIG(LIMBS)] = {"rig_limbs", BAKED(LdgLimbRow, rig_limbs)},
    [OF_RIG(QUADS)] = {"rig_quads", BAKED(LdgQuadRow, rig_quads)},
    [OF_RIG(FRAMES)] = {"rig_frames", BAKED(LdgRigFrameRow, rig_frames)},
    [OF_RIG(VERTICES)] = {"rig_vertices", BAKED(LdgVertexRow, rig_vertices)},
    [OF_RIG(CORNERS)] = {"rig_corners", BAKED(uint32_t, indices)},
    [OF_RIG(WEIGHTS)] = {"rig_weights", BAKED(LdgWeightRow, rig_weights)},
    [OF_RIG(CLIPS)] = {"rig_clips", BAKED(LdgClipRow, rig_clips)},
    [OF_RIG(TRACKS)] = {"rig_tracks", BAKED(LdgTrackRow, rig_tracks)},
    [OF_RIG(SAMPLES)] = {"rig_samples", BAKED(int32_t, values)},
    [OF_RIG(KEYS)] = {"rig_keys", BAKED(LdgKeyRow, rig_keys)},
    [OF_RIG(EVENTS)] = {"rig_events", BAKED(LdgEventRow, rig_events)},
    [OF_RIG(PACES)] = {"rig_paces", BAKED(LdgScale, values)},
    [OF_RIG(AIMS)] = {"rig_aims", BAKED(LdgAimRow, rig_aims)},
    [OF_RIG(AIM_CLIPS)] = {"rig_aim_clips", BAKED(uint32_t, indices)},
    [OF_NETWORK(TEXT)] = {"network_text", BAKED(char, letters)},
    [OF_NETWORK(PARAMETERS)] = {"network_parameters", BAKED(LdgParameterRow, network_parameters)},
    [OF_NETWORK(LAYERS)] = {"network_layers", BAKED(LdgNetworkLayerRow, network_layers)},
    [OF_NETWORK(STATES)] = {"network_states", BAKED(LdgStateRow, network_states)},
    [OF_NETWORK(TRANSITIONS)] = {"network_transitions",
                                 BAKED(LdgTransitionRow, network_transitions)},
    [OF_NETWORK(CONDITIONS)] = {"network_conditions", BAKED(LdgConditionRow, network_conditions)},
};

const char *ldg_column_tag(const LdgColumn *column)
{
    return *column->tag ? column->tag : ldg_schemas[ldg_column_other(column)].tag;
}

bool ldg_fail_in_table(LdgError *error, LdgErrorKind kind, LdgTable table, uint32_t row,
                       const char *field, const char *cause)
{
    char index[16] = "", place[sizeof error->place];
    if (row != LDG_NO_INDEX)
        snprintf(index, sizeof index, "[%lu]", (unsigned long)row);
    snprintf(place, sizeof place, "%s%s%s%.48s", ldg_schemas[table].tag, index, *field ? "." : "",
             field);
    return ldg_fail(error, kind, place, cause);
}

bool ldg_fail_for_range(LdgError *error, LdgTable table, uint32_t row, const LdgColumn *column)
{
    LdgErrorKind kind = LDG_ERROR_VALUE;
    const char *cause = LDG_TEXT("the value is out of range");
    if (column->type == LDG_COLUMN_CHOICE) {
        kind = LDG_ERROR_UNSUPPORTED;
        cause = LDG_TEXT("this version of Ledgework does not know the value; a newer one may");
    } else if (column->type == LDG_COLUMN_INDEX) {
        kind = LDG_ERROR_DAMAGED;
        cause = LDG_TEXT("it refers to something that is not in the level");
    } else if (column->type == LDG_COLUMN_COUNT) {
        kind = LDG_ERROR_LIMIT;
        cause = LDG_TEXT("there are more than the limit allows");
    }
    return ldg_fail_in_table(error, kind, table, row, ldg_column_tag(column), cause);
}

bool ldg_check_row_count(LdgTable table, uint32_t count, LdgError *error)
{
    return count <= ldg_schemas[table].most_rows ||
           ldg_fail_in_table(error, LDG_ERROR_LIMIT, table, LDG_NO_INDEX, "",
                             LDG_TEXT("there are more than the limit allows"));
}
