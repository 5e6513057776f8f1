#include "commands.h"
#include "messages.h"
#include "show_me.h"
#include "view_settings.h"

static bool is_watching(LdgBench *bench)
{
    return ldg_session_get_watched(ldg_bench_get_session(bench)) != 0;
}

/* The selected character, or else the first. */
static void start_watching(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    g_autoptr(GPtrArray) characters =
        ldg_document_list_items(ldg_session_get_document(session), LDG_ITEM_CHARACTER);
    if (ldg_session_get_selection(session))
        ldg_session_watch(session, ldg_session_get_selection(session));
    else if (characters->len > 0)
        ldg_session_watch(session, ((const LdgItem *)characters->pdata[0])->id);
    else
        ldg_bench_announce(bench, _("Place a character, to see where it can go"));
}

static void toggle_reach(LdgBench *bench)
{
    if (is_watching(bench))
        ldg_session_watch(ldg_bench_get_session(bench), 0);
    else
        start_watching(bench);
}

static bool shows_links(LdgBench *bench G_GNUC_UNUSED)
{
    return ldg_view_options()->show_links;
}

static void toggle_links(LdgBench *bench)
{
    g_object_set(ldg_view_settings_get_default(), "show-links", !shows_links(bench), NULL);
}

static bool shows_stages(LdgBench *bench)
{
    return ldg_surveyor_follows_pickups(ldg_session_get_surveyor(ldg_bench_get_session(bench)));
}

static void toggle_stages(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    if (ldg_document_has_pickups(ldg_session_get_document(session)))
        ldg_surveyor_follow_pickups(ldg_session_get_surveyor(session), !shows_stages(bench));
    else
        ldg_bench_announce(bench, _("The level has no keys or abilities, and so no stages"));
}

/* Each kind but the character's own in turn, and then none. */
static void compare_next(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    LdgSurveyor *surveyor = ldg_session_get_surveyor(session);
    const LdgDocument *document = ldg_session_get_document(session);
    const LdgKind *compared = ldg_surveyor_get_compared_kind(surveyor);
    const LdgItem *watched = ldg_document_locate(document, ldg_session_get_watched(session), NULL);
    guint next = 0;
    if (compared && g_ptr_array_find(document->kinds, compared, &next))
        next++;
    next += next == watched->character->kind;
    const LdgKind *kind = next < document->kinds->len ? document->kinds->pdata[next] : NULL;
    if (!kind && !compared)
        ldg_bench_announce(bench, _("The level has no other kind to compare with"));
    ldg_surveyor_compare_kind(surveyor, kind ? kind->name : NULL);
}

static const LdgEditorCommand commands[] = {
    {"reach", N_("Show Reach"), "<Shift>a", toggle_reach, NULL, is_watching, false},
    {"reach-links", N_("Show Links"), "<Shift>l", toggle_links, is_watching, shows_links, false},
    {"reach-stages", N_("Show Stages"), "<Shift>j", toggle_stages, is_watching, shows_stages,
     false},
    {"reach-compare", N_("Compare With Next Kind"), "<Shift>k", compare_next, is_watching, NULL,
     false},
    {"show-me", N_("Show Me the Way"), "<Shift>n", ldg_show_solution, NULL, NULL, false},
    {0},
};

const LdgCommandFamily ldg_reach_commands = {N_("Reach"), commands};
