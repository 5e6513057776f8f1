#include "scatter.h"

#include "fixed.h"
#include "item_geometry.h"
#include "model_edits.h"

#include <math.h>

/* It draws as many numbers whatever varies, so that each setting leaves the others' effects. */
static LdgTransform vary(LdgTransform transform, LdgScatter scatter, GRand *random)
{
    double factor = 1 + g_rand_double_range(random, -1, 1) * scatter.scale / LDG_SCALE_ONE;
    double turn = g_rand_double_range(random, -1, 1) * scatter.rotation;
    bool flipped = g_rand_boolean(random) && scatter.flips;
    transform.scale_x = (LdgScale)lround(transform.scale_x * (flipped ? -factor : factor));
    transform.scale_y = (LdgScale)lround(transform.scale_y * factor);
    transform.rotation += (LdgAngle)lround(turn);
    return transform;
}

GArray *ldg_scatter_along(const LdgPoint *path, uint32_t count, LdgTransform base,
                          LdgScatter scatter)
{
    GArray *transforms = g_array_new(FALSE, FALSE, sizeof(LdgTransform));
    g_autoptr(GRand) random = g_rand_new_with_seed(scatter.seed);
    double ahead = 0; /* from the start of this stretch to the next one to place */
    for (uint32_t i = 0; i < count; i++) {
        LdgPoint from = path[i], to = path[MIN(i + 1, count - 1)];
        double x = (double)to.x - from.x, y = (double)to.y - from.y, length = hypot(x, y);
        while (ahead <= length && transforms->len < LDG_MAX_SCATTERED) {
            double share = length > 0 ? ahead / length : 0;
            base.position = (LdgPoint){from.x + (LdgFixed)lround(x * share),
                                       from.y + (LdgFixed)lround(y * share)};
            LdgTransform varied = vary(base, scatter, random);
            g_array_append_val(transforms, varied);
            ahead += scatter.spacing;
        }
        ahead -= length;
    }
    return transforms;
}

LdgColor ldg_scatter_tint(LdgColor tint, LdgScale spread, uint32_t seed, uint32_t index)
{
    const double hue_share = 0.35;
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, index}, 2);
    double shade = g_rand_double(random);
    LdgColor varied = tint & 0xff;
    for (int shift = 8; shift < 32; shift += 8) {
        double loss = shade * (1 - hue_share) + g_rand_double(random) * hue_share;
        varied |= (LdgColor)lround((tint >> shift & 0xff) * (1 - loss * spread / LDG_SCALE_ONE))
                  << shift;
    }
    return varied;
}

double ldg_straighten_path(GArray *path)
{
    LdgPoint from = g_array_index(path, LdgPoint, 0);
    LdgPoint to = g_array_index(path, LdgPoint, path->len - 1);
    double x = (double)to.x - from.x, y = (double)to.y - from.y, step = G_PI / 12;
    double direction = round(atan2(y, x) / step) * step;
    to.x = ldg_clamp(from.x + llround(hypot(x, y) * cos(direction)), -LDG_WORLD_EXTENT,
                     LDG_WORLD_EXTENT);
    to.y = ldg_clamp(from.y + llround(hypot(x, y) * sin(direction)), -LDG_WORLD_EXTENT,
                     LDG_WORLD_EXTENT);
    g_array_append_val(g_array_set_size(path, 1), to);
    return direction;
}

/* LdgPoints in the world, or NULL if it is not to be stood on. */
static GArray *outline_ground(const LdgDocument *document, const LdgItem *item)
{
    const LdgModel *model =
        item->type == LDG_ITEM_OBJECT ? document->models->pdata[item->object->model] : NULL;
    LdgCollision collision = ldg_item_collision(document, item);
    if (collision != LDG_COLLISION_SOLID && collision != LDG_COLLISION_ONE_WAY)
        return NULL;
    if (!model || model->outline_count == 0)
        return ldg_item_outline(document, item);
    GArray *outline = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    for (uint32_t i = 0; i < model->outline_count; i++) {
        LdgPoint place = ldg_item_to_world(item, model->outline[i]);
        g_array_append_val(outline, place);
    }
    return outline;
}

static int compare_heights(const void *a, const void *b)
{
    return ldg_sign((int64_t)((const LdgFixed *)a)[0] - ((const LdgFixed *)b)[0]);
}

/* Where an upright line is inside a shape. */
typedef struct {
    LdgFixed top, bottom;
} Span;

static void add_spans(GArray *spans, const GArray *outline, LdgFixed x)
{
    g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(LdgFixed));
    for (guint i = 0; i < outline->len; i++) {
        LdgPoint a = g_array_index(outline, LdgPoint, i);
        LdgPoint b = g_array_index(outline, LdgPoint, (i + 1) % outline->len);
        if ((a.x <= x) == (b.x <= x))
            continue;
        LdgFixed y = (LdgFixed)lround(a.y + ((double)b.y - a.y) * (x - a.x) / (b.x - a.x));
        g_array_append_val(crossings, y);
    }
    g_array_sort(crossings, compare_heights);
    g_array_append_vals(spans, crossings->data, crossings->len / 2);
}

bool ldg_drop_to_ground(const LdgDocument *document, LdgIds items, uint32_t ignored_model,
                        LdgPoint *place)
{
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (!item || (item->type == LDG_ITEM_OBJECT && item->object->model == ignored_model))
            continue;
        g_autoptr(GArray) outline = outline_ground(document, item);
        if (outline)
            add_spans(spans, outline, place->x);
    }
    g_array_sort(spans, compare_heights);
    Span ground = {0, INT32_MIN}; /* those that overlap so far, as one */
    for (guint i = 0; i < spans->len && ground.bottom < place->y; i++) {
        Span span = g_array_index(spans, Span, i);
        ground =
            span.top > ground.bottom ? span : (Span){ground.top, MAX(ground.bottom, span.bottom)};
    }
    if (ground.bottom < place->y)
        return false;
    place->y = ground.top;
    return true;
}

LdgTransform ldg_stand_at(LdgTransform transform, LdgBox box, LdgPoint place)
{
    LdgPoint foot = {box.left / 2 + box.right / 2, transform.scale_y < 0 ? box.top : box.bottom};
    LdgTransform turned = {{0, 0}, transform.scale_x, transform.scale_y, transform.rotation};
    if (ldg_transform_points(&turned, &foot, 1, &foot))
        transform.position = (LdgPoint){place.x - foot.x, place.y - foot.y};
    return transform;
}
