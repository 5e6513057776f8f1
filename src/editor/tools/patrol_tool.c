/* Bends the watched character's patrol. Each moment of a drag is a try on the tweaker's thread, so
 * the lap that shows is always one that has been played. */
#include "patrol_tool.h"

#include "canvas.h"
#include "fixed.h"
#include "handles.h"
#include "item_geometry.h"
#include "messages.h"
#include "option_row.h"
#include "patrol_marks.h"
#include "picking.h"
#include "plane.h"

#include <math.h>

#define LONG_NUDGE 10 /* px */

typedef LdgPatrolTool Tool;

static LdgView view_of(const Tool *self)
{
    return ldg_camera_view(ldg_bench_get_camera(self->bench));
}

static LdgAreaRule rule_of(const Tool *self)
{
    return self->mode == LDG_PATROL_STAY_IN ? LDG_AREA_STAY_IN : LDG_AREA_KEEP_OUT;
}

/* ---- Aiming ---- */

/* Another character, or while areas are drawn an area marker. */
static void aim_at_items(Tool *self)
{
    g_autoptr(GArray) hits = ldg_session_pick(self->session, ldg_bench_get_camera(self->bench),
                                              ldg_bench_get_tick(self->bench), self->point);
    bool wants_area = self->mode != LDG_PATROL_ROUTE && self->map.character;
    LdgId found = 0;
    for (guint i = 0; !found && i < hits->len; i++) {
        const LdgItem *item = ldg_document_locate(ldg_session_get_document(self->session),
                                                  g_array_index(hits, LdgId, i), NULL);
        if (wants_area ? item->type == LDG_ITEM_MARKER && item->marker->size.x > 0
                       : item->type == LDG_ITEM_CHARACTER)
            found = item->id;
    }
    if (!found && !wants_area)
        found = ldg_canvas_pick_route(LDG_CANVAS(ldg_bench_get_canvas(self->bench)), self->point,
                                      LDG_HANDLE_REACH);
    if (found && found != self->aim.item && found != ldg_session_get_watched(self->session)) {
        self->aim.kind = wants_area ? LDG_AIM_MARKER : LDG_AIM_CHARACTER;
        self->aim.item = found;
    }
}

static void aim(Tool *self, LdgVector point)
{
    self->point = point;
    ldg_patrol_map_update(&self->map, self->session);
    ldg_patrol_map_aim(&self->map,
                       (LdgPatrolProbe){view_of(self), point, self->mode == LDG_PATROL_ROUTE,
                                        ldg_view_options()->show_links},
                       &self->aim);
    if (self->aim.kind == LDG_AIM_NOTHING || self->aim.kind == LDG_AIM_AREA)
        aim_at_items(self);
}

static void hover(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    LdgPatrolAimKind before = self->aim.kind;
    self->is_inside = pointer != NULL;
    if (pointer) {
        self->has_menu = false;
        aim(self, pointer->point);
    } else if (!self->has_menu) {
        ldg_patrol_aim_clear(&self->aim);
    }
    if (self->aim.kind != before || self->aim.kind == LDG_AIM_LINK)
        ldg_bench_refresh(self->bench); /* other commands apply */
}

static const char *claim_menu(void *tool, LdgVector point)
{
    Tool *self = tool;
    aim(self, point);
    self->has_menu = self->map.character != NULL;
    ldg_tweaker_choose_stop(self->tweaker,
                            self->aim.kind == LDG_AIM_STOP ? self->aim.stop : LDG_NO_INDEX);
    return self->has_menu ? _("Patrols") : NULL;
}

/* What was aimed at may be gone, or have another number. */
static void on_changed(Tool *self)
{
    if (self->state == LDG_PATROL_IDLE) {
        self->shows_area &= ldg_tweaker_is_busy(self->tweaker);
        if (self->is_inside && !self->has_menu)
            aim(self, self->point);
    }
    ldg_bench_refresh(self->bench);
}

static void on_stepped(Tool *self)
{
    ldg_patrol_aim_clear(&self->aim);
    self->has_menu = false;
    on_changed(self);
}

/* ---- Drags ---- */

