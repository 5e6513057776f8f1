#include "pickup_form.h"

#include "follow.h"
#include "messages.h"
#include "pickup_edits.h"
#include "row_edits.h"
#include "setting_labels.h"
#include "setting_row.h"
#include "status_line.h"

/* One field of a movement. */
typedef struct {
    LdgPickupForm *form;
    LdgSetting setting;
    LdgRow *row; /* NULL until it is first granted */
} Grant;

struct _LdgPickupForm {
    GtkBox parent;
    LdgSession *session;
    GArray *markers; /* LdgId */
    GStrv opened;    /* the doors that have rows */
    GtkBox *doors, *abilities;
    LdgRow *becomes;
    Grant grants[LDG_MOVEMENT_FIELD_COUNT];
};

G_DEFINE_FINAL_TYPE(LdgPickupForm, ldg_pickup_form, GTK_TYPE_BOX)

/* ---- Changes ---- */

static void set_opens(LdgPickupForm *self, const char *door, bool opens)
{
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_opens(edit, ldg_ids_of(self->markers), door, opens);
    ldg_session_commit(self->session, edit, _("Change What It Opens"));
}

static void on_open(GSimpleAction *action G_GNUC_UNUSED, GVariant *door, void *self)
{
    set_opens(self, g_variant_get_string(door, NULL), true);
}

static void on_shut(LdgPickupForm *self, GObject *button)
{
    set_opens(self, g_object_get_data(button, "door"), false);
}

static uint32_t find_field(const char *name)
{
    uint32_t field = 0;
    while (!g_str_equal(ldg_movement_fields[field].name, name))
        field++;
    return field;
}

static void on_grant(GSimpleAction *action G_GNUC_UNUSED, GVariant *name, void *data)
{
    LdgPickupForm *self = data;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    uint32_t field = find_field(g_variant_get_string(name, NULL));
    ldg_edit_grant(edit, ldg_ids_of(self->markers), field, ldg_suggest_grant(field));
    ldg_session_commit(self->session, edit, _("Add Ability"));
}

static void on_grant_edited(Grant *grant)
{
    LdgPickupForm *self = grant->form;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_grant(edit, ldg_ids_of(self->markers), grant->setting.index,
                   (int32_t)ldg_setting_row_get(grant->row, &grant->setting, 0).numbers[0]);
    g_autofree char *key = g_strconcat("grant ", grant->setting.key, NULL);
    ldg_row_commit(grant->row, self->session, edit, _("Change Ability"), key);
}

static void on_revoke(Grant *grant)
{
    LdgEdit *edit = ldg_session_begin_edit(grant->form->session);
    ldg_row_drop_typing(grant->row);
    ldg_edit_revoke(edit, ldg_ids_of(grant->form->markers), grant->setting.index);
    ldg_session_commit(grant->form->session, edit, _("Remove Ability"));
}

static void on_becomes_edited(LdgPickupForm *self)
{
    uint32_t choice = ldg_row_get_choice(self->becomes);
    if (choice > ldg_session_get_kept_document(self->session)->kinds->len)
        return;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_becomes(edit, ldg_ids_of(self->markers), choice - 1);
    ldg_session_commit(self->session, edit, _("Change What It Turns Into"));
}

/* ---- Menus, which are made as they open ---- */

