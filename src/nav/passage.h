/* Plays some inputs, and tells which links they take. A saved lap refers to nothing in the graph,
 * so this is how its links are known; and how the ends of one are found on the ground again. */
#ifndef LDG_PASSAGE_H
#define LDG_PASSAGE_H

#include "flight.h"
#include "runner.h"
#include "wishes.h"

typedef struct {
    LdgInput input; /* that led here */
    LdgBody body;
} LdgMoment;

/* From the last moment on one surface to the first on the next. */
typedef struct {
    LdgPlace from, to;
    LdgStepKind kind;     /* as a link's */
    uint32_t first, last; /* in the moments */
    bool is_ride;
} LdgHop;

/* It can be played again and again. */
typedef struct {
    const LdgGround *ground; /* NULL if the hops are not wanted */
    LdgProbe probe;          /* of what stands still */
    LdgRunner runner;        /* whose rhythm is that of the latest play */
    GArray *moments;         /* LdgMoment: the start, and one for each tick */
    GArray *hops;            /* LdgHop */
} LdgPassage;

void ldg_passage_init(LdgPassage *passage, const LdgMover *mover, LdgScene scene,
                      const LdgGround *ground);
void ldg_passage_clear(LdgPassage *passage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgPassage, ldg_passage_clear)

/* The first needs a ground. */
void ldg_passage_play_link(LdgPassage *passage, const LdgLink *link, const LdgInputRun *runs);
void ldg_passage_play_leg(LdgPassage *passage, const LdgLap *lap, uint32_t leg);

static inline const LdgBody *ldg_passage_body(const LdgPassage *passage, uint32_t moment)
{
    return &g_array_index(passage->moments, LdgMoment, moment).body;
}

/* The first hop that has less than the movement's min_margin, or NULL. */
const LdgHop *ldg_passage_too_tight(const LdgPassage *passage);

/* ---- Links that a designer chose ---- */

/* The ends to save for the links from the surface of one place to that of another. */
LdgLinkChoice ldg_link_choice_between(const LdgGround *ground, LdgPlace from, LdgPlace to);

/* The pairs of surfaces that some choices stand for. The caller unrefs it. */
GArray *ldg_chosen_pairs(const LdgGround *ground, const LdgLinkChoice *choices, uint32_t count);
bool ldg_pairs_have(const GArray *pairs, uint32_t from, uint32_t to);
bool ldg_pairs_meet(const GArray *a, const GArray *b);

typedef struct {
    uint32_t from, to;
} LdgSurfacePair;

/* The first hop between one of those pairs, or NULL. */
const LdgHop *ldg_passage_takes(const LdgPassage *passage, const GArray *pairs);

#endif
