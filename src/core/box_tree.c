#include "box_tree.h"

typedef struct {
    LdgPoint middle;
    uint32_t index;
} Entry;

typedef struct {
    LdgBoxTree *tree;
    const char *boxes;
    size_t stride;
} Builder;

static LdgBox box_at(const Builder *builder, uint32_t index)
{
    return *(const LdgBox *)(const void *)(builder->boxes + index * builder->stride);
}

/* Moves the entries in the first half of the longer side to the front, and counts them. Each cut
 * halves a 32-bit range or the count, which bounds the tree's depth. */
static uint32_t partition(Entry *entries, uint32_t count)
{
    LdgBox spread = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        spread = ldg_box_union(spread, ldg_box_between(entries[i].middle, entries[i].middle));
    int64_t width = (int64_t)spread.right - spread.left;
    int64_t height = (int64_t)spread.bottom - spread.top;
    if (width == 0 && height == 0)
        return count / 2;

    bool by_x = width >= height;
    int64_t cut = by_x ? spread.left + width / 2 : spread.top + height / 2;
    uint32_t front = 0;
    for (uint32_t i = 0; i < count; i++) {
        Entry entry = entries[i];
        if ((by_x ? entry.middle.x : entry.middle.y) <= cut) {
            entries[i] = entries[front];
            entries[front++] = entry;
        }
    }
    return front;
}

static LdgBox add_subtree(const Builder *builder, Entry *entries, uint32_t count)
{
    LdgBoxNode *node = &builder->tree->nodes[builder->tree->node_count++];
    if (count == 1) {
        node->entry = entries->index;
        node->box = box_at(builder, entries->index);
    } else {
        uint32_t front = partition(entries, count);
        LdgBox first = add_subtree(builder, entries, front);
        node->entry = LDG_NO_INDEX;
        node->box = ldg_box_union(first, add_subtree(builder, entries + front, count - front));
    }
    node->after = builder->tree->node_count;
    return node->box;
}

bool ldg_box_tree_build(LdgBoxTree *tree, const LdgBox *boxes, size_t stride, uint32_t count,
                        const LdgAllocator *allocator)
{
    *tree = (LdgBoxTree){0};
    if (count == 0)
        return true;
    Entry *entries = ldg_allocate(allocator, count, sizeof *entries);
    if (!entries)
        return false;
    tree->nodes = ldg_allocate(allocator, (size_t)count * 2 - 1, sizeof *tree->nodes);
    if (tree->nodes) {
        Builder builder = {tree, (const char *)boxes, stride};
        for (uint32_t i = 0; i < count; i++) {
            LdgBox box = box_at(&builder, i);
            entries[i] = (Entry){{box.left / 2 + box.right / 2, box.top / 2 + box.bottom / 2}, i};
        }
        add_subtree(&builder, entries, count);
    }
    ldg_release(allocator, entries);
    return tree->nodes != NULL;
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
