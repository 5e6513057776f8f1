#include "viewer.h"

#include "cast.h"

#include "frames.h"

#define PAN_FRAMES 60
#define PAN_STEP 16.0 /* of the canvas, in each frame */

static void ignore(void *data G_GNUC_UNUSED)
{
}

Viewer viewer_open(const LdgDocument *document, LdgCamera camera)
{
    LdgSession *session = ldg_session_new_for_document(document, NULL, NULL);
    return (Viewer){
        session, ldg_tile_cache_new(ldg_session_get_sketch(session), ignore, NULL),
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)camera.size.x, (int)camera.size.y)};
}

void viewer_draw(const Viewer *viewer, LdgCamera camera)
{
    const LdgSketch *sketch = ldg_session_get_sketch(viewer->session);
    g_array_unref(ldg_list_actors(sketch->document, ldg_session_get_revision(viewer->session)));
    ldg_tile_cache_set_sketch(viewer->tiles, sketch);
    while (ldg_tile_cache_prepare(viewer->tiles, camera) > 0)
        g_main_context_iteration(NULL, TRUE);
    ldg_draw_background(viewer->screen, &sketch->document->background,
                        ldg_camera_pixel_view(camera));
    cairo_t *cr = cairo_create(viewer->screen);
    ldg_tile_cache_paint(viewer->tiles, cr, camera);
    cairo_destroy(cr);
}

void await_quiet(void)
{
    for (double before = 0; cpu_ms() - before > 1;) {
        before = cpu_ms();
        g_usleep(G_USEC_PER_SEC / 10);
        while (g_main_context_iteration(NULL, FALSE))
            continue;
    }
}

double viewer_time_pan(Viewer *viewer, LdgCamera middle)
{
    LdgCamera camera = ldg_camera_pan(middle, (LdgVector){PAN_STEP * PAN_FRAMES / 2, 0});
    ldg_tile_cache_free(viewer->tiles);
    viewer->tiles = ldg_tile_cache_new(ldg_session_get_sketch(viewer->session), ignore, NULL);
    viewer_draw(viewer, camera);
    await_quiet();
    double start = cpu_ms();
    for (int i = 0; i < PAN_FRAMES; i++) {
        camera = ldg_camera_pan(camera, (LdgVector){-PAN_STEP, 0});
        viewer_draw(viewer, camera);
    }
    await_quiet();
    return (cpu_ms() - start) / PAN_FRAMES;
}
