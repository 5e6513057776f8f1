/* ldg_source_verify(): first what the schema says of each column, then the rules between them. */
#include "column_codec.h"
#include "failure.h"
#include "fixed.h"
#include "lap_check.h"
#include "level_limits.h"
#include "movement.h"
#include "sequence.h"
#include "source_animations.h"
#include "source_graphs.h"
#include "tiling.h"

#include <stdlib.h>

#define PAIR_WORK 2
#define BLENDED_PAIR_WORK 6

/* The bytes of the UTF-8 character at `text`, or 0 if it is malformed, overlong or a surrogate. */
static size_t measure_character(const uint8_t *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xc0 || text[0] >= 0xf8)
        return 0;
    size_t length = text[0] >= 0xf0 ? 4 : text[0] >= 0xe0 ? 3 : 2;
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool valid = code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return valid ? length : 0;
}

static bool is_utf8(const char *text)
{
    for (size_t length; *text; text += length) {
        length = measure_character((const uint8_t *)text);
        if (length == 0)
            return false;
    }
    return true;
}

static bool check_texts(const LdgSource *source, LdgTable table, const LdgColumn *column,
                        uint32_t count, LdgError *error)
{
    char *row = source->tables[table].data;
    for (uint32_t i = 0; i < count; i++) {
        const char *text = *ldg_column_text(column, row + i * ldg_schemas[table].row_size);
        if (text && strlen(text) > (size_t)ldg_column_range(column).most)
            return ldg_fail_in_table(error, LDG_ERROR_LIMIT, table, i, column->tag,
                                     LDG_TEXT("the text is longer than the limit allows"));
        if (text && !is_utf8(text))
            return ldg_fail_in_table(error, LDG_ERROR_VALUE, table, i, column->tag,
                                     LDG_TEXT("the text is not UTF-8"));
    }
    return true;
}

/* Looks at `count` rows, which is all of them or stands for all. Adds to `owned` the rows of other
 * tables that the column counts as its own. */
static bool check_numbers(const LdgSource *source, LdgTable table, const LdgColumn *column,
                          uint32_t count, uint64_t *owned, LdgError *error)
{
    LdgColumnRange range = ldg_column_range(column);
    if (ldg_column_type(column) == LDG_COLUMN_INDEX)
        range.most = (int64_t)ldg_source_count(source, ldg_column_other(column)) - 1;
    const char *rows = source->tables[table].data;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        int64_t value = ldg_column_get(column, rows + i * ldg_schemas[table].row_size);
        if (value < range.least || value > range.most)
            return ldg_fail_for_range(error, table, i, column);
        sum += (uint64_t)value;
    }
    if (ldg_column_type(column) == LDG_COLUMN_COUNT)
        owned[ldg_column_other(column)] += count == 1 ? sum * ldg_source_count(source, table) : sum;
    return true;
}

/* A decoder has held the numbers that it read to their range, and has left all rows alike in the
 * other columns. One row then stands for all. */
static bool check_columns(const LdgSource *source, LdgTable table, const uint64_t *seen,
                          uint64_t *owned, LdgError *error)
{
    const LdgSchema *schema = &ldg_schemas[table];
    uint32_t all = ldg_source_count(source, table);
    if (!ldg_check_row_count(table, all, error))
        return false;
    for (size_t i = 0; all > 0 && i < schema->column_count; i++) {
        const LdgColumn *column = &schema->columns[i];
        bool is_plain = ldg_column_type(column) == LDG_COLUMN_NUMBER ||
                        ldg_column_type(column) == LDG_COLUMN_ID ||
                        ldg_column_type(column) == LDG_COLUMN_CHOICE;
        uint32_t count = seen && (is_plain || !(seen[table] >> i & 1)) ? 1 : all;
        if (ldg_column_type(column) == LDG_COLUMN_TEXT
                ? !check_texts(source, table, column, count, error)
                : !check_numbers(source, table, column, count, owned, error))
            return false;
    }
    return true;
}

