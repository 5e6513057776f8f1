#include "coats.h"

#include <math.h>

/* Half the side of the square that is quartered down to cells. It holds the world. */
#define ROOT_REACH (LDG_CELL << 14)

/* What a triangle counts for, since it takes memory for good. */
#define TRIANGLE_WORK 100

/* The outer part of a fade is a faint tail, since an even one looks like an outline. */
#define TAIL 0.45
#define TAIL_ALPHA 0.22

/* A convex shape, with a cover at each corner. That changes evenly over each triangle of its fan.
 */
typedef struct {
    LdgConvex convex;
    double covers[LDG_CONVEX_POINTS];
} Shape;

/* Lays a coat on convex shapes, clipped to the face. */
typedef struct {
    LdgVisitor visitor;
    LdgCoatJob job;
    const LdgCoatRow *coat;
    LdgCoats *coats;
    LdgMesher *mesher;
    LdgMesh mesh;
    const Shape *shape; /* in hand, or NULL while the face is only measured */
    double area;        /* of that shape, as far as the face has been found under it */
    bool is_undivided;  /* the next piece is of the face, and a sharp coat has only some of it */
    bool needs_no_clip; /* the cell in hand lies wholly on the face */
    bool failed;        /* for memory */
} Coater;

static void add_corner(Shape *shape, LdgExact place, double cover)
{
    shape->convex.points[shape->convex.count] = place;
    shape->covers[shape->convex.count++] = cover < 1 ? cover : 1;
}

static LdgVertex vertex_at(const LdgCoatRow *coat, LdgExact place, double cover)
{
    cover =
        cover < TAIL ? cover * TAIL_ALPHA / TAIL : 1 - (1 - cover) * (1 - TAIL_ALPHA) / (1 - TAIL);
    int32_t most = (int32_t)(coat->color & 0xff);
    uint32_t alpha = (uint32_t)ldg_clamp((int64_t)(most * cover + 0.5), 0, most);
    return (LdgVertex){(float)(place.x / LDG_PIXEL), (float)(place.y / LDG_PIXEL),
                       (float)(place.x / ldg_max(coat->texture_size.x, 1)),
                       (float)(place.y / ldg_max(coat->texture_size.y, 1)),
                       (coat->color & 0xffffff00) | alpha};
}

/* For a triangle, or a shape whose cover is the same all over. */
static double cover_at(const Shape *shape, LdgExact place)
{
    const LdgExact *points = shape->convex.points;
    const double *covers = shape->covers;
    double whole = ldg_exact_turn(points[0], points[1], points[2]);
    double gain = ldg_exact_turn(points[0], place, points[2]) * (covers[1] - covers[0]) +
                  ldg_exact_turn(points[0], points[1], place) * (covers[2] - covers[0]);
    return whole < 1 ? covers[0] : covers[0] + gain / whole;
}

/* Without `covers`, it is a piece of the shape in hand. */
static void add_fan(Coater *coater, const LdgConvex *convex, const double *covers)
{
    LdgVertex corners[LDG_CONVEX_POINTS];
    for (uint32_t i = 0; i < convex->count; i++)
        corners[i] = vertex_at(coater->coat, convex->points[i],
                               covers ? covers[i] : cover_at(coater->shape, convex->points[i]));
    coater->visitor.work -= (int64_t)TRIANGLE_WORK * (convex->count - 2);
    coater->failed |= !ldg_mesher_add_fan(coater->mesher, corners, convex->count, &coater->mesh);
}

static bool lay_piece(LdgVisitor *visitor, LdgConvex *piece, uint32_t receiver)
{
    Coater *coater = (Coater *)visitor;
    const LdgCoatJob *job = &coater->job;
    if (coater->is_undivided) {
        const LdgParts *strokes = &job->paintwork->strokes;
        uint32_t item = job->painted->item;
        coater->is_undivided = false;
        bool goes_on = job->painted->beneath == job->receiver
                           ? ldg_parts_divide(strokes, item, job->receiver, piece, visitor)
                           : ldg_parts_pick(strokes, item, job->receiver, piece, visitor);
        coater->is_undivided = true;
        return goes_on;
    }
    if (ldg_coat_is_sharp(coater->coat) && receiver != job->receiver)
        return true;
    coater->area += ldg_convex_area(piece->points, piece->count);
    if (coater->shape)
        add_fan(coater, piece, NULL);
    return !coater->failed;
}

/* Returns whether the pieces make up all of it. */
static bool clip(Coater *coater, const LdgConvex *convex, const Shape *shape)
{
    const LdgCoatJob *job = &coater->job;
    coater->shape = shape;
    coater->area = 0;
    coater->is_undivided = ldg_coat_is_sharp(coater->coat);
    ldg_parts_clip(&job->paintwork->faces, job->painted->item, convex, &coater->visitor);
    double area = ldg_convex_area(convex->points, convex->count);
    return fabs(coater->area - area) < area * 1e-9;
}

/* Pieces that make up the whole shape give way to it. Unless cover_at() holds for it, a shape that
 * is clipped goes triangle by triangle. */
