/* Objects of the cells of a block. There may be millions, so each sort of cell is judged and placed
 * once, and then copied. */
#include "build_private.h"

#include "messages.h"
#include "object_batch.h"
#include "wording.h"

#define FLIP_SHIFT 29
#define FLIP_COUNT 8

/* A tile with its flips, as it is in cell 0, 0 of a grid at 0, 0. */
typedef struct {
    LdgRuling ruling;
    LdgItem *object; /* NULL unless the cell is just that */
} Pattern;

typedef struct {
    LdgMapBuild *build;
    const LdgMapTarget *target;
    Pattern **patterns; /* by tile and flips */
    LdgObjectBatch *batch;
} Layer;

static void free_pattern(Pattern *pattern)
{
    if (pattern && pattern->object)
        ldg_item_unref(pattern->object);
    g_free(pattern);
}

static Pattern *new_pattern(Layer *layer, const LdgMapGrid *grid, uint32_t cell)
{
    LdgMapBuild *build = layer->build;
    LdgMapThing thing =
        ldg_map_cell_thing(build->map, &(LdgMapGrid){.step = grid->step}, 0, 0, cell);
    Pattern *pattern = g_new0(Pattern, 1);
    pattern->ruling = ldg_judge_thing(build->map, build->rules, layer->target->layer, &thing);
    if (pattern->ruling.role <= LDG_ROLE_SCENERY) {
        pattern->object = ldg_build_new_object(build, &thing, (LdgCollision)pattern->ruling.role);
        ldg_build_note_collision(build, layer->target->layer, pattern->ruling.role);
    }
    return pattern;
}

static void add_cell(Layer *layer, const LdgMapGrid *grid, int column, int row, uint32_t cell)
{
    Pattern **known =
        &layer->patterns[(size_t)(cell & LDG_CELL_TILE) * FLIP_COUNT + (cell >> FLIP_SHIFT)];
    if (!*known)
        *known = new_pattern(layer, grid, cell);
    const LdgItem *object = (*known)->object;
    if (object) {
        LdgPoint at = object->transform.position;
        ldg_object_batch_add(
            layer->batch, object, ldg_map_cell_id(grid->key, column, row),
            (LdgPoint){(LdgFixed)(grid->origin.x + (int64_t)column * grid->step.x + at.x),
                       (LdgFixed)(grid->origin.y + (int64_t)row * grid->step.y + at.y)});
    } else {
        LdgMapThing thing = ldg_map_cell_thing(layer->build->map, grid, column, row, cell);
        ldg_object_batch_flush(layer->batch);
        ldg_build_thing(layer->build, layer->target, &thing, (*known)->ruling);
    }
}

static void add_grid(Layer *layer, const LdgMapGrid *grid)
{
    for (int i = 0; i < grid->height; i++) {
        int y = grid->upwards ? grid->height - 1 - i : i;
        const uint32_t *cells = grid->cells + (size_t)y * (size_t)grid->width;
        for (int k = 0; k < grid->width; k++) {
            int x = grid->leftwards ? grid->width - 1 - k : k;
            if (cells[x])
                add_cell(layer, grid, grid->left + x, grid->top + y, cells[x]);
        }
    }
}

/* No tile or shape of the map lies further from the corner of its cell. */
static double find_reach(const LdgMapBuild *build, LdgPoint step)
{
    double reach = 0;
    for (guint i = 0; i < build->map->tiles->len; i++) {
        const LdgMapTile *tile = build->map->tiles->pdata[i];
        const LdgModel *model = build->document->models->pdata[i];
        LdgBox box = ldg_box_union(ldg_box_centred((LdgPoint){0, 0}, model->size),
                                   ldg_box_around(model->outline, model->outline_count));
        double own = fmax(fmax(-(double)box.left, box.right), fmax(-(double)box.top, box.bottom));
        double scale = tile->fits_cell
                           ? fmax((double)step.x / tile->size.x, (double)step.y / tile->size.y)
                           : 1;
        reach = fmax(reach,
                     (2 * own + ldg_max(ldg_abs(tile->offset.x), ldg_abs(tile->offset.y))) * scale);
    }
    return reach;
}

static bool fits_world(const LdgMapGrid *grid, double reach)
{
    double left = grid->origin.x + (double)grid->left * grid->step.x;
    double top = grid->origin.y + (double)grid->top * grid->step.y;
    double right = left + (double)grid->width * grid->step.x;
    double bottom = top + (double)grid->height * grid->step.y;
    return fmax(fmax(-left, right), fmax(-top, bottom)) + reach <= LDG_WORLD_EXTENT;
}

bool ldg_build_cells(LdgMapBuild *build, const LdgMapTarget *target, GError **error)
{
    const GArray *grids = target->layer->grids;
    if (grids->len == 0)
        return true;
    size_t count = ((size_t)build->map->tiles->len + 1) * FLIP_COUNT;
    g_autofree Pattern **patterns = g_new0(Pattern *, count);
    g_autoptr(LdgObjectBatch) batch = ldg_object_batch_new(target->items);
    Layer layer = {build, target, patterns, batch};
    double reach = find_reach(build, g_array_index(grids, LdgMapGrid, 0).step);
    guint done = 0;
    for (; done < grids->len && fits_world(&g_array_index(grids, LdgMapGrid, done), reach); done++)
        add_grid(&layer, &g_array_index(grids, LdgMapGrid, done));
    ldg_object_batch_flush(batch);
    for (size_t i = 0; i < count; i++)
        free_pattern(patterns[i]);
    g_autofree char *name = ldg_excerpt(target->layer->name);
    return done == grids->len ||
           ldg_refuse(error, _("the layer \"%s\" reaches beyond the world's 1,000,000 px"), name);
}
