#include "command.h"

#include "animation.h"
#include "bake.h"
#include "contact_sheet.h"
#include "figures.h"
#include "image.h"
#include "paths.h"
#include "pose_report.h"
#include "wording.h"

#include <math.h>

#define LATEST 2000.0 /* seconds, as the longest clip */
#define MOST_SCALE 100.0

typedef struct {
    LdgAnimationSpec spec;
    char *clip, *sheet;
    double time, scale;
    gboolean as_json, has_bones;
    int moments;
} Request;

static void clear_request(Request *request)
{
    ldg_animation_spec_clear(&request->spec);
    g_free(request->clip);
    g_free(request->sheet);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static bool parse_number(const char *text, double least, double most, double *number)
{
    return !text || (ldg_parse_numbers(text, number, 1) && *number >= least && *number <= most);
}

/* W,H and then perhaps the margin and the spacing. */
static bool parse_grid(const char *text, LdgAnimationSpec *spec)
{
    double n[4] = {0};
    if (!ldg_parse_numbers(text, n, 2) && !ldg_parse_numbers(text, n, 4))
        return false;
    int32_t *fields[] = {&spec->cell_width, &spec->cell_height, &spec->margin, &spec->spacing};
    for (int i = 0; i < 4; i++) {
        if (n[i] != floor(n[i]) || n[i] < (i < 2) || n[i] > LDG_IMAGE_MAX_SIDE)
            return false;
        *fields[i] = (int32_t)n[i];
    }
    return true;
}

static bool parse_request(const LdgCommand *command, int argc, char **argv, Request *request)
{
    g_autofree char *time = NULL;
    g_autofree char *grid = NULL;
    g_autofree char *scale = NULL;
    const GOptionEntry options[] = {
        {"clip", 0, 0, G_OPTION_ARG_FILENAME, &request->clip, N_("The clip to pose"), N_("NAME")},
        {"time", 0, 0, G_OPTION_ARG_STRING, &time, N_("How far into it (default: 0)"),
         N_("SECONDS")},
        {"rig", 0, 0, G_OPTION_ARG_FILENAME, &request->spec.rig,
         N_("The rig, if the file has several"), N_("NAME")},
        {"grid", 0, 0, G_OPTION_ARG_STRING, &grid,
         N_("The cells of a plain picture (default: guessed)"), N_("W,H[,MARGIN,SPACING]")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &request->as_json, N_("Print JSON"), NULL},
        {"sheet", 0, 0, G_OPTION_ARG_FILENAME, &request->sheet,
         N_("Draw a contact sheet of the clip, or of all"), N_("OUT.png")},
        {"moments", 0, 0, G_OPTION_ARG_INT, &request->moments,
         N_("With --sheet: how many of each clip (default: 12, or a sprite's frames)"), "N"},
        {"scale", 0, 0, G_OPTION_ARG_STRING, &scale,
         N_("With --sheet: its pixels for each of the art's"), "S"},
        {"bones", 0, 0, G_OPTION_ARG_NONE, &request->has_bones,
         N_("With --sheet: draw the bones and handles"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, options, argc, argv))
        return false;

    if (!parse_number(time, 0, LATEST, &request->time))
        ldg_command_misuse(command, _("--time takes seconds from 0 to %.0f; not \"%s\""), LATEST,
                           time);
    else if (!parse_number(scale, 1 / MOST_SCALE, MOST_SCALE, &request->scale))
        ldg_command_misuse(command, _("--scale takes a number from 0.01 to 100; not \"%s\""),
                           scale);
    else if (grid && !parse_grid(grid, &request->spec))
        ldg_command_misuse(
            command, _("--grid takes whole pixels, such as 32,48 or 32,48,1,2; not \"%s\""), grid);
    else if (request->moments < 0 || request->moments > LDG_MOST_MOMENTS)
        ldg_command_misuse(command, _("--moments takes a number from 1 to %d"), LDG_MOST_MOMENTS);
    else if (request->sheet && (time || request->as_json))
        ldg_command_misuse(command, _("--sheet draws whole clips, and takes no --time or --json"));
    else if (!request->sheet && (scale || request->moments || request->has_bones))
        ldg_command_misuse(command, _("--moments, --scale and --bones need --sheet OUT.png"));
    else if (request->sheet && !ldg_path_has_ending(request->sheet, ".png"))
        ldg_command_misuse(command, _("the picture's name must end in .png"));
    else if (time && !request->clip)
        ldg_command_misuse(command, _("--time needs --clip NAME"));
    else
        return true;
    return false;
}

/* A file as it is, which unlike a level's art has no network and no figure to fall back on. */
typedef struct {
    LdgRigNotes *notes;
    LdgRig *rig;
    LdgBakedRig *baked;
    LdgPicture *pictures;
    LdgAnimation animation;
} Subject;

static void clear_subject(Subject *subject)
{
    g_free(subject->pictures);
    g_clear_pointer(&subject->baked, ldg_baked_rig_free);
    g_clear_pointer(&subject->rig, ldg_rig_free);
    g_clear_pointer(&subject->notes, ldg_rig_notes_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, clear_subject)

/* A file wins over a built-in figure of its name. */
static LdgRig *read_rig(const char *path, const LdgAnimationSpec *spec, LdgRigNotes *notes,
                        GError **error)
{
    LdgFigure figure;
    if (*path && !spec->rig && ldg_figure_find(path, &figure) &&
        !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return ldg_figure_read(figure);
    LdgRig *rig = ldg_rig_file_open(path, spec, notes, error);
    for (guint i = 0; rig && i < notes->warnings->len; i++)
        g_printerr(_("warning: %s\n"), (const char *)notes->warnings->pdata[i]);
    return rig;
}

static LdgStatus open_subject(const char *path, const LdgAnimationSpec *spec, Subject *subject)
{
    g_autoptr(GError) error = NULL;
    subject->notes = ldg_rig_notes_new();
    subject->rig = read_rig(path, spec, subject->notes, &error);
    if (!subject->rig)
        return ldg_command_fail(NULL, error);
    subject->baked = ldg_rig_bake(subject->rig, (LdgRigFit){0}, &error);
    if (!subject->baked)
        return ldg_command_fail(path, error);
    const GArray *pictures = subject->rig->pictures;
    subject->pictures = g_new0(LdgPicture, pictures->len);
    for (guint i = 0; i < pictures->len; i++)
        subject->pictures[i].path = g_array_index(pictures, LdgRigPicture, i).path;
    subject->animation = (LdgAnimation){.rig = subject->baked->rows, .pictures = subject->pictures};
    return LDG_STATUS_OK;
}

/* `wanted` is as it came from the command line. */
static bool choose_clip(const LdgAnimation *animation, const char *wanted, uint32_t *clip,
                        GError **error)
{
    g_autofree char *name = g_filename_display_name(wanted);
    *clip = ldg_animation_find_clip(animation, name);
    if (*clip != LDG_NO_INDEX)
        return true;
    LdgGuess guess = {.word = name};
    for (uint32_t i = 0; i < ldg_animation_rig(animation).clip_count; i++)
        ldg_guess_offer(&guess, ldg_animation_clip(animation, i).name);
    g_autofree char *shown = ldg_excerpt(name);
    if (!ldg_guess_is_close(&guess))
        return ldg_refuse(error, _("there is no clip \"%s\"; leave --clip out to list them"),
                          shown);
    g_autofree char *nearest = ldg_excerpt(guess.nearest);
    return ldg_refuse(error, _("there is no clip \"%s\"; did you mean \"%s\"?"), shown, nearest);
}

static LdgStatus save_sheet(const Request *request, const char *path, const LdgAnimation *animation,
                            uint32_t clip)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(".");
    LdgContents contents = {0};
    contents.pictures = ldg_animation_pictures(animation, &contents.picture_count);
    g_auto(GStrv) warnings = ldg_pictures_load_all(pictures, &contents);
    ldg_command_warn(path, warnings);

    g_autofree char *title = g_filename_display_basename(path);
    LdgContactSheet sheet = {title,          animation,         pictures, clip, request->moments,
                             request->scale, request->has_bones};
    g_autoptr(GError) error = NULL;
    cairo_surface_t *image = ldg_draw_contact_sheet(&sheet, &error);
    if (!image) {
        ldg_command_advise(&error, _("give one --clip, fewer --moments or a smaller --scale"));
        return ldg_command_fail(request->sheet, error);
    }
    bool saved = ldg_image_save_png(image, request->sheet, &error);
    cairo_surface_destroy(image);
    return saved ? LDG_STATUS_OK : ldg_command_fail(NULL, error);
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_auto(Request) request = {0};
    if (!parse_request(command, argc, argv, &request))
        return LDG_STATUS_BAD_INPUT;
    const char *path = argv[1];
    g_autoptr(GError) error = NULL;
    g_auto(Subject) subject = {0};
    LdgStatus status = open_subject(path, &request.spec, &subject);
    if (status != LDG_STATUS_OK)
        return status;
    const LdgAnimation *animation = &subject.animation;
    uint32_t clip = LDG_NO_INDEX;
    if (request.clip && !choose_clip(animation, request.clip, &clip, &error))
        return ldg_command_fail(path, error);
    if (request.sheet)
        return save_sheet(&request, path, animation, clip);
    if (!request.clip) {
        ldg_print_clips(animation, subject.notes->rigs, request.as_json);
        return LDG_STATUS_OK;
    }
    g_autofree LdgPose *pose = ldg_pose_clip(animation, ldg_default_placement(), clip,
                                             (LdgTime)lround(request.time * LDG_SECOND));
    LdgRigFormat format = subject.notes->format;
    ldg_print_pose(pose, format == LDG_RIG_FORMAT_SHEET || format == LDG_RIG_FORMAT_GRID,
                   request.as_json);
    return LDG_STATUS_OK;
}

const LdgCommand ldg_pose_command = {
    .name = "pose",
    .operands = N_("FILE"),
    .operand_count = 1,
    .summary = N_("List an animation's clips, print a pose, or draw a contact sheet"),
    .details = N_("FILE is a rig, a sprite sheet's JSON, a DragonBones skeleton or a picture with\n"
                  "a grid of frames; or \"standard\" or \"heavy\" for a built-in figure.\n"
                  "Without --clip or --sheet, it lists the rigs, clips and events, and the\n"
                  "movement that each clip's name suggests.\n\n"
                  "Examples:\n"
                  "  ledgework pose archer.rig.json\n"
                  "  ledgework pose archer.rig.json --clip walk --time 0.25 --json\n"
                  "  ledgework pose heavy --sheet heavy.png --bones\n"),
    .run = run,
};
