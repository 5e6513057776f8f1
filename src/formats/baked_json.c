#include "baked_json.h"

#include "baked_private.h"
#include "files.h"
#include "fixed.h"
#include "for_game.h"
#include "level_limits.h"
#include "messages.h"
#include "paths.h"

#include <string.h>

#define FORMAT_MEMBER "\"format\": \"" LDG_BAKED_FORMAT "\""
#define OPENING "{\n  " FORMAT_MEMBER

static void write_head(GString *out, const LdgDocument *document, const LdgContents *contents)
{
    g_string_append(out, OPENING);
    ldg_out_number(out, "version", LDG_BAKED_VERSION, 1);
    ldg_out_key_at(out, "name", 1);
    ldg_json_append_string(out, contents->name);
    ldg_out_number(out, "ticks_per_second", LDG_TICKS_PER_SECOND, 1);
    ldg_baked_choice(out, "filter", ldg_level_fields, "filter", (int32_t)contents->filter);
    ldg_baked_pair(out, "screen", document->screen, LDG_PIXEL);
    ldg_baked_box(out, "bounds",
                  ldg_box_is_empty(contents->bounds) ? (LdgBox){0, 0, 0, 0} : contents->bounds);
    ldg_baked_properties(out, document->properties, NULL);
    ldg_out_open_object(out, "background", 1);
    for (const LdgField *field = ldg_background_fields; field->name; field++) {
        ldg_out_key(out, field->name);
        ldg_out_value(out, field, &contents->background);
    }
    g_string_append_c(out, '}');
}

static void write_pictures(GString *out, const GPtrArray *pictures)
{
    ldg_baked_open_lines(out, "pictures", 1);
    for (uint32_t i = 0; i < pictures->len; i++) {
        const LdgParcelFile *file = pictures->pdata[i];
        ldg_baked_open_entry(out, 2);
        ldg_out_string(out, "path", file->path);
        ldg_out_number(out, "width", file->width, 1);
        ldg_out_number(out, "height", file->height, 1);
        g_string_append_c(out, '}');
    }
    ldg_out_close_lines(out, 1, ']');
}

static GBytes *print_level(const LdgShipment *shipment, const LdgFlipbooks *flipbooks,
                           const GArray *outlines)
{
    g_autoptr(GPtrArray) items = ldg_document_list_all_items(shipment->document);
    g_autoptr(GPtrArray) pictures = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    LdgBaking baking = {
        g_string_new(NULL), shipment, ldg_level_contents(shipment->level), flipbooks, items,
        pictures,           numbers};
    write_head(baking.out, shipment->document, baking.contents);
    ldg_baked_items(&baking);
    ldg_baked_outlines(&baking, outlines);
    ldg_baked_receivers(&baking);
    ldg_baked_layers(&baking);
    ldg_baked_animated_objects(&baking);
    ldg_baked_flipbooks(&baking);
    write_pictures(baking.out, pictures);
    g_string_append(baking.out, "\n}\n");
    return g_string_free_to_bytes(baking.out);
}

static GBytes *write_level(const LdgShipment *shipment, GError **error)
{
    const LdgProgress *progress = shipment->progress;
    g_autoptr(LdgFlipbooks) flipbooks = ldg_flipbooks_new(shipment, error);
    if (!flipbooks || !ldg_flipbooks_add_scenery(flipbooks, shipment, error))
        return NULL;
    LdgProgressPart part;
    g_autoptr(GArray) outlines = ldg_document_merge_outlines(
        shipment->document, ldg_progress_part(&part, progress, 0.5, 0.8), error);
    if (!outlines)
        return NULL;
    ldg_progress_report(progress, _("Writing the level"), 0.8);
    g_autoptr(GBytes) text = print_level(shipment, flipbooks, outlines);
    return ldg_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&text);
}

const LdgWriter ldg_json_writer = {
    .name = "json",
    .title = N_("Baked JSON"),
    .summary = N_("For LÖVE, Unity, MonoGame or any other engine"),
    .ending = ".json",
    .mark = FORMAT_MEMBER,
    .write = write_level,
};

bool ldg_is_baked_json(const char *path)
{
    g_autoptr(GBytes) bytes =
        ldg_path_has_ending(path, ".json") ? ldg_read_file(path, LDG_MAX_FILE_SIZE, NULL) : NULL;
    return bytes && g_bytes_get_size(bytes) >= strlen(OPENING) &&
           memcmp(g_bytes_get_data(bytes, NULL), OPENING, strlen(OPENING)) == 0;
}
