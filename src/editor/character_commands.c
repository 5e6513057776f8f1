#include "commands.h"
#include "kind_form.h"
#include "libraries.h"
#include "messages.h"

/* That of the selected character, if one is. */
static void edit_kinds(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    LdgId id = ldg_session_get_selection(session);
    const LdgItem *character =
        id ? ldg_document_locate(ldg_session_get_document(session), id, NULL) : NULL;
    ldg_edit_kind_in_window(bench, character ? character->character->kind : LDG_NO_INDEX);
}

static const LdgEditorCommand commands[] = {
    {"kinds", N_("Kinds of Character…"), "<Shift>h", edit_kinds, NULL, NULL, false},
    {"use-library", N_("Use Library…"), NULL, ldg_use_library, NULL, NULL, false},
    {"libraries", N_("Libraries…"), NULL, ldg_show_libraries, NULL, NULL, false},
    {0},
};

const LdgCommandFamily ldg_character_commands = {N_("Level"), commands};
