#include "inspector.h"

#include "commands.h"
#include "door_row.h"
#include "follow.h"
#include "inspection.h"
#include "kind_form.h"
#include "messages.h"
#include "model_window.h"
#include "patrol_panel.h"
#include "patrol_requests.h"
#include "pickup_form.h"
#include "prefabs.h"
#include "property_list.h"
#include "property_row.h"
#include "receiver_edits.h"
#include "row_edits.h"
#include "scrolling.h"
#include "sequence_form.h"
#include "sequencer.h"
#include "setting_labels.h"
#include "setting_row.h"
#include "status_line.h"

#include <adwaita.h>
#include <string.h>

#define FEW_ITEMS 500 /* more are read on a thread */

#define LDG_TYPE_INSPECTOR (ldg_inspector_get_type())
G_DECLARE_FINAL_TYPE(LdgInspector, ldg_inspector, LDG, INSPECTOR, AdwBin)

typedef struct {
    LdgInspector *inspector;
    const LdgSetting *setting;
    LdgRow *row;       /* NULL until it first applies */
    GtkWidget *opener; /* of the model or the kind */
    GtkWidget *eraser; /* of the receiver's paint */
} Slot;

typedef struct {
    GtkWidget *frame, *rows;
} Section;

struct _LdgInspector {
    AdwBin parent;
    LdgBench *bench;
    LdgSession *session;
    guint refresh_source;
    GCancellable *reading; /* while a thread reads a large selection */
    bool is_stale, awaits_lap;
    char *folder; /* that paths are shown from */

    /* What the rows show, and so what they change. It lags behind the selection, so that a text
     * that is entered by a click on something else still goes to the items that it was typed for.
     */
    GArray *ids;
    GArray *settings;
    GStrv receivers; /* the names that the settings were listed for */
    Slot *slots;

    GtkWidget *title, *subtitle, *body, *patrol;
    Section sections[LDG_SECTION_COUNT];
    LdgPropertyRow *links[LDG_LIST_COUNT];
    LdgPropertyList *properties;
    LdgPickupForm *pickup;
    LdgSequenceForm *sequence;
};

G_DEFINE_FINAL_TYPE(LdgInspector, ldg_inspector, ADW_TYPE_BIN)

static void queue_refresh(LdgInspector *self);

/* ---- Changes ---- */

static const char *label_of(const Slot *slot)
{
    return ldg_setting_get_label(slot->setting, ldg_session_get_document(slot->inspector->session));
}

static void on_edited(Slot *slot, int part)
{
    LdgInspector *self = slot->inspector;
    g_autofree char *step = g_strdup_printf(_("Change %s"), label_of(slot));
    g_autofree char *key = g_strdup_printf("setting %s %d", slot->setting->key, part);
    g_autoptr(GError) error = NULL;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    LdgSettingValue value = ldg_setting_row_get(slot->row, slot->setting, part);
    if (!ldg_edit_set(edit, ldg_ids_of(self->ids), slot->setting, part, value, &error)) {
        ldg_edit_free(edit);
        g_autofree char *cause = g_utf8_make_valid(error->message, -1);
        ldg_row_refuse(slot->row, cause);
    } else if (ldg_setting_shapes_lap(slot->setting)) {
        ldg_edit_free(edit);
        ldg_ask_for_wish(self->session, ldg_ids_of(self->ids), slot->setting, &value, step);
    } else if (ldg_setting_spins(slot->setting)) {
        ldg_row_commit(slot->row, self->session, edit, step, key);
    } else {
        ldg_session_commit(self->session, edit, step);
    }
    queue_refresh(self); /* which also takes back a value that was refused */
}

static void on_reset(Slot *slot)
{
    LdgInspector *self = slot->inspector;
    g_autofree char *step = g_strdup_printf(_("Reset %s"), label_of(slot));
    if (ldg_setting_shapes_lap(slot->setting)) {
        ldg_ask_for_wish(self->session, ldg_ids_of(self->ids), slot->setting, NULL, step);
        return;
    }
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_reset(edit, ldg_ids_of(self->ids), slot->setting);
    ldg_session_commit(self->session, edit, step);
}

