#include "sprites.h"

#include "facts.h"
#include "fixed.h"

#include <math.h>

#define POSES LDG_FACT_PREFIX "poses"
#define LOOP "default"

/* Godot shows each frame of a clip for as long as the next. */
#define FRAME_TICKS 2
#define MOST_FRAMES 600

#define FINE_PARTS 1000000

/* What holds every cell, in the picture's pixels from the feet. */
static LdgBox find_frame(const LdgFlipbook *book)
{
    LdgBox frame = {0, 0, 0, 0};
    for (guint i = 0; i < book->cells->len; i++) {
        LdgCell cell = g_array_index(book->cells, LdgCell, i);
        frame = ldg_box_union(frame, (LdgBox){-cell.feet_x, -cell.feet_y, cell.width - cell.feet_x,
                                              cell.height - cell.feet_y});
    }
    return frame;
}

/* Their margins make them all one size. Gives the id of the first; the others follow. */
static uint32_t add_cells(LdgTscn *tscn, const LdgFlipbook *book, uint32_t texture)
{
    LdgBox frame = find_frame(book);
    uint32_t first = tscn->resource_count + 1;
    for (guint i = 0; i < book->cells->len; i++) {
        LdgCell cell = g_array_index(book->cells, LdgCell, i);
        ldg_tscn_begin_resource(tscn, "AtlasTexture");
        ldg_tscn_external(tscn, ldg_tscn_key(tscn->resources, "atlas"), texture);
        g_string_append_printf(tscn->resources,
                               "\nregion = Rect2(%d, %d, %d, %d)\nmargin = Rect2(%d, %d, %d, %d)",
                               cell.x, cell.y, cell.width, cell.height, -cell.feet_x - frame.left,
                               -cell.feet_y - frame.top, frame.right - frame.left - cell.width,
                               frame.bottom - frame.top - cell.height);
    }
    return first;
}

static void open_animation(const LdgTscn *tscn, const char *name, bool loops, double speed)
{
    GString *out = tscn->resources;
    ldg_tscn_comma(out);
    ldg_tscn_string_name(tscn, g_string_append(out, "{\n\"name\": "), name);
    g_string_append_printf(out, ",\n\"loop\": %s,\n\"speed\": ", loops ? "true" : "false");
    ldg_tscn_number(out, speed, FINE_PARTS);
    g_string_append(out, ",\n\"frames\": [");
}

static void put_frame(const LdgTscn *tscn, uint32_t texture)
{
    GString *out = tscn->resources;
    ldg_tscn_comma(out);
    g_string_append(out, tscn->dialect->is_4 ? "{\"duration\": 1.0, \"texture\": " : "");
    ldg_tscn_resource(tscn, out, texture);
    g_string_append(out, tscn->dialect->is_4 ? "}" : "");
}

static uint32_t count_frames(const LdgCellTrack *clip)
{
    return MIN((clip->ticks + FRAME_TICKS - 1) / FRAME_TICKS, MOST_FRAMES);
}

static void put_clip(const LdgTscn *tscn, const char *name, bool loops, const LdgCellTrack *clip,
                     uint32_t first_cell)
{
    uint32_t count = count_frames(clip);
    const LdgCellKey *keys = (const void *)clip->keys->data;
    open_animation(tscn, name, loops, (double)count * LDG_TICKS_PER_SECOND / clip->ticks);
    for (uint32_t frame = 0, key = 0; frame < count; frame++) {
        int64_t tick = ldg_div_ceil((int64_t)frame * clip->ticks, count);
        while (key + 1 < clip->keys->len && keys[key + 1].tick <= tick)
            key++;
        put_frame(tscn, first_cell + keys[key].cell);
    }
    g_string_append(tscn->resources, "]\n}");
}

static void put_figure_clips(const LdgTscn *tscn, const LdgFlipbook *book, uint32_t first_cell)
{
    for (guint i = 0; i < book->clips->len; i++) {
        LdgClipInfo clip = ldg_animation_clip(book->character->animation, i);
        put_clip(tscn, clip.name, clip.loops, &g_array_index(book->clips, LdgCellTrack, i),
                 first_cell);
    }
    open_animation(tscn, POSES, false, 0);
    for (guint i = 0; i < book->cells->len; i++)
        put_frame(tscn, first_cell + i);
    g_string_append(tscn->resources, "]\n}");
}

