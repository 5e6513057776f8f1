/* A B-tree by position, whose leaves are the strokes. Nodes are never joined, only dropped when
 * they are empty, so it is as deep as the most strokes that it has had call for. */
#include "strokes.h"

#include "fixed.h"

#include <string.h>

#define FAN 8

struct LdgStrokes {
    gatomicrefcount references;
    int has_passed; /* atomic */
    uint32_t count; /* of strokes */
    uint16_t height, child_count;
    LdgStrokesSummary summary;
    LdgStrokes *children[]; /* or at height 0, an LdgStroke and its points */
};

static LdgStroke *stroke_of(const LdgStrokes *leaf)
{
    return (LdgStroke *)(void *)leaf->children;
}

static LdgFixed hold(int64_t value)
{
    return (LdgFixed)CLAMP(value, INT32_MIN, INT32_MAX);
}

LdgBox ldg_stroke_box(const LdgStroke *stroke)
{
    if (!stroke->point_count)
        return (LdgBox){0};
    LdgBox box = ldg_box_around(stroke->points, stroke->point_count);
    int64_t radius = stroke->radius;
    return (LdgBox){hold(box.left - radius), hold(box.top - radius), hold(box.right + radius),
                    hold(box.bottom + radius)};
}

static LdgStrokes *new_leaf(const LdgStroke *stroke)
{
    size_t size = stroke->point_count * sizeof(LdgPoint);
    LdgStrokes *leaf = g_malloc0(sizeof *leaf + sizeof *stroke + size);
    g_atomic_ref_count_init(&leaf->references);
    leaf->count = 1;
    leaf->summary =
        (LdgStrokesSummary){ldg_stroke_box(stroke), stroke->point_count, stroke->receiver};
    LdgStroke *copy = stroke_of(leaf);
    *copy = *stroke;
    copy->points = size ? memcpy(copy + 1, stroke->points, size) : NULL;
    return leaf;
}

/* Takes over the children. NULL if there are none. */
static LdgStrokes *new_branch(LdgStrokes *const *children, uint32_t count)
{
    if (!count || !children[0])
        return NULL;
    LdgStrokes *branch = g_malloc0(sizeof *branch + count * sizeof(LdgStrokes *));
    g_atomic_ref_count_init(&branch->references);
    branch->height = (uint16_t)(children[0]->height + 1);
    branch->child_count = (uint16_t)count;
    LdgStrokesSummary *all = &branch->summary;
    all->box = children[0]->summary.box;
    for (uint32_t i = 0; i < count; i++) {
        const LdgStrokesSummary *one = &children[i]->summary;
        branch->children[i] = children[i];
        branch->count += children[i]->count;
        all->box = ldg_box_union(all->box, one->box);
        all->point_count += MIN(one->point_count, UINT32_MAX - all->point_count);
        all->top_receiver = MAX(all->top_receiver, one->top_receiver);
    }
    return branch;
}

LdgStrokes *ldg_strokes_new(const LdgStroke *strokes, uint32_t count)
{
    g_autofree LdgStrokes **nodes = g_new0(LdgStrokes *, count);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = new_leaf(&strokes[i]);
    for (; count > 1; count = (count + FAN - 1) / FAN)
        for (uint32_t i = 0; i < count; i += FAN)
            nodes[i / FAN] = new_branch(&nodes[i], MIN(FAN, count - i));
    return count ? nodes[0] : NULL;
}

LdgStrokes *ldg_strokes_ref(const LdgStrokes *list)
{
    if (list)
        g_atomic_ref_count_inc(&((LdgStrokes *)list)->references);
    return (LdgStrokes *)list;
}

void ldg_strokes_unref(LdgStrokes *list)
{
    if (!list || !g_atomic_ref_count_dec(&list->references))
        return;
    for (uint32_t i = 0; i < list->child_count; i++)
        ldg_strokes_unref(list->children[i]);
    g_free(list);
}

uint32_t ldg_strokes_count(const LdgStrokes *list)
{
    return list ? list->count : 0;
}

LdgStrokesSummary ldg_strokes_summary(const LdgStrokes *list)
{
    return list ? list->summary : (LdgStrokesSummary){0};
}

/* The child that has that stroke, or the last one. `index` becomes one within it. */
static uint32_t descend(const LdgStrokes *branch, uint32_t *index)
{
    uint32_t child = 0;
    while (child + 1 < branch->child_count && *index >= branch->children[child]->count)
        *index -= branch->children[child++]->count;
    return child;
}

const LdgStroke *ldg_strokes_get(const LdgStrokes *list, uint32_t index)
{
    g_assert(index < ldg_strokes_count(list));
    while (list->height)
        list = list->children[descend(list, &index)];
    return stroke_of(list);
}

/* ---- Changing ---- */

typedef struct {
    LdgStrokes *leaf; /* to put in, or NULL */
    bool removes;     /* the one that is there */
} Splice;

