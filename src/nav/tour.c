#include "tour.h"

/* A tour's worth is counted in ticks of walking on new ground. */
#define LOOKOUT_WORTH 40     /* for a stop at the end of a ledge */
#define NEW_LINK_WORTH 30    /* for a jump or a drop that it has not made yet */
#define PREFERRED_WORTH 300  /* for a preferred link */
#define SEEN_PERCENT 10      /* of its worth, for ground that the wish has seen */
#define STOP_BURDEN 45       /* against every stop, so that none is made for a few steps' sake */
#define TASTE_PERCENT 50     /* by how much the seed may overrate a surface, for good */
#define WHIM_PERCENT 50      /* and a site, for one attempt */
#define FAVOURITE_PERCENT 65 /* of the best score: what the seed may settle for, once */
#define LOYALTY_PERCENT 12   /* by how much a lap without that favourite must be better */
#define OVERRUN_PERCENT 5    /* by how much the lap may be too long */
#define SEAT_COUNT 3         /* places in the order that are weighed for each site */
#define WORK_FOR_ATTEMPTS                                                                          \
    4000000 /* in stretches of road weighed: another attempt starts below it */
#define MAX_ATTEMPTS 6

/* How a guard takes other guards' ground. */
typedef struct {
    int32_t enough; /* ticks: a lap that is as long needs no ruder manners */
    int trodden, shared,
        claimed; /* percent of its worth, for ground of one, of several, of a rival */
} Manners;

/* It keeps to its own ground. If that is next to none, it crosses others' to find more. If there is
 * none to find, it would rather share some than stand still. */
static const Manners polite = {8 * LDG_TICKS_PER_SECOND, -400, -400, -400};
static const Manners roving = {4 * LDG_TICKS_PER_SECOND, -300, -10, -20};
static const Manners rude = {6 * LDG_TICKS_PER_SECOND, 20, 100, 40};

typedef struct {
    const LdgSites *sites;
    const LdgWish *wish;
    uint32_t given_count;
    uint32_t favourite; /* a site, or 0 for none */
    int64_t most_ticks, burden;
    int *tastes; /* for each node: the worth of the walk to the next */
    int *whims;  /* for each site, in percent */
    int64_t work;

    GArray *order; /* uint32_t */
    bool *chosen;  /* for each site */
    int *walked;   /* for each node: how often the tour walks between it and the next */
    int *taken;    /* for each link */
    int64_t ticks, worth;
} Tour;

static uint32_t site_at(const Tour *tour, uint32_t seat)
{
    return g_array_index(tour->order, uint32_t, seat % tour->order->len);
}

static const LdgArrival *arrival(const Tour *tour, uint32_t from, uint32_t to)
{
    const LdgArrival *arrivals = ldg_site(tour->sites, from)->arrivals;
    return &arrivals[ldg_arrival_at(arrivals, ldg_site(tour->sites, to)->node)];
}

/* There and back, each leg is gone both ways, and none closes the lap. */
static bool is_gone(const Tour *tour, uint32_t to)
{
    return tour->wish->route == LDG_ROUTE_CIRCUIT || to != 0;
}

/* At least LDG_NO_WAY if there is none. */
static int64_t leg_ticks(const Tour *tour, uint32_t from, uint32_t to)
{
    if (!is_gone(tour, to))
        return 0;
    const LdgArrival *there = arrival(tour, from, to);
    if (there->cost == LDG_NO_WAY || tour->wish->route == LDG_ROUTE_CIRCUIT)
        return there->cost == LDG_NO_WAY ? LDG_NO_WAY : there->ticks;
    const LdgArrival *back = arrival(tour, to, from);
    return back->cost == LDG_NO_WAY ? LDG_NO_WAY : (int64_t)there->ticks + back->ticks;
}

