#include "coat_grid.h"

#include "fixed.h"

#include <math.h>

#define LEAST_SIDE (32 * LDG_PIXEL)
#define MOST_SQUARES 65536
#define MOST_FULL_SQUARES 8192 /* of an item that receives all over, where each makes a film */
#define MOST_CORNERS 12        /* a triangle in a square has 7, and rounding may add some */

typedef struct {
    GArray *meshes;   /* LdgTexturedMesh, without their `vertices` pointers */
    GArray *vertices; /* LdgVertex */
    uint32_t cut;     /* the number of the mesh that its last one is a part of */
} Square;

/* From `low` to `high`, both included; across, then down. */
typedef struct {
    int low[2], high[2];
} Range;

struct LdgCoatGrid {
    const LdgCutout *host;
    double origin[2], side; /* px */
    int counts[2];
    Range open;          /* round the open ones */
    GHashTable *squares; /* the open ones by their numbers; NULL for one without triangles */
    const LdgTexturedMesh *mesh;
    uint32_t cut; /* counts the meshes */
};

static void free_square(void *data)
{
    Square *square = data;
    if (!square)
        return;
    g_array_unref(square->meshes);
    g_array_unref(square->vertices);
    g_free(square);
}

/* Fine squares lie as the mesher's do, so that few of its triangles need cutting. */
LdgCoatGrid *ldg_coat_grid_new(const LdgCutout *host, bool is_fine)
{
    LdgBox box = host->bounds;
    box.left = (LdgFixed)ldg_div_floor(box.left, LEAST_SIDE) * LEAST_SIDE;
    box.top = (LdgFixed)ldg_div_floor(box.top, LEAST_SIDE) * LEAST_SIDE;
    int64_t width = (int64_t)box.right - box.left, height = (int64_t)box.bottom - box.top;
    int64_t side = LEAST_SIDE;
    int64_t most = host->item->paint->receive_count > 0 ? MOST_FULL_SQUARES : MOST_SQUARES;
    while ((width / side + 1) * (height / side + 1) > (is_fine ? most : 1))
        side *= 2;
    LdgCoatGrid grid = {.host = host,
                        .origin = {ldg_in_pixels(box.left), ldg_in_pixels(box.top)},
                        .side = (double)side / LDG_PIXEL,
                        .counts = {(int)(width / side + 1), (int)(height / side + 1)},
                        .open = {{G_MAXINT, G_MAXINT}, {-1, -1}},
                        .squares = g_hash_table_new_full(NULL, NULL, NULL, free_square)};
    return g_memdup2(&grid, sizeof grid);
}

void ldg_coat_grid_free(LdgCoatGrid *grid)
{
    g_hash_table_unref(grid->squares);
    g_free(grid);
}

/* The outer squares reach on without end. */
static int index_at(const LdgCoatGrid *grid, int axis, double place)
{
    double index = (place - grid->origin[axis]) / grid->side;
    return (int)CLAMP(index, 0, grid->counts[axis] - 1);
}

static double line_before(const LdgCoatGrid *grid, int axis, int index)
{
    return grid->origin[axis] + index * grid->side;
}

static int64_t fixed_line(const LdgCoatGrid *grid, int axis, int index)
{
    return llround(line_before(grid, axis, index) * LDG_PIXEL);
}

static void *key_of(const LdgCoatGrid *grid, int column, int row)
{
    return GINT_TO_POINTER(row * grid->counts[0] + column);
}

static void take_in(Range *range, int axis, int index)
{
    range->low[axis] = MIN(range->low[axis], index);
    range->high[axis] = MAX(range->high[axis], index);
}

void ldg_coat_grid_open(LdgCoatGrid *grid, LdgBox box)
{
    LdgArea area = ldg_view_from_box((LdgView){.scale = 1}, box);
    int left = index_at(grid, 0, area.left), right = index_at(grid, 0, area.right);
    for (int row = index_at(grid, 1, area.top); row <= index_at(grid, 1, area.bottom); row++) {
        for (int column = left; column <= right; column++)
            g_hash_table_insert(grid->squares, key_of(grid, column, row), NULL);
        take_in(&grid->open, 1, row);
    }
    take_in(&grid->open, 0, left);
    take_in(&grid->open, 0, right);
}

