#include "document_source.h"
#include "item_list.h"
#include "item_sequence.h"
#include "messages.h"
#include "movement.h"
#include "schema.h"
#include "strokes.h"
#include "tiling.h"

G_STATIC_ASSERT((int)LDG_SCALING_REPEAT == LDG_ROW_REPEAT &&
                (int)LDG_SCALING_NINE_SLICE == LDG_ROW_NINE_SLICE);
G_STATIC_ASSERT(sizeof(LdgLinkChoice) == sizeof(LdgLinkRow));
G_STATIC_ASSERT(LDG_WISH_COUNT == LDG_ROW_WISH_COUNT);
G_STATIC_ASSERT(sizeof(LdgUv) == sizeof(LdgUvRow));
G_STATIC_ASSERT((int)LDG_ITEM_POLYGON == LDG_ROW_POLYGON &&
                (int)LDG_ITEM_OBJECT == LDG_ROW_OBJECT &&
                (int)LDG_ITEM_CHARACTER == LDG_ROW_CHARACTER &&
                (int)LDG_ITEM_MARKER == LDG_ROW_MARKER && (int)LDG_ITEM_DECAL == LDG_ROW_DECAL);

void ldg_source_append(LdgSource *source, LdgTable table, const void *rows, uint32_t count)
{
    if (count > 0 && !ldg_source_add(source, table, rows, count))
        g_error("no memory for %u more %s", count, ldg_schemas[table].tag);
}

typedef struct {
    const LdgDocument *document;
    LdgSource *source;
    GHashTable *pictures; /* from LdgPictureRow to its index */
    GHashTable
        *leaders; /* from the id of a group to its latest LdgItem that moves and does not follow */
} Flattener;

static guint hash_picture(const void *picture)
{
    return g_str_hash(((const LdgPictureRow *)picture)->path);
}

static gboolean pictures_equal(const void *first, const void *second)
{
    const LdgPictureRow *a = first, *b = second;
    return a->color_key == b->color_key && g_str_equal(a->path, b->path);
}

GHashTable *ldg_source_index_pictures(const LdgSource *source)
{
    GHashTable *pictures = g_hash_table_new_full(hash_picture, pictures_equal, g_free, NULL);
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_PICTURES); i++)
        g_hash_table_insert(
            pictures,
            g_memdup2(ldg_source_row(source, LDG_TABLE_PICTURES, i), sizeof(LdgPictureRow)),
            GUINT_TO_POINTER(i));
    return pictures;
}

int32_t ldg_source_add_picture(LdgSource *source, GHashTable *pictures, const char *path,
                               LdgColor color_key)
{
    if (!path || !*path)
        return -1;
    LdgPictureRow row = {path, color_key};
    void *index;
    if (!g_hash_table_lookup_extended(pictures, &row, NULL, &index)) {
        index = GUINT_TO_POINTER(g_hash_table_size(pictures));
        g_hash_table_insert(pictures, g_memdup2(&row, sizeof row), index);
        ldg_source_append(source, LDG_TABLE_PICTURES, &row, 1);
    }
    return GPOINTER_TO_INT(index);
}

static int32_t add_picture(const Flattener *flattener, const char *path, LdgColor color_key)
{
    return ldg_source_add_picture(flattener->source, flattener->pictures, path, color_key);
}

/* Adds the fields whose bits are set in `changed`, and counts them. */
static uint32_t add_settings(LdgSource *source, LdgTable table, const LdgMovement *movement,
                             uint32_t changed)
{
    uint32_t first = ldg_source_count(source, table);
    for (uint8_t i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        LdgSettingRow row = {i, ldg_movement_get(movement, &ldg_movement_fields[i])};
        ldg_source_append(source, table, &row, changed >> i & 1);
    }
    return ldg_source_count(source, table) - first;
}

/* Likewise. */
static uint32_t add_wishes(LdgSource *source, LdgTable table, const LdgWishes *wishes,
                           uint32_t changed)
{
    uint32_t first = ldg_source_count(source, table);
    for (LdgWishField field = 0; field < LDG_WISH_COUNT; field++) {
        LdgSettingRow row = {(uint8_t)field, ldg_wishes_get(wishes, field)};
        ldg_source_append(source, table, &row, changed >> field & 1);
    }
    return ldg_source_count(source, table) - first;
}

static uint32_t find_changed_wishes(const LdgWishes *wishes)
{
    LdgWishes usual = ldg_default_wishes();
    uint32_t changed = 0;
    for (LdgWishField field = 0; field < LDG_WISH_COUNT; field++)
        if (ldg_wishes_get(wishes, field) != ldg_wishes_get(&usual, field))
            changed |= 1U << field;
    return changed;
}

