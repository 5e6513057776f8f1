#include "schema.h"

#include "column_ranges.h"
#include "failure.h"

#include <stdio.h>

/* Tags and defaults are the file format, so they never change; docs/binary-format.md lists them.
 * A column is its tag, then where it lies and what it is needed for, then what it holds. */
#define WIDTH(field) (sizeof(field) == 8 ? 3 : sizeof(field) / 2)
#define PLAY(Row, field) offsetof(Row, field), WIDTH(((Row *)0)->field), LDG_USE_PLAY
#define EDIT(Row, field) offsetof(Row, field), WIDTH(((Row *)0)->field), LDG_USE_EDIT
#define SHOW(Row, field) offsetof(Row, field), WIDTH(((Row *)0)->field), LDG_USE_SHOW
#define WHOLE(Row, use) 0, WIDTH(Row), LDG_USE_##use

#define HOLDS(range) range, 0
#define INDEX(table) ROW, LDG_TABLE_##table
#define INDEX_OR_NONE(table) ROW_OR_NONE, LDG_TABLE_##table
#define COUNT(range, table) range, LDG_TABLE_##table

static const LdgColumn level[] = {
    {"name", PLAY(LdgLevelRow, name), HOLDS(STRING)},
    {"properties", PLAY(LdgLevelRow, properties), HOLDS(STRING)},
    {"filter", PLAY(LdgLevelRow, filter), HOLDS(FILTER)},
    {"top_color", PLAY(LdgLevelRow, top_color), HOLDS(CLEAR)},
    {"bottom_color", PLAY(LdgLevelRow, bottom_color), HOLDS(CLEAR)},
    {"top", PLAY(LdgLevelRow, top), HOLDS(PLACE)},
    {"bottom", PLAY(LdgLevelRow, bottom), HOLDS(PLACE)},
    {"screen_width", EDIT(LdgLevelRow, screen.x), HOLDS(SCREEN_WIDTH)},
    {"screen_height", EDIT(LdgLevelRow, screen.y), HOLDS(SCREEN_HEIGHT)},
    {"has_outlines", SHOW(LdgLevelRow, has_outlines), HOLDS(SWITCH)},
    {"origin", EDIT(LdgLevelRow, origin), HOLDS(LONG_TEXT)},
};

static const LdgColumn libraries[] = {
    {"path", EDIT(LdgLibraryRow, path), HOLDS(PATH)},
};

static const LdgColumn prefabs[] = {
    {"name", EDIT(LdgPrefabRow, name), HOLDS(STRING)},
    {"library", EDIT(LdgPrefabRow, library), HOLDS(PATH)},
    {"items", EDIT(LdgPrefabRow, items), HOLDS(LONG_TEXT)},
};

static const LdgColumn pictures[] = {
    {"path", PLAY(LdgPictureRow, path), HOLDS(PATH)},
    {"color_key", PLAY(LdgPictureRow, color_key), HOLDS(CLEAR)},
};

