/* Small .ldg files of format version 1, each with its text form beside it. They are never written
 * again: a new field gets a new sample. */
#ifndef LDG_TEST_SAMPLE_LEVEL_H
#define LDG_TEST_SAMPLE_LEVEL_H

#include <glib.h>

/* With laps that replay. */
#define TEST_SAMPLE_LEVEL "binary-1.ldg"

/* With what is only for editing too: groups, prefabs, libraries, declarations and curves. */
#define TEST_EDITED_SAMPLE_LEVEL "binary-1-edited.ldg"

/* With every wish of a patrol, a kind's sight, and stops that have names. */
#define TEST_WISHFUL_SAMPLE_LEVEL "binary-1-wishes.ldg"

/* With a rig, a network, an aim and scenery that loops. Its art is in animations/. */
#define TEST_ANIMATED_SAMPLE_LEVEL "binary-1-animated.ldg"

/* With all that a receiver has, patches, a silhouette and decals. */
#define TEST_PAINTED_SAMPLE_LEVEL "binary-1-painted.ldg"

/* An export, with a graph. */
#define TEST_PATHS_SAMPLE_LEVEL "binary-1-paths.ldg"

/* From a map, with an animated tile, and with a marker that was moved since. */
#define TEST_IMPORTED_SAMPLE_LEVEL "binary-1-imported.ldg"

/* With sequences, a lap that rides, a door and pickups. */
#define TEST_MOVING_SAMPLE_LEVEL "binary-1-moving.ldg"

/* Of a file in tests/level/samples. It lives until the test ends. */
static inline const char *test_sample_path(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "level", "samples", name, NULL);
}

static inline GBytes *test_read_sample(const char *name)
{
    char *contents;
    gsize size;
    g_assert_true(g_file_get_contents(test_sample_path(name), &contents, &size, NULL));
    return g_bytes_new_take(contents, size);
}

#endif
