#include "flipbook.h"

#include "animated_object.h"
#include "fixed.h"
#include "messages.h"

#include <math.h>

#define DENSITY 2 /* pixels for each px of the world, where they fit */
#define LEAST_SCENERY_DENSITY 0.75

/* Poses share a cell within this part of the body's height, or so many px of scenery. Each time
 * that a sheet overflows, it starts again with more. */
#define TOLERANCE (1.0F / 64)
#define SCENERY_TOLERANCE 0.5
#define LOOSENING 1.4F
#define MOST_TRIES 7

/* Laps are posed at every tick, unless a level has more ticks than this. */
#define MOST_POSES 100000
#define LONGEST_STRIDE 6
#define CLIP_STRIDE 2
#define MOST_CLIP_POSES 600

/* What goes into one flipbook. */
typedef struct {
    const LdgShipment *shipment;
    LdgFlipbooks *flipbooks;
    const char *name;
    const LdgAnimation *animation;
    LdgPlacement placement; /* of its clips */
    uint32_t first_clip, clip_count;
    const GArray *cast; /* indices of the level's characters, or NULL */
    uint32_t stride;    /* ticks between their poses */
    float tolerance;
    LdgScale scale, least_scale;
} Subject;

/* One try at a subject. */
typedef struct {
    LdgCellSheet *sheet;
    void *memory;
    float clip_tolerance, lap_tolerance;
    bool is_last;
} Sitting;

static void clear_track(void *track)
{
    g_clear_pointer(&((LdgCellTrack *)track)->keys, g_array_unref);
}

static void clear_book(LdgFlipbook *book)
{
    g_clear_pointer(&book->cells, g_array_unref);
    g_clear_pointer(&book->clips, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgFlipbook, clear_book)

static void clear_character(void *cells)
{
    clear_track(&((LdgCharacterCells *)cells)->track);
}

static GArray *new_array(size_t size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, (guint)size);
    g_array_set_clear_func(array, clear);
    return array;
}

/* ---- Posing ---- */

static void start_track(LdgCellTrack *track, uint32_t ticks)
{
    clear_track(track);
    *track = (LdgCellTrack){MAX(ticks, 1), new_array(sizeof(LdgCellKey), NULL)};
}

static void add_key(LdgCellTrack *track, LdgCellKey key)
{
    GArray *keys = track->keys;
    const LdgCellKey *last = keys->len ? &g_array_index(keys, LdgCellKey, keys->len - 1) : NULL;
    if (!last || last->cell != key.cell || last->mirrored != key.mirrored)
        g_array_append_val(keys, key);
}

static bool goes_on(const Sitting *sitting)
{
    return sitting->is_last || !ldg_cell_sheet_overflows(sitting->sheet);
}

static uint32_t ticks_of(LdgTime time)
{
    return (uint32_t)(((int64_t)time * LDG_TICKS_PER_SECOND + LDG_SECOND / 2) / LDG_SECOND);
}

static void pose_clip(const Subject *subject, const Sitting *sitting, uint32_t clip,
                      LdgCellTrack *track)
{
    int64_t duration = ldg_animation_clip(subject->animation, clip).duration;
    start_track(track, ticks_of((LdgTime)duration));
    uint32_t stride = MAX(CLIP_STRIDE, track->ticks / MOST_CLIP_POSES);
    for (uint32_t tick = 0; tick < track->ticks && goes_on(sitting); tick += stride) {
        const LdgPose *pose =
            ldg_pose_scenery(sitting->memory, subject->animation, subject->placement, clip,
                             ldg_div_ceil(duration * tick, track->ticks));
        uint32_t cell = ldg_cell_sheet_add(sitting->sheet, pose, (LdgPoint){0, 0}, false,
                                           sitting->clip_tolerance);
        add_key(track, (LdgCellKey){tick, cell, false});
    }
}

/* The ticks after which its poses repeat. */
static uint32_t find_period(const LdgCharacter *character)
{
    return character->track_ticks ? character->track_ticks
                                  : (uint32_t)ldg_character_animator(character, 0).period;
}

static void pose_character(const Subject *subject, const Sitting *sitting,
                           const LdgCharacter *character, LdgCellTrack *track)
{
    const LdgLevel *level = subject->shipment->level;
    int64_t start = -(int64_t)ldg_character_lap_tick(character, 0);
    LdgPoint feet = ldg_character_frame(level, character, start).position;
    start_track(track, find_period(character));
    for (uint32_t tick = 0; tick < track->ticks && goes_on(sitting); tick += subject->stride) {
        if (ldg_progress_cancelled(subject->shipment->progress, NULL))
            return;
        bool mirrored = ldg_character_animator(character, start + tick).senses.facing < 0;
        const LdgPose *pose =
            ldg_character_pose(level, character, start + tick, NULL, sitting->memory);
        feet = character->track_ticks ? character->track[tick].position : feet;
        uint32_t cell =
            ldg_cell_sheet_add(sitting->sheet, pose, feet, mirrored, sitting->lap_tolerance);
        add_key(track, (LdgCellKey){tick, cell, mirrored});
    }
}

