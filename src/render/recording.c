#include "recording.h"

#include "fan.h"
#include "files.h"
#include "gif.h"
#include "image.h"
#include "messages.h"
#include "overlay.h"
#include "stirring.h"

#define PAPER 0xf6f5f4ff /* shows where the level is clear */
#define MOST_STUDIED 48  /* frames that the palette is chosen from */
#define MOST_PARTS 64    /* of a frame that are drawn one by one */

typedef struct {
    const LdgStoryboard *board;
    LdgPictures *pictures;
    const LdgProgress *progress;
    cairo_surface_t *scene, *image; /* the second has the paper and the overlays too */
    LdgView view;                   /* of the scene */
    cairo_region_t *stirring;       /* in the scene; NULL before the first */
    int drawn, to_draw;
} Studio;

static void draw_overlays(cairo_t *cr, const LdgStoryboard *board, const LdgCharacter *alone,
                          LdgStoryFrame frame)
{
    const LdgContents *contents = ldg_level_contents(board->level);
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgCharacter *character = &contents->characters[i];
        if (alone && character != alone)
            continue;
        if (board->request.has_sight)
            ldg_draw_sight(cr, board->level, character, frame.tick, frame.view);
        if (board->request.has_routes)
            ldg_draw_route(cr, board->level, i, LDG_EMPHASIS_NORMAL, frame.view);
    }
    if (board->request.has_markers)
        ldg_draw_markers(cr, board->level, frame.view);
}

static bool has_moved(const Studio *studio, LdgView view)
{
    return !studio->stirring || view.origin.x != studio->view.origin.x ||
           view.origin.y != studio->view.origin.y;
}

/* While the view stands, it draws only what stirs now or did before. */
static void update_scene(Studio *studio, const LdgStaging *staging, LdgView view)
{
    const LdgStoryboard *board = studio->board;
    cairo_region_t *stirring =
        ldg_find_stirring(board->level, staging, view, board->width, board->height);
    cairo_region_t *stale = cairo_region_copy(stirring);
    if (studio->stirring)
        cairo_region_union(stale, studio->stirring);
    if (has_moved(studio, view) || cairo_region_num_rectangles(stale) > MOST_PARTS)
        cairo_region_union_rectangle(stale,
                                     &(cairo_rectangle_int_t){0, 0, board->width, board->height});
    for (int i = 0; i < cairo_region_num_rectangles(stale); i++) {
        cairo_rectangle_int_t part;
        cairo_region_get_rectangle(stale, i, &part);
        ldg_redraw_staged_part(studio->scene, part, board->level, studio->pictures, staging, view);
    }
    cairo_region_destroy(stale);
    cairo_region_destroy(studio->stirring);
    studio->stirring = stirring;
    studio->view = view;
}

static bool draw_frame(Studio *studio, LdgStoryFrame frame, GError **error)
{
    ldg_progress_report(studio->progress, _("Recording"),
                        (double)studio->drawn++ / studio->to_draw);
    if (ldg_progress_cancelled(studio->progress, error))
        return false;

    const LdgStoryboard *board = studio->board;
    const LdgRecordingRequest *request = &board->request;
    bool is_lap = request->ticks == 0;
    LdgStaging staging = {.tick = frame.tick,
                          .alone = is_lap && !request->has_others ? request->character : NULL,
                          .loop_start = request->first_tick,
                          .loop_ticks = is_lap ? board->ticks : 0};
    update_scene(studio, &staging, frame.view);

    cairo_t *cr = cairo_create(studio->image);
    ldg_pen_set_color(cr, PAPER);
    cairo_paint(cr);
    cairo_set_source_surface(cr, studio->scene, 0, 0);
    cairo_paint(cr);
    draw_overlays(cr, board, staging.alone, frame);
    cairo_destroy(cr);
    return true;
}

static LdgPalette *choose_palette(Studio *studio, int count, GError **error)
{
    g_autoptr(LdgPalette) palette = ldg_palette_new();
    for (int i = 0; i < count; i++) {
        int index = i * studio->board->frame_count / count;
        if (!draw_frame(studio, ldg_storyboard_frame(studio->board, index), error))
            return NULL;
        ldg_palette_study(palette, studio->image);
    }
    ldg_palette_choose(palette);
    return g_steal_pointer(&palette);
}

static GBytes *encode(Studio *studio, GError **error)
{
    const LdgStoryboard *board = studio->board;
    int studied = MIN(board->frame_count, MOST_STUDIED);
    studio->to_draw = studied + board->frame_count;
    g_autoptr(LdgPalette) palette = choose_palette(studio, studied, error);
    if (!palette)
        return NULL;
    g_autoptr(LdgGif) gif = ldg_gif_new(board->width, board->height, palette);
    for (int i = 0; i < board->frame_count; i++) {
        LdgStoryFrame frame = ldg_storyboard_frame(board, i);
        if (!draw_frame(studio, frame, error) ||
            !ldg_gif_add(gif, studio->image, frame.hundredths, error))
            return NULL;
    }
    return ldg_gif_finish(gif, error);
}

bool ldg_record_gif(const LdgStoryboard *storyboard, LdgPictures *pictures, const char *path,
                    const LdgProgress *progress, GError **error)
{
    Studio studio = {.board = storyboard,
                     .pictures = pictures,
                     .progress = progress,
                     .image = ldg_image_new(storyboard->width, storyboard->height, error)};
    if (studio.image)
        studio.scene = ldg_image_new(storyboard->width, storyboard->height, error);
    g_autoptr(GBytes) bytes = studio.scene ? encode(&studio, error) : NULL;
    g_clear_pointer(&studio.stirring, cairo_region_destroy);
    g_clear_pointer(&studio.scene, cairo_surface_destroy);
    g_clear_pointer(&studio.image, cairo_surface_destroy);
    if (!bytes || ldg_progress_cancelled(progress, error))
        return ldg_blame_file(error, path);
    return ldg_save_file(path, bytes, error);
}