static const LdgColumn models[] = {
    {"name", PLAY(LdgModelRow, name), HOLDS(STRING)},
    {"properties", PLAY(LdgModelRow, properties), HOLDS(STRING)},
    {"width", PLAY(LdgModelRow, size.x), HOLDS(LENGTH)},
    {"height", PLAY(LdgModelRow, size.y), HOLDS(LENGTH)},
    {"picture", PLAY(LdgModelRow, picture), INDEX_OR_NONE(PICTURES)},
    {"color", PLAY(LdgModelRow, color), HOLDS(WHITE)},
    {"color_key", EDIT(LdgModelRow, color_key), HOLDS(CLEAR)},
    {"collision", PLAY(LdgModelRow, collision), HOLDS(COLLISION)},
    {"points", PLAY(LdgModelRow, point_count), COUNT(CORNERS, MODEL_POINTS)},
    {"frame_x", PLAY(LdgModelRow, frame_origin.x), HOLDS(LENGTH)},
    {"frame_y", PLAY(LdgModelRow, frame_origin.y), HOLDS(LENGTH)},
    {"frame_width", PLAY(LdgModelRow, frame_size.x), HOLDS(LENGTH)},
    {"frame_height", PLAY(LdgModelRow, frame_size.y), HOLDS(LENGTH)},
    {"image_width", PLAY(LdgModelRow, image_size.x), HOLDS(LENGTH)},
    {"image_height", PLAY(LdgModelRow, image_size.y), HOLDS(LENGTH)},
    {"scaling", PLAY(LdgModelRow, scaling), HOLDS(SCALING)},
    {"border_left", PLAY(LdgModelRow, borders.left), HOLDS(LENGTH)},
    {"border_top", PLAY(LdgModelRow, borders.top), HOLDS(LENGTH)},
    {"border_right", PLAY(LdgModelRow, borders.right), HOLDS(LENGTH)},
    {"border_bottom", PLAY(LdgModelRow, borders.bottom), HOLDS(LENGTH)},
    {"declares", PLAY(LdgModelRow, declares), HOLDS(STRING)},
    {"library", EDIT(LdgModelRow, library), HOLDS(PATH)},
    {"spec", EDIT(LdgModelRow, spec), HOLDS(STRING)},
    {"animation", PLAY(LdgModelRow, animation), INDEX_OR_NONE(ANIMATIONS)},
    {"clip", PLAY(LdgModelRow, clip.index), HOLDS(CLIP)},
    {"clip_still", PLAY(LdgModelRow, clip.still), HOLDS(CLIP_TIME)},
    {"clip_left", PLAY(LdgModelRow, clip.box.left), HOLDS(ANY)},
    {"clip_top", PLAY(LdgModelRow, clip.box.top), HOLDS(ANY)},
    {"clip_right", PLAY(LdgModelRow, clip.box.right), HOLDS(ANY)},
    {"clip_bottom", PLAY(LdgModelRow, clip.box.bottom), HOLDS(ANY)},
    {"clip_scale", PLAY(LdgModelRow, clip.scale), HOLDS(CLIP_SCALE)},
    {"clip_x", PLAY(LdgModelRow, clip.offset.x), HOLDS(PLACE)},
    {"clip_y", PLAY(LdgModelRow, clip.offset.y), HOLDS(PLACE)},
    {"clip_flipped", PLAY(LdgModelRow, clip.flipped), HOLDS(SWITCH)},
    {"clip_in_step", SHOW(LdgModelRow, clip.in_step), HOLDS(SWITCH)},
    {"silhouette", PLAY(LdgModelRow, silhouette_count), COUNT(CORNERS, MODEL_POINTS)},
};

static const LdgColumn points[] = {
    {"x", PLAY(LdgPoint, x), HOLDS(PLACE)},
    {"y", PLAY(LdgPoint, y), HOLDS(PLACE)},
};

static const LdgColumn kinds[] = {
    {"name", PLAY(LdgKindRow, name), HOLDS(STRING)},
    {"properties", PLAY(LdgKindRow, properties), HOLDS(STRING)},
    {"color", PLAY(LdgKindRow, color), HOLDS(WHITE)},
    {"settings", PLAY(LdgKindRow, setting_count), COUNT(FIELDS, KIND_SETTINGS)},
    {"declares", PLAY(LdgKindRow, declares), HOLDS(STRING)},
    {"library", EDIT(LdgKindRow, library), HOLDS(PATH)},
    {"wishes", EDIT(LdgKindRow, wish_count), COUNT(FIELDS, KIND_WISHES)},
    {"sight_range", PLAY(LdgKindRow, sight.range), HOLDS(SIGHT_RANGE)},
    {"sight_angle", PLAY(LdgKindRow, sight.angle), HOLDS(SIGHT_ANGLE)},
    {"spec", EDIT(LdgKindRow, spec), HOLDS(STRING)},
    {"animation", SHOW(LdgKindRow, animation), INDEX_OR_NONE(ANIMATIONS)},
    {"falls_back", EDIT(LdgKindRow, falls_back), HOLDS(SWITCH)},
    {"prints", SHOW(LdgKindRow, prints), HOLDS(PRINTS)},
    {"paths", EDIT(LdgKindRow, paths), HOLDS(SWITCH)},
};

