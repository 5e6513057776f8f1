#include "failure.h"
#include "rig_rows.h"

#define ALL_KEEPS (2 * LDG_KEEPS_WITHIN - 1)

typedef struct {
    const LdgRigRows *rig;
    uint32_t owned[LDG_RIG_TABLE_COUNT];   /* rows that the ranges so far have taken */
    uint16_t quad_of[LDG_MAX_BAKED_NODES]; /* one more than a node's row in the quads, or 0 */
} Check;

static bool is_flag(int32_t value)
{
    return value == 0 || value == 1;
}

static bool is_between(int32_t value, int32_t least, int32_t most)
{
    return value >= least && value <= most;
}

static bool is_value(int32_t value)
{
    return is_between(value, -LDG_MAX_BAKED_VALUE, LDG_MAX_BAKED_VALUE);
}

static bool is_size(int32_t value)
{
    return is_between(value, 0, LDG_MAX_BAKED_VALUE);
}

static bool is_point(LdgPoint point)
{
    return is_value(point.x) && is_value(point.y);
}

static bool is_none_or_below(int32_t index, uint32_t count)
{
    return index == -1 || (index >= 0 && (uint32_t)index < count);
}

static bool is_row(const Check *check, LdgRigTable table, uint32_t row)
{
    return row < check->rig->counts[table];
}

/* A name starts after a NUL, so that it never begins inside a character. */
static bool is_name(const Check *check, uint32_t name)
{
    return is_row(check, LDG_RIG_TEXT, name) && (name == 0 || check->rig->text[name - 1] == '\0');
}

/* Ranges never overlap, so the whole check takes time in proportion to the rows. */
static bool take(Check *check, LdgRigTable table, uint32_t first, uint64_t count)
{
    if (first != check->owned[table] || count > check->rig->counts[table] - first)
        return false;
    check->owned[table] += (uint32_t)count;
    return true;
}

static bool check_head(Check *check, uint32_t row)
{
    const LdgRigRow *head = &check->rig->head[row];
    LdgBox bounds = head->bounds;
    return is_name(check, head->name) && head->picture_count <= LDG_MAX_BAKED_FRAMES &&
           head->deform_count <= check->rig->counts[LDG_RIG_VERTICES] &&
           head->most_vertices <= LDG_MAX_BAKED_VERTICES && is_flag(head->faces_left) &&
           is_point(head->origin) && is_point(head->offset) && head->height >= 1 &&
           is_size(head->height) && is_size(head->width) && is_size(head->scale) &&
           is_point((LdgPoint){bounds.left, bounds.top}) &&
           is_point((LdgPoint){bounds.right, bounds.bottom}) && bounds.left <= bounds.right &&
           bounds.top <= bounds.bottom;
}

/* The innermost earlier node whose range is still open. Those nodes have been checked. */
static int32_t find_enclosing(const LdgNodeRow *nodes, uint32_t row)
{
    int32_t node = (int32_t)row - 1;
    while (node >= 0 && nodes[node].end <= row)
        node = nodes[node].parent;
    return node;
}

static bool check_node(Check *check, uint32_t row)
{
    const LdgNodeRow *nodes = check->rig->nodes, *node = &nodes[row];
    if (node->parent != find_enclosing(nodes, row))
        return false;
    uint32_t end = node->parent < 0 ? check->rig->counts[LDG_RIG_NODES] : nodes[node->parent].end;
    return node->end > row && node->end <= end && is_name(check, node->name) &&
           is_between(node->type, LDG_ROW_JOINT, LDG_ROW_QUAD) && node->keeps <= ALL_KEEPS &&
           is_between(node->foot, LDG_FOOT_NONE, LDG_FOOT_RIGHT) && is_value(node->length);
}

static bool check_limb(Check *check, uint32_t row)
{
    const LdgLimbRow *limb = &check->rig->limbs[row];
    const LdgNodeRow *nodes = check->rig->nodes;
    return is_row(check, LDG_RIG_NODES, limb->handle) &&
           is_row(check, LDG_RIG_NODES, limb->joint) &&
           nodes[limb->handle].type == LDG_ROW_HANDLE &&
           (limb->chain == 1 || (limb->chain == 2 && nodes[limb->joint].parent >= 0));
}

static bool check_quad(Check *check, uint32_t row)
{
    const LdgQuadRow *quad = &check->rig->quads[row];
    if (!is_row(check, LDG_RIG_NODES, quad->node) || check->quad_of[quad->node])
        return false;
    check->quad_of[quad->node] = (uint16_t)(row + 1);
    return check->rig->nodes[quad->node].type == LDG_ROW_QUAD && is_flag(quad->dyed);
}

static bool check_frame(Check *check, uint32_t row)
{
    const LdgRigFrameRow *frame = &check->rig->frames[row];
    if (!take(check, LDG_RIG_VERTICES, frame->first_vertex, frame->vertex_count) ||
        !take(check, LDG_RIG_CORNERS, frame->first_corner, frame->corner_count))
        return false;
    for (uint32_t i = 0; i < frame->corner_count; i++)
        if (check->rig->corners[frame->first_corner + i] >= frame->vertex_count)
            return false;
    return is_none_or_below(frame->picture, check->rig->head->picture_count) &&
           frame->corner_count % 3 == 0 && is_size(frame->size.x) && is_size(frame->size.y);
}

