/* The sample game with this in the place of its main.c. It plays the lines of standard input:
 *
 *   play TICKS [KEYS]   holds some of the keys LRUDJ, and prints where everyone is in each tick
 *   shot X Y FILE       saves a PNG of the view round that place
 *
 * It looks at the level's file before each line, and prints "done" and the news after it.
 * Usage: scripted-game LEVEL.ldg [--watch] */
#include "game.h"

#include <SDL_image.h>

#include <stdio.h>
#include <string.h>

static const char *role_of(const Stage *stage, const Person *person)
{
    LdgChaseStatus status = person->chase.status;
    if (person == stage->player)
        return "plays";
    if (person->patience)
        return "chases";
    return status == LDG_CHASE_ON_LAP || status == LDG_CHASE_NO_GRAPH ? "patrols" : "returns";
}

static void print_people(const Game *game)
{
    for (uint32_t i = 0; i < game->stage.person_count; i++) {
        const Person *person = &game->stage.people[i];
        LdgPoint feet = person->avatar.body.position;
        printf("%lld,%.3f,%.3f,%s,%s\n", (long long)game->tick, feet.x / (double)LDG_PIXEL,
               feet.y / (double)LDG_PIXEL, role_of(&game->stage, person), person->character.name);
    }
}

static void play(Game *game, int ticks, const char *letters)
{
    LdgPad pad = {(!!strchr(letters, 'R') - !!strchr(letters, 'L')) * LDG_SCALE_ONE,
                  (!!strchr(letters, 'D') - !!strchr(letters, 'U')) * LDG_SCALE_ONE,
                  strchr(letters, 'J')};
    for (int i = 0; i < ticks; i++) {
        play_tick(game, pad);
        print_people(game);
    }
}

static bool save_shot(Game game, SDL_FPoint camera, const char *path)
{
    game.camera = camera;
    draw_game(&game);
    SDL_Surface *shot =
        SDL_CreateRGBSurfaceWithFormat(0, VIEW_WIDTH, VIEW_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    bool is_saved = shot &&
                    SDL_RenderReadPixels(game.renderer, NULL, shot->format->format, shot->pixels,
                                         shot->pitch) == 0 &&
                    IMG_SavePNG(shot, path) == 0;
    if (!is_saved)
        fprintf(stderr, "Cannot save %s: %s\n", path, SDL_GetError());
    SDL_FreeSurface(shot);
    return is_saved;
}

static int run_script(Game *game)
{
    print_people(game);
    for (char line[1024]; fgets(line, sizeof line, stdin);) {
        load_if_changed(game);
        char text[sizeof line] = "";
        SDL_FPoint camera;
        int ticks;
        if (sscanf(line, "play %8d %5s", &ticks, text) >= 1) {
            play(game, ticks, text);
        } else if (sscanf(line, "shot %f %f %1000[^\n]", &camera.x, &camera.y, text) != 3) {
            fprintf(stderr, "Neither \"play TICKS [KEYS]\" nor \"shot X Y FILE\": %s", line);
            return 2;
        } else if (!save_shot(*game, camera, text)) {
            return 2;
        }
        printf("done %s\n", game->news);
        fflush(stdout);
    }
    return 0;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return 2;
    SDL_Surface *paper = SDL_CreateRGBSurface(0, VIEW_WIDTH, VIEW_HEIGHT, 32, 0, 0, 0, 0);
    Game game = {.path = argv[1],
                 .player_name = argc > 2 && strcmp(argv[2], "--watch") == 0 ? NULL : "player",
                 .renderer = SDL_CreateSoftwareRenderer(paper)};
    int status = game.renderer && load_if_changed(&game) ? run_script(&game) : 2;
    stage_free(&game.stage);
    SDL_DestroyRenderer(game.renderer);
    SDL_FreeSurface(paper);
    SDL_Quit();
    return status;
}
