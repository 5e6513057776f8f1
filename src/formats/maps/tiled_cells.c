/* The data of a tile layer, in every encoding. */
#include "box_tree.h"
#include "fixed.h"
#include "messages.h"
#include "tiled_private.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define GZIP_OR_ZLIB (MAX_WBITS + 32)
#define MOST_KNOWN_GIDS (1 << 20)

/* Each decoder gives how many gids there are, or 1 more than there is room for. */

static size_t read_list(LdgNode data, uint32_t *gids, size_t room)
{
    size_t count = 0;
    for (LdgNode gid = ldg_node_first(data, NULL); ldg_node_is_sound(gid);
         gid = ldg_node_next(gid)) {
        if (count == room)
            return room + 1;
        /* Some tools write a flipped one as a negative number. */
        gids[count++] = (uint32_t)ldg_node_whole(gid, NULL, INT32_MIN, UINT32_MAX, 0);
    }
    return count;
}

static size_t read_csv(LdgNode data, const char *text, uint32_t *gids, size_t room)
{
    size_t count = 0;
    while (*text) {
        if (*text == ',' || g_ascii_isspace(*text)) {
            text++;
            continue;
        }
        bool is_negative = *text == '-';
        const char *start = text += is_negative;
        uint64_t gid = 0;
        for (; g_ascii_isdigit(*text) && gid <= UINT32_MAX; text++)
            gid = gid * 10 + (uint64_t)(*text - '0');
        if (text == start || gid > UINT32_MAX) {
            ldg_node_fail(data, _("cell %zu is not a tile's number"), count + 1);
            return room;
        }
        if (count == room)
            return room + 1;
        gids[count++] = is_negative ? 0 - (uint32_t)gid : (uint32_t)gid;
    }
    return count;
}

/* These give bytes in the same way, or SIZE_MAX for damage. */

static size_t inflate_zlib(uint8_t *packed, size_t size, uint8_t *plain, size_t room)
{
    z_stream stream = {.avail_in = (uInt)size, .avail_out = (uInt)room};
    stream.next_in = packed;
    stream.next_out = plain;
    if (inflateInit2(&stream, GZIP_OR_ZLIB) != Z_OK)
        return SIZE_MAX;
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return room - stream.avail_out;
    return status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0 ? room + 1
                                                                                 : SIZE_MAX;
}

static size_t inflate_zstd(const uint8_t *packed, size_t size, uint8_t *plain, size_t room)
{
    size_t result = ZSTD_decompress(plain, room, packed, size);
    if (!ZSTD_isError(result))
        return result;
    return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? room + 1 : SIZE_MAX;
}

static size_t unpack(LdgNode layer, uint8_t *packed, size_t size, uint8_t *plain, size_t room)
{
    const char *compression = ldg_node_text(layer, "compression");
    if (!compression) {
        memcpy(plain, packed, MIN(size, room));
        return size;
    }
    if (g_str_equal(compression, "zlib") || g_str_equal(compression, "gzip"))
        return inflate_zlib(packed, size, plain, room);
    if (g_str_equal(compression, "zstd"))
        return inflate_zstd(packed, size, plain, room);
    ldg_node_fail(ldg_node_member(layer, "compression"), _("expected zlib, gzip or zstd"));
    return room;
}

static size_t read_base64(LdgNode layer, LdgNode data, const char *text, uint32_t *gids,
                          size_t room)
{
    size_t size = 0;
    g_autofree uint8_t *packed = g_base64_decode(text, &size);
    size = unpack(layer, packed, size, (uint8_t *)gids, room * sizeof *gids);
    if (size == SIZE_MAX)
        ldg_node_fail(data, _("the compressed cells are damaged"));
    for (size_t i = 0; i < room; i++)
        gids[i] = GUINT32_FROM_LE(gids[i]);
    return size > room * sizeof *gids ? room + 1 : size / sizeof *gids;
}

static void read_gids(LdgNode layer, LdgNode block, uint32_t *gids, size_t room)
{
    LdgNode data = ldg_node_member(block, "data");
    const char *text = cJSON_GetStringValue(data.value);
    if (!data.value || (text && !text[strspn(text, " \t\r\n")]))
        return;
    size_t count = room;
    if (!text)
        count = read_list(data, gids, room);
    else if (ldg_node_is(layer, "encoding", "base64"))
        count = read_base64(layer, data, text, gids, room);
    else if (ldg_node_is(layer, "encoding", "csv") || ldg_node_is(block, "encoding", "csv"))
        count = read_csv(data, text, gids, room);
    else
        ldg_node_fail(data, _("expected the encoding csv or base64"));
    if (count > room)
        ldg_node_fail(data, _("there are more cells than its stated size of %zu"), room);
    else if (count < room)
        ldg_node_fail(data, _("there are %zu cells, but its stated size is %zu"), count, room);
}

