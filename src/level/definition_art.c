#include "definition_art.h"

#include "face.h"
#include "fields.h"
#include "fixed.h"
#include "item_geometry.h"
#include "item_list.h"
#include "messages.h"
#include "model_edits.h"
#include "paths.h"
#include "wording.h"

/* A model's scale, offset and flip say where its clip is shown, and change nothing that is baked.
 * It borrows from the model. */
static LdgAnimationSpec bare_spec(const LdgModel *model)
{
    LdgAnimationSpec spec = model->animation;
    spec.network = NULL;
    spec.scale = 0;
    spec.offset = (LdgPoint){0, 0};
    spec.flipped = false;
    spec.choice_count = 0;
    return spec;
}

static LdgAnimationSpec spec_at(const LdgDocument *document, LdgDefinitionType type, uint32_t index)
{
    const void *definition = ldg_document_definitions(document, type)->pdata[index];
    return type == LDG_DEFINITION_MODEL ? bare_spec(definition)
                                        : ((const LdgKind *)definition)->animation;
}

LdgArt *ldg_kind_dup_art(const LdgDocument *document, const LdgKind *kind)
{
    return ldg_animations_dup(document->animations, &kind->animation, document->folder);
}

LdgArt *ldg_model_dup_art(const LdgDocument *document, const LdgModel *model)
{
    LdgAnimationSpec spec = bare_spec(model);
    return spec.file ? ldg_animations_dup(document->animations, &spec, document->folder) : NULL;
}

LdgArt *ldg_definition_dup_art(const LdgDocument *document, LdgDefinitionType type, uint32_t index)
{
    const void *definition = ldg_document_definitions(document, type)->pdata[index];
    return type == LDG_DEFINITION_MODEL ? ldg_model_dup_art(document, definition)
                                        : ldg_kind_dup_art(document, definition);
}

void ldg_definition_keep_art(const LdgDocument *document, LdgDefinitionType type, uint32_t index,
                             const LdgArt *art)
{
    LdgAnimationSpec spec = spec_at(document, type, index);
    ldg_animations_keep(document->animations, &spec, document->folder, art);
}

void ldg_document_trim_art(const LdgDocument *document)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (LdgDefinitionType type = LDG_DEFINITION_MODEL; type <= LDG_DEFINITION_KIND; type++) {
        for (uint32_t i = 0; i < ldg_document_definitions(document, type)->len; i++) {
            LdgAnimationSpec spec = spec_at(document, type, i);
            if (spec.file || type == LDG_DEFINITION_KIND)
                g_hash_table_add(wanted, ldg_animations_dup_key(&spec, document->folder));
        }
    }
    ldg_animations_trim(document->animations, wanted);
}

/* ---- Models ---- */

uint32_t ldg_model_find_clip(const LdgModel *model, const LdgArt *art)
{
    if (!art || art->origin == LDG_ART_FIGURE)
        return LDG_NO_INDEX;
    if (model->animation.clip && *model->animation.clip)
        return ldg_animation_find_clip(art->animation, model->animation.clip);
    uint32_t count = ldg_animation_rig(art->animation).clip_count;
    for (uint32_t clip = 0; clip < count; clip++)
        if (!ldg_animation_clip(art->animation, clip).ambient)
            return clip;
    return count ? 0 : LDG_NO_INDEX;
}

static LdgFixed scale_length(int64_t length, LdgScale scale)
{
    return ldg_clamp((length * (scale ? scale : LDG_SCALE_ONE) + LDG_SCALE_ONE / 2) / LDG_SCALE_ONE,
                     1, LDG_WORLD_EXTENT);
}

bool ldg_model_measure_art(const LdgDocument *document, const LdgModel *model, LdgPoint *size)
{
    g_autoptr(LdgArt) art = ldg_model_dup_art(document, model);
    uint32_t clip = ldg_model_find_clip(model, art);
    LdgBox box = clip == LDG_NO_INDEX ? LDG_EMPTY_BOX : ldg_art_measure_clip(art, clip).box;
    if (ldg_box_is_empty(box))
        return false;
    *size = (LdgPoint){scale_length((int64_t)box.right - box.left, model->animation.scale),
                       scale_length((int64_t)box.bottom - box.top, model->animation.scale)};
    return true;
}

static LdgColor usual_color(const LdgModel *model)
{
    return model->image || model->animation.file ? LDG_WHITE : LDG_BARE_COLOR;
}

