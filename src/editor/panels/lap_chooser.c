#include "lap_chooser.h"

#include "follow.h"
#include "lap_offer.h"
#include "messages.h"
#include "overlay.h"
#include "patrol_words.h"
#include "pen.h"
#include "rows.h"
#include "scrolling.h"
#include "tweaker.h"

#include <math.h>

#define COLUMNS 2
#define PICTURE_WIDTH 108
#define PICTURE_HEIGHT 68
#define INK 0x14101cffU

struct _LdgLapChooser {
    GtkBox parent_instance;
    LdgBench *bench;
    LdgSession *session;
    LdgTweaker *tweaker;

    LdgDocument *document; /* that the laps are for; NULL while it is hidden */
    LdgId character;
    uint32_t round;
    GCancellable *searching;
    LdgLapOffer *offer;
    GtkWidget *previewed; /* a card, or NULL */

    GtkWidget *title, *spinner, *more, *grid;
};

G_DEFINE_FINAL_TYPE(LdgLapChooser, ldg_lap_chooser, GTK_TYPE_BOX)

static const LdgTrial *trial_of(void *widget)
{
    return g_object_get_data(widget, "trial");
}

/* ---- Previews ---- */

static void preview(LdgLapChooser *self, GtkWidget *card)
{
    if (card == self->previewed)
        return;
    self->previewed = card;
    ldg_tweaker_show_trial(self->tweaker, card ? trial_of(card) : NULL);
}

/* The pointer comes before the focus, which counts only if keys brought it. */
static void choose_preview(LdgLapChooser *self)
{
    GtkWidget *best = NULL;
    for (GtkWidget *card = self->offer ? gtk_widget_get_first_child(self->grid) : NULL; card;
         card = gtk_widget_get_next_sibling(card)) {
        GtkStateFlags state = gtk_widget_get_state_flags(card);
        if (trial_of(card) &&
            (state & GTK_STATE_FLAG_PRELIGHT || (!best && state & GTK_STATE_FLAG_FOCUSED)))
            best = card;
    }
    preview(self, best);
}

/* ---- Closing ---- */

static void clear_cards(LdgLapChooser *self)
{
    g_clear_pointer(&self->offer, ldg_lap_offer_free);
    preview(self, NULL);
    for (GtkWidget *card; (card = gtk_widget_get_first_child(self->grid));)
        gtk_grid_remove(GTK_GRID(self->grid), card);
}

static void stop_searching(LdgLapChooser *self)
{
    g_cancellable_cancel(self->searching);
    g_clear_object(&self->searching);
}

static void close_chooser(LdgLapChooser *self)
{
    g_clear_pointer(&self->document, ldg_document_unref);
    if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(ldg_bench_get_canvas(self->bench));
    stop_searching(self);
    clear_cards(self);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static void on_session_changed(LdgLapChooser *self)
{
    if (self->document && (self->document != ldg_session_get_document(self->session) ||
                           self->character != ldg_session_get_watched(self->session)))
        close_chooser(self);
}

static void on_card_clicked(LdgLapChooser *self, GtkWidget *card)
{
    g_autoptr(LdgTrial) trial = ldg_trial_ref(trial_of(card));
    close_chooser(self);
    ldg_tweaker_adopt(self->tweaker, trial);
}

/* The window would take the arrows to nudge the character. */
static gboolean on_key(LdgLapChooser *self, guint key)
{
    if (key == GDK_KEY_Escape) {
        close_chooser(self);
        return GDK_EVENT_STOP;
    }
    if (key < GDK_KEY_Left || key > GDK_KEY_Down)
        return GDK_EVENT_PROPAGATE;
    static const GtkDirectionType ways[] = {GTK_DIR_TAB_BACKWARD, GTK_DIR_UP, GTK_DIR_TAB_FORWARD,
                                            GTK_DIR_DOWN};
    gtk_widget_child_focus(GTK_WIDGET(self), ways[key - GDK_KEY_Left]);
    return GDK_EVENT_STOP;
}

/* ---- Cards ---- */

static void draw_lap(cairo_t *cr, const LdgTrial *trial, LdgView view, LdgColor color)
{
    for (guint tick = 0; tick < trial->track->len; tick++) {
        LdgVector at =
            ldg_view_from_point(view, g_array_index(trial->track, LdgFrame, tick).position);
        cairo_line_to(cr, at.x, at.y);
    }
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    ldg_pen_stroke_cased(cr, color, 1.5, INK, 0.75);
    const LdgLap *lap = trial->character->character->patrol.lap;
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        LdgVector at = ldg_view_from_point(view, lap->stops[i].place);
        if (lap->stops[i].pinned)
            cairo_rectangle(cr, at.x - 1.25, at.y - 1.25, 2.5, 2.5);
        else
            cairo_arc(cr, at.x, at.y, 1, 0, 2 * G_PI);
        ldg_pen_stroke_cased(cr, 0xffffffffU, 2.5, INK, 0.75);
    }
}

