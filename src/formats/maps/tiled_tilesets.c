#include "messages.h"
#include "paths.h"
#include "picture_file.h"
#include "plane.h"
#include "tiled_private.h"

#include <string.h>

#define MOST_FRAME_TIME 3600000 /* ms */

struct LdgTileset {
    LdgNode node;
    char *name;
    const LdgMapPicture *picture; /* NULL for a collection */
    int tile_width, tile_height, margin, spacing, columns;
    int image_width, image_height;
    GHashTable *entries; /* from a tile's id to its cJSON, if it has one */
    GHashTable *cells;   /* from a tile's id to its cell, once it is asked for */
};

/* A tile's picture. */
typedef struct {
    const char *path;
    LdgPatch frame;
    int image_width, image_height;
    LdgColor color_key;
} Cut;

void ldg_tileset_free(void *data)
{
    g_autofree LdgTileset *tileset = data;
    g_free(tileset->name);
    g_hash_table_unref(tileset->entries);
    g_hash_table_unref(tileset->cells);
}

/* ---- Tilesets ---- */

/* Before Tiled 1.2, it was the entry's key. */
static uint32_t read_id(LdgNode entry)
{
    const char *key = entry.value->string;
    return key ? (uint32_t)g_ascii_strtoull(key, NULL, 10) & LDG_CELL_TILE
               : (uint32_t)ldg_node_whole(entry, "id", 0, LDG_CELL_TILE, 0);
}

/* Tiled goes by the picture as it is now. */
static void read_sheet(LdgMap *map, LdgTileset *tileset)
{
    LdgNode node = tileset->node;
    const LdgMapPicture *picture = tileset->picture;
    if (tileset->tile_width == 0 || tileset->tile_height == 0) {
        ldg_node_fail(node, _("the tileset's tiles have no size"));
        return;
    }
    int stated_width = ldg_node_pixels(node, "imagewidth", picture->width);
    int step = tileset->tile_width + tileset->spacing;
    int stated_columns = ldg_node_pixels(node, "columns", 0);
    tileset->image_width = picture->width ? picture->width : stated_width;
    tileset->columns = MAX((tileset->image_width - tileset->margin + tileset->spacing) / step, 1);
    g_autofree char *shown = ldg_excerpt(tileset->name);
    if (stated_columns > 0 && picture->width == 0)
        tileset->columns = stated_columns;
    else if (stated_columns > 0 && stated_columns != tileset->columns)
        ldg_map_warn(map,
                     _("the picture of \"%s\" has another width than when the tileset was saved, "
                       "so its tiles may be the wrong ones"),
                     shown);
    tileset->image_height =
        picture->width ? picture->height : ldg_node_pixels(node, "imageheight", 0);
}

static LdgTileset *read_tileset(LdgTiled *tiled, LdgNode node)
{
    LdgTileset *tileset = g_hash_table_lookup(tiled->tilesets, node.value);
    if (tileset)
        return tileset;
    const char *name = ldg_node_text(node, "name");
    tileset = g_new(LdgTileset, 1);
    *tileset = (LdgTileset){.node = node,
                            .name = g_strdup(name ? name : "tile"),
                            .picture = ldg_node_picture(node, "image"),
                            .tile_width = ldg_node_pixels(node, "tilewidth", 0),
                            .tile_height = ldg_node_pixels(node, "tileheight", 0),
                            .margin = ldg_node_pixels(node, "margin", 0),
                            .spacing = ldg_node_pixels(node, "spacing", 0),
                            .entries = g_hash_table_new(NULL, NULL),
                            .cells = g_hash_table_new(NULL, NULL)};
    g_hash_table_insert(tiled->tilesets, (void *)node.value, tileset);
    if (tileset->picture)
        read_sheet(tiled->map, tileset);
    LDG_FOR_EACH_NODE (entry, node, "tiles")
        g_hash_table_insert(tileset->entries, GUINT_TO_POINTER(read_id(entry)),
                            (void *)entry.value);
    g_autofree char *shown = ldg_excerpt(tileset->name);
    const cJSON *sets = ldg_node_member(node, "wangsets").value;
    sets = sets ? sets : ldg_node_member(node, "terrains").value;
    if (sets && (cJSON_IsTrue(sets) || sets->child))
        ldg_map_warn(tiled->map, _("the terrain sets of the tileset \"%s\" are left out"), shown);
    return tileset;
}

