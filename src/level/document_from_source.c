#include "document_source.h"
#include "item_sequence.h"
#include "schema.h"
#include "strokes.h"

/* NULL for no rows. */
static void *take_copy(LdgWalk *walk, LdgTable table, uint32_t count)
{
    return g_memdup2(ldg_walk_take(walk, table, count), count * ldg_schemas[table].row_size);
}

static char *dup_path(const LdgSource *source, int32_t picture)
{
    if (picture < 0)
        return NULL;
    const LdgPictureRow *row = ldg_source_row(source, LDG_TABLE_PICTURES, (uint32_t)picture);
    return g_strdup(row->path);
}

static void take_model(LdgWalk *walk, LdgDocument *document)
{
    const LdgModelRow *row = ldg_walk_take(walk, LDG_TABLE_MODELS, 1);
    LdgModel *model = ldg_document_add_model(document, row->name);
    model->size = row->size;
    model->image = dup_path(walk->source, row->picture);
    model->color_key = row->color_key;
    model->color = row->color;
    model->collision = (LdgCollision)row->collision;
    model->outline = take_copy(walk, LDG_TABLE_MODEL_POINTS, row->point_count);
    model->outline_count = row->point_count;
    model->silhouette = take_copy(walk, LDG_TABLE_MODEL_POINTS, row->silhouette_count);
    model->silhouette_count = row->silhouette_count;
    model->frame = (LdgImageFrame){row->frame_origin, row->frame_size};
    model->image_size = row->image_size;
    model->scaling = (LdgScaling)row->scaling;
    model->borders = row->borders;
    model->declares = g_strdup(row->declares);
    model->library = g_strdup(row->library);
    model->properties = g_strdup(row->properties);
}

/* Gives their fields, as bits. */
static uint32_t take_wishes(LdgWalk *walk, LdgTable table, uint32_t count, LdgWishes *wishes)
{
    const LdgSettingRow *rows = ldg_walk_take(walk, table, count);
    uint32_t changed = 0;
    for (uint32_t i = 0; i < count; i++) {
        ldg_wishes_set(wishes, (LdgWishField)rows[i].field, rows[i].value);
        changed |= 1U << rows[i].field;
    }
    return changed;
}

static void take_kind(LdgWalk *walk, LdgDocument *document)
{
    const LdgKindRow *row = ldg_walk_take(walk, LDG_TABLE_KINDS, 1);
    LdgKind *kind = ldg_document_add_kind(document, row->name);
    kind->movement = row->movement;
    take_wishes(walk, LDG_TABLE_KIND_WISHES, row->wish_count, &kind->patrol);
    kind->sight = row->sight;
    kind->prints = row->prints;
    kind->paths = row->paths;
    kind->color = row->color;
    kind->declares = g_strdup(row->declares);
    kind->library = g_strdup(row->library);
    kind->properties = g_strdup(row->properties);
}

static void take_receiver(LdgWalk *walk, LdgDocument *document)
{
    const LdgReceiverRow *row = ldg_walk_take(walk, LDG_TABLE_RECEIVERS, 1);
    LdgReceiver *receiver = ldg_document_add_receiver(document, row->name);
    receiver->tint = row->tint;
    receiver->intensity = row->intensity;
    receiver->fade = row->fade;
    receiver->left = dup_path(walk->source, row->left);
    receiver->right = dup_path(walk->source, row->right);
    receiver->size = row->size;
    receiver->puff = (LdgPuffing){row->puff.count, dup_path(walk->source, row->puff.picture),
                                  row->puff.color, row->puff.size, row->puff.time};
    receiver->coat = (LdgCoating){dup_path(walk->source, row->coat.picture), row->coat.texture_size,
                                  row->coat.color, row->coat.feather, row->coat.depth};
    receiver->material = g_strdup(row->material);
    receiver->color = row->color;
    receiver->hidden = row->hidden;
    receiver->locked = row->locked;
    receiver->overridden = row->overridden;
    receiver->inherited[LDG_OVERRIDE_TINT] = row->library_tint;
    receiver->inherited[LDG_OVERRIDE_INTENSITY] = (uint32_t)row->library_intensity;
    receiver->inherited[LDG_OVERRIDE_COLOR] = row->library_color;
    receiver->library = g_strdup(row->library);
    receiver->properties = g_strdup(row->properties);
}

