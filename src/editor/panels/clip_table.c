#include "clip_table.h"

#include "follow.h"
#include "messages.h"

#define PER_COLUMN ((LDG_MOVEMENT_CLIP_COUNT + 1) / 2)

/* A row's choices. After the clips comes any that is asked for and missing. */
enum {
    CHOICE_GUESS,
    CHOICE_NONE,
    CHOICE_FIRST_CLIP,
};

struct _LdgClipTableView {
    GtkGrid parent_instance;
    LdgArtSeat seat;
    GStrv clips; /* NULL while it has no art */
    LdgClipTable table;
    bool plays; /* its art is the one that shows, and no figure stands in */
    LdgRow *rows[LDG_MOVEMENT_CLIP_COUNT];
    GtkWidget *players[LDG_MOVEMENT_CLIP_COUNT];
};

G_DEFINE_FINAL_TYPE(LdgClipTableView, ldg_clip_table_view, GTK_TYPE_GRID)

static guint picked_signal;

static GStrv list_choices(LdgClipTableView *self, uint32_t guess, const char *missing)
{
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    g_autofree char *guessed =
        guess == LDG_NO_INDEX ? g_strdup("—") : g_strdup_printf(_("%s (auto)"), self->clips[guess]);
    g_strv_builder_add_many(choices, guessed, _("No clip"), NULL);
    g_strv_builder_addv(choices, (const char **)self->clips);
    g_autofree char *last = missing ? g_strdup_printf(_("%s (missing)"), missing) : NULL;
    if (last)
        g_strv_builder_add(choices, last);
    return g_strv_builder_end(choices);
}

static void show_row(LdgClipTableView *self, size_t movement, const char *choice)
{
    LdgRow *row = self->rows[movement];
    uint32_t used = self->table.used[movement];
    bool is_missing = choice && *choice && used == LDG_NO_INDEX;
    g_auto(GStrv) choices =
        list_choices(self, self->table.guessed[movement], is_missing ? choice : NULL);
    ldg_row_set_choices(row, (const char *const *)choices);
    ldg_row_set_choice(row, !choice      ? CHOICE_GUESS
                            : !*choice   ? CHOICE_NONE
                            : is_missing ? g_strv_length(choices) - 1
                                         : CHOICE_FIRST_CLIP + used);
    ldg_row_set_overridden(row, choice != NULL);
    (is_missing ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(row), "error");
    gtk_widget_set_sensitive(self->players[movement], self->plays && used != LDG_NO_INDEX);
}

void ldg_clip_table_view_show(LdgClipTableView *self, LdgArtSeat seat, const LdgArt *art)
{
    self->seat = seat;
    g_clear_pointer(&self->clips, g_strfreev);
    if (!art)
        return;
    const LdgAnimationSpec *spec = ldg_art_seat_get_spec(seat);
    g_autoptr(LdgArt) shown = ldg_art_seat_dup_art(seat);
    self->plays = art == shown;
    self->clips = ldg_art_dup_clip_names(art);
    self->table = ldg_read_clip_table(spec, art);
    for (size_t i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++)
        show_row(self, i, ldg_spec_get_choice(spec, ldg_movement_clips[i].name));
}

/* That of the row which is or holds `widget`. */
static size_t find_movement(LdgClipTableView *self, void *widget)
{
    GtkWidget *row = gtk_widget_get_ancestor(widget, LDG_TYPE_ROW);
    size_t movement = 0;
    while (GTK_WIDGET(self->rows[movement]) != row)
        movement++;
    return movement;
}

static void play(LdgClipTableView *self, void *widget)
{
    uint32_t clip = self->table.used[find_movement(self, widget)];
    if (self->plays && clip != LDG_NO_INDEX)
        g_signal_emit(self, picked_signal, 0, clip);
}

static void choose(LdgClipTableView *self, LdgRow *row, uint32_t choice)
{
    if (!self->clips || choice >= CHOICE_FIRST_CLIP + g_strv_length(self->clips))
        return;
    g_auto(LdgAnimationSpec) spec = ldg_animation_spec_copy(ldg_art_seat_get_spec(self->seat));
    ldg_spec_set_choice(&spec, ldg_movement_clips[find_movement(self, row)].name,
                        choice == CHOICE_GUESS  ? NULL
                        : choice == CHOICE_NONE ? ""
                                                : self->clips[choice - CHOICE_FIRST_CLIP]);
    ldg_art_seat_commit(self->seat, &spec, _("Choose Clip"), NULL);
    play(self, row);
}

static void on_edited(LdgClipTableView *self, int part G_GNUC_UNUSED, LdgRow *row)
{
    choose(self, row, ldg_row_get_choice(row));
}

static void on_reset(LdgClipTableView *self, LdgRow *row)
{
    choose(self, row, CHOICE_GUESS);
}

static void add_row(LdgClipTableView *self, int movement)
{
    const char *label = _(ldg_movement_clips[movement].label);
    g_autofree char *tip = g_strdup_printf(_("The clip for “%s”"), label);
    g_autofree char *name = g_strdup_printf(_("Preview “%s”"), label);
    LdgRow *row = self->rows[movement] = ldg_row_new_choice(label, tip, NULL);
    self->players[movement] = ldg_icon_button_new("media-playback-start-symbolic", name);
    ldg_row_append(row, self->players[movement]);
    ldg_follow(self->players[movement], "clicked", play, self);
    ldg_follow(row, "edited", on_edited, self);
    ldg_follow(row, "reset", on_reset, self);
    gtk_grid_attach(GTK_GRID(self), GTK_WIDGET(row), movement / PER_COLUMN, movement % PER_COLUMN,
                    1, 1);
}

static void ldg_clip_table_view_init(LdgClipTableView *self)
{
    g_object_set(self, "column-homogeneous", TRUE, "column-spacing", 12, "row-spacing",
                 LDG_ROW_SPACING, NULL);
    for (int i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++)
        add_row(self, i);
}

static void finalize(GObject *object)
{
    g_strfreev(LDG_CLIP_TABLE_VIEW(object)->clips);
    G_OBJECT_CLASS(ldg_clip_table_view_parent_class)->finalize(object);
}

static void ldg_clip_table_view_class_init(LdgClipTableViewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    picked_signal = g_signal_new("picked", LDG_TYPE_CLIP_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}
