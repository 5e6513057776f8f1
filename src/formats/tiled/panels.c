#include "panels.h"

#include "backdrop.h"
#include "fixed.h"

#define SIDE 1024 /* of a square, in pixels of a panel */
#define MOST_PIXELS (INT64_C(96) << 20)
#define MOST_PANELS 4096 /* and one for each layer */

/* With this, the world is four squares, and a layer is at most as many panels. */
#define LARGEST_PIXEL (1024 * LDG_PIXEL)

/* Items that only abut are no reason for another panel. */
#define SLACK 10

/* A panel that may still grow. */
typedef struct {
    gint64 key; /* its square */
    LdgPanel panel;
} Square;

typedef struct {
    LdgPanelPlan plan;
    const LdgLayer *layer;
    GArray *panels;   /* of that layer */
    GTree *squares;   /* Square, by their keys */
    int64_t pixels;   /* of the panels that are closed */
    uint32_t started; /* panels, in all layers */
    uint32_t most_panels;
} Planner;

static void clear_panel(void *panel)
{
    g_array_unref(((LdgPanel *)panel)->meshes);
}

static int compare_keys(const void *a, const void *b, void *data)
{
    (void)data;
    return ldg_sign(*(const gint64 *)a - *(const gint64 *)b);
}

static LdgBox intersect(LdgBox a, LdgBox b)
{
    return (LdgBox){ldg_max(a.left, b.left), ldg_max(a.top, b.top), ldg_min(a.right, b.right),
                    ldg_min(a.bottom, b.bottom)};
}

static bool is_within_limits(const Planner *planner)
{
    return (planner->plan.pixel == LARGEST_PIXEL && !planner->plan.keeps_tiles) ||
           (planner->started <= planner->most_panels && planner->pixels <= MOST_PIXELS);
}

static void close_square(Planner *planner, Square *square, uint32_t place)
{
    LdgPanel panel = square->panel;
    int64_t pixel = planner->plan.pixel;
    panel.box = ldg_box_snap_out(panel.box, planner->plan.pixel);
    panel.place = place;
    planner->pixels += (((int64_t)panel.box.right - panel.box.left) / pixel) *
                       (((int64_t)panel.box.bottom - panel.box.top) / pixel);
    g_array_append_val(planner->panels, panel);
    g_tree_remove(planner->squares, square);
}

static bool lies_under(const Planner *planner, const LdgPanel *panel, LdgBox box)
{
    box = ldg_box_grow(box, -SLACK, -SLACK);
    if (!ldg_boxes_meet(panel->box, box))
        return false;
    for (guint i = panel->meshes->len; i-- > 0;)
        if (ldg_boxes_meet(planner->layer->meshes[g_array_index(panel->meshes, uint32_t, i)].bounds,
                           box))
            return true;
    return false;
}

static void add_to_square(Planner *planner, gint64 key, LdgBox part, uint32_t mesh)
{
    Square *square = g_tree_lookup(planner->squares, &key);
    if (!square) {
        square = g_new(Square, 1);
        *square = (Square){key, {LDG_EMPTY_BOX, g_array_new(FALSE, FALSE, sizeof mesh), 0}};
        g_tree_insert(planner->squares, square, square);
        planner->started++;
    }
    square->panel.box = ldg_box_union(square->panel.box, part);
    g_array_append_val(square->panel.meshes, mesh);
}

/* A tile closes the panels that it lies on, and any other mesh joins them. */
static void meet_square(Planner *planner, int64_t column, int64_t row, uint32_t mesh, bool is_tile)
{
    int64_t side = (int64_t)SIDE * planner->plan.pixel;
    gint64 key = row * G_MAXINT32 + column;
    LdgBox bounds = planner->layer->meshes[mesh].bounds;
    if (!is_tile) {
        LdgBox whole = {(LdgFixed)(column * side), (LdgFixed)(row * side),
                        (LdgFixed)((column + 1) * side), (LdgFixed)((row + 1) * side)};
        add_to_square(planner, key, intersect(whole, bounds), mesh);
        return;
    }
    Square *square = g_tree_lookup(planner->squares, &key);
    if (square && lies_under(planner, &square->panel, bounds))
        close_square(planner, square, mesh);
}

static void meet_squares(Planner *planner, uint32_t mesh, bool is_tile)
{
    int64_t side = (int64_t)SIDE * planner->plan.pixel;
    const LdgBox world = {-LDG_WORLD_EXTENT, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT, LDG_WORLD_EXTENT};
    LdgBox box = intersect(planner->layer->meshes[mesh].bounds, world);
    if (box.left >= box.right || box.top >= box.bottom)
        return;
    for (int64_t row = ldg_div_floor(box.top, side); row * side < box.bottom; row++)
        for (int64_t column = ldg_div_floor(box.left, side); column * side < box.right; column++)
            if (is_within_limits(planner))
                meet_square(planner, column, row, mesh, is_tile);
}

static void close_all_squares(Planner *planner, uint32_t place)
{
    for (GTreeNode *first; (first = g_tree_node_first(planner->squares));)
        close_square(planner, g_tree_node_value(first), place);
}

static void plan_layer(Planner *planner, const LdgLayer *layer, const LdgShown *shown)
{
    planner->layer = layer;
    planner->panels = g_array_new(FALSE, FALSE, sizeof(LdgPanel));
    g_array_set_clear_func(planner->panels, clear_panel);
    g_ptr_array_add(planner->plan.layers, planner->panels);
    for (uint32_t i = 0; i < layer->mesh_count && is_within_limits(planner); i++) {
        bool is_kept = shown[i] == LDG_SHOWN_APART ||
                       (planner->plan.keeps_tiles && shown[i] == LDG_SHOWN_AS_TILE);
        if (is_kept && !planner->plan.keeps_tiles) /* it goes in front of all panels */
            continue;
        if (layer->meshes[i].moves) /* it may come to lie on any */
            close_all_squares(planner, i);
        if (!is_kept || g_tree_nnodes(planner->squares) > 0)
            meet_squares(planner, i, is_kept);
    }
    close_all_squares(planner, layer->mesh_count);
}

static bool try_plan(const LdgContents *contents, const GPtrArray *shown, LdgPanelPlan *plan)
{
    g_autoptr(GTree) squares = g_tree_new_full(compare_keys, NULL, NULL, g_free);
    plan->layers = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Planner planner = {
        .plan = *plan, .squares = squares, .most_panels = MOST_PANELS + contents->layer_count};
    for (uint32_t i = 0; i < contents->layer_count; i++)
        plan_layer(&planner, &contents->layers[i], shown->pdata[i]);
    if (is_within_limits(&planner))
        return true;
    g_ptr_array_unref(plan->layers);
    return false;
}

LdgPanelPlan ldg_plan_panels(const LdgContents *contents, const GPtrArray *shown)
{
    for (LdgFixed pixel = LDG_PIXEL;; pixel *= 2) {
        LdgPanelPlan with = {pixel, true, NULL}, without = {pixel, false, NULL};
        if (try_plan(contents, shown, &with))
            return with;
        if (try_plan(contents, shown, &without))
            return without;
    }
}