static uint32_t find_cell(LdgTiled *tiled, uint32_t gid)
{
    uint32_t number = gid & LDG_CELL_TILE;
    uint32_t cell = number < tiled->cells->len ? g_array_index(tiled->cells, uint32_t, number) : 0;
    if (cell == 0) {
        cell = ldg_tiled_find_cell(tiled, ldg_tiled_find_range(tiled, number), number);
        if (number < MOST_KNOWN_GIDS) {
            g_array_set_size(tiled->cells, MAX(tiled->cells->len, number + 1));
            g_array_index(tiled->cells, uint32_t, number) = cell ? cell : UINT32_MAX;
        }
    }
    return cell == 0 || cell == UINT32_MAX
               ? 0
               : cell | (gid & (LDG_FLIP_X | LDG_FLIP_Y | LDG_FLIP_DIAGONAL));
}

static void read_block(LdgTiled *tiled, LdgNode node, LdgNode block, LdgMapGrid grid,
                       LdgMapLayer *layer)
{
    grid.left += (int)ldg_node_whole(block, "x", -LDG_MAX_CELL, LDG_MAX_CELL, 0);
    grid.top += (int)ldg_node_whole(block, "y", -LDG_MAX_CELL, LDG_MAX_CELL, 0);
    grid.width = (int)ldg_node_whole(block, "width", 0, LDG_MAX_CELL - grid.left, grid.width);
    grid.height = (int)ldg_node_whole(block, "height", 0, LDG_MAX_CELL - grid.top, grid.height);
    size_t count = (size_t)grid.width * (size_t)grid.height;
    tiled->map->cell_count += count;
    if (tiled->map->cell_count > LDG_MAX_MAP_CELLS)
        ldg_node_fail(block, _("the layers have more cells than the limit of %d"),
                      LDG_MAX_MAP_CELLS);
    if (!ldg_node_is_sound(block) || count == 0)
        return;
    grid.cells = g_new0(uint32_t, count);
    read_gids(node, block, grid.cells, count);
    for (size_t i = 0; i < count && ldg_node_is_sound(block); i++)
        grid.cells[i] = grid.cells[i] & LDG_CELL_TILE ? find_cell(tiled, grid.cells[i]) : 0;
    g_array_append_val(layer->grids, grid);
}

static int compare_blocks(const void *first, const void *second)
{
    const LdgMapGrid *a = first, *b = second;
    if (a->top != b->top)
        return a->upwards ? b->top - a->top : a->top - b->top;
    return a->leftwards ? b->left - a->left : a->left - b->left;
}

/* Their cells would share ids. */
static bool do_overlap(const GArray *grids)
{
    g_autofree LdgBox *boxes = g_new(LdgBox, grids->len);
    for (guint i = 0; i < grids->len; i++) {
        const LdgMapGrid *grid = &g_array_index(grids, LdgMapGrid, i);
        boxes[i] = (LdgBox){grid->left, grid->top, grid->left + grid->width - 1,
                            grid->top + grid->height - 1};
    }
    LdgBoxTree tree;
    if (!ldg_box_tree_build(&tree, boxes, sizeof *boxes, grids->len, NULL))
        g_error("no memory for a map");
    bool overlap = false;
    for (uint32_t i = 0; i < grids->len && !overlap; i++) {
        uint32_t cursor = 0;
        ldg_box_tree_next(&tree, boxes[i], &cursor);
        overlap = ldg_box_tree_next(&tree, boxes[i], &cursor) != LDG_NO_INDEX;
    }
    ldg_box_tree_release(&tree, NULL);
    return overlap;
}

void ldg_tiled_read_cells(LdgTiled *tiled, LdgNode node, LdgPoint origin, LdgMapLayer *layer)
{
    LdgMapGrid grid = {.key = layer->id,
                       .origin = origin,
                       .step = tiled->map->cell,
                       .leftwards = tiled->leftwards,
                       .upwards = tiled->upwards};
    LDG_FOR_EACH_NODE (chunk, node, "chunks")
        read_block(tiled, node, chunk, grid, layer);
    g_array_sort(layer->grids, compare_blocks);
    if (do_overlap(layer->grids))
        ldg_node_fail(node, _("its chunks overlap"));
    if (ldg_node_member(node, "chunks").value)
        return;
    grid.width = ldg_min(tiled->size.x / grid.step.x, LDG_MAX_CELL);
    grid.height = ldg_min(tiled->size.y / grid.step.y, LDG_MAX_CELL);
    read_block(tiled, node, node, grid, layer);
}
