/* Uses all of a level as a game would, so that the sanitizers see any fault in what was loaded. */
#ifndef LDG_TEST_LEVEL_PROBE_H
#define LDG_TEST_LEVEL_PROBE_H

#include "ledgework_level.h"

/* Also asserts what ledgework.h promises of any level. */
void test_probe_level(const LdgLevel *level);

#endif
