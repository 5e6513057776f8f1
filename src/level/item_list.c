/* A B-tree whose nodes are counted, so that a changed copy costs one path. Each node has a summary
 * of its items, by which a search passes over it. A summary may claim too much, never too little.
 */
#include "item_list.h"

#include <string.h>

#define FANOUT 32

/* Words in the Bloom filters of the two lowest levels: 16 bits for each item. A filter further up
 * would have to be as large as the list, and every edit would copy it. */
#define FILTERED_LEVELS 2
static const uint32_t filter_words[FILTERED_LEVELS] = {8, 8 * FANOUT};

/* Above the bits of traits. */
#define HAS_UNSETTLED (1U << 30)
#define HAS_NO_ID (1U << 31)

typedef struct Node Node;
struct Node {
    gatomicrefcount users;
    uint32_t height; /* 0 holds items */
    uint32_t length;
    uint32_t marks;
    LdgId least, most;
    union {
        void *slots[FANOUT];
        Node *children[FANOUT];
        LdgItem *items[FANOUT];
    };
    uint32_t ends[FANOUT]; /* how many items lie in and before each slot */
    uint64_t filter[];
};

struct LdgItemList {
    Node *root;
};

/* ---- Summaries ---- */

static bool read_trait(const LdgItem *item, LdgTrait trait, uint64_t *value)
{
    switch (trait) {
    case LDG_TRAIT_TYPE:
        *value = item->type;
        return true;
    case LDG_TRAIT_MODEL:
        return (*value = ldg_item_model(item)) != LDG_NO_INDEX;
    case LDG_TRAIT_KIND:
        *value = item->type == LDG_ITEM_CHARACTER ? item->character->kind
                 : item->type == LDG_ITEM_MARKER  ? item->marker->becomes
                                                  : LDG_NO_INDEX;
        return *value != LDG_NO_INDEX;
    case LDG_TRAIT_HOST:
        *value = item->type == LDG_ITEM_DECAL && item->decal->on_count ? item->decal->on[0] : 0;
        return item->type == LDG_ITEM_DECAL && item->decal->on_count;
    case LDG_TRAIT_PREFAB:
        return (*value = item->prefab) != LDG_NO_INDEX;
    case LDG_TRAIT_GROUP:
        return (*value = item->group) != 0;
    case LDG_TRAIT_LOCKED:
        return (*value = item->locked) != 0;
    default:
        return (*value = item->hidden) != 0;
    }
}

static uint32_t mark_of(LdgTrait trait, uint64_t value)
{
    return 1U << (trait == LDG_TRAIT_TYPE ? LDG_TRAIT_COUNT + value : trait);
}

/* Three bits of one word of a filter. */
typedef struct {
    uint32_t word;
    uint64_t bits;
} Key;

/* Ids go by LDG_TRAIT_COUNT. */
static Key key_of(LdgTrait trait, uint64_t value)
{
    const uint64_t golden = 0x9e3779b97f4a7c15U;
    uint64_t hash = (value ^ value >> 29) * golden + trait;
    hash = (hash ^ hash >> 32) * golden;
    return (Key){(uint32_t)(hash >> 32),
                 1ULL << (hash >> 58) | 1ULL << (hash >> 52 & 63) | 1ULL << (hash >> 46 & 63)};
}

static uint32_t words_at(uint32_t height)
{
    return height < FILTERED_LEVELS ? filter_words[height] : 0;
}

static bool may_have(const Node *node, Key key)
{
    return node->height >= FILTERED_LEVELS ||
           (node->filter[key.word & (filter_words[node->height] - 1)] & key.bits) == key.bits;
}

typedef struct {
    LdgId id;
    uint32_t marks, key_count;
    Key keys[LDG_TRAIT_COUNT + 1];
} Note;

static Note note_of(const LdgItem *item)
{
    Note note = {item->id, item->id ? 0 : HAS_NO_ID, 1, {key_of(LDG_TRAIT_COUNT, item->id)}};
    uint64_t value;
    for (LdgTrait trait = 0; trait < LDG_TRAIT_COUNT; trait++) {
        if (read_trait(item, trait, &value)) {
            note.marks |= mark_of(trait, value);
            note.keys[note.key_count++] = key_of(trait, value);
        }
    }
    return note;
}

