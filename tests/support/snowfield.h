/* Levels with painted ground, whose first character has a lap. */
#ifndef LDG_TEST_SNOWFIELD_H
#define LDG_TEST_SNOWFIELD_H

#include "drawn.h"
#include "stage.h"

/* Parts of a level's text, with ' for each ". Numbers are in px. */
#define SLAB(left, top, right, bottom, rest)                                                       \
    "{'type': 'polygon', 'points': [[" #left ", " #top "], [" #right ", " #top "], [" #right       \
    ", " #bottom "], [" #left ", " #bottom "]]" rest "},"
#define SNOWY ", 'receives': ['snow']"
#define PACER(from_x, from_y, to_x, to_y)                                                          \
    "{'type': 'marker', 'name': 'far', 'position': [" #to_x ", " #to_y "]}, {'type': "             \
    "'character', 'name': 'Ada', 'kind': 'guard', 'position': [" #from_x ", " #from_y              \
    "], 'patrol': {'via': ['far']}}"

/* With the receivers "snow" and "mud", the kind "guard" and one layer. `snow` and `guard` are the
 * members of those two. */
LdgDocument *snowfield_document(const char *snow, const char *guard, const char *items);
LdgLevel *snowfield_new(const char *snow, const char *guard, const char *items);

/* An agile stage, most of whose items have paint of two receivers; or NULL if its guard has no lap.
 * `stage` gets that stage, whose outlines are the level's first items. */
LdgLevel *snowfield_new_random(uint32_t seed, Stage **stage);

const LdgCharacter *snowfield_guard(const LdgLevel *level);

/* LdgImprint: each print of the lap from tick 0, when it is new. */
GArray *snowfield_lap_prints(const LdgLevel *level);

#endif
