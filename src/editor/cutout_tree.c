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
    for (; at > 0 && ldg_cutout_compare(node->cutouts[at - 1], cutout) > 0; at--)
        node->cutouts[at] = node->cutouts[at - 1];
    node->cutouts[at] = ldg_cutout_ref(cutout);
}

void ldg_cutout_tree_put(LdgCutoutTree **tree, const LdgCutout *cutout)
{
    ldg_cutout_tree_add(tree, cutout->bounds, cutout);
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

void ldg_cutout_tree_visit_all(const LdgCutoutTree *tree, LdgCutoutVisitor visit, void *data)
{
    ldg_cutout_tree_visit(tree, ldg_cutout_tree_bounds(tree), visit, data);
}

typedef struct {
    LdgBox box;
    LdgCutoutVisitor is_weed;
    void *data;
} Weeding;

static bool is_sound(const LdgCutout *cutout, void *data)
{
    const Weeding *weeding = data;
    return !ldg_boxes_meet(cutout->bounds, weeding->box) ||
           !weeding->is_weed(cutout, weeding->data);
}

/* Looks before it copies a node, so that what has no weed stays shared. */
static void weed(LdgCutoutTree **link, Weeding *weeding)
{
    if (ldg_cutout_tree_visit(*link, weeding->box, is_sound, weeding))
        return;
    LdgCutoutTree *node = own(link);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        if (is_sound(node->cutouts[i], weeding))
            node->cutouts[kept++] = node->cutouts[i];
        else
            ldg_cutout_unref(node->cutouts[i]);
    }
    node->count = kept;
    for (int i = 0; i < 4; i++)
        weed(&node->quarters[i], weeding);
    measure(node);
    if (ldg_box_is_empty(node->bounds))
        g_clear_pointer(link, ldg_cutout_tree_unref);
}

void ldg_cutout_tree_weed(LdgCutoutTree **tree, LdgBox box, LdgCutoutVisitor is_weed, void *data)
{
    weed(tree, &(Weeding){box, is_weed, data});
}

static bool collect(const LdgCutout *cutout, void *cutouts)
{
    g_ptr_array_add(cutouts, (void *)cutout);
    return true;
}

static int compare_depths(const void *a, const void *b)
{
    return ldg_cutout_compare(*(LdgCutout *const *)a, *(LdgCutout *const *)b);
}

GPtrArray *ldg_cutout_trees_list(const LdgCutoutTree *const *trees, uint32_t count, LdgBox box)
{
    GPtrArray *cutouts = g_ptr_array_new();
    for (uint32_t i = 0; i < count; i++)
        ldg_cutout_tree_visit(trees[i], box, collect, cutouts);
    g_ptr_array_sort(cutouts, compare_depths);
    return cutouts;
}

GPtrArray *ldg_cutout_tree_list(const LdgCutoutTree *tree, LdgBox box)
{
    return ldg_cutout_trees_list(&tree, 1, box);
}

/* ---- Differences ---- */

static const LdgCutout *cutout_at(const LdgCutoutTree *node, uint32_t index)
{
    return node && index < node->count ? node->cutouts[index] : NULL;
}

void ldg_cutout_trees_compare(const LdgCutoutTree *before, const LdgCutoutTree *after,
                              GArray *changes)
{
    if (before == after)
        return;
    for (uint32_t from = 0, to = 0; cutout_at(before, from) || cutout_at(after, to);) {
        LdgCutoutChange change = {cutout_at(before, from), cutout_at(after, to)};
        if (change.before && change.after &&
            ldg_cutout_look(change.before) != ldg_cutout_look(change.after))
            *(change.before->order <= change.after->order ? &change.after : &change.before) = NULL;
        from += change.before != NULL;
        to += change.after != NULL;
        if (change.before != change.after)
            g_array_append_val(changes, change);
    }
    for (int i = 0; i < 4; i++)
        ldg_cutout_trees_compare(before ? before->quarters[i] : NULL,
                                 after ? after->quarters[i] : NULL, changes);
}

/* The look of the next of a node's cutouts that tiles may show in `box`, or NULL. */
static const LdgCutout *next_shape(const LdgCutoutTree *node, LdgBox box, uint32_t *cursor)
{
    while (node && *cursor < node->count) {
        const LdgCutout *cutout = node->cutouts[(*cursor)++];
        if (ldg_boxes_meet(cutout->bounds, box) &&
            (cutout->host ||
             (cutout->item->type != LDG_ITEM_CHARACTER && cutout->item->type != LDG_ITEM_MARKER)))
            return ldg_cutout_look(cutout);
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
