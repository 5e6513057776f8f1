#include "proving_ground.h"

#include "compile.h"
#include "edit.h"
#include "overrides.h"
#include "patrols.h"
#include "text_form.h"

/* The ground goes on far beyond the walls, for a wide view. */
static const char level_text[] =
    "{'format': 'ledgework-level', 'version': 1,"
    " 'background': {'top_color': '#5d83b4', 'bottom_color': '#b4cde4', 'top': -100, 'bottom': 0},"
    " 'kinds': {'walker': {'prints': 12, 'movement':"
    "  {'walk_speed': 60, 'run_speed': 130, 'jump_height': 28, 'gravity': 900}}},"
    " 'receivers': {'bare': {}},"
    " 'layers': [{'items': ["
    "  {'type': 'polygon', 'color': '#968a7c', 'receives': ['bare'],"
    "   'points': [[-600, 0], [52, 0], [52, -16], [600, -16], [600, 200], [-600, 200]]},"
    "  {'type': 'marker', 'name': 'step', 'position': [84, -30]},"
    "  {'type': 'character', 'kind': 'walker', 'position': [-84, 0],"
    "   'patrol': {'lap': 7, 'via': ['step'], 'stay_in': ['view']}},"
    "  {'type': 'marker', 'name': 'view', 'position': [0, -50], 'size': [196, 200]}]}]}";

static void *make_bare_ground(void *data G_GNUC_UNUSED)
{
    char *text = g_strdelimit(g_strdup(level_text), "'", '"');
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, sizeof level_text - 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) ground = ldg_document_parse(bytes, "", "/", &error);
    g_assert_no_error(error);
    g_autoptr(GArray) reports = NULL;
    return ldg_document_make_patrols(ground, 0, LDG_PATROLS_FRESH, NULL, &reports, NULL);
}

LdgLevel *ldg_prove_receiver(const LdgReceiver *receiver, LdgFilter filter, GError **error)
{
    /* The lap is the same on any ground, so it is searched for once. */
    static GOnce bare = G_ONCE_INIT;
    g_autoptr(LdgDocument) ground = ldg_document_copy(g_once(&bare, make_bare_ground, NULL));
    LdgReceiver alone = *receiver;
    alone.library = alone.properties = NULL;
    ldg_receiver_forget_inherited(&alone);
    g_ptr_array_set_size(ground->receivers, 0);
    ldg_document_add_copy(ground, LDG_DEFINITION_RECEIVER, &alone);
    ground->filter = filter;
    return ldg_document_compile(ground, error);
}
