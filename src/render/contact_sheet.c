/* Lengths are in the picture's pixels. */
#include "contact_sheet.h"

#include "fixed.h"
#include "image.h"
#include "messages.h"
#include "skeleton.h"

#include <math.h>

#define PAPER 0xf6f5f4ff
#define CELL 0xc9cfd8ff /* shows dark outlines and white art alike */
#define GROUND 0xaab2bfff
#define INK 0x241f31ff
#define FAINT_INK 0x5e5c64ff
#define EVENT_INK 0xb34700ff
#define DYE 0x3d6fd1ff

#define MARGIN 16
#define GAP 4
#define PADDING 8
#define TITLE_HEIGHT 30
#define HEADING_HEIGHT 24
#define CAPTION_HEIGHT 15
#define NARROWEST_CELL 84
#define NARROWEST_SHEET 480
#define WIDEST_SHEET 1800 /* but for a single cell */
#define BODY_HEIGHT 144.0
#define LARGEST_ART 380.0
#define SKELETAL_MOMENTS 12
#define FRAME_SEARCH_STEPS 4000

/* One clip's part of the sheet. */
typedef struct {
    uint32_t clip;
    LdgClipInfo info;
    GArray *times; /* LdgTime */
    LdgView view;  /* from the corner of a cell */
    double cell_width, cell_height, captions_height;
    guint columns;
} Strip;

static void clear_strip(void *data)
{
    g_array_unref(((Strip *)data)->times);
}

/* As it stands in a level, with its feet on y = 0. */
static LdgPlacement place(const LdgAnimation *animation)
{
    LdgMovement movement = ldg_default_movement();
    LdgPlacement placement = ldg_animation_place(animation, &movement, (LdgPoint){0, 0}, 1);
    placement.dye = DYE;
    return placement;
}

static double art_scale(const LdgAnimation *animation)
{
    return fabs((double)place(animation).matrix.d);
}

/* LDG_NO_INDEX for a rig of several quads. */
static uint32_t sprite_frame(const LdgPose *pose)
{
    uint32_t sprite = ldg_animation_find_sprite(ldg_pose_animation(pose));
    return sprite == LDG_NO_INDEX ? LDG_NO_INDEX : ldg_pose_frame(pose, sprite);
}

static void list_frame_changes(const LdgAnimation *animation, Strip *strip)
{
    LdgTime step = MAX(LDG_SECOND / 1000, strip->info.duration / FRAME_SEARCH_STEPS);
    uint32_t shown = LDG_NO_INDEX;
    for (int64_t at = 0; at < strip->info.duration && strip->times->len < LDG_MOST_MOMENTS;
         at += step) {
        LdgTime time = (LdgTime)at;
        g_autofree LdgPose *pose = ldg_pose_clip(animation, place(animation), strip->clip, time);
        if (time == 0 || sprite_frame(pose) != shown)
            g_array_append_val(strip->times, time);
        shown = sprite_frame(pose);
    }
}

static void choose_times(const LdgContactSheet *sheet, Strip *strip)
{
    LdgTime duration = strip->info.duration;
    if (sheet->moments == 0 && duration > 0 &&
        ldg_animation_find_sprite(sheet->animation) != LDG_NO_INDEX) {
        list_frame_changes(sheet->animation, strip);
        if (strip->times->len > 1 || !ldg_animation_has_bones(sheet->animation))
            return;
        g_array_set_size(strip->times, 0); /* one picture that its bones move */
    }
    int count = duration == 0 ? 1 : sheet->moments ? sheet->moments : SKELETAL_MOMENTS;
    int spans = MAX(1, strip->info.loops ? count : count - 1); /* a loop's end is its start */
    for (int i = 0; i < count; i++)
        g_array_append_val(strip->times, (LdgTime){(LdgTime)((int64_t)duration * i / spans)});
}

/* For each px of a level. Small art grows by a whole number, which keeps its pixels square. */
static double choose_scale(const LdgContactSheet *sheet, LdgBox bounds)
{
    double art = art_scale(sheet->animation);
    if (sheet->scale > 0)
        return sheet->scale / art;
    LdgArea area = ldg_view_from_box((LdgView){{0, 0}, 1}, bounds);
    double scale = fmin(BODY_HEIGHT / ldg_in_pixels(ldg_default_movement().height),
                        LARGEST_ART / fmax(area.right - area.left, area.bottom - area.top));
    return scale * art > 1 ? floor(scale * art + 1e-3) / art : scale;
}