static LdgPaint *take_paint(LdgWalk *walk, const LdgItemRow *item)
{
    if (item->receive_count == 0 && item->stroke_count == 0)
        return NULL;
    g_autofree LdgStroke *strokes = g_new(LdgStroke, item->stroke_count);
    for (uint32_t i = 0; i < item->stroke_count; i++) {
        const LdgStrokeRow *row = ldg_walk_take(walk, LDG_TABLE_STROKES, 1);
        LdgPoint *points = ldg_walk_take(walk, LDG_TABLE_STROKE_POINTS, row->point_count);
        strokes[i] = (LdgStroke){row->receiver, row->is_patch ? 0 : row->radius, points,
                                 row->point_count, row->is_patch};
    }
    LdgPaint *paint = g_new(LdgPaint, 1);
    *paint = (LdgPaint){take_copy(walk, LDG_TABLE_RECEIVES, item->receive_count),
                        item->receive_count, ldg_strokes_new(strokes, item->stroke_count)};
    return paint;
}

static LdgPolygonItem take_polygon(LdgWalk *walk)
{
    const LdgPolygonRow *row = ldg_walk_take(walk, LDG_TABLE_POLYGONS, 1);
    const LdgStripRow *strip = &row->strip;
    return (LdgPolygonItem){.points = take_copy(walk, LDG_TABLE_POLYGON_POINTS, row->point_count),
                            .colors = take_copy(walk, LDG_TABLE_POLYGON_COLORS, row->color_count),
                            .uvs = take_copy(walk, LDG_TABLE_POLYGON_UVS, row->uv_count),
                            .rounds = take_copy(walk, LDG_TABLE_POLYGON_ROUNDS, row->round_count),
                            .bends = take_copy(walk, LDG_TABLE_POLYGON_BENDS, row->bend_count),
                            .point_count = row->point_count,
                            .collision = (LdgCollision)row->collision,
                            .color = row->color,
                            .texture = dup_path(walk->source, row->picture),
                            .texture_size = row->texture_size,
                            .texture_offset = row->texture_offset,
                            .texture_rotation = row->texture_rotation,
                            .strip = {dup_path(walk->source, strip->picture), strip->tint,
                                      strip->height, strip->offset, strip->length,
                                      strip->max_slope}};
}

static LdgObjectItem take_object(LdgWalk *walk)
{
    const LdgObjectRow *row = ldg_walk_take(walk, LDG_TABLE_OBJECTS, 1);
    return (LdgObjectItem){row->model, row->collision, row->tint};
}

static LdgDecalItem take_decal(LdgWalk *walk)
{
    const LdgDecalRow *row = ldg_walk_take(walk, LDG_TABLE_DECALS, 1);
    return (LdgDecalItem){.model = row->model,
                          .receiver = (uint32_t)row->receiver,
                          .on = row->on ? g_memdup2(&row->on, sizeof row->on) : NULL,
                          .on_count = row->on != 0,
                          .tint = row->tint,
                          .opacity = row->opacity,
                          .blend = (LdgBlend)row->blend};
}

static LdgPin *take_pins(LdgWalk *walk, uint32_t count)
{
    const LdgPinRow *rows = ldg_walk_take(walk, LDG_TABLE_PINS, count);
    LdgPin *pins = g_new(LdgPin, count);
    for (uint32_t i = 0; i < count; i++)
        pins[i] = (LdgPin){rows[i].place, rows[i].wait,           rows[i].facing,
                           rows[i].gait,  g_strdup(rows[i].clip), g_strdup(rows[i].event)};
    return pins;
}