/* At a whole pixel, whatever the zoom, since it is saved as it is. */
static LdgPoint place_for_stop(const Tool *self, LdgVector point)
{
    LdgPoint place = ldg_place_at(view_of(self), point);
    place.x = ldg_nearest_fixed(round(ldg_in_pixels(place.x)) * LDG_PIXEL);
    return place;
}

LdgTweak ldg_patrol_tool_new_stop(const LdgPatrolTool *self)
{
    bool is_on_leg = self->aim.kind == LDG_AIM_LEG || self->aim.kind == LDG_AIM_LINK;
    return (LdgTweak){.kind = LDG_TWEAK_ADD_STOP,
                      .stop = is_on_leg ? self->aim.stop : LDG_NO_INDEX,
                      .place = place_for_stop(self, self->point)};
}

static LdgPoint snapped_corner(const Tool *self, const LdgPointer *pointer)
{
    LdgId own = self->aim.item;
    return ldg_snap(self->bench, ldg_place_at(view_of(self), pointer->point), NULL,
                    pointer->modifiers, (LdgIds){&own, own != 0})
        .place;
}

static void press(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    hover(self, pointer);
    self->state = LDG_PATROL_PRESSED;
    self->grip = (LdgVector){0, 0};
    self->anchor =
        self->aim.kind == LDG_AIM_CORNER ? self->aim.place : snapped_corner(self, pointer);
    if (self->aim.kind != LDG_AIM_STOP)
        return;
    LdgVector stop = ldg_view_from_point(
        view_of(self), ldg_patrol_map_lap(&self->map)->stops[self->aim.stop].place);
    self->grip = (LdgVector){stop.x - pointer->point.x, stop.y - pointer->point.y};
    ldg_tweaker_choose_stop(self->tweaker, self->aim.stop);
    ldg_session_select(self->session, self->map.character->id);
}

static const LdgPatrolArea *find_area(const Tool *self, LdgId marker)
{
    for (guint i = 0; i < self->map.areas->len; i++)
        if (g_array_index(self->map.areas, LdgPatrolArea, i).marker->id == marker)
            return &g_array_index(self->map.areas, LdgPatrolArea, i);
    return NULL;
}

static void start_drag(Tool *self)
{
    LdgPatrolAimKind kind = self->aim.kind;
    if (kind == LDG_AIM_CORNER) {
        self->state = LDG_PATROL_DRAGGING_AREA;
        self->area = (LdgAreaChange){.action = LDG_AREA_RESIZE,
                                     .marker = self->aim.item,
                                     .rule = find_area(self, self->aim.item)->rule};
    } else if (self->mode != LDG_PATROL_ROUTE) {
        self->state = LDG_PATROL_DRAGGING_AREA;
        self->area = (LdgAreaChange){.action = LDG_AREA_DRAW, .rule = rule_of(self)};
    } else if (kind <= LDG_AIM_LINK && self->aim.stop != LDG_NO_INDEX) {
        self->state = LDG_PATROL_DRAGGING_STOP;
        self->tweak =
            (LdgTweak){.kind = kind == LDG_AIM_STOP ? LDG_TWEAK_MOVE_STOP : LDG_TWEAK_ADD_STOP,
                       .stop = self->aim.stop};
    }
}

static bool has_extent(LdgBox box)
{
    return box.left < box.right && box.top < box.bottom;
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    if (self->state == LDG_PATROL_PRESSED && pointer->has_moved && self->map.character)
        start_drag(self);
    self->point = pointer->point;
    if (self->state == LDG_PATROL_DRAGGING_AREA) {
        self->area.box = ldg_box_between(self->anchor, snapped_corner(self, pointer));
        self->shows_area = true;
        if (has_extent(self->area.box))
            ldg_ask_area_change(self->session, self->area, true);
    } else if (self->state == LDG_PATROL_DRAGGING_STOP) {
        LdgId id = ldg_session_get_watched(self->session);
        self->tweak.place = place_for_stop(
            self, (LdgVector){pointer->point.x + self->grip.x, pointer->point.y + self->grip.y});
        ldg_tweaker_ask(self->tweaker,
                        &(LdgTweakRequest){.characters = {&id, 1}, .tweak = self->tweak});
    }
}