static const LdgColumn wishes[] = {
    {"field", EDIT(LdgSettingRow, field), HOLDS(WISH)},
    {"value", EDIT(LdgSettingRow, value), HOLDS(ANY)},
};

static const LdgColumn settings[] = {
    {"field", PLAY(LdgSettingRow, field), HOLDS(MOVEMENT_FIELD)},
    {"value", PLAY(LdgSettingRow, value), HOLDS(ANY)},
};

static const LdgColumn receivers[] = {
    {"name", PLAY(LdgReceiverRow, name), HOLDS(STRING)},
    {"properties", PLAY(LdgReceiverRow, properties), HOLDS(STRING)},
    {"tint", PLAY(LdgReceiverRow, tint), HOLDS(WHITE)},
    {"intensity", PLAY(LdgReceiverRow, intensity), HOLDS(FRACTION)},
    {"fade", PLAY(LdgReceiverRow, fade), HOLDS(FADE)},
    {"library", EDIT(LdgReceiverRow, library), HOLDS(PATH)},
    {"left", SHOW(LdgReceiverRow, left), INDEX_OR_NONE(PICTURES)},
    {"right", SHOW(LdgReceiverRow, right), INDEX_OR_NONE(PICTURES)},
    {"width", SHOW(LdgReceiverRow, size.x), HOLDS(PRINT_WIDTH)},
    {"height", SHOW(LdgReceiverRow, size.y), HOLDS(PRINT_HEIGHT)},
    {"puff_count", SHOW(LdgReceiverRow, puff.count), HOLDS(PUFF_COUNT)},
    {"puff_picture", SHOW(LdgReceiverRow, puff.picture), INDEX_OR_NONE(PICTURES)},
    {"puff_color", SHOW(LdgReceiverRow, puff.color), HOLDS(PUFF_COLOR)},
    {"puff_size", SHOW(LdgReceiverRow, puff.size), HOLDS(PUFF_SIZE)},
    {"puff_time", SHOW(LdgReceiverRow, puff.time), HOLDS(PUFF_TIME)},
    {"coat_picture", SHOW(LdgReceiverRow, coat.picture), INDEX_OR_NONE(PICTURES)},
    {"coat_width", SHOW(LdgReceiverRow, coat.texture_size.x), HOLDS(COAT_REPEAT)},
    {"coat_height", SHOW(LdgReceiverRow, coat.texture_size.y), HOLDS(COAT_REPEAT)},
    {"coat_color", SHOW(LdgReceiverRow, coat.color), HOLDS(CLEAR)},
    {"coat_feather", SHOW(LdgReceiverRow, coat.feather), HOLDS(FEATHER)},
    {"coat_depth", SHOW(LdgReceiverRow, coat.depth), HOLDS(COAT_DEPTH)},
    {"material", SHOW(LdgReceiverRow, material), HOLDS(STRING)},
    {"color", EDIT(LdgReceiverRow, color), HOLDS(CLEAR)},
    {"hidden", EDIT(LdgReceiverRow, hidden), HOLDS(SWITCH)},
    {"locked", EDIT(LdgReceiverRow, locked), HOLDS(SWITCH)},
    {"overridden", EDIT(LdgReceiverRow, overridden), HOLDS(OVERRIDES)},
    {"library_tint", EDIT(LdgReceiverRow, library_tint), HOLDS(CLEAR)},
    {"library_intensity", EDIT(LdgReceiverRow, library_intensity), HOLDS(NO_FRACTION)},
    {"library_color", EDIT(LdgReceiverRow, library_color), HOLDS(CLEAR)},
};

