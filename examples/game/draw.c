#include "game.h"

#include <math.h>

static LdgFixed fixed(float px)
{
    return (LdgFixed)(SDL_clamp(px, -2e6f, 2e6f) * LDG_PIXEL);
}

static LdgBox box_of(const View *view)
{
    return (LdgBox){fixed(view->left), fixed(view->top), fixed(view->right), fixed(view->bottom)};
}

static bool shows(const View *view, LdgBox box)
{
    return pixels(box.right) >= view->left && pixels(box.left) <= view->right &&
           pixels(box.bottom) >= view->top && pixels(box.top) <= view->bottom;
}

/* With a `parallax` of 1 it is the camera's. */
static View view_of(const Game *game, LdgScale parallax_x, LdgScale parallax_y, LdgColor tint)
{
    int width, height;
    SDL_GetRendererOutputSize(game->renderer, &width, &height);
    float scale = (float)SDL_max(height, 1) / VIEW_HEIGHT, across = (float)width / scale;
    float left = game->camera.x * (float)parallax_x / LDG_SCALE_ONE - across / 2;
    float top = game->camera.y * (float)parallax_y / LDG_SCALE_ONE - VIEW_HEIGHT / 2.0f;
    return (View){left, top, left + across, top + VIEW_HEIGHT, scale, tint};
}

static void draw_box(const Game *game, const View *view, SDL_FRect box, LdgColor top,
                     LdgColor bottom)
{
    LdgVertex a = {box.x, box.y, 0, 0, top}, b = {box.x + box.w, box.y, 0, 0, top};
    LdgVertex c = {b.x, box.y + box.h, 0, 0, bottom}, d = {a.x, c.y, 0, 0, bottom};
    LdgVertex corners[] = {a, b, c, a, c, d};
    draw_mesh(game, view,
              &(LdgMesh){.vertices = corners, .vertex_count = 6, .picture = LDG_NO_INDEX});
}

static void draw_background(const Game *game, const View *view)
{
    const LdgBackground *sky = &game->stage.contents->background;
    float top = pixels(sky->top), bottom = pixels(sky->bottom);
    float rows[] = {fminf(view->top, top), top, bottom, fmaxf(view->bottom, bottom)};
    LdgColor colors[] = {sky->top_color, sky->top_color, sky->bottom_color, sky->bottom_color};
    for (int i = 0; i < 3; i++)
        draw_box(game, view,
                 (SDL_FRect){view->left, rows[i], view->right - view->left, rows[i + 1] - rows[i]},
                 colors[i], colors[i + 1]);
}

static void draw_pose(const Game *game, const View *view, const LdgPose *pose)
{
    const Stage *stage = &game->stage;
    uint32_t count = pose ? ldg_pose_meshes(pose, stage->meshes, stage->vertices) : 0;
    for (uint32_t i = 0; i < count; i++)
        draw_mesh(game, view, &stage->meshes[i]);
}

static void draw_person(const Game *game, const View *view, const Person *person)
{
    const Stage *stage = &game->stage;
    View faded = *view;
    if (person->role == PLAYS && stage->grace / 8 % 2)
        faded.tint = 0xffffff3f;
    draw_pose(game, &faded,
              ldg_avatar_pose(&person->avatar, stage->scene, &person->character, stage->pose));
    LdgImprint puffs[LDG_MAX_PUFFS];
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    uint32_t count = ldg_trail_puffs(&person->avatar.trail, stage->level, puffs);
    for (uint32_t i = 0; i < count; i++) {
        LdgMesh mesh = ldg_puff_mesh(stage->level, &puffs[i], vertices);
        draw_mesh(game, view, &mesh);
    }
    LdgPoint feet = person->avatar.body.position;
    float x = pixels(feet.x) - 2, y = pixels(feet.y - person->character.movement.height);
    if (person->role == CHASES) { /* an exclamation mark */
        draw_box(game, view, (SDL_FRect){x, y - 30, 4, 12}, 0xffe040ff, 0xff7020ff);
        draw_box(game, view, (SDL_FRect){x, y - 15, 4, 4}, 0xff7020ff, 0xff7020ff);
    } else if (person->role == PLAYS) { /* a pointer */
        LdgVertex corners[] = {{x - 3, y - 18, 0, 0, 0x80ff90ff},
                               {x + 7, y - 18, 0, 0, 0x80ff90ff},
                               {x + 2, y - 11, 0, 0, 0x20c050ff}};
        draw_mesh(game, view,
                  &(LdgMesh){.vertices = corners, .vertex_count = 3, .picture = LDG_NO_INDEX});
    }
}

