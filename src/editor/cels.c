#include "cels.h"

#include "puppet.h"

#include <math.h>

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

static bool add_slide(const LdgCutout *cutout, void *data)
{
    const Search *search = data;
    if (!ldg_cutout_moves(cutout, search->view.scale) || cutout->item->hidden)
        return true;
    LdgCamera camera = search->cels->camera;
    LdgArea at =
        ldg_view_from_box((LdgView){search->view.origin, camera.zoom}, cutout->clip->object.bounds);
    double left = fmax(floor(at.left) - 1, 0), right = fmin(ceil(at.right) + 1, camera.size.x);
    double top = fmax(floor(at.top) - 1, 0), bottom = fmin(ceil(at.bottom) + 1, camera.size.y);
    if (right <= left || bottom <= top)
        return true;
    Slide slide = {.cel.area = {(int)left, (int)top, (int)(right - left), (int)(bottom - top)},
                   .cutout = cutout,
                   .layer = search->layer};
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
    *cels =
        (LdgCels){ldg_sketch_ref(sketch), camera, NULL, g_array_new(FALSE, FALSE, sizeof(Slide))};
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

static cairo_surface_t *new_image(const LdgCels *cels, const Slide *slide)
{
    int density = cels->camera.density;
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, slide->cel.area.width * density, slide->cel.area.height * density);
    cairo_surface_set_device_scale(image, density, density);
    return image;
}

/* Of any layer, in the pixels of a slide's image. */
static LdgView view_of(const LdgCels *cels, const Slide *slide, uint32_t layer)
{
    LdgView view = ldg_sketch_pixel_view(cels->sketch, layer, cels->camera);
    double density = cels->camera.density;
    LdgVector corner = {slide->cel.area.x * density, slide->cel.area.y * density};
    return (LdgView){ldg_view_to_world(view, corner), view.scale};
}

static cairo_surface_t *draw_front(const LdgCels *cels, const Slide *slide)
{
    cairo_surface_t *front = new_image(cels, slide);
    bool has_any = false;
    for (uint32_t layer = slide->layer; layer < cels->sketch->document->layers->len; layer++)
        has_any |= ldg_sketch_draw_unmoving(cels->sketch, layer, 1,
                                            layer == slide->layer ? slide->cutout : NULL, front,
                                            view_of(cels, slide, layer));
    if (!has_any)
        g_clear_pointer(&front, cairo_surface_destroy);
    return front;
}

static void draw_cel(const LdgCels *cels, Slide *slide)
{
    cairo_surface_destroy(slide->cel.image);
    slide->cel.image = new_image(cels, slide);
    ldg_fill_puppet(slide->cel.image, slide->puppet,
                    ldg_sketch_layer_tint(cels->sketch, slide->layer),
                    cels->sketch->document->filter, view_of(cels, slide, slide->layer));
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
        slide->front = draw_front(cels, slide);
    draw_cel(cels, slide);
    return true;
}

LdgCel ldg_cels_get(const LdgCels *cels, uint32_t index)
{
    return g_array_index(cels->slides, Slide, index).cel;
}
