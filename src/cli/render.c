#include "command.h"

#include "choice.h"
#include "compile.h"
#include "coverage.h"
#include "definition_art.h"
#include "excerpt.h"
#include "fan.h"
#include "fixed.h"
#include "image.h"
#include "likeness.h"
#include "overlay.h"
#include "paint_overlay.h"
#include "paths.h"
#include "pen.h"
#include "reach_overlay.h"
#include "render_gif.h"
#include "routes.h"
#include "scene.h"
#include "survey.h"
#include "wording.h"

#include <math.h>

#define DEFAULT_SIDE 4096.0 /* a whole level is shrunk to this, unless --scale is given */
#define LEAST_SCALE 0.0001
#define MOST_SCALE 1000.0
#define FURTHEST (2.0 * LDG_WORLD_EXTENT / LDG_PIXEL)
#define EMPTY_REGION ((LdgArea){0, 0, 640, 360})

typedef struct {
    bool has_region;
    LdgArea region;
    double scale; /* 0 if it was not given */
    gint64 tick;
    gboolean routes, markers, sight, coverage, paint;
    char *reach, *compare; /* a character and a kind, or NULL */
    gboolean links;
    LdgSurvey *survey, *comparison; /* of those two */
    bool is_gif;
    LdgGifOptions gif;
    LdgRecordingRequest recording;
} Request;

