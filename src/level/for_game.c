#include "for_game.h"

#include "bake_graphs.h"
#include "binary_form.h"

typedef struct {
    const LdgDocument *document;
    LdgBakeOptions options;
    const LdgProgress *progress;
} Bake;

static bool add_baked_tables(LdgSource *source, const LdgWorld *world, void *data, GError **error)
{
    const Bake *bake = data;
    return !ldg_progress_cancelled(bake->progress, error) &&
           ldg_source_add_graphs(source, world, bake->options.all_paths, bake->progress, error);
}

GBytes *ldg_document_encode_for_game(const LdgDocument *document, const LdgBakeOptions *options,
                                     const LdgProgress *progress, GError **error)
{
    Bake bake = {document, options ? *options : (LdgBakeOptions){0}, progress};
    return ldg_document_encode_with(document, add_baked_tables, &bake, error);
}

GArray *ldg_document_merge_outlines(const LdgDocument *document, const LdgProgress *progress,
                                    GError **error)
{
    (void)document;
    return ldg_progress_cancelled(progress, error) ? NULL
                                                   : g_array_new(FALSE, FALSE, sizeof(LdgOutline));
}
