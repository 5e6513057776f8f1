#include "rules.h"

#include "files.h"
#include "json_reader.h"
#include "json_writer.h"
#include "level_limits.h"
#include "messages.h"

#include <string.h>

#define MOST_NAMED 12 /* subjects in a line about guesses */

G_STATIC_ASSERT((int)LDG_ROLE_SOLID == LDG_COLLISION_SOLID &&
                (int)LDG_ROLE_ONE_WAY == LDG_COLLISION_ONE_WAY &&
                (int)LDG_ROLE_HAZARD == LDG_COLLISION_HAZARD &&
                (int)LDG_ROLE_LADDER == LDG_COLLISION_LADDER &&
                (int)LDG_ROLE_SCENERY == LDG_COLLISION_NONE);

const char *const ldg_role_words[LDG_ROLE_COUNT + 1] = {
    "solid", "one-way", "hazard", "ladder", "none", "marker", "character", "player", "auto", NULL};

/* The subjects' keys come first. */
static const char *const keys[] = {"layers", "values", "types", "properties", "tiles",
                                   "level",  "filter", "ids",   NULL};
static const char *const filters[] = {"smooth", "nearest", NULL};

const char *ldg_role_title(LdgRole role)
{
    static const char *const titles[LDG_ROLE_COUNT] = {
        N_("Solid"),  N_("One-way"),   N_("Hazard"), N_("Ladder"),   N_("Scenery"),
        N_("Marker"), N_("Character"), N_("Player"), N_("Automatic")};
    return _(titles[role]);
}

/* ---- A set of them ---- */

static void free_rule(void *data)
{
    g_autofree LdgMapRule *rule = data;
    g_free(rule->name);
    g_free(rule->kind);
    g_free(rule->id);
}

LdgMapRules *ldg_map_rules_new(void)
{
    LdgMapRules *rules = g_new0(LdgMapRules, 1);
    rules->filter = -1;
    rules->rules = g_ptr_array_new_with_free_func(free_rule);
    for (LdgSubject subject = 0; subject < LDG_SUBJECT_COUNT; subject++)
        rules->named[subject] = g_hash_table_new(g_str_hash, g_str_equal);
    return rules;
}

LdgMapRules *ldg_map_rules_copy(const LdgMapRules *rules)
{
    LdgMapRules *copy = ldg_map_rules_new();
    copy->level = g_strdup(rules->level);
    copy->level_id = g_strdup(rules->level_id);
    copy->filter = rules->filter;
    for (guint i = 0; i < rules->rules->len; i++) {
        const LdgMapRule *rule = rules->rules->pdata[i];
        LdgMapRule *own = ldg_map_rules_claim(copy, rule->subject, rule->name);
        *own = (LdgMapRule){rule->subject,        own->name,          rule->role,
                            g_strdup(rule->kind), rule->is_guess,     rule->count,
                            rule->cell,           g_strdup(rule->id), rule->is_dormant};
    }
    return copy;
}

void ldg_map_rules_free(LdgMapRules *rules)
{
    for (LdgSubject subject = 0; subject < LDG_SUBJECT_COUNT; subject++)
        g_hash_table_unref(rules->named[subject]);
    g_ptr_array_unref(rules->rules);
    g_free(rules->level);
    g_free(rules->level_id);
    g_free(rules);
}

LdgMapRule *ldg_map_rules_find(const LdgMapRules *rules, LdgSubject subject, const char *name)
{
    return name ? g_hash_table_lookup(rules->named[subject], name) : NULL;
}

LdgMapRule *ldg_map_rules_claim(LdgMapRules *rules, LdgSubject subject, const char *name)
{
    LdgMapRule *rule = ldg_map_rules_find(rules, subject, name);
    if (!rule) {
        rule = g_new(LdgMapRule, 1);
        *rule = (LdgMapRule){.subject = subject, .name = g_strdup(name), .role = LDG_ROLE_AUTO};
        g_ptr_array_add(rules->rules, rule);
        g_hash_table_insert(rules->named[subject], rule->name, rule);
    }
    return rule;
}

