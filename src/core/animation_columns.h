/* The columns of the animations' tables. This is a part of schema.c, and has its macros. The ranges
 * of baked rows depend on each other, so they are left to the rows' own verifiers. */
#ifndef LDG_ANIMATION_COLUMNS_H
#define LDG_ANIMATION_COLUMNS_H

#define OF_RIG(table) (LDG_TABLE_FIRST_OF_RIG + LDG_RIG_##table)
#define OF_NETWORK(table) (LDG_TABLE_FIRST_OF_NETWORK + LDG_NETWORK_##table)
#define ROWS(table) BAKED_ROWS, table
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
    {"picture", WHOLE(uint32_t, PLAY), INDEX(PICTURES)},
};

static const LdgColumn letters[] = {
    {"byte", WHOLE(char, PLAY), HOLDS(U8)},
};

static const LdgColumn indices[] = {
    {"index", WHOLE(uint32_t, PLAY), HOLDS(U32)},
};

static const LdgColumn values[] = {
    {"value", WHOLE(int32_t, PLAY), HOLDS(I32)},
};

static const LdgColumn rig_head[] = {
    {"name", PLAY(LdgRigRow, name), HOLDS(U32)},
    {"picture_count", PLAY(LdgRigRow, picture_count), HOLDS(U32)},
    {"deform_count", PLAY(LdgRigRow, deform_count), HOLDS(U32)},
    {"most_vertices", PLAY(LdgRigRow, most_vertices), HOLDS(U32)},
    {"faces_left", PLAY(LdgRigRow, faces_left), HOLDS(I32)},
    {"origin_x", PLAY(LdgRigRow, origin.x), HOLDS(I32)},
    {"origin_y", PLAY(LdgRigRow, origin.y), HOLDS(I32)},
    {"height", PLAY(LdgRigRow, height), HOLDS(I32)},
    {"bounds_left", PLAY(LdgRigRow, bounds.left), HOLDS(I32)},
    {"bounds_top", PLAY(LdgRigRow, bounds.top), HOLDS(I32)},
    {"bounds_right", PLAY(LdgRigRow, bounds.right), HOLDS(I32)},
    {"bounds_bottom", PLAY(LdgRigRow, bounds.bottom), HOLDS(I32)},
    {"width", PLAY(LdgRigRow, width), HOLDS(I32)},
    {"scale", PLAY(LdgRigRow, scale), HOLDS(I32)},
    {"offset_x", PLAY(LdgRigRow, offset.x), HOLDS(I32)},
    {"offset_y", PLAY(LdgRigRow, offset.y), HOLDS(I32)},
};

static const LdgColumn rig_nodes[] = {
    {"name", PLAY(LdgNodeRow, name), HOLDS(U32)},     {"type", PLAY(LdgNodeRow, type), HOLDS(I32)},
    {"parent", PLAY(LdgNodeRow, parent), HOLDS(I32)}, {"end", PLAY(LdgNodeRow, end), HOLDS(U32)},
    {"keeps", PLAY(LdgNodeRow, keeps), HOLDS(U32)},   {"foot", PLAY(LdgNodeRow, foot), HOLDS(I32)},
    {"length", PLAY(LdgNodeRow, length), HOLDS(I32)},
};

static const LdgColumn rig_limbs[] = {
    {"handle", PLAY(LdgLimbRow, handle), HOLDS(U32)},
    {"joint", PLAY(LdgLimbRow, joint), HOLDS(U32)},
    {"chain", PLAY(LdgLimbRow, chain), HOLDS(I32)},
};

static const LdgColumn rig_quads[] = {
    {"node", PLAY(LdgQuadRow, node), HOLDS(U32)},
    {"rank", PLAY(LdgQuadRow, rank), HOLDS(U32)},
    {"dyed", PLAY(LdgQuadRow, dyed), HOLDS(I32)},
    {"most_corners", PLAY(LdgQuadRow, most_corners), HOLDS(U32)},
};

