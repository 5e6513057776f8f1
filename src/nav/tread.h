/* The ground that laps tread, as the squares of a grid that their feet stand in. */
#ifndef LDG_TREAD_H
#define LDG_TREAD_H

#include "ledgework.h"

#include <glib.h>

#define LDG_TREAD_SQUARE (32 * LDG_PIXEL)

/* For each square, how many laps tread it. */
typedef struct LdgTread LdgTread;

LdgTread *ldg_tread_new(void);
void ldg_tread_free(LdgTread *tread);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTread, ldg_tread_free)

/* Of one track of LdgFrames. */
LdgTread *ldg_tread_of_track(const GArray *track);

/* Counts a square once, however often it is marked. */
void ldg_tread_mark(LdgTread *tread, LdgPoint feet);

/* Counts in the squares of `other`, or for a sign of -1 takes them out again. */
void ldg_tread_add(LdgTread *tread, const LdgTread *other, int sign);

/* Allows for bodies of other widths, which stand higher or lower on a slope. */
bool ldg_tread_has(const LdgTread *tread, LdgPoint feet);

/* The squares that at least so many laps tread. */
uint32_t ldg_tread_count(const LdgTread *tread, int laps);

#endif