static char *dup_complaint(const LdgMapRules *rules, const LdgMapRule *stray)
{
    const char *const openings[LDG_SUBJECT_COUNT] = {
        _("a rule is not used: unknown layer"), _("a rule is not used: unknown value"),
        _("a rule is not used: unknown type"), _("a rule is not used: unknown property"),
        _("a rule is not used: unknown tile")};
    LdgGuess guess = {.word = stray->name};
    for (guint i = 0; i < rules->rules->len; i++) {
        const LdgMapRule *rule = rules->rules->pdata[i];
        if (rule->subject == stray->subject)
            ldg_guess_offer(&guess, rule->name);
    }
    return ldg_guess_dup_complaint(&guess, openings[stray->subject]);
}

static void take_role(LdgMapRule *rule, const LdgMapRule *given)
{
    g_free(rule->kind);
    rule->kind = g_strdup(given->kind);
    rule->role = given->role;
    rule->is_guess = false;
}

void ldg_map_rules_apply(LdgMapRules *rules, const LdgMapRules *given, GPtrArray *warnings)
{
    if (given->filter >= 0)
        rules->filter = given->filter;
    for (guint i = 0; i < given->rules->len; i++) {
        const LdgMapRule *wish = given->rules->pdata[i];
        LdgMapRule *rule = ldg_map_rules_find(rules, wish->subject, wish->name);
        if (rule)
            take_role(rule, wish);
        else
            g_ptr_array_add(warnings, dup_complaint(rules, wish));
    }
}

static void recall_by_name(LdgMapRules *rules, const LdgMapRule *old)
{
    bool is_absent = !ldg_map_rules_find(rules, old->subject, old->name);
    if (is_absent && old->role == LDG_ROLE_AUTO)
        return;
    LdgMapRule *rule = ldg_map_rules_claim(rules, old->subject, old->name);
    take_role(rule, old);
    if (is_absent) {
        rule->id = g_strdup(old->id);
        rule->is_dormant = true;
    }
}

/* Those that are known by their ids go last, since another may have taken their old names. */
static void recall_subject(LdgMapRules *rules, const LdgMapRules *remembered, LdgSubject subject)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < rules->rules->len; i++) {
        LdgMapRule *rule = rules->rules->pdata[i];
        if (rule->subject == subject && rule->id) /* two tilesets may share a picture */
            g_hash_table_insert(by_id, rule->id,
                                g_hash_table_contains(by_id, rule->id) ? NULL : rule);
    }
    for (int is_last = 0; is_last <= 1; is_last++) {
        for (guint i = 0; i < remembered->rules->len; i++) {
            const LdgMapRule *old = remembered->rules->pdata[i];
            if (old->subject != subject || old->is_guess)
                continue;
            LdgMapRule *same = old->id ? g_hash_table_lookup(by_id, old->id) : NULL;
            if (!is_last && !same)
                recall_by_name(rules, old);
            else if (is_last && same)
                take_role(same, old);
        }
    }
}

void ldg_map_rules_recall(LdgMapRules *rules, const LdgMapRules *remembered)
{
    if (remembered->filter >= 0)
        rules->filter = remembered->filter;
    for (LdgSubject subject = 0; subject < LDG_SUBJECT_COUNT; subject++)
        recall_subject(rules, remembered, subject);
}

/* ---- Their file ---- */

static bool read_rule(const LdgJson *json, const cJSON *value, LdgMapRule *rule)
{
    const char *kind = NULL;
    const cJSON *word = value;
    if (cJSON_IsObject(value)) {
        if (!ldg_json_check_keys(json, value, (const char *const[]){"role", "kind", NULL}) ||
            !ldg_json_get_string(json, value, "kind", &kind))
            return false;
        word = ldg_json_member(value, "role");
    }
    int role = LDG_ROLE_CHARACTER;
    if (word && !ldg_json_read_word(json, word, ldg_role_words, &role))
        return false;
    rule->role = (LdgRole)role;
    rule->kind = kind && *kind ? g_strdup(kind) : NULL;
    return !rule->kind || ldg_role_has_kind(rule->role) ||
           ldg_json_fail(json, value, _("only a character or a player has a kind"));
}

