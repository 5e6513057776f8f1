/* A load stamps plain objects in batches, and takes any other item by itself. An object that
 * receives prints is not plain, but has the same art and the same collision. */
#include "compile.h"
#include "document_check.h"
#include "level_build.h"

#define MODEL_COUNT 8
#define OBJECT_COUNT 400
#define COLLISION_COUNT 5

static void add_model(LdgDocument *document, GRand *random, int index)
{
    static const LdgPoint notched[] = {{-9000, -5000}, {0, 0}, {9000, -5000}, {0, 6000}};
    g_autofree char *name = g_strdup_printf("model %d", index);
    LdgModel *model = ldg_document_add_model(document, name);
    model->size =
        (LdgPoint){g_rand_int_range(random, 1, 50000) * 2, g_rand_int_range(random, 1, 50000) * 2};
    model->color = g_rand_int(random);
    model->collision = (LdgCollision)g_rand_int_range(random, 0, COLLISION_COUNT);
    if (index % 4 > 0)
        model->image = g_strdup("sheet.png");
    if (index % 4 == 2) {
        model->image_size = (LdgPoint){64000, 64000};
        model->frame = (LdgImageFrame){{16000, 8000}, {16000, 32000}};
    } else if (index % 4 == 3) {
        model->outline = g_memdup2(notched, sizeof notched);
        model->outline_count = G_N_ELEMENTS(notched);
    }
}

static LdgScale any_scale(GRand *random)
{
    const LdgScale scales[] = {LDG_SCALE_ONE, -LDG_SCALE_ONE, 1,
                               g_rand_int_range(random, 1, 900000),
                               -g_rand_int_range(random, 1, 900000)};
    return scales[g_rand_int_range(random, 0, G_N_ELEMENTS(scales))];
}

static LdgItem *any_object(GRand *random)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
    item->transform.position.x = g_rand_int_range(random, -9000000, 9000000);
    item->transform.position.y = g_rand_int_range(random, -9000000, 9000000);
    item->transform.scale_x = any_scale(random);
    item->transform.scale_y = any_scale(random);
    item->transform.rotation = g_rand_boolean(random)
                                   ? g_rand_int_range(random, -4, 5) * 90 * LDG_DEGREE
                                   : g_rand_int_range(random, -360000, 360000);
    item->object->model = (uint32_t)g_rand_int_range(random, 0, MODEL_COUNT);
    item->object->collision = g_rand_int_range(random, -1, COLLISION_COUNT);
    item->object->tint = g_rand_boolean(random) ? 0xffffffff : g_rand_int(random);
    return item;
}

/* Every `spacing`-th object receives prints; none for 0. */
static LdgLevel *compile_objects(uint32_t seed, int spacing)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(LdgDocument) document = ldg_document_new("/level");
    document->filter = seed % 2 ? LDG_FILTER_NEAREST : LDG_FILTER_SMOOTH;
    ldg_document_add_receiver(document, "dust")->coat.color = 0;
    for (int i = 0; i < MODEL_COUNT; i++)
        add_model(document, random, i);
    LdgDocumentLayer *far = ldg_document_add_layer(document, "Far");
    LdgDocumentLayer *near = ldg_document_add_layer(document, "Near");
    far->parallax_x = LDG_SCALE_ONE / 2;
    for (int i = 0; i < OBJECT_COUNT; i++) {
        LdgItem *item = any_object(random);
        item->id = (LdgId)i + 1;
        if (spacing && i % spacing == 0) {
            item->paint = g_new0(LdgPaint, 1);
            item->paint->receives = g_new0(uint32_t, 1);
            item->paint->receive_count = 1;
        }
        ldg_item_list_append(i % 5 ? near->items : far->items, item);
    }
    ldg_document_derive_ids(document);
    g_autoptr(GError) error = NULL;
    ldg_document_check(document, NULL, &error);
    g_assert_no_error(error);
    return ldg_document_compile(document, NULL);
}

#define assert_same(a, b) g_assert_cmpmem(&(a), sizeof(a), &(b), sizeof(b))

static void assert_same_meshes(const LdgLevel *a, const LdgLevel *b)
{
    g_assert_cmpmem(a->vertices.data, (int)(a->vertices.count * sizeof(LdgVertex)),
                    b->vertices.data, (int)(b->vertices.count * sizeof(LdgVertex)));
    g_assert_cmpuint(a->meshes.count, ==, b->meshes.count);
    for (uint32_t i = 0; i < a->meshes.count; i++) {
        const LdgMesh *x = (LdgMesh *)a->meshes.data + i, *y = (LdgMesh *)b->meshes.data + i;
        g_assert_true(x->item == y->item && x->picture == y->picture &&
                      x->vertex_count == y->vertex_count);
        assert_same(x->bounds, y->bounds);
    }
}

static void assert_same_pieces(const LdgWorld *a, const LdgWorld *b)
{
    g_assert_cmpmem(a->points.data, (int)(a->points.count * sizeof(LdgPoint)), b->points.data,
                    (int)(b->points.count * sizeof(LdgPoint)));
    g_assert_cmpuint(a->pieces.count, ==, b->pieces.count);
    for (uint32_t i = 0; i < a->pieces.count; i++) {
        const LdgPiece *x = ldg_world_piece(a, i), *y = ldg_world_piece(b, i);
        g_assert_true(x->id == y->id && x->item == y->item && x->point_count == y->point_count &&
                      x->collision == y->collision && x->is_box == y->is_box);
        assert_same(x->bounds, y->bounds);
    }
}

static void assert_same_catalog(const LdgCatalog *a, const LdgCatalog *b)
{
    for (uint32_t i = 0; i < OBJECT_COUNT; i++) {
        const LdgCatalogItem *x = &a->items[i], *y = &b->items[i];
        g_assert_true(x->id == y->id && x->definition == y->definition && x->layer == y->layer &&
                      x->collision == y->collision);
        assert_same(x->bounds, y->bounds);
    }
}

static void give_what_single_objects_give(void)
{
    for (uint32_t seed = 1; seed <= 20; seed++) {
        g_autoptr(LdgLevel) single = compile_objects(seed, 1);
        g_autoptr(LdgLevel) stamped = compile_objects(seed, seed % 4 ? 0 : 7);
        g_assert_cmpuint(single->world->pieces.count, >, OBJECT_COUNT / 4);
        assert_same_meshes(single, stamped);
        assert_same_pieces(single->world, stamped->world);
        assert_same_catalog(&single->catalog, &stamped->catalog);
        assert_same(single->contents.bounds, stamped->contents.bounds);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/stamps/give-what-single-objects-give", give_what_single_objects_give);
    return g_test_run();
}
