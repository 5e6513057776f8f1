/* What every part of the DragonBones reader shares: values, warnings and limits.
 *
 * The first fault sticks. From then on values are their defaults and lists are empty, so a caller
 * checks only before it relies on one. */
#ifndef LDG_DRAGONBONES_READER_H
#define LDG_DRAGONBONES_READER_H

#include "json_reader.h"
#include "rig.h"

#define LDG_DB_MAX_NUMBER 1e6
#define LDG_DB_MAX_WORK 4000000 /* keys, vertices and the like, counting every repeat */

typedef struct LdgDbAtlas LdgDbAtlas;

typedef struct {
    const LdgJson *json;
    bool failed;
    GPtrArray *warnings;
    GHashTable *warned; /* each format, to the set of names that it was given for */
    size_t work;
    LdgRig *rig;
    LdgDbAtlas *atlas;
    GHashTable *armatures;  /* names, to their JSON */
    GHashTable *node_names; /* those that are taken, to the last number that was put after each */
    GHashTable *ambient;    /* the targets that ambient clips move: see curves.c */
    GArray *glows;          /* uint32_t: the frames of images that add light */
    size_t limb_count;
} LdgDbReader;

/* `format` is translated, and takes `name` as its one %s, or takes nothing. */
bool ldg_db_fail(LdgDbReader *reader, const cJSON *at, const char *format, const char *name);
void ldg_db_warn(LdgDbReader *reader, const cJSON *at, const char *format, const char *name);

/* Fails unless `count` is within `limit`. `format` takes the limit as its one %s. */
bool ldg_db_limit(LdgDbReader *reader, const cJSON *at, double count, size_t limit,
                  const char *format);
bool ldg_db_spend(LdgDbReader *reader, const cJSON *at, size_t work);

/* NULL for a member that is absent or null. `object` may be NULL, here and below. */
const cJSON *ldg_db_member(const cJSON *object, const char *key);
const cJSON *ldg_db_typed(LdgDbReader *reader, const cJSON *object, const char *key, int type);

/* Exporters write some numbers and switches as strings. */
double ldg_db_number(LdgDbReader *reader, const cJSON *object, const char *key, double otherwise);
bool ldg_db_switch(LdgDbReader *reader, const cJSON *object, const char *key, bool otherwise);
double ldg_db_count(LdgDbReader *reader, const cJSON *object, const char *key, double otherwise);
const char *ldg_db_text(LdgDbReader *reader, const cJSON *object, const char *key,
                        const char *otherwise);

/* A type is given by its name or by its number, and is 0 if it is absent. */
bool ldg_db_is_of_type(const cJSON *object, const char *key, const char *name, int number);

/* Doubles, in whole groups of `group`; or none. */
GArray *ldg_db_dup_numbers(LdgDbReader *reader, const cJSON *object, const char *key, guint group);

/* The first of a list of objects and nulls, or NULL. */
const cJSON *ldg_db_first(LdgDbReader *reader, const cJSON *object, const char *key);

#define LDG_DB_EACH(item, reader, object, key)                                                     \
    for (const cJSON *(item) = ldg_db_first(reader, object, key); (item) && !(reader)->failed;     \
         (item) = (item)->next)

/* Each sets its own channels of `values`, to their defaults if the member is absent. */
void ldg_db_read_transform(LdgDbReader *reader, const cJSON *owner, double *values);
void ldg_db_read_color(LdgDbReader *reader, const cJSON *color, const char *slot, double *values);

static inline LdgRigNode *ldg_db_node(const LdgDbReader *reader, uint32_t index)
{
    return ldg_rig_node(reader->rig, index);
}

#endif
