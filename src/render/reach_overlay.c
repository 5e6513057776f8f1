/* Lengths are in the picture's units. */
#include "reach_overlay.h"

#include "arcs.h"
#include "bands.h"
#include "link_track.h"
#include "scenery.h"
#include "stage_badges.h"

#include <math.h>

#define SAMPLE 4.0 /* how far apart two reaches are compared */
#define SPECK 4.0  /* of bands this short, one of each verdict stands for all in its square */

#define SHORTEST_LINK 10.0
#define ROOM_FOR_A_LINK 64.0           /* the side of a square, in a crowd */
#define FEW_LINKS 80                   /* so many are no crowd, however small the picture */
#define LINK_SEARCH (1000 * LDG_PIXEL) /* outside the clip, for take-offs */

/* Numbers the squares of the world that have that side in the picture. Those that share a number
 * are further apart than a picture is wide. */
static void *square_key(LdgPoint place, double side, LdgView view, unsigned tag)
{
    double size = side / view.scale * LDG_PIXEL;
    uint64_t x = (uint64_t)(int64_t)floor(place.x / size),
             y = (uint64_t)(int64_t)floor(place.y / size);
    return GUINT_TO_POINTER((x & 0x3fff) << 18 | (y & 0x3fff) << 4 | tag);
}

/* ---- Ground ---- */

typedef struct {
    const LdgReachOverlay *overlay;
    LdgView view;
    LdgArea area;
    LdgBox box;
    uint32_t tint; /* of the bands that it adds: 0 for their verdicts', or 1 + a stage's */
    GArray *bands[1 + LDG_STAGE_COLOR_COUNT][LDG_VERDICT_COUNT]; /* each NULL if it has none */
    GHashTable *specks;
} Chart;

/* A span or a pole of one of the two reaches, as far as it shows. */
typedef struct {
    const LdgReach *reach;
    uint32_t surface;
    LdgPoint from, to;
    bool is_whole;
} Stretch;

static LdgPoint point_along(const Stretch *stretch, double share)
{
    return (LdgPoint){
        stretch->from.x + (LdgFixed)(((double)stretch->to.x - stretch->from.x) * share),
        stretch->from.y + (LdgFixed)(((double)stretch->to.y - stretch->from.y) * share)};
}

static void add_band(Chart *chart, LdgVerdict verdict, LdgPoint from, LdgPoint to, bool is_whole)
{
    LdgBand band = {ldg_view_from_point(chart->view, from), ldg_view_from_point(chart->view, to),
                    is_whole};
    if (verdict == LDG_VERDICT_NONE || !ldg_area_cut_line(chart->area, &band.from, &band.to))
        return;
    bool is_speck = band.to.x - band.from.x + fabs(band.to.y - band.from.y) < SPECK / 2;
    if (is_speck && !g_hash_table_add(chart->specks, square_key(from, SPECK, chart->view, verdict)))
        return;
    GArray **bands = &chart->bands[chart->tint][verdict];
    *bands = *bands ? *bands : g_array_new(FALSE, FALSE, sizeof(LdgBand));
    g_array_append_val(*bands, band);
}

/* The second's ground counts only where the first has none. */
static LdgVerdict compare_at(const Chart *chart, const Stretch *stretch, double share)
{
    bool is_first = stretch->reach == chart->overlay->reach;
    LdgVerdict own = ldg_judge_surface(stretch->reach, stretch->surface);
    LdgVerdict across = ldg_judge_counterpart(
        is_first ? chart->overlay->other : chart->overlay->reach, &stretch->reach->graph->ground,
        (LdgPlace){point_along(stretch, share), stretch->surface});
    if (is_first)
        return ldg_compare_verdicts(own, across);
    return across == LDG_VERDICT_NONE ? ldg_compare_verdicts(across, own) : LDG_VERDICT_NONE;
}

static void add_compared(Chart *chart, const Stretch *stretch)
{
    double length =
        hypot((double)stretch->to.x - stretch->from.x, (double)stretch->to.y - stretch->from.y);
    int count = 1 + (int)(length / LDG_PIXEL * chart->view.scale / SAMPLE), start = 0;
    LdgVerdict verdict = compare_at(chart, stretch, 0.5 / count);
    for (int i = 1; i <= count; i++) {
        LdgVerdict next = i < count ? compare_at(chart, stretch, (i + 0.5) / count) : verdict;
        if (next == verdict && i < count)
            continue;
        add_band(chart, verdict, point_along(stretch, (double)start / count),
                 point_along(stretch, (double)i / count),
                 stretch->is_whole && start == 0 && i == count);
        start = i;
        verdict = next;
    }
}