static void lay_shape(Coater *coater, const Shape *shape, bool is_flat)
{
    const LdgConvex *convex = &shape->convex;
    if (convex->count < 3 || coater->failed)
        return;
    LdgArray *vertices = coater->mesher->vertices;
    uint32_t first_vertex = vertices->count;
    if (coater->needs_no_clip || clip(coater, convex, is_flat ? shape : NULL)) {
        vertices->count = first_vertex;
        add_fan(coater, convex, shape->covers);
    } else if (!is_flat && coater->area > 0) {
        Shape triangle = *shape;
        for (uint32_t i = 2; i < convex->count; i++) {
            triangle.convex.count = 1;
            add_corner(&triangle, convex->points[i - 1], shape->covers[i - 1]);
            add_corner(&triangle, convex->points[i], shape->covers[i]);
            lay_shape(coater, &triangle, true);
        }
    }
}

static void lay_whole(Coater *coater, LdgBox box)
{
    Shape quad;
    ldg_convex_of_box(&quad.convex, box);
    for (int i = 0; i < 4; i++)
        quad.covers[i] = 1;
    lay_shape(coater, &quad, true);
}

/* Cuts a square, or the half without the corner `left_out`, where the fade begins, bends and ends,
 * so that the grid does not show in a rim. Its sides are cut just as its neighbours' are. */
static void lay_bands(Coater *coater, const LdgExact *corners, const double *covers, int left_out)
{
    static const double levels[] = {0, TAIL, 1};
    Shape bands[4]; /* the first is bare */
    int band_at[4];
    for (int i = 0; i < 4; i++) {
        bands[i].convex.count = 0;
        band_at[i] = (covers[i] >= levels[0]) + (covers[i] >= levels[1]) + (covers[i] >= levels[2]);
    }
    for (int from = 0; from < 4; from++) {
        if (from == left_out)
            continue;
        int to = (from + 1 + ((from + 1) % 4 == left_out)) % 4, band = band_at[from];
        add_corner(&bands[band], corners[from], covers[from]);
        while (band != band_at[to]) {
            int next = band < band_at[to] ? band + 1 : band - 1;
            double level = levels[ldg_min(band, next)];
            LdgExact place = ldg_exact_crossing(corners[from], covers[from] - level, corners[to],
                                                covers[to] - level);
            add_corner(&bands[band], place, level);
            add_corner(&bands[band = next], place, level);
        }
    }
    for (int i = 1; i < 4; i++)
        lay_shape(coater, &bands[i], i == 3);
}

/* A step's square, with the covers at its corners, clockwise from the top left. */
static void lay_step(Coater *coater, LdgBox box, const double covers[4])
{
    LdgConvex square;
    ldg_convex_of_box(&square, box);
    /* The bands of a saddle would overlap, so it is halved along its ridge. */
    bool falls = covers[0] > covers[1];
    bool is_saddle = (covers[2] > covers[1]) == falls && (covers[2] > covers[3]) == falls &&
                     (covers[0] > covers[3]) == falls;
    lay_bands(coater, square.points, covers, is_saddle ? falls : -1);
    if (is_saddle)
        lay_bands(coater, square.points, covers, falls + 2);
}

/* Steps in which the coat is whole are joined into runs. */
static void lay_row(Coater *coater, const LdgCell *cell, int32_t row)
{
    const float *upper = &cell->cover[(size_t)(row * cell->columns)],
                *lower = upper + cell->columns;
    LdgFixed top = cell->box.top + row * cell->step;
    LdgBox run = {cell->box.left, top, cell->box.left, top + cell->step};
    for (int32_t i = 0; i + 1 < cell->columns; i++) {
        const double covers[] = {(double)upper[i], (double)upper[i + 1], (double)lower[i + 1],
                                 (double)lower[i]};
        LdgBox box = {run.right, top, run.right + cell->step, run.bottom};
        if (covers[0] < 1 || covers[1] < 1 || covers[2] < 1 || covers[3] < 1) {
            lay_whole(coater, run);
            run.left = box.right;
            if (covers[0] > 0 || covers[1] > 0 || covers[2] > 0 || covers[3] > 0)
                lay_step(coater, box, covers);
        }
        run.right = box.right;
    }
    lay_whole(coater, run);
}

static void lay_cell(Coater *coater, LdgBox box)
{
    LdgCell *cell = coater->coats->cell;
    ldg_cover_measure(&coater->job, box, cell);
    bool is_whole = true, is_bare = true;
    for (int32_t i = 0; i < cell->columns * cell->rows; i++) {
        is_whole &= cell->cover[i] >= 1;
        is_bare &= cell->cover[i] <= 0;
    }
    if (is_whole)
        lay_whole(coater, box);
    if (is_whole || is_bare)
        return;
    LdgConvex square;
    ldg_convex_of_box(&square, cell->box);
    coater->needs_no_clip = clip(coater, &square, NULL);
    for (int32_t row = 0; row + 1 < cell->rows; row++)
        lay_row(coater, cell, row);
    coater->needs_no_clip = false;
}