static void pose_clips(const Subject *subject, const Sitting *sitting, LdgFlipbook *book)
{
    for (uint32_t i = 0; i < subject->clip_count; i++)
        pose_clip(subject, sitting, subject->first_clip + i,
                  &g_array_index(book->clips, LdgCellTrack, i));
}

static void pose_cast(const Subject *subject, const Sitting *sitting)
{
    const LdgContents *contents = ldg_level_contents(subject->shipment->level);
    for (uint32_t i = 0; subject->cast && i < subject->cast->len && goes_on(sitting) &&
                         !ldg_progress_cancelled(subject->shipment->progress, NULL);
         i++) {
        uint32_t index = g_array_index(subject->cast, uint32_t, i);
        LdgCharacterCells *cells =
            &g_array_index(subject->flipbooks->characters, LdgCharacterCells, index);
        cells->flipbook = subject->flipbooks->books->len;
        pose_character(subject, sitting, &contents->characters[index], &cells->track);
    }
}

/* The clips go first and stay fine, so that a walk is smooth however many other poses there are.
 * Only clips that take over half of the sheet are loosened too, and at last give way to the laps.
 */
static LdgCellSheet *fill_sheet(const Subject *subject, LdgFlipbook *book, GError **error)
{
    g_autofree void *memory = g_malloc(ldg_pose_size(subject->animation));
    Sitting sitting = {NULL, memory, subject->tolerance, subject->tolerance, false};
    bool has_many_clips = false;
    for (int tries = 1;; tries++) {
        g_autoptr(LdgCellSheet) sheet = ldg_cell_sheet_new(subject->animation);
        sitting.sheet = sheet;
        sitting.is_last = tries == MOST_TRIES;
        bool laps_lead = sitting.is_last && has_many_clips;
        if (laps_lead)
            pose_cast(subject, &sitting);
        pose_clips(subject, &sitting, book);
        has_many_clips = ldg_cell_sheet_count(sheet) > LDG_MAX_CELLS / 2;
        if (!laps_lead)
            pose_cast(subject, &sitting);
        if (ldg_progress_cancelled(subject->shipment->progress, error))
            return NULL;
        if (goes_on(&sitting))
            return g_steal_pointer(&sheet);
        sitting.lap_tolerance *= LOOSENING;
        sitting.clip_tolerance *= has_many_clips ? LOOSENING : 1;
    }
}

/* Adds none if it would be drawn at less than its least scale. */
static bool add_book(const Subject *subject, const LdgCharacter *character, GError **error)
{
    g_auto(LdgFlipbook) book = {.character = character,
                                .cells = new_array(sizeof(LdgCell), NULL),
                                .clips = new_array(sizeof(LdgCellTrack), clear_track)};
    g_array_set_size(book.clips, subject->clip_count);
    g_autoptr(LdgCellSheet) sheet = fill_sheet(subject, &book, error);
    if (!sheet)
        return false;
    book.scale = ldg_cell_sheet_lay_out(sheet, subject->scale, subject->shipment->document->filter,
                                        book.cells);
    if (book.scale < subject->least_scale)
        return true;
    g_autoptr(GdkPixbuf) picture =
        ldg_cell_sheet_draw(sheet, subject->shipment, book.scale, book.cells, error);
    if (!picture)
        return false;
    book.picture = ldg_parcel_add_pixbuf(subject->shipment->parcel, subject->name, picture);
    g_array_append_val(subject->flipbooks->books, book);
    book.cells = book.clips = NULL;
    return true;
}

/* ---- Characters ---- */

static bool look_alike(const LdgCharacter *a, const LdgCharacter *b)
{
    return a->animation == b->animation && a->color == b->color &&
           a->movement.width == b->movement.width && a->movement.height == b->movement.height;
}

static uint32_t find_stride(const LdgContents *contents)
{
    int64_t poses = 0;
    for (uint32_t i = 0; i < contents->character_count; i++)
        poses += find_period(&contents->characters[i]);
    return (uint32_t)ldg_clamp(ldg_div_ceil(poses, MOST_POSES), 1, LONGEST_STRIDE);
}

static bool add_cast(LdgFlipbooks *flipbooks, const LdgShipment *shipment, uint32_t first,
                     uint32_t stride, GError **error)
{
    const LdgContents *contents = ldg_level_contents(shipment->level);
    const LdgCharacter *character = &contents->characters[first];
    g_autoptr(GArray) cast = new_array(sizeof(uint32_t), NULL);
    for (uint32_t i = first; i < contents->character_count; i++)
        if (look_alike(character, &contents->characters[i]))
            g_array_append_val(cast, i);
    Subject subject = {
        .shipment = shipment,
        .flipbooks = flipbooks,
        .name = character->kind,
        .animation = character->animation,
        .placement =
            ldg_animation_place(character->animation, &character->movement, (LdgPoint){0, 0}, 1),
        .clip_count = ldg_animation_rig(character->animation).clip_count,
        .cast = cast,
        .stride = stride,
        .tolerance = (float)character->movement.height / LDG_PIXEL * TOLERANCE,
        .scale = DENSITY * LDG_SCALE_ONE,
    };
    subject.placement.dye = character->color;
    return add_book(&subject, character, error);
}

