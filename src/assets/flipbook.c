#include "flipbook.h"

#include "files.h"
#include "flipbook_aims.h"
#include "flipbook_ink.h"
#include "messages.h"
#include "rig_check.h"

#include <math.h>

#define MOST_MEASURED 64 /* steps of a clip */
#define OFF_CENTRE 0.12  /* of its height: so near the frames' middle, it is meant to be there */
#define LEGS 0.25        /* of its height: a pivot so low is meant for its feet */

typedef struct {
    LdgRig *rig;
    const LdgAtlas *atlas;
    LdgInkMeter *meter;
    uint32_t first_frame; /* of the atlas's, in the rig */
    uint32_t *mark_nodes; /* for each mark; LDG_NO_INDEX if its name is taken */
    size_t key_count;     /* so far, with events */
} Builder;

static LdgRigFrame *frame_at(const Builder *builder, uint32_t index)
{
    return &g_array_index(builder->rig->frames, LdgRigFrame, builder->first_frame + index);
}

static LdgAtlasStep step_at(const LdgAtlasClip *clip, guint index)
{
    return g_array_index(clip->steps, LdgAtlasStep, index);
}

/* ---- Where it stands ---- */

/* The one that most likely shows it upright, with its feet on the ground. */
static const LdgAtlasClip *find_standing_clip(const LdgAtlas *atlas)
{
    static const char *const patterns[] = {"^stand(ing)?$", "^idle$", "idle",
                                           "stand",         "walk",   "run"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GRegex) regex = g_regex_new(patterns[i], G_REGEX_CASELESS, 0, NULL);
        for (guint k = 0; k < atlas->clips->len; k++)
            if (g_regex_match(regex, g_array_index(atlas->clips, LdgAtlasClip, k).name, 0, NULL))
                return &g_array_index(atlas->clips, LdgAtlasClip, k);
    }
    return &g_array_index(atlas->clips, LdgAtlasClip, 0);
}

/* From the frames' pivots: the lowest bottom, and the mean top and middle. */
static LdgInk measure_clip(const Builder *builder, const LdgAtlasClip *clip)
{
    LdgInk all = {.left = G_MAXDOUBLE, .right = -G_MAXDOUBLE, .bottom = -G_MAXDOUBLE};
    int count = 0;
    for (guint i = 0; i < MIN(clip->steps->len, MOST_MEASURED); i++) {
        const LdgRigFrame *frame = frame_at(builder, step_at(clip, i).frame);
        LdgInk ink = ldg_ink_measure(builder->meter, step_at(clip, i).frame);
        if (ink.is_clear)
            continue;
        all.left = fmin(all.left, ink.left - frame->pivot_x);
        all.right = fmax(all.right, ink.right - frame->pivot_x);
        all.bottom = fmax(all.bottom, ink.bottom - frame->pivot_y);
        all.top += ink.top - frame->pivot_y;
        all.middle += ink.middle - frame->pivot_x;
        count++;
    }
    if (count == 0)
        return (LdgInk){.top = -frame_at(builder, step_at(clip, 0).frame)->full_height};
    all.top = round(all.top / count);
    all.middle /= count;
    return all;
}

static void move_pivots(const Builder *builder, double x, double y)
{
    for (guint i = 0; i < builder->atlas->art->frames->len; i++) {
        frame_at(builder, i)->pivot_x += x;
        frame_at(builder, i)->pivot_y += y;
    }
}

/* Sheets of one canvas are drawn to match, whatever each one's ink would suggest. */
static bool stand_as_first(const Builder *builder)
{
    const LdgRigFrame *first = &g_array_index(builder->rig->frames, LdgRigFrame, 0);
    const LdgRigFrame *own = frame_at(builder, 0);
    if (own == first || builder->atlas->pivots != LDG_PIVOTS_NONE ||
        own->full_width != first->full_width || own->full_height != first->full_height)
        return false;
    move_pivots(builder, first->pivot_x - own->pivot_x, first->pivot_y - own->pivot_y);
    return true;
}

static void *canvas_of(const LdgRigFrame *frame)
{
    return GUINT_TO_POINTER((guint)frame->full_width << 16 ^ (guint)frame->full_height);
}

/* The sizes of canvas that are new in this clip stand at `feet`. Returns whether there were any. */
static bool claim_canvases(const Builder *builder, const LdgAtlasClip *clip, GHashTable *canvases,
                           LdgInk *feet)
{
    guint before = g_hash_table_size(canvases);
    for (guint i = 0; i < clip->steps->len; i++) {
        void *canvas = canvas_of(frame_at(builder, step_at(clip, i).frame));
        if (!g_hash_table_contains(canvases, canvas))
            g_hash_table_insert(canvases, canvas, feet);
    }
    return g_hash_table_size(canvases) > before;
}

