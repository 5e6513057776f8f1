#include "random_document.h"

#include "footstep_marks.h"
#include "hosts.h"
#include "item_sequence.h"
#include "movement.h"
#include "overrides.h"
#include "strokes.h"

/* Shapes are kept this small, in px, and their scales below 10, so that they stay in the world. */
#define SHAPE_EXTENT 5000

#define PICK(random, list) (list)[below(random, G_N_ELEMENTS(list))]

static uint32_t below(GRand *random, uint32_t count)
{
    return g_rand_int(random) % count;
}

static int32_t between(GRand *random, int64_t least, int64_t most)
{
    int64_t any = least + g_rand_int(random) % (most - least + 1);
    int64_t choices[] = {least, most, any, any, any, CLAMP(any / 1000 * 1000, least, most)};
    return (int32_t)PICK(random, choices);
}

static LdgPoint random_point(GRand *random, int32_t extent)
{
    LdgFixed x = between(random, -extent, extent);
    return (LdgPoint){x, between(random, -extent, extent)};
}

static LdgPoint *random_points(GRand *random, uint32_t count)
{
    LdgPoint *points = g_new(LdgPoint, count);
    for (uint32_t i = 0; i < count; i++)
        points[i] = random_point(random, SHAPE_EXTENT * LDG_PIXEL);
    return points;
}

static void shuffle_text(GRand *random, const LdgField *field, char **text)
{
    static const char *const names[] = {"", "gate", "Ünï \"çode\" 🏰", "a\\b\n\t<c>&,\x01"};
    static const char *const paths[] = {"a.png", "art/b c.png", "../é.png"};
    static const char *const properties[] = {"{\"a\":1}", "{\"b\":[true,null,\"é\"],\"a\":{}}"};
    *text = g_strdup(field->type == LDG_FIELD_TEXT   ? PICK(random, names)
                     : field->type == LDG_FIELD_PATH ? PICK(random, paths)
                                                     : PICK(random, properties));
}

static void shuffle_field(GRand *random, const LdgField *field, void *value)
{
    int32_t *numbers = value;
    switch (field->type) {
    case LDG_FIELD_TEXT:
    case LDG_FIELD_PATH:
    case LDG_FIELD_PROPERTIES:
        shuffle_text(random, field, value);
        break;
    case LDG_FIELD_ID:
        *(LdgId *)value = (LdgId)g_rand_int(random) << 32;
        *(LdgId *)value |= g_rand_int(random);
        break;
    case LDG_FIELD_SWITCH:
        *(bool *)value = g_rand_boolean(random);
        break;
    case LDG_FIELD_NUMBER:
    case LDG_FIELD_PAIR:
        for (int i = 0; i <= (field->type == LDG_FIELD_PAIR); i++)
            numbers[i] = between(random, field->least, field->most);
        break;
    case LDG_FIELD_CHOICE:
        numbers[0] = field->least + (int32_t)below(random, g_strv_length((char **)field->choices));
        break;
    case LDG_FIELD_SEED:
    case LDG_FIELD_COLOR:
    case LDG_FIELD_FILL:
        *(uint32_t *)value = g_rand_int(random);
        break;
    case LDG_FIELD_PART:
        break;
    }
}

/* Going by the table means that a new field is tested as soon as it is described. */
static void shuffle(GRand *random, const LdgField *fields, void *record)
{
    for (const LdgField *field = fields; field->name; field++)
        if (g_rand_boolean(random))
            shuffle_field(random, field, ldg_field_in(field, record));
}

/* Returns the fields that it set. */
static uint32_t shuffle_movement(GRand *random, LdgMovement *movement)
{
    uint32_t changed = 0;
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        const LdgMovementField *field = &ldg_movement_fields[i];
        int32_t value = between(random, field->least, field->most);
        if (below(random, 3) > 0)
            continue;
        if (field->quantity == LDG_QUANTITY_LIMIT && g_rand_boolean(random))
            value = LDG_NO_LIMIT;
        /* The lowest jump has to suit any jump_height that a character may set. */
        if (field->offset == offsetof(LdgMovement, min_jump_height))
            value = MIN(value, 1);
        ldg_movement_set(movement, field, value);
        changed |= 1U << i;
    }
    return changed;
}

static char *random_library(GRand *random, const LdgDocument *document)
{
    uint32_t index = below(random, 4);
    return index < document->libraries->len ? g_strdup(document->libraries->pdata[index]) : NULL;
}

