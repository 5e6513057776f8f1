/* A quadtree in which a cutout goes by its middle, down to the node whose square is about its size.
 * So where a cutout lies depends on no other, and nothing is ever split or balanced. Searches go by
 * each node's own bounds. */
#include "cutout_tree.h"

#include "fixed.h"

#include <string.h>

#define TOP_BIT 31
#define LAST_BIT 17 /* the smallest square is 131 px wide */

struct LdgCutoutTree {
    gatomicrefcount users;
    uint32_t count;
    LdgBox bounds;
    LdgCutoutTree *quarters[4];
    LdgCutout **cutouts; /* by their order */
};

/* The way from a node down to an address. */
typedef struct {
    uint32_t x, y;
    int bit, last_bit;
} Way;

static Way way_to(LdgBox address)
{
    int64_t width = (int64_t)address.right - address.left;
    int64_t height = (int64_t)address.bottom - address.top;
    Way way = {(uint32_t)(address.left + width / 2 - INT32_MIN),
               (uint32_t)(address.top + height / 2 - INT32_MIN), TOP_BIT, LAST_BIT};
    while (way.last_bit <= TOP_BIT && MAX(width, height) >> way.last_bit > 0)
        way.last_bit++;
    return way;
}

static bool has_arrived(Way way)
{
    return way.bit < way.last_bit;
}

static uint32_t take_turn(Way *way)
{
    int bit = way->bit--;
    return (way->x >> bit & 1) | (way->y >> bit & 1) << 1;
}

LdgCutoutTree *ldg_cutout_tree_ref(const LdgCutoutTree *tree)
{
    if (tree)
        g_atomic_ref_count_inc(&((LdgCutoutTree *)tree)->users);
    return (LdgCutoutTree *)tree;
}

void ldg_cutout_tree_unref(LdgCutoutTree *tree)
{
    if (!tree || !g_atomic_ref_count_dec(&tree->users))
        return;
    for (int i = 0; i < 4; i++)
        ldg_cutout_tree_unref(tree->quarters[i]);
    for (uint32_t i = 0; i < tree->count; i++)
        ldg_cutout_unref(tree->cutouts[i]);
    g_free(tree->cutouts);
    g_free(tree);
}

LdgBox ldg_cutout_tree_bounds(const LdgCutoutTree *tree)
{
    return tree ? tree->bounds : LDG_EMPTY_BOX;
}

/* A node to change: a new one for none, or a copy of one that another tree has too. */
static LdgCutoutTree *own(LdgCutoutTree **link)
{
    LdgCutoutTree *old = *link;
    if (old && g_atomic_ref_count_compare(&old->users, 1))
        return old;
    LdgCutoutTree *node = g_new0(LdgCutoutTree, 1);
    g_atomic_ref_count_init(&node->users);
    node->bounds = ldg_cutout_tree_bounds(old);
    if (old) {
        for (int i = 0; i < 4; i++)
            node->quarters[i] = ldg_cutout_tree_ref(old->quarters[i]);
        node->cutouts = g_new(LdgCutout *, old->count);
        for (; node->count < old->count; node->count++)
            node->cutouts[node->count] = ldg_cutout_ref(old->cutouts[node->count]);
        ldg_cutout_tree_unref(old);
    }
    return *link = node;
}

void ldg_cutout_tree_add(LdgCutoutTree **tree, LdgBox address, const LdgCutout *cutout)
{
    LdgCutoutTree *node;
    for (Way way = way_to(address);; tree = &node->quarters[take_turn(&way)]) {
        node = own(tree);
        node->bounds = ldg_box_union(node->bounds, cutout->bounds);
        if (has_arrived(way))
            break;
    }
    node->cutouts = g_renew(LdgCutout *, node->cutouts, node->count + 1);
    uint32_t at = node->count++;
    for (; at > 0 && node->cutouts[at - 1]->order > cutout->order; at--)
        node->cutouts[at] = node->cutouts[at - 1];
    node->cutouts[at] = ldg_cutout_ref(cutout);
}

/* Its count, if the node lacks it. */
static uint32_t index_of(const LdgCutoutTree *node, const LdgItem *item)
{
    uint32_t at = 0;
    while (at < node->count && node->cutouts[at]->item != item)
        at++;
    return at;
}