static void take_note(Node *node, const Note *note)
{
    node->marks |= note->marks;
    node->least = MIN(node->least, note->id);
    node->most = MAX(node->most, note->id);
    for (uint32_t i = 0; node->height < FILTERED_LEVELS && i < note->key_count; i++)
        node->filter[note->keys[i].word & (filter_words[node->height] - 1)] |= note->keys[i].bits;
}

static void note_items(Node *node, const Node *leaf)
{
    for (uint32_t i = 0; i < leaf->length; i++) {
        Note note = note_of(leaf->items[i]);
        take_note(node, &note);
    }
}

/* A leaf keeps those of its marks that are in `kept`. */
static void summarise(Node *node, uint32_t kept)
{
    node->marks &= node->height == 0 ? kept : 0;
    node->least = UINT64_MAX;
    node->most = 0;
    memset(node->filter, 0, words_at(node->height) * sizeof(uint64_t));
    if (node->height == 0)
        note_items(node, node);
    for (uint32_t i = 0; node->height > 0 && i < node->length; i++) {
        const Node *child = node->children[i];
        node->marks |= child->marks;
        node->least = MIN(node->least, child->least);
        node->most = MAX(node->most, child->most);
        if (node->height < FILTERED_LEVELS)
            note_items(node, child);
    }
}

/* ---- Nodes ---- */

static size_t size_at(uint32_t height)
{
    return sizeof(Node) + words_at(height) * sizeof(uint64_t);
}

static Node *new_node(uint32_t height)
{
    Node *node = g_malloc0(size_at(height));
    g_atomic_ref_count_init(&node->users);
    node->height = height;
    node->least = UINT64_MAX;
    return node;
}

static Node *ref_node(Node *node)
{
    g_atomic_ref_count_inc(&node->users);
    return node;
}

static void unref_node(Node *node)
{
    if (!g_atomic_ref_count_dec(&node->users))
        return;
    for (uint32_t i = 0; i < node->length; i++) {
        if (node->height == 0)
            ldg_item_unref(node->items[i]);
        else
            unref_node(node->children[i]);
    }
    g_free(node);
}

/* Copies it first, if another list has it too. */
static Node *own(Node **link)
{
    Node *node = *link;
    if (g_atomic_ref_count_compare(&node->users, 1))
        return node;
    Node *copy = new_node(node->height);
    size_t skipped = offsetof(Node, height); /* other threads may be counting */
    memcpy((char *)copy + skipped, (char *)node + skipped, size_at(node->height) - skipped);
    for (uint32_t i = 0; i < node->length; i++) {
        if (node->height == 0)
            ldg_item_ref(node->items[i]);
        else
            ref_node(node->children[i]);
    }
    unref_node(node);
    return *link = copy;
}

static uint32_t start_of(const Node *node, uint32_t slot)
{
    return slot ? node->ends[slot - 1] : 0;
}

static uint32_t count_of(const Node *node)
{
    return start_of(node, node->length);
}

static void recount(Node *node, uint32_t from)
{
    for (uint32_t i = from; i < node->length; i++)
        node->ends[i] = start_of(node, i) + (node->height ? count_of(node->children[i]) : 1);
}

/* The slot of a branch that has `index`, or else its last. `index` comes to count from there. */
static uint32_t descend(const Node *node, uint32_t *index)
{
    uint32_t low = 0, high = node->length - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (node->ends[middle] > *index)
            high = middle;
        else
            low = middle + 1;
    }
    *index -= start_of(node, low);
    return low;
}

static void put_slot(Node *node, uint32_t slot, void *content)
{
    memmove(&node->slots[slot + 1], &node->slots[slot], (node->length++ - slot) * sizeof(void *));
    node->slots[slot] = content;
    recount(node, slot);
}

/* Gives the node that a full one has split off, or NULL. Appending leaves full nodes behind. */
static Node *put_splitting(Node *node, uint32_t slot, void *content, bool appends)
{
    if (node->length < FANOUT) {
        put_slot(node, slot, content);
        return NULL;
    }
    Node *rest = new_node(node->height);
    node->length = appends ? FANOUT : FANOUT / 2;
    rest->length = FANOUT - node->length;
    rest->marks = node->marks;
    memcpy(rest->slots, node->slots + node->length, rest->length * sizeof(void *));
    recount(rest, 0);
    if (slot < node->length)
        put_slot(node, slot, content);
    else
        put_slot(rest, slot - node->length, content);
    summarise(node, HAS_UNSETTLED);
    summarise(rest, HAS_UNSETTLED);
    return rest;
}