static const LdgColumn layers[] = {
    {"id", PLAY(LdgLayerRow, id), HOLDS(ID)},
    {"name", PLAY(LdgLayerRow, name), HOLDS(STRING)},
    {"properties", PLAY(LdgLayerRow, properties), HOLDS(STRING)},
    {"visible", PLAY(LdgLayerRow, visible), HOLDS(SWITCH_ON)},
    {"tint", PLAY(LdgLayerRow, tint), HOLDS(WHITE)},
    {"opacity", PLAY(LdgLayerRow, opacity), HOLDS(FRACTION)},
    {"parallax_x", PLAY(LdgLayerRow, parallax_x), HOLDS(SCALE)},
    {"parallax_y", PLAY(LdgLayerRow, parallax_y), HOLDS(SCALE)},
    {"items", PLAY(LdgLayerRow, item_count), COUNT(ITEMS, ITEMS)},
    {"locked", EDIT(LdgLayerRow, locked), HOLDS(SWITCH)},
};

static const LdgColumn items[] = {
    {"type", PLAY(LdgItemRow, type), HOLDS(ITEM_TYPE)},
    {"id", PLAY(LdgItemRow, id), HOLDS(ID)},
    {"name", PLAY(LdgItemRow, name), HOLDS(STRING)},
    {"properties", PLAY(LdgItemRow, properties), HOLDS(STRING)},
    {"x", PLAY(LdgItemRow, transform.position.x), HOLDS(PLACE)},
    {"y", PLAY(LdgItemRow, transform.position.y), HOLDS(PLACE)},
    {"scale_x", PLAY(LdgItemRow, transform.scale_x), HOLDS(SCALE)},
    {"scale_y", PLAY(LdgItemRow, transform.scale_y), HOLDS(SCALE)},
    {"rotation", PLAY(LdgItemRow, transform.rotation), HOLDS(ANGLE)},
    {"receives", PLAY(LdgItemRow, receive_count), COUNT(ENTRIES, RECEIVES)},
    {"strokes", PLAY(LdgItemRow, stroke_count), COUNT(ENTRIES, STROKES)},
    {"locked", EDIT(LdgItemRow, locked), HOLDS(SWITCH)},
    {"hidden", EDIT(LdgItemRow, hidden), HOLDS(SWITCH)},
    {"group", EDIT(LdgItemRow, group), HOLDS(ID)},
    {"prefab", EDIT(LdgItemRow, prefab), HOLDS(PREFAB)},
    {"member", EDIT(LdgItemRow, member), HOLDS(ID)},
    {"moves", PLAY(LdgItemRow, moves), COUNT(ONE_OR_NONE, SEQUENCES)},
};

static const LdgColumn sequences[] = {
    {"steps", PLAY(LdgSequenceRow, sequence.step_count), COUNT(OF_A_SEQUENCE, SEQUENCE_STEPS)},
    {"play", PLAY(LdgSequenceRow, sequence.play), HOLDS(PLAY_MODE)},
    {"offset", PLAY(LdgSequenceRow, sequence.offset), HOLDS(TIME_OFFSET)},
    {"follows", PLAY(LdgSequenceRow, sequence.follows), HOLDS(SWITCH)},
    {"pivot_x", PLAY(LdgSequenceRow, pivot.x), HOLDS(PLACE)},
    {"pivot_y", PLAY(LdgSequenceRow, pivot.y), HOLDS(PLACE)},
    {"axis", PLAY(LdgSequenceRow, axis), HOLDS(ANGLE)},
};