static LdgPatrol take_patrol(LdgWalk *walk, const LdgCharacterRow *row)
{
    LdgLap lap = ldg_walk_take_lap(walk, row);
    LdgPatrol patrol = {.enabled = row->patrols,
                        .changes = ldg_default_wishes(),
                        .seed = row->seed,
                        .via = take_copy(walk, LDG_TABLE_VIA, row->via_count),
                        .stops = take_pins(walk, row->pin_count),
                        .banned = take_copy(walk, LDG_TABLE_BANNED, row->banned_count),
                        .preferred = take_copy(walk, LDG_TABLE_PREFERRED, row->preferred_count),
                        .stay_in = take_copy(walk, LDG_TABLE_STAY_IN, row->stay_in_count),
                        .keep_out = take_copy(walk, LDG_TABLE_KEEP_OUT, row->keep_out_count),
                        .via_count = row->via_count,
                        .stop_count = row->pin_count,
                        .banned_count = row->banned_count,
                        .preferred_count = row->preferred_count,
                        .stay_in_count = row->stay_in_count,
                        .keep_out_count = row->keep_out_count,
                        .lap = lap.stop_count ? ldg_lap_new(&lap) : NULL};
    patrol.changed =
        take_wishes(walk, LDG_TABLE_CHARACTER_WISHES, row->wish_count, &patrol.changes);
    if (row->seconds != LDG_ROW_DEFAULT_LAP)
        ldg_patrol_set_wish(&patrol, LDG_WISH_LAP, row->seconds);
    return patrol;
}

static void take_character(LdgWalk *walk, LdgCharacterItem *character)
{
    const LdgCharacterRow *row = ldg_walk_take(walk, LDG_TABLE_CHARACTERS, 1);
    character->kind = row->kind;
    character->changed = ldg_walk_take_settings(walk, LDG_TABLE_CHARACTER_SETTINGS,
                                                row->setting_count, &character->changes);
    character->patrol = take_patrol(walk, row);
    character->faces_left = row->faces_left;
    character->hovers = row->hovers;
    character->aim_count = row->aim != 0;
    character->aim = g_memdup2(&row->aim, character->aim_count * sizeof row->aim);
}

static void take_marker(LdgWalk *walk, LdgMarkerItem *marker)
{
    const LdgMarkerRow *row = ldg_walk_take(walk, LDG_TABLE_MARKERS, 1);
    marker->needed_by = take_copy(walk, LDG_TABLE_NEEDED_BY, row->needed_by_count);
    marker->needed_by_count = row->needed_by_count;
    marker->needs = take_copy(walk, LDG_TABLE_NEEDS, row->need_count);
    marker->need_count = row->need_count;
    marker->size = row->size;
    marker->granted =
        ldg_walk_take_settings(walk, LDG_TABLE_GRANTS, row->grant_count, &marker->grants);
    marker->becomes = (uint32_t)row->becomes;
    const char **names = ldg_walk_take(walk, LDG_TABLE_OPENS, row->open_count);
    for (uint32_t i = 0, count = 0; i < row->open_count; i++) {
        if (names[i] && !marker->opens)
            marker->opens = g_new0(char *, row->open_count + 1);
        if (names[i])
            marker->opens[count++] = g_strdup(names[i]);
    }
}

static LdgItemSequence *take_sequence(LdgWalk *walk)
{
    const LdgSequenceRow *row = ldg_walk_take(walk, LDG_TABLE_SEQUENCES, 1);
    const LdgSequence *sequence = &row->sequence;
    return ldg_item_sequence_copy(&(LdgItemSequence){sequence->play, sequence->offset, row->pivot,
                                                     row->axis, (LdgSequenceStep *)sequence->steps,
                                                     sequence->step_count});
}

