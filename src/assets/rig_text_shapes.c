/* Reads the shapes of our text form, and cuts them into triangles. */
#include "files.h"
#include "fixed.h"
#include "messages.h"
#include "pose_math.h"
#include "rig_reader.h"
#include "rig_rest.h"
#include "shape.h"

#include <math.h>

#define MOST_POINTS 1000 /* of an outline as it is written */
#define CIRCLE_SIDES 24
#define WHITE 0xffffffffU

/* It takes its colour and weights from two of the points in the file, `along` the way between. */
typedef struct {
    double x, y;
    uint32_t from, to;
    double along;
} Spot;

typedef struct {
    LdgRigReader *reader;
    const cJSON *object;
    LdgRigFrame *frame;
    GArray *spots;      /* Spot: round an outline, or a mesh's vertices */
    uint32_t count;     /* of the points in the file */
    GArray *colors;     /* LdgColor, for each of those */
    GPtrArray *weights; /* cJSON, for each of those or for none */
} Shape;

static void add_spot(Shape *shape, double x, double y, uint32_t point)
{
    Spot spot = {x, y, point, point, 0};
    g_array_append_val(shape->spots, spot);
}

/* Both ends are included. Angles are radians. */
static void add_arc(Shape *shape, const double *circle, double start, double sweep, uint32_t point)
{
    int sides = MAX((int)ceil(fabs(sweep) * CIRCLE_SIDES / (2 * G_PI) - 1e-6), 1);
    for (int i = 0; i <= sides; i++) {
        double angle = start + sweep * i / sides;
        add_spot(shape, circle[0] + circle[2] * cos(angle), circle[1] + circle[2] * sin(angle),
                 point);
    }
}

static bool check_radius(const Shape *shape, const cJSON *at, double radius)
{
    return radius >= 0 || ldg_json_fail(shape->reader->json, at, _("a radius cannot be negative"));
}

static bool read_ellipse(Shape *shape, const cJSON *list)
{
    double numbers[4] = {0};
    int count = cJSON_GetArraySize(list) == 3 ? 3 : 4;
    if (!ldg_json_read_numbers(shape->reader->json, list, count, LDG_MAX_RIG_LENGTH / 2, numbers))
        return false;
    for (int i = 0; i < CIRCLE_SIDES; i++) {
        double angle = 2 * G_PI * i / CIRCLE_SIDES;
        add_spot(shape, numbers[0] + numbers[2] * cos(angle),
                 numbers[1] + numbers[count - 1] * sin(angle), 0);
    }
    shape->count = 1;
    return check_radius(shape, list, fmin(numbers[2], numbers[count - 1]));
}

static bool read_capsule(Shape *shape, const cJSON *list)
{
    double numbers[6] = {0};
    if (!ldg_json_read_numbers(shape->reader->json, list, 6, LDG_MAX_RIG_LENGTH / 2, numbers))
        return false;
    const double *a = numbers, *b = numbers + 3;
    double length = hypot(b[0] - a[0], b[1] - a[1]), heading = atan2(b[1] - a[1], b[0] - a[0]);
    shape->count = 2;
    if (length <= fabs(a[2] - b[2])) {
        add_arc(shape, a[2] > b[2] ? a : b, 0, 2 * G_PI, a[2] <= b[2]);
    } else {
        double side = acos((a[2] - b[2]) / length); /* from the heading to where a side touches */
        add_arc(shape, a, heading + side, 2 * (G_PI - side), 0);
        add_arc(shape, b, heading - side, 2 * side, 1);
    }
    return check_radius(shape, list, fmin(a[2], b[2]));
}

static bool read_points(Shape *shape, const cJSON *list, int most)
{
    const LdgJson *json = shape->reader->json;
    int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (count < 3 || count > most)
        return ldg_json_fail(json, list, _("expected a list of 3 to %d points"), most);
    for (const cJSON *item = list->child; item; item = item->next) {
        double point[2] = {0};
        if (!ldg_json_read_numbers(json, item, 2, LDG_MAX_RIG_LENGTH / 2, point))
            return false;
        add_spot(shape, point[0], point[1], shape->count++);
    }
    return true;
}

