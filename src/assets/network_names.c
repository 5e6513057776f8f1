#include "network_names.h"

#include "messages.h"

#include <string.h>

bool ldg_refuse_name(GError **error, const char *what, const LdgGuess *guess)
{
    g_autofree char *message = ldg_guess_dup_complaint(guess, what);
    return ldg_refuse(error, "%s", message);
}

bool ldg_blame_name(GError **error, const char *what, const char *name)
{
    g_autofree char *shown = ldg_excerpt(name);
    g_prefix_error(error, "%s \"%s\": ", what, shown);
    return false;
}

static const char *name_in_rig(const LdgRigRows *rig, LdgRigTable table, uint32_t index)
{
    return rig->text + (table == LDG_RIG_NODES   ? rig->nodes[index].name
                        : table == LDG_RIG_CLIPS ? rig->clips[index].name
                                                 : rig->aims[index].name);
}

bool ldg_find_in_rig(const LdgRigRows *rig, LdgRigTable table, const char *name, int32_t *index,
                     GError **error)
{
    *index = -1;
    for (uint32_t i = 0; name && *index < 0 && i < rig->counts[table]; i++)
        if (strcmp(name_in_rig(rig, table, i), name) == 0)
            *index = (int32_t)i;
    if (!name || *index >= 0)
        return true;
    LdgGuess guess = {.word = name};
    for (uint32_t i = 0; i < rig->counts[table]; i++)
        ldg_guess_offer(&guess, name_in_rig(rig, table, i));
    return ldg_refuse_name(error,
                           table == LDG_RIG_NODES   ? _("unknown node")
                           : table == LDG_RIG_CLIPS ? _("unknown clip")
                                                    : _("unknown aim"),
                           &guess);
}
