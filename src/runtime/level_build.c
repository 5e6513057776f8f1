#include "level_build.h"

#include "baked_graph.h"
#include "coats.h"
#include "decals.h"
#include "fixed.h"
#include "level_animations.h"
#include "level_outlines.h"
#include "meshes.h"
#include "schema.h"
#include "stamps.h"

#include <string.h>

bool ldg_world_add_item(LdgWorld *world, const LdgItemShape *shape, uint32_t number,
                        LdgPlacedCurve *placed)
{
    if (shape->sequence) {
        world = world->parts ? world->parts : (world->parts = ldg_world_new(&world->allocator));
        if (!world)
            return false;
        world->holds_parts = true;
    }
    uint32_t first = world->pieces.count;
    if (!ldg_curve_place(&shape->outline, &shape->item->transform, placed, &world->allocator) ||
        !ldg_world_add(world, shape->item->id, number, shape->collision, placed->points.data,
                       placed->points.count))
        return false;
    for (LdgPiece *parts = world->pieces.data; shape->sequence && first < world->pieces.count;
         first++)
        parts[first].bounds = ldg_sequence_cover(shape->sequence, parts[first].bounds);
    return true;
}

typedef struct {
    LdgLevel *level;
    LdgWalk walk;
    LdgMesher mesher;
    LdgCoats coats;
    LdgProjector projector;
    LdgStamper stamper;
    LdgStudio studio;
    uint32_t first_mesh; /* of the layer */
    LdgLayer *layers;
    LdgCharacter *characters;
    LdgMarker *markers;
    LdgSequence *sequences;
    const char **kind_names;
    int64_t *work; /* NULL unless it fills the world too */
    bool failed;   /* for memory, or for work */
} Builder;

void *ldg_level_keep(LdgLevel *level, const void *data, size_t count, size_t size)
{
    void **slot =
        count ? ldg_array_extend(&level->blocks, &level->allocator, 1, sizeof *slot) : NULL;
    if (!slot)
        return NULL;
    *slot = ldg_allocate(&level->allocator, count, size);
    return data && *slot ? memcpy(*slot, data, count * size) : *slot;
}

static void *keep(Builder *builder, const void *data, size_t count, size_t size)
{
    if (count == 0 || builder->failed)
        return NULL;
    void *block = ldg_level_keep(builder->level, data, count, size);
    builder->failed = !block;
    return block;
}

static const char *keep_text(Builder *builder, const char *text)
{
    return text ? keep(builder, text, strlen(text) + 1, 1) : "";
}

static void *keep_one_for_each(Builder *builder, LdgTable table, size_t size)
{
    return keep(builder, NULL, ldg_source_count(builder->walk.source, table), size);
}

static void add_receivers(Builder *builder)
{
    const LdgSource *source = builder->walk.source;
    LdgContents *contents = &builder->level->contents;
    LdgReceiverInfo *receivers = keep_one_for_each(builder, LDG_TABLE_RECEIVERS, sizeof *receivers);
    contents->receivers = receivers;
    contents->receiver_count = ldg_source_count(source, LDG_TABLE_RECEIVERS);
    for (uint32_t i = 0; receivers && i < contents->receiver_count; i++) {
        const LdgReceiverRow *row = ldg_source_row(source, LDG_TABLE_RECEIVERS, i);
        const char *name = keep_text(builder, row->name);
        receivers[i] = (LdgReceiverInfo){
            .name = name,
            .material = row->material && *row->material ? keep_text(builder, row->material) : name,
            .left = (uint32_t)row->left,
            .right = (uint32_t)row->right,
            .size = row->size,
            .tint = row->tint,
            .intensity = row->intensity,
            .fade = row->fade,
            .puff = {row->puff.count, (uint32_t)row->puff.picture, row->puff.color, row->puff.size,
                     row->puff.time},
        };
    }
}