static void shuffle_animation(GRand *random, LdgAnimationSpec *spec)
{
    static const char *const names[] = {"walk", "r\"ün"};
    if (below(random, 4) > 0)
        return;
    shuffle(random, ldg_animation_fields, spec);
    spec->choice_count = below(random, 3);
    spec->choices = g_new(LdgClipChoice, spec->choice_count);
    for (uint32_t i = 0; i < spec->choice_count; i++)
        spec->choices[i] = (LdgClipChoice){g_strdup(names[i]), g_strdup(i ? "" : "run")};
    for (uint32_t i = below(random, 3); i-- > 0;) {
        LdgFootstepMarks marks = {0};
        for (uint32_t left = below(random, 4); left > 0; left--)
            ldg_marks_add(&marks, below(random, LDG_SIDE_COUNT), between(random, 0, LDG_SCALE_ONE));
        ldg_spec_set_footsteps(spec, names[i], &marks);
    }
    spec->grid_clip_count = below(random, 3);
    spec->grid_clips = g_new0(LdgGridClip, spec->grid_clip_count);
    for (uint32_t i = 0; i < spec->grid_clip_count; i++) {
        ldg_fields_init(ldg_grid_clip_fields, &spec->grid_clips[i]);
        shuffle(random, ldg_grid_clip_fields, &spec->grid_clips[i]);
        spec->grid_clips[i].name = g_strdup(names[i]);
    }
}

static void add_receiver(GRand *random, LdgDocument *document, const char *name)
{
    LdgReceiver *receiver = ldg_document_add_receiver(document, name);
    shuffle(random, ldg_receiver_fields, receiver);
    shuffle(random, ldg_puff_fields, &receiver->puff);
    shuffle(random, ldg_coat_fields, &receiver->coat);
    receiver->library = random_library(random, document);
    for (LdgOverride which = 0; receiver->library && which < LDG_OVERRIDE_COUNT; which++) {
        const LdgField *field = &ldg_override_fields[which];
        if (g_rand_boolean(random)) {
            ldg_receiver_override(receiver, which);
            shuffle_field(random, field, ldg_field_in(field, receiver));
        }
    }
}

static void add_definitions(GRand *random, LdgDocument *document)
{
    static const char *const names[] = {"one", "twö", "th.r\"ee"};
    for (uint32_t i = 0, count = 1 + below(random, G_N_ELEMENTS(names)); i < count; i++) {
        LdgModel *model = ldg_document_add_model(document, names[i]);
        shuffle(random, ldg_model_fields, model);
        model->size.x %= SHAPE_EXTENT * LDG_PIXEL + 1;
        model->size.y %= SHAPE_EXTENT * LDG_PIXEL + 1;
        LdgImageFrame *frame = &model->frame;
        frame->size = (LdgPoint){MIN(frame->size.x, model->image_size.x),
                                 MIN(frame->size.y, model->image_size.y)};
        frame->origin.x %= model->image_size.x - frame->size.x + 1;
        frame->origin.y %= model->image_size.y - frame->size.y + 1;
        shuffle_animation(random, &model->animation);
        model->library = random_library(random, document);
        model->outline_count = g_rand_boolean(random) ? 3 + below(random, 4) : 0;
        model->outline = random_points(random, model->outline_count);
        model->silhouette_count = g_rand_boolean(random) ? 3 + below(random, 4) : 0;
        model->silhouette = random_points(random, model->silhouette_count);

        LdgKind *kind = ldg_document_add_kind(document, names[i]);
        shuffle(random, ldg_kind_fields, kind);
        shuffle_movement(random, &kind->movement);
        shuffle(random, ldg_wish_fields, &kind->patrol);
        shuffle(random, ldg_sight_fields, &kind->sight);
        shuffle_animation(random, &kind->animation);
        kind->library = random_library(random, document);

        add_receiver(random, document, names[i]);
    }
}

static LdgPaint *random_paint(GRand *random, uint32_t receiver_count)
{
    LdgPaint *paint = g_new0(LdgPaint, 1);
    paint->receive_count = below(random, receiver_count + 1);
    paint->receives = g_new(uint32_t, paint->receive_count);
    for (uint32_t i = 0; i < paint->receive_count; i++)
        paint->receives[i] = receiver_count - 1 - i;
    for (uint32_t left = below(random, 3) + !paint->receive_count; left > 0; left--) {
        LdgStroke stroke = {.is_patch = g_rand_boolean(random)};
        shuffle(random, stroke.is_patch ? ldg_patch_fields : ldg_stroke_fields, &stroke);
        stroke.receiver = below(random, receiver_count);
        stroke.point_count = (stroke.is_patch ? 3 : 1) + below(random, 4);
        g_autofree LdgPoint *points = random_points(random, stroke.point_count);
        stroke.points = points;
        ldg_strokes_append(&paint->strokes, &stroke);
    }
    return paint;
}