/* The rows that no count owns: the definitions, and one for each item in its type's table. */
static void count_other_owners(const LdgSource *source, uint64_t *owned)
{
    static const uint8_t free_standing[] = {
        LDG_TABLE_PICTURES, LDG_TABLE_MODELS,    LDG_TABLE_KINDS,   LDG_TABLE_RECEIVERS,
        LDG_TABLE_LAYERS,   LDG_TABLE_LIBRARIES, LDG_TABLE_PREFABS, LDG_TABLE_ANIMATIONS,
        LDG_TABLE_GRAPHS,   LDG_TABLE_OUTLINES,  LDG_TABLE_DOORS,   LDG_TABLE_LINK_DOORS};
    static const LdgTable by_type[LDG_ROW_TYPE_COUNT] = {LDG_TABLE_POLYGONS, LDG_TABLE_OBJECTS,
                                                         LDG_TABLE_CHARACTERS, LDG_TABLE_MARKERS,
                                                         LDG_TABLE_DECALS};
    owned[LDG_TABLE_LEVEL] = 1;

    for (size_t i = 0; i < sizeof free_standing / sizeof *free_standing; i++)
        owned[free_standing[i]] = ldg_source_count(source, free_standing[i]);
    const LdgItemRow *items = source->tables[LDG_TABLE_ITEMS].data;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_ITEMS); i++)
        owned[by_type[items[i].type]]++;
}

static bool check_tables(const LdgSource *source, const uint64_t *seen, LdgError *error)
{
    uint64_t owned[LDG_TABLE_COUNT] = {0};
    for (LdgTable table = 0; table < LDG_TABLE_COUNT; table++)
        if (!check_columns(source, table, seen, owned, error))
            return false;
    count_other_owners(source, owned);
    for (LdgTable table = 0; table < LDG_TABLE_COUNT; table++)
        if (owned[table] != ldg_source_count(source, table))
            return ldg_fail_in_table(error, LDG_ERROR_DAMAGED, table, LDG_NO_INDEX, "",
                                     LDG_TEXT("their number disagrees with the rest of the level"));
    return true;
}

static void link_models(LdgSource *source)
{
    LdgModelRow *models = source->tables[LDG_TABLE_MODELS].data;
    const LdgPoint *points = source->tables[LDG_TABLE_MODEL_POINTS].data;
    for (uint32_t i = 0, next = 0; i < ldg_source_count(source, LDG_TABLE_MODELS); i++) {
        LdgModelRow *model = &models[i];
        model->first_point = next;
        model->reach = (LdgPoint){model->size.x / 2 + 1, model->size.y / 2 + 1};
        for (; next < model->first_point + model->point_count + model->silhouette_count; next++)
            model->reach = (LdgPoint){ldg_max(model->reach.x, ldg_abs(points[next].x)),
                                      ldg_max(model->reach.y, ldg_abs(points[next].y))};
    }
}

static void link_laps(LdgSource *source)
{
    LdgWalk walk = {.source = source};
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_CHARACTERS); i++) {
        LdgCharacterRow *character = ldg_walk_take(&walk, LDG_TABLE_CHARACTERS, 1);
        character->step_count = character->run_count = 0;
        for (uint32_t j = 0; j < character->stop_count; j++) {
            LdgStop *stop = ldg_walk_take(&walk, LDG_TABLE_STOPS, 1);
            stop->first_step = character->step_count;
            character->step_count += stop->step_count;
        }
        for (uint32_t j = 0; j < character->step_count; j++) {
            LdgStep *step = ldg_walk_take(&walk, LDG_TABLE_STEPS, 1);
            step->first_run = character->run_count;
            character->run_count += step->run_count;
        }
    }
}

static bool fail_within(LdgError *error, LdgTable table, uint32_t row, const LdgError *inner)
{
    return ldg_fail_in_table(error, inner->kind, table, row, inner->place, inner->cause);
}

static bool settle_kinds(LdgSource *source, LdgError *error)
{
    LdgWalk walk = {.source = source};
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_KINDS); i++) {
        LdgKindRow *kind = ldg_walk_take(&walk, LDG_TABLE_KINDS, 1);
        kind->movement = ldg_default_movement();
        ldg_walk_take_settings(&walk, LDG_TABLE_KIND_SETTINGS, kind->setting_count,
                               &kind->movement);
        LdgError inner;
        if (!ldg_movement_check(&kind->movement, &inner))
            return fail_within(error, LDG_TABLE_KINDS, i, &inner);
    }
    return true;
}

/* Each is within its range, so that any movement is sound once it is granted. */
static bool check_grants(const LdgSource *source, LdgError *error)
{
    LdgWalk walk = {.source = source};
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_GRANTS); i++) {
        LdgMovement movement = ldg_default_movement();
        movement.jump_height = 0;
        ldg_walk_take_settings(&walk, LDG_TABLE_GRANTS, 1, &movement);
        LdgError inner;
        if (!ldg_movement_check(&movement, &inner))
            return fail_within(error, LDG_TABLE_GRANTS, i, &inner);
    }
    return true;
}