LdgBox ldg_coat_grid_window(const LdgCoatGrid *grid)
{
    const Range *open = &grid->open;
    if (open->high[0] < 0)
        return LDG_EMPTY_BOX;
    LdgBox all = grid->host->bounds;
    return (LdgBox){ldg_clamp(fixed_line(grid, 0, open->low[0]), all.left, all.right),
                    ldg_clamp(fixed_line(grid, 1, open->low[1]), all.top, all.bottom),
                    ldg_clamp(fixed_line(grid, 0, open->high[0] + 1) - 1, all.left, all.right),
                    ldg_clamp(fixed_line(grid, 1, open->high[1] + 1) - 1, all.top, all.bottom)};
}

bool ldg_coat_grid_replaces(const LdgCoatGrid *grid, const LdgCutout *film)
{
    return film->host == grid->host->item->id &&
           g_hash_table_contains(grid->squares, GINT_TO_POINTER((int)film->place));
}

/* ---- Cutting ---- */

enum {
    X,
    Y,
    U,
    V,
    CHANNELS,
    VALUE_COUNT = CHANNELS + 4
};

typedef struct {
    double values[VALUE_COUNT];
} Corner;

/* It is convex. */
typedef struct {
    Corner corners[MOST_CORNERS];
    int count;
} Scrap;

static Corner corner_of(const LdgVertex *vertex)
{
    Corner corner = {{(double)vertex->x, (double)vertex->y, (double)vertex->u, (double)vertex->v}};
    for (int i = 0; i < 4; i++)
        corner.values[CHANNELS + i] = vertex->color >> 8 * i & 0xff;
    return corner;
}

static LdgVertex vertex_of(const Corner *corner)
{
    const double *values = corner->values;
    LdgVertex vertex = {(float)values[X], (float)values[Y], (float)values[U], (float)values[V], 0};
    for (int i = 0; i < 4; i++)
        vertex.color |= (LdgColor)lrint(values[CHANNELS + i]) << 8 * i;
    return vertex;
}

static void add_corner(Scrap *scrap, const Corner *corner)
{
    if (scrap->count < MOST_CORNERS)
        scrap->corners[scrap->count++] = *corner;
}

/* From the lower end, so that the triangles on both sides of an edge get the same place. */
static Corner cross(const Corner *low, const Corner *high, int axis, double line)
{
    double share = (line - low->values[axis]) / (high->values[axis] - low->values[axis]);
    Corner corner;
    for (int i = 0; i < VALUE_COUNT; i++)
        corner.values[i] = low->values[i] + (high->values[i] - low->values[i]) * share;
    corner.values[axis] = line;
    return corner;
}

static void halve(const Scrap *scrap, int axis, double line, Scrap halves[2])
{
    halves[0].count = halves[1].count = 0;
    for (int i = 0; i < scrap->count; i++) {
        const Corner *from = &scrap->corners[i], *to = &scrap->corners[(i + 1) % scrap->count];
        double here = from->values[axis] - line, next = to->values[axis] - line;
        if (here <= 0)
            add_corner(&halves[0], from);
        if (here >= 0)
            add_corner(&halves[1], from);
        if (here * next < 0) {
            Corner corner = here < 0 ? cross(from, to, axis, line) : cross(to, from, axis, line);
            add_corner(&halves[0], &corner);
            add_corner(&halves[1], &corner);
        }
    }
}

static void keep(const LdgCoatGrid *grid, const Scrap *scrap, Square *square)
{
    if (square->cut != grid->cut) {
        LdgTexturedMesh part = *grid->mesh;
        part.mesh.vertex_count = 0;
        g_array_append_val(square->meshes, part);
        square->cut = grid->cut;
    }
    LdgMesh *mesh = &g_array_index(square->meshes, LdgTexturedMesh, square->meshes->len - 1).mesh;
    LdgVertex triangle[3] = {vertex_of(&scrap->corners[0]), vertex_of(&scrap->corners[1])};
    for (int i = 2; i < scrap->count; i++, triangle[1] = triangle[2]) {
        triangle[2] = vertex_of(&scrap->corners[i]);
        g_array_append_vals(square->vertices, triangle, 3);
        mesh->vertex_count += 3;
    }
}

