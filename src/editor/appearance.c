#include "appearance.h"

#include "cast_prints.h"
#include "fixed.h"
#include "overlay.h"
#include "skeleton.h"

#include <math.h>

#define ARROW_SIZE 10.0
#define GHOST_OPACITY 0.9
#define SKIN_TICKS 6 /* between two onion skins, unless a short clip needs them closer */

static void take_in(LdgAppearance *self, LdgArea area, double margin)
{
    if (area.left <= area.right)
        self->area = (LdgArea){fmin(self->area.left, area.left - margin),
                               fmin(self->area.top, area.top - margin),
                               fmax(self->area.right, area.right + margin),
                               fmax(self->area.bottom, area.bottom + margin)};
}

static LdgPuppet *add_puppet(LdgAppearance *self, const LdgPose *pose, LdgPictures *pictures)
{
    LdgPuppet *puppet = ldg_puppet_new(pose, pictures);
    take_in(self, ldg_view_from_box(self->view, puppet->bounds), 1);
    return puppet;
}

static void add_skins(LdgAppearance *self, const LdgActor *actor, int64_t tick,
                      const LdgPoint *target, LdgPictures *pictures)
{
    int64_t spacing = actor->loop.ticks ? CLAMP(actor->loop.played / 8, 1, SKIN_TICKS) : SKIN_TICKS;
    for (int i = 0; i < LDG_ONION_SKINS; i++) {
        for (int side = 0; side < 2; side++) {
            g_autofree LdgPose *pose =
                ldg_actor_pose(actor, tick + (side ? spacing : -spacing) * (i + 1), target);
            self->skins[i][side] = add_puppet(self, pose, pictures);
        }
    }
}

static void add_poses(LdgAppearance *self, const LdgActor *actor, int64_t tick,
                      LdgAttention attention, LdgPictures *pictures)
{
    g_autofree LdgPose *pose = ldg_actor_pose(actor, tick, attention.target);
    self->puppet = add_puppet(self, pose, pictures);
    if (attention.shows_skins)
        add_skins(self, actor, tick, attention.target, pictures);
    if (attention.shows_bones && ldg_animation_has_bones(actor->character.animation)) {
        take_in(self, ldg_skeleton_area(pose, self->view), LDG_SKELETON_REACH);
        self->bones = g_steal_pointer(&pose);
    }
}

/* They stay behind when it has left the view. */
static void add_puffs(LdgAppearance *self, const LdgActor *actor, int64_t tick,
                      const LdgSketch *sketch, LdgArea canvas)
{
    self->puffs = ldg_actor_list_puffs(actor, sketch, tick, ldg_box_in_view(self->view, canvas));
    for (guint i = 0; i < self->puffs->len; i++)
        take_in(self, ldg_view_from_box(self->view, ((LdgPuppet *)self->puffs->pdata[i])->bounds),
                1);
}

/* It tells which one is selected where that has no route, or shares it. It rides over the art as
 * that stands, so that it does not bob. */
static void add_arrow(LdgAppearance *self, const LdgActor *actor)
{
    LdgBox extent = ldg_standing_extent(actor->character.animation, &actor->character.movement);
    LdgVector tip = {(self->body.left + self->body.right) / 2,
                     self->body.bottom + ldg_in_pixels(extent.top) * self->view.scale -
                         ARROW_SIZE / 2};
    self->arrow = actor->arrow ? actor->arrow : ldg_route_color(actor->index);
    self->arrow_tip = tip;
    take_in(self, (LdgArea){tip.x, tip.y - ARROW_SIZE, tip.x, tip.y}, ARROW_SIZE);
}

LdgAppearance ldg_actor_appear(const LdgActor *actor, int64_t tick, LdgAttention attention,
                               const LdgSketch *sketch, LdgCamera camera)
{
    LdgView view =
        ldg_sketch_layer_view(sketch, actor->layer, ldg_camera_view(camera), camera.middle);
    LdgAppearance self = {
        .area = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL},
        .view = view,
        .look = ldg_default_look(sketch->document->filter, camera.density),
        .body = ldg_view_from_box(view, ldg_actor_body(actor, tick)),
        .color = actor->character.color,
    };
    self.look.wash = actor->wash;
    self.look.opacity = actor->is_ghost ? GHOST_OPACITY : 1;
    LdgArea canvas = {0, 0, camera.size.x, camera.size.y};
    LdgPresence presence = ldg_judge_presence(self.body, canvas, view);
    if (presence != LDG_PRESENCE_DAB)
        add_puffs(&self, actor, tick, sketch, canvas);
    if (presence == LDG_PRESENCE_POSE)
        add_poses(&self, actor, tick, attention, sketch->pictures);
    else if (presence == LDG_PRESENCE_DAB)
        take_in(&self, self.body, 1);
    if (presence != LDG_PRESENCE_NONE &&
        (actor->arrow || (attention.is_selected && actor->index != LDG_NO_INDEX)))
        add_arrow(&self, actor);
    return self;
}

void ldg_appearance_recede(LdgAppearance *appearance, const LdgActor *actor, LdgCels *cels)
{
    if (appearance->puppet || (appearance->puffs && appearance->puffs->len > 0))
        appearance->look.front = ldg_cels_draw_front(cels, actor->layer, appearance->area);
}

void ldg_appearance_clear(LdgAppearance *appearance)
{
    g_clear_pointer(&appearance->look.front, cairo_surface_destroy);
    g_clear_pointer(&appearance->puppet, ldg_puppet_free);
    for (int i = 0; i < 2 * LDG_ONION_SKINS; i++)
        g_clear_pointer(&appearance->skins[i / 2][i % 2], ldg_puppet_free);
    g_clear_pointer(&appearance->puffs, g_ptr_array_unref);
    g_clear_pointer(&appearance->bones, g_free);
}

static void draw_arrow(cairo_t *cr, LdgVector tip, LdgColor color)
{
    cairo_move_to(cr, tip.x, tip.y);
    cairo_rel_line_to(cr, -0.6 * ARROW_SIZE, -ARROW_SIZE);
    cairo_rel_line_to(cr, 1.2 * ARROW_SIZE, 0);
    cairo_close_path(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cr, 3);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.7);
    cairo_stroke_preserve(cr);
    ldg_pen_set_color(cr, color);
    cairo_fill(cr);
}

void ldg_draw_appearance(cairo_t *cr, const LdgAppearance *appearance)
{
    for (int steps = LDG_ONION_SKINS; steps > 0 && appearance->skins[0][0]; steps--)
        for (int side = 0; side < 2; side++)
            ldg_draw_puppet(
                cr, appearance->skins[steps - 1][side],
                ldg_onion_look(appearance->look, side ? steps : -steps, LDG_ONION_SKINS),
                appearance->view);
    if (appearance->puppet)
        ldg_draw_puppet(cr, appearance->puppet, appearance->look, appearance->view);
    else
        ldg_draw_dab(cr, appearance->body, appearance->color);
    for (guint i = 0; appearance->puffs && i < appearance->puffs->len; i++)
        ldg_draw_puppet(cr, appearance->puffs->pdata[i], appearance->look, appearance->view);
    if (appearance->bones)
        ldg_draw_skeleton(cr, appearance->bones, appearance->view);
    if (appearance->arrow)
        draw_arrow(cr, appearance->arrow_tip, appearance->arrow);
}
