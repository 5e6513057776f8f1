#include "draft.h"

#include "follow.h"
#include "handles.h"
#include "messages.h"
#include "option_row.h"
#include "plane.h"
#include "polygon_look.h"
#include "polygon_targets.h"
#include "polygons.h"

#define LOOK "ldg-polygon-look"
#define BARE "ldg-polygon-bare" /* one that was made without the strip, and so sets no look */
#define CARVE_SHADE 0xff5a5250U
#define ADD_SHADE ((LDG_ACCENT & 0xffffff00U) | 0x40)

enum {
    ADD,
    MERGE,
    CARVE,
};

/* They last from tool to tool, and from level to level. */
static struct {
    int mode;
    int collision;
} options = {ADD, LDG_COLLISION_SOLID};

/* ---- The look ---- */

static void remember(LdgBench *bench, const char *key, const LdgItem *item)
{
    g_object_set_data_full(G_OBJECT(bench), key, ldg_item_ref(item),
                           (GDestroyNotify)ldg_item_unref);
}

static void note_look(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    LdgIds selected = ldg_session_get_selected(session);
    if (selected.count == 0)
        return;
    const LdgItem *item = ldg_document_locate(ldg_session_get_kept_document(session),
                                              selected.ids[selected.count - 1], NULL);
    if (item && item->type == LDG_ITEM_POLYGON && item != g_object_get_data(G_OBJECT(bench), BARE))
        remember(bench, LOOK, item);
}

void ldg_draft_follow_selection(LdgBench *bench)
{
    ldg_follow(ldg_bench_get_session(bench), "changed", note_look, bench);
}

/* As it is now, unless it has been deleted. NULL if there has been none. */
static const LdgItem *find_look(LdgBench *bench)
{
    const LdgItem *noted = g_object_get_data(G_OBJECT(bench), LOOK);
    const LdgItem *now = noted ? ldg_view_item(bench, noted->id, NULL) : NULL;
    return now && now->type == LDG_ITEM_POLYGON ? now : noted;
}

/* ---- As a tool ---- */

void *ldg_draft_new(LdgBench *bench, size_t size)
{
    LdgDraft *draft = g_malloc0(size);
    draft->bench = bench;
    draft->ring = g_array_new(false, false, sizeof(LdgPoint));
    return draft;
}

void ldg_draft_free(void *tool)
{
    LdgDraft *draft = tool;
    g_array_unref(draft->ring);
    g_free(draft);
}

GtkWidget *ldg_draft_create_options(void *tool)
{
    static const LdgOptionChoice modes[] = {
        [ADD] = {N_("Add"), N_("Make a polygon of its own (Q switches)")},
        [MERGE] = {N_("Merge"), N_("Merge into the polygons of the active layer that it touches "
                                   "and that have this collision (Q switches)")},
        [CARVE] = {N_("Carve"), N_("Cut out of the polygons of the active layer (Q switches)")},
        {0},
    };
    LdgDraft *draft = tool;
    GtkBox *row = ldg_option_row_new();
    draft->can_carve = true;
    draft->mode = ldg_option_add_choice(row, modes, &options.mode);
    GtkWidget *collision = ldg_option_add_collision(row, _("Collision"), &options.collision);
    g_object_bind_property(gtk_widget_get_last_child(draft->mode), "active", collision, "sensitive",
                           G_BINDING_INVERT_BOOLEAN | G_BINDING_SYNC_CREATE);
    return GTK_WIDGET(row);
}

void ldg_draft_aim(LdgDraft *draft, const LdgPointer *pointer, const LdgPoint *from)
{
    draft->is_aiming = pointer != NULL;
    if (!pointer)
        return;
    draft->pointer = pointer->point;
    draft->aim = ldg_snap(draft->bench, pointer->place, from, pointer->modifiers, (LdgIds){0});
}

void ldg_draft_hover(void *tool, const LdgPointer *pointer)
{
    ldg_draft_aim(tool, pointer, NULL);
}

bool ldg_draft_key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    return ldg_option_choice_offer_key(((LdgDraft *)tool)->mode, key, modifiers);
}

