/* Places characters, each on the ground below the pointer. */
#include "characters.h"
#include "definition_art.h"
#include "fixed.h"
#include "follow.h"
#include "handles.h"
#include "kind_form.h"
#include "likeness.h"
#include "messages.h"
#include "rows.h"
#include "snapping.h"

#define GHOST_OPACITY 0.65

typedef struct {
    LdgBench *bench;
    LdgSession *session;
    bool shows, is_pressed;
    LdgPointer pointer;
} Tool;

/* What a click would do. */
typedef struct {
    LdgPoint held, place; /* where it is let go, and where it stays */
    LdgFooting footing;
    LdgMovement movement;
    LdgColor color;
    const LdgKind *kind; /* NULL until the level has one */
} Drop;

static void *create(LdgBench *bench)
{
    Tool *tool = g_new0(Tool, 1);
    tool->bench = bench;
    tool->session = ldg_bench_get_session(bench);
    return tool;
}

static LdgView view_of(const Tool *tool)
{
    return ldg_bench_get_view(tool->bench, ldg_session_get_layer(tool->session));
}

static Drop plan(const Tool *tool)
{
    const LdgDocument *document = ldg_session_get_document(tool->session);
    uint32_t index = ldg_get_chosen_kind(tool->bench);
    const LdgKind *kind = index == LDG_NO_INDEX ? NULL : g_ptr_array_index(document->kinds, index);
    Drop drop = {.movement = kind ? kind->movement : ldg_default_movement(),
                 .color = kind ? kind->color : LDG_FIRST_KIND_COLOR,
                 .kind = kind};
    GdkModifierType modifiers = tool->pointer.modifiers;
    drop.place = drop.held =
        ldg_snap(tool->bench, tool->pointer.place, NULL, modifiers, (LdgIds){0}).place;
    const LdgWorld *world = ldg_level_world(ldg_session_get_revision(tool->session)->level);
    drop.footing = ldg_settle(&drop.movement, world, &drop.place);
    if (modifiers & GDK_SHIFT_MASK)
        drop.place = drop.held;
    return drop;
}

/* NULL for none. */
static const char *describe_trouble(LdgFooting footing)
{
    switch (footing) {
    case LDG_FOOTING_BURIED:
        return _("Inside a solid");
    case LDG_FOOTING_NONE:
        return _("No ground below");
    case LDG_FOOTING_WEDGED:
        return _("Falls into a crack");
    case LDG_FOOTING_HAZARD:
        return _("Lands in a hazard");
    default:
        return NULL;
    }
}

static const char *describe(void *tool G_GNUC_UNUSED)
{
    return _("Click to stand a character on the ground below · Shift leaves it in the air · Ctrl "
             "suspends snapping");
}

static void hover(void *data, const LdgPointer *pointer)
{
    Tool *tool = data;
    tool->shows = pointer != NULL;
    if (pointer)
        tool->pointer = *pointer;
}

static void press(void *data, const LdgPointer *pointer)
{
    Tool *tool = data;
    hover(tool, pointer);
    /* A double click would put a second one just where the first is. */
    tool->is_pressed = pointer->clicks == 1;
}

static void release(void *data, const LdgPointer *pointer)
{
    Tool *tool = data;
    hover(tool, pointer);
    uint32_t layer = tool->is_pressed ? ldg_bench_claim_layer(tool->bench) : LDG_NO_INDEX;
    tool->is_pressed = false;
    if (layer == LDG_NO_INDEX)
        return;
    LdgEdit *edit = ldg_session_begin_edit(tool->session);
    LdgId id =
        ldg_edit_add_character(edit, layer, ldg_get_chosen_kind(tool->bench), plan(tool).place);
    if (ldg_session_commit(tool->session, edit, _("Add Character")))
        ldg_session_select(tool->session, id);
}

static bool cancel(void *data)
{
    Tool *tool = data;
    bool was_pressed = tool->is_pressed;
    tool->is_pressed = false;
    return was_pressed;
}

static void draw_art(const Tool *tool, cairo_t *cr, const Drop *drop, LdgView view)
{
    const LdgSketch *sketch = ldg_session_get_sketch(tool->session);
    g_autoptr(LdgArt) art =
        ldg_kind_dup_art(sketch->document, drop->kind ? drop->kind : &(LdgKind){0});
    g_autofree LdgPose *pose =
        ldg_pose_standing(art->animation, &drop->movement, drop->color, drop->place);
    LdgPuppetLook look =
        ldg_default_look(sketch->document->filter, ldg_bench_get_camera(tool->bench).density);
    look.opacity = GHOST_OPACITY;
    ldg_draw_pose(cr, pose, sketch->pictures, look, view);
}

