#include "armature.h"

#include "display.h"
#include "limbs.h"
#include "messages.h"
#include "rig_rows.h"

#define DEFAULT_RATE 24
#define MAX_RATE 1000
#define MAX_NESTING 8

uint32_t ldg_db_find(GHashTable *table, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, name)) - 1;
}

void ldg_db_remember(GHashTable *table, const char *name, uint32_t index)
{
    g_hash_table_insert(table, (char *)name, GUINT_TO_POINTER(index + 1));
}

uint32_t ldg_db_require_bone(LdgDbReader *reader, const LdgDbArmature *armature,
                             const cJSON *object, const char *key)
{
    const char *name = ldg_db_text(reader, object, key, NULL);
    uint32_t bone = name ? ldg_db_find(armature->bones, name) : LDG_NO_INDEX;
    if (!name)
        ldg_db_fail(reader, object, _("\"%s\" is missing"), key);
    else if (bone == LDG_NO_INDEX)
        ldg_db_fail(reader, ldg_db_member(object, key), _("there is no bone \"%s\""), name);
    return bone;
}

uint32_t ldg_db_add_node(LdgDbReader *reader, const LdgDbArmature *armature, const char *name,
                         const char *suffix, LdgNodeType type, uint32_t parent)
{
    g_autofree char *wanted = g_strconcat(armature->prefix, name, suffix, NULL);
    g_autofree char *unique = g_strdup(wanted);
    for (uint32_t number = ldg_db_find(reader->node_names, wanted);
         g_hash_table_contains(reader->node_names, unique);) {
        g_free(unique);
        unique = g_strdup_printf("%s#%u", wanted, ++number);
        ldg_db_remember(reader->node_names, g_strdup(wanted), number);
    }
    ldg_rig_add_node(reader->rig, unique, type, parent);
    ldg_db_remember(reader->node_names, g_steal_pointer(&unique), 1);
    ldg_db_limit(reader, armature->json, reader->rig->nodes->len, LDG_MAX_BAKED_NODES,
                 _("there are more than %s bones and slots, counting those of nested armatures"));
    return reader->rig->nodes->len - 1;
}

static const char *read_new_name(LdgDbReader *reader, const cJSON *object, GHashTable *taken)
{
    const char *name = ldg_db_text(reader, object, "name", "");
    if (!*name)
        ldg_db_fail(reader, object, _("\"%s\" is missing"), "name");
    else if (g_hash_table_contains(taken, name))
        ldg_db_fail(reader, object, _("the name \"%s\" is given twice"), name);
    return name;
}

static void read_bone(LdgDbReader *reader, LdgDbArmature *armature, const cJSON *json)
{
    static const struct {
        const char *key;
        uint32_t bit;
    } FLAGS[] = {{"inheritTranslation", LDG_KEEPS_POSITION},
                 {"inheritRotation", LDG_KEEPS_ROTATION},
                 {"inheritScale", LDG_KEEPS_SCALE},
                 {"inheritReflection", LDG_KEEPS_REFLECTION}};
    const char *name = read_new_name(reader, json, armature->bones);
    uint32_t index = ldg_db_add_node(reader, armature, name, "", LDG_NODE_JOINT, armature->host);
    ldg_db_remember(armature->bones, name, index);

    LdgRigNode *node = ldg_db_node(reader, index);
    node->length = ldg_db_count(reader, json, "length", 0);
    ldg_db_read_transform(reader, json, node->rest);
    for (size_t i = 0; i < G_N_ELEMENTS(FLAGS); i++)
        node->keeps |= ldg_db_switch(reader, json, FLAGS[i].key, true) ? 0 : FLAGS[i].bit;
    if (!(node->keeps & LDG_KEEPS_SCALE)) /* a mirror is then a part of the scale */
        node->keeps &= ~(uint32_t)LDG_KEEPS_REFLECTION;
    if (!ldg_db_is_of_type(json, "type", "bone", 0))
        ldg_db_warn(reader, json, _("surfaces are not supported, so \"%s\" is a plain bone"), name);
}

