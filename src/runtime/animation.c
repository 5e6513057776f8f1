/* What a rig holds, and how it is fitted to a body. */
#include "animation.h"

#include "fixed.h"
#include "pose_math.h"

#include <string.h>

LdgRigInfo ldg_animation_rig(const LdgAnimation *animation)
{
    const LdgRigRows *rig = &animation->rig;
    return (LdgRigInfo){rig->counts[LDG_RIG_NODES], rig->counts[LDG_RIG_CLIPS],
                        rig->counts[LDG_RIG_AIMS], rig->head->most_vertices};
}

LdgNodeInfo ldg_animation_node(const LdgAnimation *animation, uint32_t node)
{
    const LdgRigRows *rig = &animation->rig;
    if (node >= rig->counts[LDG_RIG_NODES])
        return (LdgNodeInfo){.name = "", .parent = LDG_NO_INDEX};
    const LdgNodeRow *row = &rig->nodes[node];
    return (LdgNodeInfo){rig->text + row->name, (LdgNodeType)row->type, (uint32_t)row->parent,
                         ldg_pixels(row->length)};
}

/* A clip that the rig lacks is an empty one. */
static const LdgClipRow *clip_row(const LdgAnimation *animation, uint32_t clip)
{
    static const LdgClipRow empty = {.name = 0};
    return clip < animation->rig.counts[LDG_RIG_CLIPS] ? &animation->rig.clips[clip] : &empty;
}

LdgClipInfo ldg_animation_clip(const LdgAnimation *animation, uint32_t clip)
{
    const LdgClipRow *row = clip_row(animation, clip);
    return (LdgClipInfo){
        .name = animation->rig.text + row->name,
        .duration = row->duration,
        .loops = row->loops,
        .ambient = row->ambient,
        .stride = ldg_pixels(row->stride),
        .event_count = row->event_count,
    };
}

LdgClipEvent ldg_animation_event(const LdgAnimation *animation, uint32_t clip, uint32_t event)
{
    const LdgRigRows *rig = &animation->rig;
    const LdgClipRow *owner = clip_row(animation, clip);
    if (event >= owner->event_count)
        return (LdgClipEvent){"", "", 0, LDG_NO_INDEX};
    const LdgEventRow *row = &rig->events[owner->first_event + event];
    return (LdgClipEvent){rig->text + row->name, rig->text + row->payload, row->time,
                          (uint32_t)row->node};
}

/* In a table whose rows begin with their name. */
static uint32_t find_row(const LdgRigRows *rig, LdgRigTable table, const char *name)
{
    const uint32_t *words = ldg_rig_table(rig, table);
    size_t width = ldg_rig_row_size(table) / sizeof *words;
    for (uint32_t row = 0; name && row < rig->counts[table]; row++)
        if (strcmp(rig->text + words[row * width], name) == 0)
            return row;
    return LDG_NO_INDEX;
}

uint32_t ldg_animation_find_node(const LdgAnimation *animation, const char *name)
{
    return find_row(&animation->rig, LDG_RIG_NODES, name);
}

uint32_t ldg_animation_find_clip(const LdgAnimation *animation, const char *name)
{
    return find_row(&animation->rig, LDG_RIG_CLIPS, name);
}

uint32_t ldg_animation_find_aim(const LdgAnimation *animation, const char *name)
{
    return find_row(&animation->rig, LDG_RIG_AIMS, name);
}

const LdgPicture *ldg_animation_pictures(const LdgAnimation *animation, uint32_t *count)
{
    *count = animation->rig.head->picture_count;
    return animation->pictures;
}

/* A fraction, so that strides, which move animators on, are the same on every machine. */
typedef struct {
    int32_t world, art;
} Ratio;

static Ratio upward_fit(const LdgRigRow *head, const LdgMovement *movement)
{
    return head->scale > 0 ? (Ratio){head->scale, LDG_SCALE_ONE}
                           : (Ratio){movement->height, head->height};
}

