/* An armature as nodes of the rig. A nested one gets nodes of its own each time that it is used. */
#ifndef LDG_DRAGONBONES_ARMATURE_H
#define LDG_DRAGONBONES_ARMATURE_H

#include "reader.h"

#define LDG_DB_DEFAULT_SKIN "default"

typedef struct LdgDbArmature LdgDbArmature;

/* Takes (u, v) to (a u + c v + x, b u + d v + y). */
typedef struct {
    double a, b, c, d, x, y;
} LdgDbMatrix;

typedef struct {
    const cJSON *json;
    const char *name, *skin;
    uint32_t frame;        /* of an image or a mesh; otherwise LDG_NO_INDEX */
    LdgDbMatrix deform;    /* takes a mesh's offsets to its quad's space */
    LdgDbArmature *nested; /* or NULL */
} LdgDbDisplay;

typedef struct {
    const cJSON *json;
    const char *name;
    uint32_t node; /* its quad, which has the nested armatures under it */
    int shown;     /* the display at rest; it may be none of them */
    bool adds;     /* its light to what lies behind it */
    GArray *displays;
    guint order, depth; /* it takes `depth` orders from there, for itself and what is nested */
} LdgDbSlot;

/* Each table is by name. */
struct LdgDbArmature {
    const cJSON *json;
    const char *name;
    const LdgDbArmature *outer; /* NULL for the main one */
    char *prefix;               /* of its nodes' names */
    uint32_t host;              /* the joint that carries a nested one, and hides it */
    uint32_t first_bone;        /* its bones are nodes in a row, in the file's order */
    double rate;
    GArray *slots;                            /* LdgDbSlot, from back to front */
    GHashTable *bones, *limbs, *slot_numbers; /* see ldg_db_find() */
    GHashTable *animations;                   /* JSON */
    GHashTable *skins;                        /* JSON */
};

/* `skin` goes over the default one, and may be NULL. There is a result even after a fault. */
LdgDbArmature *ldg_db_armature_read(LdgDbReader *reader, const cJSON *json, const char *skin);
void ldg_db_armature_free(LdgDbArmature *armature);

/* The skin that it wears unless another is chosen, or NULL. */
const cJSON *ldg_db_default_skin(LdgDbReader *reader, const cJSON *armature);

/* The name's node or number, or LDG_NO_INDEX. */
uint32_t ldg_db_find(GHashTable *table, const char *name);
void ldg_db_remember(GHashTable *table, const char *name, uint32_t index);

/* The bone that a member names. Fails if there is none, and gives LDG_NO_INDEX. */
uint32_t ldg_db_require_bone(LdgDbReader *reader, const LdgDbArmature *armature,
                             const cJSON *object, const char *key);

/* Puts a number after a name that is taken. After a fault the node is still added. */
uint32_t ldg_db_add_node(LdgDbReader *reader, const LdgDbArmature *armature, const char *name,
                         const char *suffix, LdgNodeType type, uint32_t parent);

static inline LdgDbSlot *ldg_db_slot(const LdgDbArmature *armature, guint index)
{
    return &g_array_index(armature->slots, LdgDbSlot, index);
}

/* NULL if the slot has no such display. */
static inline LdgDbDisplay *ldg_db_display(const LdgDbSlot *slot, int index)
{
    bool exists = index >= 0 && (guint)index < slot->displays->len;
    return exists ? &g_array_index(slot->displays, LdgDbDisplay, index) : NULL;
}

/* What a slot's quad has as its frame, to show that display. */
static inline double ldg_db_frame_value(const LdgDbDisplay *display)
{
    return display && display->frame != LDG_NO_INDEX ? (double)display->frame : -1;
}

#endif