/* Makes the triangles of the prints in view, for as long as there is room. */
static void gather_prints(const Stage *stage, const View *view, Prints *all)
{
    all->count = all->vertex_count = 0;
    for (const Person *who = stage->people; who < stage->people + stage->person_count; who++) {
        if (!stage->contents->layers[who->character.layer].visible)
            continue;
        LdgImprint prints[LDG_MAX_PRINTS];
        uint32_t count = ldg_trail_prints(&who->avatar.trail, stage->level, prints);
        for (uint32_t i = 0; i < count; i++) {
            if (!shows(view, ldg_print_bounds(stage->level, &prints[i])) ||
                all->count + LDG_PRINT_MESHES > SDL_arraysize(all->parts) ||
                all->vertex_count + LDG_IMPRINT_VERTICES > SDL_arraysize(all->vertices))
                continue;
            uint32_t parts = ldg_print_meshes(stage->level, &prints[i], all->parts + all->count,
                                              all->vertices + all->vertex_count);
            while (parts-- > 0)
                all->vertex_count += all->parts[all->count++].mesh.vertex_count;
        }
    }
}

/* Draws those that lie just before the layer's mesh number `place`, and returns the next place that
 * has any. */
static uint32_t draw_prints(const Game *game, const View *view, uint32_t layer, uint32_t place)
{
    const Prints *all = game->stage.prints;
    uint32_t next = LDG_NO_INDEX;
    for (const LdgPrintMesh *part = all->parts; part < all->parts + all->count; part++) {
        if (part->layer == layer && part->place == place)
            draw_mesh(game, view, &part->mesh);
        else if (part->layer == layer && part->place > place)
            next = SDL_min(next, part->place);
    }
    return next;
}

static void draw_layer(const Game *game, const View *view, uint32_t index)
{
    const Stage *stage = &game->stage;
    const LdgLayer *layer = &stage->contents->layers[index];
    uint32_t count =
        ldg_level_find_meshes(stage->level, index, box_of(view), stage->found, layer->mesh_count);
    uint32_t prints = 0;
    for (uint32_t i = 0; i < count; i++) {
        while (prints <= stage->found[i])
            prints = draw_prints(game, view, index, prints);
        const LdgMesh *mesh = &layer->meshes[stage->found[i]];
        const LdgAnimatedObject *object =
            mesh->is_still ? &stage->contents->animated_objects[mesh->object] : NULL;
        if (!object)
            draw_mesh(game, view, mesh);
        else if (stage->found[i] == object->first_mesh)
            draw_pose(game, view, ldg_animated_object_pose(object, game->tick, stage->pose));
    }
    while (prints != LDG_NO_INDEX)
        prints = draw_prints(game, view, index, prints);
}

void draw_game(const Game *game)
{
    const Stage *stage = &game->stage;
    SDL_SetRenderDrawColor(game->renderer, 48, 52, 60, 255); /* for a level with no background */
    SDL_RenderClear(game->renderer);
    View camera = view_of(game, LDG_SCALE_ONE, LDG_SCALE_ONE, 0xffffffff);
    gather_prints(stage, &camera, stage->prints);
    draw_background(game, &camera);
    for (uint32_t i = 0; i < stage->contents->layer_count; i++) {
        const LdgLayer *layer = &stage->contents->layers[i];
        if (!layer->visible)
            continue;
        View view = view_of(game, layer->parallax_x, layer->parallax_y, layer->tint);
        draw_layer(game, &view, i);
        /* Characters take neither its tint nor its parallax. */
        for (uint32_t j = 0; j < stage->person_count; j++)
            if (stage->people[j].character.layer == i)
                draw_person(game, &camera, &stage->people[j]);
    }
}
