/* A labelled picture of clips, with the moments of each side by side. */
#ifndef LDG_CONTACT_SHEET_H
#define LDG_CONTACT_SHEET_H

#include "puppet.h"

#define LDG_MOST_MOMENTS 240 /* of a clip */

typedef struct {
    const char *title;
    const LdgAnimation *animation;
    LdgPictures *pictures;
    uint32_t clip; /* LDG_NO_INDEX for all */
    int moments;   /* of each clip, evenly spaced; 0 for a sprite's every frame, or else a dozen */
    double scale;  /* pixels for each of the art's; 0 for a size that suits it */
    bool has_bones;
} LdgContactSheet;

/* An ARGB32 image. It fails if that would be too large. */
cairo_surface_t *ldg_draw_contact_sheet(const LdgContactSheet *sheet, GError **error);

/* Such as "0.80 s, loops". */
char *ldg_describe_clip(const LdgClipInfo *clip);

#endif