/* The radius shrinks where the arc would pass the middle of an edge. */
static void round_corner(Shape *shape, Spot before, Spot corner, Spot after, double radius)
{
    double in = atan2(corner.y - before.y, corner.x - before.x);
    double turn = remainder(atan2(after.y - corner.y, after.x - corner.x) - in, 2 * G_PI);
    double room = fmin(hypot(corner.x - before.x, corner.y - before.y),
                       hypot(after.x - corner.x, after.y - corner.y));
    double slope = tan(fabs(turn) / 2), reach = fmin(radius * slope, room / 2);
    if (reach < 1e-3) {
        add_spot(shape, corner.x, corner.y, corner.from);
        return;
    }
    double inward = in + copysign(G_PI / 2, turn), fitted = reach / slope;
    double circle[] = {corner.x - reach * cos(in) + fitted * cos(inward),
                       corner.y - reach * sin(in) + fitted * sin(inward), fitted};
    add_arc(shape, circle, inward + G_PI, turn, corner.from);
}

static bool check_one_for_each(const Shape *shape, const cJSON *list)
{
    return (cJSON_IsArray(list) && cJSON_GetArraySize(list) == (int)shape->count) ||
           ldg_json_fail(shape->reader->json, list, _("expected a list of %u: one for each point"),
                         shape->count);
}

static bool read_outline(Shape *shape, const cJSON *list)
{
    const cJSON *round = ldg_json_member(shape->object, "round");
    bool is_list = cJSON_IsArray(round);
    if (!read_points(shape, list, MOST_POINTS) || (is_list && !check_one_for_each(shape, round)))
        return false;
    if (!round)
        return true;
    uint32_t count = shape->count;
    g_autofree Spot *corners = g_array_steal(shape->spots, NULL);
    const cJSON *item = is_list ? round->child : round;
    for (uint32_t i = 0; i < count; i++, item = is_list ? item->next : item) {
        double radius = 0;
        if (!ldg_json_read_number(shape->reader->json, item, 0, LDG_MAX_RIG_LENGTH, &radius))
            return false;
        round_corner(shape, corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count],
                     radius);
    }
    return true;
}

static bool read_vertices(Shape *shape, const cJSON *list)
{
    return read_points(shape, list, LDG_MAX_BAKED_VERTICES);
}

/* ---- Colours and weights ---- */

static bool read_colors(Shape *shape)
{
    const LdgJson *json = shape->reader->json;
    const cJSON *one = ldg_json_member(shape->object, "color");
    const cJSON *list = ldg_json_member(shape->object, "colors");
    if (one && list)
        return ldg_json_fail(json, list, _("an earlier key sets this already"));
    if (list && !check_one_for_each(shape, list))
        return false;
    const cJSON *item = list ? list->child : one;
    for (uint32_t i = 0; i < shape->count; i++, item = list && item ? item->next : item) {
        LdgColor color = WHITE;
        if (item && !ldg_json_read_color(json, item, &color))
            return false;
        g_array_append_val(shape->colors, color);
    }
    return true;
}

static double sum_weights(const cJSON *object)
{
    double sum = 0;
    for (const cJSON *share = object->child; share; share = share->next)
        sum += share->valuedouble;
    return sum;
}

static bool check_point_weights(const LdgRigReader *reader, const cJSON *object)
{
    if (!ldg_json_expect(reader->json, object, cJSON_Object))
        return false;
    for (const cJSON *share = object->child; share; share = share->next) {
        uint32_t node = 0;
        double weight = 0;
        if (!ldg_json_find_name(reader->json, reader->nodes, share, share->string,
                                _("unknown node"), &node) ||
            !ldg_json_read_number(reader->json, share, 0, 1, &weight))
            return false;
    }
    /* A point between two has the nodes of both. */
    return (sum_weights(object) > 0 && cJSON_GetArraySize(object) <= LDG_MAX_BAKED_WEIGHTS / 2) ||
           ldg_json_fail(reader->json, object, _("expected 1 to %d nodes, with some weight"),
                         LDG_MAX_BAKED_WEIGHTS / 2);
}

static bool read_weights(Shape *shape)
{
    const cJSON *list = ldg_json_member(shape->object, "weights");
    if (list && !check_one_for_each(shape, list))
        return false;
    for (cJSON *item = list ? list->child : NULL; item; item = item->next) {
        if (!check_point_weights(shape->reader, item))
            return false;
        g_ptr_array_add(shape->weights, item);
    }
    LdgRigReader *reader = shape->reader;
    if (list && !reader->rest)
        reader->rest = ldg_rig_dup_rest_spaces(reader->rig, ldg_json_error(reader->json));
    return !list || reader->rest || ldg_blame_file(ldg_json_error(reader->json), reader->path);
}

