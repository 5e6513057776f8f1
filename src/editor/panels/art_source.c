#include "art_source.h"

#include "follow.h"
#include "messages.h"

#include <math.h>

struct _LdgArtSource {
    GtkBox parent_instance;
    LdgArtSeat seat;
    GStrv rigs, clips; /* that the rows offer */
    LdgRow *file, *figure, *rig, *clip, *fits, *scale, *offset, *flipped, *network;
};

G_DEFINE_FINAL_TYPE(LdgArtSource, ldg_art_source, GTK_TYPE_BOX)

/* ---- Showing ---- */

static void show_path(LdgArtSource *self, LdgRow *row, const char *path)
{
    ldg_row_set_folders(row, ldg_art_seat_get_document(self->seat)->folder,
                        ldg_session_get_folder(self->seat.session));
    ldg_row_set_text(row, path);
    ldg_row_set_overridden(row, path != NULL);
}

/* Takes over `names`. One that is asked for and missing shows last, so that any other can be
 * chosen in its place. */
static void show_choice(LdgRow *row, GStrv *offered, GStrv names, const char *chosen)
{
    g_strfreev(*offered);
    *offered = names;
    uint32_t at = 0;
    while (chosen && names[at] && !g_str_equal(names[at], chosen))
        at++;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)names);
    g_autofree char *missing =
        chosen && !names[at] ? g_strdup_printf(_("%s (missing)"), chosen) : NULL;
    if (missing)
        g_strv_builder_add(builder, missing);
    g_auto(GStrv) labels = g_strv_builder_end(builder);
    ldg_row_set_choices(row, (const char *const *)labels);
    ldg_row_set_choice(row, at);
    gtk_widget_set_visible(GTK_WIDGET(row), names[0] && labels[1]);
}

static GStrv dup_figure_names(void)
{
    GStrv names = g_new0(char *, LDG_FIGURE_COUNT + 1);
    for (LdgFigure figure = 0; figure < LDG_FIGURE_COUNT; figure++)
        names[figure] = g_strdup(ldg_figure_label(figure));
    return names;
}

static void show_figure(LdgArtSource *self, const LdgAnimationSpec *spec)
{
    LdgFigure figure;
    bool is_known = ldg_figure_find(spec->file ? NULL : spec->rig, &figure);
    g_auto(GStrv) offered = NULL;
    show_choice(self->figure, &offered, dup_figure_names(),
                is_known ? ldg_figure_label(figure) : spec->rig);
    gtk_widget_set_visible(GTK_WIDGET(self->figure),
                           !spec->file && self->seat.owner.type == LDG_DEFINITION_KIND);
}

static const void *get_definition(LdgArtSource *self)
{
    LdgArtOwner owner = self->seat.owner;
    const LdgDocument *document = ldg_art_seat_get_document(self->seat);
    return g_ptr_array_index(ldg_document_definitions(document, owner.type), owner.index);
}

static void show_model_clip(LdgArtSource *self, const LdgAnimationSpec *spec, const LdgArt *art)
{
    bool plays =
        art && art->origin != LDG_ART_FIGURE && self->seat.owner.type == LDG_DEFINITION_MODEL;
    GStrv names = ldg_art_dup_clip_names(plays ? art : NULL);
    uint32_t clip = plays ? ldg_model_find_clip(get_definition(self), art) : LDG_NO_INDEX;
    show_choice(self->clip, &self->clips, names, clip == LDG_NO_INDEX ? spec->clip : names[clip]);
}

static LdgScale measure_scale(LdgArtSource *self)
{
    return ldg_owner_measure_scale(ldg_art_seat_get_document(self->seat), self->seat.owner);
}

