/* SDL 2 takes only texture coordinates from 0 to 1. So each triangle is clipped to the view, and
 * cut wherever its picture repeats or ends. With OpenGL's GL_REPEAT, none of this is needed. */
#include "game.h"

#include <math.h>

#define MOST_CORNERS 16  /* a triangle gains at most one from each of its eight cuts */
#define MOST_REPEATS 256 /* across one triangle in view. Finer patterns are stretched */

enum {
    X,
    Y,
    U,
    V,
    RED,
    GREEN,
    BLUE,
    ALPHA,
    VALUES
};

typedef struct {
    float corners[MOST_CORNERS][VALUES];
    int count;
} Polygon;

typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    const View *view;
    const LdgMesh *mesh;
} Brush;

/* The part where a value is at least `limit`, or with a `sign` of -1 at most. */
static Polygon clip(const Polygon *polygon, int value, float limit, float sign)
{
    Polygon part;
    part.count = 0;
    for (int i = 0; i < polygon->count && part.count + 2 <= MOST_CORNERS; i++) {
        const float *a = polygon->corners[i], *b = polygon->corners[(i + 1) % polygon->count];
        float in_a = (a[value] - limit) * sign, in_b = (b[value] - limit) * sign;
        if (in_a >= 0)
            SDL_memcpy(part.corners[part.count++], a, sizeof *part.corners);
        if (in_a * in_b >= 0)
            continue;
        for (int j = 0; j < VALUES; j++)
            part.corners[part.count][j] = a[j] + (b[j] - a[j]) * in_a / (in_a - in_b);
        part.count++;
    }
    return part;
}

static Polygon clip_between(const Polygon *polygon, int value, float low, float high)
{
    Polygon part = clip(polygon, value, low, 1);
    return clip(&part, value, high, -1);
}

static Uint8 byte(float value)
{
    return (Uint8)(SDL_clamp(value, 0, 1) * 255 + 0.5f);
}

static void fill(const Brush *brush, const Polygon *polygon)
{
    const View *view = brush->view;
    SDL_Vertex vertices[MOST_CORNERS];
    int fan[3 * MOST_CORNERS];
    for (int i = 0; i < polygon->count; i++) {
        const float *c = polygon->corners[i];
        float k = brush->mesh->blend == LDG_BLEND_MULTIPLY ? c[ALPHA] : 1;
        vertices[i] =
            (SDL_Vertex){{(c[X] - view->left) * view->scale, (c[Y] - view->top) * view->scale},
                         {byte(c[RED] * k), byte(c[GREEN] * k), byte(c[BLUE] * k), byte(c[ALPHA])},
                         {SDL_clamp(c[U], 0, 1), SDL_clamp(c[V], 0, 1)}};
        SDL_memcpy(&fan[3 * i], (int[]){0, i + 1, i + 2}, sizeof(int[3]));
    }
    SDL_RenderGeometry(brush->renderer, brush->texture, vertices, polygon->count, fan,
                       3 * (polygon->count - 2));
}

/* Cuts at each whole U, and those parts at each whole V. */
static void cut(const Brush *brush, const Polygon *polygon, int value)
{
    if (polygon->count < 3)
        return;
    if (!brush->texture || value > V) {
        fill(brush, polygon);
        return;
    }
    float low = HUGE_VALF, high = -HUGE_VALF;
    for (int i = 0; i < polygon->count; i++) {
        low = fminf(low, polygon->corners[i][value]);
        high = fmaxf(high, polygon->corners[i][value]);
    }
    bool repeats = brush->mesh->repeats && !(value == V && brush->mesh->is_strip);
    float first = floorf(low), size = fmaxf(ceilf((high - first) / MOST_REPEATS), 1);
    for (int i = 0; i <= MOST_REPEATS && (i == 0 || first + (float)i * size < high); i++) {
        float start = first + (float)i * size;
        Polygon part = clip_between(polygon, value, start, start + size);
        for (int j = 0; repeats && j < part.count; j++)
            part.corners[j][value] = (part.corners[j][value] - start) / size;
        cut(brush, &part, value + 1);
    }
}

static float channel(LdgColor color, int value)
{
    return (float)(color >> 8 * (ALPHA - value) & 0xff) / 255;
}

void draw_mesh(const Game *game, const View *view, const LdgMesh *mesh)
{
    static const SDL_BlendMode modes[] = {[LDG_BLEND_NORMAL] = SDL_BLENDMODE_BLEND,
                                          [LDG_BLEND_MULTIPLY] = SDL_BLENDMODE_MUL,
                                          [LDG_BLEND_ADD] = SDL_BLENDMODE_ADD};
    bool multiplies = mesh->blend == LDG_BLEND_MULTIPLY;
    LdgColor tint = multiplies ? view->tint | 0xffffff00 : view->tint;
    Brush brush = {game->renderer, NULL, view, mesh};
    if (mesh->picture != LDG_NO_INDEX)
        brush.texture = game->stage.textures[mesh->picture][multiplies];
    if (brush.texture)
        SDL_SetTextureBlendMode(brush.texture, modes[mesh->blend]);
    else
        SDL_SetRenderDrawBlendMode(game->renderer, modes[mesh->blend]);

    for (uint32_t first = 0; first < mesh->vertex_count; first += 3) {
        Polygon triangle;
        triangle.count = 3;
        for (uint32_t i = 0; i < 3; i++) {
            const LdgVertex *vertex = &mesh->vertices[first + i];
            float *corner = triangle.corners[i];
            SDL_memcpy(corner, (float[]){vertex->x, vertex->y, vertex->u, vertex->v},
                       sizeof(float[4]));
            for (int value = RED; value <= ALPHA; value++)
                corner[value] = channel(vertex->color, value) * channel(tint, value);
        }
        Polygon across = clip_between(&triangle, X, view->left, view->right);
        Polygon shown = clip_between(&across, Y, view->top, view->bottom);
        cut(&brush, &shown, U);
    }
}
