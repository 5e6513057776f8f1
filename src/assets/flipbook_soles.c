/* Each drawing leaves a print on the ground. A planted foot's is the one before it, moved along, so
 * the pace is that at which the most prints match. */
#include "flipbook_soles.h"

#include <math.h>

#define COLUMNS 192     /* of a print */
#define TALLEST 64      /* columns to the figure's height; a smaller one has a column to a pixel */
#define SMALLEST 8      /* px: in a smaller figure, any pixel could pass for a foot */
#define FURTHEST 32     /* columns that a foot may move between two drawings */
#define PACES_TRIED 4   /* for each column */
#define TOUCH 0.03      /* of the height: ink so far off the ground leaves no print */
#define FEWEST_PAIRS 3  /* of prints in a row */
#define LEAST_MATCH 0.6 /* on average, where 1 is the same print */

typedef struct {
    double weights[COLUMNS]; /* scaled so that their squares add up to 1, unless all are 0 */
    bool touches;
    double share;                     /* its time, over the mean of the drawings' */
    bool is_paired;                   /* the next one touches too */
    double matches[2 * FURTHEST + 1]; /* with the next, for each shift from -FURTHEST */
} Print;

/* Turns the depths of the drawing's underside into weights. */
static void press(Print *print, double ground, double touch)
{
    double squares = 0;
    for (int x = 0; x < COLUMNS; x++) {
        print->weights[x] = fmax(print->weights[x] - (ground - touch), 0);
        squares += print->weights[x] * print->weights[x];
    }
    print->touches = squares > 0;
    for (int x = 0; print->touches && x < COLUMNS; x++)
        print->weights[x] /= sqrt(squares);
}

static void compare(Print *print, const Print *next)
{
    print->is_paired = print->touches && next->touches;
    for (int x = 0; x < COLUMNS; x++)
        for (int shift = -FURTHEST; print->weights[x] > 0 && shift <= FURTHEST; shift++)
            if (x + shift >= 0 && x + shift < COLUMNS)
                print->matches[shift + FURTHEST] += print->weights[x] * next->weights[x + shift];
}

static double match_at(const Print *print, double shift)
{
    return fabs(shift) <= FURTHEST ? print->matches[lround(shift) + FURTHEST] : 0;
}

/* In columns to a drawing. Of equals the slower wins, since one foot can pass for another. */
static double find_pace(const Print *prints, guint count)
{
    double best = 0, most = 0;
    for (int i = 0; i <= 2 * FURTHEST * PACES_TRIED; i++) {
        double pace = (i % 2 ? -1.0 - i : i) / (2 * PACES_TRIED), sum = 0;
        for (guint k = 0; k < count; k++)
            sum += match_at(&prints[k], pace * prints[k].share);
        if (sum > most * 1.001) {
            best = pace;
            most = sum;
        }
    }
    return best;
}

/* The best shift near the expected one, since no artist keeps an exact pace. */
static double refine(const Print *print, double expected)
{
    double best = round(expected);
    for (int away = 1; away <= 1 + fabs(expected) / 4; away++)
        for (int side = -1; side <= 1; side += 2)
            if (match_at(print, round(expected) + side * away) > match_at(print, best) * 1.001)
                best = round(expected) + side * away;
    return best;
}

/* How far to the side of a whole shift the peak lies, by a parabola through its neighbours. */
static double lean_of_peak(const Print *print, double shift)
{
    double before = match_at(print, shift - 1), after = match_at(print, shift + 1);
    double bend = 2 * match_at(print, shift) - before - after;
    return bend > 0 ? CLAMP((after - before) / (2 * bend), -0.5, 0.5) : 0;
}

/* In columns to a drawing, or 0. Drawings in the air, and changes of foot, keep the mean pace. */
static double measure_pace(const Print *prints, guint count)
{
    double pace = find_pace(prints, count), covered = 0, shares = 0, matched = 0;
    int pairs = 0;
    for (guint i = 0; i < count; i++) {
        double shift = refine(&prints[i], pace * prints[i].share);
        double match = match_at(&prints[i], shift);
        pairs += prints[i].is_paired;
        matched += match;
        if (match >= LEAST_MATCH) {
            covered += shift + lean_of_peak(&prints[i], shift);
            shares += prints[i].share;
        }
    }
    bool is_sure = pairs >= FEWEST_PAIRS && matched >= LEAST_MATCH * pairs && shares > 0;
    return is_sure ? fabs(covered / shares) : 0;
}

double ldg_follow_soles(LdgInkMeter *meter, const LdgDrawing *drawings, guint count, double height)
{
    if (height < SMALLEST)
        return 0;
    g_autofree Print *prints = g_new0(Print, count);
    double width = fmax(height / TALLEST, 1), ground = -G_MAXDOUBLE, seconds = 0;
    for (guint i = 0; i < count; i++) {
        ldg_ink_trace_underside(meter, drawings[i].frame, width, COLUMNS, prints[i].weights);
        for (int x = 0; x < COLUMNS; x++)
            ground = fmax(ground, prints[i].weights[x]);
        seconds += drawings[i].seconds;
    }
    if (ground == -G_MAXDOUBLE || seconds <= 0)
        return 0;
    for (guint i = 0; i < count; i++) {
        press(&prints[i], ground, fmax(TOUCH * height, 0.5));
        prints[i].share = drawings[i].seconds * count / seconds;
    }
    for (guint i = 0; i < count; i++)
        compare(&prints[i], &prints[(i + 1) % count]);
    return measure_pace(prints, count) * count * width;
}
