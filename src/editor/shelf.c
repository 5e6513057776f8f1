#include "shelf.h"

#include "asset_memory.h"
#include "follow.h"

#define SORT_COUNT 3

struct _LdgShelf {
    GObject parent_instance;
    LdgSession *session;
    LdgPictureFolder *folder;
    bool is_folder_chosen; /* and not guessed */
    char *noted_level;     /* the path that the choice is remembered for */
    GListStore *assets[SORT_COUNT];
    LdgAsset *chosen;
    LdgStampSettings settings;
    GHashTable *habits; /* Habits, by the keys of get_habit() */

    /* What the lists of definitions were made from. */
    GPtrArray *models, *prefabs;
    LdgPictures *pictures;
};

G_DEFINE_FINAL_TYPE(LdgShelf, ldg_shelf, G_TYPE_OBJECT)

static guint changed_signal, chosen_signal;

/* Lent. NULL past the end. */
static LdgAsset *get_asset(GListStore *store, guint index)
{
    g_autoptr(LdgAsset) asset = g_list_model_get_item(G_LIST_MODEL(store), index);
    return asset;
}

/* Leaves alone what both begin and end with, so that a view keeps its place. */
static void refill(GListStore *store, const GPtrArray *assets)
{
    guint first = 0, old_end = g_list_model_get_n_items(G_LIST_MODEL(store)), end = assets->len;
    while (first < MIN(old_end, end) && get_asset(store, first) == assets->pdata[first])
        first++;
    while (first < MIN(old_end, end) && get_asset(store, old_end - 1) == assets->pdata[end - 1]) {
        old_end--;
        end--;
    }
    if (first < MAX(old_end, end))
        g_list_store_splice(store, first, old_end - first,
                            end > first ? assets->pdata + first : NULL, end - first);
}

/* ---- The folder's pictures ---- */

static void list_pictures(LdgShelf *self)
{
    GListStore *store = self->assets[LDG_ASSET_PICTURE];
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; get_asset(store, i); i++)
        g_hash_table_insert(known, (char *)get_asset(store, i)->artwork.path, get_asset(store, i));

    const GArray *pictures = ldg_picture_folder_get_pictures(self->folder);
    g_autoptr(GPtrArray) assets = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; pictures && i < pictures->len; i++) {
        const LdgFolderPicture *picture = &g_array_index(pictures, LdgFolderPicture, i);
        LdgAsset *old = g_hash_table_lookup(known, picture->path);
        LdgAsset *asset =
            old && old->stamp == picture->stamp
                ? g_object_ref(old)
                : ldg_asset_new_picture(picture->label, (LdgArtwork){.path = picture->path});
        asset->stamp = picture->stamp;
        g_ptr_array_add(assets, asset);
        if (old && old == self->chosen)
            ldg_shelf_choose(self, asset);
    }
    refill(store, assets);
    g_signal_emit(self, changed_signal, 0);
}

LdgPictureFolder *ldg_shelf_get_folder(LdgShelf *self)
{
    return self->folder;
}

static void open_folder(LdgShelf *self, const char *path)
{
    g_clear_object(&self->folder);
    self->folder = ldg_picture_folder_new(path);
    ldg_follow(self->folder, "changed", list_pictures, self);
    list_pictures(self);
}

static void remember_folder(LdgShelf *self)
{
    g_free(self->noted_level);
    self->noted_level = g_strdup(ldg_session_get_path(self->session));
    ldg_remember_asset_folder(self->noted_level, ldg_picture_folder_get_path(self->folder));
}

void ldg_shelf_set_folder(LdgShelf *self, const char *path)
{
    open_folder(self, path);
    self->is_folder_chosen = true;
    remember_folder(self);
}

/* The choice goes with the level to its new name. */
static void follow_save_as(LdgShelf *self)
{
    if (self->is_folder_chosen &&
        g_strcmp0(self->noted_level, ldg_session_get_path(self->session)) != 0)
        remember_folder(self);
}