static void draw_picture(GtkDrawingArea *area, cairo_t *cr, int width G_GNUC_UNUSED,
                         int height G_GNUC_UNUSED, void *data)
{
    LdgLapChooser *self = data;
    cairo_set_source_surface(cr, self->offer->scenery, 0, 0);
    cairo_paint(cr);
    ldg_pen_set_color(cr, (INK & 0xffffff00U) | 0x48);
    cairo_paint(cr);
    uint32_t index =
        ldg_revision_find_character(ldg_session_get_revision(self->session), self->character);
    draw_lap(cr, trial_of(gtk_widget_get_ancestor(GTK_WIDGET(area), GTK_TYPE_BUTTON)),
             self->offer->view, ldg_route_color(index));
}

static GtkWidget *new_caption(const char *text, bool is_dim)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                        "max-width-chars", 1, "css-classes",
                        (const char *[]){"caption", is_dim ? "dim-label" : NULL, NULL}, NULL);
}

static GtkWidget *new_card(LdgLapChooser *self, LdgTrial *trial)
{
    const LdgLap *lap = trial->character->character->patrol.lap;
    GtkWidget *face = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *picture =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", PICTURE_WIDTH, "content-height",
                     PICTURE_HEIGHT, "halign", GTK_ALIGN_CENTER, "margin-bottom", 2, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(picture), draw_picture, self, NULL);
    gtk_box_append(GTK_BOX(face), picture);
    g_autofree char *length = ldg_dup_lap_length(lap), *feats = ldg_dup_lap_feats(lap);
    g_autofree char *ground = g_strdup_printf(_("covers %d px"), ldg_lap_figures(lap).ground);
    gtk_box_append(GTK_BOX(face), new_caption(length, false));
    gtk_box_append(GTK_BOX(face), new_caption(ground, true));

    GtkWidget *card = g_object_new(GTK_TYPE_BUTTON, "child", face, "has-frame", FALSE, NULL);
    g_autofree char *name = g_strdup_printf(_("Take This Lap: %s · %s"), length, feats);
    ldg_set_accessible_name(card, name);
    gtk_widget_set_tooltip_text(card, _("Take This Lap"));
    gtk_widget_add_css_class(card, "lap-card");
    g_object_set_data(G_OBJECT(card), "trial", trial);
    ldg_follow(card, "clicked", on_card_clicked, self);
    ldg_follow(card, "state-flags-changed", choose_preview, self);
    return card;
}

static void show_searching(LdgLapChooser *self, const char *title)
{
    gtk_label_set_text(GTK_LABEL(self->title), title);
    gtk_widget_set_visible(self->spinner, self->searching != NULL);
    gtk_spinner_set_spinning(GTK_SPINNER(self->spinner), self->searching != NULL);
    ldg_bench_refresh(self->bench);
}

/* The trials from `first` to before `end`, from a `row` on. Returns the row after them. */
static int add_cards(LdgLapChooser *self, uint32_t first, uint32_t end, int row)
{
    int count = (int)(end - first);
    for (int i = 0; i < count; i++)
        gtk_grid_attach(GTK_GRID(self->grid),
                        new_card(self, self->offer->trials->pdata[first + (uint32_t)i]),
                        i % COLUMNS, row + i / COLUMNS, 1, 1);
    return row + (count + COLUMNS - 1) / COLUMNS;
}

static void show_offer(LdgLapChooser *self, LdgLapOffer *offer)
{
    bool has_focus = gtk_widget_get_focus_child(self->grid) != NULL;
    if (has_focus)
        gtk_widget_grab_focus(self->more);
    clear_cards(self);
    self->offer = offer;
    int row = add_cards(self, 0, offer->as_wished, 0);
    if (offer->as_wished < offer->trials->len) {
        GtkWidget *heading = new_caption(_("Or let the lap be longer:"), false);
        g_object_set(heading, "xalign", 0.0, "margin-start", 3, "margin-top", 6, NULL);
        gtk_grid_attach(GTK_GRID(self->grid), heading, 0, row, COLUMNS, 1);
        add_cards(self, offer->as_wished, offer->trials->len, row + 1);
    }
    ldg_lay_out_sidebar(GTK_WIDGET(self));
    if (has_focus)
        gtk_widget_grab_focus(gtk_widget_get_first_child(self->grid));
    ldg_scroll_into_view(GTK_WIDGET(self), self->grid);
}

