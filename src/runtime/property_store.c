#include "property_store.h"

#include "confined_path.h"
#include "json_text.h"

#include <string.h>

/* The key under which each type's value is stored, where JSON alone cannot tell the type. The last
 * holds what a choice may be. */
static const char tags[][sizeof "number"] = {"text",  "number", "switch", "color", "choice",
                                             "point", "file",   "link",   "of"};
#define TAG_OF_CHOICES LDG_VALUE_JSON

/* NULL once it has failed. */
static void *extend(LdgPropertyStore *store, LdgArray *array, size_t count, size_t size)
{
    void *added = store->failed ? NULL : ldg_array_extend(array, store->allocator, count, size);
    store->failed = !added;
    return added;
}

static void add_entry(LdgPropertyStore *store, const LdgPropertyEntry *entry)
{
    LdgPropertyEntry *added = extend(store, &store->entries, 1, sizeof *added);
    if (added)
        *added = *entry;
}

uint32_t ldg_store_add_text(LdgPropertyStore *store, const char *text)
{
    uint32_t place = store->text.count;
    size_t size = text ? strlen(text) + 1 : 0;
    char *added = text ? extend(store, &store->text, size, 1) : NULL;
    if (!added)
        return 0;
    memcpy(added, text, size);
    return place;
}

void ldg_store_begin(LdgPropertyStore *store, const LdgAllocator *allocator)
{
    store->allocator = allocator;
    ldg_store_add_text(store, "");
    add_entry(store, &(LdgPropertyEntry){0});
}

void ldg_store_release(LdgPropertyStore *store)
{
    ldg_array_release(&store->text, store->allocator);
    ldg_array_release(&store->cells, store->allocator);
    ldg_array_release(&store->entries, store->allocator);
}

/* ---- Words. The store's text has room for as many bytes as the JSON has, which is enough, since
 * each word's end mark stands in for the sign before it ---- */

typedef struct {
    LdgPropertyStore *store;
    const char *at;
    char *out;
} Reader;

static char peek(Reader *reader)
{
    while (*reader->at && (unsigned char)*reader->at <= ' ')
        reader->at++;
    return *reader->at;
}

static bool take(Reader *reader, char sign)
{
    bool is_there = peek(reader) == sign;
    reader->at += is_there;
    return is_there;
}

static uint32_t next_place(const Reader *reader)
{
    return (uint32_t)(reader->out - (char *)reader->store->text.data);
}

static bool take_string(Reader *reader)
{
    if (!take(reader, '"'))
        return false;
    reader->at = ldg_unescape(reader->at, &reader->out);
    *reader->out++ = '\0';
    return take(reader, '"');
}

/* Copies what lies before `end`, unless that is NULL. */
static bool take_until(Reader *reader, const char *end)
{
    if (!end)
        return false;
    while (reader->at < end)
        *reader->out++ = *reader->at++;
    *reader->out++ = '\0';
    return true;
}

static const char *scan_switch(const char *text)
{
    const char *word = *text == 't' ? "true" : "false";
    return strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : NULL;
}

/* ---- Values. Each of these fails if the JSON is not of the type ---- */

static bool is_color(const char *text)
{
    uint64_t number;
    return text[0] == '#' && ldg_parse_hexadecimal(text + 1, &number) &&
           (strlen(text) == strlen("#rrggbb") || strlen(text) == strlen("#rrggbbaa"));
}

static bool is_link(const char *text)
{
    uint64_t id;
    return ldg_parse_hexadecimal(text, &id) && (id || !*text);
}

static bool take_cell(Reader *reader, LdgValueType type)
{
    uint32_t *cell = extend(reader->store, &reader->store->cells, 1, sizeof *cell);
    if (!cell)
        return false;
    *cell = next_place(reader);
    peek(reader);
    if (type == LDG_VALUE_NUMBER)
        return take_until(reader, ldg_scan_number(reader->at, NULL));
    if (type == LDG_VALUE_SWITCH)
        return take_until(reader, scan_switch(reader->at));
    if (type == LDG_VALUE_JSON)
        return take_until(reader, ldg_skip_value(reader->at));
    const char *text = reader->out;
    return take_string(reader) && (type != LDG_VALUE_COLOR || is_color(text)) &&
           (type != LDG_VALUE_LINK || is_link(text));
}

static bool take_value(Reader *reader, LdgValueType type)
{
    if (type != LDG_VALUE_POINT)
        return take_cell(reader, type);
    return take(reader, '[') && take_cell(reader, LDG_VALUE_NUMBER) && take(reader, ',') &&
           take_cell(reader, LDG_VALUE_NUMBER) && take(reader, ']');
}

