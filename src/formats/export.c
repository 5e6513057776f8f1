#include "export.h"

#include "compile.h"
#include "definition_art.h"
#include "export_folder.h"
#include "files.h"
#include "import.h"
#include "messages.h"
#include "paths.h"
#include "picture_paths.h"
#include "standalone.h"
#include "wording.h"

#include <glib/gstdio.h>
#include <string.h>

#define PICTURES_FOLDER "pictures"
#define MOST_NAMES 10 /* in one message */

/* How much of the work is done when the writer begins, and when it ends. */
#define WRITER_START 0.15
#define WRITER_END 0.9

typedef struct {
    const LdgExportOptions *options;
    const LdgProgress *progress;
    const char *file, *subfolder;
    GStrvBuilder *warnings;
} Job;

/* ---- Where it goes ---- */

static bool is_same_file(const char *one, const char *other)
{
    GStatBuf a, b;
    return g_stat(one, &a) == 0 && g_stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static char *dup_without_ending(const char *path, const char *ending)
{
    char *name = g_path_get_basename(path);
    if (ldg_path_has_ending(name, ending) && strlen(name) > strlen(ending))
        name[strlen(name) - strlen(ending)] = '\0';
    return name;
}

static char *dup_level_name(const LdgDocument *document, const char *source)
{
    size_t count;
    const LdgFormat *formats = ldg_formats(&count);
    for (size_t i = 0; source && i < count; i++)
        if (ldg_path_has_ending(source, formats[i].ending))
            return dup_without_ending(source, formats[i].ending);
    return ldg_parcel_dup_plain_name(document->name, "level");
}

static bool check_folder(const char *folder, const char *source, GError **error)
{
    if (!*folder)
        return ldg_refuse(error, _("the folder has no name"));
    if (g_file_test(folder, G_FILE_TEST_EXISTS) && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return ldg_refuse(error, _("this is a file, not a folder"));
    if (!source)
        return true;
    g_autofree char *named = g_path_get_dirname(source), *real = ldg_path_dup_folder(source);
    g_autofree char *plain = g_canonicalize_filename(folder, NULL); /* as "new/.." comes to be */
    const char *target = g_file_test(folder, G_FILE_TEST_EXISTS) ? folder : plain;
    return (!is_same_file(target, named) && !is_same_file(target, real)) ||
           ldg_refuse(error, _("this is the level's own folder, so choose another"));
}

char *ldg_export_dup_file(const LdgDocument *document, const char *folder,
                          const LdgExportOptions *options, GError **error)
{
    if (!check_folder(folder, options->source, error))
        return NULL;
    g_autofree char *stem = dup_level_name(document, options->source);
    g_autofree char *name = g_strconcat(stem, options->writer->ending, NULL);
    return g_build_filename(folder, name, NULL);
}

static bool check_replaceable(const char *file, const LdgExportOptions *options, GError **error)
{
    /* Saving through it would put the level in a folder that lacks its pictures. */
    if (g_file_test(file, G_FILE_TEST_IS_SYMLINK))
        return ldg_refuse(error,
                          _("this is a link; remove it, or export to the folder that it leads to"));
    if (!ldg_export_may_replace(file))
        return ldg_refuse(error, _("this file is not an export, so it is not replaced; move it, or "
                                   "export to another folder"));
    g_autofree char *other =
        options->force ? NULL : ldg_export_dup_other_source(file, options->source);
    if (!other)
        return true;
    g_autofree char *valid = g_filename_display_name(other), *shown = ldg_printable(valid);
    return ldg_refuse(error,
                      _("this is the export of another level, %s; rename one of the levels, or "
                        "remove this file"),
                      shown);
}

/* ---- Patrols ---- */

static char *dup_names(const GPtrArray *characters)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < MIN(characters->len, MOST_NAMES); i++) {
        g_autofree char *label = ldg_item_dup_label(characters->pdata[i]);
        g_autofree char *shown = ldg_excerpt(label);
        g_string_append_printf(names, i ? ", \"%s\"" : "\"%s\"", shown);
    }
    if (characters->len > MOST_NAMES)
        g_string_append_printf(names, _(" and %u more"), characters->len - MOST_NAMES);
    return g_string_free(names, FALSE);
}