static void add_definitions(Builder *builder)
{
    const LdgSource *source = builder->walk.source;
    LdgContents *contents = &builder->level->contents;
    LdgPicture *pictures = keep_one_for_each(builder, LDG_TABLE_PICTURES, sizeof *pictures);
    contents->pictures = pictures;
    contents->picture_count = ldg_source_count(source, LDG_TABLE_PICTURES);
    for (uint32_t i = 0; pictures && i < contents->picture_count; i++) {
        const LdgPictureRow *row = ldg_source_row(source, LDG_TABLE_PICTURES, i);
        pictures[i] = (LdgPicture){keep_text(builder, row->path), row->color_key};
    }

    const char **names = keep_one_for_each(builder, LDG_TABLE_KINDS, sizeof *names);
    builder->kind_names = names;
    for (uint32_t i = 0; names && i < ldg_source_count(source, LDG_TABLE_KINDS); i++) {
        const LdgKindRow *kind = ldg_source_row(source, LDG_TABLE_KINDS, i);
        names[i] = keep_text(builder, kind->name);
    }
    builder->failed = builder->failed || !ldg_level_add_animations(builder->level, source);
}

static const LdgStop *keep_stops(Builder *builder, const LdgLap *lap)
{
    LdgStop *stops = keep(builder, lap->stops, lap->stop_count, sizeof *stops);
    for (uint32_t i = 0; stops && i < lap->stop_count; i++) {
        stops[i].clip = stops[i].clip ? keep_text(builder, stops[i].clip) : NULL;
        stops[i].event = stops[i].event ? keep_text(builder, stops[i].event) : NULL;
    }
    return stops;
}

static void add_patrol(Builder *builder, LdgCharacter *character, const LdgCharacterRow *row)
{
    LdgLap lap = ldg_walk_take_lap(&builder->walk, row);
    const LdgFrame *track = ldg_walk_take(&builder->walk, LDG_TABLE_TRACKS, row->track_ticks);
    if (!row->patrols)
        return;
    lap.stops = keep_stops(builder, &lap);
    lap.steps = keep(builder, lap.steps, lap.step_count, sizeof *lap.steps);
    lap.runs = keep(builder, lap.runs, lap.run_count, sizeof *lap.runs);
    character->lap = lap;
    character->track = keep(builder, track, row->track_ticks, sizeof *track);
    character->track_ticks = row->track_ticks;
}

/* One of that kind, who is nobody yet. */
static LdgCharacter make_character(const Builder *builder, uint32_t index)
{
    const LdgKindRow *kind = ldg_source_row(builder->walk.source, LDG_TABLE_KINDS, index);
    return (LdgCharacter){
        .name = "",
        .kind = builder->kind_names[index],
        .color = kind->color,
        .movement = kind->movement,
        .sight = kind->sight,
        .print_limit = (uint32_t)kind->prints,
        .animation = kind->animation >= 0 ? &builder->level->animations[kind->animation] : NULL};
}

/* Copies the next rows of a table, with the text that each has at `text_offset`. */
static void *keep_rows(Builder *builder, LdgTable table, uint32_t count, size_t text_offset)
{
    size_t size = ldg_schemas[table].row_size;
    char *rows = keep(builder, ldg_walk_take(&builder->walk, table, count), count, size);
    for (size_t i = 0; rows && i < count; i++) {
        const char **text = (void *)(rows + i * size + text_offset);
        *text = keep_text(builder, *text);
    }
    return rows;
}

static void add_pickup(Builder *builder, const LdgMarkerRow *row, uint32_t marker)
{
    LdgLevel *level = builder->level;
    LdgPickup *pickup = ldg_array_extend(&level->pickups, &level->allocator, 1, sizeof *pickup);
    builder->failed |= !pickup;
    if (!pickup)
        return;
    *pickup = (LdgPickup){.item = builder->walk.next[LDG_TABLE_ITEMS] - 1,
                          .name = builder->markers[marker].name,
                          .area = level->areas[marker],
                          .opens = keep_rows(builder, LDG_TABLE_OPENS, row->open_count, 0),
                          .open_count = row->open_count};
    pickup->granted =
        ldg_walk_take_settings(&builder->walk, LDG_TABLE_GRANTS, row->grant_count, &pickup->grants);
    if (row->becomes >= 0) {
        LdgCharacter other = make_character(builder, (uint32_t)row->becomes);
        pickup->becomes = keep(builder, &other, 1, sizeof other);
    }
}

