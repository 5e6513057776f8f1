/* What is wrong with a level. docs/problems.md has the rules. */
#ifndef LDG_FINDINGS_H
#define LDG_FINDINGS_H

#include "document.h"

/* In the order in which findings are listed. */
typedef enum {
    LDG_RULE_BURIED,
    LDG_RULE_NO_FOOTING,
    LDG_RULE_CLASHING_WISHES,
    LDG_RULE_IMPOSSIBLE_PATROL,
    LDG_RULE_STALE_PATROL,
    LDG_RULE_UNMET_WISH,
    LDG_RULE_DOOR_WITHOUT_KEY,
    LDG_RULE_KEY_WITHOUT_DOOR,
    LDG_RULE_LOCKED_KEY,
    LDG_RULE_UNREACHABLE,
    LDG_RULE_TRAP,
    LDG_RULE_SHORTCUT,
    LDG_RULE_UNDECIDED,
    LDG_RULE_EMPTY_STEP,
    LDG_RULE_MISSING_FILE,
    LDG_RULE_BAD_ANIMATION,
    LDG_RULE_MISSING_CLIP,
    LDG_RULE_UNSUPPORTED,
    LDG_RULE_TOO_MUCH_PAINT,
} LdgRule;

/* As the command prints it: "stale-patrol". */
const char *ldg_rule_name(LdgRule rule);

/* Translated, for a heading: "Broken Patrol". */
const char *ldg_rule_title(LdgRule rule);

/* Whether repairing the item's patrol can mend it. */
static inline bool ldg_rule_is_repairable(LdgRule rule)
{
    return rule == LDG_RULE_STALE_PATROL || rule == LDG_RULE_UNMET_WISH;
}

/* Whether there is a playthrough that shows it: see proof.h. */
static inline bool ldg_rule_has_route(LdgRule rule)
{
    return rule == LDG_RULE_LOCKED_KEY || rule == LDG_RULE_TRAP || rule == LDG_RULE_SHORTCUT;
}

typedef struct {
    LdgRule rule;
    LdgId item;      /* the one to look at; 0 for the level, or a file that no item uses */
    LdgId character; /* the one concerned, or 0 */
    LdgId marker;    /* the first one concerned, or 0 */
    LdgId pickup;    /* that a shortcut does without, or that a trap is sprung by; or 0 */
    guint loss;      /* of a trap in a level with pickups: which of its marker's it is */
    LdgPoint place;  /* where to look, if it has an item */
    char *path;      /* of the file concerned, as the level has it; otherwise NULL */
    char *message;   /* translated plain text on one line, which names the items */
} LdgFinding;

/* An array of LdgFindings, which it clears. */
GArray *ldg_findings_new(void);

/* Copies the path, and makes the message. */
void ldg_findings_add(GArray *findings, LdgFinding finding, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void ldg_findings_add_all(GArray *findings, const GArray *others);

/* An item's label, fit for a message. */
char *ldg_item_dup_mention(const LdgItem *item);

#endif