static void attach_bone(LdgDbReader *reader, const LdgDbArmature *armature, const cJSON *json,
                        uint32_t bone)
{
    uint32_t parent = ldg_db_require_bone(reader, armature, json, "parent");
    for (uint32_t above = parent; above != LDG_NO_INDEX; above = ldg_db_node(reader, above)->parent)
        if (above == bone) {
            ldg_db_fail(reader, json, _("the parents of bone \"%s\" lead back to it"),
                        ldg_db_text(reader, json, "name", ""));
            return;
        }
    ldg_db_node(reader, bone)->parent = parent;
}

static void read_bones(LdgDbReader *reader, LdgDbArmature *armature)
{
    uint32_t bone = armature->first_bone = reader->rig->nodes->len;
    LDG_DB_EACH (json, reader, armature->json, "bone")
        read_bone(reader, armature, json);
    LDG_DB_EACH (json, reader, armature->json, "bone") {
        if (ldg_db_text(reader, json, "parent", NULL))
            attach_bone(reader, armature, json, bone);
        bone++;
    }
}

static void clear_display(void *display)
{
    g_clear_pointer(&((LdgDbDisplay *)display)->nested, ldg_db_armature_free);
}

static void clear_slot(void *slot)
{
    g_array_unref(((LdgDbSlot *)slot)->displays);
}

static void read_blend_mode(LdgDbReader *reader, const cJSON *json, LdgDbSlot *slot)
{
    if (ldg_db_is_of_type(json, "blendMode", "add", 1)) {
        slot->adds = true;
        ldg_db_warn(
            reader, ldg_db_member(json, "blendMode"),
            _("adding light is not supported, so slot \"%s\" is drawn as a translucent glow"),
            slot->name);
    } else if (!ldg_db_is_of_type(json, "blendMode", "normal", 0)) {
        ldg_db_warn(reader, ldg_db_member(json, "blendMode"),
                    _("blend modes are not supported, so slot \"%s\" is drawn normally"),
                    slot->name);
    }
}

static void read_slot(LdgDbReader *reader, LdgDbArmature *armature, const cJSON *json)
{
    LdgDbSlot slot = {.json = json, .name = read_new_name(reader, json, armature->slot_numbers)};
    uint32_t bone = ldg_db_require_bone(reader, armature, json, "parent");
    slot.node = ldg_db_add_node(reader, armature, slot.name, ".slot", LDG_NODE_QUAD, bone);
    slot.shown = (int)ldg_db_number(reader, json, "displayIndex", 0);
    slot.displays = g_array_new(FALSE, FALSE, sizeof(LdgDbDisplay));
    g_array_set_clear_func(slot.displays, clear_display);
    ldg_db_read_color(reader, ldg_db_typed(reader, json, "color", cJSON_Object), slot.name,
                      ldg_db_node(reader, slot.node)->rest);
    read_blend_mode(reader, json, &slot);
    ldg_db_remember(armature->slot_numbers, slot.name, armature->slots->len);
    g_array_append_val(armature->slots, slot);
}

static LdgDbArmature *new_armature(LdgDbReader *reader, const cJSON *json)
{
    LdgDbArmature *armature = g_new(LdgDbArmature, 1);
    *armature = (LdgDbArmature){.json = json,
                                .name = ldg_db_text(reader, json, "name", ""),
                                .host = LDG_NO_INDEX,
                                .slots = g_array_new(FALSE, FALSE, sizeof(LdgDbSlot)),
                                .bones = g_hash_table_new(g_str_hash, g_str_equal),
                                .limbs = g_hash_table_new(g_str_hash, g_str_equal),
                                .slot_numbers = g_hash_table_new(g_str_hash, g_str_equal),
                                .animations = g_hash_table_new(g_str_hash, g_str_equal),
                                .skins = g_hash_table_new(g_str_hash, g_str_equal)};
    g_array_set_clear_func(armature->slots, clear_slot);

    double usual = ldg_db_count(reader, ldg_json_root(reader->json), "frameRate", 0);
    double rate = ldg_db_count(reader, json, "frameRate", usual);
    armature->rate = rate >= 1 ? rate : DEFAULT_RATE;
    ldg_db_limit(reader, json, rate, MAX_RATE, _("the frame rate is above %s"));
    return armature;
}