static Node *insert_in(Node *node, uint32_t index, LdgItem *item, const Note *note, bool appends)
{
    take_note(node, note);
    if (node->height == 0)
        return put_splitting(node, index, item, appends);
    uint32_t slot = descend(node, &index);
    Node *rest = insert_in(own(&node->children[slot]), index, item, note, appends);
    recount(node, slot);
    return rest ? put_splitting(node, slot + 1, rest, appends) : NULL;
}

/* Nodes that thin out are not merged: they take no more room than they did before. */
static void remove_from(Node *node, uint32_t index)
{
    uint32_t slot = node->height ? descend(node, &index) : index;
    if (node->height && count_of(node->children[slot]) > 1) {
        remove_from(own(&node->children[slot]), index);
    } else {
        if (node->height)
            unref_node(node->children[slot]);
        else
            ldg_item_unref(node->items[slot]);
        memmove(&node->slots[slot], &node->slots[slot + 1],
                (--node->length - slot) * sizeof(void *));
    }
    recount(node, slot);
}

/* ---- Lists ---- */

static LdgItemList *new_list(Node *root)
{
    LdgItemList *list = g_new(LdgItemList, 1);
    list->root = root;
    return list;
}

LdgItemList *ldg_item_list_new(void)
{
    return new_list(new_node(0));
}

LdgItemList *ldg_item_list_copy(const LdgItemList *list)
{
    return new_list(ref_node(list->root));
}

void ldg_item_list_free(LdgItemList *list)
{
    unref_node(list->root);
    g_free(list);
}

uint32_t ldg_item_list_count(const LdgItemList *list)
{
    return count_of(list->root);
}

const LdgItem *const *ldg_item_list_get_run(const LdgItemList *list, uint32_t index,
                                            uint32_t *count)
{
    const Node *node = list->root;
    g_assert(index < count_of(node));
    while (node->height)
        node = node->children[descend(node, &index)];
    *count = node->length - index;
    return (const LdgItem *const *)node->items + index;
}

const LdgItem *ldg_item_list_get(const LdgItemList *list, uint32_t index)
{
    uint32_t count;
    return *ldg_item_list_get_run(list, index, &count);
}

/* `rest` is what the root has split off, or NULL. */
static void grow(LdgItemList *list, Node *rest)
{
    if (!rest)
        return;
    Node *root = new_node(rest->height + 1);
    put_slot(root, 0, list->root);
    put_slot(root, 1, rest);
    summarise(root, 0);
    list->root = root;
}

void ldg_item_list_insert(LdgItemList *list, uint32_t index, LdgItem *item)
{
    uint32_t count = count_of(list->root);
    g_assert(index <= count);
    Note note = note_of(item);
    grow(list, insert_in(own(&list->root), index, item, &note, index == count));
}

void ldg_item_list_append(LdgItemList *list, LdgItem *item)
{
    ldg_item_list_insert(list, count_of(list->root), item);
}

/* A full one of height 1. */
static Node *new_bough(LdgItem *const *items)
{
    Node *bough = new_node(1);
    for (uint32_t slot = 0; slot < FANOUT; slot++) {
        Node *leaf = new_node(0);
        for (; leaf->length < FANOUT; leaf->length++) {
            Note note = note_of(*items);
            take_note(leaf, &note);
            take_note(bough, &note);
            leaf->items[leaf->length] = *items++;
            leaf->ends[leaf->length] = leaf->length + 1;
        }
        put_slot(bough, slot, leaf);
    }
    return bough;
}

/* To a node above height 1, likewise. */
static Node *append_bough(Node *node, Node *bough)
{
    uint32_t last = node->length - 1;
    Node *added = node->height == 2 ? bough : append_bough(own(&node->children[last]), bough);
    recount(node, last);
    Node *rest = added ? put_splitting(node, node->length, added, true) : NULL;
    summarise(node, 0);
    return rest;
}

