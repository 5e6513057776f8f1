/* Reads JSON strictly, with cJSON, and words errors as "FILE:LINE: path.of[0].field: cause". */
#ifndef LDG_JSON_READER_H
#define LDG_JSON_READER_H

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* No object in it has a key twice, and every string is UTF-8. A value's `valueint` is not its
 * number, but where it starts in the text. */
typedef struct LdgJson LdgJson;

/* `name` is the file's, for messages. Skips a byte-order mark. The functions below set `error` too,
 * so it has to outlive the result. `bytes` is shorter than 2 GiB. */
LdgJson *ldg_json_parse(GBytes *bytes, const char *name, GError **error);
void ldg_json_free(LdgJson *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgJson, ldg_json_free)

const cJSON *ldg_json_root(const LdgJson *json);

static inline const cJSON *ldg_json_member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* Sets the error, about the value `at`. Returns false, to end the caller with. */
bool ldg_json_fail(const LdgJson *json, const cJSON *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The same, with only the file and the line before `message`. */
bool ldg_json_fail_on_line(const LdgJson *json, const cJSON *at, const char *message);

/* `type` is cJSON_Object, cJSON_Array, cJSON_String, cJSON_Number, or cJSON_True for either bool.
 */
bool ldg_json_expect(const LdgJson *json, const cJSON *value, int type);

/* The member, which has to be there and be of that type. */
const cJSON *ldg_json_require(const LdgJson *json, const cJSON *object, const char *key, int type);

#endif
