/* A level with something of everything, its exports, and the other tools that read those. */
#ifndef LDG_TEST_YARD_H
#define LDG_TEST_YARD_H

#include "drawn.h"
#include "scratch.h"

/* What the yard covers. Its middle is 0, 0. */
#define YARD_REGION "--region=-320,-160,640,320"

/* The name of one of its markers. */
#define AWKWARD_NAME "a/b: \"c\" <d> & é\n%\\"

/* A copy of it in the scratch folder, with its patrol. */
const char *write_yard(void);

/* The same for the works, which has moving things, doors and pickups. It covers the same region. */
const char *write_works(void);

/* A level of these members, as drawn.h takes them, beside the yard's pictures. */
const char *write_beside_yard(const char *members);

/* Into the scratch file of that name, whose path it gives. `option` may be NULL. */
const char *convert_to(const char *level, const char *name, const char *option);

/* Skips the test if the program is not installed. */
bool has_peer(const char *program);

/* Without a display, and with a home in the scratch folder. It has to succeed. */
Outcome *run_peer(const char *const *argv);

#endif
