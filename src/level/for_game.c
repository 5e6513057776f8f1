#include "for_game.h"

#include "bake_graphs.h"
#include "binary_form.h"
#include "compile.h"
#include "document_source.h"
#include "level_outlines.h"
#include "outlines.h"

typedef struct {
    const LdgDocument *document;
    LdgBakeOptions options;
    const LdgProgress *progress;
} Bake;

static bool add_baked_tables(LdgSource *source, const LdgWorld *world, void *data, GError **error)
{
    const Bake *bake = data;
    return ldg_source_add_outlines(source, world, bake->progress, error) &&
           ldg_source_add_graphs(source, world, bake->options.all_paths, bake->progress, error);
}

GBytes *ldg_document_encode_for_game(const LdgDocument *document, const LdgBakeOptions *options,
                                     const LdgProgress *progress, GError **error)
{
    Bake bake = {document, options ? *options : (LdgBakeOptions){0}, progress};
    return ldg_document_encode_with(document, add_baked_tables, &bake, error);
}

static void clear_outline(void *outline)
{
    g_free((void *)((LdgOutline *)outline)->points);
}

static GArray *copy_outlines(const LdgSource *source)
{
    GArray *outlines = g_array_new(false, false, sizeof(LdgOutline));
    g_array_set_clear_func(outlines, clear_outline);
    LdgWalk walk = {.source = source};
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_OUTLINES); i++) {
        const LdgOutlineRow *row = ldg_walk_take(&walk, LDG_TABLE_OUTLINES, 1);
        const LdgPoint *points = ldg_walk_take(&walk, LDG_TABLE_OUTLINE_POINTS, row->point_count);
        LdgOutline outline =
            ldg_outline_of_row(row, g_memdup2(points, row->point_count * sizeof *points));
        g_array_append_val(outlines, outline);
    }
    return outlines;
}

GArray *ldg_document_merge_outlines(const LdgDocument *document, const LdgProgress *progress,
                                    GError **error)
{
    g_auto(LdgSource) source = {0};
    if (!ldg_document_to_source(document, &source, error))
        return NULL;
    g_autoptr(LdgWorld) world = ldg_source_build_world(&source, error);
    return world && ldg_source_add_outlines(&source, world, progress, error)
               ? copy_outlines(&source)
               : NULL;
}

LdgWorld *ldg_document_build_placed_world(const LdgDocument *document, GError **error)
{
    g_auto(LdgSource) source = {0};
    return ldg_document_to_source(document, &source, error)
               ? ldg_source_build_placed_world(&source, error)
               : NULL;
}

GPtrArray *ldg_document_list_all_items(const LdgDocument *document)
{
    GPtrArray *all = g_ptr_array_new();
    for (uint32_t layer = 0; layer < document->layers->len; layer++) {
        const LdgItemList *items = ldg_document_layer(document, layer)->items;
        for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
            g_ptr_array_add(all, (void *)ldg_item_list_get(items, i));
    }
    return all;
}
