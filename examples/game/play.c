#include "game.h"

static LdgPoint feet(const Person *person)
{
    return person->avatar.body.position;
}

static bool touches(const Person *person, LdgBox box)
{
    LdgPoint at = feet(person);
    LdgFixed half = person->character.movement.width / 2;
    return at.x - half <= box.right && box.left <= at.x + half && box.top <= at.y &&
           at.y - person->character.movement.height <= box.bottom;
}

/* The player keeps what it has found. */
static void restart(Stage *stage)
{
    Person *player = stage->player;
    ldg_avatar_place(&player->avatar, stage->scene, &player->character, player->character.position);
    stage->unseen = 2 * LDG_TICKS_PER_SECOND;
}

static void step_player(Game *game, Stage *stage, LdgPad pad)
{
    LdgAvatar *avatar = &stage->player->avatar;
    LdgCharacter *character = &stage->player->character;
    LdgInput input = ldg_controls_input(&game->controls, &avatar->mover, &avatar->body, pad);
    ldg_avatar_step_in(avatar, stage->level, character, stage->scene, input, stage->pose);
    const LdgPickup *pickup;
    while ((pickup = ldg_avatar_take_pickup(avatar, stage->level, character, stage->switched_off)))
        snprintf(game->news, sizeof game->news, "Found: %s", pickup->name);
    if (stage->goal && touches(stage->player, ldg_marker_area(stage->level, stage->goal))) {
        snprintf(game->news, sizeof game->news, "Finished in %.1f s",
                 (double)game->tick / LDG_TICKS_PER_SECOND);
        stage->goal = NULL;
    }
    stage->unseen -= stage->unseen > 0;
    if (avatar->body.events & LDG_EVENTS_HARMFUL ||
        avatar->body.position.y > stage->contents->bounds.bottom + 200 * LDG_PIXEL)
        restart(stage);
}

/* Without a target, a chase goes back to its lap and plays that. */
static void step_guard(Stage *stage, Person *guard, int64_t tick)
{
    const LdgCharacter *character = &guard->character;
    const Person *prey = stage->unseen ? NULL : stage->player;
    if (guard->chase.status == LDG_CHASE_NO_GRAPH || character->hovers) {
        ldg_avatar_patrol(&guard->avatar, stage->level, character, tick, stage->pose);
        return;
    }
    if (prey && ldg_character_sees(character, stage->scene, feet(guard), guard->avatar.facing,
                                   ldg_character_eye(&prey->character, feet(prey))))
        guard->patience = 3 * LDG_TICKS_PER_SECOND;
    guard->patience = prey ? SDL_max(guard->patience - 1, 0) : 0;
    if (prey && guard->patience)
        ldg_chase_toward(&guard->chase, feet(prey));
    else
        ldg_chase_return(&guard->chase);
    ldg_avatar_chase_in(&guard->avatar, stage->level, character, stage->scene, &guard->chase,
                        stage->search, stage->pose);
    LdgPoint eye = ldg_character_eye(character, feet(guard));
    if (prey && guard->patience && touches(prey, (LdgBox){eye.x, eye.y, eye.x, feet(guard).y}))
        restart(stage);
}

/* Gets a part of the way to a place, and keeps a view of that size on the level if it fits. */
static float follow(float from, float to, float size, LdgFixed low, LdgFixed high)
{
    float least = pixels(low) + size / 2, most = pixels(high) - size / 2;
    return least < most ? SDL_clamp(from + (to - from) / 10, least, most) : (least + most) / 2;
}

void play_tick(Game *game, LdgPad pad)
{
    Stage *stage = &game->stage;
    stage->scene.world = ldg_world_at(ldg_level_world(stage->level), ++game->tick, stage->world);
    for (Person *who = stage->people; who < stage->people + stage->person_count; who++)
        if (who != stage->player)
            step_guard(stage, who, game->tick);
    SDL_FPoint *camera = &game->camera;
    SDL_FPoint to = {camera->x + pixels(pad.across), camera->y + pixels(pad.down)};
    if (stage->player) {
        step_player(game, stage, pad);
        to = (SDL_FPoint){pixels(feet(stage->player).x), pixels(feet(stage->player).y) - 60};
    }
    LdgBox bounds = stage->contents->bounds;
    camera->x = follow(camera->x, to.x, VIEW_WIDTH, bounds.left, bounds.right);
    camera->y = follow(camera->y, to.y, VIEW_HEIGHT, bounds.top, bounds.bottom);
}

static Person *add_person(Game *game, const LdgCharacter *original)
{
    Stage *stage = &game->stage;
    Person *person = &stage->people[stage->person_count++];
    person->character = *original;
    if (original->sight.range == 0)
        person->character.sight = (LdgSight){180 * LDG_PIXEL, 70 * LDG_DEGREE};
    ldg_avatar_start(&person->avatar, stage->level, original, game->tick, NULL);
    if (!original->hovers)
        person->avatar.body = ldg_character_body(stage->level, original, game->tick);
    person->chase = ldg_chase_start(stage->level, original, game->tick);
    return person;
}

/* Items' numbers change with an edit, and their ids do not. */
static void take_pickups_again(Person *player, Stage *stage, const Stage *old)
{
    uint32_t count;
    const LdgPickup *pickups = ldg_level_pickups(old->level, &count);
    for (uint32_t i = 0; i < count; i++) {
        LdgId id = ldg_level_item(old->level, pickups[i].item).id;
        LdgItemInfo now = ldg_level_item(stage->level, ldg_level_item_number(stage->level, id));
        player->avatar.body.position = now.transform.position;
        if (now.id && ldg_scene_is_off(old->scene, pickups[i].item))
            ldg_avatar_take_pickup(&player->avatar, stage->level, &player->character,
                                   stage->switched_off);
    }
}

void play_start(Game *game, const Stage *old)
{
    Stage *stage = &game->stage;
    const LdgCharacter *characters = stage->contents->characters;
    stage->scene = (LdgScene){ldg_world_at(ldg_level_world(stage->level), game->tick, stage->world),
                              stage->switched_off};
    const char *goal = ldg_get_text(ldg_level_properties(stage->level), "goal", "goal");
    stage->goal = ldg_level_find_marker(stage->level, goal);
    bool can_chase = false;
    for (uint32_t i = 0; i < stage->contents->character_count; i++)
        can_chase |= add_person(game, &characters[i])->chase.status != LDG_CHASE_NO_GRAPH;
    if (!game->player_name || stage->person_count == 0)
        return;
    if (!can_chase)
        fputs("Nobody can chase: export the level with --paths\n", stderr);
    const LdgCharacter *named = ldg_level_find_character(stage->level, game->player_name);
    Person *player = stage->player =
        named ? &stage->people[named - characters] : add_person(game, characters);
    if (!named) { /* a pale twin of the first, away from the original */
        const LdgLap *lap = &characters->lap;
        player->character.name = game->player_name;
        player->character.color = 0xfff2b0ff;
        player->character.position =
            lap->stop_count ? lap->stops[lap->stop_count / 2].place : characters->position;
    }
    player->avatar.trail = ldg_trail_start(player->character.print_limit);
    if (old->player)
        take_pickups_again(player, stage, old);
    if (!old->player || ldg_avatar_place(&player->avatar, stage->scene, &player->character,
                                         feet(old->player)) != LDG_FOOTING_FOUND)
        restart(stage);
}
