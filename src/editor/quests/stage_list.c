#include "stage_list.h"

#include "editing.h"
#include "follow.h"
#include "go_to_item.h"
#include "stage_badges.h"

#define BADGE_SIZE 20
#define COLUMNS 3
#define TALLEST 100 /* px, beyond which it scrolls */

struct _LdgStageList {
    AdwBin parent_instance;
    LdgBench *bench;
    GtkGrid *grid;
    GPtrArray *buttons;
};

G_DEFINE_FINAL_TYPE(LdgStageList, ldg_stage_list, ADW_TYPE_BIN)

static void draw_badge(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
                       void *stage)
{
    ldg_draw_stage_badge(cr, GPOINTER_TO_UINT(stage), (LdgVector){width / 2.0, height / 2.0});
}

static void on_clicked(LdgStageList *self, GtkButton *button)
{
    LdgSession *session = ldg_bench_get_session(self->bench);
    const LdgSurvey *survey = ldg_surveyor_get_survey(ldg_session_get_surveyor(session));
    guint number;
    if (!survey || !survey->stages || !g_ptr_array_find(self->buttons, button, &number) ||
        number >= survey->stages->stages->len)
        return;
    const GPtrArray *after = ldg_stages_get(survey->stages, number)->after;
    const LdgItem *first = after->len ? after->pdata[0] : survey->character;
    LdgPoint place = first->transform.position;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (guint i = 0; i < after->len; i++) {
        LdgId id = ((const LdgItem *)after->pdata[i])->id;
        if (ldg_document_locate(ldg_session_get_document(session), id, NULL))
            g_array_append_val(ids, id);
    }
    if (ids->len > 0)
        ldg_session_set_selected(session, ldg_ids_of(ids));
    ldg_go_to_place(self->bench, place);
}

static void add_stage(LdgStageList *self)
{
    GtkWidget *badge =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", BADGE_SIZE, "content-height",
                     BADGE_SIZE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(badge), draw_badge,
                                   GUINT_TO_POINTER(self->buttons->len), NULL);
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(row, badge);
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "max-width-chars", 24, NULL));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", row, "has-frame", FALSE,
                                     "focus-on-click", FALSE, NULL);
    ldg_follow(button, "clicked", on_clicked, self);
    int place = (int)self->buttons->len;
    gtk_grid_attach(self->grid, button, place % COLUMNS, place / COLUMNS, 1, 1);
    g_ptr_array_add(self->buttons, button);
}

static void show_text(GtkWidget *button, const char *text)
{
    GtkLabel *label =
        GTK_LABEL(gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(button))));
    if (g_str_equal(gtk_label_get_text(label), text))
        return;
    gtk_label_set_text(label, text);
    gtk_widget_set_tooltip_text(button, text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

void ldg_stage_list_show(LdgStageList *self, const LdgStages *stages)
{
    guint count = stages ? stages->stages->len : 0;
    gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
    while (self->buttons->len > count)
        gtk_grid_remove(self->grid,
                        g_ptr_array_remove_index(self->buttons, self->buttons->len - 1));
    for (guint i = 0; i < count; i++) {
        if (i == self->buttons->len)
            add_stage(self);
        g_autofree char *text = ldg_stages_dup_text(stages, i);
        show_text(self->buttons->pdata[i], text);
    }
}

LdgStageList *ldg_stage_list_new(LdgBench *bench)
{
    LdgStageList *self = g_object_new(LDG_TYPE_STAGE_LIST, "visible", FALSE, NULL);
    self->bench = bench;
    return self;
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(LDG_STAGE_LIST(object)->buttons);
    G_OBJECT_CLASS(ldg_stage_list_parent_class)->finalize(object);
}

static void ldg_stage_list_class_init(LdgStageListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void ldg_stage_list_init(LdgStageList *self)
{
    self->buttons = g_ptr_array_new();
    self->grid = GTK_GRID(gtk_grid_new());
    adw_bin_set_child(ADW_BIN(self),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->grid,
                                   "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "propagate-natural-height", TRUE, "propagate-natural-width",
                                   TRUE, "max-content-height", TALLEST, NULL));
}
