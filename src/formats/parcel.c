#include "parcel.h"

#include "messages.h"
#include "parcel_spans.h"
#include "paths.h"
#include "wording.h"

#include <string.h>

#define DIGEST_LENGTH 12
#define MOST_NAME_LENGTH 40
#define NO_DIGEST "missing"

struct LdgParcel {
    char *source_folder, *subfolder;
    LdgParcelCache *cache;
    GCancellable *cancellable;
    GHashTable *spans;
    GPtrArray *files, *missing; /* LdgParcelFile */
    GHashTable *by_source;      /* from a colour key and an absolute path to one of those */
    GHashTable *by_bytes;
    GPtrArray *warnings;
    GHashTable *warned;
};

static void free_file(void *data)
{
    g_autofree LdgParcelFile *file = data;
    g_free(file->path);
    g_bytes_unref(file->bytes);
}

LdgParcel *ldg_parcel_new(const LdgLevel *level, const char *source_folder, const char *subfolder,
                          LdgParcelCache *cache, GCancellable *cancellable)
{
    LdgParcel *parcel = g_new(LdgParcel, 1);
    *parcel = (LdgParcel){
        .source_folder = g_strdup(source_folder),
        .subfolder = g_strdup(subfolder),
        .cache = cache,
        .cancellable = cancellable ? g_object_ref(cancellable) : NULL,
        .spans = ldg_level_measure_spans(level, source_folder),
        .files = g_ptr_array_new_with_free_func(free_file),
        .missing = g_ptr_array_new_with_free_func(free_file),
        .by_source = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_bytes = g_hash_table_new(g_bytes_hash, g_bytes_equal),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .warned = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return parcel;
}

void ldg_parcel_free(LdgParcel *parcel)
{
    g_hash_table_unref(parcel->warned);
    g_ptr_array_unref(parcel->warnings);
    g_hash_table_unref(parcel->by_bytes);
    g_hash_table_unref(parcel->by_source);
    g_ptr_array_unref(parcel->missing);
    g_ptr_array_unref(parcel->files);
    g_hash_table_unref(parcel->spans);
    g_clear_object(&parcel->cancellable);
    g_free(parcel->subfolder);
    g_free(parcel->source_folder);
    g_free(parcel);
}

/* ---- Names ---- */

char *ldg_parcel_dup_plain_name(const char *text, const char *fallback)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
    g_autoptr(GString) name = g_string_new(NULL);
    bool after_gap = false;
    for (const char *letter = ascii; *letter && name->len < MOST_NAME_LENGTH; letter++) {
        bool is_plain = g_ascii_isalnum(*letter) || *letter == '_';
        if (is_plain)
            g_string_append_printf(name, "%s%c", after_gap && name->len ? "-" : "",
                                   g_ascii_tolower(*letter));
        after_gap = !is_plain;
    }
    return g_strdup(name->len ? name->str : fallback);
}

/* With a dash before it. */
static char *dup_digest(GBytes *bytes)
{
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    return g_strdup_printf("-%.*s", DIGEST_LENGTH, sum);
}

