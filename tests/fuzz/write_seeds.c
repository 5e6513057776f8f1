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

int main(int argc, char **argv)
{
    static const char *const samples[] = {TEST_SAMPLE_LEVEL, TEST_EDITED_SAMPLE_LEVEL,
                                          TEST_WISHFUL_SAMPLE_LEVEL, TEST_ANIMATED_SAMPLE_LEVEL,
                                          TEST_PAINTED_SAMPLE_LEVEL};
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        write_seed(argv[1], samples[i], test_read_sample(samples[i]));
    g_autoptr(LdgDocument) everything = everything_document();
    write_seed(argv[1], "everything.ldg", everything_export(everything));
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "support", "course.ldg.json", NULL);
    g_autoptr(LdgDocument) course = ldg_document_load(path, NULL);
    write_seed(argv[1], "course.ldg", everything_export(course));
    return 0;
}