static void add_stretch(Chart *chart, const Stretch *stretch)
{
    if (chart->overlay->other)
        add_compared(chart, stretch);
    else
        add_band(chart, ldg_judge_surface(stretch->reach, stretch->surface), stretch->from,
                 stretch->to, stretch->is_whole);
}

static void add_ground(Chart *chart, const LdgReach *reach)
{
    const LdgGround *ground = &reach->graph->ground;
    LdgBox box = chart->box;
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, box, &cursor));)
        add_stretch(chart, &(Stretch){reach, span->surface, ldg_span_place(span, box.left),
                                      ldg_span_place(span, box.right),
                                      ldg_ground_surface(ground, span->surface)->span_count == 1});
    cursor = 0;
    for (uint32_t pole; (pole = ldg_ground_next_pole(ground, box, &cursor)) != LDG_NO_INDEX;)
        add_stretch(chart,
                    &(Stretch){reach, pole, ldg_ground_pole_place(ground, pole, box.top).point,
                               ldg_ground_pole_place(ground, pole, box.bottom).point, true});
}

static void add_tracts(Chart *chart, const LdgStages *stages)
{
    uint32_t cursor = 0;
    for (const LdgTract *tract; (tract = ldg_stages_next(stages, chart->box, &cursor));) {
        chart->tint = tract->stage == LDG_NO_INDEX ? 0 : 1 + tract->stage % LDG_STAGE_COLOR_COUNT;
        add_band(chart, tract->verdict, tract->from, tract->to, tract->is_whole);
    }
}

static void draw_ground(cairo_t *cr, const LdgReachOverlay *overlay, LdgView view)
{
    g_autoptr(GHashTable) specks = g_hash_table_new(NULL, NULL);
    LdgArea area = ldg_pen_area(cr, LDG_BAND_REACH);
    Chart chart = {overlay, view, area, ldg_box_in_view(view, area), 0, {{0}}, specks};
    if (overlay->stages)
        add_tracts(&chart, overlay->stages);
    else
        add_ground(&chart, overlay->reach);
    if (overlay->other && overlay->other != overlay->reach)
        add_ground(&chart, overlay->other);
    for (uint32_t tint = 0; tint <= LDG_STAGE_COLOR_COUNT; tint++) {
        for (LdgVerdict verdict = 0; verdict < LDG_VERDICT_COUNT; verdict++) {
            g_autoptr(GArray) bands = chart.bands[tint][verdict];
            if (bands)
                ldg_draw_tinted_bands(cr, bands, verdict,
                                      tint ? ldg_stage_color(tint - 1) : ldg_verdict_color(verdict),
                                      view);
        }
    }
    if (overlay->stages)
        ldg_draw_stage_badges(cr, overlay->stages, view);
}

/* ---- Links ---- */

/* The surfaces in `box` that it gets to, in order, each once. */
static GArray *list_reached(const LdgReach *reach, LdgBox box)
{
    const LdgGround *ground = &reach->graph->ground;
    GArray *surfaces = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, box, &cursor));)
        if (reach->access[span->surface] && g_hash_table_add(seen, GUINT_TO_POINTER(span->surface)))
            g_array_append_val(surfaces, span->surface);
    cursor = 0;
    for (uint32_t pole; (pole = ldg_ground_next_pole(ground, box, &cursor)) != LDG_NO_INDEX;)
        if (reach->access[pole])
            g_array_append_val(surfaces, pole);
    ldg_sort_surfaces(surfaces);
    return surfaces;
}

/* Getting on and off a ladder is plain from the ladder's own band. */
static void offer_link(GArray *links, LdgPlayedLink played, LdgBox box)
{
    const LdgLink *link = played.link;
    box.bottom += played.ground->mover.movement.jump_height; /* an arc rises over its ends */
    if (link->kind != LDG_STEP_CLIMB &&
        ldg_boxes_meet(box, ldg_box_between(link->from.point, link->to.point)))
        g_array_append_val(links, played);
}

