/* What a frame of playback costs on the canvas, against drawing the level afresh. Times are the
 * processor's, and a frame ends with its pixels on a picture of the view. */
#include "appearance.h"
#include "cels.h"
#include "patrols.h"
#include "scene.h"
#include "tile_cache.h"

#include "frames.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>

#define RUNS 5
#define FRAMES 12
#define FLOORS 5
#define GUARDS 50
#define TORCHES 20
#define SPRITES 1200

#define TORCH                                                                                      \
    "{\"ledgework_rig\": 1, \"nodes\": {\"flame\": {\"frame\": {\"ellipse\": [0, -12, 8, 12]}}},"  \
    "\"clips\": {\"burn\": {\"duration\": 1, \"curves\": {\"flame\": {\"rotation\":"               \
    "[[0, -10], [0.5, 10]]}}}}}"

static const LdgCamera camera = {{640, 360}, 1, {1280, 720}, 1};

typedef struct {
    LdgRevision *revision;
    LdgSketch *sketch;
    LdgTileCache *tiles;
    LdgCels *cels;
    cairo_surface_t *backdrop, *screen;
} Subject;

static cairo_surface_t *new_image(int width, int height)
{
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
}

static void add_model(LdgDocument *document, const char *name, int width, int height,
                      LdgCollision collision)
{
    LdgModel *model = ldg_document_add_model(document, name);
    model->size = (LdgPoint){width * LDG_PIXEL, height * LDG_PIXEL};
    model->collision = collision;
}

static LdgItem *add_item(LdgItemList *items, LdgItemType type, int x, int y)
{
    LdgItem *item = ldg_item_new(type);
    item->transform.position = (LdgPoint){x * LDG_PIXEL, y * LDG_PIXEL};
    ldg_item_list_append(items, item);
    return item;
}

