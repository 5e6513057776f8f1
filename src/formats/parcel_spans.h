/* How large a level shows each of its pictures, which tells how sharp a drawing has to be. */
#ifndef LDG_PARCEL_SPANS_H
#define LDG_PARCEL_SPANS_H

#include "ledgework_level.h"
#include "picture_file.h"

/* From each picture's absolute path to its LdgPictureSpan. `folder` is where its paths start. */
GHashTable *ldg_level_measure_spans(const LdgLevel *level, const char *folder);

#endif