static const LdgColumn sequence_steps[] = {
    {"action", PLAY(LdgSequenceStep, action), HOLDS(ACTION)},
    {"x", PLAY(LdgSequenceStep, to.x), HOLDS(PLACE)},
    {"y", PLAY(LdgSequenceStep, to.y), HOLDS(PLACE)},
    {"scale_x", PLAY(LdgSequenceStep, scale_x), HOLDS(STEP_SCALE)},
    {"scale_y", PLAY(LdgSequenceStep, scale_y), HOLDS(STEP_SCALE)},
    {"angle", PLAY(LdgSequenceStep, angle), HOLDS(ANGLE)},
    {"event", PLAY(LdgSequenceStep, event), HOLDS(STRING)},
    {"time", PLAY(LdgSequenceStep, time), HOLDS(STEP_TIME)},
    {"easing", PLAY(LdgSequenceStep, easing), HOLDS(EASING)},
    {"together", PLAY(LdgSequenceStep, together), HOLDS(SWITCH)},
};

static const LdgColumn doors[] = {
    {"name", PLAY(LdgDoor, name), HOLDS(STRING)},
    {"item", PLAY(LdgDoor, item), INDEX(ITEMS)},
};

static const LdgColumn opens[] = {
    {"name", WHOLE(const char *, PLAY), HOLDS(STRING)},
};

static const LdgColumn receives[] = {
    {"receiver", WHOLE(uint32_t, PLAY), INDEX(RECEIVERS)},
};

static const LdgColumn strokes[] = {
    {"receiver", PLAY(LdgStrokeRow, receiver), INDEX(RECEIVERS)},
    {"radius", PLAY(LdgStrokeRow, radius), HOLDS(LENGTH)},
    {"points", PLAY(LdgStrokeRow, point_count), COUNT(POINTS, STROKE_POINTS)},
    {"is_patch", PLAY(LdgStrokeRow, is_patch), HOLDS(SWITCH)},
};

static const LdgColumn polygons[] = {
    {"points", PLAY(LdgPolygonRow, point_count), COUNT(CORNERS, POLYGON_POINTS)},
    {"colors", PLAY(LdgPolygonRow, color_count), COUNT(CORNERS, POLYGON_COLORS)},
    {"uvs", PLAY(LdgPolygonRow, uv_count), COUNT(CORNERS, POLYGON_UVS)},
    {"collision", PLAY(LdgPolygonRow, collision), HOLDS(COLLISION)},
    {"color", PLAY(LdgPolygonRow, color), HOLDS(WHITE)},
    {"picture", PLAY(LdgPolygonRow, picture), INDEX_OR_NONE(PICTURES)},
    {"texture_width", PLAY(LdgPolygonRow, texture_size.x), HOLDS(REPEAT)},
    {"texture_height", PLAY(LdgPolygonRow, texture_size.y), HOLDS(REPEAT)},
    {"texture_x", PLAY(LdgPolygonRow, texture_offset.x), HOLDS(PLACE)},
    {"texture_y", PLAY(LdgPolygonRow, texture_offset.y), HOLDS(PLACE)},
    {"texture_rotation", PLAY(LdgPolygonRow, texture_rotation), HOLDS(ANGLE)},
    {"rounds", PLAY(LdgPolygonRow, round_count), COUNT(CORNERS, POLYGON_ROUNDS)},
    {"bends", PLAY(LdgPolygonRow, bend_count), COUNT(CORNERS, POLYGON_BENDS)},
    {"strip", PLAY(LdgPolygonRow, strip.picture), INDEX_OR_NONE(PICTURES)},
    {"strip_tint", PLAY(LdgPolygonRow, strip.tint), HOLDS(WHITE)},
    {"strip_height", PLAY(LdgPolygonRow, strip.height), HOLDS(STRIP_HEIGHT)},
    {"strip_offset", PLAY(LdgPolygonRow, strip.offset), HOLDS(STRIP_OFFSET)},
    {"strip_length", PLAY(LdgPolygonRow, strip.length), HOLDS(STRIP_LENGTH)},
    {"strip_max_slope", PLAY(LdgPolygonRow, strip.max_slope), HOLDS(STRIP_SLOPE)},
};

static const LdgColumn rounds[] = {
    {"radius", WHOLE(LdgFixed, PLAY), HOLDS(LENGTH)},
};

