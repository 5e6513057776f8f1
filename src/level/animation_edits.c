#include "animation_edits.h"

#include "animation.h"
#include "files.h"
#include "fixed.h"
#include "grid_edits.h"
#include "json_reader.h"
#include "model_edits.h"
#include "paths.h"

#include <math.h>

#define MOST_NETWORK_BYTES (4 << 20)

static const void *get_definition(const LdgDocument *document, LdgArtOwner owner)
{
    return g_ptr_array_index(ldg_document_definitions(document, owner.type), owner.index);
}

const LdgAnimationSpec *ldg_owner_get_animation(const LdgDocument *document, LdgArtOwner owner)
{
    return ldg_definition_animation(owner.type, get_definition(document, owner));
}

LdgArt *ldg_owner_dup_clips(const LdgDocument *document, LdgArtOwner owner)
{
    LdgAnimationSpec bare = *ldg_owner_get_animation(document, owner);
    g_autoptr(LdgArt) art = ldg_definition_dup_art(document, owner.type, owner.index);
    if (art && art->error && art->origin == LDG_ART_FIGURE && (bare.network || bare.choice_count)) {
        bare.network = NULL;
        bare.choice_count = 0;
        ldg_art_unref(art);
        art = ldg_animations_dup(document->animations, &bare, document->folder);
    }
    return art && bare.file && art->origin == LDG_ART_FIGURE ? NULL : g_steal_pointer(&art);
}

void ldg_edit_set_animation(LdgEdit *edit, LdgArtOwner owner, const LdgAnimationSpec *spec)
{
    if (ldg_animation_specs_equal(spec, ldg_owner_get_animation(ldg_edit_peek(edit), owner)))
        return;
    if (owner.type == LDG_DEFINITION_MODEL) {
        ldg_edit_set_model_animation(edit, owner.index, spec);
        return;
    }
    LdgKind *kind = ldg_edit_kind(edit, owner.index);
    ldg_animation_spec_clear(&kind->animation);
    kind->animation = ldg_animation_spec_copy(spec);
}

/* ---- Files ---- */

/* From the least use to the most. */
typedef enum {
    SORT_OTHER,
    SORT_NETWORK,
    SORT_PICTURE,
    SORT_DESCRIPTION,
} Sort;

/* What a file turned out to be. */
typedef struct {
    Sort sort;
    const char *path;
    LdgRigNotes *notes;
    GError *error; /* why it gives no rig, or NULL */
} Find;

