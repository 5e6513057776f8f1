/* A picture in the form that is quick to draw from: premultiplied, and at every half size. */
#ifndef LDG_TEXTURE_H
#define LDG_TEXTURE_H

#include <stdbool.h>
#include <stdint.h>

/* The most pixels that one call samples. */
#define LDG_MAX_SAMPLE_RUN 256

typedef uint32_t LdgPixel; /* 0xAARRGGBB, premultiplied, as cairo has it */

typedef struct LdgTexture LdgTexture;
struct LdgTexture {
    int width, height;
    LdgTexture *half; /* owned; NULL at one pixel */
    LdgPixel pixels[];
};

/* Pixels of a texture, both ends included. */
typedef struct {
    int left, top, right, bottom;
} LdgTexels;

/* Evenly spaced places in a texture, which 0 to 1 spans. */
typedef struct {
    double u, v, step_u, step_v;
    bool repeats; /* otherwise its edge pixels extend */
    /* NULL, or the part whose edge pixels extend. If it `repeats` too, it does so only along u. */
    const LdgTexels *within;
} LdgSampleRun;

/* Set its pixels, and then add the halves. Each fails only for memory. */
LdgTexture *ldg_texture_new(int width, int height);
bool ldg_texture_add_halves(LdgTexture *texture);
void ldg_texture_free(LdgTexture *texture);

void ldg_texture_sample_nearest(const LdgTexture *texture, LdgSampleRun run, int count,
                                LdgPixel *out);
void ldg_texture_sample_smooth(const LdgTexture *texture, LdgSampleRun run, int count,
                               LdgPixel *out);

#endif