/* For an item whose meshes are those from `first_mesh` on, and lie in `bounds`. Gives all that they
 * cover. */
static LdgBox add_sequence(Builder *builder, const LdgSequence *row, uint32_t layer,
                           uint32_t first_mesh, LdgBox bounds)
{
    LdgLevel *level = builder->level;
    LdgSequence *sequence = &builder->sequences[level->sequence_count++];
    *sequence = *row;
    sequence->steps = keep_rows(builder, LDG_TABLE_SEQUENCE_STEPS, row->step_count,
                                offsetof(LdgSequenceStep, event));
    sequence->bounds = ldg_box_is_empty(bounds) ? bounds : ldg_sequence_cover(row, bounds);
    sequence->layer = layer;
    sequence->first_mesh = first_mesh - builder->first_mesh;
    sequence->mesh_count = level->meshes.count - first_mesh;
    for (uint32_t i = first_mesh; i < level->meshes.count; i++)
        ((LdgMesh *)level->meshes.data)[i].moves = true;
    return sequence->bounds;
}

/* Each of these three returns the bounds of what it adds. */
static LdgBox add_character(Builder *builder, const LdgItemRow *item, uint32_t layer)
{
    const LdgCharacterRow *row = ldg_walk_take(&builder->walk, LDG_TABLE_CHARACTERS, 1);
    LdgCharacter *character = &builder->characters[builder->level->contents.character_count++];
    *character = make_character(builder, row->kind);
    character->id = item->id;
    character->name = keep_text(builder, item->name);
    character->layer = layer;
    character->position = item->transform.position;
    character->offset = row->offset;
    character->aims = row->aims;
    character->faces_left = row->faces_left;
    character->hovers = row->hovers;
    character->target = row->target;
    character->period = row->period;
    ldg_walk_take_settings(&builder->walk, LDG_TABLE_CHARACTER_SETTINGS, row->setting_count,
                           &character->movement);
    add_patrol(builder, character, row);

    LdgPoint feet = character->position;
    LdgPoint head = {feet.x, feet.y - character->movement.height};
    return ldg_box_grow(ldg_box_between(head, feet), character->movement.width / 2, 0);
}

static LdgBox add_marker(Builder *builder, const LdgItemRow *item)
{
    const LdgMarkerRow *row = ldg_walk_take(&builder->walk, LDG_TABLE_MARKERS, 1);
    uint32_t index = builder->level->contents.marker_count++;
    builder->markers[index] =
        (LdgMarker){item->id, keep_text(builder, item->name), item->transform.position};
    builder->level->areas[index] = ldg_box_centred(item->transform.position, row->size);
    if (row->open_count > 0 || row->grant_count > 0 || row->becomes >= 0)
        add_pickup(builder, row, index);
    return builder->level->areas[index];
}

static LdgBox add_item(Builder *builder, const LdgItemShape *shape, uint32_t layer)
{
    uint32_t number = builder->walk.next[LDG_TABLE_ITEMS] - 1;
    if (shape->item->type == LDG_ROW_CHARACTER)
        return add_character(builder, shape->item, layer);
    if (shape->item->type == LDG_ROW_MARKER)
        return add_marker(builder, shape->item);
    LdgBox bounds = LDG_EMPTY_BOX;
    if (shape->decal)
        return bounds;
    if (shape->model && ldg_model_row_is_animated(shape->model))
        builder->failed = !ldg_level_add_scenery(builder->level, &builder->studio, shape, layer,
                                                 builder->first_mesh, &bounds);
    else
        builder->failed = !ldg_mesher_add(&builder->mesher, &builder->walk, shape, &bounds);
    builder->failed =
        builder->failed ||
        !ldg_mesher_add_coats(&builder->mesher, &builder->coats, shape, number, &bounds) ||
        !ldg_projector_add(&builder->projector, shape, number, layer, &bounds);
    return bounds;
}

