/* A search in breadth over the berths. For each pair it picks the ticks at which the two are
 * nearest, and has the ferry try those. */
#include "rides.h"

#include "arc.h"
#include "gait.h"
#include "gauntlet.h"
#include "meetings.h"
#include "transfer.h"

/* Ticks played, for one surface. */
#define WORK 1500000
#define TICKS_LOOKED_AT_FOR_ONE 16

#define LONGEST_WAIT (600 * LDG_TICKS_PER_SECOND) /* on one deck for another */

#define MOST_UNSAFE_STAYS 5 /* on one deck */
#define GAMBLES 400         /* from each berth */

/* A body at rest on a berth, and how it got there from the surface. */
typedef struct {
    uint32_t berth;
    LdgTrip trip;
    LdgPoint from;
    int64_t first_tick;
    GArray *runs; /* NULL on the surface itself, where it may start anywhere and at any tick */
} Stay;

typedef struct {
    const LdgRideRequest *request;
    const LdgWorks *works;
    LdgFerry ferry;
    LdgProbe probe; /* of what stands still */
    LdgLinkList *list;
    GArray *stays;     /* Stay, in the order in which they were found */
    bool *is_found;    /* two for each berth: without a touch, and with one */
    GArray *waiting;   /* LdgTrip: the stay in hand, tick by tick as it waits on its deck */
    int meeting_count; /* of the latest transfer */
    bool has_doubts;   /* it gave up waiting for two decks that do come near */
} Search;

static bool is_watching(const Search *search)
{
    return !ldg_box_is_empty(search->request->watched);
}

static bool is_spent(const Search *search)
{
    return search->ferry.work > WORK;
}

static bool *found_mark(const Search *search, uint32_t berth, bool has_touched)
{
    return &search->is_found[2 * (size_t)berth + has_touched];
}

/* ---- What is found ---- */

static void add_link(Search *search, const Stay *end)
{
    LdgRhythm rhythm = end->trip.rhythm;
    LdgLinkList *list = search->list;
    LdgLink link = {
        .from = {end->from, search->request->surface},
        .to = {end->trip.body.position, ldg_berth_surface(search->works, end->berth)},
        .kind = end->trip.kind,
        .ticks = (int32_t)(end->trip.tick - end->first_tick),
        .margin = end->trip.margin,
        .first_run = list->runs->len,
        .run_count = end->runs->len,
        .period = rhythm.period,
        .phase = (int32_t)(rhythm.is_late || search->request->earliest
                               ? end->first_tick
                               : end->first_tick % rhythm.period),
        .is_late = rhythm.is_late,
    };
    g_array_append_val(list->links, link);
    g_array_append_vals(list->runs, end->runs->data, end->runs->len);
}

/* The stay that follows from `stay`, by waiting until `start` and then doing as the ferry did. */
static Stay extend(const Search *search, const Stay *stay, const LdgTrip *start)
{
    Stay next = *stay;
    if (stay->runs) {
        next.runs = g_array_copy(stay->runs);
        for (int64_t tick = stay->trip.tick; tick < start->tick; tick++)
            ldg_runs_append(next.runs, 0, (LdgInput){0});
    } else {
        next.runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
        next.from = start->body.position;
        next.first_tick = start->tick;
    }
    for (guint i = 0; i < search->ferry.inputs->len; i++)
        ldg_runs_append(next.runs, 0, g_array_index(search->ferry.inputs, LdgInput, i));
    return next;
}

/* Whether a body that stands still on a deck is neither brushed off nor harmed, ever. */
static bool is_safe(Search *search, const LdgDeck *deck, LdgTrip trip)
{
    int32_t period = deck->sequence ? ldg_sequence_period(deck->sequence) : INT32_MAX;
    for (int32_t left = ldg_min(period, search->works->horizon); left > 0; left--)
        if (!ldg_ferry_step(&search->ferry, &trip, (LdgInput){0}) ||
            trip.body.mode != LDG_MODE_GROUND)
            return false;
    return true;
}

