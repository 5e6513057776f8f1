#include "source.h"

#include "movement.h"
#include "schema.h"

#include <string.h>

void *ldg_source_add(LdgSource *source, LdgTable table, const void *rows, size_t count)
{
    size_t size = ldg_schemas[table].row_size;
    void *added = ldg_array_extend(&source->tables[table], source->allocator, count, size);
    if (!added)
        return NULL;
    return rows ? memcpy(added, rows, count * size) : memset(added, 0, count * size);
}

void ldg_source_release(LdgSource *source)
{
    for (int table = 0; table < LDG_TABLE_COUNT; table++) {
        ldg_array_release(&source->tables[table], source->allocator);
        ldg_release(source->allocator, source->chunks[table]);
        source->chunks[table] = NULL;
    }
}

void *ldg_source_row(const LdgSource *source, LdgTable table, uint32_t index)
{
    char *rows = source->tables[table].data;
    return rows ? rows + index * ldg_schemas[table].row_size : NULL;
}

void *ldg_walk_take(LdgWalk *walk, LdgTable table, uint32_t count)
{
    uint32_t first = walk->next[table];
    walk->next[table] += count;
    return ldg_source_row(walk->source, table, first);
}

/* A row that verifying has shown to be there. */
static const void *sure_row(const LdgSource *source, LdgTable table, uint32_t index)
{
    return (const char *)source->tables[table].data + index * ldg_schemas[table].row_size;
}

static const void *take_row(LdgWalk *walk, LdgTable table)
{
    return sure_row(walk->source, table, walk->next[table]++);
}

static void take_polygon(LdgWalk *walk, LdgItemShape *shape)
{
    const LdgPolygonRow *polygon = take_row(walk, LDG_TABLE_POLYGONS);
    shape->polygon = polygon;
    shape->collision = (LdgCollision)polygon->collision;
    shape->outline.count = polygon->point_count;
    shape->outline.points = ldg_walk_take(walk, LDG_TABLE_POLYGON_POINTS, polygon->point_count);
    if (polygon->round_count > 0)
        shape->outline.rounds = ldg_walk_take(walk, LDG_TABLE_POLYGON_ROUNDS, polygon->round_count);
    if (polygon->bend_count > 0)
        shape->outline.bends = ldg_walk_take(walk, LDG_TABLE_POLYGON_BENDS, polygon->bend_count);
}

void ldg_model_row_box(const LdgModelRow *model, LdgPoint box[4])
{
    LdgFixed left = -model->size.x / 2, right = left + model->size.x;
    LdgFixed top = -model->size.y / 2, bottom = top + model->size.y;
    box[0] = (LdgPoint){left, top};
    box[1] = (LdgPoint){right, top};
    box[2] = (LdgPoint){right, bottom};
    box[3] = (LdgPoint){left, bottom};
}

static const LdgModelRow *set_model(const LdgSource *source, uint32_t index, LdgItemShape *shape)
{
    shape->model = sure_row(source, LDG_TABLE_MODELS, index);
    ldg_model_row_box(shape->model, shape->box);
    return shape->model;
}

static void take_object(LdgWalk *walk, LdgItemShape *shape)
{
    const LdgObjectRow *object = shape->object = take_row(walk, LDG_TABLE_OBJECTS);
    const LdgModelRow *model = set_model(walk->source, object->model, shape);
    shape->collision = ldg_object_row_collision(object, model);
    shape->outline.points = shape->box;
    shape->outline.count = 4;
    if (model->point_count > 0) {
        shape->outline.points =
            ldg_source_row(walk->source, LDG_TABLE_MODEL_POINTS, model->first_point);
        shape->outline.count = model->point_count;
    }
}

static void take_decal(LdgWalk *walk, LdgItemShape *shape)
{
    shape->decal = take_row(walk, LDG_TABLE_DECALS);
    set_model(walk->source, shape->decal->model, shape);
}

void ldg_walk_take_shape(LdgWalk *walk, LdgItemShape *shape)
{
    const LdgItemRow *item = take_row(walk, LDG_TABLE_ITEMS);
    *shape = (LdgItemShape){.item = item, .collision = LDG_COLLISION_NONE};
    if (item->moves)
        shape->sequence = take_row(walk, LDG_TABLE_SEQUENCES);
    if (item->type == LDG_ROW_POLYGON)
        take_polygon(walk, shape);
    else if (item->type == LDG_ROW_OBJECT)
        take_object(walk, shape);
    else if (item->type == LDG_ROW_DECAL)
        take_decal(walk, shape);
}

LdgLap ldg_walk_take_lap(LdgWalk *walk, const LdgCharacterRow *character)
{
    return (LdgLap){
        .stops = ldg_walk_take(walk, LDG_TABLE_STOPS, character->stop_count),
        .steps = ldg_walk_take(walk, LDG_TABLE_STEPS, character->step_count),
        .runs = ldg_walk_take(walk, LDG_TABLE_RUNS, character->run_count),
        .stop_count = character->stop_count,
        .step_count = character->step_count,
        .run_count = character->run_count,
    };
}

uint32_t ldg_walk_take_settings(LdgWalk *walk, LdgTable table, uint32_t count,
                                LdgMovement *movement)
{
    const LdgSettingRow *settings = ldg_walk_take(walk, table, count);
    uint32_t changed = 0;
    for (uint32_t i = 0; i < count; i++) {
        ldg_movement_set(movement, &ldg_movement_fields[settings[i].field], settings[i].value);
        changed |= UINT32_C(1) << settings[i].field;
    }
    return changed;
}
