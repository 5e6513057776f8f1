/* Small levels in which things move, as parts of their text with ' for each ". */
#ifndef LDG_TEST_MACHINES_H
#define LDG_TEST_MACHINES_H

#include "snowfield.h"

#define MOVES(play, steps) ", 'sequence': {'play': '" play "', 'steps': [" steps "]}"
#define SHUTTLES(steps) MOVES("back-and-forth", steps)
#define GO(x, y, time) "{'do': 'move', 'to': [" #x ", " #y "], 'time': " #time "}"
#define REST(time) "{'do': 'wait', 'time': " #time "}"

/* To and fro, with half a second's rest at each end. */
#define LIFT(x, y, time) SHUTTLES(REST(0.25) "," GO(x, y, time) "," REST(0.25))

#define AS(collision) ", 'collision': '" collision "'"
#define MARKER(name, x, y, rest)                                                                   \
    "{'type': 'marker', 'name': '" name "', 'position': [" #x ", " #y "]" rest "},"
#define ADA(x, y, patrol)                                                                          \
    "{'type': 'character', 'name': 'Ada', 'kind': 'guard', 'position': [" #x ", " #y "], "         \
    "'patrol': " patrol "}"

/* With the kinds "guard", which has that movement, and "giant". */
#define MACHINES(movement, items)                                                                  \
    "'kinds': {'guard': {'movement': {" movement "}}, 'giant': {'movement': {'height': 90}}}, "    \
    "'layers': [{'items': [" items "]}]"

#endif
