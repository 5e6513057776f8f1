/* Where a character can go. The work goes with what the clip shows, and not with the level. */
#ifndef LDG_REACH_OVERLAY_H
#define LDG_REACH_OVERLAY_H

#include "pen.h"
#include "survey.h"

typedef struct {
    const LdgReach *reach;   /* NULL draws nothing */
    const LdgReach *other;   /* to compare it with, or NULL */
    bool has_links;          /* those that `reach` can take */
    const LdgStages *stages; /* to show in the place of `reach`, or NULL. Never with `other` */
} LdgReachOverlay;

/* Either survey may be NULL. Two are compared with every door shut. */
static inline LdgReachOverlay ldg_reach_overlay_of(const LdgSurvey *survey, const LdgSurvey *other,
                                                   bool has_links)
{
    return (LdgReachOverlay){.reach = survey ? survey->reach : NULL,
                             .other = other ? other->reach : NULL,
                             .has_links = has_links,
                             .stages = survey && !other ? survey->stages : NULL};
}

typedef struct {
    uint32_t drawn, in_view;
} LdgLinkCount;

/* Ground, ladders and ropes, each with the band of its verdict, in the colour of its stage if it
 * has one. Where links crowd, it draws one for each part of the picture, and a tight one if there
 * is one. */
LdgLinkCount ldg_draw_reach(cairo_t *cr, const LdgReachOverlay *overlay, LdgView view);

/* What it shows within a box of the world. */
LdgVerdict ldg_reach_overlay_verdict(const LdgReachOverlay *overlay, LdgBox box);

/* For a character at `place` that has no reach. */
void ldg_draw_no_footing(cairo_t *cr, LdgPoint place, LdgView view);

#endif
