/* Stamps a decal with a click, brushes many along a drag, and rubs them out. */
#include "decal_kit.h"

#include "ghost.h"
#include "handles.h"
#include "item_geometry.h"
#include "messages.h"
#include "plane.h"

#define TURN (15 * LDG_DEGREE)

/* What a click would do. */
typedef struct {
    bool is_fresh;
    LdgCamera camera;
    LdgGhost *ghost; /* NULL if nothing */
    /* The level with what the last ghost needed, its model and silhouettes, to start the next from.
     */
    LdgSketch *primed;
} Outlook;

typedef struct {
    LdgBench *bench;
    LdgSession *session;
    LdgDecalKit *kit;
    GtkWidget *options;
    LdgPointer pointer;
    bool is_over;
    Outlook outlook;

    enum {
        IDLE,
        STAMPING,
        RUBBING
    } state;
    GArray *path; /* LdgPoint: where the pointer has been since the press */
    bool is_straight;
    LdgDecalStamp stamp;
    uint32_t laid;    /* how many of the path's dabs were tried */
    uint32_t changed; /* how many decals the gesture has added or removed */
    LdgId last;       /* of those that it has added */
    GError *failure;  /* why the first dab found no host */
} Tool;

static LdgView get_view(const Tool *self)
{
    return ldg_bench_get_view(self->bench, ldg_session_get_layer(self->session));
}

static bool rubs_out(const Tool *self)
{
    if (self->state != IDLE)
        return self->state == RUBBING;
    return self->kit->rubs_out || self->pointer.modifiers & GDK_ALT_MASK;
}

/* ---- From the settings to decals ---- */

/* It may have to add the picture's model. */
static bool load_stamp(const Tool *self, LdgEdit *edit, LdgDecalStamp *stamp, GError **error)
{
    const LdgAsset *asset = ldg_decal_kit_get_picture(self->kit);
    uint32_t model =
        asset->sort == LDG_ASSET_MODEL
            ? asset->index
            : ldg_edit_adopt_artwork(edit, asset->artwork, LDG_FIT_BOX, LDG_COLLISION_NONE, error);
    stamp->look = (LdgDecalItem){.model = model,
                                 .receiver = ldg_decal_kit_find_receiver(self->kit),
                                 .opacity = self->kit->opacity * (LDG_SCALE_ONE / 100),
                                 .blend = (LdgBlend)self->kit->blend};
    stamp->layer = ldg_session_get_layer(self->session);
    return model != LDG_NO_INDEX;
}

static LdgDab make_plain_dab(const Tool *self, const LdgModel *model, LdgPoint place)
{
    const LdgDecalKit *kit = self->kit;
    LdgScale scale = ldg_scale_to_length(model, kit->size * LDG_PIXEL);
    return (LdgDab){{place, kit->is_flipped ? -scale : scale, scale, kit->rotation}, kit->tint};
}

static const LdgModel *get_model(const LdgEdit *edit, const LdgDecalStamp *stamp)
{
    return ldg_edit_peek(edit)->models->pdata[stamp->look.model];
}

/* The path's LdgDabs that were not tried yet. The first of all is as its ghost showed it. */
static GArray *list_new_dabs(const Tool *self, const LdgModel *model)
{
    const LdgDecalKit *kit = self->kit;
    g_autoptr(GArray) path = g_array_copy(self->path);
    if (self->is_straight)
        ldg_straighten_path(path);
    LdgDab plain = make_plain_dab(self, model, ldg_points_in(path)[0]);
    LdgScatter scatter = kit->scatter;
    scatter.spacing = MAX(ldg_nearest_fixed(kit->spacing * kit->size * LDG_PIXEL), 1);
    g_autoptr(GArray) transforms =
        ldg_scatter_along(ldg_points_in(path), path->len, plain.transform, scatter);
    GArray *dabs = g_array_new(FALSE, FALSE, sizeof(LdgDab));
    for (guint i = self->laid; i < transforms->len; i++) {
        LdgDab varied = {g_array_index(transforms, LdgTransform, i),
                         ldg_scatter_tint(kit->tint, kit->tint_spread, scatter.seed, i)};
        g_array_append_vals(dabs, i == 0 ? &plain : &varied, 1);
    }
    return dabs;
}

/* ---- The outlook ---- */

static void forget_outlook(Tool *self)
{
    self->outlook.is_fresh = false;
}

static void forget_level(Tool *self)
{
    g_clear_pointer(&self->outlook.primed, ldg_sketch_unref);
    forget_outlook(self);
}

/* Takes the sketch from the edit, which has not added any item. */
static bool prime(Outlook *outlook, LdgEdit *edit)
{
    g_autoptr(LdgDocument) document = ldg_edit_finish(edit, NULL);
    if (document && document != outlook->primed->document) {
        g_autoptr(LdgSketch) earlier = outlook->primed;
        outlook->primed = ldg_sketch_follow(earlier, document);
    }
    return document != NULL;
}

