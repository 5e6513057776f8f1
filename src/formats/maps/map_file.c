#include "map_file.h"

#include "files.h"
#include "fixed.h"
#include "messages.h"
#include "paths.h"
#include "picture_file.h"

#include <math.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* ---- Files ---- */

static void free_file(void *data)
{
    g_autofree LdgMapFile *file = data;
    g_free(file->name);
    g_free(file->folder);
    g_clear_pointer(&file->json, ldg_json_free);
    cJSON_Delete(file->xml);
}

static void free_picture(void *data)
{
    g_autofree LdgMapPicture *picture = data;
    g_free(picture->path);
}

LdgMapReading ldg_map_reading_of(LdgMap *map)
{
    return (LdgMapReading){map, NULL,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_file),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_picture)};
}

void ldg_map_reading_clear(LdgMapReading *reading)
{
    g_clear_error(&reading->fault);
    g_hash_table_unref(reading->files);
    g_hash_table_unref(reading->pictures);
}

/* By what it holds, since a map of either form may name a tileset of the other. */
static void parse(LdgMapFile *file, GBytes *bytes)
{
    GError **fault = &file->reading->fault;
    size_t size = 0, start = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (size >= strlen(BYTE_ORDER_MARK) && g_str_has_prefix(text, BYTE_ORDER_MARK))
        start = strlen(BYTE_ORDER_MARK);
    size_t first = start + (size ? strspn(text + start, " \t\r\n") : 0);
    if (first < size && text[first] == '<' && text[first + 1]) {
        file->xml = ldg_tiled_xml_parse(text + start, size - start, file->reading->map, fault);
        g_prefix_error(fault, "%s:", file->name);
    } else {
        file->json = ldg_json_parse_loosely(bytes, file->name, fault);
    }
}

LdgNode ldg_map_open_file(LdgMapReading *reading, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    LdgMapFile *file = g_hash_table_lookup(reading->files, absolute);
    if (!file) {
        file = g_new(LdgMapFile, 1);
        *file = (LdgMapFile){.reading = reading,
                             .name = g_filename_display_name(path),
                             .folder = ldg_path_dup_folder(path)};
        g_hash_table_insert(reading->files, g_strdup(absolute), file);
        g_autoptr(GBytes) bytes =
            reading->fault ? NULL : ldg_read_file(path, LDG_MAX_MAP_FILE_SIZE, &reading->fault);
        if (bytes)
            parse(file, bytes);
    }
    return (LdgNode){file, reading->fault ? NULL
                           : file->json   ? ldg_json_root(file->json)
                                          : file->xml};
}

void ldg_node_fail(LdgNode node, const char *format, ...)
{
    const LdgMapFile *file = node.file;
    if (file->reading->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!node.value)
        ldg_refuse(&file->reading->fault, "%s: %s", file->name, cause);
    else if (file->json)
        ldg_json_fail(file->json, node.value, "%s", cause);
    else if (node.value->string)
        ldg_refuse(&file->reading->fault, "%s:%d: %s: %s", file->name, node.value->valueint,
                   node.value->string, cause);
    else
        ldg_refuse(&file->reading->fault, "%s:%d: %s", file->name, node.value->valueint, cause);
}

/* ---- Values ---- */

LdgNode ldg_node_member(LdgNode object, const char *key)
{
    const cJSON *value = object.value;
    if (key)
        value = cJSON_IsObject(value) ? ldg_json_member(value, key) : NULL;
    return (LdgNode){object.file, cJSON_IsNull(value) ? NULL : value};
}

LdgNode ldg_node_first(LdgNode object, const char *key)
{
    LdgNode list = ldg_node_member(object, key);
    if (list.value && !cJSON_IsArray(list.value) && !cJSON_IsObject(list.value))
        ldg_node_fail(list, _("expected a list"));
    return (LdgNode){list.file, list.value ? list.value->child : NULL};
}

const char *ldg_node_text(LdgNode node, const char *key)
{
    node = ldg_node_member(node, key);
    const char *text = cJSON_GetStringValue(node.value);
    if (node.value && !text)
        ldg_node_fail(node, _("expected a string"));
    return text && *text ? text : NULL;
}

bool ldg_node_is(LdgNode node, const char *key, const char *text)
{
    return g_strcmp0(cJSON_GetStringValue(ldg_node_member(node, key).value), text) == 0;
}

bool ldg_node_switch(LdgNode node, const char *key, bool fallback)
{
    node = ldg_node_member(node, key);
    if (cJSON_IsTrue(node.value) || ldg_node_is(node, NULL, "true"))
        return true;
    if (cJSON_IsFalse(node.value) || ldg_node_is(node, NULL, "false"))
        return false;
    return ldg_node_number(node, NULL, fallback) != 0;
}

double ldg_node_number(LdgNode node, const char *key, double fallback)
{
    node = ldg_node_member(node, key);
    const char *text = cJSON_GetStringValue(node.value);
    if (!node.value || (text && !*text))
        return fallback;
    char *end = NULL;
    double number = text ? g_ascii_strtod(text, &end) : node.value->valuedouble;
    bool is_number = text ? end > text && !end[strspn(end, " ")] : cJSON_IsNumber(node.value);
    if (is_number && isfinite(number))
        return number;
    ldg_node_fail(node, _("expected a number such as 12, -0.5 or 1e3"));
    return fallback;
}

