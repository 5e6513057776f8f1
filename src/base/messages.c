#include "messages.h"

#include <locale.h>

G_DEFINE_QUARK(ldg_problem, ldg_problem)

void ldg_messages_init(void)
{
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, LDG_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

bool ldg_set_runtime_error(GError **error, const LdgError *cause)
{
    g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_INPUT, "%s%s%s", cause->place,
                cause->place[0] ? ": " : "", _(cause->cause));
    return false;
}
