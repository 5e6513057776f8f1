/* Tells why the watched character can or cannot get to a place, and offers a change that would do.
 */
#include "handles.h"
#include "inquiry.h"
#include "messages.h"
#include "movement.h"
#include "option_row.h"
#include "setting_labels.h"
#include "tool.h"
#include "why_not_drawing.h"

/* On the canvas. */
#define SNAP_REACH 16.0

typedef struct {
    LdgBench *bench;
    LdgSurveyor *surveyor;
    LdgInquiry *inquiry;
    bool has_place, is_pinned, snaps;
    LdgPoint place; /* as pointed at */
    LdgFixed tolerance;
    GtkWidget *row, *offer, *to_kind; /* `row` is NULL once they are gone */
} Tool;

static LdgView world_view(const Tool *tool)
{
    return ldg_camera_view(ldg_bench_get_camera(tool->bench));
}

/* Only one that was found for the level as it is now. */
static const LdgRemedy *get_offer(const Tool *tool)
{
    const LdgRemedy *remedy = ldg_inquiry_get_remedy(tool->inquiry);
    return remedy && remedy->is_found && !ldg_surveyor_is_busy(tool->surveyor) ? remedy : NULL;
}

static bool offers_to_kind(const Tool *tool)
{
    const LdgRemedy *offer = get_offer(tool);
    return offer && ldg_remedy_suits_kind(
                        ldg_inquiry_get_explanation(tool->inquiry)->survey->character, *offer);
}

static char *dup_remedy_text(LdgRemedy remedy)
{
    g_autofree char *key = g_strconcat("movement.", ldg_movement_fields[remedy.field].name, NULL);
    const LdgSettingLabel *label = ldg_find_setting_label(key);
    return ldg_remedy_dup_text(remedy, label ? _(label->label) : NULL);
}

static void show_offer(Tool *tool)
{
    const LdgRemedy *offer = get_offer(tool);
    g_autofree char *text = offer ? dup_remedy_text(*offer) : NULL;
    if (tool->row) {
        gtk_label_set_text(GTK_LABEL(tool->offer), text ? text : _("No change on offer"));
        gtk_widget_set_sensitive(tool->row, offer != NULL);
        gtk_widget_set_sensitive(tool->to_kind, offers_to_kind(tool));
    }
    ldg_bench_refresh(tool->bench);
}

static void ask(Tool *tool)
{
    const LdgSurvey *survey = tool->has_place ? ldg_surveyor_get_survey(tool->surveyor) : NULL;
    LdgPoint point = tool->place;
    if (survey && survey->graph && tool->snaps)
        point = ldg_snap_to_ground(&survey->graph->ground, point, tool->tolerance);
    ldg_inquiry_ask(tool->inquiry, survey, point);
    show_offer(tool);
}

static void *create(LdgBench *bench)
{
    Tool *tool = g_new0(Tool, 1);
    tool->bench = bench;
    tool->surveyor = g_object_ref(ldg_session_get_surveyor(ldg_bench_get_session(bench)));
    tool->inquiry = ldg_inquiry_new();
    g_signal_connect_swapped(tool->surveyor, "changed", G_CALLBACK(ask), tool);
    g_signal_connect_swapped(tool->surveyor, "surveyed", G_CALLBACK(ask), tool);
    g_signal_connect_swapped(tool->inquiry, "changed", G_CALLBACK(show_offer), tool);
    return tool;
}

static void free_tool(void *data)
{
    Tool *tool = data;
    if (tool->row)
        g_object_remove_weak_pointer(G_OBJECT(tool->row), (void **)&tool->row);
    g_signal_handlers_disconnect_by_data(tool->surveyor, tool);
    g_signal_handlers_disconnect_by_data(tool->inquiry, tool);
    ldg_inquiry_ask(tool->inquiry, NULL, tool->place);
    g_object_unref(tool->inquiry);
    g_object_unref(tool->surveyor);
    g_free(tool);
}

