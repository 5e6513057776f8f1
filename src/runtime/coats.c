#include "coats.h"

#include <math.h>

/* Half the side of the square that is quartered down to cells. It holds the world. */
#define ROOT_REACH (LDG_CELL << 14)

/* What a triangle counts for, since it takes memory for good. */
#define TRIANGLE_WORK 100

/* The outer part of a fade is a faint tail, since an even one looks like an outline. */
#define TAIL 0.45
#define TAIL_ALPHA 0.22

/* A square whose cover is so nearly even is not halved, and is off by a quarter of that. */
#define UNSEEN_TWIST 0.05

/* A cover that changes evenly: `at_origin`, and so much more for each step across and down. */
typedef struct {
    LdgExact origin;
    double at_origin, across, down;
} Ramp;

#define WHOLE ((Ramp){{0, 0}, 1, 0, 0})

/* Lays a coat on convex shapes, clipped to the face. */
typedef struct {
    LdgVisitor visitor;
    LdgCoatJob job;
    const LdgCoatRow *coat;
    LdgCoats *coats;
    LdgMesher *mesher;
    LdgMesh mesh;
    Ramp ramp;
    double area; /* that has been laid of the shape in hand */
    bool failed; /* for memory */
} Coater;

static LdgVertex vertex_at(const Coater *coater, LdgExact place)
{
    const LdgCoatRow *coat = coater->coat;
    const Ramp *ramp = &coater->ramp;
    double cover = ramp->at_origin + (place.x - ramp->origin.x) * ramp->across +
                   (place.y - ramp->origin.y) * ramp->down;
    cover =
        cover < TAIL ? cover * TAIL_ALPHA / TAIL : 1 - (1 - cover) * (1 - TAIL_ALPHA) / (1 - TAIL);
    int32_t most = (int32_t)(coat->color & 0xff);
    uint32_t alpha = (uint32_t)ldg_clamp((int64_t)(most * cover + 0.5), 0, most);
    return (LdgVertex){(float)(place.x / LDG_PIXEL), (float)(place.y / LDG_PIXEL),
                       (float)(place.x / ldg_max(coat->texture_size.x, 1)),
                       (float)(place.y / ldg_max(coat->texture_size.y, 1)),
                       (coat->color & 0xffffff00) | alpha};
}

static bool lay_piece(LdgVisitor *visitor, LdgConvex *piece, uint32_t receiver)
{
    Coater *coater = (Coater *)visitor;
    if (ldg_coat_is_sharp(coater->coat) && receiver != coater->job.receiver)
        return true;
    LdgVertex corners[LDG_CONVEX_POINTS];
    for (uint32_t i = 0; i < piece->count; i++)
        corners[i] = vertex_at(coater, piece->points[i]);
    coater->area += ldg_convex_area(piece->points, piece->count);
    visitor->work -= (int64_t)TRIANGLE_WORK * (piece->count - 2);
    coater->failed = !ldg_mesher_add_fan(coater->mesher, corners, piece->count, &coater->mesh);
    return !coater->failed;
}

static void lay_shape(Coater *coater, LdgConvex *shape, Ramp ramp)
{
    const LdgCoatJob *job = &coater->job;
    if (shape->count == 0 || coater->failed)
        return;
    coater->ramp = ramp;
    coater->area = 0;
    uint32_t first_vertex = coater->mesher->vertices->count;
    if (ldg_coat_is_sharp(coater->coat))
        ldg_paintwork_visit(job->paintwork, job->painted, shape, &coater->visitor);
    else
        ldg_parts_clip(&job->paintwork->faces, job->painted->item, shape, &coater->visitor);
    /* Pieces that make up the whole shape give way to it. */
    double area = ldg_convex_area(shape->points, shape->count);
    if (!coater->failed && fabs(coater->area - area) < area * 1e-9) {
        coater->mesher->vertices->count = first_vertex;
        lay_piece(&coater->visitor, shape, job->receiver);
    }
}

static void lay_whole(Coater *coater, LdgBox box)
{
    LdgConvex quad;
    ldg_convex_of_box(&quad, box);
    lay_shape(coater, &quad, WHOLE);
}

/* Its inside is where the cover is less than `level`. */
static LdgLine contour_of(Ramp ramp, double level)
{
    double slope = ldg_exact_distance((LdgExact){ramp.across, ramp.down}, (LdgExact){0, 0});
    if (slope == 0)
        return (LdgLine){0, 0, ramp.at_origin < level ? -1 : 1};
    LdgLine line = {-ramp.across / slope, -ramp.down / slope, (ramp.at_origin - level) / slope};
    line.offset += line.x * ramp.origin.x + line.y * ramp.origin.y;
    return line;
}

/* Cuts a shape where the fade begins and ends, so that the grid does not show in a rim. */
static void lay_fading(Coater *coater, LdgConvex *shape, Ramp ramp)
{
    LdgConvex tail, fade, whole;
    ldg_convex_cut(shape, contour_of(ramp, 0), &tail);
    ldg_convex_cut(&tail, contour_of(ramp, TAIL), &fade);
    ldg_convex_cut(&fade, contour_of(ramp, 1), &whole);
    lay_shape(coater, &tail, ramp);
    lay_shape(coater, &fade, ramp);
    lay_shape(coater, &whole, WHOLE);
}

/* A step's square, with the covers at its corners, clockwise from the top left. */
static void lay_step(Coater *coater, LdgBox box, const double covers[4])
{
    LdgConvex square;
    ldg_convex_of_box(&square, box);
    double side = box.right - box.left, twist = covers[0] - covers[1] + covers[2] - covers[3];
    if (fabs(twist) < UNSEEN_TWIST) {
        lay_fading(coater, &square,
                   (Ramp){square.points[0], covers[0] - twist / 4,
                          (covers[1] - covers[0] + twist / 2) / side,
                          (covers[3] - covers[0] + twist / 2) / side});
        return;
    }
    /* In two halves. The diagonal runs along the fade, where it is least seen. */
    for (int at = fabs(covers[0] - covers[2]) < fabs(covers[1] - covers[3]); at < 4; at += 2) {
        const LdgExact *corners = square.points;
        int beside = at ^ 1, under = 3 - at;
        LdgConvex half = {3, {corners[(at + 3) % 4], corners[at], corners[(at + 1) % 4]}};
        lay_fading(coater, &half,
                   (Ramp){corners[at], covers[at],
                          (covers[beside] - covers[at]) / (corners[beside].x - corners[at].x),
                          (covers[under] - covers[at]) / (corners[under].y - corners[at].y)});
    }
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
        LdgCell *cell = coater->coats->cell;
        ldg_cover_measure(&coater->job, box, cell);
        for (int32_t row = 0; row + 1 < cell->rows; row++)
            lay_row(coater, cell, row);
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
