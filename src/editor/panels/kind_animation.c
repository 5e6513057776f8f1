#include "kind_animation.h"

#include "art_faults.h"
#include "art_preview.h"
#include "art_source.h"
#include "clip_table.h"
#include "dialogs.h"
#include "follow.h"
#include "footstep_form.h"
#include "grid_form.h"
#include "messages.h"
#include "status_line.h"

struct _LdgKindAnimation {
    GtkBox parent_instance;
    LdgArtSeat seat;
    GStrv clips;  /* of the art that the preview shows */
    char *chosen; /* the name of the clip that the user asked to see, or NULL */

    LdgArtPreview *preview;
    GtkBox *player;
    LdgRow *clip;
    LdgArtSource *source;
    LdgArtFaults *faults;
    LdgGridForm *grid;
    LdgClipTableView *table;
    LdgFootstepForm *footsteps;
    GtkWidget *invitation, *movements;
    GtkLabel *title, *advice;
};

G_DEFINE_FINAL_TYPE(LdgKindAnimation, ldg_kind_animation, GTK_TYPE_BOX)

/* ---- The preview ---- */

static uint32_t find_clip_of(const LdgClipTable *table, const char *movement)
{
    for (size_t i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++)
        if (g_str_equal(ldg_movement_clips[i].name, movement))
            return table->used[i];
    return LDG_NO_INDEX;
}

/* A walk shows best which way the art faces. */
static uint32_t choose_clip(LdgKindAnimation *self, const LdgArt *art, const LdgClipTable *table)
{
    uint32_t wishes[] = {
        self->chosen ? ldg_animation_find_clip(art->animation, self->chosen) : LDG_NO_INDEX,
        find_clip_of(table, "walk"),
        find_clip_of(table, "run"),
        find_clip_of(table, "idle"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(wishes); i++)
        if (wishes[i] != LDG_NO_INDEX)
            return wishes[i];
    return self->clips[0] ? 0 : LDG_NO_INDEX;
}

static void show_preview(LdgKindAnimation *self)
{
    uint32_t index = self->seat.owner.index;
    const LdgKind *kind = ldg_art_seat_get_document(self->seat)->kinds->pdata[index];
    g_autoptr(LdgArt) art = ldg_art_seat_dup_art(self->seat);
    LdgClipTable table = ldg_read_clip_table(&kind->animation, art);
    g_strfreev(self->clips);
    self->clips = ldg_art_dup_clip_names(art);
    uint32_t clip = choose_clip(self, art, &table);
    ldg_row_set_choices(self->clip, (const char *const *)self->clips);
    if (clip != LDG_NO_INDEX)
        ldg_row_set_choice(self->clip, clip);
    ldg_footstep_form_show(self->footsteps, self->seat, clip);
    ldg_art_preview_show(self->preview, self->seat.session, index);
    ldg_art_preview_play(self->preview, clip,
                         clip == LDG_NO_INDEX                   ? 0
                         : clip == find_clip_of(&table, "walk") ? kind->movement.walk_speed
                         : clip == find_clip_of(&table, "run")  ? kind->movement.run_speed
                                                                : 0);
}

static void play(LdgKindAnimation *self, guint clip)
{
    if (!self->seat.session || !self->clips || clip >= g_strv_length(self->clips))
        return;
    g_free(self->chosen);
    self->chosen = g_strdup(self->clips[clip]);
    show_preview(self);
}

static void on_clip_chosen(LdgKindAnimation *self)
{
    play(self, ldg_row_get_choice(self->clip));
}

static void on_paused(LdgKindAnimation *self, GtkToggleButton *button)
{
    ldg_art_preview_set_paused(self->preview, gtk_toggle_button_get_active(button));
}

static void on_shifted(LdgKindAnimation *self, int x, int y)
{
    if (!self->seat.session)
        return;
    g_auto(LdgAnimationSpec) spec = ldg_animation_spec_copy(ldg_art_seat_get_spec(self->seat));
    spec.offset = (LdgPoint){x, y};
    ldg_art_seat_commit(self->seat, &spec, _("Move Animation"), NULL);
}

/* ---- The rest ---- */

/* The file's row is too narrow to show its name. */
static void show_title(LdgKindAnimation *self, const char *file)
{
    g_autofree char *name = file ? g_path_get_basename(file) : NULL;
    ldg_update_label(self->title, name ? name : _("Built-in Figure"));
    gtk_widget_set_visible(self->invitation, !file);
}

static void show_table(LdgKindAnimation *self)
{
    const LdgAnimationSpec *spec = ldg_art_seat_get_spec(self->seat);
    g_autoptr(LdgArt) art =
        ldg_owner_dup_clips(ldg_art_seat_get_document(self->seat), self->seat.owner);
    ldg_clip_table_view_show(self->table, self->seat, art);
    gtk_widget_set_visible(self->movements, art != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->table), !spec->network);
    ldg_update_label(self->advice,
                     spec->network ? _("Its network says which clip plays when.")
                                   : _("Guessed from the clips’ names. Choose another where that "
                                       "is wrong. A movement without a clip borrows the nearest."));
}

