#include "verdict.h"

#include "messages.h"

/* A search takes as long as its flights, and as many as they branch into. */
char *ldg_dup_budget_advice(const LdgMovement *movement, bool has_motion)
{
    LdgMovement usual = ldg_default_movement();
    const struct {
        bool applies;
        const char *change;
    } changes[] = {
        {movement->air_jumps > 1, _("fewer air_jumps")},
        {movement->gravity < usual.gravity / 3, _("more gravity")},
        {movement->fall_gravity > 0 && movement->fall_gravity < usual.gravity / 3,
         _("more fall_gravity")},
        {movement->max_fall_speed < usual.max_fall_speed / 3, _("a higher max_fall_speed")},
        {movement->jump_height > 3 * usual.jump_height, _("a lower jump_height")},
        {movement->run_speed > 4 * usual.run_speed, _("a lower run_speed")},
        {movement->width > 10 * usual.width || movement->height > 10 * usual.height,
         _("a smaller body")},
        {movement->max_fall == LDG_NO_LIMIT, _("a limit on max_fall")},
        {movement->max_fall > 3 * usual.max_fall, _("a lower max_fall")},
        {has_motion, _("moving items that repeat within three minutes and stay clear of ladders")},
    };
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        if (changes[i].applies)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", changes[i].change);
    /* Translators: a list such as "fewer air_jumps, more gravity". */
    return g_strdup_printf(_("try %s"),
                           list->len ? list->str : _("fewer kinds of move, or simpler ground"));
}

char *ldg_graph_dup_advice(const LdgGraph *graph)
{
    return ldg_dup_budget_advice(&graph->ground.mover.movement,
                                 graph->ground.scene.world->sweeps != NULL);
}

LdgVerdict ldg_judge_surface(const LdgReach *reach, uint32_t surface)
{
    if (reach->access[surface] == LDG_RETURNABLE)
        return LDG_VERDICT_RETURNS;
    if (reach->access[surface] == LDG_REACHABLE)
        return reach->may_return && reach->may_return[surface] ? LDG_VERDICT_MAY_RETURN
                                                               : LDG_VERDICT_ONE_WAY;
    return reach->complete ? LDG_VERDICT_OUT : LDG_VERDICT_UNSURE;
}

static LdgVerdict judge_poles(const LdgReach *reach, LdgBox box)
{
    const LdgGround *ground = &reach->graph->ground;
    LdgVerdict best = LDG_VERDICT_NONE;
    uint32_t cursor = 0;
    for (uint32_t pole; (pole = ldg_ground_next_pole(ground, box, &cursor)) != LDG_NO_INDEX;)
        best = MAX(best, ldg_judge_surface(reach, pole));
    return best;
}

LdgVerdict ldg_judge_within(const LdgReach *reach, LdgBox box, bool of_poles)
{
    if (of_poles)
        return judge_poles(reach, box);
    LdgVerdict best = LDG_VERDICT_NONE;
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(&reach->graph->ground, box, &cursor));) {
        LdgRange range = {ldg_max(span->bounds.left, box.left),
                          ldg_min(span->bounds.right, box.right)};
        range = ldg_face_range(span->face, range, box.top, box.bottom);
        if (range.left <= range.right)
            best = MAX(best, ldg_judge_surface(reach, span->surface));
    }
    return best;
}

LdgVerdict ldg_judge_counterpart(const LdgReach *other, const LdgGround *ground, LdgPlace place)
{
    const LdgMovement *a = &ground->mover.movement, *b = &other->graph->ground.mover.movement;
    bool is_pole = ldg_ground_is_pole(ground, place.surface);
    LdgFixed across = is_pole ? ldg_max(a->width, b->width) : ldg_abs(a->width - b->width);
    LdgFixed down = is_pole ? ldg_abs(a->height - b->height) : 0;
    LdgBox near = ldg_box_grow(ldg_box_between(place.point, place.point), across / 2 + LDG_PIXEL,
                               down + LDG_PIXEL);
    return ldg_judge_within(other, near, is_pole);
}

LdgVerdict ldg_compare_verdicts(LdgVerdict first, LdgVerdict second)
{
    if (first == LDG_VERDICT_UNSURE || second == LDG_VERDICT_UNSURE)
        return LDG_VERDICT_UNSURE;
    if (first >= LDG_VERDICT_ONE_WAY)
        return second >= LDG_VERDICT_ONE_WAY ? LDG_VERDICT_BOTH : LDG_VERDICT_ONLY_FIRST;
    return second >= LDG_VERDICT_ONE_WAY ? LDG_VERDICT_ONLY_SECOND : MAX(first, second);
}
