#include "model_edits.h"

#include "face.h"
#include "fixed.h"
#include "motion.h"
#include "paint_carry.h"
#include "paths.h"
#include "region.h"

#include <math.h>

/* How far a traced outline may stray, as a share of the model's diagonal. */
#define COARSEST 0.08
#define FINEST 0.004
/* The share of its box that a shape may lack and still be traced as that box, at the least detail.
 * A crate with worn corners needs a level top. */
#define BOX_SLACK 0.1

static const LdgModel *get_model(const LdgDocument *document, uint32_t model)
{
    return g_ptr_array_index(document->models, model);
}

LdgSheet *ldg_artwork_open(LdgArtwork artwork, GError **error)
{
    return artwork.sheet ? ldg_sheet_ref(artwork.sheet) : ldg_sheet_open(artwork.path, 0, error);
}

char *ldg_document_dup_path_to(const LdgDocument *document, const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file), *name = g_path_get_basename(file);
    g_autofree char *way = ldg_path_rebase(name, folder, document->folder);
    if (!g_str_has_prefix(way, "../"))
        return g_steal_pointer(&way);
    /* A document's folder has its links resolved, so the file may lie nearer than it seems. */
    g_autofree char *inside = g_build_filename(folder, ".", NULL);
    g_autofree char *real = ldg_path_dup_folder(inside);
    return ldg_path_rebase(name, real, document->folder);
}

LdgPatch ldg_model_get_frame(const LdgModel *model)
{
    LdgImageFrame frame = model->frame;
    return (LdgPatch){frame.origin.x / LDG_PIXEL, frame.origin.y / LDG_PIXEL,
                      frame.size.x / LDG_PIXEL, frame.size.y / LDG_PIXEL};
}

LdgBox ldg_model_get_box(const LdgModel *model)
{
    LdgPoint corner = {-model->size.x / 2, -model->size.y / 2};
    return (LdgBox){corner.x, corner.y, corner.x + model->size.x, corner.y + model->size.y};
}

uint32_t ldg_document_find_artwork(const LdgDocument *document, LdgArtwork artwork)
{
    g_autofree char *way = ldg_document_dup_path_to(document, artwork.path);
    g_autofree char *wanted = g_canonicalize_filename(way, document->folder);
    for (uint32_t i = 0; i < document->models->len; i++) {
        const LdgModel *model = get_model(document, i);
        LdgPatch frame = ldg_model_get_frame(model);
        if (!model->image || memcmp(&frame, &artwork.frame, sizeof frame) != 0)
            continue;
        g_autofree char *path = g_canonicalize_filename(model->image, document->folder);
        if (g_str_equal(path, wanted))
            return i;
    }
    return LDG_NO_INDEX;
}

static char *name_artwork(LdgArtwork artwork)
{
    g_autofree char *name = g_filename_display_basename(artwork.path);
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    return artwork.frame.width > 0
               ? g_strdup_printf("%s %d,%d", name, artwork.frame.x, artwork.frame.y)
               : g_steal_pointer(&name);
}

static LdgPoint from_pixels(int x, int y)
{
    return (LdgPoint){x * LDG_PIXEL, y * LDG_PIXEL};
}

static void show_artwork(LdgModel *model, LdgPatch frame, const LdgSheet *sheet)
{
    model->size = from_pixels(sheet->width, sheet->height);
    if (frame.width == 0)
        return;
    model->image_size = model->size;
    model->size = from_pixels(frame.width, frame.height);
    model->frame = (LdgImageFrame){from_pixels(frame.x, frame.y), model->size};
}

uint32_t ldg_edit_adopt_artwork(LdgEdit *edit, LdgArtwork artwork, LdgFit fit,
                                LdgCollision collision, GError **error)
{
    uint32_t index = ldg_document_find_artwork(ldg_edit_peek(edit), artwork);
    if (index != LDG_NO_INDEX)
        return index;
    g_autoptr(LdgSheet) sheet = ldg_artwork_open(artwork, error);
    if (!sheet)
        return LDG_NO_INDEX;
    g_autofree char *name = name_artwork(artwork);
    char *image = ldg_document_dup_path_to(ldg_edit_peek(edit), artwork.path);
    index = ldg_edit_add_model(edit, name);
    LdgModel *model = ldg_edit_model(edit, index);
    model->image = image;
    model->collision = collision;
    show_artwork(model, artwork.frame, sheet);
    if (fit == LDG_FIT_TRACED)
        ldg_edit_trace_model(edit, index, sheet, LDG_DEFAULT_DETAIL);
    return index;
}