void ldg_shelf_guess_folder(LdgShelf *self)
{
    if (self->folder)
        return;
    const char *level = ldg_session_get_path(self->session);
    g_auto(GStrv) paths = ldg_session_dup_picture_paths(self->session);
    g_autofree char *folder = level || !paths[0] ? ldg_recall_asset_folder(level) : NULL;
    self->is_folder_chosen = folder != NULL;
    g_free(self->noted_level);
    self->noted_level = g_strdup(level);
    if (!folder)
        folder = ldg_guess_picture_folder(paths);
    if (!folder && level)
        folder = g_path_get_dirname(level);
    if (folder)
        open_folder(self, folder);
}

/* ---- The level's definitions ---- */

static GPtrArray *get_definitions(const LdgDocument *document, LdgAssetSort sort)
{
    return sort == LDG_ASSET_MODEL ? document->models : document->prefabs;
}

/* A model's asset is kept, with its thumbnail, while the model is the same one. */
static void list_definitions(LdgShelf *self, LdgAssetSort sort, bool may_keep)
{
    const LdgDocument *document = ldg_session_get_document(self->session);
    const GPtrArray *definitions = get_definitions(document, sort);
    g_autoptr(GPtrArray) assets = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < definitions->len; i++) {
        LdgAsset *old = may_keep ? get_asset(self->assets[sort], i) : NULL;
        bool is_same =
            old && get_definitions(old->specimen, sort)->pdata[i] == definitions->pdata[i];
        g_ptr_array_add(assets, is_same
                                    ? g_object_ref(old)
                                    : ldg_asset_new_definition(sort, document, i, self->pictures));
    }
    refill(self->assets[sort], assets);
}

static void on_revised(LdgShelf *self)
{
    const LdgDocument *document = ldg_session_get_document(self->session);
    LdgPictures *pictures = ldg_session_get_pictures(self->session);
    bool same_pictures = pictures == self->pictures;
    if (same_pictures && document->models == self->models && document->prefabs == self->prefabs)
        return;
    g_autoptr(GPtrArray) models = self->models;
    g_autoptr(GPtrArray) prefabs = self->prefabs;
    self->models = g_ptr_array_ref(document->models);
    self->prefabs = g_ptr_array_ref(document->prefabs);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    self->pictures = ldg_pictures_ref(pictures);
    list_definitions(self, LDG_ASSET_MODEL, same_pictures);
    list_definitions(self, LDG_ASSET_PREFAB, false);

    LdgAssetSort sort = self->chosen ? self->chosen->sort : LDG_ASSET_PICTURE;
    if (sort != LDG_ASSET_PICTURE) {
        uint32_t index = ldg_track_definition(sort == LDG_ASSET_MODEL ? models : prefabs,
                                              self->chosen->index, get_definitions(document, sort));
        ldg_shelf_choose(self, get_asset(self->assets[sort], index));
    }
    g_signal_emit(self, changed_signal, 0);
}

/* ---- How each asset is stamped ---- */

typedef struct {
    LdgStampPose pose;
    LdgCollision of_new_models;
    /* For the copies of the model of this name, until its own collision is no longer `usual`. */
    char *model;
    LdgCollision usual, override;
} Habit;

static void free_habit(void *data)
{
    Habit *habit = data;
    g_free(habit->model);
    g_free(habit);
}

/* `asset` may be NULL. */
static Habit *get_habit(LdgShelf *self, const LdgAsset *asset)
{
    g_autofree char *key = !asset ? g_strdup("")
                           : asset->artwork.path
                               ? g_strdup(asset->artwork.path)
                               : g_strdup_printf("%d %s", asset->sort, asset->label);
    Habit *habit = g_hash_table_lookup(self->habits, key);
    if (habit)
        return habit;
    habit = g_new(Habit, 1);
    *habit = (Habit){.pose = {.scale = 1}, .of_new_models = LDG_COLLISION_NONE};
    g_hash_table_insert(self->habits, g_steal_pointer(&key), habit);
    return habit;
}

