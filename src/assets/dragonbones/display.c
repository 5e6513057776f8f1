#include "display.h"

#include "atlas.h"
#include "messages.h"
#include "pose_math.h"
#include "rig_rest.h"
#include "rig_rows.h"

#include <math.h>

#define WHITE 0xffffffff
#define MISSING_COLOR 0xff00ff80
#define BIND_SIZE 7 /* a bone's number and its matrix */

static LdgDbMatrix read_matrix(LdgDbReader *reader, const cJSON *display)
{
    double values[LDG_CHANNEL_COUNT];
    ldg_db_read_transform(reader, display, values);
    double x_axis = values[LDG_CHANNEL_ROTATION] * G_PI / 180;
    double y_axis = x_axis + values[LDG_CHANNEL_SKEW] * G_PI / 180;
    double wide = values[LDG_CHANNEL_SCALE_X], tall = values[LDG_CHANNEL_SCALE_Y];
    return (LdgDbMatrix){wide * cos(x_axis), wide * sin(x_axis),    -tall * sin(y_axis),
                         tall * cos(y_axis), values[LDG_CHANNEL_X], values[LDG_CHANNEL_Y]};
}

static LdgDbMatrix matrix_at(const GArray *numbers, guint first)
{
    const double *m = &g_array_index(numbers, double, first);
    return (LdgDbMatrix){m[0], m[1], m[2], m[3], m[4], m[5]};
}

static void apply(LdgDbMatrix m, double *x, double *y)
{
    double u = *x, v = *y;
    *x = m.a * u + m.c * v + m.x;
    *y = m.b * u + m.d * v + m.y;
}

static LdgDbMatrix compose(LdgDbMatrix outer, LdgDbMatrix inner)
{
    apply(outer, &inner.x, &inner.y);
    outer.x = outer.y = 0;
    apply(outer, &inner.a, &inner.b);
    apply(outer, &inner.c, &inner.d);
    return inner;
}

/* `inner`, and then the inverse of `outer`. One that is flat leaves nothing of it. */
static LdgDbMatrix within(LdgDbMatrix outer, LdgDbMatrix inner)
{
    double area = outer.a * outer.d - outer.b * outer.c, by = fabs(area) > 1e-12 ? 1 / area : 0;
    LdgDbMatrix undo = {outer.d * by, -outer.b * by, -outer.c * by, outer.a * by, 0, 0};
    inner.x -= outer.x;
    inner.y -= outer.y;
    return compose(undo, inner);
}

static LdgRigFrame *add_frame(LdgDbReader *reader, LdgDbDisplay *display, LdgDbImage image)
{
    ldg_db_limit(reader, display->json, reader->rig->frames->len + 1, LDG_MAX_BAKED_FRAMES,
                 _("there are more than %s images and meshes"));
    display->frame = reader->rig->frames->len;
    LdgRigFrame *frame = ldg_rig_add_frame(reader->rig, display->name);
    image.frame.name = frame->name;
    *frame = image.frame;
    frame->vertices = g_array_new(FALSE, FALSE, sizeof(LdgRigVertex));
    frame->triangles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return frame;
}

static LdgDbImage find_image(LdgDbReader *reader, const LdgDbDisplay *display)
{
    return ldg_db_atlas_find(reader, display->json,
                             ldg_db_text(reader, display->json, "path", display->name));
}

static void add_vertex(LdgRigFrame *frame, LdgDbMatrix matrix, LdgRigVertex vertex)
{
    apply(matrix, &vertex.x, &vertex.y);
    vertex.color = frame->picture == LDG_NO_INDEX ? MISSING_COLOR : WHITE;
    g_array_append_val(frame->vertices, vertex);
}

void ldg_db_add_image(LdgDbReader *reader, const LdgDbSlot *slot, LdgDbDisplay *display)
{
    static const uint32_t CORNERS[] = {0, 1, 2, 0, 2, 3};
    LdgDbImage image = find_image(reader, display);
    if (image.frame.width == 0 || image.frame.height == 0) /* trimmed away to nothing */
        return;
    LdgRigFrame *frame = add_frame(reader, display, image);
    const cJSON *pivot = ldg_db_typed(reader, display->json, "pivot", cJSON_Object);
    double middle = pivot ? 0 : 0.5;
    double left = frame->left - frame->full_width * ldg_db_number(reader, pivot, "x", middle);
    double top = frame->top - frame->full_height * ldg_db_number(reader, pivot, "y", middle);

    LdgDbMatrix matrix = read_matrix(reader, display->json);
    for (int i = 0; i < 4; i++) {
        double u = i == 1 || i == 2, v = i >= 2;
        add_vertex(frame, matrix,
                   (LdgRigVertex){.x = (left + u * frame->width) / image.scale,
                                  .y = (top + v * frame->height) / image.scale,
                                  .u = u,
                                  .v = v});
    }
    g_array_append_vals(frame->triangles, CORNERS, G_N_ELEMENTS(CORNERS));
    if (slot->adds)
        g_array_append_val(reader->glows, display->frame);
}

