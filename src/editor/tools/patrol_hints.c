/* What the Patrol tool says in the status line and beside the pointer. */
#include "patrol_tool.h"

#include "messages.h"
#include "patrol_words.h"

static const char *describe_link(const LdgPatrolLink *link)
{
    if (link->standing == LDG_LINK_BANNED)
        return N_("Alt+B lifts the ban · Alt+F prefers it");
    if (link->standing == LDG_LINK_PREFERRED)
        return N_("Alt+F no longer prefers it · Alt+B bans it");
    return link->leg == LDG_NO_INDEX ? N_("Alt+B bans it · Alt+F prefers it")
                                     : N_("Alt+B bans it · Alt+F prefers it · Drag to add a stop");
}

static const char *describe_rest(const LdgPatrolTool *self)
{
    if (self->mode == LDG_PATROL_STAY_IN)
        return N_("Drag an area to stay in, or click an area marker · Q: keep out");
    if (self->mode == LDG_PATROL_KEEP_OUT)
        return N_("Drag an area to keep out of, or click an area marker · Q: the route");
    if (!ldg_tweaker_get_character(self->tweaker)->character->patrol.lap)
        return N_("It has no lap yet: Shift+F5 offers a few · Q draws areas");
    if (ldg_tweaker_get_stop(self->tweaker) != LDG_NO_INDEX)
        return N_("Left and Right nudge the stop · Up and Down choose another · Shift+P pins · "
                  "Delete");
    return N_(
        "Drag a stop or a leg · Point at a jump or ladder to ban or prefer it · Q draws areas");
}

const char *ldg_patrol_tool_describe(void *tool)
{
    const LdgPatrolTool *self = tool;
    if (!ldg_tweaker_get_character(self->tweaker))
        return ldg_session_get_watched(self->session)
                   ? N_("This character does not patrol: switch on Patrols in the inspector")
                   : N_("Click a character or its route");
    if (self->state == LDG_PATROL_DRAGGING_STOP)
        return N_("Let go to pin the stop here · Escape cancels");
    if (self->state == LDG_PATROL_DRAGGING_AREA)
        return N_("Ctrl suspends snapping · Escape cancels");
    if (self->aim.link.arc)
        return describe_link(&self->aim.link);
    switch (self->aim.kind) {
    case LDG_AIM_STOP:
        return self->aim.stop == 0
                   ? N_("Drag to move the character and its start · Double-click to pin or unpin")
                   : N_("Drag to move the stop · Click to edit it · Double-click to pin or unpin");
    case LDG_AIM_LEG:
        return N_("Drag or double-click to add a stop · Right-click to walk or run this leg");
    case LDG_AIM_CORNER:
        return N_("Drag to resize the area");
    case LDG_AIM_MARKER:
        return self->mode == LDG_PATROL_STAY_IN
                   ? N_("Click to stay in this area · Drag to draw another")
                   : N_("Click to keep out of this area · Drag to draw another");
    case LDG_AIM_CHARACTER:
        return N_("Click to work on this patrol");
    default:
        return describe_rest(self);
    }
}

static char *label_try(const LdgPatrolTool *self)
{
    const LdgTryReport *report = ldg_tweaker_get_report(self->tweaker);
    const LdgTrial *trial = ldg_tweaker_get_trial(self->tweaker);
    if (report->refusal || !trial)
        return g_strdup(report->refusal);
    g_autofree char *lap = ldg_dup_lap_summary(trial->character->character->patrol.lap);
    g_autofree char *loss =
        ldg_dup_lost_via(ldg_session_get_kept_document(self->session), trial->character);
    GString *label = g_string_new(NULL);
    if (report->note.snapped) {
        g_string_printf(label, _("Nearest that works: %s"), report->note.snapped);
        g_string_append_c(label, '\n');
    }
    if (loss)
        g_string_append_printf(label, "%s\n", loss);
    return g_string_free(g_string_append(label, lap), FALSE);
}

static char *label_item(const LdgPatrolTool *self)
{
    const LdgItem *item =
        ldg_document_locate(ldg_session_get_document(self->session), self->aim.item, NULL);
    return item ? ldg_item_dup_label(item) : NULL;
}

char *ldg_patrol_tool_dup_label(const LdgPatrolTool *self)
{
    const LdgPatrolAim *aim = &self->aim;
    const LdgLap *lap = ldg_patrol_map_lap(&self->map);
    if (self->state > LDG_PATROL_PRESSED)
        return label_try(self);
    switch (aim->kind) {
    case LDG_AIM_STOP:
        return lap && aim->stop < lap->stop_count ? ldg_dup_stop_summary(&lap->stops[aim->stop])
                                                  : NULL;
    case LDG_AIM_LINK:
        return g_strdup(ldg_name_link(aim->link.kind, aim->link.standing));
    case LDG_AIM_BAN:
        return g_strdup(aim->link.standing == LDG_LINK_BANNED ? _("Lift the ban") : _("Ban"));
    case LDG_AIM_PREFER:
        return g_strdup(aim->link.standing == LDG_LINK_PREFERRED ? _("No longer prefer")
                                                                 : _("Prefer"));
    case LDG_AIM_REMOVE:
        return g_strdup(_("Remove the area"));
    case LDG_AIM_MARKER:
    case LDG_AIM_CHARACTER:
        return label_item(self);
    default:
        return NULL;
    }
}
