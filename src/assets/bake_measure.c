/* What the baker learns by playing its own rows: the rig's size, its lines of fire, and how deforms
 * reach skinned vertices. */
#include "baker.h"

#include "fixed.h"
#include "pose_state.h"

LdgPose *ldg_bake_pose(const LdgAnimation *animation, void *memory, uint32_t clip, LdgTime time)
{
    LdgPose *pose = ldg_pose_begin(memory, animation, ldg_default_placement());
    LdgPlay play = ldg_default_play(clip, time);
    ldg_pose_play_ambient(pose, 0);
    ldg_pose_play(pose, &play, 1);
    ldg_pose_finish(pose);
    return pose;
}

/* A deform is in its quad's space, and the rest pose says how that lies in each node's. */
static void relate_deforms(LdgBaker *baker, const LdgPose *rest, uint32_t frame)
{
    const LdgRigFrameRow *row = &rest->rig->frames[frame];
    for (uint32_t v = row->first_vertex; v < row->first_vertex + row->vertex_count; v++) {
        const LdgVertexRow *vertex = &rest->rig->vertices[v];
        for (uint32_t w = 0; vertex->deform >= 0 && w < vertex->weight_count; w++) {
            LdgWeightRow *weight =
                &LDG_BAKED(baker, LDG_RIG_WEIGHTS, LdgWeightRow)[vertex->first_weight + w];
            LdgMatrix m = ldg_matrix_multiply(ldg_matrix_invert(rest->spaces[weight->node]),
                                              ldg_pose_node(rest, baker->shown_by[frame]));
            weight->a = ldg_baker_number(baker, (double)m.a, LDG_SCALE_ONE);
            weight->b = ldg_baker_number(baker, (double)m.b, LDG_SCALE_ONE);
            weight->c = ldg_baker_number(baker, (double)m.c, LDG_SCALE_ONE);
            weight->d = ldg_baker_number(baker, (double)m.d, LDG_SCALE_ONE);
        }
    }
}

static void measure_deforms(LdgBaker *baker, const LdgAnimation *animation, void *memory)
{
    LdgPose *rest = ldg_pose_begin(memory, animation, ldg_default_placement());
    ldg_pose_locate(rest);
    for (uint32_t frame = 0; frame < baker->rig->frames->len; frame++) {
        baker->subject = g_array_index(baker->rig->frames, LdgRigFrame, frame).name;
        relate_deforms(baker, rest, frame);
    }
}

static LdgBox include_place(LdgBox box, float x, float y)
{
    const double most = LDG_MAX_BAKED_VALUE / 2.0;
    LdgPoint place = {(LdgFixed)lround(fmin(fmax((double)x * LDG_PIXEL, -most), most)),
                      (LdgFixed)lround(fmin(fmax((double)y * LDG_PIXEL, -most), most))};
    return ldg_box_union(box, ldg_box_between(place, place));
}

static LdgBox bound_art(const LdgPose *pose)
{
    g_autofree LdgMesh *meshes = g_new(LdgMesh, pose->node_count);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, pose->rig->head->most_vertices);
    LdgBox box = LDG_EMPTY_BOX;
    for (uint32_t i = 0, count = ldg_pose_meshes(pose, meshes, vertices); i < count; i++)
        for (uint32_t v = 0; v < meshes[i].vertex_count; v++)
            box = include_place(box, meshes[i].vertices[v].x, meshes[i].vertices[v].y);
    return box;
}

static LdgBox bound_bones(const LdgPose *pose)
{
    LdgBox box = LDG_EMPTY_BOX;
    for (uint32_t node = 0; node < pose->node_count; node++) {
        LdgVector tip = ldg_pose_tip(pose, node);
        box = include_place(box, pose->spaces[node].x, pose->spaces[node].y);
        box = include_place(box, tip.x, tip.y);
    }
    return ldg_box_is_empty(box) ? (LdgBox){0, 0, 0, 0} : box;
}

static uint32_t find_idle(const LdgRig *rig)
{
    for (guint i = 0; i < rig->clips->len; i++) {
        const char *name = g_array_index(rig->clips, LdgRigClip, i).name;
        if (name && g_ascii_strcasecmp(name, "idle") == 0)
            return i;
    }
    return LDG_NO_INDEX;
}