static void on_open(Slot *slot)
{
    if (slot->setting->source == LDG_SOURCE_MODEL)
        ldg_edit_model_in_window(slot->inspector->bench, ldg_row_get_choice(slot->row));
    else
        ldg_edit_kind_in_window(slot->inspector->bench, ldg_row_get_choice(slot->row));
}

static void on_erase(Slot *slot)
{
    LdgInspector *self = slot->inspector;
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgEdit) edit = ldg_session_begin_edit(self->session);
    if (ldg_edit_clear_paint(edit, ldg_ids_of(self->ids), slot->setting->index, &error))
        ldg_session_commit(self->session, g_steal_pointer(&edit), _("Clear Paint"));
    ldg_row_refuse(slot->row, error ? error->message : NULL);
}

static void on_links_edited(LdgPropertyRow *row, int part G_GNUC_UNUSED, LdgInspector *self)
{
    const LdgProperty *list = ldg_property_row_get(row);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < list->values->len; i++)
        if (ldg_property_value(list, i)->link)
            g_array_append_val(links, ldg_property_value(list, i)->link);
    LdgReferenceList which = 0;
    while (self->links[which] != row)
        which++;
    g_autofree char *step = g_strdup_printf(_("Change %s"), list->name);
    if (ldg_reference_classes[which].owner == LDG_ITEM_CHARACTER && which != LDG_LIST_AIM) {
        ldg_ask_for_markers(self->session, ldg_ids_of(self->ids), which, ldg_ids_of(links), step);
        return;
    }
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_links(edit, ldg_ids_of(self->ids), which, ldg_ids_of(links));
    ldg_session_commit(self->session, edit, step);
    queue_refresh(self);
}

/* A row keeps the wish that it was given until the lap for that is found. */
static void on_tweaker_changed(LdgInspector *self)
{
    bool is_busy = ldg_tweaker_is_busy(ldg_session_get_tweaker(self->session));
    if (self->awaits_lap && !is_busy)
        queue_refresh(self);
    self->awaits_lap = is_busy;
}

static void on_wish_failed(LdgInspector *self, const char *key, const char *cause)
{
    for (uint32_t i = 0; key && i < self->settings->len; i++)
        if (self->slots[i].row && g_str_equal(self->slots[i].setting->key, key))
            ldg_row_refuse(self->slots[i].row, cause);
}

/* ---- Rows ---- */

static LdgSection section_of(const LdgSetting *setting)
{
    const LdgSettingLabel *label = ldg_find_setting_label(setting->key);
    return label ? label->section : LDG_SECTION_MAIN;
}

static bool is_door(const Slot *slot)
{
    return g_str_equal(slot->setting->key, "door");
}

static void add_row(LdgInspector *self, Slot *slot, const LdgDocument *document)
{
    slot->row = ldg_setting_row_new(slot->setting, document);
    g_signal_connect_swapped(slot->row, "edited", G_CALLBACK(on_edited), slot);
    g_signal_connect_swapped(slot->row, "reset", G_CALLBACK(on_reset), slot);
    LdgSettingSource source = slot->setting->source;
    if (source == LDG_SOURCE_MODEL || source == LDG_SOURCE_KIND) {
        slot->opener =
            ldg_icon_button_new("document-edit-symbolic",
                                source == LDG_SOURCE_MODEL ? _("Edit Model") : _("Edit Kind"));
        g_signal_connect_swapped(slot->opener, "clicked", G_CALLBACK(on_open), slot);
        ldg_row_append(slot->row, slot->opener);
    }
    if (source == LDG_SOURCE_RECEIVER) {
        slot->eraser = g_object_new(GTK_TYPE_BUTTON, "label", _("Clear Paint"), "tooltip-text",
                                    _("Take This Receiver’s Paint off the Selection"), NULL);
        g_signal_connect_swapped(slot->eraser, "clicked", G_CALLBACK(on_erase), slot);
        ldg_row_append(slot->row, slot->eraser);
    }
    if (is_door(slot))
        ldg_door_row_equip(slot->row, self->bench);
    LdgSection section = section_of(slot->setting);
    GtkWidget *above = NULL;
    for (const Slot *other = self->slots; other < slot; other++)
        if (other->row && section_of(other->setting) == section)
            above = GTK_WIDGET(other->row);
    gtk_box_insert_child_after(GTK_BOX(self->sections[section].rows), GTK_WIDGET(slot->row), above);
}

