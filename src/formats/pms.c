#include "pms.h"

#include "messages.h"
#include "wording.h"

#include <math.h>
#include <string.h>

#define VERSION 11
#define HEADER_SIZE 88
#define VERTEX_SIZE 28
#define MOST_SECTORS_FROM_MIDDLE 25
#define DISABLED_SPAWN 2000000 /* from this far out */
#define WORLD_EXTENT 1e6
#define LARGEST_FACTOR 20000 /* of a scale or a texture coordinate */

typedef struct {
    LdgPms *map;
    const uint8_t *start, *at, *end;
    GError **error;
} Parser;

typedef struct {
    const char *name;
    size_t record_size;
    int32_t most; /* the game's limit */
    /* False for a number that cannot be right. NULL for a list that we have no use for. */
    bool (*read)(LdgPms *map, const uint8_t *record);
} List;

static uint16_t get_u16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static uint32_t get_u32(const uint8_t *at)
{
    return get_u16(at) | (uint32_t)get_u16(at + 2) << 16;
}

static int32_t get_i32(const uint8_t *at)
{
    return (int32_t)get_u32(at);
}

static double get_f32(const uint8_t *at)
{
    uint32_t bits = get_u32(at);
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return (double)number;
}

/* Stored as blue, green, red, alpha. */
static LdgColor get_color(const uint8_t *at)
{
    return get_u32(at) << 8 | at[3];
}