static bool check_character(LdgWalk *walk, LdgError *error)
{
    const LdgCharacterRow *character = ldg_walk_take(walk, LDG_TABLE_CHARACTERS, 1);
    const LdgKindRow *kind = ldg_source_row(walk->source, LDG_TABLE_KINDS, character->kind);
    LdgMovement movement = kind->movement;
    ldg_walk_take_settings(walk, LDG_TABLE_CHARACTER_SETTINGS, character->setting_count, &movement);
    LdgLap lap = ldg_walk_take_lap(walk, character);
    if (!ldg_movement_check(&movement, error) ||
        (lap.stop_count > 0 && !ldg_lap_check(&lap, error)))
        return false;

    int64_t ticks = 0;
    for (uint32_t i = 0; i < lap.step_count; i++)
        ticks += lap.steps[i].ticks;
    return character->track_ticks == 0 || character->track_ticks == ticks ||
           ldg_fail(error, LDG_ERROR_DAMAGED, "track", LDG_TEXT("it is not as long as its lap"));
}

static bool check_characters(const LdgSource *source, LdgError *error)
{
    LdgWalk walk = {.source = source};
    LdgError inner;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_CHARACTERS); i++)
        if (!check_character(&walk, &inner))
            return fail_within(error, LDG_TABLE_CHARACTERS, i, &inner);
    return true;
}

/* Times LDG_SCALE_ONE: how far it is to the world's edge, less a pixel for rounding. */
static int64_t room_around(LdgPoint at)
{
    return (LDG_WORLD_EXTENT - LDG_PIXEL - ldg_max(ldg_abs(at.x), ldg_abs(at.y))) *
           (int64_t)LDG_SCALE_ONE;
}

static bool stays_in_world(const LdgTransform *transform, const LdgPoint *points, uint32_t count)
{
    /* Nearly every point is too far from the edge for any turn to matter, which spares the sine. */
    int64_t room = room_around(transform->position);
    LdgPoint placed;
    for (uint32_t i = 0; i < count; i++) {
        int64_t reach = llabs((int64_t)points[i].x * transform->scale_x) +
                        llabs((int64_t)points[i].y * transform->scale_y);
        if (reach > room && !ldg_transform_points(transform, &points[i], 1, &placed))
            return false;
    }
    return true;
}

static bool is_for_each_point(uint32_t count, const LdgPolygonRow *polygon)
{
    return count == 0 || count == polygon->point_count;
}

static bool is_only_a_place(const LdgItemRow *item)
{
    return item->transform.scale_x == LDG_SCALE_ONE && item->transform.scale_y == LDG_SCALE_ONE &&
           item->transform.rotation == 0 && item->receive_count == 0 && item->stroke_count == 0;
}

static bool fail_as_outside(LdgError *error)
{
    return ldg_fail(error, LDG_ERROR_VALUE, "",
                    LDG_TEXT("it reaches outside the world, which ends at 1,000,000 px"));
}

static bool check_shape(const LdgItemShape *shape, LdgError *error)
{
    const LdgTransform *transform = &shape->item->transform;
    const LdgPolygonRow *polygon = shape->polygon;
    if (shape->item->id == 0)
        return ldg_fail(error, LDG_ERROR_VALUE, "id", LDG_TEXT("an id cannot be 0"));
    if (shape->decal && (shape->item->receive_count > 0 || shape->item->stroke_count > 0))
        return ldg_fail(error, LDG_ERROR_VALUE, "", LDG_TEXT("a decal has no paint"));
    if (!polygon && !shape->model && !is_only_a_place(shape->item))
        return ldg_fail(error, LDG_ERROR_VALUE, "",
                        LDG_TEXT("a character or a marker has no scale, rotation or paint"));
    if (polygon && !(is_for_each_point(polygon->color_count, polygon) &&
                     is_for_each_point(polygon->uv_count, polygon)))
        return ldg_fail(error, LDG_ERROR_DAMAGED, "",
                        LDG_TEXT("its colours or uvs are not as many as its points"));
    if (polygon && !(is_for_each_point(polygon->round_count, polygon) &&
                     is_for_each_point(polygon->bend_count, polygon)))
        return ldg_fail(error, LDG_ERROR_DAMAGED, "",
                        LDG_TEXT("its rounds or bends are not as many as its points"));
    return (stays_in_world(transform, shape->outline.points, shape->outline.count) &&
            (!shape->model || stays_in_world(transform, shape->box, 4))) ||
           fail_as_outside(error);
}