static void drop_typing(LdgInspector *self)
{
    for (uint32_t i = 0; self->settings && i < self->settings->len; i++)
        if (self->slots[i].row)
            ldg_row_drop_typing(self->slots[i].row);
    ldg_property_list_drop_typing(self->properties);
}

static void clear_slots(LdgInspector *self)
{
    drop_typing(self);
    for (uint32_t i = 0; self->settings && i < self->settings->len; i++) {
        GtkWidget *row = GTK_WIDGET(self->slots[i].row);
        if (row)
            gtk_box_remove(GTK_BOX(gtk_widget_get_parent(row)), row);
    }
    g_clear_pointer(&self->settings, g_array_unref);
    g_clear_pointer(&self->slots, g_free);
    g_clear_pointer(&self->receivers, g_strfreev);
}

/* There is a setting for each receiver, so other receivers take other slots. */
static void provide_slots(LdgInspector *self, const LdgDocument *document)
{
    g_auto(GStrv) receivers = g_new0(char *, document->receivers->len + 1);
    for (uint32_t i = 0; i < document->receivers->len; i++)
        receivers[i] = g_strdup(((LdgReceiver *)g_ptr_array_index(document->receivers, i))->name);
    if (self->receivers &&
        g_strv_equal((const char *const *)self->receivers, (const char *const *)receivers))
        return;
    clear_slots(self);
    self->receivers = g_steal_pointer(&receivers);
    self->settings = ldg_settings_list(document->receivers->len);
    ldg_sort_settings(self->settings);
    self->slots = g_new0(Slot, self->settings->len);
    for (uint32_t i = 0; i < self->settings->len; i++)
        self->slots[i] =
            (Slot){.inspector = self, .setting = &g_array_index(self->settings, LdgSetting, i)};
}

/* ---- Showing it ---- */

static void show_title(LdgInspector *self, const LdgDocument *document)
{
    static const char *const types[LDG_ITEM_TYPE_COUNT] = {
        N_("Polygon"), N_("Object"), N_("Character"), N_("Marker"), N_("Decal")};
    guint count = self->ids->len;
    const LdgItem *item =
        count == 1 ? ldg_document_locate(document, g_array_index(self->ids, LdgId, 0), NULL) : NULL;
    g_autofree char *many =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u Item", "%u Items", count), count);
    g_autofree char *id = item ? g_strdup_printf(LDG_ID_FORMAT, item->id) : NULL;
    ldg_update_label(GTK_LABEL(self->title), item    ? _(types[item->type])
                                             : count ? many
                                                     : _("Level"));
    const char *prefab = ldg_document_name_copy(document, ldg_ids_of(self->ids));
    g_autofree char *origin = prefab ? g_strdup_printf(_("Prefab “%s”"), prefab) : NULL;
    ldg_update_label(GTK_LABEL(self->subtitle), origin ? origin : id ? id : "");
}

static void show_slot(LdgInspector *self, Slot *slot, const LdgDocument *document,
                      const LdgReading *reading)
{
    if (reading->applies && !slot->row)
        add_row(self, slot, document);
    if (reading->applies && slot->setting->field.type == LDG_FIELD_PATH)
        ldg_row_set_folders(slot->row, document->folder, self->folder);
    if (reading->applies)
        ldg_setting_row_show(slot->row, slot->setting, document, reading);
    if (reading->applies && is_door(slot))
        ldg_door_row_show(slot->row, document, reading->is_mixed[0] ? NULL : reading->value.text);
    if (slot->row)
        gtk_widget_set_visible(GTK_WIDGET(slot->row), reading->applies);
    if (slot->eraser)
        gtk_widget_set_visible(slot->eraser, reading->is_painted);
    if (slot->opener)
        gtk_widget_set_sensitive(slot->opener, !reading->is_mixed[0]);
}

