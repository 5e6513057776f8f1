/* The files that go with an exported level, gathered before any is written.
 *
 * Each is named for its source and for what it holds, as in "pictures/stone-3fa9c2d17b04.png". So
 * equal files are one file, different ones never clash, and a name always means the same bytes. */
#ifndef LDG_PARCEL_H
#define LDG_PARCEL_H

#include "ledgework_level.h"
#include "parcel_cache.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stdbool.h>

typedef struct LdgParcel LdgParcel;

/* It belongs to the parcel. */
typedef struct {
    /* From the level's file. It has only a to z, digits, "-", "_", "." and one "/", so it needs no
     * escaping anywhere. */
    char *path;
    /* A picture's pixels. A drawing (SVG) may have more than its source says, so take its parts by
     * u and v. */
    int width, height;
    GBytes *bytes; /* NULL for a picture that is missing or broken: nothing is written at `path` */
} LdgParcelFile;

/* One of the level's pictures, as a PNG or a JPEG with its colour key made clear. It is never NULL,
 * and quick the second time. The parcel warns of one that cannot be read. */
const LdgParcelFile *ldg_parcel_add_picture(LdgParcel *parcel, const LdgPicture *picture);

/* A picture that the writer made, as a PNG. `name` is any text, such as an item's name, or NULL. */
const LdgParcelFile *ldg_parcel_add_pixbuf(LdgParcel *parcel, const char *name, GdkPixbuf *pixbuf);

/* Any other file. `ending` has its dot, and is in lower case. One that the level's own file does
 * not name is not written, so this may take the place of a picture. */
const LdgParcelFile *ldg_parcel_add_bytes(LdgParcel *parcel, const char *name, const char *ending,
                                          GBytes *bytes);

/* A translated line for the user, without the level's name. Repeats are dropped. */
void ldg_parcel_warn(LdgParcel *parcel, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* ---- For export.c ---- */

/* For a level whose paths start from `source_folder`. The files go in `subfolder`. Once
 * `cancellable` is cancelled, no picture is read any more. The last two may be NULL. */
LdgParcel *ldg_parcel_new(const LdgLevel *level, const char *source_folder, const char *subfolder,
                          LdgParcelCache *cache, GCancellable *cancellable);
void ldg_parcel_free(LdgParcel *parcel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgParcel, ldg_parcel_free)

/* The LdgParcelFiles that have bytes, each once. */
const GPtrArray *ldg_parcel_get_files(const LdgParcel *parcel);
GStrv ldg_parcel_dup_warnings(const LdgParcel *parcel);

/* Any text as a part of a file's name that every system takes. `fallback` is for one with no
 * letter. */
char *ldg_parcel_dup_plain_name(const char *text, const char *fallback);

/* Whether a file's name is the one that a parcel gives to these bytes. */
bool ldg_parcel_name_fits(const char *name, GBytes *bytes);

#endif
