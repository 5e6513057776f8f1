#include "object_commands.h"

#include "animation_edits.h"
#include "commands.h"
#include "decal_kit.h"
#include "dialogs.h"
#include "item_geometry.h"
#include "libraries.h"
#include "messages.h"
#include "model_window.h"
#include "polygon_look.h"
#include "prefabs.h"
#include "selection_commands.h"
#include "side_window.h"
#include "stamping.h"

/* A selection is judged by this many of its items, since it may be the whole level. */
#define SAMPLE 256

static LdgAsset *get_chosen(LdgBench *bench)
{
    return ldg_shelf_get_chosen(ldg_bench_get_shelf(bench));
}

static const LdgDocument *get_document(LdgBench *bench)
{
    return ldg_session_get_document(ldg_bench_get_session(bench));
}

static LdgIds get_selected(LdgBench *bench)
{
    return ldg_session_get_selected(ldg_bench_get_session(bench));
}

static LdgEdit *begin(LdgBench *bench)
{
    return ldg_session_begin_edit(ldg_bench_get_session(bench));
}

static bool commit(LdgBench *bench, LdgEdit *edit, const char *name)
{
    return ldg_session_commit(ldg_bench_get_session(bench), edit, name);
}

static const LdgItem *find_selected(LdgBench *bench, bool (*suits)(const LdgItem *item))
{
    LdgIds selected = get_selected(bench);
    for (uint32_t i = 0; i < MIN(selected.count, SAMPLE); i++) {
        const LdgItem *item = ldg_document_locate(get_document(bench), selected.ids[i], NULL);
        if (item && suits(item))
            return item;
    }
    return NULL;
}

static bool is_polygon(const LdgItem *item)
{
    return item->type == LDG_ITEM_POLYGON;
}

static bool is_copy(const LdgItem *item)
{
    return item->prefab != LDG_NO_INDEX;
}

static void choose(LdgBench *bench, LdgAssetSort sort, uint32_t index)
{
    LdgShelf *shelf = ldg_bench_get_shelf(bench);
    g_autoptr(LdgAsset) asset = g_list_model_get_item(ldg_shelf_get_assets(shelf, sort), index);
    ldg_shelf_choose(shelf, asset);
}

/* ---- The chosen asset ---- */

void ldg_edit_chosen_model(LdgBench *bench)
{
    uint32_t model = ldg_asset_find_model(get_chosen(bench), get_document(bench));
    if (model == LDG_NO_INDEX) {
        g_autoptr(LdgEdit) edit = begin(bench);
        LdgCollision collision =
            ldg_shelf_get_collision(ldg_bench_get_shelf(bench), get_chosen(bench));
        model = ldg_adopt_asset(bench, get_chosen(bench), collision, edit);
        if (model == LDG_NO_INDEX || !commit(bench, g_steal_pointer(&edit), _("Add Model")))
            return;
    }
    ldg_edit_model_in_window(bench, model);
}

static void add_animation(const char *path, void *bench)
{
    g_autoptr(LdgEdit) edit = begin(bench);
    g_autoptr(GError) error = NULL;
    uint32_t model = ldg_edit_adopt_animation(edit, path, &error);
    if (model == LDG_NO_INDEX) {
        ldg_show_error(ldg_front_window(bench), _("Could Not Use the File"), error);
    } else if (commit(bench, g_steal_pointer(&edit), _("Add Model"))) {
        LdgShelf *shelf = ldg_bench_get_shelf(bench);
        g_autoptr(LdgAsset) asset =
            g_list_model_get_item(ldg_shelf_get_assets(shelf, LDG_ASSET_MODEL), model);
        ldg_shelf_choose(shelf, asset);
        ldg_edit_model_in_window(bench, model);
    }
}

void ldg_animate_chosen(LdgBench *bench)
{
    g_autofree char *path = g_strdup(get_chosen(bench)->artwork.path);
    add_animation(path, bench);
}

static void add_animated_model(LdgBench *bench)
{
    ldg_choose_animation(ldg_bench_get_canvas(bench),
                         ldg_session_get_folder(ldg_bench_get_session(bench)), add_animation,
                         bench);
}

static LdgDefinitionType get_type(const LdgAsset *asset)
{
    return asset->sort == LDG_ASSET_PREFAB ? LDG_DEFINITION_PREFAB : LDG_DEFINITION_MODEL;
}

void ldg_share_chosen(LdgBench *bench)
{
    ldg_move_to_library(bench, get_type(get_chosen(bench)), get_chosen(bench)->index);
}

void ldg_take_chosen(LdgBench *bench)
{
    ldg_take_from_library(bench, get_type(get_chosen(bench)), get_chosen(bench)->index);
}

