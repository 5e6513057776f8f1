#include "silhouette.h"

#include "fixed.h"

/* A larger patch is traced from this many samples on a side. */
#define TRACED_SIDE 768
/* An island is a speck if the largest is this many times its area. */
#define SPECK_RATIO 20
/* More islands than this are grain, not frames, and are taken as one. */
#define MAX_ISLANDS 8192

enum {
    CLEAR,
    OPAQUE,
    VISITED
};

typedef struct {
    int width, height;
    uint8_t *cells;
} Mask;

typedef struct {
    LdgBox box;  /* in cells, with its sides */
    int first_x; /* of its top row */
    int area;
} Island;

static uint32_t alpha_at(const LdgTexture *texture, int x, int y)
{
    return texture->pixels[(size_t)y * (size_t)texture->width + (size_t)x] >> 24;
}

static Mask sample_alpha(const LdgTexture *texture, LdgPatch patch, int max_side)
{
    Mask mask = {MIN(patch.width, max_side), MIN(patch.height, max_side), NULL};
    uint8_t *out = mask.cells = g_malloc0_n((size_t)mask.width, (size_t)mask.height);
    for (int y = 0; y < mask.height; y++) {
        int row = patch.y + (2 * y + 1) * patch.height / (2 * mask.height);
        for (int x = 0; x < mask.width; x++)
            *out++ = (uint8_t)alpha_at(texture,
                                       patch.x + (2 * x + 1) * patch.width / (2 * mask.width), row);
    }
    return mask;
}

static void keep_above(Mask mask, int alpha)
{
    for (int i = 0; i < mask.width * mask.height; i++)
        mask.cells[i] = mask.cells[i] > alpha ? OPAQUE : CLEAR;
}

static int cell_at(Mask mask, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < mask.width && y < mask.height;
    return inside ? mask.cells[y * mask.width + x] : CLEAR;
}

/* Turns the cells that join `start`, also by a corner, from one value to another. */
static Island flood(Mask mask, LdgPoint start, uint8_t from, uint8_t to)
{
    Island island = {LDG_EMPTY_BOX, start.x, 0};
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    g_array_append_val(pending, start);
    while (pending->len > 0) {
        LdgPoint left = g_array_index(pending, LdgPoint, pending->len - 1), right = left;
        g_array_set_size(pending, pending->len - 1);
        if (cell_at(mask, left.x, left.y) != from)
            continue;
        while (cell_at(mask, left.x - 1, left.y) == from)
            left.x--;
        while (cell_at(mask, right.x + 1, left.y) == from)
            right.x++;
        memset(&mask.cells[left.y * mask.width + left.x], to, (size_t)(right.x - left.x) + 1);
        island.area += right.x - left.x + 1;
        island.box = ldg_box_union(island.box, ldg_box_between(left, right));
        for (int y = left.y - 1; y <= left.y + 1; y += 2)
            for (int x = left.x - 1; x <= right.x + 1; x++)
                if (cell_at(mask, x, y) == from && (x < left.x || cell_at(mask, x - 1, y) != from))
                    g_array_append_vals(pending, &(LdgPoint){x, y}, 1);
    }
    return island;
}

static GArray *list_islands(Mask mask)
{
    GArray *islands = g_array_new(FALSE, FALSE, sizeof(Island));
    for (int i = 0; i < mask.width * mask.height; i++) {
        if (mask.cells[i] != OPAQUE)
            continue;
        Island island = flood(mask, (LdgPoint){i % mask.width, i / mask.width}, OPAQUE, VISITED);
        g_array_append_val(islands, island);
    }
    return islands;
}

/* ---- Outlines. Until the end, their points are in half cells ---- */

static void add_point(GArray *points, int x, int y)
{
    g_array_append_vals(points, &(LdgPoint){x, y}, 1);
}

/* Walks between the cells, with the island on the right. */
static void follow_shore(Mask mask, Island island, GArray *points)
{
    LdgPoint start = {island.first_x, island.box.top}, at = start, way = {1, 0};
    add_point(points, 2 * at.x, 2 * at.y);
    for (;;) {
        at = (LdgPoint){at.x + way.x, at.y + way.y};
        if (ldg_point_equal(at, start))
            return;
        bool left = cell_at(mask, at.x + (way.x + way.y - 1) / 2, at.y + (way.y - way.x - 1) / 2);
        bool right = cell_at(mask, at.x + (way.x - way.y - 1) / 2, at.y + (way.y + way.x - 1) / 2);
        if (!left && right)
            continue;
        way = left ? (LdgPoint){way.y, -way.x} : (LdgPoint){-way.y, way.x};
        add_point(points, 2 * at.x, 2 * at.y);
    }
}

/* Along the top of each column from the left, or along the bottom from the right. */
static void follow_skyline(Mask mask, LdgBox box, bool on_top, GArray *points)
{
    for (int i = 0; i <= box.right - box.left; i++) {
        int x = on_top ? box.left + i : box.right - i, y = on_top ? box.top : box.bottom;
        while (y >= box.top && y <= box.bottom && !cell_at(mask, x, y))
            y += on_top ? 1 : -1;
        if (cell_at(mask, x, y))
            add_point(points, 2 * x + 1 - (x == box.left) + (x == box.right), 2 * (y + !on_top));
    }
}

