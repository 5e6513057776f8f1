/* SDL 2 takes only texture coordinates from 0 to 1. So each triangle is clipped to the view, and
 * cut wherever its picture repeats or ends. With OpenGL's GL_REPEAT, none of this is needed. */
#include "game.h"

#define MOST_CORNERS 16  /* a triangle gains at most one from each of its eight cuts */
#define MOST_REPEATS 256 /* across one triangle in view. Finer patterns are stretched */

/* A corner's values are x, y, u and v, then red, green, blue and alpha. */
#define U 2
#define V 3
#define RED 4
#define ALPHA 7

typedef struct {
    float corners[MOST_CORNERS][ALPHA + 1];
    int count;
} Polygon;

/* The part where a value is at least `limit`, or with a `sign` of -1 at most. */
static Polygon clip(Polygon whole, int value, float limit, float sign)
{
    Polygon part = {.count = 0};
    for (int i = 0; i < whole.count && part.count + 2 <= MOST_CORNERS; i++) {
        const float *a = whole.corners[i], *b = whole.corners[(i + 1) % whole.count];
        float in_a = (a[value] - limit) * sign, in_b = (b[value] - limit) * sign;
        if (in_a >= 0)
            SDL_memcpy(part.corners[part.count++], a, sizeof *part.corners);
        if (in_a * in_b >= 0)
            continue;
        for (int j = 0; j <= ALPHA; j++)
            part.corners[part.count][j] = a[j] + (b[j] - a[j]) * in_a / (in_a - in_b);
        part.count++;
    }
    return part;
}

static Polygon slice(Polygon whole, int value, float start, float size)
{
    return clip(clip(whole, value, start, 1), value, start + size, -1);
}

static void fill(const Game *game, SDL_Texture *texture, LdgMesh mesh, Polygon polygon)
{
    SDL_Vertex vertices[MOST_CORNERS];
    int fan[3 * MOST_CORNERS];
    for (int i = 0; i < polygon.count; i++) {
        const float *c = polygon.corners[i];
        float k = mesh.blend == LDG_BLEND_MULTIPLY ? c[ALPHA] / 255 : 1;
        SDL_Color color = {(Uint8)(c[RED] * k), (Uint8)(c[RED + 1] * k), (Uint8)(c[RED + 2] * k),
                           (Uint8)c[ALPHA]};
        vertices[i] =
            (SDL_Vertex){{c[0], c[1]}, color, {SDL_clamp(c[U], 0, 1), SDL_clamp(c[V], 0, 1)}};
        SDL_memcpy(&fan[3 * i], (int[]){0, i + 1, i + 2}, sizeof(int[3]));
    }
    SDL_RenderGeometry(game->renderer, texture, vertices, polygon.count, fan,
                       3 * (polygon.count - 2));
}

/* Cuts at each whole U, and those parts at each whole V. */
static void cut(const Game *game, SDL_Texture *texture, LdgMesh mesh, Polygon whole, int value)
{
    float low = HUGE_VALF, high = -HUGE_VALF;
    for (int i = 0; i < whole.count; i++) {
        low = fminf(low, floorf(whole.corners[i][value]));
        high = fmaxf(high, whole.corners[i][value]);
    }
    bool repeats = mesh.repeats && !(value == V && mesh.is_strip);
    float size = fmaxf(ceilf((high - low) / MOST_REPEATS), 1);
    for (int i = 0;
         i <= MOST_REPEATS && whole.count >= 3 && (i == 0 || low + (float)i * size < high); i++) {
        float start = low + (float)i * size;
        Polygon part = slice(whole, value, start, size);
        for (int j = 0; repeats && j < part.count; j++)
            part.corners[j][value] = (part.corners[j][value] - start) / size;
        if (value == U)
            cut(game, texture, mesh, part, V);
        else if (part.count >= 3)
            fill(game, texture, mesh, part);
    }
}

void draw_mesh(const Game *game, View view, LdgMesh mesh)
{
    static const SDL_BlendMode modes[] = {[LDG_BLEND_NORMAL] = SDL_BLENDMODE_BLEND,
                                          [LDG_BLEND_MULTIPLY] = SDL_BLENDMODE_MUL,
                                          [LDG_BLEND_ADD] = SDL_BLENDMODE_ADD};
    bool multiplies = mesh.blend == LDG_BLEND_MULTIPLY;
    LdgColor tint = multiplies ? view.tint | 0xffffff00 : view.tint;
    SDL_Texture *texture =
        mesh.picture == LDG_NO_INDEX ? NULL : game->stage.textures[mesh.picture][multiplies];
    if (texture)
        SDL_SetTextureBlendMode(texture, modes[mesh.blend]);
    SDL_SetRenderDrawBlendMode(game->renderer, modes[mesh.blend]);
    Polygon triangle = {.count = 3};
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        LdgVertex at = ldg_shift_vertex(&view.shift, mesh.vertices[i]);
        float *corner = triangle.corners[i % 3];
        SDL_memcpy(corner, (float[]){at.x - view.left, at.y - view.top, at.u, at.v},
                   sizeof(float[4]));
        for (int j = 0; j < 4; j++)
            corner[ALPHA - j] = (float)((at.color >> 8 * j & 255) * (tint >> 8 * j & 255)) / 255;
        if (i % 3 == 2)
            cut(game, texture, mesh, slice(slice(triangle, 0, 0, VIEW_WIDTH), 1, 0, VIEW_HEIGHT),
                U);
    }
}
