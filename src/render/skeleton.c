/* Lengths are in the picture's units. */
#include "skeleton.h"

#include <math.h>

#define BONE 0xffffffb0
#define JOINT 0xffffffff
#define HANDLE 0xffc233ff
#define CASING 0x14101cd0
#define WIDEST_BONE 3.5 /* to each side */
#define JOINT_RADIUS 1.5
#define HANDLE_RADIUS 4.0

LdgBone ldg_pose_bone(const LdgPose *pose, uint32_t node)
{
    LdgMatrix place = ldg_pose_node(pose, node);
    double length = (double)ldg_animation_node(ldg_pose_animation(pose), node).length;
    LdgVector root = {(double)place.x, (double)place.y};
    return (LdgBone){root, {root.x + (double)place.a * length, root.y + (double)place.b * length}};
}

bool ldg_animation_has_bones(const LdgAnimation *animation)
{
    for (uint32_t i = 0; i < ldg_animation_rig(animation).node_count; i++)
        if (ldg_animation_node(animation, i).type != LDG_NODE_QUAD)
            return true;
    return false;
}

uint32_t ldg_animation_find_sprite(const LdgAnimation *animation)
{
    uint32_t sprite = LDG_NO_INDEX, quads = 0;
    for (uint32_t i = 0; i < ldg_animation_rig(animation).node_count; i++) {
        if (ldg_animation_node(animation, i).type == LDG_NODE_QUAD) {
            sprite = i;
            quads++;
        }
    }
    return quads == 1 ? sprite : LDG_NO_INDEX;
}

static LdgBone bone_in_view(const LdgPose *pose, uint32_t node, LdgView view)
{
    LdgBone bone = ldg_pose_bone(pose, node);
    return (LdgBone){ldg_view_from_world(view, bone.root), ldg_view_from_world(view, bone.tip)};
}

static LdgArea take_in(LdgArea area, LdgVector point)
{
    return (LdgArea){fmin(area.left, point.x), fmin(area.top, point.y), fmax(area.right, point.x),
                     fmax(area.bottom, point.y)};
}

LdgArea ldg_skeleton_area(const LdgPose *pose, LdgView view)
{
    LdgArea area = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < ldg_animation_rig(ldg_pose_animation(pose)).node_count; i++) {
        LdgBone bone = bone_in_view(pose, i, view);
        area = take_in(take_in(area, bone.root), bone.tip);
    }
    return area;
}

/* A kite, widest near its root. */
static void draw_bone(cairo_t *cr, LdgArea area, LdgBone bone)
{
    LdgVector along = {bone.tip.x - bone.root.x, bone.tip.y - bone.root.y};
    double length = hypot(along.x, along.y);
    if (!(length > 2 * JOINT_RADIUS && isfinite(length)))
        return;
    double share = fmin(WIDEST_BONE / length, 0.12);
    LdgVector hip = {bone.root.x + along.x * 1.5 * share, bone.root.y + along.y * 1.5 * share};
    const LdgVector kite[] = {bone.root,
                              {hip.x - along.y * share, hip.y + along.x * share},
                              bone.tip,
                              {hip.x + along.y * share, hip.y - along.x * share}};
    for (int i = 0; i < 4; i++)
        ldg_pen_add_held_edge(cr, area, kite[i], kite[(i + 1) % 4]);
    cairo_close_path(cr);
    ldg_pen_set_color(cr, BONE);
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, CASING);
    cairo_set_line_width(cr, 0.8);
    cairo_stroke(cr);
}

static void draw_root(cairo_t *cr, LdgNodeType type, LdgVector at)
{
    bool is_handle = type == LDG_NODE_HANDLE;
    cairo_arc(cr, at.x, at.y, is_handle ? HANDLE_RADIUS : JOINT_RADIUS / 2, 0, 2 * G_PI);
    ldg_pen_stroke_cased(cr, is_handle ? HANDLE : JOINT, JOINT_RADIUS, CASING, 0.8);
}

void ldg_draw_skeleton(cairo_t *cr, const LdgPose *pose, LdgView view)
{
    const LdgAnimation *animation = ldg_pose_animation(pose);
    uint32_t count = ldg_animation_rig(animation).node_count;
    LdgArea area = ldg_pen_area(cr, LDG_SKELETON_REACH);
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (uint32_t i = 0; i < count; i++)
        if (ldg_animation_node(animation, i).type == LDG_NODE_JOINT)
            draw_bone(cr, area, bone_in_view(pose, i, view));
    for (uint32_t i = 0; i < count; i++) {
        LdgNodeType type = ldg_animation_node(animation, i).type;
        LdgVector root = bone_in_view(pose, i, view).root;
        if (type != LDG_NODE_QUAD && ldg_area_holds(area, root))
            draw_root(cr, type, root);
    }
    cairo_restore(cr);
}
