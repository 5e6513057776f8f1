#include "game.h"

#include <SDL_image.h>

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size); /* never nothing, which may give NULL */
    if (!block)
        abort();
    return block;
}

/* SDL's multiplying blend takes colours that are premultiplied by alpha, and its others do not. */
static void load_picture(const Game *game, const LdgPicture *picture, SDL_Texture *textures[2])
{
    char path[4096];
    const char *slash = SDL_strrchr(game->path, '/');
    snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - game->path) : 0, game->path,
             picture->path);
    SDL_Surface *file = IMG_Load(path);
    SDL_Surface *image = file ? SDL_ConvertSurfaceFormat(file, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    if (image) {
        textures[0] = SDL_CreateTextureFromSurface(game->renderer, image);
        SDL_PremultiplyAlpha(image->w, image->h, image->format->format, image->pixels, image->pitch,
                             image->format->format, image->pixels, image->pitch);
        textures[1] = SDL_CreateTextureFromSurface(game->renderer, image);
    }
    if (!textures[0])
        fprintf(stderr, "Cannot load %s: %s\n", path, SDL_GetError());
    SDL_FreeSurface(image);
    SDL_FreeSurface(file);
}

static Stage stage_new(const Game *game, LdgLevel *level)
{
    const LdgContents *contents = ldg_level_contents(level);
    Stage stage = {
        .level = level,
        .contents = contents,
        .textures = allocate(contents->picture_count, sizeof *stage.textures),
        .switched_off = allocate((contents->item_count + 7) / 8, 1),
        .people = allocate(contents->character_count + 1, sizeof(Person)),
        .world = allocate(ldg_world_size(ldg_level_world(level)), 1),
        .pose = allocate(contents->pose_size, 1),
        .search = allocate(ldg_chase_scratch_size(level), 1),
        .meshes = allocate(contents->most_pose_meshes, sizeof(LdgMesh)),
        .vertices = allocate(contents->most_pose_vertices, sizeof(LdgVertex)),
    };
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY,
                contents->filter == LDG_FILTER_NEAREST ? "nearest" : "linear");
    for (uint32_t i = 0; i < contents->picture_count; i++)
        load_picture(game, &contents->pictures[i], stage.textures[i]);
    return stage;
}

void stage_free(Stage *stage)
{
    for (uint32_t i = 0; stage->level && i < stage->contents->picture_count; i++)
        for (int j = 0; j < 2; j++)
            SDL_DestroyTexture(stage->textures[i][j]);
    void *blocks[] = {stage->textures, stage->people,   stage->pose,  stage->search,
                      stage->meshes,   stage->vertices, stage->world, stage->switched_off};
    for (size_t i = 0; i < SDL_arraysize(blocks); i++)
        free(blocks[i]);
    ldg_level_free(stage->level);
}

bool load_if_changed(Game *game)
{
    /* An export puts a whole new file in the old one's place, after its pictures. */
    struct stat was = game->file, *is = &game->file;
    stat(game->path, is); /* which leaves it as it was, if the file is gone */
    if (game->stage.level && is->st_ino == was.st_ino && is->st_mtime == was.st_mtime &&
        is->st_size == was.st_size)
        return false;
    LdgError error;
    LdgLevel *level = ldg_level_load_file_with(game->path, NULL, &error);
    if (!level) {
        char text[LDG_SENTENCE_SIZE];
        fprintf(stderr, "%s\n", ldg_error_sentence(&error, game->path, text, sizeof text));
        return false;
    }
    Stage old = game->stage;
    game->stage = stage_new(game, level);
    play_start(game, &old);
    stage_free(&old);
    fprintf(stderr, "Loaded %s\n", game->path);
    return true;
}
