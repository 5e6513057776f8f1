/* Tiled maps of a test's own, with 16 px cells, and what they import as. */
#ifndef LDG_TEST_MAPPED_H
#define LDG_TEST_MAPPED_H

#include "map_import.h"

/* The start of a tileset of eight opaque tiles, in the picture that map_write() puts beside a map.
 */
#define MAP_TILESET_START                                                                          \
    "<tileset firstgid='1' name='tiles' tilewidth='16' tileheight='16' tilecount='8' columns='4'>" \
    "<image source='tiles.png' width='64' height='32'/>"
#define MAP_TILESET MAP_TILESET_START "</tileset>"

/* Of a file in formats/maps. */
const char *map_fixture(const char *name);

/* Writes map.tmx in the scratch folder, with that picture. */
const char *map_write(const char *members);

/* The same with MAP_TILESET, a layer named Ground, and a layer of `objects`. In `rows`, a '|' ends
 * each row, a digit is that tile, and a '.' is none. */
const char *map_write_rows(const char *rows, const char *objects);

/* With ' for each ". */
const char *json_write(const char *name, const char *text);

/* Asserts that it works. */
LdgImport *map_import(const char *path);

/* Asserts that it fails with a message that has `cause`. */
void assert_map_refused(const char *path, const char *cause);

void assert_warned(const LdgImport *import, const char *part);

/* Asserts that there is one. */
const LdgItem *item_named(const LdgDocument *document, const char *name);

/* Such as "tiles 0 at 0,0,16,16; ", for each object of the layer, from back to front. Its flips and
 * its angle come after its name, if it has any. */
char *describe_objects(const LdgDocument *document, uint32_t layer);

#define assert_objects(document, layer, expected)                                                  \
    do {                                                                                           \
        g_autofree char *described = describe_objects(document, layer);                            \
        g_assert_cmpstr(described, ==, expected);                                                  \
    } while (0)

#endif
