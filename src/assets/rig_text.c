#include "rig_text.h"

#include "files.h"
#include "flipbook.h"
#include "flipbook_gait.h"
#include "messages.h"
#include "rig_reader.h"

#define VERSION_KEY "ledgework_rig"
#define VERSION 1
#define MOST_SHEETS 256

typedef bool (*ReadMember)(LdgRigReader *reader, const cJSON *member);

static bool read_members(LdgRigReader *reader, const char *key, int most, ReadMember read)
{
    const cJSON *object = ldg_json_member(ldg_json_root(reader->json), key);
    if (!object)
        return true;
    if (!ldg_json_expect(reader->json, object, cJSON_Object) ||
        !ldg_json_check_size(reader->json, object, most))
        return false;
    for (const cJSON *member = object->child; member; member = member->next)
        if (!ldg_json_expect(reader->json, member, cJSON_Object) || !read(reader, member))
            return false;
    return true;
}

/* Of two with one name, the first is found. Returns whether this is the first. */
static bool add_name(GHashTable *names, const char *name, guint index)
{
    return !g_hash_table_contains(names, name) &&
           g_hash_table_insert(names, (char *)name, GUINT_TO_POINTER(index));
}

static uint32_t index_of(GHashTable *names, const cJSON *member)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(names, member->string));
}

/* ---- Sheets ---- */

static bool add_sheet(LdgRigReader *reader, const cJSON *value)
{
    const LdgAtlas *atlas = ldg_rig_reader_open_sheet(reader, value);
    return atlas && ldg_flipbook_add(reader->rig, atlas, ldg_json_error(reader->json));
}

static bool read_sheets(LdgRigReader *reader, const cJSON *value)
{
    const LdgRig *rig = reader->rig;
    bool is_list = cJSON_IsArray(value);
    if (is_list && !ldg_json_check_size(reader->json, value, MOST_SHEETS))
        return false;
    for (const cJSON *item = is_list ? value->child : value; item;
         item = is_list ? item->next : NULL)
        if (!add_sheet(reader, item))
            return false;
    for (guint i = 0; i < rig->nodes->len; i++)
        add_name(reader->nodes, ldg_rig_node(rig, i)->name, i);
    for (guint i = 0; i < rig->frames->len; i++)
        add_name(reader->frames, g_array_index(rig->frames, LdgRigFrame, i).name, i);
    for (guint i = 0; i < rig->clips->len; i++)
        add_name(reader->clips, g_array_index(rig->clips, LdgRigClip, i).name, i);
    reader->sheet_frame_count = rig->frames->len;
    return true;
}

/* ---- Nodes and frames ---- */

static LdgRigNode *node_of(const LdgRigReader *reader, const cJSON *object)
{
    return ldg_rig_node(reader->rig, index_of(reader->nodes, object));
}

static bool declare_node(LdgRigReader *reader, const cJSON *object)
{
    if (add_name(reader->nodes, object->string, reader->rig->nodes->len))
        ldg_rig_add_node(reader->rig, object->string, LDG_NODE_JOINT, LDG_NO_INDEX);
    LdgRigNode *node = node_of(reader, object);
    if (ldg_json_member(object, "frame"))
        node->type = LDG_NODE_QUAD;
    if (!ldg_json_member(object, "limb"))
        return true;
    if (node->type == LDG_NODE_QUAD)
        return ldg_json_fail(reader->json, object,
                             _("a node cannot have both a \"frame\" and a \"limb\""));
    node->type = LDG_NODE_HANDLE;
    return true;
}

/* It hides a sheet's frame of the same name. */
static bool declare_frame(LdgRigReader *reader, const cJSON *object)
{
    g_hash_table_insert(reader->frames, object->string, GUINT_TO_POINTER(reader->rig->frames->len));
    ldg_rig_add_frame(reader->rig, object->string);
    return true;
}

static bool read_keeps(const LdgJson *json, const cJSON *list, uint32_t *keeps)
{
    static const char *const words[] = {"position", "rotation", "scale", "reflection", NULL};
    static const uint32_t bits[] = {LDG_KEEPS_POSITION, LDG_KEEPS_ROTATION, LDG_KEEPS_SCALE,
                                    LDG_KEEPS_REFLECTION};
    if (list && !ldg_json_expect(json, list, cJSON_Array))
        return false;
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        int word = 0;
        if (!ldg_json_read_word(json, item, words, &word))
            return false;
        *keeps |= bits[word];
    }
    return true;
}

static bool read_handle(const LdgRigReader *reader, const cJSON *object, LdgRigNode *node)
{
    static const char *const feet[] = {"left", "right", NULL};
    const cJSON *foot = ldg_json_member(object, "foot");
    int chain = (int)node->chain, side = 0;
    if (node->type != LDG_NODE_HANDLE && (foot || ldg_json_member(object, "chain")))
        return ldg_json_fail(reader->json, foot ? foot : ldg_json_member(object, "chain"),
                             _("only a handle has this: a node with a \"limb\""));
    if (!ldg_rig_reader_get_node(reader, object, "limb", &node->limb) ||
        !ldg_json_get_whole(reader->json, object, "chain", 1, 2, &chain) ||
        (foot && !ldg_json_read_word(reader->json, foot, feet, &side)))
        return false;
    node->chain = (uint32_t)chain;
    if (foot)
        node->foot = side == 0 ? LDG_FOOT_LEFT : LDG_FOOT_RIGHT;
    return true;
}

