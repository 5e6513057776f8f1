/* All that one character can do in one playthrough of a level with pickups: where it can get, with
 * what in hand, and what it can still do from there. docs/keys.md has the rules. */
#ifndef LDG_QUEST_H
#define LDG_QUEST_H

#include "document.h"
#include "verdict.h"

/* Rooms and exits that are gone through, and ticks that are played. */
#define LDG_QUEST_WORK 40000000

/* Its answers never change, and any thread may ask for them. */
typedef struct LdgQuest LdgQuest;

typedef struct {
    const LdgDocument *document;
    const LdgReach *reach;   /* with every door shut */
    const LdgQuest *earlier; /* of any document, or NULL. It changes only how long it takes */
    int64_t work;            /* its budget; 0 for LDG_QUEST_WORK */
} LdgQuestRequest;

/* Whether it has a pickup, or a marker that needs another. */
bool ldg_document_has_pickups(const LdgDocument *document);

/* Whether it is a pickup, or another needs it. */
bool ldg_document_follows_marker(const LdgDocument *document, const LdgItem *marker);

/* It borrows the document and the reach. Fails only when cancelled. */
LdgQuest *ldg_quest_new(const LdgQuestRequest *request, const LdgProgress *progress,
                        GError **error);
void ldg_quest_free(LdgQuest *quest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgQuest, ldg_quest_free)

/* Whether no budget ran out, so that what it did not get to is surely out of reach. */
bool ldg_quest_is_complete(const LdgQuest *quest);

/* Whether it left combinations of pickups untried. */
bool ldg_quest_is_cut_short(const LdgQuest *quest);

/* What to change in a level whose quest is not complete, as a phrase. */
char *ldg_quest_dup_advice(const LdgQuest *quest);

/* The sets of pickups that it went through, and the movements that those gave. */
uint32_t ldg_quest_count_combinations(const LdgQuest *quest);
uint32_t ldg_quest_count_movements(const LdgQuest *quest);

/* Whether one who started on the ground there would fare just the same. */
bool ldg_quest_might_start_at(const LdgQuest *quest, LdgPoint place);

/* Whether some playthrough takes that marker. */
bool ldg_quest_takes(const LdgQuest *quest, LdgId marker);

#endif
