#include "bodies.h"

#include "compile.h"
#include "for_game.h"
#include "item_sequence.h"

#include <math.h>

static const struct {
    const char *name, *type, *group;
} bodies[LDG_COLLISION_NONE] = {
    [LDG_COLLISION_SOLID] = {"Solids", "StaticBody2D", "solids"},
    [LDG_COLLISION_ONE_WAY] = {"OneWays", "StaticBody2D", "one_ways"},
    [LDG_COLLISION_HAZARD] = {"Hazards", "Area2D", "hazards"},
    [LDG_COLLISION_LADDER] = {"Ladders", "Area2D", "ladders"},
};

typedef struct {
    LdgTscn *tscn;
    const char *const *paths;
    GPtrArray *items;  /* LdgItem, by their numbers */
    GHashTable *begun; /* from the words for a body to its path */
} Builder;

typedef struct {
    const char *path;
    LdgAffine into;
} Body;

void ldg_tscn_name_bodies(LdgTscn *tscn, const char *paths[LDG_COLLISION_NONE])
{
    for (int i = 0; i < LDG_COLLISION_NONE; i++)
        paths[i] = ldg_tscn_name_child(tscn, ".", bodies[i].name, NULL);
}

LdgAffine ldg_tscn_into_item(const LdgItem *item)
{
    LdgTransform transform = item->transform;
    transform.scale_x = transform.scale_y = LDG_SCALE_ONE;
    if (item->sequence) {
        g_autofree LdgSequence *sequence = ldg_item_dup_sequence(item);
        transform.position = sequence->pivot;
        transform.rotation = sequence->axis;
    }
    return ldg_affine_invert(ldg_affine_of(&transform));
}

/* `number` is an item's, or LDG_NO_INDEX. */
static Body find_body(Builder *builder, uint32_t number, LdgCollision collision)
{
    LdgTscn *tscn = builder->tscn;
    const LdgItem *item = number < builder->items->len ? builder->items->pdata[number] : NULL;
    const char *owner = item ? g_hash_table_lookup(tscn->paths, &item->id) : NULL;
    g_autofree char *words = g_strdup_printf("%d %u", collision, owner ? number : LDG_NO_INDEX);
    const char *path = g_hash_table_lookup(builder->begun, words);
    if (!path) {
        path = owner ? ldg_tscn_name_child(tscn, owner, bodies[collision].name, NULL)
                     : builder->paths[collision];
        bool carries = owner && item->sequence && collision <= LDG_COLLISION_ONE_WAY;
        ldg_tscn_begin_node(tscn, path,
                            carries ? tscn->dialect->moving_body : bodies[collision].type,
                            bodies[collision].group);
        if (carries && tscn->dialect->is_4) /* or it would not go with its parent */
            g_string_append(tscn->nodes, "\nsync_to_physics = false");
        g_hash_table_insert(builder->begun, g_steal_pointer(&words), (void *)path);
    }
    return (Body){path, owner ? ldg_tscn_into_item(item) : ldg_affine_shift(0, 0)};
}

static void add_polygon(LdgTscn *tscn, Body body, const LdgPoint *points, uint32_t count)
{
    GString *out = tscn->nodes;
    ldg_tscn_begin_child(tscn, body.path, "Shape", "CollisionPolygon2D", NULL);
    ldg_tscn_open_array(tscn, ldg_tscn_key(out, "polygon"), "Vector2");
    for (uint32_t i = 0; i < count; i++) {
        LdgPoint place = ldg_affine_apply(body.into, points[i]);
        ldg_tscn_comma(out);
        ldg_tscn_pair(out, (double)place.x / LDG_PIXEL, (double)place.y / LDG_PIXEL, LDG_PIXEL);
    }
    g_string_append_c(out, ')');
}

/* A shape for each edge, since Godot lets a body through all of a shape that it is partly in. The
 * way through is the shape's own up, so it is turned back to the world's. */
