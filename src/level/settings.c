#include "settings.h"

#include "convoys.h"
#include "face.h"
#include "messages.h"
#include "model_edits.h"
#include "paint.h"
#include "pickup_edits.h"
#include "polygon_look.h"
#include "receiver_edits.h"
#include "receiver_uses.h"
#include "sheet.h"
#include "wording.h"

#include <stdlib.h>
#include <string.h>

#define MODELS_COLLISION (-1)

/* ---- Reading ---- */

/* Where a setting that is simply a field lies. `item` is NULL for one of the level's. */
static void *locate(const LdgSetting *setting, const LdgDocument *document, const LdgItem *item)
{
    if (!item)
        return ldg_field_in(&setting->field, setting->source == LDG_SOURCE_LEVEL
                                                 ? (const void *)document
                                                 : &document->background);
    if (setting->source == LDG_SOURCE_PATROL)
        return ldg_field_in(&setting->field, &item->character->patrol);
    return (char *)(setting->source == LDG_SOURCE_OWN ? ldg_item_own(item) : item) +
           setting->offsets[item->type];
}

static LdgSettingValue number(int64_t value)
{
    return (LdgSettingValue){.numbers = {value}};
}

static LdgSettingValue load(LdgFieldType type, const void *place)
{
    const int32_t *numbers = place;
    switch (type) {
    case LDG_FIELD_TEXT:
    case LDG_FIELD_PATH:
        return (LdgSettingValue){.text = *(char *const *)place};
    case LDG_FIELD_SWITCH:
        return number(*(const bool *)place);
    case LDG_FIELD_PAIR:
        return (LdgSettingValue){.numbers = {numbers[0], numbers[1]}};
    case LDG_FIELD_NUMBER:
    case LDG_FIELD_CHOICE:
        return number(numbers[0]);
    default:
        return number(*(const uint32_t *)place);
    }
}

LdgSettingValue ldg_setting_load(const LdgSetting *setting, const void *record)
{
    return load(setting->field.type, ldg_field_in(&setting->field, record));
}

static LdgBackgroundStyle style_of(const LdgBackground *background)
{
    if (background->top_color != background->bottom_color || background->top != background->bottom)
        return LDG_BACKGROUND_GRADIENT;
    return background->top_color ? LDG_BACKGROUND_COLOR : LDG_BACKGROUND_NONE;
}

static LdgReading read_level(const LdgSetting *setting, const LdgDocument *document)
{
    LdgBackgroundStyle style = style_of(&document->background);
    if (setting->source == LDG_SOURCE_BACKGROUND_STYLE)
        return (LdgReading){.applies = true, .value = number(style)};
    if (setting->source == LDG_SOURCE_BACKGROUND_COLOR)
        return (LdgReading){.applies = style == LDG_BACKGROUND_COLOR,
                            .value = number(document->background.top_color)};
    return (LdgReading){.applies =
                            setting->source == LDG_SOURCE_LEVEL || style == LDG_BACKGROUND_GRADIENT,
                        .value = load(setting->field.type, locate(setting, document, NULL))};
}

static bool applies(const LdgSetting *setting, const LdgDocument *document, const LdgItem *item)
{
    if (!(setting->types & 1U << item->type))
        return false;
    if (setting->source == LDG_SOURCE_PATROL)
        return setting->field.type == LDG_FIELD_SWITCH || item->character->patrol.enabled;
    if (setting->source == LDG_SOURCE_WISH) {
        LdgWishes wishes = ldg_character_wishes(document, item);
        return item->character->patrol.enabled &&
               ldg_wishes_heed(&wishes, (LdgWishField)setting->index);
    }
    if (setting->source != LDG_SOURCE_OWN || item->type != LDG_ITEM_POLYGON)
        return true;
    if (g_str_has_prefix(setting->key, "texture_"))
        return item->polygon->texture && !item->polygon->uvs;
    return item->polygon->strip.picture || !g_str_has_prefix(setting->key, "strip_");
}