static void clear_request(Request *request)
{
    g_free(request->reach);
    g_free(request->compare);
    ldg_gif_options_clear(&request->gif);
    g_clear_pointer(&request->survey, ldg_survey_unref);
    g_clear_pointer(&request->comparison, ldg_survey_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static bool parse_region(const char *text, LdgArea *region)
{
    double n[4];
    if (!ldg_parse_numbers(text, n, 4))
        return false;
    *region = (LdgArea){n[0], n[1], n[0] + n[2], n[1] + n[3]};
    return region->right > region->left && region->bottom > region->top &&
           fmin(region->left, region->top) >= -FURTHEST &&
           fmax(region->right, region->bottom) <= FURTHEST;
}

static bool parse_recording(const LdgCommand *command, Request *request)
{
    LdgRecordingRequest *recording = &request->recording;
    *recording = ldg_default_recording_request();
    recording->first_tick = request->tick;
    recording->scale = request->scale;
    recording->has_routes = request->routes;
    recording->has_markers = request->markers;
    recording->has_sight = request->sight;
    if (request->has_region)
        recording->framing = LDG_FRAMING_REGION;
    return ldg_gif_options_parse(command, &request->gif, recording);
}

/* Takes the options that depend on whether `out` is a PNG or a GIF. */
static bool parse_form(const LdgCommand *command, const char *out, Request *request)
{
    request->is_gif = ldg_path_has_ending(out, ".gif");
    if (!request->is_gif && !ldg_path_has_ending(out, ".png"))
        ldg_command_misuse(command, _("the picture's name must end in .png or .gif"));
    else if (request->is_gif && (request->reach || request->coverage))
        ldg_command_misuse(command, _("--reach and --coverage are only for a PNG"));
    else if (request->is_gif && request->paint)
        ldg_command_misuse(command, _("--paint is only for a PNG"));
    else if (!request->is_gif && ldg_gif_options_are_given(&request->gif))
        ldg_command_misuse(
            command,
            _("--character, --ticks, --follow, --others, --size and --fps are only for a GIF"));
    else
        return !request->is_gif || parse_recording(command, request);
    return false;
}

static bool parse_request(const LdgCommand *command, int argc, char **argv, Request *request)
{
    g_autofree char *region = NULL;
    g_autofree char *scale = NULL;
    g_autofree char *tick = NULL;
    const GOptionEntry options[] = {
        {"region", 0, 0, G_OPTION_ARG_STRING, &region,
         N_("The part to draw, in the level's pixels (default: all of it)"), N_("X,Y,W,H")},
        {"scale", 0, 0, G_OPTION_ARG_STRING, &scale,
         N_("The picture's pixels for each of the level's (default: 1)"), "S"},
        {"tick", 0, 0, G_OPTION_ARG_STRING, &tick,
         N_("The moment to show, in sixtieths of a second (default: 0)"), "N"},
        {"routes", 0, 0, G_OPTION_ARG_NONE, &request->routes, N_("Draw each saved patrol"), NULL},
        {"markers", 0, 0, G_OPTION_ARG_NONE, &request->markers,
         N_("Draw the markers and their names"), NULL},
        {"paint", 0, 0, G_OPTION_ARG_NONE, &request->paint,
         N_("Mark the painted ground in each receiver's colour"), NULL},
        {"reach", 0, 0, G_OPTION_ARG_FILENAME, &request->reach,
         N_("Draw where this character can go"), N_("NAME")},
        {"links", 0, 0, G_OPTION_ARG_NONE, &request->links,
         N_("With --reach: draw its jumps and drops"), NULL},
        {"compare", 0, 0, G_OPTION_ARG_FILENAME, &request->compare,
         N_("With --reach: compare it with this kind, from the same start"), N_("KIND")},
        {"sight", 0, 0, G_OPTION_ARG_NONE, &request->sight,
         N_("Draw each cone of sight at that moment"), NULL},
        {"coverage", 0, 0, G_OPTION_ARG_NONE, &request->coverage,
         N_("Mark the space and the ground that no character ever sees"), NULL},
        {"character", 0, 0, G_OPTION_ARG_FILENAME, &request->gif.character,
         N_("For a GIF: whose lap to record (default: the only character's)"), N_("NAME")},
        {"ticks", 0, 0, G_OPTION_ARG_STRING, &request->gif.ticks,
         N_("For a GIF: record so many ticks from --tick, instead of a lap"), "N"},
        {"follow", 0, 0, G_OPTION_ARG_NONE, &request->gif.follows,
         N_("For a GIF: move the view with the character"), NULL},
        {"others", 0, 0, G_OPTION_ARG_NONE, &request->gif.has_others,
         N_("For a GIF of a lap: show the other characters too"), NULL},
        {"size", 0, 0, G_OPTION_ARG_STRING, &request->gif.size,
         N_("For a GIF: the most pixels across and down (default: 960x540, or 480x270 to follow)"),
         N_("WxH")},
        {"fps", 0, 0, G_OPTION_ARG_STRING, &request->gif.rate,
         N_("For a GIF: its frames in a second, up to 30 (default: 30, or 20 to follow)"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, options, argc, argv))
        return false;

    request->has_region = region != NULL;
    if (region && !parse_region(region, &request->region))
        ldg_command_misuse(command,
                           _("--region takes X,Y,W,H, such as 0,0,800,450, with a size above 0 and "
                             "within %.0f px of the origin; not \"%s\""),
                           FURTHEST, region);
    else if (scale && !(ldg_parse_numbers(scale, &request->scale, 1) &&
                        request->scale >= LEAST_SCALE && request->scale <= MOST_SCALE))
        ldg_command_misuse(command, _("--scale takes a number from 0.0001 to 1000; not \"%s\""),
                           scale);
    else if (tick &&
             !g_ascii_string_to_signed(tick, 10, G_MININT64, G_MAXINT64, &request->tick, NULL))
        ldg_command_misuse(command, _("--tick takes a whole number; not \"%s\""), tick);
    else if (!request->reach && (request->links || request->compare))
        ldg_command_misuse(command, _("--links and --compare need --reach NAME"));
    else
        return parse_form(command, argv[2], request);
    return false;
}

/* Its bounds, and wherever a character goes: the same region at every tick. */
static LdgArea whole_region(const LdgLevel *level)
{
    const LdgContents *contents = ldg_level_contents(level);
    LdgBox box = contents->bounds;
    for (uint32_t i = 0; i < contents->character_count; i++)
        box = ldg_box_union(box, ldg_character_range(level, &contents->characters[i]));
    if (ldg_box_is_empty(box))
        return EMPTY_REGION;
    LdgArea area = ldg_view_from_box((LdgView){.scale = 1}, box);
    return (LdgArea){floor(area.left), floor(area.top), ceil(area.right), ceil(area.bottom)};
}

static cairo_surface_t *new_image(const Request *request, const LdgLevel *level, LdgView *view,
                                  GError **error)
{
    LdgArea region = request->has_region ? request->region : whole_region(level);
    double across = region.right - region.left, down = region.bottom - region.top;
    double scale = request->scale;
    if (scale == 0)
        scale = request->has_region ? 1 : DEFAULT_SIDE / fmax(DEFAULT_SIDE, fmax(across, down));
    *view = (LdgView){{region.left, region.top}, scale};

    cairo_surface_t *image =
        ldg_image_new(fmax(1, round(across * scale)), fmax(1, round(down * scale)), error);
    if (!image)
        ldg_command_advise(error, _("give a smaller --scale or --region"));
    return image;
}

static void draw_coverage(cairo_t *cr, const LdgLevel *level, const char *name, LdgView view)
{
    LdgArea clip = ldg_pen_area(cr, 0);
    LdgVector end = ldg_view_to_world(view, (LdgVector){clip.right, clip.bottom});
    g_autoptr(LdgCoverage) coverage =
        ldg_coverage_new(level, (LdgArea){view.origin.x, view.origin.y, end.x, end.y}, view.scale,
                         LDG_COVERAGE_WORK, NULL);
    ldg_draw_coverage(cr, coverage, view);
    if (coverage->is_rough)
        g_printerr(_("%s: warning: there are too many laps to follow closely, so what is seen only "
                     "briefly may be marked; give a smaller --region\n"),
                   name);
}

static void draw_paint(cairo_surface_t *image, const LdgDocument *document, const char *name,
                       LdgView view)
{
    g_autoptr(LdgLevel) overlay = ldg_document_compile_overlay(document);
    if (overlay)
        ldg_draw_paint_overlay(image, overlay, view);
    if (!overlay || ldg_level_contents(overlay)->lacks_paint)
        g_printerr(_("%s: warning: there is too much paint to mark it all\n"), name);
}

static void draw(cairo_surface_t *image, const Request *request, const LdgLevel *level,
                 const char *path, const LdgDocument *document, LdgView view)
{
    const LdgContents *contents = ldg_level_contents(level);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    g_auto(GStrv) warnings = ldg_pictures_load_all(pictures, contents);
    g_autofree char *name = g_filename_display_name(path);
    ldg_command_warn(path, warnings);
    ldg_draw_scene(image, level, pictures, request->tick, view);
    if (request->paint)
        draw_paint(image, document, name, view);

    cairo_t *cr = cairo_create(image);
    if (request->coverage)
        draw_coverage(cr, level, name, view);
    if ((request->sight || request->coverage) && !ldg_level_has_sight(level))
        g_printerr(_("%s: warning: no character's kind has a range of sight\n"), name);
    for (uint32_t i = 0; request->sight && i < contents->character_count; i++)
        ldg_draw_sight(cr, level, &contents->characters[i], request->tick, view);
    LdgReachOverlay reach =
        ldg_reach_overlay_of(request->survey, request->comparison, request->links);
    if (reach.stages)
        ldg_print_stages(reach.stages);
    LdgLinkCount links = ldg_draw_reach(cr, &reach, view);
    if (links.drawn < links.in_view)
        g_printerr(_("%s: drew %u of %u links; a larger --scale has room for more\n"), name,
                   links.drawn, links.in_view);
    for (uint32_t i = 0; request->routes && i < contents->character_count; i++)
        ldg_draw_route(cr, level, i, LDG_EMPHASIS_NORMAL, view);
    if (request->markers)
        ldg_draw_markers(cr, level, view);
    cairo_destroy(cr);
}

static bool take_survey(const LdgSurveyRequest *request, bool is_whole, LdgSurvey **survey,
                        GError **error)
{
    *survey = (is_whole ? ldg_survey_take_whole : ldg_survey_take)(request, NULL, error);
    if (*survey && (*survey)->failure)
        g_propagate_error(error, g_error_copy((*survey)->failure));
    return *survey && (*survey)->reach;
}

static LdgStatus survey_reach(Request *request, const LdgDocument *document, const char *path)
{
    g_autoptr(GError) error = NULL;
    const LdgItem *character =
        ldg_choose_item(document, LDG_ITEM_CHARACTER, request->reach, &error);
    const LdgKind *kind = character && request->compare
                              ? ldg_choose_kind_named(document, request->compare, &error)
                              : NULL;
    if (!character || error)
        return ldg_command_fail(path, error);
    LdgSurveyRequest wanted = {.document = document, .character = character->id};
    if (!take_survey(&wanted, !kind, &request->survey, &error))
        return ldg_character_fail(path, character, &error);
    wanted.movement = kind ? &kind->movement : NULL;
    wanted.earlier[0] = request->survey;
    if (!kind || take_survey(&wanted, false, &request->comparison, &error))
        return LDG_STATUS_OK;
    g_autofree char *name = ldg_excerpt(kind->name);
    g_prefix_error(&error, _("as kind \"%s\", "), name);
    return ldg_character_fail(path, character, &error);
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_auto(Request) request = {0};
    if (!parse_request(command, argc, argv, &request))
        return LDG_STATUS_BAD_INPUT;
    const char *path = argv[1], *out = argv[2];

    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_level(path);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    g_autoptr(LdgLevel) level = ldg_document_compile(document, &error);
    if (!level)
        return ldg_command_fail(path, error);
    g_auto(GStrv) faults = ldg_document_list_art_faults(document);
    ldg_command_warn(path, faults);
    if (request.is_gif) {
        request.recording.region = request.has_region ? request.region : whole_region(level);
        return ldg_render_gif(document, level, path, &request.gif, request.recording, out);
    }
    LdgStatus status = request.reach ? survey_reach(&request, document, path) : LDG_STATUS_OK;
    if (status != LDG_STATUS_OK)
        return status;
    LdgView view;
    cairo_surface_t *image = new_image(&request, level, &view, &error);
    if (!image)
        return ldg_command_fail(out, error);

    draw(image, &request, level, path, document, view);
    bool saved = ldg_image_save_png(image, out, &error);
    cairo_surface_destroy(image);
    return saved ? LDG_STATUS_OK : ldg_command_fail(NULL, error);
}

const LdgCommand ldg_render_command = {
    .name = "render",
    .operands = N_("LEVEL OUT.png|OUT.gif"),
    .operand_count = 2,
    .summary = N_("Draw a level as a game shows it, or record it as a GIF"),
    .details = N_("Without --region or --scale, a large level is shrunk to 4096 pixels.\n"
                  "A picture may have 30000 pixels on a side, and 100 million in all.\n"
                  "It is clear where the level has no background.\n\n"
                  "A GIF loops one lap of a character, or --ticks of the whole level. It may have\n"
                  "2048 pixels on a side, and last 10 minutes.\n\n"
                  "Example:\n"
                  "  ledgework render keep.ldg keep.png --routes --region 0,0,800,450 --scale 2\n"
                  "  ledgework render keep.ldg keep.png --reach Wren --compare fighter\n"
                  "  ledgework render keep.ldg wren.gif --character Wren --follow\n"),
    .run = run,
};
