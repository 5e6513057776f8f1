#include "ledger_entries.h"

#include "paths.h"
#include "properties.h"

#include <stdlib.h>

#define PRIME UINT64_C(0x100000001b3)
#define LEVEL_ID UINT64_MAX

uint32_t ldg_entries_compare(const LdgEntry *a, const LdgEntry *b)
{
    uint32_t aspects = (uint32_t)(a->y != b->y) << LDG_ASPECT_PLACE;
    for (int aspect = 0; aspect < LDG_ASPECT_COUNT; aspect++)
        aspects |= (uint32_t)(a->digests[aspect] != b->digests[aspect]) << aspect;
    return aspects;
}

static int compare_ids(const void *first, const void *second)
{
    LdgId a = ((const LdgEntry *)first)->id, b = ((const LdgEntry *)second)->id;
    return (a > b) - (a < b);
}

const LdgEntry *ldg_entries_find(const GArray *entries, LdgId id)
{
    return entries->len == 0 ? NULL
                             : bsearch(&(LdgEntry){.id = id}, entries->data, entries->len,
                                       sizeof(LdgEntry), compare_ids);
}

void ldg_entries_sort(GArray *entries)
{
    g_array_sort(entries, compare_ids);
}

/* ---- Digests ---- */

uint64_t ldg_digest_text(uint64_t digest, const char *text)
{
    for (; text && *text; text++)
        digest = (digest ^ (uint8_t)*text) * PRIME;
    return digest * PRIME;
}

static uint64_t with_number(uint64_t digest, uint32_t number)
{
    digest = (digest ^ number) * PRIME;
    return digest ^ digest >> 29;
}

static uint64_t with_pair(uint64_t digest, int32_t x, int32_t y)
{
    return with_number(with_number(digest, (uint32_t)x), (uint32_t)y);
}

static uint64_t with_points(uint64_t digest, const LdgPoint *points, uint32_t count)
{
    for (uint32_t i = 0; points && i < count; i++)
        digest = with_pair(digest, points[i].x, points[i].y);
    return digest;
}

static uint64_t with_id(uint64_t digest, LdgId id)
{
    return with_number(with_number(digest, (uint32_t)id), (uint32_t)(id >> 32));
}

static uint64_t with_path(uint64_t digest, const LdgScribe *scribe, const char *path)
{
    g_autofree char *steady =
        path ? ldg_path_rebase(path, scribe->document->folder, scribe->source_folder) : NULL;
    return ldg_digest_text(digest, steady);
}

static uint64_t with_properties(uint64_t digest, const LdgScribe *scribe, const char *properties)
{
    g_autofree char *steady = g_strdup(properties);
    ldg_properties_rebase(&steady, scribe->document->folder, scribe->source_folder);
    return ldg_digest_text(digest, steady);
}

static uint32_t fold(uint64_t digest)
{
    return (uint32_t)(digest ^ digest >> 32);
}

/* ---- Records ---- */

LdgScribe ldg_scribe_of(const LdgDocument *document)
{
    g_autofree char *source = g_canonicalize_filename(document->origin.source, document->folder);
    uint32_t *names = g_new(uint32_t, document->models->len);
    for (uint32_t i = 0; i < document->models->len; i++)
        names[i] =
            fold(ldg_digest_text(LDG_DIGEST_START, ((LdgModel *)document->models->pdata[i])->name));
    return (LdgScribe){document, g_path_get_dirname(source), names};
}

void ldg_scribe_clear(LdgScribe *scribe)
{
    g_free(scribe->source_folder);
    g_free(scribe->model_names);
}

static LdgEntry begin_entry(const LdgScribe *scribe, LdgId id, const char *name,
                            const char *properties)
{
    LdgEntry entry = {.id = id};
    entry.digests[LDG_ASPECT_NAME] = fold(ldg_digest_text(LDG_DIGEST_START, name)) | 1;
    if (properties)
        entry.digests[LDG_ASPECT_PROPERTIES] =
            fold(with_properties(LDG_DIGEST_START, scribe, properties));
    return entry;
}

LdgEntry ldg_describe_level(const LdgScribe *scribe)
{
    const LdgDocument *document = scribe->document;
    LdgBackground sky = document->background;
    LdgEntry entry = begin_entry(scribe, LEVEL_ID, document->name, document->properties);
    entry.digests[LDG_ASPECT_SHAPE] = document->filter;
    uint64_t colors = with_number(with_number(LDG_DIGEST_START, sky.top_color), sky.bottom_color);
    entry.digests[LDG_ASPECT_COLOR] = fold(with_pair(colors, sky.top, sky.bottom));
    return entry;
}

