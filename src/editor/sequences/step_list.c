#include "step_list.h"

#include "follow.h"
#include "messages.h"
#include "rows.h"
#include "status_line.h"
#include "step_words.h"

#define HEIGHT 130 /* px. It is fixed, so that the buttons stay under the pointer */

struct _LdgStepList {
    GtkBox parent;
    LdgSession *session;
    LdgSequencer *sequencer;
    GtkListBox *rows;
    GtkWidget *earlier, *later;
    bool is_showing; /* so a row that is selected is not the user's doing */
};

G_DEFINE_FINAL_TYPE(LdgStepList, ldg_step_list, GTK_TYPE_BOX)

/* ---- Changes ---- */

static void on_row_selected(LdgStepList *self, GtkListBoxRow *row)
{
    if (row && !self->is_showing)
        ldg_sequencer_set_step(self->sequencer, (uint32_t)gtk_list_box_row_get_index(row));
}

/* Only the current row takes the focus, or Tab would choose each step on its way to the fields. */
static gboolean on_key(LdgStepList *self, guint key)
{
    int direction = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    int step = (int)ldg_sequencer_get_step(self->sequencer) + direction;
    if (direction && gtk_list_box_get_row_at_index(self->rows, step))
        ldg_sequencer_set_step(self->sequencer, (uint32_t)step);
    return direction != 0;
}

static void on_shift(LdgStepList *self, GtkWidget *button)
{
    int direction = button == self->later ? 1 : -1;
    uint32_t step = ldg_sequencer_get_step(self->sequencer), other = step + (uint32_t)direction;
    g_autoptr(LdgItemSequence) motion = ldg_sequencer_dup_motion(self->sequencer);
    if (step == LDG_NO_INDEX || other >= motion->step_count)
        return;
    ldg_sequence_swap_step(motion, step, direction);
    ldg_sequencer_commit(self->sequencer, motion, other, _("Reorder Steps"));
}

static void on_add(GSimpleAction *action G_GNUC_UNUSED, GVariant *what, void *self)
{
    ldg_sequencer_add_step(LDG_STEP_LIST(self)->sequencer, (LdgAction)g_variant_get_int32(what));
}

/* ---- Showing it ---- */

static GtkWidget *new_line(void)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    const char *const dim[] = {"dim-label", "numeric", NULL};
    gtk_box_append(GTK_BOX(line), g_object_new(GTK_TYPE_LABEL, "width-chars", 3, "xalign", 1.0,
                                               "css-classes", dim, NULL));
    gtk_box_append(GTK_BOX(line), g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE,
                                               "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                                               1, "single-line-mode", TRUE, NULL));
    gtk_box_append(GTK_BOX(line),
                   g_object_new(GTK_TYPE_LABEL, "margin-end", 4, "css-classes", dim, NULL));
    return line;
}

/* A step that starts with the one before has a plus before its number. */
static void show_line(GtkWidget *line, const LdgSequenceStep *step, uint32_t index)
{
    g_autofree char *number =
        g_strdup_printf("%s%u", index && step->together ? "+" : "", index + 1);
    g_autofree char *what = ldg_describe_sequence_step(step), *time = ldg_describe_step_time(step);
    GtkWidget *first = gtk_widget_get_first_child(line);
    ldg_update_label(GTK_LABEL(first), number);
    ldg_update_label(GTK_LABEL(gtk_widget_get_next_sibling(first)), what);
    ldg_update_label(GTK_LABEL(gtk_widget_get_last_child(line)), time);
}

static void reveal(LdgStepList *self, GtkListBoxRow *row)
{
    GtkAdjustment *scroll = gtk_list_box_get_adjustment(self->rows);
    double height =
        gtk_widget_get_allocated_height(GTK_WIDGET(gtk_list_box_get_row_at_index(self->rows, 0)));
    double top = height * gtk_list_box_row_get_index(row);
    gtk_adjustment_set_upper(scroll, MAX(gtk_adjustment_get_upper(scroll), top + height));
    gtk_adjustment_clamp_page(scroll, top, top + height);
}