static void shuffle_polygon(GRand *random, LdgPolygonItem *polygon)
{
    polygon->point_count = 3 + below(random, 8);
    polygon->points = random_points(random, polygon->point_count);
    polygon->colors = g_rand_boolean(random) ? g_new(LdgColor, polygon->point_count) : NULL;
    polygon->uvs = g_rand_boolean(random) ? g_new(LdgUv, polygon->point_count) : NULL;
    for (uint32_t i = 0; polygon->colors && i < polygon->point_count; i++)
        polygon->colors[i] = g_rand_int(random);
    for (uint32_t i = 0; polygon->uvs && i < polygon->point_count; i++)
        shuffle_field(random, &ldg_uv_field, &polygon->uvs[i]);
    polygon->bends = below(random, 3) ? NULL : random_points(random, polygon->point_count);
    polygon->rounds = below(random, 3) ? NULL : g_new(LdgFixed, polygon->point_count);
    for (uint32_t i = 0; polygon->rounds && i < polygon->point_count; i++)
        shuffle_field(random, &ldg_round_field, &polygon->rounds[i]);
    for (uint32_t i = 0; polygon->bends && i < polygon->point_count; i++)
        polygon->bends[i] = (LdgPoint){polygon->bends[i].x / 4, polygon->bends[i].y / 4};
}

static LdgLap *random_lap(GRand *random)
{
    enum {
        MOST_STOPS = 3,
        STEPS_EACH = 2,
        RUNS_EACH = 2
    };
    LdgStop stops[MOST_STOPS] = {0};
    LdgStep steps[MOST_STOPS * STEPS_EACH] = {0};
    LdgInputRun runs[MOST_STOPS * STEPS_EACH * RUNS_EACH];
    LdgLap lap = {stops, steps, runs, 1 + below(random, MOST_STOPS), 0, 0};
    for (LdgStop *stop = stops; stop < stops + lap.stop_count; stop++) {
        shuffle(random, ldg_stop_fields, stop);
        stop->facing = g_rand_boolean(random) ? 1 : -1;
        stop->first_step = lap.step_count;
        stop->step_count = 1 + below(random, STEPS_EACH);
        for (uint32_t i = 0; i < stop->step_count; i++) {
            LdgStep *step = &steps[lap.step_count++];
            shuffle(random, ldg_step_fields, step);
            step->from = i ? step[-1].to : stop->place;
            step->launch = random_point(random, LDG_WORLD_EXTENT);
            step->first_run = lap.run_count;
            step->run_count = 1 + below(random, RUNS_EACH);
            for (step->ticks = 0; lap.run_count < step->first_run + step->run_count;) {
                LdgInputRun *run = &runs[lap.run_count++];
                for (int n = 0; n < LDG_RUN_FIELD_COUNT; n++)
                    shuffle_field(random, &ldg_run_fields[n],
                                  ldg_field_in(&ldg_run_fields[n], run));
                run->ticks = between(random, 1, 100);
                step->ticks += run->ticks;
            }
        }
    }
    LdgLap *counted = ldg_lap_new(&lap);
    for (uint32_t i = 0; i < lap.stop_count; i++)
        ldg_fields_clear(ldg_stop_fields, &stops[i]);
    return counted;
}

static LdgLinkChoice *random_choices(GRand *random, uint32_t *count)
{
    *count = below(random, 3);
    LdgLinkChoice *choices = g_new(LdgLinkChoice, *count);
    for (uint32_t i = 0; i < *count; i++) {
        choices[i].from = random_point(random, SHAPE_EXTENT * LDG_PIXEL);
        choices[i].to = random_point(random, SHAPE_EXTENT * LDG_PIXEL);
    }
    return choices;
}

