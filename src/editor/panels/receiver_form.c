#include "receiver_form.h"

#include "follow.h"
#include "messages.h"
#include "property_list.h"
#include "receiver_edits.h"
#include "receiver_preview.h"
#include "receiver_settings.h"
#include "row_edits.h"
#include "setting_labels.h"
#include "setting_row.h"
#include "specimen.h"
#include "status_line.h"

#define LDG_TYPE_RECEIVER_FORM (ldg_receiver_form_get_type())
G_DECLARE_FINAL_TYPE(LdgReceiverForm, ldg_receiver_form, LDG, RECEIVER_FORM, GtkBox)

typedef struct {
    LdgReceiverForm *form;
    const LdgSetting *setting;
    LdgRow *row;
} Slot;

struct _LdgReceiverForm {
    GtkBox parent_instance;
    LdgSession *session;
    guint refresh_source;

    /* What the rows show, and so what they change. It lags behind the session, so that a text that
     * is entered by a click on another receiver still goes to the one that it was typed for. */
    GPtrArray *receivers;
    uint32_t place;
    LdgPictures *pictures;

    GArray *settings, *slots;
    LdgPropertyList *properties;

    LdgReceiverPreview *preview;
    GtkToggleButton *pause;
    GtkLabel *library;
    GtkBox *print_rows, *puff_rows, *coat_rows, *ground_rows, *property_rows;
};

G_DEFINE_FINAL_TYPE(LdgReceiverForm, ldg_receiver_form, GTK_TYPE_BOX)

/* Of the one that shows, in the level as it is now; or LDG_NO_INDEX. */
static uint32_t find_shown(LdgReceiverForm *self)
{
    const LdgDocument *document = ldg_session_get_document(self->session);
    return self->receivers ? ldg_track_definition(self->receivers, self->place, document->receivers)
                           : LDG_NO_INDEX;
}

/* ---- Showing it ---- */

static void drop_typing(LdgReceiverForm *self)
{
    for (guint i = 0; i < self->slots->len; i++)
        ldg_row_drop_typing(g_array_index(self->slots, Slot, i).row);
    ldg_property_list_drop_typing(self->properties);
}

static void show_library(LdgReceiverForm *self, const char *library)
{
    gtk_widget_set_visible(GTK_WIDGET(self->library), library != NULL);
    if (!library)
        return;
    g_autofree char *name = g_path_get_basename(library);
    g_autofree char *text =
        g_strdup_printf(_("Shared through “%s”. Tint, intensity and overlay change for this level "
                          "alone, and the rest for every level."),
                        name);
    ldg_update_label(self->library, text);
}

static void show_slot(const Slot *slot, const LdgDocument *document, const LdgReceiver *receiver)
{
    LdgReading reading = ldg_receiver_read(receiver, slot->setting);
    if (slot->setting->field.type == LDG_FIELD_PATH)
        ldg_row_set_folders(slot->row, document->folder,
                            ldg_session_get_folder(slot->form->session));
    ldg_setting_row_show(slot->row, slot->setting, document, &reading);
    if (g_str_equal(slot->setting->key, "coat.color") && !(receiver->coat.color & 0xff))
        ldg_row_set_note(slot->row, _("It is clear, so there is no coat."));
    gtk_widget_set_visible(GTK_WIDGET(slot->row), reading.applies);
}

static void show_preview(LdgReceiverForm *self, const LdgDocument *document, uint32_t place)
{
    const LdgReceiver *receiver = ldg_document_receiver(document, place);
    LdgPictures *pictures = ldg_session_get_pictures(self->session);
    if (self->receivers && self->receivers->pdata[self->place] == receiver &&
        self->pictures == pictures)
        return;
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    self->pictures = ldg_pictures_ref(pictures);
    ldg_receiver_preview_show(self->preview, receiver, pictures, document->filter);
}

static void refresh(LdgReceiverForm *self)
{
    const LdgDocument *document = ldg_session_get_document(self->session);
    uint32_t place = ldg_session_get_receiver(self->session);
    if (place != find_shown(self))
        drop_typing(self);
    if (place != LDG_NO_INDEX)
        show_preview(self, document, place);
    g_clear_pointer(&self->receivers, g_ptr_array_unref);
    if (place == LDG_NO_INDEX)
        return;
    self->receivers = g_ptr_array_ref(document->receivers);
    self->place = place;

    const LdgReceiver *receiver = ldg_document_receiver(document, place);
    show_library(self, receiver->library);
    for (guint i = 0; i < self->slots->len; i++)
        show_slot(&g_array_index(self->slots, Slot, i), document, receiver);
    LdgOwner owner = {.type = LDG_OWNER_RECEIVER, .index = place};
    g_autoptr(GPtrArray) properties = ldg_owner_list_properties(document, owner);
    ldg_property_list_show(self->properties, owner, properties);
}

static gboolean on_idle(void *data)
{
    LdgReceiverForm *self = data;
    self->refresh_source = 0;
    refresh(self);
    return G_SOURCE_REMOVE;
}

