/* A crate slides over a tiled floor in Box2D. It catches on the seams between the pieces, and not
 * on the merged outline. The argument is an exported level. */
#include <ledgework.h>

#include <box2d/box2d.h>

#include <cstdio>
#include <vector>

namespace
{

const float pixels_per_metre = 100;

std::vector<b2Vec2> to_metres(const LdgPoint *points, uint32_t count)
{
    std::vector<b2Vec2> metres;
    for (uint32_t i = 0; i < count; i++)
        metres.emplace_back(static_cast<float>(points[i].x) / LDG_PIXEL / pixels_per_metre,
                            static_cast<float>(points[i].y) / LDG_PIXEL / pixels_per_metre);
    return metres;
}

void add_pieces(b2Body *ground, const LdgLevel *level)
{
    LdgPieceInfo piece;
    LdgScene scene = {ldg_level_world(level), nullptr};
    for (uint32_t cursor = 0; ldg_scene_next_piece(scene, LDG_MASK_SOLID, &cursor, &piece);) {
        std::vector<b2Vec2> points = to_metres(piece.points, piece.point_count);
        b2PolygonShape shape;
        shape.Set(points.data(), static_cast<int32>(points.size()));
        ground->CreateFixture(&shape, 0);
    }
}

void add_outlines(b2Body *ground, const LdgLevel *level)
{
    uint32_t count;
    const LdgOutline *outlines = ldg_level_outlines(level, &count);
    for (uint32_t i = 0; i < count; i++) {
        std::vector<b2Vec2> points = to_metres(outlines[i].points, outlines[i].point_count);
        int32 size = static_cast<int32>(points.size());
        b2ChainShape shape;
        if (outlines[i].is_loop)
            shape.CreateLoop(points.data(), size);
        else
            shape.CreateChain(points.data(), size, 2 * points[0] - points[1],
                              2 * points[size - 1] - points[size - 2]);
        ground->CreateFixture(&shape, 0);
    }
}

/* Where a crate of 20 px is after 5 s, in px, if it sets out from there at 150 px/s. */
b2Vec2 slide(const LdgLevel *level, void (*add)(b2Body *, const LdgLevel *), b2Vec2 start)
{
    b2World world(b2Vec2(0, 10));
    b2BodyDef definition;
    add(world.CreateBody(&definition), level);

    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.position = 1 / pixels_per_metre * start;
    definition.linearVelocity.x = 150 / pixels_per_metre;
    b2Body *crate = world.CreateBody(&definition);
    b2PolygonShape shape;
    shape.SetAsBox(10 / pixels_per_metre, 10 / pixels_per_metre);
    crate->CreateFixture(&shape, 1)->SetFriction(0);
    for (int tick = 0; tick < 5 * LDG_TICKS_PER_SECOND; tick++)
        world.Step(1.0F / LDG_TICKS_PER_SECOND, 8, 3);
    return pixels_per_metre * crate->GetPosition();
}

/* Box2D keeps a skin of up to 2 px between shapes. */
bool arrives(const char *name, b2Vec2 place, b2Vec2 expected)
{
    std::printf("%s: %.1f, %.1f\n", name, static_cast<double>(place.x),
                static_cast<double>(place.y));
    return (place - expected).Length() < 3;
}

} // namespace

int main(int argc, char **argv)
{
    LdgLevel *level = argc == 2 ? ldg_level_load_file(argv[1], nullptr, nullptr) : nullptr;
    if (!level)
        return 2;
    bool is_sound = !arrives("pieces", slide(level, add_pieces, {20, -20}), {770, -10});
    is_sound &= arrives("loop", slide(level, add_outlines, {20, -20}), {770, -10});
    is_sound &= arrives("hole", slide(level, add_outlines, {60, 108}), {810, 118});
    is_sound &= arrives("chain", slide(level, add_outlines, {20, -120}), {770, -110});
    ldg_level_free(level);
    return is_sound ? 0 : 1;
}
