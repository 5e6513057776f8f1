/* Tiles, and the values of IntGrids. */
#include "ldtk_private.h"
#include "messages.h"
#include "thing_shapes.h"

/* ---- Tilesets ---- */

uint32_t ldg_ldtk_claim_tile(const LdgLdtk *ldtk, const char *name, LdgMapTile **tile)
{
    uint32_t cell = GPOINTER_TO_UINT(g_hash_table_lookup(ldtk->cells, name));
    *tile = NULL;
    if (cell == 0) {
        cell = ldg_map_add_tile(ldtk->map, name);
        *tile = ldg_map_tile(ldtk->map, cell);
        g_hash_table_insert(ldtk->cells, g_strdup(name), GUINT_TO_POINTER(cell));
    }
    return cell;
}

/* Or -1 for a frame that is not one cell of its grid. */
static int find_tile_id(LdgNode tileset, LdgPatch frame, int image_width)
{
    int size = ldg_node_pixels(tileset, "tileGridSize", 0);
    int padding = ldg_node_pixels(tileset, "padding", 0);
    int step = MAX(size + ldg_node_pixels(tileset, "spacing", 0), 1);
    int x = frame.x - padding, y = frame.y - padding;
    if (frame.width != size || frame.height != size || x < 0 || y < 0 || x % step || y % step)
        return -1;
    int columns = ldg_node_pixels(tileset, "__cWid", (image_width - 2 * padding + step - 1) / step);
    return y / step * columns + x / step;
}

/* Each tag is a switch, and the custom data a text. */
static void read_tile_data(LdgNode tileset, int id, LdgMapTile *tile)
{
    LDG_FOR_EACH_NODE (tag, tileset, "enumTags") {
        LDG_FOR_EACH_NODE (member, tag, "tileIds") {
            if (ldg_node_number(member, NULL, -1) != id)
                continue;
            LdgProperty *property = ldg_property_new(ldg_ldtk_name(tag, "enumValueId"),
                                                     LDG_PROPERTY_SWITCH, false, NULL);
            ldg_property_value(property, 0)->on = true;
            ldg_map_set_property(&tile->properties, property);
        }
    }
    LDG_FOR_EACH_NODE (data, tileset, "customData")
        if (ldg_node_number(data, "tileId", -1) == id)
            ldg_map_set_text(&tile->properties, "data", ldg_node_text(data, "data"));
}

uint32_t ldg_ldtk_find_cell(const LdgLdtk *ldtk, LdgNode tileset, LdgPatch frame,
                            const char *variant)
{
    const LdgMapPicture *picture = ldg_node_picture(tileset, "relPath");
    const char *set = ldg_ldtk_name(tileset, "identifier");
    int width = picture && picture->width ? picture->width : ldg_node_pixels(tileset, "pxWid", 0);
    int height = picture && picture->width ? picture->height : ldg_node_pixels(tileset, "pxHei", 0);
    int id = find_tile_id(tileset, frame, width);
    frame.width = MIN(frame.width, width - frame.x);
    frame.height = MIN(frame.height, height - frame.y);
    if (!picture || frame.width <= 0 || frame.height <= 0) {
        g_autofree char *shown = ldg_excerpt(set);
        ldg_map_warn(
            ldtk->map,
            picture ? _("tiles that lie outside the picture of \"%s\" are left out")
                    : _("the tileset \"%s\" has no picture outside LDtk, so its art is left out"),
            shown);
        return 0;
    }
    g_autofree char *place =
        id >= 0 ? g_strdup_printf("%d", id)
                : g_strdup_printf("%d,%d %dx%d", frame.x, frame.y, frame.width, frame.height);
    g_autofree char *name = g_strjoin(" ", set, place, variant, NULL);
    LdgMapTile *tile;
    uint32_t cell = ldg_ldtk_claim_tile(ldtk, name, &tile);
    if (tile) {
        tile->image = g_strdup(picture->path);
        tile->frame = frame;
        tile->image_width = width;
        tile->image_height = height;
        tile->size = (LdgPoint){frame.width * LDG_PIXEL, frame.height * LDG_PIXEL};
        if (id >= 0)
            read_tile_data(tileset, id, tile);
    }
    return cell;
}

