#include "character_row.h"

#include "follow.h"
#include "messages.h"
#include "overlay.h"
#include "pen.h"

struct _LdgCharacterRow {
    AdwBin parent_instance;
    LdgSession *session;
    uint32_t character;

    GtkDrawingArea *swatch;
    GtkLabel *name, *kind, *lap, *problem;
};

G_DEFINE_FINAL_TYPE(LdgCharacterRow, ldg_character_row, ADW_TYPE_BIN)

/* Filled for a character whose route is on the canvas, and a ring for the others. */
static void draw_swatch(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
                        void *data)
{
    LdgCharacterRow *self = data;
    cairo_arc(cr, width / 2.0, height / 2.0, width / 2.0 - 1.5, 0, 2 * G_PI);
    cairo_set_line_width(cr, 3);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.4);
    cairo_stroke_preserve(cr);
    ldg_pen_set_color(cr, ldg_route_color(self->character));
    const LdgRevision *revision = ldg_session_get_revision(self->session);
    if (ldg_revision_patrol_state(revision, self->character) == LDG_PATROL_STATE_PLAYS)
        cairo_fill_preserve(cr);
    cairo_set_line_width(cr, 1.8);
    cairo_stroke(cr);
}

static char *describe_lap(const LdgCharacter *character)
{
    unsigned jumps = 0;
    for (uint32_t i = 0; i < character->lap.step_count; i++)
        jumps += character->lap.steps[i].kind == LDG_STEP_JUMP;
    double seconds = (double)character->track_ticks / LDG_TICKS_PER_SECOND;
    if (jumps == 0)
        return g_strdup_printf(_("%.1f s lap, no jumps"), seconds);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%.1f s lap, %u jump", "%.1f s lap, %u jumps", jumps), seconds,
        jumps);
}

static char *describe_patrol(const LdgCharacter *character, LdgPatrolState state)
{
    switch (state) {
    case LDG_PATROL_STATE_PLAYS:
        return describe_lap(character);
    case LDG_PATROL_STATE_OFF:
        return g_strdup(_("Does not patrol"));
    case LDG_PATROL_STATE_STALE:
        return g_strdup(_("Stale patrol"));
    default:
        return g_strdup(_("No patrol yet"));
    }
}

static void refresh(LdgCharacterRow *self)
{
    const LdgRevision *revision = ldg_session_get_revision(self->session);
    if (self->character >= revision->contents->character_count)
        return;
    const LdgCharacter *character = &revision->contents->characters[self->character];
    LdgPatrolState state = ldg_revision_patrol_state(revision, self->character);
    g_autofree char *name =
        ldg_item_dup_label(g_ptr_array_index(revision->characters, self->character));
    g_autofree char *lap = describe_patrol(character, state);
    const char *problem = ldg_session_get_patrol_failure(self->session, character->id);
    if (!problem && state == LDG_PATROL_STATE_STALE)
        problem = _("Its lap no longer plays in this level");

    gtk_label_set_text(self->name, name);
    gtk_label_set_text(self->kind, character->kind);
    gtk_label_set_text(self->lap, lap);
    gtk_label_set_text(self->problem, problem ? problem : "");
    gtk_widget_set_visible(GTK_WIDGET(self->lap), !problem || state != LDG_PATROL_STATE_MISSING);
    gtk_widget_set_visible(GTK_WIDGET(self->problem), problem != NULL);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->name), name);
    gtk_widget_queue_draw(GTK_WIDGET(self->swatch));
}

void ldg_character_row_show(LdgCharacterRow *self, uint32_t character)
{
    self->character = character;
    refresh(self);
}

GtkWidget *ldg_character_row_new(LdgSession *session)
{
    LdgCharacterRow *self = g_object_new(LDG_TYPE_CHARACTER_ROW, NULL);
    self->session = g_object_ref(session);
    ldg_follow(session, "revised", refresh, self);
    ldg_follow(session, "patrols-made", refresh, self);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    g_clear_object(&LDG_CHARACTER_ROW(object)->session);
    G_OBJECT_CLASS(ldg_character_row_parent_class)->dispose(object);
}

static void ldg_character_row_class_init(LdgCharacterRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/character_row.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgCharacterRow, swatch);
    gtk_widget_class_bind_template_child(widget_class, LdgCharacterRow, name);
    gtk_widget_class_bind_template_child(widget_class, LdgCharacterRow, kind);
    gtk_widget_class_bind_template_child(widget_class, LdgCharacterRow, lap);
    gtk_widget_class_bind_template_child(widget_class, LdgCharacterRow, problem);
}

static void ldg_character_row_init(LdgCharacterRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->character = LDG_NO_INDEX;
    gtk_drawing_area_set_draw_func(self->swatch, draw_swatch, self, NULL);
}
