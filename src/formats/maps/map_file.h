/* One file of a map as a tree of JSON values, whether it was JSON or Tiled's XML.
 *
 * The first fault in any file of a map is kept, and the getters then go on giving their fallbacks,
 * so a reader checks once in each loop. A null is an absent value, and a number may be a string. */
#ifndef LDG_MAP_FILE_H
#define LDG_MAP_FILE_H

#include "json_reader.h"
#include "map.h"

typedef struct {
    LdgMap *map;
    GError *fault;
    GHashTable *files;    /* from an absolute path to its LdgMapFile */
    GHashTable *pictures; /* from a folder and a path in it to its LdgMapPicture */
} LdgMapReading;

LdgMapReading ldg_map_reading_of(LdgMap *map);
void ldg_map_reading_clear(LdgMapReading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgMapReading, ldg_map_reading_clear)

typedef struct {
    LdgMapReading *reading;
    char *name;    /* for messages */
    char *folder;  /* absolute */
    LdgJson *json; /* or else */
    cJSON *xml;    /* whose values have their lines as `valueint` */
} LdgMapFile;

/* It is absent without a value. */
typedef struct {
    const LdgMapFile *file;
    const cJSON *value;
} LdgNode;

/* Its root, which lasts as long as the reading. It is absent after a fault. */
LdgNode ldg_map_open_file(LdgMapReading *reading, const char *path);

static inline bool ldg_node_is_sound(LdgNode node)
{
    return node.value && !node.file->reading->fault;
}

static inline LdgMap *ldg_node_map(LdgNode node)
{
    return node.file->reading->map;
}

void ldg_node_fail(LdgNode node, const char *format, ...) G_GNUC_PRINTF(2, 3);

LdgNode ldg_node_member(LdgNode object, const char *key);

/* Of a member that is a list, or an object. */
LdgNode ldg_node_first(LdgNode object, const char *key);

static inline LdgNode ldg_node_next(LdgNode node)
{
    return (LdgNode){node.file, node.value->next};
}

#define LDG_FOR_EACH_NODE(node, object, key)                                                       \
    for (LdgNode node = ldg_node_first(object, key); ldg_node_is_sound(node);                      \
         (node) = ldg_node_next(node))

/* ---- Values. Each reads a member, or the node itself for a key of NULL ---- */

/* NULL for an empty one. */
const char *ldg_node_text(LdgNode node, const char *key);
bool ldg_node_is(LdgNode node, const char *key, const char *text);
bool ldg_node_switch(LdgNode node, const char *key, bool fallback);
double ldg_node_number(LdgNode node, const char *key, double fallback);

/* Each refuses what is out of its range. A whole number is rounded. */
int64_t ldg_node_whole(LdgNode node, const char *key, int64_t least, int64_t most,
                       int64_t fallback);
int ldg_node_pixels(LdgNode node, const char *key, int fallback); /* of a picture; not negative */
LdgFixed ldg_node_length(LdgNode node, const char *key);
LdgPoint ldg_node_point(LdgNode node, const char *x, const char *y);

/* One number of a member that is a list, or 0. */
double ldg_node_entry(LdgNode node, const char *key, int index);

/* "#rrggbb" or "#aarrggbb", with or without the "#". */
LdgColor ldg_node_color(LdgNode node, const char *key, LdgColor fallback);

/* ---- Paths, which count from the node's file. They may be Windows', or in another case ---- */

/* Absolute. If there is no such file, it is the path that was tried. NULL for none. */
char *ldg_node_dup_file(LdgNode node, const char *key);

/* The same, from the map's folder. */
char *ldg_node_dup_path(LdgNode node, const char *key);

typedef struct {
    char *path;        /* from the map's folder */
    int width, height; /* 0 if it cannot be read */
} LdgMapPicture;

/* It lasts as long as the reading. NULL for none. */
const LdgMapPicture *ldg_node_picture(LdgNode node, const char *key);

/* ---- tiled_xml.c ---- */

/* The tree that Tiled's JSON form of the same file has, but that its numbers are strings. An error
 * begins with the line. */
cJSON *ldg_tiled_xml_parse(const char *text, size_t size, LdgMap *map, GError **error);

#endif
