#include "messages.h"
#include "settings.h"

#define TYPE(name) (1U << LDG_ITEM_##name)
#define EVERY_TYPE ((1U << LDG_ITEM_TYPE_COUNT) - 1)

/* By LdgBackgroundStyle. */
static const char *const styles[] = {"none", "color", "gradient", NULL};

static LdgSetting *add(GArray *settings, const char *prefix, LdgSettingSource source,
                       uint32_t types, LdgField field)
{
    LdgSetting setting = {g_strconcat(prefix, field.name, NULL), source, field, types, {0}, 0};
    g_array_append_val(settings, setting);
    return &g_array_index(settings, LdgSetting, settings->len - 1);
}

static bool is_plain(const LdgField *field)
{
    return field->type != LDG_FIELD_PART && field->type != LDG_FIELD_ID &&
           field->type != LDG_FIELD_PROPERTIES;
}

static void add_table(GArray *settings, const char *prefix, LdgSettingSource source, uint32_t types,
                      const LdgField *fields)
{
    for (const LdgField *field = fields; field->name; field++)
        if (is_plain(field))
            add(settings, prefix, source, types, *field);
}

/* Types that have a field of one name share its setting. */
static void add_of_type(GArray *settings, LdgSettingSource source, LdgItemType type,
                        const LdgField *fields)
{
    for (const LdgField *field = fields; field->name; field++) {
        if (!is_plain(field))
            continue;
        LdgSetting *shared = NULL;
        for (uint32_t i = 0; i < settings->len; i++) {
            LdgSetting *other = &g_array_index(settings, LdgSetting, i);
            if (other->source == source && other->field.type == field->type &&
                g_str_equal(other->key, field->name))
                shared = other;
        }
        shared = shared ? shared : add(settings, "", source, 0, *field);
        shared->types |= 1U << type;
        shared->offsets[type] = field->offset;
    }
}

static void clear_setting(void *setting)
{
    g_free(((LdgSetting *)setting)->key);
}

static LdgField choice_of(const char *name, const char *const *choices)
{
    return (LdgField){.name = name, .type = LDG_FIELD_CHOICE, .choices = choices};
}

GArray *ldg_settings_new(void)
{
    GArray *settings = g_array_new(FALSE, FALSE, sizeof(LdgSetting));
    g_array_set_clear_func(settings, clear_setting);
    return settings;
}

GArray *ldg_settings_list(uint32_t receiver_count)
{
    GArray *all = ldg_settings_new();
    add_table(all, "level.", LDG_SOURCE_LEVEL, 0, ldg_level_fields);
    add(all, "background.", LDG_SOURCE_BACKGROUND_STYLE, 0, choice_of("style", styles));
    add(all, "background.", LDG_SOURCE_BACKGROUND_COLOR, 0,
        (LdgField){.name = "color", .type = LDG_FIELD_COLOR});
    add_table(all, "background.", LDG_SOURCE_BACKGROUND, 0, ldg_background_fields);

    for (LdgItemType type = 0; type < LDG_ITEM_TYPE_COUNT; type++) {
        add_of_type(all, LDG_SOURCE_ITEM, type, ldg_item_classes[type].common);
        add_of_type(all, LDG_SOURCE_OWN, type, ldg_item_classes[type].own);
    }
    add(all, "", LDG_SOURCE_LAYER, EVERY_TYPE, choice_of("layer", NULL));
    add(all, "", LDG_SOURCE_MODEL, TYPE(OBJECT) | TYPE(DECAL), choice_of("model", NULL));
    add(all, "", LDG_SOURCE_KIND, TYPE(CHARACTER), choice_of("kind", NULL));
    LdgField size = ldg_point_field;
    size.name = "size";
    size.least = 0;
    add(all, "object.", LDG_SOURCE_SIZE, TYPE(OBJECT) | TYPE(DECAL), size);
    add(all, "decal.", LDG_SOURCE_FALLS_ON, TYPE(DECAL), choice_of("receiver", NULL));
    add_table(all, "patrol.", LDG_SOURCE_PATROL, TYPE(CHARACTER), ldg_patrol_fields);
    for (uint32_t i = 0; i < LDG_WISH_COUNT; i++)
        add(all, "patrol.", LDG_SOURCE_WISH, TYPE(CHARACTER), ldg_wish_fields[i])->index = i;
    for (uint32_t i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        LdgField field = ldg_field_of_movement(&ldg_movement_fields[i]);
        add(all, "movement.", LDG_SOURCE_MOVEMENT, TYPE(CHARACTER), field)->index = i;
    }
    LdgField receives = {.name = "receives", .type = LDG_FIELD_SWITCH};
    for (uint32_t i = 0; i < receiver_count; i++)
        add(all, "", LDG_SOURCE_RECEIVER, TYPE(POLYGON) | TYPE(OBJECT), receives)->index = i;
    return all;
}

static GStrv name_grounds(const GPtrArray *receivers)
{
    GStrv names = g_new0(char *, receivers->len + 2);
    names[0] = g_strdup(_("Any Ground"));
    for (uint32_t i = 0; i < receivers->len; i++)
        names[i + 1] = g_strdup(((const LdgReceiver *)receivers->pdata[i])->name);
    return names;
}

GStrv ldg_setting_dup_names(const LdgSetting *setting, const LdgDocument *document)
{
    if (setting->source == LDG_SOURCE_FALLS_ON)
        return name_grounds(document->receivers);
    const GPtrArray *named = setting->source == LDG_SOURCE_MODEL   ? document->models
                             : setting->source == LDG_SOURCE_KIND  ? document->kinds
                             : setting->source == LDG_SOURCE_LAYER ? document->layers
                                                                   : NULL;
    GStrv names = named ? g_new0(char *, named->len + 1) : NULL;
    for (uint32_t i = 0; named && i < named->len; i++) {
        const void *record = g_ptr_array_index(named, i);
        const char *name = named == document->models  ? ((const LdgModel *)record)->name
                           : named == document->kinds ? ((const LdgKind *)record)->name
                                                      : ((const LdgDocumentLayer *)record)->name;
        names[i] = g_strdup(name ? name : _("Unnamed layer"));
    }
    return names;
}