static LdgEdit *begin_from(const Tool *self, const LdgDocument *document)
{
    return ldg_session_begin_edit_from(self->session, document);
}

/* The level with one more decal at the pointer, or with none if it finds no host. NULL if that is
 * refused. */
static LdgDocument *try_stamp(Tool *self, LdgId *decal)
{
    Outlook *outlook = &self->outlook;
    LdgDecalStamp stamp = {0};
    g_autoptr(LdgEdit) adoption = begin_from(self, outlook->primed->document);
    if (!load_stamp(self, adoption, &stamp, NULL) || !prime(outlook, adoption))
        return NULL;
    g_autoptr(LdgEdit) edit = begin_from(self, outlook->primed->document);
    LdgDab dab = make_plain_dab(self, get_model(edit, &stamp), self->pointer.place);
    g_autoptr(GArray) ids = ldg_edit_stamp_decals(edit, &stamp, &dab, 1, NULL);
    *decal = ids->len ? g_array_index(ids, LdgId, 0) : 0;
    LdgDocument *document = ldg_edit_finish(edit, NULL);
    if (document && document->models != outlook->primed->document->models) {
        g_autoptr(LdgEdit) traced = begin_from(self, document);
        ldg_edit_remove_items(traced, ldg_ids_of(ids));
        prime(outlook, traced);
    }
    return document;
}

static const Outlook *get_outlook(Tool *self)
{
    Outlook *outlook = &self->outlook;
    LdgCamera camera = ldg_bench_get_camera(self->bench);
    if (outlook->is_fresh && ldg_camera_equal(camera, outlook->camera))
        return outlook;
    g_clear_pointer(&outlook->ghost, ldg_ghost_free);
    outlook->is_fresh = true;
    outlook->camera = camera;
    if (!outlook->primed)
        outlook->primed = ldg_sketch_ref(ldg_session_get_sketch(self->session));
    LdgId decal = 0;
    g_autoptr(LdgDocument) document = try_stamp(self, &decal);
    if (!document || !decal)
        return outlook;
    g_autoptr(LdgSketch) after = ldg_sketch_follow(outlook->primed, document);
    LdgBox bounds = ldg_items_bounds(document, (LdgIds){&decal, 1});
    outlook->ghost =
        ldg_ghost_new(outlook->primed, after, camera, ldg_view_from_box(get_view(self), bounds));
    return outlook;
}

/* ---- Gestures. Each moment adds to the last preview, so it costs by what is new ---- */

static LdgEdit *carry_on(const Tool *self)
{
    return begin_from(self, ldg_session_get_document(self->session));
}

static void brush(Tool *self)
{
    bool is_straight = self->pointer.modifiers & GDK_SHIFT_MASK;
    bool starts_over = is_straight || self->is_straight;
    self->is_straight = is_straight;
    if (starts_over)
        self->laid = self->changed = 0;
    g_autoptr(LdgEdit) edit = starts_over ? ldg_session_begin_edit(self->session) : carry_on(self);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) ids = NULL;
    if (load_stamp(self, edit, &self->stamp, &error)) {
        g_autoptr(GArray) dabs = list_new_dabs(self, get_model(edit, &self->stamp));
        ids = ldg_edit_stamp_decals(edit, &self->stamp, (void *)dabs->data, dabs->len, &error);
        self->laid += dabs->len;
    }
    if (error && !self->failure)
        self->failure = g_steal_pointer(&error);
    if (ids && ids->len > 0) {
        self->changed += ids->len;
        self->last = g_array_index(ids, LdgId, ids->len - 1);
        ldg_session_preview(self->session, g_steal_pointer(&edit));
    } else if (starts_over) {
        ldg_session_drop_preview(self->session);
    }
}

static void rub(Tool *self, LdgPoint from)
{
    LdgPoint to = self->pointer.place;
    LdgFixed radius = self->kit->size * LDG_PIXEL / 2;
    g_autoptr(LdgEdit) edit = carry_on(self);
    uint32_t count =
        ldg_edit_rub_out_decals(edit, ldg_session_get_layer(self->session), from, to, radius);
    self->changed += count;
    if (count > 0)
        ldg_session_preview(self->session, g_steal_pointer(&edit));
}

static void hover(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    self->is_over = pointer != NULL;
    if (pointer)
        self->pointer = *pointer;
    forget_outlook(self);
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    LdgPoint from = self->pointer.place;
    hover(self, pointer);
    if (self->state == RUBBING) {
        rub(self, from);
    } else if (self->state == STAMPING && (pointer->has_moved || self->path->len == 0)) {
        g_array_append_val(self->path, pointer->place);
        brush(self);
    }
}

