/* One item, ready to be drawn and picked. It is counted, and never changes.
 *
 * A *film* is a cutout that lies on an item, its host: a square of its coats, or its part of one
 * decal. */
#ifndef LDG_CUTOUT_H
#define LDG_CUTOUT_H

#include "affine.h"
#include "scenery.h"

/* How an object whose model has a clip plays it. */
typedef struct {
    LdgArt *art;
    LdgAnimatedObject object; /* with that art's animation */
} LdgCutoutClip;

enum {
    LDG_RANK_ITEM,
    LDG_RANK_COAT,
    LDG_RANK_DECAL, /* plus the decal's layer */
};

typedef struct LdgCutout {
    gatomicrefcount users;
    uint32_t mesh_count; /* none for a character, a marker or a decal */
    LdgItem *item;       /* of a film: its decal, or NULL */
    struct LdgCutout
        *original;       /* or NULL: one that looks the same, and lends its clip and vertices */
    LdgId host;          /* 0 unless it is a film */
    LdgCutoutClip *clip; /* or NULL. With one, the meshes are a still of it */
    double order;        /* grows from the back of its layer to the front. A film has its host's */
    uint32_t rank;       /* decides between those of one order */
    double place;        /* and then this: the number of its square, or its decal's order */
    bool is_loose;       /* its item or its host is: see loose.h */
    LdgBox bounds;       /* of all that it shows and that it collides as */
    LdgTexturedMesh meshes[]; /* their textures belong to the pictures that it was made with */
} LdgCutout;

/* An LdgCutout for each of some of a document's LdgItems, with the meshes that a game gets. Only
 * these items bury each other's strips. Their `order` is the caller's to set. */
GPtrArray *ldg_make_cutouts(const LdgDocument *document, const GPtrArray *items,
                            LdgPictures *pictures);

/* Whether they are states of one polygon or object that differ in nothing but paint, a name and the
 * like. */
bool ldg_items_look_alike(const LdgItem *a, const LdgItem *b);

/* For such a state of its item, or else NULL. */
LdgCutout *ldg_cutout_repaint(const LdgCutout *cutout, const LdgItem *item);

/* Of a coat's rank, with copies of the meshes. The caller may change it until it is shared. */
LdgCutout *ldg_film_new(const LdgCutout *host, const LdgTexturedMesh *meshes, uint32_t count);

/* A copy of a coat's film for another state of its host, with its places mapped. */
LdgCutout *ldg_film_carry(const LdgCutout *film, const LdgCutout *host, LdgAffine map);

/* One without meshes that stands for an item's, its `original`, under other bounds. */
LdgCutout *ldg_cutout_stand_in(const LdgCutout *cutout, LdgBox bounds);

/* Round its vertices. */
LdgBox ldg_measure_mesh(const LdgMesh *mesh);

/* One of a level's meshes, which it borrows from. */
LdgTexturedMesh ldg_texture_mesh(const LdgMesh *mesh, const LdgContents *contents,
                                 LdgPictures *pictures);

LdgCutout *ldg_cutout_ref(const LdgCutout *cutout);
void ldg_cutout_unref(LdgCutout *cutout);

/* Less than 0 if `a` is drawn before `b`, of the same layer. */
int ldg_cutout_compare(const LdgCutout *a, const LdgCutout *b);

/* The same for a cutout and all that were repainted from it. */
static inline const LdgCutout *ldg_cutout_look(const LdgCutout *cutout)
{
    return cutout && cutout->original ? cutout->original : cutout;
}

/* Whether films can lie on it. */
static inline bool ldg_cutout_is_host(const LdgCutout *cutout)
{
    return !cutout->host && ldg_item_has_face(cutout->item);
}

/* Whether two of one item have the same triangles. */
bool ldg_cutouts_match(const LdgCutout *a, const LdgCutout *b);

/* Whether tiles of so many pixels for each px leave it out: it is loose, or plays a clip and is
 * large enough for that to be seen. At 0 none does. */
bool ldg_cutout_moves(const LdgCutout *cutout, double scale);

/* Whether it has a vertex that is not clear. */
bool ldg_cutout_shows(const LdgCutout *cutout);

#endif