/* ---- Values ---- */

static uint32_t find_value(const LdgLdtk *ldtk, const LdgLdtkSheet *sheet, int64_t value)
{
    LdgNode found = {sheet->node.file, NULL};
    int64_t place = 0; /* it was the value, before LDtk 1.0 */
    LDG_FOR_EACH_NODE (entry, ldg_ldtk_definition(ldtk, sheet->node, "layerDefUid"),
                       "intGridValues")
        if (ldg_node_whole(entry, "value", 0, INT32_MAX, ++place) == value)
            found = entry;
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, value);
    const char *own = ldg_node_text(found, "identifier");
    g_autofree char *name =
        g_strconcat(ldg_ldtk_name(sheet->node, "__identifier"), "/", own ? own : number, NULL);
    LdgMapTile *tile;
    uint32_t cell = ldg_ldtk_claim_tile(ldtk, name, &tile);
    if (tile) {
        tile->is_value = true;
        tile->source_id = g_strdup_printf(
            "%d %s", (int)ldg_node_whole(sheet->node, "layerDefUid", 0, INT32_MAX, 0), number);
        tile->color = ldg_node_color(found, "color", 0x808080ff);
        tile->size = (LdgPoint){sheet->step, sheet->step};
        LdgProperty *property = ldg_property_new("value", LDG_PROPERTY_NUMBER, false, NULL);
        ldg_property_value(property, 0)->numbers[0] = (double)value;
        ldg_map_set_property(&tile->properties, property);
    }
    return cell;
}

/* It has no cells if the instance has no values. */
static LdgMapGrid read_values(const LdgLdtk *ldtk, const LdgLdtkSheet *sheet)
{
    LdgNode node = sheet->node, list = ldg_node_member(node, "intGridCsv");
    LdgMapGrid grid = {.origin = sheet->origin,
                       .step = {sheet->step, sheet->step},
                       .width = (int)ldg_node_whole(node, "__cWid", 0, LDG_MAX_CELL, 0),
                       .height = (int)ldg_node_whole(node, "__cHei", 0, LDG_MAX_CELL, 0)};
    size_t count = (size_t)cJSON_GetArraySize(list.value), at = 0;
    if (count == 0 && ldg_node_first(node, "intGrid").value)
        ldg_node_fail(node, _("this is from before LDtk 0.8; save it with a later version"));
    if (count > 0 && count != (size_t)grid.width * (size_t)grid.height)
        ldg_node_fail(list, _("there are %zu cells, but its stated size is %zu"), count,
                      (size_t)grid.width * (size_t)grid.height);
    if (count == 0 || !ldg_node_is_sound(list))
        return grid;
    grid.key = ldg_map_claim_key(ldtk->map, sheet->key);
    grid.cells = g_new0(uint32_t, count);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    LDG_FOR_EACH_NODE (entry, list, NULL) {
        int64_t value = ldg_node_whole(entry, NULL, 0, INT32_MAX, 0);
        void *key = GINT_TO_POINTER((int)value);
        if (value && !g_hash_table_contains(known, key))
            g_hash_table_insert(known, key, GUINT_TO_POINTER(find_value(ldtk, sheet, value)));
        grid.cells[at++] = GPOINTER_TO_UINT(g_hash_table_lookup(known, key));
    }
    return grid;
}

/* ---- Tiles ---- */