static void add_model(const Flattener *flattener, const LdgModel *model)
{
    LdgModelRow row = {.name = model->name,
                       .properties = model->properties,
                       .size = model->size,
                       .picture = add_picture(flattener, model->image, model->color_key),
                       .color = model->color,
                       .color_key = model->color_key,
                       .collision = (uint8_t)model->collision,
                       .point_count = model->outline_count,
                       .frame_origin = model->frame.origin,
                       .frame_size = model->frame.size,
                       .image_size = model->image_size,
                       .scaling = (uint8_t)model->scaling,
                       .borders = model->borders,
                       .declares = model->declares,
                       .library = model->library,
                       .animation = -1,
                       .clip.index = -1,
                       .silhouette_count = model->silhouette_count};
    ldg_source_append(flattener->source, LDG_TABLE_MODELS, &row, 1);
    ldg_source_append(flattener->source, LDG_TABLE_MODEL_POINTS, model->outline,
                      model->outline_count);
    ldg_source_append(flattener->source, LDG_TABLE_MODEL_POINTS, model->silhouette,
                      model->silhouette_count);
}

static void add_kind(LdgSource *source, const LdgKind *kind)
{
    uint32_t changed = 0;
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        const LdgMovementField *field = &ldg_movement_fields[i];
        changed |= (uint32_t)(ldg_movement_get(&kind->movement, field) != field->initial) << i;
    }
    LdgKindRow row = {.name = kind->name,
                      .properties = kind->properties,
                      .color = kind->color,
                      .declares = kind->declares,
                      .library = kind->library,
                      .sight = kind->sight,
                      .prints = kind->prints,
                      .paths = kind->paths,
                      .animation = -1};
    row.wish_count = add_wishes(source, LDG_TABLE_KIND_WISHES, &kind->patrol,
                                find_changed_wishes(&kind->patrol));
    row.setting_count = add_settings(source, LDG_TABLE_KIND_SETTINGS, &kind->movement, changed);
    ldg_source_append(source, LDG_TABLE_KINDS, &row, 1);
}

static void add_receiver(const Flattener *flattener, const LdgReceiver *receiver)
{
    const LdgPuffing *puff = &receiver->puff;
    const LdgCoating *coat = &receiver->coat;
    LdgReceiverRow row = {.name = receiver->name,
                          .properties = receiver->properties,
                          .tint = receiver->tint,
                          .intensity = receiver->intensity,
                          .fade = receiver->fade,
                          .library = receiver->library,
                          .size = receiver->size,
                          .material = receiver->material,
                          .color = receiver->color,
                          .hidden = receiver->hidden,
                          .locked = receiver->locked,
                          .overridden = (uint8_t)receiver->overridden,
                          .library_tint = receiver->inherited[LDG_OVERRIDE_TINT],
                          .library_intensity =
                              (LdgScale)receiver->inherited[LDG_OVERRIDE_INTENSITY],
                          .library_color = receiver->inherited[LDG_OVERRIDE_COLOR]};
    row.left = add_picture(flattener, receiver->left, 0);
    row.right = add_picture(flattener, receiver->right, 0);
    row.puff = (LdgPuffRow){puff->count, add_picture(flattener, puff->picture, 0), puff->color,
                            puff->size, puff->time};
    row.coat = (LdgCoatRow){add_picture(flattener, coat->texture, 0), coat->texture_size,
                            coat->color, coat->feather, coat->depth};
    ldg_source_append(flattener->source, LDG_TABLE_RECEIVERS, &row, 1);
}

static void add_paint(LdgSource *source, const LdgPaint *paint)
{
    ldg_source_append(source, LDG_TABLE_RECEIVES, paint->receives, paint->receive_count);
    for (uint32_t i = 0; i < ldg_strokes_count(paint->strokes); i++) {
        const LdgStroke *stroke = ldg_strokes_get(paint->strokes, i);
        LdgStrokeRow row = {stroke->receiver, stroke->radius, stroke->point_count,
                            stroke->is_patch};
        ldg_source_append(source, LDG_TABLE_STROKES, &row, 1);
        ldg_source_append(source, LDG_TABLE_STROKE_POINTS, stroke->points, stroke->point_count);
    }
}

