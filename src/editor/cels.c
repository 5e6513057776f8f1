#include "cels.h"

#include "puppet.h"

#include <math.h>

#define PANE 64 /* the side of a square of the canvas whose front is drawn at once */

typedef struct {
    LdgCel cel;
    const LdgCutout *cutout;
    uint32_t layer;
    cairo_surface_t *front; /* the layers that lie before it there; NULL if none does */
    LdgPuppet *puppet;      /* what the cel shows; NULL until it is advanced */
} Slide;

struct LdgCels {
    LdgSketch *sketch;
    LdgCamera camera;
    cairo_surface_t *overlays; /* or NULL */
    GArray *slides;
    GHashTable *panes; /* the front of a layer in a square, or NULL for none; by pane_key() */
};

static void clear_slide(void *data)
{
    Slide *slide = data;
    cairo_surface_destroy(slide->cel.image);
    cairo_surface_destroy(slide->front);
    ldg_puppet_free(slide->puppet);
}

/* ---- Finding them ---- */

typedef struct {
    LdgCels *cels;
    uint32_t layer;
    LdgView view; /* in the screen's pixels */
} Search;

/* With a margin for smoothed edges. */
static bool find_shown_part(LdgCamera camera, LdgArea at, cairo_rectangle_int_t *part)
{
    double left = fmax(floor(at.left) - 1, 0), right = fmin(ceil(at.right) + 1, camera.size.x);
    double top = fmax(floor(at.top) - 1, 0), bottom = fmin(ceil(at.bottom) + 1, camera.size.y);
    if (right <= left || bottom <= top)
        return false;
    *part = (cairo_rectangle_int_t){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
    return true;
}

static bool add_slide(const LdgCutout *cutout, void *data)
{
    const Search *search = data;
    if (!ldg_cutout_moves(cutout, search->view.scale) || cutout->item->hidden)
        return true;
    LdgCamera camera = search->cels->camera;
    LdgArea at =
        ldg_view_from_box((LdgView){search->view.origin, camera.zoom}, cutout->clip->object.bounds);
    Slide slide = {.cutout = cutout, .layer = search->layer};
    if (find_shown_part(camera, at, &slide.cel.area))
        g_array_append_val(search->cels->slides, slide);
    return true;
}

static int compare_depths(const void *a, const void *b)
{
    const Slide *one = a, *other = b;
    if (one->layer != other->layer)
        return one->layer < other->layer ? -1 : 1;
    return (one->cutout->order > other->cutout->order) -
           (one->cutout->order < other->cutout->order);
}

static bool has_animated_models(const LdgDocument *document)
{
    for (guint i = 0; i < document->models->len; i++)
        if (((const LdgModel *)document->models->pdata[i])->animation.file)
            return true;
    return false;
}

LdgCels *ldg_cels_new(const LdgSketch *sketch, LdgCamera camera)
{
    LdgCels *cels = g_new(LdgCels, 1);
    *cels = (LdgCels){
        .sketch = ldg_sketch_ref(sketch),
        .camera = camera,
        .slides = g_array_new(FALSE, FALSE, sizeof(Slide)),
        .panes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_surface_destroy),
    };
    g_array_set_clear_func(cels->slides, clear_slide);
    LdgArea screen = {0, 0, camera.size.x * camera.density, camera.size.y * camera.density};
    uint32_t layers = has_animated_models(sketch->document) ? sketch->document->layers->len : 0;
    for (uint32_t layer = 0; layer < layers; layer++) {
        Search search = {cels, layer, ldg_sketch_pixel_view(sketch, layer, camera)};
        if (ldg_sketch_layer(sketch, layer)->visible)
            ldg_cutout_tree_visit(sketch->trees[layer], ldg_box_in_view(search.view, screen),
                                  add_slide, &search);
    }
    g_array_sort(cels->slides, compare_depths);
    return cels;
}

void ldg_cels_free(LdgCels *cels)
{
    g_array_unref(cels->slides);
    g_hash_table_unref(cels->panes);
    cairo_surface_destroy(cels->overlays);
    ldg_sketch_unref(cels->sketch);
    g_free(cels);
}

uint32_t ldg_cels_count(const LdgCels *cels)
{
    return cels->slides->len;
}

void ldg_cels_cover(LdgCels *cels, cairo_surface_t *overlays)
{
    cairo_surface_destroy(cels->overlays);
    cels->overlays = cairo_surface_reference(overlays);
}

/* ---- Drawing them ---- */

static cairo_surface_t *new_image(const LdgCels *cels, cairo_rectangle_int_t area)
{
    int density = cels->camera.density;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.width * density,
                                                        area.height * density);
    cairo_surface_set_device_scale(image, density, density);
    return image;
}

/* Of any layer, in the pixels of an area's image. */
static LdgView view_of(const LdgCels *cels, cairo_rectangle_int_t area, uint32_t layer)
{
    LdgView view = ldg_sketch_pixel_view(cels->sketch, layer, cels->camera);
    double density = cels->camera.density;
    LdgVector corner = {area.x * density, area.y * density};
    return (LdgView){ldg_view_to_world(view, corner), view.scale};
}

