#include "source_art.h"

#include "animation.h"
#include "definition_art.h"
#include "fixed.h"
#include "messages.h"
#include "paths.h"
#include "schema.h"
#include "source_animations.h"
#include "text_animation.h"

void ldg_source_art_free(LdgSourceArt *art)
{
    g_ptr_array_unref(art->arts);
    g_ptr_array_unref(art->texts);
    g_free(art);
}

/* ---- Into a source ---- */

typedef struct {
    LdgSource *source;
    const LdgDocument *document;
    LdgSourceArt *borrowed;
    GHashTable *places;   /* from an LdgAnimation to its row */
    GHashTable *pictures; /* NULL until one is needed */
} Packer;

static const char *borrow_text(const Packer *packer, char *text)
{
    if (text)
        g_ptr_array_add(packer->borrowed->texts, text);
    return text;
}

static void add_picture(Packer *packer, const char *file)
{
    const char *folder = packer->document->folder;
    if (!packer->pictures)
        packer->pictures = ldg_source_index_pictures(packer->source);
    const char *path = borrow_text(packer, ldg_path_rebase(file, folder, folder));
    int32_t picture = ldg_source_add_picture(packer->source, packer->pictures, path, 0);
    ldg_source_append(packer->source, LDG_TABLE_ANIMATION_PICTURES, &picture, 1);
}

static void copy_rows(LdgSource *source, const LdgAnimation *animation)
{
    for (LdgRigTable table = 0; table < LDG_RIG_TABLE_COUNT; table++)
        ldg_source_append(source, ldg_table_of_rig(table), ldg_rig_table(&animation->rig, table),
                          animation->rig.counts[table]);
    for (LdgNetworkTable table = 0; table < LDG_NETWORK_TABLE_COUNT; table++)
        ldg_source_append(source, ldg_table_of_network(table),
                          ldg_network_table(&animation->network, table),
                          animation->network.counts[table]);
}

/* Gives its row, which definitions with the same art share. */
static int32_t add_animation(Packer *packer, const LdgArt *art)
{
    const LdgAnimation *animation = art->animation;
    void *place;
    if (g_hash_table_lookup_extended(packer->places, animation, NULL, &place))
        return GPOINTER_TO_INT(place);
    place = GUINT_TO_POINTER(g_hash_table_size(packer->places));
    g_hash_table_insert(packer->places, (void *)animation, place);
    g_ptr_array_add(packer->borrowed->arts, ldg_art_ref(art));

    LdgAnimationRow row = {.picture_count = animation->rig.head->picture_count,
                           .rig = animation->rig,
                           .network = animation->network};
    ldg_source_append(packer->source, LDG_TABLE_ANIMATIONS, &row, 1);
    for (uint32_t i = 0; i < row.picture_count; i++)
        add_picture(packer, animation->pictures[i].path);
    if (!packer->source->lends_animations)
        copy_rows(packer->source, animation);
    return GPOINTER_TO_INT(place);
}

/* The art of a definition, if the source is to have it. A file also gets what would otherwise be
 * lost, since the designer may yet use it. */
static LdgArt *dup_wanted(const Packer *packer, LdgDefinitionType type, uint32_t index,
                          bool is_used)
{
    const LdgDocument *document = packer->document;
    bool is_stored = !packer->source->lends_animations;
    if (!is_used && !(is_stored && ldg_definition_art_matters(document, type, index)))
        return NULL;
    g_autoptr(LdgArt) art = ldg_definition_dup_art(document, type, index);
    if (!art || (!is_used && art->origin != LDG_ART_KEPT))
        return NULL;
    if (is_stored && !art->error)
        ldg_definition_keep_art(document, type, index, art);
    return g_steal_pointer(&art);
}

static const char *print_spec(const Packer *packer, const LdgAnimationSpec *spec)
{
    return packer->source->lends_animations ? NULL
                                            : borrow_text(packer, ldg_animation_spec_print(spec));
}

static void add_kind(Packer *packer, uint32_t index, bool is_used)
{
    const LdgKind *kind = packer->document->kinds->pdata[index];
    LdgKindRow *row = ldg_source_row(packer->source, LDG_TABLE_KINDS, index);
    row->spec = print_spec(packer, &kind->animation);
    g_autoptr(LdgArt) art = dup_wanted(packer, LDG_DEFINITION_KIND, index, is_used);
    if (art) {
        row->animation = add_animation(packer, art);
        row->falls_back = art->error && art->origin == LDG_ART_FIGURE;
    }
}

static LdgModelClipRow describe_clip(const LdgModel *model, const LdgArt *art)
{
    uint32_t clip = ldg_model_find_clip(model, art);
    if (clip == LDG_NO_INDEX)
        return (LdgModelClipRow){.index = -1};
    LdgClipExtent extent = ldg_art_measure_clip(art, clip);
    if (ldg_box_is_empty(extent.box))
        return (LdgModelClipRow){.index = -1};
    const LdgAnimationSpec *spec = &model->animation;
    return (LdgModelClipRow){(int32_t)clip, extent.still,  extent.box,           spec->scale,
                             spec->offset,  spec->flipped, spec->frame_count > 0};
}

static void add_model(Packer *packer, uint32_t index, bool is_used)
{
    const LdgModel *model = packer->document->models->pdata[index];
    LdgModelRow *row = ldg_source_row(packer->source, LDG_TABLE_MODELS, index);
    row->spec = print_spec(packer, &model->animation);
    g_autoptr(LdgArt) art = dup_wanted(packer, LDG_DEFINITION_MODEL, index, is_used);
    if (!art)
        return;
    row->clip = describe_clip(model, art);
    if (row->clip.index >= 0 || art->origin == LDG_ART_KEPT)
        row->animation = add_animation(packer, art);
}