static const LdgModel *model_of(const LdgDocument *document, const LdgItem *object)
{
    return g_ptr_array_index(document->models, ldg_item_model(object));
}

/* A whole number of pixels, if this is the scale that one gives: a third of 192 is not 63.999. */
static int64_t scale_length(LdgFixed length, LdgScale scale)
{
    int64_t exact = llabs((int64_t)length * scale), pixel = (int64_t)LDG_PIXEL * LDG_SCALE_ONE;
    int64_t whole = (exact + pixel / 2) / pixel;
    if (2 * llabs(whole * pixel - exact) <= length)
        return whole * LDG_PIXEL;
    return (exact + LDG_SCALE_ONE / 2) / LDG_SCALE_ONE;
}

static bool is_own_collision(const LdgItem *item, const void *place)
{
    return item->type == LDG_ITEM_OBJECT && place == &item->object->collision;
}

static bool is_collision(const LdgItem *item, const void *place)
{
    return is_own_collision(item, place) ||
           (item->type == LDG_ITEM_POLYGON && place == &item->polygon->collision);
}

static LdgReading read_field(const LdgSetting *setting, const LdgDocument *document,
                             const LdgItem *item, uint32_t layer)
{
    const void *place = locate(setting, document, item);
    LdgReading reading = {.value = load(setting->field.type, place)};
    if (is_own_collision(item, place)) {
        reading.is_overridden = item->object->collision != MODELS_COLLISION;
        if (!reading.is_overridden)
            reading.value = number(model_of(document, item)->collision);
    }
    reading.is_undone_by_parallax = is_collision(item, place) &&
                                    reading.value.numbers[0] != LDG_COLLISION_NONE &&
                                    ldg_layer_has_parallax(ldg_document_layer(document, layer));
    reading.is_mixed[0] =
        item->type == LDG_ITEM_POLYGON && place == &item->polygon->color && item->polygon->colors;
    return reading;
}

static LdgReading read_item(const LdgSetting *setting, const LdgDocument *document,
                            const LdgItem *item, uint32_t layer)
{
    switch (setting->source) {
    case LDG_SOURCE_LAYER:
        return (LdgReading){.value = number(layer)};
    case LDG_SOURCE_MODEL:
        return (LdgReading){.value = number(ldg_item_model(item))};
    case LDG_SOURCE_FALLS_ON:
        return (LdgReading){.value = number((uint32_t)(item->decal->receiver + 1))};
    case LDG_SOURCE_KIND:
        return (LdgReading){.value = number(item->character->kind)};
    case LDG_SOURCE_RECEIVER:
        return (LdgReading){.value = number(ldg_item_receives(item, setting->index)),
                            .is_painted = ldg_item_is_painted_with(item, setting->index)};
    case LDG_SOURCE_SIZE: {
        LdgPoint size = model_of(document, item)->size;
        return (LdgReading){.value.numbers = {scale_length(size.x, item->transform.scale_x),
                                              scale_length(size.y, item->transform.scale_y)}};
    }
    case LDG_SOURCE_WISH: {
        LdgWishes wishes = ldg_character_wishes(document, item);
        return (LdgReading){.value = number(ldg_wishes_get(&wishes, (LdgWishField)setting->index)),
                            .is_overridden = item->character->patrol.changed >> setting->index & 1};
    }
    case LDG_SOURCE_MOVEMENT: {
        LdgMovement movement = ldg_character_movement(document, item);
        return (LdgReading){
            .value = number(ldg_movement_get(&movement, &ldg_movement_fields[setting->index])),
            .is_overridden = item->character->changed >> setting->index & 1};
    }
    default:
        return read_field(setting, document, item, layer);
    }
}

static void merge(LdgReading *all, LdgReading one)
{
    if (!all->applies)
        *all = (LdgReading){.applies = true, .value = one.value};
    all->is_painted |= one.is_painted;
    all->is_overridden |= one.is_overridden;
    all->is_undone_by_parallax |= one.is_undone_by_parallax;
    all->is_mixed[0] |= one.is_mixed[0] || all->value.numbers[0] != one.value.numbers[0] ||
                        g_strcmp0(all->value.text, one.value.text) != 0;
    all->is_mixed[1] |= all->value.numbers[1] != one.value.numbers[1];
}

