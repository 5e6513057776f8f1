#include "sequence_form.h"

#include "messages.h"
#include "row_edits.h"
#include "sequencer.h"
#include "setting_labels.h"
#include "setting_row.h"
#include "step_list.h"

#define TIME_STEP 0.1 /* s, for the arrow keys */

/* By ldg_sequence_fields. */
enum {
    FIELD_PLAY,
    FIELD_OFFSET,
    FIELD_PIVOT,
    FIELD_AXIS,
    FIELD_COUNT
};

typedef struct {
    LdgSequenceForm *form;
    LdgSetting setting;
    LdgRow *row;
    bool is_of_step;
} Slot;

struct _LdgSequenceForm {
    GtkBox parent;
    LdgBench *bench;
    LdgSession *session;
    LdgSequencer *sequencer;

    GArray *convoy; /* LdgId: what the rows show */
    uint32_t step;

    Slot own[FIELD_COUNT], of_step[LDG_STEP_FIELD_COUNT];
    LdgStepList *list;
    GtkWidget *advice, *opener, *gatherer, *returner, *moving;
};

G_DEFINE_FINAL_TYPE(LdgSequenceForm, ldg_sequence_form, GTK_TYPE_BOX)

/* ---- Changes ---- */

static void store(const Slot *slot, int part, LdgItemSequence *motion)
{
    LdgSettingValue value = ldg_setting_row_get(slot->row, &slot->setting, part);
    uint32_t step = slot->form->step;
    if (slot == &slot->form->of_step[LDG_STEP_FIELD_ACTION])
        ldg_sequence_set_action(motion, step, (LdgAction)value.numbers[0]);
    else
        ldg_setting_store(&slot->setting, part, value,
                          slot->is_of_step ? (void *)&motion->steps[step] : motion);
}

/* The rows may be a moment behind the level. */
static void on_edited(Slot *slot, int part)
{
    LdgSequenceForm *self = slot->form;
    const LdgDocument *document = ldg_session_get_kept_document(self->session);
    g_autoptr(GArray) convoy = ldg_document_list_convoy(document, ldg_ids_of(self->convoy));
    g_autoptr(LdgItemSequence) motion =
        convoy->len > 0 ? ldg_convoy_dup_motion(document, ldg_ids_of(convoy)) : NULL;
    if (!motion || self->step >= motion->step_count ||
        (slot->is_of_step && !ldg_action_has_field(motion->steps[self->step].action,
                                                   (LdgStepField)(slot - self->of_step))))
        return;
    store(slot, part, motion);
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_motion(edit, ldg_ids_of(convoy), motion);
    g_autofree char *name =
        g_strdup_printf(_("Change %s"), ldg_setting_get_label(&slot->setting, document));
    g_autofree char *key = g_strdup_printf("%s %u %d", slot->setting.key, self->step, part);
    if (ldg_setting_spins(&slot->setting))
        ldg_row_commit(slot->row, self->session, edit, name, key);
    else
        ldg_session_commit(self->session, edit, name);
}

static void open_tool(LdgSequenceForm *self)
{
    ldg_bench_choose_tool(self->bench, "sequence");
}

static GArray *list_stragglers(LdgSequenceForm *self)
{
    return ldg_document_list_stragglers(ldg_session_get_kept_document(self->session),
                                        ldg_session_get_selected(self->session),
                                        ldg_sequencer_get_convoy(self->sequencer));
}

static void gather(LdgSequenceForm *self)
{
    LdgIds convoy = ldg_sequencer_get_convoy(self->sequencer);
    g_autoptr(GArray) all = g_array_prepend_vals(list_stragglers(self), convoy.ids, convoy.count);
    g_autoptr(LdgItemSequence) motion = ldg_sequencer_dup_motion(self->sequencer);
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_motion(edit, ldg_ids_of(all), motion);
    ldg_session_commit(self->session, edit, _("Move Together"));
}

static void add_way_back(LdgSequenceForm *self)
{
    g_autoptr(LdgItemSequence) motion = ldg_sequencer_dup_motion(self->sequencer);
    uint32_t step = ldg_sequence_add_way_back(motion);
    ldg_sequencer_commit(self->sequencer, motion, step, _("Add Way Back"));
}

static void stop(LdgSequenceForm *self)
{
    ldg_sequencer_commit(self->sequencer, NULL, 0, _("Remove Sequence"));
}