void ldg_item_list_append_all(LdgItemList *list, LdgItem *const *items, uint32_t count)
{
    const uint32_t whole = FANOUT * FANOUT;
    for (uint32_t at = 0; at < count;) {
        bool takes_bough = list->root->height > 1 && count - at >= whole;
        if (takes_bough)
            grow(list, append_bough(own(&list->root), new_bough(items + at)));
        else
            ldg_item_list_append(list, items[at]);
        at += takes_bough ? whole : 1;
    }
}

void ldg_item_list_remove(LdgItemList *list, uint32_t index)
{
    g_assert(index < count_of(list->root));
    remove_from(own(&list->root), index);
    while (list->root->height && list->root->length == 1) {
        Node *old = list->root;
        list->root = ref_node(old->children[0]);
        unref_node(old);
    }
}

/* Owns the path to an item, and takes note of it with `marks` all the way. */
static LdgItem **reach(LdgItemList *list, uint32_t index, const LdgItem *item, uint32_t marks)
{
    g_assert(index < count_of(list->root));
    Note note = note_of(item);
    note.marks |= marks;
    for (Node *node = own(&list->root);; node = own(&node->children[descend(node, &index)])) {
        take_note(node, &note);
        if (node->height == 0)
            return &node->items[index];
    }
}

void ldg_item_list_set(LdgItemList *list, uint32_t index, LdgItem *item)
{
    LdgItem **slot = reach(list, index, item, 0);
    ldg_item_unref(*slot);
    *slot = item;
}

void ldg_item_list_unsettle(LdgItemList *list, uint32_t index)
{
    reach(list, index, ldg_item_list_get(list, index), HAS_UNSETTLED);
}

static void settle(Node **link)
{
    if (!((*link)->marks & (HAS_UNSETTLED | HAS_NO_ID)))
        return;
    Node *node = own(link);
    for (uint32_t i = 0; node->height && i < node->length; i++)
        settle(&node->children[i]);
    summarise(node, 0);
}

void ldg_item_list_settle(LdgItemList *list)
{
    settle(&list->root);
}

/* ---- Searches ---- */

static uint32_t find_in(const Node *node, LdgId id, Key key)
{
    for (uint32_t i = 0; i < node->length; i++) {
        if (node->height == 0) {
            if (node->items[i]->id == id)
                return i;
            continue;
        }
        const Node *child = node->children[i];
        bool may = (id <= child->most && id >= child->least && may_have(child, key)) ||
                   child->marks & HAS_NO_ID;
        uint32_t index = may ? find_in(child, id, key) : LDG_NO_INDEX;
        if (index != LDG_NO_INDEX)
            return start_of(node, i) + index;
    }
    return LDG_NO_INDEX;
}

uint32_t ldg_item_list_find(const LdgItemList *list, LdgId id)
{
    return find_in(list->root, id, key_of(LDG_TRAIT_COUNT, id));
}

typedef struct {
    LdgTrait trait;
    uint64_t value;
    uint32_t mark;
    Key key;
    GPtrArray *found; /* NULL to stop at the first */
} Search;

/* True once it may stop. */
static bool search_in(const Node *node, const Search *search)
{
    if (!(node->marks & (HAS_UNSETTLED | HAS_NO_ID)) &&
        !(node->marks & search->mark && may_have(node, search->key)))
        return false;
    for (uint32_t i = 0; i < node->length; i++) {
        uint64_t value;
        if (node->height) {
            if (search_in(node->children[i], search))
                return true;
        } else if (read_trait(node->items[i], search->trait, &value) && value == search->value) {
            if (!search->found)
                return true;
            g_ptr_array_add(search->found, node->items[i]);
        }
    }
    return false;
}

static bool search_list(const LdgItemList *list, LdgTrait trait, uint64_t value, GPtrArray *found)
{
    Search search = {trait, value, mark_of(trait, value), key_of(trait, value), found};
    return search_in(list->root, &search);
}

void ldg_item_list_search(const LdgItemList *list, LdgTrait trait, uint64_t value, GPtrArray *found)
{
    search_list(list, trait, value, found);
}

bool ldg_item_list_has(const LdgItemList *list, LdgTrait trait, uint64_t value)
{
    return search_list(list, trait, value, NULL);
}

GPtrArray *ldg_document_search(const LdgDocument *document, LdgTrait trait, uint64_t value)
{
    GPtrArray *found = g_ptr_array_new();
    for (uint32_t i = 0; i < document->layers->len; i++)
        search_list(ldg_document_layer(document, i)->items, trait, value, found);
    return found;
}