static void offer_doors(GtkMenuButton *button, void *data)
{
    LdgPickupForm *self = data;
    g_auto(GStrv) doors = ldg_document_list_doors(ldg_session_get_document(self->session));
    g_autoptr(GMenu) menu = g_menu_new();
    for (char **door = doors; *door; door++)
        if (self->markers->len > 1 || !g_strv_contains((const char *const *)self->opened, *door))
            ldg_append_choice(menu, *door, "pickup.open", *door);
    if (g_menu_model_get_n_items(G_MENU_MODEL(menu)) == 0)
        g_menu_append(menu,
                      *doors ? _("It opens every door")
                             : _("First select a polygon or an object, and give it a door name"),
                      "pickup.none");
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void offer_ability(LdgPickupForm *self, GMenu *menu, uint32_t field)
{
    const Grant *grant = &self->grants[field];
    if (!grant->row || !gtk_widget_get_visible(GTK_WIDGET(grant->row)))
        ldg_append_choice(menu, _(ldg_find_setting_label(grant->setting.key)->label),
                          "pickup.grant", grant->setting.field.name);
}

static void offer_abilities(GtkMenuButton *button, void *self)
{
    static const char *const usual[] = {"air_jumps",   "wall_jump",    "ledge_grab",
                                        "climb_speed", "drop_through", "jump_height",
                                        "run_speed",   "max_fall",     NULL};
    g_autoptr(GMenu) menu = g_menu_new(), more = g_menu_new();
    for (const char *const *name = usual; *name; name++)
        offer_ability(self, menu, find_field(*name));
    for (uint32_t i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++)
        if (!g_strv_contains(usual, ldg_movement_fields[i].name))
            offer_ability(self, more, i);
    g_menu_append_submenu(menu, _("Other Movement"), G_MENU_MODEL(more));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* ---- Showing it ---- */

static GtkWidget *new_door_row(LdgPickupForm *self, const char *door)
{
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", door, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    LdgRow *row = ldg_row_new("", door, name);
    GtkWidget *button = ldg_icon_button_new("list-remove-symbolic", _("Do Not Open This Door"));
    g_object_set_data_full(G_OBJECT(button), "door", g_strdup(door), g_free);
    ldg_follow(button, "clicked", on_shut, self);
    ldg_row_append(row, button);
    return GTK_WIDGET(row);
}

static GStrv list_opened(const GPtrArray *markers)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < markers->len; i++)
        for (char **door = ((const LdgMarkerItem *)markers->pdata[i])->opens; door && *door; door++)
            if (g_hash_table_add(known, *door))
                g_strv_builder_add(names, *door);
    return g_strv_builder_end(names);
}

static const char *judge_door(const GPtrArray *markers, GStrv doors, const char *door)
{
    if (!g_strv_contains((const char *const *)doors, door))
        return _("No item is this door.");
    for (guint i = 0; i < markers->len; i++)
        if (!ldg_marker_opens(markers->pdata[i], door))
            return _("Only some of them open it.");
    return NULL;
}

static void show_doors(LdgPickupForm *self, const LdgDocument *document, const GPtrArray *markers)
{
    g_auto(GStrv) opened = list_opened(markers);
    if (!g_strv_equal((const char *const *)opened, (const char *const *)self->opened)) {
        for (GtkWidget *row; (row = gtk_widget_get_first_child(GTK_WIDGET(self->doors)));)
            gtk_box_remove(self->doors, row);
        for (char **door = opened; *door; door++)
            gtk_box_append(self->doors, new_door_row(self, *door));
        g_strfreev(self->opened);
        self->opened = g_steal_pointer(&opened);
    }
    g_auto(GStrv) doors = *self->opened ? ldg_document_list_doors(document) : NULL;
    GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->doors));
    for (char **door = self->opened; *door; door++, row = gtk_widget_get_next_sibling(row))
        ldg_row_set_note(LDG_ROW(row), judge_door(markers, doors, *door));
}

static void add_grant_row(LdgPickupForm *self, Grant *grant, const LdgDocument *document)
{
    grant->row = ldg_setting_row_new(&grant->setting, document);
    GtkWidget *button = ldg_icon_button_new("list-remove-symbolic", _("Do Not Grant This"));
    g_signal_connect_swapped(grant->row, "edited", G_CALLBACK(on_grant_edited), grant);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_revoke), grant);
    ldg_row_append(grant->row, button);
    gtk_box_append(self->abilities, GTK_WIDGET(grant->row));
}

static void show_grant(LdgPickupForm *self, Grant *grant, const LdgDocument *document,
                       const GPtrArray *markers)
{
    LdgReading reading = {0};
    for (guint i = 0; i < markers->len; i++) {
        const LdgMarkerItem *marker = markers->pdata[i];
        int32_t value =
            ldg_movement_get(&marker->grants, &ldg_movement_fields[grant->setting.index]);
        bool grants = marker->granted >> grant->setting.index & 1;
        reading.is_mixed[0] |= !grants || (i > 0 && value != reading.value.numbers[0]);
        reading.applies |= grants;
        reading.value.numbers[0] = value;
    }
    if (reading.applies && !grant->row)
        add_grant_row(self, grant, document);
    if (reading.applies)
        ldg_setting_row_show(grant->row, &grant->setting, document, &reading);
    if (grant->row)
        gtk_widget_set_visible(GTK_WIDGET(grant->row), reading.applies);
}