/* ---- Showing it ---- */

static void show_slot(const Slot *slot, const void *record, bool applies)
{
    gtk_widget_set_visible(GTK_WIDGET(slot->row), applies);
    if (!applies)
        return;
    LdgReading reading = {.applies = true, .value = ldg_setting_load(&slot->setting, record)};
    ldg_setting_row_show(slot->row, &slot->setting, ldg_session_get_document(slot->form->session),
                         &reading);
}

static void show_motion(LdgSequenceForm *self, const LdgItemSequence *motion)
{
    const LdgSequenceStep *step = &motion->steps[self->step];
    for (LdgStepField i = 0; i < LDG_STEP_FIELD_COUNT; i++)
        show_slot(&self->of_step[i], step,
                  ldg_action_has_field(step->action, i) &&
                      (i != LDG_STEP_FIELD_TOGETHER || self->step > 0));
    show_slot(&self->own[FIELD_PLAY], motion, true);
    show_slot(&self->own[FIELD_OFFSET], motion, true);
    show_slot(&self->own[FIELD_PIVOT], motion, ldg_sequence_uses_pivot(motion));
    show_slot(&self->own[FIELD_AXIS], motion, ldg_sequence_has_action(motion, LDG_ACTION_SCALE));
    if (step->action != LDG_ACTION_EVENT && step->ticks == 0)
        ldg_row_set_note(self->of_step[LDG_STEP_FIELD_TIME].row,
                         _("A step should take at least one tick, which is 1/60 s."));
    if (ldg_sequence_jumps_back(motion))
        ldg_row_set_note(self->own[FIELD_PLAY].row, _("It jumps back at the end of each loop."));
    gtk_widget_set_visible(self->returner, ldg_sequence_jumps_back(motion));
    ldg_step_list_show(self->list, motion, self->step);
}

static void drop_typing(LdgSequenceForm *self)
{
    for (size_t i = 0; i < G_N_ELEMENTS(self->own); i++)
        ldg_row_drop_typing(self->own[i].row);
    for (size_t i = 0; i < G_N_ELEMENTS(self->of_step); i++)
        ldg_row_drop_typing(self->of_step[i].row);
}

static void set_button_label(GtkWidget *button, const char *label)
{
    if (g_strcmp0(gtk_button_get_label(GTK_BUTTON(button)), label) != 0)
        gtk_button_set_label(GTK_BUTTON(button), label);
}

void ldg_sequence_form_refresh(LdgSequenceForm *self)
{
    const LdgItemSequence *motion = ldg_sequencer_get_motion(self->sequencer);
    LdgIds convoy = ldg_sequencer_get_convoy(self->sequencer), shown = ldg_ids_of(self->convoy);
    uint32_t step = ldg_sequencer_get_step(self->sequencer);
    if (step != self->step || !convoy.count || !shown.count || convoy.ids[0] != shown.ids[0])
        drop_typing(self);
    g_array_append_vals(g_array_set_size(self->convoy, 0), convoy.ids, convoy.count);
    self->step = step;
    gtk_widget_set_visible(GTK_WIDGET(self), motion != NULL);
    if (!motion)
        return;

    bool is_open = ldg_sequencer_is_open(self->sequencer), moves = motion->step_count > 0;
    g_autoptr(GArray) stragglers = list_stragglers(self);
    gtk_widget_set_visible(self->advice, is_open && !moves);
    gtk_widget_set_visible(self->opener, !is_open);
    set_button_label(self->opener, moves ? _("Edit on the Canvas") : _("Make It Move"));
    gtk_widget_set_visible(self->gatherer, stragglers->len > 0);
    gtk_widget_set_visible(self->moving, moves);
    if (moves)
        show_motion(self, motion);
}

/* ---- Building it ---- */

static GtkWidget *add_part(GtkWidget *box, GtkWidget *part)
{
    gtk_box_append(GTK_BOX(box), part);
    return part;
}

static GtkWidget *new_column(const char *css_class)
{
    return g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                        LDG_ROW_SPACING, "css-classes", (const char *[]){css_class, NULL}, NULL);
}

static GtkWidget *new_button(LdgSequenceForm *self, const char *label, const char *tip,
                             void (*run)(LdgSequenceForm *self))
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tip, NULL);
    gtk_widget_add_css_class(button, "form-button");
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(run), self);
    return button;
}