/* The mesher goes on with the outline that this has placed. */
static bool add_to_world(Builder *builder, const LdgItemShape *shape)
{
    builder->mesher.placed_item = shape->item;
    return ldg_world_add_item(builder->level->world, shape, builder->walk.next[LDG_TABLE_ITEMS] - 1,
                              &builder->mesher.placed);
}

/* Returns whether it may go on. */
static bool take_work(Builder *builder)
{
    if (!builder->work)
        return true;
    *builder->work -= builder->mesher.solids.work;
    builder->mesher.solids.work = 0;
    return *builder->work >= 0;
}

static void add_next_item(Builder *builder, uint32_t layer, LdgBatch *batch)
{
    LdgItemShape shape;
    ldg_walk_take_shape(&builder->walk, &shape);
    batch->count = 1;
    if (batch->world && shape.collision != LDG_COLLISION_NONE && batch->collides &&
        !add_to_world(builder, &shape)) {
        builder->failed = true;
        return;
    }
    uint32_t first_mesh = builder->level->meshes.count;
    batch->bounds = add_item(builder, &shape, layer);
    builder->failed |= !take_work(builder);
    ldg_catalog_add(&builder->level->catalog, &builder->walk, &shape, batch->collides,
                    batch->bounds);
    if (shape.sequence)
        batch->bounds = add_sequence(builder, shape.sequence, layer, first_mesh, batch->bounds);
}

static void add_layer(Builder *builder, uint32_t index)
{
    LdgLevel *level = builder->level;
    const LdgLayerRow *row = ldg_walk_take(&builder->walk, LDG_TABLE_LAYERS, 1);
    builder->first_mesh = level->meshes.count;
    builder->failed = !ldg_mesher_begin_layer(&builder->mesher, &builder->walk, row->item_count) ||
                      !ldg_coats_begin_layer(&builder->coats, &builder->walk, row->item_count);
    for (uint32_t left = row->item_count; left > 0 && !builder->failed;) {
        LdgBatch batch = {left, !ldg_layer_row_has_parallax(row),
                          builder->work ? level->world : NULL, LDG_EMPTY_BOX};
        builder->failed = !ldg_stamper_add(&builder->stamper, &builder->walk, &batch);
        if (batch.count == 0 && !builder->failed)
            add_next_item(builder, index, &batch);
        if (batch.collides)
            level->contents.bounds = ldg_box_union(level->contents.bounds, batch.bounds);
        left -= batch.count;
    }
    builder->layers[index] = (LdgLayer){.id = row->id,
                                        .name = keep_text(builder, row->name),
                                        .visible = row->visible,
                                        .tint = ldg_fade_color(row->tint, row->opacity),
                                        .parallax_x = row->parallax_x,
                                        .parallax_y = row->parallax_y,
                                        .mesh_count = level->meshes.count - builder->first_mesh};
}

/* Now that the arrays have stopped moving, points into them, and plants each layer's tree. */
static bool link_meshes(LdgLevel *level, LdgLayer *layers)
{
    LdgMesh *meshes = level->meshes.data;
    const LdgVertex *vertices = level->vertices.data;
    for (uint32_t i = 0; i < level->meshes.count; vertices += meshes[i++].vertex_count)
        meshes[i].vertices = vertices;
    for (uint32_t i = 0; i < level->contents.layer_count; i++) {
        if (layers[i].mesh_count == 0)
            continue;
        if (!ldg_box_tree_build(&level->trees[i], &meshes->bounds, sizeof *meshes,
                                layers[i].mesh_count, &level->allocator))
            return false;
        layers[i].meshes = meshes;
        meshes += layers[i].mesh_count;
    }
    return true;
}