static const LdgColumn rig_frames[] = {
    {"picture", PLAY(LdgRigFrameRow, picture), HOLDS(I32)},
    {"width", PLAY(LdgRigFrameRow, size.x), HOLDS(I32)},
    {"height", PLAY(LdgRigFrameRow, size.y), HOLDS(I32)},
    {"first_vertex", PLAY(LdgRigFrameRow, first_vertex), HOLDS(U32)},
    {"vertex_count", PLAY(LdgRigFrameRow, vertex_count), HOLDS(U32)},
    {"first_corner", PLAY(LdgRigFrameRow, first_corner), HOLDS(U32)},
    {"corner_count", PLAY(LdgRigFrameRow, corner_count), HOLDS(U32)},
};

static const LdgColumn rig_vertices[] = {
    {"x", PLAY(LdgVertexRow, place.x), HOLDS(I32)},
    {"y", PLAY(LdgVertexRow, place.y), HOLDS(I32)},
    {"u", PLAY(LdgVertexRow, u), HOLDS(I32)},
    {"v", PLAY(LdgVertexRow, v), HOLDS(I32)},
    {"color", PLAY(LdgVertexRow, color), HOLDS(U32)},
    {"deform", PLAY(LdgVertexRow, deform), HOLDS(I32)},
    {"first_weight", PLAY(LdgVertexRow, first_weight), HOLDS(U32)},
    {"weight_count", PLAY(LdgVertexRow, weight_count), HOLDS(U32)},
};

static const LdgColumn rig_weights[] = {
    {"node", PLAY(LdgWeightRow, node), HOLDS(U32)},
    {"weight", PLAY(LdgWeightRow, weight), HOLDS(I32)},
    {"x", PLAY(LdgWeightRow, place.x), HOLDS(I32)},
    {"y", PLAY(LdgWeightRow, place.y), HOLDS(I32)},
    {"a", PLAY(LdgWeightRow, a), HOLDS(I32)},
    {"b", PLAY(LdgWeightRow, b), HOLDS(I32)},
    {"c", PLAY(LdgWeightRow, c), HOLDS(I32)},
    {"d", PLAY(LdgWeightRow, d), HOLDS(I32)},
};

static const LdgColumn rig_clips[] = {
    {"name", PLAY(LdgClipRow, name), HOLDS(U32)},
    {"duration", PLAY(LdgClipRow, duration), HOLDS(I32)},
    {"loops", PLAY(LdgClipRow, loops), HOLDS(I32)},
    {"ambient", PLAY(LdgClipRow, ambient), HOLDS(I32)},
    {"stride", PLAY(LdgClipRow, stride), HOLDS(I32)},
    {"climbs", PLAY(LdgClipRow, climbs), HOLDS(I32)},
    {"first_track", PLAY(LdgClipRow, first_track), HOLDS(U32)},
    {"sampled_count", PLAY(LdgClipRow, sampled_count), HOLDS(U32)},
    {"keyed_count", PLAY(LdgClipRow, keyed_count), HOLDS(U32)},
    {"stepped_count", PLAY(LdgClipRow, stepped_count), HOLDS(U32)},
    {"first_sample", PLAY(LdgClipRow, first_sample), HOLDS(U32)},
    {"intervals", PLAY(LdgClipRow, intervals), HOLDS(U32)},
    {"first_event", PLAY(LdgClipRow, first_event), HOLDS(U32)},
    {"event_count", PLAY(LdgClipRow, event_count), HOLDS(U32)},
    {"first_pace", PLAY(LdgClipRow, first_pace), HOLDS(U32)},
    {"pace_count", PLAY(LdgClipRow, pace_count), HOLDS(U32)},
};

static const LdgColumn rig_tracks[] = {
    {"node", PLAY(LdgTrackRow, node), HOLDS(U32)},
    {"slot", PLAY(LdgTrackRow, slot), HOLDS(U32)},
    {"first_key", PLAY(LdgTrackRow, first_key), HOLDS(U32)},
    {"key_count", PLAY(LdgTrackRow, key_count), HOLDS(U32)},
};

static const LdgColumn rig_keys[] = {
    {"time", PLAY(LdgKeyRow, time), HOLDS(I32)},
    {"value", PLAY(LdgKeyRow, value), HOLDS(I32)},
};

static const LdgColumn rig_events[] = {
    {"name", PLAY(LdgEventRow, name), HOLDS(U32)},
    {"payload", PLAY(LdgEventRow, payload), HOLDS(U32)},
    {"time", PLAY(LdgEventRow, time), HOLDS(I32)},
    {"node", PLAY(LdgEventRow, node), HOLDS(I32)},
};