static LdgRow *new_time_row(const LdgSetting *setting)
{
    const LdgSettingLabel *label = ldg_find_setting_label(setting->key);
    LdgRowRange range = ldg_row_range_of_field(&setting->field);
    range.step = TIME_STEP;
    return ldg_row_new_number(_(label->label), _(label->tip), range);
}

static void add_slot(LdgSequenceForm *self, GtkWidget *box, Slot *slot, const LdgField *field,
                     bool is_of_step)
{
    char *key = g_strconcat(is_of_step ? "step." : "sequence.", field->name, NULL);
    *slot = (Slot){
        self, {.key = key, .source = LDG_SOURCE_DEFINITION, .field = *field}, NULL, is_of_step};
    slot->row = g_strcmp0(field->unit, "s") == 0
                    ? new_time_row(&slot->setting)
                    : ldg_setting_row_new(&slot->setting, ldg_session_get_document(self->session));
    g_signal_connect_swapped(slot->row, "edited", G_CALLBACK(on_edited), slot);
    add_part(box, GTK_WIDGET(slot->row));
}

static void build_moving(LdgSequenceForm *self)
{
    GtkWidget *box = self->moving;
    self->list = ldg_step_list_new(self->session);
    add_part(box, GTK_WIDGET(self->list));
    GtkWidget *card = add_part(box, new_column("form-card"));
    for (size_t i = 0; i < G_N_ELEMENTS(self->of_step); i++)
        add_slot(self, card, &self->of_step[i], &ldg_sequence_step_fields[i], true);
    self->returner = new_button(self, _("Add Way Back"),
                                _("Add a Last Step That Takes It to Its Start"), add_way_back);
    for (size_t i = 0; i < G_N_ELEMENTS(self->own); i++) {
        add_slot(self, box, &self->own[i], &ldg_sequence_fields[i], false);
        if (i == FIELD_PLAY)
            add_part(box, self->returner);
    }
    add_part(box, new_button(self, _("Remove Sequence"), _("Have It Stand Still"), stop));
}

LdgSequenceForm *ldg_sequence_form_new(LdgBench *bench)
{
    LdgSequenceForm *self =
        g_object_new(LDG_TYPE_SEQUENCE_FORM, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                     LDG_ROW_SPACING, NULL);
    GtkWidget *box = GTK_WIDGET(self);
    self->bench = bench;
    self->session = g_object_ref(ldg_bench_get_session(bench));
    self->sequencer = ldg_session_get_sequencer(self->session);
    self->advice = add_part(
        box, g_object_new(GTK_TYPE_LABEL, "label",
                          _("Drag it on the canvas to where it is to go, or add a step with the "
                            "buttons above the canvas."),
                          "xalign", 0.0, "wrap", TRUE, "max-width-chars", 1, "css-classes",
                          (const char *[]){"dim-label", "form-row", NULL}, NULL));
    self->opener = add_part(box, new_button(self, "", _("Choose the Sequence Tool"), open_tool));
    self->gatherer = add_part(
        box, new_button(self, _("Take the Rest Along"),
                        _("Give This Sequence to the Selected Items That Do Not Have It"), gather));
    self->moving = add_part(box, new_column(NULL));
    build_moving(self);
    return self;
}

static void dispose(GObject *object)
{
    LdgSequenceForm *self = LDG_SEQUENCE_FORM(object);
    g_array_set_size(self->convoy, 0); /* so that a field that loses the focus changes nothing */
    G_OBJECT_CLASS(ldg_sequence_form_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    LdgSequenceForm *self = LDG_SEQUENCE_FORM(object);
    for (size_t i = 0; i < G_N_ELEMENTS(self->own); i++)
        g_free(self->own[i].setting.key);
    for (size_t i = 0; i < G_N_ELEMENTS(self->of_step); i++)
        g_free(self->of_step[i].setting.key);
    g_array_unref(self->convoy);
    g_object_unref(self->session);
    G_OBJECT_CLASS(ldg_sequence_form_parent_class)->finalize(object);
}

static void ldg_sequence_form_class_init(LdgSequenceFormClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void ldg_sequence_form_init(LdgSequenceForm *self)
{
    self->convoy = g_array_new(FALSE, FALSE, sizeof(LdgId));
}