/* With no pivots to line them up, the room under one size of canvas says nothing of another. */
static void stand_each_canvas(const Builder *builder, const LdgAtlasClip *standing, LdgInk feet)
{
    const GArray *clips = builder->atlas->clips;
    g_autoptr(GHashTable) canvases = g_hash_table_new(NULL, NULL);
    g_autofree LdgInk *others = g_new0(LdgInk, clips->len);
    claim_canvases(builder, standing, canvases, &feet);
    for (guint i = 0; i < clips->len; i++)
        if (claim_canvases(builder, &g_array_index(clips, LdgAtlasClip, i), canvases, &others[i]))
            others[i].bottom = measure_clip(builder, &g_array_index(clips, LdgAtlasClip, i)).bottom;
    for (guint i = 0; i < builder->atlas->art->frames->len; i++) {
        LdgRigFrame *frame = frame_at(builder, i);
        const LdgInk *own = g_hash_table_lookup(canvases, canvas_of(frame));
        frame->pivot_x += own ? own->middle : 0;
        frame->pivot_y += own ? own->bottom : 0;
    }
}

/* Puts every frame's pivot at the feet, and gives the height. */
static double stand(const Builder *builder, const LdgAtlasClip *clip)
{
    LdgPivots pivots = builder->atlas->pivots;
    if (pivots == LDG_PIVOTS_BOXED)
        return frame_at(builder, step_at(clip, 0).frame)->full_height;
    LdgInk ink = measure_clip(builder, clip);
    double height = ink.bottom - ink.top;
    bool is_at_feet = ink.left <= 0 && ink.right >= 0 && ink.bottom <= LEGS * height;
    if (pivots == LDG_PIVOTS_FEET || (pivots == LDG_PIVOTS_GIVEN && is_at_feet))
        return ink.top < 0 ? -ink.top : height;
    ink.middle = fabs(ink.middle) <= OFF_CENTRE * height ? 0 : round(ink.middle);
    if (pivots == LDG_PIVOTS_NONE)
        stand_each_canvas(builder, clip, ink);
    else
        move_pivots(builder, ink.middle, ink.bottom);
    return height;
}

static void add_frames(const Builder *builder)
{
    const LdgAtlas *atlas = builder->atlas;
    for (guint i = 0; i < atlas->art->frames->len; i++) {
        LdgRigFrame *frame =
            ldg_rig_add_frame(builder->rig, g_array_index(atlas->art->frames, LdgRigFrame, i).name);
        ldg_atlas_copy_frame(atlas, i, builder->rig, frame);
        if (atlas->pivots == LDG_PIVOTS_NONE)
            frame->pivot_y = frame->full_height;
    }
}

/* ---- Marks ---- */

static LdgAtlasMarkKey find_mark(const Builder *builder, guint mark, uint32_t frame)
{
    LdgAtlasMarkKey key =
        ldg_atlas_mark_find(&g_array_index(builder->atlas->marks, LdgAtlasMark, mark), frame);
    key.x -= frame_at(builder, frame)->pivot_x;
    key.y -= frame_at(builder, frame)->pivot_y;
    return key;
}

static uint32_t find_node(const LdgRig *rig, const char *name)
{
    for (guint i = 0; i < rig->nodes->len; i++)
        if (g_str_equal(ldg_rig_node(rig, i)->name, name))
            return i;
    return LDG_NO_INDEX;
}

/* Each is a joint under the quad, which marks of the same name in later sheets share. */
static void add_marks(const Builder *builder, uint32_t standing_frame)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < builder->atlas->marks->len; i++) {
        char *name = g_array_index(builder->atlas->marks, LdgAtlasMark, i).name;
        uint32_t found = find_node(builder->rig, name);
        if (found == LDG_NO_INDEX) {
            found = builder->rig->nodes->len;
            LdgRigNode *node =
                ldg_rig_add_node(builder->rig, name, LDG_NODE_JOINT, LDG_FLIPBOOK_QUAD);
            node->rest[LDG_CHANNEL_X] = find_mark(builder, i, standing_frame).x;
            node->rest[LDG_CHANNEL_Y] = find_mark(builder, i, standing_frame).y;
        }
        builder->mark_nodes[i] =
            found != LDG_FLIPBOOK_QUAD && g_hash_table_add(seen, name) ? found : LDG_NO_INDEX;
    }
}

/* ---- Clips ---- */

static void hold(GArray *keys, double time, double value)
{
    LdgKey key = {.time = time, .value = value, .ease = LDG_EASE_HOLD};
    if (keys->len == 0 || g_array_index(keys, LdgKey, keys->len - 1).value != value)
        g_array_append_val(keys, key);
}

