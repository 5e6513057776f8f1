#include "animations.h"

#include "art_private.h"

/* Changing a number by dragging it asks for a spec at each step. So many stay, for undo. */
#define MOST_SPARES 32

typedef struct {
    GMutex loading; /* its own, so that a slow file holds up only those who need it */
    LdgArt *art;    /* NULL until it is loaded */
    char *folder;   /* that its messages name files from */
} Entry;

struct LdgAnimations {
    GMutex lock;         /* of the tables */
    GHashTable *entries; /* from a key to its counted Entry */
    GHashTable *kept;    /* from a key to its LdgArt */
};

static void clear_entry(void *data)
{
    Entry *entry = data;
    g_mutex_clear(&entry->loading);
    g_clear_pointer(&entry->art, ldg_art_unref);
    g_free(entry->folder);
}

static void unref_entry(void *entry)
{
    g_atomic_rc_box_release_full(entry, clear_entry);
}

static void unref_art(void *art)
{
    ldg_art_unref(art);
}

LdgAnimations *ldg_animations_new(void)
{
    LdgAnimations *animations = g_atomic_rc_box_new0(LdgAnimations);
    g_mutex_init(&animations->lock);
    animations->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref_entry);
    animations->kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref_art);
    return animations;
}

LdgAnimations *ldg_animations_ref(LdgAnimations *animations)
{
    return g_atomic_rc_box_acquire(animations);
}

static void clear_animations(void *data)
{
    LdgAnimations *animations = data;
    g_hash_table_unref(animations->entries);
    g_hash_table_unref(animations->kept);
    g_mutex_clear(&animations->lock);
}

void ldg_animations_unref(LdgAnimations *animations)
{
    g_atomic_rc_box_release_full(animations, clear_animations);
}

/* With absolute paths, so that it stays the same when a level moves; and without the clip, which
 * changes nothing that is baked. */
static LdgAnimationSpec settle(const LdgAnimationSpec *spec, const char *folder)
{
    LdgAnimationSpec settled = ldg_animation_spec_copy(spec);
    g_clear_pointer(&settled.clip, g_free);
    char **paths[] = {&settled.file, &settled.network};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *path = *paths[i];
        *paths[i] = path && *path ? g_canonicalize_filename(path, folder) : NULL;
    }
    return settled;
}

char *ldg_animations_dup_key(const LdgAnimationSpec *spec, const char *folder)
{
    g_auto(LdgAnimationSpec) settled = settle(spec, folder);
    return ldg_animation_spec_dup_key(&settled);
}

/* A level that is saved elsewhere shares its art, but has other names for the files. */
static bool misleads(Entry *entry, const char *folder)
{
    const LdgArt *art = g_atomic_pointer_get(&entry->art);
    return !g_str_equal(entry->folder, folder) && art && (art->error || art->warnings[0]);
}

/* Gives a count of it, and of what is kept for it, if anything is. */
static Entry *dup_entry(LdgAnimations *animations, const char *key, const char *folder,
                        LdgArt **kept)
{
    g_mutex_lock(&animations->lock);
    Entry *entry = g_hash_table_lookup(animations->entries, key);
    if (!entry || misleads(entry, folder)) {
        entry = g_atomic_rc_box_new0(Entry);
        entry->folder = g_strdup(folder);
        g_mutex_init(&entry->loading);
        g_hash_table_insert(animations->entries, g_strdup(key), entry);
    }
    g_atomic_rc_box_acquire(entry);
    const LdgArt *found = g_hash_table_lookup(animations->kept, key);
    *kept = found ? ldg_art_ref(found) : NULL;
    g_mutex_unlock(&animations->lock);
    return entry;
}

LdgArt *ldg_animations_dup(LdgAnimations *animations, const LdgAnimationSpec *spec,
                           const char *folder)
{
    g_auto(LdgAnimationSpec) settled = settle(spec, folder);
    g_autofree char *key = ldg_animation_spec_dup_key(&settled);
    g_autoptr(LdgArt) kept = NULL;
    Entry *entry = dup_entry(animations, key, folder, &kept);
    g_mutex_lock(&entry->loading);
    if (!entry->art)
        g_atomic_pointer_set(&entry->art, ldg_art_load(&settled, folder, kept));
    LdgArt *art = ldg_art_ref(entry->art);
    g_mutex_unlock(&entry->loading);
    unref_entry(entry);
    return art;
}

void ldg_animations_keep(LdgAnimations *animations, const LdgAnimationSpec *spec,
                         const char *folder, const LdgArt *art)
{
    char *key = ldg_animations_dup_key(spec, folder);
    g_mutex_lock(&animations->lock);
    Entry *entry = g_hash_table_lookup(animations->entries, key);
    const LdgArt *known = entry ? g_atomic_pointer_get(&entry->art) : NULL;
    if (known && known->missing && known->origin == LDG_ART_FIGURE)
        g_hash_table_remove(animations->entries, key);
    g_hash_table_insert(animations->kept, key, ldg_art_ref(art));
    g_mutex_unlock(&animations->lock);
}

/* One that is still loading may have read the file already. */
static gboolean is_outdated(G_GNUC_UNUSED void *key, void *entry, G_GNUC_UNUSED void *data)
{
    const LdgArt *art = g_atomic_pointer_get(&((Entry *)entry)->art);
    return !art || ldg_art_is_outdated(art);
}

bool ldg_animations_forget_changed(LdgAnimations *animations)
{
    g_mutex_lock(&animations->lock);
    guint count = g_hash_table_foreach_remove(animations->entries, is_outdated, NULL);
    g_mutex_unlock(&animations->lock);
    return count > 0;
}

static gboolean is_spare(void *key, G_GNUC_UNUSED void *entry, void *wanted)
{
    return !g_hash_table_contains(wanted, key);
}

void ldg_animations_trim(LdgAnimations *animations, GHashTable *wanted)
{
    g_mutex_lock(&animations->lock);
    if (g_hash_table_size(animations->entries) > g_hash_table_size(wanted) + MOST_SPARES)
        g_hash_table_foreach_remove(animations->entries, is_spare, wanted);
    g_mutex_unlock(&animations->lock);
}