static void show_becomes(LdgPickupForm *self, const LdgDocument *document, const GPtrArray *markers)
{
    g_autofree const char **names = g_new0(const char *, document->kinds->len + 2);
    names[0] = _("No Other Kind");
    for (guint i = 0; i < document->kinds->len; i++)
        names[i + 1] = ((const LdgKind *)document->kinds->pdata[i])->name;
    ldg_row_set_choices(self->becomes, names);
    uint32_t kind = ((const LdgMarkerItem *)markers->pdata[0])->becomes;
    bool is_mixed = false;
    for (guint i = 1; i < markers->len; i++)
        is_mixed |= ((const LdgMarkerItem *)markers->pdata[i])->becomes != kind;
    ldg_row_set_choice(self->becomes, is_mixed ? LDG_NO_INDEX : kind + 1);
}

void ldg_pickup_form_show(LdgPickupForm *self, const LdgDocument *document, LdgIds items)
{
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    LdgId first = self->markers->len > 0 ? g_array_index(self->markers, LdgId, 0) : 0;
    g_array_set_size(self->markers, 0);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (item && item->type == LDG_ITEM_MARKER) {
            g_array_append_val(self->markers, item->id);
            g_ptr_array_add(markers, item->marker);
        }
    }
    for (uint32_t i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        if (self->grants[i].row &&
            (!markers->len || first != g_array_index(self->markers, LdgId, 0)))
            ldg_row_drop_typing(self->grants[i].row);
        show_grant(self, &self->grants[i], document, markers);
    }
    gtk_widget_set_visible(GTK_WIDGET(self), markers->len > 0);
    if (markers->len == 0)
        return;
    show_doors(self, document, markers);
    show_becomes(self, document, markers);
}

/* ---- Building it ---- */

/* A row with a menu, and a box for the rows of what was chosen from it. */
static GtkBox *add_list(LdgPickupForm *self, const char *label, const char *tip, const char *verb,
                        GtkMenuButtonCreatePopupFunc offer)
{
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "label", verb, NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, LDG_ROW_SPACING);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), offer, self, NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(ldg_row_new(label, tip, button)));
    gtk_box_append(GTK_BOX(self), box);
    return GTK_BOX(box);
}

LdgPickupForm *ldg_pickup_form_new(LdgSession *session)
{
    static const GActionEntry actions[] = {
        {.name = "open", .activate = on_open, .parameter_type = "s"},
        {.name = "grant", .activate = on_grant, .parameter_type = "s"},
    };
    LdgPickupForm *self = g_object_new(LDG_TYPE_PICKUP_FORM, "orientation",
                                       GTK_ORIENTATION_VERTICAL, "spacing", LDG_ROW_SPACING, NULL);
    self->session = g_object_ref(session);
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(group), actions, G_N_ELEMENTS(actions), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "pickup", G_ACTION_GROUP(group));
    self->doors = add_list(self, _("Opens"), _("Doors that vanish when a character gets here"),
                           _("Add Door"), offer_doors);
    self->abilities = add_list(
        self, _("Grants"), _("Movement that a character has from here on, such as a double jump"),
        _("Add Ability"), offer_abilities);
    self->becomes = ldg_row_new_choice(
        _("Becomes"), _("The kind that a character turns into when it gets here"), NULL);
    ldg_follow(self->becomes, "edited", on_becomes_edited, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->becomes));
    return self;
}

static void dispose(GObject *object)
{
    g_array_set_size(LDG_PICKUP_FORM(object)->markers, 0);
    G_OBJECT_CLASS(ldg_pickup_form_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    LdgPickupForm *self = LDG_PICKUP_FORM(object);
    for (uint32_t i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++)
        g_free(self->grants[i].setting.key);
    g_strfreev(self->opened);
    g_array_unref(self->markers);
    g_object_unref(self->session);
    G_OBJECT_CLASS(ldg_pickup_form_parent_class)->finalize(object);
}

static void ldg_pickup_form_class_init(LdgPickupFormClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void ldg_pickup_form_init(LdgPickupForm *self)
{
    self->markers = g_array_new(FALSE, FALSE, sizeof(LdgId));
    self->opened = g_new0(char *, 1);
    for (uint32_t i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        LdgField field = ldg_field_of_movement(&ldg_movement_fields[i]);
        self->grants[i] = (Grant){self,
                                  {.key = g_strconcat("movement.", field.name, NULL),
                                   .source = LDG_SOURCE_MOVEMENT,
                                   .field = field,
                                   .index = i},
                                  NULL};
    }
}
