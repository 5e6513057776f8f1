#include "bands.h"

#include <math.h>

#define CASING 0x14101ce8
#define RIM 1.25
#define SPACING 13.0   /* between ornaments, at full size */
#define LEAST_SIZE 0.5 /* of the full size, which is that at 100% */
#define SHORTEST 5.0   /* of a band with an ornament */
#define GLOW 26.0      /* its height, at most */
#define GLOW_STEPS 4
#define LEAST_GLOW_SCALE 0.2

typedef enum {
    PLAIN,
    CROSSES,
    RINGS,
    TEETH,
    BEADS,
    BRICKS
} Ornament;

typedef struct {
    LdgColor color;
    double width; /* of its line; 0 for the casing alone */
    Ornament ornament;
    bool glows;
} Look;

static const Look looks[LDG_VERDICT_COUNT] = {
    [LDG_VERDICT_OUT] = {0xff7d8cff, 0, CROSSES, false},
    [LDG_VERDICT_UNSURE] = {0xd9ccffff, 0, RINGS, false},
    [LDG_VERDICT_ONE_WAY] = {0xffc233ff, 2, TEETH, true},
    [LDG_VERDICT_MAY_RETURN] = {0xb79cffff, 2, RINGS, true},
    [LDG_VERDICT_RETURNS] = {0x4df5c0ff, 5, PLAIN, true},
    [LDG_VERDICT_BOTH] = {0xf6f4ffff, 3.5, PLAIN, false},
    [LDG_VERDICT_ONLY_SECOND] = {0xffa030ff, 0, BRICKS, true},
    [LDG_VERDICT_ONLY_FIRST] = {0x4cc8ffff, 2, BEADS, true},
};

typedef struct {
    cairo_t *cr;
    const GArray *bands;
    const Look *look;
    LdgVector origin;
    double size;
    double drop; /* of a band under the feet, which leaves their own line to the routes */
} Painter;

LdgColor ldg_verdict_color(LdgVerdict verdict)
{
    return looks[verdict].color;
}

static bool is_upright(const LdgBand *band)
{
    return band->from.x == band->to.x && band->from.y < band->to.y;
}

static LdgBand dropped(const Painter *painter, guint index)
{
    LdgBand band = g_array_index(painter->bands, LdgBand, index);
    if (!is_upright(&band)) {
        band.from.y += painter->drop;
        band.to.y += painter->drop;
    }
    return band;
}

/* In steps, since a gradient for each band would take a fill for each. */
static void draw_glow(const Painter *painter, double height)
{
    ldg_pen_set_color(painter->cr, (painter->look->color & 0xffffff00) | 0x14);
    cairo_set_antialias(painter->cr, CAIRO_ANTIALIAS_NONE);
    for (int step = 1; step <= GLOW_STEPS; step++) {
        double rise = height * step * (step + 2) / (GLOW_STEPS * (GLOW_STEPS + 2));
        for (guint i = 0; i < painter->bands->len; i++) {
            LdgBand band = dropped(painter, i);
            cairo_move_to(painter->cr, band.from.x, band.from.y);
            cairo_line_to(painter->cr, band.to.x, band.to.y);
            cairo_line_to(painter->cr, band.to.x, band.to.y - rise);
            cairo_line_to(painter->cr, band.from.x, band.from.y - rise);
            cairo_close_path(painter->cr);
        }
        cairo_fill(painter->cr);
    }
    cairo_set_antialias(painter->cr, CAIRO_ANTIALIAS_DEFAULT);
}

/* All turn the same way, so that their overlaps are filled. */
static void add_polygon(cairo_t *cr, LdgVector at, double size, const LdgVector *corners, int count)
{
    cairo_new_sub_path(cr);
    for (int i = 0; i < count; i++)
        cairo_line_to(cr, at.x + corners[i].x * size, at.y + corners[i].y * size);
    cairo_close_path(cr);
}

static void add_line(cairo_t *cr, const LdgBand *band, double half)
{
    double length = hypot(band->to.x - band->from.x, band->to.y - band->from.y);
    LdgVector way = {half, 0};
    if (length > 0)
        way = (LdgVector){(band->to.x - band->from.x) / length * half,
                          (band->to.y - band->from.y) / length * half};
    cairo_move_to(cr, band->from.x - way.x + way.y, band->from.y - way.y - way.x);
    cairo_line_to(cr, band->to.x + way.x + way.y, band->to.y + way.y - way.x);
    cairo_line_to(cr, band->to.x + way.x - way.y, band->to.y + way.y + way.x);
    cairo_line_to(cr, band->from.x - way.x - way.y, band->from.y - way.y + way.x);
    cairo_close_path(cr);
}

