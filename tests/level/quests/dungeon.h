/* Small levels with keys and doors, and a game of its own to prove solutions in. Lengths are in px.
 * A body is 24 by 48, jumps 96 and falls at most 240. */
#ifndef LDG_TEST_DUNGEON_H
#define LDG_TEST_DUNGEON_H

#include "audit.h"
#include "compile.h"
#include "goal.h"
#include "survey.h"

#define SHAPE(fields, l, t, r, b)                                                                  \
    "{'type': 'polygon', " fields "'points': [[" #l ", " #t "], [" #r ", " #t "], [" #r ", " #b    \
    "], [" #l ", " #b "]]},"
#define BOX(l, t, r, b) SHAPE("", l, t, r, b)
#define LADDER(l, t, r, b) SHAPE("'collision': 'ladder', ", l, t, r, b)
#define DOOR(name, l, t, r, b) SHAPE("'door': '" name "', ", l, t, r, b)
#define MARKER(name, x, y, fields)                                                                 \
    "{'type': 'marker', 'name': '" name "', " fields "'position': [" #x ", " #y "]},"
#define OPENS(door) "'opens': ['" door "'], "
#define GRANTS(fields) "'grants': {" fields "}, "
#define NEEDS(marker) "'needs': ['" marker "'], "
#define SIZE(x, y) "'size': [" #x ", " #y "], "
#define NEEDED "'needed_by': ['ada'], "
#define KEY(name, x, y) MARKER(name, x, y, OPENS(name))
#define EXIT(x, y) MARKER("exit", x, y, NEEDED)

/* The items end with a comma, and "ada" starts at 50, 0. There is a kind "mouse" of 12 by 16, and
 * one "giant" of 24 by 100. */
LdgDocument *parse_dungeon(const char *movement, const char *items);

/* Of ada, with a quest. It lasts as long as the test. */
const LdgSurvey *survey_dungeon(const char *movement, const char *items);

const LdgItem *marker_named(const LdgDocument *document, const char *name);

/* A playthrough that knows only what games do. */
typedef struct {
    const LdgLevel *level;
    LdgCharacter character;
    LdgMover mover;
    LdgBody body;
    uint8_t switched_off[32];
    uint32_t taken; /* bit n: the level's nth pickup */
    int64_t tick;
} Game;

/* As ada. */
Game game_begin(const LdgLevel *level);

/* Says whether the tick did no harm. */
bool game_step(Game *game, LdgInput input);

/* Asserts that each tick is harmless and as the track has it, and that it takes what it says. */
Game game_replay(const LdgLevel *level, const LdgSolution *solution);

/* The verdict of a marker. If it is got to, its solution has to replay and to touch it, and take
 * the pickups that `order` lists, unless that is NULL. */
LdgVerdict prove_marker(const LdgSurvey *survey, const char *name, const char *order);

/* Asserts the rules of the findings, and that each route replays and shows what it should. Gives
 * the first, which lasts as long as the test. */
const LdgFinding *expect_findings(const char *movement, const char *items, const char *rules);

#endif