/* A deck is not done with as long as no place on it is safe, since another may last longer. */
static bool settles_deck(Search *search, uint32_t berth, const LdgTrip *trip)
{
    int count = 0;
    for (guint i = 0; i < search->stays->len; i++)
        count += g_array_index(search->stays, Stay, i).berth == berth;
    return count >= MOST_UNSAFE_STAYS ||
           is_safe(search, ldg_berth_deck(search->works, berth), *trip);
}

static void arrive(Search *search, const Stay *stay, const LdgTrip *start, uint32_t berth,
                   const LdgTrip *end)
{
    bool *is_found = found_mark(search, berth, end->has_touched);
    if (*is_found || end->rhythm.period == 0)
        return;
    *is_found =
        !ldg_berth_deck(search->works, berth) || end == start || settles_deck(search, berth, end);
    Stay next = extend(search, stay, start);
    next.berth = berth;
    next.trip = *end;
    if (ldg_berth_deck(search->works, berth)) {
        g_array_append_val(search->stays, next);
        return;
    }
    if (end->has_touched == is_watching(search))
        add_link(search, &next);
    g_array_unref(next.runs);
}

static LdgCrossover crossover_of(const Search *search, const Stay *stay, LdgTransfer transfer)
{
    return (LdgCrossover){search->works, stay->berth, transfer.to,
                          transfer.touches ? search->request->watched : LDG_EMPTY_BOX};
}

static LdgEnds find_ends(const Search *search, const Stay *stay, LdgTransfer transfer, int64_t tick)
{
    return ldg_crossover_ends(crossover_of(search, stay, transfer), tick);
}

/* ---- Going ---- */

/* At rest on the surface, nearest to a place. */
static LdgBody rest_near(Search *search, LdgPoint near)
{
    const LdgGround *ground = search->works->ground;
    uint32_t surface = search->request->surface;
    if (ldg_ground_is_pole(ground, surface))
        return ldg_ground_body_at(ground, ldg_ground_pole_place(ground, surface, near.y));
    LdgPoint place = ldg_ground_place(ground, surface, near.x);
    return ldg_body_standing(ldg_exact_place(&search->probe, place));
}

/* By so many ticks a jump has to set off before a meeting: all of its flight if it is to a deck
 * from ground that stands still, none the other way round, and half between two decks. */
static int32_t lead_of_flight(const Search *search, const Stay *stay, LdgTransfer transfer,
                              LdgEnds ends)
{
    const LdgMover *mover = &search->works->ground->mover;
    if (transfer.way == 0 || transfer.touches || !ldg_berth_deck(search->works, transfer.to))
        return 0;
    LdgFixed rise = ends.from.y - ends.to.y;
    int32_t ticks =
        ldg_max(ldg_max(ldg_ends_gap(ends) - mover->movement.width / 2, 0) / mover->run_stride,
                rise > 0 ? ldg_rise_ticks(mover, rise) : ldg_fall_ticks(mover, -rise));
    return stay->runs ? ticks / 2 : ticks;
}

/* On the surface itself: beside the goal as it is then, or as near to that as there is ground, with
 * room to get up to speed. */
