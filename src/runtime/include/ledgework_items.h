/* A level's items, and the properties that designers give them. docs/queries.md and
 * docs/properties.md have examples. Nothing here allocates.
 *
 * Items are numbered from 0, layer by layer. A number holds for one loaded level, and is what a
 * body's `underfoot`, a hit and a scene's `switched_off` use. An id outlasts edits. */
#ifndef LEDGEWORK_ITEMS_H
#define LEDGEWORK_ITEMS_H

#include "ledgework_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Items ---- */

/* What sort of thing an item is. */
typedef enum {
    LDG_TYPE_POLYGON,   /* an outline of its own */
    LDG_TYPE_OBJECT,    /* a placed model */
    LDG_TYPE_CHARACTER, /* a placed kind */
    LDG_TYPE_MARKER,    /* a place or an area */
    LDG_TYPE_DECAL,     /* a model that is projected on other items */
    LDG_TYPE_NONE,      /* there is no such item */
} LdgType;

/* One item, as the designer placed it. Its strings are the level's. */
typedef struct {
    LdgId id;               /* 0 if there is no such item */
    const char *name;       /* "" for none */
    const char *model;      /* the name of an object's or a decal's model; otherwise "" */
    const char *kind;       /* the name of a character's kind; otherwise "" */
    LdgType type;           /* LDG_TYPE_NONE if there is no such item */
    LdgCollision collision; /* LDG_COLLISION_NONE for all in a parallax layer */
    uint32_t layer;         /* in the level's layers */
    uint32_t index;         /* in the level's characters or markers; otherwise LDG_NO_INDEX */
    LdgTransform transform; /* its position is an object's middle, or a character's feet */
    LdgBox bounds;          /* in the world: around its art, its body or its area */
} LdgItemInfo;

/* The item of that number. Any other number, such as LDG_NO_INDEX, gives one of LDG_TYPE_NONE with
 * empty strings and bounds. */
LDG_API LdgItemInfo ldg_level_item(const LdgLevel *level, uint32_t item);

/* The number of the item with that id, such as a mesh's `item`; or LDG_NO_INDEX. It is a look-up in
 * a hash table, so it may be called for every mesh of every frame. */
LDG_API uint32_t ldg_level_item_number(const LdgLevel *level, LdgId id);

/* The number of the first item of that name, counting from the number `first`; or LDG_NO_INDEX. It
 * looks at each item in turn. */
LDG_API uint32_t ldg_level_find_item(const LdgLevel *level, const char *name, uint32_t first);

/* The same for the objects and decals of the model of that name, and the characters of that kind.
 */
LDG_API uint32_t ldg_level_find_item_of(const LdgLevel *level, const char *model_or_kind,
                                        uint32_t first);

/* ---- Whose properties ---- */

/* The properties of one owner. It is valid as long as the level, and all zeros has none. So does
 * what the functions below give for an owner that is not there. */
typedef struct {
    const LdgLevel *level; /* which holds them */
    uint32_t stored;       /* the library's own */
    uint32_t declared;     /* likewise */
} LdgProperties;

/* Those of the level itself. */
LDG_API LdgProperties ldg_level_properties(const LdgLevel *level);

/* Those of a layer, by its place in the level's layers. */
LDG_API LdgProperties ldg_layer_properties(const LdgLevel *level, uint32_t layer);

/* Those of an item, by its number, with the defaults that its model or its kind declares. */
LDG_API LdgProperties ldg_item_properties(const LdgLevel *level, uint32_t item);

/* A model's own, by its name. They do not include what it declares for its items. */
LDG_API LdgProperties ldg_model_properties(const LdgLevel *level, const char *model);

/* A kind's own, likewise. */
LDG_API LdgProperties ldg_kind_properties(const LdgLevel *level, const char *kind);

/* ---- One value by name. Each gives `fallback` if there is none, or it has another type, or it is
 * a list ---- */

