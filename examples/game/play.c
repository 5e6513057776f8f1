#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE (3 * LDG_TICKS_PER_SECOND)
#define GRACE (2 * LDG_TICKS_PER_SECOND)
#define EARLY_JUMP 6 /* ticks before a landing in which a press counts */

static LdgPoint feet(const Person *person)
{
    return person->avatar.body.position;
}

/* ---- The player ---- */

/* For a level without a player: a pale twin of the best jumper, who is faster, climbs and drops. */
static LdgCharacter invent_player(const Stage *stage)
{
    LdgCharacter twin = stage->people[0].character;
    for (uint32_t i = 0; i < stage->person_count; i++)
        if (stage->people[i].character.movement.jump_height > twin.movement.jump_height)
            twin = stage->people[i].character;
    twin.name = "player";
    twin.color = 0xfff2b0ff;
    if (twin.lap.stop_count > 0) /* away from the original */
        twin.position = twin.lap.stops[twin.lap.stop_count / 2].place;
    twin.movement.run_speed = SDL_min(twin.movement.run_speed / 4 * 5, 20000 * LDG_PIXEL);
    twin.movement.min_jump_height = twin.movement.jump_height / 4;
    twin.movement.climb_speed = SDL_max(twin.movement.climb_speed, 120 * LDG_PIXEL);
    twin.movement.drop_through = true;
    return twin;
}

static void restart(Stage *stage)
{
    ldg_avatar_place(&stage->player->avatar, stage->scene, &stage->player->character, stage->start);
    stage->grace = GRACE;
}

static LdgInput read_keys(Game *game, unsigned keys)
{
    const LdgAvatar *avatar = &game->stage.player->avatar;
    if (keys & ~game->keys & KEY_JUMP)
        game->jump_wanted = EARLY_JUMP;
    else if (avatar->body.events & (LDG_EVENT_JUMP | LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP))
        game->jump_wanted = 0;
    else if (game->jump_wanted > 0)
        game->jump_wanted--;
    game->keys = keys;

    int across = !!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT);
    int down = !!(keys & KEY_DOWN) - !!(keys & KEY_UP);
    LdgInput input = {.move = across * avatar->mover.run_stride, .buttons = LDG_BUTTON_GRAB};
    if (avatar->body.speed_y >= 0) /* or it could never jump off a ladder */
        input.climb = down * avatar->mover.climb_stride;
    if (!(keys & KEY_JUMP))
        input.buttons |= LDG_BUTTON_CUT_JUMP;
    if (keys & KEY_JUMP && down > 0)
        input = (LdgInput){.move = input.move, .buttons = LDG_BUTTON_DROP};
    else if (game->jump_wanted > 0)
        input.jump = avatar->mover.movement.jump_height;
    return input;
}

static void step_player(Game *game, unsigned keys)
{
    Stage *stage = &game->stage;
    Person *player = stage->player;
    stage->grace = SDL_max(stage->grace - 1, 0);
    ldg_avatar_step(&player->avatar, stage->level, &player->character, NULL, read_keys(game, keys),
                    stage->pose);
    if (player->avatar.body.events & LDG_EVENTS_HARMFUL ||
        feet(player).y > stage->contents->bounds.bottom + 200 * LDG_PIXEL)
        restart(stage);
}

/* ---- The guards ---- */

static bool sees(const Stage *stage, const Person *guard, const Person *player)
{
    return ldg_character_sees(&guard->character, stage->scene, feet(guard), guard->avatar.facing,
                              ldg_character_eye(&player->character, feet(player)));
}

static bool touches(const Person *guard, const Person *player)
{
    const LdgMovement *a = &guard->character.movement, *b = &player->character.movement;
    return abs(feet(guard).x - feet(player).x) < (a->width + b->width) / 3 &&
           feet(guard).y > feet(player).y - b->height && feet(player).y > feet(guard).y - a->height;
}

/* Decides for the tick to come, from where everyone is now. */
static void think(Game *game, Person *guard, const LdgCharacter *original)
{
    Stage *stage = &game->stage;
    if (stage->grace == 0 && ldg_character_has_graph(stage->level, original) &&
        sees(stage, guard, stage->player)) {
        if (guard->role == PATROLS) {
            guard->avatar.body =
                ldg_character_body(stage->level, original, game->tick + guard->shift);
            guard->chase = ldg_chase_start(stage->level, original, game->tick + guard->shift);
        }
        guard->role = CHASES;
        guard->patience = PATIENCE;
    }
    if (guard->role == CHASES && stage->grace == 0 && guard->patience-- > 0) {
        ldg_chase_toward(&guard->chase, feet(stage->player));
    } else if (guard->role == CHASES) {
        ldg_chase_return(&guard->chase);
        guard->role = RETURNS;
    }
}