static LdgColor mix(LdgColor from, LdgColor to, double along)
{
    LdgColor mixed = 0;
    for (int shift = 0; shift < 32; shift += 8)
        mixed |=
            (LdgColor)lround((from >> shift & 0xff) * (1 - along) + (to >> shift & 0xff) * along)
            << shift;
    return mixed;
}

static void add_weights(Shape *shape, uint32_t point, double part, LdgRigVertex *vertex)
{
    const cJSON *object = shape->weights->pdata[point];
    if (!shape->frame->weights)
        shape->frame->weights = g_array_new(FALSE, FALSE, sizeof(LdgRigWeight));
    for (const cJSON *share = object->child; share; share = share->next) {
        if (part * share->valuedouble == 0)
            continue;
        uint32_t node = GPOINTER_TO_UINT(g_hash_table_lookup(shape->reader->nodes, share->string));
        LdgVector place = ldg_matrix_apply(ldg_matrix_invert(shape->reader->rest[node]),
                                           (LdgVector){(float)vertex->x, (float)vertex->y});
        LdgRigWeight weight = {node, part * share->valuedouble / sum_weights(object),
                               (double)place.x, (double)place.y};
        g_array_append_val(shape->frame->weights, weight);
        vertex->weight_count++;
    }
}

static void add_vertex(Shape *shape, Spot spot)
{
    const LdgColor *colors = &g_array_index(shape->colors, LdgColor, 0);
    LdgRigVertex vertex = {
        .x = spot.x, .y = spot.y, .color = mix(colors[spot.from], colors[spot.to], spot.along)};
    if (shape->weights->len > 0) {
        add_weights(shape, spot.from, 1 - spot.along, &vertex);
        add_weights(shape, spot.to, spot.along, &vertex);
    }
    g_array_append_val(shape->frame->vertices, vertex);
}

/* ---- Triangles ---- */

static bool read_triangles(Shape *shape, uint32_t first)
{
    const LdgJson *json = shape->reader->json;
    const cJSON *list = ldg_json_require(json, shape->object, "triangles", cJSON_Array);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        if (!cJSON_IsArray(item) || cJSON_GetArraySize(item) != 3)
            return ldg_json_fail(json, item, _("expected a list of %d numbers"), 3);
        for (const cJSON *corner = item->child; corner; corner = corner->next) {
            int number = 0;
            if (!ldg_json_read_whole(json, corner, 0, (int)shape->count - 1, &number))
                return false;
            uint32_t index = first + (uint32_t)number;
            g_array_append_val(shape->frame->triangles, index);
        }
    }
    return list != NULL;
}

/* The outline's own points are vertices already. One where it crosses itself is a new one. */
static uint32_t find_vertex(Shape *shape, uint32_t first, LdgCorner corner)
{
    if (corner.along == 0)
        return first + corner.from;
    const Spot *spots = &g_array_index(shape->spots, Spot, 0);
    add_vertex(shape,
               (Spot){(double)corner.place.x / LDG_PIXEL, (double)corner.place.y / LDG_PIXEL,
                      spots[corner.from].from, spots[(corner.from + 1) % shape->spots->len].from,
                      (double)corner.along / LDG_SCALE_ONE});
    return shape->frame->vertices->len - 1;
}

/* Whether its first point sees all the others in turn, within half a circle. */
static bool is_fan(const LdgPoint *outline, guint count)
{
    bool fans = count >= 3, is_clockwise = fans && ldg_turn(outline[0], outline[1], outline[2]) > 0;
    for (guint i = 2; fans && i < count; i++) {
        int64_t step = ldg_turn(outline[0], outline[i - 1], outline[i]);
        int64_t sweep = ldg_turn(outline[0], outline[1], outline[i]);
        fans = is_clockwise ? step > 0 && sweep > 0 : step < 0 && sweep < 0;
    }
    return fans;
}

/* Then it looks the same however it is cut. */
static bool is_plain(const Shape *shape)
{
    const LdgColor *colors = &g_array_index(shape->colors, LdgColor, 0);
    for (guint i = 1; i < shape->colors->len; i++)
        if (colors[i] != colors[0])
            return false;
    return shape->weights->len == 0;
}

