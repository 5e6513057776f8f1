#include "grid_guess.h"

#define LEAST_CELL 6
#define LEAST_STRIP 4 /* cells */
#define MOST_GAP 4    /* of a margin or a spacing */
#define FAINT_ALPHA 24
/* Drawings may touch across a cell's side, by this share of what a line anywhere else would cut. */
#define TOUCHING 0.2
#define SLIVER 6 /* times less ink than the cell beside it */

/* How the ink lies along one axis. */
typedef struct {
    int size;
    int64_t *ink;    /* size + 1: how much lies before each line of pixels */
    int64_t *joined; /* size + 1: the pixels of ink that have ink just before them */
    double usual_cut;
} Profile;

/* Cells along one axis. */
typedef struct {
    int cell;
    int score; /* 7 for each cell with a drawing, 4 if that touches another, and -4 with none */
} Division;

static int count_cells(int size, int cell, LdgSheetGrid grid)
{
    return cell > 0 ? MAX((size - grid.margin + grid.spacing) / (cell + grid.spacing), 0) : 0;
}

int ldg_grid_count_columns(LdgSheetGrid grid, const LdgSheet *sheet)
{
    return count_cells(sheet->width, grid.width, grid);
}

int ldg_grid_count_rows(LdgSheetGrid grid, const LdgSheet *sheet)
{
    return count_cells(sheet->height, grid.height, grid);
}

/* ---- By name ---- */

/* 0 if the name has no such number. */
static int find_number(const char *pattern, const char *name, int group)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, name, 0, &match))
        return 0;
    g_autofree char *digits = g_match_info_fetch(match, group);
    return (int)g_ascii_strtoll(digits, NULL, 10);
}

static bool read_name(const LdgSheet *sheet, const char *name, LdgSheetGrid *grid)
{
    const char *size = "(?<![0-9])([0-9]{1,5}) ?x ?([0-9]{1,5})(?![0-9])";
    int count = find_number("strip([0-9]{1,4})(?![0-9])", name, 1);
    int width = count ? sheet->width / count : find_number(size, name, 1);
    int height = count ? sheet->height : find_number(size, name, 2);
    *grid = (LdgSheetGrid){.width = width, .height = height};
    /* Small numbers count the cells, and some names give the size of the whole. */
    return MAX(width, height) > 2 * LEAST_CELL && MIN(width, height) > 0 &&
           sheet->width % width == 0 && sheet->height % height == 0 &&
           (width < sheet->width || height < sheet->height);
}

/* ---- By ink ---- */

static Profile new_profile(int size)
{
    return (Profile){.size = size,
                     .ink = g_new0(int64_t, (size_t)size + 1),
                     .joined = g_new0(int64_t, (size_t)size + 1)};
}

static void clear_profile(Profile *profile)
{
    g_free(profile->ink);
    g_free(profile->joined);
}

static void sum_up(Profile *profile)
{
    int64_t joined = 0, lines = 0;
    for (int i = 0; i < profile->size; i++) {
        joined += profile->joined[i];
        lines += profile->ink[i + 1] > 0;
        profile->ink[i + 1] += profile->ink[i];
    }
    profile->usual_cut = (double)joined / (double)MAX(lines, 1);
}

static bool has_background(const LdgSheet *sheet)
{
    return sheet->texture->pixels[0] >> 24 == 0xff;
}

/* On a background, which the top left pixel shows, ink is any other colour. */
static bool is_ink(const LdgSheet *sheet, int x, int y)
{
    const LdgTexture *texture = sheet->texture;
    size_t detail = (size_t)MAX(texture->width / sheet->width, 1);
    LdgPixel pixel = texture->pixels[((size_t)y * (size_t)texture->width + (size_t)x) * detail];
    return pixel >> 24 > FAINT_ALPHA && !(has_background(sheet) && pixel == texture->pixels[0]);
}