/* ---- Clicks and keys ---- */

static void click(Tool *self, bool is_double)
{
    LdgPatrolAim *aimed = &self->aim;
    LdgAreaChange area = {.marker = aimed->item, .rule = rule_of(self)};
    switch (aimed->kind) {
    case LDG_AIM_STOP:
        if (is_double)
            ldg_ask_to_toggle_pin(self->session, aimed->stop);
        break;
    case LDG_AIM_BAN:
    case LDG_AIM_PREFER:
        ldg_ask_to_toggle_link(self->session, &aimed->link,
                               aimed->kind == LDG_AIM_BAN ? LDG_LINK_BANNED : LDG_LINK_PREFERRED);
        break;
    case LDG_AIM_REMOVE:
    case LDG_AIM_MARKER:
        area.action = aimed->kind == LDG_AIM_REMOVE ? LDG_AREA_DROP : LDG_AREA_USE;
        ldg_ask_area_change(self->session, area, false);
        break;
    case LDG_AIM_CHARACTER:
        ldg_session_select(self->session, aimed->item);
        break;
    default:
        if (is_double && self->mode == LDG_PATROL_ROUTE && ldg_patrol_map_lap(&self->map))
            ldg_tweaker_tweak(self->tweaker, ldg_patrol_tool_new_stop(self));
        else
            ldg_tweaker_choose_stop(self->tweaker, LDG_NO_INDEX);
    }
}

static bool is_button(LdgPatrolAimKind kind)
{
    return kind == LDG_AIM_BAN || kind == LDG_AIM_PREFER || kind >= LDG_AIM_REMOVE;
}

static void release(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    bool is_click = self->state == LDG_PATROL_PRESSED && !pointer->has_moved;
    bool is_double = pointer->clicks % 2 == 0;
    if (self->state == LDG_PATROL_DRAGGING_STOP)
        ldg_tweaker_tweak(self->tweaker, self->tweak);
    else if (self->state == LDG_PATROL_DRAGGING_AREA && has_extent(self->area.box))
        ldg_ask_area_change(self->session, self->area, false);
    else if (self->state == LDG_PATROL_DRAGGING_AREA)
        ldg_tweaker_stop_trying(self->tweaker);
    self->state = LDG_PATROL_IDLE;
    self->shows_area &= ldg_tweaker_is_busy(self->tweaker);
    /* A button's first click has changed what lies under the second. */
    if (is_click && !(is_double && self->has_pressed_button))
        click(self, is_double);
    self->has_pressed_button = is_click && !is_double && is_button(self->aim.kind);
}

static bool cancel(void *tool)
{
    Tool *self = tool;
    if (self->state == LDG_PATROL_IDLE)
        return false;
    self->state = LDG_PATROL_IDLE;
    self->shows_area = false;
    ldg_tweaker_stop_trying(self->tweaker);
    return true;
}

void ldg_patrol_tool_set_mode(LdgPatrolTool *self, LdgPatrolMode mode)
{
    GtkWidget *button = gtk_widget_get_first_child(self->modes);
    for (unsigned i = 0; i < mode; i++)
        button = gtk_widget_get_next_sibling(button);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
}

/* It may free the tool. */
static void back_out(Tool *self)
{
    if (self->mode != LDG_PATROL_ROUTE)
        ldg_patrol_tool_set_mode(self, LDG_PATROL_ROUTE);
    else if (ldg_tweaker_get_stop(self->tweaker) != LDG_NO_INDEX)
        ldg_tweaker_choose_stop(self->tweaker, LDG_NO_INDEX);
    else
        ldg_bench_choose_tool(self->bench, "select");
}

static bool work_on_stop(Tool *self, uint32_t stop, guint key, GdkModifierType modifiers)
{
    uint32_t count = ldg_tweaker_get_character(self->tweaker)->character->patrol.lap->stop_count;
    int way = key == GDK_KEY_Left || key == GDK_KEY_Up ? -1 : 1;
    if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        ldg_ask_to_nudge_stop(self->session,
                              way * (modifiers & GDK_SHIFT_MASK ? LONG_NUDGE : 1) * LDG_PIXEL);
    else if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return false;
    else if (modifiers & GDK_ALT_MASK)
        ldg_ask_to_reorder_stop(self->session, way);
    else
        ldg_tweaker_choose_stop(self->tweaker, (stop + (way < 0 ? count - 1 : 1)) % count);
    return true;
}

