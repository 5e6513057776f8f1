#include "roles.h"

#include <math.h>
#include <string.h>

#define LONGEST_VALUE 40 /* bytes */

static const char *get_text(const GPtrArray *properties, const char *name)
{
    const LdgProperty *property = ldg_map_find_property(properties, name);
    return property && property->type == LDG_PROPERTY_TEXT && !property->is_list
               ? ldg_property_value(property, 0)->text
               : NULL;
}

static char *dup_without_number(const char *name)
{
    size_t length = strlen(name);
    while (length > 0 && (g_ascii_isdigit(name[length - 1]) || strchr(" _-#.", name[length - 1])))
        length--;
    return length > 0 ? g_strndup(name, length) : NULL;
}

char *ldg_thing_dup_type(const LdgMap *map, const LdgMapThing *thing)
{
    const LdgMapTile *tile = thing->cell ? ldg_map_tile(map, thing->cell) : NULL;
    const char *type = thing->type ? thing->type : get_text(thing->properties, "type");
    if (!type && tile)
        type = tile->type ? tile->type : get_text(tile->properties, "type");
    return type ? g_strdup(type) : thing->name ? dup_without_number(thing->name) : NULL;
}

static char *dup_value(const LdgProperty *property, guint index)
{
    const LdgPropertyValue *value = ldg_property_value(property, index);
    if (property->type == LDG_PROPERTY_SWITCH)
        return g_strdup(value->on ? "true" : "false");
    double number = value->numbers[0];
    if (property->type == LDG_PROPERTY_NUMBER && number == floor(number) &&
        fabs(number) < INT32_MAX)
        return g_strdup_printf("%d", (int)number);
    bool is_text = property->type == LDG_PROPERTY_TEXT || property->type == LDG_PROPERTY_CHOICE;
    return is_text && value->text && strlen(value->text) <= LONGEST_VALUE &&
                   !g_str_equal(property->name, "iid")
               ? g_strdup(value->text)
               : NULL;
}

static void visit_values(const LdgProperty *property, LdgPropertyVisitor visit, void *data)
{
    bool is_subject = !property->is_list || g_str_equal(property->name, "tags");
    for (guint i = 0; is_subject && i < property->values->len; i++) {
        g_autofree char *value = dup_value(property, i);
        if (!value)
            continue;
        g_autofree char *subject = g_str_equal(value, "true")
                                       ? g_strdup(property->name)
                                       : g_strconcat(property->name, "=", value, NULL);
        visit(subject, property->name, value, data);
    }
}

static void visit_list(const GPtrArray *properties, const GPtrArray *overriding,
                       LdgPropertyVisitor visit, void *data)
{
    for (guint i = 0; properties && i < properties->len; i++) {
        const LdgProperty *property = properties->pdata[i];
        if (!ldg_map_find_property(overriding, property->name))
            visit_values(property, visit, data);
    }
}

void ldg_thing_visit_properties(const LdgMap *map, const LdgMapThing *thing,
                                LdgPropertyVisitor visit, void *data)
{
    visit_list(thing->properties, NULL, visit, data);
    if (thing->cell && !ldg_map_tile(map, thing->cell)->is_value)
        visit_list(ldg_map_tile(map, thing->cell)->properties, thing->properties, visit, data);
}

/* ---- Judging ---- */

typedef struct {
    const LdgMapRules *rules;
    const LdgMapRule *strongest;
} Contest;

static LdgRole role_of(const LdgMapRule *rule)
{
    return rule ? rule->role : LDG_ROLE_AUTO;
}

static void enter_property(const char *subject, G_GNUC_UNUSED const char *name,
                           G_GNUC_UNUSED const char *value, void *data)
{
    static const int strengths[LDG_ROLE_COUNT] = {
        [LDG_ROLE_SOLID] = 1,     [LDG_ROLE_SCENERY] = 2, [LDG_ROLE_MARKER] = 3,
        [LDG_ROLE_ONE_WAY] = 4,   [LDG_ROLE_LADDER] = 5,  [LDG_ROLE_HAZARD] = 6,
        [LDG_ROLE_CHARACTER] = 7, [LDG_ROLE_PLAYER] = 8};
    Contest *contest = data;
    const LdgMapRule *rule = ldg_map_rules_find(contest->rules, LDG_SUBJECT_PROPERTY, subject);
    if (strengths[role_of(rule)] > strengths[role_of(contest->strongest)])
        contest->strongest = rule;
}

static const LdgMapRule *find_own_rule(const LdgMap *map, const LdgMapRules *rules,
                                       const LdgMapThing *thing)
{
    uint32_t value =
        thing->cell && ldg_map_tile(map, thing->cell)->is_value ? thing->cell : thing->value;
    const LdgMapRule *by_value =
        value ? ldg_map_rules_find(rules, LDG_SUBJECT_VALUE, ldg_map_tile(map, value)->name) : NULL;
    if (role_of(by_value) != LDG_ROLE_AUTO)
        return by_value;
    g_autofree char *type = ldg_thing_dup_type(map, thing);
    const LdgMapRule *by_type = ldg_map_rules_find(rules, LDG_SUBJECT_TYPE, type);
    Contest contest = {rules, NULL};
    if (role_of(by_type) == LDG_ROLE_AUTO || role_of(by_type) == LDG_ROLE_SOLID)
        ldg_thing_visit_properties(map, thing, enter_property, &contest);
    return contest.strongest ? contest.strongest : by_type;
}

LdgRuling ldg_judge_thing(const LdgMap *map, const LdgMapRules *rules, const LdgMapLayer *layer,
                          const LdgMapThing *thing)
{
    const LdgMapTile *tile = thing->cell ? ldg_map_tile(map, thing->cell) : NULL;
    if (thing->is_decor)
        return (LdgRuling){tile ? LDG_ROLE_SCENERY : LDG_ROLE_MARKER, NULL};
    const LdgMapRule *by_layer =
        ldg_map_rules_find(rules, LDG_SUBJECT_LAYER, ldg_map_layer_subject(layer));
    const LdgMapRule *rule = tile ? ldg_map_rules_find(rules, LDG_SUBJECT_TILE, tile->name) : NULL;
    bool may_differ = !thing->is_tile || role_of(by_layer) == LDG_ROLE_SOLID ||
                      role_of(by_layer) == LDG_ROLE_AUTO;
    if (role_of(rule) == LDG_ROLE_AUTO && may_differ)
        rule = find_own_rule(map, rules, thing);
    if (role_of(rule) == LDG_ROLE_AUTO && !thing->is_frame)
        rule = by_layer;
    if (rule && rule->role != LDG_ROLE_AUTO)
        return (LdgRuling){rule->role, rule->kind};
    return (LdgRuling){tile && tile->shapes ? LDG_ROLE_SOLID : LDG_ROLE_SCENERY, NULL};
}
