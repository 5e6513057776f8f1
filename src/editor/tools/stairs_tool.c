/* Makes stairs or a ramp that a chosen kind can walk up, with one drag between their ends. */
#include "ascent.h"
#include "draft.h"
#include "handles.h"
#include "messages.h"
#include "option_row.h"
#include "plane.h"

typedef struct {
    LdgDraft draft;
    LdgPoint start;
    bool is_dragging;
    LdgAscent *ascent; /* NULL if there is an `obstacle`, or no drag */
    GError *obstacle;
    GtkStringList *kinds; /* their names */
} Tool;

/* They last from tool to tool. */
static struct {
    int style;
    int kind;
} options;

static void *create(LdgBench *bench)
{
    return ldg_draft_new(bench, sizeof(Tool));
}

static bool cancel(void *tool)
{
    Tool *self = tool;
    bool was_dragging = self->is_dragging;
    self->is_dragging = false;
    g_clear_pointer(&self->ascent, ldg_ascent_free);
    g_clear_error(&self->obstacle);
    return was_dragging;
}

static void free_tool(void *tool)
{
    Tool *self = tool;
    g_signal_handlers_disconnect_by_data(ldg_bench_get_session(self->draft.bench), self);
    g_clear_object(&self->kinds);
    cancel(self);
    ldg_draft_free(self);
}

static const char *describe(void *tool G_GNUC_UNUSED)
{
    return N_("Drag between the foot and the top · Shift: round angles · Ctrl: no snapping · Q: "
              "stairs or ramp");
}

/* ---- The kind ---- */

static const GPtrArray *get_kinds(const Tool *self)
{
    return ldg_session_get_document(ldg_bench_get_session(self->draft.bench))->kinds;
}

static void list_kinds(Tool *self)
{
    const GPtrArray *kinds = get_kinds(self);
    guint shown = g_list_model_get_n_items(G_LIST_MODEL(self->kinds)), count = MAX(kinds->len, 1);
    g_autofree const char **names = g_new0(const char *, count + 1);
    bool is_same = shown == count;
    for (guint i = 0; i < count; i++) {
        names[i] = kinds->len ? ((const LdgKind *)kinds->pdata[i])->name : _("Default movement");
        is_same = is_same && g_str_equal(names[i], gtk_string_list_get_string(self->kinds, i));
    }
    if (!is_same)
        gtk_string_list_splice(self->kinds, 0, shown, names);
}

static LdgMovement get_movement(const Tool *self)
{
    const GPtrArray *kinds = get_kinds(self);
    return (guint)options.kind < kinds->len
               ? ((const LdgKind *)kinds->pdata[options.kind])->movement
               : ldg_default_movement();
}

static GtkWidget *create_options(void *tool)
{
    static const LdgOptionChoice styles[] = {
        [LDG_ASCENT_STAIRS] = {N_("Stairs"), N_("Steps that the kind walks up (Q switches)")},
        [LDG_ASCENT_RAMP] = {N_("Ramp"), N_("A slope that the kind walks up (Q switches)")},
        {0},
    };
    Tool *self = tool;
    self->kinds = gtk_string_list_new(NULL);
    list_kinds(self);
    if ((guint)options.kind >= get_kinds(self)->len)
        options.kind = 0;
    g_signal_connect_swapped(ldg_bench_get_session(self->draft.bench), "revised",
                             G_CALLBACK(list_kinds), self);

    GtkBox *row = ldg_option_row_new();
    self->draft.mode = ldg_option_add_choice(row, styles, &options.style);
    /* Translators: a list of the kinds of character follows. */
    gtk_box_append(row, gtk_label_new(_("Walkable by")));
    ldg_option_add_list(row, _("The kind that has to walk up it"), g_object_ref(self->kinds),
                        &options.kind);
    return GTK_WIDGET(row);
}

/* ---- The drag ---- */

static void plan(Tool *self)
{
    if (!cancel(self))
        return;
    LdgMovement movement = get_movement(self);
    self->ascent = ldg_ascent_new(&movement, (LdgAscentStyle)options.style, self->start,
                                  self->draft.aim.place, &self->obstacle);
    self->is_dragging = true;
}

static void press(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    ldg_draft_hover(self, pointer);
    self->start = self->draft.aim.place;
    self->is_dragging = ldg_bench_claim_layer(self->draft.bench) != LDG_NO_INDEX;
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    ldg_draft_aim(&self->draft, pointer, &self->start);
    if (pointer->has_moved)
        plan(self);
}

static void release(void *tool, const LdgPointer *pointer G_GNUC_UNUSED)
{
    Tool *self = tool;
    if (self->obstacle)
        ldg_bench_announce(self->draft.bench, self->obstacle->message);
    if (self->ascent) {
        g_array_append_vals(self->draft.ring, self->ascent->outline->data,
                            self->ascent->outline->len);
        self->draft.leaves_out_strip = self->ascent->steps > 0;
        ldg_draft_add(&self->draft, LDG_COLLISION_SOLID,
                      self->ascent->steps ? _("Add Stairs") : _("Add Ramp"));
    }
    cancel(self);
}

static bool key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    if (!ldg_draft_key_pressed(tool, key, modifiers))
        return false;
    plan(tool);
    return true;
}

/* ---- Drawing ---- */

static char *dup_measure(const LdgAscent *ascent)
{
    LdgPair way = ldg_pair_between(ascent->top, ascent->foot);
    if (ascent->steps == 0)
        return g_strdup_printf("%.0f°", atan2(way.y, fabs(way.x)) * 180 / G_PI);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u step of %.3g px", "%u steps of %.3g px", ascent->steps),
        ascent->steps, way.y / ascent->steps / LDG_PIXEL);
}

static void draw(void *tool, cairo_t *cr)
{
    const Tool *self = tool;
    const LdgAscent *ascent = self->ascent;
    LdgView view = ldg_draft_view(&self->draft);
    if (ascent) {
        ldg_draft_shade(&self->draft, cr, ascent->outline);
        ldg_draw_outline(cr, view, ldg_points_in(ascent->outline), ascent->outline->len, true,
                         LDG_OUTLINE_PLAIN);
    }
    if (self->obstacle || (ascent && ascent->lengthened))
        ldg_draw_outline(cr, view, (LdgPoint[]){self->start, self->draft.aim.place}, 2, false,
                         LDG_OUTLINE_REFUSED);
    ldg_draft_draw_aim(&self->draft, cr);
    g_autofree char *measure = ascent ? dup_measure(ascent) : NULL;
    if (ascent && ascent->lengthened)
        ldg_draw_label(cr, self->draft.pointer, _("Too steep, so made longer: %s"), measure);
    else if (ascent || self->obstacle)
        ldg_draw_label(cr, self->draft.pointer, "%s", ascent ? measure : self->obstacle->message);
}

const LdgToolClass ldg_stairs_tool = {
    .id = "stairs",
    .name = N_("Stairs and Ramps"),
    .icon = "ldg-stairs-symbolic",
    .key = "t",
    .create = create,
    .free = free_tool,
    .describe = describe,
    .create_options = create_options,
    .hover = ldg_draft_hover,
    .press = press,
    .drag = drag,
    .release = release,
    .key_pressed = key_pressed,
    .cancel = cancel,
    .draw = draw,
    .get_cursor = ldg_draft_get_cursor,
};
