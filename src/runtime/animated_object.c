#include "animated_object.h"

#include "fixed.h"
#include "meshes.h"

#include <math.h>

/* Some 580 years, which keeps times within 64 bits. */
#define MOST_TICKS (INT64_C(1) << 40)

/* A clip was measured only so many times a second, and may swing a little further in between. */
#define SLACK 0.02

LdgPose *ldg_pose_scenery(void *memory, const LdgAnimation *animation, LdgPlacement placement,
                          uint32_t clip, int64_t time)
{
    int64_t duration = ldg_animation_clip(animation, clip).duration;
    LdgPlay play =
        ldg_default_play(clip, duration ? (LdgTime)((time % duration + duration) % duration) : 0);
    LdgPose *pose = ldg_pose_begin(memory, animation, placement);
    ldg_pose_play_ambient(pose, time);
    ldg_pose_play(pose, &play, 1);
    ldg_pose_finish(pose);
    return pose;
}

LdgPose *ldg_animated_object_pose(const LdgAnimatedObject *object, int64_t tick, void *memory)
{
    int64_t time = ldg_div_floor(tick % MOST_TICKS * LDG_SECOND, LDG_TICKS_PER_SECOND);
    return ldg_pose_scenery(memory, object->animation, object->placement, object->clip,
                            time + object->phase);
}

/* The model's own, or else the largest at which the whole clip fits its box. */
static double find_scale(const LdgModelRow *model)
{
    const LdgModelClipRow *clip = &model->clip;
    if (clip->scale > 0)
        return (double)clip->scale / LDG_SCALE_ONE;
    return fmin(model->size.x / fmax((double)clip->box.right - clip->box.left, LDG_PIXEL),
                model->size.y / fmax((double)clip->box.bottom - clip->box.top, LDG_PIXEL));
}

/* The clip stands on the middle of the bottom of its model's box. */
static LdgMatrix find_matrix(const LdgModelRow *model, const LdgTransform *transform)
{
    const LdgModelClipRow *clip = &model->clip;
    double down = find_scale(model), across = clip->flipped ? -down : down;
    double x = clip->offset.x * down - ((double)clip->box.left + clip->box.right) / 2 * across;
    double y = model->size.y / 2.0 + ((double)clip->offset.y - clip->box.bottom) * down;

    double sine = (double)ldg_sine(transform->rotation) / LDG_SINE_ONE;
    double cosine = (double)ldg_cosine(transform->rotation) / LDG_SINE_ONE;
    double scale_x = (double)transform->scale_x / LDG_SCALE_ONE;
    double scale_y = (double)transform->scale_y / LDG_SCALE_ONE;
    double a = cosine * scale_x, b = sine * scale_x, c = -sine * scale_y, d = cosine * scale_y;
    return (LdgMatrix){(float)(a * across),
                       (float)(b * across),
                       (float)(c * down),
                       (float)(d * down),
                       (float)((a * x + c * y + transform->position.x) / LDG_PIXEL),
                       (float)((b * x + d * y + transform->position.y) / LDG_PIXEL)};
}

static LdgFixed in_world(double place)
{
    return (LdgFixed)fmax(fmin(place, LDG_WORLD_EXTENT), -LDG_WORLD_EXTENT);
}

static LdgBox place_box(LdgBox box, LdgMatrix matrix)
{
    double u = ((double)box.left + box.right) / 2, v = ((double)box.top + box.bottom) / 2;
    double half_u = (box.right - u) * (1 + SLACK), half_v = (box.bottom - v) * (1 + SLACK);
    double a = (double)matrix.a, b = (double)matrix.b, c = (double)matrix.c, d = (double)matrix.d;
    double x = a * u + c * v + (double)matrix.x * LDG_PIXEL;
    double y = b * u + d * v + (double)matrix.y * LDG_PIXEL;
    double half_x = fabs(a * half_u) + fabs(c * half_v);
    double half_y = fabs(b * half_u) + fabs(d * half_v);
    return (LdgBox){in_world(x - half_x), in_world(y - half_y), in_world(x + half_x),
                    in_world(y + half_y)};
}

/* Ids count up, and multiples of the golden ratio keep well apart. */
static LdgTime find_phase(LdgId id, LdgTime duration)
{
    uint64_t part = id * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    return (LdgTime)(part * (uint64_t)duration >> 32);
}

LdgAnimatedObject ldg_place_scenery(const LdgItemShape *shape, const LdgAnimation *animation)
{
    const LdgModelClipRow *clip = &shape->model->clip;
    LdgPlacement placement = ldg_default_placement();
    placement.matrix = find_matrix(shape->model, &shape->item->transform);
    placement.tint = ldg_object_color(shape);
    LdgTime duration = ldg_animation_clip(animation, (uint32_t)clip->index).duration;
    return (LdgAnimatedObject){.id = shape->item->id,
                               .bounds = place_box(clip->box, placement.matrix),
                               .animation = animation,
                               .clip = (uint32_t)clip->index,
                               .phase = clip->in_step ? 0 : find_phase(shape->item->id, duration),
                               .placement = placement};
}