static bool is_box(const LdgModel *model, const LdgPoint *points, uint32_t count)
{
    unsigned corners = 0;
    for (uint32_t i = 0; count == 4 && i < count; i++)
        if (ldg_abs(points[i].x) == model->size.x / 2 && ldg_abs(points[i].y) == model->size.y / 2)
            corners |= 1U << (2 * (points[i].x > 0) + (points[i].y > 0));
    return corners == 0xf;
}

void ldg_edit_outline_model(LdgEdit *edit, uint32_t index, const LdgPoint *points, uint32_t count)
{
    LdgModel *model = ldg_edit_model(edit, index);
    G_GNUC_UNUSED g_autofree LdgPoint *old = model->outline;
    model->outline_count = count < 3 || is_box(model, points, count) ? 0 : count;
    model->outline = g_memdup2(points, model->outline_count * sizeof *points);
}

void ldg_edit_make_model_collide(LdgEdit *edit, uint32_t index)
{
    const LdgModel *model = get_model(ldg_edit_peek(edit), index);
    if ((model->image || model->animation.file) && model->collision == LDG_COLLISION_NONE)
        ldg_edit_model(edit, index)->collision = LDG_COLLISION_SOLID;
}

/* The share of its box that a clockwise ring fills. */
static double measure_fill(const LdgPoint *ring, uint32_t count, LdgBox box)
{
    double twice = 0;
    for (uint32_t i = 2; i < count; i++)
        twice += (double)ldg_turn(ring[0], ring[i - 1], ring[i]);
    return twice / 2 / MAX(((double)box.right - box.left) * ((double)box.bottom - box.top), 1);
}

void ldg_edit_trace_model(LdgEdit *edit, uint32_t index, const LdgSheet *sheet, double detail)
{
    ldg_edit_retrace_model(edit, index);
    const LdgModel *model = get_model(ldg_edit_peek(edit), index);
    LdgPoint size = model->size;
    LdgPatch patch = ldg_sheet_locate(sheet, ldg_model_get_frame(model));
    g_autoptr(GArray) exact = ldg_trace_silhouette(sheet->texture, patch, size);
    LdgPoint *points = (LdgPoint *)exact->data;
    for (guint i = 0; i < exact->len; i++)
        points[i] = (LdgPoint){points[i].x - size.x / 2, points[i].y - size.y / 2};
    LdgBox box = ldg_box_around(points, exact->len);
    if (exact->len == 0 || measure_fill(points, exact->len, box) >= 1 - BOX_SLACK * (1 - detail)) {
        LdgPoint corners[] = {{box.left, box.top},
                              {box.right, box.top},
                              {box.right, box.bottom},
                              {box.left, box.bottom}};
        ldg_edit_outline_model(edit, index, corners, exact->len > 0 ? 4 : 0);
        return;
    }
    /* Under one pixel, the steps of a slope stay. */
    double pixel = MAX((double)size.x / patch.width, (double)size.y / patch.height);
    double tolerance = hypot(size.x, size.y) * COARSEST * pow(FINEST / COARSEST, detail);
    g_autoptr(GArray) few =
        ldg_simplify_ring(points, exact->len, (LdgFixed)MAX(tolerance, pixel * (1.5 - detail)));
    ldg_edit_outline_model(edit, index, (LdgPoint *)few->data, few->len);
}

static int32_t in_proportion(int32_t value, int32_t to, int32_t from)
{
    return from > 0 ? ldg_clamp(llround((double)value * to / from), -INT32_MAX, INT32_MAX) : value;
}

static void resize_points(LdgPoint *points, uint32_t count, LdgPoint from, LdgPoint to)
{
    for (uint32_t i = 0; i < count; i++)
        points[i] = (LdgPoint){in_proportion(points[i].x, to.x, from.x),
                               in_proportion(points[i].y, to.y, from.y)};
}

