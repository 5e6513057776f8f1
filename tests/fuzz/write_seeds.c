/* Writes the files that fuzzing starts from into a folder: each sample, and exports. */
#include "everything.h"
#include "sample_level.h"
#include "storage.h"

static void write_seed(const char *folder, const char *name, GBytes *file)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(file, NULL),
                                      (gssize)g_bytes_get_size(file), NULL));
    g_bytes_unref(file);
}

static void write_seeds(const void *folder)
{
    static const char *const samples[] = {TEST_SAMPLE_LEVEL, TEST_EDITED_SAMPLE_LEVEL,
                                          TEST_WISHFUL_SAMPLE_LEVEL, TEST_ANIMATED_SAMPLE_LEVEL,
                                          TEST_PAINTED_SAMPLE_LEVEL};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        write_seed(folder, samples[i], test_read_sample(samples[i]));
    g_autoptr(LdgDocument) everything = everything_document();
    write_seed(folder, "everything.ldg", everything_export(everything));
    g_autoptr(LdgDocument) course = ldg_document_load(
        g_test_get_filename(G_TEST_DIST, "support", "course.ldg.json", NULL), NULL);
    write_seed(folder, "course.ldg", everything_export(course));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);
    g_test_add_data_func("/fuzz/writes-seeds", argv[1], write_seeds);
    return g_test_run();
}
