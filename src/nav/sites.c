#include "sites.h"

#include "claims.h"

/* Planning takes time and memory in proportion to sites times nodes, so both are bounded. */
#define MIN_SITES 64
#define MAX_SITES 192
#define MAX_NODES 8000

#define SPACING_TICKS 45 /* of walking, between the sites along a surface */
#define CLOSE_TICKS (2 * LDG_TICKS_PER_SECOND)
#define MAX_SITES_ON_A_SURFACE 2000

typedef struct {
    uint8_t *included; /* for each surface */
    int32_t *costs;    /* for each node of `whole`: the least from a given place */
    LdgRoads *whole;
} Neighbourhood;

/* Includes the way from one given place to the next, and notes what is near the first. */
static void explore_from(Neighbourhood *near, LdgPlace from, LdgPlace to, int32_t limit)
{
    const LdgRoads *roads = near->whole;
    uint32_t start = ldg_roads_node(roads, from), goal = ldg_roads_node(roads, to);
    g_autofree LdgArrival *way = ldg_roads_explore(roads, start, LDG_NO_WAY, goal);
    for (uint32_t entry = ldg_arrival_at(way, goal); entry != LDG_NO_INDEX;
         entry = way[entry].before)
        near->included[ldg_roads_place(roads, entry / 2).surface] = true;

    g_autofree LdgArrival *around = ldg_roads_explore(roads, start, limit, LDG_NO_INDEX);
    for (uint32_t node = 0; node < roads->nodes->len; node++)
        near->costs[node] = ldg_min(near->costs[node], around[ldg_arrival_at(around, node)].cost);
}

static uint32_t count_within(const Neighbourhood *near, int32_t limit)
{
    uint32_t count = 0;
    for (uint32_t node = 0; node < near->whole->nodes->len; node++)
        count += near->costs[node] <= limit;
    return count;
}

/* For each surface, whether the lap may use it. */
static uint8_t *find_neighbourhood(LdgBeat *beat, const LdgPlace *given, uint32_t count,
                                   int32_t limit)
{
    const LdgGraph *graph = beat->reach->graph;
    g_autoptr(LdgRoads) whole = ldg_roads_new(graph, beat->access, LDG_RETURNABLE, given, count);
    ldg_roads_keep_to(whole, beat);
    g_autofree int32_t *costs = g_new(int32_t, whole->nodes->len);
    for (uint32_t node = 0; node < whole->nodes->len; node++)
        costs[node] = LDG_NO_WAY;
    Neighbourhood near = {g_new0(uint8_t, ldg_graph_surface_count(graph)), costs, whole};
    for (uint32_t i = 0; i < count; i++) {
        explore_from(&near, given[i], given[(i + 1) % count], limit);
        if (beat->wish->route == LDG_ROUTE_THERE_AND_BACK && i > 0)
            explore_from(&near, given[i], given[i - 1], limit);
    }
    while (limit > 0 && count_within(&near, limit) > MAX_NODES)
        limit -= limit / 8 + 1;
    for (uint32_t node = 0; node < whole->nodes->len; node++)
        if (costs[node] <= limit)
            near.included[ldg_roads_place(whole, node).surface] = true;
    return near.included;
}

static void add_site(GArray *sites, const LdgGround *ground, uint32_t surface, LdgFixed x,
                     int outlook)
{
    LdgSite site = {.place = {ldg_ground_place(ground, surface, x), surface}, .outlook = outlook};
    g_array_append_val(sites, site);
}

/* A lookout has the whole body on its ledge, or stands a little off its wall. */
static void add_sites_on(GArray *sites, const LdgGround *ground, const LdgStretch *stretch,
                         int64_t spacing)
{
    LdgRange bounds = stretch->range;
    uint32_t surface = stretch->surface;
    LdgFixed width = ground->mover.movement.width;
    LdgFixed length = bounds.right - bounds.left - 2 * width;
    if (length <= 0) {
        if (length > -width) /* anything narrower is a foothold, and no place to linger */
            add_site(sites, ground, surface, bounds.left + width + length / 2, 0);
        return;
    }
    int32_t gaps = ldg_clamp(length / spacing, 1, MAX_SITES_ON_A_SURFACE);
    for (int32_t i = 0; i <= gaps; i++)
        add_site(sites, ground, surface, bounds.left + width + ldg_portion(length, i, gaps),
                 (i == gaps) - (i == 0));
}

static LdgRoads *lay_roads(LdgBeat *beat, const uint8_t *included, const GArray *sites)
{
    g_autoptr(GArray) claims = ldg_list_claims(beat, included);
    g_autofree LdgPlace *places = g_new(LdgPlace, sites->len + claims->len);
    for (guint i = 0; i < sites->len; i++)
        places[i] = g_array_index(sites, LdgSite, i).place;
    for (guint i = 0; i < claims->len; i++)
        places[sites->len + i] = g_array_index(claims, LdgClaim, i).place;
    LdgRoads *roads =
        ldg_roads_new(beat->reach->graph, included, true, places, sites->len + claims->len);
    ldg_roads_keep_to(roads, beat);
    ldg_stake_claims(roads, claims);
    return roads;
}