/* Once the world is finished. A game asks every tick where those without a track stand. */
static bool settle_characters(Builder *builder)
{
    LdgLevel *level = builder->level;
    if (builder->work)
        level->stands = keep_one_for_each(builder, LDG_TABLE_CHARACTERS, sizeof(LdgFrame));
    for (uint32_t i = 0; i < level->contents.character_count && !builder->failed; i++) {
        LdgCharacter *character = &builder->characters[i];
        bool has_track = character->track_ticks > 0;
        if (level->stands && !has_track)
            level->stands[i] = ldg_level_stand(level, character, builder->work);
        bool needs_score =
            character->animation && !(has_track && builder->walk.source->lends_animations);
        builder->failed =
            !take_work(builder) || (needs_score && !ldg_level_score_character(level, character));
    }
    return !builder->failed;
}

/* Most objects are one quad and one piece. Room for those spares copying as the arrays grow. */
static bool make_room(Builder *builder)
{
    LdgLevel *level = builder->level;
    size_t count = ldg_source_count(builder->walk.source, LDG_TABLE_OBJECTS) +
                   ldg_source_count(builder->walk.source, LDG_TABLE_POLYGONS);
    count += count / 8;
    return ldg_array_reserve(&level->meshes, &level->allocator, count, sizeof(LdgMesh)) &&
           ldg_array_reserve(&level->vertices, &level->allocator, 6 * count, sizeof(LdgVertex)) &&
           (!builder->work ||
            (ldg_array_reserve(&level->world->pieces, &level->allocator, count, sizeof(LdgPiece)) &&
             ldg_array_reserve(&level->world->points, &level->allocator, 4 * count,
                               sizeof(LdgPoint))));
}

static bool add_contents(Builder *builder)
{
    const LdgSource *source = builder->walk.source;
    const LdgLevelRow *row = ldg_source_row(source, LDG_TABLE_LEVEL, 0);
    LdgLevel *level = builder->level;
    level->trees = keep_one_for_each(builder, LDG_TABLE_LAYERS, sizeof(LdgBoxTree));
    builder->layers = keep_one_for_each(builder, LDG_TABLE_LAYERS, sizeof(LdgLayer));
    builder->characters = keep_one_for_each(builder, LDG_TABLE_CHARACTERS, sizeof(LdgCharacter));
    builder->markers = keep_one_for_each(builder, LDG_TABLE_MARKERS, sizeof(LdgMarker));
    level->areas = keep_one_for_each(builder, LDG_TABLE_MARKERS, sizeof(LdgBox));
    level->sequences = builder->sequences =
        keep_one_for_each(builder, LDG_TABLE_SEQUENCES, sizeof(LdgSequence));
    level->door_count = ldg_source_count(source, LDG_TABLE_DOORS);
    level->doors = keep_rows(builder, LDG_TABLE_DOORS, level->door_count, offsetof(LdgDoor, name));
    builder->mesher.filter = (LdgFilter)row->filter;
    level->contents = (LdgContents){
        .name = keep_text(builder, row->name),
        .filter = (LdgFilter)row->filter,
        .background = {row->top_color, row->bottom_color, row->top, row->bottom},
        .bounds = LDG_EMPTY_BOX,
        .item_count = ldg_source_count(source, LDG_TABLE_ITEMS),
        .layers = builder->layers,
        .characters = builder->characters,
        .markers = builder->markers,
    };
    add_definitions(builder);
    add_receivers(builder);
    builder->failed =
        builder->failed || !make_room(builder) ||
        !ldg_catalog_begin(&level->catalog, source, &level->allocator) ||
        !ldg_level_add_outlines(level, source) ||
        !ldg_paintwork_build(&level->paintwork, source, &builder->coats.work, &level->allocator) ||
        !ldg_coats_begin(&builder->coats) || !ldg_projector_begin(&builder->projector) ||
        !ldg_stamper_begin(&builder->stamper, source);
    while (!builder->failed &&
           level->contents.layer_count < ldg_source_count(source, LDG_TABLE_LAYERS))
        add_layer(builder, level->contents.layer_count++);
    if (builder->work) {
        level->world->sequences = level->sequences;
        level->world->sequence_count = level->sequence_count;
    }
    level->contents.lacks_paint = builder->coats.work < 0 || builder->projector.work < 0;
    level->contents.animated_objects = level->scenery.data;
    level->contents.animated_object_count = level->scenery.count;
    return !builder->failed && (!builder->work || ldg_world_finish(level->world)) &&
           settle_characters(builder) && link_meshes(level, builder->layers) &&
           ldg_catalog_finish(&level->catalog, level->contents.item_count) &&
           ldg_level_add_graphs(level, source);
}

