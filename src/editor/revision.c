#include "revision.h"

#include "compile.h"
#include "definition_art.h"
#include "ledgework_sequences.h"

LdgRevision *ldg_revision_new(const LdgDocument *document, LdgPictures *pictures, GError **error)
{
    LdgLevel *level = ldg_document_compile_uncoated(document, error);
    if (!level)
        return NULL;
    g_autoptr(GPtrArray) missing_art = ldg_document_list_missing_art(document);
    LdgRevision *revision = g_atomic_rc_box_new(LdgRevision);
    *revision = (LdgRevision){
        .document = ldg_document_ref(document),
        .level = level,
        .contents = ldg_level_contents(level),
        .characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER),
        .characters_by_id = ldg_id_table_new(),
        .pictures = ldg_pictures_ref(pictures),
        .picture_problems = ldg_pictures_load_all(pictures, ldg_level_contents(level)),
        .misses_art = missing_art->len > 0,
        .art_files = ldg_document_list_art_files(document),
    };
    for (uint32_t i = 0; i < revision->contents->character_count; i++) {
        LdgCharacter *character = (LdgCharacter *)&revision->contents->characters[i];
        g_hash_table_insert(revision->characters_by_id, &character->id, character);
    }
    return revision;
}

LdgRevision *ldg_revision_ref(LdgRevision *revision)
{
    return g_atomic_rc_box_acquire(revision);
}

static void clear_revision(void *data)
{
    LdgRevision *revision = data;
    g_strfreev(revision->picture_problems);
    g_strfreev(revision->art_files);
    ldg_pictures_unref(revision->pictures);
    g_hash_table_unref(revision->characters_by_id);
    g_ptr_array_unref(revision->characters);
    ldg_level_free(revision->level);
    ldg_document_unref(revision->document);
}

void ldg_revision_unref(LdgRevision *revision)
{
    g_atomic_rc_box_release_full(revision, clear_revision);
}

uint32_t ldg_revision_find_character(const LdgRevision *revision, LdgId id)
{
    const LdgCharacter *character = g_hash_table_lookup(revision->characters_by_id, &id);
    return character ? (uint32_t)(character - revision->contents->characters) : LDG_NO_INDEX;
}

bool ldg_revision_moves(const LdgRevision *revision)
{
    uint32_t sequence_count;
    ldg_level_sequences(revision->level, &sequence_count);
    return sequence_count > 0 || revision->contents->character_count > 0 ||
           revision->contents->animated_object_count > 0;
}

LdgPatrolState ldg_revision_patrol_state(const LdgRevision *revision, uint32_t character)
{
    const LdgItem *item = g_ptr_array_index(revision->characters, character);
    if (revision->contents->characters[character].track_ticks > 0)
        return LDG_PATROL_STATE_PLAYS;
    if (!item->character->patrol.enabled)
        return LDG_PATROL_STATE_OFF;
    return item->character->patrol.lap ? LDG_PATROL_STATE_STALE : LDG_PATROL_STATE_MISSING;
}

uint32_t ldg_revision_count_patrols(const LdgRevision *revision, LdgPatrolState state)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < revision->contents->character_count; i++)
        count += ldg_revision_patrol_state(revision, i) == state;
    return count;
}
