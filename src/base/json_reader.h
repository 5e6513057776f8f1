/* Reads JSON strictly, with cJSON, and words errors as "FILE:LINE: path.of[0].field: cause". */
#ifndef LDG_JSON_READER_H
#define LDG_JSON_READER_H

#include "ledgework_types.h"
#include "wording.h"

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Every string in it is UTF-8. A value's `valueint` is not its
 * number, but where it starts in the text. */
typedef struct LdgJson LdgJson;

/* `name` is the file's, for messages. Skips a byte-order mark. The functions below set `error` too,
 * so it has to outlive the result. `bytes` is shorter than 2 GiB. Refuses a key given twice. */
LdgJson *ldg_json_parse(GBytes *bytes, const char *name, GError **error);

/* The same in two steps, for files of which only some may give a key twice. */
LdgJson *ldg_json_parse_loosely(GBytes *bytes, const char *name, GError **error);
bool ldg_json_check_repeats(const LdgJson *json);

void ldg_json_free(LdgJson *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgJson, ldg_json_free)

const cJSON *ldg_json_root(const LdgJson *json);

/* Where its errors go, for those of the files that it leads to. */
GError **ldg_json_error(const LdgJson *json);

static inline const cJSON *ldg_json_member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* Sets the error, about the value `at`. Returns false, to end the caller with. */
bool ldg_json_fail(const LdgJson *json, const cJSON *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The same words, for a warning. */
char *ldg_json_dup_message(const LdgJson *json, const cJSON *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Refuses `guess->word`. `what` is translated, and says what kind of word is unknown. */
bool ldg_json_fail_for_unknown(const LdgJson *json, const cJSON *at, const char *what,
                               const LdgGuess *guess);

/* Fails with only the file and the line before `message`. */
bool ldg_json_fail_on_line(const LdgJson *json, const cJSON *at, const char *message);

/* `type` is cJSON_Object, cJSON_Array, cJSON_String, cJSON_Number, or cJSON_True for either bool.
 */
bool ldg_json_expect(const LdgJson *json, const cJSON *value, int type);

/* The member, which has to be there and be of that type. */
const cJSON *ldg_json_require(const LdgJson *json, const cJSON *object, const char *key, int type);

/* Refuses what is not an object, or has a key that is not in `known`, which ends with NULL. */
bool ldg_json_check_keys(const LdgJson *json, const cJSON *object, const char *const *known);

/* Refuses a list or an object with more than `most` in it. */
bool ldg_json_check_size(const LdgJson *json, const cJSON *list, int most);

bool ldg_json_read_number(const LdgJson *json, const cJSON *value, double least, double most,
                          double *number);

/* A list of exactly `count`, each within `limit` of 0. */
bool ldg_json_read_numbers(const LdgJson *json, const cJSON *value, int count, double limit,
                           double *numbers);

/* Each reads a member that may be absent, and then leaves the result as it is. */
bool ldg_json_get_number(const LdgJson *json, const cJSON *object, const char *key, double least,
                         double most, double *number);
bool ldg_json_get_whole(const LdgJson *json, const cJSON *object, const char *key, int least,
                        int most, int *number);
bool ldg_json_get_bool(const LdgJson *json, const cJSON *object, const char *key, bool *is_on);
bool ldg_json_get_string(const LdgJson *json, const cJSON *object, const char *key,
                         const char **text);

bool ldg_json_read_whole(const LdgJson *json, const cJSON *value, int least, int most, int *number);

/* The place of a string among `words`, which end with NULL. */
bool ldg_json_read_word(const LdgJson *json, const cJSON *value, const char *const *words,
                        int *index);

/* `names` leads from a string to an index. `what` is as for ldg_json_fail_for_unknown(). */
bool ldg_json_find_name(const LdgJson *json, GHashTable *names, const cJSON *at, const char *name,
                        const char *what, uint32_t *index);

bool ldg_json_read_color(const LdgJson *json, const cJSON *value, LdgColor *color);

#endif
