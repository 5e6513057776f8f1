#include "game.h"

static View view_of(const Game *game, LdgScale parallax_x, LdgScale parallax_y, LdgColor tint)
{
    return (View){game->camera.x * (float)parallax_x / LDG_SCALE_ONE - VIEW_WIDTH / 2.0f,
                  game->camera.y * (float)parallax_y / LDG_SCALE_ONE - VIEW_HEIGHT / 2.0f, tint,
                  ldg_sequence_shift(NULL, 0)};
}

static void draw_box(const Game *game, View view, SDL_FRect box, LdgColor top, LdgColor bottom)
{
    LdgVertex a = {box.x, box.y, 0, 0, top}, b = {box.x + box.w, box.y, 0, 0, top};
    LdgVertex c = {b.x, box.y + box.h, 0, 0, bottom}, d = {a.x, c.y, 0, 0, bottom};
    LdgVertex corners[] = {a, b, c, a, c, d};
    draw_mesh(game, view,
              (LdgMesh){.vertices = corners, .vertex_count = 6, .picture = LDG_NO_INDEX});
}

static void draw_background(const Game *game, View view)
{
    const LdgBackground *sky = &game->stage.contents->background;
    float top = pixels(sky->top), bottom = pixels(sky->bottom);
    float rows[] = {SDL_min(view.top, top), top, bottom, SDL_max(view.top + VIEW_HEIGHT, bottom)};
    LdgColor colors[] = {sky->top_color, sky->top_color, sky->bottom_color, sky->bottom_color};
    for (int i = 0; i < 3; i++)
        draw_box(game, view, (SDL_FRect){view.left, rows[i], VIEW_WIDTH, rows[i + 1] - rows[i]},
                 colors[i], colors[i + 1]);
}

static void draw_pose(const Game *game, View view, const LdgPose *pose)
{
    uint32_t count = pose ? ldg_pose_meshes(pose, game->stage.meshes, game->stage.vertices) : 0;
    for (uint32_t i = 0; i < count; i++)
        draw_mesh(game, view, game->stage.meshes[i]);
}

/* For a huge level, ldg_level_find_meshes() is quicker than to ask this of each mesh. */
static bool shows(View view, LdgBox box)
{
    return pixels(box.right) >= view.left && pixels(box.left) <= view.left + VIEW_WIDTH &&
           pixels(box.bottom) >= view.top && pixels(box.top) <= view.top + VIEW_HEIGHT;
}

static void draw_layer(const Game *game, View view, uint32_t index)
{
    const Stage *stage = &game->stage;
    const LdgLayer *layer = &stage->contents->layers[index];
    for (uint32_t i = 0; i < layer->mesh_count; i++) {
        const LdgMesh *mesh = &layer->meshes[i];
        if (!mesh->moves && !shows(view, mesh->bounds))
            continue;
        uint32_t item = ldg_level_item_number(stage->level, mesh->item);
        if (ldg_scene_is_off(stage->scene, item)) /* an open door */
            continue;
        view.shift = ldg_sequence_shift(ldg_item_sequence(stage->level, item), game->tick);
        const LdgAnimatedObject *object =
            mesh->is_still ? &stage->contents->animated_objects[mesh->object] : NULL;
        if (!object)
            draw_mesh(game, view, *mesh);
        else if (i == object->first_mesh)
            draw_pose(game, view, ldg_animated_object_pose(object, game->tick, stage->pose));
    }
}

static void draw_prints(const Game *game, View view, const Person *person, uint32_t layer)
{
    const LdgLevel *level = game->stage.level;
    LdgImprint prints[LDG_MAX_PRINTS];
    LdgPrintMesh parts[LDG_PRINT_MESHES];
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    for (uint32_t i = 0, count = ldg_trail_prints(&person->avatar.trail, level, prints); i < count;
         i++)
        if (ldg_level_item(level, prints[i].step.item).layer == layer)
            for (uint32_t j = ldg_print_meshes(level, &prints[i], parts, vertices); j-- > 0;)
                draw_mesh(game, view, parts[j].mesh);
}

static void draw_person(const Game *game, View view, const Person *person)
{
    const Stage *stage = &game->stage;
    if (person == stage->player && stage->unseen / 8 % 2)
        view.tint = 0xffffff3f;
    draw_pose(game, view,
              ldg_avatar_pose(&person->avatar, stage->scene, &person->character, stage->pose));
    LdgImprint puffs[LDG_MAX_PUFFS];
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    for (uint32_t i = ldg_trail_puffs(&person->avatar.trail, stage->level, puffs); i-- > 0;)
        draw_mesh(game, view, ldg_puff_mesh(stage->level, &puffs[i], vertices));
    LdgPoint feet = person->avatar.body.position;
    float x = pixels(feet.x) - 2, y = pixels(feet.y - person->character.movement.height);
    if (person->patience) { /* an exclamation mark */
        draw_box(game, view, (SDL_FRect){x, y - 30, 4, 12}, 0xffe040ff, 0xff7020ff);
        draw_box(game, view, (SDL_FRect){x, y - 15, 4, 4}, 0xff7020ff, 0xff7020ff);
    }
}

void draw_game(const Game *game)
{
    const Stage *stage = &game->stage;
    SDL_SetRenderDrawColor(game->renderer, 48, 52, 60, 255); /* for a level with no background */
    SDL_RenderClear(game->renderer);
    View camera = view_of(game, LDG_SCALE_ONE, LDG_SCALE_ONE, 0xffffffff);
    draw_background(game, camera);
    for (uint32_t i = 0; i < stage->contents->layer_count; i++) {
        const LdgLayer *layer = &stage->contents->layers[i];
        if (!layer->visible)
            continue;
        View view = view_of(game, layer->parallax_x, layer->parallax_y, layer->tint);
        draw_layer(game, view, i);
        for (uint32_t j = 0; j < stage->person_count; j++)
            draw_prints(game, view, &stage->people[j], i);
        for (uint32_t j = 0; j < stage->person_count; j++)
            if (stage->people[j].character.layer == i) /* with neither its tint nor its parallax */
                draw_person(game, camera, &stage->people[j]);
    }
}