LdgGidRange ldg_tiled_read_range(LdgTiled *tiled, LdgNode mention)
{
    LdgGidRange range = {(uint32_t)ldg_node_whole(mention, "firstgid", 1, LDG_CELL_TILE, 1),
                         mention, NULL};
    g_autofree char *file = ldg_node_dup_file(mention, "source");
    if (file && !g_file_test(file, G_FILE_TEST_EXISTS)) {
        g_autofree char *shown = ldg_printable(file);
        ldg_map_warn(tiled->map, _("the tileset \"%s\" is missing, but no tile of it is used"),
                     shown);
        return range;
    }
    LdgNode node = file ? ldg_map_open_file(mention.file->reading, file) : mention;
    if (file && ldg_node_is_sound(node) && !ldg_node_member(node, "tilewidth").value)
        ldg_node_fail(node, _("this is not a tileset"));
    range.tileset = ldg_node_is_sound(node) ? read_tileset(tiled, node) : NULL;
    return range;
}

const LdgGidRange *ldg_tiled_find_range(const LdgTiled *tiled, uint32_t gid)
{
    for (guint i = tiled->ranges->len; i-- > 0;)
        if (g_array_index(tiled->ranges, LdgGidRange, i).first <= (gid & LDG_CELL_TILE))
            return &g_array_index(tiled->ranges, LdgGidRange, i);
    return NULL;
}

void ldg_tileset_get_anchor(const LdgTileset *tileset, double *x, double *y)
{
    const char *word = ldg_node_text(tileset->node, "objectalignment");
    if (!word || g_str_equal(word, "unspecified"))
        word = "bottomleft";
    *x = strstr(word, "left") ? 0 : strstr(word, "right") ? 1 : 0.5;
    *y = strstr(word, "top") ? 0 : strstr(word, "bottom") ? 1 : 0.5;
}

/* ---- Tiles ---- */

static LdgNode find_entry(const LdgTileset *tileset, uint32_t id)
{
    return (LdgNode){tileset->node.file,
                     g_hash_table_lookup(tileset->entries, GUINT_TO_POINTER(id))};
}

static bool cut_from_sheet(const LdgTileset *tileset, uint32_t id, Cut *cut)
{
    int64_t x = tileset->margin + (int64_t)(id % (uint32_t)tileset->columns) *
                                      (tileset->tile_width + tileset->spacing);
    int64_t y = tileset->margin + (int64_t)(id / (uint32_t)tileset->columns) *
                                      (tileset->tile_height + tileset->spacing);
    if (MAX(x + tileset->tile_width, y + tileset->tile_height) > LDG_MAX_PICTURE_SIDE)
        return false;
    *cut = (Cut){tileset->picture->path,
                 {(int)x, (int)y, tileset->tile_width, tileset->tile_height},
                 tileset->image_width,
                 tileset->image_height,
                 ldg_node_color(tileset->node, "transparentcolor", 0)};
    /* A picture that is missing and has no stated size is as large as any could be. */
    cut->image_width = cut->image_width ? cut->image_width : LDG_MAX_PICTURE_SIDE;
    cut->image_height = cut->image_height ? cut->image_height : LDG_MAX_PICTURE_SIDE;
    return true;
}

static bool cut_from_collection(const LdgTileset *tileset, LdgNode entry, Cut *cut)
{
    const LdgMapPicture *picture = ldg_node_picture(entry, "image");
    if (!picture)
        return false;
    *cut = (Cut){picture->path,
                 {0},
                 picture->width,
                 picture->height,
                 ldg_node_color(entry, "transparentcolor", 0)};
    if (picture->width == 0) {
        cut->image_width = ldg_node_pixels(entry, "imagewidth", tileset->tile_width);
        cut->image_height = ldg_node_pixels(entry, "imageheight", tileset->tile_height);
    }
    cut->frame = (LdgPatch){ldg_node_pixels(entry, "x", 0), ldg_node_pixels(entry, "y", 0),
                            ldg_node_pixels(entry, "width", cut->image_width),
                            ldg_node_pixels(entry, "height", cut->image_height)};
    return true;
}

