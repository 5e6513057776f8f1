/* One state of an open level, compiled as a game would get it, but for its coats. It is counted and
 * never changes, so workers may hold one while the window moves on. */
#ifndef LDG_REVISION_H
#define LDG_REVISION_H

#include "document.h"
#include "pictures.h"

typedef struct {
    LdgDocument *document;
    LdgLevel *level;
    const LdgContents *contents;  /* the level's */
    GPtrArray *characters;        /* the document's LdgItem for each of the level's characters */
    GHashTable *characters_by_id; /* from an LdgId to its LdgCharacter */
    LdgPictures *pictures;
    GStrv picture_problems; /* a line for each that is missing or broken */
    bool misses_art;        /* a file of one of its animations */
    GStrv art_files;        /* see ldg_document_list_art_files() */
} LdgRevision;

/* Compiles the document and loads its pictures, which is work for a thread. */
LdgRevision *ldg_revision_new(const LdgDocument *document, LdgPictures *pictures, GError **error);
LdgRevision *ldg_revision_ref(LdgRevision *revision);
void ldg_revision_unref(LdgRevision *revision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgRevision, ldg_revision_unref)

/* Its place among the level's characters, or LDG_NO_INDEX. */
uint32_t ldg_revision_find_character(const LdgRevision *revision, LdgId id);

/* Whether it has a character or animated scenery. */
bool ldg_revision_moves(const LdgRevision *revision);

typedef enum {
    LDG_PATROL_STATE_OFF, /* the character is not meant to patrol */
    LDG_PATROL_STATE_MISSING,
    LDG_PATROL_STATE_STALE,
    LDG_PATROL_STATE_PLAYS,
} LdgPatrolState;

LdgPatrolState ldg_revision_patrol_state(const LdgRevision *revision, uint32_t character);

/* How many characters are in that state. */
uint32_t ldg_revision_count_patrols(const LdgRevision *revision, LdgPatrolState state);

#endif