static LdgBox common_to(LdgBox a, LdgBox b)
{
    return (LdgBox){ldg_max(a.left, b.left), ldg_max(a.top, b.top), ldg_min(a.right, b.right),
                    ldg_min(a.bottom, b.bottom)};
}

/* `square` is a cell, or 4, 16, 64... of them. `outer` is the part of the square around it that is
 * to be laid, which has been found to be neither bare nor even. */
static void lay_square(Coater *coater, LdgBox square, LdgBox outer)
{
    LdgBox box = common_to(square, outer);
    if (coater->failed || box.left >= box.right || box.top >= box.bottom ||
        --coater->visitor.work < 0)
        return;
    bool is_known = ldg_box_contains(box, outer) && square.right - square.left < 2 * ROOT_REACH;
    LdgFixed half = (square.right - square.left) / 2;
    if (!is_known && !ldg_cover_may_meet(&coater->job, box))
        return;
    if (!is_known && ldg_cover_is_even(&coater->job, box)) {
        lay_whole(coater, box);
    } else if (half < LDG_CELL) {
        lay_cell(coater, box);
    } else {
        for (int i = 0; i < 4; i++) {
            LdgFixed left = square.left + i % 2 * half, top = square.top + i / 2 * half;
            lay_square(coater, (LdgBox){left, top, left + half, top + half}, box);
        }
    }
}

/* Of those with a coat that are on an item, the first from `least` on; or LDG_NO_INDEX. */
static uint32_t next_receiver(const LdgCoatJob *job, uint32_t least)
{
    const LdgPainted *painted = job->painted;
    const LdgPart *parts = job->paintwork->strokes.parts.data;
    uint32_t next = LDG_NO_INDEX;
    for (uint32_t i = 0; i <= painted->part_count; i++) {
        uint32_t receiver = i ? parts[painted->first_part + i - 1].receiver : painted->beneath;
        if (receiver >= least && receiver < next &&
            ldg_receiver_row_has_coat(&job->receivers[receiver]))
            next = receiver;
    }
    *job->work -= painted->part_count;
    return next;
}

bool ldg_mesher_add_coats(LdgMesher *mesher, LdgCoats *coats, const LdgItemShape *shape,
                          uint32_t item, LdgBox *bounds)
{
    const LdgPainted *painted = coats->cell ? ldg_paintwork_find(coats->paintwork, item) : NULL;
    if (!painted)
        return true;
    Coater coater = {.visitor = {lay_piece, coats->work}, .coats = coats, .mesher = mesher};
    const LdgReceiverRow *receivers = ldg_source_row(coats->cutter.source, LDG_TABLE_RECEIVERS, 0);
    coater.job =
        (LdgCoatJob){coats->paintwork, &coats->brows, receivers, painted, 0, &coater.visitor.work};
    for (LdgCoatJob *job = &coater.job;
         *job->work >= 0 && (job->receiver = next_receiver(job, job->receiver)) != LDG_NO_INDEX;
         job->receiver++) {
        coater.coat = &receivers[job->receiver].coat;
        coater.mesh = ldg_mesher_begin_mesh(mesher, shape);
        coater.mesh.picture = (uint32_t)coater.coat->picture;
        coater.mesh.repeats = true;
        coater.mesh.coat = job->receiver + 1;
        lay_square(&coater, (LdgBox){-ROOT_REACH, -ROOT_REACH, ROOT_REACH, ROOT_REACH},
                   common_to(painted->bounds, coats->window));
        if (coater.failed || !ldg_mesher_finish_mesh(mesher, coater.mesh, bounds))
            return false;
    }
    coats->work = coater.visitor.work;
    return true;
}

bool ldg_coats_begin(LdgCoats *coats)
{
    const LdgSource *source = coats->cutter.source;
    bool has_any = false;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_RECEIVERS); i++) {
        const LdgReceiverRow *receiver = ldg_source_row(source, LDG_TABLE_RECEIVERS, i);
        has_any |= ldg_receiver_row_has_coat(receiver);
        if (ldg_receiver_row_has_coat(receiver))
            coats->deepest = ldg_max(coats->deepest, receiver->coat.depth);
    }
    if (!has_any || coats->paintwork->items.count == 0)
        return true;
    coats->cell = ldg_allocate(coats->cutter.allocator, 1, sizeof *coats->cell);
    return coats->cell != NULL;
}

bool ldg_coats_begin_layer(LdgCoats *coats, const LdgWalk *walk, uint32_t count)
{
    LdgFixed reach = LDG_CELL + ldg_coat_reach(0, coats->deepest);
    return !coats->cell || coats->deepest == 0 || coats->work < 0 ||
           ldg_brows_gather(&coats->brows, coats->paintwork, *walk, count,
                            ldg_box_grow(coats->window, reach, reach), &coats->cutter,
                            &coats->work);
}

void ldg_coats_release(LdgCoats *coats)
{
    ldg_brows_release(&coats->brows, coats->cutter.allocator);
    ldg_face_cutter_release(&coats->cutter);
    ldg_release(coats->cutter.allocator, coats->cell);
}