static LdgTrip start_on_surface(Search *search, const Stay *stay, LdgTransfer transfer,
                                int32_t wait)
{
    const LdgMover *mover = &search->works->ground->mover;
    LdgEnds ends = find_ends(search, stay, transfer, stay->trip.tick + wait);
    int64_t run_up = 0, beside = mover->movement.width / 2 + LDG_AMPLE_MARGIN;
    int32_t ticks = transfer.way && !ldg_berth_is_pole(search->works, stay->berth)
                        ? ldg_run_up(mover, mover->run_stride, &run_up)
                        : 0;
    ticks += lead_of_flight(search, stay, transfer, ends);
    int way = transfer.way ? transfer.way : ends.to.left > ends.from.left ? 1 : -1;
    LdgFixed inset = ldg_min(2 * LDG_AMPLE_MARGIN, (ends.from.right - ends.from.left) / 2);
    int64_t x = way > 0 ? ends.to.left - beside : ends.to.right + beside;
    /* To get under its own ledge, it goes over the end. */
    if (ends.to.y > ends.from.y + mover->movement.step_height && ldg_ends_gap(ends) == 0)
        x = way > 0 ? ends.from.right : ends.from.left;
    x = ldg_clamp(x, ends.from.left + inset, ends.from.right - inset) - way * run_up;

    LdgTrip trip = stay->trip;
    trip.body =
        rest_near(search, (LdgPoint){ldg_clamp(x, ends.from.left + inset, ends.from.right - inset),
                                     ends.from.y});
    trip.tick +=
        ((wait - ticks) % search->works->horizon + search->works->horizon) % search->works->horizon;
    return trip;
}

/* On a deck: so much sooner as it takes to get to its end. */
static LdgTrip start_on_deck(const Search *search, const Stay *stay, LdgTransfer transfer,
                             int32_t wait)
{
    const LdgMover *mover = &search->works->ground->mover;
    LdgEnds ends = find_ends(search, stay, transfer, stay->trip.tick + wait);
    LdgFixed x = g_array_index(search->waiting, LdgTrip, wait).body.position.x;
    LdgFixed end =
        ldg_clamp(ldg_clamp(x, ends.to.left, ends.to.right), ends.from.left, ends.from.right);
    LdgFixed pace = transfer.way ? mover->run_stride : mover->walk_stride;
    /* A walker does not set out for ground that is not there yet. */
    LdgFixed way = ldg_abs(end - x) + mover->movement.width / (transfer.way ? 2 : -2);
    int32_t lead = ldg_max(way, 0) / pace + lead_of_flight(search, stay, transfer, ends);
    return g_array_index(search->waiting, LdgTrip, ldg_max(wait - lead, 0));
}

static bool try_chance(Search *search, const Stay *stay, LdgTransfer transfer, int32_t wait)
{
    LdgEnds ends = find_ends(search, stay, transfer, stay->trip.tick + wait);
    if (ldg_ends_gap(ends) > 0 && transfer.way * ((int64_t)ends.to.left - ends.from.left) < 0)
        return false;
    const LdgMovement *movement = &search->works->ground->mover.movement;
    bool is_afoot = ldg_crossover_is_afoot(crossover_of(search, stay, transfer));
    if (transfer.way == 0 && !is_afoot &&
        (ldg_ends_gap(ends) > 2 * movement->width || ends.from.y - ends.to.y > movement->height))
        return false;
    LdgTrip start = stay->runs ? start_on_deck(search, stay, transfer, wait)
                               : start_on_surface(search, stay, transfer, wait);
    LdgTrip end = start;
    if (!ldg_ferry_transfer(&search->ferry, transfer, &end))
        return false;
    arrive(search, stay, &start, transfer.to, &end);
    return true;
}

/* Goes on with the wait, and gives for how many of those ticks it is safe. */
static int32_t wait_on_deck(Search *search, const Stay *stay, int32_t ticks)
{
    if (search->waiting->len == 0)
        g_array_append_val(search->waiting, stay->trip);
    g_array_set_size(search->ferry.inputs, 0);
    LdgTrip trip = g_array_index(search->waiting, LdgTrip, search->waiting->len - 1);
    while ((int32_t)search->waiting->len < ticks &&
           ldg_ferry_step(&search->ferry, &trip, (LdgInput){0}) &&
           trip.body.mode == LDG_MODE_GROUND) {
        g_array_append_val(search->waiting, trip);
        if (trip.has_touched)
            arrive(search, stay, &trip, stay->berth, &trip);
    }
    return ldg_min(ticks, (int32_t)search->waiting->len);
}