void ldg_step_list_show(LdgStepList *self, const LdgItemSequence *motion, uint32_t current)
{
    bool has_focus = gtk_widget_get_focus_child(GTK_WIDGET(self->rows)) != NULL;
    self->is_showing = true;
    for (GtkListBoxRow *row;
         (row = gtk_list_box_get_row_at_index(self->rows, (int)motion->step_count));)
        gtk_list_box_remove(self->rows, GTK_WIDGET(row));
    for (uint32_t i = 0; i < motion->step_count; i++) {
        if (!gtk_list_box_get_row_at_index(self->rows, (int)i))
            gtk_list_box_append(self->rows, new_line());
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->rows, (int)i);
        show_line(gtk_list_box_row_get_child(row), &motion->steps[i], i);
        gtk_widget_set_focusable(GTK_WIDGET(row), i == current);
    }
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->rows, (int)current);
    if (row != gtk_list_box_get_selected_row(self->rows)) {
        gtk_list_box_select_row(self->rows, row);
        reveal(self, row);
    }
    if (has_focus)
        gtk_widget_grab_focus(GTK_WIDGET(row));
    self->is_showing = false;
    gtk_widget_set_sensitive(self->earlier, current > 0);
    gtk_widget_set_sensitive(self->later, current + 1 < motion->step_count);
}

/* ---- Building it ---- */

static GtkWidget *new_add_button(LdgStepList *self)
{
    static const GActionEntry actions[] = {
        {.name = "add", .activate = on_add, .parameter_type = "i"}};
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(group), actions, G_N_ELEMENTS(actions), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "steps", G_ACTION_GROUP(group));
    g_autoptr(GMenu) menu = g_menu_new();
    for (LdgAction action = 0; action < LDG_ACTION_COUNT; action++) {
        g_autofree char *target = g_strdup_printf("steps.add(%d)", (int)action);
        g_menu_append(menu, ldg_action_get_label(action), target);
    }
    return g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Add Step"), "menu-model", menu, "hexpand",
                        TRUE, NULL);
}

static GtkWidget *new_buttons(LdgStepList *self)
{
    GtkWidget *remove = ldg_icon_button_new("user-trash-symbolic", _("Remove the Step"));
    self->earlier = ldg_icon_button_new("go-up-symbolic", _("Do It Earlier"));
    self->later = ldg_icon_button_new("go-down-symbolic", _("Do It Later"));
    ldg_follow(remove, "clicked", ldg_sequencer_remove_step, self->sequencer);
    ldg_follow(self->earlier, "clicked", on_shift, self);
    ldg_follow(self->later, "clicked", on_shift, self);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 3));
    gtk_box_append(box, new_add_button(self));
    gtk_box_append(box, self->earlier);
    gtk_box_append(box, self->later);
    gtk_box_append(box, remove);
    return GTK_WIDGET(box);
}

LdgStepList *ldg_step_list_new(LdgSession *session)
{
    LdgStepList *self = g_object_new(LDG_TYPE_STEP_LIST, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", LDG_ROW_SPACING, "hexpand", FALSE, NULL);
    self->session = g_object_ref(session);
    self->sequencer = ldg_session_get_sequencer(session);
    self->rows = GTK_LIST_BOX(gtk_list_box_new());
    ldg_set_accessible_name(GTK_WIDGET(self->rows), _("Steps"));
    ldg_follow(self->rows, "row-selected", on_row_selected, self);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    ldg_follow(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self->rows), keys);
    gtk_widget_add_css_class(GTK_WIDGET(self), "form-row");
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->rows, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "min-content-height", HEIGHT, "has-frame", TRUE,
                                NULL));
    gtk_box_append(GTK_BOX(self), new_buttons(self));
    return self;
}

static void dispose(GObject *object)
{
    LDG_STEP_LIST(object)->is_showing = true;
    G_OBJECT_CLASS(ldg_step_list_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_object_unref(LDG_STEP_LIST(object)->session);
    G_OBJECT_CLASS(ldg_step_list_parent_class)->finalize(object);
}

static void ldg_step_list_class_init(LdgStepListClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void ldg_step_list_init(LdgStepList *self G_GNUC_UNUSED)
{
}