/* Each triangle lies along the last, so that a renderer can fill them as one. */
static bool add_fan(Shape *shape, uint32_t first)
{
    for (uint32_t i = 2; i < shape->spots->len; i++) {
        const uint32_t corners[] = {first, first + i - 1, first + i};
        g_array_append_vals(shape->frame->triangles, corners, 3);
    }
    return true;
}

static bool triangulate(Shape *shape, uint32_t first)
{
    guint count = shape->spots->len;
    if (count > LDG_MAX_OUTLINE_POINTS)
        return ldg_json_fail(shape->reader->json, shape->object,
                             _("rounded, it has more than %d points"), LDG_MAX_OUTLINE_POINTS);
    g_autofree LdgPoint *outline = g_new(LdgPoint, count);
    for (guint i = 0; i < count; i++) {
        const Spot *spot = &g_array_index(shape->spots, Spot, i);
        outline[i] = (LdgPoint){(LdgFixed)lround(spot->x * LDG_PIXEL),
                                (LdgFixed)lround(spot->y * LDG_PIXEL)};
    }
    if (is_plain(shape) && is_fan(outline, count))
        return add_fan(shape, first);
    LdgShape cut = {0};
    bool is_cut = ldg_shape_triangulate(&cut, outline, count, NULL);
    for (uint32_t i = 0; is_cut && i < cut.corners.count; i++) {
        uint32_t index = find_vertex(shape, first, ((const LdgCorner *)cut.corners.data)[i]);
        g_array_append_val(shape->frame->triangles, index);
    }
    ldg_shape_release(&cut, NULL);
    return is_cut ||
           ldg_json_fail(shape->reader->json, shape->object, _("there is not enough memory"));
}

/* ---- The shape ---- */

typedef struct {
    const char *name;
    const char *companion; /* a key that no other sort has, or NULL */
    bool (*read)(Shape *shape, const cJSON *list);
    bool (*cut)(Shape *shape, uint32_t first_vertex);
} ShapeSort;

static const ShapeSort sorts[] = {
    {"outline", "round", read_outline, triangulate},
    {"ellipse", NULL, read_ellipse, triangulate},
    {"capsule", NULL, read_capsule, triangulate},
    {"vertices", "triangles", read_vertices, read_triangles},
};

static const ShapeSort *find_sort(const LdgJson *json, const cJSON *object)
{
    const ShapeSort *found = NULL;
    int count = 0;
    for (const ShapeSort *sort = sorts; sort < sorts + G_N_ELEMENTS(sorts); sort++) {
        if (ldg_json_member(object, sort->name)) {
            found = sort;
            count++;
        } else if (sort->companion && ldg_json_member(object, sort->companion)) {
            ldg_json_fail(json, object, _("\"%s\" is missing"), sort->name);
            return NULL;
        }
    }
    if (count != 1)
        ldg_json_fail(
            json, object,
            _("a shape has one of \"outline\", \"ellipse\", \"capsule\" and \"vertices\""));
    return count == 1 ? found : NULL;
}

bool ldg_rig_reader_read_shape(LdgRigReader *reader, const cJSON *object, LdgRigFrame *frame)
{
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    g_autoptr(GArray) colors = g_array_new(FALSE, FALSE, sizeof(LdgColor));
    g_autoptr(GPtrArray) weights = g_ptr_array_new();
    Shape shape = {reader, object, frame, spots, 0, colors, weights};
    const ShapeSort *sort = find_sort(reader->json, object);
    if (!sort || !sort->read(&shape, ldg_json_member(object, sort->name)) || !read_colors(&shape) ||
        !read_weights(&shape))
        return false;
    if (!frame->vertices) {
        frame->vertices = g_array_new(FALSE, FALSE, sizeof(LdgRigVertex));
        frame->triangles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    }
    uint32_t first = frame->vertices->len;
    for (guint i = 0; i < spots->len; i++)
        add_vertex(&shape, g_array_index(spots, Spot, i));
    if (!sort->cut(&shape, first))
        return false;
    reader->vertex_count += frame->vertices->len - first;
    return reader->vertex_count <= LDG_MAX_BAKED_VERTICES ||
           ldg_json_fail(reader->json, object, _("the frames have more than %d vertices in all"),
                         LDG_MAX_BAKED_VERTICES);
}
