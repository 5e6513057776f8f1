#include "launch.h"

#include "arc.h"
#include "gait.h"

LdgLaunch ldg_launch_from(const LdgGround *ground, const LdgTakeoff *takeoff)
{
    const LdgMover *mover = &ground->mover;
    LdgBox bounds = ldg_ground_surface(ground, takeoff->surface)->bounds;
    LdgRange range = takeoff->range;
    LdgLaunch launch = {.takeoff = *takeoff,
                        .parent = LDG_NO_INDEX,
                        .peak = takeoff->y,
                        .limit = {-LDG_WORLD_EXTENT, LDG_WORLD_EXTENT}};
    if (mover->movement.max_jump_distance > 0)
        launch.limit = ldg_range_overlap(launch.limit,
                                         ldg_range_widen(range, mover->movement.max_jump_distance));
    bool is_pole = ldg_ground_is_pole(ground, takeoff->surface);
    const int64_t runways[] = {(int64_t)bounds.right - range.left,
                               (int64_t)range.right - bounds.left};
    for (int i = 0; i < 2; i++)
        launch.fastest[i] =
            (is_pole ? mover->run_stride : ldg_takeoff_stride(mover, runways[i])) * LDG_SPEED_UNIT;
    launch.is_from_middle = is_pole ? takeoff->y > bounds.top && takeoff->y < bounds.bottom
                                    : range.left == range.right && range.left > bounds.left &&
                                          range.right < bounds.right;
    return launch;
}

bool ldg_launch_may_branch(const LdgMover *mover, const LdgLaunch *launch)
{
    return ldg_height_in_hand(&mover->movement, launch->air_jumps) > 0;
}

LdgFixed ldg_launch_depth(const LdgMover *mover, const LdgLaunch *launch)
{
    int64_t peak = ldg_min(launch->peak, launch->takeoff.y - launch->takeoff.input.jump);
    LdgFixed max_fall = mover->movement.max_fall;
    return max_fall == LDG_NO_LIMIT ? LDG_WORLD_EXTENT
                                    : (LdgFixed)MIN(peak + max_fall, LDG_WORLD_EXTENT);
}

/* From where it may catch hold, around what that leads to. */
static LdgBox with_arms(const LdgMover *mover, LdgBox feet)
{
    if (mover->movement.ledge_grab) {
        feet = ldg_box_grow(feet, mover->movement.width, 0);
        feet.top -= mover->movement.height;
    }
    return mover->climb_stride ? ldg_box_grow(feet, ldg_pole_reach(mover), 0) : feet;
}

LdgBox ldg_launch_bounds(const LdgGround *ground, const LdgLaunch *launch)
{
    const LdgTakeoff *takeoff = &launch->takeoff;
    return with_arms(&ground->mover,
                     ldg_landing_bounds(&ground->mover, ldg_takeoff_bounds(takeoff),
                                        takeoff->input.jump, ldg_ground_floor(ground)));
}

bool ldg_launch_may_reach(const LdgMover *mover, const LdgLaunch *launch, LdgBox target)
{
    const LdgTakeoff *takeoff = &launch->takeoff;
    LdgFixed height = takeoff->input.jump;
    LdgFixed hanging = mover->movement.ledge_grab ? mover->movement.height : 0;
    LdgFixed lowest = ldg_min(target.bottom + hanging, ldg_launch_depth(mover, launch));
    if (lowest < takeoff->y - height)
        return false;
    LdgRange within =
        ldg_range_widen(takeoff->range, ldg_flight_range(mover, height, takeoff->y - lowest));
    return ldg_boxes_meet(
        with_arms(mover, (LdgBox){within.left, takeoff->y - height, within.right, lowest}), target);
}

/* ---- Branches ---- */

/* What decides whether one branch makes another needless. */
typedef struct {
    LdgFixed y, peak;
    LdgRange range;
    int8_t off_wall, lead, air_jumps, wall;
    bool has_touched;
} Rival;

void ldg_branches_init(LdgBranches *branches, const LdgMover *mover)
{
    *branches = (LdgBranches){.mover = mover,
                              .offered = g_array_new(FALSE, FALSE, sizeof(LdgLaunch)),
                              .taken = g_array_new(FALSE, FALSE, sizeof(LdgLaunch)),
                              .rivals = g_array_new(FALSE, FALSE, sizeof(Rival))};
}

