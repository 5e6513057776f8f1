/* libledgework: loads a .ldg level, moves characters through it, and plays its patrols.
 *
 * The library has no global state and allocates only while it loads. A loaded level never changes,
 * so threads may share it. Pointers that it hands out live as long as the level. Strings are UTF-8
 * and never NULL. An `error` argument may be NULL. */
#ifndef LEDGEWORK_H
#define LEDGEWORK_H

#include "ledgework_version.h"

#include "ledgework_level.h"
#include "ledgework_load.h"

#include "ledgework_items.h"
#include "ledgework_shapes.h"
#include "ledgework_steps.h"

#include "ledgework_controls.h"
#include "ledgework_pickups.h"
#include "ledgework_sequences.h"

#include "ledgework_avatar.h"
#include "ledgework_chase.h"

#endif
