/* Coats and decals in the small pictures of a level: a prefab's thumbnail, and the map. */
#include "editing.h"
#include "portrait.h"
#include "sketch.h"
#include "specimen.h"

#include "drawn.h"

/* A blue square of 100, with a green coat at its top left and a red decal across its right edge. */
#define ITEMS                                                                                      \
    "[{'type': 'polygon', 'name': 'wall', 'color': '#0000ff',"                                     \
    "  'points': [[0, 0], [100, 0], [100, 100], [0, 100]],"                                        \
    "  'paint': [{'receiver': 'moss', 'area': [[0, 0], [40, 0], [40, 40], [0, 40]]}]},"            \
    " {'type': 'decal', 'model': 'spot', 'on': 'wall', 'position': [100, 70]}]"

static LdgSession *open_wall(void)
{
    g_autoptr(LdgDocument) document =
        parse_members("'models': {'spot': {'size': [40, 40], 'color': '#ff0000'}},"
                      "'receivers': {'moss': {'coat': {'color': '#00ff00'}}},"
                      "'prefabs': {'wall': {'items': " ITEMS "}},"
                      "'layers': [{'items': " ITEMS "}]");
    return ldg_session_new_for_document(document, NULL, NULL);
}

/* At half size. */
static void assert_shows_wall(Image *image)
{
    g_assert_cmphex(image_pixel(image, 10, 10), ==, 0xff00ff00);
    g_assert_cmphex(image_pixel(image, 25, 35), ==, 0xff0000ff);
    g_assert_cmphex(image_pixel(image, 45, 35), ==, 0xffff0000);
    g_assert_cmphex(image_pixel(image, 55, 35), ==, 0);
}

static void test_of_a_prefab_has_its_coats_and_decals(void)
{
    g_autoptr(LdgSession) session = open_wall();
    g_autoptr(LdgDocument) specimen = ldg_specimen_of_prefab(ldg_session_get_document(session), 0);
    g_autoptr(Image) image = ldg_portray_specimen(specimen, ldg_session_get_pictures(session), 60);
    assert_shows_wall(image);
}

static void test_of_a_layer_has_its_coats_and_decals(void)
{
    g_autoptr(LdgSession) session = open_wall();
    g_autoptr(Image) image = image_new(60, 50);
    ldg_sketch_draw_layers(ldg_session_get_sketch(session), 0, 1, image, (LdgView){{0, 0}, 0.5});
    assert_shows_wall(image);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/portrait/of-a-prefab-has-its-coats-and-decals",
                    test_of_a_prefab_has_its_coats_and_decals);
    g_test_add_func("/editor/portrait/of-a-layer-has-its-coats-and-decals",
                    test_of_a_layer_has_its_coats_and_decals);
    return g_test_run();
}