/* A text or a choice. The level owns it. `fallback` may be NULL. */
LDG_API const char *ldg_get_text(LdgProperties properties, const char *name, const char *fallback);

/* A file's path from the level's folder, likewise; an empty one gives `fallback`. Loading checks
 * that these stay within the folder, and cannot do so for a text. */
LDG_API const char *ldg_get_file(LdgProperties properties, const char *name, const char *fallback);

/* A number, which is finite. */
LDG_API double ldg_get_number(LdgProperties properties, const char *name, double fallback);

/* A number, rounded to the nearest whole one and held to the range of the result. */
LDG_API int32_t ldg_get_integer(LdgProperties properties, const char *name, int32_t fallback);

/* A switch. */
LDG_API bool ldg_get_switch(LdgProperties properties, const char *name, bool fallback);

/* A colour. */
LDG_API LdgColor ldg_get_color(LdgProperties properties, const char *name, LdgColor fallback);

/* A point, taken as pixels: so it comes in thousandths, and is held within the world. */
LDG_API LdgPoint ldg_get_point(LdgProperties properties, const char *name, LdgPoint fallback);

/* The number of the item that a link leads to. A link that is empty or broken gives `fallback`. */
LDG_API uint32_t ldg_get_link(LdgProperties properties, const char *name, uint32_t fallback);

/* ---- Lists, and properties that a game does not know beforehand ---- */

/* The type of a property's values. */
typedef enum {
    LDG_VALUE_TEXT,   /* in `text` */
    LDG_VALUE_NUMBER, /* in `number`, and in `text` as it was written */
    LDG_VALUE_SWITCH, /* in `on` */
    LDG_VALUE_COLOR,  /* in `color` */
    LDG_VALUE_CHOICE, /* in `text` */
    LDG_VALUE_POINT,  /* in `x` and `y` */
    LDG_VALUE_FILE,   /* in `text`: a path from the level's folder, or "" */
    LDG_VALUE_LINK,   /* in `link` and `item` */
    LDG_VALUE_JSON,   /* in `text`: JSON that has none of those types */
    LDG_VALUE_NONE,   /* there is no such property */
} LdgValueType;

/* One property of an owner. */
typedef struct {
    const char *name;      /* the level's */
    LdgValueType type;     /* of each of its values */
    uint32_t count;        /* of its values: 1, unless it is a list or there is no such property */
    uint32_t choice_count; /* what a choice may be; otherwise 0 */
    bool is_list;          /* even of one value, or none */
    bool is_declared;      /* by the item's model or kind */
    bool is_stored;        /* the owner has a value of its own, and not just the default */
    const LdgLevel *level; /* which holds it */
    uint32_t first_value;  /* the library's own */
    uint32_t first_choice; /* likewise */
} LdgPropertyInfo;

/* One value of a property. Its type says which fields hold it. */
typedef struct {
    const char *text; /* the level's; never NULL */
    double number;    /* finite */
    double x, y;      /* as the designer typed them */
    LdgId link;       /* 0 for none */
    uint32_t item;    /* the number of the item with that id, or LDG_NO_INDEX */
    LdgColor color;   /* with its opacity */
    bool on;          /* of a switch */
} LdgValue;

/* The property of that name, or one of LDG_VALUE_NONE without values. */
LDG_API LdgPropertyInfo ldg_get_property(LdgProperties properties, const char *name);

/* Gives each property in turn, the declared ones first, and then false. `cursor` starts at 0. */
LDG_API bool ldg_next_property(LdgProperties properties, uint32_t *cursor,
                               LdgPropertyInfo *property);

/* One of its values, from 0. Past the last, it is blank: "", zeros and LDG_NO_INDEX. */
LDG_API LdgValue ldg_get_value(const LdgPropertyInfo *property, uint32_t index);

/* One of the things that a choice may be, from 0. Past the last, it is "". */
LDG_API const char *ldg_get_choice(const LdgPropertyInfo *property, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
