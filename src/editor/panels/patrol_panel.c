#include "patrol_panel.h"

#include "canvas.h"
#include "fixed.h"
#include "follow.h"
#include "footstep_edits.h"
#include "kind_form.h"
#include "lap_chooser.h"
#include "messages.h"
#include "patrol_tool.h"
#include "patrol_words.h"
#include "rows.h"
#include "status_line.h"
#include "steady.h"
#include "stop_list.h"

#include <adwaita.h>

#define SURROUNDINGS (60 * LDG_PIXEL) /* that are brought into view with a link */

#define LDG_TYPE_PATROL_PANEL (ldg_patrol_panel_get_type())
G_DECLARE_FINAL_TYPE(LdgPatrolPanel, ldg_patrol_panel, LDG, PATROL_PANEL, AdwBin)

struct _LdgPatrolPanel {
    AdwBin parent_instance;
    LdgBench *bench;
    LdgSession *session;
    LdgTweaker *tweaker;
    LdgDocument *document; /* as shown */
    LdgId character;
    uint32_t chosen; /* its stop */

    GtkWidget *expander, *title, *length, *feats, *spinner, *breakage, *failure, *stops, *rules,
        *wishes, *printless;
    LdgLapChooser *chooser;
};

G_DEFINE_FINAL_TYPE(LdgPatrolPanel, ldg_patrol_panel, ADW_TYPE_BIN)

/* ---- Links and areas ---- */

/* A link that is banned or preferred. */
typedef struct {
    LdgPatrolPanel *panel;
    LdgLinkChoice link;
} Rule;

static LdgPatrolTool *take_up_tool(LdgPatrolPanel *self)
{
    if (!ldg_bench_get_patrol_tool(self->bench))
        ldg_bench_choose_tool(self->bench, "patrol");
    return ldg_bench_get_patrol_tool(self->bench);
}

static void reveal_rule(const Rule *rule)
{
    LdgPatrolPanel *self = rule->panel;
    LdgBox ends = ldg_box_between(rule->link.from, rule->link.to);
    ldg_canvas_reveal(LDG_CANVAS(ldg_bench_get_canvas(self->bench)),
                      ldg_box_grow(ends, SURROUNDINGS, SURROUNDINGS));
    take_up_tool(self);
}

static void remove_rule(const Rule *rule)
{
    ldg_tweaker_tweak(
        rule->panel->tweaker,
        (LdgTweak){.kind = LDG_TWEAK_FORGET_LINK, .place = rule->link.from, .end = rule->link.to});
}

static GtkWidget *new_face(const char *icon, const char *text)
{
    GtkWidget *face = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(face), gtk_image_new_from_icon_name(icon));
    gtk_box_append(GTK_BOX(face),
                   g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
                                "max-width-chars", 1, NULL));
    return face;
}

static void add_rule(Rule rule, const char *icon, const char *text)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", new_face(icon, text), "has-frame", FALSE, NULL);
    g_autofree char *show = g_strdup_printf(_("Show: %s"), text);
    g_autofree char *take_back = g_strdup_printf(_("Take Back: %s"), text);
    GtkWidget *remove = ldg_icon_button_new("window-close-symbolic", take_back);
    ldg_name_control(button, show);
    Rule *kept = g_memdup2(&rule, sizeof rule);
    g_object_set_data_full(G_OBJECT(row), "rule", kept, g_free);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(reveal_rule), kept);
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(remove_rule), kept);
    gtk_widget_add_css_class(row, "stop-row");
    gtk_box_append(GTK_BOX(row), button);
    gtk_box_append(GTK_BOX(row), remove);
    gtk_box_append(GTK_BOX(rule.panel->rules), row);
}

static void add_links(LdgPatrolPanel *self, const LdgLinkChoice *links, uint32_t count,
                      bool is_banned)
{
    for (uint32_t i = 0; i < count; i++) {
        LdgPoint from = links[i].from, to = links[i].to;
        g_autofree char *text = g_strdup_printf(
            is_banned ? _("Banned %d, %d → %d, %d") : _("Preferred %d, %d → %d, %d"),
            from.x / LDG_PIXEL, from.y / LDG_PIXEL, to.x / LDG_PIXEL, to.y / LDG_PIXEL);
        add_rule((Rule){self, links[i]},
                 is_banned ? "ldg-banned-symbolic" : "ldg-preferred-symbolic", text);
    }
}

