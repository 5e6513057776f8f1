#include "stamping.h"

#include "file_names.h"
#include "fixed.h"
#include "follow.h"
#include "handles.h"
#include "import.h"
#include "messages.h"
#include "paths.h"
#include "prefabs.h"

LdgSnap ldg_snap_stamp(LdgBench *bench, LdgTransform *transform, LdgBox box,
                       GdkModifierType modifiers)
{
    LdgPoint corners[] = {
        {box.left, box.bottom}, {box.right, box.bottom}, {box.right, box.top}, {box.left, box.top}};
    if (!ldg_transform_points(transform, corners, 4, corners))
        return (LdgSnap){.place = transform->position};
    LdgSnapRequest request = {.layer = ldg_session_get_layer(ldg_bench_get_session(bench)),
                              .modifiers = modifiers};
    size_t chosen = 0;
    LdgSnap snap = ldg_snap_together(bench, &request, corners, 4, &chosen);
    transform->position.x += snap.place.x - corners[chosen].x;
    transform->position.y += snap.place.y - corners[chosen].y;
    return snap;
}

static void add_items_in(GArray *ids, const LdgLevel *level, uint32_t layer, LdgBox box)
{
    uint32_t count = ldg_level_find_meshes(level, layer, box, NULL, 0);
    g_autofree uint32_t *found = g_new(uint32_t, count);
    ldg_level_find_meshes(level, layer, box, found, count);
    for (uint32_t i = 0; i < count; i++)
        g_array_append_val(ids, ldg_level_contents(level)->layers[layer].meshes[found[i]].item);
}

/* From the compiled level, since picking would leave out ground that is locked. */
static GArray *find_items_across(LdgBench *bench, LdgFixed x)
{
    LdgSession *session = ldg_bench_get_session(bench);
    const LdgRevision *revision = ldg_session_get_revision(session);
    uint32_t active = ldg_session_get_layer(session);
    const LdgDocumentLayer *own = ldg_session_get_document(session)->layers->pdata[active];
    LdgView view = ldg_bench_get_view(bench, active);
    LdgBox column = {x, ldg_place_at(view, (LdgVector){0, 0}).y, x,
                     ldg_place_at(view, ldg_bench_get_camera(bench).size).y};
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < revision->contents->layer_count; i++) {
        const LdgLayer *layer = &revision->contents->layers[i];
        if (layer->visible && layer->parallax_x == own->parallax_x &&
            layer->parallax_y == own->parallax_y)
            add_items_in(ids, revision->level, i, column);
    }
    return ids;
}

void ldg_ground_stamp(LdgBench *bench, const LdgAsset *asset, LdgTransform *transform, LdgBox box)
{
    const LdgDocument *document = ldg_session_get_document(ldg_bench_get_session(bench));
    LdgPoint place = transform->position;
    g_autoptr(GArray) ids = find_items_across(bench, place.x);
    if (ldg_drop_to_ground(document, ldg_ids_of(ids), ldg_asset_find_model(asset, document),
                           &place))
        *transform = ldg_stand_at(*transform, box, place);
}

/* Copies in the making of one step. */
typedef struct {
    LdgBench *bench;
    uint32_t layer;
    LdgEdit *edit;
    GArray *placed; /* LdgId */
} Batch;

static bool begin_batch(Batch *batch, LdgBench *bench)
{
    *batch = (Batch){.bench = bench, .layer = ldg_bench_claim_layer(bench)};
    if (batch->layer == LDG_NO_INDEX)
        return false;
    batch->edit = ldg_session_begin_edit(ldg_bench_get_session(bench));
    batch->placed = g_array_new(FALSE, FALSE, sizeof(LdgId));
    return true;
}

static void end_batch(Batch *batch, const char *name)
{
    LdgSession *session = ldg_bench_get_session(batch->bench);
    if (batch->placed->len == 0)
        ldg_edit_free(batch->edit);
    else if (ldg_session_commit(session, batch->edit, name))
        ldg_session_set_selected(session, ldg_ids_of(batch->placed));
    g_array_unref(batch->placed);
}

uint32_t ldg_adopt_asset(LdgBench *bench, const LdgAsset *asset, LdgCollision collision,
                         LdgEdit *edit)
{
    if (asset->sort != LDG_ASSET_PICTURE)
        return asset->index;
    g_autoptr(GError) error = NULL;
    LdgFit fit = ldg_shelf_get_settings(ldg_bench_get_shelf(bench))->fit;
    uint32_t model = ldg_edit_adopt_artwork(edit, asset->artwork, fit, collision, &error);
    if (error)
        ldg_bench_announce(bench, error->message);
    return model;
}

/* An asset that a batch has adopted. */
typedef struct {
    LdgAssetSort sort;
    uint32_t index; /* LDG_NO_INDEX if it could not */
    LdgCollision collision;
} Original;

