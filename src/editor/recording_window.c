#include "recording_window.h"

#include "dialogs.h"
#include "follow.h"
#include "messages.h"
#include "recording_job.h"
#include "side_window.h"

#include <math.h>

#define BENCH_KEY "recording-window"
#define PROGRESS_INTERVAL 100 /* ms */

/* In the order of their rows' lists. */
static const LdgFraming FRAMINGS[] = {LDG_FRAMING_ROUTE, LDG_FRAMING_FOLLOW, LDG_FRAMING_REGION};
static const int WIDTHS[] = {0, 320, 480, 640, 960, 1280};
static const int RATES[] = {30, 20, 15, 10};

struct _LdgRecordingWindow {
    AdwWindow parent_instance;
    LdgBench *bench;
    LdgRevision *revision;
    GPtrArray *subjects; /* the LdgCharacter of each choice but the last, which is a span */
    LdgRecordingJob *job;
    guint ticker;

    GtkWidget *form, *framing_row, *others_row, *seconds_row, *record;
    GtkDropDown *subject, *framing, *size, *rate;
    GtkSwitch *others;
    GtkSpinButton *seconds;
    GtkLabel *summary;
    GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(LdgRecordingWindow, ldg_recording_window, ADW_TYPE_WINDOW)

/* NULL for a span. */
static const LdgCharacter *get_subject(LdgRecordingWindow *self)
{
    guint chosen = gtk_drop_down_get_selected(self->subject);
    return chosen < self->subjects->len ? self->subjects->pdata[chosen] : NULL;
}

static LdgArea find_shown_area(LdgBench *bench)
{
    LdgCamera camera = ldg_bench_get_camera(bench);
    camera.size = (LdgVector){fmax(camera.size.x, 1), fmax(camera.size.y, 1)};
    LdgView view = ldg_camera_view(camera);
    LdgVector end = ldg_view_to_world(view, camera.size);
    return (LdgArea){view.origin.x, view.origin.y, end.x, end.y};
}

static bool plan(LdgRecordingWindow *self, LdgStoryboard *storyboard, GError **error)
{
    LdgRecordingRequest request = ldg_default_recording_request();
    request.character = get_subject(self);
    request.rate = RATES[gtk_drop_down_get_selected(self->rate)];
    request.width = WIDTHS[gtk_drop_down_get_selected(self->size)];
    request.height = request.width * 9 / 16;
    request.region = find_shown_area(self->bench);
    request.has_others = gtk_switch_get_active(self->others);
    request.framing = FRAMINGS[gtk_drop_down_get_selected(self->framing)];
    if (!request.character) {
        request.framing = LDG_FRAMING_REGION;
        request.first_tick = ldg_bench_get_tick(self->bench);
        request.ticks = lround(gtk_spin_button_get_value(self->seconds) * LDG_TICKS_PER_SECOND);
    }
    return ldg_storyboard_plan(self->revision->level, &request, storyboard, error);
}

static char *describe(const LdgStoryboard *storyboard)
{
    /* Translators: a GIF's width and height in pixels, and its length. */
    return g_strdup_printf(_("%d × %d, %.1f seconds"), storyboard->width, storyboard->height,
                           (double)storyboard->ticks / LDG_TICKS_PER_SECOND);
}

static void refresh(LdgRecordingWindow *self)
{
    bool is_lap = get_subject(self) != NULL;
    gtk_widget_set_visible(self->framing_row, is_lap);
    gtk_widget_set_visible(self->others_row,
                           is_lap && self->revision->contents->character_count > 1);
    gtk_widget_set_visible(self->seconds_row, !is_lap);

    LdgStoryboard storyboard;
    g_autoptr(GError) error = NULL;
    g_autofree char *summary =
        plan(self, &storyboard, &error)
            ? describe(&storyboard)
            : g_strdup_printf(_("It cannot be recorded: %s"), error->message);
    gtk_label_set_text(self->summary, summary);
    gtk_widget_set_sensitive(self->form, !self->job);
    gtk_widget_set_sensitive(self->record, !self->job && !error);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), self->job != NULL);
}

static gboolean show_progress(void *data)
{
    LdgRecordingWindow *self = data;
    gtk_progress_bar_set_fraction(self->progress, ldg_recording_job_get_fraction(self->job));
    return G_SOURCE_CONTINUE;
}

static void drop_job(LdgRecordingWindow *self)
{
    g_clear_handle_id(&self->ticker, g_source_remove);
    g_clear_pointer(&self->job, ldg_recording_job_drop);
}

static void on_recorded(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgRecordingWindow *self = LDG_RECORDING_WINDOW(source);
    g_autoptr(GError) error = NULL;
    g_autofree char *news = ldg_recording_job_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    drop_job(self);
    if (news) {
        ldg_bench_announce(self->bench, news);
        gtk_window_close(GTK_WINDOW(self));
    } else {
        refresh(self);
        ldg_show_error(GTK_WINDOW(self), _("Could Not Record"), error);
    }
}