GArray *ldg_document_search_ids(const LdgDocument *document, LdgTrait trait, uint64_t value)
{
    g_autoptr(GPtrArray) found = ldg_document_search(document, trait, value);
    GArray *ids = g_array_sized_new(FALSE, FALSE, sizeof(LdgId), found->len);
    for (uint32_t i = 0; i < found->len; i++)
        g_array_append_val(ids, ((LdgItem *)found->pdata[i])->id);
    return ids;
}

uint32_t ldg_document_count_items(const LdgDocument *document)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < document->layers->len; i++)
        count += ldg_item_list_count(ldg_document_layer(document, i)->items);
    return count;
}

bool ldg_document_has(const LdgDocument *document, LdgTrait trait, uint64_t value)
{
    for (uint32_t i = 0; i < document->layers->len; i++)
        if (search_list(ldg_document_layer(document, i)->items, trait, value, NULL))
            return true;
    return false;
}

/* ---- Differences ---- */

/* A stretch of a list. */
typedef struct {
    void *content;
    uint32_t rank; /* 0 for an item, or else its node's height plus 1 */
    uint32_t start, count;
} Piece;

static GArray *whole(const LdgItemList *list)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    if (list)
        g_array_append_vals(
            pieces, &(Piece){list->root, list->root->height + 1, 0, count_of(list->root)}, 1);
    return pieces;
}

/* From the content of each piece of at least this rank to the piece. */
static GHashTable *index_pieces(const GArray *pieces, uint32_t rank)
{
    GHashTable *table = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < pieces->len; i++) {
        Piece *piece = &g_array_index(pieces, Piece, i);
        if (piece->rank >= rank)
            g_hash_table_insert(table, piece->content, piece);
    }
    return table;
}

/* Frees `pieces`, and gives them with those of this rank taken apart unless the others have them.
 */
static GArray *take_apart(GArray *pieces, uint32_t rank, GHashTable *others)
{
    GArray *finer = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (uint32_t i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        if (piece->rank != rank || g_hash_table_contains(others, piece->content)) {
            g_array_append_vals(finer, piece, 1);
            continue;
        }
        const Node *node = piece->content;
        for (uint32_t n = 0; n < node->length; n++) {
            uint32_t start = start_of(node, n);
            Piece part = {node->slots[n], rank - 1, piece->start + start, node->ends[n] - start};
            g_array_append_val(finer, part);
        }
    }
    g_array_unref(pieces);
    return finer;
}

static void add_splice(GArray *splices, LdgSplice splice, uint32_t old_end, uint32_t new_end)
{
    splice.removed = old_end - splice.from;
    splice.added = new_end - splice.to;
    if (splice.removed || splice.added)
        g_array_append_val(splices, splice);
}

GArray *ldg_item_list_compare(const LdgItemList *before, const LdgItemList *after)
{
    GArray *splices = g_array_new(FALSE, FALSE, sizeof(LdgSplice));
    if (before && after && before->root == after->root)
        return splices;
    g_autoptr(GArray) old = whole(before);
    g_autoptr(GArray) now = whole(after);
    uint32_t top = MAX(before ? before->root->height : 0, after ? after->root->height : 0) + 1;
    for (uint32_t rank = top; rank > 0; rank--) {
        g_autoptr(GHashTable) in_old = index_pieces(old, rank);
        g_autoptr(GHashTable) in_now = index_pieces(now, rank);
        old = take_apart(old, rank, in_now);
        now = take_apart(now, rank, in_old);
    }

    /* An edit copies what it moves, so the pieces that both have are in one order. */
    g_autoptr(GHashTable) in_now = index_pieces(now, 0);
    LdgSplice next = {0};
    for (uint32_t i = 0; i < old->len; i++) {
        const Piece *piece = &g_array_index(old, Piece, i);
        const Piece *same = g_hash_table_lookup(in_now, piece->content);
        if (same && same->start >= next.to) {
            add_splice(splices, next, piece->start, same->start);
            next = (LdgSplice){piece->start + piece->count, 0, same->start + same->count, 0};
        }
    }
    add_splice(splices, next, before ? count_of(before->root) : 0,
               after ? count_of(after->root) : 0);
    return splices;
}
