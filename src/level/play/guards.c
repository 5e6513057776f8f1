#include "guards.h"

#include "bake_graphs.h"
#include "binary_form.h"
#include "fixed.h"
#include "ledgework_load.h"
#include "ledgework_shapes.h"
#include "messages.h"

#define LENT_SIGHT ((LdgSight){180 * LDG_PIXEL, 70 * LDG_DEGREE})

static void clear_guard(void *guard)
{
    g_free(((LdgGuard *)guard)->pursuit);
}

static GArray *new_list(void)
{
    GArray *guards = g_array_new(FALSE, FALSE, sizeof(LdgGuard));
    g_array_set_clear_func(guards, clear_guard);
    return guards;
}

static bool is_in_play(const LdgContents *contents, const LdgCharacter *character)
{
    const LdgLayer *layer = &contents->layers[character->layer];
    return layer->parallax_x == LDG_SCALE_ONE && layer->parallax_y == LDG_SCALE_ONE;
}

GArray *ldg_guards_new(const LdgLevel *level, LdgId player, int64_t tick)
{
    const LdgContents *contents = ldg_level_contents(level);
    bool has_sight = false;
    for (uint32_t i = 0; i < contents->character_count; i++)
        has_sight |= contents->characters[i].sight.range > 0;
    GArray *guards = new_list();
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgCharacter *character = &contents->characters[i];
        LdgGuard guard = {
            .character = character,
            .sight = has_sight || character->track_ticks == 0 ? character->sight : LENT_SIGHT,
            .frame = ldg_character_frame(level, character, tick),
        };
        if (guard.sight.range > 0 && character->id != player && is_in_play(contents, character))
            g_array_append_val(guards, guard);
    }
    return guards;
}

GArray *ldg_guards_copy(const GArray *guards)
{
    GArray *copy = g_array_append_vals(new_list(), guards->data, guards->len);
    for (guint i = 0; i < copy->len; i++) {
        LdgGuard *guard = &g_array_index(copy, LdgGuard, i);
        guard->pursuit = g_memdup2(guard->pursuit, sizeof *guard->pursuit);
    }
    return copy;
}

/* ---- Moving ---- */

static void leave_lap(LdgGuard *guard, const LdgWatch *watch)
{
    if (!guard->pursuit) {
        guard->pursuit = g_new0(LdgPursuit, 1);
        ldg_avatar_start(&guard->pursuit->avatar, watch->level, guard->character, watch->tick,
                         NULL);
    } else if (!guard->pursuit->is_back) {
        return;
    }
    LdgPursuit *pursuit = guard->pursuit;
    int64_t tick = watch->tick + pursuit->shift;
    pursuit->avatar.body = ldg_character_body(watch->level, guard->character, tick);
    pursuit->chase = ldg_chase_start(watch->level, guard->character, tick);
    pursuit->is_back = false;
}

static void pursue(LdgGuard *guard, const LdgWatch *watch)
{
    LdgPursuit *pursuit = guard->pursuit;
    if (guard->sees)
        ldg_chase_toward(&pursuit->chase, watch->feet);
    else if (guard->alarm == 0)
        ldg_chase_return(&pursuit->chase);
    ldg_avatar_chase_in(&pursuit->avatar, watch->level, guard->character, watch->scene,
                        &pursuit->chase, watch->scratch, watch->pose);
    pursuit->is_back = guard->alarm == 0 && pursuit->chase.status == LDG_CHASE_ON_LAP;
    if (pursuit->is_back)
        pursuit->shift = ldg_chase_shift(&pursuit->chase, guard->character, watch->tick);
}

static LdgFrame move(LdgGuard *guard, const LdgWatch *watch)
{
    LdgPursuit *pursuit = guard->pursuit;
    if (!pursuit)
        return ldg_character_frame(watch->level, guard->character, watch->tick);
    if (pursuit->is_back)
        ldg_avatar_patrol(&pursuit->avatar, watch->level, guard->character,
                          watch->tick + pursuit->shift, watch->pose);
    else
        pursue(guard, watch);
    const LdgBody *body = &pursuit->avatar.body;
    return (LdgFrame){body->position, (uint16_t)body->events, (uint8_t)body->mode,
                      (int8_t)pursuit->avatar.facing};
}

/* ---- Noticing ---- */

/* The head, the middle or the shins will do. */
static bool sees_player(const LdgGuard *guard, const LdgWatch *watch)
{
    LdgCharacter looker = *guard->character;
    looker.sight = guard->sight;
    for (int eighths = 7; watch->player && eighths > 0; eighths -= 3) {
        LdgPoint part = {watch->feet.x,
                         watch->feet.y - watch->player->movement.height / 8 * eighths};
        if (ldg_character_sees(&looker, watch->scene, guard->frame.position, guard->frame.facing,
                               part))
            return true;
    }
    return false;
}

static bool touches_player(const LdgGuard *guard, const LdgWatch *watch)
{
    const LdgMovement *own = &guard->character->movement, *other = &watch->player->movement;
    LdgPoint feet = guard->frame.position;
    return ldg_abs(feet.x - watch->feet.x) < (own->width + other->width) / 3 &&
           feet.y > watch->feet.y - other->height && watch->feet.y > feet.y - own->height;
}

bool ldg_guard_step(LdgGuard *guard, const LdgWatch *watch)
{
    guard->frame = move(guard, watch);
    guard->sees = sees_player(guard, watch);
    guard->alarm = guard->sees ? LDG_ALARM_TICKS : watch->player ? MAX(guard->alarm - 1, 0) : 0;
    if (guard->sees && ldg_character_has_graph(watch->level, guard->character))
        leave_lap(guard, watch);
    return guard->pursuit && guard->alarm > 0 && touches_player(guard, watch);
}

/* ---- A level to chase in ---- */

static bool add_graphs(LdgSource *source, const LdgWorld *world, void *progress, GError **error)
{
    return ldg_source_add_graphs(source, world, true, progress, error);
}

LdgLevel *ldg_document_compile_for_chases(const LdgDocument *document, const LdgProgress *progress,
                                          GError **error)
{
    g_autoptr(GBytes) bytes =
        ldg_document_encode_with(document, add_graphs, (void *)progress, error);
    if (!bytes)
        return NULL;
    LdgLoadOptions options = {NULL, SIZE_MAX, true, UINT64_MAX};
    LdgError flaw;
    LdgLevel *level = ldg_level_load_with(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                          &options, &flaw);
    if (!level)
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, _(flaw.cause));
    return level;
}
