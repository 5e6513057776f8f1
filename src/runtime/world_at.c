/* A world as it is at one tick, in the caller's memory. */
#include "sequences.h"
#include "world.h"

/* An outline of n points gives at most n pieces, of two points each. Those come after this. */
typedef struct {
    LdgWorld whole, moved;
} Head;

#define ROOM_FOR_A_POINT (sizeof(LdgPiece) + sizeof(LdgBoxNode) + 3 * sizeof(LdgPoint))

size_t ldg_world_size(const LdgWorld *world)
{
    return sizeof(Head) + (world->parts ? world->parts->points.count * ROOM_FOR_A_POINT : 0);
}

static void place_parts(LdgWorld *moved, const LdgWorld *world, int64_t tick, LdgBox near,
                        LdgPoint *loop)
{
    const LdgSequence *sequence = NULL;
    LdgShift shift = {0};
    for (uint32_t i = 0; i < world->parts->pieces.count; i++) {
        const LdgPiece *part = ldg_world_piece(world->parts, i);
        if (!ldg_boxes_meet(part->bounds, near))
            continue;
        if (!sequence || sequence->item != part->item) {
            sequence = ldg_world_sequence(world, part->item);
            shift = ldg_sequence_shift(sequence, tick);
        }
        const LdgPoint *points = ldg_piece_points(world->parts, part);
        for (uint32_t j = 0; j < part->point_count; j++)
            loop[j] = ldg_shift_point(&shift, points[j]);
        LdgPiece like = *part;
        like.moves = true;
        ldg_world_add_loop(moved, &like, loop, part->point_count);
    }
}

const LdgWorld *ldg_world_near(const LdgWorld *world, int64_t tick, LdgBox near, void *memory)
{
    world = world->still ? world->still : world;
    if (!world->parts)
        return world;
    Head *head = memory;
    uint32_t room = world->parts->points.count;
    LdgPiece *pieces = (void *)(head + 1);
    LdgBoxNode *nodes = (void *)(pieces + room);
    LdgPoint *loop = (void *)(nodes + room);
    head->moved = (LdgWorld){.pieces = {pieces, 0, room}, .points = {loop + room, 0, 2 * room}};
    place_parts(&head->moved, world, tick, near, loop);

    head->whole = *world;
    head->whole.tree = world->sweeps ? world->unswept : world->tree;
    head->whole.still = world;
    head->whole.moved = &head->moved;
    head->whole.tick = tick;
    head->moved.tree = (LdgBoxTree){nodes, head->moved.pieces.count};
    for (uint32_t i = 0; i < head->moved.pieces.count; i++) {
        nodes[i] = (LdgBoxNode){pieces[i].bounds, i + 1, i};
        head->whole.has_hazards |= pieces[i].collision == LDG_COLLISION_HAZARD;
        head->whole.has_ladders |= pieces[i].collision == LDG_COLLISION_LADDER;
    }
    return &head->whole;
}

const LdgWorld *ldg_world_at(const LdgWorld *world, int64_t tick, void *memory)
{
    return ldg_world_near(world, tick, LDG_WHOLE_WORLD, memory);
}