static bool check_vertex(Check *check, uint32_t row)
{
    const LdgVertexRow *vertex = &check->rig->vertices[row];
    return is_point(vertex->place) && is_value(vertex->u) && is_value(vertex->v) &&
           is_none_or_below(vertex->deform, check->rig->head->deform_count) &&
           vertex->weight_count <= LDG_MAX_BAKED_WEIGHTS &&
           take(check, LDG_RIG_WEIGHTS, vertex->first_weight, vertex->weight_count);
}

static bool check_weight(Check *check, uint32_t row)
{
    const LdgWeightRow *weight = &check->rig->weights[row];
    return is_row(check, LDG_RIG_NODES, weight->node) && is_value(weight->weight) &&
           is_point(weight->place) && is_point((LdgPoint){weight->a, weight->b}) &&
           is_point((LdgPoint){weight->c, weight->d});
}

/* A frame has to fit the room that its quad has in a pose's vertices. */
static bool fits_slot(const Check *check, uint32_t slot, int32_t value)
{
    const LdgRigRows *rig = check->rig;
    if (!is_row(check, LDG_RIG_REST, slot) || slot % LDG_CHANNEL_COUNT != LDG_CHANNEL_FRAME)
        return is_value(value);
    uint32_t quad = check->quad_of[slot / LDG_CHANNEL_COUNT];
    return value == -1 || (quad && is_row(check, LDG_RIG_FRAMES, (uint32_t)value) &&
                           rig->frames[value].corner_count <= rig->quads[quad - 1].most_corners);
}

static bool check_rest(Check *check, uint32_t row)
{
    return fits_slot(check, row, check->rig->rest[row]);
}

static bool check_sample(Check *check, uint32_t row)
{
    return is_value(check->rig->samples[row]);
}

static bool check_slot(const Check *check, const LdgTrackRow *track, bool stepped)
{
    const LdgRigRows *rig = check->rig;
    if (!is_row(check, LDG_RIG_NODES, track->node))
        return false;
    if (!is_row(check, LDG_RIG_REST, track->slot))
        return !stepped && (track->slot - rig->counts[LDG_RIG_REST]) / 2 < rig->head->deform_count;
    return track->slot / LDG_CHANNEL_COUNT == track->node &&
           ldg_channel_is_stepped((LdgChannel)(track->slot % LDG_CHANNEL_COUNT)) == stepped;
}

static bool check_keys(Check *check, const LdgTrackRow *track, int32_t duration)
{
    if (!take(check, LDG_RIG_KEYS, track->first_key, track->key_count))
        return false;
    int32_t time = 0;
    for (uint32_t i = 0; i < track->key_count; i++) {
        LdgKeyRow key = check->rig->keys[track->first_key + i];
        if (!is_between(key.time, time, duration) || !fits_slot(check, track->slot, key.value))
            return false;
        time = key.time;
    }
    return true;
}

static bool check_tracks(Check *check, const LdgClipRow *clip)
{
    uint64_t smooth = (uint64_t)clip->sampled_count + clip->keyed_count;
    if (!take(check, LDG_RIG_TRACKS, clip->first_track, smooth + clip->stepped_count))
        return false;
    for (uint32_t i = 0; i < smooth + clip->stepped_count; i++) {
        const LdgTrackRow *track = &check->rig->tracks[clip->first_track + i];
        if (!check_slot(check, track, i >= smooth) || !check_keys(check, track, clip->duration) ||
            (track->key_count == 0) != (i < clip->sampled_count))
            return false;
    }
    return (clip->sampled_count == 0 || (clip->intervals > 0 && clip->duration > 0)) &&
           take(check, LDG_RIG_SAMPLES, clip->first_sample,
                ((uint64_t)clip->intervals + 1) * clip->sampled_count);
}

static bool check_events(Check *check, const LdgClipRow *clip)
{
    if (!take(check, LDG_RIG_EVENTS, clip->first_event, clip->event_count))
        return false;
    int32_t time = 0, latest = clip->duration - (clip->loops && clip->duration > 0);
    for (uint32_t i = 0; i < clip->event_count; i++) {
        const LdgEventRow *event = &check->rig->events[clip->first_event + i];
        if (!is_name(check, event->name) || !is_name(check, event->payload) ||
            !is_between(event->time, time, latest) ||
            !is_none_or_below(event->node, check->rig->counts[LDG_RIG_NODES]))
            return false;
        time = event->time;
    }
    return true;
}

/* They never fall, from none of the stride to all of it. */
static bool check_paces(Check *check, const LdgClipRow *clip)
{
    if (!take(check, LDG_RIG_PACES, clip->first_pace, clip->pace_count))
        return false;
    if (clip->pace_count == 0)
        return true;
    const LdgScale *paces = check->rig->paces + clip->first_pace;
    for (uint32_t i = 1; i < clip->pace_count; i++)
        if (paces[i] < paces[i - 1])
            return false;
    return paces[0] == 0 && paces[clip->pace_count - 1] == LDG_SCALE_ONE;
}

