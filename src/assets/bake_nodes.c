/* Baking the hierarchy: nodes depth first, limbs in the order of solving, and quads. */
#include "baker.h"

static void add_node(LdgBaker *baker, uint32_t index)
{
    const LdgRigNode *node = ldg_rig_node(baker->rig, index);
    baker->subject = node->name;
    baker->row_of[index] = ldg_baker_count(baker, LDG_RIG_NODES);
    LdgNodeRow row = {
        .name = ldg_baker_name(baker, node->name),
        .type = (int32_t)node->type,
        .parent = node->parent == LDG_NO_INDEX ? -1 : (int32_t)baker->row_of[node->parent],
        .keeps = node->keeps,
        .foot = (int32_t)node->foot,
        .length = ldg_baker_number(baker, node->length, LDG_PIXEL),
    };
    ldg_baker_add(baker, LDG_RIG_NODES, &row);
    for (LdgChannel channel = 0; channel < LDG_CHANNEL_COUNT; channel++) {
        int32_t value = ldg_baker_value(baker, channel, node->rest[channel]);
        if (channel == LDG_CHANNEL_FRAME && node->type != LDG_NODE_QUAD)
            value = -1;
        ldg_baker_add(baker, LDG_RIG_REST, &value);
    }
}

static void add_nodes(LdgBaker *baker)
{
    uint32_t count = baker->rig->nodes->len, top = count;
    g_autofree uint32_t *child = g_new(uint32_t, count + 1); /* the first that has no row yet */
    g_autofree uint32_t *sibling = g_new(uint32_t, count);
    for (uint32_t i = 0; i <= count; i++)
        child[i] = LDG_NO_INDEX;
    for (uint32_t i = count; i-- > 0;) {
        uint32_t parent = MIN(ldg_rig_node(baker->rig, i)->parent, top);
        sibling[i] = child[parent];
        child[parent] = i;
    }
    for (uint32_t at = top; at != top || child[top] != LDG_NO_INDEX;) {
        uint32_t next = child[at];
        if (next != LDG_NO_INDEX) {
            child[at] = sibling[next];
            add_node(baker, next);
            at = next;
        } else {
            LdgNodeRow *rows = LDG_BAKED(baker, LDG_RIG_NODES, LdgNodeRow);
            rows[baker->row_of[at]].end = ldg_baker_count(baker, LDG_RIG_NODES);
            at = MIN(ldg_rig_node(baker->rig, at)->parent, top);
        }
    }
}

/* Whether solving one limb moves where another starts, or what it reaches for. */
static bool carries(const LdgNodeRow *nodes, const LdgLimbRow *limb, const LdgLimbRow *other)
{
    uint32_t root = ldg_limb_root(nodes, limb), end = nodes[root].end,
             start = ldg_limb_root(nodes, other);
    return (start > root && start < end) || (other->handle >= root && other->handle < end);
}

/* The first that no other carries. Limbs that carry each other go as they were written. */
static guint find_free_limb(const LdgNodeRow *nodes, const GArray *waiting)
{
    const LdgLimbRow *limbs = &g_array_index(waiting, LdgLimbRow, 0);
    for (guint i = 0; i < waiting->len; i++) {
        guint other = 0;
        while (other < waiting->len && (other == i || !carries(nodes, &limbs[other], &limbs[i])))
            other++;
        if (other == waiting->len)
            return i;
    }
    return 0;
}

static void add_limbs(LdgBaker *baker)
{
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(LdgLimbRow));
    for (guint i = 0; i < baker->rig->nodes->len; i++) {
        const LdgRigNode *node = ldg_rig_node(baker->rig, i);
        if (node->type != LDG_NODE_HANDLE || node->limb == LDG_NO_INDEX)
            continue;
        bool has_two =
            node->chain >= 2 && ldg_rig_node(baker->rig, node->limb)->parent != LDG_NO_INDEX;
        LdgLimbRow limb = {baker->row_of[i], baker->row_of[node->limb], has_two ? 2 : 1};
        g_array_append_val(waiting, limb);
    }
    while (waiting->len > 0) {
        guint next = find_free_limb(LDG_BAKED(baker, LDG_RIG_NODES, LdgNodeRow), waiting);
        ldg_baker_add(baker, LDG_RIG_LIMBS, &g_array_index(waiting, LdgLimbRow, next));
        g_array_remove_index(waiting, next);
    }
}

