/* The search, on a stage. */
#ifndef LDG_TEST_SEARCH_H
#define LDG_TEST_SEARCH_H

#include "patrol.h"
#include "stage.h"

typedef struct {
    LdgGraph *graph;
    LdgReach *reach; /* NULL if the character has no footing */
    LdgWish wish;    /* 30 s, seed 1 */
} Search;

/* For a character put at `position` on an open stage. */
Search *search_new(const Stage *stage, LdgPoint position);
void search_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

/* Asserts that it succeeds. */
LdgLap *search_plan(const Search *search);

uint32_t count_steps(const LdgLap *lap, LdgStepKind kind);

/* Plays runs through the public mover, and asserts that no tick is harmful. */
LdgBody play_runs(const Stage *stage, LdgBody body, const LdgInputRun *runs, uint32_t count);

/* Ground from -300 to 0, at y = 0. */
Stage *new_home(void);

/* Opens the stage, and starts from -100, 0. If the point is reachable, the way there has to play
 * and to get there. */
LdgAccess access_to(Stage *stage, LdgPoint point);

#endif
