#include "figures.h"

#include "figure_files.h"
#include "messages.h"
#include "rig_file.h"

static const struct {
    const char *name, *label;
} figures[LDG_FIGURE_COUNT] = {
    [LDG_FIGURE_STANDARD] = {"standard", N_("Standard")},
    [LDG_FIGURE_HEAVY] = {"heavy", N_("Heavy")},
};

const char *ldg_figure_name(LdgFigure figure)
{
    return figures[figure].name;
}

const char *ldg_figure_label(LdgFigure figure)
{
    return _(figures[figure].label);
}

bool ldg_figure_find(const char *name, LdgFigure *figure)
{
    for (int i = 0; i < LDG_FIGURE_COUNT; i++) {
        if (g_strcmp0(name, figures[i].name) == 0) {
            *figure = (LdgFigure)i;
            return true;
        }
    }
    *figure = LDG_FIGURE_STANDARD;
    return !name || !*name;
}

LdgRig *ldg_figure_read(LdgFigure figure)
{
    g_autofree char *path =
        g_strdup_printf("/org/ledgework/figures/%s.rig.json", figures[figure].name);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(ldg_figure_files_get_resource(), path,
                                                     G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    g_autoptr(LdgRigNotes) notes = ldg_rig_notes_new();
    g_autoptr(GError) error = NULL;
    LdgRig *rig = ldg_rig_file_read(bytes, path, notes, &error);
    g_assert_no_error(error);
    return rig;
}