static void measure(LdgCutoutTree *node)
{
    node->bounds = LDG_EMPTY_BOX;
    for (int i = 0; i < 4; i++)
        node->bounds = ldg_box_union(node->bounds, ldg_cutout_tree_bounds(node->quarters[i]));
    for (uint32_t i = 0; i < node->count; i++)
        node->bounds = ldg_box_union(node->bounds, node->cutouts[i]->bounds);
}

static void remove_from(LdgCutoutTree **link, Way way, const LdgItem *item)
{
    if (!*link)
        return;
    LdgCutoutTree *node = own(link);
    if (!has_arrived(way)) {
        uint32_t turn = take_turn(&way);
        remove_from(&node->quarters[turn], way, item);
    } else {
        uint32_t at = index_of(node, item);
        if (at == node->count)
            return;
        ldg_cutout_unref(node->cutouts[at]);
        memmove(&node->cutouts[at], &node->cutouts[at + 1], (--node->count - at) * sizeof(void *));
    }
    measure(node);
    if (ldg_box_is_empty(node->bounds))
        g_clear_pointer(link, ldg_cutout_tree_unref);
}

void ldg_cutout_tree_remove(LdgCutoutTree **tree, LdgBox address, const LdgItem *item)
{
    remove_from(tree, way_to(address), item);
}

const LdgCutout *ldg_cutout_tree_find(const LdgCutoutTree *tree, LdgBox address,
                                      const LdgItem *item)
{
    for (Way way = way_to(address); tree && !has_arrived(way);)
        tree = tree->quarters[take_turn(&way)];
    uint32_t at = tree ? index_of(tree, item) : 0;
    return tree && at < tree->count ? tree->cutouts[at] : NULL;
}

/* ---- Searches ---- */

static bool reaches(const LdgCutoutTree *tree, LdgBox box)
{
    return tree && ldg_boxes_meet(tree->bounds, box);
}

bool ldg_cutout_tree_visit(const LdgCutoutTree *tree, LdgBox box, LdgCutoutVisitor visit,
                           void *data)
{
    if (!reaches(tree, box))
        return true;
    for (uint32_t i = 0; i < tree->count; i++)
        if (ldg_boxes_meet(tree->cutouts[i]->bounds, box) && !visit(tree->cutouts[i], data))
            return false;
    for (int i = 0; i < 4; i++)
        if (!ldg_cutout_tree_visit(tree->quarters[i], box, visit, data))
            return false;
    return true;
}

static bool collect(const LdgCutout *cutout, void *cutouts)
{
    g_ptr_array_add(cutouts, (void *)cutout);
    return true;
}

static int compare_orders(const void *a, const void *b)
{
    const LdgCutout *one = *(LdgCutout *const *)a, *other = *(LdgCutout *const *)b;
    return (one->order > other->order) - (one->order < other->order);
}

GPtrArray *ldg_cutout_tree_list(const LdgCutoutTree *tree, LdgBox box)
{
    GPtrArray *cutouts = g_ptr_array_new();
    ldg_cutout_tree_visit(tree, box, collect, cutouts);
    g_ptr_array_sort(cutouts, compare_orders);
    return cutouts;
}

/* The next polygon or object of a node that meets `box`, or NULL. */
static const LdgCutout *next_shape(const LdgCutoutTree *node, LdgBox box, uint32_t *cursor)
{
    while (node && *cursor < node->count) {
        const LdgCutout *cutout = node->cutouts[(*cursor)++];
        if (ldg_boxes_meet(cutout->bounds, box) &&
            (cutout->item->type == LDG_ITEM_POLYGON || cutout->item->type == LDG_ITEM_OBJECT))
            return cutout;
    }
    return NULL;
}

bool ldg_cutout_trees_differ(const LdgCutoutTree *a, const LdgCutoutTree *b, LdgBox box)
{
    if (a == b || !(reaches(a, box) || reaches(b, box)))
        return false;
    for (uint32_t in_a = 0, in_b = 0;;) {
        const LdgCutout *cutout = next_shape(a, box, &in_a);
        if (cutout != next_shape(b, box, &in_b))
            return true;
        if (!cutout)
            break;
    }
    for (int i = 0; i < 4; i++)
        if (ldg_cutout_trees_differ(a ? a->quarters[i] : NULL, b ? b->quarters[i] : NULL, box))
            return true;
    return false;
}
