#include "patrol_requests.h"

#include "text_form.h"

static const char yard[] =
    "{\"format\": \"ledgework-level\", \"version\": 1, \"kinds\": {\"guard\": {}}, \"layers\": "
    "[{\"items\": [{\"type\": \"polygon\", \"points\": [[0, 0], [600, 0], [600, 40], [0, 40]]},"
    "{\"type\": \"character\", \"kind\": \"guard\", \"position\": [50, 0], \"patrol\": {\"stops\": "
    "[{\"at\": [200, 0]}], \"style\": \"pace\"}}]}]}";

static LdgTweaker *tweaker_of(LdgSession *session)
{
    return ldg_session_get_tweaker(session);
}

static void finish(LdgSession *session)
{
    while (ldg_tweaker_is_busy(tweaker_of(session)))
        g_main_context_iteration(NULL, TRUE);
}

/* A worker may be the last to let go of the session. */
static void on_gone(void *is_gone, GObject *session G_GNUC_UNUSED)
{
    g_atomic_int_set((int *)is_gone, true);
    g_main_context_wakeup(NULL);
}

static void close_yard(LdgSession *session)
{
    int is_gone = false;
    g_object_weak_ref(G_OBJECT(session), on_gone, &is_gone);
    g_object_unref(session);
    while (!g_atomic_int_get(&is_gone))
        g_main_context_iteration(NULL, TRUE);
}

/* With a lap, as its only step. */
static LdgSession *open_yard(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = g_bytes_new_static(yard, sizeof yard - 1);
    g_autoptr(LdgDocument) document = ldg_document_parse(text, "yard", "/", &error);
    g_assert_no_error(error);
    LdgSession *session = ldg_session_new_for_document(document, NULL, NULL);
    ldg_session_select(session, ldg_session_get_revision(session)->contents->characters[0].id);
    ldg_tweaker_tweak(tweaker_of(session), (LdgTweak){.kind = LDG_TWEAK_GENERATE});
    finish(session);
    return session;
}

static const LdgPatrol *patrol_of(LdgSession *session)
{
    return &ldg_tweaker_get_character(tweaker_of(session))->character->patrol;
}

static void ask_for_area(LdgSession *session, LdgAreaRule rule, int left, int right)
{
    LdgBox box = {left * LDG_PIXEL, -100 * LDG_PIXEL, right * LDG_PIXEL, 20 * LDG_PIXEL};
    ldg_ask_area_change(session, (LdgAreaChange){LDG_AREA_DRAW, 0, box, rule}, false);
}

static void test_order(void)
{
    LdgSession *session = open_yard();
    ldg_tweaker_tweak(tweaker_of(session), (LdgTweak){.kind = LDG_TWEAK_SET_CLIP, .text = "idle"});
    ldg_tweaker_tweak(tweaker_of(session), (LdgTweak){.kind = LDG_TWEAK_SET_EVENT, .text = "bell"});
    finish(session);
    g_assert_cmpstr(patrol_of(session)->lap->stops[0].clip, ==, "idle");
    g_assert_cmpstr(patrol_of(session)->lap->stops[0].event, ==, "bell");
    g_assert_cmpstr(ldg_session_get_undo_name(session), ==, "Change Event");
    ldg_session_undo(session);
    g_assert_cmpstr(ldg_session_get_undo_name(session), ==, "Change Clip");
    close_yard(session);
}

static void test_edit_meanwhile(void)
{
    LdgSession *session = open_yard();
    ldg_tweaker_tweak(tweaker_of(session), (LdgTweak){.kind = LDG_TWEAK_SET_CLIP, .text = "idle"});
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_add_layer(edit, 1, "Front");
    ldg_session_commit(session, edit, "Add Layer");
    finish(session);
    g_assert_cmpuint(ldg_session_get_document(session)->layers->len, ==, 2);
    g_assert_cmpstr(patrol_of(session)->lap->stops[0].clip, ==, "idle");
    close_yard(session);
}

static void test_try(void)
{
    LdgSession *session = open_yard();
    const LdgDocument *before = ldg_session_get_document(session);
    LdgId id = ldg_session_get_watched(session);
    LdgTweak tweak = {.kind = LDG_TWEAK_ADD_STOP, .place.x = 333 * LDG_PIXEL};
    ldg_tweaker_ask(tweaker_of(session),
                    &(LdgTweakRequest){.characters = {&id, 1}, .tweak = tweak});
    while (ldg_tweaker_get_report(tweaker_of(session))->note.stop == LDG_NO_INDEX)
        g_main_context_iteration(NULL, TRUE);
    const LdgTrial *trial = ldg_tweaker_get_trial(tweaker_of(session));
    g_assert_true(ldg_rehearsal_holds(trial->rehearsal));
    g_assert_cmpint(trial->rehearsal->lap->stops[1].place.x, ==, 333 * LDG_PIXEL);
    g_assert_true(ldg_session_get_document(session) == before);
    ldg_tweaker_stop_trying(tweaker_of(session));
    g_assert_null(ldg_tweaker_get_trial(tweaker_of(session)));
    close_yard(session);
}

static void keep_cause(LdgTweaker *tweaker G_GNUC_UNUSED, const char *key G_GNUC_UNUSED,
                       const char *cause, char **kept)
{
    *kept = g_strdup(cause);
}

