#include "meetings.h"

/* Ticks are looked at this far apart. It takes so many of the best that are some ticks apart, and
 * then the rest spread over all the time that it waits. */
#define SAMPLING 2
#define CLOSE_MEETINGS 6
#define CLOSE_SPACING 8
#define SPREAD_MEETINGS (LDG_MOST_MEETINGS - CLOSE_MEETINGS)

static LdgPoint middle_of(LdgLedge ledge)
{
    return (LdgPoint){ledge.left + (ledge.right - ledge.left) / 2, ledge.y};
}

LdgEnds ldg_crossover_ends(LdgCrossover crossover, int64_t tick)
{
    const LdgWorks *works = crossover.works;
    LdgLedge to = {crossover.via.left, crossover.via.right, crossover.via.bottom};
    if (ldg_box_is_empty(crossover.via))
        to = ldg_berth_ledge(
            works, crossover.to, tick,
            middle_of(ldg_berth_ledge(works, crossover.from, tick, (LdgPoint){0, 0})));
    return (LdgEnds){ldg_berth_ledge(works, crossover.from, tick, middle_of(to)), to};
}

LdgFixed ldg_ends_gap(LdgEnds ends)
{
    return ldg_max(ldg_max(ends.to.left - ends.from.right, ends.from.left - ends.to.right), 0);
}

bool ldg_crossover_is_afoot(LdgCrossover crossover)
{
    return !ldg_berth_deck(crossover.works, crossover.from) &&
           (!ldg_box_is_empty(crossover.via) || !ldg_berth_deck(crossover.works, crossover.to));
}

typedef struct {
    int64_t gap;
    int32_t wait;  /* ticks from the first on */
    int32_t lasts; /* ticks for which the gap then stays as it is */
} Meeting;

static int compare_meetings(const void *first, const void *second)
{
    const Meeting *a = first, *b = second;
    if (a->gap != b->gap)
        return ldg_sign(a->gap - b->gap);
    return a->lasts != b->lasts ? b->lasts - a->lasts : a->wait - b->wait;
}

/* Those within a flight, the best first. */
static GArray *list_meetings(LdgCrossover crossover, int64_t first, int32_t horizon)
{
    GArray *meetings = g_array_new(FALSE, FALSE, sizeof(Meeting));
    for (int32_t wait = 0; wait < horizon; wait += SAMPLING) {
        LdgEnds ends = ldg_crossover_ends(crossover, first + wait);
        LdgFixed rise = ends.from.y - ends.to.y, gap = ldg_ends_gap(ends);
        LdgFixed way = ldg_most_way(&crossover.works->ground->mover, rise);
        Meeting meeting = {gap + (rise > 0 ? 2 : -1) * (int64_t)rise, wait, 0};
        if (way >= 0 && (gap <= way || ldg_crossover_is_afoot(crossover)))
            g_array_append_val(meetings, meeting);
    }
    for (guint i = meetings->len; i-- > 1;) {
        Meeting *next = &g_array_index(meetings, Meeting, i), *meeting = next - 1;
        if (meeting->gap == next->gap && meeting->wait + SAMPLING == next->wait)
            meeting->lasts = ldg_min(next->lasts + SAMPLING, LDG_TICKS_PER_SECOND);
    }
    g_array_sort(meetings, compare_meetings);
    return meetings;
}

int ldg_choose_meetings(LdgCrossover crossover, int64_t first, int32_t horizon,
                        int32_t waits[LDG_MOST_MEETINGS])
{
    g_autoptr(GArray) meetings = list_meetings(crossover, first, horizon);
    int count = 0;
    int32_t spread = ldg_max((int32_t)meetings->len * SAMPLING / (2 * SPREAD_MEETINGS), SAMPLING);
    for (int round = 0; round < 2; round++) {
        int most = round ? LDG_MOST_MEETINGS : CLOSE_MEETINGS, earlier = count;
        int32_t spacing = round ? spread * 3 / 2 : CLOSE_SPACING;
        for (guint i = 0; i < meetings->len && count < most; i++) {
            int32_t wait = g_array_index(meetings, Meeting, i).wait;
            bool is_new = true;
            for (int j = 0; j < count; j++)
                is_new &= ldg_abs(waits[j] - wait) >= (j < earlier ? 1 : spacing);
            if (is_new)
                waits[count++] = wait;
        }
    }
    return count;
}
