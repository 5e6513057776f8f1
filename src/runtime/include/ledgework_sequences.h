/* Things that move. Where they are is a function of the tick, so a game keeps no state for them.
 * docs/moving-things.md has the rules. Nothing here allocates. */
#ifndef LEDGEWORK_SEQUENCES_H
#define LEDGEWORK_SEQUENCES_H

#include "ledgework_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Moving things ---- */

/* All of a level's, by their items' numbers. The level owns them. `count` gets how many. */
LDG_API const LdgSequence *ldg_level_sequences(const LdgLevel *level, uint32_t *count);

/* That of the item with this number, or NULL if it stays where it is. */
LDG_API const LdgSequence *ldg_item_sequence(const LdgLevel *level, uint32_t item);

/* 1 in a shift's matrix. */
#define LDG_SHIFT_ONE (1 << 24)

/* From where an item was placed to where it is: a point p goes to `to` + matrix * (p - `from`). */
typedef struct {
    LdgPoint from, to;      /* its pivot */
    int32_t xx, xy, yx, yy; /* x gets xx * x + xy * y. See LDG_SHIFT_ONE */
} LdgShift;

/* How far its steps have got at any tick, negative ones too: the way that it has gone, and its
 * scale and its rotation about the pivot. */
LDG_API LdgTransform ldg_sequence_progress(const LdgSequence *sequence, int64_t tick);

/* The same, ready for points. A NULL sequence moves nothing. */
LDG_API LdgShift ldg_sequence_shift(const LdgSequence *sequence, int64_t tick);

/* The result is held within the world. */
LDG_API LdgPoint ldg_shift_point(const LdgShift *shift, LdgPoint point);

/* For drawing a mesh that `moves`. */
LDG_API LdgVertex ldg_shift_vertex(const LdgShift *shift, LdgVertex vertex);

/* The next of its steps that ends at that tick, or NULL. `cursor` starts at 0. An event is a step
 * that takes no time. On the way back, a step ends where it began. One that `follows` has none. */
LDG_API const LdgSequenceStep *ldg_sequence_next_ending(const LdgSequence *sequence, int64_t tick,
                                                        uint32_t *cursor);

/* The bytes of `memory` that ldg_world_at() needs, aligned as by malloc(). Never 0. */
LDG_API size_t ldg_world_size(const LdgWorld *world);

/* The level's own world has only what stands still. This gives one in `memory` that also has what
 * moves, as it is at that tick, for any scene. Make it once a tick. ldg_mover_step() in it takes a
 * body from the tick before into this one, and has it carried and pushed. */
LDG_API const LdgWorld *ldg_world_at(const LdgWorld *world, int64_t tick, void *memory);

#ifdef __cplusplus
}
#endif

#endif
