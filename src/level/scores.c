#include "scores.h"

#include "fixed.h"
#include "level_build.h"
#include "movement.h"
#include "score.h"

#include <string.h>

/* A score, with all that it was made from. Counted. */
typedef struct {
    LdgScore *score;
    LdgItem *item;
    LdgArt *art;
    LdgMovement movement;
    LdgFrame *track;
    uint32_t track_ticks;
    bool aims;
    LdgPoint target;
} Entry;

struct LdgScores {
    GMutex lock;
    GHashTable *latest; /* from a character's LdgItem to its Entry; never changed, only replaced */
};

static void clear_entry(void *data)
{
    Entry *entry = data;
    ldg_release(NULL, entry->score);
    ldg_item_unref(entry->item);
    ldg_art_unref(entry->art);
    g_free(entry->track);
}

static void unref_entry(void *entry)
{
    g_atomic_rc_box_release_full(entry, clear_entry);
}

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, unref_entry);
}

LdgScores *ldg_scores_new(void)
{
    LdgScores *scores = g_atomic_rc_box_new0(LdgScores);
    g_mutex_init(&scores->lock);
    scores->latest = new_table();
    return scores;
}

LdgScores *ldg_scores_ref(LdgScores *scores)
{
    return g_atomic_rc_box_acquire(scores);
}

static void clear_scores(void *data)
{
    LdgScores *scores = data;
    g_hash_table_unref(scores->latest);
    g_mutex_clear(&scores->lock);
}

void ldg_scores_unref(LdgScores *scores)
{
    g_atomic_rc_box_release_full(scores, clear_scores);
}

static GHashTable *dup_latest(LdgScores *scores)
{
    g_mutex_lock(&scores->lock);
    GHashTable *latest = g_hash_table_ref(scores->latest);
    g_mutex_unlock(&scores->lock);
    return latest;
}

static void set_latest(LdgScores *scores, GHashTable *table)
{
    g_mutex_lock(&scores->lock);
    GHashTable *old = scores->latest;
    scores->latest = g_hash_table_ref(table);
    g_mutex_unlock(&scores->lock);
    g_hash_table_unref(old);
}

static bool serves(const Entry *entry, const LdgCharacter *character, const LdgArt *art)
{
    return entry && entry->art->animation == art->animation && entry->aims == character->aims &&
           ldg_point_equal(entry->target, character->target) &&
           ldg_movement_compare(&entry->movement, &character->movement) == 0 &&
           entry->track_ticks == character->track_ticks &&
           memcmp(entry->track, character->track, entry->track_ticks * sizeof(LdgFrame)) == 0;
}

static Entry *new_entry(const LdgItem *item, const LdgCharacter *character, const LdgArt *art)
{
    Entry *entry = g_atomic_rc_box_new(Entry);
    *entry = (Entry){ldg_score_new(character, character->track[0], NULL),
                     ldg_item_ref(item),
                     ldg_art_ref(art),
                     character->movement,
                     g_memdup2(character->track, character->track_ticks * sizeof(LdgFrame)),
                     character->track_ticks,
                     character->aims,
                     character->target};
    if (!entry->score)
        g_error("no memory for a score");
    return entry;
}

GHashTable *ldg_level_lend_scores(LdgLevel *level, const LdgDocument *document,
                                  const GPtrArray *arts)
{
    GHashTable *table = new_table();
    if (level->contents.character_count == 0)
        return table;
    g_autoptr(GHashTable) earlier = dup_latest(document->scores);
    g_autoptr(GPtrArray) items = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    for (uint32_t i = 0; i < items->len; i++) {
        LdgCharacter *character = (LdgCharacter *)&level->contents.characters[i];
        if (character->track_ticks == 0)
            continue;
        const LdgArt *art = arts->pdata[character->animation - level->animations];
        Entry *entry = g_hash_table_lookup(earlier, items->pdata[i]);
        entry = serves(entry, character, art) ? g_atomic_rc_box_acquire(entry)
                                              : new_entry(items->pdata[i], character, art);
        g_hash_table_insert(table, entry->item, entry);
        character->score = entry->score;
    }
    set_latest(document->scores, table);
    return table;
}