/* By its subject's key and its name, as "layers/Ground". */
static LdgMapRule *find_by_path(const LdgMapRules *rules, const char *path)
{
    for (LdgSubject subject = 0; subject < LDG_SUBJECT_COUNT; subject++) {
        size_t length = strlen(keys[subject]);
        if (strncmp(path, keys[subject], length) == 0 && path[length] == '/')
            return ldg_map_rules_find(rules, subject, path + length + 1);
    }
    return NULL;
}

static bool read_ids(const LdgJson *json, const cJSON *ids, LdgMapRules *rules)
{
    if (!ldg_json_expect(json, ids, cJSON_Object))
        return false;
    for (const cJSON *value = ids->child; value; value = value->next) {
        if (!ldg_json_expect(json, value, cJSON_String))
            return false;
        LdgMapRule *rule = find_by_path(rules, value->string);
        if (rule && !rule->id)
            rule->id = g_strdup(value->valuestring);
        else if (g_str_equal(value->string, "level") && !rules->level_id)
            rules->level_id = g_strdup(value->valuestring);
    }
    return true;
}

static bool read_rules(const LdgJson *json, const cJSON *root, LdgMapRules *rules)
{
    const char *level = NULL;
    if (!ldg_json_check_keys(json, root, keys) || !ldg_json_get_string(json, root, "level", &level))
        return false;
    rules->level = level && *level ? g_strdup(level) : NULL;
    for (LdgSubject subject = 0; subject < LDG_SUBJECT_COUNT; subject++) {
        const cJSON *list = ldg_json_member(root, keys[subject]);
        if (list && !ldg_json_expect(json, list, cJSON_Object))
            return false;
        for (const cJSON *value = list ? list->child : NULL; value; value = value->next)
            if (!read_rule(json, value, ldg_map_rules_claim(rules, subject, value->string)))
                return false;
    }
    const cJSON *filter = ldg_json_member(root, "filter"), *ids = ldg_json_member(root, "ids");
    return (!filter || ldg_json_read_word(json, filter, filters, &rules->filter)) &&
           (!ids || read_ids(json, ids, rules));
}

LdgMapRules *ldg_map_rules_parse(GBytes *text, const char *name, GError **error)
{
    g_autoptr(LdgJson) json = ldg_json_parse(text, name, error);
    g_autoptr(LdgMapRules) rules = ldg_map_rules_new();
    return json && read_rules(json, ldg_json_root(json), rules) ? g_steal_pointer(&rules) : NULL;
}

LdgMapRules *ldg_map_rules_load(const char *path, GError **error)
{
    g_autoptr(GBytes) text = ldg_read_file(path, LDG_MAX_STRING_LENGTH, error);
    g_autofree char *name = g_filename_display_name(path);
    return text ? ldg_map_rules_parse(text, name, error) : NULL;
}

/* With a `depth`, on a line of its own. */
static void write_key(GString *out, const char *key, int depth)
{
    if (out->str[out->len - 1] != '{')
        g_string_append_c(out, ',');
    if (depth > 0)
        g_string_append_printf(out, "\n%*s", 2 * depth, "");
    ldg_json_append_string(out, key);
    g_string_append(out, depth > 0 ? ": " : ":");
}

static void write_rule(GString *out, const LdgMapRule *rule, bool in_lines)
{
    write_key(out, rule->name, in_lines ? 2 : 0);
    if (!rule->kind || !ldg_role_has_kind(rule->role)) {
        ldg_json_append_string(out, ldg_role_words[rule->role]);
        return;
    }
    g_string_append_printf(
        out, in_lines ? "{\"role\": \"%s\", \"kind\": " : "{\"role\":\"%s\",\"kind\":",
        ldg_role_words[rule->role]);
    ldg_json_append_string(out, rule->kind);
    g_string_append_c(out, '}');
}

