#include "standalone.h"

#include "animation.h"
#include "confined_path.h"
#include "definition_art.h"
#include "library.h"
#include "messages.h"
#include "paths.h"
#include "properties.h"
#include "wording.h"

/* ---- Trimming ---- */

static void append_confined_name(GString *path, const char *name)
{
    g_autofree char *plain = g_strdup(name);
    for (char *letter = plain; *letter; letter++)
        if (*letter == ':' || g_ascii_iscntrl(*letter))
            *letter = '_';
    g_string_append_printf(path, "%s%s%s", path->len ? "/" : "",
                           ldg_path_is_confined(plain) ? "" : "_", plain);
}

/* "../sounds/door.ogg" keeps its folder. An absolute path tells of the designer's machine, so it
 * keeps only its last name. */
static char *dup_confined(const char *path)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    bool is_absolute = slashed[0] == '/' || (g_ascii_isalpha(slashed[0]) && slashed[1] == ':');
    g_autofree char *rooted = g_strconcat("/.", "/", slashed, NULL);
    g_autofree char *plain = g_canonicalize_filename(rooted, "/");
    g_auto(GStrv) names = g_strsplit(plain, "/", -1);
    GString *confined = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (**name && (!is_absolute || !name[1]))
            append_confined_name(confined, *name);
    return g_string_free(confined, FALSE);
}

static char *confine_file(const char *path, const void *warnings)
{
    if (ldg_path_is_confined(path))
        return NULL;
    char *confined = dup_confined(path);
    g_autofree char *before = ldg_printable(path), *after = ldg_printable(confined);
    g_autofree char *line = g_strdup_printf(
        _("the file property \"%s\" could lead out of the folder, so it is exported as \"%s\""),
        before, after);
    g_strv_builder_add((GStrvBuilder *)warnings, line);
    return confined;
}

static void confine_files(char **text, bool is_properties, void *warnings)
{
    if (is_properties)
        ldg_properties_rewrite_files(text, confine_file, warnings);
}

/* Nor its origin. Their copies stay, as groups. */
static LdgDocument *dup_without_prefabs(const LdgDocument *document)
{
    LdgDocument *copy = ldg_document_copy(document);
    ldg_origin_clear(&copy->origin);
    for (uint32_t layer = 0; copy->prefabs->len > 0 && layer < copy->layers->len; layer++) {
        LdgItemList *items = ldg_document_layer(copy, layer)->items;
        for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
            if (ldg_item_list_get(items, i)->prefab == LDG_NO_INDEX)
                continue;
            LdgItem *item = ldg_item_copy(ldg_item_list_get(items, i));
            item->prefab = LDG_NO_INDEX;
            item->member = 0;
            ldg_item_list_set(items, i, item);
        }
    }
    g_ptr_array_set_size(copy->prefabs, 0);
    return copy;
}

static void forget_libraries(LdgDocument *document)
{
    g_ptr_array_set_size(document->libraries, 0);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++) {
        const GPtrArray *definitions = ldg_document_definitions(document, type);
        for (uint32_t i = 0; i < definitions->len; i++)
            g_clear_pointer(&((LdgDefinition *)definitions->pdata[i])->library, g_free);
    }
    for (uint32_t i = 0; i < document->receivers->len; i++) {
        LdgReceiver *receiver = document->receivers->pdata[i];
        receiver->overridden = 0;
        memset(receiver->inherited, 0, sizeof receiver->inherited);
    }
}

LdgDocument *ldg_document_trim(const LdgDocument *document, GStrvBuilder *warnings)
{
    g_autoptr(LdgDocument) flat = dup_without_prefabs(document);
    g_autoptr(LdgDocument) lean = ldg_document_without_unused(flat);
    LdgDocument *trimmed = ldg_document_copy_visiting_paths(lean, confine_files, warnings);
    forget_libraries(trimmed);
    return trimmed;
}

/* ---- Repointing ---- */

typedef struct {
    const LdgDocument *source;
    LdgPictureNamer name;
    void *data;
    GHashTable *arts; /* from an LdgAnimation of the source to its Baked */
} Repointing;

typedef struct {
    LdgArt *source, *repointed;
    uint32_t number;
} Baked;

static void free_baked(void *data)
{
    g_autofree Baked *baked = data;
    ldg_art_unref(baked->source);
    ldg_art_unref(baked->repointed);
}

