/* An object's picture: a frame of it, stretched, repeated or cut in nine. */
#include "fixed.h"
#include "meshes.h"
#include "tiling.h"

/* A part of the way along one side, from 0 to 1. */
typedef struct {
    double from, to;
} Part;

/* One side of an object. */
typedef struct {
    int scaling;
    LdgTileSide tiles;
    double scale;  /* not negative */
    Part borders;  /* where the middle of the nine lies, in the frame */
    Part frame;    /* in the picture */
    double margin; /* how far inside the frame to stay, in the picture */
} Side;

/* A row or a column of quads. */
typedef struct {
    Part place, picture;
} Band;

/* Borders that do not fit shrink alike until they meet. */
static Part between_borders(double first, double second, double whole)
{
    whole = first + second > whole ? first + second : whole;
    return whole > 0 ? (Part){first / whole, 1 - second / whole} : (Part){0, 1};
}

static Part third_of(Part middle, uint32_t index)
{
    return index == 0 ? (Part){0, middle.from} : index == 1 ? middle : (Part){middle.to, 1};
}

static double in_picture(const Side *side, double share)
{
    double place = side->frame.from + (side->frame.to - side->frame.from) * share;
    double least = side->frame.from + side->margin, most = side->frame.to - side->margin;
    return place < least ? least : place > most ? most : place;
}

static Band band_of(const Side *side, uint32_t index)
{
    Band band = {{0, 1}, {0, 1}};
    if (side->scaling == LDG_ROW_NINE_SLICE) {
        Part middle = between_borders(side->borders.from, 1 - side->borders.to, side->scale);
        band = (Band){third_of(middle, index), third_of(side->borders, index)};
    } else if (side->scaling == LDG_ROW_REPEAT) {
        double tiles = side->scale * LDG_SCALE_ONE / (double)side->tiles.step;
        double end = index + 1 < side->tiles.count ? index + 1 : tiles;
        band = (Band){{index / tiles, end / tiles}, {0, end - index}};
    }
    band.picture = (Part){in_picture(side, band.picture.from), in_picture(side, band.picture.to)};
    return band;
}

/* A smooth filter reaches half a pixel beyond where it is asked, to a sheet's next frame. */
static void set_frame(Side *side, LdgFixed start, LdgFixed length, LdgFixed whole, LdgFilter filter)
{
    LdgFixed margin = filter == LDG_FILTER_SMOOTH ? LDG_PIXEL / 2 : LDG_PIXEL / 50;
    side->frame = (Part){(double)start / whole, ((double)start + length) / whole};
    side->margin = (double)ldg_min(margin, length / 2) / whole;
}

static LdgMeshPoint point_in(const LdgPoint quad[4], double a, double b, double u, double v)
{
    const double shares[] = {(1 - a) * (1 - b), a * (1 - b), a * b, (1 - a) * b};
    LdgMeshPoint point = {0, 0, u, v};
    for (int i = 0; i < 4; i++) {
        point.x += quad[i].x * shares[i];
        point.y += quad[i].y * shares[i];
    }
    return point;
}

static void find_frame(const LdgModelRow *model, LdgFilter filter, Side *across, Side *down)
{
    across->frame = down->frame = (Part){0, 1};
    across->margin = down->margin = 0;
    LdgPoint origin = model->frame_origin, size = model->frame_size, image = model->image_size;
    if (size.x > 0 && size.y > 0 && image.x > 0 && image.y > 0) {
        set_frame(across, origin.x, size.x, image.x, filter);
        set_frame(down, origin.y, size.y, image.y, filter);
    }
}

static void find_tiles(const LdgItemShape *shape, Side *across, Side *down)
{
    const LdgModelRow *model = shape->model;
    const LdgTransform *transform = &shape->item->transform;
    LdgTiling tiling = ldg_tiling_of(model->scaling, transform);
    across->scaling = down->scaling = model->scaling;
    across->tiles = tiling.across;
    across->scale = (double)ldg_abs(transform->scale_x) / LDG_SCALE_ONE;
    across->borders = between_borders(model->borders.left, model->borders.right, model->size.x);
    down->tiles = tiling.down;
    down->scale = (double)ldg_abs(transform->scale_y) / LDG_SCALE_ONE;
    down->borders = between_borders(model->borders.top, model->borders.bottom, model->size.y);
}

void ldg_model_row_uvs(const LdgModelRow *model, LdgFilter filter, LdgUv uvs[4])
{
    Side across, down;
    find_frame(model, filter, &across, &down);
    for (int i = 0; i < 4; i++)
        uvs[i] = (LdgUv){in_picture(&across, i == 1 || i == 2), in_picture(&down, i >= 2)};
}

static bool add_tile(LdgMesher *mesher, const LdgPoint quad[4], Band x, Band y, LdgColor color,
                     LdgMesh *mesh)
{
    const LdgMeshPoint corners[] = {
        point_in(quad, x.place.from, y.place.from, x.picture.from, y.picture.from),
        point_in(quad, x.place.to, y.place.from, x.picture.to, y.picture.from),
        point_in(quad, x.place.to, y.place.to, x.picture.to, y.picture.to),
        point_in(quad, x.place.from, y.place.to, x.picture.from, y.picture.to),
    };
    return ldg_mesher_add_quad(mesher, corners, color, mesh);
}

bool ldg_mesher_add_sprite(LdgMesher *mesher, const LdgItemShape *shape, LdgColor color,
                           LdgMesh *mesh)
{
    LdgPoint corners[4];
    const LdgPoint *quad = corners;
    if (mesher->placed_item == shape->item && shape->model->point_count == 0)
        quad = mesher->placed.points.data;
    else
        ldg_transform_points(&shape->item->transform, shape->box, 4, corners);
    if (ldg_turn(quad[0], quad[1], quad[2]) == 0)
        return true;
    if (shape->model->picture < 0 || shape->model->scaling == LDG_ROW_STRETCH) {
        LdgUv uvs[4];
        ldg_model_row_uvs(shape->model, mesher->filter, uvs);
        return ldg_mesher_add_placed_quad(mesher, quad, uvs, color, mesh);
    }
    Side across, down;
    find_frame(shape->model, mesher->filter, &across, &down);
    find_tiles(shape, &across, &down);
    for (uint32_t row = 0; row < down.tiles.count; row++)
        for (uint32_t column = 0; column < across.tiles.count; column++)
            if (!add_tile(mesher, quad, band_of(&across, column), band_of(&down, row), color, mesh))
                return false;
    return true;
}
