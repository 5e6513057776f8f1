/* The pictures in a folder and its subfolders, as they change on disk. It looks on a thread, and
 * emits "changed" after its first look and whenever a later one finds anything else. */
#ifndef LDG_PICTURE_FOLDER_H
#define LDG_PICTURE_FOLDER_H

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

/* It looks at no more files than this, of any sort, and at the nearest first. */
#define LDG_MAX_FOLDER_FILES 100000

typedef struct {
    char *path;     /* absolute */
    char *label;    /* UTF-8: its path from the folder */
    uint64_t stamp; /* changes with its contents */
} LdgFolderPicture;

#define LDG_TYPE_PICTURE_FOLDER (ldg_picture_folder_get_type())
G_DECLARE_FINAL_TYPE(LdgPictureFolder, ldg_picture_folder, LDG, PICTURE_FOLDER, GObject)

LdgPictureFolder *ldg_picture_folder_new(const char *path);
const char *ldg_picture_folder_get_path(LdgPictureFolder *self);

/* LdgFolderPicture: a folder's own before those of its subfolders, and "tile2" before "tile10".
 * Hidden files are left out. NULL until the first look has ended. */
const GArray *ldg_picture_folder_get_pictures(LdgPictureFolder *self);

/* The folder that holds all of these absolute paths whose files exist, but for any that would widen
 * it to the user's home or beyond. NULL if none exists. */
char *ldg_guess_picture_folder(GStrv paths);

#endif
