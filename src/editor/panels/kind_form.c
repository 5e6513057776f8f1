#include "kind_form.h"

#include "art_drops.h"
#include "art_seat.h"
#include "characters.h"
#include "follow.h"
#include "item_list.h"
#include "jump_diagram.h"
#include "kind_animation.h"
#include "kind_patrol.h"
#include "libraries.h"
#include "messages.h"
#include "property_forms.h"
#include "row_edits.h"
#include "rows.h"
#include "setting_labels.h"
#include "setting_row.h"
#include "side_window.h"

#include <math.h>

#define LDG_TYPE_KIND_FORM (ldg_kind_form_get_type())
G_DECLARE_FINAL_TYPE(LdgKindForm, ldg_kind_form, LDG, KIND_FORM, AdwWindow)

struct _LdgKindForm {
    AdwWindow parent_instance;
    LdgBench *bench;
    LdgSession *session;
    uint32_t kind; /* the one that shows, or LDG_NO_INDEX */
    bool is_showing;

    GtkStack *stack;
    GtkLabel *notice; /* shows until the next change */
    GtkStringList *names;
    GtkSingleSelection *selection;
    GtkWidget *duplicate, *remove, *move;
    GtkWidget *pages;
    GtkToggleButton *shows_movement, *shows_animation;
    LdgKindAnimation *animation;
    LdgKindPatrol *patrol;
    LdgJumpDiagram *diagram;
    GtkWidget *mirror_frame;
    GtkPicture *mirror;
    GtkLabel *summary;
    GtkBox *first_column, *second_column, *third_column;

    LdgRow *name, *color, *prints, *paths;
    LdgRow *moves[LDG_MOVEMENT_FIELD_COUNT];
    GtkLabel *library;
    AdwBin *declarations;
};

G_DEFINE_FINAL_TYPE(LdgKindForm, ldg_kind_form, ADW_TYPE_WINDOW)

static const LdgKind *kind_of(LdgKindForm *self)
{
    return g_ptr_array_index(ldg_session_get_document(self->session)->kinds, self->kind);
}

/* ---- Showing ---- */

static void show_move(LdgRow *row, const LdgMovementField *move, const LdgMovement *movement)
{
    int32_t value = ldg_movement_get(movement, move);
    if (move->quantity == LDG_QUANTITY_SWITCH)
        ldg_row_set_switch(row, value);
    else if (value == LDG_NO_LIMIT)
        ldg_row_set_number(row, 0, HUGE_VAL);
    else
        ldg_row_set_number(row, 0, (double)value / ldg_field_of_movement(move).one);
}

/* Other levels know a library's kind by its name, so no level renames or deletes one. */
static void show_library(LdgKindForm *self, const char *library)
{
    g_autofree char *text = library ? g_strdup_printf(_("Shared through “%s”"), library) : NULL;
    gtk_label_set_text(self->library, text);
    gtk_widget_set_visible(GTK_WIDGET(self->library), library != NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self->name), !library);
    gtk_widget_set_sensitive(self->remove, !library);
    gtk_button_set_label(GTK_BUTTON(self->move),
                         library ? _("Take into _Level") : _("Move to _Library…"));
    gtk_button_set_use_underline(GTK_BUTTON(self->move), TRUE);
    gtk_widget_set_tooltip_text(
        self->move, library
                        ? _("Give This Level a Kind of Its Own, and Leave the Library’s as It Is")
                        : _("Share the Kind with Other Levels"));
}

static void show_kind(LdgKindForm *self, const LdgKind *kind)
{
    ldg_row_set_text(self->name, kind->name);
    ldg_row_set_color(self->color, kind->color);
    ldg_row_set_number(self->prints, 0, kind->prints);
    ldg_row_set_switch(self->paths, kind->paths);
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++)
        if (self->moves[i])
            show_move(self->moves[i], &ldg_movement_fields[i], &kind->movement);
    ldg_jump_diagram_show(self->diagram, kind);
    ldg_jump_diagram_show_art(self->diagram, self->session, kind);
    g_autofree char *summary = ldg_jump_diagram_describe(self->diagram);
    gtk_label_set_text(self->summary, summary);
    show_library(self, kind->library);
}