LdgStampPose *ldg_shelf_get_pose(LdgShelf *self)
{
    return &get_habit(self, self->chosen)->pose;
}

/* NULL if it has none. */
static const LdgModel *find_model(LdgShelf *self, const LdgAsset *asset)
{
    const LdgDocument *document = ldg_session_get_document(self->session);
    uint32_t index = ldg_asset_find_model(asset, document);
    return index < document->models->len ? document->models->pdata[index] : NULL;
}

LdgCollision ldg_shelf_get_collision(LdgShelf *self, const LdgAsset *asset)
{
    const Habit *habit = get_habit(self, asset);
    const LdgModel *model = find_model(self, asset);
    if (!model)
        return habit->of_new_models;
    bool overrides = g_strcmp0(habit->model, model->name) == 0 && habit->usual == model->collision;
    return overrides ? habit->override : model->collision;
}

void ldg_shelf_set_collision(LdgShelf *self, const LdgAsset *asset, LdgCollision collision)
{
    Habit *habit = get_habit(self, asset);
    const LdgModel *model = find_model(self, asset);
    habit->of_new_models = collision;
    if (!model)
        return;
    g_free(habit->model);
    habit->model = g_strdup(model->name);
    habit->usual = model->collision;
    habit->override = collision;
}

/* ---- The rest ---- */

GListModel *ldg_shelf_get_assets(LdgShelf *self, LdgAssetSort sort)
{
    return G_LIST_MODEL(self->assets[sort]);
}

LdgAsset *ldg_shelf_get_chosen(LdgShelf *self)
{
    return self->chosen;
}

void ldg_shelf_choose(LdgShelf *self, LdgAsset *asset)
{
    if (g_set_object(&self->chosen, asset))
        g_signal_emit(self, chosen_signal, 0);
}

LdgStampSettings *ldg_shelf_get_settings(LdgShelf *self)
{
    return &self->settings;
}

LdgShelf *ldg_bench_get_shelf(LdgBench *bench)
{
    LdgShelf *self = g_object_get_data(G_OBJECT(bench), "ldg-shelf");
    if (self)
        return self;
    self = g_object_new(LDG_TYPE_SHELF, NULL);
    g_object_set_data_full(G_OBJECT(bench), "ldg-shelf", self, g_object_unref);
    self->session = g_object_ref(ldg_bench_get_session(bench));
    ldg_follow(self->session, "revised", on_revised, self);
    ldg_follow(self->session, "changed", follow_save_as, self);
    on_revised(self);
    g_signal_connect_object(self, "chosen", G_CALLBACK(ldg_bench_refresh), bench,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return self;
}

static void finalize(GObject *object)
{
    LdgShelf *self = LDG_SHELF(object);
    for (int i = 0; i < SORT_COUNT; i++)
        g_object_unref(self->assets[i]);
    g_clear_object(&self->chosen);
    g_clear_object(&self->folder);
    g_free(self->noted_level);
    g_hash_table_unref(self->habits);
    g_object_unref(self->session);
    g_ptr_array_unref(self->models);
    g_ptr_array_unref(self->prefabs);
    ldg_pictures_unref(self->pictures);
    G_OBJECT_CLASS(ldg_shelf_parent_class)->finalize(object);
}

static void ldg_shelf_class_init(LdgShelfClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", LDG_TYPE_SHELF, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
    chosen_signal = g_signal_new("chosen", LDG_TYPE_SHELF, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void ldg_shelf_init(LdgShelf *self)
{
    for (int i = 0; i < SORT_COUNT; i++)
        self->assets[i] = g_list_store_new(LDG_TYPE_ASSET);
    self->habits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_habit);
    self->settings = (LdgStampSettings){
        .spacing = 1,
        .scatter = {.scale = LDG_SCALE_ONE / 4,
                    .rotation = 10 * LDG_DEGREE,
                    .flips = true,
                    .seed = g_random_int()},
    };
}
