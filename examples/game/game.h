/* A small game on libledgework. Each file has one job:
 *
 *   main.c       the window, the keys and the clock
 *   load.c       a level and its pictures, anew whenever the file changes
 *   play.c       the player, the guards and the camera
 *   draw.c       what is drawn, in which order
 *   triangles.c  a mesh, as SDL takes it */
#ifndef GAME_H
#define GAME_H

#include <SDL.h>
#include <ledgework.h>

#include <sys/stat.h>

#define VIEW_WIDTH 960 /* px of the level. A window of another shape shows more or less across */
#define VIEW_HEIGHT 540

enum {
    KEY_LEFT = 1,
    KEY_RIGHT = 2,
    KEY_UP = 4,
    KEY_DOWN = 8,
    KEY_JUMP = 16
};

typedef enum {
    PATROLS,
    CHASES,
    RETURNS,
    PLAYS
} Role;

typedef struct {
    LdgCharacter character; /* a copy, so that the game can change it */
    LdgAvatar avatar;
    Role role;
    LdgChase chase;
    int64_t shift; /* ticks that chases have moved its lap by */
    int patience;  /* ticks until it gives up */
} Person;

/* The prints of one frame. */
typedef struct {
    LdgPrintMesh parts[1024];
    LdgVertex vertices[65536];
    uint32_t count, vertex_count;
} Prints;

/* All that comes and goes with one version of the level. */
typedef struct {
    LdgLevel *level;
    const LdgContents *contents;
    LdgScene scene;
    SDL_Texture *(*textures)[2]; /* for each picture: plain, and for multiplying */
    Person *people;              /* the guards, and the player */
    uint32_t person_count;
    Person *player; /* or NULL */
    LdgPoint start; /* the player's */
    int grace;      /* ticks for which the player is unseen, after a start */
    /* Working memory, so that playing allocates nothing. */
    void *pose, *search;
    uint32_t *found;
    LdgMesh *meshes;
    LdgVertex *vertices;
    Prints *prints;
} Stage;

typedef struct {
    const char *path;
    const char *player_name; /* NULL to watch */
    struct stat file;        /* as it was when last read */
    SDL_Renderer *renderer;
    Stage stage;
    int64_t tick;
    unsigned keys;   /* of the latest tick */
    int jump_wanted; /* ticks for which a press of the key still counts */
    SDL_FPoint camera;
} Game;

/* How a layer gets to the screen. */
typedef struct {
    float left, top, right, bottom; /* what shows of it, in its px */
    float scale;
    LdgColor tint;
} View;

static inline float pixels(LdgFixed fixed)
{
    return (float)fixed / LDG_PIXEL;
}

/* Reads the file if it has changed. If that fails, it says why and keeps the level that it has. */
bool load_if_changed(Game *game);
void stage_free(Stage *stage);

void play_start(Game *game, const LdgBody *player_before);
void play_tick(Game *game, unsigned keys);

void draw_game(const Game *game);
void draw_mesh(const Game *game, const View *view, const LdgMesh *mesh);

#endif