static const char *describe(void *data)
{
    const Tool *tool = data;
    if (!ldg_surveyor_get_watched(tool->surveyor))
        return _("Click a character, and then point at a place");
    if (offers_to_kind(tool))
        return _("Enter changes the kind · Shift+Enter changes this character alone · Click to pin "
                 "a place");
    if (get_offer(tool))
        return _("Enter changes this character’s own movement · Click to pin a place");
    if (tool->is_pinned)
        return _("Click to pin another place · Escape follows the pointer again");
    return _("Point at a place, or click to pin it · Ctrl suspends snapping to the ground");
}

static bool apply(Tool *tool, bool to_kind)
{
    const LdgRemedy *offer = get_offer(tool);
    if (!offer)
        return false;
    to_kind &= offers_to_kind(tool);
    LdgSession *session = ldg_bench_get_session(tool->bench);
    g_autofree char *text = dup_remedy_text(*offer);
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_apply_remedy(edit, ldg_surveyor_get_watched(tool->surveyor), *offer, to_kind);
    if (ldg_session_commit(session, edit, to_kind ? _("Change Kind") : _("Change Movement")))
        ldg_bench_announce(tool->bench, text);
    return true;
}

static void on_clicked(GtkWidget *button, Tool *tool)
{
    apply(tool, button == tool->to_kind);
}

static GtkWidget *add_button(Tool *tool, const char *label, const char *tip)
{
    ldg_option_add_button(GTK_BOX(tool->row), label, tip, NULL);
    GtkWidget *button = gtk_widget_get_last_child(tool->row);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), tool);
    return button;
}

static GtkWidget *create_options(void *data)
{
    Tool *tool = data;
    tool->row = GTK_WIDGET(ldg_option_row_new());
    g_object_add_weak_pointer(G_OBJECT(tool->row), (void **)&tool->row);
    tool->offer =
        g_object_new(GTK_TYPE_LABEL, "label", _("No change on offer"), "margin-start", 6,
                     "tooltip-text", _("The least change to one limit that would do"), NULL);
    gtk_box_append(GTK_BOX(tool->row), tool->offer);
    tool->to_kind =
        add_button(tool, _("Change Kind"), _("Make this change for every character of its kind"));
    add_button(tool, _("Only This One"), _("Make this change for this character alone"));
    gtk_widget_set_sensitive(tool->row, FALSE);
    return tool->row;
}

static void point_at(Tool *tool, const LdgPointer *pointer)
{
    LdgView view = world_view(tool);
    tool->has_place = true;
    tool->place = ldg_place_at(view, pointer->point);
    tool->snaps = !(pointer->modifiers & GDK_CONTROL_MASK);
    tool->tolerance = (LdgFixed)(MIN(SNAP_REACH / view.scale, 1000) * LDG_PIXEL);
    ask(tool);
}

static void hover(void *data, const LdgPointer *pointer)
{
    Tool *tool = data;
    if (pointer && !tool->is_pinned)
        point_at(tool, pointer);
}

static bool watch_character_at(Tool *tool, LdgVector point)
{
    LdgSession *session = ldg_bench_get_session(tool->bench);
    g_autoptr(GArray) picked = ldg_session_pick(session, ldg_bench_get_camera(tool->bench),
                                                ldg_bench_get_tick(tool->bench), point);
    for (guint i = 0; i < picked->len; i++) {
        LdgId id = g_array_index(picked, LdgId, i);
        const LdgItem *item =
            ldg_document_locate(ldg_session_get_document(session), id, &(LdgLocation){0});
        if (item && item->type == LDG_ITEM_CHARACTER) {
            ldg_session_select(session, id);
            return true;
        }
    }
    return false;
}

static void press(void *data, const LdgPointer *pointer)
{
    Tool *tool = data;
    if (watch_character_at(tool, pointer->point))
        return;
    tool->is_pinned = ldg_surveyor_get_watched(tool->surveyor) != 0;
    point_at(tool, pointer);
}