static void add_explored(LdgSites *sites, LdgSite site)
{
    site.node = ldg_roads_node(sites->roads, site.place);
    site.arrivals = ldg_roads_explore(sites->roads, site.node, LDG_NO_WAY, LDG_NO_INDEX);
    g_array_append_val(sites->sites, site);
}

static bool is_near(const LdgSites *sites, uint32_t given_count, LdgPlace place, int32_t ticks)
{
    uint32_t node = ldg_roads_node(sites->roads, place);
    for (uint32_t i = 0; i < given_count; i++) {
        const LdgArrival *arrivals = ldg_site(sites, i)->arrivals;
        const LdgArrival *arrival = &arrivals[ldg_arrival_at(arrivals, node)];
        if (arrival->cost != LDG_NO_WAY && arrival->ticks <= ticks)
            return true;
    }
    return false;
}

/* Whether the walk up to it, from either side, is mostly no other guard's. */
static bool is_free(const LdgRoads *roads, LdgPlace place)
{
    uint32_t node = ldg_roads_node(roads, place);
    for (uint32_t left = node - (node > 0); left <= node && left + 1 < roads->nodes->len; left++) {
        const LdgNode *walk = ldg_roads_at(roads, left);
        if (walk->place.surface == walk[1].place.surface && walk->crowded + walk->claimed < 50)
            return true;
    }
    return false;
}

typedef struct {
    uint32_t most; /* sites that may have been drawn by its end */
    int32_t ticks; /* from a given place */
    bool wants_lookout, wants_free;
} Round;

static void draw_round(LdgSites *sites, uint32_t given_count, GArray *left, Round round)
{
    guint kept = 0;
    for (guint i = 0; i < left->len; i++) {
        LdgSite site = g_array_index(left, LdgSite, i);
        if (sites->sites->len < given_count + round.most &&
            (site.outlook || !round.wants_lookout) &&
            (!round.wants_free || is_free(sites->roads, site.place)) &&
            is_near(sites, given_count, site.place, round.ticks))
            add_explored(sites, site);
        else
            g_array_index(left, LdgSite, kept++) = site;
    }
    g_array_set_size(left, kept);
}

/* Draws lookouts for up to two thirds of the sites, and any for the rest. Among other guards it
 * draws some close by, in case it is hemmed in, and then from their ground only what is to spare.
 */
static void draw_sites(LdgSites *sites, GArray *all, int32_t lap_ticks, GRand *random)
{
    uint32_t given_count = sites->sites->len;
    uint32_t wanted = (uint32_t)ldg_clamp(lap_ticks / LDG_TICKS_PER_SECOND, MIN_SITES, MAX_SITES);
    g_array_remove_range(all, 0, given_count);
    LdgSite *left = (LdgSite *)(void *)all->data;
    for (uint32_t i = all->len; i > 1; i--) {
        uint32_t other = g_rand_int(random) % i;
        LdgSite swapped = left[i - 1];
        left[i - 1] = left[other];
        left[other] = swapped;
    }
    int32_t far = lap_ticks * 3 / 5;
    bool is_crowded = sites->roads->beat->wish->crowd != NULL;
    const Round rounds[] = {
        {.most = is_crowded ? wanted / 8 : 0, .ticks = ldg_min(far, CLOSE_TICKS)},
        {.most = wanted * 2 / 3, .ticks = far, .wants_lookout = true, .wants_free = is_crowded},
        {.most = wanted, .ticks = far, .wants_lookout = false, .wants_free = is_crowded},
        {.most = wanted, .ticks = far},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++)
        draw_round(sites, given_count, all, rounds[i]);
}

void ldg_sites_init(LdgSites *sites, LdgBeat *beat, const LdgPlace *given, uint32_t given_count,
                    int32_t lap_ticks, GRand *random)
{
    const LdgGround *ground = ldg_beat_ground(beat);
    g_autofree uint8_t *included = find_neighbourhood(beat, given, given_count, lap_ticks);
    g_autoptr(GArray) all = g_array_new(FALSE, TRUE, sizeof(LdgSite));
    g_array_set_size(all, given_count);
    for (uint32_t i = 0; i < given_count; i++)
        g_array_index(all, LdgSite, i).place = given[i];
    int64_t spacing =
        (int64_t)ground->mover.walk_stride * ldg_clamp(lap_ticks / 12, 1, SPACING_TICKS);
    for (guint i = 0; i < beat->stretches->len; i++) {
        const LdgStretch *stretch = ldg_beat_stretch(beat, i);
        if (stretch->access == LDG_RETURNABLE && included[stretch->surface] &&
            !ldg_ground_is_pole(ground, stretch->surface))
            add_sites_on(all, ground, stretch, spacing);
    }

    sites->roads = lay_roads(beat, included, all);
    sites->sites = g_array_new(FALSE, FALSE, sizeof(LdgSite));
    for (uint32_t i = 0; i < given_count; i++)
        add_explored(sites, g_array_index(all, LdgSite, i));
    draw_sites(sites, all, lap_ticks, random);
}

void ldg_sites_clear(LdgSites *sites)
{
    for (guint i = 0; i < sites->sites->len; i++)
        g_free(ldg_site(sites, i)->arrivals);
    g_array_unref(sites->sites);
    ldg_roads_free(sites->roads);
}
