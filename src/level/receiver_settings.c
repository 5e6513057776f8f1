#include "receiver_settings.h"

#include "overrides.h"
#include "receiver_edits.h"

#define IS(setting, member) ((setting)->field.offset == offsetof(LdgReceiver, member))

/* `record` is where those fields lie in a receiver. */
static void add_table(GArray *all, const char *prefix, const LdgField *fields, size_t record)
{
    for (const LdgField *field = fields; field->name; field++) {
        if (field->type == LDG_FIELD_PART || field->type == LDG_FIELD_PROPERTIES)
            continue;
        LdgSetting setting = {.key = g_strconcat(prefix, field->name, NULL),
                              .source = LDG_SOURCE_DEFINITION,
                              .field = *field};
        setting.field.offset += record;
        g_array_append_val(all, setting);
    }
}

GArray *ldg_receiver_settings_list(void)
{
    GArray *all = ldg_settings_new();
    add_table(all, "receiver.", ldg_receiver_fields, 0);
    add_table(all, "puff.", ldg_puff_fields, offsetof(LdgReceiver, puff));
    add_table(all, "coat.", ldg_coat_fields, offsetof(LdgReceiver, coat));
    return all;
}

/* LDG_OVERRIDE_COUNT if no level can override it. */
static LdgOverride override_of(const LdgSetting *setting)
{
    LdgOverride which = 0;
    while (which < LDG_OVERRIDE_COUNT && ldg_override_fields[which].offset != setting->field.offset)
        which++;
    return which;
}

static bool applies(const LdgReceiver *receiver, const LdgSetting *setting)
{
    if (g_str_has_prefix(setting->key, "puff."))
        return receiver->puff.count || IS(setting, puff.count);
    if (IS(setting, coat.texture_size))
        return receiver->coat.texture != NULL;
    return (receiver->coat.color & 0xff) || !(IS(setting, coat.feather) || IS(setting, coat.depth));
}

LdgReading ldg_receiver_read(const LdgReceiver *receiver, const LdgSetting *setting)
{
    LdgReading reading = {.applies = applies(receiver, setting),
                          .is_overridden = ldg_receiver_overrides(receiver, override_of(setting)),
                          .value = ldg_setting_load(setting, receiver)};
    if (IS(setting, color))
        reading.value.numbers[0] = ldg_receiver_overlay_color(receiver);
    return reading;
}

/* A texture would not show under a clear colour, and white was only there to let one show. */
static void suit_texture(LdgCoating *coat, LdgPoint picture_size)
{
    if (coat->texture)
        coat->texture_size = picture_size;
    if (coat->texture && !(coat->color & 0xff))
        coat->color = LDG_WHITE;
    else if (!coat->texture && (coat->color | 0xff) == LDG_WHITE)
        coat->color = 0;
}

bool ldg_edit_set_in_receiver(LdgEdit *edit, uint32_t index, const LdgSetting *setting, int part,
                              LdgSettingValue value, GError **error)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    LdgSettingValue now = ldg_setting_load(setting, ldg_document_receiver(document, index));
    if (now.numbers[part] == value.numbers[part] && g_strcmp0(now.text, value.text) == 0)
        return true;
    LdgPoint picture_size;
    if (!ldg_setting_check(setting, part, value, document, &picture_size, error))
        return false;
    LdgReceiver *receiver = ldg_edit_receiver(edit, index);
    if (receiver->library && override_of(setting) < LDG_OVERRIDE_COUNT)
        ldg_receiver_override(receiver, override_of(setting));
    ldg_setting_store(setting, part, value, receiver);
    if (IS(setting, coat.texture))
        suit_texture(&receiver->coat, picture_size);
    return true;
}

void ldg_edit_reset_in_receiver(LdgEdit *edit, uint32_t receiver, const LdgSetting *setting)
{
    LdgOverride which = override_of(setting);
    if (ldg_receiver_overrides(ldg_document_receiver(ldg_edit_peek(edit), receiver), which))
        ldg_receiver_inherit(ldg_edit_receiver(edit, receiver), which);
}