static bool key_pressed(void *data, guint key, GdkModifierType modifiers)
{
    Tool *tool = data;
    if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        return apply(tool, !(modifiers & GDK_SHIFT_MASK));
    if (key != GDK_KEY_Escape || !tool->is_pinned)
        return false;
    tool->is_pinned = tool->has_place = false;
    ask(tool);
    return true;
}

static char *dup_caption(const Tool *tool, const LdgExplanation *explanation)
{
    g_autofree char *way = explanation->way ? ldg_way_dup_text(explanation->way) : g_strdup("");
    const LdgMiss *miss = explanation->miss;
    GString *text = g_string_new(NULL);
    if (!miss) {
        g_string_printf(text, _("Can go and return: %s"), way);
        return g_string_free(text, FALSE);
    }
    g_autofree char *cause = ldg_gap_dup_text(&miss->gap);
    const char *const verdicts[] = {
        [LDG_VERDICT_OUT] = _("Out of reach"),
        [LDG_VERDICT_UNSURE] = _("Unsure"),
        [LDG_VERDICT_ONE_WAY] = _("Can go, but not return"),
        [LDG_VERDICT_MAY_RETURN] = _("Can go, and may return"),
    };
    g_string_printf(text, _("%s: %s"), verdicts[explanation->verdict], cause);
    if (!ldg_cause_may_be_mended(miss->gap.cause))
        return g_string_free(text, FALSE);
    if (miss->rest->len > 0) {
        g_string_append_c(text, '\n');
        g_string_append_printf(
            text, g_dngettext(NULL, "%u more gap follows", "%u more gaps follow", miss->rest->len),
            miss->rest->len);
    }
    const LdgRemedy *remedy = ldg_inquiry_get_remedy(tool->inquiry);
    g_autofree char *change = remedy ? dup_remedy_text(*remedy) : g_strdup(_("Trying changes…"));
    g_string_append_c(text, '\n');
    g_string_append_printf(text, remedy && remedy->is_found ? _("Would do: %s") : "%s", change);
    return g_string_free(text, FALSE);
}

static void draw(void *data, cairo_t *cr)
{
    const Tool *tool = data;
    const LdgExplanation *explanation = ldg_inquiry_get_explanation(tool->inquiry);
    const LdgSurvey *survey = ldg_surveyor_get_survey(tool->surveyor);
    LdgView view = world_view(tool);
    if (tool->has_place && survey && survey->failure)
        ldg_draw_label(cr, ldg_view_from_point(view, tool->place), _("It gets nowhere: %s"),
                       survey->failure->message);
    if (!explanation)
        return;
    LdgVector point = ldg_view_from_point(view, explanation->point);
    const LdgMiss *miss = explanation->miss;
    if (miss && !ldg_point_equal(miss->gap.from, miss->gap.to)) {
        /* The gap may be far away, even out of sight. */
        ldg_add_outline(cr, view,
                        (LdgPoint[]){explanation->point, explanation->verdict == LDG_VERDICT_ONE_WAY
                                                             ? miss->gap.from
                                                             : miss->gap.to},
                        2, false);
        ldg_stroke_outline(cr, LDG_OUTLINE_GUIDE);
    }
    ldg_draw_explanation(cr, view, explanation);
    ldg_draw_square_handle(cr, point, tool->is_pinned ? LDG_HANDLE_SELECTED : LDG_HANDLE_PLAIN);
    g_autofree char *caption = dup_caption(tool, explanation);
    ldg_draw_label_clear_of(cr, point, ldg_explanation_area(view, explanation), caption);
}

static const char *get_cursor(void *tool G_GNUC_UNUSED)
{
    return "crosshair";
}

const LdgToolClass ldg_why_not_tool = {
    .id = "why-not",
    .name = N_("Why Not"),
    .icon = "ldg-tool-why-not-symbolic",
    .key = "i",
    .dims_routes = true,
    .create = create,
    .free = free_tool,
    .describe = describe,
    .create_options = create_options,
    .hover = hover,
    .press = press,
    .key_pressed = key_pressed,
    .draw = draw,
    .get_cursor = get_cursor,
};
