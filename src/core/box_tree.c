#include "box_tree.h"

#define MOST_LEAVES 8 /* under one node */
#define CELL_BITS 16  /* along each side of the grid that boxes are sorted on */
#define DIGIT_BITS 8
#define DIGITS 4
#define RADIX (1 << DIGIT_BITS)

typedef struct {
    uint32_t cell; /* of the box's middle, in Morton's order */
    uint32_t index;
} Entry;

typedef struct {
    LdgBoxTree *tree;
    const Entry *entries; /* sorted */
    const LdgBox *boxes;  /* in the same order */
} Builder;

static LdgBox box_at(const LdgBox *boxes, size_t stride, uint32_t index)
{
    return *(const LdgBox *)(const void *)((const char *)boxes + index * stride);
}

/* The bits of two numbers of CELL_BITS, in turn. */
static uint32_t interleave(uint32_t x, uint32_t y)
{
    uint64_t both = (uint64_t)x << 32 | y;
    both = (both | both << 8) & UINT64_C(0x00ff00ff00ff00ff);
    both = (both | both << 4) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    both = (both | both << 2) & UINT64_C(0x3333333333333333);
    both = (both | both << 1) & UINT64_C(0x5555555555555555);
    return (uint32_t)(both >> 31 | both);
}

/* The cells are squares, as small as will cover all the middles. */
static void find_cells(const LdgBox *boxes, size_t stride, uint32_t count, LdgPoint *middles,
                       Entry *entries)
{
    LdgBox spread = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        LdgBox box = box_at(boxes, stride, i);
        middles[i] = (LdgPoint){box.left / 2 + box.right / 2, box.top / 2 + box.bottom / 2};
        spread = ldg_box_union(spread, ldg_box_between(middles[i], middles[i]));
    }
    uint32_t left = (uint32_t)spread.left, top = (uint32_t)spread.top, shift = 0;
    while ((((uint32_t)spread.right - left) | ((uint32_t)spread.bottom - top)) >> shift >>
           CELL_BITS)
        shift++;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (Entry){interleave(((uint32_t)middles[i].x - left) >> shift,
                                        ((uint32_t)middles[i].y - top) >> shift),
                             i};
}

/* A radix sort. Its passes are even in number, so it ends where it began. */
static void sort_by_cell(Entry *entries, Entry *spare, uint32_t count)
{
    uint32_t starts[DIGITS][RADIX] = {{0}};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = entries[i].cell;
        starts[0][cell % RADIX]++;
        starts[1][cell / RADIX % RADIX]++;
        starts[2][cell / RADIX / RADIX % RADIX]++;
        starts[3][cell / RADIX / RADIX / RADIX]++;
    }
    for (unsigned pass = 0; pass < DIGITS; pass++) {
        const Entry *from = pass % 2 ? spare : entries;
        Entry *to = pass % 2 ? entries : spare;
        uint32_t *next = starts[pass];
        for (uint32_t digit = 0, start = 0; digit < RADIX; digit++) {
            start += next[digit];
            next[digit] = start - next[digit];
        }
        for (uint32_t i = 0; i < count; i++)
            to[next[(from[i].cell >> pass * DIGIT_BITS) % RADIX]++] = from[i];
    }
}

/* How many sorted entries lie in the first half of the least block of cells that holds them all.
 * Each cut uses up a bit of the cells or halves the count, which bounds the tree's depth. */
static uint32_t count_front(const Entry *entries, uint32_t count)
{
    uint32_t first = entries[0].cell, last = entries[count - 1].cell, at = 0;
    if (first == last)
        return count / 2;
    for (; count > 1; count -= count / 2) {
        uint32_t cell = entries[at + count / 2].cell;
        at += (cell ^ first) < (cell ^ last) ? count / 2 : 0;
    }
    return at + 1;
}

static void add_leaves(const Builder *builder, uint32_t first, uint32_t count, LdgBox *bounds)
{
    LdgBoxNode *nodes = builder->tree->nodes;
    uint32_t at = builder->tree->node_count;
    LdgBox all = LDG_EMPTY_BOX;
    for (uint32_t i = first; i < first + count; i++, at++) {
        nodes[at] = (LdgBoxNode){builder->boxes[i], at + 1, builder->entries[i].index};
        all = ldg_box_union(all, builder->boxes[i]);
    }
    builder->tree->node_count = at;
    *bounds = all;
}

static void add_subtree(const Builder *builder, uint32_t first, uint32_t count)
{
    LdgBoxTree *tree = builder->tree;
    LdgBoxNode *node = &tree->nodes[tree->node_count];
    tree->node_count += count > 1;
    if (count <= MOST_LEAVES) {
        add_leaves(builder, first, count, &node->box);
    } else {
        uint32_t front = count_front(builder->entries + first, count);
        add_subtree(builder, first, front);
        const LdgBoxNode *back = &tree->nodes[tree->node_count];
        add_subtree(builder, first + front, count - front);
        node->box = ldg_box_union(node[1].box, back->box);
    }
    if (count > 1) {
        node->after = tree->node_count;
        node->entry = LDG_NO_INDEX;
    }
}

bool ldg_box_tree_build(LdgBoxTree *tree, const LdgBox *boxes, size_t stride, uint32_t count,
                        const LdgAllocator *allocator)
{
    *tree = (LdgBoxTree){0};
    if (count == 0)
        return true;
    Entry *entries = ldg_resize(allocator, NULL, count, sizeof(Entry) + sizeof(LdgBox));
    if (!entries)
        return false;
    /* Until the nodes are made, their memory is scratch. */
    void *scratch = tree->nodes = ldg_resize(allocator, NULL, count, 2 * sizeof *tree->nodes);
    if (scratch) {
        find_cells(boxes, stride, count, scratch, entries);
        if (count > MOST_LEAVES)
            sort_by_cell(entries, scratch, count);
        /* Apart from the recursion, where each box would be waited for in turn. */
        LdgBox *sorted = (void *)(entries + count);
        for (uint32_t i = 0; i < count; i++)
            sorted[i] = box_at(boxes, stride, entries[i].index);
        add_subtree(&(Builder){tree, entries, sorted}, 0, count);
    }
    ldg_release(allocator, entries);
    return scratch != NULL;
}

uint32_t ldg_box_tree_search(const LdgBoxTree *tree, LdgBox box, uint32_t *cursor, int64_t *work)
{
    uint32_t at = *cursor, entry = LDG_NO_INDEX, visits = 0;
    for (; at < tree->node_count && entry == LDG_NO_INDEX; visits++) {
        const LdgBoxNode *node = &tree->nodes[at];
        bool meets = ldg_boxes_meet(node->box, box);
        at = meets ? at + 1 : node->after;
        entry = meets ? node->entry : LDG_NO_INDEX;
    }
    *cursor = at;
    if (work)
        *work -= visits;
    return entry;
}

void ldg_box_tree_renumber(LdgBoxTree *tree, const uint32_t *moved_to)
{
    for (uint32_t i = 0; i < tree->node_count; i++)
        if (tree->nodes[i].entry != LDG_NO_INDEX)
            tree->nodes[i].entry = moved_to[tree->nodes[i].entry];
}

void ldg_box_tree_release(LdgBoxTree *tree, const LdgAllocator *allocator)
{
    ldg_release(allocator, tree->nodes);
    *tree = (LdgBoxTree){0};
}