static void show_rules(LdgPatrolPanel *self, const LdgItem *character)
{
    if (gtk_widget_get_focus_child(self->rules))
        gtk_widget_grab_focus(ldg_bench_get_canvas(self->bench));
    for (GtkWidget *row; (row = gtk_widget_get_first_child(self->rules));)
        gtk_box_remove(GTK_BOX(self->rules), row);
    const LdgPatrol *patrol = &character->character->patrol;
    add_links(self, patrol->banned, patrol->banned_count, true);
    add_links(self, patrol->preferred, patrol->preferred_count, false);
}

static void draw_area(LdgPatrolPanel *self, GtkWidget *button)
{
    ldg_patrol_tool_set_mode(take_up_tool(self), gtk_widget_get_prev_sibling(button)
                                                     ? LDG_PATROL_KEEP_OUT
                                                     : LDG_PATROL_STAY_IN);
    gtk_widget_grab_focus(ldg_bench_get_canvas(self->bench));
}

/* ---- Showing it ---- */

static void show_failure(LdgPatrolPanel *self, const char *key, const char *cause)
{
    bool has_row = key && g_str_has_prefix(key, "patrol."); /* which says it instead */
    gtk_widget_set_visible(self->failure, cause && !has_row);
    ldg_update_label(GTK_LABEL(self->failure), cause ? cause : "");
}

static bool is_broken(LdgPatrolPanel *self, const LdgItem *character)
{
    const LdgRevision *revision = ldg_session_get_revision(self->session);
    uint32_t index = ldg_revision_find_character(revision, character->id);
    return index != LDG_NO_INDEX &&
           ldg_revision_patrol_state(revision, index) == LDG_PATROL_STATE_STALE;
}

static void repair(LdgPatrolPanel *self)
{
    ldg_tweaker_tweak(self->tweaker, (LdgTweak){.kind = LDG_TWEAK_REPAIR});
}

/* Of the lap on the canvas, so also of one that is only being tried. */
static void show_figures(LdgPatrolPanel *self, const LdgItem *character)
{
    const LdgTrial *trial = ldg_tweaker_get_trial(self->tweaker);
    if (trial && trial->character->id == character->id)
        character = trial->character;
    const LdgLap *lap = character->character->patrol.lap;
    g_autofree char *length = lap ? ldg_dup_lap_length(lap) : g_strdup(_("No lap yet"));
    g_autofree char *feats = lap ? ldg_dup_lap_feats(lap) : g_strdup("");
    ldg_update_label(GTK_LABEL(self->length), length);
    ldg_update_label(GTK_LABEL(self->feats), feats);
}

static void show_printless(LdgPatrolPanel *self, const LdgItem *character)
{
    g_autofree char *clip = ldg_kind_dup_printless_clip(self->document, character->character->kind);
    gtk_widget_set_visible(self->printless, clip != NULL);
    if (!clip)
        return;
    g_autofree char *text =
        g_strdup_printf(_("Its clip “%s” has no footsteps, so it leaves no prints"), clip);
    ldg_update_label(GTK_LABEL(gtk_widget_get_first_child(self->printless)), text);
}

static void mark_footsteps(LdgPatrolPanel *self)
{
    const LdgItem *character = ldg_tweaker_get_character(self->tweaker);
    if (character)
        ldg_edit_kind_animation(self->bench, character->character->kind);
}

static void show_character(LdgPatrolPanel *self, const LdgItem *character)
{
    g_autofree char *label = ldg_item_dup_label(character);
    g_autofree char *title = g_strdup_printf(_("Lap of %s"), label);
    ldg_update_label(GTK_LABEL(self->title), title);
    show_failure(self, NULL, NULL);
    show_rules(self, character);
    show_printless(self, character);
}

