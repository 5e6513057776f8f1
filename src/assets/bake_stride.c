/* Strides. While a foot is planted, the body covers just the ground that the foot moves back by. So
 * following the feet through a loop gives its length, and how much is covered by each moment. */
#include "baker.h"

#include "pose_state.h"

#define FEWEST_STEPS 32
#define MOST_STEPS 512

/* Parts of the rig's height. */
#define FIRM 0.002F   /* a foot this near its lowest is on the ground */
#define LOOSE 0.04F   /* and one this near may be, if it keeps up the pace */
#define SHORTEST 0.1F /* feet that cover less only shuffle */

#define LONGEST ((double)LDG_MAX_BAKED_VALUE / LDG_PIXEL)
#define UNPLANTED (-1.0F)

typedef struct {
    uint32_t steps, feet;
    float height;
    LdgVector *places; /* `steps` + 1 for each foot in turn, with x forwards */
    float *grounds;    /* the lowest that each foot comes */
} Trail;

uint32_t ldg_bake_stride_steps(const LdgRigClip *clip)
{
    if (clip->ambient || clip->duration <= 0 || (!clip->loops && clip->stride <= 0))
        return 0;
    double intervals = ldg_bake_intervals(clip);
    return (uint32_t)fmin(intervals * ceil(FEWEST_STEPS / intervals), MOST_STEPS);
}

static LdgVector *places_of(const Trail *trail, uint32_t foot)
{
    return trail->places + (size_t)foot * (trail->steps + 1);
}

/* A leg that falls short of its handle is seen to end where it does. */
static LdgVector find_foot(const LdgPose *pose, uint32_t node)
{
    for (uint32_t i = 0; i < pose->rig->counts[LDG_RIG_LIMBS]; i++)
        if (pose->rig->limbs[i].handle == node)
            return ldg_pose_tip(pose, pose->rig->limbs[i].joint);
    return ldg_matrix_origin(pose->spaces[node]);
}

static void follow_feet(Trail *trail, const LdgAnimation *animation, void *memory, uint32_t clip,
                        const GArray *feet)
{
    int64_t duration = animation->rig.clips[clip].duration;
    for (uint32_t step = 0; step <= trail->steps; step++) {
        LdgTime time = (LdgTime)MIN(duration * step / trail->steps, duration - 1);
        const LdgPose *pose = ldg_bake_pose(animation, memory, clip, time);
        for (uint32_t foot = 0; foot < trail->feet; foot++) {
            LdgVector place = find_foot(pose, g_array_index(feet, uint32_t, foot));
            place.x = animation->rig.head->faces_left ? -place.x : place.x;
            places_of(trail, foot)[step] = place;
            trail->grounds[foot] = step == 0 ? place.y : fmaxf(trail->grounds[foot], place.y);
        }
    }
}

/* How far back the lowest foot goes in one step, of those that go back and are lifted by no more
 * than `slack`. One that is clear of the ground and moves steeply is leaving it, or landing. */
static float find_advance(const Trail *trail, uint32_t step, float slack)
{
    float advance = UNPLANTED, lowest = slack * trail->height;
    for (uint32_t foot = 0; foot < trail->feet; foot++) {
        const LdgVector *places = places_of(trail, foot) + step;
        float lift = fmaxf(trail->grounds[foot] - fminf(places[0].y, places[1].y), 0);
        float back = places[0].x - places[1].x;
        bool is_steep = lift > FIRM * trail->height && fabsf(places[1].y - places[0].y) > back;
        if (back >= 0 && !is_steep && (lift < lowest || (lift == lowest && back > advance))) {
            advance = back;
            lowest = lift;
        }
    }
    return advance;
}

/* The steps in which a foot is planted. */
typedef struct {
    double covered;
    uint32_t steps;
} Stance;

static Stance sum_stance(const float *advances, uint32_t steps)
{
    Stance stance = {0, 0};
    for (uint32_t step = 0; step < steps; step++) {
        if (advances[step] >= 0) {
            stance.covered += (double)advances[step];
            stance.steps++;
        }
    }
    return stance;
}

static bool goes_anywhere(const Trail *trail, Stance stance)
{
    return stance.covered >= (double)(SHORTEST * trail->height) && stance.covered < LONGEST;
}

/* False if the feet do not walk. */
static bool measure_walk(const Trail *trail, float *advances)
{
    for (uint32_t step = 0; step < trail->steps; step++)
        advances[step] = find_advance(trail, step, LOOSE);
    Stance stance = sum_stance(advances, trail->steps);
    if (!goes_anywhere(trail, stance))
        return false;
    float slow = (float)(stance.covered / stance.steps / 2);
    for (uint32_t step = 0; step < trail->steps; step++)
        if (advances[step] < slow && find_advance(trail, step, FIRM) < 0)
            advances[step] = UNPLANTED;
    return true;
}