/* Grown by `rim` all round. */
static void add_ornament(const Painter *painter, LdgVector at, bool upright, double rim)
{
    static const LdgVector tooth[] = {{-1, -0.6}, {1, -0.6}, {0, 1.15}};
    cairo_t *cr = painter->cr;
    double size = painter->size;
    if (painter->look->ornament == TEETH) {
        add_polygon(cr, (LdgVector){at.x, at.y + 2 * size}, 4.5 * size + 1.8 * rim, tooth, 3);
    } else if (painter->look->ornament == BRICKS) {
        double x = upright ? 0 : 4 * size, y = upright ? 4 * size : 0;
        add_line(cr, &(LdgBand){{at.x - x, at.y - y}, {at.x + x, at.y + y}, true}, 3 * size + rim);
    } else if (painter->look->ornament == CROSSES) {
        for (int side = -1; side <= 1; side += 2) {
            double arm = 3.25 * size;
            LdgBand bar = {{at.x - arm, at.y - arm * side}, {at.x + arm, at.y + arm * side}, true};
            add_line(cr, &bar, 0.85 + 0.8 * rim);
        }
    } else {
        cairo_new_sub_path(cr);
        cairo_arc(cr, at.x, at.y, 3.9 * size + rim, 0, 2 * G_PI);
        if (painter->look->ornament == RINGS && rim == 0) {
            cairo_new_sub_path(cr);
            cairo_arc_negative(cr, at.x, at.y, 3.9 * size - 2, 2 * G_PI, 0);
        }
    }
}

static double spacing_of(const Look *look, double size)
{
    return SPACING * size * (look->ornament == CROSSES || look->ornament == BRICKS ? 1.5 : 1);
}

static LdgVector along(const LdgBand *band, double share)
{
    return (LdgVector){band->from.x + (band->to.x - band->from.x) * share,
                       band->from.y + (band->to.y - band->from.y) * share};
}

static void add_ornaments(const Painter *painter, const LdgBand *band, double rim)
{
    double spacing = spacing_of(painter->look, painter->size);
    bool upright = is_upright(band);
    double start = upright ? band->from.y - painter->origin.y : band->from.x - painter->origin.x;
    double length = upright ? band->to.y - band->from.y : band->to.x - band->from.x;
    if (band->is_whole && length < spacing) {
        if (length >= SHORTEST || painter->size == 1)
            add_ornament(painter, along(band, 0.5), upright, rim);
        return;
    }
    double first = ceil(start / spacing) * spacing - start;
    for (int i = 0; first + i * spacing < length; i++)
        add_ornament(painter, along(band, (first + i * spacing) / length), upright, rim);
}

/* One fill for each band: cairo's time for a path grows faster than its edges. */
static void draw_coat(const Painter *painter, LdgColor color, double rim)
{
    const Look *look = painter->look;
    ldg_pen_set_color(painter->cr, color);
    for (guint i = 0; i < painter->bands->len; i++) {
        LdgBand band = dropped(painter, i);
        bool is_speck = band.is_whole && band.to.x - band.from.x < SHORTEST &&
                        band.to.y - band.from.y < SHORTEST;
        double width = is_speck && look->ornament == BRICKS ? 4 : look->width;
        if (width + rim > 0)
            add_line(painter->cr, &band, width * painter->size / 2 + rim);
        if (look->ornament != PLAIN)
            add_ornaments(painter, &band, rim);
        cairo_fill(painter->cr);
    }
}

static void draw_coats(const Painter *painter)
{
    draw_coat(painter, CASING, RIM);
    draw_coat(painter, painter->look->color, 0);
}

void ldg_draw_tinted_bands(cairo_t *cr, const GArray *bands, LdgVerdict verdict, LdgColor color,
                           LdgView view)
{
    Look look = looks[verdict];
    look.color = color;
    double size = CLAMP(cbrt(view.scale), LEAST_SIZE, 1);
    Painter painter = {cr,   bands,   &look, ldg_view_from_world(view, (LdgVector){0, 0}),
                       size, 5 * size};
    cairo_save(cr);
    cairo_new_path(cr);
    if (painter.look->glows && view.scale >= LEAST_GLOW_SCALE)
        draw_glow(&painter, GLOW * fmin(view.scale + 0.2, 1));
    draw_coats(&painter);
    cairo_restore(cr);
}

void ldg_draw_bands(cairo_t *cr, const GArray *bands, LdgVerdict verdict, LdgView view)
{
    ldg_draw_tinted_bands(cr, bands, verdict, looks[verdict].color, view);
}

void ldg_draw_band_sample(cairo_t *cr, LdgVerdict verdict, LdgColor color, LdgArea area)
{
    Look look = looks[verdict];
    look.color = color;
    double y = floor((area.top + area.bottom) / 2) - (looks[verdict].ornament == TEETH ? 2 : 0);
    double middle = (area.left + area.right) / 2, size = 0.8;
    LdgBand band = {{area.left + 2, y}, {area.right - 2, y}, false};
    g_autoptr(GArray) bands = g_array_new(FALSE, FALSE, sizeof band);
    g_array_append_val(bands, band);
    double shift = spacing_of(&looks[verdict], size) / 2;
    draw_coats(&(Painter){cr, bands, &look, {middle + shift, 0}, size, 0});
}
