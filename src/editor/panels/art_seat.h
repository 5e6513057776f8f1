/* What the parts of a form for an animation share: whose it is, and how a change gets into the
 * level. */
#ifndef LDG_ART_SEAT_H
#define LDG_ART_SEAT_H

#include "animation_edits.h"
#include "editing.h"
#include "rows.h"

/* The form lends the session. With none, it stands for nothing and changes nothing. */
typedef struct {
    LdgSession *session;
    LdgArtOwner owner;
} LdgArtSeat;

bool ldg_art_seats_equal(LdgArtSeat a, LdgArtSeat b);

const LdgDocument *ldg_art_seat_get_document(LdgArtSeat seat);
const LdgAnimationSpec *ldg_art_seat_get_spec(LdgArtSeat seat);

/* What it shows, which may be a figure that stands in. NULL for a model that has none. */
LdgArt *ldg_art_seat_dup_art(LdgArtSeat seat);

/* One step. `spun` is the row whose number it is, so that a run of them joins; or NULL. */
void ldg_art_seat_commit(LdgArtSeat seat, const LdgAnimationSpec *spec, const char *step,
                         LdgRow *spun);

/* One step: see ldg_edit_use_art(). */
bool ldg_art_seat_use_files(LdgArtSeat seat, const char *const *paths, GError **error);

/* That of one of `fields`, by its name. */
LdgRowRange ldg_row_range_named(const LdgField *fields, const char *name);

#endif