static void read_armature(LdgDbReader *reader, LdgDbArmature *armature, const char *skin,
                          guint *order);

static const cJSON *find_nested(LdgDbReader *reader, const LdgDbArmature *armature,
                                const LdgDbDisplay *display)
{
    const char *name = ldg_db_text(reader, display->json, "path", display->name);
    const cJSON *json = g_hash_table_lookup(reader->armatures, name);
    if (!json)
        ldg_db_warn(reader, display->json, _("the nested armature \"%s\" is not in this file"),
                    name);
    int depth = 0;
    for (; armature; armature = armature->outer, depth++)
        if (armature->json == json)
            ldg_db_fail(reader, display->json, _("the armature \"%s\" is nested in itself"), name);
    bool fits = ldg_db_limit(reader, display->json, depth, MAX_NESTING,
                             _("armatures are nested more than %s deep"));
    return fits ? json : NULL;
}

static LdgDbArmature *read_nested(LdgDbReader *reader, const LdgDbArmature *outer,
                                  const LdgDbSlot *slot, const LdgDbDisplay *display, guint *order)
{
    const cJSON *json = find_nested(reader, outer, display);
    if (!json)
        return NULL;
    LdgDbArmature *nested = new_armature(reader, json);
    nested->outer = outer;
    nested->prefix = g_strconcat(outer->prefix, slot->name, "/", NULL);
    nested->host =
        ldg_db_add_node(reader, nested, nested->name, ".armature", LDG_NODE_JOINT, slot->node);
    ldg_db_node(reader, nested->host)->keeps = LDG_KEEPS_WITHIN;
    double *rest = ldg_db_node(reader, nested->host)->rest;
    ldg_db_read_transform(reader, display->json, rest);
    rest[LDG_CHANNEL_ALPHA] = slot->shown == (int)slot->displays->len;
    read_armature(reader, nested, NULL, order);
    return nested;
}

static void read_display(LdgDbReader *reader, const LdgDbArmature *armature, const LdgDbSlot *slot,
                         LdgDbDisplay *display, guint *order)
{
    const cJSON *json = display->json;
    if (cJSON_IsNull(json))
        return;
    if (ldg_db_is_of_type(json, "type", "image", 0))
        ldg_db_add_image(reader, slot, display);
    else if (ldg_db_is_of_type(json, "type", "armature", 1))
        display->nested = read_nested(reader, armature, slot, display, order);
    else if (ldg_db_is_of_type(json, "type", "mesh", 2))
        ldg_db_add_mesh(reader, armature, slot, display);
    else if (ldg_db_is_of_type(json, "type", "boundingBox", 3))
        ldg_db_warn(reader, json, _("bounding boxes are not supported, so \"%s\" is left out"),
                    display->name);
    else
        ldg_db_warn(reader, json,
                    _("only images, meshes and armatures are supported, so \"%s\" is left out"),
                    display->name);
}

/* What a skin gives a slot. */
typedef struct {
    const cJSON *json;
    const char *skin;
} Outfit;

static void take_outfits(LdgDbReader *reader, const LdgDbArmature *armature, const cJSON *skin,
                         Outfit *outfits)
{
    LDG_DB_EACH (json, reader, skin, "slot") {
        const char *name = ldg_db_text(reader, json, "name", "");
        uint32_t slot = ldg_db_find(armature->slot_numbers, name);
        if (slot == LDG_NO_INDEX)
            ldg_db_warn(reader, json, _("there is no slot \"%s\", so this is left out"), name);
        else
            outfits[slot] = (Outfit){json, ldg_db_text(reader, skin, "name", LDG_DB_DEFAULT_SKIN)};
    }
}