static void fit_contents(LdgPatrolPanel *self)
{
    GtkWidget *steady = gtk_widget_get_parent(GTK_WIDGET(self));
    if (steady)
        ldg_steady_release(steady);
}

static void refresh(LdgPatrolPanel *self)
{
    const LdgItem *character = ldg_tweaker_get_character(self->tweaker);
    const LdgDocument *document = ldg_session_get_kept_document(self->session);
    LdgId id = character ? character->id : 0;
    uint32_t chosen = ldg_tweaker_get_stop(self->tweaker);
    if (id != self->character || (chosen != self->chosen && chosen != LDG_NO_INDEX))
        fit_contents(self);
    self->chosen = chosen;
    gtk_widget_set_visible(GTK_WIDGET(self), character != NULL);
    gtk_widget_set_visible(self->wishes, character && !ldg_session_is_selected(self->session, id));
    gtk_spinner_set_spinning(GTK_SPINNER(self->spinner), ldg_tweaker_is_busy(self->tweaker));
    gtk_widget_set_visible(self->breakage, character && is_broken(self, character));
    if (character)
        show_figures(self, character);
    if (document == self->document && id == self->character)
        return;
    g_clear_pointer(&self->document, ldg_document_unref);
    self->document = ldg_document_ref(document);
    self->character = id;
    if (character)
        show_character(self, character);
}

static void select_character(LdgPatrolPanel *self)
{
    gtk_widget_grab_focus(ldg_bench_get_canvas(self->bench));
    ldg_session_select(self->session, self->character);
}

static LdgPatrolPanel *panel_of(LdgBench *bench)
{
    return g_object_get_data(G_OBJECT(bench), "patrol-panel");
}

static LdgPatrolPanel *open_panel(LdgBench *bench)
{
    LdgPatrolPanel *self = panel_of(bench);
    g_action_group_change_action_state(G_ACTION_GROUP(gtk_widget_get_root(GTK_WIDGET(self))),
                                       "inspector", g_variant_new_boolean(TRUE));
    gtk_expander_set_expanded(GTK_EXPANDER(self->expander), TRUE);
    fit_contents(self);
    return self;
}

void ldg_focus_stops(LdgBench *bench)
{
    ldg_stop_list_focus(open_panel(bench)->stops);
}

void ldg_offer_laps(LdgBench *bench)
{
    ldg_lap_chooser_offer(open_panel(bench)->chooser);
}

bool ldg_offers_laps(LdgBench *bench)
{
    return panel_of(bench) && ldg_lap_chooser_is_ready(panel_of(bench)->chooser);
}

/* ---- The type ---- */

static GtkWidget *new_button(const char *label, const char *tip)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tip, "valign",
                                     GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(button, "form-button");
    return button;
}

static GtkWidget *new_wrapping_label(const char *style)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "css-classes",
                        (const char *[]){"form-row", style, NULL}, NULL);
}

/* Its height never changes, so what is below stays under the pointer during a preview. */
static GtkWidget *new_line(const char *style)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                        PANGO_ELLIPSIZE_END, "max-width-chars", 1, "css-classes",
                        (const char *[]){"form-row", style, NULL}, NULL);
}

static GtkWidget *new_header(LdgPatrolPanel *self)
{
    GtkWidget *header = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *generate = new_button(
        _("Generate…"), _("Choose Among Other Laps, Which Keep the Pinned Stops (Shift+F5)"));
    g_signal_connect_swapped(generate, "clicked", G_CALLBACK(ldg_offer_laps), self->bench);
    self->length = new_line(NULL);
    self->spinner = gtk_spinner_new();
    gtk_box_append(GTK_BOX(header), self->length);
    gtk_box_append(GTK_BOX(header), self->spinner);
    gtk_box_append(GTK_BOX(header), generate);
    return header;
}