static bool has_visible_child(GtkWidget *box)
{
    GtkWidget *child = gtk_widget_get_first_child(box);
    while (child && !gtk_widget_get_visible(child))
        child = gtk_widget_get_next_sibling(child);
    return child != NULL;
}

static bool are_equal(LdgIds a, LdgIds b)
{
    return a.count == b.count && (!a.count || memcmp(a.ids, b.ids, a.count * sizeof *a.ids) == 0);
}

/* With its character, or else out of the way of what is selected. */
static void place_patrol(LdgInspector *self)
{
    LdgSection before =
        ldg_session_get_selection(self->session) ? LDG_SECTION_MAIN : LDG_SECTION_COUNT - 1;
    if (gtk_widget_get_prev_sibling(self->patrol) != self->sections[before].frame)
        gtk_box_reorder_child_after(GTK_BOX(self->body), self->patrol,
                                    self->sections[before].frame);
}

/* At the top while its tool is in use. */
static void place_sequence(LdgInspector *self)
{
    GtkWidget *frame = self->sections[LDG_SECTION_SEQUENCE].frame;
    GtkWidget *before = ldg_sequencer_is_open(ldg_session_get_sequencer(self->session))
                            ? NULL
                            : self->sections[LDG_SECTION_SEQUENCE - 1].frame;
    if (gtk_widget_get_prev_sibling(frame) != before)
        gtk_box_reorder_child_after(GTK_BOX(self->body), frame, before);
}

static void show_inspection(LdgInspector *self, const LdgInspection *inspection)
{
    if (!are_equal(ldg_ids_of(self->ids), ldg_ids_of(inspection->ids)))
        drop_typing(self);
    g_array_unref(self->ids);
    self->ids = g_array_ref(inspection->ids);

    ldg_property_list_show(self->properties, ldg_inspected_owner(self->ids),
                           inspection->properties);
    show_title(self, inspection->document);
    for (uint32_t i = 0; i < self->settings->len; i++)
        show_slot(self, &self->slots[i], inspection->document, &inspection->readings[i]);
    for (size_t i = 0; i < LDG_LIST_COUNT; i++) {
        if (inspection->links[i])
            ldg_property_row_show(self->links[i], inspection->links[i]);
        ldg_property_row_set_note(self->links[i], inspection->notes[i]);
        gtk_widget_set_visible(GTK_WIDGET(self->links[i]), inspection->links[i] != NULL);
    }
    ldg_pickup_form_show(self->pickup, inspection->document, ldg_ids_of(inspection->markers));
    ldg_sequence_form_refresh(self->sequence);
    for (LdgSection i = 0; i < LDG_SECTION_COUNT; i++)
        gtk_widget_set_visible(self->sections[i].frame, has_visible_child(self->sections[i].rows));
    gtk_widget_set_sensitive(self->body, TRUE);
    place_patrol(self);
    place_sequence(self);
}

static void read_on_thread(GTask *task, void *source G_GNUC_UNUSED, void *inspection,
                           GCancellable *cancellable G_GNUC_UNUSED)
{
    ldg_inspection_read(inspection);
    g_task_return_boolean(task, TRUE);
}

static void on_read(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return; /* cancelled, so the inspector may have gone */
    LdgInspector *self = data;
    g_clear_object(&self->reading);
    if (self->is_stale)
        queue_refresh(self);
    else
        show_inspection(self, g_task_get_task_data(G_TASK(result)));
}

static void stop_reading(LdgInspector *self)
{
    g_cancellable_cancel(self->reading);
    g_clear_object(&self->reading);
}

