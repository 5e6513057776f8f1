#include "patrol_edits.h"

#include "passage.h"
#include "plane.h"

#include <math.h>

typedef struct {
    const LdgGraph *graph;
    GArray *banned, *preferred; /* see ldg_chosen_pairs() */
    LdgPassage passage;
} Lister;

static void lister_init(Lister *lister, const LdgGraph *graph, const LdgPatrol *patrol)
{
    const LdgGround *ground = &graph->ground;
    lister->graph = graph;
    lister->banned = ldg_chosen_pairs(ground, patrol->banned, patrol->banned_count);
    lister->preferred = ldg_chosen_pairs(ground, patrol->preferred, patrol->preferred_count);
    ldg_passage_init(&lister->passage, &ground->mover, ground->scene, ground);
}

static void lister_clear(Lister *lister)
{
    g_array_unref(lister->banned);
    g_array_unref(lister->preferred);
    ldg_passage_clear(&lister->passage);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lister, lister_clear)

void ldg_patrol_link_clear(LdgPatrolLink *link)
{
    g_clear_pointer(&link->arc, g_array_unref);
}

/* Of a part of the passage that was last played. */
static LdgPatrolLink describe(const Lister *lister, const LdgHop *hop, uint32_t leg)
{
    LdgLinkChoice ends = ldg_link_choice_between(&lister->graph->ground, hop->from, hop->to);
    LdgPatrolLink link = {ends.from,      ends.to, hop->kind,
                          LDG_LINK_PLAIN, leg,     g_array_new(FALSE, FALSE, sizeof(LdgPoint))};
    if (ldg_pairs_have(lister->banned, hop->from.surface, hop->to.surface))
        link.standing = LDG_LINK_BANNED;
    else if (ldg_pairs_have(lister->preferred, hop->from.surface, hop->to.surface))
        link.standing = LDG_LINK_PREFERRED;
    for (uint32_t i = hop->first; i <= hop->last; i++)
        g_array_append_vals(link.arc, &ldg_passage_body(&lister->passage, i)->position, 1);
    return link;
}

static LdgPatrolLink describe_whole(Lister *lister, const LdgLink *link)
{
    ldg_passage_play_link(&lister->passage, link, ldg_graph_runs(lister->graph, link));
    LdgHop whole = {link->from,      link->to, link->kind, 0, lister->passage.moments->len - 1,
                    link->period > 0};
    return describe(lister, &whole, LDG_NO_INDEX);
}

/* Of those that a choice stands for, the one most like it; or NULL. */
static const LdgLink *find_chosen(const LdgGraph *graph, const GArray *pairs, LdgLinkChoice choice)
{
    const LdgLink *best = NULL;
    double least = HUGE_VAL;
    for (guint i = 0; i < pairs->len; i++) {
        LdgSurfacePair pair = g_array_index(pairs, LdgSurfacePair, i);
        for (uint32_t j = graph->first_link[pair.from]; j < graph->first_link[pair.from + 1]; j++) {
            const LdgLink *link = ldg_graph_link(graph, j);
            double off = ldg_point_distance(link->from.point, choice.from) +
                         ldg_point_distance(link->to.point, choice.to);
            if (link->to.surface == pair.to && off < least) {
                best = link;
                least = off;
            }
        }
    }
    return best;
}

static void list_choice(Lister *lister, GArray *links, const GArray *taken, LdgLinkChoice choice,
                        LdgLinkStanding standing)
{
    g_autoptr(GArray) pairs = ldg_chosen_pairs(&lister->graph->ground, &choice, 1);
    if (ldg_pairs_meet(taken, pairs))
        return;
    const LdgLink *like = find_chosen(lister->graph, pairs, choice);
    LdgPatrolLink link = {choice.from, choice.to, LDG_STEP_JUMP, standing, LDG_NO_INDEX, NULL};
    if (like) {
        link.kind = like->kind;
        link.arc = describe_whole(lister, like).arc;
    } else {
        link.arc = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(LdgPoint)),
                                       (LdgPoint[]){choice.from, choice.to}, 2);
    }
    g_array_append_val(links, link);
}