/* Narrows `range` to the squares that the scrap is in. Returns false if none of those is open. */
static bool narrow(const LdgCoatGrid *grid, const Scrap *scrap, Range *range)
{
    Range own;
    for (int axis = 0; axis < 2; axis++) {
        double low = HUGE_VAL, high = -HUGE_VAL;
        for (int i = 0; i < scrap->count; i++) {
            low = MIN(low, scrap->corners[i].values[axis]);
            high = MAX(high, scrap->corners[i].values[axis]);
        }
        int first = index_at(grid, axis, low), last = index_at(grid, axis, high);
        last -= last > first && high <= line_before(grid, axis, last);
        own.low[axis] = CLAMP(first, range->low[axis], range->high[axis]);
        own.high[axis] = CLAMP(last, range->low[axis], range->high[axis]);
        if (own.high[axis] < grid->open.low[axis] || own.low[axis] > grid->open.high[axis])
            return false;
    }
    *range = own;
    return true;
}

/* NULL unless it is open. */
static Square *find_square(const LdgCoatGrid *grid, void *key)
{
    void *square = NULL;
    if (g_hash_table_lookup_extended(grid->squares, key, NULL, &square) && !square) {
        square = g_memdup2(&(Square){g_array_new(FALSE, FALSE, sizeof(LdgTexturedMesh)),
                                     g_array_new(FALSE, FALSE, sizeof(LdgVertex)), 0},
                           sizeof(Square));
        g_hash_table_insert(grid->squares, key, square);
    }
    return square;
}

static void deal(const LdgCoatGrid *grid, const Scrap *scrap, Range range)
{
    if (scrap->count < 3 || !narrow(grid, scrap, &range))
        return;
    int axis = range.high[Y] - range.low[Y] > range.high[X] - range.low[X] ? Y : X;
    if (range.low[axis] == range.high[axis]) {
        Square *square = find_square(grid, key_of(grid, range.low[X], range.low[Y]));
        if (square)
            keep(grid, scrap, square);
        return;
    }
    Scrap halves[2];
    Range before = range, after = range;
    before.high[axis] = (range.low[axis] + range.high[axis]) / 2;
    after.low[axis] = before.high[axis] + 1;
    halve(scrap, axis, line_before(grid, axis, after.low[axis]), halves);
    deal(grid, &halves[0], before);
    deal(grid, &halves[1], after);
}

void ldg_coat_grid_cut(LdgCoatGrid *grid, const LdgTexturedMesh *mesh)
{
    grid->mesh = mesh;
    grid->cut++;
    Scrap scrap = {.count = 3};
    for (uint32_t first = 0; first < mesh->mesh.vertex_count; first += 3) {
        for (uint32_t i = 0; i < 3; i++)
            scrap.corners[i] = corner_of(&mesh->mesh.vertices[first + i]);
        deal(grid, &scrap, (Range){{0, 0}, {grid->counts[0] - 1, grid->counts[1] - 1}});
    }
}

/* ---- Films ---- */

static LdgCutout *make_film(const LdgCutout *host, const Square *square, int number)
{
    LdgTexturedMesh *meshes = (void *)square->meshes->data;
    const LdgVertex *vertices = (void *)square->vertices->data;
    for (guint i = 0; i < square->meshes->len; vertices += meshes[i++].mesh.vertex_count) {
        meshes[i].mesh.vertices = vertices;
        meshes[i].mesh.bounds = ldg_measure_mesh(&meshes[i].mesh);
    }
    LdgCutout *film = ldg_film_new(host, meshes, square->meshes->len);
    film->place = number;
    return film;
}

GPtrArray *ldg_coat_grid_make_films(const LdgCoatGrid *grid)
{
    GPtrArray *films = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_cutout_unref);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, grid->squares);
    for (void *key, *square; g_hash_table_iter_next(&iter, &key, &square);)
        if (square)
            g_ptr_array_add(films, make_film(grid->host, square, GPOINTER_TO_INT(key)));
    return films;
}