/* A lookout is worth a stop to one who walks up to it, and not to one who has just landed there. */
static int lookout_worth(const Tour *tour, uint32_t from, uint32_t to)
{
    const LdgSite *site = ldg_site(tour->sites, to);
    bool faces_right = ldg_arrival_at(ldg_site(tour->sites, from)->arrivals, site->node) % 2;
    return site->outlook == (faces_right ? 1 : -1) ? LOOKOUT_WORTH : 0;
}

/* Counts something in or out, and says whether that was its first time or its last. */
static bool tally(int *count, int sign)
{
    *count += sign;
    return *count == (sign > 0);
}

static void count_link(Tour *tour, uint32_t index, int sign)
{
    const LdgRoads *roads = tour->sites->roads;
    const LdgLink *link = ldg_graph_link(roads->graph, index);
    int worth = NEW_LINK_WORTH;
    if (ldg_pairs_have(roads->beat->preferred, link->from.surface, link->to.surface)) {
        worth = PREFERRED_WORTH;
    } else if (link->margin < LDG_AMPLE_MARGIN) {
        tour->worth -= sign * NEW_LINK_WORTH;
        return;
    } else if (link->kind == LDG_STEP_JUMP) {
        worth += 4 * NEW_LINK_WORTH * (tour->wish->jumps - LDG_USUAL_JUMPS) / LDG_USUAL_JUMPS;
    }
    if (tally(&tour->taken[index], sign))
        tour->worth += sign * worth;
}

/* Adds a leg to the tour's figures, or for a sign of -1 takes it away. */
static void count_leg(Tour *tour, uint32_t from, uint32_t to, int sign)
{
    if (!is_gone(tour, to))
        return;
    const LdgArrival *arrivals = ldg_site(tour->sites, from)->arrivals;
    uint32_t entry = ldg_arrival_at(arrivals, ldg_site(tour->sites, to)->node);
    tour->ticks += sign * leg_ticks(tour, from, to);
    for (; arrivals[entry].before != LDG_NO_INDEX; entry = arrivals[entry].before, tour->work++) {
        uint32_t link = arrivals[entry].link, left = MIN(entry, arrivals[entry].before) / 2;
        if (link != LDG_NO_INDEX)
            count_link(tour, link, sign);
        else if (tally(&tour->walked[left], sign))
            tour->worth += sign * tour->tastes[left];
    }
}

/* Adds to the figures a detour by `site` on the way from `from` to `to`, or takes it away. */
static void count_detour(Tour *tour, uint32_t from, uint32_t site, uint32_t to, int sign)
{
    count_leg(tour, from, to, -sign);
    count_leg(tour, from, site, sign);
    count_leg(tour, site, to, sign);
    tour->ticks += sign * LDG_STOP_TICKS;
    tour->worth -= sign * tour->burden;
}

static void insert_stop(Tour *tour, uint32_t seat, uint32_t site)
{
    count_detour(tour, site_at(tour, seat - 1), site, site_at(tour, seat), 1);
    g_array_insert_val(tour->order, seat, site);
    tour->chosen[site] = true;
}

static void remove_stop(Tour *tour, uint32_t seat)
{
    uint32_t site = site_at(tour, seat);
    g_array_remove_index(tour->order, seat);
    count_detour(tour, site_at(tour, seat - 1), site, site_at(tour, seat), -1);
    tour->chosen[site] = false;
}

/* ---- Adding stops ---- */

typedef struct {
    uint32_t site, seat;
    int64_t ticks; /* that it adds */
    int64_t score;
} Choice;

