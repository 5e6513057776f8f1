/* The columns of the animations' tables. This is a part of schema.c, and has its macros. The ranges
 * of baked rows depend on each other, so they are left to the rows' own verifiers. */
#ifndef LDG_ANIMATION_COLUMNS_H
#define LDG_ANIMATION_COLUMNS_H

#define I32 NUMBER(INT32_MIN, INT32_MAX, 0)
#define U32 NUMBER(0, UINT32_MAX, 0)
#define OF_RIG(table) (LDG_TABLE_FIRST_OF_RIG + LDG_RIG_##table)
#define OF_NETWORK(table) (LDG_TABLE_FIRST_OF_NETWORK + LDG_NETWORK_##table)
#define ROWS(table) LEADS(COUNT, 0, LDG_MAX_ANIMATION_ROWS, table)
#define RIG_ROWS(table) PLAY(LdgAnimationRow, rig.counts[LDG_RIG_##table]), ROWS(OF_RIG(table))
#define NETWORK_ROWS(table)                                                                        \
    PLAY(LdgAnimationRow, network.counts[LDG_NETWORK_##table]), ROWS(OF_NETWORK(table))

static const LdgColumn animations[] = {
    {"pictures", PLAY(LdgAnimationRow, picture_count), ROWS(LDG_TABLE_ANIMATION_PICTURES)},
    {"", RIG_ROWS(HEAD)},
    {"", RIG_ROWS(TEXT)},
    {"", RIG_ROWS(NODES)},
    {"", RIG_ROWS(REST)},
    {"", RIG_ROWS(LIMBS)},
    {"", RIG_ROWS(QUADS)},
    {"", RIG_ROWS(FRAMES)},
    {"", RIG_ROWS(VERTICES)},
    {"", RIG_ROWS(CORNERS)},
    {"", RIG_ROWS(WEIGHTS)},
    {"", RIG_ROWS(CLIPS)},
    {"", RIG_ROWS(TRACKS)},
    {"", RIG_ROWS(SAMPLES)},
    {"", RIG_ROWS(KEYS)},
    {"", RIG_ROWS(EVENTS)},
    {"", RIG_ROWS(PACES)},
    {"", RIG_ROWS(AIMS)},
    {"", RIG_ROWS(AIM_CLIPS)},
    {"", NETWORK_ROWS(TEXT)},
    {"", NETWORK_ROWS(PARAMETERS)},
    {"", NETWORK_ROWS(LAYERS)},
    {"", NETWORK_ROWS(STATES)},
    {"", NETWORK_ROWS(TRANSITIONS)},
    {"", NETWORK_ROWS(CONDITIONS)},
};

static const LdgColumn animation_pictures[] = {
    {"picture", WHOLE(uint32_t, PLAY), INDEX(0, PICTURES)},
};

static const LdgColumn letters[] = {
    {"byte", WHOLE(char, PLAY), NUMBER(0, UINT8_MAX, 0)},
};

static const LdgColumn indices[] = {
    {"index", WHOLE(uint32_t, PLAY), U32},
};

static const LdgColumn values[] = {
    {"value", WHOLE(int32_t, PLAY), I32},
};

static const LdgColumn rig_head[] = {
    {"name", PLAY(LdgRigRow, name), U32},
    {"picture_count", PLAY(LdgRigRow, picture_count), U32},
    {"deform_count", PLAY(LdgRigRow, deform_count), U32},
    {"most_vertices", PLAY(LdgRigRow, most_vertices), U32},
    {"faces_left", PLAY(LdgRigRow, faces_left), I32},
    {"origin_x", PLAY(LdgRigRow, origin.x), I32},
    {"origin_y", PLAY(LdgRigRow, origin.y), I32},
    {"height", PLAY(LdgRigRow, height), I32},
    {"bounds_left", PLAY(LdgRigRow, bounds.left), I32},
    {"bounds_top", PLAY(LdgRigRow, bounds.top), I32},
    {"bounds_right", PLAY(LdgRigRow, bounds.right), I32},
    {"bounds_bottom", PLAY(LdgRigRow, bounds.bottom), I32},
    {"width", PLAY(LdgRigRow, width), I32},
    {"scale", PLAY(LdgRigRow, scale), I32},
    {"offset_x", PLAY(LdgRigRow, offset.x), I32},
    {"offset_y", PLAY(LdgRigRow, offset.y), I32},
};

static const LdgColumn rig_nodes[] = {
    {"name", PLAY(LdgNodeRow, name), U32},     {"type", PLAY(LdgNodeRow, type), I32},
    {"parent", PLAY(LdgNodeRow, parent), I32}, {"end", PLAY(LdgNodeRow, end), U32},
    {"keeps", PLAY(LdgNodeRow, keeps), U32},   {"foot", PLAY(LdgNodeRow, foot), I32},
    {"length", PLAY(LdgNodeRow, length), I32},
};

static const LdgColumn rig_limbs[] = {
    {"handle", PLAY(LdgLimbRow, handle), U32},
    {"joint", PLAY(LdgLimbRow, joint), U32},
    {"chain", PLAY(LdgLimbRow, chain), I32},
};

static const LdgColumn rig_quads[] = {
    {"node", PLAY(LdgQuadRow, node), U32},
    {"rank", PLAY(LdgQuadRow, rank), U32},
    {"dyed", PLAY(LdgQuadRow, dyed), I32},
    {"most_corners", PLAY(LdgQuadRow, most_corners), U32},
};

static const LdgColumn rig_frames[] = {
    {"picture", PLAY(LdgRigFrameRow, picture), I32},
    {"width", PLAY(LdgRigFrameRow, size.x), I32},
    {"height", PLAY(LdgRigFrameRow, size.y), I32},
    {"first_vertex", PLAY(LdgRigFrameRow, first_vertex), U32},
    {"vertex_count", PLAY(LdgRigFrameRow, vertex_count), U32},
    {"first_corner", PLAY(LdgRigFrameRow, first_corner), U32},
    {"corner_count", PLAY(LdgRigFrameRow, corner_count), U32},
};

static const LdgColumn rig_vertices[] = {
    {"x", PLAY(LdgVertexRow, place.x), I32},
    {"y", PLAY(LdgVertexRow, place.y), I32},
    {"u", PLAY(LdgVertexRow, u), I32},
    {"v", PLAY(LdgVertexRow, v), I32},
    {"color", PLAY(LdgVertexRow, color), U32},
    {"deform", PLAY(LdgVertexRow, deform), I32},
    {"first_weight", PLAY(LdgVertexRow, first_weight), U32},
    {"weight_count", PLAY(LdgVertexRow, weight_count), U32},
};

static const LdgColumn rig_weights[] = {
    {"node", PLAY(LdgWeightRow, node), U32}, {"weight", PLAY(LdgWeightRow, weight), I32},
    {"x", PLAY(LdgWeightRow, place.x), I32}, {"y", PLAY(LdgWeightRow, place.y), I32},
    {"a", PLAY(LdgWeightRow, a), I32},       {"b", PLAY(LdgWeightRow, b), I32},
    {"c", PLAY(LdgWeightRow, c), I32},       {"d", PLAY(LdgWeightRow, d), I32},
};

static const LdgColumn rig_clips[] = {
    {"name", PLAY(LdgClipRow, name), U32},
    {"duration", PLAY(LdgClipRow, duration), I32},
    {"loops", PLAY(LdgClipRow, loops), I32},
    {"ambient", PLAY(LdgClipRow, ambient), I32},
    {"stride", PLAY(LdgClipRow, stride), I32},
    {"climbs", PLAY(LdgClipRow, climbs), I32},
    {"first_track", PLAY(LdgClipRow, first_track), U32},
    {"sampled_count", PLAY(LdgClipRow, sampled_count), U32},
    {"keyed_count", PLAY(LdgClipRow, keyed_count), U32},
    {"stepped_count", PLAY(LdgClipRow, stepped_count), U32},
    {"first_sample", PLAY(LdgClipRow, first_sample), U32},
    {"intervals", PLAY(LdgClipRow, intervals), U32},
    {"first_event", PLAY(LdgClipRow, first_event), U32},
    {"event_count", PLAY(LdgClipRow, event_count), U32},
    {"first_pace", PLAY(LdgClipRow, first_pace), U32},
    {"pace_count", PLAY(LdgClipRow, pace_count), U32},
};

static const LdgColumn rig_tracks[] = {
    {"node", PLAY(LdgTrackRow, node), U32},
    {"slot", PLAY(LdgTrackRow, slot), U32},
    {"first_key", PLAY(LdgTrackRow, first_key), U32},
    {"key_count", PLAY(LdgTrackRow, key_count), U32},
};

static const LdgColumn rig_keys[] = {
    {"time", PLAY(LdgKeyRow, time), I32},
    {"value", PLAY(LdgKeyRow, value), I32},
};

static const LdgColumn rig_events[] = {
    {"name", PLAY(LdgEventRow, name), U32},
    {"payload", PLAY(LdgEventRow, payload), U32},
    {"time", PLAY(LdgEventRow, time), I32},
    {"node", PLAY(LdgEventRow, node), I32},
};

static const LdgColumn rig_aims[] = {
    {"name", PLAY(LdgAimRow, name), U32},
    {"node", PLAY(LdgAimRow, node), U32},
    {"least", PLAY(LdgAimRow, least), I32},
    {"most", PLAY(LdgAimRow, most), I32},
    {"first_clip", PLAY(LdgAimRow, first_clip), U32},
    {"clip_count", PLAY(LdgAimRow, clip_count), U32},
    {"steers", PLAY(LdgAimRow, steers), I32},
    {"bore", PLAY(LdgAimRow, bore), I32},
    {"arm", PLAY(LdgAimRow, arm), I32},
};

static const LdgColumn network_parameters[] = {
    {"name", PLAY(LdgParameterRow, name), U32},
    {"type", PLAY(LdgParameterRow, type), I32},
    {"source", PLAY(LdgParameterRow, source), I32},
    {"initial", PLAY(LdgParameterRow, initial), I32},
};

static const LdgColumn network_layers[] = {
    {"name", PLAY(LdgNetworkLayerRow, name), U32},
    {"first_state", PLAY(LdgNetworkLayerRow, first_state), U32},
    {"state_count", PLAY(LdgNetworkLayerRow, state_count), U32},
    {"start", PLAY(LdgNetworkLayerRow, start), U32},
    {"mask", PLAY(LdgNetworkLayerRow, mask), I32},
    {"adds", PLAY(LdgNetworkLayerRow, adds), I32},
    {"weight", PLAY(LdgNetworkLayerRow, weight), I32},
    {"weight_parameter", PLAY(LdgNetworkLayerRow, weight_parameter), I32},
    {"leader", PLAY(LdgNetworkLayerRow, leader), I32},
    {"aim", PLAY(LdgNetworkLayerRow, aim), I32},
};

static const LdgColumn network_states[] = {
    {"name", PLAY(LdgStateRow, name), U32},
    {"clip", PLAY(LdgStateRow, clip), I32},
    {"loops", PLAY(LdgStateRow, loops), I32},
    {"pace", PLAY(LdgStateRow, pace), I32},
    {"rate", PLAY(LdgStateRow, rate), I32},
    {"speed", PLAY(LdgStateRow, speed), I32},
    {"phase", PLAY(LdgStateRow, phase), I32},
    {"aims", PLAY(LdgStateRow, aims), I32},
    {"first_transition", PLAY(LdgStateRow, first_transition), U32},
    {"transition_count", PLAY(LdgStateRow, transition_count), U32},
};

static const LdgColumn network_transitions[] = {
    {"to", PLAY(LdgTransitionRow, to), I32},
    {"exit", PLAY(LdgTransitionRow, exit), I32},
    {"after", PLAY(LdgTransitionRow, after), I32},
    {"fade", PLAY(LdgTransitionRow, fade), I32},
    {"keeps_phase", PLAY(LdgTransitionRow, keeps_phase), I32},
    {"first_condition", PLAY(LdgTransitionRow, first_condition), U32},
    {"condition_count", PLAY(LdgTransitionRow, condition_count), U32},
};

static const LdgColumn network_conditions[] = {
    {"parameter", PLAY(LdgConditionRow, parameter), U32},
    {"least", PLAY(LdgConditionRow, least), I32},
    {"most", PLAY(LdgConditionRow, most), I32},
};

#endif