static void draw_ghost(const Tool *tool, cairo_t *cr, const Drop *drop, LdgView view)
{
    LdgFixed half = drop->movement.width / 2, top = drop->place.y - drop->movement.height;
    const LdgPoint box[] = {{drop->place.x - half, top},
                            {drop->place.x + half, top},
                            {drop->place.x + half, drop->place.y},
                            {drop->place.x - half, drop->place.y}};
    draw_art(tool, cr, drop, view);
    ldg_draw_outline(cr, view, box, G_N_ELEMENTS(box), true,
                     drop->footing == LDG_FOOTING_FOUND ? LDG_OUTLINE_GUIDE : LDG_OUTLINE_REFUSED);
    if (drop->held.y < top)
        ldg_draw_outline(cr, view, (LdgPoint[]){drop->held, {drop->place.x, top}}, 2, false,
                         LDG_OUTLINE_GUIDE);
}

static void draw(void *data, cairo_t *cr)
{
    const Tool *tool = data;
    if (!tool->shows)
        return;
    Drop drop = plan(tool);
    draw_ghost(tool, cr, &drop, view_of(tool));
    if (describe_trouble(drop.footing))
        ldg_draw_label(cr, tool->pointer.point, "%s", describe_trouble(drop.footing));
}

static const char *get_cursor(void *tool G_GNUC_UNUSED)
{
    return "crosshair";
}

/* ---- The options ---- */

static LdgBench *bench_of(GtkDropDown *choice)
{
    return g_object_get_data(G_OBJECT(choice), "bench");
}

static void on_kind_chosen(GtkDropDown *choice)
{
    ldg_choose_kind(bench_of(choice), gtk_drop_down_get_selected(choice));
    ldg_bench_refresh(bench_of(choice));
}

static void show_kinds(GtkDropDown *choice)
{
    LdgBench *bench = bench_of(choice);
    uint32_t chosen = ldg_get_chosen_kind(bench);
    g_signal_handlers_block_by_func(choice, on_kind_chosen, NULL);
    ldg_list_kinds(GTK_STRING_LIST(gtk_drop_down_get_model(choice)), bench);
    gtk_drop_down_set_selected(choice, chosen);
    gtk_widget_set_visible(GTK_WIDGET(choice), chosen != LDG_NO_INDEX);
    g_signal_handlers_unblock_by_func(choice, on_kind_chosen, NULL);
}

static void edit_kinds(LdgBench *bench)
{
    ldg_edit_kind_in_window(bench, ldg_get_chosen_kind(bench));
}

static GtkWidget *create_options(void *data)
{
    Tool *tool = data;
    GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
    ldg_name_control(choice, _("Kind of Character to Place"));
    gtk_widget_set_focus_on_click(choice, FALSE);
    g_object_set_data(G_OBJECT(choice), "bench", tool->bench);
    g_signal_connect(choice, "notify::selected", G_CALLBACK(on_kind_chosen), NULL);
    ldg_follow(tool->session, "revised", show_kinds, choice);
    ldg_follow(ldg_kind_choice_of(tool->bench), "notify::state", show_kinds, choice);
    show_kinds(GTK_DROP_DOWN(choice));

    GtkWidget *button = gtk_button_new_with_label(_("Edit Kinds…"));
    gtk_widget_set_tooltip_text(button, _("Change How Each Kind of Character Looks and Moves"));
    gtk_widget_set_focus_on_click(button, FALSE);
    ldg_follow(button, "clicked", edit_kinds, tool->bench);

    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(row), choice);
    gtk_box_append(GTK_BOX(row), button);
    return row;
}

const LdgToolClass ldg_character_tool = {
    .id = "character",
    .name = N_("Character"),
    .icon = "ldg-tool-character-symbolic",
    .key = "h",
    .create = create,
    .free = g_free,
    .describe = describe,
    .create_options = create_options,
    .hover = hover,
    .press = press,
    .drag = hover,
    .release = release,
    .cancel = cancel,
    .draw = draw,
    .get_cursor = get_cursor,
};