static char *dup_new_path(const Repointing *work, const char *path, LdgColor color_key)
{
    return path ? g_strdup(work->name(&(LdgPicture){path, color_key}, work->data)) : NULL;
}

static void repoint_path(char **text, bool is_properties, void *work)
{
    g_autofree char *old = is_properties ? NULL : *text;
    if (old)
        *text = dup_new_path(work, old, 0);
}

static const Baked *get_baked(const Repointing *work, const LdgArt *art)
{
    const LdgAnimation *animation = art->animation;
    Baked *baked = g_hash_table_lookup(work->arts, animation);
    if (baked)
        return baked;
    uint32_t count;
    const LdgPicture *pictures = ldg_animation_pictures(animation, &count);
    g_auto(GStrv) files = g_new0(char *, count + 1);
    const char *folder = work->source->folder;
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *old = ldg_path_rebase(pictures[i].path, folder, folder);
        g_autofree char *path = dup_new_path(work, old, 0);
        files[i] = g_canonicalize_filename(path, folder);
    }
    baked = g_new(Baked, 1);
    *baked = (Baked){ldg_art_ref(art), ldg_art_new(&animation->rig, &animation->network, files),
                     g_hash_table_size(work->arts) + 1};
    g_hash_table_insert(work->arts, (void *)animation, baked);
    return baked;
}

/* Gives a definition without a spec all that it needs of the source's. */
static void restore_art(const Repointing *work, LdgDocument *copy, LdgDefinitionType type,
                        uint32_t index)
{
    const void *source = ldg_document_definitions(work->source, type)->pdata[index];
    const LdgAnimationSpec *old = ldg_definition_animation(type, source);
    LdgAnimationSpec *spec =
        ldg_definition_animation(type, ldg_document_definitions(copy, type)->pdata[index]);
    bool is_model = type == LDG_DEFINITION_MODEL;
    if (!is_model && !old->file && !old->network) {
        *spec = ldg_animation_spec_copy(old);
        return;
    }
    g_autoptr(LdgArt) art = ldg_definition_dup_art(work->source, type, index);
    if (is_model && ldg_model_find_clip(source, art) == LDG_NO_INDEX)
        return;
    if (is_model)
        *spec = (LdgAnimationSpec){.clip = g_strdup(old->clip),
                                   .scale = old->scale,
                                   .offset = old->offset,
                                   .flipped = old->flipped};
    const Baked *baked = get_baked(work, art);
    spec->file = g_strdup_printf("animation-%u" LDG_BAKED_ENDING, baked->number);
    ldg_definition_keep_art(copy, type, index, baked->repointed);
}

/* Without the paths that are more than a plain picture's. */
static LdgDocument *dup_without_art(const LdgDocument *document)
{
    LdgDocument *copy = ldg_document_copy(document);
    for (uint32_t i = 0; i < copy->models->len; i++) {
        LdgModel *model = ldg_document_detach_definition(copy, LDG_DEFINITION_MODEL, i);
        g_clear_pointer(&model->image, g_free);
        ldg_animation_spec_clear(&model->animation);
    }
    for (uint32_t i = 0; i < copy->kinds->len; i++) {
        LdgKind *kind = ldg_document_detach_definition(copy, LDG_DEFINITION_KIND, i);
        ldg_animation_spec_clear(&kind->animation);
    }
    return copy;
}

LdgDocument *ldg_document_repoint(const LdgDocument *document, LdgPictureNamer name, void *data)
{
    g_autoptr(GHashTable) arts = g_hash_table_new_full(NULL, NULL, NULL, free_baked);
    Repointing work = {document, name, data, arts};
    g_autoptr(LdgDocument) bare = dup_without_art(document);
    LdgDocument *copy = ldg_document_copy_visiting_paths(bare, repoint_path, &work);
    ldg_animations_unref(copy->animations);
    copy->animations = ldg_animations_new();
    for (uint32_t i = 0; i < copy->models->len; i++) {
        const LdgModel *old = document->models->pdata[i];
        LdgModel *model = copy->models->pdata[i];
        model->image = dup_new_path(&work, old->image, old->color_key);
        model->color_key = 0;
        restore_art(&work, copy, LDG_DEFINITION_MODEL, i);
    }
    for (uint32_t i = 0; i < copy->kinds->len; i++)
        restore_art(&work, copy, LDG_DEFINITION_KIND, i);
    return copy;
}