static bool is_idle(const LdgMapRule *rule)
{
    return rule->subject >= LDG_SUBJECT_PROPERTY && rule->role == LDG_ROLE_AUTO &&
           (rule->is_guess || rule->subject == LDG_SUBJECT_TILE);
}

static void write_ids(GString *out, const LdgMapRules *rules)
{
    write_key(out, "ids", 0);
    g_string_append_c(out, '{');
    if (rules->level_id) {
        write_key(out, "level", 0);
        ldg_json_append_string(out, rules->level_id);
    }
    for (guint i = 0; i < rules->rules->len; i++) {
        const LdgMapRule *rule = rules->rules->pdata[i];
        if (!rule->id || is_idle(rule))
            continue;
        g_autofree char *key = g_strconcat(keys[rule->subject], "/", rule->name, NULL);
        write_key(out, key, 0);
        ldg_json_append_string(out, rule->id);
    }
    g_string_append_c(out, '}');
}

static void write_subject(GString *out, const LdgMapRules *rules, LdgSubject subject, bool in_lines)
{
    size_t start = out->len;
    write_key(out, keys[subject], in_lines);
    size_t empty = g_string_append_c(out, '{')->len;
    for (guint i = 0; i < rules->rules->len; i++) {
        const LdgMapRule *rule = rules->rules->pdata[i];
        if (rule->subject == subject && !is_idle(rule))
            write_rule(out, rule, in_lines);
    }
    if (out->len == empty)
        g_string_truncate(out, start);
    else
        g_string_append(out, in_lines ? "\n  }" : "}");
}

char *ldg_map_rules_print(const LdgMapRules *rules, bool in_lines)
{
    GString *out = g_string_new("{");
    if (rules->level) {
        write_key(out, "level", in_lines);
        ldg_json_append_string(out, rules->level);
    }
    if (rules->filter >= 0) {
        write_key(out, "filter", in_lines);
        ldg_json_append_string(out, filters[rules->filter]);
    }
    for (LdgSubject subject = 0; subject < LDG_SUBJECT_COUNT; subject++)
        write_subject(out, rules, subject, in_lines);
    if (!in_lines)
        write_ids(out, rules);
    return g_string_free(g_string_append(out, in_lines ? "\n}\n" : "}"), FALSE);
}

/* ---- In words ---- */

static char *dup_mention(const LdgMapRule *rule)
{
    const char *const nouns[LDG_SUBJECT_COUNT] = {_("layer"), _("value"), _("type"), _("property"),
                                                  _("tile")};
    g_autofree char *name = ldg_excerpt(rule->name);
    /* Translators: what a rule is about, and its name, as in: layer "Ground". */
    return g_strdup_printf(C_("subject", "%s \"%s\""), nouns[rule->subject], name);
}

static char *dup_guessed(const LdgMapRules *rules, LdgRole role)
{
    GString *list = g_string_new(NULL);
    uint32_t count = 0;
    for (guint i = 0; i < rules->rules->len; i++) {
        const LdgMapRule *rule = rules->rules->pdata[i];
        if (!rule->is_guess || rule->role != role || rule->count == 0 || ++count > MOST_NAMED)
            continue;
        g_autofree char *mention = dup_mention(rule);
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", mention);
    }
    if (count > MOST_NAMED)
        g_string_append_printf(
            list, g_dngettext(GETTEXT_PACKAGE, " and %u more", " and %u more", count - MOST_NAMED),
            count - MOST_NAMED);
    return g_string_free(list, count == 0);
}

GStrv ldg_map_rules_describe_guesses(const LdgMapRules *rules)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (LdgRole role = 0; role < LDG_ROLE_AUTO; role++) {
        g_autofree char *list = dup_guessed(rules, role);
        g_autofree char *line =
            list ? g_strdup_printf(_("guessed as %s: %s"), ldg_role_words[role], list) : NULL;
        if (line)
            g_strv_builder_add(lines, line);
    }
    return g_strv_builder_end(lines);
}
