#include "source_graphs.h"

#include "failure.h"
#include "fixed.h"
#include "schema.h"

static bool link_spans(LdgWalk *walk, const LdgSurfaceRow *surface, uint32_t index)
{
    LdgSpanRow *spans = ldg_walk_take(walk, LDG_TABLE_SPANS, surface->span_count);
    for (uint32_t i = 0; i < surface->span_count; i++) {
        LdgSpanRow *span = &spans[i];
        if (span->bounds.left < span->from.x || span->bounds.right < span->bounds.left ||
            span->to.x < span->bounds.right || (i > 0 && span->bounds.left < span[-1].bounds.right))
            return false;
        span->bounds.top = ldg_min(span->from.y, span->to.y);
        span->bounds.bottom = ldg_max(span->from.y, span->to.y);
        span->surface = index;
    }
    return surface->is_pole ? surface->span_count == 1 && spans->from.x == spans->to.x
                            : surface->span_count > 0;
}

static bool link_links(LdgWalk *walk, LdgGraphRow *graph, uint32_t count, uint32_t origin)
{
    LdgGraphLinkRow *links = ldg_walk_take(walk, LDG_TABLE_LINKS, count);
    for (uint32_t i = 0; i < count; i++) {
        LdgGraphLinkRow *link = &links[i];
        const LdgInputRun *runs = ldg_walk_take(walk, LDG_TABLE_LINK_RUNS, link->run_count);
        int64_t ticks = 0;
        for (uint32_t j = 0; j < link->run_count; j++)
            ticks += runs[j].ticks;
        if (ticks == 0 || ticks > LDG_MAX_LAP_TICKS || link->surface >= graph->surface_count ||
            (i > 0 && link->from < link[-1].from))
            return false;
        link->first_run = graph->run_count;
        link->origin = origin;
        link->ticks = (int32_t)ticks;
        graph->run_count += link->run_count;
    }
    return true;
}

bool ldg_source_link_graphs(LdgSource *source, LdgError *error)
{
    LdgWalk walk = {.source = source};
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_GRAPHS); i++) {
        LdgGraphRow *graph = ldg_walk_take(&walk, LDG_TABLE_GRAPHS, 1);
        graph->span_count = graph->link_count = graph->run_count = 0;
        for (uint32_t j = 0; j < graph->surface_count; j++) {
            LdgSurfaceRow *surface = ldg_walk_take(&walk, LDG_TABLE_SURFACES, 1);
            surface->first_span = graph->span_count;
            surface->first_link = graph->link_count;
            graph->span_count += surface->span_count;
            graph->link_count += surface->link_count;
            if (!link_spans(&walk, surface, j) || !link_links(&walk, graph, surface->link_count, j))
                return ldg_fail_in_table(error, LDG_ERROR_DAMAGED, LDG_TABLE_SURFACES,
                                         walk.next[LDG_TABLE_SURFACES] - 1, "",
                                         LDG_TEXT("its spans or links make no sense"));
        }
    }
    return true;
}
