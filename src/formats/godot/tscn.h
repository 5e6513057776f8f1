/* The text of a scene, and all that Godot 3 and 4 spell differently in it. */
#ifndef LDG_GODOT_TSCN_H
#define LDG_GODOT_TSCN_H

#include "affine.h"
#include "export_writer.h"

typedef struct {
    bool is_4;
    int format;
    const char *array; /* how the name of each packed array begins */
    const char *floats;
    const char *name_sign;                               /* before a StringName */
    const char *loops;                                   /* the line that makes an animation loop */
    const char *export;                                  /* GDScript's keyword */
    const char *texture, *marker, *sprite, *moving_body; /* classes */
    const char *frames;                                  /* that sprite's property */
} LdgDialect;

extern const LdgDialect ldg_godot3_dialect, ldg_godot4_dialect;

/* A scene's three sections grow side by side. */
typedef struct {
    const LdgShipment *shipment;
    const LdgDialect *dialect;
    GString *externals, *resources, *nodes;
    uint32_t external_count, resource_count, array_count;
    GHashTable *known;   /* from words that stand for a resource to its id */
    GHashTable *names;   /* from each node's path to the number to try next after that name */
    GHashTable *paths;   /* from an item's id to its node's path, if it has a node */
    GStringChunk *texts; /* holds the keys and the paths */
} LdgTscn;

LdgTscn *ldg_tscn_new(const LdgShipment *shipment, const LdgDialect *dialect);
void ldg_tscn_free(LdgTscn *tscn);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTscn, ldg_tscn_free)

GBytes *ldg_tscn_join(const LdgTscn *tscn);

/* ---- Resources and nodes. A heading is followed by its properties, each on a new line ---- */

/* Each gives the id. A resource has to be whole before the next is begun. */
uint32_t ldg_tscn_add_external(LdgTscn *tscn, const char *type, const char *path);
uint32_t ldg_tscn_begin_resource(LdgTscn *tscn, const char *type);

/* For a resource that is written once. The first gives 0 until the second is called. */
uint32_t ldg_tscn_recall(const LdgTscn *tscn, const char *words);
uint32_t ldg_tscn_remember(LdgTscn *tscn, const char *words, uint32_t id);

/* The path of a new child: `name` as far as Godot allows it, or else `fallback`, and unlike its
 * siblings'. The root's path is ".". It lasts as long as the scene. */
const char *ldg_tscn_name_child(LdgTscn *tscn, const char *parent, const char *name,
                                const char *fallback);

/* `groups` has spaces between them, and may be NULL. */
void ldg_tscn_begin_root(LdgTscn *tscn, const char *name);
void ldg_tscn_begin_node(LdgTscn *tscn, const char *path, const char *type, const char *groups);

/* Both of the above, for a name of ours. Gives its path. */
const char *ldg_tscn_begin_child(LdgTscn *tscn, const char *parent, const char *name,
                                 const char *type, const char *groups);

/* Gives the latest node a built-in script. Each "export" at the start of a line is the dialect's.
 */
void ldg_tscn_attach_script(LdgTscn *tscn, const char *source);

/* Turns the latest node clockwise. */
void ldg_tscn_rotate(LdgTscn *tscn, double radians);

/* ---- Values ---- */

/* Begins a property's line, and gives `out`. */
GString *ldg_tscn_key(GString *out, const char *key);

/* A comma, unless a bracket has just been opened. */
void ldg_tscn_comma(GString *out);

/* With at most so many parts to 1, which is a power of ten. */
void ldg_tscn_number(GString *out, double number, int32_t parts);

/* "x, y", and the same as a Vector2. */
void ldg_tscn_pair(GString *out, double x, double y, int32_t parts);
void ldg_tscn_vector(GString *out, double x, double y, int32_t parts);

/* A place of the world as a Vector2, in the space that `into` leads to. */
void ldg_tscn_place(GString *out, LdgAffine into, LdgPoint place);

/* "r, g, b, a", and the same as a Color. */
void ldg_tscn_channels(GString *out, LdgColor color);
void ldg_tscn_color(GString *out, LdgColor color);

/* Up to the opening bracket of a packed array, such as one of "Vector2". */
void ldg_tscn_open_array(LdgTscn *tscn, GString *out, const char *type);

void ldg_tscn_string_name(const LdgTscn *tscn, GString *out, const char *text);
void ldg_tscn_external(const LdgTscn *tscn, GString *out, uint32_t id);
void ldg_tscn_resource(const LdgTscn *tscn, GString *out, uint32_t id);

/* ---- metadata.c ---- */

/* Gives the latest node, which is at `path`, two lists of LdgProperty: the user's and ours. */
void ldg_tscn_put_metadata(LdgTscn *tscn, const char *path, const GPtrArray *own,
                           const GPtrArray *facts);

/* ---- textures.c ---- */

typedef struct {
    uint32_t id; /* of an external resource; 0 on failure */
    int width, height;
} LdgTscnTexture;

/* One of the level's pictures, or the placeholder for one that is missing. */
LdgTscnTexture ldg_tscn_add_picture(LdgTscn *tscn, uint32_t picture, bool repeats, GError **error);
LdgTscnTexture ldg_tscn_add_texture(LdgTscn *tscn, const LdgParcelFile *file, bool repeats,
                                    GError **error);

#endif
