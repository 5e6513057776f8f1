#include "cels.h"

#include "loose_run.h"
#include "puppet.h"

#include <math.h>
#include <string.h>

#define PANE 64 /* the side of a square of the canvas whose front is drawn at once */

#define CLEARING_MARGIN 14 /* round a print, in the canvas's units */
#define CLEARING_CORE                                                                              \
    0.65                   /* the share of a clearing's radius that has no trace of the overlays   \
                            */
#define CLEARING_GAIN 4    /* it closes only as its print's last quarter fades */
#define SMALLEST_CLEARED 8 /* a narrower print is not worth a gap in a route */

typedef struct {
    LdgCel cel;
    const LdgCutout *cutout;
    uint32_t layer;
    cairo_surface_t *front; /* the layers that lie before it there; NULL if none does */
    LdgPuppet *puppet;      /* what the cel shows; NULL until it is advanced */

    /* Or else, with its front item as `cutout`: */
    LdgLooseRun *run;
    LdgShift shift; /* that the cel shows; all 0 until it is advanced */
} Slide;

/* A place in the order: just before a layer, or after one of its items with all its films. */
typedef struct {
    uint32_t layer;
    const LdgCutout *host; /* or NULL */
} Depth;

typedef struct {
    Depth depth;
    int column, row;
} Pane;

struct LdgCels {
    LdgSketch *sketch;
    LdgCamera camera;
    cairo_surface_t *overlays; /* or NULL */
    cairo_surface_t *bare;     /* or NULL */
    GArray *slides;
    GHashTable *panes; /* what lies in front of each Pane, or NULL for nothing */
};

static void clear_slide(void *data)
{
    Slide *slide = data;
    cairo_surface_destroy(slide->cel.image);
    cairo_surface_destroy(slide->front);
    ldg_puppet_free(slide->puppet);
    ldg_loose_run_free(slide->run);
}

static guint hash_pane(const void *key)
{
    const Pane *pane = key;
    return ((pane->depth.layer * 257 + (guint)pane->row) * 257 + (guint)pane->column) ^
           g_direct_hash(pane->depth.host);
}

static gboolean panes_equal(const void *a, const void *b)
{
    const Pane *one = a, *other = b;
    return one->depth.layer == other->depth.layer && one->depth.host == other->depth.host &&
           one->column == other->column && one->row == other->row;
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
    if (cutout->is_loose || !ldg_cutout_moves(cutout, search->view.scale) || cutout->item->hidden)
        return true;
    LdgCamera camera = search->cels->camera;
    LdgArea at =
        ldg_view_from_box((LdgView){search->view.origin, camera.zoom}, cutout->clip->object.bounds);
    Slide slide = {.cutout = cutout, .layer = search->layer};
    if (find_shown_part(camera, at, &slide.cel.area))
        g_array_append_val(search->cels->slides, slide);
    return true;
}

static void add_runs(LdgCels *cels, uint32_t layer, LdgBox box, LdgLooseState state)
{
    g_autoptr(GPtrArray) runs = ldg_sketch_list_runs(cels->sketch, layer, box, state);
    for (guint i = 0; i < runs->len; i++) {
        LdgLooseRun *run = runs->pdata[i];
        g_array_append_vals(cels->slides,
                            &(Slide){.cutout = run->front, .layer = layer, .run = run}, 1);
    }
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
    return ldg_cels_new_with(sketch, camera, (LdgLooseState){.holds_still = sketch->holds_still});
}

LdgCels *ldg_cels_new_with(const LdgSketch *sketch, LdgCamera camera, LdgLooseState state)
{
    LdgCels *cels = g_new(LdgCels, 1);
    *cels = (LdgCels){
        .sketch = ldg_sketch_ref(sketch),
        .camera = camera,
        .slides = g_array_new(FALSE, FALSE, sizeof(Slide)),
        .panes = g_hash_table_new_full(hash_pane, panes_equal, g_free,
                                       (GDestroyNotify)cairo_surface_destroy),
    };
    g_array_set_clear_func(cels->slides, clear_slide);
    LdgArea screen = {0, 0, camera.size.x * camera.density, camera.size.y * camera.density};
    bool has_clips = has_animated_models(sketch->document);
    for (uint32_t layer = 0; layer < sketch->document->layers->len; layer++) {
        if (!ldg_sketch_layer(sketch, layer)->visible)
            continue;
        Search search = {cels, layer, ldg_sketch_pixel_view(sketch, layer, camera)};
        LdgBox box = ldg_box_in_view(search.view, screen);
        add_runs(cels, layer, box, state);
        if (has_clips)
            ldg_cutout_tree_visit(sketch->trees[layer], box, add_slide, &search);
    }
    g_array_sort(cels->slides, compare_depths);
    return cels;
}