static void test_clash(void)
{
    LdgSession *session = open_yard();
    const LdgDocument *before = ldg_session_get_document(session);
    g_autofree char *cause = NULL;
    g_signal_connect(tweaker_of(session), "failed", G_CALLBACK(keep_cause), &cause);
    ask_for_area(session, LDG_AREA_KEEP_OUT, 150, 250);
    finish(session);
    g_assert_true(ldg_session_get_document(session) == before);
    g_assert_true(g_pattern_match_simple("*keep out*", cause));
    close_yard(session);
}

static void keep_note(LdgTweaker *tweaker G_GNUC_UNUSED, const char *text, char **kept)
{
    *kept = g_strdup(text);
}

static void test_lost_via(void)
{
    LdgSession *session = open_yard();
    ask_for_area(session, LDG_AREA_STAY_IN, 0, 600);
    ask_for_area(session, LDG_AREA_STAY_IN, 400, 450);
    finish(session);
    LdgId marker = patrol_of(session)->stay_in[1];
    ldg_ask_for_markers(session, ldg_session_get_selected(session), LDG_LIST_VIA,
                        (LdgIds){&marker, 1}, "Change Via");
    finish(session);
    LdgTweak tweak = {.kind = LDG_TWEAK_MOVE_STOP, .place.x = 425 * LDG_PIXEL};
    while (patrol_of(session)->lap->stops[tweak.stop].marker != marker)
        g_assert_cmpuint(++tweak.stop, <, patrol_of(session)->lap->stop_count);
    g_autofree char *note = NULL;
    g_signal_connect(tweaker_of(session), "noted", G_CALLBACK(keep_note), &note);
    ldg_tweaker_tweak(tweaker_of(session), tweak);
    finish(session);
    g_assert_null(note);
    tweak.place.x = 550 * LDG_PIXEL;
    ldg_tweaker_tweak(tweaker_of(session), tweak);
    finish(session);
    g_assert_true(g_pattern_match_simple("No longer via “stay in*", note));
    close_yard(session);
}

static void test_one_fault_at_a_time(void)
{
    LdgSession *session = open_yard();
    LdgId id = ldg_session_get_watched(session), marker = 0;
    LdgEdit *edit = ldg_session_begin_edit(session);
    for (int i = 0; i < 2; i++)
        marker = ldg_edit_draw_area(edit, id, (LdgBox){0, -99000, 99000, 9000}, LDG_AREA_KEEP_OUT);
    ldg_session_commit(session, edit, "Clash");
    ldg_ask_area_change(session, (LdgAreaChange){.action = LDG_AREA_DROP, .marker = marker}, false);
    finish(session);
    g_assert_cmpuint(patrol_of(session)->keep_out_count, ==, 1);
    g_assert_null(ldg_document_locate(ldg_session_get_document(session), marker, NULL));
    close_yard(session);
}

static void test_named_area_stays(void)
{
    LdgSession *session = open_yard();
    ask_for_area(session, LDG_AREA_STAY_IN, 0, 300);
    finish(session);
    for (uint32_t i = 0; i < patrol_of(session)->lap->stop_count; i++)
        g_assert_cmpint(patrol_of(session)->lap->stops[i].place.x, <=, 300 * LDG_PIXEL);
    LdgId marker = patrol_of(session)->stay_in[0];
    LdgEdit *edit = ldg_session_begin_edit(session);
    LdgItem *item = ldg_edit_item(edit, marker);
    g_free(item->name);
    item->name = g_strdup("hall");
    ldg_session_commit(session, edit, "Rename");
    ldg_ask_area_change(session, (LdgAreaChange){.action = LDG_AREA_DROP, .marker = marker}, false);
    finish(session);
    g_assert_cmpuint(patrol_of(session)->stay_in_count, ==, 0);
    g_assert_nonnull(ldg_document_locate(ldg_session_get_document(session), marker, NULL));
    close_yard(session);
}

static void test_wish(void)
{
    LdgSession *session = open_yard();
    const LdgDocument *before = ldg_session_get_document(session);
    g_autoptr(GArray) settings = ldg_settings_list(0);
    const LdgSetting *style = &g_array_index(settings, LdgSetting, 0);
    while (!g_str_equal(style->key, "patrol.style"))
        style++;
    g_assert_true(ldg_setting_shapes_lap(style));
    g_assert_cmpuint(patrol_of(session)->lap->stop_count, >, 2);
    ldg_ask_for_wish(session, ldg_session_get_selected(session), style,
                     &(LdgSettingValue){.numbers[0] = LDG_STYLE_SENTRY}, "Change Style");
    finish(session);
    g_assert_cmpuint(patrol_of(session)->lap->stop_count, ==, 2);
    ldg_session_undo(session);
    g_assert_true(ldg_session_get_document(session) == before);
    close_yard(session);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/tweaker/makes-a-step-of-each-request-in-order", test_order);
    g_test_add_func("/editor/tweaker/keeps-an-edit-that-came-meanwhile", test_edit_meanwhile);
    g_test_add_func("/editor/tweaker/only-shows-a-try", test_try);
    g_test_add_func("/editor/tweaker/refuses-a-clash-and-names-it", test_clash);
    g_test_add_func("/editor/tweaker/mends-one-of-two-faults", test_one_fault_at_a_time);
    g_test_add_func("/editor/tweaker/leaves-an-area-that-was-renamed", test_named_area_stays);
    g_test_add_func("/editor/tweaker/gives-a-wish-and-its-lap-one-step", test_wish);
    g_test_add_func("/editor/tweaker/tells-of-a-marker-that-leaves-via", test_lost_via);
    return g_test_run();
}
