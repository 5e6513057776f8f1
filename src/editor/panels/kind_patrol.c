#include "kind_patrol.h"

#include "messages.h"
#include "setting_row.h"

/* A row, and the number in an LdgKind that it stands for. */
typedef struct {
    LdgKindPatrol *page;
    LdgSetting setting;
    size_t offset;
    LdgRow *row;
} Slot;

struct _LdgKindPatrol {
    GtkBox parent_instance;
    LdgSession *session;
    uint32_t kind;
    GPtrArray *slots;
    GtkBox *wishes, *sight;
};

G_DEFINE_FINAL_TYPE(LdgKindPatrol, ldg_kind_patrol, GTK_TYPE_BOX)

static int32_t *value_in(const Slot *slot, const LdgKind *kind)
{
    return G_STRUCT_MEMBER_P(kind, slot->offset);
}

static void show_slot(const Slot *slot, const LdgDocument *document, uint32_t index)
{
    const LdgKind *kind = g_ptr_array_index(document->kinds, index);
    LdgReading reading = {.applies = true, .value.numbers = {*value_in(slot, kind)}};
    ldg_setting_row_show(slot->row, &slot->setting, document, &reading);
}

void ldg_kind_patrol_show(LdgKindPatrol *self, LdgSession *session, uint32_t kind)
{
    bool is_other = kind != self->kind;
    self->session = session;
    self->kind = kind;
    for (guint i = 0; i < self->slots->len; i++) {
        const Slot *slot = self->slots->pdata[i];
        if (is_other)
            ldg_row_drop_typing(slot->row);
        if (kind != LDG_NO_INDEX)
            show_slot(slot, ldg_session_get_document(session), kind);
    }
}

static void on_edited(Slot *slot)
{
    LdgKindPatrol *self = slot->page;
    if (self->kind == LDG_NO_INDEX)
        return;
    const LdgDocument *document = ldg_session_get_document(self->session);
    int32_t value = (int32_t)ldg_setting_row_get(slot->row, &slot->setting, 0).numbers[0];
    if (value == *value_in(slot, document->kinds->pdata[self->kind]))
        return;
    g_autofree char *step =
        g_strdup_printf(_("Change %s"), ldg_setting_get_label(&slot->setting, document));
    g_autofree char *key = g_strdup_printf("kind %u %s", self->kind, slot->setting.key);
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    *value_in(slot, ldg_edit_kind(edit, self->kind)) = value;
    if (slot->setting.field.type == LDG_FIELD_CHOICE)
        ldg_session_commit(self->session, edit, step);
    else
        ldg_session_commit_joining(self->session, edit, step, key);
}

static void free_slot(void *slot)
{
    g_free(((Slot *)slot)->setting.key);
    g_free(slot);
}

/* `record` is where those fields lie in a kind. */
static void add_rows(LdgKindPatrol *self, GtkBox *column, const char *prefix,
                     const LdgField *fields, size_t record)
{
    for (const LdgField *field = fields; field->name; field++) {
        Slot *slot = g_new0(Slot, 1);
        slot->page = self;
        slot->setting = (LdgSetting){.key = g_strconcat(prefix, field->name, NULL),
                                     .source = LDG_SOURCE_WISH,
                                     .field = *field};
        slot->offset = record + field->offset;
        slot->row = ldg_setting_row_new(&slot->setting, NULL);
        g_signal_connect_swapped(slot->row, "edited", G_CALLBACK(on_edited), slot);
        gtk_box_append(column, GTK_WIDGET(slot->row));
        g_ptr_array_add(self->slots, slot);
    }
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(LDG_KIND_PATROL(object)->slots);
    G_OBJECT_CLASS(ldg_kind_patrol_parent_class)->finalize(object);
}

static void ldg_kind_patrol_class_init(LdgKindPatrolClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/kind_patrol.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgKindPatrol, wishes);
    gtk_widget_class_bind_template_child(widget_class, LdgKindPatrol, sight);
}

static void ldg_kind_patrol_init(LdgKindPatrol *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->kind = LDG_NO_INDEX;
    self->slots = g_ptr_array_new_with_free_func(free_slot);
    add_rows(self, self->wishes, "patrol.", ldg_wish_fields, offsetof(LdgKind, patrol));
    add_rows(self, self->sight, "sight.", ldg_sight_fields, offsetof(LdgKind, sight));
}
