#include "wash.h"

#include "beads.h"
#include "coat.h"

typedef struct {
    LdgId item;
    GArray *beads;
    bool has_paint;
    double shares[]; /* of the paint, for each bead */
} Touched;

struct LdgWash {
    LdgBrush brush;
    GHashTable *touched; /* a set of Touched, by the id that each begins with */
};

static void free_touched(void *touched)
{
    g_array_unref(((Touched *)touched)->beads);
    g_free(touched);
}

LdgWash *ldg_wash_new(LdgBrush brush)
{
    LdgWash wash = {brush, g_hash_table_new_full(g_int64_hash, g_int64_equal, free_touched, NULL)};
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

static Touched *touch(LdgWash *wash, const LdgItem *item)
{
    Touched *touched = g_hash_table_lookup(wash->touched, &item->id);
    if (touched)
        return touched;
    GArray *beads = ldg_beads_new(item, wash->brush.adds_vertices ? wash->brush.radius / 2 : 0);
    touched = g_malloc0(sizeof *touched + beads->len * sizeof *touched->shares);
    touched->item = item->id;
    touched->beads = beads;
    g_hash_table_add(wash->touched, touched);
    return touched;
}

bool ldg_wash_sweep(LdgWash *wash, const LdgItem *item, LdgPoint from, LdgPoint to)
{
    Touched *touched = touch(wash, item);
    const LdgBead *beads = ldg_beads_in(touched->beads);
    bool gained = false;
    for (guint i = 0; i < touched->beads->len; i++) {
        double share = share_at(wash->brush, ldg_segment_distance(from, to, beads[i].place));
        if (share <= touched->shares[i])
            continue;
        if (touched->shares[i] == 0)
            ldg_beads_pen_in(touched->beads, i);
        touched->shares[i] = share;
        touched->has_paint = gained = true;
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
        if (!touched->has_paint)
            continue;
        LdgPolygonItem *polygon = ldg_edit_item(edit, touched->item)->polygon;
        g_autoptr(GArray) knots = ldg_beads_list_knots(touched->beads, polygon);
        LdgKnot *knot = ldg_knots_in(knots);
        for (guint i = 0; i < touched->beads->len; i++) {
            if (!ldg_beads_in(touched->beads)[i].is_kept)
                continue;
            knot->color = paint(wash->brush, knot->color, touched->shares[i]);
            knot++;
        }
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