void ldg_settings_read(const GArray *settings, const LdgDocument *document, LdgIds items,
                       LdgReading *readings)
{
    const LdgSetting *all = (const LdgSetting *)settings->data;
    for (uint32_t i = 0; i < settings->len; i++)
        readings[i] = !items.count && ldg_setting_is_of_level(&all[i])
                          ? read_level(&all[i], document)
                          : (LdgReading){0};
    for (uint32_t n = 0; n < items.count; n++) {
        LdgLocation location;
        const LdgItem *item = ldg_document_locate(document, items.ids[n], &location);
        for (uint32_t i = 0; item && i < settings->len; i++)
            if (applies(&all[i], document, item))
                merge(&readings[i], read_item(&all[i], document, item, location.layer));
    }
}

/* ---- Changing ---- */

typedef struct {
    const LdgSetting *setting;
    int part;
    LdgSettingValue value;
    LdgPoint picture_size;
} Change;

static void store(const Change *change, void *place)
{
    LdgFieldType type = change->setting->field.type;
    if (type == LDG_FIELD_TEXT || type == LDG_FIELD_PATH) {
        g_free(*(char **)place);
        *(char **)place = g_strdup(change->value.text);
    } else if (type == LDG_FIELD_SWITCH) {
        *(bool *)place = change->value.numbers[0] != 0;
    } else {
        ((uint32_t *)place)[change->part] = (uint32_t)change->value.numbers[change->part];
    }
}

void ldg_setting_store(const LdgSetting *setting, int part, LdgSettingValue value, void *record)
{
    store(&(Change){setting, part, value, {0, 0}}, ldg_field_in(&setting->field, record));
}

static bool makes_no_difference(const Change *change, LdgReading now)
{
    return !now.is_mixed[0] && g_strcmp0(now.value.text, change->value.text) == 0 &&
           now.value.numbers[change->part] == change->value.numbers[change->part];
}

static void set_style(LdgDocument *level, LdgBackgroundStyle style)
{
    const LdgColor sky = 0x8ec5f0ff, haze = 0xeaf4fbff;
    LdgColor color = level->background.top_color ? level->background.top_color : sky;
    level->background = style == LDG_BACKGROUND_NONE ? (LdgBackground){0}
                        : style == LDG_BACKGROUND_COLOR
                            ? (LdgBackground){color, color, 0, 0}
                            : (LdgBackground){color, haze, 0, level->screen.y};
}

static bool change_level(LdgEdit *edit, const Change *change, GError **error)
{
    const LdgSetting *setting = change->setting;
    if (makes_no_difference(change, read_level(setting, ldg_edit_peek(edit))))
        return true;
    LdgDocument *level = ldg_edit_level(edit);
    if (setting->source == LDG_SOURCE_BACKGROUND_STYLE)
        set_style(level, (LdgBackgroundStyle)change->value.numbers[0]);
    else if (setting->source == LDG_SOURCE_BACKGROUND_COLOR)
        level->background.top_color = level->background.bottom_color =
            (LdgColor)change->value.numbers[0];
    else
        store(change, locate(setting, level, NULL));
    return level->background.top <= level->background.bottom ||
           ldg_refuse(error, _("The top would lie below the bottom. Y goes down."));
}

static bool refuse_vanishing(GError **error)
{
    return ldg_refuse(error, _("With a size of 0 it would vanish."));
}

static bool resize(const LdgDocument *document, LdgItem *object, const Change *change,
                   GError **error)
{
    LdgPoint size = model_of(document, object)->size;
    LdgFixed natural = change->part ? size.y : size.x;
    if (!natural)
        return ldg_refuse(error, _("Its model has a size of 0, which no scale changes."));
    int64_t scale = (change->value.numbers[change->part] * LDG_SCALE_ONE + natural / 2) / natural;
    if (scale > ldg_uv_field.most)
        return ldg_refuse(error, _("That is more than %d times its model’s size."),
                          ldg_uv_field.most / LDG_SCALE_ONE);
    LdgScale *own = change->part ? &object->transform.scale_y : &object->transform.scale_x;
    *own = (LdgScale)(*own < 0 ? -scale : scale);
    return scale || refuse_vanishing(error);
}

