#include "coats.h"

#include <math.h>
#include <stdlib.h>

/* Half the side of the square that is quartered down to cells. It holds the world. */
#define ROOT_REACH (LDG_CELL << 14)

/* What a triangle counts for, since it takes memory for good. */
#define TRIANGLE_WORK 100

/* Lays a coat on boxes, whose cover it blends between their corners. */
typedef struct {
    LdgVisitor visitor;
    LdgCoatJob job;
    const LdgCoatRow *coat;
    LdgCoats *coats;
    LdgMesher *mesher;
    LdgMesh mesh;
    LdgBox box;
    uint8_t covers[4]; /* at its top left, top right, bottom left and bottom right */
    double area;       /* of it that has been laid */
    bool failed;       /* for memory */
} Coater;

static LdgVertex vertex_at(const Coater *coater, LdgExact place)
{
    const LdgCoatRow *coat = coater->coat;
    const uint8_t *covers = coater->covers;
    LdgBox box = coater->box;
    double across = (place.x - box.left) / ((double)box.right - box.left);
    double down = (place.y - box.top) / ((double)box.bottom - box.top);
    double cover = (covers[0] + (covers[1] - covers[0]) * across) * (1 - down) +
                   (covers[2] + (covers[3] - covers[2]) * across) * down;
    uint32_t alpha = (uint32_t)((coat->color & 0xff) * cover / 255 + 0.5);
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
    /* A quad's diagonal runs along the fade, since one across it would show as a notch. */
    const uint8_t *covers = coater->covers;
    uint32_t first = abs(covers[0] - covers[3]) > abs(covers[1] - covers[2]);
    LdgVertex corners[LDG_CONVEX_POINTS];
    for (uint32_t i = 0; i < piece->count; i++)
        corners[i] = vertex_at(coater, piece->points[(first + i) % piece->count]);
    coater->area += ldg_convex_area(piece->points, piece->count);
    visitor->work -= (int64_t)TRIANGLE_WORK * (piece->count - 2);
    coater->failed = !ldg_mesher_add_fan(coater->mesher, corners, piece->count, &coater->mesh);
    return !coater->failed;
}

static void lay_box(Coater *coater, LdgBox box)
{
    const LdgPaintwork *paintwork = coater->job.paintwork;
    LdgConvex quad;
    ldg_convex_of_box(&quad, box);
    coater->box = box;
    coater->area = 0;
    uint32_t first_vertex = coater->mesher->vertices->count;
    if (ldg_coat_is_sharp(coater->coat))
        ldg_paintwork_visit(paintwork, coater->job.painted, &quad, &coater->visitor);
    else
        ldg_parts_clip(&paintwork->faces, coater->job.painted->item, &quad, &coater->visitor);
    /* Pieces that make up the whole box give way to it. */
    double area = ldg_convex_area(quad.points, quad.count);
    if (!coater->failed && fabs(coater->area - area) < 1 + area * 1e-12) {
        coater->mesher->vertices->count = first_vertex;
        lay_piece(&coater->visitor, &quad, coater->job.receiver);
    }
}

/* One quad for each step, or for each run of steps along which the cover does not change. */
static void lay_row(Coater *coater, const LdgCell *cell, int32_t row)
{
    const uint8_t *upper = &cell->cover[(size_t)(row * cell->side)], *lower = upper + cell->side;
    LdgFixed left = cell->box.left, top = cell->box.top + row * cell->step;
    for (int32_t from = 0, to; from + 1 < cell->side && !coater->failed; from = to) {
        for (to = from; to + 1 < cell->side; to++)
            if (upper[to + 1] != upper[from] || lower[to + 1] != lower[from])
                break;
        to += to == from;
        coater->covers[0] = upper[from];
        coater->covers[1] = upper[to];
        coater->covers[2] = lower[from];
        coater->covers[3] = lower[to];
        LdgBox box = {left + from * cell->step, top, left + to * cell->step, top + cell->step};
        if ((upper[from] | upper[to] | lower[from] | lower[to]) &&
            ldg_boxes_meet(box, coater->job.painted->bounds))
            lay_box(coater, box);
    }
}

/* Whether they have more than a side in common. */
static bool overlap(LdgBox a, LdgBox b)
{
    return ldg_boxes_meet(ldg_box_grow(a, -1, -1), b);
}

/* `square` is a cell, or 4, 16, 64... of them. */
static void lay_square(Coater *coater, LdgBox square)
{
    LdgBox window = coater->coats->window;
    if (coater->failed || !overlap(square, coater->job.painted->bounds) ||
        !overlap(square, window) || --coater->visitor.work < 0 ||
        !ldg_cover_may_meet(&coater->job, square))
        return;
    LdgFixed half = (square.right - square.left) / 2;
    bool is_cell = half < LDG_CELL;
    if ((is_cell || ldg_box_contains(window, square)) && ldg_cover_is_even(&coater->job, square)) {
        coater->covers[0] = coater->covers[1] = coater->covers[2] = coater->covers[3] = 255;
        lay_box(coater, square);
    } else if (is_cell) {
        LdgCell *cell = coater->coats->cell;
        ldg_cover_measure(&coater->job, square, cell);
        for (int32_t row = 0; row + 1 < cell->side; row++)
            lay_row(coater, cell, row);
    } else {
        for (int i = 0; i < 4; i++) {
            LdgFixed left = square.left + i % 2 * half, top = square.top + i / 2 * half;
            lay_square(coater, (LdgBox){left, top, left + half, top + half});
        }
    }
}

static bool has_coat(const LdgReceiverRow *receiver)
{
    return (receiver->coat.color & 0xff) > 0;
}

/* Of those with a coat that are on an item, the first from `least` on; or LDG_NO_INDEX. */
static uint32_t next_receiver(const LdgCoatJob *job, uint32_t least)
{
    const LdgPainted *painted = job->painted;
    const LdgPart *parts = job->paintwork->strokes.parts.data;
    uint32_t next = LDG_NO_INDEX;
    for (uint32_t i = 0; i <= painted->part_count; i++) {
        uint32_t receiver = i ? parts[painted->first_part + i - 1].receiver : painted->beneath;
        if (receiver >= least && receiver < next && has_coat(&job->receivers[receiver]))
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
        lay_square(&coater, (LdgBox){-ROOT_REACH, -ROOT_REACH, ROOT_REACH, ROOT_REACH});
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
        has_any |= has_coat(receiver);
        if (has_coat(receiver))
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
                            ldg_box_grow(coats->window, reach, reach), &coats->cutter);
}

void ldg_coats_release(LdgCoats *coats)
{
    ldg_brows_release(&coats->brows, coats->cutter.allocator);
    ldg_face_cutter_release(&coats->cutter);
    ldg_release(coats->cutter.allocator, coats->cell);
}
