/* Lengths are in the picture's units. */
#include "stage_badges.h"

#include "scenery.h"

#include <math.h>

#define INK 0x14101cff
#define RADIUS 8.0
#define TEXT_SIZE 11
#define SPACING 260.0 /* between the badges of one stage, about */
#define SHORTEST 28.0 /* of a tract that has one */
#define DROP 5.0      /* of a band under the feet */
#define ARROW 13.0    /* from a pickup to its badge */

LdgColor ldg_stage_color(uint32_t stage)
{
    static const LdgColor colors[LDG_STAGE_COLOR_COUNT] = {0x4df5c0ff, 0x4cb4ffff, 0xffa030ff,
                                                           0xd08cffff, 0xf4ee5bff, 0xf6f4ffff,
                                                           0xa3e635ff, 0xffb0dcff};
    return colors[stage % LDG_STAGE_COLOR_COUNT];
}

void ldg_draw_stage_badge(cairo_t *cr, uint32_t stage, LdgVector middle)
{
    g_autoptr(PangoLayout) layout = ldg_pen_new_layout(cr, TEXT_SIZE, 4 * TEXT_SIZE);
    g_autofree char *text = g_strdup_printf("<b>%u</b>", stage);
    pango_layout_set_markup(layout, text, -1);
    PangoRectangle ink;
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_arc(cr, middle.x, middle.y, RADIUS + 0.5, 0, 2 * G_PI);
    ldg_pen_set_color(cr, ldg_stage_color(stage));
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, INK);
    cairo_set_line_width(cr, 1.25);
    cairo_stroke(cr);
    cairo_move_to(cr, middle.x - ink.x - ink.width / 2.0, middle.y - ink.y - ink.height / 2.0);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
    cairo_restore(cr);
}

typedef struct {
    uint32_t stage;
    double length; /* of its tract within its square */
    LdgVector place;
} Badge;

/* Each square of the world has one for each stage, on its longest ground there. */
static void offer_badges(GHashTable *badges, const LdgTract *tract, LdgBox box, LdgView view)
{
    double side = SPACING / view.scale * LDG_PIXEL, run = (double)tract->to.x - tract->from.x;
    int64_t last = (int64_t)floor(MIN(tract->to.x, box.right) / side);
    for (int64_t column = (int64_t)floor(MAX(tract->from.x, box.left) / side);
         run > 0 && column <= last; column++) {
        double left = fmax(tract->from.x, (double)column * side);
        double right = fmin(tract->to.x, (double)(column + 1) * side), x = (left + right) / 2;
        double y =
            tract->from.y + ((double)tract->to.y - tract->from.y) * (x - tract->from.x) / run;
        Badge badge = {tract->stage, (right - left) / LDG_PIXEL * view.scale,
                       ldg_view_from_point(view, (LdgPoint){(LdgFixed)x, (LdgFixed)y})};
        uint64_t row = (uint64_t)(int64_t)floor(y / side);
        void *key =
            GUINT_TO_POINTER(((uint64_t)column & 0xfff) << 19 | (row & 0xfff) << 7 | tract->stage);
        const Badge *known = g_hash_table_lookup(badges, key);
        if (badge.length >= SHORTEST &&
            (!known || badge.length > known->length ||
             (badge.length >= known->length && badge.place.y > known->place.y)))
            g_hash_table_insert(badges, key, g_memdup2(&badge, sizeof badge));
    }
}

static void draw_on_ground(cairo_t *cr, const LdgStages *stages, LdgView view)
{
    g_autoptr(GHashTable) badges = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    LdgBox box = ldg_box_in_view(view, ldg_pen_area(cr, SPACING + RADIUS));
    uint32_t cursor = 0;
    for (const LdgTract *tract; (tract = ldg_stages_next(stages, box, &cursor));)
        if (tract->stage != LDG_NO_INDEX)
            offer_badges(badges, tract, box, view);
    LdgArea area = ldg_pen_area(cr, 2 * RADIUS);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, badges);
    for (void *value; g_hash_table_iter_next(&iterator, NULL, &value);) {
        const Badge *badge = value;
        if (ldg_area_holds(area, badge->place))
            ldg_draw_stage_badge(cr, badge->stage,
                                 (LdgVector){badge->place.x, badge->place.y + DROP});
    }
}

static void draw_by_pickup(cairo_t *cr, uint32_t stage, LdgVector at)
{
    double tip = at.x + RADIUS + ARROW;
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_move_to(cr, at.x + RADIUS + 2, at.y);
    cairo_line_to(cr, tip - 2, at.y);
    cairo_move_to(cr, tip - 6, at.y - 4);
    cairo_line_to(cr, tip - 2, at.y);
    cairo_line_to(cr, tip - 6, at.y + 4);
    ldg_pen_stroke_cased(cr, ldg_stage_color(stage), 1.5, INK, 1.2);
    cairo_restore(cr);
    ldg_draw_stage_badge(cr, stage, (LdgVector){tip + RADIUS + 1, at.y});
}

void ldg_draw_stage_badges(cairo_t *cr, const LdgStages *stages, LdgView view)
{
    if (stages->stages->len < 2)
        return;
    draw_on_ground(cr, stages, view);
    LdgArea area = ldg_pen_area(cr, 4 * RADIUS + ARROW);
    for (uint32_t stage = 1; stage < stages->stages->len; stage++) {
        const GPtrArray *after = ldg_stages_get(stages, stage)->after;
        for (guint i = 0; i < after->len; i++) {
            LdgVector at =
                ldg_view_from_point(view, ((const LdgItem *)after->pdata[i])->transform.position);
            if (ldg_area_holds(area, at))
                draw_by_pickup(cr, stage, at);
        }
    }
}