static void add_polygon(const Flattener *flattener, const LdgPolygonItem *polygon)
{
    const LdgStrip *strip = &polygon->strip;
    LdgPolygonRow row = {.point_count = polygon->point_count,
                         .color_count = polygon->colors ? polygon->point_count : 0,
                         .uv_count = polygon->uvs ? polygon->point_count : 0,
                         .round_count = polygon->rounds ? polygon->point_count : 0,
                         .bend_count = polygon->bends ? polygon->point_count : 0,
                         .collision = (uint8_t)polygon->collision,
                         .color = polygon->color,
                         .picture = add_picture(flattener, polygon->texture, 0),
                         .texture_size = polygon->texture_size,
                         .texture_offset = polygon->texture_offset,
                         .texture_rotation = polygon->texture_rotation};
    row.strip = (LdgStripRow){add_picture(flattener, strip->picture, 0),
                              strip->tint,
                              strip->height,
                              strip->offset,
                              strip->length,
                              strip->max_slope};
    ldg_source_append(flattener->source, LDG_TABLE_POLYGONS, &row, 1);
    ldg_source_append(flattener->source, LDG_TABLE_POLYGON_POINTS, polygon->points,
                      row.point_count);
    ldg_source_append(flattener->source, LDG_TABLE_POLYGON_COLORS, polygon->colors,
                      row.color_count);
    ldg_source_append(flattener->source, LDG_TABLE_POLYGON_UVS, polygon->uvs, row.uv_count);
    ldg_source_append(flattener->source, LDG_TABLE_POLYGON_ROUNDS, polygon->rounds,
                      row.round_count);
    ldg_source_append(flattener->source, LDG_TABLE_POLYGON_BENDS, polygon->bends, row.bend_count);
}

static void add_object(LdgSource *source, const LdgObjectItem *object)
{
    LdgObjectRow row = {object->model, (int8_t)object->collision, object->tint};
    ldg_source_append(source, LDG_TABLE_OBJECTS, &row, 1);
}

static void add_decal(LdgSource *source, const LdgDecalItem *decal)
{
    LdgDecalRow row = {decal->model, (int32_t)decal->receiver, decal->on_count ? *decal->on : 0,
                       decal->tint,  decal->opacity,           (uint8_t)decal->blend};
    ldg_source_append(source, LDG_TABLE_DECALS, &row, 1);
}

static void add_pin(LdgSource *source, const LdgPin *pin)
{
    LdgPinRow row = {pin->place,        pin->wait, (int8_t)pin->facing,
                     (int8_t)pin->gait, pin->clip, pin->event};
    ldg_source_append(source, LDG_TABLE_PINS, &row, 1);
}

/* A lap's length keeps its own column where that can say it, so that older editors open the file.
 */
static void add_own_wishes(LdgSource *source, const LdgPatrol *patrol, LdgCharacterRow *row)
{
    uint32_t changed = patrol->changed;
    row->seconds = changed >> LDG_WISH_LAP & 1 ? patrol->changes.seconds : LDG_ROW_DEFAULT_LAP;
    if (row->seconds != LDG_ROW_DEFAULT_LAP)
        changed &= ~(1U << LDG_WISH_LAP);
    row->wish_count = add_wishes(source, LDG_TABLE_CHARACTER_WISHES, &patrol->changes, changed);
    for (uint32_t i = 0; i < patrol->stop_count; i++)
        add_pin(source, &patrol->stops[i]);
    ldg_source_append(source, LDG_TABLE_BANNED, patrol->banned, patrol->banned_count);
    ldg_source_append(source, LDG_TABLE_PREFERRED, patrol->preferred, patrol->preferred_count);
    ldg_source_append(source, LDG_TABLE_STAY_IN, patrol->stay_in, patrol->stay_in_count);
    ldg_source_append(source, LDG_TABLE_KEEP_OUT, patrol->keep_out, patrol->keep_out_count);
}

static void add_aim(const LdgDocument *document, LdgId aim, LdgCharacterRow *row)
{
    const LdgItem *marker = ldg_document_find_item(document, aim);
    row->aim = aim;
    row->aims = marker != NULL;
    if (marker)
        row->target = marker->transform.position;
}

