/* What the inspector calls each setting, and where it puts it. Texts are marked with N_(). */
#ifndef LDG_SETTING_LABELS_H
#define LDG_SETTING_LABELS_H

#include "settings.h"

/* From the top. */
typedef enum {
    LDG_SECTION_MAIN,
    LDG_SECTION_PICKUP,
    LDG_SECTION_BACKGROUND,
    LDG_SECTION_LOOK,
    LDG_SECTION_STRIP,
    LDG_SECTION_PATROL,
    LDG_SECTION_MOVEMENT,
    LDG_SECTION_PROPERTIES,
    LDG_SECTION_RECEIVERS,
    LDG_SECTION_DOOR,
    LDG_SECTION_SEQUENCE,
    LDG_SECTION_EDITING,
    LDG_SECTION_COUNT,
} LdgSection;

typedef struct {
    const char *key;
    LdgSection section;
    const char *label, *tip;
} LdgSettingLabel;

/* They lie in one array, in the order to show them in. NULL if it has none. */
const LdgSettingLabel *ldg_find_setting_label(const char *key);

/* Puts LdgSettings in that order. One that has no label comes last. */
void ldg_sort_settings(GArray *settings);

/* For one of a field's `choices`. NULL if it has none. */
const char *ldg_find_choice_label(const char *choice);

#endif
