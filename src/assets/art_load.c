/* From a spec to its art, or to what stands in for that. */
#include "art_private.h"

#include "figures.h"
#include "files.h"
#include "footstep_marks.h"
#include "messages.h"
#include "picture_file.h"
#include "wording.h"

#include <errno.h>
#include <string.h>

/* ---- Baking ---- */

/* `file` is NULL for a built-in figure. */
static bool blame(GError **error, const char *file)
{
    return file ? ldg_blame_file(error, file) : false;
}

static bool bake_network(LdgArtBody *body, const LdgAnimationSpec *spec, GError **error)
{
    const LdgRigRows *rig = &body->rig->rows;
    g_autoptr(LdgNetwork) network =
        spec->network ? ldg_network_read_file(spec->network, error)
                      : ldg_network_from_names(rig, spec->choices, spec->choice_count, error);
    if (!network)
        return blame(error, spec->network ? NULL : spec->file);
    body->network = ldg_network_bake(network, rig, error);
    return body->network || blame(error, spec->network ? spec->network : spec->file);
}

static bool bake(LdgArtBody *body, const LdgRig *rig, const LdgAnimationSpec *spec, GError **error)
{
    LdgRigFit fit = {spec->scale, spec->offset, spec->flipped,
                     spec->file ? 0 : LDG_FIGURE_BOX_WIDTH * LDG_PIXEL};
    body->rig = ldg_rig_bake(rig, fit, error);
    if (!body->rig)
        return blame(error, spec->file);
    if (!bake_network(body, spec, error))
        return false;
    body->view = (LdgAnimation){.rig = body->rig->rows, .network = body->network->rows};
    ldg_art_body_reserve_pictures(body, rig->pictures->len);
    for (guint i = 0; i < rig->pictures->len; i++)
        ldg_art_body_set_picture(body, i, g_array_index(rig->pictures, LdgRigPicture, i).path);
    body->art.animation = &body->view;
    return true;
}

static void borrow(LdgArtBody *body, const LdgArt *lender)
{
    g_clear_pointer(&body->rig, ldg_baked_rig_free);
    body->lender = ldg_art_ref(lender);
    body->art.animation = lender->animation;
}

/* ---- The built-in figures ---- */

/* Nearly every level needs one, so each is baked once for the whole program. */
static const LdgArt *get_plain_figure(LdgFigure figure)
{
    static LdgArtBody *figures[LDG_FIGURE_COUNT];
    if (g_once_init_enter(&figures[figure])) {
        LdgArtBody *body = ldg_art_body_new();
        g_autoptr(LdgRig) rig = ldg_figure_read(figure);
        g_autoptr(GError) error = NULL;
        if (!bake(body, rig, &(LdgAnimationSpec){0}, &error))
            g_error("the figure %s cannot be baked: %s", ldg_figure_name(figure), error->message);
        g_once_init_leave(&figures[figure], body);
    }
    return &figures[figure]->art;
}

static bool is_plain(const LdgAnimationSpec *spec)
{
    return ldg_animation_specs_equal(spec, &(LdgAnimationSpec){.rig = spec->rig});
}

static bool make_figure(LdgArtBody *body, const LdgAnimationSpec *spec, LdgRigNotes *notes,
                        GError **error)
{
    LdgFigure figure;
    if (!ldg_figure_find(spec->rig, &figure)) {
        g_autofree char *name = ldg_excerpt(spec->rig);
        return ldg_refuse(error,
                          _("there is no built-in figure \"%s\"; they are \"%s\" and \"%s\""), name,
                          ldg_figure_name(LDG_FIGURE_STANDARD), ldg_figure_name(LDG_FIGURE_HEAVY));
    }
    if (is_plain(spec)) {
        borrow(body, get_plain_figure(figure));
        return true;
    }
    g_autoptr(LdgRig) rig = ldg_figure_read(figure);
    ldg_rig_mark_footsteps(rig, spec, notes);
    return bake(body, rig, spec, error);
}

/* ---- Files ---- */

/* Whoever shows a picture tells what is wrong with it, so its reader's warning would come twice. */
static void drop_warnings_of(const char *picture, GPtrArray *warnings)
{
    g_autofree char *name = g_filename_display_basename(picture), *shown = ldg_excerpt(name);
    g_autofree char *quoted = g_strdup_printf("\"%s\"", shown);
    for (guint i = warnings->len; i-- > 0;)
        if (strstr(warnings->pdata[i], quoted))
            g_ptr_array_remove_index(warnings, i);
}

static bool refuse_as_missing(const char *file, GError **error)
{
    ldg_refuse(error, _("cannot be read: %s"), g_strerror(ENOENT));
    return ldg_blame_file(error, file);
}

/* A rig can be read without a picture, but lacks what is measured from that. So one that is missing
 * is a failure if there is something better to stand in. */
static bool check_pictures(const LdgRig *rig, LdgRigNotes *notes, bool are_needed, GError **error)
{
    const char *missing = NULL;
    for (guint i = 0; i < rig->pictures->len; i++) {
        const char *path = g_array_index(rig->pictures, LdgRigPicture, i).path;
        int width = 0, height = 0;
        if (ldg_picture_file_measure(path, &width, &height, NULL))
            continue;
        drop_warnings_of(path, notes->warnings);
        if (!missing && !g_file_test(path, G_FILE_TEST_EXISTS))
            missing = path;
    }
    return !missing || !are_needed || refuse_as_missing(missing, error);
}

