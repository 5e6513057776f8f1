#include "rig_rest.h"

#include <math.h>

#define DEGREE (G_PI / 180)

/* One for each node. It takes x, y to a x + c y + x0, b x + d y + y0. */
struct LdgRigRest {
    double a, b, c, d, x, y;
    bool is_known;
};

static LdgRigRest place(const LdgRig *rig, LdgRigRest *rest, uint32_t index)
{
    if (index == LDG_NO_INDEX)
        return (LdgRigRest){.a = 1, .d = 1};
    if (rest[index].is_known)
        return rest[index];
    const LdgRigNode *node = &g_array_index(rig->nodes, LdgRigNode, index);
    const double *own = node->rest;
    LdgRigRest up = place(rig, rest, node->parent);
    double across = own[LDG_CHANNEL_ROTATION] * DEGREE;
    double down = across + own[LDG_CHANNEL_SKEW] * DEGREE;
    double a = cos(across) * own[LDG_CHANNEL_SCALE_X], b = sin(across) * own[LDG_CHANNEL_SCALE_X];
    double c = -sin(down) * own[LDG_CHANNEL_SCALE_Y], d = cos(down) * own[LDG_CHANNEL_SCALE_Y];
    double x = own[LDG_CHANNEL_X], y = own[LDG_CHANNEL_Y];
    rest[index] = (LdgRigRest){up.a * a + up.c * b,
                               up.b * a + up.d * b,
                               up.a * c + up.c * d,
                               up.b * c + up.d * d,
                               up.a * x + up.c * y + up.x,
                               up.b * x + up.d * y + up.y,
                               true};
    return rest[index];
}

LdgRigRest *ldg_rig_rest_new(const LdgRig *rig)
{
    LdgRigRest *rest = g_new0(LdgRigRest, rig->nodes->len);
    for (guint i = 0; i < rig->nodes->len; i++)
        place(rig, rest, i);
    return rest;
}

void ldg_rig_rest_take_into(const LdgRigRest *rest, uint32_t node, double *x, double *y)
{
    LdgRigRest at = rest[node];
    double area = at.a * at.d - at.b * at.c, across = *x - at.x, down = *y - at.y;
    *x = area == 0 ? 0 : (at.d * across - at.c * down) / area;
    *y = area == 0 ? 0 : (at.a * down - at.b * across) / area;
}
