#include "play_words.h"

#include "edit.h"
#include "lap_chart.h"
#include "messages.h"
#include "movement.h"
#include "setting_labels.h"
#include "wording.h"

#define NEWS_TICKS (5 * LDG_TICKS_PER_SECOND / 2)

static char *dup_name(const LdgDocument *document, LdgId id)
{
    const LdgItem *item = id ? ldg_document_locate(document, id, NULL) : NULL;
    g_autofree char *label = item ? ldg_item_dup_label(item) : g_strdup("");
    return ldg_excerpt(label);
}

static void append_part(GString *text, const char *part)
{
    g_string_append(g_string_append(text, text->len > 0 ? " · " : ""), part);
}

static void append_grant(GString *text, const LdgMovement *grants, const LdgMovementField *field)
{
    g_autofree char *key = g_strconcat("movement.", field->name, NULL);
    const LdgSettingLabel *label = ldg_find_setting_label(key);
    int32_t value = ldg_movement_get(grants, field);
    g_autofree char *amount = g_strdup_printf(
        "%g", field->quantity == LDG_QUANTITY_COUNT ? value : (double)value / LDG_PIXEL);
    const char *shown = amount;
    if (field->quantity == LDG_QUANTITY_SWITCH)
        shown = value ? _("on") : _("off");
    else if (field->quantity == LDG_QUANTITY_LIMIT && value == LDG_NO_LIMIT)
        shown = _("no limit");
    /* Translators: a setting, and its value. */
    g_autofree char *part =
        g_strdup_printf(_("%s: %s"), label ? _(label->label) : field->name, shown);
    append_part(text, part);
}

static char *describe_pickup(const LdgDocument *document, const LdgSituation *now, const char *name)
{
    const LdgMarkerItem *marker = ldg_document_locate(document, now->news.subject, NULL)->marker;
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Took “%s”"), name);
    if (marker->becomes != LDG_NO_INDEX) {
        g_autofree char *kind = ldg_excerpt(now->character.kind);
        g_autofree char *part = g_strdup_printf(_("Now playing as “%s”"), kind);
        append_part(text, part);
    }
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++)
        if (marker->granted & 1U << i)
            append_grant(text, &marker->grants, &ldg_movement_fields[i]);
    return g_string_free(text, FALSE);
}

static char *describe_setback(const LdgSituation *now, const char *guard)
{
    switch (now->news.setback) {
    case LDG_SETBACK_HAZARD:
        return g_strdup(_("Hit a hazard"));
    case LDG_SETBACK_LONG_FALL:
        return g_strdup_printf(_("Fell more than %g px"),
                               (double)now->character.movement.max_fall / LDG_PIXEL);
    case LDG_SETBACK_FELL_OUT:
        return g_strdup(_("Fell out of the level"));
    case LDG_SETBACK_CRUSHED:
        return g_strdup(_("Crushed"));
    case LDG_SETBACK_WEDGED:
        return g_strdup(_("Wedged in a crack"));
    default:
        return g_strdup_printf(_("Caught by “%s”"), guard);
    }
}

char *ldg_describe_news(const LdgDocument *document, const LdgSituation *now)
{
    LdgNewsKind kind = now->news.kind;
    if (!kind || now->moment - now->news.moment > NEWS_TICKS * (kind == LDG_NEWS_FINISH ? 2 : 1))
        return NULL;
    g_autofree char *name = dup_name(document, now->news.subject);
    g_autofree char *time = ldg_format_time(now->news.moment, 2);
    switch (kind) {
    case LDG_NEWS_PICKUP:
        return describe_pickup(document, now, name);
    case LDG_NEWS_GOAL:
        return g_strdup_printf(_("Reached “%s”"), name);
    case LDG_NEWS_FINISH:
        return g_strdup_printf(_("Reached “%s”, and finished in %s"), name, time);
    case LDG_NEWS_SEEN:
        return g_strdup_printf(_("Seen by “%s”"), name);
    default:
        return describe_setback(now, name);
    }
}

char *ldg_describe_progress(const LdgDocument *document, const LdgPlaythrough *playthrough)
{
    const LdgSituation *now = ldg_playthrough_get_situation(playthrough);
    g_autoptr(GArray) finds = ldg_playthrough_list_finds(playthrough);
    g_autofree char *time = ldg_format_time(now->finish, 2);
    g_autofree char *finish = g_strdup_printf(_("Finished in %s"), time);
    g_autofree char *alarms = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Seen %u time", "Seen %u times", now->alarms), now->alarms);
    g_autofree char *setbacks = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Sent back %u time", "Sent back %u times", now->setbacks),
        now->setbacks);
    GString *text = g_string_new(now->finish != LDG_NO_INDEX ? finish : NULL);
    if (now->alarms > 0)
        append_part(text, alarms);
    if (now->setbacks > 0)
        append_part(text, setbacks);

    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < finds->len; i++) {
        g_autofree char *name = dup_name(document, g_array_index(finds, LdgId, i));
        g_string_append(g_string_append(names, i > 0 ? ", " : ""), name);
    }
    g_autofree char *found = g_strdup_printf(_("Found: %s"), names->str);
    if (finds->len > 0)
        append_part(text, found);
    return g_string_free(text, FALSE);
}

static void add_hint(GPtrArray *hints, const char *keys, const char *deed)
{
    g_ptr_array_add(hints, (void *)keys);
    g_ptr_array_add(hints, (void *)deed);
}

GPtrArray *ldg_list_play_hints(const LdgPlaytestStatus *status)
{
    GPtrArray *hints = g_ptr_array_new();
    if (status->mode == LDG_PLAYTEST_PLAYS) {
        const LdgMovement *movement =
            &ldg_playthrough_get_situation(status->playthrough)->character.movement;
        add_hint(hints, "← →", _("Run"));
        if (movement->jump_height > 0)
            add_hint(hints, _("Space"), _("Jump"));
        if (movement->climb_speed > 0)
            add_hint(hints, "↑ ↓", _("Climb"));
        if (movement->drop_through)
            add_hint(hints, _("↓ Space"), _("Drop"));
        add_hint(hints, _("Shift"), _("Walk"));
    } else if (status->playthrough) {
        add_hint(hints, "← →", _("Take over"));
        add_hint(hints, "< >", _("Speed"));
    }
    if (status->playthrough) {
        add_hint(hints, "R", _("Hold to rewind"));
        add_hint(hints, "P", status->is_paused ? _("Go on") : _("Pause"));
    }
    if (status->playthrough && status->is_paused)
        add_hint(hints, ", .", _("One tick"));
    add_hint(hints, _("Esc"), _("Edit"));
    return hints;
}