static void start_reading(LdgInspector *self)
{
    if (!are_equal(ldg_ids_of(self->ids), ldg_session_get_selected(self->session)))
        gtk_widget_set_sensitive(self->body, FALSE);
    self->reading = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->reading, on_read, self);
    g_task_set_task_data(task, ldg_inspection_new(self->session, self->settings),
                         ldg_inspection_free);
    g_task_run_in_thread(task, read_on_thread);
}

static void refresh(void *data)
{
    LdgInspector *self = data;
    self->refresh_source = 0;
    bool is_large = ldg_session_get_selected(self->session).count > FEW_ITEMS;
    bool is_dragged =
        ldg_session_get_document(self->session) != ldg_session_get_kept_document(self->session);
    if (is_large && (self->reading || is_dragged))
        return;
    if (self->awaits_lap &&
        are_equal(ldg_ids_of(self->ids), ldg_session_get_selected(self->session)))
        return;
    stop_reading(self);
    self->is_stale = false;
    provide_slots(self, ldg_session_get_document(self->session));
    if (is_large) {
        start_reading(self);
        return;
    }
    LdgInspection *inspection = ldg_inspection_new(self->session, self->settings);
    ldg_inspection_read(inspection);
    show_inspection(self, inspection);
    ldg_inspection_free(inspection);
}

static gboolean on_idle(void *self)
{
    refresh(self);
    return G_SOURCE_REMOVE;
}

/* Before the next event, which may be a key that is meant for a row to come. */
static void queue_refresh(LdgInspector *self)
{
    self->is_stale = true;
    if (!self->refresh_source)
        self->refresh_source = g_idle_add_full(G_PRIORITY_HIGH, on_idle, self, NULL);
}

/* A drag that is kept changes no document, but a large selection has waited for its end. */
static void on_session_changed(LdgInspector *self)
{
    const char *folder = ldg_session_get_folder(self->session);
    if (!g_str_equal(folder, self->folder)) {
        g_free(self->folder);
        self->folder = g_strdup(folder);
        self->is_stale = true;
    }
    if (self->is_stale)
        queue_refresh(self);
}

/* ---- The panel ---- */

static Section new_section(const char *title, bool is_open)
{
    GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, LDG_ROW_SPACING);
    if (!title)
        return (Section){rows, rows};
    GtkWidget *expander =
        g_object_new(GTK_TYPE_EXPANDER, "label", title, "child", rows, "expanded", is_open, NULL);
    gtk_widget_add_css_class(expander, "form-section");
    return (Section){expander, rows};
}

static void build_sections(LdgInspector *self)
{
    static const char *const titles[LDG_SECTION_COUNT] = {
        [LDG_SECTION_BACKGROUND] = N_("Background"), [LDG_SECTION_LOOK] = N_("Appearance"),
        [LDG_SECTION_STRIP] = N_("Edge Strip"),      [LDG_SECTION_PATROL] = N_("Patrol"),
        [LDG_SECTION_MOVEMENT] = N_("Own Movement"), [LDG_SECTION_PROPERTIES] = N_("Properties"),
        [LDG_SECTION_RECEIVERS] = N_("Receivers"),   [LDG_SECTION_EDITING] = N_("Editing"),
        [LDG_SECTION_PICKUP] = N_("Key or Ability"), [LDG_SECTION_DOOR] = N_("Door"),
        [LDG_SECTION_SEQUENCE] = N_("Sequence"),
    };
    for (LdgSection i = 0; i < LDG_SECTION_COUNT; i++) {
        self->sections[i] = new_section(titles[i] ? _(titles[i]) : NULL, i != LDG_SECTION_MOVEMENT);
        gtk_box_append(GTK_BOX(self->body), self->sections[i].frame);
    }
    self->pickup = ldg_pickup_form_new(self->session);
    gtk_box_append(GTK_BOX(self->sections[LDG_SECTION_PICKUP].rows), GTK_WIDGET(self->pickup));
    self->sequence = ldg_sequence_form_new(self->bench);
    gtk_box_append(GTK_BOX(self->sections[LDG_SECTION_SEQUENCE].rows), GTK_WIDGET(self->sequence));
    for (size_t i = 0; i < LDG_LIST_COUNT; i++) {
        self->links[i] = ldg_property_row_new(self->bench, (int)ldg_reference_classes[i].target,
                                              _(ldg_link_lists[i].tip));
        g_signal_connect(self->links[i], "edited", G_CALLBACK(on_links_edited), self);
        gtk_box_append(GTK_BOX(self->sections[ldg_link_lists[i].section].rows),
                       GTK_WIDGET(self->links[i]));
    }
    self->properties = ldg_property_list_new(self->bench);
    gtk_box_append(GTK_BOX(self->sections[LDG_SECTION_PROPERTIES].rows),
                   GTK_WIDGET(self->properties));
}