static Ratio sideways_fit(const LdgRigRow *head, const LdgMovement *movement)
{
    bool stretches = head->width > 0 && head->scale == 0;
    return stretches ? (Ratio){movement->width, head->width} : upward_fit(head, movement);
}

static float value_of(Ratio ratio)
{
    return (float)ratio.world / (float)ratio.art;
}

LdgFixed ldg_clip_stride(const LdgAnimation *animation, uint32_t clip, const LdgMovement *movement)
{
    const LdgClipRow *row = clip_row(animation, clip);
    const LdgRigRow *head = animation->rig.head;
    Ratio fit = row->climbs ? upward_fit(head, movement) : sideways_fit(head, movement);
    int64_t stride = ((int64_t)row->stride * fit.world + fit.art / 2) / fit.art;
    return ldg_clamp(stride, 0, LDG_WORLD_EXTENT);
}

LdgTime ldg_clip_time_at_stride(const LdgAnimation *animation, uint32_t clip, float part)
{
    const LdgClipRow *row = clip_row(animation, clip);
    double share = (double)ldg_saturate(part);
    if (row->pace_count > 0 && share > 0 && share < 1) {
        const LdgScale *paces = animation->rig.paces + row->first_pace;
        double covered = share * LDG_SCALE_ONE;
        uint32_t low = 0, high = row->pace_count - 1;
        while (high - low > 1) {
            uint32_t middle = low + (high - low) / 2;
            *(paces[middle] <= covered ? &low : &high) = middle;
        }
        share = (low + (covered - paces[low]) / (paces[high] - paces[low])) / (row->pace_count - 1);
    }
    return (LdgTime)(share * row->duration + 0.5);
}

LdgPlacement ldg_default_placement(void)
{
    return (LdgPlacement){.matrix = LDG_UNIT_MATRIX, .dye = 0xffffffff, .tint = 0xffffffff};
}

/* Puts `anchor` of the art at `place`, and then moves the art by its offset. */
static LdgPlacement pin(const LdgRigRow *head, LdgVector anchor, LdgVector place, LdgVector scale)
{
    LdgVector offset = ldg_vector_of(head->offset);
    scale.x = head->faces_left ? -scale.x : scale.x;
    LdgPlacement placement = ldg_default_placement();
    placement.matrix = (LdgMatrix){.a = scale.x,
                                   .d = scale.y,
                                   .x = place.x + (offset.x - anchor.x) * scale.x,
                                   .y = place.y + (offset.y - anchor.y) * scale.y};
    return placement;
}

LdgPlacement ldg_animation_place(const LdgAnimation *animation, const LdgMovement *movement,
                                 LdgPoint position, int facing)
{
    const LdgRigRow *head = animation->rig.head;
    LdgVector scale = {value_of(sideways_fit(head, movement)),
                       value_of(upward_fit(head, movement))};
    scale.x = facing < 0 ? -scale.x : scale.x;
    return pin(head, ldg_vector_of(head->origin), ldg_vector_of(position), scale);
}

static LdgVector size_of(LdgBox box)
{
    return ldg_vector_between(ldg_vector_of((LdgPoint){box.left, box.top}),
                              ldg_vector_of((LdgPoint){box.right, box.bottom}));
}

static LdgVector middle_of_bottom(LdgBox box)
{
    return (LdgVector){(ldg_pixels(box.left) + ldg_pixels(box.right)) / 2, ldg_pixels(box.bottom)};
}

LdgPlacement ldg_animation_place_in(const LdgAnimation *animation, LdgBox box)
{
    const LdgRigRow *head = animation->rig.head;
    LdgVector room = size_of(box), art = size_of(head->bounds);
    float scale = 1;
    if (head->scale > 0)
        scale = (float)head->scale / LDG_SCALE_ONE;
    else if (art.x > 0 || art.y > 0)
        scale = room.x * art.y < room.y * art.x || art.y == 0 ? room.x / art.x : room.y / art.y;
    return pin(head, middle_of_bottom(head->bounds), middle_of_bottom(box),
               (LdgVector){scale, scale});
}
