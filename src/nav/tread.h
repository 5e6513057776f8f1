/* The ground that laps tread, as the squares of a grid that their feet stand in. */
#ifndef LDG_TREAD_H
#define LDG_TREAD_H

#include "ledgework_level.h"

#include <glib.h>

#define LDG_TREAD_SQUARE (32 * LDG_PIXEL)

/* For each square, how many laps tread it. */
typedef struct LdgTread LdgTread;

LdgTread *ldg_tread_new(void);
void ldg_tread_free(LdgTread *tread);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTread, ldg_tread_free)

/* Of one track of LdgFrames. */
LdgTread *ldg_tread_of_track(const GArray *track);

/* Sets the count of a square. */
void ldg_tread_mark(LdgTread *tread, LdgPoint feet, int laps);

/* Counts in the squares of `other`, or for a sign of -1 takes them out again. */
void ldg_tread_add(LdgTread *tread, const LdgTread *other, int sign);

/* How many laps tread there, or within `room` to either side: at most a square. It allows for
 * bodies of other widths, which stand higher or lower on a slope. */
int ldg_tread_laps_at(const LdgTread *tread, LdgPoint feet, LdgFixed room);

/* The squares that at least so many laps tread. */
uint32_t ldg_tread_count(const LdgTread *tread, int laps);

#endif