static uint64_t digest_art(const LdgScribe *scribe, const LdgModel *model)
{
    const LdgAnimationSpec *spec = &model->animation;
    const LdgPoint measures[] = {model->size,
                                 model->frame.origin,
                                 model->frame.size,
                                 model->image_size,
                                 {model->borders.left, model->borders.top},
                                 {model->borders.right, model->borders.bottom}};
    uint64_t digest = with_points(LDG_DIGEST_START, measures, G_N_ELEMENTS(measures));
    digest = with_number(with_number(digest, model->scaling), model->color_key);
    digest = with_path(with_path(digest, scribe, model->image), scribe, spec->file);
    for (uint32_t i = 0; i < spec->frame_count; i++) {
        const LdgSpecFrame *frame = &spec->frames[i];
        digest = with_points(digest, (LdgPoint[]){frame->origin, frame->size}, 2);
        digest = ldg_digest_text(with_number(digest, (uint32_t)frame->time), frame->picture);
    }
    return digest;
}

LdgEntry ldg_describe_model(const LdgScribe *scribe, const LdgModel *model)
{
    LdgEntry entry =
        begin_entry(scribe, ldg_digest_text(~LDG_DIGEST_START, model->name), NULL, model->declares);
    entry.digests[LDG_ASPECT_SHAPE] = fold(digest_art(scribe, model));
    entry.digests[LDG_ASPECT_COLLISION] = fold(with_points(
        with_number(LDG_DIGEST_START, model->collision), model->outline, model->outline_count));
    entry.digests[LDG_ASPECT_COLOR] = model->color;
    return entry;
}

LdgEntry ldg_describe_layer(const LdgScribe *scribe, const LdgDocumentLayer *layer)
{
    LdgEntry entry = begin_entry(scribe, layer->id, layer->name, layer->properties);
    entry.digests[LDG_ASPECT_PLACE] = (uint32_t)layer->parallax_x;
    entry.y = (uint32_t)layer->parallax_y;
    entry.digests[LDG_ASPECT_SHAPE] = layer->visible;
    entry.digests[LDG_ASPECT_COLOR] =
        fold(with_number(with_number(LDG_DIGEST_START, layer->tint), (uint32_t)layer->opacity));
    return entry;
}

static uint64_t describe_polygon(const LdgPolygonItem *polygon, uint64_t shape, LdgEntry *entry)
{
    entry->digests[LDG_ASPECT_COLLISION] = polygon->collision;
    entry->digests[LDG_ASPECT_COLOR] = polygon->color;
    for (uint32_t i = 0; polygon->rounds && i < polygon->point_count; i++)
        shape = with_number(shape, (uint32_t)polygon->rounds[i]);
    shape = with_points(shape, polygon->bends, polygon->point_count);
    return with_points(shape, polygon->points, polygon->point_count);
}

static uint64_t describe_character(const LdgDocument *document, const LdgItem *item, uint64_t shape,
                                   LdgEntry *entry)
{
    const LdgPatrol *patrol = &item->character->patrol;
    uint64_t route = with_number(LDG_DIGEST_START, patrol->enabled);
    for (uint32_t i = 0; i < patrol->via_count; i++)
        route = with_id(route, patrol->via[i]);
    entry->digests[LDG_ASPECT_ROUTE] = fold(route);
    const LdgKind *kind = document->kinds->pdata[item->character->kind];
    LdgMovement movement = ldg_character_movement(document, item);
    shape = with_pair(shape, item->character->faces_left, item->character->hovers);
    return ldg_digest_text(with_pair(shape, movement.width, movement.height), kind->name);
}

LdgEntry ldg_describe_item(const LdgScribe *scribe, const LdgItem *item, LdgId layer)
{
    const LdgTransform *transform = &item->transform;
    LdgEntry entry = begin_entry(scribe, item->id, item->name, item->properties);
    entry.digests[LDG_ASPECT_PLACE] = (uint32_t)transform->position.x;
    entry.y = (uint32_t)transform->position.y;
    entry.digests[LDG_ASPECT_LAYER] = fold(with_id(LDG_DIGEST_START, layer));
    uint64_t shape = with_pair(LDG_DIGEST_START, (int32_t)item->type, transform->rotation);
    shape = with_pair(shape, transform->scale_x, transform->scale_y);
    if (item->type == LDG_ITEM_OBJECT) {
        shape = with_number(shape, scribe->model_names[item->object->model]);
        entry.digests[LDG_ASPECT_COLLISION] = (uint32_t)item->object->collision;
        entry.digests[LDG_ASPECT_COLOR] = item->object->tint;
    } else if (item->type == LDG_ITEM_POLYGON) {
        shape = describe_polygon(item->polygon, shape, &entry);
    } else if (item->type == LDG_ITEM_CHARACTER) {
        shape = describe_character(scribe->document, item, shape, &entry);
    } else if (item->type == LDG_ITEM_MARKER) {
        shape = with_points(shape, &item->marker->size, 1);
    }
    entry.digests[LDG_ASPECT_SHAPE] = fold(shape);
    return entry;
}