static void give_name(void *bench, const char *name)
{
    const LdgAsset *asset = get_chosen(bench);
    if (!asset || asset->sort == LDG_ASSET_PICTURE || g_str_equal(name, asset->label))
        return;
    LdgEdit *edit = begin(bench);
    ldg_edit_rename_definition(edit, get_type(asset), asset->index, name);
    commit(bench, edit, asset->sort == LDG_ASSET_PREFAB ? _("Rename Prefab") : _("Rename Model"));
}

void ldg_rename_chosen(LdgBench *bench)
{
    const LdgAsset *asset = get_chosen(bench);
    LdgNameQuestion question = {asset->sort == LDG_ASSET_PREFAB ? _("Rename Prefab")
                                                                : _("Rename Model"),
                                _("_Rename"), asset->label};
    ldg_ask_for_name(ldg_bench_get_canvas(bench), question, give_name, bench);
}

void ldg_delete_chosen(LdgBench *bench)
{
    bool is_prefab = get_chosen(bench)->sort == LDG_ASSET_PREFAB;
    LdgEdit *edit = begin(bench);
    ldg_edit_remove_definition(edit, get_type(get_chosen(bench)), get_chosen(bench)->index);
    if (commit(bench, edit, is_prefab ? _("Delete Prefab") : _("Delete Model")))
        ldg_bench_announce(bench, is_prefab ? _("Deleted the prefab; its copies stay as groups")
                                            : _("Deleted the model with its objects and decals"));
}

static void on_folder_chosen(const char *path, void *bench)
{
    ldg_shelf_set_folder(ldg_bench_get_shelf(bench), path);
}

static void choose_folder(LdgBench *bench)
{
    LdgPictureFolder *folder = ldg_shelf_get_folder(ldg_bench_get_shelf(bench));
    ldg_choose_folder(ldg_bench_get_canvas(bench),
                      folder ? ldg_picture_folder_get_path(folder) : NULL, on_folder_chosen, bench);
}

/* ---- Using it on the selection ---- */

/* A polygon repeats a whole picture, and never one frame. */
static bool can_cover(LdgBench *bench)
{
    const LdgAsset *asset = get_chosen(bench);
    return asset && asset->artwork.path && asset->artwork.frame.width == 0 &&
           find_selected(bench, is_polygon);
}

static void cover(LdgBench *bench, void (*set)(LdgEdit *, LdgIds, const char *, LdgPoint),
                  const char *name)
{
    LdgArtwork artwork = get_chosen(bench)->artwork;
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgSheet) sheet = ldg_artwork_open(artwork, &error);
    if (!sheet) {
        ldg_bench_announce(bench, error->message);
        return;
    }
    g_autofree char *path = ldg_document_dup_path_to(get_document(bench), artwork.path);
    LdgEdit *edit = begin(bench);
    set(edit, get_selected(bench), path,
        (LdgPoint){sheet->width * LDG_PIXEL, sheet->height * LDG_PIXEL});
    commit(bench, edit, name);
}

static void use_as_texture(LdgBench *bench)
{
    cover(bench, ldg_polygons_set_texture, _("Use as Texture"));
}

static void use_as_strip(LdgBench *bench)
{
    cover(bench, ldg_polygons_set_strip, _("Use as Edge Strip"));
}

static bool has_object(LdgBench *bench)
{
    return find_selected(bench, ldg_item_has_model) != NULL;
}

static bool can_replace(LdgBench *bench)
{
    return get_chosen(bench) && get_chosen(bench)->sort != LDG_ASSET_PREFAB && has_object(bench);
}

static void replace_model(LdgBench *bench)
{
    g_autoptr(LdgEdit) edit = begin(bench);
    /* A crate that only gets new art must not stop being solid. */
    LdgCollision collision =
        ldg_item_collision(get_document(bench), find_selected(bench, ldg_item_has_model));
    uint32_t model = ldg_adopt_asset(bench, get_chosen(bench), collision, edit);
    if (model == LDG_NO_INDEX)
        return;
    ldg_edit_replace_model(edit, get_selected(bench), model);
    commit(bench, g_steal_pointer(&edit), _("Replace Model"));
}

static void edit_model(LdgBench *bench)
{
    ldg_edit_model_in_window(bench, ldg_item_model(find_selected(bench, ldg_item_has_model)));
}

static bool can_stamp_more(LdgBench *bench)
{
    return has_object(bench) || find_selected(bench, is_copy);
}