void ldg_bake_nodes(LdgBaker *baker)
{
    add_nodes(baker);
    add_limbs(baker);
}

/* Makes room in a quad for a frame that it shows. `most` has a count of corners for each node. */
static void note_shown(LdgBaker *baker, uint32_t *most, uint32_t node, int32_t frame)
{
    if (frame < 0)
        return;
    uint32_t corners = LDG_BAKED(baker, LDG_RIG_FRAMES, LdgRigFrameRow)[frame].corner_count;
    most[node] = MAX(most[node], corners);
    baker->shown_by[frame] = MIN(baker->shown_by[frame], node);
}

static void find_shown_frames(LdgBaker *baker, uint32_t *most)
{
    const int32_t *rest = LDG_BAKED(baker, LDG_RIG_REST, int32_t);
    const LdgKeyRow *keys = LDG_BAKED(baker, LDG_RIG_KEYS, LdgKeyRow);
    baker->shown_by = g_new(uint32_t, baker->rig->frames->len);
    for (guint frame = 0; frame < baker->rig->frames->len; frame++)
        baker->shown_by[frame] = LDG_NO_INDEX;
    for (uint32_t node = 0; node < baker->rig->nodes->len; node++)
        note_shown(baker, most, node, rest[node * LDG_CHANNEL_COUNT + LDG_CHANNEL_FRAME]);
    for (uint32_t i = 0; i < ldg_baker_count(baker, LDG_RIG_TRACKS); i++) {
        const LdgTrackRow *track = &LDG_BAKED(baker, LDG_RIG_TRACKS, LdgTrackRow)[i];
        if (track->slot == track->node * LDG_CHANNEL_COUNT + LDG_CHANNEL_FRAME)
            for (uint32_t key = 0; key < track->key_count; key++)
                note_shown(baker, most, track->node, keys[track->first_key + key].value);
    }
}

/* A mask takes a deform along with the quad that shows its frame. Until now its track has held
 * that frame in place of a node. */
static void give_deforms_their_quads(LdgBaker *baker)
{
    for (uint32_t i = 0; i < ldg_baker_count(baker, LDG_RIG_TRACKS); i++) {
        LdgTrackRow *track = &LDG_BAKED(baker, LDG_RIG_TRACKS, LdgTrackRow)[i];
        if (track->slot >= ldg_baker_count(baker, LDG_RIG_REST)) {
            uint32_t quad = baker->shown_by[track->node];
            track->node = quad == LDG_NO_INDEX ? 0 : quad;
        }
    }
}

static int compare_at_rest(const void *a, const void *b, void *rest)
{
    const int32_t *orders = (const int32_t *)rest + LDG_CHANNEL_ORDER;
    int32_t first = orders[(size_t)((const LdgQuadRow *)a)->node * LDG_CHANNEL_COUNT];
    int32_t second = orders[(size_t)((const LdgQuadRow *)b)->node * LDG_CHANNEL_COUNT];
    return (first > second) - (first < second);
}

void ldg_bake_quads(LdgBaker *baker)
{
    g_autofree uint32_t *most = g_new0(uint32_t, baker->rig->nodes->len + 1);
    find_shown_frames(baker, most);
    give_deforms_their_quads(baker);
    uint64_t corners = 0;
    for (guint i = 0; i < baker->rig->nodes->len; i++) {
        if (ldg_rig_node(baker->rig, i)->type != LDG_NODE_QUAD)
            continue;
        LdgQuadRow quad = {baker->row_of[i], i, ldg_rig_node(baker->rig, i)->dyed,
                           most[baker->row_of[i]]};
        ldg_baker_add(baker, LDG_RIG_QUADS, &quad);
        corners += quad.most_corners;
    }
    g_array_sort_with_data(baker->baked->tables[LDG_RIG_QUADS], compare_at_rest,
                           LDG_BAKED(baker, LDG_RIG_REST, int32_t));
    LDG_BAKED(baker, LDG_RIG_HEAD, LdgRigRow)->most_vertices = (uint32_t)MIN(corners, UINT32_MAX);
}
