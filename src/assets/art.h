/* What has become of an animation's spec: its files, read and baked. */
#ifndef LDG_ART_H
#define LDG_ART_H

#include "network_rows.h"
#include "rig_file.h"

/* A spec's file with this ending is no file. It names art that an exported level holds. */
#define LDG_BAKED_ENDING ".baked"

typedef enum {
    LDG_ART_READ,   /* from the spec's files */
    LDG_ART_FIGURE, /* a built-in figure: the one that was asked for, or one that stands in */
    LDG_ART_KEPT,   /* a file is missing, and this is what the level's .ldg holds */
} LdgArtOrigin;

/* It is counted and never changes, so any thread may hold one. */
typedef struct {
    const LdgAnimation *animation; /* never NULL. The paths of its pictures are absolute */
    LdgArtOrigin origin;
    char *error;     /* why the spec could not be met, with the file's name; or NULL */
    char *missing;   /* the absolute path of a file that is not there, if that is why; or NULL */
    GStrv warnings;  /* a line for each thing that was left out, with the file's name */
    GStrv files;     /* absolute: all that it was made from or looked for, pictures too */
    GStrv rig_names; /* of all the rigs in its file */
    LdgRigFormat format;
    LdgSheetGrid grid; /* of a picture: the one given, or else the one guessed */
} LdgArt;

/* A copy of verified rows, with the absolute paths of their pictures, as LDG_ART_KEPT. */
LdgArt *ldg_art_new(const LdgRigRows *rig, const LdgNetworkRows *network, char *const *pictures);

LdgArt *ldg_art_ref(const LdgArt *art);
void ldg_art_unref(LdgArt *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgArt, ldg_art_unref)

/* What a clip covers over its whole length. */
typedef struct {
    LdgBox box;    /* in the rig's space; empty if it never shows anything */
    LdgTime still; /* the first time at which it shows something */
} LdgClipExtent;

/* It measures each clip once. */
LdgClipExtent ldg_art_measure_clip(const LdgArt *art, uint32_t clip);

#endif