/* A length byte and then `room` bytes, of which the unused ones hold anything. */
static char *dup_string(const uint8_t *at, size_t room)
{
    g_autofree char *bytes = g_strndup((const char *)at + 1, at[0] <= room ? at[0] : 0);
    char *text = g_convert(bytes, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    return text ? text : g_utf8_make_valid(bytes, -1);
}

/* False for NaN too. */
static bool within(double x, double y, double extent)
{
    return fabs(x) <= extent && fabs(y) <= extent;
}

static bool read_polygon(LdgPms *map, const uint8_t *record)
{
    LdgPmsPolygon polygon = {.type = record[120]};
    for (size_t i = 0; i < 3; i++) {
        const uint8_t *at = record + i * VERTEX_SIZE;
        LdgPmsVertex vertex = {get_f32(at), get_f32(at + 4), get_f32(at + 20), get_f32(at + 24),
                               get_color(at + 16)};
        if (!within(vertex.x, vertex.y, WORLD_EXTENT) ||
            !within(vertex.u, vertex.v, LARGEST_FACTOR))
            return false;
        polygon.vertices[i] = vertex;
    }
    g_array_append_val(map->polygons, polygon);
    return true;
}

static bool read_prop(LdgPms *map, const uint8_t *record)
{
    LdgPmsProp prop = {
        .scenery = get_u16(record + 2) - 1U,
        .width = get_i32(record + 4),
        .height = get_i32(record + 8),
        .x = get_f32(record + 12),
        .y = get_f32(record + 16),
        .rotation = get_f32(record + 20),
        .scale_x = get_f32(record + 24),
        .scale_y = get_f32(record + 28),
        .tint = (get_color(record + 36) & ~0xffU) | record[32],
        .level = record[40],
    };
    if (!record[0] || prop.level > 2)
        return true;
    g_array_append_val(map->props, prop);
    return within(prop.x, prop.y, WORLD_EXTENT) && within(prop.width, prop.height, WORLD_EXTENT) &&
           within(prop.scale_x, prop.scale_y, LARGEST_FACTOR) && isfinite(prop.rotation);
}

static bool read_scenery(LdgPms *map, const uint8_t *record)
{
    g_ptr_array_add(map->sceneries, dup_string(record, 50));
    return true;
}

static bool read_spawn(LdgPms *map, const uint8_t *record)
{
    LdgPmsSpawn spawn = {get_i32(record + 4), get_i32(record + 8), get_i32(record + 12)};
    if (!record[0] || !within(spawn.x, spawn.y, DISABLED_SPAWN - 1))
        return true;
    g_array_append_val(map->spawns, spawn);
    return within(spawn.x, spawn.y, WORLD_EXTENT);
}

static const List polygon_list = {N_("polygons"), 121, 5000, read_polygon};
static const List later_lists[] = {
    {N_("props"), 44, 500, read_prop},  {N_("scenery names"), 55, 500, read_scenery},
    {N_("colliders"), 16, 128, NULL},   {N_("spawns"), 16, 255, read_spawn},
    {N_("waypoints"), 112, 5000, NULL},
};

/* The game reads zeros past the end, which would hide that a download broke off. */
static const uint8_t *take(Parser *parser, size_t size, const char *part)
{
    if (size > (size_t)(parser->end - parser->at)) {
        ldg_refuse(parser->error, _("the map is cut short: it ends at byte %td, within its %s"),
                   parser->end - parser->start, _(part));
        return NULL;
    }
    parser->at += size;
    return parser->at - size;
}

static bool take_count(Parser *parser, const char *part, int32_t most, int32_t *count)
{
    const uint8_t *at = take(parser, 4, part);
    if (!at)
        return false;
    *count = get_i32(at);
    return (*count >= 0 && *count <= most) ||
           ldg_refuse(parser->error,
                      _("the map is damaged at byte %td: the count of its %s is %d, and Soldat "
                        "allows 0 to %d"),
                      at - parser->start, _(part), *count, most);
}

static bool read_list(Parser *parser, const List *list)
{
    int32_t count = 0;
    if (!take_count(parser, list->name, list->most, &count))
        return false;
    for (int32_t i = 0; i < count; i++) {
        const uint8_t *record = take(parser, list->record_size, list->name);
        if (!record)
            return false;
        if (list->read && !list->read(parser->map, record))
            return ldg_refuse(parser->error,
                              _("the map is damaged at byte %td: number %d of its %s has an "
                                "impossible place or size"),
                              record - parser->start, i + 1, _(list->name));
    }
    return true;
}

static bool read_header(Parser *parser)
{
    const uint8_t *header = take(parser, HEADER_SIZE, N_("header"));
    if (!header)
        return false;
    if (get_i32(header) != VERSION)
        return ldg_refuse(parser->error,
                          _("this is not a Soldat map of version %d: its version reads as %d"),
                          VERSION, get_i32(header));
    parser->map->title = dup_string(header + 4, 38);
    parser->map->texture = dup_string(header + 43, 24);
    parser->map->sky_top = get_color(header + 68);
    parser->map->sky_bottom = get_color(header + 72);
    return true;
}

/* The game's own grid for collision. Only the size of a cell matters here, for the sky. */
static bool skip_sectors(Parser *parser)
{
    const char *part = N_("sectors");
    const uint8_t *size = take(parser, 4, part);
    int32_t reach = 0;
    if (!size || !take_count(parser, part, MOST_SECTORS_FROM_MIDDLE, &reach))
        return false;
    parser->map->sector_size = get_i32(size);
    for (int32_t cell = 0; cell < (2 * reach + 1) * (2 * reach + 1); cell++) {
        const uint8_t *count = take(parser, 2, part);
        if (!count || !take(parser, (size_t)get_u16(count) * 2, part))
            return false;
    }
    return true;
}

static void drop_props_without_scenery(LdgPms *map)
{
    for (uint32_t i = map->props->len; i-- > 0;)
        if (g_array_index(map->props, LdgPmsProp, i).scenery >= map->sceneries->len)
            g_array_remove_index(map->props, i);
}

LdgPms *ldg_pms_parse(GBytes *bytes, GError **error)
{
    g_autoptr(LdgPms) map = g_new0(LdgPms, 1);
    map->polygons = g_array_new(FALSE, FALSE, sizeof(LdgPmsPolygon));
    map->props = g_array_new(FALSE, FALSE, sizeof(LdgPmsProp));
    map->spawns = g_array_new(FALSE, FALSE, sizeof(LdgPmsSpawn));
    map->sceneries = g_ptr_array_new_with_free_func(g_free);

    size_t size = g_bytes_get_size(bytes);
    const uint8_t *data = size ? g_bytes_get_data(bytes, NULL) : (const uint8_t *)"";
    Parser parser = {map, data, data, data + size, error};
    if (!read_header(&parser) || !read_list(&parser, &polygon_list) || !skip_sectors(&parser))
        return NULL;
    /* Most maps have leftovers after the last of these. */
    for (size_t i = 0; i < G_N_ELEMENTS(later_lists); i++)
        if (!read_list(&parser, &later_lists[i]))
            return NULL;
    drop_props_without_scenery(map);
    return g_steal_pointer(&map);
}

void ldg_pms_free(LdgPms *map)
{
    g_free(map->title);
    g_free(map->texture);
    g_array_unref(map->polygons);
    g_array_unref(map->props);
    g_array_unref(map->spawns);
    g_ptr_array_unref(map->sceneries);
    g_free(map);
}
