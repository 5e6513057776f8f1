/* The areas that a patrol stays in or keeps out of. These edits leave its lap as it is. */
#ifndef LDG_PATROL_AREAS_H
#define LDG_PATROL_AREAS_H

#include "edit.h"

typedef enum {
    LDG_AREA_STAY_IN,
    LDG_AREA_KEEP_OUT,
} LdgAreaRule;

typedef struct {
    const LdgItem *marker; /* lent */
    LdgBox box;
    LdgAreaRule rule;
} LdgPatrolArea;

/* LdgPatrolAreas: first those to stay in. */
GArray *ldg_patrol_list_areas(const LdgDocument *document, const LdgItem *character);

/* Adds a marker, named for the rule, to the character's layer, and gives its id. */
LdgId ldg_edit_draw_area(LdgEdit *edit, LdgId character, LdgBox box, LdgAreaRule rule);

/* Takes the place of any other rule that the character has for that marker. */
void ldg_edit_use_area(LdgEdit *edit, LdgId character, LdgId marker, LdgAreaRule rule);

/* The marker goes too, if it is still as it was drawn and no other character uses it. */
void ldg_edit_drop_area(LdgEdit *edit, LdgId character, LdgId marker);

void ldg_edit_resize_area(LdgEdit *edit, LdgId marker, LdgBox box);

/* The LdgIds of the characters that have a rule for it. */
GArray *ldg_document_area_users(const LdgDocument *document, LdgId marker);

#endif
