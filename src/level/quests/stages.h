/* The order in which a level opens up. Stage 0 is what a character gets to with nothing, and each
 * further one is what one playthrough gets to with the pickups that lie in those before it. */
#ifndef LDG_STAGES_H
#define LDG_STAGES_H

#include "quest.h"

typedef struct {
    GPtrArray *after; /* LdgItems: the pickups that lie in the stage before */
    bool has_ground;  /* that no earlier one has */
} LdgStage;

/* A straight part of the ground, or of a pole. No two overlap. */
typedef struct {
    LdgBox bounds;
    LdgPoint from, to;  /* it goes to the right, or straight down */
    uint32_t piece;     /* of the world; LDG_NO_INDEX for a pole */
    uint32_t stage;     /* LDG_NO_INDEX if it is not got to */
    LdgVerdict verdict; /* for whoever gets there in that stage */
    bool is_whole;      /* all of its surface */
} LdgTract;

/* A link, with all that it takes to play it. */
typedef struct {
    const LdgGround *ground;
    const LdgLink *link;
    const LdgInputRun *runs;
} LdgPlayedLink;

/* It never changes, and it borrows the quest. */
typedef struct {
    GArray *stages;  /* LdgStage: at least one */
    GArray *tracts;  /* LdgTract */
    LdgBoxTree tree; /* over those */
    GArray *links;   /* LdgPlayedLink: to and from ground, as it moves when it first gets there */
    bool is_complete;
    char *advice; /* the quest's, unless it is complete */
} LdgStages;

LdgStages *ldg_stages_new(const LdgQuest *quest);
void ldg_stages_free(LdgStages *stages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgStages, ldg_stages_free)

static inline const LdgStage *ldg_stages_get(const LdgStages *stages, uint32_t stage)
{
    return &g_array_index(stages->stages, LdgStage, stage);
}

/* The next tract whose bounds meet `box`, or NULL. `cursor` starts at 0. */
static inline const LdgTract *ldg_stages_next(const LdgStages *stages, LdgBox box, uint32_t *cursor)
{
    uint32_t index = ldg_box_tree_next(&stages->tree, box, cursor);
    return index == LDG_NO_INDEX ? NULL : &g_array_index(stages->tracts, LdgTract, index);
}

/* Of the tracts that have a place in `box`, one of the first stage and the best verdict; or NULL.
 */
const LdgTract *ldg_stages_find(const LdgStages *stages, LdgBox box);

/* The best of any part of a surface of the graph that the quest began with. */
LdgVerdict ldg_stages_judge_surface(const LdgStages *stages, const LdgGround *ground,
                                    uint32_t surface);

/* Such as "After red key, boots". */
char *ldg_stages_dup_text(const LdgStages *stages, uint32_t number);

#endif