/* The seats in which a site adds the fewest ticks, as many as fit the lap. */
static int find_seats(const Tour *tour, uint32_t site, Choice seats[SEAT_COUNT])
{
    int count = 0;
    for (uint32_t seat = 1; seat <= tour->order->len; seat++) {
        uint32_t from = site_at(tour, seat - 1), to = site_at(tour, seat);
        int64_t ticks = LDG_STOP_TICKS + leg_ticks(tour, from, site) + leg_ticks(tour, site, to) -
                        leg_ticks(tour, from, to);
        if (tour->ticks + ticks > tour->most_ticks)
            continue;
        int at = count < SEAT_COUNT ? count++ : SEAT_COUNT;
        for (; at > 0 && seats[at - 1].ticks > ticks; at--)
            if (at < SEAT_COUNT)
                seats[at] = seats[at - 1];
        if (at < SEAT_COUNT)
            seats[at] = (Choice){site, seat, ticks, 0};
    }
    return count;
}

/* Whether less than a body's width is walked between a leg's last link and its end, or for
 * `at_start`, between its start and its first link. */
static bool shuffles(const Tour *tour, uint32_t from, uint32_t to, bool at_start)
{
    const LdgRoads *roads = tour->sites->roads;
    const LdgArrival *arrivals = ldg_site(tour->sites, from)->arrivals;
    const LdgLink *link = NULL;
    for (uint32_t entry = ldg_arrival_at(arrivals, ldg_site(tour->sites, to)->node);
         entry != LDG_NO_INDEX && (at_start || !link); entry = arrivals[entry].before)
        if (arrivals[entry].link != LDG_NO_INDEX)
            link = ldg_graph_link(roads->graph, arrivals[entry].link);
    if (!link)
        return false;
    LdgFixed walk = at_start ? link->from.point.x - ldg_site(tour->sites, from)->place.point.x
                             : link->to.point.x - ldg_site(tour->sites, to)->place.point.x;
    return walk != 0 && ldg_abs(walk) < roads->graph->ground.mover.movement.width;
}

/* Its worth for each tick that it adds; 0 if it sees too little that is new. */
static int64_t weigh(Tour *tour, Choice choice)
{
    uint32_t from = site_at(tour, choice.seat - 1), to = site_at(tour, choice.seat);
    int lookout = lookout_worth(tour, from, choice.site);
    if (ldg_site(tour->sites, choice.site)->outlook && !lookout)
        return 0;
    int64_t before = tour->worth;
    count_detour(tour, from, choice.site, to, 1);
    int64_t gain = tour->worth - before;
    count_detour(tour, from, choice.site, to, -1);
    if (gain <= 0)
        return 0;
    if (!lookout &&
        (shuffles(tour, from, choice.site, false) || shuffles(tour, choice.site, to, true)))
        gain = gain / 2 + 1;
    return (gain + lookout) * tour->whims[choice.site] * 1000 / MAX(choice.ticks, LDG_STOP_TICKS);
}

/* Its score is 0 if the site is taken, does not fit or is not worth a stop. */
static Choice find_best_seat(Tour *tour, uint32_t site)
{
    Choice best = {0}, seats[SEAT_COUNT];
    int count = tour->chosen[site] ? 0 : find_seats(tour, site, seats);
    for (int i = 0; i < count; i++) {
        seats[i].score = weigh(tour, seats[i]);
        if (seats[i].score > best.score)
            best = seats[i];
    }
    return best;
}

static Choice find_best_stop(Tour *tour)
{
    Choice best = {0};
    for (uint32_t site = tour->given_count; site < tour->sites->sites->len; site++) {
        Choice choice = find_best_seat(tour, site);
        if (choice.score > best.score)
            best = choice;
    }
    return best;
}

/* The seed picks one lookout to build the lap around: the first that is nearly as good as the best
 * stop, since the sites are shuffled. */
static void add_favourite(Tour *tour)
{
    int64_t enough = find_best_stop(tour).score * FAVOURITE_PERCENT / 100;
    for (uint32_t site = tour->given_count; site < tour->sites->sites->len; site++) {
        Choice choice = find_best_seat(tour, site);
        if (choice.score > enough && ldg_site(tour->sites, site)->outlook) {
            insert_stop(tour, choice.seat, site);
            tour->favourite = site;
            return;
        }
    }
}