static void measure(const LdgSheet *sheet, Profile *across, Profile *down)
{
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            if (!is_ink(sheet, x, y))
                continue;
            across->ink[x + 1]++;
            down->ink[y + 1]++;
            across->joined[x] += x > 0 && is_ink(sheet, x - 1, y);
            down->joined[y] += y > 0 && is_ink(sheet, x, y - 1);
        }
    }
    sum_up(across);
    sum_up(down);
}

static int64_t ink_in(const Profile *profile, int from, int cell)
{
    return profile->ink[from + cell] - profile->ink[from];
}

/* A toe or a sword's tip: a little ink that is cut off a drawing, or lies between two. */
static bool is_sliver(const Profile *profile, int from, int cell)
{
    int64_t most = SLIVER * ink_in(profile, from, cell);
    int before = MAX(from - cell, 0), after = from + cell;
    bool follows = ink_in(profile, before, from - before) > most;
    bool precedes = ink_in(profile, after, MIN(cell, profile->size - after)) > most;
    return (follows && (precedes || profile->joined[from] > 0)) ||
           (precedes && profile->joined[after] > 0);
}

/* 0 if the cells would cut through drawings, or leave some of the ink out. */
static int judge(const Profile *profile, int cell, LdgSheetGrid gaps)
{
    int count = count_cells(profile->size, cell, gaps), score = 0;
    int64_t held = 0, cut = 0;
    for (int i = 0; i < count; i++) {
        int from = gaps.margin + i * (cell + gaps.spacing);
        int64_t ink = ink_in(profile, from, cell);
        held += ink;
        cut += profile->joined[from];
        bool is_whole = profile->joined[from] == 0 && profile->joined[from + cell] == 0;
        score += ink == 0 || is_sliver(profile, from, cell) ? -4 : is_whole ? 7 : 4;
    }
    bool is_clean = (double)cut <= TOUCHING * profile->usual_cut * (count - 1);
    return is_clean && held == profile->ink[profile->size] ? MAX(score, 0) : 0;
}

/* The best of those that fill the axis. Of equals, that with the largest cells. */
static Division divide(const Profile *profile, LdgSheetGrid gaps)
{
    int room = profile->size - 2 * gaps.margin + gaps.spacing;
    Division best = {.cell = profile->size};
    for (int count = 1; count == 1 || count * (LEAST_CELL + gaps.spacing) <= room; count++) {
        int cell = room / count - gaps.spacing;
        int score = cell > 0 && room % count == 0 ? judge(profile, cell, gaps) : 0;
        if (score > best.score)
            best = (Division){cell, score};
    }
    return best;
}

/* Of equals, that with the least margin and spacing. */
static LdgSheetGrid find_gaps(const Profile *across, const Profile *down)
{
    LdgSheetGrid best = {.width = across->size, .height = down->size};
    int64_t best_score = 0;
    for (int margin = 0; margin <= MOST_GAP; margin++) {
        for (int spacing = 0; spacing <= MOST_GAP; spacing++) {
            LdgSheetGrid gaps = {.margin = margin, .spacing = spacing};
            Division columns = divide(across, gaps), rows = divide(down, gaps);
            int64_t score = (int64_t)columns.score * rows.score;
            if (score <= best_score)
                continue;
            best_score = score;
            best = (LdgSheetGrid){columns.cell, rows.cell, margin, spacing};
        }
    }
    return best;
}

LdgSheetGrid ldg_guess_grid(const LdgSheet *sheet, const char *name)
{
    LdgSheetGrid grid;
    if (read_name(sheet, name, &grid))
        return grid;
    Profile across = new_profile(sheet->width), down = new_profile(sheet->height);
    measure(sheet, &across, &down);
    grid = find_gaps(&across, &down);
    clear_profile(&across);
    clear_profile(&down);
    /* Frames that are painted to their edges have no gaps, and are most often square. */
    if (has_background(sheet) && ldg_grid_count_columns(grid, sheet) == 1 &&
        sheet->width >= LEAST_STRIP * sheet->height && sheet->width % sheet->height == 0)
        return (LdgSheetGrid){.width = sheet->height, .height = sheet->height};
    return grid;
}
