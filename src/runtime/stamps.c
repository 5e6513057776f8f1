#include "stamps.h"

#include "tiling.h"

#define BATCH (LDG_MOST_SINES / 2)

/* What the plain objects of one model have in common. */
typedef struct LdgStamp {
    const LdgModelRow *model;
    const LdgPoint *outline; /* NULL for the box */
    LdgPoint box[4];
    LdgUv uvs[4];
    bool is_plain; /* then its box is centred exactly, so it stays a parallelogram */
} Stamp;

/* The rows of a batch, and how each is turned. */
typedef struct {
    const LdgItemRow *items;
    const LdgObjectRow *objects;
    uint32_t first_item, layer;
    int32_t sines[2 * BATCH]; /* the sine and the cosine of each */
} Rows;

bool ldg_stamper_begin(LdgStamper *stamper, const LdgSource *source)
{
    const LdgMesher *mesher = stamper->projector->mesher;
    uint32_t count = ldg_source_count(source, LDG_TABLE_MODELS);
    stamper->stamps = ldg_allocate(mesher->allocator, count, sizeof(Stamp));
    for (uint32_t i = 0; stamper->stamps && i < count; i++) {
        Stamp *stamp = &stamper->stamps[i];
        const LdgModelRow *model = stamp->model = ldg_source_row(source, LDG_TABLE_MODELS, i);
        ldg_model_row_box(model, stamp->box);
        ldg_model_row_uvs(model, mesher->filter, stamp->uvs);
        if (model->point_count > 0)
            stamp->outline = ldg_source_row(source, LDG_TABLE_MODEL_POINTS, model->first_point);
        stamp->is_plain =
            !ldg_model_row_is_animated(model) && model->size.x % 2 == 0 && model->size.y % 2 == 0 &&
            model->point_count <= LDG_MAX_PIECE_POINTS &&
            (model->picture < 0 ? !stamp->outline : model->scaling == LDG_ROW_STRETCH);
    }
    return stamper->stamps != NULL;
}

void ldg_stamper_release(LdgStamper *stamper)
{
    ldg_release(stamper->projector->mesher->allocator, stamper->stamps);
}

static bool may_have_decals(LdgProjector *projector, const LdgModelRow *model,
                            const LdgTransform *transform)
{
    if (projector->decals.count == 0 || projector->work < 0)
        return false;
    int64_t reach = ldg_object_reach(model, transform) / LDG_SCALE_ONE + LDG_PIXEL;
    LdgBox near = ldg_box_between(transform->position, transform->position);
    return reach > LDG_WORLD_EXTENT ||
           ldg_box_tree_search(&projector->tree,
                               ldg_box_grow(near, (LdgFixed)reach, (LdgFixed)reach), &(uint32_t){0},
                               &projector->work) != LDG_NO_INDEX;
}

static bool is_plain(const LdgStamper *stamper, const Rows *rows, uint32_t index)
{
    const LdgItemRow *item = &rows->items[index];
    if (item->type != LDG_ROW_OBJECT || item->receive_count > 0 || item->stroke_count > 0 ||
        item->moves)
        return false;
    const Stamp *stamp = &stamper->stamps[rows->objects[index].model];
    return stamp->is_plain && !may_have_decals(stamper->projector, stamp->model, &item->transform);
}

static void place(const Rows *rows, uint32_t index, const LdgPoint *points, uint32_t count,
                  LdgPoint *placed)
{
    const LdgTransform transform = rows->items[index].transform;
    int64_t sine = rows->sines[2 * (size_t)index], cosine = rows->sines[2 * (size_t)index + 1];
    for (uint32_t i = 0; i < count; i++) {
        LdgWidePoint point = ldg_turn_point(ldg_scale_point(&transform, points[i]), sine, cosine);
        placed[i] = (LdgPoint){(LdgFixed)(point.x + transform.position.x),
                               (LdgFixed)(point.y + transform.position.y)};
    }
}

/* The mesher has room for it. No branch asks whether it is mirrored, as none would be foreseen. */
static void add_mesh(LdgMesher *mesher, const Stamp *stamp, LdgId id, LdgColor tint,
                     const LdgParallelogram *quad)
{
    LdgVertex *vertices = (LdgVertex *)mesher->vertices->data + mesher->vertices->count;
    LdgColor color = ldg_multiply_colors(stamp->model->color, tint);
    int is_mirrored = quad->turn < 0;
    const int places[4][2] = {{0, 3},
                              {1 + is_mirrored, 1 + is_mirrored},
                              {2 - is_mirrored, 4 + is_mirrored},
                              {5 - is_mirrored, 5 - is_mirrored}};
    for (int i = 0; i < 4; i++)
        vertices[places[i][0]] = vertices[places[i][1]] =
            (LdgVertex){(float)((double)quad->corners[i].x / LDG_PIXEL),
                        (float)((double)quad->corners[i].y / LDG_PIXEL), (float)stamp->uvs[i].u,
                        (float)stamp->uvs[i].v, color};
    mesher->vertices->count += 6;
    ((LdgMesh *)mesher->meshes->data)[mesher->meshes->count++] = (LdgMesh){
        .item = id,
        .bounds = quad->bounds,
        .vertex_count = 6,
        .picture = (uint32_t)stamp->model->picture,
    };
}

