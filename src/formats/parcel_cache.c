#include "parcel_cache.h"

#include "file_stamp.h"

struct LdgParcelCache {
    GHashTable *entries; /* from all the arguments to their Entry */
};

typedef struct {
    LdgGamePicture picture;
    LdgFileStamp stamp;
    bool is_used;
} Entry;

static void free_entry(void *entry)
{
    g_bytes_unref(((Entry *)entry)->picture.bytes);
    g_free(entry);
}

LdgParcelCache *ldg_parcel_cache_new(void)
{
    LdgParcelCache *cache = g_new(LdgParcelCache, 1);
    cache->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry);
    return cache;
}

void ldg_parcel_cache_free(LdgParcelCache *cache)
{
    g_hash_table_unref(cache->entries);
    g_free(cache);
}

bool ldg_parcel_cache_read(LdgParcelCache *cache, const char *path, LdgColor color_key,
                           LdgPictureSpan span, LdgGamePicture *picture, GError **error)
{
    if (!cache)
        return ldg_game_picture_read(path, color_key, span, picture, error);
    g_autofree char *key =
        g_strdup_printf("%08x %a %a %s", color_key, span.width, span.height, path);
    Entry *entry = g_hash_table_lookup(cache->entries, key);
    if (!entry || !ldg_file_stamp_holds(entry->stamp, path)) {
        gint64 since = g_get_real_time();
        if (!ldg_game_picture_read(path, color_key, span, picture, error))
            return false;
        entry = g_new(Entry, 1);
        *entry = (Entry){*picture, ldg_file_stamp_take(path, since), true};
        g_hash_table_insert(cache->entries, g_steal_pointer(&key), entry);
    }
    entry->is_used = true;
    *picture = entry->picture;
    g_bytes_ref(picture->bytes);
    return true;
}

static gboolean take_if_unused(G_GNUC_UNUSED void *key, void *value, G_GNUC_UNUSED void *data)
{
    Entry *entry = value;
    bool is_used = entry->is_used;
    entry->is_used = false;
    return !is_used;
}

void ldg_parcel_cache_trim(LdgParcelCache *cache)
{
    g_hash_table_foreach_remove(cache->entries, take_if_unused, NULL);
}