static const LdgColumn colors[] = {
    {"color", WHOLE(LdgColor, PLAY), HOLDS(WHITE)},
};

static const LdgColumn uvs[] = {
    {"u", PLAY(LdgUvRow, u), HOLDS(FACTOR)},
    {"v", PLAY(LdgUvRow, v), HOLDS(FACTOR)},
};

static const LdgColumn objects[] = {
    {"model", PLAY(LdgObjectRow, model), INDEX(MODELS)},
    {"collision", PLAY(LdgObjectRow, collision), HOLDS(OWN_COLLISION)},
    {"tint", PLAY(LdgObjectRow, tint), HOLDS(WHITE)},
};

static const LdgColumn decals[] = {
    {"model", PLAY(LdgDecalRow, model), INDEX(MODELS)},
    {"receiver", PLAY(LdgDecalRow, receiver), INDEX_OR_NONE(RECEIVERS)},
    {"on", PLAY(LdgDecalRow, on), HOLDS(ID)},
    {"tint", PLAY(LdgDecalRow, tint), HOLDS(WHITE)},
    {"opacity", PLAY(LdgDecalRow, opacity), HOLDS(FRACTION)},
    {"blend", PLAY(LdgDecalRow, blend), HOLDS(BLEND)},
};

static const LdgColumn markers[] = {
    {"needed_by", EDIT(LdgMarkerRow, needed_by_count), COUNT(ENTRIES, NEEDED_BY)},
    {"width", PLAY(LdgMarkerRow, size.x), HOLDS(LENGTH)},
    {"height", PLAY(LdgMarkerRow, size.y), HOLDS(LENGTH)},
    {"opens", PLAY(LdgMarkerRow, open_count), COUNT(ENTRIES, OPENS)},
    {"grants", PLAY(LdgMarkerRow, grant_count), COUNT(FIELDS, GRANTS)},
    {"becomes", PLAY(LdgMarkerRow, becomes), INDEX_OR_NONE(KINDS)},
    {"needs", EDIT(LdgMarkerRow, need_count), COUNT(ENTRIES, NEEDS)},
};

static const LdgColumn references[] = {
    {"id", WHOLE(LdgId, EDIT), HOLDS(ID)},
};

static const LdgColumn characters[] = {
    {"kind", PLAY(LdgCharacterRow, kind), INDEX(KINDS)},
    {"settings", PLAY(LdgCharacterRow, setting_count), COUNT(FIELDS, CHARACTER_SETTINGS)},
    {"patrols", PLAY(LdgCharacterRow, patrols), HOLDS(SWITCH_ON)},
    {"via", EDIT(LdgCharacterRow, via_count), COUNT(ENTRIES, VIA)},
    {"lap", EDIT(LdgCharacterRow, seconds), HOLDS(LAP_TIME)},
    {"seed", EDIT(LdgCharacterRow, seed), HOLDS(U32)},
    {"stops", PLAY(LdgCharacterRow, stop_count), COUNT(ENTRIES, STOPS)},
    {"track", PLAY(LdgCharacterRow, track_ticks), COUNT(OF_A_LAP, TRACKS)},
    {"offset", PLAY(LdgCharacterRow, offset), HOLDS(TICK_OFFSET)},
    {"wishes", EDIT(LdgCharacterRow, wish_count), COUNT(FIELDS, CHARACTER_WISHES)},
    {"pins", EDIT(LdgCharacterRow, pin_count), COUNT(ENTRIES, PINS)},
    {"banned", EDIT(LdgCharacterRow, banned_count), COUNT(ENTRIES, BANNED)},
    {"preferred", EDIT(LdgCharacterRow, preferred_count), COUNT(ENTRIES, PREFERRED)},
    {"stay_in", EDIT(LdgCharacterRow, stay_in_count), COUNT(ENTRIES, STAY_IN)},
    {"keep_out", EDIT(LdgCharacterRow, keep_out_count), COUNT(ENTRIES, KEEP_OUT)},
    {"aim", EDIT(LdgCharacterRow, aim), HOLDS(ID)},
    {"aims", SHOW(LdgCharacterRow, aims), HOLDS(SWITCH)},
    {"target_x", SHOW(LdgCharacterRow, target.x), HOLDS(PLACE)},
    {"target_y", SHOW(LdgCharacterRow, target.y), HOLDS(PLACE)},
    {"faces_left", SHOW(LdgCharacterRow, faces_left), HOLDS(SWITCH)},
    {"hovers", SHOW(LdgCharacterRow, hovers), HOLDS(SWITCH)},
    {"graph", SHOW(LdgCharacterRow, graph), INDEX_OR_NONE(GRAPHS)},
    {"period", PLAY(LdgCharacterRow, period), HOLDS(TICKS)},
};

