/* The library's version. */
#ifndef LEDGEWORK_VERSION_H
#define LEDGEWORK_VERSION_H

#include "ledgework_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Of this header. Before 1.0, a game must be compiled again for each minor version. */
#define LDG_VERSION_MAJOR 0
#define LDG_VERSION_MINOR 1
#define LDG_VERSION_PATCH 0

/* A version as one number, which grows with it: 1.2.3 is 1002003. */
#define LDG_MAKE_VERSION(major, minor, patch) (1000000 * (major) + 1000 * (minor) + (patch))
#define LDG_VERSION_NUMBER LDG_MAKE_VERSION(LDG_VERSION_MAJOR, LDG_VERSION_MINOR, LDG_VERSION_PATCH)

/* The LDG_VERSION_NUMBER of the library that is running, for a game or a binding to compare with
 * the one that it was written for. */
LDG_API int32_t ldg_version(void);

#ifdef __cplusplus
}
#endif

#endif
