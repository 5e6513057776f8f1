#include "footstep_form.h"

#include "fixed.h"
#include "follow.h"
#include "footstep_edits.h"
#include "messages.h"
#include "puppet.h"
#include "status_line.h"

#include <math.h>

#define PICTURE_HEIGHT 56
#define PER_LINE 8
#define SPACING 6

typedef struct {
    LdgFootstepForm *form;
    uint32_t frame;
    GtkWidget *holder, *picture, *feet[LDG_SIDE_COUNT];
} Cell;

struct _LdgFootstepForm {
    GtkBox parent_instance;
    LdgArtSeat seat;
    LdgArt *art; /* NULL while it is hidden */
    LdgPictures *pictures;
    uint32_t clip;
    LdgClipFrames frames;
    LdgPlacement placement;
    LdgBox bounds;
    LdgFilter filter;

    GtkLabel *title, *advice;
    GtkWidget *propose, *reset;
    GtkGrid *grid;
    Cell cells[LDG_MAX_CLIP_FRAMES]; /* each is built when it is first needed */
};

G_DEFINE_FINAL_TYPE(LdgFootstepForm, ldg_footstep_form, GTK_TYPE_BOX)

static const char *get_clip_name(LdgFootstepForm *self)
{
    return ldg_animation_clip(self->art->animation, self->clip).name;
}

static LdgAnimationSpec copy_spec(LdgFootstepForm *self)
{
    return ldg_animation_spec_copy(ldg_art_seat_get_spec(self->seat));
}

/* ---- Frames ---- */

static void draw_frame(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    const Cell *cell = data;
    LdgFootstepForm *self = cell->form;
    if (!self->art || cell->frame >= self->frames.count || ldg_box_is_empty(self->bounds))
        return;
    double left = ldg_in_pixels(self->bounds.left), right = ldg_in_pixels(self->bounds.right);
    double top = ldg_in_pixels(self->bounds.top),
           bottom = fmax(ldg_in_pixels(self->bounds.bottom), 0);
    double scale = fmin(width / fmax(right - left, 1), (height - 2) / fmax(bottom - top, 1));
    LdgView view = {{(left + right - width / scale) / 2, bottom - (height - 2) / scale}, scale};
    cairo_set_source_rgba(cr, 0.5, 0.5, 0.5, 0.5);
    cairo_rectangle(cr, 0, round(-view.origin.y * scale), width, 1);
    cairo_fill(cr);
    g_autofree LdgPose *pose = ldg_pose_clip(self->art->animation, self->placement, self->clip,
                                             self->frames.times[cell->frame]);
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(area));
    ldg_draw_pose(cr, pose, self->pictures, ldg_default_look(self->filter, density), view);
}

static void on_foot_clicked(GtkWidget *button, const Cell *cell)
{
    LdgFootstepForm *self = cell->form;
    if (!self->art || cell->frame >= self->frames.count)
        return;
    LdgSide side = button == cell->feet[LDG_SIDE_LEFT] ? LDG_SIDE_LEFT : LDG_SIDE_RIGHT;
    g_auto(LdgAnimationSpec) spec = copy_spec(self);
    ldg_spec_toggle_footstep(&spec, self->art, self->clip, cell->frame, side);
    ldg_art_seat_commit(self->seat, &spec,
                        self->frames.has_footstep[cell->frame][side] ? _("Remove Footstep")
                                                                     : _("Mark Footstep"),
                        NULL);
}

static GtkWidget *new_foot(Cell *cell, LdgSide side)
{
    bool is_left = side == LDG_SIDE_LEFT;
    GtkWidget *button =
        gtk_toggle_button_new_with_label(is_left ? C_("left foot", "L") : C_("right foot", "R"));
    g_autofree char *name = g_strdup_printf(is_left ? _("The Left Foot Comes Down in Frame %u")
                                                    : _("The Right Foot Comes Down in Frame %u"),
                                            cell->frame + 1);
    ldg_name_control(button, name);
    gtk_widget_add_css_class(button, "footstep");
    g_signal_connect(button, "clicked", G_CALLBACK(on_foot_clicked), cell);
    return button;
}

static void build_cell(LdgFootstepForm *self, uint32_t frame)
{
    Cell *cell = &self->cells[frame];
    *cell = (Cell){.form = self,
                   .frame = frame,
                   .holder = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2),
                   .picture = gtk_drawing_area_new()};
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(cell->picture), PICTURE_HEIGHT);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(cell->picture), draw_frame, cell, NULL);
    GtkWidget *pair =
        g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "halign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(pair, "linked");
    for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++) {
        cell->feet[side] = new_foot(cell, side);
        gtk_box_append(GTK_BOX(pair), cell->feet[side]);
    }
    gtk_box_append(GTK_BOX(cell->holder), cell->picture);
    gtk_box_append(GTK_BOX(cell->holder), pair);
    gtk_grid_attach(self->grid, cell->holder, (int)frame % PER_LINE, (int)frame / PER_LINE, 1, 1);
}

static void show_frames(LdgFootstepForm *self)
{
    for (uint32_t i = 0; i < LDG_MAX_CLIP_FRAMES; i++) {
        Cell *cell = &self->cells[i];
        if (!cell->holder && i < self->frames.count)
            build_cell(self, i);
        if (!cell->holder)
            return;
        gtk_widget_set_visible(cell->holder, i < self->frames.count);
        gtk_widget_queue_draw(cell->picture);
        for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++)
            gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(cell->feet[side]),
                                         self->frames.has_footstep[i][side]);
    }
}