static const LdgColumn pins[] = {
    {"x", EDIT(LdgPinRow, place.x), HOLDS(PLACE)},
    {"y", EDIT(LdgPinRow, place.y), HOLDS(PLACE)},
    {"wait", EDIT(LdgPinRow, wait), HOLDS(PIN_WAIT)},
    {"facing", EDIT(LdgPinRow, facing), HOLDS(FACING_OR_NONE)},
    {"gait", EDIT(LdgPinRow, gait), HOLDS(OWN_GAIT)},
    {"clip", EDIT(LdgPinRow, clip), HOLDS(STRING)},
    {"event", EDIT(LdgPinRow, event), HOLDS(STRING)},
};

static const LdgColumn links[] = {
    {"from_x", EDIT(LdgLinkRow, from.x), HOLDS(PLACE)},
    {"from_y", EDIT(LdgLinkRow, from.y), HOLDS(PLACE)},
    {"to_x", EDIT(LdgLinkRow, to.x), HOLDS(PLACE)},
    {"to_y", EDIT(LdgLinkRow, to.y), HOLDS(PLACE)},
};

static const LdgColumn stops[] = {
    {"x", PLAY(LdgStop, place.x), HOLDS(PLACE)},
    {"y", PLAY(LdgStop, place.y), HOLDS(PLACE)},
    {"marker", PLAY(LdgStop, marker), HOLDS(ID)},
    {"wait", PLAY(LdgStop, wait), HOLDS(TICKS)},
    {"facing", PLAY(LdgStop, facing), HOLDS(FACING)},
    {"steps", PLAY(LdgStop, step_count), COUNT(OF_A_LAP, STEPS)},
    {"gait", PLAY(LdgStop, gait), HOLDS(GAIT)},
    {"pinned", PLAY(LdgStop, pinned), HOLDS(SWITCH)},
    {"clip", PLAY(LdgStop, clip), HOLDS(STRING)},
    {"event", PLAY(LdgStop, event), HOLDS(STRING)},
};

static const LdgColumn steps[] = {
    {"kind", PLAY(LdgStep, kind), HOLDS(STEP_KIND)},
    {"from_x", PLAY(LdgStep, from.x), HOLDS(PLACE)},
    {"from_y", PLAY(LdgStep, from.y), HOLDS(PLACE)},
    {"to_x", PLAY(LdgStep, to.x), HOLDS(PLACE)},
    {"to_y", PLAY(LdgStep, to.y), HOLDS(PLACE)},
    {"ticks", PLAY(LdgStep, ticks), HOLDS(TICKS)},
    {"launch_x", PLAY(LdgStep, launch.x), HOLDS(PLACE)},
    {"launch_y", PLAY(LdgStep, launch.y), HOLDS(PLACE)},
    {"runs", PLAY(LdgStep, run_count), COUNT(OF_A_LAP, RUNS)},
};

static const LdgColumn runs[] = {
    {"ticks", PLAY(LdgInputRun, ticks), HOLDS(TICKS)},
    {"move", PLAY(LdgInputRun, input.move), HOLDS(PLACE)},
    {"jump", PLAY(LdgInputRun, input.jump), HOLDS(PLACE)},
    {"buttons", PLAY(LdgInputRun, input.buttons), HOLDS(BUTTONS)},
    {"climb", PLAY(LdgInputRun, input.climb), HOLDS(PLACE)},
};

