#include "game.h"

static LdgPad read_pad(void)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
#define HELD(one, other) (keys[SDL_SCANCODE_##one] || keys[SDL_SCANCODE_##other])
    return (LdgPad){.across = (HELD(RIGHT, D) - HELD(LEFT, A)) * LDG_SCALE_ONE,
                    .down = (HELD(DOWN, S) - HELD(UP, W)) * LDG_SCALE_ONE,
                    .jump = HELD(SPACE, Z)};
}

/* Ticks are fixed, whatever the screen's rate. After a long pause it does not catch up. */
static void run_window(Game *game, SDL_Window *window)
{
    for (Uint64 played = 0;; SDL_Delay(1)) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (event.type == SDL_QUIT ||
                (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
                return;
        Uint64 now = SDL_GetTicks64() * LDG_TICKS_PER_SECOND / 1000;
        if (now < played)
            continue;
        for (played = now - SDL_min(now - played, 15); played <= now; played++) {
            if (game->tick % 15 == 0)
                load_if_changed(game);
            play_tick(game, read_pad());
        }
        SDL_SetWindowTitle(window, *game->news ? game->news : game->path);
        draw_game(game);
        SDL_RenderPresent(game->renderer);
    }
}

int main(int argc, char **argv)
{
    Game game = {.path = argv[1], .player_name = argc == 2 ? "player" : NULL};
    if (argc == 4 && SDL_strcmp(argv[2], "--player") == 0)
        game.player_name = argv[3];
    if (!(game.player_name || (argc == 3 && SDL_strcmp(argv[2], "--watch") == 0)) ||
        *argv[1] == '-') {
        fputs("Usage: sample-game LEVEL.ldg [--player NAME | --watch]\n", stderr);
        return 2;
    }
    SDL_Window *window = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(1280, 720, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI,
                                    &window, &game.renderer) != 0)
        fprintf(stderr, "Cannot draw: %s\n", SDL_GetError());
    SDL_RenderSetLogicalSize(game.renderer, VIEW_WIDTH, VIEW_HEIGHT);
    bool has_started = game.renderer && load_if_changed(&game);
    if (has_started)
        run_window(&game, window);
    stage_free(&game.stage);
    SDL_DestroyRenderer(game.renderer);
    SDL_Quit();
    return has_started ? 0 : 2;
}
