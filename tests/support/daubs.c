#include "daubs.h"

#include <math.h>

#define MOST_POINTS 14
#define STROKES 8

typedef struct {
    double x, y;
} Spot;

typedef struct {
    Spot points[MOST_POINTS];
    int count, receiver;
    double radius; /* 0 for an area */
} Figure;

typedef struct {
    uint32_t seed;
    Figure face, strokes[STROKES];
    Spot scale;
    int degrees, beneath;
} Daub;

/* Its corners go round its middle, so it never crosses itself. */
static Figure make_star(GRand *rand, Spot middle, int size)
{
    Figure star = {.count = g_rand_int_range(rand, 4, MOST_POINTS + 1)};
    double way = g_rand_boolean(rand) ? 2 * G_PI : -2 * G_PI;
    for (int i = 0; i < star.count; i++) {
        double angle = way * i / star.count, radius = g_rand_int_range(rand, size / 3, size);
        star.points[i] =
            (Spot){round(middle.x + radius * cos(angle)), round(middle.y + radius * sin(angle))};
    }
    return star;
}

static const Daub *daub_of(uint32_t seed)
{
    static Daub daub;
    if (daub.face.count > 0 && daub.seed == seed)
        return &daub;
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    daub.seed = seed;
    daub.face = make_star(rand, (Spot){0, 0}, 180);
    daub.scale.x = g_rand_int_range(rand, 2, 9) / (seed % 2 ? 4.0 : -4.0);
    daub.scale.y = g_rand_int_range(rand, 2, 9) / (seed % 5 ? 4.0 : -4.0);
    daub.degrees = seed % 4 ? g_rand_int_range(rand, -180, 180) : 0;
    daub.beneath = g_rand_int_range(rand, DAUB_NONE, DAUB_RECEIVERS);
    for (int i = 0; i < STROKES; i++) {
        Figure *stroke = &daub.strokes[i];
        Spot middle = {g_rand_int_range(rand, -100, 100), 0};
        middle.y = g_rand_int_range(rand, -100, 100);
        *stroke = make_star(rand, middle, 70);
        stroke->receiver = g_rand_int_range(rand, 0, DAUB_RECEIVERS);
        if (g_rand_boolean(rand)) {
            stroke->count = g_rand_int_range(rand, 1, 5);
            stroke->radius = g_rand_int_range(rand, 3, 25);
        }
    }
    return &daub;
}

static void write_points(GString *text, const char *key, const Figure *figure)
{
    g_string_append_printf(text, "'%s': [", key);
    for (int i = 0; i < figure->count; i++)
        g_string_append_printf(text, "%s[%g, %g]", i ? ", " : "", figure->points[i].x,
                               figure->points[i].y);
    g_string_append(text, "]");
}

char *daub_members(uint32_t seed, const char *coat)
{
    const Daub *daub = daub_of(seed);
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "'receivers': {'a': {'coat': %s}, 'b': {'coat': %s}, 'c': {}}, "
                    "'layers': [{'items': [{'type': 'polygon', 'scale': [%g, %g], 'rotation': %d, ",
                    coat, coat, daub->scale.x, daub->scale.y, daub->degrees);
    if (daub->beneath != DAUB_NONE)
        g_string_append_printf(text, "'receives': ['%c'], ", 'a' + daub->beneath);
    write_points(text, "points", &daub->face);
    g_string_append(text, ", 'paint': [");
    for (int i = 0; i < STROKES; i++) {
        const Figure *stroke = &daub->strokes[i];
        g_string_append_printf(text, "%s{'receiver': '%c', ", i ? ", " : "",
                               'a' + stroke->receiver);
        if (stroke->radius > 0)
            g_string_append_printf(text, "'radius': %g, ", stroke->radius);
        write_points(text, stroke->radius > 0 ? "points" : "area", stroke);
        g_string_append(text, "}");
    }
    return g_string_free(g_string_append(text, "]}]}]"), FALSE);
}

static double way_to_segment(Spot at, Spot a, Spot b)
{
    double x = b.x - a.x, y = b.y - a.y;
    double share = ((at.x - a.x) * x + (at.y - a.y) * y) / fmax(x * x + y * y, 1e-9);
    share = CLAMP(share, 0, 1);
    return hypot(a.x + x * share - at.x, a.y + y * share - at.y);
}

/* Negative outside. */
static double depth_in(const Figure *figure, Spot at)
{
    double way = DAUB_REACH * 10;
    bool is_inside = false;
    for (int i = 0; i < figure->count; i++) {
        Spot a = figure->points[i], b = figure->points[(i + 1) % figure->count];
        way =
            fmin(way, way_to_segment(at, a, figure->radius > 0 && i + 1 == figure->count ? a : b));
        if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y))
            is_inside = !is_inside;
    }
    return figure->radius > 0 ? figure->radius - way : is_inside ? way : -way;
}

int daub_winner(uint32_t seed, double x, double y, double margin)
{
    const Daub *daub = daub_of(seed);
    double sine = sin(daub->degrees * G_PI / 180), cosine = cos(daub->degrees * G_PI / 180);
    Spot at = {(x * cosine + y * sine) / daub->scale.x, (y * cosine - x * sine) / daub->scale.y};
    double least_scale = fmin(fabs(daub->scale.x), fabs(daub->scale.y));
    double depth = depth_in(&daub->face, at) * least_scale;
    if (depth < 0.01)
        return depth > -0.01 ? DAUB_UNSURE : DAUB_OFF;
    for (int i = STROKES; i-- > 0;) {
        /* A stroke's round ends are polygons. */
        depth = depth_in(&daub->strokes[i], at);
        if (fabs(depth) < margin / least_scale + daub->strokes[i].radius * 0.04)
            return DAUB_UNSURE;
        if (depth > 0)
            return daub->strokes[i].receiver;
    }
    return daub->beneath;
}
