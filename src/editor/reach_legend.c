#include "reach_legend.h"

#include "bands.h"
#include "canvas.h"
#include "follow.h"
#include "messages.h"
#include "proof.h"
#include "stage_list.h"
#include "status_line.h"

#include <adwaita.h>

#define ANY_STAGE 0xc8c4d4ff

#define LDG_TYPE_REACH_LEGEND (ldg_reach_legend_get_type())
G_DECLARE_FINAL_TYPE(LdgReachLegend, ldg_reach_legend, LDG, REACH_LEGEND, AdwBin)

struct _LdgReachLegend {
    AdwBin parent_instance;
    LdgSession *session;
    LdgSurveyor *surveyor;
    LdgCanvas *canvas;
    GtkLabel *name, *note;
    GtkBox *keys, *column;
    GtkWidget *stages, *show_me;
    LdgStageList *order;
    GtkLabel *labels[LDG_VERDICT_COUNT];
    GtkMenuButton *compare;
    GSimpleAction *compared; /* its state is a kind's name, or empty */
    bool has_stages;
    guint idle;
};

G_DEFINE_FINAL_TYPE(LdgReachLegend, ldg_reach_legend, ADW_TYPE_BIN)

static const LdgVerdict key_order[] = {
    LDG_VERDICT_RETURNS,     LDG_VERDICT_MAY_RETURN, LDG_VERDICT_ONE_WAY, LDG_VERDICT_ONLY_FIRST,
    LDG_VERDICT_ONLY_SECOND, LDG_VERDICT_BOTH,       LDG_VERDICT_OUT,     LDG_VERDICT_UNSURE,
};

/* NULL hides it. */
static void show_key(LdgReachLegend *self, LdgVerdict verdict, const char *text, const char *tip)
{
    GtkWidget *key = gtk_widget_get_parent(GTK_WIDGET(self->labels[verdict]));
    gtk_widget_set_visible(key, text != NULL);
    if (text) {
        ldg_update_label(self->labels[verdict], text);
        g_autofree char *old = g_strdup(gtk_widget_get_tooltip_text(key));
        if (g_strcmp0(old, tip ? tip : text) != 0)
            gtk_widget_set_tooltip_text(key, tip ? tip : text);
    }
}

static void show_keys(LdgReachLegend *self, const char *name, const LdgKind *kind)
{
    LdgReachOverlay shown = ldg_canvas_get_reach(self->canvas);
    bool one = shown.reach && !shown.other, two = shown.reach && shown.other;
    bool is_unsure =
        shown.stages ? !shown.stages->is_complete
                     : (shown.reach && !shown.reach->complete) || (two && !shown.other->complete);
    /* Translators: the ground that only this character, or this kind, gets to. */
    g_autofree char *first = two ? g_strdup_printf(_("Only %s"), name) : NULL;
    g_autofree char *second = two ? g_strdup_printf(_("Only %s"), kind->name) : NULL;
    show_key(self, LDG_VERDICT_RETURNS, one ? _("Returns") : NULL, _("Can go and return"));
    show_key(self, LDG_VERDICT_MAY_RETURN, one && is_unsure ? _("May return") : NULL,
             _("Can go, but the search ran out of budget before it found a way back"));
    show_key(self, LDG_VERDICT_ONE_WAY, one ? _("No return") : NULL, _("Can go, but not return"));
    show_key(self, LDG_VERDICT_ONLY_FIRST, first, NULL);
    show_key(self, LDG_VERDICT_ONLY_SECOND, second, NULL);
    show_key(self, LDG_VERDICT_BOTH, two ? _("Both") : NULL, _("Both get there"));
    const char *out = two ? _("Neither") : one && !is_unsure ? _("Out of reach") : NULL;
    show_key(self, LDG_VERDICT_OUT, out, NULL);
    show_key(self, LDG_VERDICT_UNSURE, is_unsure ? _("Unsure") : NULL,
             _("The search ran out of budget, so there may be a way there"));
    gtk_widget_set_visible(GTK_WIDGET(self->keys), shown.reach != NULL);
    ldg_stage_list_show(self->order, shown.stages);
    for (size_t i = 0; self->has_stages != (shown.stages != NULL) && i < G_N_ELEMENTS(key_order);
         i++)
        gtk_widget_queue_draw(gtk_widget_get_prev_sibling(GTK_WIDGET(self->labels[key_order[i]])));
    self->has_stages = shown.stages != NULL;
}