static void show_placing(LdgArtSource *self, const LdgAnimationSpec *spec, const LdgArt *art)
{
    bool is_read = art && art->origin != LDG_ART_FIGURE;
    ldg_row_set_switch(self->fits, spec->scale == 0);
    ldg_row_set_number(self->scale, 0, (double)measure_scale(self) / LDG_SCALE_ONE);
    ldg_row_set_number(self->offset, 0, (double)spec->offset.x / LDG_PIXEL);
    ldg_row_set_number(self->offset, 1, (double)spec->offset.y / LDG_PIXEL);
    ldg_row_set_switch(self->flipped, spec->flipped);
    LdgRow *rows[] = {self->scale, self->offset, self->flipped};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        gtk_widget_set_visible(GTK_WIDGET(rows[i]), is_read);
    gtk_widget_set_visible(GTK_WIDGET(self->fits),
                           is_read && self->seat.owner.type == LDG_DEFINITION_KIND);
}

static void show_rows(LdgArtSource *self)
{
    const LdgAnimationSpec *spec = ldg_art_seat_get_spec(self->seat);
    g_autoptr(LdgArt) art = ldg_art_seat_dup_art(self->seat);
    show_path(self, self->file, spec->file);
    show_path(self, self->network, spec->network);
    gtk_widget_set_visible(GTK_WIDGET(self->network), self->seat.owner.type == LDG_DEFINITION_KIND);
    show_figure(self, spec);
    bool has_rigs = spec->file && art->rig_names;
    show_choice(self->rig, &self->rigs, has_rigs ? g_strdupv(art->rig_names) : g_new0(char *, 1),
                spec->rig);
    show_model_clip(self, spec, art);
    show_placing(self, spec, art);
}

void ldg_art_source_show(LdgArtSource *self, LdgArtSeat seat)
{
    LdgRow *typed[] = {self->file, self->scale, self->offset, self->network};
    for (size_t i = 0; !ldg_art_seats_equal(seat, self->seat) && i < G_N_ELEMENTS(typed); i++)
        ldg_row_drop_typing(typed[i]);
    self->seat = seat;
    if (seat.session)
        show_rows(self);
}

/* ---- Changing. Each gives the name of its step, or NULL for none ---- */

typedef const char *(*Change)(LdgArtSource *self, LdgAnimationSpec *spec);