/* It would rather walk than run or jump. */
static bool try_within(Search *search, const Stay *stay, LdgTransfer transfer, int32_t horizon)
{
    horizon = stay->runs ? wait_on_deck(search, stay, horizon) : horizon;
    int32_t waits[LDG_MOST_MEETINGS];
    int count = search->meeting_count =
        ldg_choose_meetings(crossover_of(search, stay, transfer), stay->trip.tick, horizon, waits);
    search->ferry.work += horizon / TICKS_LOOKED_AT_FOR_ONE;
    for (int i = 0; i < 3 * count && !is_spent(search); i++) {
        transfer.way = i < count ? 0 : (i - count) % 2 ? -1 : 1;
        if (try_chance(search, stay, transfer, waits[i < count ? i : (i - count) / 2]))
            return true;
    }
    return false;
}

/* Two decks of different periods may take long to meet as well as they ever do. */
static void try_transfer(Search *search, const Stay *stay, LdgTransfer transfer)
{
    const LdgDeck *from = ldg_berth_deck(search->works, stay->berth),
                  *to = ldg_berth_deck(search->works, transfer.to);
    int32_t horizon = search->works->horizon + LDG_TICKS_PER_SECOND;
    if (try_within(search, stay, transfer, horizon) || !from || !from->sequence || !to ||
        !to->sequence || transfer.touches)
        return;
    int32_t period =
        ldg_join_rhythms(ldg_sequence_rhythm(from->sequence), ldg_sequence_rhythm(to->sequence))
            .period;
    if (period > horizon && !try_within(search, stay, transfer, ldg_min(period, LONGEST_WAIT)))
        search->has_doubts |= period > LONGEST_WAIT && search->meeting_count > 0;
}

static bool is_linked(const Search *search, uint32_t surface)
{
    const GArray *links = search->list->links;
    for (guint i = links->len; i-- > 0;) {
        const LdgLink *link = &g_array_index(links, LdgLink, i);
        if (link->from.surface != search->request->surface)
            break;
        if (link->to.surface == surface)
            return true;
    }
    return false;
}

/* Whether a way straight from the surface to another needs a moment picked for it. */
static bool needs_timing(Search *search, const Stay *stay, uint32_t berth)
{
    const LdgMover *mover = &search->works->ground->mover;
    LdgEnds ends = find_ends(search, stay, (LdgTransfer){.to = berth}, 0);
    LdgPoint from = {ldg_clamp(ends.to.left, ends.from.left, ends.from.right), ends.from.y};
    LdgPoint to = {ldg_clamp(from.x, ends.to.left, ends.to.right), ends.to.y};
    LdgBox between = ldg_box_grow(ldg_box_between(from, to), mover->movement.width, 0);
    between.top -= mover->movement.jump_height;
    LdgScene sweeps = {search->works->ground->scene.world->sweeps,
                       search->works->ground->scene.switched_off};
    return !is_linked(search, ldg_berth_surface(search->works, berth)) &&
           ldg_scene_next(sweeps, ldg_body_bounds(&mover->movement, between), &(uint32_t){0}, NULL);
}

static void go_on_from(Search *search, const Stay *stay)
{
    const LdgWorks *works = search->works;
    g_array_set_size(search->waiting, 0);
    if (stay->runs && is_watching(search))
        wait_on_deck(search, stay, works->horizon);
    bool has_touched = stay->trip.has_touched;
    bool may_touch =
        !has_touched && is_watching(search) &&
        (!stay->runs || ldg_berth_is_near(works, stay->berth, search->request->watched));
    for (uint32_t i = 0; i < ldg_berth_count(works) && !is_spent(search); i++) {
        /* Its own berth first, to come back to after a touch. */
        uint32_t berth = (stay->berth + i) % ldg_berth_count(works);
        bool is_deck = ldg_berth_deck(works, berth);
        bool is_near = ldg_berths_are_near(works, stay->berth, berth);
        if (may_touch && is_near && !*found_mark(search, berth, true))
            try_transfer(search, stay, (LdgTransfer){.to = berth, .touches = true});
        if (*found_mark(search, berth, has_touched) || berth == stay->berth ||
            (!is_deck && has_touched != is_watching(search)))
            continue;
        if (stay->runs || is_deck ? is_near : needs_timing(search, stay, berth))
            try_transfer(search, stay, (LdgTransfer){.to = berth});
    }
}