void ldg_edit_resize_model(LdgEdit *edit, uint32_t index, LdgPoint size)
{
    LdgModel *model = ldg_edit_model(edit, index);
    LdgPoint old = model->size;
    LdgBox borders = model->borders;
    resize_points(model->outline, model->outline_count, old, size);
    resize_points(model->silhouette, model->silhouette_count, old, size);
    ldg_edit_resize_paint(edit, index, old, size);
    model->size = size;
    ldg_edit_set_model_borders(edit, index,
                               (LdgBox){in_proportion(borders.left, size.x, old.x),
                                        in_proportion(borders.top, size.y, old.y),
                                        in_proportion(borders.right, size.x, old.x),
                                        in_proportion(borders.bottom, size.y, old.y)});
}

void ldg_edit_set_model_borders(LdgEdit *edit, uint32_t index, LdgBox borders)
{
    LdgModel *model = ldg_edit_model(edit, index);
    LdgFixed left = ldg_clamp(borders.left, 0, model->size.x);
    LdgFixed top = ldg_clamp(borders.top, 0, model->size.y);
    model->borders = (LdgBox){left, top, ldg_clamp(borders.right, 0, model->size.x - left),
                              ldg_clamp(borders.bottom, 0, model->size.y - top)};
}

void ldg_edit_set_model_scaling(LdgEdit *edit, uint32_t index, LdgScaling scaling)
{
    LdgModel *model = ldg_edit_model(edit, index);
    LdgBox borders = model->borders;
    LdgFixed width = MIN(model->size.x, model->size.y) / 4 / LDG_PIXEL * LDG_PIXEL;
    model->scaling = scaling;
    if (scaling == LDG_SCALING_NINE_SLICE &&
        (borders.left | borders.top | borders.right | borders.bottom) == 0)
        model->borders = (LdgBox){width, width, width, width};
    ldg_edit_retrace_model(edit, index);
}

LdgId ldg_edit_add_object(LdgEdit *edit, uint32_t layer, uint32_t model, LdgTransform transform)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
    item->object->model = model;
    item->transform = transform;
    return ldg_edit_add_item(edit, (LdgLocation){layer, LDG_NO_INDEX}, item);
}

void ldg_edit_set_object_collision(LdgEdit *edit, LdgId object, LdgCollision collision)
{
    LdgObjectItem *item = ldg_edit_item(edit, object)->object;
    bool is_usual = get_model(ldg_edit_peek(edit), item->model)->collision == collision;
    item->collision = is_usual ? -1 : (int32_t)collision;
}

void ldg_edit_set_item_model(LdgEdit *edit, LdgId id, uint32_t model)
{
    LdgItem *item = ldg_edit_item(edit, id);
    const LdgDocument *document = ldg_edit_peek(edit);
    uint32_t *own = item->type == LDG_ITEM_DECAL ? &item->decal->model : &item->object->model;
    ldg_object_resize_paint(item, get_model(document, *own)->size,
                            get_model(document, model)->size);
    *own = model;
}

void ldg_edit_replace_model(LdgEdit *edit, LdgIds items, uint32_t model)
{
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgDocument *document = ldg_edit_peek(edit);
        const LdgItem *old = ldg_document_locate(document, items.ids[i], NULL);
        if (ldg_item_model(old) == LDG_NO_INDEX || ldg_item_model(old) == model)
            continue;
        LdgPoint was = get_model(document, ldg_item_model(old))->size;
        LdgPoint is = get_model(document, model)->size;
        ldg_edit_set_item_model(edit, items.ids[i], model);
        LdgItem *item = ldg_edit_item(edit, items.ids[i]);
        g_autoptr(LdgItemSequence) motion = ldg_item_dup_motion(item);
        item->transform.scale_x = in_proportion(item->transform.scale_x, was.x, is.x);
        item->transform.scale_y = in_proportion(item->transform.scale_y, was.y, is.y);
        ldg_item_set_motion(item, motion);
    }
    ldg_edit_trace_painted(edit, items);
}
