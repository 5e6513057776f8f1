/* What each part of a map is to a character. docs/importing.md has their file. */
#ifndef LDG_MAP_RULES_H
#define LDG_MAP_RULES_H

#include "map.h"

/* The first five are the LdgCollisions. */
typedef enum {
    LDG_ROLE_SOLID,
    LDG_ROLE_ONE_WAY,
    LDG_ROLE_HAZARD,
    LDG_ROLE_LADDER,
    LDG_ROLE_SCENERY,
    LDG_ROLE_MARKER,
    LDG_ROLE_CHARACTER,
    LDG_ROLE_PLAYER,
    LDG_ROLE_AUTO, /* it says nothing, and leaves that to other rules */
    LDG_ROLE_COUNT,
} LdgRole;

/* As a file has it, and translated for a list. */
extern const char *const ldg_role_words[LDG_ROLE_COUNT + 1];
const char *ldg_role_title(LdgRole role);

static inline bool ldg_role_collides(LdgRole role)
{
    return role < LDG_ROLE_SCENERY;
}

static inline bool ldg_role_has_kind(LdgRole role)
{
    return role == LDG_ROLE_CHARACTER || role == LDG_ROLE_PLAYER;
}

typedef enum {
    LDG_SUBJECT_LAYER,
    LDG_SUBJECT_VALUE, /* of an IntGrid */
    LDG_SUBJECT_TYPE,
    LDG_SUBJECT_PROPERTY, /* "name" for a switch that is on, or else "name=value" */
    LDG_SUBJECT_TILE,
    LDG_SUBJECT_COUNT,
} LdgSubject;

typedef struct {
    LdgSubject subject;
    char *name;
    LdgRole role;
    char *kind; /* of its characters; NULL for one that is named for their type */
    bool is_guess;
    uint32_t count;  /* of the cells and the things that have it */
    uint32_t cell;   /* a tile that shows it, or 0 */
    char *id;        /* or NULL: what the source still knows it by when it is renamed */
    bool is_dormant; /* the map lacks it for now */
} LdgMapRule;

typedef struct {
    char *level;      /* of an LDtk project, or NULL */
    char *level_id;   /* or NULL */
    int filter;       /* an LdgFilter, or -1 to guess */
    GPtrArray *rules; /* LdgMapRule */
    GHashTable *named[LDG_SUBJECT_COUNT];
} LdgMapRules;

LdgMapRules *ldg_map_rules_new(void);
LdgMapRules *ldg_map_rules_copy(const LdgMapRules *rules);
void ldg_map_rules_free(LdgMapRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgMapRules, ldg_map_rules_free)

/* NULL if there is none, or no name. */
LdgMapRule *ldg_map_rules_find(const LdgMapRules *rules, LdgSubject subject, const char *name);

/* The one that it has, or else a new one that says nothing. */
LdgMapRule *ldg_map_rules_claim(LdgMapRules *rules, LdgSubject subject, const char *name);

/* Takes what `given` says of the subjects that `rules` has. `warnings` gets a translated line for
 * each of the others. */
void ldg_map_rules_apply(LdgMapRules *rules, const LdgMapRules *given, GPtrArray *warnings);

/* The same for those of an earlier import, but for its guesses. They follow their subjects through
 * a new name, and those of the others stay, dormant. */
void ldg_map_rules_recall(LdgMapRules *rules, const LdgMapRules *remembered);

/* Every error begins with `name` and the line. */
LdgMapRules *ldg_map_rules_parse(GBytes *text, const char *name, GError **error);
LdgMapRules *ldg_map_rules_load(const char *path, GError **error);

/* Compact and with the ids, for a level to remember, or with a rule on each line. Tiles that have
 * no role are left out. */
char *ldg_map_rules_print(const LdgMapRules *rules, bool in_lines);

/* A translated line for each role that was guessed for anything. */
GStrv ldg_map_rules_describe_guesses(const LdgMapRules *rules);

/* ---- rules_guess.c ---- */

/* A guess for every subject of the map that `remembered`, which may be NULL, does not have. */
LdgMapRules *ldg_map_guess_rules(const LdgMap *map, const LdgMapRules *remembered);

#endif
