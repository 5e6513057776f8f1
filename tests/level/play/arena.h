/* A small level being played. Lengths are in px. */
#ifndef LDG_TEST_ARENA_H
#define LDG_TEST_ARENA_H

#include "drawn.h"
#include "playthrough.h"

/* Items, each with a comma after it. `more` is "" or further members, each with a comma before. */
#define BOX(left, top, right, bottom, more)                                                        \
    "{'type': 'polygon', 'points': [[" #left ", " #top "], [" #right ", " #top "], [" #right       \
    ", " #bottom "], [" #left ", " #bottom "]]" more "},"
#define MARKER(name, x, y, more)                                                                   \
    "{'type': 'marker', 'name': '" name "', 'position': [" #x ", " #y "]" more "},"
#define HAZARD ", 'collision': 'hazard'"

typedef struct {
    LdgDocument *document;
    LdgLevel *level;
    LdgPlaythrough *play;
    const LdgSituation *now;
} Arena;

/* With the character "hero" at 50, 0. `kinds` has the members of the level's kinds, one of which is
 * "hero"; NULL for just that, with the default movement. */
LdgDocument *arena_document(const char *kinds, const char *items);

/* Both play the hero from its place. The second takes over the document. */
Arena arena_open(const char *kinds, const char *items);
Arena arena_play(LdgDocument *document, bool has_chases);
void arena_clear(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_clear)

/* Holds the keys "<", ">", "^", "v" and "j". */
LdgPlayOrder order_of(const char *keys);
void hold(Arena *arena, const char *keys, int ticks);

/* Both fail the test if that takes more than a minute. The first runs until it is there or past. */
void run_to(Arena *arena, double x);
void hold_until_landed(Arena *arena, const char *keys);

double arena_x(const Arena *arena);
double arena_y(const Arena *arena);

#endif
