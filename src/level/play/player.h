/* Whom a designer plays, and from where. */
#ifndef LDG_PLAYER_H
#define LDG_PLAYER_H

#include "art.h"
#include "document.h"

/* With neither field, or with what a document lacks, it has the default movement and figure. */
typedef struct {
    LdgId character;  /* whose place it takes, and whose goals it has; or 0 */
    const char *kind; /* interned: a kind to play in the place of the character's own; or NULL */
} LdgPlayer;

typedef struct {
    bool has_chases;  /* it is played in a level from ldg_document_compile_for_chases() */
    bool has_pickups; /* it starts with all but those that change its kind */
} LdgPlayRules;

/* How a playthrough begins. */
typedef struct {
    LdgPlayer player;
    LdgPoint place;
    int64_t tick;  /* the level's */
    bool is_exact; /* it stands just there, as a route does. Otherwise it is let go there */
    LdgPlayRules rules;
} LdgPlayStart;

/* The character that is most likely the game's own player, or NULL if there are none: one that is
 * named so, or has markers to get to, or does not patrol. */
const LdgItem *ldg_document_guess_hero(const LdgDocument *document);

/* Where the level is played from: the character's place, or else a marker named "start", "spawn" or
 * "player". False if it has neither. */
bool ldg_player_find_start(const LdgDocument *document, LdgPlayer player, LdgPoint *place);

/* The one whose place it takes, or NULL. */
const LdgItem *ldg_player_find_character(const LdgDocument *document, LdgPlayer player);

/* The place of that one's layer, or else of the front one without parallax. */
uint32_t ldg_player_find_layer(const LdgDocument *document, LdgPlayer player);

/* The place of the kind that it plays as, or LDG_NO_INDEX. */
uint32_t ldg_player_find_kind(const LdgDocument *document, LdgPlayer player);

LdgMovement ldg_player_movement(const LdgDocument *document, LdgPlayer player);

/* As a game would have it, without a lap. It borrows from the document, and from `*art`, which the
 * caller gets. */
LdgCharacter ldg_player_make_character(const LdgDocument *document, LdgPlayer player, LdgArt **art);

/* The LdgItems of the markers that it has to get to. The array lends them. */
GPtrArray *ldg_player_list_goals(const LdgDocument *document, LdgPlayer player);

#endif
