/* Loads and keeps the pictures that levels use. Any thread may call these. */
#ifndef LDG_PICTURES_H
#define LDG_PICTURES_H

#include "ledgework_level.h"
#include "texture.h"

#include <glib.h>

/* The pictures of one folder. Counted. */
typedef struct LdgPictures LdgPictures;

LdgPictures *ldg_pictures_new(const char *folder);

/* For a level whose paths start from `folder`, but which was since saved in another, or NULL. The
 * ready-made pictures that went with it are read there. */
LdgPictures *ldg_pictures_new_saved(const char *folder, const char *saved_folder);

LdgPictures *ldg_pictures_ref(LdgPictures *pictures);
void ldg_pictures_unref(LdgPictures *pictures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgPictures, ldg_pictures_unref)

/* The absolute path that a level's picture is read from. */
char *ldg_pictures_dup_file(const LdgPictures *pictures, const char *path);

/* Loads all of a level's pictures, and gives a translated line for each that is missing or broken,
 * with its path and the cause. */
GStrv ldg_pictures_load_all(LdgPictures *pictures, const LdgContents *contents);

/* Why a picture cannot be shown, or NULL. It loads it if need be. */
const char *ldg_pictures_get_problem(LdgPictures *pictures, const LdgPicture *picture);

/* Loads a picture the first time that it is asked for. One that is missing or broken gives a
 * placeholder: plain ground if it `repeats`, and otherwise a crossed frame. Lives as long as
 * `pictures`. */
const LdgTexture *ldg_pictures_get(LdgPictures *pictures, const LdgPicture *picture, bool repeats);

#endif
