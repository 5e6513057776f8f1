/* A character's wishes and its lap. */
#include "checker.h"
#include "lap_check.h"
#include "messages.h"

/* A stop's marker may be gone: that leaves the lap stale, and the level sound. */
static bool check_lap(LdgChecker *checker, const LdgLap *lap)
{
    LdgError fault;
    if (!ldg_lap_check(lap, &fault))
        return ldg_checker_fail_in_part(checker, "patrol.legs: ", &fault);
    return ldg_check_list(checker, "patrol.legs", ldg_stop_fields, lap->stops, lap->stop_count,
                          sizeof *lap->stops) &&
           ldg_checker_count(checker, LDG_TOTAL_RUNS, lap->run_count) &&
           ldg_checker_count(checker, LDG_TOTAL_TICKS, (uint64_t)ldg_lap_ticks(lap));
}

static bool check_length(const LdgChecker *checker, const char *list, uint32_t count, uint32_t most)
{
    return count <= most ||
           ldg_checker_fail_with(
               checker, list,
               g_strdup_printf(_("it has %u entries, and the limit is %u"), count, most));
}

static bool check_choices(LdgChecker *checker, const char *list, const LdgLinkChoice *choices,
                          uint32_t count)
{
    return check_length(checker, list, count, LDG_MAX_LINK_CHOICES) &&
           ldg_checker_count(checker, LDG_TOTAL_WISHES, count) &&
           ldg_check_list(checker, list, ldg_link_choice_fields, choices, count, sizeof *choices);
}

bool ldg_check_patrol(LdgChecker *checker, const LdgPatrol *patrol)
{
    return ldg_check_part(checker, "patrol", ldg_patrol_fields, patrol) &&
           ldg_check_part(checker, "patrol", ldg_wish_fields, &patrol->changes) &&
           ldg_checker_count(checker, LDG_TOTAL_VIA, patrol->via_count) &&
           check_length(checker, "patrol.stops", patrol->stop_count, LDG_MAX_PINS) &&
           ldg_checker_count(checker, LDG_TOTAL_WISHES,
                             (uint64_t)patrol->stop_count + patrol->stay_in_count +
                                 patrol->keep_out_count) &&
           ldg_check_list(checker, "patrol.stops", ldg_pin_fields, patrol->stops,
                          patrol->stop_count, sizeof *patrol->stops) &&
           check_choices(checker, "patrol.banned", patrol->banned, patrol->banned_count) &&
           check_choices(checker, "patrol.preferred", patrol->preferred, patrol->preferred_count) &&
           (!patrol->lap || check_lap(checker, patrol->lap));
}
