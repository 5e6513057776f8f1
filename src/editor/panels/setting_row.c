#include "setting_row.h"

#include "messages.h"
#include "setting_labels.h"

#include <math.h>

const char *ldg_setting_get_label(const LdgSetting *setting, const LdgDocument *document)
{
    if (setting->source == LDG_SOURCE_RECEIVER)
        return ((LdgReceiver *)g_ptr_array_index(document->receivers, setting->index))->name;
    const LdgSettingLabel *label = ldg_find_setting_label(setting->key);
    return label ? _(label->label) : setting->field.name;
}

static LdgRow *new_choice(const char *label, const char *tip, const char *const *choices)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; choices && *choices; choices++) {
        const char *name = ldg_find_choice_label(*choices);
        g_ptr_array_add(names, (void *)(name ? _(name) : *choices));
    }
    g_ptr_array_add(names, NULL);
    return ldg_row_new_choice(label, tip, (const char *const *)names->pdata);
}

void ldg_row_add_movement_slider(LdgRow *row, const char *key)
{
    static const struct {
        const char *key;
        double usual_most;
    } sliders[] = {
        {"movement.run_speed", 600}, {"movement.step_height", 48}, {"movement.jump_height", 300},
        {"movement.gravity", 4000},  {"movement.max_fall", 800},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sliders); i++)
        if (g_str_equal(key, sliders[i].key))
            ldg_row_add_slider(row, sliders[i].usual_most);
}

static LdgRow *new_number(const char *label, const char *tip, const LdgSetting *setting)
{
    LdgRow *row = ldg_row_new_number(label, tip, ldg_row_range_of_field(&setting->field));
    if (ldg_setting_may_be_unlimited(setting))
        ldg_row_allow_unlimited(row);
    ldg_row_add_movement_slider(row, setting->key);
    return row;
}

LdgRow *ldg_setting_row_new(const LdgSetting *setting, const LdgDocument *document)
{
    const LdgSettingLabel *known = ldg_find_setting_label(setting->key);
    const char *label = ldg_setting_get_label(setting, document);
    const char *tip = known ? _(known->tip) : NULL;
    switch (setting->field.type) {
    case LDG_FIELD_TEXT:
        return ldg_row_new_text(label, tip);
    case LDG_FIELD_PATH:
        return ldg_row_new_picture(label, tip);
    case LDG_FIELD_SWITCH:
        return ldg_row_new_switch(label, tip);
    case LDG_FIELD_PAIR:
        return ldg_row_new_pair(label, tip, ldg_row_range_of_field(&setting->field));
    case LDG_FIELD_COLOR:
    case LDG_FIELD_FILL:
        return ldg_row_new_color(label, tip);
    case LDG_FIELD_CHOICE:
        return new_choice(label, tip, setting->field.choices);
    default:
        return new_number(label, tip, setting);
    }
}

static double one_of(const LdgSetting *setting)
{
    return MAX(setting->field.one, 1); /* a seed has no unit */
}

static void show_value(LdgRow *row, const LdgSetting *setting, int part, LdgSettingValue value)
{
    int64_t number = value.numbers[part];
    switch (setting->field.type) {
    case LDG_FIELD_TEXT:
    case LDG_FIELD_PATH:
        ldg_row_set_text(row, value.text);
        break;
    case LDG_FIELD_SWITCH:
        ldg_row_set_switch(row, number != 0);
        break;
    case LDG_FIELD_COLOR:
    case LDG_FIELD_FILL:
        ldg_row_set_color(row, (LdgColor)number);
        break;
    case LDG_FIELD_CHOICE:
        ldg_row_set_choice(row, (uint32_t)number);
        break;
    default:
        ldg_row_set_number(row, part,
                           number == LDG_NO_LIMIT && ldg_setting_may_be_unlimited(setting)
                               ? HUGE_VAL
                               : (double)number / one_of(setting));
    }
}

void ldg_setting_row_show(LdgRow *row, const LdgSetting *setting, const LdgDocument *document,
                          const LdgReading *reading)
{
    g_auto(GStrv) names = ldg_setting_dup_names(setting, document);
    if (names)
        ldg_row_set_choices(row, (const char *const *)names);
    for (int part = 0; part < (setting->field.type == LDG_FIELD_PAIR ? 2 : 1); part++) {
        if (reading->is_mixed[part])
            ldg_row_set_mixed(row, part);
        else
            show_value(row, setting, part, reading->value);
    }
    ldg_row_set_overridden(row, reading->is_overridden);
    ldg_row_set_note(row, reading->is_undone_by_parallax
                              ? _("Nothing collides in a layer with parallax.")
                              : NULL);
}

static int64_t get_number(LdgRow *row, const LdgSetting *setting, int part)
{
    switch (setting->field.type) {
    case LDG_FIELD_SWITCH:
        return ldg_row_get_switch(row);
    case LDG_FIELD_COLOR:
    case LDG_FIELD_FILL:
        return ldg_row_get_color(row);
    case LDG_FIELD_CHOICE:
        return ldg_row_get_choice(row);
    default: {
        double number = ldg_row_get_number(row, part);
        return isinf(number) ? LDG_NO_LIMIT : llround(number * one_of(setting));
    }
    }
}

LdgSettingValue ldg_setting_row_get(LdgRow *row, const LdgSetting *setting, int part)
{
    LdgSettingValue value = {0};
    if (setting->field.type == LDG_FIELD_TEXT || setting->field.type == LDG_FIELD_PATH)
        value.text = ldg_row_get_text(row);
    else
        value.numbers[part] = get_number(row, setting, part);
    return value;
}