static void add_one_way(LdgTscn *tscn, Body body, const LdgOutline *chain)
{
    LdgAffine back = ldg_affine_invert(body.into);
    LdgAffine shift = ldg_affine_shift(-back.x0, -back.y0);
    for (uint32_t i = 1; i < chain->point_count; i++) {
        uint32_t shape = ldg_tscn_begin_resource(tscn, "SegmentShape2D");
        ldg_tscn_place(ldg_tscn_key(tscn->resources, "a"), shift, chain->points[i - 1]);
        ldg_tscn_place(ldg_tscn_key(tscn->resources, "b"), shift, chain->points[i]);
        ldg_tscn_begin_child(tscn, body.path, "Shape", "CollisionShape2D", NULL);
        ldg_tscn_rotate(tscn, atan2(body.into.yx, body.into.xx));
        ldg_tscn_resource(tscn, ldg_tscn_key(tscn->nodes, "shape"), shape);
        g_string_append(tscn->nodes, "\none_way_collision = true");
    }
}

/* A solid is its rim alone, which has no seams to catch on, and may have holes. */
static void add_outline(Builder *builder, const LdgOutline *outline)
{
    if (outline->collision == LDG_COLLISION_ONE_WAY) {
        add_one_way(builder->tscn, find_body(builder, outline->item, outline->collision), outline);
    } else if (outline->collision == LDG_COLLISION_SOLID) {
        add_polygon(builder->tscn, find_body(builder, outline->item, outline->collision),
                    outline->points, outline->point_count);
        g_string_append(builder->tscn->nodes, "\nbuild_mode = 1");
    }
}

/* An area has to notice what is wholly inside it, so it is made of convex pieces. */
static void add_areas(Builder *builder, const LdgWorld *world)
{
    LdgScene scene = {world, NULL};
    LdgPieceInfo piece;
    for (uint32_t cursor = 0;
         ldg_scene_next_piece(scene, LDG_MASK_HAZARD | LDG_MASK_LADDER, &cursor, &piece);)
        add_polygon(builder->tscn, find_body(builder, piece.item, piece.collision), piece.points,
                    piece.point_count);
}

bool ldg_tscn_add_bodies(LdgTscn *tscn, const char *const paths[LDG_COLLISION_NONE], GError **error)
{
    const LdgShipment *shipment = tscn->shipment;
    LdgProgressPart part;
    g_autoptr(GArray) outlines = ldg_document_merge_outlines(
        shipment->document, ldg_progress_part(&part, shipment->progress, 0.5, 1), error);
    if (!outlines)
        return false;
    const LdgWorld *world = ldg_level_world(shipment->level);
    g_autoptr(LdgWorld) placed =
        world->parts ? ldg_document_build_placed_world(shipment->document, error) : NULL;
    if (world->parts && !placed)
        return false;
    g_autoptr(GPtrArray) items = ldg_document_list_all_items(shipment->document);
    g_autoptr(GHashTable) begun = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Builder builder = {tscn, paths, items, begun};
    for (guint i = 0; i < outlines->len; i++)
        add_outline(&builder, &g_array_index(outlines, LdgOutline, i));
    add_areas(&builder, placed ? placed : world);
    return true;
}

void ldg_tscn_add_rectangle(LdgTscn *tscn, const char *parent, LdgPoint middle, LdgPoint size)
{
    double share = tscn->dialect->is_4 ? 1.0 / LDG_PIXEL : 0.5 / LDG_PIXEL;
    uint32_t shape = ldg_tscn_begin_resource(tscn, "RectangleShape2D");
    ldg_tscn_vector(ldg_tscn_key(tscn->resources, tscn->dialect->is_4 ? "size" : "extents"),
                    size.x * share, size.y * share, 10 * LDG_PIXEL);
    ldg_tscn_begin_child(tscn, parent, "Shape", "CollisionShape2D", NULL);
    ldg_tscn_place(ldg_tscn_key(tscn->nodes, "position"), ldg_affine_shift(0, 0), middle);
    ldg_tscn_resource(tscn, ldg_tscn_key(tscn->nodes, "shape"), shape);
}