static void turn_to(LdgKindForm *self, uint32_t kind)
{
    self->kind = kind;
    ldg_row_drop_typing(self->name);
    ldg_row_drop_typing(self->prints);
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++)
        if (self->moves[i])
            ldg_row_drop_typing(self->moves[i]);
    adw_bin_set_child(self->declarations,
                      kind == LDG_NO_INDEX ? NULL : ldg_kind_properties_new(self->bench, kind));
}

static void refresh(LdgKindForm *self)
{
    uint32_t kind = ldg_get_chosen_kind(self->bench);
    bool has_kind = kind != LDG_NO_INDEX;
    self->is_showing = true;
    if (kind != self->kind)
        turn_to(self, kind);
    ldg_list_kinds(self->names, self->bench);
    gtk_single_selection_set_selected(self->selection, kind);
    gtk_stack_set_visible_child_name(self->stack, has_kind ? "form" : "empty");
    gtk_widget_set_sensitive(self->duplicate, has_kind);
    gtk_widget_set_sensitive(self->remove, has_kind);
    gtk_widget_set_visible(self->move, has_kind);
    gtk_widget_set_sensitive(self->pages, has_kind);
    ldg_kind_patrol_show(self->patrol, self->session, kind);
    ldg_kind_animation_show(self->animation, self->session, kind);
    if (has_kind)
        show_kind(self, kind_of(self));
    self->is_showing = false;
}

static void show_notice(LdgKindForm *self, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_label_set_text(self->notice, valid);
    gtk_widget_set_visible(GTK_WIDGET(self->notice), TRUE);
}

static void hide_notice(LdgKindForm *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self->notice), FALSE);
}

static void on_kind_selected(LdgKindForm *self)
{
    if (!self->is_showing)
        ldg_choose_kind(self->bench, gtk_single_selection_get_selected(self->selection));
}

/* On a name in the list it goes to that kind, and anywhere else to the one that shows. */
static gboolean on_drop(LdgKindForm *self, const GValue *value, double x G_GNUC_UNUSED,
                        double y G_GNUC_UNUSED, GObject *target)
{
    GtkListItem *item = g_object_get_data(target, "item");
    uint32_t kind = item ? gtk_list_item_get_position(item) : self->kind;
    g_auto(GStrv) paths = ldg_drop_dup_paths(value);
    if (self->kind == LDG_NO_INDEX || !paths[0])
        return FALSE;
    g_autoptr(GError) error = NULL;
    ldg_edit_kind_animation(self->bench, kind);
    hide_notice(self);
    if (!ldg_art_seat_use_files((LdgArtSeat){self->session, {LDG_DEFINITION_KIND, kind}},
                                (const char *const *)paths, &error))
        show_notice(self, error->message);
    return TRUE;
}

static void set_up_row(LdgKindForm *self, GtkListItem *item)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                    "single-line-mode", TRUE, NULL);
    GtkDropTarget *target = ldg_add_art_target(label);
    g_object_set_data(G_OBJECT(target), "item", item);
    ldg_follow(target, "drop", on_drop, self);
    gtk_list_item_set_child(item, label);
}