/* Writes the nodes that take the place of `node`, and gives their count: two at most. */
static uint32_t splice_node(const LdgStrokes *node, uint32_t index, Splice splice, LdgStrokes **out)
{
    uint32_t count = 0;
    if (!node->height) {
        if (index > 0)
            out[count++] = ldg_strokes_ref(node);
        if (splice.leaf)
            out[count++] = splice.leaf;
        if (index == 0 && !splice.removes)
            out[count++] = ldg_strokes_ref(node);
        return count;
    }
    LdgStrokes *children[FAN + 1] = {0};
    uint32_t changed = descend(node, &index);
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (i == changed)
            count += splice_node(node->children[i], index, splice, &children[count]);
        else
            children[count++] = ldg_strokes_ref(node->children[i]);
    }
    uint32_t first = count > FAN ? count / 2 : count;
    if (first > 0)
        out[0] = new_branch(children, first);
    if (first < count)
        out[1] = new_branch(&children[first], count - first);
    return (uint32_t)(first > 0) + (first < count);
}

static void splice_list(LdgStrokes **list, uint32_t index, Splice splice)
{
    g_assert(index + splice.removes <= ldg_strokes_count(*list));
    LdgStrokes *nodes[2] = {splice.leaf, NULL};
    uint32_t count = *list ? splice_node(*list, index, splice, nodes) : 1;
    ldg_strokes_unref(*list);
    *list = count == 1 ? nodes[0] : new_branch(nodes, count);
}

void ldg_strokes_insert(LdgStrokes **list, uint32_t index, const LdgStroke *stroke)
{
    splice_list(list, index, (Splice){new_leaf(stroke), false});
}

void ldg_strokes_append(LdgStrokes **list, const LdgStroke *stroke)
{
    ldg_strokes_insert(list, ldg_strokes_count(*list), stroke);
}

void ldg_strokes_set(LdgStrokes **list, uint32_t index, const LdgStroke *stroke)
{
    splice_list(list, index, (Splice){new_leaf(stroke), true});
}

void ldg_strokes_remove(LdgStrokes **list, uint32_t index)
{
    splice_list(list, index, (Splice){NULL, true});
}

/* ---- Asking ---- */

static void find_in(const LdgStrokes *node, uint32_t first, LdgBox box, GArray *found)
{
    if (!ldg_boxes_meet(node->summary.box, box))
        return;
    if (!node->height)
        g_array_append_val(found, first);
    for (uint32_t i = 0; i < node->child_count; first += node->children[i++]->count)
        find_in(node->children[i], first, box, found);
}

GArray *ldg_strokes_find(const LdgStrokes *list, LdgBox box)
{
    GArray *found = g_array_new(false, false, sizeof(uint32_t));
    if (list)
        find_in(list, 0, box, found);
    return found;
}

/* The same nodes in order, but for the shared ones, and with those of that height opened. */
static GPtrArray *open_nodes(const GPtrArray *nodes, GHashTable *others, int height)
{
    GPtrArray *opened = g_ptr_array_new();
    for (uint32_t i = 0; i < nodes->len; i++) {
        LdgStrokes *node = nodes->pdata[i];
        if (!node || g_hash_table_contains(others, node))
            continue;
        if (node->height < height || !node->height)
            g_ptr_array_add(opened, node);
        else
            for (uint32_t child = 0; child < node->child_count; child++)
                g_ptr_array_add(opened, node->children[child]);
    }
    return opened;
}

static GHashTable *set_of(const GPtrArray *nodes)
{
    GHashTable *set = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < nodes->len; i++)
        g_hash_table_add(set, nodes->pdata[i]);
    return set;
}

void ldg_strokes_compare(const LdgStrokes *before, const LdgStrokes *after, GPtrArray *gone,
                         GPtrArray *come)
{
    GPtrArray *sides[] = {g_ptr_array_new(), g_ptr_array_new()};
    g_ptr_array_add(sides[0], (void *)before);
    g_ptr_array_add(sides[1], (void *)after);
    for (int height = MAX(before ? before->height : 0, after ? after->height : 0); height >= 0;
         height--) {
        GHashTable *others[] = {set_of(sides[1]), set_of(sides[0])};
        for (int side = 0; side < 2; side++) {
            g_autoptr(GPtrArray) nodes = sides[side];
            sides[side] = open_nodes(nodes, others[side], height);
            g_hash_table_unref(others[side]);
        }
    }
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < sides[side]->len; i++)
            g_ptr_array_add(side ? come : gone, stroke_of(sides[side]->pdata[i]));
        g_ptr_array_unref(sides[side]);
    }
}

bool ldg_strokes_check(const LdgStrokes *list, bool (*passes)(const LdgStroke *, void *data),
                       void *data)
{
    if (!list || g_atomic_int_get(&list->has_passed))
        return true;
    if (!list->height && !passes(stroke_of(list), data))
        return false;
    for (uint32_t i = 0; i < list->child_count; i++)
        if (!ldg_strokes_check(list->children[i], passes, data))
            return false;
    g_atomic_int_set(&((LdgStrokes *)list)->has_passed, true);
    return true;
}