/* From each end of the surface at which the ground goes on into a sweep. */
static void run_gauntlets(Search *search, const Stay *stay)
{
    const LdgGround *ground = search->works->ground;
    LdgBox bounds = ldg_ground_surface(ground, search->request->surface)->bounds;
    for (int way = -1; way <= 1 && !ldg_berth_is_pole(search->works, stay->berth); way += 2) {
        LdgFixed inset = ldg_min(LDG_AMPLE_MARGIN, (bounds.right - bounds.left) / 2);
        LdgTrip start = stay->trip, end;
        start.body =
            rest_near(search, (LdgPoint){way < 0 ? bounds.left + inset : bounds.right - inset, 0});
        LdgPoint beyond = {start.body.position.x + way * (inset + LDG_PIXEL),
                           start.body.position.y};
        if (ldg_runner_rhythm_of(&search->ferry.runner, beyond, beyond).period == 0)
            continue;
        uint32_t berth = ldg_run_gauntlet(&search->ferry, &start, &end);
        if (berth != LDG_NO_INDEX)
            arrive(search, stay, &start, berth, &end);
    }
}

static bool has_unfound_neighbour(const Search *search, const Stay *stay)
{
    for (uint32_t berth = 0; berth < ldg_berth_count(search->works); berth++) {
        bool is_wanted = ldg_berth_deck(search->works, berth) ||
                         !is_linked(search, ldg_berth_surface(search->works, berth));
        if (is_wanted && !*found_mark(search, berth, is_watching(search)) &&
            ldg_berths_are_near(search->works, stay->berth, berth))
            return true;
    }
    return false;
}

static void gamble_from(Search *search, const Stay *stay)
{
    const LdgWorks *works = search->works;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_array_set_size(search->waiting, 0);
    uint32_t horizon =
        (uint32_t)(stay->runs ? wait_on_deck(search, stay, works->horizon) : works->horizon);
    LdgLedge ledge = ldg_berth_ledge(works, stay->berth, 0, (LdgPoint){0, 0});
    LdgFixed left = ldg_clamp(works->moving.left, ledge.left, ledge.right),
             right = ldg_clamp(works->moving.right, ledge.left, ledge.right);
    for (int i = 0; i < GAMBLES && !is_spent(search); i++) {
        uint32_t wait = g_rand_int(random) % horizon;
        LdgTrip start = stay->runs ? g_array_index(search->waiting, LdgTrip, wait) : stay->trip;
        if (!stay->runs) {
            LdgFixed x = left + (LdgFixed)(g_rand_int(random) % (uint32_t)(right - left + 1));
            start.tick += wait;
            LdgFixed y = works->moving.top +
                         (LdgFixed)(g_rand_int(random) % ((uint32_t)works->moving.bottom -
                                                          (uint32_t)works->moving.top + 1));
            start.body = rest_near(search, (LdgPoint){x, y});
        }
        LdgTrip end = start;
        uint32_t berth = ldg_ferry_gamble(&search->ferry, random, search->is_found, &end);
        if (berth != LDG_NO_INDEX)
            arrive(search, stay, &start, berth, &end);
    }
}

/* For what steering missed. */
static void try_harder(Search *search, const Stay *stay)
{
    if (!stay->runs && !is_watching(search))
        run_gauntlets(search, stay);
    if (has_unfound_neighbour(search, stay))
        gamble_from(search, stay);
}

static void clear_stay(void *data)
{
    g_clear_pointer(&((Stay *)data)->runs, g_array_unref);
}

