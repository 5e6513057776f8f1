#include "glow.h"

#include "picture_file.h"

#include <math.h>

#define CELLS 12    /* along each side */
#define SAMPLES 4   /* along each side of a cell */
#define BRIGHT 0.75 /* of its opacity: an image with so much light does as it is */
#define CORNERS ((CELLS + 1) * (CELLS + 1))

/* Premultiplied, from 0 to 255. */
typedef struct {
    double red, green, blue, alpha;
} Light;

typedef struct {
    const LdgRigFrame *frame;
    const LdgRigPicture *picture;
    const LdgTexture *texture;
} Image;

/* It is clear outside 0 to 1. */
static LdgPixel sample(const Image *image, double u, double v)
{
    const LdgRigFrame *frame = image->frame;
    double along = u * frame->width, down = v * frame->height;
    LdgSampleRun run = {.u = (frame->x + (frame->rotated ? frame->height - down : along)) /
                             image->picture->width,
                        .v = (frame->y + (frame->rotated ? along : down)) / image->picture->height};
    LdgPixel pixel = 0;
    if (u > 0 && u < 1 && v > 0 && v < 1)
        ldg_texture_sample_nearest(image->texture, run, 1, &pixel);
    return pixel;
}

/* The mean over a cell's worth of the image. */
static Light light_around(const Image *image, int column, int row)
{
    const double share = 1.0 / (SAMPLES * SAMPLES);
    Light light = {0, 0, 0, 0};
    for (int y = 0; y < SAMPLES; y++) {
        for (int x = 0; x < SAMPLES; x++) {
            LdgPixel pixel = sample(image, (column - 0.5 + (x + 0.5) / SAMPLES) / CELLS,
                                    (row - 0.5 + (y + 0.5) / SAMPLES) / CELLS);
            light.red += share * (pixel >> 16 & 0xff);
            light.green += share * (pixel >> 8 & 0xff);
            light.blue += share * (pixel & 0xff);
            light.alpha += share * (pixel >> 24);
        }
    }
    return light;
}

static double brightness(Light light)
{
    return fmax(light.red, fmax(light.green, light.blue));
}

static LdgColor color_of(Light light, double opacity)
{
    double gain = brightness(light) > 0 ? 255 / brightness(light) : 0;
    return (LdgColor)lround(light.red * gain) << 24 | (LdgColor)lround(light.green * gain) << 16 |
           (LdgColor)lround(light.blue * gain) << 8 | (LdgColor)lround(opacity);
}

/* Corners without light take the hue of the whole, or they would darken their cells. */
static void add_corners(LdgRigFrame *frame, const Light *lights, Light whole)
{
    const LdgRigVertex *quad = &g_array_index(frame->vertices, LdgRigVertex, 0);
    LdgRigVertex start = quad[0], right = quad[1], below = quad[3];
    g_array_set_size(frame->vertices, 0);
    for (int row = 0; row <= CELLS; row++) {
        for (int column = 0; column <= CELLS; column++, lights++) {
            double u = (double)column / CELLS, v = (double)row / CELLS;
            double opacity = brightness(*lights);
            LdgRigVertex vertex = {.x = start.x + u * (right.x - start.x) + v * (below.x - start.x),
                                   .y = start.y + u * (right.y - start.y) + v * (below.y - start.y),
                                   .color = color_of(opacity < 1 ? whole : *lights, opacity)};
            g_array_append_val(frame->vertices, vertex);
        }
    }
}

static void add_cells(LdgRigFrame *frame)
{
    g_array_set_size(frame->triangles, 0);
    for (uint32_t i = 0; i < CELLS * CELLS; i++) {
        uint32_t top = i + i / CELLS, bottom = top + CELLS + 1;
        uint32_t corners[] = {top, top + 1, bottom + 1, top, bottom + 1, bottom};
        g_array_append_vals(frame->triangles, corners, G_N_ELEMENTS(corners));
    }
}

static void light_frame(LdgRigFrame *frame, const LdgRigPicture *picture, const LdgTexture *texture)
{
    Light lights[CORNERS], whole = {0, 0, 0, 0};
    for (int i = 0; i < CORNERS; i++) {
        Light light =
            light_around(&(Image){frame, picture, texture}, i % (CELLS + 1), i / (CELLS + 1));
        whole = (Light){whole.red + light.red, whole.green + light.green, whole.blue + light.blue,
                        whole.alpha + light.alpha};
        lights[i] = light;
    }
    if (brightness(whole) >= BRIGHT * whole.alpha)
        return;
    add_corners(frame, lights, whole);
    add_cells(frame);
    frame->picture = LDG_NO_INDEX;
}

static void light_frames_of(LdgDbReader *reader, uint32_t index)
{
    const LdgRigPicture *picture = &g_array_index(reader->rig->pictures, LdgRigPicture, index);
    LdgTexture *texture = NULL;
    for (guint i = 0; i < reader->glows->len; i++) {
        LdgRigFrame *frame = &g_array_index(reader->rig->frames, LdgRigFrame,
                                            g_array_index(reader->glows, uint32_t, i));
        if (frame->picture != index)
            continue;
        texture = texture ? texture : ldg_picture_file_read(picture->path, 0, NULL);
        if (!texture)
            break;
        light_frame(frame, picture, texture);
    }
    ldg_texture_free(texture);
}

void ldg_db_light_glows(LdgDbReader *reader)
{
    if (!ldg_db_spend(reader, ldg_json_root(reader->json),
                      (size_t)reader->glows->len * 4 * CORNERS))
        return;
    for (uint32_t i = 0; i < reader->rig->pictures->len; i++)
        light_frames_of(reader, i);
}