static void step_guard(Game *game, Person *guard)
{
    Stage *stage = &game->stage;
    LdgAvatar *avatar = &guard->avatar;
    if (guard->role == PATROLS) {
        ldg_avatar_patrol(avatar, stage->level, &guard->character, game->tick + guard->shift,
                          stage->pose);
        return;
    }
    ldg_avatar_chase(avatar, stage->level, &guard->character, NULL, &guard->chase, stage->search,
                     stage->pose);
    if (guard->role == RETURNS && guard->chase.status == LDG_CHASE_ON_LAP) {
        guard->shift = ldg_chase_shift(&guard->chase, &guard->character, game->tick);
        guard->role = PATROLS;
    } else if (guard->role == CHASES && stage->player && touches(guard, stage->player)) {
        restart(stage);
    }
}

/* ---- The camera ---- */

/* Keeps a view of that size on the level, if it fits. */
static float keep_within(float middle, float size, LdgFixed low, LdgFixed high)
{
    float least = pixels(low) + size / 2, most = pixels(high) - size / 2;
    return least < most ? SDL_clamp(middle, least, most) : (least + most) / 2;
}

static void move_camera(Game *game, SDL_FPoint goal, float part)
{
    LdgBox bounds = game->stage.contents->bounds;
    game->camera.x +=
        (keep_within(goal.x, VIEW_WIDTH, bounds.left, bounds.right) - game->camera.x) * part;
    game->camera.y +=
        (keep_within(goal.y, VIEW_HEIGHT, bounds.top, bounds.bottom) - game->camera.y) * part;
}

static SDL_FPoint above(const Person *person)
{
    return (SDL_FPoint){pixels(feet(person).x), pixels(feet(person).y) - 60};
}

/* ---- The game ---- */

static Person *add_person(Game *game, LdgCharacter character)
{
    Person *person = &game->stage.people[game->stage.person_count++];
    person->character = character;
    if (character.sight.range == 0)
        person->character.sight = (LdgSight){180 * LDG_PIXEL, 70 * LDG_DEGREE};
    ldg_avatar_start(&person->avatar, game->stage.level, &character, game->tick, NULL);
    return person;
}

void play_start(Game *game, const LdgBody *player_before)
{
    Stage *stage = &game->stage;
    bool can_chase = false;
    for (uint32_t i = 0; i < stage->contents->character_count; i++) {
        const LdgCharacter *character = &stage->contents->characters[i];
        Person *person = add_person(game, *character);
        can_chase |= ldg_character_has_graph(stage->level, character);
        if (game->player_name && !stage->player && strcmp(character->name, game->player_name) == 0)
            stage->player = person;
    }
    if (!game->player_name || stage->person_count == 0) {
        move_camera(game, game->camera, 1);
        return;
    }
    if (!can_chase)
        fprintf(stderr, "Nobody can chase: export the level with --paths\n");
    if (!stage->player) {
        fprintf(stderr, "No character is named \"%s\", so you play a twin of one\n",
                game->player_name);
        stage->player = add_person(game, invent_player(stage));
    }
    Person *player = stage->player;
    player->role = PLAYS;
    player->avatar.trail = ldg_trail_start(player->character.print_limit);
    stage->start = player->character.position;
    if (!player_before || ldg_avatar_place(&player->avatar, stage->scene, &player->character,
                                           player_before->position) != LDG_FOOTING_FOUND)
        restart(stage);
    move_camera(game, above(player), player_before ? 0 : 1);
}

void play_tick(Game *game, unsigned keys)
{
    Stage *stage = &game->stage;
    for (uint32_t i = 0; stage->player && i < stage->person_count; i++)
        if (stage->people[i].role != PLAYS)
            think(game, &stage->people[i], &stage->contents->characters[i]);
    game->tick++;
    for (uint32_t i = 0; i < stage->person_count; i++)
        if (stage->people[i].role != PLAYS)
            step_guard(game, &stage->people[i]);
    if (stage->player) {
        step_player(game, keys);
        move_camera(game, above(stage->player), 0.1f);
    } else {
        SDL_FPoint goal = game->camera;
        goal.x += (keys & KEY_RIGHT ? 8.0f : 0) - (keys & KEY_LEFT ? 8.0f : 0);
        goal.y += (keys & KEY_DOWN ? 8.0f : 0) - (keys & KEY_UP ? 8.0f : 0);
        move_camera(game, goal, 1);
    }
}