static void add_character(const Flattener *flattener, const LdgItem *item)
{
    LdgSource *source = flattener->source;
    const LdgCharacterItem *character = item->character;
    const LdgPatrol *patrol = &character->patrol;
    LdgLap lap = patrol->lap ? *patrol->lap : (LdgLap){0};
    LdgCharacterRow row = {.kind = character->kind,
                           .patrols = patrol->enabled,
                           .faces_left = character->faces_left,
                           .hovers = character->hovers,
                           .graph = -1,
                           .via_count = patrol->via_count,
                           .seed = patrol->seed,
                           .stop_count = lap.stop_count,
                           .pin_count = patrol->stop_count,
                           .banned_count = patrol->banned_count,
                           .preferred_count = patrol->preferred_count,
                           .stay_in_count = patrol->stay_in_count,
                           .keep_out_count = patrol->keep_out_count};
    if (character->kind < flattener->document->kinds->len) /* or else the source is refused */
        row.offset = ldg_seconds_to_ticks(ldg_character_wishes(flattener->document, item).offset);
    add_own_wishes(source, patrol, &row);
    if (character->aim_count)
        add_aim(flattener->document, *character->aim, &row);
    row.setting_count =
        add_settings(source, LDG_TABLE_CHARACTER_SETTINGS, &character->changes, character->changed);
    ldg_source_append(source, LDG_TABLE_CHARACTERS, &row, 1);
    ldg_source_append(source, LDG_TABLE_VIA, patrol->via, patrol->via_count);
    ldg_source_append(source, LDG_TABLE_STOPS, lap.stops, lap.stop_count);
    ldg_source_append(source, LDG_TABLE_STEPS, lap.steps, lap.step_count);
    ldg_source_append(source, LDG_TABLE_RUNS, lap.runs, lap.run_count);
}

static void add_marker(LdgSource *source, const LdgMarkerItem *marker)
{
    LdgMarkerRow row = {
        .needed_by_count = marker->needed_by_count,
        .size = marker->size,
        .open_count = marker->opens ? g_strv_length(marker->opens) : 0,
        .grant_count = add_settings(source, LDG_TABLE_GRANTS, &marker->grants, marker->granted),
        .need_count = marker->need_count,
        .becomes = (int32_t)marker->becomes};
    ldg_source_append(source, LDG_TABLE_MARKERS, &row, 1);
    ldg_source_append(source, LDG_TABLE_OPENS, marker->opens, row.open_count);
    ldg_source_append(source, LDG_TABLE_NEEDS, marker->needs, marker->need_count);
    ldg_source_append(source, LDG_TABLE_NEEDED_BY, marker->needed_by, marker->needed_by_count);
}

static void add_sequence(const Flattener *flattener, const LdgItem *item)
{
    const LdgItemSequence *sequence = item->sequence;
    const LdgItem *leader = g_hash_table_lookup(flattener->leaders, &item->group);
    LdgSequenceRow row = {
        .sequence = {.step_count = sequence->step_count,
                     .play = sequence->play,
                     .offset = sequence->offset,
                     .follows = leader && ldg_sequences_keep_step(leader->sequence, sequence)},
        .pivot = sequence->pivot,
        .axis = sequence->axis};
    if (item->group && !row.sequence.follows)
        g_hash_table_replace(flattener->leaders, (void *)&item->group, (void *)item);
    ldg_source_append(flattener->source, LDG_TABLE_SEQUENCES, &row, 1);
    for (uint32_t i = 0; i < sequence->step_count; i++) {
        LdgSequenceStep step = ldg_tidy_sequence_step(&sequence->steps[i]);
        ldg_source_append(flattener->source, LDG_TABLE_SEQUENCE_STEPS, &step, 1);
    }
}

static void add_item(const Flattener *flattener, const LdgItem *item)
{
    LdgSource *source = flattener->source;
    LdgItemRow row = {.id = item->id,
                      .name = item->name,
                      .properties = item->properties,
                      .transform = item->transform,
                      .type = (uint8_t)item->type,
                      .locked = item->locked,
                      .hidden = item->hidden,
                      .moves = item->sequence != NULL,
                      .prefab = (int32_t)item->prefab,
                      .group = item->group,
                      .member = item->member};
    if (item->paint) {
        row.receive_count = item->paint->receive_count;
        row.stroke_count = ldg_strokes_count(item->paint->strokes);
        add_paint(source, item->paint);
    }
    if (item->sequence)
        add_sequence(flattener, item);
    if (item->door && *item->door)
        ldg_source_append(source, LDG_TABLE_DOORS,
                          &(LdgDoor){item->door, ldg_source_count(source, LDG_TABLE_ITEMS)}, 1);
    ldg_source_append(source, LDG_TABLE_ITEMS, &row, 1);
    switch (item->type) {
    case LDG_ITEM_POLYGON:
        add_polygon(flattener, item->polygon);
        break;
    case LDG_ITEM_OBJECT:
        add_object(source, item->object);
        break;
    case LDG_ITEM_CHARACTER:
        add_character(flattener, item);
        break;
    case LDG_ITEM_MARKER:
        add_marker(source, item->marker);
        break;
    case LDG_ITEM_DECAL:
        add_decal(source, item->decal);
        break;
    }
}