/* One value, or a list of them. */
static bool take_values(Reader *reader, LdgValueType type, LdgPropertyEntry *entry)
{
    Reader ahead = *reader;
    entry->type = (uint8_t)type;
    entry->first_value = reader->store->cells.count;
    entry->is_list = type != LDG_VALUE_JSON && take(&ahead, '[') &&
                     (type != LDG_VALUE_POINT || peek(&ahead) == '[' || peek(&ahead) == ']');
    entry->count = !entry->is_list;
    if (!entry->is_list)
        return take_value(reader, type);
    for (*reader = ahead; !take(reader, ']'); entry->count++)
        if ((entry->count > 0 && !take(reader, ',')) || !take_value(reader, type))
            return false;
    return true;
}

/* LDG_VALUE_NONE for a key that is no tag. */
static LdgValueType take_tag(Reader *reader)
{
    char *key = reader->out;
    int tag = take_string(reader) && take(reader, ':') ? 0 : LDG_VALUE_NONE;
    while (tag < LDG_VALUE_NONE && strcmp(key, tags[tag]) != 0)
        tag++;
    reader->out = key;
    return (LdgValueType)tag;
}

static bool take_choices(Reader *reader, LdgPropertyEntry *entry)
{
    LdgPropertyEntry choices;
    bool is_sound = take_values(reader, LDG_VALUE_TEXT, &choices);
    entry->first_choice = choices.first_value;
    entry->choice_count = choices.count;
    return is_sound && choices.is_list && choices.count > 0;
}

/* After its opening brace. */
static bool take_tagged(Reader *reader, LdgPropertyEntry *entry)
{
    entry->type = LDG_VALUE_NONE;
    do {
        LdgValueType tag = take_tag(reader);
        bool is_sound = tag == TAG_OF_CHOICES
                            ? entry->choice_count == 0 && take_choices(reader, entry)
                            : tag != LDG_VALUE_NONE && entry->type == LDG_VALUE_NONE &&
                                  take_values(reader, tag, entry);
        if (!is_sound)
            return false;
    } while (take(reader, ','));
    /* The plain types are tagged only as empty lists. */
    return take(reader, '}') && (entry->type == LDG_VALUE_CHOICE) == (entry->choice_count > 0) &&
           (entry->type > LDG_VALUE_SWITCH || entry->count == 0);
}

static void take_property(Reader *reader, LdgPropertyEntry *entry)
{
    Reader start = *reader;
    uint32_t cell_count = reader->store->cells.count;
    for (int type = LDG_VALUE_TEXT; type <= LDG_VALUE_SWITCH; type++) {
        entry->is_tagged = type == LDG_VALUE_TEXT && take(reader, '{');
        if (entry->is_tagged ? take_tagged(reader, entry)
                             : take_values(reader, (LdgValueType)type, entry))
            return;
        *reader = start;
        reader->store->cells.count = cell_count;
    }
    entry->choice_count = 0;
    take_values(reader, LDG_VALUE_JSON, entry);
}

uint32_t ldg_store_add_set(LdgPropertyStore *store, const char *json)
{
    char *room = json ? extend(store, &store->text, strlen(json) + 1, 1) : NULL;
    if (!room)
        return 0;
    Reader reader = {store, json, room};
    uint32_t set = store->entries.count;
    add_entry(store, &(LdgPropertyEntry){0});
    for (char sign = '{'; take(&reader, sign); sign = ',') {
        LdgPropertyEntry entry = {.name = next_place(&reader)};
        if (!take_string(&reader) || !take(&reader, ':'))
            break;
        take_property(&reader, &entry);
        add_entry(store, &entry);
    }
    if (store->failed)
        return 0;
    store->text.count = next_place(&reader);
    ((LdgPropertyEntry *)store->entries.data)[set].count = store->entries.count - set - 1;
    return set;
}

const char *ldg_store_find_stray_file(const LdgPropertyStore *store)
{
    for (uint32_t i = 0; i < store->entries.count; i++) {
        const LdgPropertyEntry *entry = ldg_store_entry(store, i);
        for (uint32_t j = 0; entry->type == LDG_VALUE_FILE && j < entry->count; j++)
            if (!ldg_path_is_confined(ldg_store_cell(store, entry->first_value + j)))
                return ldg_store_cell(store, entry->first_value + j);
    }
    return NULL;
}