static void add_kinds(Packer *packer)
{
    const LdgSource *source = packer->source;
    const LdgCharacterRow *characters = source->tables[LDG_TABLE_CHARACTERS].data;
    g_autofree bool *used = g_new0(bool, packer->document->kinds->len + 1);
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_CHARACTERS); i++)
        used[characters[i].kind] = true;
    const LdgMarkerRow *markers = source->tables[LDG_TABLE_MARKERS].data;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_MARKERS); i++)
        if (markers[i].becomes >= 0)
            used[markers[i].becomes] = true;
    for (uint32_t i = 0; i < packer->document->kinds->len; i++)
        add_kind(packer, i, used[i]);
}

static void add_models(Packer *packer)
{
    const LdgSource *source = packer->source;
    const LdgObjectRow *objects = source->tables[LDG_TABLE_OBJECTS].data;
    g_autofree bool *used = g_new0(bool, packer->document->models->len + 1);
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_OBJECTS); i++)
        used[objects[i].model] = true;
    for (uint32_t i = 0; i < packer->document->models->len; i++)
        add_model(packer, i, used[i]);
}

static LdgSourceArt *add_art(LdgSource *source, const LdgDocument *document, GError **error)
{
    g_autoptr(LdgSourceArt) borrowed = g_new(LdgSourceArt, 1);
    *borrowed = (LdgSourceArt){g_ptr_array_new_with_free_func((GDestroyNotify)ldg_art_unref),
                               g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    Packer packer = {source, document, borrowed, places, NULL};
    add_kinds(&packer);
    add_models(&packer);
    g_clear_pointer(&packer.pictures, g_hash_table_unref);

    /* Rows that are lent were verified as they were baked. */
    LdgError cause;
    bool is_changed = borrowed->arts->len > 0 || borrowed->texts->len > 0;
    if (!is_changed || (source->lends_animations ? ldg_source_weigh_animations(source, &cause)
                                                 : ldg_source_verify(source, &cause)))
        return g_steal_pointer(&borrowed);
    ldg_set_runtime_error(error, &cause);
    return NULL;
}

LdgSourceArt *ldg_source_lend_art(LdgSource *source, const LdgDocument *document, GError **error)
{
    source->lends_animations = true;
    return add_art(source, document, error);
}

LdgSourceArt *ldg_source_store_art(LdgSource *source, const LdgDocument *document, GError **error)
{
    return add_art(source, document, error);
}

/* ---- Out of one ---- */

static LdgArt *take_animation(LdgWalk *walk, const char *folder)
{
    const LdgAnimationRow *row = ldg_walk_take(walk, LDG_TABLE_ANIMATIONS, 1);
    const uint32_t *pictures =
        ldg_walk_take(walk, LDG_TABLE_ANIMATION_PICTURES, row->picture_count);
    g_auto(GStrv) files = g_new0(char *, row->picture_count + 1);
    for (uint32_t i = 0; i < row->picture_count; i++) {
        const LdgPictureRow *picture =
            ldg_source_row(walk->source, LDG_TABLE_PICTURES, pictures[i]);
        files[i] = g_canonicalize_filename(picture->path ? picture->path : "", folder);
    }
    return ldg_art_new(&row->rig, &row->network, files);
}

/* What a definition's row says of its animation. */
typedef struct {
    LdgDefinitionType type;
    uint32_t index;
    const char *spec;
    int32_t animation; /* that was baked from the spec, or -1 */
} Mention;

static bool take_mention(LdgDocument *document, Mention mention, const GPtrArray *arts,
                         GError **error)
{
    if (!mention.spec)
        return true;
    LdgTable table = mention.type == LDG_DEFINITION_MODEL ? LDG_TABLE_MODELS : LDG_TABLE_KINDS;
    g_autofree char *place = g_strdup_printf("%s[%u].spec", ldg_schemas[table].tag, mention.index);
    void *definition = ldg_document_definitions(document, mention.type)->pdata[mention.index];
    if (!ldg_animation_spec_parse(mention.spec, place, document->folder,
                                  ldg_definition_animation(mention.type, definition), error))
        return false;
    if (mention.animation >= 0)
        ldg_definition_keep_art(document, mention.type, mention.index,
                                arts->pdata[mention.animation]);
    return true;
}

bool ldg_document_take_art(LdgDocument *document, const LdgSource *source, GError **error)
{
    g_autoptr(GPtrArray) arts = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_art_unref);
    LdgWalk walk = {.source = source};
    while (arts->len < ldg_source_count(source, LDG_TABLE_ANIMATIONS))
        g_ptr_array_add(arts, take_animation(&walk, document->folder));

    for (uint32_t i = 0; i < document->models->len; i++) {
        const LdgModelRow *row = ldg_source_row(source, LDG_TABLE_MODELS, i);
        Mention mention = {LDG_DEFINITION_MODEL, i, row->spec, row->animation};
        if (!take_mention(document, mention, arts, error))
            return false;
    }
    for (uint32_t i = 0; i < document->kinds->len; i++) {
        const LdgKindRow *row = ldg_source_row(source, LDG_TABLE_KINDS, i);
        Mention mention = {LDG_DEFINITION_KIND, i, row->spec,
                           row->falls_back ? -1 : row->animation};
        if (!take_mention(document, mention, arts, error))
            return false;
    }
    return true;
}
