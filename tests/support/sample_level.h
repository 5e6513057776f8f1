/* A small .ldg file of format version 1 that has every field, and a lap. */
#ifndef LDG_TEST_SAMPLE_LEVEL_H
#define LDG_TEST_SAMPLE_LEVEL_H

#include <glib.h>

#define TEST_SAMPLE_LEVEL "binary-1.ldg"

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
