#include "limbs.h"

#include "messages.h"
#include "rig_rows.h"

void ldg_db_read_reach(LdgDbReader *reader, const cJSON *json, double *values)
{
    double weight = ldg_db_number(reader, json, "weight", 1);
    values[LDG_CHANNEL_WEIGHT] = CLAMP(weight, 0, 1);
    values[LDG_CHANNEL_BEND] = ldg_db_switch(reader, json, "bendPositive", true) ? 1 : -1;
}

static bool is_under(const LdgDbReader *reader, uint32_t node, uint32_t top)
{
    while (node != LDG_NO_INDEX && node != top)
        node = ldg_db_node(reader, node)->parent;
    return node == top;
}

static uint32_t read_chain(LdgDbReader *reader, const LdgDbArmature *armature, const cJSON *json,
                           uint32_t limb)
{
    bool has_parent = ldg_db_node(reader, limb)->parent != armature->host;
    return ldg_db_number(reader, json, "chain", 0) > 0 && has_parent ? 2 : 1;
}

static bool is_turned_by_a_limb(LdgDbReader *reader, const LdgDbArmature *armature, uint32_t bone)
{
    LDG_DB_EACH (json, reader, armature->json, "ik") {
        uint32_t limb = ldg_db_require_bone(reader, armature, json, "bone");
        if (!reader->failed && (limb == bone || (read_chain(reader, armature, json, limb) == 2 &&
                                                 ldg_db_node(reader, limb)->parent == bone)))
            return true;
    }
    return false;
}

/* Where it can be, the target itself is the handle, so that a foot's art rests on the ground too.
 */
static uint32_t make_handle(LdgDbReader *reader, const LdgDbArmature *armature, const char *name,
                            uint32_t target)
{
    if (ldg_db_node(reader, target)->type != LDG_NODE_JOINT ||
        is_turned_by_a_limb(reader, armature, target))
        return ldg_db_add_node(reader, armature, name, ".ik", LDG_NODE_HANDLE, target);
    ldg_db_node(reader, target)->type = LDG_NODE_HANDLE;
    return target;
}

static void read_limb(LdgDbReader *reader, LdgDbArmature *armature, const cJSON *json)
{
    const char *name = ldg_db_text(reader, json, "name", "");
    uint32_t limb = ldg_db_require_bone(reader, armature, json, "bone");
    uint32_t target = ldg_db_require_bone(reader, armature, json, "target");
    if (!ldg_db_limit(reader, json, (double)++reader->limb_count, LDG_MAX_BAKED_LIMBS,
                      _("there are more than %s IK constraints")))
        return;
    uint32_t chain = read_chain(reader, armature, json, limb);
    if (is_under(reader, target, chain == 2 ? ldg_db_node(reader, limb)->parent : limb)) {
        ldg_db_warn(reader, json,
                    _("the IK constraint \"%s\" moves its own target, and is left out"), name);
        return;
    }

    uint32_t index = make_handle(reader, armature, name, target);
    LdgRigNode *handle = ldg_db_node(reader, index);
    handle->limb = limb;
    handle->chain = chain;
    ldg_db_read_reach(reader, json, handle->rest);
    ldg_db_remember(armature->limbs, name, index);
}

void ldg_db_read_limbs(LdgDbReader *reader, LdgDbArmature *armature)
{
    LDG_DB_EACH (json, reader, armature->json, "ik")
        read_limb(reader, armature, json);
}
