/* The row that suits a setting, and the way between its values and the level's. */
#ifndef LDG_SETTING_ROW_H
#define LDG_SETTING_ROW_H

#include "rows.h"
#include "settings.h"

/* Translated, and lent. */
const char *ldg_setting_get_label(const LdgSetting *setting, const LdgDocument *document);

LdgRow *ldg_setting_row_new(const LdgSetting *setting, const LdgDocument *document);
void ldg_setting_row_show(LdgRow *row, const LdgSetting *setting, const LdgDocument *document,
                          const LdgReading *reading);

/* If the setting with that key is one of the numbers that most shape a reach. */
void ldg_row_add_movement_slider(LdgRow *row, const char *key);

/* Of a pair, only the number `part`. The row lends the text. */
LdgSettingValue ldg_setting_row_get(LdgRow *row, const LdgSetting *setting, int part);

#endif