/* It rests while it is out of sight, since other pages change the kind at every step of a drag. */
static void refresh(LdgKindAnimation *self)
{
    if (!self->seat.session || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    show_title(self, ldg_art_seat_get_spec(self->seat)->file);
    ldg_art_source_show(self->source, self->seat);
    ldg_art_faults_show(self->faults, self->seat);
    ldg_grid_form_show(self->grid, self->seat);
    show_table(self);
    show_preview(self);
}

void ldg_kind_animation_show(LdgKindAnimation *self, LdgSession *session, uint32_t kind)
{
    LdgArtSeat none = {0};
    LdgArtSeat seat = {kind == LDG_NO_INDEX ? NULL : session, {LDG_DEFINITION_KIND, kind}};
    if (!ldg_art_seats_equal(seat, self->seat)) {
        ldg_art_preview_cancel(self->preview);
        ldg_art_source_show(self->source, none);
        ldg_grid_form_show(self->grid, none);
        ldg_clip_table_view_show(self->table, none, NULL);
        ldg_footstep_form_show(self->footsteps, none, LDG_NO_INDEX);
        g_clear_pointer(&self->chosen, g_free);
    }
    self->seat = seat;
    refresh(self);
}

static void on_file_chosen(const char *path, void *data)
{
    LdgKindAnimation *self = data;
    g_autoptr(GError) error = NULL;
    if (self->seat.session &&
        !ldg_art_seat_use_files(self->seat, (const char *[]){path, NULL}, &error))
        ldg_show_error(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))),
                       _("Could Not Use the File"), error);
}

static void choose_file(LdgKindAnimation *self)
{
    ldg_choose_animation(GTK_WIDGET(self), ldg_session_get_folder(self->seat.session),
                         on_file_chosen, self);
}

static void finalize(GObject *object)
{
    g_strfreev(LDG_KIND_ANIMATION(object)->clips);
    g_free(LDG_KIND_ANIMATION(object)->chosen);
    G_OBJECT_CLASS(ldg_kind_animation_parent_class)->finalize(object);
}

static void ldg_kind_animation_class_init(LdgKindAnimationClass *klass)
{
    GtkWidgetClass *class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(LDG_TYPE_ART_PREVIEW);
    g_type_ensure(LDG_TYPE_ART_SOURCE);
    g_type_ensure(LDG_TYPE_ART_FAULTS);
    g_type_ensure(LDG_TYPE_GRID_FORM);
    g_type_ensure(LDG_TYPE_CLIP_TABLE_VIEW);
    g_type_ensure(LDG_TYPE_FOOTSTEP_FORM);
    gtk_widget_class_set_template_from_resource(class, LDG_RESOURCES "/kind_animation.ui");
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, preview);
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, player);
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, source);
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, faults);
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, grid);
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, table);
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, footsteps);
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, invitation);
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, movements);
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, advice);
    gtk_widget_class_bind_template_child(class, LdgKindAnimation, title);
    gtk_widget_class_bind_template_callback(class, choose_file);
}

static void ldg_kind_animation_init(LdgKindAnimation *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->clip = ldg_row_new_choice(_("Preview"), _("The clip that plays here"), NULL);
    GtkWidget *pause = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name",
                                    "media-playback-pause-symbolic", "has-frame", FALSE, NULL);
    ldg_name_control(pause, _("Pause the Preview"));
    ldg_row_append(self->clip, pause);
    gtk_box_append(self->player, GTK_WIDGET(self->clip));
    ldg_follow(pause, "toggled", on_paused, self);
    ldg_follow(self->clip, "edited", on_clip_chosen, self);
    ldg_follow(self->table, "picked", play, self);
    ldg_follow(self->grid, "picked", play, self);
    ldg_follow(self->preview, "shifted", on_shifted, self);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
}
