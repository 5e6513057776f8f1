/* The pictures that come with the program: the PNG files of data/ready-made/.
 *
 * A level names one as "ready-made/NAME.png", like any picture beside it. Where there is no such
 * file the program's copy stands in, and saving the level writes it there. A file that is there
 * always wins. */
#ifndef LDG_READY_PICTURES_H
#define LDG_READY_PICTURES_H

#include <glib.h>
#include <stdbool.h>

#define LDG_READY_FOLDER "ready-made"

/* The PNG that stands in for an absolute path. NULL if a file is there, or if the path does not end
 * in the folder and the name of a ready-made picture. */
GBytes *ldg_ready_picture_stand_in(const char *file);

/* Whether a level's path is a ready-made picture that nobody has changed. Such a path stays as it
 * is when the level goes to another folder. */
bool ldg_ready_picture_is_intact(const char *path, const char *folder);

/* Writes a level's picture under `folder`, if it is a ready-made one that has no file there. */
bool ldg_ready_picture_write(const char *path, const char *folder, GError **error);

#endif