/* ---- The rest ---- */

static void show_heading(LdgFootstepForm *self)
{
    const LdgAnimationSpec *spec = ldg_art_seat_get_spec(self->seat);
    bool lacks = ldg_clip_lacks_footsteps(spec, self->art, self->clip);
    g_autofree char *title = g_strdup_printf(_("Footsteps of “%s”"), get_clip_name(self));
    ldg_update_label(self->title, title);
    ldg_update_label(self->advice,
                     lacks ? _("It has none, so it leaves no prints.")
                           : _("A foot leaves a print in each frame that is marked for it."));
    (lacks ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->propose,
                                                                     "suggested-action");
    gtk_widget_set_sensitive(self->reset,
                             ldg_spec_get_footsteps(spec, get_clip_name(self)) != NULL);
}

static void take_art(LdgFootstepForm *self, const LdgArt *art)
{
    const LdgDocument *document = ldg_art_seat_get_document(self->seat);
    const LdgKind *kind = g_ptr_array_index(document->kinds, self->seat.owner.index);
    self->art = ldg_art_ref(art);
    self->pictures = ldg_pictures_ref(ldg_session_get_pictures(self->seat.session));
    self->placement = ldg_animation_place(art->animation, &kind->movement, (LdgPoint){0}, 1);
    self->placement.dye = kind->color;
    self->bounds = ldg_clip_bounds(art->animation, self->placement, self->clip);
    self->filter = document->filter;
}

static void drop_art(LdgFootstepForm *self)
{
    g_clear_pointer(&self->art, ldg_art_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
}

void ldg_footstep_form_show(LdgFootstepForm *self, LdgArtSeat seat, uint32_t clip)
{
    g_autoptr(LdgArt) art =
        seat.session && clip != LDG_NO_INDEX ? ldg_art_seat_dup_art(seat) : NULL;
    drop_art(self);
    self->seat = seat;
    self->clip = clip;
    self->frames = art && !art->error ? ldg_read_clip_frames(art, clip) : (LdgClipFrames){0};
    gtk_widget_set_visible(GTK_WIDGET(self), self->frames.count > 0);
    if (!art || self->frames.count == 0)
        return;
    take_art(self, art);
    show_heading(self);
    show_frames(self);
}

static void on_propose(LdgFootstepForm *self)
{
    if (!self->art)
        return;
    g_auto(LdgAnimationSpec) spec = copy_spec(self);
    bool found = ldg_spec_propose_footsteps(&spec, self->art, self->clip);
    ldg_art_seat_commit(self->seat, &spec, _("Propose Footsteps"), NULL);
    if (!found)
        ldg_update_label(
            self->advice,
            _("No feet could be seen to walk in this clip. Mark its frames yourself."));
}

static void on_reset(LdgFootstepForm *self)
{
    if (!self->art)
        return;
    g_auto(LdgAnimationSpec) spec = copy_spec(self);
    ldg_spec_set_footsteps(&spec, get_clip_name(self), NULL);
    ldg_art_seat_commit(self->seat, &spec, _("Reset Footsteps"), NULL);
}

static void finalize(GObject *object)
{
    drop_art(LDG_FOOTSTEP_FORM(object));
    G_OBJECT_CLASS(ldg_footstep_form_parent_class)->finalize(object);
}

static void ldg_footstep_form_class_init(LdgFootstepFormClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static GtkWidget *new_labels(LdgFootstepForm *self)
{
    self->title =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                     "max-width-chars", 1, "css-classes", (const char *[]){"heading", NULL}, NULL);
    self->advice =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 1,
                     "css-classes", (const char *[]){"dim-label", "caption", NULL}, NULL);
    GtkWidget *labels = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    gtk_widget_set_hexpand(labels, TRUE);
    gtk_box_append(GTK_BOX(labels), GTK_WIDGET(self->title));
    gtk_box_append(GTK_BOX(labels), GTK_WIDGET(self->advice));
    return labels;
}

static GtkWidget *new_heading(LdgFootstepForm *self)
{
    self->propose = gtk_button_new_with_mnemonic(_("Pr_opose"));
    gtk_widget_set_tooltip_text(
        self->propose,
        _("Find Where the Feet Come Down, Here and in Any Walk or Run Without Footsteps"));
    gtk_widget_set_valign(self->propose, GTK_ALIGN_CENTER);
    self->reset =
        ldg_icon_button_new("edit-undo-symbolic", _("Go Back to the Art’s Own Footsteps"));
    ldg_follow(self->propose, "clicked", on_propose, self);
    ldg_follow(self->reset, "clicked", on_reset, self);
    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    gtk_box_append(GTK_BOX(heading), new_labels(self));
    gtk_box_append(GTK_BOX(heading), self->propose);
    gtk_box_append(GTK_BOX(heading), self->reset);
    return heading;
}

static void ldg_footstep_form_init(LdgFootstepForm *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", SPACING, NULL);
    self->grid = g_object_new(GTK_TYPE_GRID, "halign", GTK_ALIGN_START, "column-homogeneous", TRUE,
                              "column-spacing", SPACING, "row-spacing", SPACING, NULL);
    gtk_box_append(GTK_BOX(self), new_heading(self));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->grid));
}