/* LdgPlayedLinks. */
static GArray *list_links(const LdgReachOverlay *overlay, LdgBox box)
{
    GArray *links = g_array_new(FALSE, FALSE, sizeof(LdgPlayedLink));
    if (overlay->stages) {
        for (guint i = 0; i < overlay->stages->links->len; i++)
            offer_link(links, g_array_index(overlay->stages->links, LdgPlayedLink, i), box);
        return links;
    }
    const LdgGraph *graph = overlay->reach->graph;
    g_autoptr(GArray) surfaces =
        list_reached(overlay->reach, ldg_box_grow(box, LINK_SEARCH, LINK_SEARCH));
    for (guint i = 0; i < surfaces->len; i++) {
        uint32_t surface = g_array_index(surfaces, uint32_t, i);
        for (uint32_t j = graph->first_link[surface]; j < graph->first_link[surface + 1]; j++) {
            const LdgLink *link = ldg_graph_link(graph, j);
            offer_link(links, (LdgPlayedLink){&graph->ground, link, ldg_graph_runs(graph, link)},
                       box);
        }
    }
    return links;
}

static double shown_length(const LdgLink *link, LdgView view)
{
    LdgVector from = ldg_view_from_point(view, link->from.point);
    LdgVector to = ldg_view_from_point(view, link->to.point);
    return hypot(to.x - from.x, to.y - from.y);
}

static GArray *thin_out(const GArray *links, LdgView view)
{
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(LdgPlayedLink));
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (int tight = 1; tight >= 0; tight--) {
        for (guint i = 0; i < links->len; i++) {
            const LdgLink *link = g_array_index(links, LdgPlayedLink, i).link;
            LdgPoint middle = {link->from.point.x / 2 + link->to.point.x / 2,
                               link->from.point.y / 2 + link->to.point.y / 2};
            if (ldg_link_is_tight(link) == tight && shown_length(link, view) >= SHORTEST_LINK &&
                g_hash_table_add(taken, square_key(middle, ROOM_FOR_A_LINK, view, 0)))
                g_array_append_val(kept, g_array_index(links, LdgPlayedLink, i));
        }
    }
    return kept;
}

static LdgLinkCount draw_links(cairo_t *cr, const LdgReachOverlay *overlay, LdgView view)
{
    LdgArea area = ldg_pen_area(cr, 0);
    double room = (area.right - area.left) * (area.bottom - area.top) / pow(ROOM_FOR_A_LINK, 2);
    g_autoptr(GArray) links = list_links(overlay, ldg_box_in_view(view, area));
    g_autoptr(GArray) kept =
        links->len > fmax(room, FEW_LINKS) ? thin_out(links, view) : g_array_ref(links);
    for (int tight = 0; tight <= 1; tight++) {
        for (guint i = 0; i < kept->len; i++) {
            LdgPlayedLink played = g_array_index(kept, LdgPlayedLink, i);
            if (ldg_link_is_tight(played.link) != tight)
                continue;
            g_autoptr(GArray) track = ldg_link_track(played.ground, played.link, played.runs);
            ldg_draw_arc(cr, track, ldg_link_style(played.link), LDG_EMPHASIS_NORMAL, view);
        }
    }
    return (LdgLinkCount){kept->len, links->len};
}

/* ---- The whole ---- */

LdgLinkCount ldg_draw_reach(cairo_t *cr, const LdgReachOverlay *overlay, LdgView view)
{
    if (overlay->reach)
        draw_ground(cr, overlay, view);
    if (overlay->reach && overlay->has_links)
        return draw_links(cr, overlay, view);
    return (LdgLinkCount){0, 0};
}

static LdgVerdict judge(const LdgReach *reach, LdgBox box)
{
    LdgVerdict ground = ldg_judge_within(reach, box, false);
    return ground ? ground : ldg_judge_within(reach, box, true);
}

LdgVerdict ldg_reach_overlay_verdict(const LdgReachOverlay *overlay, LdgBox box)
{
    if (!overlay->reach)
        return LDG_VERDICT_NONE;
    if (overlay->stages) {
        const LdgTract *tract = ldg_stages_find(overlay->stages, box);
        return tract ? tract->verdict : LDG_VERDICT_NONE;
    }
    LdgVerdict first = judge(overlay->reach, box);
    return overlay->other ? ldg_compare_verdicts(first, judge(overlay->other, box)) : first;
}

void ldg_draw_no_footing(cairo_t *cr, LdgPoint place, LdgView view)
{
    LdgVector at = ldg_view_from_point(view, place);
    if (!ldg_area_holds(ldg_pen_area(cr, LDG_BAND_REACH), at))
        return;
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y + 12, 9, 0, 2 * G_PI);
    cairo_move_to(cr, at.x - 6, at.y + 18);
    cairo_rel_line_to(cr, 12, -12);
    ldg_pen_stroke_cased(cr, ldg_verdict_color(LDG_VERDICT_OUT), 2.5, 0x14101ce8, 1.25);
    cairo_restore(cr);
}
