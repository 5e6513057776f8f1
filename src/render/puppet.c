#include "puppet.h"

#include "fixed.h"

#include <math.h>
#include <string.h>

#define CLIP_MOMENTS 48
#define BEFORE_WASH 0xff5a4aa0 /* warm for the past and cool for what comes, as animators know */
#define AFTER_WASH 0x35b8ffa0
#define NEAREST_SKIN_OPACITY 0.5

LdgPuppet *ldg_puppet_new(const LdgPose *pose, LdgPictures *pictures)
{
    const LdgAnimation *animation = ldg_pose_animation(pose);
    LdgRigInfo rig = ldg_animation_rig(animation);
    g_autofree LdgMesh *meshes = g_new(LdgMesh, rig.node_count);
    LdgVertex *vertices = g_new(LdgVertex, rig.most_vertices);
    uint32_t count = ldg_pose_meshes(pose, meshes, vertices), picture_count;
    const LdgPicture *files = ldg_animation_pictures(animation, &picture_count);

    LdgPuppet *puppet = g_malloc(sizeof *puppet + count * sizeof *puppet->meshes);
    *puppet = (LdgPuppet){.bounds = LDG_EMPTY_BOX, .vertices = vertices, .mesh_count = count};
    const LdgTexture *texture = NULL;
    for (uint32_t i = 0, latest = LDG_NO_INDEX; i < count; latest = meshes[i++].picture) {
        uint32_t picture = meshes[i].picture;
        if (pictures && picture != latest) /* most rigs have one atlas */
            texture =
                picture == LDG_NO_INDEX ? NULL : ldg_pictures_get(pictures, &files[picture], false);
        meshes[i].is_still = true;
        puppet->meshes[i] = (LdgTexturedMesh){meshes[i], texture};
        puppet->bounds = ldg_box_union(puppet->bounds, meshes[i].bounds);
    }
    return puppet;
}

void ldg_puppet_free(LdgPuppet *puppet)
{
    if (puppet)
        g_free(puppet->vertices);
    g_free(puppet);
}

bool ldg_puppets_match(const LdgPuppet *a, const LdgPuppet *b)
{
    bool match = a->mesh_count == b->mesh_count;
    for (uint32_t i = 0; match && i < a->mesh_count; i++) {
        const LdgMesh *one = &a->meshes[i].mesh, *other = &b->meshes[i].mesh;
        match = a->meshes[i].texture == b->meshes[i].texture &&
                one->vertex_count == other->vertex_count &&
                memcmp(one->vertices, other->vertices, one->vertex_count * sizeof(LdgVertex)) == 0;
    }
    return match;
}

void ldg_fill_puppet(cairo_surface_t *image, const LdgPuppet *puppet, LdgColor tint,
                     LdgFilter filter, LdgView view)
{
    g_autofree LdgTintedMesh *meshes = g_new(LdgTintedMesh, puppet->mesh_count);
    for (uint32_t i = 0; i < puppet->mesh_count; i++)
        meshes[i] = (LdgTintedMesh){&puppet->meshes[i], tint};
    ldg_draw_meshes(image, meshes, puppet->mesh_count, filter, view);
}

LdgPuppetLook ldg_default_look(LdgFilter filter, int density)
{
    return (LdgPuppetLook){.filter = filter, .density = density, .opacity = 1};
}

LdgPuppetLook ldg_onion_look(LdgPuppetLook look, int steps, int most)
{
    look.opacity *= NEAREST_SKIN_OPACITY * (most + 1 - ABS(steps)) / most;
    look.wash = steps < 0 ? BEFORE_WASH : AFTER_WASH;
    return look;
}

static void fill(cairo_surface_t *image, const LdgPuppet *puppet, LdgPuppetLook look, LdgView view)
{
    LdgFilter filter = LDG_FILTER_SMOOTH;
    for (uint32_t i = 0; i < puppet->mesh_count; i++)
        filter = puppet->meshes[i].texture ? look.filter : filter;
    ldg_fill_puppet(image, puppet, 0xffffffff, filter, view);
    if (look.wash == 0)
        return;
    cairo_t *cr = cairo_create(image);
    cairo_set_operator(cr, CAIRO_OPERATOR_ATOP);
    ldg_pen_set_color(cr, look.wash);
    cairo_paint(cr);
    cairo_destroy(cr);
}

static void cover(cairo_surface_t *image, cairo_surface_t *front, LdgVector corner)
{
    cairo_t *cr = cairo_create(image);
    cairo_set_operator(cr, CAIRO_OPERATOR_ATOP);
    cairo_set_source_surface(cr, front, -corner.x, -corner.y);
    cairo_paint(cr);
    cairo_destroy(cr);
}

void ldg_draw_puppet(cairo_t *cr, const LdgPuppet *puppet, LdgPuppetLook look, LdgView view)
{
    LdgArea clip = ldg_pen_area(cr, 0), area = ldg_view_from_box(view, puppet->bounds);
    LdgVector corner = {floor(fmax(clip.left, area.left)), floor(fmax(clip.top, area.top))};
    double width = ceil(fmin(clip.right, area.right)) - corner.x;
    double height = ceil(fmin(clip.bottom, area.bottom)) - corner.y;
    if (width <= 0 || height <= 0)
        return;
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)width * look.density, (int)height * look.density);
    fill(image, puppet, look,
         (LdgView){ldg_view_to_world(view, corner), view.scale * look.density});
    cairo_surface_set_device_scale(image, look.density, look.density);
    if (look.front)
        cover(image, look.front, corner);
    cairo_save(cr);
    cairo_set_source_surface(cr, image, corner.x, corner.y);
    cairo_paint_with_alpha(cr, look.opacity);
    cairo_restore(cr);
    cairo_surface_destroy(image);
}

void ldg_draw_pose(cairo_t *cr, const LdgPose *pose, LdgPictures *pictures, LdgPuppetLook look,
                   LdgView view)
{
    g_autoptr(LdgPuppet) puppet = ldg_puppet_new(pose, pictures);
    ldg_draw_puppet(cr, puppet, look, view);
}

LdgPuppet *ldg_puppet_of_object(const LdgAnimatedObject *object, int64_t tick,
                                LdgPictures *pictures)
{
    g_autofree void *memory = g_malloc(ldg_pose_size(object->animation));
    return ldg_puppet_new(ldg_animated_object_pose(object, tick, memory), pictures);
}

LdgPose *ldg_pose_clip(const LdgAnimation *animation, LdgPlacement placement, uint32_t clip,
                       LdgTime time)
{
    LdgPose *pose = ldg_pose_begin(g_malloc(ldg_pose_size(animation)), animation, placement);
    ldg_pose_play_ambient(pose, time);
    LdgPlay play = ldg_default_play(clip, time);
    ldg_pose_play(pose, &play, clip != LDG_NO_INDEX);
    ldg_pose_finish(pose);
    return pose;
}

LdgBox ldg_clip_bounds(const LdgAnimation *animation, LdgPlacement placement, uint32_t clip)
{
    int64_t duration = clip == LDG_NO_INDEX ? 0 : ldg_animation_clip(animation, clip).duration;
    LdgBox bounds = LDG_EMPTY_BOX;
    for (int i = 0; i <= (duration > 0 ? CLIP_MOMENTS : 0); i++) {
        g_autofree LdgPose *pose =
            ldg_pose_clip(animation, placement, clip, (LdgTime)(duration * i / CLIP_MOMENTS));
        g_autoptr(LdgPuppet) puppet = ldg_puppet_new(pose, NULL);
        bounds = ldg_box_union(bounds, puppet->bounds);
    }
    return bounds;
}