/* The layers from `first` on, and of that one what lies before `behind`. NULL if that is nothing.
 */
static cairo_surface_t *draw_unmoving(const LdgCels *cels, cairo_rectangle_int_t area,
                                      uint32_t first, const LdgCutout *behind)
{
    cairo_surface_t *front = new_image(cels, area);
    bool has_any = false;
    for (uint32_t layer = first; layer < cels->sketch->document->layers->len; layer++)
        has_any |= ldg_sketch_draw_unmoving(cels->sketch, layer, 1, layer == first ? behind : NULL,
                                            front, view_of(cels, area, layer));
    if (!has_any)
        g_clear_pointer(&front, cairo_surface_destroy);
    return front;
}

static void draw_cel(const LdgCels *cels, Slide *slide)
{
    cairo_surface_destroy(slide->cel.image);
    slide->cel.image = new_image(cels, slide->cel.area);
    ldg_fill_puppet(slide->cel.image, slide->puppet,
                    ldg_sketch_layer_tint(cels->sketch, slide->layer),
                    cels->sketch->document->filter, view_of(cels, slide->cel.area, slide->layer));
    cairo_t *cr = cairo_create(slide->cel.image);
    cairo_set_operator(cr, CAIRO_OPERATOR_ATOP);
    if (slide->front) {
        cairo_set_source_surface(cr, slide->front, 0, 0);
        cairo_paint(cr);
    }
    if (cels->overlays) {
        cairo_set_source_surface(cr, cels->overlays, -slide->cel.area.x, -slide->cel.area.y);
        cairo_paint(cr);
    }
    cairo_destroy(cr);
}

bool ldg_cels_advance(LdgCels *cels, uint32_t index, int64_t tick)
{
    Slide *slide = &g_array_index(cels->slides, Slide, index);
    g_autoptr(LdgPuppet) earlier = slide->puppet;
    slide->puppet =
        ldg_puppet_of_object(&slide->cutout->clip->object, tick, cels->sketch->pictures);
    if (earlier && ldg_puppets_match(earlier, slide->puppet))
        return false;
    if (!earlier)
        slide->front = draw_unmoving(cels, slide->cel.area, slide->layer, slide->cutout);
    draw_cel(cels, slide);
    return true;
}

LdgCel ldg_cels_get(const LdgCels *cels, uint32_t index)
{
    return g_array_index(cels->slides, Slide, index).cel;
}

/* ---- What lies in front of a character ---- */

static void *pane_key(const LdgCels *cels, uint32_t layer, cairo_rectangle_int_t area)
{
    size_t across = (size_t)cels->camera.size.x / PANE + 1;
    size_t down = (size_t)cels->camera.size.y / PANE + 1;
    return GSIZE_TO_POINTER((layer * down + (size_t)area.y / PANE) * across +
                            (size_t)area.x / PANE);
}

static LdgCel get_pane(LdgCels *cels, uint32_t layer, int column, int row)
{
    cairo_rectangle_int_t area = {column * PANE, row * PANE, PANE, PANE};
    void *key = pane_key(cels, layer, area), *image;
    if (!g_hash_table_lookup_extended(cels->panes, key, NULL, &image)) {
        image = draw_unmoving(cels, area, layer + 1, NULL);
        g_hash_table_insert(cels->panes, key, image);
    }
    return (LdgCel){area, image};
}

/* Makes the image of `front` when the first part that meets it comes. */
static void add_part(const LdgCels *cels, LdgCel *front, LdgCel part)
{
    cairo_rectangle_int_t a = front->area, b = part.area;
    if (!part.image || b.x >= a.x + a.width || a.x >= b.x + b.width || b.y >= a.y + a.height ||
        a.y >= b.y + b.height)
        return;
    if (!front->image) {
        int density = cels->camera.density;
        front->image = new_image(cels, a);
        cairo_surface_set_device_offset(front->image, -a.x * density, -a.y * density);
    }
    cairo_t *cr = cairo_create(front->image);
    cairo_set_source_surface(cr, part.image, b.x, b.y);
    cairo_paint(cr);
    cairo_destroy(cr);
}

cairo_surface_t *ldg_cels_draw_front(LdgCels *cels, uint32_t layer, LdgArea area)
{
    LdgCel front = {.image = NULL};
    if (layer + 1 >= cels->sketch->document->layers->len ||
        !find_shown_part(cels->camera, area, &front.area))
        return NULL;
    cairo_rectangle_int_t at = front.area;
    for (int row = at.y / PANE; row * PANE < at.y + at.height; row++)
        for (int column = at.x / PANE; column * PANE < at.x + at.width; column++)
            add_part(cels, &front, get_pane(cels, layer, column, row));
    for (guint i = 0; i < cels->slides->len; i++) {
        const Slide *slide = &g_array_index(cels->slides, Slide, i);
        if (slide->layer > layer)
            add_part(cels, &front, slide->cel);
    }
    return front.image;
}