static bool can_remove(const Tour *tour, uint32_t seat)
{
    return site_at(tour, seat) >= tour->given_count &&
           leg_ticks(tour, site_at(tour, seat - 1), site_at(tour, seat + 1)) < LDG_NO_WAY;
}

/* A later stop can leave an earlier one with nothing to see. */
static void remove_idle_stops(Tour *tour)
{
    for (uint32_t seat = tour->order->len; seat-- > 1;) {
        if (!can_remove(tour, seat))
            continue;
        uint32_t site = site_at(tour, seat);
        int64_t worth = tour->worth, ticks = tour->ticks;
        remove_stop(tour, seat);
        if (tour->worth < worth || tour->ticks > ticks)
            insert_stop(tour, seat, site);
    }
}

/* Each turn adds to the worth, so it ends. */
static void fill(Tour *tour)
{
    for (Choice best; (best = find_best_stop(tour)).score > 0;) {
        insert_stop(tour, best.seat, best.site);
        remove_idle_stops(tour);
    }
}

/* ---- Improving ---- */

static int64_t merit(const Tour *tour)
{
    int64_t merit = tour->worth;
    for (uint32_t seat = 0; seat < tour->order->len; seat++)
        merit += lookout_worth(tour, site_at(tour, seat), site_at(tour, seat + 1));
    return merit;
}

static void count_order(Tour *tour, int sign)
{
    for (uint32_t seat = 0; seat < tour->order->len; seat++) {
        count_leg(tour, site_at(tour, seat), site_at(tour, seat + 1), sign);
        tour->ticks += sign * LDG_STOP_TICKS;
        tour->worth -= sign * tour->burden;
        tour->chosen[site_at(tour, seat)] = sign > 0;
    }
}

static void set_order(Tour *tour, const GArray *order)
{
    count_order(tour, -1);
    g_array_set_size(tour->order, 0);
    g_array_append_vals(tour->order, order->data, order->len);
    count_order(tour, 1);
}

/* Gives up each stop in turn, for whatever better its time can buy. */
static void move_stops(Tour *tour)
{
    for (uint32_t seat = 1; seat < tour->order->len && tour->work < WORK_FOR_ATTEMPTS; seat++) {
        if (!can_remove(tour, seat) || site_at(tour, seat) == tour->favourite)
            continue;
        g_autoptr(GArray) before = g_array_copy(tour->order);
        int64_t to_beat = merit(tour);
        uint32_t site = site_at(tour, seat);
        remove_stop(tour, seat);
        tour->chosen[site] = true; /* so that it does not simply come back */
        fill(tour);
        tour->chosen[site] = false;
        if (merit(tour) <= to_beat)
            set_order(tour, before);
    }
}

/* Without these, every seed would settle on the same best lap. */
static int *draw_tastes(const LdgRoads *roads, GRand *random)
{
    int *tastes = g_new0(int, roads->nodes->len);
    int64_t percent = 0;
    for (uint32_t node = 0; node + 1 < roads->nodes->len; node++) {
        bool is_last =
            ldg_roads_place(roads, node).surface != ldg_roads_place(roads, node + 1).surface;
        if (node == 0 || is_last)
            percent = 100 + g_rand_int(random) % TASTE_PERCENT;
        if (!is_last)
            tastes[node] = (int)(ldg_roads_walking_ticks(roads, node) * percent / 100);
    }
    return tastes;
}

/* On little ground, a few steps are all that there is to go for. */
static int64_t find_burden(const LdgRoads *roads, const int *tastes)
{
    int64_t ground = 0;
    for (uint32_t node = 0; node < roads->nodes->len; node++)
        ground += tastes[node];
    return MIN(STOP_BURDEN, ground / 6);
}

