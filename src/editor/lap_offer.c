#include "lap_offer.h"

#include "fixed.h"
#include "pen.h"
#include "scenery.h"

#include <math.h>

#define SEEDS_IN_A_ROUND 1000 /* more than one search tries */
#define BORDER 7.0            /* round the laps, in GTK's units */
#define CLOSEST_ZOOM 0.5

typedef struct {
    LdgDocument *document;
    LdgItem *character;
    LdgSurvey *earlier; /* or NULL */
    LdgSketch *sketch;
    LdgCamera frame;
} Order;

static void free_order(void *data)
{
    Order *order = data;
    ldg_document_unref(order->document);
    ldg_item_unref(order->character);
    g_clear_pointer(&order->earlier, ldg_survey_unref);
    ldg_sketch_unref(order->sketch);
    g_free(order);
}

static GPtrArray *find_trials(const Order *order, const LdgProgress *progress, GError **error)
{
    LdgSurveyRequest request = {
        order->document, order->character->id, NULL, {order->earlier, NULL}};
    g_autoptr(LdgSurvey) survey = ldg_survey_take(&request, progress, error);
    return survey ? ldg_patrol_offer_trials(survey, order->character, LDG_OFFERED_LAPS, progress,
                                            error)
                  : NULL;
}

static LdgCamera frame_trials(LdgCamera camera, const GPtrArray *trials)
{
    LdgBox box = LDG_EMPTY_BOX;
    for (guint i = 0; i < trials->len; i++) {
        const GArray *track = ((const LdgTrial *)trials->pdata[i])->track;
        for (guint tick = 0; tick < track->len; tick++) {
            LdgPoint place = g_array_index(track, LdgFrame, tick).position;
            box = ldg_box_union(box, ldg_box_between(place, place));
        }
    }
    LdgVector low = {ldg_in_pixels(box.left), ldg_in_pixels(box.top)};
    LdgVector high = {ldg_in_pixels(box.right), ldg_in_pixels(box.bottom)};
    camera.middle = (LdgVector){(low.x + high.x) / 2, (low.y + high.y) / 2};
    camera.zoom = fmin(CLOSEST_ZOOM, fmin((camera.size.x - 2 * BORDER) / (high.x - low.x + 1),
                                          (camera.size.y - 2 * BORDER) / (high.y - low.y + 1)));
    return camera;
}

static cairo_surface_t *draw_scenery(const LdgSketch *sketch, LdgCamera camera)
{
    LdgView view = ldg_camera_pixel_view(camera);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)camera.size.x * camera.density,
                                   (int)camera.size.y * camera.density);
    ldg_draw_background(image, &sketch->document->background, view);
    for (uint32_t i = 0; i < sketch->document->layers->len; i++)
        if (ldg_sketch_layer_is_fixed(sketch, i))
            ldg_sketch_draw_layers(sketch, i, 1, image, view);
    cairo_surface_flush(image);
    cairo_surface_set_device_scale(image, camera.density, camera.density);
    return image;
}

static int32_t wished_lap(const LdgDocument *document, const LdgItem *character)
{
    LdgWishes wishes = ldg_character_wishes(document, character);
    return ldg_wishes_get(&wishes, LDG_WISH_LAP);
}

static uint32_t count_as_wished(const Order *order, const GPtrArray *trials)
{
    uint32_t count = 0;
    for (guint i = 0; i < trials->len; i++)
        count += wished_lap(order->document, ((const LdgTrial *)trials->pdata[i])->character) ==
                 wished_lap(order->document, order->character);
    return count;
}

static void run(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    const Order *order = data;
    GError *error = NULL;
    GPtrArray *trials = find_trials(order, &(LdgProgress){.cancellable = cancellable}, &error);
    if (!trials) {
        g_task_return_error(task, error);
        return;
    }
    LdgCamera camera = frame_trials(order->frame, trials);
    LdgLapOffer offer = {trials, count_as_wished(order, trials),
                         draw_scenery(order->sketch, camera), ldg_camera_view(camera)};
    g_task_return_pointer(task, g_memdup2(&offer, sizeof offer),
                          (GDestroyNotify)ldg_lap_offer_free);
}

void ldg_lap_offer_make_async(LdgSession *session, const LdgItem *character, uint32_t round,
                              LdgCamera frame, GCancellable *cancellable,
                              GAsyncReadyCallback callback, void *data)
{
    const LdgSurvey *earlier = ldg_surveyor_get_survey(ldg_session_get_surveyor(session));
    Order order = {ldg_document_ref(ldg_session_get_kept_document(session)),
                   ldg_item_copy(character), earlier ? ldg_survey_ref(earlier) : NULL,
                   ldg_sketch_ref(ldg_session_get_sketch(session)), frame};
    order.character->character->patrol.seed += round * SEEDS_IN_A_ROUND;
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_memdup2(&order, sizeof order), free_order);
    g_task_run_in_thread(task, run);
}

LdgLapOffer *ldg_lap_offer_make_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

static bool has_one_like(const LdgLapOffer *offer, const LdgTrial *trial)
{
    LdgLapFigures a = ldg_lap_figures(trial->character->character->patrol.lap);
    for (guint i = 0; i < offer->trials->len; i++) {
        const LdgTrial *other = offer->trials->pdata[i];
        LdgLapFigures b = ldg_lap_figures(other->character->character->patrol.lap);
        if (a.ground == b.ground && a.stops == b.stops && a.jumps == b.jumps &&
            a.drops == b.drops && a.climbs == b.climbs)
            return true;
    }
    return false;
}

bool ldg_lap_offer_has_news(const LdgLapOffer *offer, const LdgLapOffer *earlier)
{
    for (guint i = 0; i < offer->trials->len; i++)
        if (!has_one_like(earlier, offer->trials->pdata[i]))
            return true;
    return false;
}

void ldg_lap_offer_free(LdgLapOffer *offer)
{
    g_ptr_array_unref(offer->trials);
    cairo_surface_destroy(offer->scenery);
    g_free(offer);
}