static GtkWidget *new_breakage(LdgPatrolPanel *self)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *label = new_line("error");
    gtk_label_set_text(GTK_LABEL(label), _("An edit has broken it"));
    GtkWidget *button =
        new_button(_("Repair"), _("Find the Broken Legs Again, and Keep the Others"));
    gtk_widget_add_css_class(button, "suggested-action");
    gtk_widget_set_focus_on_click(button, FALSE);
    ldg_follow(button, "clicked", repair, self);
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(row), button);
    return row;
}

static GtkWidget *new_printless(LdgPatrolPanel *self)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *button = new_button(_("Mark…"), _("Mark Where Its Feet Come Down"));
    ldg_follow(button, "clicked", mark_footsteps, self);
    gtk_box_append(GTK_BOX(row), new_wrapping_label("warning"));
    gtk_box_append(GTK_BOX(row), button);
    return row;
}

static GtkWidget *new_area_buttons(LdgPatrolPanel *self)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 4, "homogeneous", TRUE, NULL);
    GtkWidget *buttons[] = {new_button(_("Stay In…"), _("Draw an Area to Stay In")),
                            new_button(_("Keep Out…"), _("Draw an Area to Keep Out Of"))};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        ldg_follow(buttons[i], "clicked", draw_area, self);
        gtk_box_append(GTK_BOX(box), buttons[i]);
    }
    return box;
}

static void build(LdgPatrolPanel *self)
{
    GtkWidget *body = gtk_box_new(GTK_ORIENTATION_VERTICAL, LDG_ROW_SPACING);
    self->failure = new_wrapping_label("error");
    self->chooser = ldg_lap_chooser_new(self->bench);
    self->stops = ldg_stop_list_new(self->bench);
    self->rules = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    self->breakage = new_breakage(self);
    self->printless = new_printless(self);
    self->feats = new_line("dim-label");
    self->wishes =
        new_button(_("Style and Wishes"), _("Select the Character, to Change Its Wishes"));
    ldg_follow(self->wishes, "clicked", select_character, self);
    GtkWidget *parts[] = {new_header(self),          self->feats, self->breakage, self->printless,
                          GTK_WIDGET(self->chooser), self->stops, self->rules,    self->failure,
                          new_area_buttons(self),    self->wishes};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_box_append(GTK_BOX(body), parts[i]);
    self->title = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                               24, "single-line-mode", TRUE, NULL);
    self->expander = g_object_new(GTK_TYPE_EXPANDER, "label-widget", self->title, "child", body,
                                  "expanded", TRUE, NULL);
    gtk_widget_add_css_class(self->expander, "form-section");
    adw_bin_set_child(ADW_BIN(self), self->expander);
}

GtkWidget *ldg_patrol_panel_new(LdgBench *bench)
{
    LdgPatrolPanel *self = g_object_new(LDG_TYPE_PATROL_PANEL, "hexpand", FALSE, NULL);
    self->bench = bench;
    self->session = g_object_ref(ldg_bench_get_session(bench));
    self->tweaker = ldg_session_get_tweaker(self->session);
    g_object_set_data(G_OBJECT(bench), "patrol-panel", self); /* for its commands */
    build(self);
    ldg_follow(self->session, "changed", refresh, self);
    ldg_follow(self->tweaker, "changed", refresh, self);
    ldg_follow(self->tweaker, "failed", show_failure, self);
    ldg_follow(self->session, "selected", refresh, self);
    ldg_follow(self->tweaker, "noted", ldg_bench_announce, bench);
    GtkEventController *motion = gtk_event_controller_motion_new();
    ldg_follow(motion, "enter", fit_contents, self);
    gtk_widget_add_controller(ldg_bench_get_canvas(bench), motion);
    refresh(self);
    return ldg_steady_new(GTK_WIDGET(self));
}

static void dispose(GObject *object)
{
    LdgPatrolPanel *self = LDG_PATROL_PANEL(object);
    G_OBJECT_CLASS(ldg_patrol_panel_parent_class)->dispose(object);
    g_clear_pointer(&self->document, ldg_document_unref);
    g_clear_object(&self->session);
}

static void ldg_patrol_panel_class_init(LdgPatrolPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void ldg_patrol_panel_init(LdgPatrolPanel *self G_GNUC_UNUSED)
{
}