static void shuffle_wishes(GRand *random, LdgPatrol *patrol)
{
    LdgWishes wishes = ldg_default_wishes();
    shuffle(random, ldg_wish_fields, &wishes);
    for (LdgWishField field = 0; field < LDG_WISH_COUNT; field++)
        if (g_rand_boolean(random))
            ldg_patrol_set_wish(patrol, field, ldg_wishes_get(&wishes, field));
    for (uint32_t count = below(random, 3); count > 0; count--) {
        LdgPin pin = ldg_pin_at((LdgPoint){0, 0});
        shuffle(random, ldg_pin_fields, &pin);
        pin.place = random_point(random, SHAPE_EXTENT * LDG_PIXEL);
        ldg_patrol_insert_pin(patrol, below(random, patrol->stop_count + 1), &pin);
        ldg_fields_clear(ldg_pin_fields, &pin);
    }
    patrol->banned = random_choices(random, &patrol->banned_count);
    patrol->preferred = random_choices(random, &patrol->preferred_count);
}

static void shuffle_character(GRand *random, LdgCharacterItem *character, uint32_t kind_count)
{
    character->kind = below(random, kind_count);
    character->changed = g_rand_boolean(random) ? shuffle_movement(random, &character->changes) : 0;
    shuffle(random, ldg_patrol_fields, &character->patrol);
    if (below(random, 4) > 0)
        shuffle_wishes(random, &character->patrol);
    character->patrol.lap = g_rand_boolean(random) ? random_lap(random) : NULL;
}

static void shuffle_decal(GRand *random, LdgDecalItem *decal, const LdgDocument *document)
{
    decal->model = below(random, document->models->len);
    decal->receiver =
        g_rand_boolean(random) ? below(random, document->receivers->len) : LDG_NO_INDEX;
}

static LdgItemSequence *random_sequence(GRand *random)
{
    LdgItemSequence *sequence = g_new0(LdgItemSequence, 1);
    shuffle(random, ldg_sequence_fields, sequence);
    sequence->pivot = random_point(random, 1000 * LDG_PIXEL);
    sequence->step_count = below(random, 4);
    sequence->steps = g_new(LdgSequenceStep, sequence->step_count);
    for (uint32_t i = 0; i < sequence->step_count; i++) {
        LdgSequenceStep *step = &sequence->steps[i];
        *step = ldg_default_sequence_step(below(random, LDG_ACTION_EVENT + 1));
        for (LdgStepField field = LDG_STEP_FIELD_TO; field < LDG_STEP_FIELD_COUNT; field++)
            if (ldg_action_has_field(step->action, field))
                shuffle_field(random, &ldg_sequence_step_fields[field],
                              ldg_field_in(&ldg_sequence_step_fields[field], step));
        step->time %= 3000;
        step->to = (LdgPoint){step->to.x % (500 * LDG_PIXEL), step->to.y % (500 * LDG_PIXEL)};
    }
    return sequence;
}

static void shuffle_pickup(GRand *random, LdgMarkerItem *marker, uint32_t kind_count)
{
    marker->opens = g_rand_boolean(random)
                        ? g_strsplit("gate,\"portcullis\"", ",", (int)below(random, 3))
                        : NULL;
    marker->granted = shuffle_movement(random, &marker->grants);
    marker->becomes = g_rand_boolean(random) ? below(random, kind_count) : LDG_NO_INDEX;
}

static LdgItem *random_item(GRand *random, const LdgDocument *document)
{
    LdgItem *item = ldg_item_new(below(random, LDG_ITEM_TYPE_COUNT));
    shuffle(random, ldg_item_classes[item->type].common, item);
    shuffle(random, ldg_item_classes[item->type].own, ldg_item_own(item));
    if (item->type == LDG_ITEM_POLYGON)
        shuffle_polygon(random, item->polygon);
    else if (item->type == LDG_ITEM_OBJECT)
        item->object->model = below(random, document->models->len);
    else if (item->type == LDG_ITEM_CHARACTER)
        shuffle_character(random, item->character, document->kinds->len);
    else if (item->type == LDG_ITEM_DECAL)
        shuffle_decal(random, item->decal, document);

    if (item->type == LDG_ITEM_MARKER) {
        LdgPoint at = item->transform.position, *size = &item->marker->size;
        *size = (LdgPoint){MIN(size->x, LDG_WORLD_EXTENT - ABS(at.x)),
                           MIN(size->y, LDG_WORLD_EXTENT - ABS(at.y))};
    }
    if (ldg_item_has_face(item) || item->type == LDG_ITEM_DECAL) {
        item->transform.position = random_point(random, LDG_WORLD_EXTENT / 10 * 9);
        item->transform.scale_x %= 10 * LDG_SCALE_ONE;
        item->transform.scale_y %= 10 * LDG_SCALE_ONE;
    }
    if (ldg_item_has_face(item) && !below(random, 3))
        item->paint = random_paint(random, document->receivers->len);
    if (ldg_item_has_face(item) && !below(random, 6))
        item->sequence = random_sequence(random);
    if (item->type == LDG_ITEM_MARKER && !below(random, 3))
        shuffle_pickup(random, item->marker, document->kinds->len);
    return item;
}