static char *dup_note(LdgReachLegend *self, const char *name, const LdgKind *kind)
{
    const LdgSurvey *survey = ldg_surveyor_get_survey(self->surveyor);
    const LdgSurvey *other = kind ? ldg_surveyor_get_comparison(self->surveyor) : NULL;
    LdgLinkCount links = ldg_canvas_count_links(self->canvas);
    if (!survey)
        return ldg_surveyor_is_busy(self->surveyor) ? g_strdup(_("Searching…")) : NULL;
    if (survey->failure)
        return g_strdup_printf(_("%s gets nowhere: %s"), name, survey->failure->message);
    if (other && other->failure)
        return g_strdup_printf(_("%s gets nowhere: %s"), kind->name, other->failure->message);
    if (!other && survey->quest && !ldg_quest_is_complete(survey->quest))
        return g_strdup_printf(_("Not decided, for lack of budget: %s"), survey->stages->advice);
    const LdgSurvey *cut_short = other && survey->reach->complete ? other : survey;
    if (!cut_short->reach->complete) {
        g_autofree char *advice = ldg_graph_dup_advice(cut_short->graph);
        return g_strdup_printf(_("The search ran out of budget: %s"), advice);
    }
    if (links.drawn < links.in_view)
        return g_strdup_printf(_("%u of %u links: zoom in for the rest"), links.drawn,
                               links.in_view);
    bool shuts_doors = (other || !survey->quest) && ldg_document_has_pickups(survey->document) &&
                       !ldg_surveyor_is_busy(self->surveyor);
    return shuts_doors ? g_strdup(_("With every door shut, and nothing taken")) : NULL;
}

static void refresh(void *data)
{
    LdgReachLegend *self = data;
    self->idle = 0;
    LdgId watched = ldg_session_get_watched(self->session);
    gtk_widget_set_visible(GTK_WIDGET(self), watched != 0);
    if (!watched)
        return;
    const LdgDocument *document = ldg_session_get_document(self->session);
    g_autofree char *name = ldg_item_dup_label(ldg_document_locate(document, watched, NULL));
    bool has_pickups = ldg_document_has_pickups(document);
    gtk_widget_set_visible(self->stages, has_pickups);
    gtk_widget_set_visible(self->show_me, has_pickups && ldg_choose_goal(document, watched));
    const LdgKind *kind = ldg_surveyor_get_compared_kind(self->surveyor);
    g_autofree char *note = dup_note(self, name, kind);
    ldg_update_label(self->name, name);
    ldg_update_label(self->note, note ? note : "");
    gtk_widget_set_visible(GTK_WIDGET(self->note), note != NULL);
    show_keys(self, name, kind);
    g_simple_action_set_state(self->compared, g_variant_new_string(kind ? kind->name : ""));
}

/* The canvas counts links as it draws, when no widget may change. */
static void queue_refresh(LdgReachLegend *self)
{
    if (!self->idle)
        self->idle = g_idle_add_once(refresh, self);
}

/* ---- Comparing ---- */

static void on_compared(LdgReachLegend *self, GVariant *kind)
{
    const char *name = g_variant_get_string(kind, NULL);
    ldg_surveyor_compare_kind(self->surveyor, *name ? name : NULL);
}

