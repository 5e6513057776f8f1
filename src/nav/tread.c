#include "tread.h"

#include "fixed.h"

struct LdgTread {
    GHashTable *counts; /* from a square to a number above 0 */
};

/* The world is less than 65,536 squares across. */
static void *square_of(LdgFixed x, LdgFixed y)
{
    guint column = (guint)ldg_div_floor(x, LDG_TREAD_SQUARE) & 0xffff;
    guint row = (guint)ldg_div_floor(y, LDG_TREAD_SQUARE) & 0xffff;
    return GUINT_TO_POINTER(row << 16 | column);
}

LdgTread *ldg_tread_new(void)
{
    LdgTread *tread = g_new(LdgTread, 1);
    tread->counts = g_hash_table_new(NULL, NULL);
    return tread;
}

void ldg_tread_free(LdgTread *tread)
{
    g_hash_table_unref(tread->counts);
    g_free(tread);
}

LdgTread *ldg_tread_of_track(const GArray *track)
{
    LdgTread *tread = ldg_tread_new();
    for (guint i = 0; i < track->len; i++)
        if (g_array_index(track, LdgFrame, i).mode == LDG_MODE_GROUND)
            ldg_tread_mark(tread, g_array_index(track, LdgFrame, i).position, 1);
    return tread;
}

void ldg_tread_mark(LdgTread *tread, LdgPoint feet, int laps)
{
    g_hash_table_insert(tread->counts, square_of(feet.x, feet.y), GINT_TO_POINTER(laps));
}

void ldg_tread_add(LdgTread *tread, const LdgTread *other, int sign)
{
    GHashTableIter squares;
    g_hash_table_iter_init(&squares, other->counts);
    for (void *square, *laps; g_hash_table_iter_next(&squares, &square, &laps);) {
        int count = GPOINTER_TO_INT(g_hash_table_lookup(tread->counts, square)) +
                    sign * GPOINTER_TO_INT(laps);
        if (count > 0)
            g_hash_table_insert(tread->counts, square, GINT_TO_POINTER(count));
        else
            g_hash_table_remove(tread->counts, square);
    }
}

int ldg_tread_laps_at(const LdgTread *tread, LdgPoint feet, LdgFixed room)
{
    const LdgFixed slack = LDG_TREAD_SQUARE / 4;
    int most = 0;
    for (LdgFixed x = feet.x - room; x <= feet.x + room; x += MAX(room, 1))
        for (LdgFixed y = feet.y - slack; y <= feet.y + slack; y += 2 * slack)
            most =
                ldg_max(most, GPOINTER_TO_INT(g_hash_table_lookup(tread->counts, square_of(x, y))));
    return most;
}

uint32_t ldg_tread_count(const LdgTread *tread, int laps)
{
    uint32_t squares = 0;
    GHashTableIter counts;
    g_hash_table_iter_init(&counts, tread->counts);
    for (void *count; g_hash_table_iter_next(&counts, NULL, &count);)
        squares += GPOINTER_TO_INT(count) >= laps;
    return squares;
}
