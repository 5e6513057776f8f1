#include "mapped.h"

#include "item_geometry.h"
#include "scratch.h"

const char *map_fixture(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "formats", "maps", name, NULL);
}

static void copy_picture(void)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(map_fixture("tiles.png"), &bytes, &size, NULL));
    scratch_write("tiles.png", bytes, (gssize)size);
}

const char *map_write(const char *members)
{
    g_autofree char *text = g_strdup_printf("<map version='1.9' orientation='orthogonal' width='8' "
                                            "height='8' tilewidth='16' tileheight='16'>%s</map>",
                                            members);
    copy_picture();
    return scratch_write("map.tmx", text, -1);
}

const char *map_write_rows(const char *rows, const char *objects)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    int height = 0;
    for (const char *at = rows; *at; at++) {
        height += *at == '|';
        if (*at != '|')
            g_string_append_printf(cells, "%s%d", cells->len ? "," : "",
                                   *at == '.' ? 0 : *at - '0' + 1);
    }
    g_autofree char *members = g_strdup_printf(
        MAP_TILESET
        "<layer id='1' name='Ground' width='%d' height='%d'><data encoding='csv'>%s</data></layer>"
        "<objectgroup id='2' name='Things'>%s</objectgroup>",
        (int)strcspn(rows, "|"), height, cells->str, objects);
    return map_write(members);
}

const char *json_write(const char *name, const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    copy_picture();
    return scratch_write(name, json, -1);
}

LdgImport *map_import(const char *path)
{
    g_autoptr(GError) error = NULL;
    LdgImport *import = ldg_import_map(path, NULL, NULL, &error);
    g_assert_no_error(error);
    return import;
}

void assert_map_refused(const char *path, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgImport) import = ldg_import_map(path, NULL, NULL, &error);
    g_assert_null(import);
    assert_contains(error->message, cause);
}

void assert_warned(const LdgImport *import, const char *part)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < import->warnings->len; i++)
        g_string_append_printf(all, "%s\n", (const char *)import->warnings->pdata[i]);
    assert_contains(all->str, part);
}

const LdgItem *item_named(const LdgDocument *document, const char *name)
{
    for (uint32_t i = 0; i < document->layers->len; i++) {
        const LdgItemList *items = ldg_document_layer(document, i)->items;
        for (uint32_t k = 0; k < ldg_item_list_count(items); k++)
            if (g_strcmp0(ldg_item_list_get(items, k)->name, name) == 0)
                return ldg_item_list_get(items, k);
    }
    g_error("no item is named %s", name);
}

char *describe_objects(const LdgDocument *document, uint32_t layer)
{
    GString *text = g_string_new(NULL);
    const LdgItemList *items = ldg_document_layer(document, layer)->items;
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
        const LdgItem *item = ldg_item_list_get(items, i);
        if (item->type != LDG_ITEM_OBJECT)
            continue;
        LdgBox box = ldg_item_bounds(document, item);
        g_string_append_printf(
            text, "%s%s%s", ((const LdgModel *)document->models->pdata[item->object->model])->name,
            item->transform.scale_x < 0 ? " -x" : "", item->transform.scale_y < 0 ? " -y" : "");
        if (item->transform.rotation)
            g_string_append_printf(text, " %d°", item->transform.rotation / LDG_DEGREE);
        g_string_append_printf(text, " at %g,%g,%g,%g; ", (double)box.left / LDG_PIXEL,
                               (double)box.top / LDG_PIXEL, (double)box.right / LDG_PIXEL,
                               (double)box.bottom / LDG_PIXEL);
    }
    return g_string_free(text, FALSE);
}
