#include "easing.h"

#include "messages.h"

#include <math.h>

#define HOLDS (-2)
#define BISECTIONS 24
#define SAMPLES_A_SECOND 60
#define FEWEST_STEPS 8
#define MOST_STEPS 1024

static double ease(double amount, double t)
{
    if (amount <= 0)
        return t - amount * (t * t - t);
    if (amount <= 1)
        return t + amount * (t - t * t);
    return t + (amount - 1) * ((1 - cos(G_PI * t)) / 2 - t);
}

/* Of the x or the y of four points, which are pairs in a row. */
static double cubic(const double *p, double t)
{
    double s = 1 - t;
    return s * s * s * p[0] + 3 * s * t * (s * p[2] + t * p[4]) + t * t * t * p[6];
}

/* `piece` is where to look from, and stays at the piece that had `x`. */
static double follow_curve(const GArray *curve, guint *piece, double x)
{
    while (*piece + 8 < curve->len && g_array_index(curve, double, *piece + 6) < x)
        *piece += 6;
    const double *points = &g_array_index(curve, double, *piece);
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(cubic(points, middle) < x ? &low : &high) = middle;
    }
    return cubic(points + 1, (low + high) / 2);
}

/* With its end points, which a file may leave out. It is empty if the key has none. */
static GArray *dup_curve(LdgDbReader *reader, const cJSON *key)
{
    static const double START[] = {0, 0}, END[] = {1, 1};
    GArray *curve = ldg_db_dup_numbers(reader, key, "curve", 2);
    if (curve->len % 6 == 4) {
        g_array_prepend_vals(curve, START, 2);
        g_array_append_vals(curve, END, 2);
    } else if (curve->len > 0 && (curve->len < 8 || curve->len % 6 != 2)) {
        ldg_db_fail(reader, ldg_db_member(key, "curve"),
                    _("a curve has 4 numbers, and 6 more for each point on it"), NULL);
        g_array_set_size(curve, 0);
    }
    return curve;
}

GArray *ldg_db_dup_easing(LdgDbReader *reader, const cJSON *key, double frames, double rate)
{
    g_autoptr(GArray) curve = dup_curve(reader, key);
    double amount = ldg_db_number(reader, key, "tweenEasing", HOLDS), wanted = 1;
    if (curve->len) /* DragonBones' players take so many, and join them with lines */
        wanted = frames + 2;
    else if (amount != 0 && amount != HOLDS)
        wanted = MAX(frames * ceil(SAMPLES_A_SECOND / rate), FEWEST_STEPS);

    guint steps = (guint)MIN(wanted, MOST_STEPS), piece = 0;
    GArray *shares = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(double)), steps + 1);
    for (guint i = 1; i < steps; i++) {
        double t = (double)i / steps;
        g_array_index(shares, double, i) =
            curve->len ? follow_curve(curve, &piece, t) : ease(amount, t);
    }
    g_array_index(shares, double, steps) = curve->len || amount != HOLDS;
    return shares;
}