static void temper_tastes(Tour *tour, const int *plain, const Manners *manners)
{
    const LdgRoads *roads = tour->sites->roads;
    count_order(tour, -1);
    for (uint32_t i = 0; i < roads->nodes->len; i++) {
        const LdgNode *node = ldg_roads_at(roads, i);
        int64_t taste = plain[i] - (int64_t)plain[i] * node->seen * (100 - SEEN_PERCENT) / 10000;
        int worth = (100 - node->crowded - node->claimed) * 100 +
                    (node->crowded - node->shared) * manners->trodden +
                    node->shared * manners->shared + node->claimed * manners->claimed;
        tour->tastes[i] = (int)(taste * worth / 10000);
    }
    count_order(tour, 1);
}

static bool has_company(const LdgRoads *roads)
{
    for (uint32_t i = 0; i < roads->nodes->len; i++)
        if (ldg_roads_at(roads, i)->crowded || ldg_roads_at(roads, i)->claimed)
            return true;
    return false;
}

static bool is_hemmed_in(const Tour *tour, const Manners *manners)
{
    return tour->ticks < MIN(manners->enough, tour->most_ticks / 2);
}

static void break_out(Tour *tour, const int *plain, const GArray *given)
{
    if (!is_hemmed_in(tour, &polite) || !has_company(tour->sites->roads))
        return;
    temper_tastes(tour, plain, &roving);
    fill(tour);
    if (!is_hemmed_in(tour, &roving))
        return;
    /* One stroll, however little it is worth. */
    g_autoptr(GArray) before = g_array_copy(tour->order);
    set_order(tour, given);
    temper_tastes(tour, plain, &rude);
    tour->most_ticks = MIN(tour->most_ticks, rude.enough);
    tour->burden = 0;
    Choice stroll = find_best_stop(tour);
    if (stroll.score > 0)
        insert_stop(tour, stroll.seat, stroll.site);
    else
        set_order(tour, before);
}

GArray *ldg_choose_tour(const LdgSites *sites, uint32_t given_count, int32_t lap_ticks,
                        GRand *random, int64_t *estimate)
{
    g_autofree int *plain = draw_tastes(sites->roads, random);
    g_autofree int *tastes = g_new0(int, sites->roads->nodes->len);
    g_autofree int *whims = g_new0(int, sites->sites->len);
    g_autofree bool *chosen = g_new0(bool, sites->sites->len);
    g_autofree int *walked = g_new0(int, sites->roads->nodes->len);
    g_autofree int *taken = g_new0(int, sites->roads->graph->found.links->len + 1);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Tour tour = {.sites = sites,
                 .wish = sites->roads->beat->wish,
                 .given_count = given_count,
                 .most_ticks = (int64_t)lap_ticks * (100 + OVERRUN_PERCENT) / 100,
                 .burden = find_burden(sites->roads, plain),
                 .tastes = tastes,
                 .whims = whims,
                 .order = order,
                 .chosen = chosen,
                 .walked = walked,
                 .taken = taken};
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < given_count; i++)
        g_array_append_val(given, i);

    temper_tastes(&tour, plain, &polite);

    g_autoptr(GArray) best = NULL;
    int64_t best_merit = 0;
    for (int i = 0; i == 0 || (i < MAX_ATTEMPTS && tour.work < WORK_FOR_ATTEMPTS); i++) {
        for (guint site = 0; site < sites->sites->len; site++)
            whims[site] = 100 + (int)(g_rand_int(random) % WHIM_PERCENT);
        set_order(&tour, given);
        tour.favourite = 0;
        if (i % 2 == 0)
            add_favourite(&tour);
        fill(&tour);
        move_stops(&tour);
        int64_t judged = merit(&tour) + (tour.favourite ? tour.worth * LOYALTY_PERCENT / 100 : 0);
        if (!best || judged > best_merit) {
            g_clear_pointer(&best, g_array_unref);
            best = g_array_copy(order);
            best_merit = judged;
        }
    }
    set_order(&tour, best);
    break_out(&tour, plain, given);
    *estimate = tour.ticks;
    return g_steal_pointer(&order);
}