static bool find_cut(const LdgTileset *tileset, uint32_t id, Cut *cut)
{
    bool is_cut = tileset->picture ? cut_from_sheet(tileset, id, cut)
                                   : cut_from_collection(tileset, find_entry(tileset, id), cut);
    return is_cut && cut->frame.width > 0 && cut->frame.height > 0 &&
           cut->frame.x + cut->frame.width <= cut->image_width &&
           cut->frame.y + cut->frame.height <= cut->image_height;
}

static void add_frame(const LdgMap *map, const Cut *cut, int32_t time, LdgAnimationSpec *spec)
{
    if (!spec->file)
        spec->file = g_strdup(cut->path);
    g_autofree char *first = g_canonicalize_filename(spec->file, map->folder);
    g_autofree char *folder = g_path_get_dirname(first);
    spec->frames = g_renew(LdgSpecFrame, spec->frames, spec->frame_count + 1);
    spec->frames[spec->frame_count++] = (LdgSpecFrame){
        g_str_equal(cut->path, spec->file) ? NULL : ldg_path_rebase(cut->path, map->folder, folder),
        {cut->frame.x, cut->frame.y},
        {cut->frame.width, cut->frame.height},
        MAX(time, 1)};
}

static void read_animation(LdgMap *map, const LdgTileset *tileset, LdgNode entry, LdgMapTile *tile)
{
    bool is_whole = true;
    LDG_FOR_EACH_NODE (frame, entry, "animation") {
        Cut cut;
        uint32_t id = (uint32_t)ldg_node_whole(frame, "tileid", 0, LDG_CELL_TILE, 0);
        is_whole = is_whole && find_cut(tileset, id, &cut) && cut.color_key == 0 &&
                   tile->animation.frame_count < LDG_MAX_SPEC_FRAMES;
        if (is_whole)
            add_frame(map, &cut,
                      (int32_t)ldg_node_whole(frame, "duration", 0, MOST_FRAME_TIME, 100),
                      &tile->animation);
    }
    if (is_whole)
        return;
    ldg_animation_spec_clear(&tile->animation);
    g_autofree char *shown = ldg_excerpt(tile->name);
    ldg_map_warn(map,
                 _("the tile \"%s\" is not animated: it has a colour key, a frame that its tileset "
                   "lacks, or over %d frames"),
                 shown, LDG_MAX_SPEC_FRAMES);
}

/* One of a collection is named for its picture, unless it is only a part of that. */
static char *dup_tile_name(const LdgTileset *tileset, uint32_t id, const Cut *cut)
{
    if (tileset->picture || cut->frame.width < cut->image_width ||
        cut->frame.height < cut->image_height)
        return g_strdup_printf("%s %u", tileset->name, id);
    g_autofree char *stem = g_path_get_basename(cut->path);
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    return g_strdup_printf("%s %u %s", tileset->name, id, stem);
}

static void read_tile_data(LdgTiled *tiled, const LdgTileset *tileset, uint32_t id,
                           LdgMapTile *tile)
{
    LdgNode node = tileset->node, entry = find_entry(tileset, id);
    g_autofree char *key = g_strdup_printf("%u", id);
    tile->type = g_strdup(ldg_tiled_type(entry));
    ldg_tiled_read_properties(tiled, node, &tile->properties);
    ldg_tiled_read_property_list(
        tiled, ldg_node_member(ldg_node_member(node, "tileproperties"), key),
        ldg_node_member(ldg_node_member(node, "tilepropertytypes"), key), &tile->properties);
    ldg_tiled_read_properties(tiled, entry, &tile->properties);
    tile->shapes = ldg_tiled_read_shapes(tiled, ldg_node_member(entry, "objectgroup"), &tile->type);
    read_animation(tiled->map, tileset, entry, tile);
}

