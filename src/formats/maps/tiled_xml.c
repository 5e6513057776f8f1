/* Tiled's XML differs from its JSON only in where things go, so it is laid out as that, and one
 * reader serves both. */
#include "json_syntax.h"
#include "map_file.h"
#include "messages.h"

#include <string.h>

typedef enum {
    AS_ROOT,
    AS_ENTRY,  /* of its parent's list `key` */
    AS_MEMBER, /* `key` of its parent */
    AS_PARENT, /* what it has is its parent's */
    AS_FLAG,   /* `key` of its parent is true */
    AS_POINTS,
    AS_CELL,
    AS_NOTHING,
} Placing;

typedef struct {
    const char *name;
    const char *parent; /* NULL for any */
    Placing placing;
    const char *key;
    const char *type; /* that it gets */
    const char *text; /* the key of its text, if that counts */
} Element;

/* The first that fits is taken. */
static const Element elements[] = {
    {"object", "objectgroup", AS_ENTRY, "objects", NULL, NULL},
    {"tile", "data", AS_CELL, NULL, NULL, NULL},
    {"tile", "chunk", AS_CELL, NULL, NULL, NULL},
    {"map", "", AS_ROOT, NULL, "map", NULL},
    {"tileset", "", AS_ROOT, NULL, "tileset", NULL},
    {"template", "", AS_ROOT, NULL, "template", NULL},
    {"tileset", "map", AS_ENTRY, "tilesets", NULL, NULL},
    {"tileset", "template", AS_MEMBER, "tileset", NULL, NULL},
    {"object", "template", AS_MEMBER, "object", NULL, NULL},
    {"objectgroup", "tile", AS_MEMBER, "objectgroup", NULL, NULL},
    {"layer", NULL, AS_ENTRY, "layers", "tilelayer", NULL},
    {"objectgroup", NULL, AS_ENTRY, "layers", "objectgroup", NULL},
    {"imagelayer", NULL, AS_ENTRY, "layers", "imagelayer", NULL},
    {"group", NULL, AS_ENTRY, "layers", "group", NULL},
    {"data", "layer", AS_PARENT, NULL, NULL, "data"},
    {"data", "image", AS_FLAG, "embedded", NULL, NULL},
    {"chunk", "data", AS_ENTRY, "chunks", NULL, "data"},
    {"tile", "tileset", AS_ENTRY, "tiles", NULL, NULL},
    {"tileoffset", "tileset", AS_MEMBER, "tileoffset", NULL, NULL},
    {"wangsets", "tileset", AS_FLAG, "wangsets", NULL, NULL},
    {"terraintypes", "tileset", AS_FLAG, "terrains", NULL, NULL},
    {"image", NULL, AS_PARENT, NULL, NULL, NULL},
    {"animation", "tile", AS_PARENT, NULL, NULL, NULL},
    {"frame", "animation", AS_ENTRY, "animation", NULL, NULL},
    {"properties", NULL, AS_PARENT, NULL, NULL, NULL},
    {"property", "properties", AS_ENTRY, "properties", NULL, "value"},
    {"item", NULL, AS_ENTRY, "items", NULL, "value"},
    {"ellipse", "object", AS_FLAG, "ellipse", NULL, NULL},
    {"capsule", "object", AS_FLAG, "capsule", NULL, NULL},
    {"point", "object", AS_FLAG, "point", NULL, NULL},
    {"polygon", "object", AS_POINTS, "polygon", NULL, NULL},
    {"polyline", "object", AS_POINTS, "polyline", NULL, NULL},
    {"text", "object", AS_MEMBER, "text", NULL, "text"},
    {"editorsettings", "map", AS_NOTHING, NULL, NULL, NULL},
    {"grid", "tileset", AS_NOTHING, NULL, NULL, NULL},
    {"transformations", "tileset", AS_NOTHING, NULL, NULL, NULL},
};

static const char *const image_keys[][2] = {{"source", "image"},
                                            {"width", "imagewidth"},
                                            {"height", "imageheight"},
                                            {"trans", "transparentcolor"}};

typedef struct {
    const Element *element;
    cJSON *value;  /* that its children go in; NULL if they are skipped */
    GString *text; /* NULL while it has none */
    bool has_cells;
} Open;

typedef struct {
    LdgMap *map;
    cJSON *root;
    Open open[LDG_MAX_JSON_DEPTH];
    int depth;
    int line;
} Parser;

static cJSON *add(const Parser *parser, cJSON *parent, const char *key, cJSON *value)
{
    if (!value ||
        !(key ? cJSON_AddItemToObject(parent, key, value) : cJSON_AddItemToArray(parent, value)))
        g_error("no memory for a map");
    value->valueint = parser->line;
    return value;
}

static cJSON *add_entry(const Parser *parser, cJSON *parent, const char *key)
{
    cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, key);
    if (!cJSON_IsArray(list))
        list = add(parser, parent, key, cJSON_CreateArray());
    return add(parser, list, NULL, cJSON_CreateObject());
}

static const char *find_attribute(const char **names, const char **values, const char *name)
{
    for (; *names; names++, values++)
        if (g_str_equal(*names, name))
            return *values;
    return NULL;
}