static bool check_curves(LdgSource *source, const LdgItemShape *shape, LdgPlacedCurve *placed,
                         LdgError *error)
{
    if (!ldg_curve_place(&shape->outline, &shape->item->transform, placed, source->allocator))
        return ldg_fail_for_memory(error);
    source->extra_points += placed->points.count;
    if (placed->points.count > LDG_MAX_OUTLINE_POINTS)
        return ldg_fail(error, LDG_ERROR_LIMIT, "",
                        LDG_TEXT("its curves take more points than the limit allows"));
    return placed->fits || fail_as_outside(error);
}

static bool check_area(const LdgItemRow *item, const LdgMarkerRow *marker, LdgError *error)
{
    LdgPoint half = {(marker->size.x + 1) / 2, (marker->size.y + 1) / 2};
    LdgPoint corners[] = {half, {-half.x, -half.y}};
    return stays_in_world(&item->transform, corners, 2) || fail_as_outside(error);
}

/* Cutting an outline looks at each pair of its points. Decals cut silhouettes; paint does too, but
 * has a limit of its own. */
static void weigh_object(LdgSource *source, const LdgObjectRow *object, const LdgModelRow *model)
{
    bool has_decals = source->tables[LDG_TABLE_DECALS].count > 0;
    bool is_cut = has_decals | (model->picture < 0) |
                  (ldg_object_row_collision(object, model) != LDG_COLLISION_NONE);
    uint64_t points = model->point_count + UINT64_C(4) * (model->point_count == 0);
    uint64_t traced = has_decals ? model->silhouette_count : 0;
    source->cutting_work += PAIR_WORK * (points * points + traced * traced) * is_cut;
}

/* For the item that `walk` has just given. */
static bool link_sequence(LdgWalk *walk, const LdgItemShape *shape, LdgError *error)
{
    if (!shape->polygon && !shape->object)
        return ldg_fail(error, LDG_ERROR_DAMAGED, "moves", LDG_TEXT("the data is malformed"));
    LdgSequenceRow *row = (LdgSequenceRow *)shape->sequence;
    LdgSequence *sequence = &row->sequence;
    LdgSequenceStep *steps = ldg_walk_take(walk, LDG_TABLE_SEQUENCE_STEPS, sequence->step_count);
    sequence->item = walk->next[LDG_TABLE_ITEMS] - 1;
    sequence->steps = steps;
    sequence->ticks = ldg_schedule_steps(steps, sequence->step_count);
    sequence->axis = row->axis + shape->item->transform.rotation;
    return ldg_transform_points(&shape->item->transform, &row->pivot, 1, &sequence->pivot) ||
           fail_as_outside(error);
}

static bool check_item(LdgSource *source, LdgWalk *walk, LdgPlacedCurve *scratch, LdgError *error)
{
    LdgItemShape shape;
    ldg_walk_take_shape(walk, &shape);
    if (!check_shape(&shape, error) || (shape.sequence && !link_sequence(walk, &shape, error)))
        return false;
    if (shape.model)
        source->extra_points += ldg_count_object_points(
            shape.model->point_count, shape.model->scaling, &shape.item->transform);
    if (shape.object && shape.model)
        weigh_object(source, shape.object, shape.model);
    if (shape.item->type == LDG_ROW_MARKER)
        return check_area(shape.item, ldg_walk_take(walk, LDG_TABLE_MARKERS, 1), error);
    if (!shape.polygon)
        return true;
    bool is_curved = shape.outline.rounds || shape.outline.bends;
    if (is_curved && !check_curves(source, &shape, scratch, error))
        return false;
    uint64_t points = is_curved ? scratch->points.count : shape.outline.count;
    source->cutting_work +=
        (shape.polygon->color_count > 0 ? BLENDED_PAIR_WORK : PAIR_WORK) * points * points;
    return true;
}

/* Takes the next item if it is, like most, a stretched object far from the world's edge. */
static bool pass_plain_object(LdgSource *source, LdgWalk *walk)
{
    const LdgItemRow *item = source->tables[LDG_TABLE_ITEMS].data;
    const LdgObjectRow *object = source->tables[LDG_TABLE_OBJECTS].data;
    const LdgModelRow *model = source->tables[LDG_TABLE_MODELS].data;
    item += walk->next[LDG_TABLE_ITEMS];
    if (item->type != LDG_ROW_OBJECT || item->id == 0 || item->moves)
        return false;
    object += walk->next[LDG_TABLE_OBJECTS];
    model += object->model;
    if (model->scaling != LDG_ROW_STRETCH ||
        ldg_object_reach(model, &item->transform) > room_around(item->transform.position))
        return false;
    source->extra_points += model->point_count + 4U * (model->point_count == 0);
    weigh_object(source, object, model);
    walk->next[LDG_TABLE_ITEMS]++;
    walk->next[LDG_TABLE_OBJECTS]++;
    return true;
}