static void stamp_more(LdgBench *bench)
{
    const LdgItem *copy = find_selected(bench, is_copy);
    const LdgItem *item = find_selected(bench, ldg_item_has_model);
    if (copy)
        choose(bench, LDG_ASSET_PREFAB, copy->prefab);
    else
        choose(bench, LDG_ASSET_MODEL, ldg_item_model(item));
    bool is_decal = !copy && item->type == LDG_ITEM_DECAL;
    ldg_bench_choose_tool(bench, is_decal ? ldg_decal_tool.id : ldg_stamp_tool.id);
}

/* ---- Prefabs ---- */

static void make_named_prefab(void *bench, const char *name)
{
    if (!ldg_has_selection(bench)) /* a reload may have taken it */
        return;
    LdgEdit *edit = begin(bench);
    uint32_t prefab = ldg_edit_make_prefab(edit, get_selected(bench), name);
    if (!commit(bench, edit, _("Make Prefab")))
        return;
    choose(bench, LDG_ASSET_PREFAB, prefab);
    ldg_bench_announce(bench, _("Made a prefab: press S to stamp copies of it"));
}

static void make_prefab(LdgBench *bench)
{
    /* Translators: the last is the name that a new prefab starts with. */
    LdgNameQuestion question = {_("Make Prefab"), _("_Make"), _("prefab")};
    ldg_ask_for_name(ldg_bench_get_canvas(bench), question, make_named_prefab, bench);
}

/* Other levels know a library's by its name. */
static bool can_rename_prefab(LdgBench *bench)
{
    const LdgItem *copy = find_selected(bench, is_copy);
    return copy && !((const LdgPrefab *)get_document(bench)->prefabs->pdata[copy->prefab])->library;
}

static void rename_prefab(LdgBench *bench)
{
    choose(bench, LDG_ASSET_PREFAB, find_selected(bench, is_copy)->prefab);
    ldg_rename_chosen(bench);
}

static bool has_copy(LdgBench *bench)
{
    return find_selected(bench, is_copy) != NULL;
}

static void update_prefab(LdgBench *bench)
{
    if (ldg_document_find_copied_prefab(get_document(bench), get_selected(bench)) == LDG_NO_INDEX) {
        ldg_bench_announce(bench, _("Select only the copy that the others should follow"));
        return;
    }
    LdgEdit *edit = begin(bench);
    uint32_t count = ldg_edit_update_prefab(edit, get_selected(bench));
    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Updated the prefab and %u other copy",
                                    "Updated the prefab and %u other copies", count),
                        count);
    if (commit(bench, edit, _("Update Prefab")))
        ldg_bench_announce(bench, text);
}

static void revert_copies(LdgBench *bench)
{
    LdgEdit *edit = begin(bench);
    ldg_edit_revert_copies(edit, get_selected(bench));
    commit(bench, edit, _("Revert to Prefab"));
}

static void detach_copies(LdgBench *bench)
{
    LdgEdit *edit = begin(bench);
    ldg_edit_detach_copies(edit, get_selected(bench));
    commit(bench, edit, _("Detach from Prefab"));
}

const LdgCommandFamily ldg_object_commands = {
    N_("Object"),
    (const LdgEditorCommand[]){
        {"choose-assets-folder", N_("Choose Assets Folder…"), NULL, choose_folder, NULL, NULL,
         false},
        {"add-animated-model", N_("Add Animated Model…"), NULL, add_animated_model, NULL, NULL,
         false},
        {"stamp-more", N_("Stamp More of This"), "<Shift>s", stamp_more, can_stamp_more, NULL,
         true},
        {"edit-model", N_("Edit Model…"), "<Control>e", edit_model, has_object, NULL, true},
        {"replace-model", N_("Replace Model with Chosen Asset"), NULL, replace_model, can_replace,
         NULL, true},
        {"use-as-texture", N_("Use Chosen Asset as Texture"), NULL, use_as_texture, can_cover, NULL,
         true},
        {"use-as-strip", N_("Use Chosen Asset as Edge Strip"), NULL, use_as_strip, can_cover, NULL,
         true},
        {"make-prefab", N_("Make Prefab…"), "<Control><Alt>p", make_prefab, ldg_has_selection, NULL,
         true},
        {"update-prefab", N_("Update Prefab from This Copy"), "<Control><Alt>u", update_prefab,
         has_copy, NULL, true},
        {"rename-prefab", N_("Rename Prefab…"), NULL, rename_prefab, can_rename_prefab, NULL, true},
        {"revert-copies", N_("Revert to Prefab"), NULL, revert_copies, has_copy, NULL, true},
        {"detach-copies", N_("Detach from Prefab"), NULL, detach_copies, has_copy, NULL, true},
        {0},
    },
};
