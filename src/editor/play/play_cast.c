#include "play_cast.h"

#include "fan.h"
#include "fixed.h"
#include "trail_drawing.h"

#include <math.h>

#define GHOST_WASH 0xa8f0ff90
#define ARROW_TICKS 90U
#define SIGN_RADIUS 10.0
#define SIGN_RISE 20.0 /* of its middle, over the head */
#define SEARCH_COLOR 0xf5b400ffU

static void steer(LdgActor *actor, const LdgAvatar *avatar, LdgScene scene)
{
    actor->avatar = avatar;
    actor->scene = scene;
    actor->stance = (LdgFrame){avatar->body.position, (uint16_t)avatar->body.events,
                               (uint8_t)avatar->body.mode, (int8_t)avatar->facing};
}

static const LdgGuard *find_pursuer(const GArray *guards, LdgId id)
{
    for (guint i = 0; i < guards->len; i++) {
        const LdgGuard *guard = &g_array_index(guards, LdgGuard, i);
        if (guard->pursuit && guard->character->id == id && guard->character->animation)
            return guard;
    }
    return NULL;
}

/* The player may look like any guard, so an arrow tells where it has been put. */
static bool has_just_come(const LdgPlaythrough *playthrough)
{
    const GArray *moments = ldg_playthrough_get_moments(playthrough);
    for (guint age = 1; age <= MIN(ARROW_TICKS, moments->len); age++)
        if (g_array_index(moments, LdgPlayMoment, moments->len - age).back_to != LDG_NO_INDEX)
            return true;
    return moments->len <= 2 * ARROW_TICKS;
}

GArray *ldg_playtest_list_actors(const LdgPlaytestStatus *status)
{
    const LdgSituation *now = ldg_playthrough_get_situation(status->playthrough);
    LdgScene scene = ldg_playthrough_get_scene(status->playthrough);
    GArray *actors = ldg_list_actors(status->revision->document, status->revision);
    for (guint i = actors->len; i-- > 0;) {
        LdgActor *actor = &g_array_index(actors, LdgActor, i);
        const LdgGuard *guard = find_pursuer(now->guards, actor->item->id);
        if (guard) {
            actor->character = *guard->character;
            steer(actor, &guard->pursuit->avatar, scene);
        } else if (actor->item->id == status->player.character) {
            g_array_remove_index(actors, i);
        }
    }

    /* The player is no item of the level. */
    static const LdgItem nobody = {.type = LDG_ITEM_CHARACTER, .id = G_MAXUINT64};
    bool is_ghost = status->mode != LDG_PLAYTEST_PLAYS;
    LdgActor player = {.item = &nobody,
                       .layer = now->character.layer,
                       .index = LDG_NO_INDEX,
                       .revision = status->revision,
                       .level = status->revision->level,
                       .character = now->character,
                       .is_ghost = is_ghost,
                       .arrow = is_ghost || status->is_paused || has_just_come(status->playthrough)
                                    ? LDG_TRAIL_COLOR
                                    : 0,
                       .wash = now->setback ? ldg_fade_color(LDG_ALARM_COLOR, LDG_SCALE_ONE * 2 / 3)
                               : is_ghost   ? GHOST_WASH
                                            : 0};
    steer(&player, &now->avatar, scene);
    return g_array_append_val(actors, player);
}

/* ---- Guards ---- */

static LdgCone cone_of(const LdgGuard *guard)
{
    return ldg_cone_at(&guard->character->movement, guard->sight, guard->frame);
}

static LdgVector find_sign(const LdgGuard *guard, LdgView view)
{
    LdgPoint feet = guard->frame.position;
    LdgVector head =
        ldg_view_from_point(view, (LdgPoint){feet.x, feet.y - guard->character->movement.height});
    return (LdgVector){head.x, head.y - SIGN_RISE};
}

/* An exclamation mark while it sees the player, and a question mark while it looks. */
static void draw_sign(cairo_t *cr, LdgVector at, bool sees)
{
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, SIGN_RADIUS, 0, 2 * G_PI);
    ldg_pen_set_color(cr, sees ? LDG_ALARM_COLOR : SEARCH_COLOR);
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, 0xffffffff);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
    if (sees)
        cairo_move_to(cr, at.x, at.y - 5);
    else
        cairo_arc(cr, at.x, at.y - 2.7, 2.8, G_PI, 2.4 * G_PI);
    cairo_line_to(cr, at.x, at.y + 1.2);
    cairo_move_to(cr, at.x, at.y + 5.2);
    cairo_close_path(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, sees ? 2.8 : 2.2);
    ldg_pen_set_color(cr, sees ? 0xffffffff : 0x14101cff);
    cairo_stroke(cr);
}

void ldg_draw_guard(cairo_t *cr, const LdgGuard *guard, LdgScene scene, LdgView view)
{
    ldg_draw_cone(cr, scene, cone_of(guard), guard->character->color, guard->sees, view);
    if (guard->alarm > 0)
        draw_sign(cr, find_sign(guard, view), guard->sees);
}

LdgArea ldg_guard_area(const LdgGuard *guard, LdgView view)
{
    LdgArea cone = ldg_view_from_box(view, ldg_cone_bounds(cone_of(guard)));
    LdgVector sign = find_sign(guard, view);
    double reach = SIGN_RADIUS + 2;
    return (LdgArea){fmin(cone.left - 2, sign.x - reach), fmin(cone.top - 2, sign.y - reach),
                     fmax(cone.right + 2, sign.x + reach), fmax(cone.bottom + 2, sign.y + reach)};
}
