#include "face.h"

#include "item_list.h"
#include "model_edits.h"
#include "plane.h"
#include "region.h"
#include "shape.h"

/* How far a silhouette may stray, in its picture's pixels. So little keeps the steps of pixel art.
 * It strays further where it would have more points than the second. */
#define FINEST 0.4
#define MOST_POINTS 160

static const LdgModel *get_model(const LdgDocument *document, uint32_t model)
{
    return document->models->pdata[model];
}

static GArray *list_points(const LdgPoint *points, uint32_t count)
{
    return g_array_append_vals(g_array_new(false, false, sizeof(LdgPoint)), points, count);
}

GArray *ldg_item_face(const LdgDocument *document, const LdgItem *item)
{
    if (item->type == LDG_ITEM_POLYGON)
        return ldg_polygon_outline(item->polygon);
    const LdgModel *model = get_model(document, item->object->model);
    if (model->silhouette_count)
        return list_points(model->silhouette, model->silhouette_count);
    if (model->outline_count)
        return list_points(model->outline, model->outline_count);
    LdgBox box = ldg_model_get_box(model);
    const LdgPoint corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    return list_points(corners, 4);
}

/* ---- Tracing ---- */

static bool is_opaque(const LdgTexture *texture, int x, int y)
{
    return texture->pixels[(size_t)y * (size_t)texture->width + (size_t)x] >> 31;
}

static bool has_opaque_rim(const LdgTexture *texture, LdgPatch part)
{
    int right = part.x + part.width - 1, bottom = part.y + part.height - 1;
    for (int x = part.x; x <= right; x++)
        if (!is_opaque(texture, x, part.y) || !is_opaque(texture, x, bottom))
            return false;
    for (int y = part.y; y <= bottom; y++)
        if (!is_opaque(texture, part.x, y) || !is_opaque(texture, right, y))
            return false;
    return true;
}

static GArray *trace_texture(const LdgModel *model, const LdgTexture *texture)
{
    LdgSheet sheet = {MAX(model->image_size.x / LDG_PIXEL, 1), 0, (LdgTexture *)texture};
    LdgPatch part = ldg_sheet_locate(&sheet, ldg_model_get_frame(model));
    if (has_opaque_rim(texture, part))
        return list_points(NULL, 0);
    GArray *ring = ldg_trace_silhouette(texture, part, model->size);
    LdgPoint middle = {model->size.x / 2, model->size.y / 2};
    for (guint i = 0; i < ring->len; i++)
        ldg_points_in(ring)[i] = ldg_point_minus(ldg_points_in(ring)[i], middle);

    g_autoptr(GArray) exact = g_array_ref(ring);
    double pixel = MIN((double)model->size.x / part.width, (double)model->size.y / part.height);
    LdgFixed tolerance = (LdgFixed)(FINEST * pixel);
    for (; ring->len > MOST_POINTS && tolerance < MAX(model->size.x, model->size.y);
         tolerance += tolerance / 2 + 1) {
        g_array_unref(ring);
        ring = ldg_simplify_ring(ldg_points_in(exact), exact->len, tolerance);
    }
    return ring->len > LDG_MAX_OUTLINE_POINTS ? g_array_set_size(ring, 0) : ring;
}

/* No points if it needs no silhouette, or its picture cannot be read. */
static GArray *trace(const LdgDocument *document, const LdgModel *model, LdgPictures *pictures)
{
    if (!model->image || model->animation.file || model->scaling != LDG_SCALING_STRETCH)
        return list_points(NULL, 0);
    g_autoptr(LdgPictures) fresh = pictures ? NULL : ldg_pictures_new(document->folder);
    LdgPictures *source = pictures ? pictures : fresh;
    LdgPicture picture = {.path = model->image, .color_key = model->color_key};
    return ldg_pictures_get_problem(source, &picture)
               ? list_points(NULL, 0)
               : trace_texture(model, ldg_pictures_get(source, &picture, false));
}