static void read_tiles(const LdgLdtk *ldtk, const LdgLdtkSheet *sheet, const char *key,
                       LdgMapLayer *layer)
{
    LdgNode tileset = ldg_ldtk_definition(ldtk, sheet->node, "__tilesetDefUid");
    int size = ldg_node_pixels(tileset, "tileGridSize", sheet->step / LDG_PIXEL);
    LDG_FOR_EACH_NODE (node, sheet->node, key) {
        LdgPatch frame = {(int)fabs(ldg_node_entry(node, "src", 0)),
                          (int)fabs(ldg_node_entry(node, "src", 1)), size, size};
        uint32_t cell = ldg_ldtk_find_cell(ldtk, tileset, frame, NULL);
        if (cell == 0)
            continue;
        int64_t flips = ldg_node_whole(node, "f", 0, 3, 0);
        double opacity = ldg_node_number(node, "a", 1);
        LdgPoint extent = ldg_map_tile(ldtk->map, cell)->size;
        LdgMapThing *thing = ldg_map_add_thing(layer, 0);
        thing->cell = cell | (flips & 1 ? LDG_FLIP_X : 0) | (flips & 2 ? LDG_FLIP_Y : 0);
        thing->position = ldg_point_along(
            sheet->origin, (LdgPair){ldg_node_entry(node, "px", 0), ldg_node_entry(node, "px", 1)},
            LDG_PIXEL);
        thing->box = thing->art = (LdgBox){0, 0, extent.x, extent.y};
        thing->tint =
            ldg_fade_color(thing->tint, (LdgScale)lround(CLAMP(opacity, 0, 1) * LDG_SCALE_ONE));
        thing->is_tile = true;
    }
}

/* The top tile that just covers a cell collides in its place, so that what the designer sees,
 * paints and erases is what a character stands on. */
static void take_value(LdgMapThing *thing, LdgPoint cell, LdgMapGrid *values)
{
    LdgPair from = ldg_pair_between(values->origin, thing->position);
    if (!values->cells || from.x != (double)cell.x * values->step.x ||
        from.y != (double)cell.y * values->step.y || thing->art.right != values->step.x ||
        thing->art.bottom != values->step.y || cell.x < 0 || cell.x >= values->width ||
        cell.y < 0 || cell.y >= values->height)
        return;
    uint32_t *value = &values->cells[(size_t)cell.y * (size_t)values->width + (size_t)cell.x];
    thing->value = *value;
    *value = 0;
}

/* A tile has no id but its cell and how many lie on top of it there. */
static void settle_tiles(const LdgLdtk *ldtk, const LdgLdtkSheet *sheet, GArray *things,
                         guint first, LdgMapGrid *values)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(LdgId));
    g_autoptr(GHashTable) depths =
        g_hash_table_new_full(ldg_point_hash, ldg_point_matches, g_free, NULL);
    for (guint i = things->len; i-- > first;) {
        LdgMapThing *thing = &g_array_index(things, LdgMapThing, i);
        LdgPair from = ldg_pair_between(sheet->origin, thing->position);
        LdgPoint cell = {
            ldg_clamp((int64_t)floor(from.x / sheet->step), -LDG_MAX_CELL, LDG_MAX_CELL),
            ldg_clamp((int64_t)floor(from.y / sheet->step), -LDG_MAX_CELL, LDG_MAX_CELL)};
        guint depth = GPOINTER_TO_UINT(g_hash_table_lookup(depths, &cell));
        g_hash_table_insert(depths, g_memdup2(&cell, sizeof cell), GUINT_TO_POINTER(depth + 1));
        if (depth == keys->len) {
            g_autofree char *text = g_strdup_printf("%s tiles %u", sheet->key, depth);
            LdgId key = ldg_map_claim_key(ldtk->map, text);
            g_array_append_val(keys, key);
        }
        thing->id = ldg_map_cell_id(g_array_index(keys, LdgId, depth), cell.x, cell.y);
        take_value(thing, cell, values);
    }
}

void ldg_ldtk_read_cells(const LdgLdtk *ldtk, const LdgLdtkSheet *sheet, LdgMapLayer *values,
                         LdgMapLayer *tiles)
{
    LdgMapGrid grid = values ? read_values(ldtk, sheet) : (LdgMapGrid){0};
    if (tiles) {
        guint first = tiles->things->len;
        read_tiles(ldtk, sheet, "autoLayerTiles", tiles);
        read_tiles(ldtk, sheet, "gridTiles", tiles);
        settle_tiles(ldtk, sheet, tiles->things, first, &grid);
    }
    if (values && grid.cells)
        g_array_append_val(values->grids, grid);
}