static void clear_find(Find *find)
{
    g_clear_pointer(&find->notes, ldg_rig_notes_free);
    g_clear_error(&find->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Find, clear_find)

/* Whatever faults it has. */
static bool is_network(const char *path)
{
    g_autoptr(GBytes) bytes =
        ldg_path_describes_art(path) ? ldg_read_file(path, MOST_NETWORK_BYTES, NULL) : NULL;
    g_autoptr(LdgJson) json = bytes ? ldg_json_parse_loosely(bytes, path, NULL) : NULL;
    if (!json)
        return bytes && ldg_path_has_ending(path, ".network.json");
    const cJSON *root = ldg_json_root(json);
    return cJSON_IsObject(root) && ldg_json_member(root, "ledgework_network");
}

static Find examine(const char *path)
{
    Find find = {.path = path, .notes = ldg_rig_notes_new()};
    g_autoptr(LdgRig) rig = ldg_rig_file_open(path, NULL, find.notes, &find.error);
    if (!rig && is_network(path))
        find.sort = SORT_NETWORK;
    else if (find.notes->format == LDG_RIG_FORMAT_GRID)
        find.sort = rig ? SORT_PICTURE : SORT_OTHER;
    else if (find.notes->format != LDG_RIG_FORMAT_UNKNOWN)
        find.sort = SORT_DESCRIPTION;
    return find;
}

bool ldg_path_describes_art(const char *path)
{
    return ldg_path_has_ending(path, ".json");
}

static bool is_same_file(const LdgDocument *document, const char *path, const char *other)
{
    g_autofree char *first = g_canonicalize_filename(path, document->folder);
    g_autofree char *second = g_canonicalize_filename(other, document->folder);
    return g_str_equal(first, second);
}

static bool has_moved(const LdgDocument *document, const char *from, const char *to)
{
    g_autofree char *old = g_canonicalize_filename(from, document->folder);
    g_autofree char *old_name = g_path_get_basename(from), *name = g_path_get_basename(to);
    return g_str_equal(old_name, name) && !g_file_test(old, G_FILE_TEST_EXISTS);
}

/* A grid is written down, so that it stays as it is when the picture is painted over. */
static void use_file(LdgAnimationSpec *spec, const LdgDocument *document, const Find *find)
{
    const LdgRigNotes *notes = find->notes;
    char *file = ldg_document_dup_path_to(document, notes->path ? notes->path : find->path);
    if (!spec->file ||
        (!is_same_file(document, spec->file, file) && !has_moved(document, spec->file, file))) {
        ldg_animation_spec_clear(spec);
        if (find->sort == SORT_PICTURE)
            ldg_spec_set_grid(spec, notes->grid);
    }
    g_free(spec->file);
    spec->file = file;
}

bool ldg_edit_use_art(LdgEdit *edit, LdgArtOwner owner, const char *const *paths, GError **error)
{
    g_return_val_if_fail(paths[0], false);
    const LdgDocument *document = ldg_edit_peek(edit);
    g_auto(Find) best = {0};
    const char *network = NULL;
    for (; *paths; paths++) {
        Find find = examine(*paths);
        if (find.sort == SORT_NETWORK && owner.type == LDG_DEFINITION_KIND)
            network = *paths;
        bool is_better = !best.notes || find.sort > best.sort;
        clear_find(is_better ? &best : &find);
        if (is_better)
            best = find;
    }
    if (best.sort < SORT_PICTURE && !network) {
        g_propagate_error(error, g_steal_pointer(&best.error));
        return false;
    }
    ldg_animations_forget_changed(document->animations);
    g_auto(LdgAnimationSpec) spec =
        ldg_animation_spec_copy(ldg_owner_get_animation(document, owner));
    if (best.sort >= SORT_PICTURE)
        use_file(&spec, document, &best);
    if (network) {
        g_free(spec.network);
        spec.network = ldg_document_dup_path_to(document, network);
    }
    ldg_edit_set_animation(edit, owner, &spec);
    return true;
}

/* "torch" for torch.png, torch.rig.json and torch_ske.json. */
static char *name_animation(const char *path)
{
    char *name = g_filename_display_basename(path);
    const char *endings[] = {".json", ".rig", ".aseprite", "_ske"};
    char *dot = strrchr(name, '.');
    if (dot && dot > name && !ldg_path_describes_art(name))
        *dot = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (ldg_path_has_ending(name, endings[i]) && strlen(name) > strlen(endings[i]))
            name[strlen(name) - strlen(endings[i])] = '\0';
    return name;
}

uint32_t ldg_edit_adopt_animation(LdgEdit *edit, const char *path, GError **error)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    g_auto(Find) find = examine(path);
    if (find.error) {
        g_propagate_error(error, g_steal_pointer(&find.error));
        return LDG_NO_INDEX;
    }
    g_auto(LdgAnimationSpec) spec = {0};
    use_file(&spec, document, &find);
    for (uint32_t i = 0; i < document->models->len; i++) {
        const LdgModel *model = g_ptr_array_index(document->models, i);
        if (model->animation.file && is_same_file(document, model->animation.file, spec.file))
            return i;
    }
    ldg_animations_forget_changed(document->animations);
    g_autofree char *name = name_animation(spec.file);
    uint32_t index = ldg_edit_add_model(edit, name);
    ldg_edit_model(edit, index)->collision = LDG_COLLISION_NONE;
    ldg_edit_set_model_animation(edit, index, &spec);
    return index;
}

GStrv ldg_leave_out_art_parts(const char *const *paths)
{
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *const *path = paths; *path; path++) {
        if (!ldg_path_describes_art(*path) || g_hash_table_contains(parts, *path))
            continue;
        g_auto(Find) find = examine(*path);
        for (guint i = 0; i < find.notes->files->len; i++)
            if (!g_str_equal(find.notes->files->pdata[i], *path))
                g_hash_table_add(parts, g_strdup(find.notes->files->pdata[i]));
    }
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (; *paths; paths++)
        if (!g_hash_table_contains(parts, *paths))
            g_strv_builder_add(kept, *paths);
    return g_strv_builder_end(kept);
}

/* ---- Specs ---- */

void ldg_spec_use_figure(LdgAnimationSpec *spec, LdgFigure figure)
{
    if (spec->file)
        ldg_animation_spec_clear(spec);
    g_free(spec->rig);
    spec->rig = figure == LDG_FIGURE_STANDARD ? NULL : g_strdup(ldg_figure_name(figure));
}