/* On a ladder one foot or another is nearly always going down. False if the feet do not climb. */
static bool measure_climb(const Trail *trail, float *advances)
{
    for (uint32_t step = 0; step < trail->steps; step++) {
        advances[step] = UNPLANTED;
        for (uint32_t foot = 0; foot < trail->feet; foot++) {
            const LdgVector *places = places_of(trail, foot) + step;
            LdgVector moved = ldg_vector_between(places[0], places[1]);
            if (moved.y > fabsf(moved.x))
                advances[step] = fmaxf(advances[step], moved.y);
        }
    }
    Stance stance = sum_stance(advances, trail->steps);
    return goes_anywhere(trail, stance) && stance.steps >= trail->steps * 3 / 4;
}

/* Between footfalls the body flies on at the pace of its stance. If a stride is stated, flight
 * makes up the difference as far as it can, since nothing slides there. Returns the whole stride.
 */
static double add_flight(float *advances, uint32_t steps, double stated)
{
    Stance stance = sum_stance(advances, steps);
    double pace = stance.covered / stance.steps, flying = steps - stance.steps;
    if (stated > 0 && flying > 0)
        pace = fmin(fmax((stated - stance.covered) / flying, pace / 2), pace * 2);
    for (uint32_t step = 0; step < steps; step++)
        if (advances[step] < 0)
            advances[step] = (float)pace;
    return sum_stance(advances, steps).covered;
}

/* Adds nothing for a pace that is even. */
static void add_paces(LdgBaker *baker, const float *advances, uint32_t steps, double stride)
{
    const double tolerance = LDG_SCALE_ONE / 5000.0;
    LdgScale paces[MOST_STEPS + 1] = {0};
    double covered = 0;
    bool is_even = true;
    for (uint32_t step = 1; step <= steps; step++) {
        covered += (double)advances[step - 1];
        paces[step] = (LdgScale)lround(covered / stride * LDG_SCALE_ONE);
        is_even &= fabs(paces[step] - (double)LDG_SCALE_ONE * step / steps) <= tolerance;
    }
    if (!is_even)
        g_array_append_vals(baker->baked->tables[LDG_RIG_PACES], paces, steps + 1);
}

/* A stride that the artist states stands, and the feet set its pace only if they roughly agree. */
static void measure_clip(LdgBaker *baker, const Trail *trail, LdgClipRow *clip)
{
    float advances[MOST_STEPS] = {0};
    bool walks = measure_walk(trail, advances);
    clip->climbs = !walks && measure_climb(trail, advances);
    if (!walks && !clip->climbs)
        return;
    double stride = add_flight(advances, trail->steps, (double)clip->stride / LDG_PIXEL);
    if (clip->stride == 0)
        clip->stride = ldg_baker_number(baker, stride, LDG_PIXEL);
    if (fabs(stride * LDG_PIXEL - clip->stride) <= clip->stride / 4.0)
        add_paces(baker, advances, trail->steps, stride);
}

void ldg_bake_strides(LdgBaker *baker, const LdgAnimation *animation, void *memory)
{
    g_autoptr(GArray) feet = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t node = 0; node < animation->rig.counts[LDG_RIG_NODES]; node++)
        if (animation->rig.nodes[node].foot != LDG_FOOT_NONE)
            g_array_append_val(feet, node);
    if (feet->len == 0)
        return;
    g_autofree LdgVector *places = g_new0(LdgVector, (size_t)feet->len * (MOST_STEPS + 1));
    g_autofree float *grounds = g_new0(float, feet->len);
    for (uint32_t i = 0; i < baker->rig->clips->len; i++) {
        LdgClipRow *clip = &LDG_BAKED(baker, LDG_RIG_CLIPS, LdgClipRow)[i];
        Trail trail = {ldg_bake_stride_steps(&g_array_index(baker->rig->clips, LdgRigClip, i)),
                       feet->len, ldg_pixels(animation->rig.head->height), places, grounds};
        clip->first_pace = ldg_baker_count(baker, LDG_RIG_PACES);
        if (trail.steps > 0) {
            baker->subject = g_array_index(baker->rig->clips, LdgRigClip, i).name;
            follow_feet(&trail, animation, memory, i, feet);
            measure_clip(baker, &trail, clip);
        }
        clip->pace_count = ldg_baker_count(baker, LDG_RIG_PACES) - clip->first_pace;
    }
}