static void build(LdgInspector *self)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(LDG_RESOURCES "/inspector.ui");
    self->title = GTK_WIDGET(gtk_builder_get_object(builder, "title"));
    self->subtitle = GTK_WIDGET(gtk_builder_get_object(builder, "subtitle"));
    self->body = GTK_WIDGET(gtk_builder_get_object(builder, "body"));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(gtk_builder_get_object(builder, "panel")));
    build_sections(self);
    self->patrol = ldg_patrol_panel_new(self->bench);
    gtk_box_append(GTK_BOX(self->body), self->patrol);
}

GtkWidget *ldg_inspector_new(LdgBench *bench)
{
    LdgInspector *self = g_object_new(LDG_TYPE_INSPECTOR, "hexpand", FALSE, NULL);
    self->bench = bench;
    self->session = g_object_ref(ldg_bench_get_session(bench));
    g_object_set_data(G_OBJECT(bench), "inspector", self); /* for its command */
    self->folder = g_strdup(ldg_session_get_folder(self->session));
    build(self);
    ldg_follow(self->session, "revised", queue_refresh, self);
    ldg_follow(self->session, "selected", queue_refresh, self);
    ldg_follow(ldg_session_get_sequencer(self->session), "changed", queue_refresh, self);
    ldg_follow(self->session, "changed", on_session_changed, self);
    ldg_follow(ldg_session_get_tweaker(self->session), "changed", on_tweaker_changed, self);
    ldg_follow(ldg_session_get_tweaker(self->session), "failed", on_wish_failed, self);
    refresh(self);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    LdgInspector *self = LDG_INSPECTOR(object);
    if (self->session) {
        g_signal_handlers_disconnect_by_data(self->session, self);
        g_signal_handlers_disconnect_by_data(ldg_session_get_tweaker(self->session), self);
        g_signal_handlers_disconnect_by_data(ldg_session_get_sequencer(self->session), self);
        clear_slots(self);
    }
    stop_reading(self);
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    G_OBJECT_CLASS(ldg_inspector_parent_class)->dispose(object);
    g_clear_pointer(&self->ids, g_array_unref);
    g_clear_pointer(&self->folder, g_free);
    g_clear_object(&self->session);
}

static void ldg_inspector_class_init(LdgInspectorClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void ldg_inspector_init(LdgInspector *self)
{
    self->ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
}

/* ---- Its command ---- */

static void inspect(LdgBench *bench)
{
    LdgInspector *self = g_object_get_data(G_OBJECT(bench), "inspector");
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
    g_action_group_change_action_state(G_ACTION_GROUP(window), "inspector",
                                       g_variant_new_boolean(TRUE));
    gtk_root_set_focus(window, NULL);
    ldg_lay_out_sidebar(self->body);
    gtk_widget_child_focus(self->body, GTK_DIR_TAB_FORWARD);
}

static const LdgEditorCommand commands[] = {
    {"inspect", N_("Inspect"), "<Alt>Return", inspect, NULL, NULL, true},
    {0},
};

const LdgCommandFamily ldg_inspector_commands = {N_("Edit"), commands};