void ldg_recording_window_record(LdgRecordingWindow *self, const char *path)
{
    LdgStoryboard storyboard;
    gtk_spin_button_update(self->seconds);
    if (self->job || !plan(self, &storyboard, NULL))
        return;
    self->job =
        ldg_recording_job_start(self->revision, &storyboard, path, G_OBJECT(self), on_recorded);
    self->ticker = g_timeout_add(PROGRESS_INTERVAL, show_progress, self);
    show_progress(self);
    refresh(self);
}

static void on_file_chosen(GtkWindow *window, const char *path)
{
    if (path)
        ldg_recording_window_record(LDG_RECORDING_WINDOW(window), path);
}

static void choose_file(LdgRecordingWindow *self)
{
    const LdgCharacter *subject = get_subject(self);
    const char *title = subject ? subject->name : self->revision->contents->name;
    /* Translators: the name of a new GIF's file, without its ending. */
    g_autofree char *name = g_strconcat(title && *title ? title : _("recording"), ".gif", NULL);
    g_autofree char *path =
        g_build_filename(ldg_session_get_folder(ldg_bench_get_session(self->bench)),
                         g_strdelimit(name, "/", '-'), NULL);
    ldg_choose_gif(GTK_WINDOW(self), path, on_file_chosen);
}

/* The character that is watched is chosen at first. */
static void list_subjects(LdgRecordingWindow *self)
{
    const LdgContents *contents = self->revision->contents;
    LdgId watched = ldg_session_get_watched(ldg_bench_get_session(self->bench));
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    guint chosen = 0;
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgCharacter *character = &contents->characters[i];
        if (character->track_ticks == 0 || !contents->layers[character->layer].visible)
            continue;
        g_autofree char *label = ldg_item_dup_label(self->revision->characters->pdata[i]);
        g_autofree char *name = ldg_excerpt(label);
        chosen = character->id == watched ? self->subjects->len : chosen;
        g_ptr_array_add(self->subjects, (LdgCharacter *)character);
        /* Translators: %s is a character's name. */
        gtk_string_list_take(labels, g_strdup_printf(_("The Lap of %s"), name));
    }
    gtk_string_list_append(labels, _("The Canvas, From Now On"));
    gtk_drop_down_set_model(self->subject, G_LIST_MODEL(labels));
    gtk_drop_down_set_selected(self->subject, chosen);
}

/* A thread may keep it alive after it has closed. */
static void unmap(GtkWidget *widget)
{
    LdgRecordingWindow *self = LDG_RECORDING_WINDOW(widget);
    drop_job(self);
    g_object_set_data(G_OBJECT(self->bench), BENCH_KEY, NULL);
    GTK_WIDGET_CLASS(ldg_recording_window_parent_class)->unmap(widget);
}

static void finalize(GObject *object)
{
    LdgRecordingWindow *self = LDG_RECORDING_WINDOW(object);
    g_clear_pointer(&self->revision, ldg_revision_unref);
    g_ptr_array_unref(self->subjects);
    G_OBJECT_CLASS(ldg_recording_window_parent_class)->finalize(object);
}

static void ldg_recording_window_class_init(LdgRecordingWindowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget->unmap = unmap;
    gtk_widget_class_set_template_from_resource(widget, LDG_RESOURCES "/recording_window.ui");
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, form);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, framing_row);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, others_row);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, seconds_row);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, record);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, subject);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, framing);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, size);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, rate);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, others);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, seconds);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, summary);
    gtk_widget_class_bind_template_child(widget, LdgRecordingWindow, progress);
}

static void ldg_recording_window_init(LdgRecordingWindow *self)
{
    self->subjects = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_spin_button_set_range(self->seconds, 0.1,
                              (double)LDG_RECORDING_MAX_TICKS / LDG_TICKS_PER_SECOND);
}

LdgRecordingWindow *ldg_show_recording_window(LdgBench *bench)
{
    LdgRecordingWindow *self = g_object_get_data(G_OBJECT(bench), BENCH_KEY);
    if (self)
        return self;
    self = g_object_new(LDG_TYPE_RECORDING_WINDOW, NULL);
    self->bench = bench; /* a side window holds its bench */
    self->revision = ldg_revision_ref(ldg_session_get_revision(ldg_bench_get_session(bench)));
    g_object_set_data(G_OBJECT(bench), BENCH_KEY, self);
    list_subjects(self);
    refresh(self);
    ldg_follow(self->subject, "notify::selected", refresh, self);
    ldg_follow(self->framing, "notify::selected", refresh, self);
    ldg_follow(self->size, "notify::selected", refresh, self);
    ldg_follow(self->rate, "notify::selected", refresh, self);
    ldg_follow(self->seconds, "value-changed", refresh, self);
    ldg_follow(self->record, "clicked", choose_file, self);
    ldg_present_side_window(bench, GTK_WINDOW(self), ldg_front_window(bench));
    return self;
}