static void on_offered(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    g_autoptr(GError) error = NULL;
    LdgLapOffer *offer = ldg_lap_offer_make_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return; /* so the chooser may have gone */
    LdgLapChooser *self = data;
    g_clear_object(&self->searching);
    if (offer && self->offer && !ldg_lap_offer_has_news(offer, self->offer)) {
        ldg_lap_offer_free(offer);
        show_searching(self, _("No others found"));
    } else if (offer) {
        show_offer(self, offer);
        show_searching(self, offer->trials->len > 1 ? _("Choose a lap") : _("Only this lap fits"));
    } else {
        g_autofree char *cause = g_utf8_make_valid(error->message, -1);
        g_autofree char *text = g_strdup_printf(_("No lap: %s"), cause);
        show_searching(self, text);
    }
}

void ldg_lap_chooser_offer(LdgLapChooser *self)
{
    const LdgItem *character = ldg_tweaker_get_character(self->tweaker);
    if (!character || self->searching)
        return;
    self->round = self->document ? self->round + 1 : 0;
    if (!self->document)
        self->document = ldg_document_ref(ldg_session_get_kept_document(self->session));
    self->character = character->id;
    self->searching = g_cancellable_new();
    LdgCamera frame = {.size = {PICTURE_WIDTH, PICTURE_HEIGHT},
                       .density = gtk_widget_get_scale_factor(GTK_WIDGET(self))};
    ldg_lap_offer_make_async(self->session, character, self->round, frame, self->searching,
                             on_offered, self);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    if (!gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(self->more);
    show_searching(self, _("Finding laps"));
}

bool ldg_lap_chooser_is_ready(LdgLapChooser *self)
{
    return self->offer && !self->searching;
}

/* ---- The type ---- */

static GtkWidget *new_header(LdgLapChooser *self)
{
    GtkWidget *header = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 3);
    self->title =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                     PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "margin-start", 3, NULL);
    self->spinner = gtk_spinner_new();
    self->more = g_object_new(GTK_TYPE_BUTTON, "label", _("More"), "valign", GTK_ALIGN_CENTER,
                              "tooltip-text", _("Find Other Laps (Shift+F5)"), NULL);
    GtkWidget *close = ldg_icon_button_new("window-close-symbolic", _("Keep the Lap That It Has"));
    ldg_follow(self->more, "clicked", ldg_lap_chooser_offer, self);
    ldg_follow(close, "clicked", close_chooser, self);
    GtkWidget *parts[] = {self->title, self->spinner, self->more, close};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_box_append(GTK_BOX(header), parts[i]);
    gtk_widget_add_css_class(header, "form-row");
    return header;
}

LdgLapChooser *ldg_lap_chooser_new(LdgBench *bench)
{
    LdgLapChooser *self =
        g_object_new(LDG_TYPE_LAP_CHOOSER, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                     LDG_ROW_SPACING, "visible", FALSE, "hexpand", FALSE, NULL);
    self->bench = bench;
    self->session = g_object_ref(ldg_bench_get_session(bench));
    self->tweaker = ldg_session_get_tweaker(self->session);
    self->grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "form-card");
    gtk_box_append(GTK_BOX(self), new_header(self));
    gtk_box_append(GTK_BOX(self), self->grid);
    GtkEventController *keys = gtk_event_controller_key_new();
    ldg_follow(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    ldg_follow(self->session, "changed", on_session_changed, self);
    return self;
}

static void dispose(GObject *object)
{
    LdgLapChooser *self = LDG_LAP_CHOOSER(object);
    stop_searching(self);
    self->previewed = NULL;
    g_clear_pointer(&self->offer, ldg_lap_offer_free);
    g_clear_pointer(&self->document, ldg_document_unref);
    G_OBJECT_CLASS(ldg_lap_chooser_parent_class)->dispose(object);
    g_clear_object(&self->session);
}

static void ldg_lap_chooser_class_init(LdgLapChooserClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void ldg_lap_chooser_init(LdgLapChooser *self G_GNUC_UNUSED)
{
}