static bool read_rest(LdgRigReader *reader, const cJSON *object, LdgRigNode *node)
{
    for (const cJSON *member = object->child; member; member = member->next) {
        LdgRigAttribute attribute = ldg_rig_find_attribute(object, member);
        double values[LDG_MAX_ATTRIBUTE_CHANNELS] = {reader->rig->frames->len};
        if (attribute.channel == LDG_CHANNEL_FRAME && cJSON_IsObject(member))
            ldg_rig_add_frame(reader->rig, node->name);
        else if (attribute.count && !ldg_rig_reader_read_value(reader, attribute, member, values))
            return false;
        for (int i = 0; i < attribute.count; i++)
            node->rest[(int)attribute.channel + i] = values[i];
    }
    return true;
}

static bool read_node(LdgRigReader *reader, const cJSON *object)
{
    static const char *const others[] = {"parent", "length", "keeps", "dyed", "limb",
                                         "chain",  "foot",   "note",  NULL};
    const LdgJson *json = reader->json;
    LdgRigNode *node = node_of(reader, object);
    if (node->type != LDG_NODE_QUAD && ldg_json_member(object, "dyed"))
        return ldg_json_fail(json, ldg_json_member(object, "dyed"),
                             _("only a quad has this: a node with a \"frame\""));
    return ldg_rig_reader_check_attributes(reader, object, node->type, others) &&
           ldg_rig_reader_get_node(reader, object, "parent", &node->parent) &&
           ldg_json_get_number(json, object, "length", 0, LDG_MAX_RIG_LENGTH, &node->length) &&
           read_keeps(json, ldg_json_member(object, "keeps"), &node->keeps) &&
           ldg_json_get_bool(json, object, "dyed", &node->dyed) &&
           read_handle(reader, object, node) && read_rest(reader, object, node);
}

/* Such a limb is sound, and cannot do what its author wants. */
static const char *doubt_handle(const LdgRig *rig, const LdgRigNode *handle)
{
    const LdgRigNode *joint = ldg_rig_node(rig, handle->limb);
    uint32_t top = handle->chain == 2 ? joint->parent : handle->limb, above = handle->parent;
    while (above != LDG_NO_INDEX && above != top)
        above = ldg_rig_node(rig, above)->parent;
    if (above == top)
        return _("the handle is carried by the bones that reach for it; give it another parent");
    if (handle->chain == 2 && joint->length == 0)
        return _("that joint has no \"length\", so its tip cannot reach for the handle");
    if (handle->chain == 2 && joint->rest[LDG_CHANNEL_X] == 0 && joint->rest[LDG_CHANNEL_Y] == 0)
        return _("that joint is at its parent's origin, so the limb cannot bend; name the lower "
                 "bone, and put it at the end of the upper one");
    return NULL;
}

static bool warn_of_handle(LdgRigReader *reader, const cJSON *object)
{
    const cJSON *limb = ldg_json_member(object, "limb");
    const char *doubt = limb ? doubt_handle(reader->rig, node_of(reader, object)) : NULL;
    if (doubt)
        ldg_rig_notes_warn(reader->notes, ldg_json_dup_message(reader->json, limb, "%s", doubt));
    return true;
}

static bool read_nodes(LdgRigReader *reader)
{
    if (!read_members(reader, "nodes", LDG_MAX_BAKED_NODES, declare_node) ||
        !read_members(reader, "frames", LDG_MAX_BAKED_FRAMES, declare_frame) ||
        !read_members(reader, "nodes", LDG_MAX_BAKED_NODES, read_node))
        return false;
    GError **error = ldg_json_error(reader->json);
    if (!ldg_rig_check_nodes(reader->rig, error))
        return ldg_blame_file(error, reader->path);
    return read_members(reader, "nodes", LDG_MAX_BAKED_NODES, warn_of_handle);
}

static bool read_named_frame(LdgRigReader *reader, const cJSON *object)
{
    return ldg_rig_reader_read_frame(reader, object, index_of(reader->frames, object));
}

static bool read_own_frame(LdgRigReader *reader, const cJSON *object)
{
    const cJSON *frame = ldg_json_member(object, "frame");
    return !cJSON_IsObject(frame) ||
           ldg_rig_reader_read_frame(reader, frame,
                                     (uint32_t)node_of(reader, object)->rest[LDG_CHANNEL_FRAME]);
}

/* ---- Clips and aims ---- */