static void queue_refresh(LdgReceiverForm *self)
{
    if (!self->refresh_source && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->refresh_source = g_idle_add_full(G_PRIORITY_HIGH, on_idle, self, NULL);
}

/* The list of properties knows its owner by place alone, so it cannot wait for the refresh. */
static void on_revised(LdgReceiverForm *self)
{
    if (self->receivers && find_shown(self) != self->place) {
        g_autoptr(GPtrArray) none = g_ptr_array_new();
        drop_typing(self);
        ldg_property_list_show(self->properties, (LdgOwner){.type = LDG_OWNER_ITEMS}, none);
    }
    queue_refresh(self);
}

static void on_paused(LdgReceiverForm *self)
{
    ldg_receiver_preview_set_playing(self->preview, !gtk_toggle_button_get_active(self->pause));
}

/* ---- Changes ---- */

static void on_edited(Slot *slot, int part)
{
    LdgReceiverForm *self = slot->form;
    uint32_t place = find_shown(self);
    if (place == LDG_NO_INDEX)
        return;
    const LdgSetting *setting = slot->setting;
    g_autofree char *step = g_strdup_printf(_("Change %s"), ldg_setting_get_label(setting, NULL));
    g_autofree char *key = g_strdup_printf("receiver %u %s %d", place, setting->key, part);
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgEdit) edit = ldg_session_begin_edit(self->session);
    if (ldg_edit_set_in_receiver(edit, place, setting, part,
                                 ldg_setting_row_get(slot->row, setting, part), &error)) {
        ldg_row_commit(slot->row, self->session, g_steal_pointer(&edit), step,
                       ldg_setting_spins(setting) ? key : NULL);
    } else {
        g_autofree char *cause = g_utf8_make_valid(error->message, -1);
        ldg_row_refuse(slot->row, cause);
    }
    queue_refresh(self); /* which also takes back a value that was refused */
}

static void on_reset(Slot *slot)
{
    LdgReceiverForm *self = slot->form;
    uint32_t place = find_shown(self);
    if (place == LDG_NO_INDEX)
        return;
    g_autofree char *step =
        g_strdup_printf(_("Reset %s"), ldg_setting_get_label(slot->setting, NULL));
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_reset_in_receiver(edit, place, slot->setting);
    ldg_session_commit(self->session, edit, step);
}

/* ---- The type ---- */

static GtkBox *get_section(LdgReceiverForm *self, const LdgSetting *setting)
{
    if (g_str_has_prefix(setting->key, "puff."))
        return self->puff_rows;
    if (g_str_has_prefix(setting->key, "coat."))
        return self->coat_rows;
    const LdgSettingLabel *label = ldg_find_setting_label(setting->key);
    return label && label->section == LDG_SECTION_RECEIVERS ? self->print_rows : self->ground_rows;
}

/* The list of receivers has the switches, which hide and lock. */
static void add_rows(LdgReceiverForm *self)
{
    self->settings = ldg_receiver_settings_list();
    ldg_sort_settings(self->settings);
    self->slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    for (guint i = 0; i < self->settings->len; i++) {
        const LdgSetting *setting = &g_array_index(self->settings, LdgSetting, i);
        if (setting->field.type != LDG_FIELD_SWITCH)
            g_array_append_vals(self->slots,
                                &(Slot){self, setting, ldg_setting_row_new(setting, NULL)}, 1);
    }
    for (guint i = 0; i < self->slots->len; i++) {
        Slot *slot = &g_array_index(self->slots, Slot, i);
        g_signal_connect_swapped(slot->row, "edited", G_CALLBACK(on_edited), slot);
        g_signal_connect_swapped(slot->row, "reset", G_CALLBACK(on_reset), slot);
        gtk_box_append(get_section(self, slot->setting), GTK_WIDGET(slot->row));
    }
}

GtkWidget *ldg_receiver_form_new(LdgBench *bench)
{
    LdgReceiverForm *self = g_object_new(LDG_TYPE_RECEIVER_FORM, NULL);
    self->session = ldg_bench_get_session(bench);
    add_rows(self);
    self->properties = ldg_property_list_new(bench);
    gtk_box_append(self->property_rows, GTK_WIDGET(self->properties));

    gboolean animates = TRUE;
    g_object_get(gtk_settings_get_default(), "gtk-enable-animations", &animates, NULL);
    gtk_toggle_button_set_active(self->pause, !animates);
    on_paused(self);
    ldg_follow(self->pause, "toggled", on_paused, self);
    ldg_follow(self->session, "changed", queue_refresh, self);
    ldg_follow(self->session, "revised", on_revised, self);
    g_signal_connect_after(self, "map", G_CALLBACK(queue_refresh), NULL);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    LdgReceiverForm *self = LDG_RECEIVER_FORM(object);
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    if (self->receivers)
        drop_typing(self);
    g_clear_pointer(&self->receivers, g_ptr_array_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    G_OBJECT_CLASS(ldg_receiver_form_parent_class)->dispose(object);
    g_clear_pointer(&self->slots, g_array_unref);
    g_clear_pointer(&self->settings, g_array_unref);
}

static void ldg_receiver_form_class_init(LdgReceiverFormClass *klass)
{
    GtkWidgetClass *class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(LDG_TYPE_RECEIVER_PREVIEW);
    gtk_widget_class_set_template_from_resource(class, LDG_RESOURCES "/receiver_form.ui");
    gtk_widget_class_bind_template_child(class, LdgReceiverForm, preview);
    gtk_widget_class_bind_template_child(class, LdgReceiverForm, pause);
    gtk_widget_class_bind_template_child(class, LdgReceiverForm, library);
    gtk_widget_class_bind_template_child(class, LdgReceiverForm, print_rows);
    gtk_widget_class_bind_template_child(class, LdgReceiverForm, puff_rows);
    gtk_widget_class_bind_template_child(class, LdgReceiverForm, coat_rows);
    gtk_widget_class_bind_template_child(class, LdgReceiverForm, ground_rows);
    gtk_widget_class_bind_template_child(class, LdgReceiverForm, property_rows);
}

static void ldg_receiver_form_init(LdgReceiverForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
