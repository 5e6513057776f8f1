#include "stamping.h"

#include "animation_edits.h"
#include "art_drops.h"
#include "canvas.h"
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

#define HOVERED "hovered-kind" /* its place plus one */

/* The first is put at `place`, and each of the others to the right of the last. */
static void drop_copy(Batch *batch, Original original, LdgBox box, LdgPoint *place)
{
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

static const LdgModel *get_model(const Batch *batch, uint32_t index)
{
    return g_ptr_array_index(ldg_edit_peek(batch->edit)->models, index);
}

static void drop_asset(Batch *batch, const LdgAsset *asset, LdgPoint *place)
{
    Original original = adopt(batch, asset);
    if (original.index == LDG_NO_INDEX)
        return;
    drop_copy(batch, original,
              asset->sort == LDG_ASSET_PREFAB ? ldg_specimen_bounds(asset->specimen)
                                              : ldg_model_get_box(get_model(batch, original.index)),
              place);
}

static void drop_animation(Batch *batch, const char *path, LdgPoint *place)
{
    g_autoptr(GError) error = NULL;
    uint32_t index = ldg_edit_adopt_animation(batch->edit, path, &error);
    if (index == LDG_NO_INDEX) {
        ldg_bench_announce(batch->bench, error->message);
        return;
    }
    const LdgModel *model = get_model(batch, index);
    drop_copy(batch, (Original){LDG_ASSET_MODEL, index, model->collision}, ldg_model_get_box(model),
              place);
}

static bool is_scenery(const char *path)
{
    return !ldg_is_level_file(path) && !g_file_test(path, G_FILE_TEST_IS_DIR);
}

/* Pictures and animations become assets. The window sees to the others. */
static void take_files(LdgBench *bench, GStrv paths, GPtrArray *assets)
{
    g_auto(GStrv) files = ldg_leave_out_art_parts((const char *const *)paths);
    for (char **path = files; *path; path++) {
        if (is_scenery(*path))
            g_ptr_array_add(assets, ldg_asset_new_picture(NULL, (LdgArtwork){.path = *path}));
        else if (ldg_is_level_file(*path))
            gtk_widget_activate_action(ldg_bench_get_canvas(bench), "win.open-path", "^ay", *path);
        else
            ldg_shelf_set_folder(ldg_bench_get_shelf(bench), *path);
    }
}

static void place_assets(LdgBench *bench, const GPtrArray *assets, LdgVector point)
{
    Batch batch;
    if (assets->len == 0 || !begin_batch(&batch, bench))
        return;
    LdgPoint place = ldg_place_at(ldg_bench_get_view(bench, batch.layer), point);
    for (guint i = 0; i < assets->len; i++) {
        const LdgAsset *asset = g_ptr_array_index(assets, i);
        if (asset->sort == LDG_ASSET_PICTURE && ldg_path_describes_art(asset->artwork.path))
            drop_animation(&batch, asset->artwork.path, &place);
        else
            drop_asset(&batch, asset, &place);
    }
    end_batch(&batch, _("Place"));
    gtk_widget_grab_focus(ldg_bench_get_canvas(bench));
}

/* That of a character at the point, even behind scenery; or LDG_NO_INDEX. */
static uint32_t pick_kind(LdgBench *bench, LdgVector point)
{
    g_autoptr(GArray) ids =
        ldg_session_pick(ldg_bench_get_session(bench), ldg_bench_get_camera(bench),
                         ldg_bench_get_tick(bench), point);
    uint32_t kind = LDG_NO_INDEX;
    for (guint i = 0; i < ids->len && kind == LDG_NO_INDEX; i++)
        kind = ldg_find_kind_of(bench, g_array_index(ids, LdgId, i));
    return kind;
}

static uint32_t get_hovered_kind(GObject *target)
{
    return GPOINTER_TO_UINT(g_object_get_data(target, HOVERED)) - 1;
}

/* An asset is no character's art if it is a definition, a frame, or a picture of a model's. */
static bool brings_art(LdgBench *bench, GtkDropTarget *target)
{
    GdkDrag *drag = gdk_drop_get_drag(gtk_drop_target_get_current_drop(target));
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_init(&value, LDG_TYPE_ASSET);
    if (!drag || !gdk_content_provider_get_value(gdk_drag_get_content(drag), &value, NULL))
        return true;
    g_auto(GStrv) paths = ldg_drop_dup_paths(&value);
    const LdgDocument *document = ldg_session_get_document(ldg_bench_get_session(bench));
    return paths[0] && ldg_asset_find_model(g_value_get_object(&value), document) == LDG_NO_INDEX;
}

/* The kind is noted, so that the drop does what the notice said. */
static GdkDragAction on_drag_moved(LdgBench *bench, double x, double y, GObject *target)
{
    uint32_t kind = brings_art(bench, GTK_DROP_TARGET(target)) ? pick_kind(bench, (LdgVector){x, y})
                                                               : LDG_NO_INDEX;
    if (kind != LDG_NO_INDEX && kind != get_hovered_kind(target)) {
        const GPtrArray *kinds = ldg_session_get_document(ldg_bench_get_session(bench))->kinds;
        g_autofree char *text = g_strdup_printf(_("Art that is dropped here goes to the kind “%s”"),
                                                ((const LdgKind *)kinds->pdata[kind])->name);
        ldg_bench_announce(bench, text);
    } else if (kind != get_hovered_kind(target)) {
        ldg_bench_announce(bench, NULL);
    }
    g_object_set_data(target, HOVERED, GUINT_TO_POINTER(kind + 1));
    return GDK_ACTION_COPY;
}

static gboolean on_drop(LdgBench *bench, const GValue *value, double x, double y, GObject *target)
{
    g_auto(GStrv) paths = ldg_drop_dup_paths(value);
    uint32_t kind = get_hovered_kind(target);
    g_object_set_data(target, HOVERED, NULL);
    if (paths[0] && is_scenery(paths[0]) &&
        kind < ldg_session_get_document(ldg_bench_get_session(bench))->kinds->len)
        return ldg_drop_art_on_kind(bench, kind, value);

    g_autoptr(GPtrArray) assets = g_ptr_array_new_with_free_func(g_object_unref);
    LdgAsset *asset = G_VALUE_HOLDS(value, LDG_TYPE_ASSET) ? g_value_get_object(value) : NULL;
    if (!asset)
        take_files(bench, paths, assets);
    else if (asset->sort == LDG_ASSET_PICTURE ||
             asset == ldg_shelf_get_chosen(ldg_bench_get_shelf(bench)))
        g_ptr_array_add(assets, g_object_ref(asset));
    else
        return FALSE; /* a definition of another level */
    place_assets(bench, assets, (LdgVector){x, y});
    return TRUE;
}

void ldg_accept_dropped_assets(LdgBench *bench)
{
    GtkDropTarget *target = ldg_add_art_target(ldg_bench_get_canvas(bench));
    ldg_canvas_wait_for_drops(LDG_CANVAS(ldg_bench_get_canvas(bench)), target);
    ldg_follow(target, "enter", on_drag_moved, bench);
    ldg_follow(target, "motion", on_drag_moved, bench);
    ldg_follow(target, "drop", on_drop, bench);
}
