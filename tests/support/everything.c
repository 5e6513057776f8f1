#include "everything.h"

#include "for_game.h"
#include "patrols.h"
#include "text_form.h"

LdgDocument *everything_document(void)
{
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "support", "everything.ldg.json", NULL);
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "level", "samples", NULL);
    char *text;
    gsize size;
    g_assert_true(g_file_get_contents(path, &text, &size, NULL));
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_document_parse(bytes, path, folder, &error);
    g_assert_no_error(error);
    g_autoptr(GArray) reports = NULL;
    return ldg_document_make_patrols(document, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
}

GBytes *everything_export(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    GBytes *file =
        ldg_document_encode_for_game(document, &(LdgBakeOptions){.all_paths = true}, NULL, &error);
    g_assert_no_error(error);
    return file;
}