static void add_layer(const Flattener *flattener, const LdgDocumentLayer *layer)
{
    LdgLayerRow row = {.id = layer->id,
                       .name = layer->name,
                       .properties = layer->properties,
                       .visible = layer->visible,
                       .locked = layer->locked,
                       .tint = layer->tint,
                       .opacity = layer->opacity,
                       .parallax_x = layer->parallax_x,
                       .parallax_y = layer->parallax_y,
                       .item_count = ldg_item_list_count(layer->items)};
    ldg_source_append(flattener->source, LDG_TABLE_LAYERS, &row, 1);
    LdgItemCursor cursor = {.list = layer->items};
    for (const LdgItem *item; (item = ldg_item_cursor_next(&cursor));)
        add_item(flattener, item);
}

bool ldg_document_to_source(const LdgDocument *document, LdgSource *source, GError **error)
{
    g_autoptr(GHashTable) pictures = ldg_source_index_pictures(source);
    g_autoptr(GHashTable) leaders = ldg_id_table_new();
    Flattener flattener = {document, source, pictures, leaders};
    LdgLevelRow row = {.name = document->name,
                       .properties = document->properties,
                       .filter = (uint8_t)document->filter,
                       .top_color = document->background.top_color,
                       .bottom_color = document->background.bottom_color,
                       .top = document->background.top,
                       .bottom = document->background.bottom,
                       .screen = document->screen};
    ldg_source_append(source, LDG_TABLE_LEVEL, &row, 1);
    for (uint32_t i = 0; i < document->libraries->len; i++)
        ldg_source_append(source, LDG_TABLE_LIBRARIES,
                          &(LdgLibraryRow){document->libraries->pdata[i]}, 1);
    for (uint32_t i = 0; i < document->models->len; i++)
        add_model(&flattener, g_ptr_array_index(document->models, i));
    for (uint32_t i = 0; i < document->kinds->len; i++)
        add_kind(source, g_ptr_array_index(document->kinds, i));
    for (uint32_t i = 0; i < document->receivers->len; i++)
        add_receiver(&flattener, g_ptr_array_index(document->receivers, i));
    for (uint32_t i = 0; i < document->layers->len; i++)
        add_layer(&flattener, g_ptr_array_index(document->layers, i));

    LdgError cause;
    return ldg_source_verify(source, &cause) || ldg_set_runtime_error(error, &cause);
}

/* Takes its settings and its lap, and gives it its period. NULL if it has no lap to play, or a
 * stale one. */
static GArray *replay_character(LdgWalk *walk, LdgCharacterRow *character, const LdgWorld *world,
                                LdgPoint position)
{
    const LdgKindRow *kind = ldg_source_row(walk->source, LDG_TABLE_KINDS, character->kind);
    LdgMovement movement = kind->movement;
    ldg_walk_take_settings(walk, LDG_TABLE_CHARACTER_SETTINGS, character->setting_count, &movement);
    LdgLap lap = ldg_walk_take_lap(walk, character);
    LdgMover mover;
    if (!character->patrols || lap.stop_count == 0 || !ldg_mover_init(&mover, &movement, NULL))
        return NULL;
    LdgScene scene = {world, NULL};
    GArray *track = ldg_lap_replay(&lap, &mover, scene, position);
    if (track)
        character->period =
            ldg_track_rhythm((const void *)track->data, track->len, &mover, scene).period;
    /* It has to stay in time with what it rides. */
    if (character->period > 0)
        character->offset -= character->offset % character->period;
    return track;
}

bool ldg_source_add_tracks(LdgSource *source, const LdgWorld *world, GError **error)
{
    LdgWalk walk = {.source = source};
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_ITEMS); i++) {
        const LdgItemRow *item = ldg_walk_take(&walk, LDG_TABLE_ITEMS, 1);
        if (item->type != LDG_ROW_CHARACTER)
            continue;
        LdgCharacterRow *character = ldg_walk_take(&walk, LDG_TABLE_CHARACTERS, 1);
        g_autoptr(GArray) track =
            replay_character(&walk, character, world, item->transform.position);
        if (!track)
            continue;
        character->track_ticks = track->len;
        ldg_source_append(source, LDG_TABLE_TRACKS, track->data, track->len);
        LdgError cause;
        if (!ldg_check_row_count(LDG_TABLE_TRACKS, ldg_source_count(source, LDG_TABLE_TRACKS),
                                 &cause))
            return ldg_set_runtime_error(error, &cause);
    }
    return true;
}