static const LdgColumn rig_aims[] = {
    {"name", PLAY(LdgAimRow, name), HOLDS(U32)},
    {"node", PLAY(LdgAimRow, node), HOLDS(U32)},
    {"least", PLAY(LdgAimRow, least), HOLDS(I32)},
    {"most", PLAY(LdgAimRow, most), HOLDS(I32)},
    {"first_clip", PLAY(LdgAimRow, first_clip), HOLDS(U32)},
    {"clip_count", PLAY(LdgAimRow, clip_count), HOLDS(U32)},
    {"steers", PLAY(LdgAimRow, steers), HOLDS(I32)},
    {"bore", PLAY(LdgAimRow, bore), HOLDS(I32)},
    {"arm", PLAY(LdgAimRow, arm), HOLDS(I32)},
};

static const LdgColumn network_parameters[] = {
    {"name", PLAY(LdgParameterRow, name), HOLDS(U32)},
    {"type", PLAY(LdgParameterRow, type), HOLDS(I32)},
    {"source", PLAY(LdgParameterRow, source), HOLDS(I32)},
    {"initial", PLAY(LdgParameterRow, initial), HOLDS(I32)},
};

static const LdgColumn network_layers[] = {
    {"name", PLAY(LdgNetworkLayerRow, name), HOLDS(U32)},
    {"first_state", PLAY(LdgNetworkLayerRow, first_state), HOLDS(U32)},
    {"state_count", PLAY(LdgNetworkLayerRow, state_count), HOLDS(U32)},
    {"start", PLAY(LdgNetworkLayerRow, start), HOLDS(U32)},
    {"mask", PLAY(LdgNetworkLayerRow, mask), HOLDS(I32)},
    {"adds", PLAY(LdgNetworkLayerRow, adds), HOLDS(I32)},
    {"weight", PLAY(LdgNetworkLayerRow, weight), HOLDS(I32)},
    {"weight_parameter", PLAY(LdgNetworkLayerRow, weight_parameter), HOLDS(I32)},
    {"leader", PLAY(LdgNetworkLayerRow, leader), HOLDS(I32)},
    {"aim", PLAY(LdgNetworkLayerRow, aim), HOLDS(I32)},
};

static const LdgColumn network_states[] = {
    {"name", PLAY(LdgStateRow, name), HOLDS(U32)},
    {"clip", PLAY(LdgStateRow, clip), HOLDS(I32)},
    {"loops", PLAY(LdgStateRow, loops), HOLDS(I32)},
    {"pace", PLAY(LdgStateRow, pace), HOLDS(I32)},
    {"rate", PLAY(LdgStateRow, rate), HOLDS(I32)},
    {"speed", PLAY(LdgStateRow, speed), HOLDS(I32)},
    {"phase", PLAY(LdgStateRow, phase), HOLDS(I32)},
    {"aims", PLAY(LdgStateRow, aims), HOLDS(I32)},
    {"first_transition", PLAY(LdgStateRow, first_transition), HOLDS(U32)},
    {"transition_count", PLAY(LdgStateRow, transition_count), HOLDS(U32)},
};

static const LdgColumn network_transitions[] = {
    {"to", PLAY(LdgTransitionRow, to), HOLDS(I32)},
    {"exit", PLAY(LdgTransitionRow, exit), HOLDS(I32)},
    {"after", PLAY(LdgTransitionRow, after), HOLDS(I32)},
    {"fade", PLAY(LdgTransitionRow, fade), HOLDS(I32)},
    {"keeps_phase", PLAY(LdgTransitionRow, keeps_phase), HOLDS(I32)},
    {"first_condition", PLAY(LdgTransitionRow, first_condition), HOLDS(U32)},
    {"condition_count", PLAY(LdgTransitionRow, condition_count), HOLDS(U32)},
};

static const LdgColumn network_conditions[] = {
    {"parameter", PLAY(LdgConditionRow, parameter), HOLDS(U32)},
    {"least", PLAY(LdgConditionRow, least), HOLDS(I32)},
    {"most", PLAY(LdgConditionRow, most), HOLDS(I32)},
};

#endif