static void set_receives(LdgItem *item, uint32_t receiver, bool on)
{
    LdgPaint old = item->paint ? *item->paint : (LdgPaint){0};
    g_autofree uint32_t *receives = g_new(uint32_t, old.receive_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < old.receive_count; i++)
        if (old.receives[i] != receiver)
            receives[count++] = old.receives[i];
    if (on)
        receives[count++] = receiver;
    ldg_item_set_paint(item, receives, count, old.strokes);
}

static bool change_field(const LdgDocument *document, LdgItem *item, const Change *change,
                         GError **error)
{
    void *place = locate(change->setting, document, item);
    store(change, place);
    if (item->type == LDG_ITEM_POLYGON && place == &item->polygon->color)
        g_clear_pointer(&item->polygon->colors, g_free);
    return place != &item->transform.scale_x || change->value.numbers[change->part] ||
           refuse_vanishing(error);
}

static bool change_item(const LdgDocument *document, LdgItem *item, const Change *change,
                        GError **error)
{
    const LdgSetting *setting = change->setting;
    int64_t value = change->value.numbers[0];
    switch (setting->source) {
    case LDG_SOURCE_FALLS_ON:
        item->decal->receiver = (uint32_t)value - 1;
        return true;
    case LDG_SOURCE_KIND:
        item->character->kind = (uint32_t)value;
        return true;
    case LDG_SOURCE_RECEIVER:
        if (!ldg_receiver_check_unguarded(document, setting->index, error))
            return false;
        set_receives(item, setting->index, value != 0);
        return true;
    case LDG_SOURCE_WISH:
        ldg_patrol_set_wish(&item->character->patrol, (LdgWishField)setting->index, (int32_t)value);
        return true;
    case LDG_SOURCE_MOVEMENT:
        ldg_movement_set(&item->character->changes, &ldg_movement_fields[setting->index],
                         (int32_t)value);
        item->character->changed |= 1U << setting->index;
        return true;
    case LDG_SOURCE_SIZE:
        return resize(document, item, change, error);
    default:
        return change_field(document, item, change, error);
    }
}

static bool check_range(const Change *change, GError **error)
{
    const LdgSetting *setting = change->setting;
    int64_t value = change->value.numbers[change->part];
    if ((setting->field.type != LDG_FIELD_NUMBER && setting->field.type != LDG_FIELD_PAIR) ||
        (value >= setting->field.least && value <= setting->field.most) ||
        (value == LDG_NO_LIMIT && ldg_setting_may_be_unlimited(setting)))
        return true;
    g_autofree char *cause = ldg_field_describe_range(&setting->field);
    return ldg_refuse(error, "%s", cause);
}

/* A form may be a moment behind the level. */
static bool check_choice(const Change *change, const LdgDocument *document, GError **error)
{
    g_auto(GStrv) names = ldg_setting_dup_names(change->setting, document);
    return !names || change->value.numbers[0] < g_strv_length(names) ||
           ldg_refuse(error, _("That is no longer in the level."));
}

static bool measure_picture(Change *change, const char *folder, GError **error)
{
    if (change->setting->field.type != LDG_FIELD_PATH || !change->value.text)
        return true;
    g_autofree char *path = g_build_filename(folder, change->value.text, NULL);
    g_autoptr(LdgSheet) sheet = ldg_sheet_open(path, 0, error);
    if (sheet)
        change->picture_size = (LdgPoint){sheet->width * LDG_PIXEL, sheet->height * LDG_PIXEL};
    return sheet != NULL;
}

