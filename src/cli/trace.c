#include "choice.h"
#include "meter.h"
#include "survey.h"
#include "way.h"

#include <stdio.h>

static void print_fixed(LdgFixed value)
{
    printf("%s%d.%03d,", value < 0 ? "-" : "", ldg_abs(value) / LDG_PIXEL,
           ldg_abs(value) % LDG_PIXEL);
}

static const char *name_event(uint32_t events)
{
    if (events & LDG_EVENT_JUMP)
        return "jump";
    if (events & LDG_EVENT_AIR_JUMP)
        return "air-jump";
    if (events & LDG_EVENT_WALL_JUMP)
        return "wall-jump";
    return events & LDG_EVENT_DROP_THROUGH ? "drop-through" : "";
}

static void print_track(const GArray *track)
{
    static const char *const modes[] = {"ground", "air", "climb", "hang"};
    puts("tick,x,y,mode,event,facing");
    for (guint tick = 0; tick < track->len; tick++) {
        LdgFrame frame = g_array_index(track, LdgFrame, tick);
        printf("%u,", tick);
        print_fixed(frame.position.x);
        print_fixed(frame.position.y);
        printf("%s,%s,%s\n", modes[frame.mode], name_event(frame.events),
               frame.facing > 0 ? "right" : "left");
    }
}

static GArray *trace_lap(const LdgSurvey *survey, const LdgItem *character, GError **error)
{
    GArray *track = ldg_survey_track(survey, character, error);
    if (track) {
        LdgFrame first = g_array_index(track, LdgFrame, 0);
        g_array_append_val(track, first);
    }
    return track;
}

static GArray *trace_way(LdgSurvey **survey, const LdgItem *character, const LdgItem *marker,
                         GError **error)
{
    LdgMeter meter;
    ldg_meter_start(&meter);
    const LdgReach *reach = ldg_survey_reach(survey, character, &meter.progress, error);
    ldg_meter_stop(&meter);
    if (!reach)
        return NULL;
    GArray *track = ldg_play_way(reach, ldg_marker_goal(reach, marker), error);
    g_autofree char *label = ldg_dup_shown_label(marker);
    g_prefix_error(error, _("cannot go to \"%s\": "), label);
    return track;
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_autofree char *name = NULL;
    g_autofree char *to = NULL;
    const GOptionEntry options[] = {
        {"character", 'c', 0, G_OPTION_ARG_FILENAME, &name,
         N_("The character, if the level has several"), N_("NAME")},
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &to,
         N_("Find the way from the start to this marker instead"), N_("MARKER")},
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, options, argc, argv))
        return LDG_STATUS_BAD_INPUT;

    const char *path = argv[1];
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_level(path);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    const LdgItem *character = ldg_choose_item(document, LDG_ITEM_CHARACTER, name, &error);
    const LdgItem *marker = NULL;
    if (!character || (to && !(marker = ldg_choose_item(document, LDG_ITEM_MARKER, to, &error))))
        return ldg_command_fail(path, error);
    g_autoptr(LdgSurvey) survey = ldg_survey_new(document, &error);
    if (!survey)
        return ldg_command_fail(path, error);

    g_autoptr(GArray) track = marker ? trace_way(&survey, character, marker, &error)
                                     : trace_lap(survey, character, &error);
    if (!track) {
        LdgStatus status = ldg_character_fail(path, character, &error);
        if (!marker && character->character->patrol.enabled)
            g_printerr(_("\"ledgework patrol\" makes and repairs patrols.\n"));
        return status;
    }
    print_track(track);
    return LDG_STATUS_OK;
}

const LdgCommand ldg_trace_command = {
    .name = "trace",
    .operands = N_("LEVEL"),
    .operand_count = 1,
    .summary = N_("Print a character's lap, or its way to a marker, tick by tick"),
    .details = N_("The output is CSV with the columns tick, x, y, mode, event and facing. A lap's\n"
                  "last row repeats its first place.\n"
                  "\n"
                  "Examples:\n"
                  "  ledgework trace keep.ldg --character ada > lap.csv\n"
                  "  ledgework trace keep.ldg --character ada --to gate\n"),
    .run = run,
};
