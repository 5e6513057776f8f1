#include "cell_sheet.h"

#include "fixed.h"

#include <math.h>

#define UNLIKE 1e9F       /* the distance between poses that show different frames */
#define MOST_COMPARED 128 /* vertices of a pose */
#define COLOR_STEPS 12.0F /* of 255, that count as much as the tolerance */
#define SHRINKING 0.9

/* A pose's triangles about its feet, facing right. Its meshes take the vertices in turn. */
typedef struct {
    LdgMesh *meshes;
    LdgVertex *vertices;
    uint32_t mesh_count, vertex_count;
} Drawing;

struct LdgCellSheet {
    bool overflows;
    Drawing latest;
    GArray *drawings;
};

static void clear_drawing(void *data)
{
    Drawing *drawing = data;
    g_free(drawing->meshes);
    g_free(drawing->vertices);
}

LdgCellSheet *ldg_cell_sheet_new(const LdgAnimation *animation)
{
    LdgRigInfo rig = ldg_animation_rig(animation);
    LdgCellSheet *sheet = g_new0(LdgCellSheet, 1);

    sheet->latest.meshes = g_new(LdgMesh, rig.node_count);
    sheet->latest.vertices = g_new(LdgVertex, rig.most_vertices);
    sheet->drawings = g_array_new(FALSE, FALSE, sizeof(Drawing));
    g_array_set_clear_func(sheet->drawings, clear_drawing);
    return sheet;
}

void ldg_cell_sheet_free(LdgCellSheet *sheet)
{
    if (!sheet)
        return;
    clear_drawing(&sheet->latest);
    g_array_unref(sheet->drawings);
    g_free(sheet);
}

static const Drawing *drawing_at(const LdgCellSheet *sheet, uint32_t cell)
{
    return &g_array_index(sheet->drawings, Drawing, cell);
}

/* ---- Gathering ---- */

static void take_pose(Drawing *drawing, const LdgPose *pose, LdgPoint feet, bool mirrored)
{
    drawing->mesh_count = ldg_pose_meshes(pose, drawing->meshes, drawing->vertices);
    drawing->vertex_count = 0;
    for (uint32_t i = 0; i < drawing->mesh_count; i++)
        drawing->vertex_count += drawing->meshes[i].vertex_count;
    float x = (float)((double)feet.x / LDG_PIXEL), y = (float)((double)feet.y / LDG_PIXEL);
    for (uint32_t i = 0; i < drawing->vertex_count; i++) {
        LdgVertex *vertex = &drawing->vertices[i];
        vertex->x = mirrored ? x - vertex->x : vertex->x - x;
        vertex->y -= y;
    }
}

static int color_distance(LdgColor a, LdgColor b)
{
    int most = 0;
    for (; a != b; a >>= 8, b >>= 8)
        most = ldg_max(most, ldg_abs((int)(a & 0xff) - (int)(b & 0xff)));
    return most;
}

static float vertex_distance(const LdgVertex *a, const LdgVertex *b, float tolerance)
{
    if (a->u != b->u || a->v != b->v)
        return UNLIKE;
    float across = fabsf(a->x - b->x), down = fabsf(a->y - b->y);
    float shade = (float)color_distance(a->color, b->color) / COLOR_STEPS * tolerance;
    return MAX(MAX(across, down), shade);
}

/* In px, or anything from `enough` up if it is that far. */
static float distance(const Drawing *a, const Drawing *b, float tolerance, float enough)
{
    if (a->mesh_count != b->mesh_count || a->vertex_count != b->vertex_count)
        return UNLIKE;
    float most = 0;
    /* One more than a multiple of 3, so that it comes to each corner of the triangles. */
    uint32_t stride = a->vertex_count / MOST_COMPARED / 3 * 3 + 1;
    for (uint32_t i = 0; i < a->vertex_count && most < enough; i += stride) {
        float apart = vertex_distance(&a->vertices[i], &b->vertices[i], tolerance);
        most = MAX(most, apart);
    }
    for (uint32_t i = 0; i < a->mesh_count && most < enough; i++)
        if (a->meshes[i].picture != b->meshes[i].picture ||
            a->meshes[i].vertex_count != b->meshes[i].vertex_count)
            return UNLIKE;
    return most;
}

/* LDG_NO_INDEX if none is nearer than `within`. */
static uint32_t find_nearest(const LdgCellSheet *sheet, float tolerance, float within)
{
    uint32_t nearest = LDG_NO_INDEX;
    for (uint32_t i = 0; i < sheet->drawings->len && within > 0; i++) {
        float apart = distance(drawing_at(sheet, i), &sheet->latest, tolerance, within);
        if (apart < within) {
            within = apart;
            nearest = i;
        }
    }
    return nearest;
}

uint32_t ldg_cell_sheet_add(LdgCellSheet *sheet, const LdgPose *pose, LdgPoint feet, bool mirrored,
                            float tolerance)
{
    take_pose(&sheet->latest, pose, feet, mirrored);
    uint32_t cell = find_nearest(sheet, tolerance, tolerance);
    if (cell != LDG_NO_INDEX)
        return cell;
    if (sheet->drawings->len == LDG_MAX_CELLS) {
        sheet->overflows = true;
        return find_nearest(sheet, tolerance, HUGE_VALF);
    }
    Drawing copy = sheet->latest;
    copy.meshes = g_memdup2(copy.meshes, copy.mesh_count * sizeof *copy.meshes);
    copy.vertices = g_memdup2(copy.vertices, copy.vertex_count * sizeof *copy.vertices);
    g_array_append_val(sheet->drawings, copy);
    return sheet->drawings->len - 1;
}

