#include "waypoints.h"

#include <math.h>

/* The speeds along one axis at which a line from a waypoint passes near every frame so far. */
typedef struct {
    double least, most;
} Speeds;

/* Whether a line may end `moved` away after `ticks`. Later ones must then pass near there. */
static bool admit(Speeds *speeds, double moved, uint32_t ticks, LdgFixed tolerance)
{
    bool fits = moved / ticks >= speeds->least && moved / ticks <= speeds->most;
    speeds->least = fmax(speeds->least, (moved - tolerance) / ticks);
    speeds->most = fmin(speeds->most, (moved + tolerance) / ticks);
    return fits;
}

static uint32_t find_next(const LdgCharacter *character, uint32_t start, LdgFixed tolerance)
{
    const LdgFrame *from = &character->track[start];
    Speeds across = {-HUGE_VAL, HUGE_VAL}, down = across;
    for (uint32_t tick = start + 1;; tick++) {
        const LdgFrame *to = &character->track[tick % character->track_ticks];
        if (!admit(&across, (double)to->position.x - from->position.x, tick - start, tolerance) ||
            !admit(&down, (double)to->position.y - from->position.y, tick - start, tolerance))
            return tick - 1;
        if (tick == character->track_ticks || to->events || to->mode != from->mode ||
            to->facing != from->facing)
            return tick;
    }
}

GArray *ldg_character_waypoints(const LdgLevel *level, const LdgCharacter *character,
                                LdgFixed tolerance)
{
    GArray *waypoints = g_array_new(FALSE, FALSE, sizeof(LdgWaypoint));
    uint32_t ticks = character->track_ticks;
    LdgWaypoint point = {0, ticks ? character->track[0] : ldg_character_frame(level, character, 0)};
    g_array_append_val(waypoints, point);
    while (point.tick < ticks) {
        point.tick = find_next(character, point.tick, tolerance);
        point.frame = character->track[point.tick % ticks];
        g_array_append_val(waypoints, point);
    }
    return waypoints;
}