static void list_kinds(GtkMenuButton *button, void *data)
{
    LdgReachLegend *self = data;
    const GPtrArray *kinds = ldg_session_get_document(self->session)->kinds;
    g_autoptr(GMenu) menu = g_menu_new();
    ldg_append_choice(menu, _("Nothing"), "reach.compared", "");
    for (guint i = 0; i < kinds->len; i++) {
        const LdgKind *kind = kinds->pdata[i];
        ldg_append_choice(menu, kind->name, "reach.compared", kind->name);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
    ldg_follow(gtk_menu_button_get_popover(button), "closed", gtk_widget_grab_focus, self->canvas);
}

/* ---- The type ---- */

/* Among stages, the colour is theirs and only the shape is the verdict's. */
static void draw_sample(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    LdgReachLegend *self =
        LDG_REACH_LEGEND(gtk_widget_get_ancestor(GTK_WIDGET(area), LDG_TYPE_REACH_LEGEND));
    LdgVerdict verdict = GPOINTER_TO_UINT(data);
    bool is_tinted = self->has_stages && ldg_verdict_access(verdict);
    ldg_draw_band_sample(cr, verdict, is_tinted ? ANY_STAGE : ldg_verdict_color(verdict),
                         (LdgArea){0, 0, width, height});
}

static void add_key(LdgReachLegend *self, LdgVerdict verdict)
{
    GtkBox *key = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 3));
    GtkWidget *sample = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 26, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(sample), draw_sample, GUINT_TO_POINTER(verdict),
                                   NULL);
    self->labels[verdict] =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 18, NULL);
    gtk_box_append(key, sample);
    gtk_box_append(key, GTK_WIDGET(self->labels[verdict]));
    gtk_box_append(self->keys, GTK_WIDGET(key));
}

GtkWidget *ldg_reach_legend_new(LdgBench *bench)
{
    LdgReachLegend *self = g_object_new(LDG_TYPE_REACH_LEGEND, NULL);
    self->session = g_object_ref(ldg_bench_get_session(bench));
    self->surveyor = ldg_session_get_surveyor(self->session);
    self->canvas = g_object_ref(LDG_CANVAS(ldg_bench_get_canvas(bench)));
    self->order = ldg_stage_list_new(bench);
    gtk_box_append(self->column, GTK_WIDGET(self->order));
    ldg_follow(self->session, "changed", queue_refresh, self);
    ldg_follow(self->surveyor, "changed", queue_refresh, self);
    ldg_follow(self->canvas, "links-counted", queue_refresh, self);
    queue_refresh(self);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    LdgReachLegend *self = LDG_REACH_LEGEND(object);
    g_clear_handle_id(&self->idle, g_source_remove);
    g_clear_object(&self->compared);
    g_clear_object(&self->canvas);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(ldg_reach_legend_parent_class)->dispose(object);
}

static void ldg_reach_legend_class_init(LdgReachLegendClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/reach_legend.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgReachLegend, name);
    gtk_widget_class_bind_template_child(widget_class, LdgReachLegend, note);
    gtk_widget_class_bind_template_child(widget_class, LdgReachLegend, keys);
    gtk_widget_class_bind_template_child(widget_class, LdgReachLegend, column);
    gtk_widget_class_bind_template_child(widget_class, LdgReachLegend, stages);
    gtk_widget_class_bind_template_child(widget_class, LdgReachLegend, show_me);
    gtk_widget_class_bind_template_child(widget_class, LdgReachLegend, compare);
}

static void ldg_reach_legend_init(LdgReachLegend *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (size_t i = 0; i < G_N_ELEMENTS(key_order); i++)
        add_key(self, key_order[i]);
    gtk_menu_button_set_create_popup_func(self->compare, list_kinds, self, NULL);
    self->compared =
        g_simple_action_new_stateful("compared", G_VARIANT_TYPE_STRING, g_variant_new_string(""));
    ldg_follow(self->compared, "activate", on_compared, self);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(self->compared));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "reach", G_ACTION_GROUP(actions));
}