/* Any at all, for NULL. */
static bool shows_picture(const LdgArt *art, const char *file)
{
    uint32_t count;
    const LdgPicture *pictures = ldg_animation_pictures(art->animation, &count);
    for (uint32_t i = 0; i < count; i++)
        if (!file || g_str_equal(pictures[i].path, file))
            return true;
    return false;
}

/* A skeleton whose atlas or pictures have gone is read with patches in their place, which must not
 * take the place of the art that was saved. */
static bool check_atlas(const LdgRig *rig, LdgRigNotes *notes, const LdgArt *kept, GError **error)
{
    if (!kept || notes->format != LDG_RIG_FORMAT_DRAGONBONES)
        return true;
    bool lost_all = rig->pictures->len == 0 && shows_picture(kept, NULL);
    for (guint i = 0; i < notes->files->len; i++) {
        const char *file = notes->files->pdata[i];
        if ((lost_all || shows_picture(kept, file)) && !g_file_test(file, G_FILE_TEST_EXISTS)) {
            g_ptr_array_set_size(notes->warnings, 0);
            return refuse_as_missing(file, error);
        }
    }
    return true;
}

static bool read_files(LdgArtBody *body, const LdgAnimationSpec *spec, LdgRigNotes *notes,
                       const LdgArt *kept, GError **error)
{
    g_autoptr(LdgRig) rig = ldg_rig_file_open(spec->file, spec, notes, error);
    if (!rig || !check_pictures(rig, notes, kept != NULL, error) ||
        !check_atlas(rig, notes, kept, error))
        return false;
    ldg_rig_mark_footsteps(rig, spec, notes);
    return bake(body, rig, spec, error);
}

/* A reader also looks for files that it can do without, so one counts only if the error names it.
 */
static char *dup_missing(char *const *files, const char *message)
{
    for (; *files; files++) {
        g_autofree char *name = g_filename_display_basename(*files);
        if (strstr(message, name) && !g_file_test(*files, G_FILE_TEST_EXISTS))
            return g_strdup(*files);
    }
    return NULL;
}

static GStrv list_files(const LdgAnimationSpec *spec, const GPtrArray *others)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (guint i = 0; i < others->len + 2; i++) {
        char *file = i == 0 ? spec->file : i == 1 ? spec->network : others->pdata[i - 2];
        if (file && g_hash_table_add(seen, file))
            g_strv_builder_add(files, file);
    }
    return g_strv_builder_end(files);
}

/* On one line, with the file's name as the level has it. */
static char *dup_message(const char *text, const char *folder)
{
    g_autofree char *start = g_filename_display_name(folder);
    size_t length = strlen(start);
    if (strncmp(text, start, length) == 0 && text[length] == G_DIR_SEPARATOR)
        text += length + 1;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return ldg_printable(valid);
}

static void take_notes(LdgArtBody *body, const LdgAnimationSpec *spec, const LdgRigNotes *notes,
                       const char *folder)
{
    LdgArt *art = &body->art;
    art->format = notes->format;
    art->grid = notes->grid;
    art->files = list_files(spec, notes->files);
    art->warnings = g_new0(char *, notes->warnings->len + 1);
    for (guint i = 0; i < notes->warnings->len; i++)
        art->warnings[i] = dup_message(notes->warnings->pdata[i], folder);
    art->rig_names = g_new0(char *, notes->rigs->len + 1);
    for (guint i = 0; i < notes->rigs->len; i++)
        art->rig_names[i] = g_strdup(notes->rigs->pdata[i]);
}

static void take_stamps(LdgArtBody *body, gint64 since)
{
    body->stamps = g_new(LdgFileStamp, g_strv_length(body->art.files));
    for (size_t i = 0; body->art.files[i]; i++)
        body->stamps[i] = ldg_file_stamp_take(body->art.files[i], since);
}

static void stand_in(LdgArtBody *body, const LdgAnimationSpec *spec, const LdgArt *kept)
{
    LdgFigure figure;
    ldg_figure_find(spec->file ? NULL : spec->rig, &figure);
    bool keeps = kept && body->art.missing;
    borrow(body, keeps ? kept : get_plain_figure(figure));
    body->art.origin = keeps ? LDG_ART_KEPT : LDG_ART_FIGURE;
}

LdgArt *ldg_art_load(const LdgAnimationSpec *spec, const char *folder, const LdgArt *kept)
{
    if (kept && spec->file && g_str_has_suffix(spec->file, LDG_BAKED_ENDING))
        return ldg_art_ref(kept);
    gint64 since = g_get_real_time();
    LdgArtBody *body = ldg_art_body_new();
    g_autoptr(LdgRigNotes) notes = ldg_rig_notes_new();
    g_autoptr(GError) error = NULL;
    bool is_met = spec->file ? read_files(body, spec, notes, kept, &error)
                             : make_figure(body, spec, notes, &error);
    body->art.origin = spec->file ? LDG_ART_READ : LDG_ART_FIGURE;
    take_notes(body, spec, notes, folder);
    take_stamps(body, since);
    if (!is_met) {
        body->art.error = dup_message(error->message, folder);
        body->art.missing = dup_missing(body->art.files, error->message);
        stand_in(body, spec, kept);
    }
    return &body->art;
}