static bool check_each_item(LdgSource *source, LdgPlacedCurve *scratch, LdgError *error)
{
    LdgWalk walk = {.source = source};
    LdgError inner;
    source->extra_points = source->cutting_work = 0;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_ITEMS); i++) {
        if (!pass_plain_object(source, &walk) && !check_item(source, &walk, scratch, &inner))
            return fail_within(error, LDG_TABLE_ITEMS, i, &inner);
        if (ldg_source_count(source, LDG_TABLE_POLYGON_POINTS) + source->extra_points >
            LDG_MAX_POINTS)
            return ldg_fail(error, LDG_ERROR_LIMIT, "items",
                            LDG_TEXT("their outlines have more points than the limit allows"));
    }
    return true;
}

static bool check_items(LdgSource *source, LdgError *error)
{
    LdgPlacedCurve scratch = {0};
    bool sound = check_each_item(source, &scratch, error);
    ldg_placed_curve_release(&scratch, source->allocator);
    return sound;
}

static bool check_layers(const LdgSource *source, LdgError *error)
{
    const LdgLayerRow *layers = source->tables[LDG_TABLE_LAYERS].data;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_LAYERS); i++)
        if (layers[i].id == 0)
            return ldg_fail_in_table(error, LDG_ERROR_VALUE, LDG_TABLE_LAYERS, i, "id",
                                     LDG_TEXT("an id cannot be 0"));
    return true;
}

/* Those of verified animations, which end in a NUL. */
static bool check_names(const LdgSource *source, LdgError *error)
{
    const LdgTable tables[] = {ldg_table_of_rig(LDG_RIG_TEXT),
                               ldg_table_of_network(LDG_NETWORK_TEXT)};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        const char *text = source->tables[tables[i]].data;
        for (size_t at = 0; at < ldg_source_count(source, tables[i]); at += strlen(text + at) + 1)
            if (!is_utf8(text + at))
                return ldg_fail_in_table(error, LDG_ERROR_VALUE, tables[i], (uint32_t)at, "",
                                         LDG_TEXT("the text is not UTF-8"));
    }
    return true;
}

static bool check_outlines(const LdgSource *source, LdgError *error)
{
    const LdgOutlineRow *rows = source->tables[LDG_TABLE_OUTLINES].data;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_OUTLINES); i++)
        if (rows[i].point_count < (rows[i].collision == LDG_COLLISION_ONE_WAY ? 2U : 3U))
            return ldg_fail_in_table(error, LDG_ERROR_DAMAGED, LDG_TABLE_OUTLINES, i, "points",
                                     LDG_TEXT("the data is malformed"));
    return true;
}

/* Each is a polygon or an object, and they are in the order of the items. */
static bool check_doors(const LdgSource *source, LdgError *error)
{
    const LdgDoor *doors = source->tables[LDG_TABLE_DOORS].data;
    const LdgItemRow *items = source->tables[LDG_TABLE_ITEMS].data;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_DOORS); i++)
        if (items[doors[i].item].type > LDG_ROW_OBJECT ||
            (i > 0 && doors[i].item <= doors[i - 1].item))
            return ldg_fail_in_table(error, LDG_ERROR_DAMAGED, LDG_TABLE_DOORS, i, "item",
                                     LDG_TEXT("the data is malformed"));
    return true;
}

bool ldg_source_verify_decoded(LdgSource *source, const uint64_t *seen, LdgError *error)
{
    if (!check_tables(source, seen, error) || !check_outlines(source, error) ||
        !check_doors(source, error))
        return false;
    link_models(source);
    link_laps(source);
    return settle_kinds(source, error) && check_grants(source, error) &&
           check_characters(source, error) && check_layers(source, error) &&
           ldg_source_link_graphs(source, error) && check_items(source, error) &&
           ldg_source_link_animations(source, error) && check_names(source, error) &&
           ldg_source_weigh_animations(source, error);
}

bool ldg_source_verify(LdgSource *source, LdgError *error)
{
    return ldg_source_verify_decoded(source, NULL, error);
}