static void bind_row(LdgKindForm *self G_GNUC_UNUSED, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

/* ---- Changing a kind ---- */

/* Takes over `edit`. A refusal shows under the row. */
static void commit_row(LdgKindForm *self, LdgRow *row, LdgEdit *edit, const char *step)
{
    g_autofree char *key = g_strdup_printf("kind %u %p", self->kind, (void *)row);
    if (!ldg_row_commit(row, self->session, edit, step, key))
        ldg_row_refuse(
            row, _("A character of this kind has a setting of its own that does not go with this"));
    refresh(self);
}

static void on_name_edited(LdgKindForm *self)
{
    g_autofree char *name = g_strdup(ldg_row_get_text(self->name));
    if (self->kind == LDG_NO_INDEX)
        return;
    if (!name || !*g_strstrip(name)) {
        ldg_row_refuse(self->name, _("A kind needs a name"));
        refresh(self);
        return;
    }
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_rename_definition(edit, LDG_DEFINITION_KIND, self->kind, name);
    commit_row(self, self->name, edit, _("Rename Kind"));
}

static void on_color_edited(LdgKindForm *self)
{
    if (self->kind == LDG_NO_INDEX)
        return;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_kind(edit, self->kind)->color = ldg_row_get_color(self->color);
    commit_row(self, self->color, edit, _("Colour Kind"));
}

static void on_prints_edited(LdgKindForm *self)
{
    if (self->kind == LDG_NO_INDEX)
        return;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_kind(edit, self->kind)->prints = (int32_t)lround(ldg_row_get_number(self->prints, 0));
    commit_row(self, self->prints, edit, _("Change Most Prints"));
}

static void on_paths_edited(LdgKindForm *self)
{
    if (self->kind == LDG_NO_INDEX)
        return;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_kind(edit, self->kind)->paths = ldg_row_get_switch(self->paths);
    commit_row(self, self->paths, edit, _("Change Chase Paths"));
}

static int32_t read_move(LdgRow *row, const LdgMovementField *move)
{
    if (move->quantity == LDG_QUANTITY_SWITCH)
        return ldg_row_get_switch(row);
    double number = ldg_row_get_number(row, 0);
    return isinf(number) ? LDG_NO_LIMIT : (int32_t)lround(number * ldg_field_of_movement(move).one);
}

static void on_move_edited(LdgKindForm *self, int part G_GNUC_UNUSED, LdgRow *row)
{
    if (self->kind == LDG_NO_INDEX)
        return;
    int field = 0;
    while (self->moves[field] != row)
        field++;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_kind_movement(edit, self->kind, field,
                               read_move(row, &ldg_movement_fields[field]));
    commit_row(self, row, edit, _("Change Movement"));
}

/* ---- Adding and removing ---- */

static void focus_first_field(LdgKindForm *self)
{
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    gtk_toggle_button_set_active(self->shows_movement, TRUE);
    gtk_widget_child_focus(GTK_WIDGET(self->first_column), GTK_DIR_TAB_FORWARD);
}

static void commit_new(LdgKindForm *self, LdgEdit *edit, uint32_t kind, const char *step)
{
    if (!ldg_session_commit(self->session, edit, step))
        return;
    ldg_choose_kind(self->bench, kind);
    focus_first_field(self);
}

static void add_kind(LdgKindForm *self)
{
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    commit_new(self, edit, ldg_edit_add_new_kind(edit), _("Add Kind"));
}

static void duplicate_kind(LdgKindForm *self)
{
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    commit_new(self, edit, ldg_edit_duplicate_kind(edit, self->kind), _("Duplicate Kind"));
}

static guint count_characters(LdgKindForm *self)
{
    g_autoptr(GPtrArray) characters = ldg_document_search(ldg_session_get_document(self->session),
                                                          LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER);
    return characters->len;
}

static void remove_kind(LdgKindForm *self)
{
    guint before = count_characters(self);
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_remove_kind(edit, self->kind);
    ldg_session_commit(self->session, edit, _("Delete Kind"));
    guint gone = before - count_characters(self);
    if (gone == 0)
        return;
    g_autofree char *text = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u character went with it. Ctrl+Z brings it back",
                    "%u characters went with it. Ctrl+Z brings them back", gone),
        gone);
    show_notice(self, text);
}

static void move_kind(LdgKindForm *self)
{
    (kind_of(self)->library ? ldg_take_from_library
                            : ldg_move_to_library)(self->bench, LDG_DEFINITION_KIND, self->kind);
}

/* ---- Building ---- */

static void add_heading(GtkBox *column, const char *text)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "margin-top", 12,
                                    "margin-bottom", 2, NULL);
    gtk_widget_add_css_class(label, "heading");
    gtk_box_append(column, label);
}

static LdgRow *add_row(LdgKindForm *self, GtkBox *column, LdgRow *row, GCallback edited)
{
    ldg_follow(row, "edited", edited, self);
    gtk_box_append(column, GTK_WIDGET(row));
    return row;
}

static LdgRow *new_move_row(const LdgMovementField *move)
{
    g_autofree char *key = g_strconcat("movement.", move->name, NULL);
    const LdgSettingLabel *label = ldg_find_setting_label(key);
    const char *text = label ? _(label->label) : move->name, *tip = label ? _(label->tip) : NULL;
    if (move->quantity == LDG_QUANTITY_SWITCH)
        return ldg_row_new_switch(text, tip);
    LdgField field = ldg_field_of_movement(move);
    LdgRow *row = ldg_row_new_number(text, tip, ldg_row_range_of_field(&field));
    if (move->quantity == LDG_QUANTITY_LIMIT)
        ldg_row_allow_unlimited(row);
    ldg_row_add_movement_slider(row, key);
    return row;
}

