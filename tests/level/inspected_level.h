/* A small level for the tests of what the inspector does. */
#ifndef LDG_INSPECTED_LEVEL_H
#define LDG_INSPECTED_LEVEL_H

#include "edit.h"
#include "text_form.h"

#include <string.h>

enum {
    GROUND = 1,
    CRATE,
    OTHER_CRATE,
    GUARD,
    GATE
};

#define IDS(...) ((LdgIds){(LdgId[]){__VA_ARGS__}, sizeof((LdgId[]){__VA_ARGS__}) / sizeof(LdgId)})

/* So that JSON can be written with apostrophes. */
static inline char *quoted(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

static inline LdgEdit *edit_inspected_level(const char *folder)
{
    char *text = quoted(
        "{'format': 'ledgework-level', 'version': 1,"
        " 'models': {'crate': {'size': [32, 16], 'declares': {'coins': 1}}},"
        " 'kinds': {'guard': {}}, 'receivers': {'snow': {}},"
        " 'prefabs': {'pile': {'items': ["
        "  {'type': 'object', 'id': '9', 'model': 'crate', 'properties': {'coins': 7}}]}},"
        " 'layers': [{'items': ["
        "  {'type': 'polygon', 'id': '1', 'points': [[0, 0], [9, 0], [0, 9]]},"
        "  {'type': 'object', 'id': '2', 'model': 'crate', 'position': [1, 2],"
        "   'properties': {'coins': 5, 'aim': {'point': [1, 2]}, 'odd': 1}},"
        "  {'type': 'object', 'id': '3', 'model': 'crate', 'position': [3, 4], 'scale': [-1, 1],"
        "   'properties': {'aim': {'point': [1, 4]}, 'odd': 'one', 'key': {'link': '5'}}},"
        "  {'type': 'character', 'id': '4', 'kind': 'guard', 'position': [0, 0]},"
        "  {'type': 'marker', 'id': '5', 'name': 'Gate', 'position': [0, 0]}]}, {}]}");
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_document_parse(bytes, "level", folder, &error);
    g_assert_no_error(error);
    return ldg_edit_begin(document);
}

static inline const LdgItem *item_in(const LdgEdit *edit, LdgId id)
{
    return ldg_document_locate(ldg_edit_peek(edit), id, NULL);
}

static inline void assert_can_be_saved(LdgEdit *edit)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_edit_finish(edit, &error);
    g_assert_no_error(error);
    ldg_document_unref(document);
}

#endif