/* The name of the item that `walk` has just given, if it is a door. */
static char *take_door(LdgWalk *walk)
{
    if (walk->next[LDG_TABLE_DOORS] == ldg_source_count(walk->source, LDG_TABLE_DOORS))
        return NULL;
    const LdgDoor *door = ldg_walk_take(walk, LDG_TABLE_DOORS, 0);
    bool is_door = door->item + 1 == walk->next[LDG_TABLE_ITEMS];
    walk->next[LDG_TABLE_DOORS] += is_door;
    return is_door ? g_strdup(door->name) : NULL;
}

static LdgItem *take_item(LdgWalk *walk)
{
    const LdgItemRow *row = ldg_walk_take(walk, LDG_TABLE_ITEMS, 1);
    LdgItem *item = ldg_item_new((LdgItemType)row->type);
    item->transform = row->transform;
    item->id = row->id;
    item->group = row->group;
    item->member = row->member;
    item->prefab = (uint32_t)row->prefab;
    item->locked = row->locked;
    item->hidden = row->hidden;
    item->name = g_strdup(row->name);
    item->properties = g_strdup(row->properties);
    item->paint = take_paint(walk, row);
    item->sequence = row->moves ? take_sequence(walk) : NULL;
    item->door = take_door(walk);
    switch (item->type) {
    case LDG_ITEM_POLYGON:
        *item->polygon = take_polygon(walk);
        break;
    case LDG_ITEM_OBJECT:
        *item->object = take_object(walk);
        break;
    case LDG_ITEM_CHARACTER:
        take_character(walk, item->character);
        break;
    case LDG_ITEM_MARKER:
        take_marker(walk, item->marker);
        break;
    case LDG_ITEM_DECAL:
        *item->decal = take_decal(walk);
        break;
    }
    return item;
}

static void take_layer(LdgWalk *walk, LdgDocument *document)
{
    const LdgLayerRow *row = ldg_walk_take(walk, LDG_TABLE_LAYERS, 1);
    LdgDocumentLayer *layer = ldg_document_add_layer(document, row->name);
    layer->id = row->id;
    layer->visible = row->visible;
    layer->locked = row->locked;
    layer->tint = row->tint;
    layer->opacity = row->opacity;
    layer->parallax_x = row->parallax_x;
    layer->parallax_y = row->parallax_y;
    layer->properties = g_strdup(row->properties);
    for (uint32_t i = 0; i < row->item_count; i++)
        ldg_item_list_append(layer->items, take_item(walk));
}

static void take_library(LdgWalk *walk, LdgDocument *document)
{
    const LdgLibraryRow *row = ldg_walk_take(walk, LDG_TABLE_LIBRARIES, 1);
    g_ptr_array_add(document->libraries, g_strdup(row->path));
}

static void take_all(LdgWalk *walk, LdgTable table, void (*take)(LdgWalk *, LdgDocument *),
                     LdgDocument *document)
{
    while (walk->next[table] < ldg_source_count(walk->source, table))
        take(walk, document);
}

LdgDocument *ldg_document_from_source(const LdgSource *source, const char *folder)
{
    const LdgLevelRow *row = ldg_source_row(source, LDG_TABLE_LEVEL, 0);
    LdgDocument *document = ldg_document_new(folder);
    document->name = g_strdup(row->name);
    document->filter = (LdgFilter)row->filter;
    document->background =
        (LdgBackground){row->top_color, row->bottom_color, row->top, row->bottom};
    document->screen = row->screen;
    document->properties = g_strdup(row->properties);

    LdgWalk walk = {.source = source};
    take_all(&walk, LDG_TABLE_LIBRARIES, take_library, document);
    take_all(&walk, LDG_TABLE_MODELS, take_model, document);
    take_all(&walk, LDG_TABLE_KINDS, take_kind, document);
    take_all(&walk, LDG_TABLE_RECEIVERS, take_receiver, document);
    take_all(&walk, LDG_TABLE_LAYERS, take_layer, document);
    return document;
}