static void dress_slot(LdgDbReader *reader, const LdgDbArmature *armature, LdgDbSlot *slot,
                       Outfit outfit, guint *order)
{
    slot->order = (*order)++;
    read_blend_mode(reader, outfit.json, slot);
    LDG_DB_EACH (json, reader, outfit.json, "display") {
        LdgDbDisplay display = {.json = json,
                                .name = ldg_db_text(reader, json, "name", ""),
                                .skin = outfit.skin,
                                .frame = LDG_NO_INDEX};
        read_display(reader, armature, slot, &display, order);
        g_array_append_val(slot->displays, display);
    }
    slot->depth = *order - slot->order;
    double *rest = ldg_db_node(reader, slot->node)->rest;
    rest[LDG_CHANNEL_FRAME] = ldg_db_frame_value(ldg_db_display(slot, slot->shown));
    rest[LDG_CHANNEL_ORDER] = slot->order;
}

const cJSON *ldg_db_default_skin(LdgDbReader *reader, const cJSON *armature)
{
    LDG_DB_EACH (skin, reader, armature, "skin")
        if (g_str_equal(ldg_db_text(reader, skin, "name", LDG_DB_DEFAULT_SKIN),
                        LDG_DB_DEFAULT_SKIN))
            return skin;
    return ldg_db_first(reader, armature, "skin");
}

static void dress(LdgDbReader *reader, LdgDbArmature *armature, const char *skin, guint *order)
{
    LDG_DB_EACH (json, reader, armature->json, "skin")
        g_hash_table_insert(armature->skins,
                            (char *)ldg_db_text(reader, json, "name", LDG_DB_DEFAULT_SKIN),
                            (cJSON *)json);
    g_autofree Outfit *outfits = g_new0(Outfit, armature->slots->len + 1);
    take_outfits(reader, armature, ldg_db_default_skin(reader, armature->json), outfits);
    if (skin)
        take_outfits(reader, armature, g_hash_table_lookup(armature->skins, skin), outfits);
    for (guint i = 0; i < armature->slots->len; i++)
        dress_slot(reader, armature, ldg_db_slot(armature, i), outfits[i], order);
}

static void list_animations(LdgDbReader *reader, LdgDbArmature *armature)
{
    LDG_DB_EACH (json, reader, armature->json, "animation")
        g_hash_table_insert(armature->animations,
                            (char *)read_new_name(reader, json, armature->animations),
                            (cJSON *)json);
}

/* `order` counts the quads that lie behind. */
static void read_armature(LdgDbReader *reader, LdgDbArmature *armature, const char *skin,
                          guint *order)
{
    read_bones(reader, armature);
    LDG_DB_EACH (json, reader, armature->json, "slot")
        read_slot(reader, armature, json);
    ldg_db_read_limbs(reader, armature);
    LDG_DB_EACH (json, reader, armature->json, "path")
        ldg_db_warn(reader, json, _("path constraints are not supported, so \"%s\" is left out"),
                    ldg_db_text(reader, json, "name", ""));
    dress(reader, armature, skin, order);
    list_animations(reader, armature);
}

LdgDbArmature *ldg_db_armature_read(LdgDbReader *reader, const cJSON *json, const char *skin)
{
    LdgDbArmature *armature = new_armature(reader, json);
    guint order = 0;
    armature->prefix = g_strdup("");
    read_armature(reader, armature, skin, &order);
    return armature;
}

void ldg_db_armature_free(LdgDbArmature *armature)
{
    g_free(armature->prefix);
    g_array_unref(armature->slots);
    g_hash_table_unref(armature->bones);
    g_hash_table_unref(armature->limbs);
    g_hash_table_unref(armature->slot_numbers);
    g_hash_table_unref(armature->animations);
    g_hash_table_unref(armature->skins);
    g_free(armature);
}