/* Those of `names` in that order; or for NULL, all that have no row yet. */
static void add_moves(LdgKindForm *self, GtkBox *column, const char *const *names)
{
    do {
        for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
            const LdgMovementField *move = &ldg_movement_fields[i];
            if (!self->moves[i] && (!names || g_str_equal(*names, move->name)))
                self->moves[i] =
                    add_row(self, column, new_move_row(move), G_CALLBACK(on_move_edited));
        }
    } while (names && *++names);
}

static LdgRow *new_prints_row(void)
{
    const LdgField *field = ldg_kind_fields;
    while (field->offset != offsetof(LdgKind, prints))
        field++;
    const LdgSettingLabel *label = ldg_find_setting_label("kind.prints");
    return ldg_row_new_number(_(label->label), _(label->tip), ldg_row_range_of_field(field));
}

static LdgRow *new_paths_row(void)
{
    return ldg_row_new_switch(_("Chase paths"),
                              _("Whether an export holds the paths that a game needs for its "
                                "characters to leave their laps and chase"));
}

static void add_rows(LdgKindForm *self)
{
    GtkBox *column = self->first_column;
    add_heading(column, _("Body"));
    self->name =
        add_row(self, column, ldg_row_new_text(_("Name"), _("What the game calls this kind")),
                G_CALLBACK(on_name_edited));
    self->color =
        add_row(self, column, ldg_row_new_color(_("Colour"), _("The colour of its figure")),
                G_CALLBACK(on_color_edited));
    add_moves(self, column, (const char *[]){"width", "height", NULL});
    add_heading(column, _("On the Ground"));
    add_moves(self, column,
              (const char *[]){"walk_speed", "run_speed", "acceleration", "step_height",
                               "max_slope", NULL});

    column = self->second_column;
    add_heading(column, _("Jumping"));
    add_moves(self, column,
              (const char *[]){"jump_height", "min_jump_height", "max_jump_distance",
                               "air_acceleration", "min_margin", "jump_grace", "jump_buffer",
                               NULL});
    add_heading(column, _("Falling"));
    add_moves(self, column,
              (const char *[]){"gravity", "fall_gravity", "max_fall_speed", "max_fall", NULL});

    add_heading(self->third_column, _("Special Moves"));
    add_moves(self, self->third_column, NULL);
    self->paths = add_row(self, self->third_column, new_paths_row(), G_CALLBACK(on_paths_edited));
    add_heading(self->third_column, _("Footprints"));
    self->prints =
        add_row(self, self->third_column, new_prints_row(), G_CALLBACK(on_prints_edited));

    add_heading(self->third_column, _("Its Characters’ Properties"));
    self->declarations = ADW_BIN(adw_bin_new());
    gtk_box_append(self->third_column, GTK_WIDGET(self->declarations));
}

/* Some field nearly always has the focus, so what is being typed in it becomes a step first. */
static void travel(GtkWidget *widget, void (*step)(LdgSession *))
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(widget));
    g_autoptr(GtkWidget) kept = focus ? g_object_ref(focus) : NULL;
    gtk_window_set_focus(GTK_WINDOW(widget), NULL);
    step(LDG_KIND_FORM(widget)->session);
    if (kept && gtk_widget_get_mapped(kept))
        gtk_widget_grab_focus(kept);
}

static void undo(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                 GVariant *parameter G_GNUC_UNUSED)
{
    travel(widget, ldg_session_undo);
}

static void redo(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                 GVariant *parameter G_GNUC_UNUSED)
{
    travel(widget, ldg_session_redo);
}

/* What was being typed counts, as it does on leaving a field. */
static gboolean close_request(GtkWindow *window)
{
    gtk_window_set_focus(window, NULL);
    return GTK_WINDOW_CLASS(ldg_kind_form_parent_class)->close_request(window);
}

