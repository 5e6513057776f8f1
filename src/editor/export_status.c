#include "export_status.h"

#include "messages.h"
#include "status_line.h"

/* An export that ends sooner than this never shows, so the header bar does not flash. */
#define POLL_MS 200

struct _LdgExportStatus {
    AdwBin parent_instance;
    LdgExporter *exporter;
    guint poll; /* only during an export */

    GtkWidget *work, *refusal;
    GtkLabel *stage;
    GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(LdgExportStatus, ldg_export_status, ADW_TYPE_BIN)

/* NULL for neither. */
static void show_part(LdgExportStatus *self, const GtkWidget *part)
{
    gtk_widget_set_visible(self->work, part == self->work);
    gtk_widget_set_visible(self->refusal, part == self->refusal);
    gtk_widget_set_visible(GTK_WIDGET(self), part != NULL);
}

static gboolean show_progress(void *data)
{
    LdgExportStatus *self = data;
    double fraction;
    g_autofree char *stage =
        ldg_export_job_dup_stage(ldg_exporter_get_job(self->exporter), &fraction);
    /* Translators: %s is a stage of the work, such as "Writing files". */
    g_autofree char *text = *stage ? g_strdup_printf(_("Export: %s"), stage) : NULL;
    ldg_update_label(self->stage, text ? text : _("Exporting"));
    gtk_progress_bar_set_fraction(self->progress, fraction);
    show_part(self, self->work);
    return G_SOURCE_CONTINUE;
}

static void show_refusal(LdgExportStatus *self)
{
    const GError *error = self->exporter ? ldg_exporter_get_refusal(self->exporter) : NULL;
    if (error) {
        g_autofree char *cause = g_utf8_make_valid(error->message, -1);
        g_autofree char *tooltip =
            g_strdup_printf(_("Not exported: %s\nClick to try again"), cause);
        gtk_widget_set_tooltip_text(self->refusal, tooltip);
    }
    show_part(self, error ? self->refusal : NULL);
}

void ldg_export_status_show(LdgExportStatus *self, LdgExporter *exporter)
{
    bool is_another = g_set_object(&self->exporter, exporter);
    bool is_working = exporter && ldg_exporter_get_job(exporter);
    if (!is_working || is_another) {
        g_clear_handle_id(&self->poll, g_source_remove);
        show_refusal(self);
    }
    if (is_working && !self->poll)
        self->poll = g_timeout_add(POLL_MS, show_progress, self);
}

static void dispose(GObject *object)
{
    LdgExportStatus *self = LDG_EXPORT_STATUS(object);
    g_clear_handle_id(&self->poll, g_source_remove);
    g_clear_object(&self->exporter);
    G_OBJECT_CLASS(ldg_export_status_parent_class)->dispose(object);
}

static void ldg_export_status_class_init(LdgExportStatusClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget, LDG_RESOURCES "/export_status.ui");
    gtk_widget_class_bind_template_child(widget, LdgExportStatus, work);
    gtk_widget_class_bind_template_child(widget, LdgExportStatus, refusal);
    gtk_widget_class_bind_template_child(widget, LdgExportStatus, stage);
    gtk_widget_class_bind_template_child(widget, LdgExportStatus, progress);
}

static void ldg_export_status_init(LdgExportStatus *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