/* Delete never gets past it, or one press too many would take the character. */
static bool key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    Tool *self = tool;
    uint32_t stop = ldg_tweaker_get_stop(self->tweaker);
    bool deletes = key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete || key == GDK_KEY_BackSpace;
    if (self->state != LDG_PATROL_IDLE)
        return deletes;
    if (key == GDK_KEY_Escape) {
        back_out(self);
    } else if (deletes && stop == LDG_NO_INDEX) {
        ldg_bench_announce(self->bench, _("Click a stop first, to delete it"));
    } else if (deletes) {
        ldg_ask_to_delete_stop(self->session, stop);
    } else {
        return ldg_option_choice_offer_key(self->modes, key, modifiers) ||
               (stop != LDG_NO_INDEX && work_on_stop(self, stop, key, modifiers));
    }
    return true;
}

/* ---- What it shows ---- */

static void draw_areas(const Tool *self, cairo_t *cr)
{
    for (guint i = 0; i < self->map.areas->len; i++) {
        const LdgPatrolArea *area = &g_array_index(self->map.areas, LdgPatrolArea, i);
        if (self->shows_area && area->marker->id == self->area.marker)
            continue;
        ldg_draw_patrol_area(cr, area->box, area->rule, view_of(self));
        ldg_draw_area_handles(cr, area, &self->aim, view_of(self));
    }
    if (self->shows_area)
        ldg_draw_patrol_area(cr, self->area.box, self->area.rule, view_of(self));
}

/* A leash from the pointer to where the stop could go, or a cross if it can go nowhere. */
static void draw_drag(const Tool *self, cairo_t *cr)
{
    const LdgTryReport *report = ldg_tweaker_get_report(self->tweaker);
    const LdgLap *lap = ldg_patrol_map_lap(&self->map);
    if (report->refusal) {
        ldg_draw_refusal(cr, self->point);
    } else if (lap && report->note.stop < lap->stop_count) {
        LdgPoint ends[] = {self->tweak.place, lap->stops[report->note.stop].place};
        ldg_draw_outline(cr, view_of(self), ends, 2, false, LDG_OUTLINE_GUIDE);
    }
}

static void draw_aim(const Tool *self, cairo_t *cr)
{
    const LdgItem *item =
        self->aim.kind >= LDG_AIM_MARKER
            ? ldg_document_locate(ldg_session_get_document(self->session), self->aim.item, NULL)
            : NULL;
    if (self->aim.link.arc)
        ldg_draw_aimed_link(cr, &self->aim, view_of(self));
    else if (self->aim.kind == LDG_AIM_LEG)
        ldg_draw_new_stop(cr, ldg_view_from_point(view_of(self), self->aim.place));
    else if (item && item->marker && self->aim.kind == LDG_AIM_MARKER)
        ldg_draw_patrol_area(cr, ldg_item_bounds(ldg_session_get_document(self->session), item),
                             rule_of(self), view_of(self));
}

static void draw_patrol(const Tool *self, cairo_t *cr)
{
    bool is_dragging = self->state > LDG_PATROL_PRESSED;
    const LdgLap *lap = ldg_patrol_map_lap(&self->map);
    uint32_t chosen = ldg_tweaker_get_stop(self->tweaker);
    uint32_t tried = ldg_tweaker_get_report(self->tweaker)->note.stop;
    draw_areas(self, cr);
    if (!is_dragging)
        ldg_draw_leg_glow(cr, self->map.rehearsal,
                          self->aim.kind == LDG_AIM_LEG ? self->aim.stop : chosen, view_of(self));
    ldg_draw_link_choices(cr, &self->map, view_of(self));
    if (is_dragging)
        draw_drag(self, cr);
    if (lap)
        ldg_draw_stop_handles(cr, lap, tried != LDG_NO_INDEX ? tried : chosen,
                              !is_dragging && self->aim.kind == LDG_AIM_STOP ? self->aim.stop
                                                                             : LDG_NO_INDEX,
                              view_of(self));
    if (!is_dragging)
        draw_aim(self, cr);
}