/* The display that has the shape: this one, or the one that it shares. Its own slot is first. */
static const cJSON *find_shape(LdgDbReader *reader, const LdgDbArmature *armature,
                               const LdgDbSlot *slot, const cJSON *display)
{
    const char *name = ldg_db_text(reader, display, "share", NULL);
    if (!name)
        return display;
    const char *skin = ldg_db_text(reader, display, "skin", LDG_DB_DEFAULT_SKIN);
    const cJSON *found = NULL;
    LDG_DB_EACH (outfit, reader, g_hash_table_lookup(armature->skins, skin), "slot")
        LDG_DB_EACH (other, reader, outfit, "display")
            if (g_str_equal(ldg_db_text(reader, other, "name", ""), name) &&
                ldg_db_member(other, "vertices") &&
                (!found || g_str_equal(ldg_db_text(reader, outfit, "name", ""), slot->name)))
                found = other;
    if (!found)
        ldg_db_fail(reader, display, _("there is no mesh \"%s\" to share"), name);
    return found;
}

static bool is_index(double number, guint count)
{
    return number >= 0 && number < count && number == floor(number);
}

static void read_triangles(LdgDbReader *reader, const cJSON *shape, LdgRigFrame *frame)
{
    g_autoptr(GArray) corners = ldg_db_dup_numbers(reader, shape, "triangles", 3);
    for (guint i = 0; i < corners->len; i++) {
        double number = g_array_index(corners, double, i);
        if (!is_index(number, frame->vertices->len)) {
            ldg_db_fail(reader, ldg_db_member(shape, "triangles"),
                        _("a triangle has a corner that mesh \"%s\" lacks"), frame->name);
            return;
        }
        uint32_t corner = (uint32_t)number;
        g_array_append_val(frame->triangles, corner);
    }
}

/* For each bone, what takes the mesh's vertices to its space. One that is not bound has NaN. */
static LdgDbMatrix *dup_binds(LdgDbReader *reader, const cJSON *shape, LdgDbMatrix slot_pose,
                              guint bone_count)
{
    g_autoptr(GArray) poses = ldg_db_dup_numbers(reader, shape, "bonePose", BIND_SIZE);
    LdgDbMatrix *binds = g_new0(LdgDbMatrix, bone_count + 1);
    ldg_db_spend(reader, shape, bone_count / 16);
    for (guint i = 0; i < bone_count; i++)
        binds[i].a = nan("");
    for (guint i = 0; i < poses->len; i += BIND_SIZE)
        if (is_index(g_array_index(poses, double, i), bone_count))
            binds[(guint)g_array_index(poses, double, i)] =
                within(matrix_at(poses, i + 1), slot_pose);
    return binds;
}

/* For each vertex, the list has a count and then that many pairs of a bone and its weight. */
static bool add_weights(const LdgDbArmature *armature, const GArray *list, const GArray *points,
                        const LdgDbMatrix *binds, LdgRigFrame *frame)
{
    const double *at = (const double *)list->data, *end = at + list->len;
    for (guint i = 0; i < frame->vertices->len; i++) {
        if (at == end || !is_index(*at, LDG_MAX_BAKED_WEIGHTS + 1) || 2 * *at >= (double)(end - at))
            return false;
        uint32_t count = (uint32_t)*at++;
        g_array_index(frame->vertices, LdgRigVertex, i).weight_count = count;
        for (; count > 0; count--, at += 2) {
            if (!is_index(at[0], g_hash_table_size(armature->bones)) ||
                isnan(binds[(guint)at[0]].a))
                return false;
            LdgRigWeight weight = {armature->first_bone + (uint32_t)at[0], at[1],
                                   g_array_index(points, double, 2 * i),
                                   g_array_index(points, double, 2 * i + 1)};
            apply(binds[(guint)at[0]], &weight.x, &weight.y);
            g_array_append_val(frame->weights, weight);
        }
    }
    return at == end;
}

