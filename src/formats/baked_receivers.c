/* Baked JSON's receivers, and the ground on which each wins. */
#include "baked_private.h"
#include "fixed.h"
#include "ledgework_shapes.h"

/* How finely an edge is looked at: that of an item with strokes, and of one painted all over. */
#define STROKE_STEP LDG_PIXEL
#define WHOLE_STEP (4 * LDG_PIXEL)
#define MOST_STEPS 4096

#define CLEARANCE (LDG_PIXEL / 2) /* ground has so much air over it */

typedef struct {
    const LdgLevel *level;
    LdgScene scene;
    GPtrArray *grounds; /* for each receiver, the text of a list */
} Survey;

static LdgPoint between(LdgPoint from, LdgPoint to, int64_t part, int64_t whole)
{
    return (LdgPoint){(LdgFixed)(from.x + ((int64_t)to.x - from.x) * part / whole),
                      (LdgFixed)(from.y + ((int64_t)to.y - from.y) * part / whole)};
}

static const LdgReceiverInfo *receiver_on(const Survey *survey, LdgPoint place)
{
    LdgPoint over = {place.x, place.y - CLEARANCE};
    uint32_t cursor = 0;
    LdgPieceInfo piece;
    if (ldg_scene_next_piece_in(survey->scene, ldg_box_between(over, over), LDG_MASK_SOLID, &cursor,
                                &piece))
        return NULL;
    return ldg_level_receiver_at(survey->level, place);
}

static void add_stretch(const Survey *survey, const LdgReceiverInfo *receiver, LdgPoint from,
                        LdgPoint to)
{
    GString *out = survey->grounds->pdata[receiver - ldg_level_contents(survey->level)->receivers];
    const LdgFixed ends[] = {from.x, from.y, to.x, to.y};
    g_string_append(out, out->len ? ",[" : "[");
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        ldg_baked_entry(out, ends[i], LDG_PIXEL);
    g_string_append_c(out, ']');
}

static void survey_edge(const Survey *survey, LdgPoint from, LdgPoint to, LdgFixed step)
{
    int64_t length = ldg_length((int64_t)to.x - from.x, (int64_t)to.y - from.y);
    int64_t steps = ldg_clamp(ldg_div_ceil(length, step), 1, MOST_STEPS), start = 0;
    const LdgReceiverInfo *before = NULL;
    for (int64_t i = 0; i <= steps; i++) {
        const LdgReceiverInfo *here =
            i < steps ? receiver_on(survey, between(from, to, 2 * i + 1, 2 * steps)) : NULL;
        if (here == before)
            continue;
        if (before)
            add_stretch(survey, before, between(from, to, start, steps),
                        between(from, to, i, steps));
        before = here;
        start = i;
    }
}

/* The edges that look up run from left to right. */
static void survey_level(const Survey *survey, const GPtrArray *items)
{
    uint32_t cursor = 0;
    LdgPieceInfo piece;
    while (
        ldg_scene_next_piece(survey->scene, LDG_MASK_SOLID | LDG_MASK_ONE_WAY, &cursor, &piece)) {
        const LdgPaint *paint = ((const LdgItem *)items->pdata[piece.item])->paint;
        for (uint32_t i = 0; paint && i < piece.point_count; i++) {
            LdgPoint from = piece.points[i], to = piece.points[(i + 1) % piece.point_count];
            if (to.x > from.x)
                survey_edge(survey, from, to, paint->strokes ? STROKE_STEP : WHOLE_STEP);
        }
    }
}

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

static void write_receiver(LdgBaking *baking, uint32_t index, const GString *ground)
{
    GString *out = baking->out;
    const LdgReceiverInfo *receiver = &baking->contents->receivers[index];
    const LdgReceiver *source = baking->shipment->document->receivers->pdata[index];
    ldg_baked_open_entry(out, 2);
    ldg_out_string(out, "name", receiver->name);
    ldg_out_string(out, "material", receiver->material);
    ldg_baked_properties(out, source->properties, NULL);
    ldg_baked_picture(baking, "left", receiver->left);
    ldg_baked_picture(baking, "right", receiver->right);
    ldg_baked_pair(out, "size", receiver->size, LDG_PIXEL);
    ldg_baked_color(out, "tint", receiver->tint);
    ldg_out_number(out, "intensity", receiver->intensity, LDG_SCALE_ONE);
    ldg_out_number(out, "fade", receiver->fade, LDG_PIXEL);
    ldg_baked_open_lines(out, "ground", 3);
    g_string_append_printf(out, "%s]}", ground->str);
}

void ldg_baked_receivers(LdgBaking *baking)
{
    const LdgLevel *level = baking->shipment->level;
    g_autoptr(GPtrArray) grounds = g_ptr_array_new_with_free_func(free_text);
    for (uint32_t i = 0; i < baking->contents->receiver_count; i++)
        g_ptr_array_add(grounds, g_string_new(NULL));
    survey_level(&(Survey){level, {ldg_level_world(level), NULL}, grounds}, baking->items);
    ldg_baked_open_lines(baking->out, "receivers", 1);
    for (uint32_t i = 0; i < grounds->len; i++)
        write_receiver(baking, i, grounds->pdata[i]);
    ldg_out_close_lines(baking->out, 1, ']');
}