static bool has_silhouette(const LdgModel *model, const GArray *ring)
{
    return model->silhouette_count == ring->len &&
           (!ring->len || memcmp(model->silhouette, ring->data, ring->len * sizeof(LdgPoint)) == 0);
}

static void set_silhouette(LdgEdit *edit, uint32_t index, const GArray *ring)
{
    if (has_silhouette(get_model(ldg_edit_peek(edit), index), ring))
        return;
    LdgModel *model = ldg_edit_model(edit, index);
    g_free(model->silhouette);
    model->silhouette = g_memdup2(ring->data, ring->len * sizeof(LdgPoint));
    model->silhouette_count = ring->len;
}

static void trace_model(LdgEdit *edit, uint32_t index, LdgPictures *pictures)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    g_autoptr(GArray) ring = trace(document, get_model(document, index), pictures);
    set_silhouette(edit, index, ring);
}

static bool is_untraced(const LdgDocument *document, const LdgItem *item)
{
    return item->type == LDG_ITEM_OBJECT &&
           !get_model(document, item->object->model)->silhouette_count;
}

GArray *ldg_item_traced_face(const LdgDocument *document, const LdgItem *item,
                             LdgPictures *pictures)
{
    g_autoptr(GArray) ring =
        is_untraced(document, item)
            ? trace(document, get_model(document, item->object->model), pictures)
            : NULL;
    return ring && ring->len ? g_steal_pointer(&ring) : ldg_item_face(document, item);
}

void ldg_edit_trace_face(LdgEdit *edit, LdgId id, LdgPictures *pictures)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    const LdgItem *item = ldg_document_locate(document, id, NULL);
    if (is_untraced(document, item))
        trace_model(edit, item->object->model, pictures);
}

static bool bears_anything(const LdgDocument *document, const LdgItem *item)
{
    return item->paint || ldg_document_has(document, LDG_TRAIT_HOST, item->id);
}

void ldg_edit_trace_painted(LdgEdit *edit, LdgIds items)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(ldg_edit_peek(edit)->folder);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgDocument *document = ldg_edit_peek(edit);
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (is_untraced(document, item) && bears_anything(document, item))
            ldg_edit_trace_face(edit, item->id, pictures);
    }
}

/* Whether any of its objects has paint or decals, in a layer or in a prefab. */
static bool needs_face(const LdgDocument *document, uint32_t model)
{
    g_autoptr(GPtrArray) users = ldg_document_search(document, LDG_TRAIT_MODEL, model);
    for (guint i = 0; i < users->len; i++)
        if (bears_anything(document, users->pdata[i]))
            return true;
    for (guint i = 0; i < document->prefabs->len; i++) {
        const LdgItemList *members = ((LdgPrefab *)document->prefabs->pdata[i])->items;
        g_autoptr(GPtrArray) own = g_ptr_array_new(), decals = g_ptr_array_new();
        ldg_item_list_search(members, LDG_TRAIT_MODEL, model, own);
        for (guint n = 0; n < own->len; n++) {
            const LdgItem *member = own->pdata[n];
            ldg_item_list_search(members, LDG_TRAIT_HOST, member->id, decals);
            if (member->paint || decals->len)
                return true;
        }
    }
    return false;
}

void ldg_edit_release_face(LdgEdit *edit, LdgId id, LdgPictures *pictures)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    const LdgItem *item = ldg_document_locate(document, id, NULL);
    if (item->type != LDG_ITEM_OBJECT)
        return;
    uint32_t index = item->object->model;
    const LdgModel *model = get_model(document, index);
    /* Other levels may need a library's. */
    if (!model->silhouette_count || model->library || needs_face(document, index) ||
        ldg_document_has(document, LDG_TRAIT_TYPE, LDG_ITEM_DECAL))
        return;
    g_autoptr(GArray) ring = trace(document, model, pictures);
    if (has_silhouette(model, ring))
        set_silhouette(edit, index, g_array_set_size(ring, 0));
}

void ldg_edit_retrace_model(LdgEdit *edit, uint32_t model)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    if (get_model(document, model)->silhouette_count || needs_face(document, model))
        trace_model(edit, model, NULL);
}
