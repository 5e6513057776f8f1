#include "go_to_item.h"

#include "bench.h"
#include "canvas.h"
#include "item_geometry.h"

#define LEAST_ZOOM 0.5

/* Where the camera has to be for a place in a layer to show at its middle. */
static double aim(double camera, LdgFixed from, LdgFixed to, LdgScale parallax)
{
    double middle = ((double)from + to) / 2 / LDG_PIXEL;
    return parallax ? middle * LDG_SCALE_ONE / parallax : camera;
}

void ldg_go_to_item(LdgBench *bench, LdgId id)
{
    const LdgDocument *document = ldg_session_get_document(ldg_bench_get_session(bench));
    LdgLocation location;
    const LdgItem *item = ldg_document_locate(document, id, &location);
    if (!item)
        return;
    const LdgDocumentLayer *layer = ldg_document_layer(document, location.layer);
    LdgBox box = ldg_item_bounds(document, item);
    LdgCamera camera = ldg_bench_get_camera(bench);
    camera.zoom = MIN(camera.zoom, ldg_camera_reveal(camera, box).zoom);
    camera.middle = (LdgVector){aim(camera.middle.x, box.left, box.right, layer->parallax_x),
                                aim(camera.middle.y, box.top, box.bottom, layer->parallax_y)};
    ldg_canvas_glide(LDG_CANVAS(ldg_bench_get_canvas(bench)), camera);
}

void ldg_go_to_place(LdgBench *bench, LdgPoint place)
{
    LdgCamera camera = ldg_bench_get_camera(bench);
    camera.zoom = MAX(camera.zoom, LEAST_ZOOM);
    camera.middle = (LdgVector){(double)place.x / LDG_PIXEL, (double)place.y / LDG_PIXEL};
    ldg_canvas_glide(LDG_CANVAS(ldg_bench_get_canvas(bench)), camera);
}
