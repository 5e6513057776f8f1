#include "crowd.h"

#define WALKED_PERCENT 50 /* of a lap's time: the rest goes in waits, and on the way back */

struct LdgCrowd {
    LdgTread *all;
    GHashTable *treads; /* from a pointer to a character's id, to its LdgTread */
    GArray *rivals;     /* LdgRival */
    GArray *rival_ids;  /* LdgId, for each of those */
};

LdgTread *ldg_character_tread(const LdgSurvey *survey, const LdgItem *character)
{
    g_autoptr(GArray) track = ldg_survey_track(survey, character, NULL);
    return track ? ldg_tread_of_track(track) : NULL;
}

static LdgFixed ground_wanted(const LdgWishes *wishes, const LdgMover *mover)
{
    int64_t pace = wishes->gait == LDG_GAIT_RUN ? mover->run_stride : mover->walk_stride;
    int64_t ground = pace * ldg_seconds_to_ticks(wishes->seconds) * WALKED_PERCENT / 100;
    if (wishes->style == LDG_STYLE_ROAM)
        ground = MIN(ground, 2 * (int64_t)wishes->radius);
    return wishes->style == LDG_STYLE_SENTRY ? 0 : ldg_clamp(ground, 0, LDG_WORLD_EXTENT);
}

/* Gives the one square that it is sure to tread. That counts as shared already, since guards that
 * start in a heap can only get out over each other's starts. */
static LdgTread *add_rival(LdgCrowd *crowd, const LdgSurvey *survey, const LdgItem *character)
{
    LdgTread *tread = ldg_tread_new();
    LdgMover mover;
    LdgBody body;
    if (!ldg_character_mover(survey->document, character, &mover, NULL) ||
        ldg_mover_place(&mover, ldg_survey_scene(survey), character->transform.position, &body) !=
            LDG_FOOTING_FOUND)
        return tread;
    LdgWishes wishes = ldg_character_wishes(survey->document, character);
    LdgRival rival = {body.position, ground_wanted(&wishes, &mover)};
    g_array_append_val(crowd->rivals, rival);
    g_array_append_val(crowd->rival_ids, character->id);
    ldg_tread_mark(tread, body.position, 2);
    return tread;
}

static void add(LdgCrowd *crowd, const LdgSurvey *survey, const LdgItem *character, bool keeps_lap)
{
    LdgTread *tread = keeps_lap ? ldg_character_tread(survey, character) : NULL;
    if (!tread)
        tread = add_rival(crowd, survey, character);
    ldg_tread_add(crowd->all, tread, 1);
    g_hash_table_insert(crowd->treads, g_memdup2(&character->id, sizeof character->id), tread);
}

LdgCrowd *ldg_crowd_new(const LdgSurvey *survey, bool keeps_laps)
{
    LdgCrowd *crowd = g_new(LdgCrowd, 1);
    crowd->all = ldg_tread_new();
    crowd->rivals = g_array_new(FALSE, FALSE, sizeof(LdgRival));
    crowd->rival_ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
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
    g_array_unref(crowd->rivals);
    g_array_unref(crowd->rival_ids);
    ldg_tread_free(crowd->all);
    g_free(crowd);
}

static void take_out(LdgCrowd *crowd, LdgId character)
{
    const LdgTread *tread = g_hash_table_lookup(crowd->treads, &character);
    if (tread)
        ldg_tread_add(crowd->all, tread, -1);
    g_hash_table_remove(crowd->treads, &character);
    for (guint i = crowd->rivals->len; i-- > 0;) {
        if (g_array_index(crowd->rival_ids, LdgId, i) == character) {
            g_array_remove_index(crowd->rivals, i);
            g_array_remove_index(crowd->rival_ids, i);
        }
    }
}

void ldg_crowd_leave(LdgCrowd *crowd, LdgId character, LdgWish *wish)
{
    take_out(crowd, character);
    wish->crowd = g_hash_table_size(crowd->treads) > 0 ? crowd->all : NULL;
    wish->rivals = (const LdgRival *)(void *)crowd->rivals->data;
    wish->rival_count = crowd->rivals->len;
}

void ldg_crowd_join(LdgCrowd *crowd, const LdgSurvey *survey, const LdgItem *character)
{
    take_out(crowd, character->id);
    add(crowd, survey, character, true);
}