static LdgDbMatrix read_slot_pose(LdgDbReader *reader, const cJSON *shape)
{
    g_autoptr(GArray) numbers = ldg_db_dup_numbers(reader, shape, "slotPose", 6);
    return numbers->len ? matrix_at(numbers, 0) : (LdgDbMatrix){1, 0, 0, 1, 0, 0};
}

/* A rig without a rest pose is refused later, by its check. */
static LdgDbMatrix into_node(const LdgMatrix *rest, uint32_t node)
{
    if (!rest || node == LDG_NO_INDEX)
        return (LdgDbMatrix){1, 0, 0, 1, 0, 0};
    LdgMatrix m = ldg_matrix_invert(rest[node]);
    return (LdgDbMatrix){(double)m.a, (double)m.b, (double)m.c,
                         (double)m.d, (double)m.x, (double)m.y};
}

/* A skinned mesh is placed in the armature by its "slotPose", and not by its transform. */
static LdgDbMatrix place_skinned(LdgDbReader *reader, const LdgDbArmature *armature,
                                 const LdgDbSlot *slot, const cJSON *shape)
{
    g_autofree LdgMatrix *rest = ldg_rig_dup_rest_spaces(reader->rig, NULL);
    ldg_db_spend(reader, shape, 4 * (size_t)reader->rig->nodes->len);
    LdgDbMatrix in_rig = within(into_node(rest, armature->host), read_slot_pose(reader, shape));
    return compose(into_node(rest, slot->node), in_rig);
}

static void read_weights(LdgDbReader *reader, const LdgDbArmature *armature, const cJSON *shape,
                         const GArray *points, LdgRigFrame *frame)
{
    g_autoptr(GArray) list = ldg_db_dup_numbers(reader, shape, "weights", 1);
    g_autofree LdgDbMatrix *binds =
        dup_binds(reader, shape, read_slot_pose(reader, shape), g_hash_table_size(armature->bones));
    frame->weights = g_array_new(FALSE, FALSE, sizeof(LdgRigWeight));
    if (!list->len || !add_weights(armature, list, points, binds, frame))
        ldg_db_fail(reader, ldg_db_member(shape, "weights"),
                    _("the weights do not match the vertices and the \"bonePose\" of mesh \"%s\""),
                    frame->name);
}

void ldg_db_add_mesh(LdgDbReader *reader, const LdgDbArmature *armature, const LdgDbSlot *slot,
                     LdgDbDisplay *display)
{
    const cJSON *shape = find_shape(reader, armature, slot, display->json);
    g_autoptr(GArray) points = ldg_db_dup_numbers(reader, shape, "vertices", 2);
    g_autoptr(GArray) uvs = ldg_db_dup_numbers(reader, shape, "uvs", 2);
    if (uvs->len != points->len)
        ldg_db_fail(reader, shape, _("mesh \"%s\" does not have as many \"uvs\" as \"vertices\""),
                    display->name);
    if (ldg_db_member(display->json, "glueMeshes"))
        ldg_db_warn(reader, display->json, _("glue is not supported, so mesh \"%s\" moves alone"),
                    display->name);
    if (reader->failed || points->len == 0)
        return;

    bool is_weighted = cJSON_GetArraySize(ldg_db_typed(reader, shape, "weights", cJSON_Array)) > 0;
    LdgRigFrame *frame = add_frame(reader, display, find_image(reader, display));
    display->deform = is_weighted ? place_skinned(reader, armature, slot, shape)
                                  : read_matrix(reader, display->json);
    for (guint i = 0; i < points->len; i += 2) {
        const double *point = &g_array_index(points, double, i),
                     *uv = &g_array_index(uvs, double, i);
        add_vertex(frame, display->deform,
                   (LdgRigVertex){.x = point[0], .y = point[1], .u = uv[0], .v = uv[1]});
    }
    read_triangles(reader, shape, frame);
    if (is_weighted)
        read_weights(reader, armature, shape, points, frame);
}

bool ldg_db_follows_deform(LdgDbReader *reader, const LdgDbDisplay *display, const char *skin,
                           const char *mesh)
{
    const cJSON *json = display->json;
    const char *shared = ldg_db_text(reader, json, "share", NULL);
    if (display->frame == LDG_NO_INDEX || (!shared && !ldg_db_member(json, "vertices")))
        return false;
    if (g_str_equal(display->name, mesh) && g_str_equal(display->skin, skin))
        return true;
    return shared && g_str_equal(shared, mesh) &&
           g_str_equal(ldg_db_text(reader, json, "skin", LDG_DB_DEFAULT_SKIN), skin) &&
           ldg_db_switch(reader, json, "inheritDeform",
                         ldg_db_switch(reader, json, "inheritFFD", true));
}
