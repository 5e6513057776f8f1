/* Records a level as a looping GIF. Any thread may call these. */
#ifndef LDG_RECORDING_H
#define LDG_RECORDING_H

#include "pictures.h"
#include "progress.h"
#include "storyboard.h"

/* A failure or a cancelling leaves the file at `path` as it was. An error names that file. */
bool ldg_record_gif(const LdgStoryboard *storyboard, LdgPictures *pictures, const char *path,
                    const LdgProgress *progress, GError **error);

#endif