/* Gives 0 on failure. */
static uint32_t add_frames(LdgTscn *tscn, const LdgFlipbook *book, GError **error)
{
    g_autofree char *words = g_strdup_printf("flipbook %p", (const void *)book);
    uint32_t id = ldg_tscn_recall(tscn, words);
    if (id != 0)
        return id;
    LdgTscnTexture texture = ldg_tscn_add_texture(tscn, book->picture, false, error);
    if (texture.id == 0)
        return 0;
    uint32_t first_cell = add_cells(tscn, book, texture.id);
    id = ldg_tscn_begin_resource(tscn, "SpriteFrames");
    g_string_append_c(ldg_tscn_key(tscn->resources, "animations"), '[');
    if (book->character)
        put_figure_clips(tscn, book, first_cell);
    else
        put_clip(tscn, LOOP, true, &g_array_index(book->clips, LdgCellTrack, 0), first_cell);
    g_string_append_c(tscn->resources, ']');
    return ldg_tscn_remember(tscn, words, id);
}

static bool begin_sprite(LdgTscn *tscn, LdgTscnParent parent, const LdgFlipbook *book,
                         const char *animation, uint32_t frame, GError **error)
{
    uint32_t frames = add_frames(tscn, book, error);
    if (frames == 0)
        return false;
    GString *out = tscn->nodes;
    LdgBox box = find_frame(book);
    ldg_tscn_begin_child(tscn, parent.path, "Sprite", tscn->dialect->sprite, NULL);
    ldg_tscn_modulate(tscn, "self_modulate", parent.tint);
    ldg_tscn_resource(tscn, ldg_tscn_key(out, tscn->dialect->frames), frames);
    ldg_tscn_string_name(tscn, ldg_tscn_key(out, "animation"), animation);
    g_string_append_printf(out, "\nframe = %u\ncentered = false", frame);
    ldg_tscn_vector(ldg_tscn_key(out, "offset"), box.left, box.top, 1);
    return true;
}

void ldg_tscn_figure_scale(GString *out, const LdgFlipbook *book, bool mirrored)
{
    double scale = (double)LDG_SCALE_ONE / book->scale;
    ldg_tscn_vector(out, mirrored ? -scale : scale, scale, FINE_PARTS);
}

bool ldg_tscn_add_figure(LdgTscn *tscn, LdgTscnParent parent, const LdgFlipbook *book,
                         LdgCellKey shown, GError **error)
{
    if (!begin_sprite(tscn, parent, book, POSES, shown.cell, error))
        return false;
    ldg_tscn_figure_scale(ldg_tscn_key(tscn->nodes, "scale"), book, shown.mirrored);
    return true;
}

/* Its parent has the object's rotation, unless it moves with a group. So what is left of its
 * placement is mostly upright. */
bool ldg_tscn_add_scenery(LdgTscn *tscn, LdgTscnParent parent, const LdgFlipbook *book,
                          const LdgAnimatedObject *object, uint32_t offset, GError **error)
{
    const LdgCellTrack *loop = &g_array_index(book->clips, LdgCellTrack, 0);
    uint32_t frame =
        (uint32_t)((uint64_t)(offset % loop->ticks) * count_frames(loop) / loop->ticks);
    if (!begin_sprite(tscn, parent, book, LOOP, frame, error))
        return false;
    LdgMatrix m = object->placement.matrix;
    LdgAffine map = ldg_affine_then((LdgAffine){(double)m.a, (double)m.c, (double)m.b, (double)m.d,
                                                (double)m.x * LDG_PIXEL, (double)m.y * LDG_PIXEL},
                                    parent.into);
    double scale = (double)LDG_SCALE_ONE / book->scale;
    ldg_tscn_place(ldg_tscn_key(tscn->nodes, "position"), map, (LdgPoint){0, 0});
    double turn = map.xx == 0 ? G_PI / 2 : atan(map.yx / map.xx);
    turn = fabs(map.yx) + fabs(map.xy) < 1e-4 * (fabs(map.xx) + fabs(map.yy)) ? 0 : turn;
    ldg_tscn_rotate(tscn, turn);
    ldg_tscn_vector(ldg_tscn_key(tscn->nodes, "scale"),
                    (map.xx * cos(turn) + map.yx * sin(turn)) * scale,
                    (map.yy * cos(turn) - map.xy * sin(turn)) * scale, FINE_PARTS);
    ldg_tscn_modulate(tscn, "modulate", object->placement.tint);
    g_string_append(tscn->nodes,
                    tscn->dialect->is_4 ? "\nautoplay = \"" LOOP "\"" : "\nplaying = true");
    return true;
}