static void draw(void *tool, cairo_t *cr)
{
    Tool *self = tool;
    ldg_patrol_map_update(&self->map, self->session);
    if (self->map.character)
        draw_patrol(self, cr);
    g_autofree char *label =
        self->is_inside && !self->has_menu ? ldg_patrol_tool_dup_label(self) : NULL;
    if (label)
        ldg_draw_label(cr, self->point, "%s", label);
}

static const char *get_cursor(void *tool)
{
    const Tool *self = tool;
    if (self->state == LDG_PATROL_DRAGGING_STOP)
        return "grabbing";
    if (self->state == LDG_PATROL_DRAGGING_AREA || self->aim.kind == LDG_AIM_CORNER)
        return "crosshair";
    if (self->aim.kind == LDG_AIM_STOP)
        return "grab";
    if (is_button(self->aim.kind))
        return "pointer";
    return self->mode == LDG_PATROL_ROUTE ? NULL : "crosshair";
}

/* ---- The class ---- */

LdgPatrolTool *ldg_bench_get_patrol_tool(LdgBench *bench)
{
    return g_object_get_data(G_OBJECT(bench), "patrol-tool");
}

static void *create(LdgBench *bench)
{
    Tool *self = g_new0(Tool, 1);
    self->bench = bench;
    self->session = ldg_bench_get_session(bench);
    self->tweaker = ldg_session_get_tweaker(self->session);
    ldg_patrol_aim_clear(&self->aim);
    if (ldg_session_get_watched(self->session))
        ldg_session_select(self->session, ldg_session_get_watched(self->session));
    g_object_set_data(G_OBJECT(bench), "patrol-tool", self);
    g_signal_connect_swapped(self->tweaker, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(ldg_session_get_surveyor(self->session), "surveyed",
                             G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(self->session, "stepped", G_CALLBACK(on_stepped), self);
    return self;
}

static void free_tool(void *tool)
{
    Tool *self = tool;
    g_object_set_data(G_OBJECT(self->bench), "patrol-tool", NULL);
    g_signal_handlers_disconnect_by_data(self->tweaker, self);
    g_signal_handlers_disconnect_by_data(ldg_session_get_surveyor(self->session), self);
    g_signal_handlers_disconnect_by_data(self->session, self);
    cancel(self);
    ldg_patrol_aim_clear(&self->aim);
    ldg_patrol_map_clear(&self->map);
    g_free(self);
}

static GtkWidget *create_options(void *tool)
{
    static const LdgOptionChoice modes[] = {
        {N_("Route"), N_("Work on Stops, Legs and Links (Q)")},
        {N_("Stay In"), N_("Draw an Area to Stay In (Q)")},
        {N_("Keep Out"), N_("Draw an Area to Keep Out Of (Q)")},
        {0},
    };
    Tool *self = tool;
    GtkBox *row = ldg_option_row_new();
    self->modes = ldg_option_add_choice(row, modes, &self->mode);
    for (GtkWidget *button = gtk_widget_get_first_child(self->modes); button;
         button = gtk_widget_get_next_sibling(button))
        g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_changed), self);
    gtk_box_append(row,
                   g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("All Links"), "tooltip-text",
                                _("Show Every Link, to Ban or Prefer Any of Them"), "action-name",
                                "win.reach-links", "focus-on-click", FALSE, NULL));
    ldg_option_add_button(row, _("Generate…"), _("Choose Among Other Laps (Shift+F5)"),
                          "win.choose-lap");
    return GTK_WIDGET(row);
}

const LdgToolClass ldg_patrol_tool = {
    .id = "patrol",
    .name = N_("Patrol"),
    .icon = "ldg-tool-patrol-symbolic",
    .key = "a",
    .create = create,
    .free = free_tool,
    .describe = ldg_patrol_tool_describe,
    .create_options = create_options,
    .hover = hover,
    .press = press,
    .drag = drag,
    .release = release,
    .key_pressed = key_pressed,
    .cancel = cancel,
    .claim_menu = claim_menu,
    .draw = draw,
    .get_cursor = get_cursor,
};