static uint32_t add_tile(LdgTiled *tiled, const LdgTileset *tileset, uint32_t id, const Cut *cut)
{
    g_autofree char *name = dup_tile_name(tileset, id, cut);
    uint32_t cell = ldg_map_add_tile(tiled->map, name);
    LdgMapTile *tile = ldg_map_tile(tiled->map, cell);
    tile->image = g_strdup(cut->path);
    tile->color_key = cut->color_key;
    tile->frame = cut->frame;
    tile->image_width = cut->image_width;
    tile->image_height = cut->image_height;
    tile->size = (LdgPoint){cut->frame.width * LDG_PIXEL, cut->frame.height * LDG_PIXEL};
    tile->offset = ldg_node_point(ldg_node_member(tileset->node, "tileoffset"), "x", "y");
    tile->fits_cell = ldg_node_is(tileset->node, "tilerendersize", "grid");
    tile->keeps_proportions = ldg_node_is(tileset->node, "fillmode", "preserve-aspect-fit");
    read_tile_data(tiled, tileset, id, tile);
    return cell;
}

static void warn_of_lack(LdgMap *map, const LdgTileset *tileset, uint32_t id)
{
    g_autofree char *shown = ldg_excerpt(tileset->name);
    if (ldg_node_member(tileset->node, "embedded").value ||
        ldg_node_member(find_entry(tileset, id), "embedded").value)
        ldg_map_warn(map, _("the tiles of \"%s\" are left out: their picture is inside the file"),
                     shown);
    else
        ldg_map_warn(map, _("the tileset \"%s\" has no tile %u, so it is left out"), shown, id);
}

uint32_t ldg_tiled_find_cell(LdgTiled *tiled, const LdgGidRange *range, uint32_t gid)
{
    if (!range || (gid & LDG_CELL_TILE) < range->first) {
        ldg_map_warn(tiled->map, _("no tileset has tile %u, so it is left out"),
                     gid & LDG_CELL_TILE);
        return 0;
    }
    LdgTileset *tileset = range->tileset;
    if (!tileset) {
        g_autofree char *file = ldg_node_dup_file(range->mention, "source");
        g_autofree char *shown = ldg_printable(file ? file : "");
        ldg_node_fail(range->mention, _("the tileset \"%s\" is missing"), shown);
        return 0;
    }
    uint32_t id = (gid & LDG_CELL_TILE) - range->first;
    uint32_t cell = GPOINTER_TO_UINT(g_hash_table_lookup(tileset->cells, GUINT_TO_POINTER(id)));
    Cut cut;
    if (cell == 0 && find_cut(tileset, id, &cut)) {
        cell = add_tile(tiled, tileset, id, &cut);
        g_hash_table_insert(tileset->cells, GUINT_TO_POINTER(id), GUINT_TO_POINTER(cell));
    } else if (cell == 0) {
        warn_of_lack(tiled->map, tileset, id);
    }
    return cell ? cell | (gid & (LDG_FLIP_X | LDG_FLIP_Y | LDG_FLIP_DIAGONAL)) : 0;
}

static bool is_worth_keeping(const LdgTileset *tileset, LdgNode entry)
{
    const LdgMapPicture *picture = tileset->picture;
    if (!ldg_node_member(entry, "objectgroup").value && !ldg_node_member(entry, "animation").value)
        return false;
    picture = picture ? picture : ldg_node_picture(entry, "image");
    return picture && picture->width > 0;
}

void ldg_tiled_add_spare_tiles(LdgTiled *tiled)
{
    for (guint i = 0; i < tiled->ranges->len; i++) {
        const LdgGidRange *range = &g_array_index(tiled->ranges, LdgGidRange, i);
        if (!range->tileset || g_hash_table_size(range->tileset->cells) == 0)
            continue;
        LDG_FOR_EACH_NODE (entry, range->tileset->node, "tiles") {
            Cut cut;
            uint32_t id = read_id(entry);
            if (is_worth_keeping(range->tileset, entry) && find_cut(range->tileset, id, &cut))
                ldg_tiled_find_cell(tiled, range, range->first + id);
        }
    }
}