static bool check_clip(Check *check, uint32_t row)
{
    const LdgClipRow *clip = &check->rig->clips[row];
    return is_name(check, clip->name) && is_between(clip->duration, 0, LDG_MAX_BAKED_DURATION) &&
           is_flag(clip->loops) && is_flag(clip->ambient) && is_flag(clip->climbs) &&
           is_size(clip->stride) && check_tracks(check, clip) && check_events(check, clip) &&
           check_paces(check, clip);
}

static bool check_aim(Check *check, uint32_t row)
{
    const LdgAimRow *aim = &check->rig->aims[row];
    return is_name(check, aim->name) && is_row(check, LDG_RIG_NODES, aim->node) &&
           is_value(aim->least) && is_value(aim->most) && aim->least < aim->most &&
           is_flag(aim->steers) && is_value(aim->bore) && is_value(aim->arm) &&
           aim->clip_count >= 2 && take(check, LDG_RIG_AIM_CLIPS, aim->first_clip, aim->clip_count);
}

static bool check_aim_clip(Check *check, uint32_t row)
{
    return is_row(check, LDG_RIG_CLIPS, check->rig->aim_clips[row]);
}

/* Each relies on those before it. One with no check of its own is checked by its owners. */
static const struct {
    LdgRigTable table;
    bool is_owned;
    const char *place;
    bool (*check_row)(Check *check, uint32_t row);
} tables[LDG_RIG_TABLE_COUNT] = {
    {LDG_RIG_TEXT, false, "rig.text", NULL},
    {LDG_RIG_HEAD, false, "rig", check_head},
    {LDG_RIG_NODES, false, "rig.nodes", check_node},
    {LDG_RIG_LIMBS, false, "rig.limbs", check_limb},
    {LDG_RIG_QUADS, false, "rig.quads", check_quad},
    {LDG_RIG_FRAMES, false, "rig.frames", check_frame},
    {LDG_RIG_CORNERS, true, "rig.corners", NULL},
    {LDG_RIG_VERTICES, true, "rig.vertices", check_vertex},
    {LDG_RIG_WEIGHTS, true, "rig.weights", check_weight},
    {LDG_RIG_REST, false, "rig.rest", check_rest},
    {LDG_RIG_CLIPS, false, "rig.clips", check_clip},
    {LDG_RIG_TRACKS, true, "rig.tracks", NULL},
    {LDG_RIG_SAMPLES, true, "rig.samples", check_sample},
    {LDG_RIG_KEYS, true, "rig.keys", NULL},
    {LDG_RIG_EVENTS, true, "rig.events", NULL},
    {LDG_RIG_PACES, true, "rig.paces", NULL},
    {LDG_RIG_AIMS, false, "rig.aims", check_aim},
    {LDG_RIG_AIM_CLIPS, true, "rig.aim_clips", check_aim_clip},
};

static bool damaged(LdgError *error, const char *place)
{
    return ldg_fail(error, LDG_ERROR_DAMAGED, place, LDG_TEXT("the animation is damaged"));
}

static bool check_counts(const LdgRigRows *rig, LdgError *error)
{
    for (int i = 0; i < LDG_RIG_TABLE_COUNT; i++) {
        LdgRigTable table = tables[i].table;
        if (rig->counts[table] > ldg_rig_row_limit(table))
            return ldg_fail(error, LDG_ERROR_LIMIT, tables[i].place,
                            LDG_TEXT("the animation is too large"));
        if (rig->counts[table] > 0 && !ldg_rig_table(rig, table))
            return damaged(error, tables[i].place);
    }
    uint32_t length = rig->counts[LDG_RIG_TEXT];
    if (length == 0 || rig->text[0] != '\0' || rig->text[length - 1] != '\0')
        return damaged(error, "rig.text");
    if (rig->counts[LDG_RIG_REST] != rig->counts[LDG_RIG_NODES] * LDG_CHANNEL_COUNT)
        return damaged(error, "rig.rest");
    return rig->counts[LDG_RIG_HEAD] == 1 || damaged(error, "rig");
}

static bool has_room_for_quads(const LdgRigRows *rig)
{
    uint64_t corners = 0;
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_QUADS]; i++)
        corners += rig->quads[i].most_corners;
    return corners == rig->head->most_vertices;
}

bool ldg_rig_verify(const LdgRigRows *rig, LdgError *error)
{
    if (!check_counts(rig, error))
        return false;
    Check check = {.rig = rig};
    for (int i = 0; i < LDG_RIG_TABLE_COUNT; i++) {
        uint32_t count = rig->counts[tables[i].table];
        if (tables[i].is_owned && check.owned[tables[i].table] != count)
            return damaged(error, tables[i].place);
        for (uint32_t row = 0; tables[i].check_row && row < count; row++)
            if (!tables[i].check_row(&check, row))
                return damaged(error, tables[i].place);
    }
    return has_room_for_quads(rig) || damaged(error, "rig.quads");
}