static void add_points(const Parser *parser, cJSON *list, const char *text)
{
    g_auto(GStrv) pairs = g_strsplit_set(text ? text : "", " \t\r\n", -1);
    for (char **pair = pairs; *pair; pair++) {
        if (!**pair)
            continue;
        char *comma = strchr(*pair, ',');
        if (comma)
            *comma = '\0';
        cJSON *point = add(parser, list, NULL, cJSON_CreateObject());
        add(parser, point, "x", cJSON_CreateString(*pair));
        add(parser, point, "y", cJSON_CreateString(comma ? comma + 1 : "?"));
    }
}

static void add_cell(Open *data, const char *gid)
{
    if (!data->text)
        data->text = g_string_new(NULL);
    g_string_append(g_string_append(data->text, gid ? gid : "0"), ",");
    data->has_cells = true;
}

static void add_attributes(const Parser *parser, const Open *open, const char **names,
                           const char **values)
{
    if (open->element->type)
        add(parser, open->value, "type", cJSON_CreateString(open->element->type));
    for (; *names; names++, values++) {
        const char *key = *names;
        for (size_t i = 0;
             g_str_equal(open->element->name, "image") && i < G_N_ELEMENTS(image_keys); i++)
            key = g_str_equal(*names, image_keys[i][0]) ? image_keys[i][1] : key;
        add(parser, open->value, key, cJSON_CreateString(*values));
    }
}

/* Gives what its attributes and its children go in, or NULL. */
static cJSON *place(Parser *parser, const Element *element, Open *parent, const char **names,
                    const char **values)
{
    switch (element->placing) {
    case AS_ROOT:
        if (parser->root)
            return NULL;
        parser->root = cJSON_CreateObject();
        parser->root->valueint = parser->line;
        return parser->root;
    case AS_ENTRY:
        return add_entry(parser, parent->value, element->key);
    case AS_MEMBER:
        return add(parser, parent->value, element->key, cJSON_CreateObject());
    case AS_PARENT:
        return parent->value;
    case AS_FLAG:
        add(parser, parent->value, element->key, cJSON_CreateTrue());
        return NULL;
    case AS_POINTS:
        add_points(parser, add(parser, parent->value, element->key, cJSON_CreateArray()),
                   find_attribute(names, values, "points"));
        return NULL;
    case AS_CELL:
        add_cell(parent, find_attribute(names, values, "gid"));
        return NULL;
    default:
        return NULL;
    }
}

static const Element *find_element(const char *name, const char *parent)
{
    for (const Element *element = elements; element < elements + G_N_ELEMENTS(elements); element++)
        if (g_str_equal(element->name, name) &&
            (element->parent ? g_str_equal(element->parent, parent) : *parent))
            return element;
    return NULL;
}

static void start_element(GMarkupParseContext *context, const char *name, const char **names,
                          const char **values, void *data, GError **error)
{
    Parser *parser = data;
    if (parser->depth + 1 == LDG_MAX_JSON_DEPTH) {
        ldg_refuse(error, _("the nesting is deeper than the limit of 100"));
        return;
    }
    g_markup_parse_context_get_position(context, &parser->line, NULL);
    Open *parent = &parser->open[parser->depth++], *open = parent + 1;
    *open = (Open){0};
    if (parser->depth > 1 && !parent->value)
        return;
    open->element = find_element(name, parser->depth > 1 ? parent->element->name : "");
    if (open->element) {
        open->value = place(parser, open->element, parent, names, values);
        if (open->value)
            add_attributes(parser, open, names, values);
        return;
    }
    g_autofree char *shown = ldg_excerpt(name);
    if (parser->depth == 1)
        ldg_refuse(error, _("this is not a file of Tiled's: it begins with <%s>"), shown);
    else
        ldg_map_warn(parser->map, _("the unknown element <%s> is left out"), shown);
}

static void end_element(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *name,
                        void *data, G_GNUC_UNUSED GError **error)
{
    Parser *parser = data;
    Open *open = &parser->open[parser->depth--];
    g_autoptr(GString) text = g_steal_pointer(&open->text);
    if (!text)
        return;
    parser->line = open->value->valueint;
    if (open->has_cells)
        add(parser, open->value, "encoding", cJSON_CreateString("csv"));
    add(parser, open->value, open->element->text, cJSON_CreateString(text->str));
}

static void take_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                      void *data, G_GNUC_UNUSED GError **error)
{
    Open *open = &((Parser *)data)->open[((Parser *)data)->depth];
    if (!open->value || !open->element->text)
        return;
    if (!open->text)
        open->text = g_string_sized_new(length);
    g_string_append_len(open->text, text, (gssize)length);
}

cJSON *ldg_tiled_xml_parse(const char *text, size_t size, LdgMap *map, GError **error)
{
    static const GMarkupParser callbacks = {start_element, end_element, take_text, NULL, NULL};
    Parser parser = {.map = map};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT, &parser, NULL);
    g_autoptr(GError) fault = NULL;
    if (g_markup_parse_context_parse(context, text, (gssize)size, &fault) &&
        g_markup_parse_context_end_parse(context, &fault) && parser.root)
        return parser.root;
    g_markup_parse_context_get_position(context, &parser.line, NULL);
    ldg_refuse(error, "%d: %s", parser.line, fault ? fault->message : _("the file is empty"));
    for (; parser.depth > 0; parser.depth--)
        if (parser.open[parser.depth].text)
            g_string_free(parser.open[parser.depth].text, TRUE);
    cJSON_Delete(parser.root);
    return NULL;
}
