#include "game.h"

#include <stdio.h>
#include <string.h>

#define TICK (1.0 / LDG_TICKS_PER_SECOND)

static const char usage[] =
    "Usage: sample-game LEVEL.ldg [--player NAME | --watch]\n"
    "Arrows or WASD move and climb, Space jumps, Down and Space drops, and Escape quits.\n";

static unsigned key_of(SDL_Scancode scancode)
{
    static const SDL_Scancode scancodes[][2] = {{SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
                                                {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
                                                {SDL_SCANCODE_UP, SDL_SCANCODE_W},
                                                {SDL_SCANCODE_DOWN, SDL_SCANCODE_S},
                                                {SDL_SCANCODE_SPACE, SDL_SCANCODE_Z}};
    for (unsigned i = 0; i < SDL_arraysize(scancodes); i++)
        if (scancode == scancodes[i][0] || scancode == scancodes[i][1])
            return 1U << i;
    return 0;
}

/* `tapped` keeps a key that goes down and up between two ticks. False means to quit. */
static bool read_events(unsigned *held, unsigned *tapped)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        if (event.type == SDL_KEYDOWN) {
            *held |= key_of(event.key.keysym.scancode);
            *tapped |= *held;
        } else if (event.type == SDL_KEYUP) {
            *held &= ~key_of(event.key.keysym.scancode);
        }
    }
    return true;
}

static double seconds(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* Ticks are fixed, whatever the screen's rate. After a long pause it does not catch up. */
static void run_window(Game *game)
{
    double played = seconds();
    for (unsigned held = 0, tapped = 0; read_events(&held, &tapped);) {
        double now = seconds();
        if (now < played + TICK / 2) {
            SDL_Delay(1);
            continue;
        }
        for (played = SDL_max(played, now - 0.25); played + TICK / 2 <= now; played += TICK) {
            if (game->tick % 15 == 0)
                load_if_changed(game);
            play_tick(game, held | tapped);
            tapped = 0;
        }
        draw_game(game);
        SDL_RenderPresent(game->renderer);
    }
}

static bool read_arguments(Game *game, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--watch") == 0)
            game->player_name = NULL;
        else if (strcmp(argv[i], "--player") == 0 && i + 1 < argc)
            game->player_name = argv[++i];
        else if (argv[i][0] != '-' && !game->path)
            game->path = argv[i];
        else
            return false;
    }
    return game->path;
}

int main(int argc, char **argv)
{
    Game game = {.player_name = "player"};
    if (!read_arguments(&game, argc, argv)) {
        fputs(usage, stderr);
        return 2;
    }
    SDL_Window *window =
        SDL_CreateWindow(game.path, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    game.renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!game.renderer)
        fprintf(stderr, "Cannot draw: %s\n", SDL_GetError());
    bool has_started = game.renderer && load_if_changed(&game);
    if (has_started)
        run_window(&game);

    stage_free(&game.stage);
    SDL_DestroyRenderer(game.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return has_started ? 0 : 2;
}