static void size_cells(const LdgContactSheet *sheet, Strip *strip)
{
    const LdgAnimation *animation = sheet->animation;
    LdgBox bounds = {0, 0, 0, 0};
    for (guint i = 0; i < strip->times->len; i++) {
        g_autofree LdgPose *pose = ldg_pose_clip(animation, place(animation), strip->clip,
                                                 g_array_index(strip->times, LdgTime, i));
        g_autoptr(LdgPuppet) puppet = ldg_puppet_new(pose, NULL);
        bounds = ldg_box_union(bounds, puppet->bounds);
    }
    LdgView view = {{0, 0}, choose_scale(sheet, bounds)};
    LdgArea area = ldg_view_from_box(view, bounds);
    strip->cell_width = fmax(NARROWEST_CELL, ceil(area.right - area.left) + 2 * PADDING);
    strip->cell_height = ceil(area.bottom - area.top) + 2 * PADDING;
    LdgVector corner = {round((area.left + area.right - strip->cell_width) / 2),
                        round(area.top) - PADDING};
    strip->view = (LdgView){ldg_view_to_world(view, corner), view.scale};
    strip->captions_height = CAPTION_HEIGHT * (strip->info.event_count > 0 ? 2 : 1) + GAP;
    guint room = (guint)fmax(1, (WIDEST_SHEET - 2 * MARGIN) / (strip->cell_width + GAP));
    guint rows = (strip->times->len + room - 1) / room;
    strip->columns = (strip->times->len + rows - 1) / rows;
}

static void add_strip(const LdgContactSheet *sheet, uint32_t clip, GArray *strips)
{
    Strip strip = {.clip = clip, .times = g_array_new(FALSE, FALSE, sizeof(LdgTime))};
    strip.info = clip == LDG_NO_INDEX ? (LdgClipInfo){.name = _("At rest")}
                                      : ldg_animation_clip(sheet->animation, clip);
    choose_times(sheet, &strip);
    size_cells(sheet, &strip);
    g_array_append_val(strips, strip);
}

static double strip_height(const Strip *strip)
{
    guint rows = (strip->times->len + strip->columns - 1) / strip->columns;
    return HEADING_HEIGHT + rows * (strip->cell_height + strip->captions_height) + GAP;
}

static void write_line(cairo_t *cr, const char *text, int size, LdgColor ink, LdgArea area)
{
    g_autoptr(PangoLayout) layout = ldg_pen_new_layout(cr, size, (int)(area.right - area.left));
    pango_layout_set_text(layout, text, -1);
    cairo_move_to(cr, area.left, area.top);
    ldg_pen_set_color(cr, ink);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

/* Those from this moment up to the next. */
static char *name_events(const LdgAnimation *animation, const Strip *strip, guint moment)
{
    const LdgTime *times = &g_array_index(strip->times, LdgTime, moment);
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < strip->info.event_count; i++) {
        LdgClipEvent event = ldg_animation_event(animation, strip->clip, i);
        if (event.time >= times[0] && (moment + 1 == strip->times->len || event.time < times[1]))
            g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", event.name,
                                   event.payload);
    }
    return g_string_free(text, FALSE);
}

static void draw_captions(cairo_t *cr, const Strip *strip, guint moment, const LdgPose *pose)
{
    double seconds = (double)g_array_index(strip->times, LdgTime, moment) / LDG_SECOND;
    uint32_t frame = sprite_frame(pose);
    g_autofree char *time = frame == LDG_NO_INDEX
                                ? g_strdup_printf(_("%.2f s"), seconds)
                                : g_strdup_printf(_("%.2f s, #%u"), seconds, frame);
    g_autofree char *events = name_events(ldg_pose_animation(pose), strip, moment);
    LdgArea line = {.left = 2, .top = strip->cell_height + 1, .right = strip->cell_width};
    write_line(cr, time, 11, FAINT_INK, line);
    line.top += CAPTION_HEIGHT;
    write_line(cr, events, 11, EVENT_INK, line);
}