/* Those that are to patrol and have no track: with a lap, or without. */
static GPtrArray *list_idle(const LdgDocument *document, const LdgLevel *level, bool have_laps)
{
    const LdgContents *contents = ldg_level_contents(level);
    GPtrArray *idle = g_ptr_array_new();
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgItem *item = ldg_document_find_item(document, contents->characters[i].id);
        const LdgPatrol *patrol = &item->character->patrol;
        if (patrol->enabled && contents->characters[i].track_ticks == 0 &&
            (patrol->lap != NULL) == have_laps)
            g_ptr_array_add(idle, (void *)item);
    }
    return idle;
}

static bool check_stale(const Job *job, const GPtrArray *stale, GError **error)
{
    if (stale->len == 0)
        return true;
    g_autofree char *names = dup_names(stale);
    if (!job->options->force) {
        g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                    g_dngettext(GETTEXT_PACKAGE, "the patrol of %s is stale",
                                "the patrols of %s are stale", stale->len),
                    names);
        return false;
    }
    g_autofree char *line = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "the patrol of %s is stale, so it will stand still",
                    "the patrols of %s are stale, so they will stand still", stale->len),
        names);
    g_strv_builder_add(job->warnings, line);
    return true;
}

static bool check_patrols(const Job *job, const LdgDocument *document, const LdgLevel *level,
                          GError **error)
{
    g_autoptr(GPtrArray) stale = list_idle(document, level, true);
    g_autoptr(GPtrArray) lapless = list_idle(document, level, false);
    if (lapless->len > 0) {
        g_autofree char *names = dup_names(lapless);
        g_autofree char *line = g_strdup_printf(
            g_dngettext(
                GETTEXT_PACKAGE, "%s should patrol but has no lap yet, and will stand still",
                "%s should patrol but have no laps yet, and will stand still", lapless->len),
            names);
        g_strv_builder_add(job->warnings, line);
    }
    return check_stale(job, stale, error);
}

/* ---- Exporting ---- */

static GStrv list_kinds_with_paths(const LdgDocument *document, const LdgExportOptions *options)
{
    if (options->writer != &ldg_binary_writer)
        return NULL;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (uint32_t i = 0; i < document->kinds->len; i++) {
        const LdgKind *kind = document->kinds->pdata[i];
        if (options->paths || kind->paths)
            g_strv_builder_add(names, kind->name);
    }
    return g_strv_builder_end(names);
}

static GHashTable *list_source_pictures(const LdgDocument *document)
{
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) paths = ldg_document_list_pictures(document);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *path = g_canonicalize_filename(paths->pdata[i], document->folder);
        g_hash_table_add(files, ldg_export_dup_real_path(path));
    }
    return files;
}

static void add_warnings(const Job *job, GStrv lines)
{
    g_strv_builder_addv(job->warnings, (const char **)lines);
    g_strfreev(lines);
}

/* Each once, since a thousand items may share a fault. */
static GStrv end_warnings(const Job *job)
{
    g_auto(GStrv) lines = g_strv_builder_end(job->warnings);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) distinct = g_strv_builder_new();
    for (char **line = lines; *line; line++)
        if (g_hash_table_add(seen, *line))
            g_strv_builder_add(distinct, *line);
    return g_strv_builder_end(distinct);
}

