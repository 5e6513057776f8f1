/* How long merging the outlines of 100,000 objects takes, against saving them. */
#include "binary_form.h"
#include "for_game.h"

#include <time.h>

#define COLUMNS 1000
#define ROWS 100
#define TILE (32 * LDG_PIXEL)

typedef struct {
    const char *name;
    double fill;    /* the share of the grid's cells that have a tile */
    bool is_strewn; /* each is turned and shifted at random */
    LdgCollision collision;
} Layout;

static LdgDocument *lay_out(Layout layout)
{
    LdgDocument *document = ldg_document_new("/level");
    LdgModel *model = ldg_document_add_model(document, "tile");
    model->size = (LdgPoint){TILE, TILE};
    model->collision = layout.collision;
    LdgDocumentLayer *layer = ldg_document_add_layer(document, "Ground");
    layer->id = 1;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int cell = 0, count = 0; count < COLUMNS * ROWS; cell++) {
        if (g_rand_double(random) >= layout.fill)
            continue;
        LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
        item->id = (LdgId)count++ + 2;
        item->object->model = 0;
        item->transform.position = (LdgPoint){cell % COLUMNS * TILE, cell / COLUMNS * TILE};
        if (layout.is_strewn) {
            item->transform.position.x += g_rand_int_range(random, 0, TILE);
            item->transform.position.y += g_rand_int_range(random, 0, TILE);
            item->transform.rotation = g_rand_int_range(random, 0, 90 * LDG_DEGREE);
        }
        ldg_item_list_append(layer->items, item);
    }
    return document;
}

int main(void)
{
    static const Layout layouts[] = {
        {"tiles, all abutting", 1, false, LDG_COLLISION_SOLID},
        {"tiles, in one heap with holes", 0.8, false, LDG_COLLISION_SOLID},
        {"turned, mostly apart", 0.1, true, LDG_COLLISION_SOLID},
        {"turned, in large heaps", 0.65, true, LDG_COLLISION_SOLID},
        {"turned, in one heap with holes", 1, true, LDG_COLLISION_SOLID},
        {"turned platforms", 1, true, LDG_COLLISION_ONE_WAY},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_autoptr(LdgDocument) document = lay_out(layouts[i]);
        clock_t start = clock();
        g_bytes_unref(ldg_document_encode(document, NULL));
        clock_t saved = clock();
        g_autoptr(GArray) outlines = ldg_document_merge_outlines(document, NULL, NULL);
        clock_t merged = clock();
        g_print("%-32s %6u outlines in %5.2f s, %5.1f saves\n", layouts[i].name, outlines->len,
                (double)(merged - saved) / CLOCKS_PER_SEC,
                (double)(merged - saved) / (double)(saved - start));
    }
    return 0;
}