uint32_t ldg_cell_sheet_count(const LdgCellSheet *sheet)
{
    return sheet->drawings->len;
}

bool ldg_cell_sheet_overflows(const LdgCellSheet *sheet)
{
    return sheet->overflows;
}

/* ---- Laying out ---- */

/* In the picture's pixels about the feet, with the clear ones. */
static LdgBox measure(const Drawing *drawing, double scale)
{
    LdgBox box = drawing->vertex_count ? LDG_EMPTY_BOX : (LdgBox){0, 0, 0, 0};
    for (uint32_t i = 0; i < drawing->vertex_count; i++) {
        double x = CLAMP((double)drawing->vertices[i].x * scale, -1e8, 1e8);
        double y = CLAMP((double)drawing->vertices[i].y * scale, -1e8, 1e8);
        box =
            ldg_box_union(box, (LdgBox){(int)floor(x), (int)floor(y), (int)ceil(x), (int)ceil(y)});
    }
    return ldg_box_grow(box, 1, 1);
}

/* In rows, in their order, which keeps the cells of a clip together. */
static bool try_rows(const LdgCellSheet *sheet, LdgScale scale, GArray *cells)
{
    int x = 0, y = 0, bottom = 0;
    g_array_set_size(cells, sheet->drawings->len);
    for (uint32_t i = 0; i < cells->len; i++) {
        LdgBox box = measure(drawing_at(sheet, i), (double)scale / LDG_SCALE_ONE);
        int width = box.right - box.left, height = box.bottom - box.top;
        if (x + width > LDG_MAX_SHEET_SIDE) {
            x = 0;
            y = bottom;
        }
        g_array_index(cells, LdgCell, i) = (LdgCell){x, y, width, height, -box.left, -box.top};
        x += width;
        bottom = ldg_max(bottom, y + height);
        if (x > LDG_MAX_SHEET_SIDE || bottom > LDG_MAX_SHEET_SIDE)
            return false;
    }
    return true;
}

/* At the least scale the whole world is a few dozen pixels, so that always fits. */
LdgScale ldg_cell_sheet_lay_out(const LdgCellSheet *sheet, LdgScale scale, LdgFilter filter,
                                GArray *cells)
{
    while (!try_rows(sheet, scale, cells) && scale > 1) {
        bool is_whole =
            filter == LDG_FILTER_NEAREST && scale > LDG_SCALE_ONE && scale % LDG_SCALE_ONE == 0;
        scale = is_whole ? scale - LDG_SCALE_ONE : (LdgScale)(scale * SHRINKING);
    }
    return scale;
}

/* ---- Drawing ---- */

/* Appends the meshes, moved into their cell. Returns the end of the vertices that it wrote. */
static LdgVertex *place(const Drawing *drawing, LdgCell cell, double scale, GArray *meshes,
                        LdgVertex *vertices)
{
    for (uint32_t i = 0; i < drawing->vertex_count; i++) {
        vertices[i] = drawing->vertices[i];
        vertices[i].x += (float)((cell.x + cell.feet_x) / scale);
        vertices[i].y += (float)((cell.y + cell.feet_y) / scale);
    }
    double unit = LDG_PIXEL / scale, far = LDG_WORLD_EXTENT;
    LdgBox bounds = {(LdgFixed)fmin(cell.x * unit, far), (LdgFixed)fmin(cell.y * unit, far),
                     (LdgFixed)fmin((cell.x + cell.width) * unit, far),
                     (LdgFixed)fmin((cell.y + cell.height) * unit, far)};
    for (uint32_t i = 0; i < drawing->mesh_count; i++) {
        LdgMesh mesh = drawing->meshes[i];
        mesh.vertices = vertices;
        mesh.bounds = bounds;
        mesh.is_still = true; /* its triangles may overlap */
        g_array_append_val(meshes, mesh);
        vertices += mesh.vertex_count;
    }
    return vertices;
}

GdkPixbuf *ldg_cell_sheet_draw(const LdgCellSheet *sheet, const LdgShipment *shipment,
                               LdgScale scale, const GArray *cells, GError **error)
{
    size_t vertex_count = 0;
    for (uint32_t i = 0; i < cells->len; i++)
        vertex_count += drawing_at(sheet, i)->vertex_count;
    g_autofree LdgVertex *vertices = g_new(LdgVertex, vertex_count + 1);
    g_autoptr(GArray) meshes = g_array_new(FALSE, FALSE, sizeof(LdgMesh));
    LdgSnapshotFrame frame = {0, 0, (double)scale / LDG_SCALE_ONE, 1, 1};
    LdgVertex *next = vertices;
    for (uint32_t i = 0; i < cells->len; i++) {
        LdgCell cell = g_array_index(cells, LdgCell, i);
        next = place(drawing_at(sheet, i), cell, frame.scale, meshes, next);
        frame.width = ldg_max(frame.width, cell.x + cell.width);
        frame.height = ldg_max(frame.height, cell.y + cell.height);
    }
    return ldg_shipment_draw(shipment, (const LdgMesh *)meshes->data, meshes->len, frame, error);
}