static bool is_collided_with(const LdgDocument *document, uint32_t index)
{
    const LdgModel *model = document->models->pdata[index];
    g_autoptr(GPtrArray) objects = ldg_document_search(document, LDG_TRAIT_MODEL, index);
    for (guint i = 0; i < objects->len; i++)
        if (ldg_item_collision(document, objects->pdata[i]) != LDG_COLLISION_NONE)
            return true;
    return model->library && model->collision != LDG_COLLISION_NONE; /* in other levels */
}

void ldg_edit_set_model_animation(LdgEdit *edit, uint32_t index, const LdgAnimationSpec *spec)
{
    LdgAnimationSpec copy = ldg_animation_spec_copy(spec);
    LdgModel *model = ldg_edit_model(edit, index);
    LdgPoint before = {0, 0}, after;
    ldg_model_measure_art(ldg_edit_peek(edit), model, &before);
    bool is_usual = model->color == usual_color(model);
    ldg_animation_spec_clear(&model->animation);
    model->animation = copy;
    if (is_usual)
        model->color = usual_color(model);
    if (ldg_model_measure_art(ldg_edit_peek(edit), model, &after) &&
        !ldg_point_equal(before, after) && !is_collided_with(ldg_edit_peek(edit), index))
        ldg_edit_resize_model(edit, index, after);
    ldg_edit_retrace_model(edit, index);
}

/* ---- Files and faults ---- */

bool ldg_definition_art_matters(const LdgDocument *document, LdgDefinitionType type, uint32_t index)
{
    const LdgDefinition *definition = ldg_document_definitions(document, type)->pdata[index];
    LdgAnimationSpec spec = spec_at(document, type, index);
    bool is_plain = !spec.file && (type == LDG_DEFINITION_MODEL ||
                                   (!spec.rig && !spec.network && !spec.choice_count));
    LdgTrait trait = type == LDG_DEFINITION_MODEL ? LDG_TRAIT_MODEL : LDG_TRAIT_KIND;
    return !is_plain && (!definition->library || ldg_document_has(document, trait, index));
}

typedef void (*Visitor)(const LdgDocument *document, const LdgAnimationSpec *spec,
                        const LdgArt *art, void *data);

static void visit_art(const LdgDocument *document, Visitor visit, void *data)
{
    for (LdgDefinitionType type = LDG_DEFINITION_MODEL; type <= LDG_DEFINITION_KIND; type++) {
        for (uint32_t i = 0; i < ldg_document_definitions(document, type)->len; i++) {
            if (!ldg_definition_art_matters(document, type, i))
                continue;
            LdgAnimationSpec spec = spec_at(document, type, i);
            g_autoptr(LdgArt) art = ldg_definition_dup_art(document, type, i);
            visit(document, &spec, art, data);
        }
    }
}

static void note_lack(G_GNUC_UNUSED const LdgDocument *document,
                      G_GNUC_UNUSED const LdgAnimationSpec *spec, const LdgArt *art, void *lacks)
{
    if (art->missing && art->origin == LDG_ART_FIGURE)
        *(bool *)lacks = true;
}

bool ldg_document_lacks_art(const LdgDocument *document)
{
    bool lacks = false;
    visit_art(document, note_lack, &lacks);
    return lacks;
}

static void bequeath(const LdgDocument *saved, const LdgAnimationSpec *spec, const LdgArt *art,
                     void *animations)
{
    if (art->origin != LDG_ART_KEPT)
        return;
    g_autoptr(LdgArt) own = ldg_animations_dup(animations, spec, saved->folder);
    if (own->origin == LDG_ART_FIGURE)
        ldg_animations_keep(animations, spec, saved->folder, art);
}

void ldg_document_inherit_art(const LdgDocument *document, const LdgDocument *saved)
{
    visit_art(saved, bequeath, document->animations);
}

static void add_if_missing(GPtrArray *paths, const LdgDocument *document, const char *path)
{
    g_autofree char *file = path ? g_canonicalize_filename(path, document->folder) : NULL;
    if (file && !g_file_test(file, G_FILE_TEST_EXISTS) &&
        !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, g_strdup(path));
}

static void add_missing_pictures(const LdgDocument *document,
                                 G_GNUC_UNUSED const LdgAnimationSpec *spec, const LdgArt *art,
                                 void *paths)
{
    uint32_t count;
    const LdgPicture *pictures = ldg_animation_pictures(art->animation, &count);
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *path =
            ldg_path_rebase(pictures[i].path, document->folder, document->folder);
        add_if_missing(paths, document, path);
    }
}

void ldg_document_add_missing_art_pictures(const LdgDocument *document, GPtrArray *paths)
{
    visit_art(document, add_missing_pictures, paths);
}