void ldg_spec_use_rig(LdgAnimationSpec *spec, const char *rig)
{
    char *copy = g_strdup(rig);
    g_free(spec->rig);
    spec->rig = copy;
    g_clear_pointer(&spec->clip, g_free);
    while (spec->choice_count > 0)
        ldg_spec_set_choice(spec, spec->choices[0].movement, NULL);
    while (spec->marked_count > 0)
        ldg_spec_set_footsteps(spec, spec->marked[0].clip, NULL);
}

/* Their count if there is none. */
static uint32_t find_choice(const LdgAnimationSpec *spec, const char *movement)
{
    uint32_t at = 0;
    while (at < spec->choice_count && !g_str_equal(spec->choices[at].movement, movement))
        at++;
    return at;
}

const char *ldg_spec_get_choice(const LdgAnimationSpec *spec, const char *movement)
{
    uint32_t at = find_choice(spec, movement);
    if (at == spec->choice_count)
        return NULL;
    return spec->choices[at].clip ? spec->choices[at].clip : "";
}

void ldg_spec_set_choice(LdgAnimationSpec *spec, const char *movement, const char *clip)
{
    uint32_t at = find_choice(spec, movement);
    if (at == spec->choice_count) {
        spec->choices = g_renew(LdgClipChoice, spec->choices, ++spec->choice_count);
        spec->choices[at] = (LdgClipChoice){.movement = g_strdup(movement)};
    }
    LdgClipChoice *choice = &spec->choices[at];
    char *copy = g_strdup(clip);
    g_free(choice->clip);
    choice->clip = copy;
    if (copy)
        return;
    g_free(choice->movement);
    memmove(choice, choice + 1, (--spec->choice_count - at) * sizeof *choice);
}

/* ---- What a form shows ---- */

LdgClipTable ldg_read_clip_table(const LdgAnimationSpec *spec, const LdgArt *art)
{
    LdgClipTable table;
    ldg_network_guess_clips(&art->animation->rig, table.guessed);
    for (size_t i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++) {
        const char *choice = ldg_spec_get_choice(spec, ldg_movement_clips[i].name);
        table.used[i] = !choice   ? table.guessed[i]
                        : *choice ? ldg_animation_find_clip(art->animation, choice)
                                  : LDG_NO_INDEX;
    }
    return table;
}

bool ldg_kind_art_needs_work(const LdgDocument *document, uint32_t index)
{
    const LdgKind *kind = g_ptr_array_index(document->kinds, index);
    g_autoptr(LdgArt) art = ldg_kind_dup_art(document, kind);
    if (art->error || kind->animation.network)
        return art->error != NULL;
    LdgClipTable table = ldg_read_clip_table(&kind->animation, art);
    for (size_t i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++)
        if (table.used[i] != LDG_NO_INDEX)
            return false;
    return true;
}

bool ldg_any_aims_in_vain(const LdgDocument *document, LdgIds items)
{
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (!item || item->type != LDG_ITEM_CHARACTER || item->character->aim_count == 0)
            continue;
        g_autoptr(LdgArt) art =
            ldg_kind_dup_art(document, document->kinds->pdata[item->character->kind]);
        if (ldg_animation_rig(art->animation).aim_count == 0)
            return true;
    }
    return false;
}

GStrv ldg_art_dup_clip_names(const LdgArt *art)
{
    uint32_t count = art ? ldg_animation_rig(art->animation).clip_count : 0;
    GStrv names = g_new0(char *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        names[i] = g_strdup(ldg_animation_clip(art->animation, i).name);
    return names;
}

static double fit_to_body(const LdgDocument *document, const LdgKind *kind)
{
    g_autoptr(LdgArt) art = ldg_kind_dup_art(document, kind);
    LdgPlacement placement = ldg_animation_place(art->animation, &kind->movement, (LdgPoint){0}, 1);
    return fabs((double)placement.matrix.d);
}

static double fit_to_size(const LdgDocument *document, const LdgModel *model)
{
    LdgPoint own;
    if (!ldg_model_measure_art(document, model, &own))
        return 1;
    return fmin((double)model->size.x / own.x, (double)model->size.y / own.y);
}

LdgScale ldg_owner_measure_scale(const LdgDocument *document, LdgArtOwner owner)
{
    LdgScale own = ldg_owner_get_animation(document, owner)->scale;
    if (own)
        return own;
    const void *definition = get_definition(document, owner);
    double fitted = owner.type == LDG_DEFINITION_KIND ? fit_to_body(document, definition)
                                                      : fit_to_size(document, definition);
    return ldg_clamp(llround(fitted * LDG_SCALE_ONE), 1, INT32_MAX);
}
