#include "scene.h"

#include "fixed.h"
#include "imprints.h"
#include "likeness.h"

#include <math.h>

#define MOST_RETIMING 0.25

/* Layers are drawn together where they can be, so that no seam shows between two of them. */
static bool ends_batch(const LdgContents *contents, uint32_t index)
{
    const LdgLayer *layer = &contents->layers[index];
    if (index + 1 == contents->layer_count || layer[1].parallax_x != layer->parallax_x ||
        layer[1].parallax_y != layer->parallax_y)
        return true;
    for (uint32_t i = 0; i < contents->character_count; i++)
        if (contents->characters[i].layer == index)
            return true;
    return false;
}

int64_t ldg_staged_tick(const LdgStaging *staging, const LdgAnimatedObject *object)
{
    LdgTime duration = object->clip == LDG_NO_INDEX
                           ? 0
                           : ldg_animation_clip(object->animation, object->clip).duration;
    if (staging->loop_ticks == 0 || duration == 0)
        return staging->tick;
    double rounds = (double)staging->loop_ticks * LDG_SECOND / LDG_TICKS_PER_SECOND / duration;
    double speed = round(rounds) / rounds;
    if (fabs(speed - 1) > MOST_RETIMING)
        return staging->tick;
    return staging->loop_start + llround((double)(staging->tick - staging->loop_start) * speed);
}

const LdgSequence *ldg_find_object_sequence(const LdgLevel *level, const LdgAnimatedObject *object)
{
    const LdgLayer *layer = &ldg_level_contents(level)->layers[object->layer];
    if (object->first_mesh >= layer->mesh_count || !layer->meshes[object->first_mesh].moves)
        return NULL;
    return ldg_find_mesh_sequence(level, object->layer, object->first_mesh);
}

bool ldg_is_staged(const LdgStaging *staging, const LdgLevel *level, const LdgCharacter *character)
{
    return (!staging->alone || staging->alone == character) &&
           ldg_level_contents(level)->layers[character->layer].visible;
}

/* What of the level an image shows. */
static LdgBox find_shown(cairo_surface_t *image, LdgView view)
{
    return ldg_box_in_view(view, (LdgArea){0, 0, cairo_image_surface_get_width(image),
                                           cairo_image_surface_get_height(image)});
}

static GArray *list_prints(const LdgLevel *level, LdgPictures *pictures, const LdgStaging *staging,
                           LdgBox shown)
{
    const LdgContents *contents = ldg_level_contents(level);
    GArray *insets = ldg_insets_new();
    for (uint32_t i = 0; i < contents->character_count; i++)
        if (ldg_is_staged(staging, level, &contents->characters[i]))
            ldg_insets_add_prints(insets, level, pictures, &contents->characters[i], staging->tick,
                                  shown);
    ldg_insets_sort(insets);
    return insets;
}

/* One that never meets `shown` is left as it was placed, which is out of view too. */
static LdgShift *list_shifts(const LdgLevel *level, int64_t tick, LdgBox shown)
{
    uint32_t count;
    const LdgSequence *sequences = ldg_level_sequences(level, &count);
    LdgShift *shifts = g_new(LdgShift, count);
    for (uint32_t i = 0; i < count; i++)
        shifts[i] = ldg_sequence_shift(
            ldg_boxes_meet(sequences[i].bounds, shown) ? &sequences[i] : NULL, tick);
    return shifts;
}

static void draw_batch(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                       uint32_t first, uint32_t last, const LdgStaging *staging,
                       const GArray *prints, LdgView view)
{
    const LdgContents *contents = ldg_level_contents(level);
    LdgBox shown = find_shown(image, view);
    g_autofree LdgMeshRun *poses = g_new0(LdgMeshRun, contents->animated_object_count);
    g_autoptr(GPtrArray) puppets = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_puppet_free);
    for (uint32_t i = 0; i < contents->animated_object_count; i++) {
        const LdgAnimatedObject *object = &contents->animated_objects[i];
        if (object->layer < first || object->layer > last)
            continue;
        const LdgSequence *sequence = ldg_find_object_sequence(level, object);
        if (!ldg_boxes_meet(sequence ? sequence->bounds : object->bounds, shown))
            continue;
        LdgPuppet *puppet =
            ldg_puppet_of_object(object, ldg_staged_tick(staging, object), pictures);
        g_ptr_array_add(puppets, puppet);
        poses[i] = (LdgMeshRun){puppet->meshes, puppet->mesh_count};
    }
    g_autofree LdgShift *shifts = list_shifts(level, staging->tick, shown);
    LdgLayerLife life = {poses, (const LdgInset *)prints->data, prints->len, shifts};
    ldg_draw_posed_layers(image, level, pictures, first, last + 1 - first, life, view);
}

static void draw_characters(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                            uint32_t layer, const LdgStaging *staging, LdgView view)
{
    const LdgContents *contents = ldg_level_contents(level);
    cairo_t *cr = cairo_create(image);
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgCharacter *character = &contents->characters[i];
        if (character->layer != layer || !ldg_is_staged(staging, level, character))
            continue;
        ldg_draw_character(cr, level, pictures, character, staging->tick, view);
        ldg_draw_puffs(cr, level, pictures, character, staging->tick, view);
    }
    cairo_destroy(cr);
}

static LdgVector find_camera(cairo_surface_t *image, LdgView view)
{
    return ldg_view_to_world(view, (LdgVector){cairo_image_surface_get_width(image) / 2.0,
                                               cairo_image_surface_get_height(image) / 2.0});
}

static void draw(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                 const LdgStaging *staging, LdgView view, LdgVector camera)
{
    const LdgContents *contents = ldg_level_contents(level);
    g_autoptr(GArray) prints = list_prints(level, pictures, staging, find_shown(image, view));
    ldg_draw_background(image, &contents->background, view);
    for (uint32_t first = 0, last = 0; last < contents->layer_count; last++) {
        if (!ends_batch(contents, last))
            continue;
        const LdgLayer *layer = &contents->layers[last];
        draw_batch(image, level, pictures, first, last, staging, prints,
                   ldg_layer_view(layer, view, camera));
        draw_characters(image, level, pictures, last, staging, view);
        first = last + 1;
    }
}

void ldg_draw_staged_scene(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                           const LdgStaging *staging, LdgView view)
{
    draw(image, level, pictures, staging, view, find_camera(image, view));
}

void ldg_redraw_staged_part(cairo_surface_t *image, cairo_rectangle_int_t part,
                            const LdgLevel *level, LdgPictures *pictures, const LdgStaging *staging,
                            LdgView view)
{
    cairo_surface_t *patch =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, part.width, part.height);
    LdgView own = {ldg_view_to_world(view, (LdgVector){part.x, part.y}), view.scale};
    draw(patch, level, pictures, staging, own, find_camera(image, view));

    cairo_t *cr = cairo_create(image);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_surface(cr, patch, part.x, part.y);
    cairo_rectangle(cr, part.x, part.y, part.width, part.height);
    cairo_fill(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(patch);
}

void ldg_draw_scene(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                    int64_t tick, LdgView view)
{
    ldg_draw_staged_scene(image, level, pictures, &(LdgStaging){.tick = tick}, view);
}
