#include "dragonbones.h"

#include "dragonbones/aim.h"
#include "dragonbones/atlas.h"
#include "dragonbones/clips.h"
#include "dragonbones/curves.h"
#include "dragonbones/glow.h"
#include "dragonbones/stance.h"
#include "messages.h"

#include <string.h>

#define OLDEST_VERSION 4.0
#define NEWEST_VERSION 5.6

/* An armature, in one of its skins. */
typedef struct {
    char *name;
    const cJSON *armature;
    const char *skin; /* NULL for the default one */
} Choice;

static void clear_choice(void *choice)
{
    g_free(((Choice *)choice)->name);
}

static LdgDbReader open_reader(const LdgJson *json, GPtrArray *warnings)
{
    return (LdgDbReader){
        .json = json,
        .warnings = warnings,
        .warned = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        .armatures = g_hash_table_new(g_str_hash, g_str_equal),
        .node_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .glows = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .ambient = ldg_db_new_target_table(),
    };
}

static void close_reader(LdgDbReader *reader)
{
    g_hash_table_unref(reader->warned);
    g_hash_table_unref(reader->armatures);
    g_hash_table_unref(reader->node_names);
    g_hash_table_unref(reader->ambient);
    g_array_unref(reader->glows);
    g_clear_pointer(&reader->atlas, ldg_db_atlas_free);
    g_clear_pointer(&reader->rig, ldg_rig_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgDbReader, close_reader)

bool ldg_dragonbones_is_skeleton(const cJSON *root)
{
    return cJSON_IsObject(root) && ldg_json_member(root, "armature");
}

/* As "5.5" or "5.5.1". */
static bool is_known_version(const cJSON *version)
{
    double number = cJSON_IsString(version) ? g_ascii_strtod(version->valuestring, NULL)
                                            : cJSON_GetNumberValue(version);
    return number >= OLDEST_VERSION && number <= NEWEST_VERSION;
}

static void check_version(LdgDbReader *reader, const cJSON *root)
{
    const cJSON *version = ldg_db_member(root, "version");
    if (version && !is_known_version(version) &&
        !is_known_version(ldg_db_member(root, "compatibleVersion")))
        ldg_db_fail(reader, version,
                    _("this version of DragonBones' data cannot be read; export it as 5.5"), NULL);
    if (ldg_db_switch(reader, root, "isGlobal", false))
        ldg_db_warn(reader, ldg_db_member(root, "isGlobal"),
                    _("global transforms are not supported, and are read as relative ones"), NULL);
}

static void list_nested(LdgDbReader *reader, const cJSON *armature, GHashTable *nested)
{
    LDG_DB_EACH (skin, reader, armature, "skin")
        LDG_DB_EACH (slot, reader, skin, "slot")
            LDG_DB_EACH (display, reader, slot, "display")
                if (ldg_db_is_of_type(display, "type", "armature", 1))
                    g_hash_table_add(nested,
                                     (char *)ldg_db_text(reader, display, "path",
                                                         ldg_db_text(reader, display, "name", "")));
}

/* Of those that no other has in it, the one with the file's name, or else with the most bones. */
static const cJSON *find_main(LdgDbReader *reader, const cJSON *root)
{
    g_autoptr(GHashTable) nested = g_hash_table_new(g_str_hash, g_str_equal);
    LDG_DB_EACH (armature, reader, root, "armature")
        list_nested(reader, armature, nested);

    const char *title = ldg_db_text(reader, root, "name", "");
    const cJSON *best = NULL;
    gint64 best_merit = -1;
    LDG_DB_EACH (armature, reader, root, "armature") {
        const char *name = ldg_db_text(reader, armature, "name", "");
        gint64 merit = (gint64)!g_hash_table_contains(nested, name) << 33 |
                       (gint64)g_str_equal(name, title) << 32 |
                       cJSON_GetArraySize(ldg_db_member(armature, "bone"));
        if (merit > best_merit) {
            best = armature;
            best_merit = merit;
        }
    }
    return best;
}

static void add_choices(LdgDbReader *reader, const cJSON *armature, GArray *choices)
{
    const char *name = ldg_db_text(reader, armature, "name", "");
    if (!g_hash_table_insert(reader->armatures, (char *)name, (cJSON *)armature))
        ldg_db_fail(reader, armature, _("the name \"%s\" is given twice"), name);
    Choice plain = {g_strdup(name), armature, NULL};
    g_array_append_val(choices, plain);

    const cJSON *usual = ldg_db_default_skin(reader, armature);
    LDG_DB_EACH (json, reader, armature, "skin") {
        const char *skin = ldg_db_text(reader, json, "name", NULL);
        if (json == usual || !skin || !ldg_db_spend(reader, json, strlen(name)))
            continue;
        Choice dressed = {g_strconcat(name, "/", skin, NULL), armature, skin};
        g_array_append_val(choices, dressed);
    }
}

/* The main armature comes first. Fills the reader's `armatures`. */
static GArray *dup_choices(LdgDbReader *reader)
{
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    g_array_set_clear_func(choices, clear_choice);
    const cJSON *root = ldg_json_root(reader->json), *first = find_main(reader, root);
    if (first)
        add_choices(reader, first, choices);
    else
        ldg_db_fail(reader, root, _("there is no armature"), NULL);
    LDG_DB_EACH (armature, reader, root, "armature")
        if (armature != first)
            add_choices(reader, armature, choices);
    return choices;
}

static const Choice *choose(const LdgDbReader *reader, const GArray *choices, const char *name)
{
    LdgGuess guess = {.word = name};
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = &g_array_index(choices, Choice, i);
        if (!name || g_str_equal(choice->name, name))
            return choice;
        ldg_guess_offer(&guess, choice->name);
    }
    ldg_json_fail_for_unknown(reader->json, ldg_json_root(reader->json), _("unknown armature"),
                              &guess);
    return NULL;
}

LdgRig *ldg_dragonbones_read(const LdgJson *json, const char *path, const char *armature,
                             GPtrArray *warnings, GPtrArray *files)
{
    g_auto(LdgDbReader) reader = open_reader(json, warnings);
    check_version(&reader, ldg_json_root(json));
    g_autoptr(GArray) choices = dup_choices(&reader);
    const Choice *choice = reader.failed ? NULL : choose(&reader, choices, armature);
    if (!choice)
        return NULL;

    reader.rig = ldg_rig_new();
    reader.rig->name = g_strdup(choice->name);
    reader.atlas = ldg_db_atlas_open(&reader, path, files);
    LdgDbArmature *chosen = ldg_db_armature_read(&reader, choice->armature, choice->skin);
    if (!reader.failed)
        ldg_db_light_glows(&reader);
    if (!reader.failed)
        ldg_db_add_clips(&reader, chosen);
    if (!reader.failed) {
        ldg_db_find_stance(&reader, chosen);
        ldg_db_add_aim(&reader, chosen);
    }
    ldg_db_armature_free(chosen);
    return reader.failed ? NULL : g_steal_pointer(&reader.rig);
}

GStrv ldg_dragonbones_dup_armatures(const LdgJson *json)
{
    g_auto(LdgDbReader) reader = open_reader(json, NULL);
    g_autoptr(GArray) choices = dup_choices(&reader);
    g_clear_error(ldg_json_error(json)); /* reading it tells of that */
    GStrv names = g_new0(char *, choices->len + 1);
    for (guint i = 0; i < choices->len; i++)
        names[i] = g_steal_pointer(&g_array_index(choices, Choice, i).name);
    return names;
}