static Original adopt(Batch *batch, const LdgAsset *asset)
{
    LdgCollision collision = ldg_shelf_get_collision(ldg_bench_get_shelf(batch->bench), asset);
    return (Original){asset->sort, ldg_adopt_asset(batch->bench, asset, collision, batch->edit),
                      collision};
}

static void add_copy(Batch *batch, Original original, LdgTransform transform)
{
    if (original.sort == LDG_ASSET_PREFAB) {
        g_autoptr(GArray) ids =
            ldg_edit_place_prefab(batch->edit, original.index, batch->layer, transform);
        g_array_append_vals(batch->placed, ids->data, ids->len);
    } else {
        LdgId id = ldg_edit_add_object(batch->edit, batch->layer, original.index, transform);
        ldg_edit_set_object_collision(batch->edit, id, original.collision);
        g_array_append_val(batch->placed, id);
    }
}

void ldg_stamp_asset(LdgBench *bench, const LdgAsset *asset, const GArray *transforms)
{
    Batch batch;
    if (!begin_batch(&batch, bench))
        return;
    Original original = adopt(&batch, asset);
    for (guint i = 0; original.index != LDG_NO_INDEX && i < transforms->len; i++)
        add_copy(&batch, original, g_array_index(transforms, LdgTransform, i));
    end_batch(&batch, transforms->len > 1 ? _("Scatter") : _("Stamp"));
}

/* ---- Drops ---- */

/* The first is put at `place`, and each of the others to the right of the last. */
static void drop_asset(Batch *batch, const LdgAsset *asset, LdgPoint *place)
{
    Original original = adopt(batch, asset);
    if (original.index == LDG_NO_INDEX)
        return;
    LdgBox box = asset->sort == LDG_ASSET_PREFAB
                     ? ldg_specimen_bounds(asset->specimen)
                     : ldg_model_get_box(ldg_edit_peek(batch->edit)->models->pdata[original.index]);
    LdgTransform transform = LDG_IDENTITY;
    transform.position = *place;
    if (batch->placed->len == 0)
        ldg_snap_stamp(batch->bench, &transform, box, 0);
    else
        transform.position.x -= box.left;
    add_copy(batch, original, transform);
    *place = (LdgPoint){
        ldg_clamp((int64_t)transform.position.x + box.right, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
        transform.position.y};
}

static bool is_level(const char *path)
{
    size_t count;
    const LdgFormat *formats = ldg_formats(&count);
    for (size_t i = 0; i < count; i++)
        if (ldg_path_has_ending(path, formats[i].ending))
            return true;
    return false;
}

/* Those that are pictures become assets. The window sees to the others. */
static void take_files(LdgBench *bench, const GSList *files, GPtrArray *assets)
{
    for (; files; files = files->next) {
        g_autofree char *path = ldg_file_dup_path(files->data);
        if (is_level(path))
            gtk_widget_activate_action(ldg_bench_get_canvas(bench), "win.open-path", "^ay", path);
        else if (g_file_test(path, G_FILE_TEST_IS_DIR))
            ldg_shelf_set_folder(ldg_bench_get_shelf(bench), path);
        else
            g_ptr_array_add(assets, ldg_asset_new_picture(NULL, (LdgArtwork){.path = path}));
    }
}

static gboolean on_drop(LdgBench *bench, const GValue *value, double x, double y)
{
    g_autoptr(GPtrArray) assets = g_ptr_array_new_with_free_func(g_object_unref);
    LdgAsset *asset = G_VALUE_HOLDS(value, LDG_TYPE_ASSET) ? g_value_get_object(value) : NULL;
    if (!asset)
        take_files(bench, g_value_get_boxed(value), assets);
    else if (asset->sort == LDG_ASSET_PICTURE ||
             asset == ldg_shelf_get_chosen(ldg_bench_get_shelf(bench)))
        g_ptr_array_add(assets, g_object_ref(asset));
    else
        return FALSE; /* a definition of another level */

    Batch batch;
    if (assets->len == 0 || !begin_batch(&batch, bench))
        return TRUE;
    LdgPoint place = ldg_place_at(ldg_bench_get_view(bench, batch.layer), (LdgVector){x, y});
    for (guint i = 0; i < assets->len; i++)
        drop_asset(&batch, assets->pdata[i], &place);
    end_batch(&batch, _("Place"));
    gtk_widget_grab_focus(ldg_bench_get_canvas(bench));
    return TRUE;
}

void ldg_accept_dropped_assets(LdgBench *bench)
{
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
    gtk_drop_target_set_gtypes(target, (GType[]){LDG_TYPE_ASSET, GDK_TYPE_FILE_LIST}, 2);
    ldg_follow(target, "drop", on_drop, bench);
    gtk_widget_add_controller(ldg_bench_get_canvas(bench), GTK_EVENT_CONTROLLER(target));
}