static void add_mark_curves(const Builder *builder, guint mark, const LdgAtlasClip *from,
                            LdgRigClip *clip)
{
    GArray *xs = ldg_rig_clip_add_curve(clip, builder->mark_nodes[mark], LDG_CHANNEL_X)->keys;
    GArray *ys = ldg_rig_clip_add_curve(clip, builder->mark_nodes[mark], LDG_CHANNEL_Y)->keys;
    double time = 0;
    for (guint i = 0; i < from->steps->len; time += step_at(from, i++).seconds) {
        LdgAtlasMarkKey key = find_mark(builder, mark, step_at(from, i).frame);
        hold(xs, time, key.x);
        hold(ys, time, key.y);
    }
}

/* An event whose payload is a mark's name happens there. */
static void add_cues(Builder *builder, uint32_t frame, double time, LdgRigClip *clip)
{
    const GArray *cues = builder->atlas->cues;
    guint low = 0, high = cues->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(cues, LdgAtlasCue, middle).frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < cues->len && g_array_index(cues, LdgAtlasCue, low).frame == frame; low++) {
        const LdgAtlasCue *cue = &g_array_index(cues, LdgAtlasCue, low);
        if (++builder->key_count > LDG_MAX_RIG_KEYS)
            return;
        ldg_rig_clip_add_event(clip, time, cue->name, cue->payload,
                               cue->payload ? find_node(builder->rig, cue->payload) : LDG_NO_INDEX);
    }
}

static bool add_clip(Builder *builder, const LdgAtlasClip *from)
{
    const LdgAtlas *atlas = builder->atlas;
    builder->key_count += (size_t)from->steps->len * (1 + 2 * atlas->marks->len);
    if (builder->key_count > LDG_MAX_RIG_KEYS)
        return false;
    g_autofree char *name = builder->first_frame ? g_strconcat(atlas->name, "/", from->name, NULL)
                                                 : g_strdup(from->name);
    LdgRigClip *clip = ldg_rig_add_clip(builder->rig, name);
    clip->loops = from->loops;
    clip->stride = from->stride;
    GArray *keys = ldg_rig_clip_add_curve(clip, LDG_FLIPBOOK_QUAD, LDG_CHANNEL_FRAME)->keys;
    for (guint i = 0; i < from->steps->len; clip->duration += step_at(from, i++).seconds) {
        hold(keys, clip->duration, builder->first_frame + step_at(from, i).frame);
        add_cues(builder, step_at(from, i).frame, clip->duration, clip);
    }
    clip->rate = fmin(from->steps->len / fmax(clip->duration, 1e-3), LDG_MAX_RIG_RATE);
    for (guint i = 0; i < atlas->marks->len; i++)
        if (builder->mark_nodes[i] != LDG_NO_INDEX)
            add_mark_curves(builder, i, from, clip);
    return builder->key_count <= LDG_MAX_RIG_KEYS;
}

static bool build(Builder *builder, GError **error)
{
    LdgRig *rig = builder->rig;
    const LdgAtlas *atlas = builder->atlas;
    if (rig->clips->len + atlas->clips->len > LDG_MAX_BAKED_CLIPS)
        return ldg_refuse(error, _("there are more than %d clips"), LDG_MAX_BAKED_CLIPS);
    if (rig->frames->len + atlas->art->frames->len > LDG_MAX_BAKED_FRAMES)
        return ldg_refuse(error, _("there are more than %d frames"), LDG_MAX_BAKED_FRAMES);
    const LdgAtlasClip *standing = find_standing_clip(atlas);
    add_frames(builder);
    double height = stand_as_first(builder) ? 0 : stand(builder, standing);
    if (builder->first_frame == 0) {
        rig->height = height;
        ldg_rig_add_node(rig, "sprite", LDG_NODE_QUAD, LDG_NO_INDEX)->rest[LDG_CHANNEL_FRAME] =
            step_at(standing, 0).frame;
    }
    add_marks(builder, step_at(standing, 0).frame);
    for (guint i = 0; i < atlas->clips->len; i++)
        if (!add_clip(builder, &g_array_index(atlas->clips, LdgAtlasClip, i)))
            return ldg_refuse(error, _("the clips have more than %d keys in all"),
                              LDG_MAX_RIG_KEYS);
    g_array_set_size(rig->aims, 0);
    ldg_flipbook_add_aims(rig);
    return true;
}

bool ldg_flipbook_add(LdgRig *rig, const LdgAtlas *atlas, GError **error)
{
    g_autoptr(LdgInkMeter) meter = ldg_ink_meter_new(atlas->art);
    g_autofree uint32_t *mark_nodes = g_new(uint32_t, atlas->marks->len);
    Builder builder = {rig, atlas, meter, rig->frames->len, mark_nodes, 0};
    return build(&builder, error) || ldg_blame_file(error, atlas->path);
}