static const LdgColumn tracks[] = {
    {"x", PLAY(LdgFrame, position.x), HOLDS(PLACE)},
    {"y", PLAY(LdgFrame, position.y), HOLDS(PLACE)},
    {"events", PLAY(LdgFrame, events), HOLDS(U16)},
    {"mode", PLAY(LdgFrame, mode), HOLDS(MODE)},
    {"facing", PLAY(LdgFrame, facing), HOLDS(FACING)},
};

static const LdgColumn graphs[] = {
    {"surfaces", SHOW(LdgGraphRow, surface_count), COUNT(ENTRIES, SURFACES)},
};

static const LdgColumn surfaces[] = {
    {"spans", SHOW(LdgSurfaceRow, span_count), COUNT(ENTRIES, SPANS)},
    {"links", SHOW(LdgSurfaceRow, link_count), COUNT(ENTRIES, LINKS)},
    {"district", SHOW(LdgSurfaceRow, district), HOLDS(ENTRY)},
    {"is_pole", SHOW(LdgSurfaceRow, is_pole), HOLDS(SWITCH)},
};

static const LdgColumn spans[] = {
    {"left", SHOW(LdgSpanRow, bounds.left), HOLDS(GROWN)},
    {"right", SHOW(LdgSpanRow, bounds.right), HOLDS(GROWN)},
    {"from_x", SHOW(LdgSpanRow, from.x), HOLDS(GROWN)},
    {"from_y", SHOW(LdgSpanRow, from.y), HOLDS(GROWN)},
    {"to_x", SHOW(LdgSpanRow, to.x), HOLDS(GROWN)},
    {"to_y", SHOW(LdgSpanRow, to.y), HOLDS(GROWN)},
};

static const LdgColumn graph_links[] = {
    {"from", SHOW(LdgGraphLinkRow, from), HOLDS(GROWN)},
    {"to", SHOW(LdgGraphLinkRow, to), HOLDS(GROWN)},
    {"surface", SHOW(LdgGraphLinkRow, surface), HOLDS(ENTRY)},
    {"runs", SHOW(LdgGraphLinkRow, run_count), COUNT(OF_A_LAP, LINK_RUNS)},
    {"doors", SHOW(LdgGraphLinkRow, doors), INDEX_OR_NONE(LINK_DOORS)},
};

static const LdgColumn link_doors[] = {
    {"item", SHOW(LdgLinkDoorRow, item), INDEX_OR_NONE(ITEMS)},
    {"open", SHOW(LdgLinkDoorRow, is_open), HOLDS(SWITCH)},
};

static const LdgColumn outlines[] = {
    {"points", SHOW(LdgOutlineRow, point_count), COUNT(POINTS, OUTLINE_POINTS)},
    {"item", SHOW(LdgOutlineRow, item), INDEX_OR_NONE(ITEMS)},
    {"collision", SHOW(LdgOutlineRow, collision), HOLDS(SOME_COLLISION)},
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

#define DESCRIBE(name, type, least, most, initial)                                                 \
    {least, most, (int64_t)(initial) - (least), LDG_COLUMN_##type},
const LdgRangeRow ldg_column_ranges[] = {RANGES(DESCRIBE)};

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
    if (ldg_column_type(column) == LDG_COLUMN_CHOICE) {
        kind = LDG_ERROR_UNSUPPORTED;
        cause = LDG_TEXT("this version of Ledgework does not know the value; a newer one may");
    } else if (ldg_column_type(column) == LDG_COLUMN_INDEX) {
        kind = LDG_ERROR_DAMAGED;
        cause = LDG_TEXT("it refers to something that is not in the level");
    } else if (ldg_column_type(column) == LDG_COLUMN_COUNT) {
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