void ldg_branches_clear(LdgBranches *branches)
{
    g_clear_pointer(&branches->offered, g_array_unref);
    g_clear_pointer(&branches->taken, g_array_unref);
    g_clear_pointer(&branches->rivals, g_array_unref);
}

void ldg_branches_forget(LdgBranches *branches)
{
    branches->offered->len = branches->taken->len = branches->rivals->len = branches->next = 0;
    branches->work = 0;
}

/* The furthest and highest that plain jumps go are found exactly. Elsewhere there are too many ways
 * to the same place for that. */
static bool is_rough(const LdgLaunch *launch)
{
    return launch->is_from_middle || launch->wall != 0;
}

/* Whether `a` does all that `b` can, from wherever they overlap. */
static bool outdoes(const LdgMovement *movement, const Rival *a, const LdgLaunch *b)
{
    return a->off_wall == b->off_wall && a->lead >= b->lead && a->air_jumps <= b->air_jumps &&
           (a->wall == b->wall || a->wall == 0) && a->has_touched >= b->has_touched &&
           (movement->max_fall == LDG_NO_LIMIT || a->peak >= b->peak - movement->jump_height / 2);
}

static guint count_above(const GArray *rivals, LdgFixed y)
{
    guint least = 0, most = rivals->len;
    while (least < most) {
        guint middle = (least + most) / 2;
        if (g_array_index(rivals, Rival, middle).y < y)
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}

/* To be a little higher is better, but to be much higher is to be somewhere else. */
static bool is_new(LdgBranches *branches, const LdgLaunch *launch)
{
    const LdgMovement *movement = &branches->mover->movement;
    LdgRange rest = launch->takeoff.range;
    LdgFixed y = launch->takeoff.y, slack = 0;
    guint first = count_above(branches->rivals, y - movement->jump_height / 4);
    if (is_rough(launch)) {
        slack = (LdgFixed)MAX(ldg_range_width(rest) / 4, movement->width);
        y += movement->jump_height / 16;
    }
    guint end = count_above(branches->rivals, y + 1);
    branches->work += (end - first) / 32;
    for (guint i = end; i-- > first && ldg_range_width(rest) >= 0;) {
        const Rival *rival = &g_array_index(branches->rivals, Rival, i);
        if (!outdoes(movement, rival, launch))
            continue;
        LdgRange covered = ldg_range_widen(rival->range, slack);
        if (covered.left <= rest.left)
            rest.left = ldg_max(rest.left, covered.right + 1);
        if (covered.right >= rest.right)
            rest.right = ldg_min(rest.right, covered.left - 1);
    }
    return ldg_range_width(rest) >= 0;
}

static void take(LdgBranches *branches, const LdgLaunch *launch)
{
    Rival rival = {.y = launch->takeoff.y,
                   .peak = launch->peak,
                   .range = launch->takeoff.range,
                   .off_wall = (int8_t)launch->off_wall,
                   .lead = (int8_t)launch->lead,
                   .air_jumps = (int8_t)launch->air_jumps,
                   .wall = (int8_t)launch->wall,
                   .has_touched = launch->has_touched};
    g_array_insert_val(branches->rivals, count_above(branches->rivals, rival.y + 1), rival);
    g_array_append_vals(branches->taken, launch, 1);
}

/* The highest first, and of those the widest. */
static int compare_launches(const void *first, const void *second)
{
    const LdgTakeoff *a = first, *b = second;
    return ldg_sign(a->y != b->y ? (int64_t)a->y - b->y
                                 : ldg_range_width(b->range) - ldg_range_width(a->range));
}

bool ldg_branches_next(LdgBranches *branches, LdgLaunch *launch)
{
    GArray *offered = branches->offered;
    if (branches->next == branches->taken->len && offered->len > 0) {
        g_array_sort(offered, compare_launches);
        for (guint i = 0; i < offered->len; i++)
            if (is_new(branches, &g_array_index(offered, LdgLaunch, i)))
                take(branches, &g_array_index(offered, LdgLaunch, i));
        offered->len = 0;
    }
    if (branches->next == branches->taken->len)
        return false;
    *launch = g_array_index(branches->taken, LdgLaunch, branches->next++);
    return true;
}