static void press(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    hover(self, pointer);
    self->state = rubs_out(self) ? RUBBING : STAMPING;
    self->laid = self->changed = 0;
    self->is_straight = false;
    self->stamp.first_host = 0;
    self->kit->scatter.seed++;
    g_array_set_size(self->path, 0);
    g_clear_error(&self->failure);
    drag(self, pointer);
}

static bool cancel(void *tool)
{
    Tool *self = tool;
    bool was_down = self->state != IDLE;
    self->state = IDLE;
    if (was_down)
        ldg_session_drop_preview(self->session);
    return was_down;
}

static void release(void *tool, const LdgPointer *pointer G_GNUC_UNUSED)
{
    Tool *self = tool;
    if (self->state == IDLE)
        return;
    bool has_rubbed = self->state == RUBBING, is_one = self->changed == 1;
    self->state = IDLE;
    if (self->changed == 0) {
        ldg_bench_announce(self->bench,
                           self->failure
                               ? self->failure->message
                               : _("There is no decal here that is neither locked nor hidden"));
    } else if (has_rubbed) {
        ldg_session_keep_preview(self->session, _("Rub Out Decals"));
    } else {
        ldg_session_keep_preview(self->session, is_one ? _("Stamp Decal") : _("Brush Decals"));
        ldg_session_select(self->session, is_one ? self->last : 0);
    }
}

static void turn(LdgDecalKit *kit, int way)
{
    kit->rotation = (LdgAngle)lround(remainder(kit->rotation + way * TURN, 360 * LDG_DEGREE));
}

static bool key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    Tool *self = tool;
    key = gdk_keyval_to_lower(key);
    if (self->state != IDLE || modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK))
        return false;
    if (key == GDK_KEY_q || key == GDK_KEY_e)
        turn(self->kit, key == GDK_KEY_e ? 1 : -1);
    else if (key == GDK_KEY_x)
        self->kit->is_flipped ^= true;
    else
        return ldg_decal_options_offer_key(self->options, key);
    return true;
}

/* ---- The tool ---- */

static void draw(void *tool, cairo_t *cr)
{
    Tool *self = tool;
    if (!self->is_over)
        return;
    LdgOutlineStyle style = rubs_out(self) ? LDG_OUTLINE_PLAIN : LDG_OUTLINE_GUIDE;
    if (self->state == IDLE && !rubs_out(self)) {
        const Outlook *outlook = get_outlook(self);
        if (outlook->ghost)
            ldg_ghost_draw(outlook->ghost, cr);
        else
            style = LDG_OUTLINE_REFUSED;
    }
    ldg_draw_ring(cr, self->pointer.point, self->kit->size * get_view(self).scale / 2, style);
    if (self->state != IDLE && self->changed > 1)
        ldg_draw_label(cr, self->pointer.point, "× %u", self->changed);
}

static const char *describe(void *tool)
{
    Tool *self = tool;
    if (rubs_out(self))
        return N_("Drag over decals to rub them out · [ ]: size");
    if (self->state == STAMPING)
        return N_("Shift: a straight line · Escape: cancel");
    return N_("Click to stamp, drag to brush · [ ]: size · Q, E: turn · X: flip · Alt: rub out");
}

static const char *get_cursor(void *tool G_GNUC_UNUSED)
{
    return "crosshair";
}

static GtkWidget *create_options(void *tool)
{
    Tool *self = tool;
    return self->options = ldg_decal_options_new(self->kit);
}

static void *create(LdgBench *bench)
{
    Tool *self = g_new0(Tool, 1);
    self->bench = bench;
    self->session = ldg_bench_get_session(bench);
    self->kit = ldg_bench_get_decal_kit(bench);
    self->path = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    g_signal_connect_swapped(self->session, "revised", G_CALLBACK(forget_level), self);
    g_signal_connect_swapped(bench, "refreshed", G_CALLBACK(forget_outlook), self);
    return self;
}

static void free_tool(void *tool)
{
    Tool *self = tool;
    g_signal_handlers_disconnect_by_data(self->session, self);
    g_signal_handlers_disconnect_by_data(self->bench, self);
    forget_level(self);
    g_clear_pointer(&self->outlook.ghost, ldg_ghost_free);
    g_clear_error(&self->failure);
    g_array_unref(self->path);
    g_free(self);
}

const LdgToolClass ldg_decal_tool = {
    .id = "decal",
    .name = N_("Decal"),
    .icon = "ldg-decal-symbolic",
    .key = "<Shift>d",
    .holds_still = true,
    .create = create,
    .free = free_tool,
    .describe = describe,
    .create_options = create_options,
    .hover = hover,
    .press = press,
    .drag = drag,
    .release = release,
    .key_pressed = key_pressed,
    .cancel = cancel,
    .draw = draw,
    .get_cursor = get_cursor,
};