static LdgId *random_references(GRand *random, const GPtrArray *targets, uint32_t *count)
{
    *count = below(random, MIN(targets->len, 3) + 1);
    LdgId *ids = g_new(LdgId, *count);
    for (uint32_t i = 0; i < *count; i++)
        ids[i] = ((const LdgItem *)targets->pdata[targets->len - 1 - i])->id;
    return ids;
}

static void add_references(GRand *random, const LdgDocument *document)
{
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    for (guint i = 0; i < characters->len; i++) {
        LdgPatrol *patrol = &((LdgItem *)characters->pdata[i])->character->patrol;
        patrol->via = random_references(random, markers, &patrol->via_count);
        patrol->stay_in = random_references(random, markers, &patrol->stay_in_count);
        patrol->keep_out = random_references(random, markers, &patrol->keep_out_count);
        LdgCharacterItem *character = ((LdgItem *)characters->pdata[i])->character;
        character->aim = random_references(random, markers, &character->aim_count);
        character->aim_count = MIN(character->aim_count, 1);
    }
    for (guint i = 0; i < markers->len; i++) {
        LdgMarkerItem *marker = ((LdgItem *)markers->pdata[i])->marker;
        marker->needed_by = random_references(random, characters, &marker->needed_by_count);
        marker->needs = random_references(random, markers, &marker->need_count);
    }
}

static void add_hosts(GRand *random, const LdgDocument *document)
{
    g_autoptr(GPtrArray) decals = ldg_document_list_items(document, LDG_ITEM_DECAL);
    g_autoptr(GPtrArray) hosts = ldg_document_list_items(
        document, g_rand_boolean(random) ? LDG_ITEM_POLYGON : LDG_ITEM_OBJECT);
    for (guint i = 0; i < decals->len; i++) {
        LdgDecalItem *decal = ((LdgItem *)decals->pdata[i])->decal;
        decal->on = random_references(random, hosts, &decal->on_count);
        decal->on_count = MIN(decal->on_count, 1);
    }
    for (guint i = 0; i < document->layers->len; i++)
        ldg_item_list_note_hosts(ldg_document_layer(document, i)->items);
}

static void add_prefab(GRand *random, LdgDocument *document, const char *name)
{
    LdgPrefab *prefab = ldg_document_add_prefab(document, name);
    prefab->library = random_library(random, document);
    for (LdgId id = below(random, 4); id > 0; id--) {
        LdgItem *item = random_item(random, document);
        item->id = id;
        if (item->type == LDG_ITEM_CHARACTER)
            g_clear_pointer(&item->character->patrol.lap, ldg_lap_unref);
        ldg_item_list_append(prefab->items, item);
    }
}

static LdgItem *random_placed_item(GRand *random, const LdgDocument *document)
{
    LdgItem *item = random_item(random, document);
    uint32_t prefab = below(random, 8);
    item->prefab = prefab < document->prefabs->len ? prefab : LDG_NO_INDEX;
    return item;
}

LdgDocument *test_random_document(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    LdgDocument *document = ldg_document_new("/level");
    shuffle(random, ldg_level_fields, document);
    shuffle(random, ldg_background_fields, &document->background);
    document->background.bottom = MAX(document->background.bottom, document->background.top);
    for (uint32_t i = below(random, 3); i > 0; i--)
        g_ptr_array_add(document->libraries, g_strdup(i == 1 ? "cast.ldg.json" : "../à.ldg.json"));
    add_definitions(random, document);
    for (uint32_t i = below(random, 3); i > 0; i--)
        add_prefab(random, document, i == 1 ? "hut" : "brïdge");
    for (uint32_t layers = below(random, 4); layers > 0; layers--) {
        LdgDocumentLayer *layer = ldg_document_add_layer(document, NULL);
        shuffle(random, ldg_layer_fields, layer);
        for (uint32_t items = below(random, 16); items > 0; items--)
            ldg_item_list_append(layer->items, random_placed_item(random, document));
    }
    ldg_document_derive_ids(document);
    add_references(random, document);
    add_hosts(random, document);
    return document;
}
