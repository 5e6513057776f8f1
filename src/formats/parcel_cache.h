/* Keeps the pictures of one export for the next, which then converts only those that changed. */
#ifndef LDG_PARCEL_CACHE_H
#define LDG_PARCEL_CACHE_H

#include "parcel_pictures.h"

/* For one export at a time. */
typedef struct LdgParcelCache LdgParcelCache;

LdgParcelCache *ldg_parcel_cache_new(void);
void ldg_parcel_cache_free(LdgParcelCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgParcelCache, ldg_parcel_cache_free)

/* As ldg_game_picture_read(). `cache` may be NULL. */
bool ldg_parcel_cache_read(LdgParcelCache *cache, const char *path, LdgColor color_key,
                           LdgPictureSpan span, LdgGamePicture *picture, GError **error);

/* Forgets the pictures that were not asked for since the last time. */
void ldg_parcel_cache_trim(LdgParcelCache *cache);

#endif