static LdgLevel *build(const LdgSource *source, LdgWorld *world, LdgBox window, int64_t *work)
{
    LdgLevel *level = ldg_allocate(source->allocator, 1, sizeof *level);
    if (!level) {
        ldg_world_free(world);
        return NULL;
    }
    level->allocator = ldg_allocator_or_default(source->allocator);
    level->world = world;
    Builder builder = {
        .level = level,
        .walk = {.source = source},
        .work = work,
        .projector = {.mesher = &builder.mesher,
                      .paintwork = &level->paintwork,
                      .cutter = {.allocator = &level->allocator, .source = source}},
        .stamper = {.projector = &builder.projector, .catalog = &level->catalog},
        .coats = {.paintwork = &level->paintwork,
                  .cutter = {.allocator = &level->allocator, .source = source},
                  .window = window,
                  .work = ldg_paint_allowance(source)},
        .mesher = {.allocator = &level->allocator,
                   .meshes = &level->meshes,
                   .vertices = &level->vertices},
    };
    bool built = add_contents(&builder);
    ldg_mesher_release(&builder.mesher);
    ldg_coats_release(&builder.coats);
    ldg_projector_release(&builder.projector);
    ldg_stamper_release(&builder.stamper);
    ldg_studio_release(&builder.studio, &level->allocator);
    if (built)
        return level;
    ldg_level_free(level);
    return NULL;
}

LdgLevel *ldg_level_build(const LdgSource *source, LdgWorld *world)
{
    return build(source, world, LDG_WHOLE_WORLD, NULL);
}

LdgLevel *ldg_level_build_within(const LdgSource *source, LdgWorld *world, LdgBox window)
{
    return build(source, world, window, NULL);
}

LdgLevel *ldg_level_build_whole(const LdgSource *source, int64_t *work)
{
    LdgWorld *world = ldg_world_new(source->allocator);
    return world ? build(source, world, LDG_WHOLE_WORLD, work) : NULL;
}

void ldg_level_free(LdgLevel *level)
{
    if (!level)
        return;
    LdgAllocator allocator = level->allocator;
    ldg_level_release_graphs(level);
    for (uint32_t i = 0; i < level->contents.layer_count; i++)
        ldg_box_tree_release(&level->trees[i], &allocator);
    for (uint32_t i = 0; i < level->blocks.count; i++)
        ldg_release(&allocator, ((void **)level->blocks.data)[i]);
    ldg_array_release(&level->blocks, &allocator);
    ldg_array_release(&level->meshes, &allocator);
    ldg_array_release(&level->vertices, &allocator);
    ldg_array_release(&level->scenery, &allocator);
    ldg_array_release(&level->pickups, &allocator);
    ldg_paintwork_release(&level->paintwork, &allocator);
    ldg_catalog_release(&level->catalog);
    if (level->loan)
        level->give_back(level->loan);
    ldg_world_free(level->world);
    ldg_release(&allocator, level);
}