static void drop_specks(Mask mask, GArray *islands)
{
    int largest = 0;
    for (guint i = 0; i < islands->len; i++)
        largest = MAX(largest, g_array_index(islands, Island, i).area);
    for (guint i = islands->len; i-- > 0;) {
        Island island = g_array_index(islands, Island, i);
        if (island.area * SPECK_RATIO > largest)
            continue;
        flood(mask, (LdgPoint){island.first_x, island.box.top}, VISITED, CLEAR);
        g_array_remove_index_fast(islands, i);
    }
}

static LdgBox box_around_islands(const GArray *islands)
{
    LdgBox box = LDG_EMPTY_BOX;
    for (guint i = 0; i < islands->len; i++)
        box = ldg_box_union(box, g_array_index(islands, Island, i).box);
    return box;
}

GArray *ldg_trace_silhouette(const LdgTexture *texture, LdgPatch patch, LdgPoint size)
{
    Mask mask = sample_alpha(texture, patch, TRACED_SIDE);
    int densest = 0; /* so that glass and smoke have an outline too */
    for (int i = 0; i < mask.width * mask.height; i++)
        densest = MAX(densest, mask.cells[i]);
    keep_above(mask, densest / 2);
    g_autoptr(GArray) islands = list_islands(mask);
    drop_specks(mask, islands);

    GArray *points = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    if (islands->len == 1) {
        follow_shore(mask, g_array_index(islands, Island, 0), points);
    } else if (islands->len > 1) {
        follow_skyline(mask, box_around_islands(islands), true, points);
        follow_skyline(mask, box_around_islands(islands), false, points);
    }
    for (guint i = 0; i < points->len; i++) {
        LdgPoint *point = &g_array_index(points, LdgPoint, i);
        *point = (LdgPoint){ldg_portion(size.x, point->x, 2 * (int64_t)mask.width),
                            ldg_portion(size.y, point->y, 2 * (int64_t)mask.height)};
    }
    g_free(mask.cells);
    return points;
}

/* ---- Frames ---- */

static void add_merging(GArray *boxes, LdgBox box, int gap)
{
    for (guint i = boxes->len; i-- > 0;) {
        LdgBox other = g_array_index(boxes, LdgBox, i);
        if (!ldg_boxes_meet(ldg_box_grow(box, gap + 1, gap + 1), other))
            continue;
        box = ldg_box_union(box, other);
        g_array_remove_index_fast(boxes, i);
        i = boxes->len; /* now that it has grown, it may meet those that it passed */
    }
    g_array_append_val(boxes, box);
}

static int compare_tops(const void *a, const void *b)
{
    return ((const LdgBox *)a)->top - ((const LdgBox *)b)->top;
}

static int compare_lefts(const void *a, const void *b)
{
    int order = ((const LdgBox *)a)->left - ((const LdgBox *)b)->left;
    return order != 0 ? order : compare_tops(a, b);
}

/* A row is the highest box that is left, and those that start before it ends. */
static void sort_for_reading(GArray *boxes)
{
    g_array_sort(boxes, compare_tops);
    for (guint first = 0, end = 0; first < boxes->len; first = end) {
        LdgBox *row = &g_array_index(boxes, LdgBox, first);
        while (end < boxes->len && g_array_index(boxes, LdgBox, end).top <= row->bottom)
            end++;
        qsort(row, end - first, sizeof *row, compare_lefts);
    }
}

GArray *ldg_find_islands(const LdgTexture *texture, int gap)
{
    Mask mask = sample_alpha(texture, (LdgPatch){0, 0, texture->width, texture->height}, INT_MAX);
    keep_above(mask, 0);
    g_autoptr(GArray) islands = list_islands(mask);
    g_free(mask.cells);

    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(LdgBox));
    for (guint i = 0; i < islands->len; i++) {
        add_merging(boxes, g_array_index(islands, Island, i).box, gap);
        if (boxes->len > MAX_ISLANDS)
            add_merging(boxes, box_around_islands(islands), gap);
    }
    sort_for_reading(boxes);
    GArray *patches = g_array_new(FALSE, FALSE, sizeof(LdgPatch));
    for (guint i = 0; i < boxes->len; i++) {
        LdgBox box = g_array_index(boxes, LdgBox, i);
        LdgPatch patch = {box.left, box.top, box.right - box.left + 1, box.bottom - box.top + 1};
        g_array_append_val(patches, patch);
    }
    return patches;
}

bool ldg_patch_is_clear(const LdgTexture *texture, LdgPatch patch)
{
    for (int y = patch.y; y < patch.y + patch.height; y++)
        for (int x = patch.x; x < patch.x + patch.width; x++)
            if (alpha_at(texture, x, y) > 0)
                return false;
    return true;
}
