#include "likeness.h"

#include "fixed.h"

#include <math.h>

#define SMALLEST_POSE 6.0 /* units of the picture */

/* How far art is taken to reach out of its body, at most: so many bodies, and so many px. */
#define REACH_IN_BODIES 4.0
#define REACH 512.0

LdgPresence ldg_judge_presence(LdgArea body, LdgArea area, LdgView view)
{
    double size = fmax(body.right - body.left, body.bottom - body.top);
    double reach = size < SMALLEST_POSE ? 0 : REACH_IN_BODIES * size + REACH * view.scale;
    if (body.right + reach < area.left || body.left - reach > area.right ||
        body.bottom + reach < area.top || body.top - reach > area.bottom)
        return LDG_PRESENCE_NONE;
    return size < SMALLEST_POSE ? LDG_PRESENCE_DAB : LDG_PRESENCE_POSE;
}

void ldg_draw_dab(cairo_t *cr, LdgArea body, LdgColor color)
{
    cairo_new_path(cr);
    cairo_rectangle(cr, body.left, body.top, body.right - body.left, body.bottom - body.top);
    ldg_pen_set_color(cr, color);
    cairo_fill(cr);
}

LdgBox ldg_body_box(const LdgMovement *movement, LdgPoint feet)
{
    LdgFixed half = movement->width / 2;
    return (LdgBox){feet.x - half, feet.y - movement->height, feet.x + half, feet.y};
}

LdgPose *ldg_pose_character(const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                            const LdgPoint *target)
{
    return ldg_character_pose(level, character, tick, target,
                              g_malloc(ldg_pose_size(character->animation)));
}

LdgPose *ldg_pose_standing(const LdgAnimation *animation, const LdgMovement *movement, LdgColor dye,
                           LdgPoint feet)
{
    LdgPlacement placement = ldg_animation_place(animation, movement, feet, 1);
    placement.dye = dye;
    LdgPose *pose = ldg_pose_begin(g_malloc(ldg_pose_size(animation)), animation, placement);
    LdgAnimator animator = ldg_animator_start(animation);
    LdgMotion still = {
        .mode = LDG_MODE_GROUND, .facing = 1, .jump_in = LDG_NO_LIMIT, .action = LDG_NO_INDEX};
    ldg_animator_step(&animator, animation, movement, still, NULL, 0);
    ldg_animator_pose(&animator, pose);
    ldg_pose_finish(pose);
    return pose;
}

LdgBox ldg_standing_extent(const LdgAnimation *animation, const LdgMovement *movement)
{
    LdgBox extent = ldg_body_box(movement, (LdgPoint){0, 0});
    if (!animation)
        return extent;
    g_autofree LdgPose *pose = ldg_pose_standing(animation, movement, 0xffffffff, (LdgPoint){0, 0});
    g_autoptr(LdgPuppet) puppet = ldg_puppet_new(pose, NULL);
    extent = ldg_box_union(extent, puppet->bounds);
    LdgFixed half = MAX(-extent.left, extent.right);
    return (LdgBox){-half, extent.top, half, extent.bottom};
}

static LdgFixed add_held(LdgFixed a, LdgFixed b)
{
    return (LdgFixed)CLAMP((int64_t)a + b, -INT32_MAX, INT32_MAX);
}

LdgBox ldg_box_at_feet(LdgBox extent, LdgPoint feet)
{
    return (LdgBox){add_held(extent.left, feet.x), add_held(extent.top, feet.y),
                    add_held(extent.right, feet.x), add_held(extent.bottom, feet.y)};
}

LdgBox ldg_character_box(const LdgLevel *level, const LdgCharacter *character, int64_t tick)
{
    return ldg_box_at_feet(ldg_standing_extent(character->animation, &character->movement),
                           ldg_character_frame(level, character, tick).position);
}

LdgBox ldg_character_range(const LdgLevel *level, const LdgCharacter *character)
{
    LdgBox extent = ldg_standing_extent(character->animation, &character->movement);
    LdgBox range = ldg_box_at_feet(extent, ldg_character_frame(level, character, 0).position);
    for (uint32_t tick = 0; tick < character->track_ticks; tick++)
        range = ldg_box_union(range, ldg_box_at_feet(extent, character->track[tick].position));
    return range;
}

void ldg_draw_character(cairo_t *cr, const LdgLevel *level, LdgPictures *pictures,
                        const LdgCharacter *character, int64_t tick, LdgView view)
{
    LdgPoint feet = ldg_character_frame(level, character, tick).position;
    LdgArea body = ldg_view_from_box(view, ldg_body_box(&character->movement, feet));
    LdgPresence presence = ldg_judge_presence(body, ldg_pen_area(cr, 0), view);
    if (presence == LDG_PRESENCE_POSE && character->animation) {
        g_autofree LdgPose *pose = ldg_pose_character(level, character, tick, NULL);
        ldg_draw_pose(cr, pose, pictures, ldg_default_look(ldg_level_contents(level)->filter, 1),
                      view);
    } else if (presence != LDG_PRESENCE_NONE) {
        ldg_draw_dab(cr, body, character->color);
    }
}
