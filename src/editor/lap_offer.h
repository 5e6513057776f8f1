/* A few laps for one character to choose from, and a small picture of where they go. */
#ifndef LDG_LAP_OFFER_H
#define LDG_LAP_OFFER_H

#include "editing.h"
#include "patrol_change.h"

#include <cairo.h>

#define LDG_OFFERED_LAPS 4

typedef struct {
    GPtrArray *trials;        /* LdgTrial: from 1 to LDG_OFFERED_LAPS */
    uint32_t as_wished;       /* so many come first; the rest wish for a longer lap */
    cairo_surface_t *scenery; /* around them all, so that they can be compared */
    LdgView view;             /* of that, in GTK's units */
} LdgLapOffer;

/* Searches and draws on a thread. Each `round` gives other laps. `frame` has the picture's size. */
void ldg_lap_offer_make_async(LdgSession *session, const LdgItem *character, uint32_t round,
                              LdgCamera frame, GCancellable *cancellable,
                              GAsyncReadyCallback callback, void *data);
LdgLapOffer *ldg_lap_offer_make_finish(GAsyncResult *result, GError **error);

/* Whether it has a lap whose ground, stops, jumps, drops and climbs none of `earlier` has. */
bool ldg_lap_offer_has_news(const LdgLapOffer *offer, const LdgLapOffer *earlier);

void ldg_lap_offer_free(LdgLapOffer *offer);

#endif