static char *dup_stem(const char *path)
{
    char *stem = g_path_get_basename(path), *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

bool ldg_parcel_name_fits(const char *name, GBytes *bytes)
{
    g_autofree char *stem = dup_stem(name), *digest = dup_digest(bytes);
    return g_str_has_suffix(stem, digest);
}

/* A picture of an export that is exported again keeps its name. */
static char *dup_path(const LdgParcel *parcel, const char *name, const char *tail,
                      const char *ending)
{
    g_autofree char *bare = g_strdup(name ? name : "");
    if (g_str_has_suffix(bare, tail))
        bare[strlen(bare) - strlen(tail)] = '\0';
    g_autofree char *plain = ldg_parcel_dup_plain_name(bare, "picture");
    return g_strconcat(parcel->subfolder, "/", plain, tail, ending, NULL);
}

/* ---- Adding ---- */

static LdgParcelFile *add_file(GPtrArray *files, LdgParcelFile file)
{
    g_ptr_array_add(files, g_memdup2(&file, sizeof file));
    return files->pdata[files->len - 1];
}

static LdgParcelFile *add_missing(LdgParcel *parcel, const char *name)
{
    return add_file(parcel->missing,
                    (LdgParcelFile){dup_path(parcel, name, "-" NO_DIGEST, ".png"), 1, 1, NULL});
}

/* Takes over its bytes. */
static LdgParcelFile *add_picture(LdgParcel *parcel, const char *name, LdgGamePicture picture)
{
    g_autoptr(GBytes) bytes = picture.bytes;
    LdgParcelFile *file = g_hash_table_lookup(parcel->by_bytes, bytes);
    if (file)
        return file;
    g_autofree char *digest = dup_digest(bytes);
    file =
        add_file(parcel->files, (LdgParcelFile){dup_path(parcel, name, digest, picture.ending),
                                                picture.width, picture.height, g_bytes_ref(bytes)});
    g_hash_table_insert(parcel->by_bytes, bytes, file);
    return file;
}

static void warn_of_picture(LdgParcel *parcel, const char *name, GError *error)
{
    g_autofree char *valid = g_utf8_make_valid(name ? name : "", -1);
    g_autofree char *shown = ldg_printable(valid);
    g_autofree char *reason = g_utf8_make_valid(g_strchomp(error->message), -1);
    g_autofree char *cause = ldg_printable(g_strdelimit(reason, "\n", ' '));
    ldg_parcel_warn(parcel, _("the picture \"%s\" is left out: %s"), shown, cause);
}

static LdgParcelFile *read_picture(LdgParcel *parcel, const LdgPicture *source, const char *file)
{
    g_autofree char *name = dup_stem(file);
    if (g_cancellable_is_cancelled(parcel->cancellable))
        return add_missing(parcel, name);
    const LdgPictureSpan *span = g_hash_table_lookup(parcel->spans, file);
    g_autoptr(GError) error = NULL;
    LdgGamePicture picture;
    if (ldg_parcel_cache_read(parcel->cache, file, source->color_key,
                              span ? *span : (LdgPictureSpan){0, 0}, &picture, &error))
        return add_picture(parcel, name, picture);
    g_autofree char *path = ldg_path_rebase(file, parcel->source_folder, parcel->source_folder);
    if (g_file_test(file, G_FILE_TEST_EXISTS)) {
        warn_of_picture(parcel, path, error);
    } else {
        g_autofree char *valid = g_utf8_make_valid(path, -1), *shown = ldg_printable(valid);
        ldg_parcel_warn(parcel, _("the picture \"%s\" is missing"), shown);
    }
    return add_missing(parcel, name);
}

const LdgParcelFile *ldg_parcel_add_picture(LdgParcel *parcel, const LdgPicture *picture)
{
    g_autofree char *path = g_canonicalize_filename(picture->path, parcel->source_folder);
    g_autofree char *key = g_strdup_printf("%08x%s", picture->color_key, path);
    LdgParcelFile *file = g_hash_table_lookup(parcel->by_source, key);
    if (!file) {
        file = read_picture(parcel, picture, path);
        g_hash_table_insert(parcel->by_source, g_steal_pointer(&key), file);
    }
    return file;
}

const LdgParcelFile *ldg_parcel_add_pixbuf(LdgParcel *parcel, const char *name, GdkPixbuf *pixbuf)
{
    g_autoptr(GError) error = NULL;
    LdgGamePicture picture;
    if (ldg_game_picture_encode(pixbuf, &picture, &error))
        return add_picture(parcel, name, picture);
    warn_of_picture(parcel, name, error);
    return add_missing(parcel, name);
}

const LdgParcelFile *ldg_parcel_add_bytes(LdgParcel *parcel, const char *name, const char *ending,
                                          GBytes *bytes)
{
    return add_picture(parcel, name, (LdgGamePicture){g_bytes_ref(bytes), ending, 0, 0});
}

void ldg_parcel_warn(LdgParcel *parcel, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_hash_table_contains(parcel->warned, line))
        return;
    g_hash_table_add(parcel->warned, line);
    g_ptr_array_add(parcel->warnings, g_steal_pointer(&line));
}

const GPtrArray *ldg_parcel_get_files(const LdgParcel *parcel)
{
    return parcel->files;
}

GStrv ldg_parcel_dup_warnings(const LdgParcel *parcel)
{
    GStrv lines = g_new0(char *, parcel->warnings->len + 1);
    for (guint i = 0; i < parcel->warnings->len; i++)
        lines[i] = g_strdup(parcel->warnings->pdata[i]);
    return lines;
}