/* Whoever still holds the window, it is over. */
static void unrealize(GtkWidget *widget)
{
    LdgKindForm *self = LDG_KIND_FORM(widget);
    g_object_set_data(G_OBJECT(self->bench), "kind-form", NULL);
    g_signal_handlers_disconnect_by_data(self->session, self);
    g_signal_handlers_disconnect_by_data(ldg_kind_choice_of(self->bench), self);
    self->kind = LDG_NO_INDEX;
    self->is_showing = true;
    ldg_kind_patrol_show(self->patrol, self->session, LDG_NO_INDEX);
    ldg_kind_animation_show(self->animation, self->session, LDG_NO_INDEX);
    GTK_WIDGET_CLASS(ldg_kind_form_parent_class)->unrealize(widget);
}

static void ldg_kind_form_class_init(LdgKindFormClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->unrealize = unrealize;
    GTK_WINDOW_CLASS(klass)->close_request = close_request;
    g_type_ensure(LDG_TYPE_JUMP_DIAGRAM);
    g_type_ensure(LDG_TYPE_KIND_ANIMATION);
    g_type_ensure(LDG_TYPE_KIND_PATROL);
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/kind_form.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, stack);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, notice);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, names);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, selection);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, duplicate);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, remove);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, move);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, pages);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, shows_movement);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, patrol);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, shows_animation);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, animation);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, diagram);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, mirror_frame);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, mirror);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, summary);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, library);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, first_column);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, second_column);
    gtk_widget_class_bind_template_child(widget_class, LdgKindForm, third_column);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, add_kind);
    gtk_widget_class_bind_template_callback(widget_class, duplicate_kind);
    gtk_widget_class_bind_template_callback(widget_class, remove_kind);
    gtk_widget_class_bind_template_callback(widget_class, move_kind);
    gtk_widget_class_install_action(widget_class, "kinds.undo", NULL, undo);
    gtk_widget_class_install_action(widget_class, "kinds.redo", NULL, redo);
}

static void ldg_kind_form_init(LdgKindForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->kind = LDG_NO_INDEX;
    add_rows(self);
    ldg_follow(ldg_add_art_target(GTK_WIDGET(self)), "drop", on_drop, self);
}

/* On a small screen the form covers the canvas, and the reach on it. */
static void show_mirror(LdgKindForm *self)
{
    bool is_wanted = ldg_session_get_watched(self->session) != 0;
    gtk_widget_set_visible(self->mirror_frame, is_wanted);
    if (is_wanted == (gtk_picture_get_paintable(self->mirror) != NULL))
        return;
    g_autoptr(GdkPaintable) canvas =
        is_wanted ? gtk_widget_paintable_new(ldg_bench_get_canvas(self->bench)) : NULL;
    gtk_picture_set_paintable(self->mirror, canvas);
}

void ldg_edit_kind_in_window(LdgBench *bench, uint32_t kind)
{
    ldg_choose_kind(bench, kind);
    LdgKindForm *self = g_object_get_data(G_OBJECT(bench), "kind-form");
    if (self) {
        gtk_window_present(GTK_WINDOW(self));
        return;
    }
    self = g_object_new(LDG_TYPE_KIND_FORM, NULL);
    self->bench = bench;
    self->session = ldg_bench_get_session(bench);
    g_object_set_data(G_OBJECT(bench), "kind-form", self);
    ldg_follow(self->session, "revised", refresh, self);
    ldg_follow(self->session, "stepped", hide_notice, self);
    ldg_follow(self->selection, "notify::selected", hide_notice, self);
    ldg_follow(ldg_kind_choice_of(bench), "notify::state", refresh, self);
    ldg_follow(self->selection, "notify::selected", on_kind_selected, self);
    ldg_follow(self->session, "changed", show_mirror, self);
    show_mirror(self);
    refresh(self);
    ldg_present_side_window(bench, GTK_WINDOW(self),
                            GTK_WINDOW(gtk_widget_get_root(ldg_bench_get_canvas(bench))));
    if (self->kind != LDG_NO_INDEX)
        focus_first_field(self);
}

void ldg_edit_kind_animation(LdgBench *bench, uint32_t kind)
{
    ldg_edit_kind_in_window(bench, kind);
    LdgKindForm *self = g_object_get_data(G_OBJECT(bench), "kind-form");
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    gtk_toggle_button_set_active(self->shows_animation, TRUE);
}
