/* Reads the values that the text form's records are made of. Each function fails by setting the
 * error of `json`. */
#ifndef LDG_TEXT_VALUES_H
#define LDG_TEXT_VALUES_H

#include "fields.h"
#include "json_reader.h"
#include "wording.h"

/* A table of fields, and the record that takes their values. */
typedef struct {
    const LdgField *fields;
    void *record;
} LdgTarget;

/* Reads an object into records that have their defaults. It leaves each LDG_FIELD_PART to the
 * caller, and refuses a key that no table has. `folder` is the document's. */
bool ldg_read_records(const LdgJson *json, const cJSON *object, const LdgTarget *targets,
                      size_t count, const char *folder);

/* The same for one record that has no path. */
bool ldg_read_record(const LdgJson *json, const cJSON *object, const LdgField *fields,
                     void *record);

/* Rounds to the field's scale, and holds to its range. */
bool ldg_read_number(const LdgJson *json, const cJSON *value, const LdgField *field,
                     int32_t *number);

/* NULL for an empty one. An absolute one is made relative to `folder`. */
bool ldg_read_path(const LdgJson *json, const cJSON *value, const char *folder, char **path);

bool ldg_read_point(const LdgJson *json, const cJSON *value, LdgPoint *point);

/* Each reads a whole list. Even on failure, the caller frees the array. */
bool ldg_read_points(const LdgJson *json, const cJSON *list, LdgPoint **points, uint32_t *count);
bool ldg_read_uvs(const LdgJson *json, const cJSON *list, LdgUv **uvs);

/* Sets bit n of `given` for each field n that the object has. */
bool ldg_read_movement(const LdgJson *json, const cJSON *object, LdgMovement *movement,
                       uint32_t *given);

/* All of a character's "patrol" but its references and its legs. */
bool ldg_read_wishes(const LdgJson *json, const cJSON *object, LdgPatrol *patrol);

/* A kind's "patrol". */
bool ldg_read_default_wishes(const LdgJson *json, const cJSON *object, LdgWishes *wishes);

/* Gives NULL for an empty list of legs. */
bool ldg_read_lap(const LdgJson *json, const cJSON *legs, LdgLap **lap);

/* Refuses `guess->word`. `what` is translated, and says what kind of word is unknown. */
bool ldg_fail_for_unknown(const LdgJson *json, const cJSON *at, const char *what,
                          const LdgGuess *guess);

#endif
