/* Lawson's flips. Side i runs from corner i to the next corner of its triangle. */
#include "delaunay.h"

#include "fixed.h"

#define TIE 1e-6 /* a rectangle keeps the diagonal that it has */

typedef struct {
    LdgCorner *corners;
    uint32_t *twins; /* for each side, the one that lies against it, or LDG_NO_INDEX */
    uint32_t count;
} Triangles;

static uint32_t next_side(uint32_t side)
{
    return side % 3 == 2 ? side - 2 : side + 1;
}

static bool is_same(LdgCorner a, LdgCorner b)
{
    return a.from == b.from && a.along == b.along;
}

static void join(const Triangles *mesh, uint32_t side, uint32_t twin)
{
    mesh->twins[side] = twin;
    if (twin != LDG_NO_INDEX)
        mesh->twins[twin] = side;
}

/* An ear is cut off along its last side, so only those can be the earlier of two twins. */
static uint32_t find_earlier_twin(const Triangles *mesh, uint32_t side)
{
    LdgCorner from = mesh->corners[side], to = mesh->corners[next_side(side)];
    for (uint32_t end = side - side % 3; end > 0; end -= 3)
        if (is_same(mesh->corners[end - 1], to) && is_same(mesh->corners[end - 3], from) &&
            mesh->twins[end - 1] == LDG_NO_INDEX)
            return end - 1;
    return LDG_NO_INDEX;
}

/* Of the angle at `tip`, in a clockwise triangle. */
static double cotangent(LdgPoint tip, LdgPoint a, LdgPoint b)
{
    double dot = ((double)a.x - tip.x) * ((double)b.x - tip.x) +
                 ((double)a.y - tip.y) * ((double)b.y - tip.y);
    return dot / (double)ldg_turn(tip, a, b);
}

/* Swaps a diagonal for the other one, if the angles that face it add up to more than 180°. */
static bool flip(const Triangles *mesh, uint32_t side)
{
    uint32_t twin = mesh->twins[side];
    if (twin == LDG_NO_INDEX || twin < side)
        return false;
    uint32_t before = next_side(next_side(side)), twin_before = next_side(next_side(twin));
    LdgPoint from = mesh->corners[side].place, to = mesh->corners[twin].place;
    LdgCorner tip = mesh->corners[before], twin_tip = mesh->corners[twin_before];
    if (ldg_turn(tip.place, from, twin_tip.place) <= 0 ||
        ldg_turn(twin_tip.place, to, tip.place) <= 0 ||
        cotangent(tip.place, from, to) + cotangent(twin_tip.place, to, from) > -TIE)
        return false;
    mesh->corners[side] = twin_tip;
    mesh->corners[twin] = tip;
    uint32_t beyond = mesh->twins[before], twin_beyond = mesh->twins[twin_before];
    join(mesh, side, twin_beyond);
    join(mesh, twin, beyond);
    join(mesh, before, twin_before);
    return true;
}

bool ldg_shape_make_delaunay(LdgShape *shape, const LdgAllocator *allocator)
{
    Triangles mesh = {shape->corners.data, NULL, shape->corners.count};
    mesh.twins = ldg_allocate(allocator, mesh.count, sizeof *mesh.twins);
    if (!mesh.twins)
        return false;
    for (uint32_t side = 0; side < mesh.count; side++)
        join(&mesh, side, find_earlier_twin(&mesh, side));
    /* It ends by itself; the count only guards against rounding. */
    bool has_flipped = true;
    for (uint32_t pass = 0; has_flipped && pass < mesh.count; pass++) {
        has_flipped = false;
        for (uint32_t side = 0; side < mesh.count; side++)
            has_flipped |= flip(&mesh, side);
    }
    ldg_release(allocator, mesh.twins);
    return true;
}