/* Guards patrol floors that are too far apart to jump between, before a wall of sprites. */
static LdgDocument *make_level(const char *folder)
{
    g_autoptr(LdgDocument) document = ldg_document_new(folder);
    add_model(document, "disc", 64, 64, LDG_COLLISION_NONE);
    add_model(document, "torch", 20, 24, LDG_COLLISION_NONE);
    add_model(document, "floor", 1240, 16, LDG_COLLISION_SOLID);
    ((LdgModel *)document->models->pdata[0])->image = g_strdup("disc.png");
    ((LdgModel *)document->models->pdata[1])->animation.file = g_strdup("torch.rig.json");
    ldg_document_add_kind(document, "guard");
    LdgItemList *items = ldg_document_add_layer(document, "Ground")->items;
    for (int i = 0; i < SPRITES; i++)
        add_item(items, LDG_ITEM_OBJECT, i % 40 * 32, i / 40 * 24)->transform.rotation =
            i % 90 * LDG_DEGREE;
    for (int i = 0; i < TORCHES; i++)
        add_item(items, LDG_ITEM_OBJECT, 30 + i * 60, 90 + i % FLOORS * 140)->object->model = 1;
    for (int i = 0; i < FLOORS; i++)
        add_item(items, LDG_ITEM_OBJECT, 640, 140 + i * 140)->object->model = 2;
    for (int i = 0; i < GUARDS; i++)
        add_item(items, LDG_ITEM_CHARACTER, 50 + i * 24, 132 + i % FLOORS * 140);
    LdgItemList *front = ldg_document_add_layer(document, "Foreground")->items;
    for (int i = 0; i < GUARDS; i++)
        add_item(front, LDG_ITEM_OBJECT, 50 + i * 24, 150 + i % FLOORS * 140);
    ldg_document_derive_ids(document);
    g_autoptr(GArray) reports = NULL;
    return ldg_document_make_patrols(document, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
}

static void ignore(void *data G_GNUC_UNUSED)
{
}

static Subject make_subject(const char *folder)
{
    g_autoptr(LdgDocument) document = make_level(folder);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(folder);
    Subject subject = {.revision = ldg_revision_new(document, pictures, NULL),
                       .sketch = ldg_sketch_new(document, pictures),
                       .backdrop = new_image(1280, 720),
                       .screen = new_image(1280, 720)};
    subject.tiles = ldg_tile_cache_new(subject.sketch, ignore, NULL);
    subject.cels = ldg_cels_new(subject.sketch, camera);
    g_assert_cmpuint(ldg_revision_count_patrols(subject.revision, LDG_PATROL_STATE_PLAYS), ==,
                     GUARDS);
    g_assert_cmpuint(ldg_cels_count(subject.cels), ==, TORCHES);
    return subject;
}

/* Until the tiles round the view are drawn too. */
static void draw_backdrop(const Subject *subject)
{
    while (ldg_tile_cache_prepare(subject->tiles, camera) > 0)
        g_main_context_iteration(NULL, TRUE);
    while (ldg_tile_cache_count_drawn(subject->tiles) < ldg_tile_cache_count(subject->tiles))
        g_main_context_iteration(NULL, TRUE);
    cairo_t *cr = cairo_create(subject->backdrop);
    ldg_tile_cache_paint(subject->tiles, cr, camera);
    cairo_destroy(cr);
}

static void play_frame(const Subject *subject, int64_t tick)
{
    g_assert_cmpuint(ldg_tile_cache_prepare(subject->tiles, camera), ==, 0);
    cairo_t *cr = cairo_create(subject->screen);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_surface(cr, subject->backdrop, 0, 0);
    cairo_paint(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    for (uint32_t i = 0; i < ldg_cels_count(subject->cels); i++) {
        ldg_cels_advance(subject->cels, i, tick);
        LdgCel cel = ldg_cels_get(subject->cels, i);
        cairo_set_source_surface(cr, cel.image, cel.area.x, cel.area.y);
        cairo_paint(cr);
    }
    g_autoptr(GArray) actors = ldg_list_actors(subject->sketch->document, subject->revision);
    for (guint i = 0; i < actors->len; i++) {
        g_auto(LdgAppearance) appearance = ldg_actor_appear(
            &g_array_index(actors, LdgActor, i), tick, (LdgAttention){0}, subject->sketch, camera);
        g_assert_nonnull(appearance.puppet);
        ldg_appearance_recede(&appearance, &g_array_index(actors, LdgActor, i), subject->cels);
        ldg_draw_appearance(cr, &appearance);
    }
    cairo_destroy(cr);
}

static void draw_afresh(const Subject *subject, int64_t tick)
{
    ldg_draw_scene(subject->screen, subject->revision->level, subject->revision->pictures, tick,
                   ldg_camera_pixel_view(camera));
}

static double time_frame(const Subject *subject, void (*draw)(const Subject *, int64_t))
{
    double start = cpu_ms();
    for (int i = 0; i < FRAMES; i++)
        draw(subject, 37 * (int64_t)i);
    return (cpu_ms() - start) / FRAMES;
}

int main(void)
{
    g_autofree char *folder = g_dir_make_tmp("ledgework-XXXXXX", NULL);
    g_autofree char *disc = g_build_filename(folder, "disc.png", NULL);
    g_autofree char *torch = g_build_filename(folder, "torch.rig.json", NULL);
    write_disc(disc);
    g_file_set_contents(torch, TORCH, -1, NULL);
    Subject subject = make_subject(folder);
    g_unlink(disc);
    g_unlink(torch);
    g_rmdir(folder);

    draw_backdrop(&subject);
    uint64_t before = ldg_tile_cache_count_drawn(subject.tiles);
    double playing = HUGE_VAL, afresh = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        playing = fmin(playing, time_frame(&subject, play_frame));
        afresh = fmin(afresh, time_frame(&subject, draw_afresh));
    }
    unsigned redrawn = (unsigned)(ldg_tile_cache_count_drawn(subject.tiles) - before);
    printf("%d characters and %d torches before %d sprites, in %g x %g; the best of %d runs\n\n",
           GUARDS, TORCHES, SPRITES, camera.size.x, camera.size.y, RUNS);
    printf("a frame of playback, ms   %7.2f   %.0f%% of a frame at 60 a second\n", playing,
           playing * 60 / 10);
    printf("the level afresh, ms      %7.2f\n", afresh);
    printf("ratio                     %7.2f   (less than 1)\n", playing / afresh);
    printf("tiles drawn again         %7u   (at most 0)\n", redrawn);
    return redrawn > 0 || playing >= afresh;
}
