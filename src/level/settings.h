/* What a form can change of items and of the level, one value at a time and for many items at once:
 * each field of the tables in fields.h, and a few values that are made from several. */
#ifndef LDG_SETTINGS_H
#define LDG_SETTINGS_H

#include "edit.h"
#include "fields.h"

/* Where a setting's value lies. */
typedef enum {
    LDG_SOURCE_LEVEL,
    LDG_SOURCE_BACKGROUND,
    LDG_SOURCE_BACKGROUND_STYLE,
    LDG_SOURCE_BACKGROUND_COLOR,
    LDG_SOURCE_ITEM, /* from here on, an item's */
    LDG_SOURCE_OWN,
    LDG_SOURCE_PATROL,
    LDG_SOURCE_WISH,
    LDG_SOURCE_MOVEMENT,
    LDG_SOURCE_SIZE,
    LDG_SOURCE_MODEL,
    LDG_SOURCE_KIND,
    LDG_SOURCE_FALLS_ON, /* a decal's receiver plus 1, or 0 for none */
    LDG_SOURCE_LAYER,
    LDG_SOURCE_RECEIVER,
    LDG_SOURCE_DEFINITION, /* no item's: a field of a receiver */
} LdgSettingSource;

typedef enum {
    LDG_BACKGROUND_NONE,
    LDG_BACKGROUND_COLOR,
    LDG_BACKGROUND_GRADIENT
} LdgBackgroundStyle;

typedef struct {
    char *key; /* its field's name, after that of any record that holds it: "patrol.lap" */
    LdgSettingSource source;
    LdgField field; /* its type, unit and range. With no `choices`, the level's names are those */
    uint32_t types; /* bit n for items of type n */
    size_t offsets[LDG_ITEM_TYPE_COUNT];
    uint32_t index; /* of the wish, the movement's field or the receiver */
} LdgSetting;

typedef struct {
    int64_t numbers[2]; /* as they are stored */
    const char *text;   /* lent */
} LdgSettingValue;

/* What some items have for a setting. */
typedef struct {
    bool applies; /* to any of them: a texture's offset needs a texture */
    bool is_mixed[2];
    bool is_overridden;         /* in any of them: it replaces that of its model or its kind */
    bool is_undone_by_parallax; /* in any of them: it is a collision that never happens */
    bool is_painted;            /* on any of them: its receiver has strokes or patches */
    LdgSettingValue value;
} LdgReading;

/* An empty array of LdgSettings, which owns their keys. */
GArray *ldg_settings_new(void);

/* Every LdgSetting, for a level with that many receivers. */
GArray *ldg_settings_list(uint32_t receiver_count);

static inline bool ldg_setting_is_of_level(const LdgSetting *setting)
{
    return setting->source < LDG_SOURCE_ITEM;
}

/* Whether it is stepped or dragged through many values, which make one step to undo. */
static inline bool ldg_setting_spins(const LdgSetting *setting)
{
    LdgFieldType type = setting->field.type;
    return type == LDG_FIELD_NUMBER || type == LDG_FIELD_PAIR || type == LDG_FIELD_SEED;
}

/* Whether LDG_NO_LIMIT is a value of it. */
static inline bool ldg_setting_may_be_unlimited(const LdgSetting *setting)
{
    return setting->source == LDG_SOURCE_MOVEMENT &&
           ldg_movement_fields[setting->index].quantity == LDG_QUANTITY_LIMIT;
}

/* The names of the models, the kinds, the layers or what a decal may fall on. NULL for any other
 * setting. */
GStrv ldg_setting_dup_names(const LdgSetting *setting, const LdgDocument *document);

/* Throughout, no items stand for the level, and those that are gone are passed over. */

/* Fills one reading for each setting. */
void ldg_settings_read(const GArray *settings, const LdgDocument *document, LdgIds items,
                       LdgReading *readings);

/* Changes those that it applies to; of a pair, only the number `part`. A picture brings its own
 * size. If it fails, the edit is to be dropped. */
bool ldg_edit_set(LdgEdit *edit, LdgIds items, const LdgSetting *setting, int part,
                  LdgSettingValue value, GError **error);

/* Takes away an override. */
void ldg_edit_reset(LdgEdit *edit, LdgIds items, const LdgSetting *setting);

/* ---- For a setting that is simply a field of `record` ---- */

LdgSettingValue ldg_setting_load(const LdgSetting *setting, const void *record);
void ldg_setting_store(const LdgSetting *setting, int part, LdgSettingValue value, void *record);

/* Whether the value is in range, and a picture can be read. That gives its size. */
bool ldg_setting_check(const LdgSetting *setting, int part, LdgSettingValue value,
                       const LdgDocument *document, LdgPoint *picture_size, GError **error);

#endif
