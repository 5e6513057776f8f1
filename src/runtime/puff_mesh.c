/* Each particle of a puff is a function of its step, its number and its age. */
#include "fixed.h"
#include "imprint.h"
#include "pose_math.h"

#define DISC_SIDES 8
#define MOST_PARTICLES (LDG_IMPRINT_VERTICES / (3 * DISC_SIDES))

/* In sizes of a particle. */
#define THROW 2.6F /* the furthest along the surface */
#define RISE 1.5F  /* the highest off it */
#define REACH 5    /* no corner gets further from the step */

typedef struct {
    LdgVector middle;
    float radius, turn; /* px and degrees */
    LdgColor color;
} Particle;

/* From 0 to 1. */
static float next_random(uint32_t *state)
{
    *state = (*state ^ *state >> 15) * 0x2c1b3c6dU + 0x9e3779b9U;
    return (float)(*state >> 8) / (1 << 24);
}

/* A runner kicks them back, and a landing throws them to both sides. They slow down, and swell. */
static Particle fly(const LdgImprint *puff, const LdgPuffInfo *info, int index, uint32_t *random)
{
    const LdgFootstep *step = &puff->step;
    float ticks = (float)info->time * LDG_TICKS_PER_SECOND / 1000;
    float size = ldg_pixels(ldg_step_size(step, info->size));
    float young = 1 - ldg_saturate(((float)puff->age + 0.5F) / ticks);
    float flown = 1 - young * young * young;
    float far = ((float)index + next_random(random)) / (float)info->count;
    float along =
        THROW * size * flown * (step->lands ? 2 * far - 1 : (0.15F - far) * (float)step->facing);
    float radius = size * (0.4F + 0.35F * next_random(random)) * (0.55F + 0.75F * flown);
    float up = radius / 2 + RISE * size * next_random(random) * (flown + 1 - young) / 2;
    LdgVector way = ldg_direction((float)step->angle / LDG_DEGREE);
    LdgVector from = ldg_vector_of(step->position);
    return (Particle){{from.x + along * way.x + up * way.y, from.y + along * way.y - up * way.x},
                      radius,
                      360 * next_random(random),
                      ldg_fade_color(info->color, (LdgScale)(puff->opacity * LDG_SCALE_ONE))};
}

/* A picture's square or a soft disc, as a fan from its middle. */
static LdgVertex *add_particle(LdgVertex *next, Particle particle, bool has_picture)
{
    int sides = has_picture ? 4 : DISC_SIDES;
    float reach = has_picture ? sqrtf(2) : 1;
    LdgMatrix turning = ldg_matrix_turning(ldg_direction(particle.turn));
    LdgMatrix side = ldg_matrix_turning(ldg_direction(360.0F / (float)sides));
    LdgVector corner = {reach * sqrtf(0.5F), reach * sqrtf(0.5F)};
    LdgVertex middle = {particle.middle.x, particle.middle.y, 0.5F, 0.5F, particle.color};
    LdgVertex rim[DISC_SIDES];
    for (int i = 0; i < sides; i++, corner = ldg_matrix_carry(side, corner)) {
        LdgVector out = ldg_matrix_carry(turning, corner);
        rim[i] = (LdgVertex){middle.x + out.x * particle.radius, middle.y + out.y * particle.radius,
                             (1 + corner.x) / 2, (1 + corner.y) / 2,
                             has_picture ? particle.color : ldg_fade_color(particle.color, 0)};
    }
    for (int i = 0; i < sides; i++) {
        *next++ = middle;
        *next++ = rim[i];
        *next++ = rim[(i + 1) % sides];
    }
    return next;
}

static const LdgPuffInfo *info_of(const LdgLevel *level, const LdgImprint *puff)
{
    return &ldg_level_contents(level)->receivers[puff->step.receiver].puff;
}

LdgBox ldg_puff_bounds(const LdgLevel *level, const LdgImprint *puff)
{
    LdgFixed reach = REACH * ldg_step_size(&puff->step, info_of(level, puff)->size);
    return ldg_box_grow(ldg_box_between(puff->step.position, puff->step.position), reach, reach);
}

LdgMesh ldg_puff_mesh(const LdgLevel *level, const LdgImprint *puff,
                      LdgVertex vertices[LDG_IMPRINT_VERTICES])
{
    const LdgPuffInfo *info = info_of(level, puff);
    uint32_t random = (uint32_t)puff->step.position.x * 0x85ebca6bU +
                      (uint32_t)puff->step.position.y * 0xc2b2ae35U + puff->step.is_left;
    LdgVertex *next = vertices;
    for (int i = 0; i < ldg_min(info->count, MOST_PARTICLES); i++)
        next = add_particle(next, fly(puff, info, i, &random), info->picture != LDG_NO_INDEX);
    return (LdgMesh){.bounds = ldg_puff_bounds(level, puff),
                     .vertices = vertices,
                     .vertex_count = (uint32_t)(next - vertices),
                     .picture = info->picture};
}
