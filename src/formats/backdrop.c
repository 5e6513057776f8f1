#include "backdrop.h"

#include "fixed.h"

LdgBox ldg_box_snap_out(LdgBox box, LdgFixed step)
{
    return (LdgBox){(LdgFixed)(ldg_div_floor(box.left, step) * step),
                    (LdgFixed)(ldg_div_floor(box.top, step) * step),
                    (LdgFixed)(ldg_div_ceil(box.right, step) * step),
                    (LdgFixed)(ldg_div_ceil(box.bottom, step) * step)};
}

static LdgBox widen_by_lap(LdgBox box, const LdgCharacter *character)
{
    LdgFixed half = character->movement.width / 2, height = character->movement.height;
    for (uint32_t tick = 0; tick < character->track_ticks; tick++) {
        LdgPoint feet = character->track[tick].position;
        box = ldg_box_union(box, (LdgBox){feet.x - half, feet.y - height, feet.x + half, feet.y});
    }
    return box;
}

LdgBox ldg_level_extent(const LdgLevel *level)
{
    const LdgContents *contents = ldg_level_contents(level);
    LdgBox box = contents->bounds;
    for (uint32_t i = 0; i < contents->character_count; i++)
        box = widen_by_lap(box, &contents->characters[i]);
    box = ldg_box_is_empty(box) ? (LdgBox){0, 0, 0, 0} : ldg_box_snap_out(box, LDG_PIXEL);
    box.right = ldg_max(box.right, box.left + LDG_PIXEL);
    box.bottom = ldg_max(box.bottom, box.top + LDG_PIXEL);
    return box;
}

static LdgVertex vertex_at(LdgFixed x, LdgFixed y, LdgColor color)
{
    return (LdgVertex){(float)((double)x / LDG_PIXEL), (float)((double)y / LDG_PIXEL), 0, 0, color};
}

LdgMesh ldg_backdrop_mesh(const LdgBackground *background, LdgBox box,
                          LdgVertex vertices[LDG_BACKDROP_VERTICES])
{
    LdgFixed top = background->top, bottom = ldg_max(top, background->bottom);
    const LdgFixed rows[] = {ldg_min(box.top, top), top, bottom, ldg_max(box.bottom, bottom)};
    const LdgColor colors[] = {background->top_color, background->top_color,
                               background->bottom_color, background->bottom_color};
    LdgMesh mesh = {.bounds = {box.left, rows[0], box.right, rows[3]},
                    .vertices = vertices,
                    .picture = LDG_NO_INDEX};
    for (int band = 0; band < 3; band++) {
        if (rows[band] == rows[band + 1] || ((colors[band] | colors[band + 1]) & 0xff) == 0)
            continue;
        static const struct {
            bool is_right;
            int below;
        } corners[] = {{false, 0}, {true, 0}, {true, 1}, {false, 0}, {true, 1}, {false, 1}};
        for (int i = 0; i < 6; i++) {
            int row = band + corners[i].below;
            vertices[mesh.vertex_count++] =
                vertex_at(corners[i].is_right ? box.right : box.left, rows[row], colors[row]);
        }
    }
    return mesh;
}
