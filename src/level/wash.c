#include "wash.h"

#include "coat.h"
#include "vertices.h"

typedef struct {
    LdgId item;
    double shares[]; /* of the paint, for each vertex */
} Touched;

struct LdgWash {
    LdgBrush brush;
    GHashTable *touched; /* a set of Touched, by the id that each begins with */
};

LdgWash *ldg_wash_new(LdgBrush brush)
{
    LdgWash wash = {brush, g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    return g_memdup2(&wash, sizeof wash);
}

void ldg_wash_free(LdgWash *wash)
{
    g_hash_table_unref(wash->touched);
    g_free(wash);
}

static double share_at(LdgBrush brush, double distance)
{
    double depth = fmax(0, fmin(1, 2 - 2 * distance / brush.radius));
    return brush.strength * depth * depth * (3 - 2 * depth);
}

bool ldg_wash_sweep(LdgWash *wash, const LdgItem *item, LdgPoint from, LdgPoint to)
{
    uint32_t count = item->polygon->point_count;
    Touched *touched = g_hash_table_lookup(wash->touched, &item->id);
    bool gained = false;
    for (uint32_t i = 0; i < count; i++) {
        double share =
            share_at(wash->brush, ldg_segment_distance(from, to, ldg_vertex_place(item, i)));
        if (share <= (touched ? touched->shares[i] : 0))
            continue;
        if (!touched) {
            touched = g_malloc0(sizeof *touched + count * sizeof *touched->shares);
            touched->item = item->id;
            g_hash_table_add(wash->touched, touched);
        }
        touched->shares[i] = share;
        gained = true;
    }
    return gained;
}

static LdgColor paint(LdgBrush brush, LdgColor color, double share)
{
    LdgColor painted = brush.paints_opacity ? 0x000000ff : 0xffffff00;
    return (ldg_color_between(color, brush.color, share) & painted) | (color & ~painted);
}

void ldg_wash_apply(const LdgWash *wash, LdgEdit *edit)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, wash->touched);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
        const Touched *touched = key;
        LdgPolygonItem *polygon = ldg_edit_item(edit, touched->item)->polygon;
        g_autoptr(GArray) knots = ldg_polygon_list_knots(polygon);
        LdgKnot *knot = ldg_knots_in(knots);
        for (guint i = 0; i < knots->len; i++)
            knot[i].color = paint(wash->brush, knot[i].color, touched->shares[i]);
        ldg_polygon_set_knots(polygon, knots);
    }
}

LdgColor ldg_polygon_color_at(const LdgItem *item, LdgPoint place)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    g_ptr_array_add(items, (void *)item);
    g_autoptr(LdgCoat) coat = ldg_coat_new(items);
    LdgKnot knot = {.point = place};
    ldg_coat_apply(coat, &knot);
    return knot.color;
}
