#include "crowd.h"

#define HOME (160 * LDG_PIXEL) /* to either side of a start */

struct LdgCrowd {
    LdgTread *all;
    GHashTable *treads; /* from a pointer to a character's id, to its LdgTread */
};

LdgTread *ldg_character_tread(const LdgSurvey *survey, const LdgItem *character)
{
    g_autoptr(GArray) track = ldg_survey_track(survey, character, NULL);
    return track ? ldg_tread_of_track(track) : NULL;
}

static LdgTread *tread_at_home(const LdgSurvey *survey, const LdgItem *character)
{
    LdgTread *tread = ldg_tread_new();
    LdgMover mover;
    LdgBody body;
    if (!ldg_character_mover(survey->document, character, &mover, NULL) ||
        ldg_mover_place(&mover, ldg_survey_scene(survey), character->transform.position, &body) !=
            LDG_FOOTING_FOUND)
        return tread;
    for (LdgFixed x = -HOME; x <= HOME; x += LDG_TREAD_SQUARE)
        for (LdgFixed y = -LDG_TREAD_SQUARE; y <= LDG_TREAD_SQUARE; y += LDG_TREAD_SQUARE)
            ldg_tread_mark(tread, (LdgPoint){body.position.x + x, body.position.y + y});
    return tread;
}

static void add(LdgCrowd *crowd, const LdgSurvey *survey, const LdgItem *character, bool keeps_lap)
{
    LdgTread *tread = keeps_lap ? ldg_character_tread(survey, character) : NULL;
    if (!tread)
        tread = tread_at_home(survey, character);
    ldg_tread_add(crowd->all, tread, 1);
    g_hash_table_insert(crowd->treads, g_memdup2(&character->id, sizeof character->id), tread);
}

LdgCrowd *ldg_crowd_new(const LdgSurvey *survey, bool keeps_laps)
{
    LdgCrowd *crowd = g_new(LdgCrowd, 1);
    crowd->all = ldg_tread_new();
    crowd->treads =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)ldg_tread_free);
    g_autoptr(GPtrArray) characters = ldg_document_list_items(survey->document, LDG_ITEM_CHARACTER);
    for (guint i = 0; i < characters->len; i++) {
        const LdgItem *character = characters->pdata[i];
        if (character->character->patrol.enabled)
            add(crowd, survey, character, keeps_laps);
    }
    return crowd;
}

void ldg_crowd_free(LdgCrowd *crowd)
{
    g_hash_table_unref(crowd->treads);
    ldg_tread_free(crowd->all);
    g_free(crowd);
}

const LdgTread *ldg_crowd_leave(LdgCrowd *crowd, LdgId character)
{
    const LdgTread *tread = g_hash_table_lookup(crowd->treads, &character);
    if (tread)
        ldg_tread_add(crowd->all, tread, -1);
    g_hash_table_remove(crowd->treads, &character);
    return g_hash_table_size(crowd->treads) > 0 ? crowd->all : NULL;
}

void ldg_crowd_join(LdgCrowd *crowd, const LdgSurvey *survey, const LdgItem *character)
{
    ldg_crowd_leave(crowd, character->id);
    add(crowd, survey, character, true);
}