bool ldg_draft_cancel(void *tool)
{
    LdgDraft *draft = tool;
    bool had_points = draft->ring->len > 0;
    g_array_set_size(draft->ring, 0);
    return had_points;
}

const char *ldg_draft_get_cursor(void *tool G_GNUC_UNUSED)
{
    return "crosshair";
}

/* ---- Drawing ---- */

LdgView ldg_draft_view(const LdgDraft *draft)
{
    return ldg_bench_get_view(draft->bench,
                              ldg_session_get_layer(ldg_bench_get_session(draft->bench)));
}

void ldg_draft_shade(const LdgDraft *draft, cairo_t *cr, const GArray *ring)
{
    const double far = 16000; /* cairo draws nonsense for points that are much further out */
    LdgView view = ldg_draft_view(draft);
    cairo_new_path(cr);
    for (guint i = 0; i < ring->len; i++) {
        LdgVector point = ldg_view_from_point(view, ldg_points_in(ring)[i]);
        cairo_line_to(cr, CLAMP(point.x, -far, far), CLAMP(point.y, -far, far));
    }
    ldg_pen_set_color(cr, options.mode == CARVE && draft->can_carve ? CARVE_SHADE : ADD_SHADE);
    cairo_fill(cr);
}

void ldg_draft_draw_aim(const LdgDraft *draft, cairo_t *cr)
{
    if (draft->is_aiming)
        ldg_draw_snap(cr, ldg_draft_view(draft), draft->aim);
}

/* ---- Finishing ---- */

void ldg_draft_add(LdgDraft *draft, LdgCollision collision, const char *name)
{
    uint32_t layer = ldg_bench_claim_layer(draft->bench);
    if (layer != LDG_NO_INDEX) {
        LdgEdit *edit = ldg_session_begin_edit(ldg_bench_get_session(draft->bench));
        GArray *made =
            ldg_polygons_add(edit, layer, draft->ring, collision, find_look(draft->bench));
        if (made && draft->leaves_out_strip) {
            ldg_polygons_remove_strip(edit, ldg_ids_of(made));
            remember(draft->bench, BARE,
                     ldg_document_locate(ldg_edit_peek(edit), g_array_index(made, LdgId, 0), NULL));
        }
        ldg_commit_polygons(draft->bench, edit, made, name, _("That outline encloses nothing"));
    }
    g_array_set_size(draft->ring, 0);
}

static GArray *find_near(const LdgDraft *draft)
{
    return ldg_find_polygons(draft->bench,
                             ldg_session_get_layer(ldg_bench_get_session(draft->bench)),
                             ldg_box_around(ldg_points_in(draft->ring), draft->ring->len));
}

static void carve(const LdgDraft *draft)
{
    g_autoptr(GArray) near = find_near(draft);
    LdgEdit *edit = ldg_session_begin_edit(ldg_bench_get_session(draft->bench));
    ldg_commit_polygons(draft->bench, edit, ldg_polygons_carve(edit, ldg_ids_of(near), draft->ring),
                        _("Carve"), _("The active layer has no polygon there to carve"));
}

/* Returns false if there is nothing to merge into. */
static bool merge(const LdgDraft *draft)
{
    g_autoptr(GArray) near = find_near(draft);
    for (guint i = near->len; i-- > 0;) {
        const LdgItem *item = ldg_view_item(draft->bench, g_array_index(near, LdgId, i), NULL);
        if ((int)item->polygon->collision != options.collision)
            g_array_remove_index_fast(near, i);
    }
    g_autoptr(LdgEdit) edit = ldg_session_begin_edit(ldg_bench_get_session(draft->bench));
    GArray *merged = ldg_polygons_extend(edit, ldg_ids_of(near), draft->ring);
    bool has_merged = merged != NULL;
    if (has_merged)
        ldg_commit_polygons(draft->bench, g_steal_pointer(&edit), merged, _("Merge"), NULL);
    return has_merged;
}

void ldg_draft_finish(LdgDraft *draft)
{
    if (options.mode == CARVE)
        carve(draft);
    else if (options.mode == ADD || !merge(draft))
        ldg_draft_add(draft, (LdgCollision)options.collision, _("Draw Polygon"));
    g_array_set_size(draft->ring, 0);
}