static void change_pictures(LdgEdit *edit, LdgIds polygons, const Change *change)
{
    bool is_strip = g_str_equal(change->setting->key, "strip");
    if (change->value.text)
        (is_strip ? ldg_polygons_set_strip : ldg_polygons_set_texture)(
            edit, polygons, change->value.text, change->picture_size);
    else
        (is_strip ? ldg_polygons_remove_strip : ldg_polygons_remove_texture)(edit, polygons);
}

static GArray *list_affected(const LdgDocument *document, LdgIds items, const Change *change)
{
    GArray *affected = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t n = 0; n < items.count; n++) {
        LdgLocation location;
        const LdgItem *item = ldg_document_locate(document, items.ids[n], &location);
        if (item && applies(change->setting, document, item) &&
            !makes_no_difference(change,
                                 read_item(change->setting, document, item, location.layer)))
            g_array_append_vals(affected, &item->id, 1);
    }
    return affected;
}

static bool change_items(LdgEdit *edit, LdgIds items, const Change *change, GError **error)
{
    if (change->setting->source == LDG_SOURCE_LAYER) {
        ldg_edit_move_items(edit, items,
                            (LdgLocation){(uint32_t)change->value.numbers[0], LDG_NO_INDEX});
    } else if (g_str_equal(change->setting->key, "texture") ||
               g_str_equal(change->setting->key, "strip")) {
        change_pictures(edit, items, change);
    } else if (change->setting->source == LDG_SOURCE_MODEL) {
        for (uint32_t n = 0; n < items.count; n++)
            ldg_edit_set_item_model(edit, items.ids[n], (uint32_t)change->value.numbers[0]);
    } else {
        for (uint32_t n = 0; n < items.count; n++) {
            LdgItem *own = ldg_edit_item(edit, items.ids[n]);
            if (!change_item(ldg_edit_peek(edit), own, change, error))
                return false;
        }
        ldg_edit_keep_convoys(edit, items);
    }
    if (g_str_equal(change->setting->key, "door"))
        ldg_edit_follow_doors(edit, items);
    if (change->setting->source == LDG_SOURCE_MODEL ||
        change->setting->source == LDG_SOURCE_RECEIVER)
        ldg_edit_trace_painted(edit, items);
    return true;
}

bool ldg_setting_check(const LdgSetting *setting, int part, LdgSettingValue value,
                       const LdgDocument *document, LdgPoint *picture_size, GError **error)
{
    Change change = {setting, part, value, {0, 0}};
    bool is_sound = check_range(&change, error) && check_choice(&change, document, error) &&
                    measure_picture(&change, document->folder, error);
    *picture_size = change.picture_size;
    return is_sound;
}

bool ldg_edit_set(LdgEdit *edit, LdgIds items, const LdgSetting *setting, int part,
                  LdgSettingValue value, GError **error)
{
    Change change = {setting, part, value, {0, 0}};
    if (!ldg_setting_check(setting, part, value, ldg_edit_peek(edit), &change.picture_size, error))
        return false;
    if (ldg_setting_is_of_level(setting))
        return change_level(edit, &change, error);
    g_autoptr(GArray) affected = list_affected(ldg_edit_peek(edit), items, &change);
    return !affected->len || change_items(edit, ldg_ids_of(affected), &change, error);
}

void ldg_edit_reset(LdgEdit *edit, LdgIds items, const LdgSetting *setting)
{
    for (uint32_t n = 0; n < items.count; n++) {
        const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), items.ids[n], NULL);
        if (!item || !applies(setting, ldg_edit_peek(edit), item) ||
            !read_item(setting, ldg_edit_peek(edit), item, 0).is_overridden)
            continue;
        LdgItem *own = ldg_edit_item(edit, items.ids[n]);
        if (setting->source == LDG_SOURCE_MOVEMENT)
            own->character->changed &= ~(1U << setting->index);
        else if (setting->source == LDG_SOURCE_WISH)
            ldg_patrol_reset_wish(&own->character->patrol, (LdgWishField)setting->index);
        else
            own->object->collision = MODELS_COLLISION;
    }
}
