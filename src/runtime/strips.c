/* A polygon's edge strip: a quad on each face that looks up, mitred to its neighbours, less
 * what other solids bury. */
#include "fixed.h"
#include "meshes.h"

#include <math.h>

/* A mitre is cut short where it would be more than twice as long as the strip is high. */
#define LEAST_MITRE_DIVISOR 0.5

/* An outline, read clockwise on screen, so that the faces that look up run to the right. */
typedef struct {
    const LdgPoint *points;
    uint32_t count;
    bool reversed;
    int64_t sine, cosine; /* of the steepest face that has the strip */
} Ring;

typedef struct {
    LdgPoint from, to;
    double length, x, y; /* the last two are its direction */
    bool looks_up;
} Face;

static LdgPoint point_of(const Ring *ring, uint32_t index)
{
    index %= ring->count;
    return ring->points[ring->reversed ? ring->count - 1 - index : index];
}

static Face face_at(const Ring *ring, uint32_t index)
{
    Face face = {.from = point_of(ring, index), .to = point_of(ring, index + 1)};
    int64_t x = (int64_t)face.to.x - face.from.x, y = (int64_t)face.to.y - face.from.y;
    face.length = sqrt((double)x * (double)x + (double)y * (double)y);
    face.looks_up = x > 0 && (y < 0 ? -y : y) * ring->cosine <= x * ring->sine;
    if (face.looks_up) {
        face.x = (double)x / face.length;
        face.y = (double)y / face.length;
    }
    return face;
}

/* The nearest that has a length, going on by `step` faces at a time. `index` has one itself. */
static Face neighbour_of(const Ring *ring, uint32_t index, uint32_t step)
{
    for (;;) {
        index = (index + step) % ring->count;
        if (!ldg_point_equal(point_of(ring, index), point_of(ring, index + 1)))
            return face_at(ring, index);
    }
}

/* The outer and the inner corner at one end of a face. `start` is the way to the face so far. */
static void find_end(const LdgStripRow *strip, const Face *face, const Face *neighbour,
                     LdgPoint end, double start, LdgMeshPoint *outer, LdgMeshPoint *inner)
{
    const Face *other = neighbour->looks_up ? neighbour : face;
    double divisor = fmax(1 + face->x * other->x + face->y * other->y, LEAST_MITRE_DIVISOR);
    double out_x = (face->y + other->y) / divisor, out_y = -(face->x + other->x) / divisor;
    LdgMeshPoint *corners[] = {outer, inner};
    for (int v = 0; v < 2; v++) {
        double distance = strip->offset + strip->height * (0.5 - v);
        double x = end.x + out_x * distance, y = end.y + out_y * distance;
        /* Measured along the face, so that the mitre cuts the picture and does not skew it. */
        double along = start + (x - face->from.x) * face->x + (y - face->from.y) * face->y;
        *corners[v] = (LdgMeshPoint){x, y, along / strip->length, v};
    }
}

static LdgPoint point_at(const Face *face, LdgFixed x)
{
    double share = ((double)x - face->from.x) / ((double)face->to.x - face->from.x);
    return (LdgPoint){x,
                      face->from.y + (LdgFixed)lround(((double)face->to.y - face->from.y) * share)};
}

/* A face without the strip, so that the picture's seam lies at the end of a run. */
static uint32_t find_gap(const Ring *ring)
{
    uint32_t index = 0;
    while (index < ring->count && point_of(ring, index + 1).x >= point_of(ring, index).x)
        index++;
    return index;
}

bool ldg_mesher_add_strip(LdgMesher *mesher, const LdgItemShape *shape, LdgMesh *mesh)
{
    const LdgStripRow *strip = &shape->polygon->strip;
    const LdgArray *points = &mesher->placed.points;
    Ring ring = {points->data, points->count, ldg_is_anticlockwise(points->data, points->count),
                 ldg_sine(strip->max_slope), ldg_cosine(strip->max_slope)};
    mesh->picture = (uint32_t)strip->picture;
    mesh->repeats = mesh->is_strip = true;
    double start = 0;
    for (uint32_t done = 0, gap = find_gap(&ring); done < ring.count; done++) {
        uint32_t index = (gap + done) % ring.count;
        Face face = face_at(&ring, index);
        if (!face.looks_up)
            continue;
        Face before = neighbour_of(&ring, index, ring.count - 1),
             after = neighbour_of(&ring, index, 1);
        /* A run starts from its place in the world, so that level neighbours match. */
        start = fmod(before.looks_up ? start : face.from.x, strip->length);
        if (!ldg_solids_find_open(&mesher->solids, shape, face.from, face.to, mesher->allocator))
            return false;
        const LdgStretch *open = mesher->solids.open.data;
        for (uint32_t i = 0; i < mesher->solids.open.count; i++) {
            /* An end where it is buried is square. */
            LdgMeshPoint corners[4];
            find_end(strip, &face, open[i].left == face.from.x ? &before : &face,
                     point_at(&face, open[i].left), start, &corners[0], &corners[3]);
            find_end(strip, &face, open[i].right == face.to.x ? &after : &face,
                     point_at(&face, open[i].right), start, &corners[1], &corners[2]);
            if (!ldg_mesher_add_quad(mesher, corners, strip->tint, mesh))
                return false;
        }
        start += face.length;
    }
    return true;
}
