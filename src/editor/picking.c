#include "picking.h"

#include "fixed.h"

#include <math.h>

typedef struct {
    LdgView view;
    LdgVector point;
    LdgId nearest;
    double distance;
} Search;

/* Of two that are as near, the later wins, since it is drawn in front. */
static void consider(Search *search, LdgId id, LdgBox box)
{
    LdgArea area = ldg_view_from_box(search->view, box);
    LdgVector point = search->point;
    double distance = hypot(point.x - fmin(fmax(point.x, area.left), area.right),
                            point.y - fmin(fmax(point.y, area.top), area.bottom));
    if (distance <= search->distance) {
        search->nearest = id;
        search->distance = distance;
    }
}

LdgId ldg_pick_route(const LdgLevel *level, LdgView view, LdgVector point, double slack)
{
    const LdgContents *contents = ldg_level_contents(level);
    Search search = {view, point, 0, slack};
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgCharacter *character = &contents->characters[i];
        const LdgFrame *track = character->track;
        for (uint32_t tick = 1; tick < character->track_ticks; tick++)
            consider(&search, character->id,
                     ldg_box_between(track[tick - 1].position, track[tick].position));
    }
    return search.nearest;
}

double ldg_distance_to_line(LdgVector point, LdgVector from, LdgVector to)
{
    double dx = to.x - from.x, dy = to.y - from.y, square = dx * dx + dy * dy;
    double share = square > 0 ? ((point.x - from.x) * dx + (point.y - from.y) * dy) / square : 0;
    share = fmin(fmax(share, 0), 1);
    return hypot(from.x + dx * share - point.x, from.y + dy * share - point.y);
}
