/* One set of surfaces for all states of the doors. Each state's surfaces are cut wherever another
 * state's differ, so a stretch is either all there or not at all. */
#ifndef LDG_STRETCHES_H
#define LDG_STRETCHES_H

#include "door_states.h"
#include "graph.h"

/* A part of one surface in one state. */
typedef struct {
    LdgRange along;
    uint32_t state, surface;
    uint32_t states; /* a bit for each that has this ground */
    uint32_t number; /* in `unique`, where the first of those has it */
} LdgStretch;

typedef struct {
    const LdgDoorStates *doors;
    LdgGraph *const *graphs; /* one for each state */
    GArray *all;             /* LdgStretch: by state, by surface, and in order along that */
    GArray *unique;          /* uint32_t: in `all` */
    uint32_t *first[LDG_MAX_DOOR_STATES]; /* in `all`: for each surface, and one past the last */
} LdgStretches;

/* It borrows both. With one state, the stretches are its surfaces. */
LdgStretches *ldg_stretches_new(const LdgDoorStates *doors, LdgGraph *const *graphs);
void ldg_stretches_free(LdgStretches *stretches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgStretches, ldg_stretches_free)

static inline const LdgStretch *ldg_stretches_unique(const LdgStretches *stretches, uint32_t number)
{
    return &g_array_index(stretches->all, LdgStretch,
                          g_array_index(stretches->unique, uint32_t, number));
}

/* The number of the one that holds a place of that state's ground. */
uint32_t ldg_stretches_find(const LdgStretches *stretches, uint32_t state, LdgPlace place);

/* As the runtime holds it: LdgSpanRows. */
GArray *ldg_stretch_list_spans(const LdgStretches *stretches, const LdgStretch *stretch);

/* How far along its surface a place is, and the place that is so far along. */
LdgFixed ldg_surface_along(const LdgGround *ground, LdgPlace place);
LdgPlace ldg_surface_place_at(const LdgGround *ground, uint32_t surface, LdgFixed along);

#endif
