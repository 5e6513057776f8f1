#include "poles.h"

/* The part of a line from `a` to `b` that is inside a piece, as distances from `a`. */
static bool find_inside(const LdgProbe *probe, const LdgPiece *piece, LdgPoint a, LdgPoint b,
                        LdgRange *inside)
{
    LdgCrossing crossing;
    if (!ldg_grown_cross(&probe->mover->movement, probe->scene.world, piece, a, b,
                         (b.x - a.x) + (b.y - a.y), &crossing))
        return false;
    *inside = (LdgRange){crossing.enter + 1, crossing.leave - 1};
    return true;
}

static bool bars(const LdgPiece *piece)
{
    return piece->collision == LDG_COLLISION_SOLID || piece->collision == LDG_COLLISION_HAZARD;
}

LdgRange ldg_pole_hold(const LdgProbe *probe, LdgPoint place)
{
    LdgFixed reach = ldg_pole_reach(probe->mover);
    LdgPoint a = {place.x - reach, place.y}, b = {place.x + reach, place.y};
    LdgRange held = {reach, reach}, clear = {0, 2 * reach}, inside;
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, ldg_box_between(a, b), &cursor));) {
        if (!find_inside(probe, piece, a, b, &inside))
            continue;
        if (bars(piece) && inside.left > reach)
            clear.right = ldg_min(clear.right, inside.left - 1);
        else if (bars(piece))
            clear.left = ldg_max(clear.left, ldg_min(inside.right + 1, reach));
        else if (piece->collision == LDG_COLLISION_LADDER && inside.left <= reach &&
                 inside.right >= reach)
            held = (LdgRange){ldg_min(held.left, inside.left + LDG_BRINK),
                              ldg_max(held.right, inside.right - LDG_BRINK)};
    }
    held = ldg_range_overlap(held, clear);
    return (LdgRange){a.x + held.left, a.x + held.right};
}

/* What stops a climber on a line down from `a` to `b`, as distances from `a`. */
static bool find_bar(const LdgProbe *probe, const LdgPiece *piece, LdgPoint a, LdgPoint b,
                     LdgRange *bar)
{
    if (piece->collision == LDG_COLLISION_LADDER || !find_inside(probe, piece, a, b, bar))
        return false;
    if (bars(piece))
        return true;
    LdgContact platform = {.piece = piece, .place = {a.x, a.y + bar->left - 1}};
    bar->right = bar->left + LDG_BRINK;
    return bar->left > 0 && !ldg_climber_passes(probe, &platform);
}

static int compare_ranges(const void *a, const void *b)
{
    return ldg_sign((int64_t)((const LdgRange *)a)->left - ((const LdgRange *)b)->left);
}

static void add_line(GArray *lines, LdgFixed x, LdgFixed top, LdgFixed bottom)
{
    LdgBox line = {x, top, x, bottom};
    if (top <= bottom)
        g_array_append_val(lines, line);
}

/* Every clear stretch of one piece of a ladder at `x`. */
static void add_lines_at(const LdgProbe *probe, const LdgPiece *ladder, LdgFixed x, GArray *lines)
{
    LdgBox whole = ldg_grown_bounds(&probe->mover->movement, ladder->bounds);
    LdgPoint a = {x, whole.top}, b = {x, whole.bottom};
    LdgRange held, bar;
    if (!find_inside(probe, ladder, a, b, &held))
        return;
    if (!ladder->is_box)
        held = ldg_range_widen(held, -2); /* its crossings are rounded outward */
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(LdgRange));
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, ldg_box_between(a, b), &cursor));)
        if (find_bar(probe, piece, a, b, &bar))
            g_array_append_val(found, bar);
    g_array_sort(found, compare_ranges);
    for (guint i = 0; i < found->len; i++) {
        bar = g_array_index(found, LdgRange, i);
        add_line(lines, x, a.y + held.left, a.y + ldg_min(bar.left - 1, held.right));
        held.left = ldg_max(held.left, bar.right + 1);
    }
    add_line(lines, x, a.y + held.left, a.y + held.right);
}

/* The middle comes first, unless that is a mere stub; and then the longest. */
typedef struct {
    LdgFixed middle, stub;
} Taste;

