#include "patrol_words.h"

#include "edit.h"
#include "messages.h"

G_GNUC_PRINTF(2, 3) static void add_part(GString *text, const char *format, ...)
{
    if (text->len > 0)
        g_string_append(text, " · ");
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(text, format, values);
    va_end(values);
}

static double in_seconds(int32_t ticks)
{
    return (double)ticks / LDG_TICKS_PER_SECOND;
}

char *ldg_dup_lap_length(const LdgLap *lap)
{
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%.1f s · %u stop", "%.1f s · %u stops", lap->stop_count),
        in_seconds(ldg_lap_ticks(lap)), lap->stop_count);
}

char *ldg_dup_lap_feats(const LdgLap *lap)
{
    LdgLapFigures figures = ldg_lap_figures(lap);
    GString *text = g_string_new(NULL);
    if (figures.jumps)
        add_part(text, g_dngettext(GETTEXT_PACKAGE, "%u jump", "%u jumps", figures.jumps),
                 figures.jumps);
    if (figures.drops)
        add_part(text, g_dngettext(GETTEXT_PACKAGE, "%u drop", "%u drops", figures.drops),
                 figures.drops);
    if (figures.climbs)
        add_part(text, g_dngettext(GETTEXT_PACKAGE, "%u climb", "%u climbs", figures.climbs),
                 figures.climbs);
    if (text->len == 0)
        g_string_append(text, _("no jumps"));
    return g_string_free(text, FALSE);
}

char *ldg_dup_lap_summary(const LdgLap *lap)
{
    g_autofree char *length = ldg_dup_lap_length(lap), *feats = ldg_dup_lap_feats(lap);
    return g_strjoin(" · ", length, feats, NULL);
}

char *ldg_dup_stop_summary(const LdgStop *stop)
{
    GString *text = g_string_new(NULL);
    if (stop->wait > 0)
        add_part(text, stop->facing < 0 ? _("%.1f s, left") : _("%.1f s, right"),
                 in_seconds(stop->wait));
    else
        add_part(text, "%s", _("no wait"));
    if (stop->clip)
        add_part(text, "%s", stop->clip);
    if (stop->event)
        add_part(text, "%s", stop->event);
    return g_string_free(text, FALSE);
}

char *ldg_dup_lost_via(const LdgDocument *document, const LdgItem *changed)
{
    const LdgItem *original = ldg_document_locate(document, changed->id, NULL);
    const LdgPatrol *after = &changed->character->patrol;
    const LdgPatrol *before = original ? &original->character->patrol : after;
    if (after->via_count >= before->via_count)
        return NULL;
    uint32_t same = 0;
    while (same < after->via_count && after->via[same] == before->via[same])
        same++;
    g_autofree char *label =
        ldg_item_dup_label(ldg_document_locate(document, before->via[same], NULL));
    return g_strdup_printf(_("No longer via “%s”"), label);
}

const char *ldg_name_link(LdgStepKind kind, LdgLinkStanding standing)
{
    static const char *const names[][3] = {
        {N_("Jump"), N_("Banned jump"), N_("Preferred jump")},
        {N_("Drop"), N_("Banned drop"), N_("Preferred drop")},
        {N_("Climb"), N_("Banned climb"), N_("Preferred climb")},
        {N_("Link"), N_("Banned link"), N_("Preferred link")},
    };
    int row = kind == LDG_STEP_JUMP    ? 0
              : kind == LDG_STEP_DROP  ? 1
              : kind == LDG_STEP_CLIMB ? 2
                                       : 3;
    return _(names[row][standing]);
}
