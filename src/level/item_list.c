#include "document.h"

#define CHUNK_SIZE 256

typedef struct {
    gatomicrefcount users;
    uint32_t count;
    LdgItem *items[CHUNK_SIZE];
} Chunk;

struct LdgItemList {
    GPtrArray *chunks; /* all are full but the last */
    uint32_t count;
};

static Chunk *new_chunk(void)
{
    Chunk *chunk = g_new0(Chunk, 1);
    g_atomic_ref_count_init(&chunk->users);
    return chunk;
}

static void *ref_chunk(const void *chunk, G_GNUC_UNUSED void *data)
{
    g_atomic_ref_count_inc(&((Chunk *)chunk)->users);
    return (void *)chunk;
}

static void unref_chunk(void *data)
{
    Chunk *chunk = data;
    if (!g_atomic_ref_count_dec(&chunk->users))
        return;
    for (uint32_t i = 0; i < chunk->count; i++)
        ldg_item_unref(chunk->items[i]);
    g_free(chunk);
}

/* The chunk that holds `index`, copied first if another list has it too. */
static Chunk *own_chunk(LdgItemList *list, uint32_t index)
{
    Chunk *chunk = g_ptr_array_index(list->chunks, index / CHUNK_SIZE);
    if (g_atomic_ref_count_compare(&chunk->users, 1))
        return chunk;
    Chunk *copy = new_chunk();
    for (; copy->count < chunk->count; copy->count++)
        copy->items[copy->count] = ldg_item_ref(chunk->items[copy->count]);
    unref_chunk(chunk);
    g_ptr_array_index(list->chunks, index / CHUNK_SIZE) = copy;
    return copy;
}

LdgItemList *ldg_item_list_new(void)
{
    LdgItemList *list = g_new0(LdgItemList, 1);
    list->chunks = g_ptr_array_new_with_free_func(unref_chunk);
    return list;
}

LdgItemList *ldg_item_list_copy(const LdgItemList *list)
{
    LdgItemList *copy = g_new(LdgItemList, 1);
    *copy = (LdgItemList){g_ptr_array_copy(list->chunks, ref_chunk, NULL), list->count};
    return copy;
}

void ldg_item_list_free(LdgItemList *list)
{
    g_ptr_array_unref(list->chunks);
    g_free(list);
}

uint32_t ldg_item_list_count(const LdgItemList *list)
{
    return list->count;
}

const LdgItem *ldg_item_list_get(const LdgItemList *list, uint32_t index)
{
    g_assert(index < list->count);
    const Chunk *chunk = g_ptr_array_index(list->chunks, index / CHUNK_SIZE);
    return chunk->items[index % CHUNK_SIZE];
}

void ldg_item_list_append(LdgItemList *list, LdgItem *item)
{
    if (list->count % CHUNK_SIZE == 0)
        g_ptr_array_add(list->chunks, new_chunk());
    Chunk *chunk = own_chunk(list, list->count++);
    chunk->items[chunk->count++] = item;
}

void ldg_item_list_set(LdgItemList *list, uint32_t index, LdgItem *item)
{
    g_assert(index < list->count);
    LdgItem **slot = &own_chunk(list, index)->items[index % CHUNK_SIZE];
    ldg_item_unref(*slot);
    *slot = item;
}