static const char *change_file(LdgArtSource *self, LdgAnimationSpec *spec)
{
    const char *text = ldg_row_get_text(self->file);
    if (!text) {
        ldg_spec_use_figure(spec, LDG_FIGURE_STANDARD);
        return _("Remove Animation");
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *path =
        g_canonicalize_filename(text, ldg_art_seat_get_document(self->seat)->folder);
    if (!ldg_art_seat_use_files(self->seat, (const char *[]){path, NULL}, &error)) {
        g_autofree char *cause = g_utf8_make_valid(error->message, -1);
        ldg_row_refuse(self->file, cause);
    }
    return NULL;
}

static const char *change_figure(LdgArtSource *self, LdgAnimationSpec *spec)
{
    if (ldg_row_get_choice(self->figure) >= LDG_FIGURE_COUNT)
        return NULL;
    ldg_spec_use_figure(spec, (LdgFigure)ldg_row_get_choice(self->figure));
    return _("Change Figure");
}

static const char *change_rig(LdgArtSource *self, LdgAnimationSpec *spec)
{
    const char *rig = self->rigs[ldg_row_get_choice(self->rig)];
    ldg_spec_use_rig(spec, rig);
    return rig ? _("Change Rig") : NULL;
}

static const char *change_clip(LdgArtSource *self, LdgAnimationSpec *spec)
{
    g_free(spec->clip);
    spec->clip = g_strdup(self->clips[ldg_row_get_choice(self->clip)]);
    return spec->clip ? _("Change Clip") : NULL;
}

static const char *change_fit(LdgArtSource *self, LdgAnimationSpec *spec)
{
    spec->scale = ldg_row_get_switch(self->fits) ? 0 : measure_scale(self);
    return _("Scale Animation");
}

static const char *change_scale(LdgArtSource *self, LdgAnimationSpec *spec)
{
    spec->scale = (LdgScale)lround(ldg_row_get_number(self->scale, 0) * LDG_SCALE_ONE);
    return _("Scale Animation");
}

static const char *change_offset(LdgArtSource *self, LdgAnimationSpec *spec)
{
    spec->offset = (LdgPoint){(LdgFixed)lround(ldg_row_get_number(self->offset, 0) * LDG_PIXEL),
                              (LdgFixed)lround(ldg_row_get_number(self->offset, 1) * LDG_PIXEL)};
    return _("Move Animation");
}

static const char *change_flip(LdgArtSource *self, LdgAnimationSpec *spec)
{
    spec->flipped = ldg_row_get_switch(self->flipped);
    return _("Flip Animation");
}

static const char *change_network(LdgArtSource *self, LdgAnimationSpec *spec)
{
    g_free(spec->network);
    spec->network = g_strdup(ldg_row_get_text(self->network));
    return _("Change Network");
}

static void on_edited(LdgRow *row, int part G_GNUC_UNUSED, const Change *change)
{
    LdgArtSource *self = LDG_ART_SOURCE(gtk_widget_get_parent(GTK_WIDGET(row)));
    if (!self || !self->seat.session)
        return;
    g_auto(LdgAnimationSpec) spec = ldg_animation_spec_copy(ldg_art_seat_get_spec(self->seat));
    const char *step = (*change)(self, &spec);
    if (step)
        ldg_art_seat_commit(self->seat, &spec, step,
                            row == self->scale || row == self->offset ? row : NULL);
    show_rows(self);
}

static void empty_path(LdgRow *row)
{
    ldg_row_set_text(row, NULL);
    g_signal_emit_by_name(row, "edited", 0);
}

/* ---- Building ---- */

static LdgRow *add_row(LdgArtSource *self, Change change, LdgRow *row)
{
    Change *kept = g_memdup2(&change, sizeof change);
    g_object_set_data_full(G_OBJECT(row), "change", kept, g_free);
    g_signal_connect(row, "edited", G_CALLBACK(on_edited), kept);
    g_signal_connect(row, "reset", G_CALLBACK(empty_path), NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(row));
    return row;
}

static void add_placing_rows(LdgArtSource *self)
{
    LdgRowRange scales = ldg_row_range_named(ldg_animation_fields, "scale");
    scales.least = 1.0 / 1000; /* since 0 stands for fitting */
    self->fits = add_row(
        self, change_fit,
        ldg_row_new_switch(_("Fit to body"), _("Whether the art is made as tall as the body")));
    self->scale = add_row(
        self, change_scale,
        ldg_row_new_number(_("Scale"), _("Pixels of the level for each of the art’s"), scales));
    self->offset = add_row(self, change_offset,
                           ldg_row_new_pair(_("Offset"), _("Moves the art, by its own pixels"),
                                            ldg_row_range_named(ldg_animation_fields, "offset")));
    self->flipped = add_row(self, change_flip,
                            ldg_row_new_switch(_("Flip"), _("For art that faces the wrong way")));
}

static void ldg_art_source_init(LdgArtSource *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", LDG_ROW_SPACING, NULL);
    self->file =
        add_row(self, change_file,
                ldg_row_new_file(_("Art file"), _("A sprite sheet’s JSON or picture, a DragonBones "
                                                  "skeleton, or a rig. Empty the field for none")));
    self->figure = add_row(
        self, change_figure,
        ldg_row_new_choice(_("Figure"), _("The built-in figure, for a kind without art"), NULL));
    self->rig =
        add_row(self, change_rig, ldg_row_new_choice(_("Rig"), _("Which of the file’s"), NULL));
    self->clip =
        add_row(self, change_clip, ldg_row_new_choice(_("Plays"), _("The clip it loops"), NULL));
    add_placing_rows(self);
    self->network =
        add_row(self, change_network,
                ldg_row_new_file(_("Network"), _("A file that says which clip plays when, in the "
                                                 "place of the table. Empty the field for none")));
}

static void finalize(GObject *object)
{
    g_strfreev(LDG_ART_SOURCE(object)->rigs);
    g_strfreev(LDG_ART_SOURCE(object)->clips);
    G_OBJECT_CLASS(ldg_art_source_parent_class)->finalize(object);
}

static void ldg_art_source_class_init(LdgArtSourceClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}