/* Rounding is symmetric, so two corners give the other two. */
static void place_box(const Rows *rows, uint32_t index, const Stamp *stamp, LdgParallelogram *quad)
{
    LdgPoint middle = rows->items[index].transform.position, *corners = quad->corners;
    place(rows, index, stamp->box, 2, corners);
    for (int i = 0; i < 2; i++)
        corners[i + 2] = (LdgPoint){2 * middle.x - corners[i].x, 2 * middle.y - corners[i].y};
    quad->turn = ldg_turn(middle, corners[0], corners[1]);
    quad->bounds =
        ldg_box_grow((LdgBox){middle.x, middle.y, middle.x, middle.y},
                     ldg_max(ldg_abs(corners[0].x - middle.x), ldg_abs(corners[1].x - middle.x)),
                     ldg_max(ldg_abs(corners[0].y - middle.y), ldg_abs(corners[1].y - middle.y)));
}

static bool add_object(LdgStamper *stamper, const Rows *rows, uint32_t index, LdgBatch *batch)
{
    const LdgItemRow *item = &rows->items[index];
    const LdgObjectRow *object = &rows->objects[index];
    const Stamp *stamp = &stamper->stamps[object->model];
    LdgCollision collision =
        batch->collides ? ldg_object_row_collision(object, stamp->model) : LDG_COLLISION_NONE;
    LdgParallelogram quad;
    place_box(rows, index, stamp, &quad);
    if (quad.turn != 0) {
        add_mesh(stamper->projector->mesher, stamp, item->id, object->tint, &quad);
        batch->bounds = ldg_box_union(batch->bounds, quad.bounds);
    }
    uint32_t number = rows->first_item + index;
    ldg_catalog_set(stamper->catalog, number, item, rows->layer, collision, quad.bounds)
        ->definition = 1 + object->model;
    if (!batch->world || collision == LDG_COLLISION_NONE)
        return true;
    if (!stamp->outline)
        return ldg_world_add_parallelogram(batch->world, item->id, number, collision, &quad);
    LdgPoint outline[LDG_MAX_PIECE_POINTS];
    place(rows, index, stamp->outline, stamp->model->point_count, outline);
    return ldg_world_add(batch->world, item->id, number, collision, outline,
                         stamp->model->point_count);
}

static bool make_room(LdgArray *array, const LdgAllocator *allocator, uint32_t count, size_t size)
{
    bool has_room = ldg_array_extend(array, allocator, count, size) != NULL;
    array->count -= has_room ? count : 0;
    return has_room;
}

bool ldg_stamper_add(LdgStamper *stamper, LdgWalk *walk, LdgBatch *batch)
{
    Rows rows;
    rows.first_item = walk->next[LDG_TABLE_ITEMS];
    rows.layer = walk->next[LDG_TABLE_LAYERS] - 1;
    rows.items = ldg_walk_take(walk, LDG_TABLE_ITEMS, 0);
    rows.objects = ldg_walk_take(walk, LDG_TABLE_OBJECTS, 0);
    uint32_t count = 0;
    for (; count < batch->count && count < BATCH && is_plain(stamper, &rows, count); count++) {
        rows.sines[2 * (size_t)count] = rows.items[count].transform.rotation;
        rows.sines[2 * (size_t)count + 1] = ldg_complement(rows.items[count].transform.rotation);
    }
    ldg_take_sines(rows.sines, 2 * count);
    batch->count = count;
    walk->next[LDG_TABLE_ITEMS] += count;
    walk->next[LDG_TABLE_OBJECTS] += count;
    LdgMesher *mesher = stamper->projector->mesher;
    bool is_sound = make_room(mesher->meshes, mesher->allocator, count, sizeof(LdgMesh)) &&
                    make_room(mesher->vertices, mesher->allocator, 6 * count, sizeof(LdgVertex));
    for (uint32_t i = 0; is_sound && i < count; i++)
        is_sound = add_object(stamper, &rows, i, batch);
    return is_sound;
}