static void draw_cell(cairo_t *cr, const LdgContactSheet *sheet, const Strip *strip, guint moment)
{
    const LdgAnimation *animation = sheet->animation;
    g_autofree LdgPose *pose = ldg_pose_clip(animation, place(animation), strip->clip,
                                             g_array_index(strip->times, LdgTime, moment));
    g_autoptr(LdgPuppet) puppet = ldg_puppet_new(pose, sheet->pictures);
    draw_captions(cr, strip, moment, pose);
    cairo_rectangle(cr, 0, 0, strip->cell_width, strip->cell_height);
    cairo_clip(cr);
    ldg_pen_set_color(cr, CELL);
    cairo_paint(cr);
    double ground = round(ldg_view_from_point(strip->view, (LdgPoint){0, 0}).y);
    cairo_rectangle(cr, 0, ground, strip->cell_width, strip->cell_height);
    ldg_pen_set_color(cr, GROUND);
    cairo_fill(cr);
    bool is_pixel_art = strip->view.scale * art_scale(animation) > 1.5 &&
                        ldg_animation_find_sprite(animation) != LDG_NO_INDEX;
    ldg_draw_puppet(cr, puppet,
                    ldg_default_look(is_pixel_art ? LDG_FILTER_NEAREST : LDG_FILTER_SMOOTH, 1),
                    strip->view);
    if (sheet->has_bones)
        ldg_draw_skeleton(cr, pose, strip->view);
}

static void draw_strip(cairo_t *cr, const LdgContactSheet *sheet, const Strip *strip, LdgArea area)
{
    g_autofree char *summary = ldg_describe_clip(&strip->info);
    g_autofree char *heading = g_strdup_printf("%s  —  %s", strip->info.name, summary);
    write_line(cr, heading, 14, INK, area);
    for (guint i = 0; i < strip->times->len; i++) {
        guint column = i % strip->columns, row = i / strip->columns;
        cairo_save(cr);
        cairo_translate(cr, area.left + column * (strip->cell_width + GAP),
                        area.top + HEADING_HEIGHT +
                            row * (strip->cell_height + strip->captions_height));
        draw_cell(cr, sheet, strip, i);
        cairo_restore(cr);
    }
}

char *ldg_describe_clip(const LdgClipInfo *clip)
{
    double seconds = (double)clip->duration / LDG_SECOND;
    if (clip->duration == 0)
        return g_strdup(_("still"));
    if (clip->stride > 0)
        return g_strdup_printf(_("%.2f s for a stride of %.1f px"), seconds, (double)clip->stride);
    return g_strdup_printf(clip->loops ? _("%.2f s, loops") : _("%.2f s, once"), seconds);
}

cairo_surface_t *ldg_draw_contact_sheet(const LdgContactSheet *sheet, GError **error)
{
    g_autoptr(GArray) strips = g_array_new(FALSE, FALSE, sizeof(Strip));
    g_array_set_clear_func(strips, clear_strip);
    uint32_t clip_count = ldg_animation_rig(sheet->animation).clip_count;
    for (uint32_t i = 0; sheet->clip == LDG_NO_INDEX && i < clip_count; i++)
        add_strip(sheet, i, strips);
    if (strips->len == 0)
        add_strip(sheet, sheet->clip, strips);

    double width = NARROWEST_SHEET, height = 2 * MARGIN + TITLE_HEIGHT;
    for (guint i = 0; i < strips->len; i++) {
        const Strip *strip = &g_array_index(strips, Strip, i);
        width = fmax(width, 2 * MARGIN + strip->columns * (strip->cell_width + GAP) - GAP);
        height += strip_height(strip);
    }
    cairo_surface_t *image = ldg_image_new(width, height, error);
    if (!image)
        return NULL;
    cairo_t *cr = cairo_create(image);
    ldg_pen_set_color(cr, PAPER);
    cairo_paint(cr);
    LdgArea rest = {MARGIN, MARGIN, width - MARGIN, height};
    write_line(cr, sheet->title, 18, INK, rest);
    rest.top += TITLE_HEIGHT;
    for (guint i = 0; i < strips->len; i++) {
        draw_strip(cr, sheet, &g_array_index(strips, Strip, i), rest);
        rest.top += strip_height(&g_array_index(strips, Strip, i));
    }
    cairo_destroy(cr);
    return image;
}