static double number_within(LdgNode node, double least, double most, double fallback)
{
    double number = ldg_node_number(node, NULL, fallback);
    if (!node.value || (number >= least && number <= most))
        return number;
    ldg_node_fail(node, _("expected a number from %.10g to %.10g"), least, most);
    return fallback;
}

int64_t ldg_node_whole(LdgNode node, const char *key, int64_t least, int64_t most, int64_t fallback)
{
    return llround(
        number_within(ldg_node_member(node, key), (double)least, (double)most, (double)fallback));
}

int ldg_node_pixels(LdgNode node, const char *key, int fallback)
{
    return (int)ldg_node_whole(node, key, 0, LDG_MAX_PICTURE_SIDE, fallback);
}

LdgFixed ldg_node_length(LdgNode node, const char *key)
{
    const double most = (double)LDG_WORLD_EXTENT / LDG_PIXEL;
    return (LdgFixed)lround(number_within(ldg_node_member(node, key), -most, most, 0) * LDG_PIXEL);
}

LdgPoint ldg_node_point(LdgNode node, const char *x, const char *y)
{
    return (LdgPoint){ldg_node_length(node, x), ldg_node_length(node, y)};
}

double ldg_node_entry(LdgNode node, const char *key, int index)
{
    const double most = (double)LDG_WORLD_EXTENT / LDG_PIXEL;
    LdgNode entry = ldg_node_first(node, key);
    for (; entry.value && index > 0; index--)
        entry = ldg_node_next(entry);
    return number_within(entry, -most, most, 0);
}

LdgColor ldg_node_color(LdgNode node, const char *key, LdgColor fallback)
{
    const char *text = ldg_node_text(node, key);
    if (!text)
        return fallback;
    text += *text == '#';
    size_t digits = ldg_count_hex_digits(text);
    LdgColor bits = (LdgColor)g_ascii_strtoull(text, NULL, 16);
    if (digits == 6 || digits == 8)
        return bits << 8 | (digits == 6 ? 0xff : bits >> 24);
    ldg_node_fail(ldg_node_member(node, key),
                  _("expected a colour, as \"#rrggbb\" or \"#aarrggbb\""));
    return fallback;
}

/* ---- Paths ---- */

static char *dup_found(const char *folder, const char *path)
{
    g_autofree char *spelt = ldg_path_find_in_any_case(folder, path);
    return spelt ? g_canonicalize_filename(spelt, folder) : NULL;
}

/* A path of another machine: the longest end of it that leads somewhere from nearby. */
static char *dup_found_nearby(const char *folder, const char *path)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    char *found = NULL;
    for (const char *end = path; !found && (end = strchr(end, '/')) && *++end;) {
        found = dup_found(folder, end);
        found = found ? found : dup_found(parent, end);
    }
    return found;
}

char *ldg_node_dup_file(LdgNode node, const char *key)
{
    const char *given = ldg_node_text(node, key), *folder = node.file->folder;
    if (!given)
        return NULL;
    g_autofree char *path = g_strdelimit(g_strdup(given), "\\", '/');
    bool has_drive = g_ascii_isalpha(path[0]) && path[1] == ':';
    g_autofree char *tried = g_canonicalize_filename(path + (has_drive ? 2 : 0), folder);
    if (!has_drive && g_file_test(tried, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&tried);
    char *found =
        has_drive || *path == '/' ? dup_found_nearby(folder, path) : dup_found(folder, path);
    if (found || !has_drive)
        return found ? found : g_steal_pointer(&tried);
    g_autofree char *name = g_path_get_basename(tried), *shown = ldg_printable(given);
    ldg_map_warn(ldg_node_map(node),
                 _("\"%s\" lies on another machine, so it is looked for beside the file that "
                   "names it"),
                 shown);
    return g_build_filename(folder, name, NULL);
}

char *ldg_node_dup_path(LdgNode node, const char *key)
{
    g_autofree char *file = ldg_node_dup_file(node, key);
    const char *folder = ldg_node_map(node)->folder;
    return file ? ldg_path_rebase(file, folder, folder) : NULL;
}

const LdgMapPicture *ldg_node_picture(LdgNode node, const char *key)
{
    const char *given = ldg_node_text(node, key);
    if (!given)
        return NULL;
    g_autofree char *name = g_strconcat(node.file->folder, "\n", given, NULL);
    LdgMapPicture *picture = g_hash_table_lookup(node.file->reading->pictures, name);
    if (picture)
        return picture;
    picture = g_new0(LdgMapPicture, 1);
    picture->path = ldg_node_dup_path(node, key);
    g_autofree char *file = g_canonicalize_filename(picture->path, ldg_node_map(node)->folder);
    if (!ldg_picture_file_measure(file, &picture->width, &picture->height, NULL))
        picture->width = picture->height = 0;
    g_hash_table_insert(node.file->reading->pictures, g_steal_pointer(&name), picture);
    return picture;
}
