/* Calls every public function on a level, as a game would and with arguments that a game may get
 * wrong, and asserts what the header promises. Where there are many of a thing, it takes a few. */
#ifndef LDG_TEST_LEVEL_TOUR_H
#define LDG_TEST_LEVEL_TOUR_H

#include "ledgework_level.h"

#include <glib.h>

/* For a level that was loaded with its paths confined. Returns a digest of the answers, which
 * depends on the level and the seed alone. */
uint64_t test_tour_level(const LdgLevel *level, uint32_t seed);

/* ---- Between the tour's own files ---- */

typedef struct {
    const LdgLevel *level;
    const LdgContents *contents;
    LdgScene scene;
    uint64_t random, digest;
} Tour;

/* From 0 to `count - 1`, or 0 for none. */
uint32_t tour_pick(Tour *tour, uint32_t count);

/* These are now and then extreme. An index may be `count` or LDG_NO_INDEX. */
uint32_t tour_index(Tour *tour, uint32_t count);
int64_t tour_tick(Tour *tour);
LdgPoint tour_point(Tour *tour);
LdgInput tour_input(Tour *tour);

/* Each of these adds to the digest. */
void tour_note(Tour *tour, int64_t value);
void tour_note_point(Tour *tour, LdgPoint point);
void tour_note_text(Tour *tour, const char *text);
void tour_draw(Tour *tour, const LdgMesh *mesh);

void tour_items(Tour *tour);
void tour_shapes(Tour *tour);
void tour_machines(Tour *tour);
void tour_patrol(Tour *tour, const LdgCharacter *character);
void tour_chase(Tour *tour, const LdgCharacter *character);
void tour_scenery(Tour *tour, const LdgAnimatedObject *object);
void tour_figure(Tour *tour, const LdgCharacter *character);

#endif
