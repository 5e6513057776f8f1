#include "properties.h"

#include "json_reader.h"
#include "json_writer.h"
#include "paths.h"

#include <string.h>

static LdgJson *parse(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return ldg_json_parse(bytes, "", NULL);
}

/* Gives the string that takes the place of one, or NULL to keep it. */
typedef char *(*Rewrite)(const char *string, const void *data);

static bool rewrite_string(cJSON *value, Rewrite rewrite, const void *data)
{
    g_autofree char *after =
        cJSON_IsString(value) && *value->valuestring ? rewrite(value->valuestring, data) : NULL;
    return after && !g_str_equal(after, value->valuestring) && cJSON_SetValuestring(value, after);
}

static bool rewrite_tagged(char **text, const char *tag, Rewrite rewrite, const void *data)
{
    g_autoptr(LdgJson) json = *text && strstr(*text, tag) ? parse(*text) : NULL;
    if (!json)
        return false;
    bool changed = false;
    for (cJSON *member = ldg_json_root(json)->child; member; member = member->next) {
        cJSON *tagged = cJSON_GetObjectItemCaseSensitive(member, tag);
        if (!tagged || cJSON_GetArraySize(member) != 1)
            continue;
        changed |= rewrite_string(tagged, rewrite, data);
        for (cJSON *entry = cJSON_IsArray(tagged) ? tagged->child : NULL; entry;
             entry = entry->next)
            changed |= rewrite_string(entry, rewrite, data);
    }
    if (changed) {
        GString *out = g_string_new(NULL);
        ldg_json_append_value(out, ldg_json_root(json));
        g_free(*text);
        *text = g_string_free(out, FALSE);
    }
    return changed;
}

typedef struct {
    LdgRemapId new_id;
    void *data;
} Remap;

static char *remap_link(const char *string, const void *data)
{
    const Remap *remap = data;
    guint64 id = 0;
    if (!g_ascii_string_to_unsigned(string, 16, 1, G_MAXUINT64, &id, NULL))
        return NULL;
    LdgId new_id = remap->new_id(id, remap->data);
    return new_id == id ? NULL : g_strdup_printf(LDG_ID_FORMAT, new_id);
}

bool ldg_properties_remap_links(char **text, LdgRemapId new_id, void *data)
{
    return rewrite_tagged(text, "link", remap_link, &(Remap){new_id, data});
}

static char *rebase_path(const char *path, const void *data)
{
    const char *const *folders = data;
    return g_path_is_absolute(path) ? NULL : ldg_path_rebase(path, folders[0], folders[1]);
}

bool ldg_properties_rebase(char **text, const char *from, const char *to)
{
    return !g_str_equal(from, to) &&
           rewrite_tagged(text, "file", rebase_path, (const char *[]){from, to});
}