GArray *ldg_patrol_links(const LdgSurvey *survey, const LdgItem *character)
{
    GArray *links = g_array_new(FALSE, FALSE, sizeof(LdgPatrolLink));
    g_array_set_clear_func(links, (GDestroyNotify)ldg_patrol_link_clear);
    if (!survey->graph)
        return links;
    const LdgGround *ground = &survey->graph->ground;
    const LdgPatrol *patrol = &character->character->patrol;
    g_auto(Lister) lister;
    lister_init(&lister, survey->graph, patrol);
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(LdgSurfacePair));
    for (uint32_t leg = 0; patrol->lap && leg < patrol->lap->stop_count; leg++) {
        if (!ldg_lap_leg_plays(patrol->lap, leg, &ground->mover, ground->scene))
            continue;
        ldg_passage_play_leg(&lister.passage, patrol->lap, leg);
        for (guint i = 0; i < lister.passage.hops->len; i++) {
            const LdgHop *hop = &g_array_index(lister.passage.hops, LdgHop, i);
            LdgPatrolLink link = describe(&lister, hop, leg);
            LdgSurfacePair pair = {hop->from.surface, hop->to.surface};
            g_array_append_val(links, link);
            g_array_append_val(taken, pair);
        }
    }
    for (uint32_t i = 0; i < patrol->banned_count; i++)
        list_choice(&lister, links, taken, patrol->banned[i], LDG_LINK_BANNED);
    for (uint32_t i = 0; i < patrol->preferred_count; i++)
        list_choice(&lister, links, taken, patrol->preferred[i], LDG_LINK_PREFERRED);
    return links;
}

/* ---- The one near a point ---- */

typedef struct {
    LdgPoint point;
    double least;
    LdgPatrolLink link; /* it has no arc until there is one */
} Nearest;

static void offer(Nearest *nearest, const LdgPatrolLink *link)
{
    const LdgPoint *arc = &g_array_index(link->arc, LdgPoint, 0);
    double least = HUGE_VAL;
    for (guint i = 1; i < link->arc->len; i++)
        least = fmin(least, ldg_segment_distance(arc[i - 1], arc[i], nearest->point));
    if (least >= nearest->least)
        return;
    ldg_patrol_link_clear(&nearest->link);
    nearest->least = least;
    nearest->link = *link;
    g_array_ref(link->arc);
}

/* Without playing it: it is at most so far sideways of both ends together, and never far below. */
static bool may_pass(const LdgMover *mover, const LdgLink *link, LdgPoint point, LdgFixed radius)
{
    const LdgMovement *movement = &mover->movement;
    LdgBox ends = ldg_box_between(link->from.point, link->to.point);
    int64_t sideways = (int64_t)ldg_abs(point.x - ends.left) + ldg_abs(point.x - ends.right);
    int64_t upright = (int64_t)movement->jump_height * (movement->air_jumps + 1) +
                      movement->height + radius + (int64_t)link->run_up * mover->run_stride;
    return sideways <= (int64_t)link->ticks * mover->run_stride + 2 * (int64_t)radius &&
           (movement->wall_jump ||
            (point.y >= ends.top - upright && point.y <= ends.bottom + upright));
}

bool ldg_patrol_link_near(const LdgSurvey *survey, const LdgItem *character, LdgPoint point,
                          LdgFixed radius, LdgPatrolLink *link)
{
    Nearest nearest = {.point = point, .least = (double)radius + 1};
    g_autoptr(GArray) links = ldg_patrol_links(survey, character);
    for (guint i = 0; i < links->len; i++)
        offer(&nearest, &g_array_index(links, LdgPatrolLink, i));
    if (!nearest.link.arc && survey->reach) {
        const LdgGraph *graph = survey->graph;
        g_auto(Lister) lister;
        lister_init(&lister, graph, &character->character->patrol);
        for (guint i = 0; i < graph->found.links->len; i++) {
            const LdgLink *other = ldg_graph_link(graph, i);
            if (survey->reach->access[other->from.surface] == LDG_OUT_OF_REACH ||
                !may_pass(&graph->ground.mover, other, point, radius))
                continue;
            g_auto(LdgPatrolLink) described = describe_whole(&lister, other);
            offer(&nearest, &described);
        }
    }
    *link = nearest.link;
    return link->arc != NULL;
}
