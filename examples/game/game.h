/* A small game on libledgework. docs/sample-game.md tells what each file shows. */
#ifndef GAME_H
#define GAME_H

#include <SDL.h>
#include <ledgework.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define VIEW_WIDTH 960 /* px of the level, whatever the window's size */
#define VIEW_HEIGHT 540

typedef struct {
    LdgCharacter character; /* a copy, which pickups change */
    LdgAvatar avatar;
    LdgChase chase;
    int patience; /* ticks until it gives up a chase */
} Person;

/* All that comes and goes with one version of the level. */
typedef struct {
    LdgLevel *level;
    const LdgContents *contents;
    SDL_Texture *(*textures)[2]; /* for each picture: plain, and for multiplying */
    uint8_t *switched_off;       /* a bit for each item: doors that are open, pickups taken */
    LdgScene scene;              /* at the latest tick */
    Person *people, *player;     /* the player is one of them, or NULL */
    uint32_t person_count;
    int unseen; /* ticks for which guards ignore the player, after a start */
    const LdgMarker *goal;
    /* Working memory, so that playing allocates nothing. */
    void *world, *pose, *search;
    LdgMesh *meshes;
    LdgVertex *vertices;
} Stage;

typedef struct {
    const char *path, *player_name; /* without a name, the keys move the camera */
    struct stat file;               /* as it was when last read */
    SDL_Renderer *renderer;
    Stage stage;
    int64_t tick;
    LdgControls controls;
    SDL_FPoint camera;
    char news[128]; /* for the window's title */
} Game;

/* How a mesh gets to the screen. */
typedef struct {
    float left, top; /* of what shows of its layer */
    LdgColor tint;
    LdgShift shift; /* from where its item was placed to where it is */
} View;

static inline float pixels(LdgFixed fixed)
{
    return (float)fixed / LDG_PIXEL;
}

/* Reads the file if it has changed. If that fails, it says why and keeps the level that it has. */
bool load_if_changed(Game *game);
void stage_free(Stage *stage);

/* `old` is the level as it was before, or all zeros. */
void play_start(Game *game, const Stage *old);
void play_tick(Game *game, LdgPad pad);

void draw_game(const Game *game);
void draw_mesh(const Game *game, View view, LdgMesh mesh);

#endif