static void add_missing_files(const LdgDocument *document, const LdgAnimationSpec *spec,
                              const LdgArt *art, void *paths)
{
    if (art->missing) {
        add_if_missing(paths, document, spec->file);
        add_if_missing(paths, document, spec->network);
    }
}

GPtrArray *ldg_document_list_missing_art(const LdgDocument *document)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    visit_art(document, add_missing_files, paths);
    return paths;
}

static void add_files(G_GNUC_UNUSED const LdgDocument *document,
                      G_GNUC_UNUSED const LdgAnimationSpec *spec, const LdgArt *art, void *files)
{
    for (char **file = art->files; *file; file++)
        g_hash_table_add(files, g_strdup(*file));
}

GStrv ldg_document_list_art_files(const LdgDocument *document)
{
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    visit_art(document, add_files, files);
    GStrv list = (GStrv)g_hash_table_get_keys_as_array(files, NULL);
    g_hash_table_steal_all(files);
    return list;
}

char *ldg_art_dup_lack_of_clip(const LdgArt *art, const char *file, const char *clip)
{
    g_autofree char *shown = ldg_printable(file);
    uint32_t count = ldg_animation_rig(art->animation).clip_count;
    if (count == 0)
        return g_strdup_printf(_("%s: it has no clips"), shown);
    LdgGuess guess = {.word = clip};
    for (uint32_t i = 0; i < count; i++)
        ldg_guess_offer(&guess, ldg_animation_clip(art->animation, i).name);
    g_autofree char *name = ldg_excerpt(clip), *nearest = ldg_excerpt(guess.nearest);
    return g_strdup_printf(_("%s: it has no clip \"%s\"; the nearest is \"%s\""), shown, name,
                           nearest);
}

static char *dup_clip_error(const LdgModel *model, const LdgArt *art)
{
    uint32_t clip = ldg_model_find_clip(model, art);
    if (clip == LDG_NO_INDEX)
        return ldg_art_dup_lack_of_clip(art, model->animation.file, model->animation.clip);
    if (!ldg_box_is_empty(ldg_art_measure_clip(art, clip).box))
        return NULL;
    g_autofree char *file = ldg_printable(model->animation.file);
    g_autofree char *name = ldg_excerpt(ldg_animation_clip(art->animation, clip).name);
    return g_strdup_printf(_("%s: the clip \"%s\" shows nothing"), file, name);
}

char *ldg_definition_dup_art_error(const LdgDocument *document, LdgDefinitionType type,
                                   uint32_t index)
{
    const LdgDefinition *definition = ldg_document_definitions(document, type)->pdata[index];
    g_autoptr(LdgArt) art = ldg_definition_dup_art(document, type, index);
    if (!art)
        return NULL;
    bool is_model = type == LDG_DEFINITION_MODEL;
    g_autofree char *name = ldg_excerpt(definition->name);
    g_autofree char *clip_error = is_model && art->origin != LDG_ART_FIGURE
                                      ? dup_clip_error((const LdgModel *)definition, art)
                                      : NULL;
    const char *cause = clip_error ? clip_error : art->error;
    if (!cause)
        return NULL;
    if (art->origin == LDG_ART_KEPT && !clip_error)
        return g_strdup_printf(_("\"%s\" keeps the animation that was saved with the level: %s"),
                               name, cause);
    return g_strdup_printf(is_model ? _("the model \"%s\" is not animated: %s")
                                    : _("the kind \"%s\" falls back on the built-in figure: %s"),
                           name, cause);
}

static void add_faults(const LdgDocument *document, LdgDefinitionType type, uint32_t index,
                       GHashTable *seen, GStrvBuilder *lines)
{
    g_autofree char *error = ldg_definition_dup_art_error(document, type, index);
    if (error)
        g_strv_builder_add(lines, error);
    g_autoptr(LdgArt) art = ldg_definition_dup_art(document, type, index);
    for (char **line = art->warnings; *line; line++)
        if (g_hash_table_add(seen, g_strdup(*line)))
            g_strv_builder_add(lines, *line);
}

GStrv ldg_document_list_art_faults(const LdgDocument *document)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (LdgDefinitionType type = LDG_DEFINITION_MODEL; type <= LDG_DEFINITION_KIND; type++)
        for (uint32_t i = 0; i < ldg_document_definitions(document, type)->len; i++)
            if (ldg_definition_art_matters(document, type, i))
                add_faults(document, type, i, seen, lines);
    return g_strv_builder_end(lines);
}