/* Those of the level itself begin with its source, if it has one. */
static void *blame_level(const Job *job, GError **error)
{
    if (error && !g_error_matches(*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        ldg_blame_file(error, job->options->source ? job->options->source : job->file);
    return NULL;
}

static GBytes *run_writer(const Job *job, const LdgDocument *document, const LdgLevel *level,
                          LdgParcel *parcel, GError **error)
{
    const LdgExportOptions *options = job->options;
    g_autofree char *stem = dup_without_ending(job->file, options->writer->ending);
    g_autofree char *name = g_filename_display_name(stem);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    LdgProgressPart part;
    LdgShipment shipment = {
        .document = document,
        .level = level,
        .name = name,
        .paths = options->paths,
        .parcel = parcel,
        .progress = ldg_progress_part(&part, job->progress, WRITER_START, WRITER_END),
        .pictures = pictures,
        .draw = options->draw,
    };
    ldg_progress_report(shipment.progress, _("Converting the level"), 0);
    GBytes *bytes = options->writer->write(&shipment, error);
    return bytes ? bytes : blame_level(job, error);
}

static LdgExportReport *deliver(const Job *job, const LdgDocument *whole, GBytes *bytes,
                                const LdgParcel *parcel, GError **error)
{
    g_autoptr(GPtrArray) files = ldg_export_list_files_used(
        parcel, job->subfolder, job->options->writer->mark ? bytes : NULL);
    g_autoptr(GHashTable) spared = list_source_pictures(whole);
    LdgDelivery delivery = {job->file, job->options->source, job->subfolder, bytes, files, spared};
    LdgProgressPart part;
    guint removed;
    if (!ldg_export_deliver(&delivery, ldg_progress_part(&part, job->progress, WRITER_END, 1),
                            &removed, error))
        return NULL;
    LdgExportReport *report = g_new(LdgExportReport, 1);
    *report = (LdgExportReport){.file = g_strdup(job->file),
                                .picture_count = files->len,
                                .removed_count = removed,
                                .size = g_bytes_get_size(bytes)};
    for (guint i = 0; i < files->len; i++)
        report->size += g_bytes_get_size(((LdgParcelFile *)files->pdata[i])->bytes);
    return report;
}

/* As it is saved, since that is where its file properties start from. */
static LdgDocument *dup_as_saved(const LdgDocument *document, const char *source)
{
    g_autofree char *folder = source ? ldg_path_dup_folder(source) : g_strdup(document->folder);
    return ldg_document_rebase(document, folder);
}

static LdgExportReport *run(const Job *job, const LdgDocument *original, GError **error)
{
    const LdgExportOptions *options = job->options;
    if (options->source && is_same_file(job->file, options->source)) {
        ldg_refuse(error, _("this is the level's own file; export to another one"));
        ldg_blame_file(error, job->file);
        return NULL;
    }
    ldg_progress_report(job->progress, _("Replaying patrols"), 0);
    g_autoptr(LdgDocument) whole = dup_as_saved(original, options->source);
    g_autoptr(LdgDocument) document = ldg_document_trim(whole, job->warnings);
    g_autoptr(LdgLevel) level =
        ldg_progress_cancelled(job->progress, error) ? NULL : ldg_document_compile(document, error);
    if (!level)
        return blame_level(job, error);
    if (!check_patrols(job, document, level, error))
        return NULL;
    g_autoptr(LdgParcel) parcel =
        ldg_parcel_new(level, document->folder, job->subfolder, options->cache,
                       job->progress ? job->progress->cancellable : NULL);
    g_autoptr(GBytes) bytes = run_writer(job, document, level, parcel, error);
    LdgExportReport *report = bytes ? deliver(job, whole, bytes, parcel, error) : NULL;
    if (report && options->cache)
        ldg_parcel_cache_trim(options->cache);
    if (report) {
        add_warnings(job, ldg_document_list_art_faults(document));
        add_warnings(job, ldg_parcel_dup_warnings(parcel));
        report->warnings = end_warnings(job);
        report->kinds_with_paths = list_kinds_with_paths(document, options);
    }
    return report;
}

LdgExportReport *ldg_export_to_folder(const LdgDocument *document, const char *folder,
                                      const LdgExportOptions *options, const LdgProgress *progress,
                                      GError **error)
{
    g_autofree char *file = ldg_export_dup_file(document, folder, options, error);
    if (!file) {
        ldg_blame_file(error, *folder ? folder : "\"\"");
        return NULL;
    }
    if (!check_replaceable(file, options, error)) {
        ldg_blame_file(error, file);
        return NULL;
    }
    g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
    return run(&(Job){options, progress, file, PICTURES_FOLDER, warnings}, document, error);
}

LdgExportReport *ldg_export_to_file(const LdgDocument *document, const char *file,
                                    const LdgExportOptions *options, const LdgProgress *progress,
                                    GError **error)
{
    g_autofree char *stem = dup_without_ending(file, options->writer->ending);
    g_autofree char *plain = ldg_parcel_dup_plain_name(stem, "level");
    g_autofree char *subfolder = g_strconcat(plain, "-" PICTURES_FOLDER, NULL);
    g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
    return run(&(Job){options, progress, file, subfolder, warnings}, document, error);
}