LdgFlipbooks *ldg_flipbooks_new(const LdgShipment *shipment, GError **error)
{
    const LdgContents *contents = ldg_level_contents(shipment->level);
    g_autoptr(LdgFlipbooks) flipbooks = g_new(LdgFlipbooks, 1);
    *flipbooks = (LdgFlipbooks){new_array(sizeof(LdgFlipbook), (GDestroyNotify)clear_book),
                                new_array(sizeof(LdgCharacterCells), clear_character),
                                new_array(sizeof(LdgObjectCells), NULL)};
    for (uint32_t i = 0; i < contents->character_count; i++)
        g_array_append_vals(flipbooks->characters, &(LdgCharacterCells){LDG_NO_INDEX, {1, NULL}},
                            1);
    uint32_t stride = find_stride(contents);
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgCharacter *character = &contents->characters[i];
        if (!character->animation || !character->score ||
            g_array_index(flipbooks->characters, LdgCharacterCells, i).flipbook != LDG_NO_INDEX)
            continue;
        ldg_progress_report(shipment->progress, _("Drawing the characters"),
                            (double)i / contents->character_count / 2);
        if (!add_cast(flipbooks, shipment, i, stride, error))
            return NULL;
    }
    return g_steal_pointer(&flipbooks);
}

/* ---- Scenery ---- */

static bool play_alike(const LdgAnimatedObject *a, const LdgAnimatedObject *b)
{
    return a->animation == b->animation && a->clip == b->clip;
}

/* The world's px for each of the rig's, in the largest of those that play like `first`. */
static double find_magnification(const LdgContents *contents, uint32_t first)
{
    float most = 0.01F;
    for (uint32_t i = first; i < contents->animated_object_count; i++) {
        LdgMatrix matrix = contents->animated_objects[i].placement.matrix;
        if (play_alike(&contents->animated_objects[first], &contents->animated_objects[i]))
            most = fmaxf(most, fmaxf(hypotf(matrix.a, matrix.b), hypotf(matrix.c, matrix.d)));
    }
    return fmin((double)most, 1000);
}

static bool add_loop(LdgFlipbooks *flipbooks, const LdgShipment *shipment, uint32_t first,
                     GError **error)
{
    const LdgContents *contents = ldg_level_contents(shipment->level);
    const LdgAnimatedObject *object = &contents->animated_objects[first];
    double magnification = find_magnification(contents, first);
    double scale = DENSITY * magnification;
    Subject subject = {
        .shipment = shipment,
        .flipbooks = flipbooks,
        .name = ldg_animation_clip(object->animation, object->clip).name,
        .animation = object->animation,
        .placement = ldg_default_placement(),
        .first_clip = object->clip,
        .clip_count = 1,
        .tolerance = (float)(SCENERY_TOLERANCE / magnification),
        .scale = (LdgScale)((scale > 1 ? round(scale) : scale) * LDG_SCALE_ONE),
        .least_scale = (LdgScale)(LEAST_SCENERY_DENSITY * magnification * LDG_SCALE_ONE),
    };
    uint32_t book = flipbooks->books->len;
    if (!add_book(&subject, NULL, error))
        return false;
    for (uint32_t i = first; i < contents->animated_object_count; i++)
        if (play_alike(object, &contents->animated_objects[i]))
            g_array_index(flipbooks->objects, LdgObjectCells, i) =
                (LdgObjectCells){book < flipbooks->books->len ? book : LDG_NO_INDEX,
                                 ticks_of(contents->animated_objects[i].phase)};
    return true;
}

bool ldg_flipbooks_add_scenery(LdgFlipbooks *flipbooks, const LdgShipment *shipment, GError **error)
{
    const LdgContents *contents = ldg_level_contents(shipment->level);
    const LdgObjectCells unseen = {LDG_NO_INDEX, LDG_NO_INDEX};
    g_array_set_size(flipbooks->objects, 0);
    for (uint32_t i = 0; i < contents->animated_object_count; i++)
        g_array_append_val(flipbooks->objects, unseen);
    for (uint32_t i = 0; i < contents->animated_object_count; i++)
        if (g_array_index(flipbooks->objects, LdgObjectCells, i).offset == unseen.offset &&
            !add_loop(flipbooks, shipment, i, error))
            return false;
    return true;
}

void ldg_flipbooks_free(LdgFlipbooks *flipbooks)
{
    if (!flipbooks)
        return;
    g_array_unref(flipbooks->books);
    g_array_unref(flipbooks->characters);
    g_array_unref(flipbooks->objects);
    g_free(flipbooks);
}