static int compare_lines(const void *first, const void *second, void *data)
{
    const Taste *taste = data;
    const LdgBox *lines[] = {first, second};
    int64_t keys[2][3];
    for (int i = 0; i < 2; i++) {
        LdgFixed length = lines[i]->bottom - lines[i]->top, off = lines[i]->left - taste->middle;
        keys[i][0] = off == 0 && length > taste->stub ? INT32_MIN : -length;
        keys[i][1] = 2 * (int64_t)ldg_abs(off) + (off > 0);
        keys[i][2] = lines[i]->top;
    }
    for (int key = 0; key < 3; key++)
        if (keys[0][key] != keys[1][key])
            return ldg_sign(keys[0][key] - keys[1][key]);
    return 0;
}

static bool adds_to(const GArray *poles, guint first, LdgBox line)
{
    for (guint i = first; i < poles->len; i++) {
        LdgBox pole = g_array_index(poles, LdgBox, i);
        if (pole.top <= line.top + LDG_PIXEL && pole.bottom >= line.bottom - LDG_PIXEL)
            return false;
    }
    return true;
}

/* The line up the middle of a column, and those that squeeze past whatever is in its way. */
static void add_column(const LdgProbe *probe, const LdgPiece *ladder, LdgRange column,
                       GArray *poles)
{
    const LdgMovement *movement = &probe->mover->movement;
    Taste taste = {column.left + (column.right - column.left) / 2, movement->height / 2};
    LdgBox area = ldg_grown_bounds(
        movement, (LdgBox){column.left, ladder->bounds.top, column.right, ladder->bounds.bottom});
    area = ldg_box_grow(area, -2 * LDG_BRINK, 0);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(LdgBox));
    add_lines_at(probe, ladder, taste.middle, lines);
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, area, &cursor));) {
        for (int way = -1; bars(piece) && way <= 1; way += 2) {
            LdgFixed x = ldg_box_end(ldg_grown_bounds(movement, piece->bounds), way);
            if (!piece->is_box) /* it may slope out of the way before its bounds end */
                x = ldg_clamp(x, area.left, area.right);
            if (x >= area.left && x <= area.right)
                add_lines_at(probe, ladder, x, lines);
        }
    }
    g_array_sort_with_data(lines, compare_lines, &taste);
    guint first = poles->len;
    for (guint i = 0; i < lines->len; i++)
        if (adds_to(poles, first, g_array_index(lines, LdgBox, i)))
            g_array_append_val(poles, g_array_index(lines, LdgBox, i));
}

static void add_piece(const LdgProbe *probe, const LdgPiece *ladder, GArray *poles)
{
    LdgFixed body = probe->mover->movement.width, left = ladder->bounds.left;
    LdgFixed width = ladder->bounds.right - left;
    /* On a slant, each column must be within an arm's length of the next. */
    int64_t count = ldg_div_ceil(ldg_max(width, 1), ladder->is_box ? 3 * body : body * 3 / 4);
    for (int64_t i = 0; i < count; i++)
        add_column(probe, ladder,
                   (LdgRange){left + ldg_portion(width, i, count),
                              left + ldg_portion(width, i + 1, count)},
                   poles);
}

static int compare_poles(const void *first, const void *second)
{
    const LdgBox *a = first, *b = second;
    return ldg_sign(a->left != b->left ? (int64_t)a->left - b->left : (int64_t)a->top - b->top);
}

/* So that a ladder of tiles is one pole. */
static void join_poles(GArray *poles)
{
    g_array_sort(poles, compare_poles);
    guint kept = 0;
    for (guint i = 0; i < poles->len; i++) {
        LdgBox pole = g_array_index(poles, LdgBox, i);
        LdgBox *last = kept ? &g_array_index(poles, LdgBox, kept - 1) : NULL;
        if (last && ldg_boxes_meet(*last, pole))
            *last = ldg_box_union(*last, pole);
        else
            g_array_index(poles, LdgBox, kept++) = pole;
    }
    g_array_set_size(poles, kept);
}

GArray *ldg_find_poles(const LdgMover *mover, LdgScene scene)
{
    GArray *poles = g_array_new(FALSE, FALSE, sizeof(LdgBox));
    if (mover->climb_stride == 0 || !scene.world->has_ladders)
        return poles;
    LdgProbe probe;
    ldg_probe_init(&probe, mover, scene, 0);
    for (uint32_t i = 0; i < scene.world->pieces.count; i++) {
        const LdgPiece *piece = ldg_world_piece(scene.world, i);
        if (piece->collision == LDG_COLLISION_LADDER &&
            !ldg_is_switched_off(scene.switched_off, piece))
            add_piece(&probe, piece, poles);
    }
    join_poles(poles);
    return poles;
}