/* As it idles, or else at rest, or else in its first clip: whichever first shows any art. */
static LdgBox bound_standing(const LdgRig *rig, const LdgAnimation *animation, void *memory)
{
    const uint32_t clips[] = {find_idle(rig), LDG_NO_INDEX, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(clips); i++) {
        LdgBox box = bound_art(ldg_bake_pose(animation, memory, clips[i], 0));
        if (!ldg_box_is_empty(box))
            return box;
    }
    return bound_bones(ldg_bake_pose(animation, memory, clips[0], 0));
}

static void measure_size(LdgBaker *baker, const LdgAnimation *animation, void *memory)
{
    LdgRigRow *head = LDG_BAKED(baker, LDG_RIG_HEAD, LdgRigRow);
    head->bounds = bound_standing(baker->rig, animation, memory);
    baker->subject = "height";
    LdgFixed height = ldg_baker_number(baker, baker->rig->height, LDG_PIXEL);
    if (height <= 0)
        height = head->origin.y - head->bounds.top;
    if (height <= 0)
        height = head->bounds.bottom - head->bounds.top;
    head->height = ldg_clamp(height, 1, LDG_MAX_BAKED_VALUE);
}

/* An aim's node in one of its clips. */
typedef struct {
    LdgVector place;
    LdgVector line; /* the direction that the clip stands for, in the rig's space */
    float bore;     /* that direction in the node's space */
} Sighting;

static Sighting take_sighting(const LdgAnimation *animation, void *memory, const LdgAimRow *aim,
                              uint32_t index)
{
    uint32_t clip = animation->rig.aim_clips[aim->first_clip + index];
    LdgMatrix space = ldg_pose_node(ldg_bake_pose(animation, memory, clip, 0), aim->node);
    double angle = aim->least + (double)(aim->most - aim->least) * index / (aim->clip_count - 1);
    LdgVector line = ldg_direction((float)(angle / LDG_DEGREE));
    line.x = animation->rig.head->faces_left ? -line.x : line.x;
    return (Sighting){ldg_matrix_origin(space), line,
                      ldg_vector_angle(ldg_matrix_carry(ldg_matrix_invert(space), line))};
}

/* A node steers if it turns about as far as its aim does. An artist's poses are a little off their
 * angles, so a bore that is no further than that from one of the node's axes is that axis. */
static void measure_aim(LdgBaker *baker, const LdgAnimation *animation, void *memory,
                        LdgAimRow *aim)
{
    const float tolerance = 0.125F; /* of the range */
    Sighting last = take_sighting(animation, memory, aim, 0);
    float first = last.bore, least = 0, most = 0, along = 0, swing = 0;
    for (uint32_t i = 1; i < aim->clip_count; i++) {
        Sighting next = take_sighting(animation, memory, aim, i);
        least = fminf(least, ldg_short_turn(next.bore - first));
        most = fmaxf(most, ldg_short_turn(next.bore - first));
        LdgVector moved = ldg_vector_between(last.place, next.place);
        LdgVector turned = ldg_vector_between(last.line, next.line);
        along += moved.x * turned.x + moved.y * turned.y;
        swing += turned.x * turned.x + turned.y * turned.y;
        last = next;
    }
    float spread = most - least, bore = first + (least + most) / 2, axis = 90 * roundf(bore / 90);
    aim->steers = spread <= tolerance * (float)(aim->most - aim->least) / LDG_DEGREE &&
                  swing > 1e-4F && isfinite(bore) && isfinite(along);
    if (!aim->steers)
        return;
    aim->bore =
        ldg_baker_number(baker, (double)(fabsf(bore - axis) <= spread ? axis : bore), LDG_DEGREE);
    aim->arm = ldg_baker_number(baker, (double)(along / swing), LDG_PIXEL);
}

void ldg_bake_measure(LdgBaker *baker, const LdgAnimation *animation, void *memory)
{
    measure_deforms(baker, animation, memory);
    measure_size(baker, animation, memory);
    for (guint i = 0; i < baker->rig->aims->len; i++) {
        baker->subject = g_array_index(baker->rig->aims, LdgRigAim, i).name;
        measure_aim(baker, animation, memory, &LDG_BAKED(baker, LDG_RIG_AIMS, LdgAimRow)[i]);
    }
}