static bool read_clip(LdgRigReader *reader, const cJSON *object)
{
    GArray *clips = reader->rig->clips;
    if (add_name(reader->clips, object->string, clips->len))
        ldg_rig_add_clip(reader->rig, object->string);
    return ldg_rig_reader_read_clip(
        reader, object, &g_array_index(clips, LdgRigClip, index_of(reader->clips, object)));
}

/* The file's aims replace those that a sheet's names gave. */
static bool read_aim(LdgRigReader *reader, const cJSON *object)
{
    static const char *const keys[] = {"node", "least", "most", "clips", "note", NULL};
    const LdgJson *json = reader->json;
    if (object == ldg_json_member(ldg_json_root(json), "aims")->child)
        g_array_set_size(reader->rig->aims, 0);
    LdgRigAim *aim = ldg_rig_add_aim(reader->rig, object->string);
    if (!ldg_json_check_keys(json, object, keys) ||
        !ldg_json_require(json, object, "node", cJSON_String) ||
        !ldg_json_require(json, object, "least", cJSON_Number) ||
        !ldg_json_require(json, object, "most", cJSON_Number) ||
        !ldg_json_require(json, object, "clips", cJSON_Array) ||
        !ldg_rig_reader_get_node(reader, object, "node", &aim->node) ||
        !ldg_json_get_number(json, object, "least", -180, 180, &aim->least) ||
        !ldg_json_get_number(json, object, "most", -180, 180, &aim->most))
        return false;
    for (const cJSON *name = ldg_json_member(object, "clips")->child; name; name = name->next) {
        uint32_t clip = 0;
        if (!ldg_json_expect(json, name, cJSON_String) ||
            !ldg_json_find_name(reader->json, reader->clips, name, name->valuestring,
                                _("unknown clip"), &clip))
            return false;
        g_array_append_val(aim->clips, clip);
    }
    return true;
}

/* ---- The file ---- */

static bool read_version(const LdgJson *json, const cJSON *root)
{
    const cJSON *version = ldg_json_require(json, root, VERSION_KEY, cJSON_Number);
    return version && (version->valuedouble == VERSION ||
                       ldg_json_fail(json, version,
                                     _("this Ledgework reads only version %d of rigs"), VERSION));
}

static bool read_stance(const LdgJson *json, const cJSON *root, LdgRig *rig)
{
    static const char *const sides[] = {"right", "left", NULL};
    const cJSON *origin = ldg_json_member(root, "origin"), *faces = ldg_json_member(root, "faces");
    const char *name = NULL;
    double place[2] = {0};
    int side = 0;
    if (!ldg_json_get_string(json, root, "name", &name) ||
        !ldg_json_get_number(json, root, "height", 0.001, LDG_MAX_RIG_LENGTH, &rig->height) ||
        (origin && !ldg_json_read_numbers(json, origin, 2, LDG_MAX_RIG_LENGTH, place)) ||
        (faces && !ldg_json_read_word(json, faces, sides, &side)))
        return false;
    rig->name = g_strdup(name);
    rig->origin_x = place[0];
    rig->origin_y = place[1];
    rig->faces_left = side == 1;
    return true;
}

static bool read_rig(LdgRigReader *reader)
{
    static const char *const keys[] = {VERSION_KEY, "name",   "origin", "height", "faces", "sheet",
                                       "nodes",     "frames", "clips",  "aims",   "note",  NULL};
    const LdgJson *json = reader->json;
    const cJSON *root = ldg_json_root(json);
    /* A later version may have other keys, and a missing version may be misspelt. */
    if (ldg_json_member(root, VERSION_KEY) && !read_version(json, root))
        return false;
    return ldg_json_check_repeats(json) && ldg_json_check_keys(json, root, keys) &&
           read_version(json, root) && read_sheets(reader, ldg_json_member(root, "sheet")) &&
           read_stance(json, root, reader->rig) && read_nodes(reader) &&
           read_members(reader, "frames", LDG_MAX_BAKED_FRAMES, read_named_frame) &&
           read_members(reader, "nodes", LDG_MAX_BAKED_NODES, read_own_frame) &&
           read_members(reader, "clips", LDG_MAX_BAKED_CLIPS, read_clip) &&
           read_members(reader, "aims", LDG_MAX_BAKED_CLIPS, read_aim);
}

bool ldg_rig_text_is_rig(const cJSON *root)
{
    return ldg_json_member(root, VERSION_KEY) || cJSON_IsObject(ldg_json_member(root, "nodes"));
}

LdgRig *ldg_rig_text_read(const LdgJson *json, const char *path, LdgRigNotes *notes)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) frames = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) clips = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) sheets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ldg_atlas_free);
    LdgRigReader reader = {.json = json,
                           .path = path,
                           .rig = rig,
                           .notes = notes,
                           .nodes = nodes,
                           .frames = frames,
                           .clips = clips,
                           .sheets = sheets};
    bool is_read = read_rig(&reader);
    g_free(reader.rest);
    if (is_read && reader.sheet_frame_count > 0)
        ldg_flipbook_guess_gaits(rig);
    return is_read ? g_steal_pointer(&rig) : NULL;
}
