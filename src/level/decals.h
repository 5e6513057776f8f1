/* Putting decals on what a designer points at, and rubbing them out. edit.h tells how they follow.
 */
#ifndef LDG_DECALS_H
#define LDG_DECALS_H

#include "edit.h"

typedef struct {
    LdgDecalItem look; /* its `on` is not used */
    uint32_t layer;    /* hosts are in the layers that have this one's parallax */
    /* The host of its first decal, which it notes itself; 0 at first. Without a receiver, the
     * others then keep to that one's kin, so that a stroke along the ground spares the backdrop. */
    LdgId first_host;
} LdgDecalStamp;

typedef struct {
    LdgTransform transform;
    LdgColor tint; /* in the place of the stamp's */
} LdgDab;

/* Puts a decal for each dab on the foremost item that shows at its middle and takes it, or else on
 * one near its middle, in that item's layer. Gives the LdgIds of those that found a host. If none
 * did, it also sets `error` to why the last did not. */
GArray *ldg_edit_stamp_decals(LdgEdit *edit, LdgDecalStamp *stamp, const LdgDab *dabs,
                              uint32_t count, GError **error);

/* The scale at which a model's longer side has that length. */
LdgScale ldg_scale_to_length(const LdgModel *model, LdgFixed length);

/* Removes the selectable decals whose middles a round rubber passes over between two places, or
 * whose boxes it ends in, from the layers that have the parallax of `layer`. Gives how many. */
uint32_t ldg_edit_rub_out_decals(LdgEdit *edit, uint32_t layer, LdgPoint from, LdgPoint to,
                                 LdgFixed radius);

#endif
