#include "flipbook_ink.h"

#include "sheet.h"

#include <math.h>

#define FAINT_ALPHA 127 /* a soft shadow or a glow is not the figure */
#define FEET 0.15       /* of the height */

/* A sheet can show its one large picture in every frame. Past this, frames count as full. */
#define MOST_PIXELS (1 << 27)
#define FEWEST_PIXELS (1 << 12) /* that a frame counts for */

struct LdgInkMeter {
    const LdgRig *rig;
    uint32_t picture; /* the one that is open, or LDG_NO_INDEX */
    LdgSheet *sheet;  /* NULL if that cannot be read */
    double pixels;    /* read so far */
};

LdgInkMeter *ldg_ink_meter_new(const LdgRig *rig)
{
    LdgInkMeter *meter = g_new(LdgInkMeter, 1);
    *meter = (LdgInkMeter){.rig = rig, .picture = LDG_NO_INDEX};
    return meter;
}

void ldg_ink_meter_free(LdgInkMeter *meter)
{
    g_clear_pointer(&meter->sheet, ldg_sheet_unref);
    g_free(meter);
}

static bool open_picture(LdgInkMeter *meter, const LdgRigFrame *frame)
{
    if (frame->picture == LDG_NO_INDEX || meter->pixels > MOST_PIXELS)
        return false;
    const LdgRigPicture *picture =
        &g_array_index(meter->rig->pictures, LdgRigPicture, frame->picture);
    meter->pixels += fmax(frame->width * frame->height, FEWEST_PIXELS);
    if (meter->picture != frame->picture) {
        g_clear_pointer(&meter->sheet, ldg_sheet_unref);
        meter->picture = frame->picture;
        meter->sheet = ldg_sheet_open(picture->path, 0, NULL);
        meter->pixels += picture->width * picture->height;
    }
    return meter->sheet != NULL;
}

/* `x` and `y` are in the frame's upright part. */
static uint32_t get_alpha(const LdgSheet *sheet, const LdgRigFrame *frame, int x, int y)
{
    LdgPatch pixel = {(int)frame->x + (frame->rotated ? (int)frame->height - 1 - y : x),
                      (int)frame->y + (frame->rotated ? x : y), 1, 1};
    LdgPatch texel = ldg_sheet_locate(sheet, pixel);
    return sheet->texture
               ->pixels[(size_t)texel.y * (size_t)sheet->texture->width + (size_t)texel.x] >>
           24;
}

/* Of the rows from `first_row` down, in the upright part. It has no spread. */
static LdgInk scan(const LdgSheet *sheet, const LdgRigFrame *frame, int first_row, uint32_t faint)
{
    int width = (int)frame->width, height = (int)frame->height;
    g_autofree int64_t *columns = g_new0(int64_t, (size_t)width + 1);
    LdgInk ink = {.left = width, .top = height};
    int64_t total = 0;
    for (int y = first_row; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (get_alpha(sheet, frame, x, y) <= faint)
                continue;
            ink.left = MIN(ink.left, x);
            ink.right = MAX(ink.right, x + 1);
            ink.top = MIN(ink.top, y);
            ink.bottom = y + 1;
            columns[x]++;
            total++;
        }
    }
    ink.is_clear = total == 0;
    double rest = (double)total / 2;
    int x = 0;
    for (; (double)columns[x] < rest; x++)
        rest -= (double)columns[x];
    ink.middle = ink.is_clear ? 0 : x + rest / (double)columns[x];
    return ink;
}

LdgInk ldg_ink_measure(LdgInkMeter *meter, uint32_t index)
{
    const LdgRigFrame *frame = &g_array_index(meter->rig->frames, LdgRigFrame, index);
    LdgInk ink = {.right = frame->width, .bottom = frame->height, .middle = frame->width / 2};
    if (open_picture(meter, frame)) {
        uint32_t faint = FAINT_ALPHA;
        ink = scan(meter->sheet, frame, 0, faint);
        if (ink.is_clear) {
            faint = 0;
            ink = scan(meter->sheet, frame, 0, faint);
        }
        int ankles = (int)floor(ink.bottom - FEET * fmax(ink.bottom - ink.top, 0));
        LdgInk feet = scan(meter->sheet, frame, ankles, faint);
        ink.spread = fmax(feet.right - feet.left, 0);
    }
    ink.left += frame->left;
    ink.right += frame->left;
    ink.middle += frame->left;
    ink.top += frame->top;
    ink.bottom += frame->top;
    return ink;
}

/* Of a column, or 0. A smoothed edge tells where it lies within its pixels. */
static double find_bottom(const LdgSheet *sheet, const LdgRigFrame *frame, int x)
{
    uint32_t below = 0;
    for (int y = (int)frame->height - 1; y >= 0; y--) {
        uint32_t alpha = get_alpha(sheet, frame, x, y);
        if (alpha > FAINT_ALPHA)
            return y + (alpha + below) / 255.0;
        below = alpha;
    }
    return 0;
}

void ldg_ink_trace_underside(LdgInkMeter *meter, uint32_t index, double width, int count,
                             double *depths)
{
    const LdgRigFrame *frame = &g_array_index(meter->rig->frames, LdgRigFrame, index);
    for (int i = 0; i < count; i++)
        depths[i] = -G_MAXDOUBLE;
    if (!open_picture(meter, frame))
        return;
    for (int x = 0; x < (int)frame->width; x++) {
        double column = floor((frame->left + x - frame->pivot_x) / width + count / 2.0);
        double bottom = find_bottom(meter->sheet, frame, x);
        if (bottom > 0 && column >= 0 && column < count)
            depths[(int)column] = fmax(depths[(int)column], frame->top + bottom - frame->pivot_y);
    }
}