void ldg_cels_free(LdgCels *cels)
{
    g_array_unref(cels->slides);
    g_hash_table_unref(cels->panes);
    cairo_surface_destroy(cels->overlays);
    cairo_surface_destroy(cels->bare);
    ldg_sketch_unref(cels->sketch);
    g_free(cels);
}

const LdgSketch *ldg_cels_get_sketch(const LdgCels *cels)
{
    return cels->sketch;
}

LdgCamera ldg_cels_get_camera(const LdgCels *cels)
{
    return cels->camera;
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

static void cover(LdgCel cel, cairo_surface_t *front, int x, int y)
{
    cairo_t *cr = cairo_create(cel.image);
    cairo_set_operator(cr, CAIRO_OPERATOR_ATOP);
    cairo_set_source_surface(cr, front, x, y);
    cairo_paint(cr);
    cairo_destroy(cr);
}

static void draw_cel(const LdgCels *cels, Slide *slide)
{
    cairo_surface_destroy(slide->cel.image);
    slide->cel.image = new_image(cels, slide->cel.area);
    ldg_fill_puppet(slide->cel.image, slide->puppet,
                    ldg_sketch_layer_tint(cels->sketch, slide->layer),
                    cels->sketch->document->filter, view_of(cels, slide->cel.area, slide->layer));
    if (slide->front)
        cover(slide->cel, slide->front, 0, 0);
    if (cels->overlays)
        cover(slide->cel, cels->overlays, -slide->cel.area.x, -slide->cel.area.y);
}

static LdgCel get_pane(LdgCels *cels, Pane pane)
{
    cairo_rectangle_int_t area = {pane.column * PANE, pane.row * PANE, PANE, PANE};
    void *image;
    if (!g_hash_table_lookup_extended(cels->panes, &pane, NULL, &image)) {
        const LdgCutout *host = pane.depth.host;
        LdgCutout last = {.order = host ? host->order : 0, .rank = UINT32_MAX};
        image = draw_unmoving(cels, area, pane.depth.layer, host ? &last : NULL);
        g_hash_table_insert(cels->panes, g_memdup2(&pane, sizeof pane), image);
    }
    return (LdgCel){area, image};
}

/* What lies in front of it is kept in panes, since it may be anywhere. */
static void draw_run(LdgCels *cels, Slide *slide, int64_t tick)
{
    cairo_rectangle_int_t at = slide->cel.area;
    slide->cel.image = new_image(cels, at);
    ldg_loose_run_draw(slide->run, &slide->shift, tick, slide->cel.image,
                       view_of(cels, at, slide->layer));
    for (int row = at.y / PANE; row * PANE < at.y + at.height; row++) {
        for (int column = at.x / PANE; column * PANE < at.x + at.width; column++) {
            LdgCel pane = get_pane(cels, (Pane){{slide->layer, slide->cutout}, column, row});
            if (pane.image)
                cover(slide->cel, pane.image, pane.area.x - at.x, pane.area.y - at.y);
        }
    }
    if (cels->overlays)
        cover(slide->cel, cels->overlays, -at.x, -at.y);
}

static bool advance_run(LdgCels *cels, Slide *slide, int64_t tick)
{
    LdgShift shift = ldg_sequence_shift(slide->run->sequence, tick);
    if (!slide->run->has_clips && memcmp(&shift, &slide->shift, sizeof shift) == 0)
        return false;
    slide->shift = shift;
    g_clear_pointer(&slide->cel.image, cairo_surface_destroy);
    LdgView view = ldg_sketch_pixel_view(cels->sketch, slide->layer, cels->camera);
    LdgArea at = ldg_view_from_box((LdgView){view.origin, cels->camera.zoom},
                                   ldg_shift_box(&shift, slide->run->extent));
    if (find_shown_part(cels->camera, at, &slide->cel.area))
        draw_run(cels, slide, tick);
    return true;
}

bool ldg_cels_advance(LdgCels *cels, uint32_t index, int64_t tick)
{
    Slide *slide = &g_array_index(cels->slides, Slide, index);
    if (slide->run)
        return advance_run(cels, slide, tick);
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

/* ---- What lies in front of a character or a print ---- */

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

static bool lies_before(const Slide *slide, Depth depth)
{
    if (slide->layer != depth.layer)
        return slide->layer > depth.layer;
    return !depth.host || slide->cutout->order > depth.host->order;
}

static cairo_surface_t *draw_front(LdgCels *cels, Depth depth, cairo_rectangle_int_t at)
{
    LdgCel front = {at, NULL};
    for (int row = at.y / PANE; row * PANE < at.y + at.height; row++)
        for (int column = at.x / PANE; column * PANE < at.x + at.width; column++)
            add_part(cels, &front, get_pane(cels, (Pane){depth, column, row}));
    for (guint i = 0; i < cels->slides->len; i++) {
        const Slide *slide = &g_array_index(cels->slides, Slide, i);
        if (lies_before(slide, depth))
            add_part(cels, &front, slide->cel);
    }
    return front.image;
}

cairo_surface_t *ldg_cels_draw_front(LdgCels *cels, uint32_t layer, LdgArea area)
{
    cairo_rectangle_int_t at;
    if (layer + 1 >= cels->sketch->document->layers->len ||
        !find_shown_part(cels->camera, area, &at))
        return NULL;
    return draw_front(cels, (Depth){layer + 1, NULL}, at);
}

LdgCel ldg_cels_draw_on(LdgCels *cels, uint32_t layer, const LdgCutout *host,
                        const LdgTexturedMesh *mesh)
{
    LdgCel cel = {.image = NULL};
    LdgView view = ldg_sketch_pixel_view(cels->sketch, layer, cels->camera);
    LdgArea area = ldg_view_from_box((LdgView){view.origin, cels->camera.zoom}, mesh->mesh.bounds);
    if (!find_shown_part(cels->camera, area, &cel.area))
        return cel;
    cel.image = new_image(cels, cel.area);
    ldg_draw_meshes(cel.image, &(LdgTintedMesh){mesh, ldg_sketch_layer_tint(cels->sketch, layer)},
                    1, cels->sketch->document->filter, view_of(cels, cel.area, layer));
    cairo_surface_t *front = draw_front(cels, (Depth){layer, host}, cel.area);
    if (front)
        cover(cel, front, -cel.area.x, -cel.area.y);
    cairo_surface_destroy(front);
    return cel;
}

/* ---- Clearings ---- */

void ldg_cels_keep_bare(LdgCels *cels, cairo_surface_t *scenery)
{
    LdgVector size = cels->camera.size;
    cairo_surface_destroy(cels->bare);
    cels->bare = new_image(cels, (cairo_rectangle_int_t){0, 0, (int)size.x, (int)size.y});
    cairo_t *cr = cairo_create(cels->bare);
    cairo_set_source_surface(cr, scenery, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
}

static double find_most_opacity(cairo_surface_t *image)
{
    cairo_surface_flush(image);
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image);
    int count = cairo_image_surface_get_stride(image) / 4 * cairo_image_surface_get_height(image);
    uint32_t most = 0;
    for (int i = 0; i < count; i++)
        most = MAX(most, pixels[i] >> 24);
    return most / 255.0;
}

static void fade_to_oval(LdgCel cel, double opacity)
{
    cairo_t *cr = cairo_create(cel.image);
    cairo_scale(cr, cel.area.width / 2.0, cel.area.height / 2.0);
    cairo_pattern_t *oval = cairo_pattern_create_radial(1, 1, 0, 1, 1, 1);
    cairo_pattern_add_color_stop_rgba(oval, CLEARING_CORE, 0, 0, 0, opacity);
    cairo_pattern_add_color_stop_rgba(oval, 1, 0, 0, 0, 0);
    cairo_set_source(cr, oval);
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_IN);
    cairo_paint(cr);
    cairo_pattern_destroy(oval);
    cairo_destroy(cr);
}

static bool has_overlays_in(const LdgCels *cels, cairo_rectangle_int_t area)
{
    LdgCel part = {area, new_image(cels, area)};
    cairo_t *cr = cairo_create(part.image);
    cairo_set_source_surface(cr, cels->overlays, -area.x, -area.y);
    cairo_paint(cr);
    cairo_destroy(cr);
    bool has_any = find_most_opacity(part.image) > 0;
    cairo_surface_destroy(part.image);
    return has_any;
}

LdgCel ldg_cels_draw_clearing(const LdgCels *cels, LdgCel print)
{
    cairo_rectangle_int_t at = print.area;
    LdgCel clearing = {{at.x - CLEARING_MARGIN, at.y - CLEARING_MARGIN,
                        at.width + 2 * CLEARING_MARGIN, at.height + 2 * CLEARING_MARGIN},
                       NULL};
    if (!cels->bare || !cels->overlays || at.width < SMALLEST_CLEARED ||
        !has_overlays_in(cels, clearing.area))
        return clearing;
    LdgVector size = cels->camera.size;
    add_part(cels, &clearing, (LdgCel){{0, 0, (int)size.x, (int)size.y}, cels->bare});
    for (guint i = 0; i < cels->slides->len; i++)
        add_part(cels, &clearing, g_array_index(cels->slides, Slide, i).cel);
    cairo_surface_set_device_offset(clearing.image, 0, 0);
    fade_to_oval(clearing, fmin(CLEARING_GAIN * find_most_opacity(print.image), 1));
    return clearing;
}