static void search_init(Search *search, const LdgRideRequest *request, const LdgWorks *works,
                        LdgLinkList *list)
{
    *search = (Search){.request = request,
                       .works = works,
                       .list = list,
                       .stays = g_array_new(FALSE, FALSE, sizeof(Stay)),
                       .is_found = g_new0(bool, 2 * (size_t)ldg_berth_count(works)),
                       .waiting = g_array_new(FALSE, FALSE, sizeof(LdgTrip))};
    g_array_set_clear_func(search->stays, clear_stay);
    ldg_probe_init(&search->probe, &works->ground->mover, works->ground->scene, 0);
    ldg_ferry_init(&search->ferry, works);
    search->ferry.watched = request->watched;
}

static void search_clear(Search *search)
{
    ldg_ferry_clear(&search->ferry);
    g_array_unref(search->stays);
    g_array_unref(search->waiting);
    g_free(search->is_found);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* It gambles only once steering has nowhere left to go. */
static void search_on(Search *search)
{
    for (guint steered = 0, gambled = 0; gambled < search->stays->len && !is_spent(search);) {
        bool steers = steered < search->stays->len;
        Stay stay = g_array_index(search->stays, Stay, steers ? steered++ : gambled++);
        if (steers)
            go_on_from(search, &stay);
        else
            try_harder(search, &stay);
    }
}

static void search_from_surface(Search *search)
{
    const LdgWorks *works = search->works;
    Stay stay = {.berth = ldg_surface_berth(works, search->request->surface),
                 .trip = {.tick = MAX(works->settled, search->request->earliest),
                          .kind = LDG_STEP_WALK,
                          .margin = LDG_AMPLE_MARGIN}};
    *found_mark(search, stay.berth, false) = true;
    g_array_append_val(search->stays, stay);
    search_on(search);
}

LdgBox ldg_find_rides(const LdgRideRequest *request, LdgLinkList *list, int64_t *work,
                      bool *is_cut_short)
{
    if (!request->ground->scene.world->sweeps)
        return request->around;
    g_auto(LdgWorks) works;
    ldg_works_init(&works, request->ground, request->around);
    if (works.horizon == 0 ||
        (!ldg_box_is_empty(request->watched) && !ldg_boxes_meet(works.bounds, request->watched)))
        return works.bounds;
    g_auto(Search) search;
    search_init(&search, request, &works, list);
    search_from_surface(&search);
    *is_cut_short |= works.is_cut_short || search.has_doubts || is_spent(&search);
    *work += search.ferry.work;
    return ldg_box_union(works.bounds, search.ferry.visited);
}

/* ---- Dead ends ---- */

static bool leads_out(const Search *first, const Stay *refuge)
{
    LdgLinkList ways;
    ldg_link_list_init(&ways);
    g_auto(Search) search;
    search_init(&search, first->request, first->works, &ways);
    Stay stay = *refuge;
    stay.runs = g_array_copy(refuge->runs);
    g_array_append_val(search.stays, stay);
    search_on(&search);
    bool has_way = ways.links->len > 0;
    ldg_link_list_clear(&ways);
    return has_way;
}

bool ldg_find_dead_end(const LdgRideRequest *request, LdgPoint *place)
{
    if (!request->ground->scene.world->sweeps)
        return false;
    g_auto(LdgWorks) works;
    ldg_works_init(&works, request->ground, request->around);
    /* Refuges are the last of the decks. */
    if (works.decks->len == 0 || ldg_berth_deck(&works, works.decks->len - 1)->sequence)
        return false;
    LdgLinkList rides;
    ldg_link_list_init(&rides);
    g_auto(Search) search;
    search_init(&search, request, &works, &rides);
    search_from_surface(&search);
    bool is_dead = false;
    for (guint i = 1; i < search.stays->len && !is_dead; i++) {
        const Stay *stay = &g_array_index(search.stays, Stay, i);
        const LdgDeck *deck = ldg_berth_deck(&works, stay->berth);
        *place = stay->trip.body.position;
        is_dead =
            !deck->sequence && is_safe(&search, deck, stay->trip) && !leads_out(&search, stay);
    }
    ldg_link_list_clear(&rides);
    return is_dead;
}
