/* An action of the window for each command and tool, which works on the level in front. */
#include "window_private.h"

#include "commands.h"
#include "follow.h"
#include "view_settings.h"

static GSimpleAction *find(LdgWindow *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

static bool is_playing(LdgBench *bench)
{
    return ldg_playtest_is_on(ldg_session_get_playtest(ldg_bench_get_session(bench)));
}

static bool is_enabled(const LdgEditorCommand *command, LdgBench *bench)
{
    static const char *const in_playtests[] = {"playtest", "playtest-chases", "playtest-pickups",
                                               "collision", NULL};
    return bench && (!is_playing(bench) || g_strv_contains(in_playtests, command->id)) &&
           (!command->is_enabled || command->is_enabled(bench));
}

static void run_command(LdgWindow *self, GVariant *parameter G_GNUC_UNUSED, GObject *action)
{
    const LdgEditorCommand *command = g_object_get_data(action, "command");
    g_autoptr(LdgBench) bench = g_object_ref(ldg_window_get_bench(self));
    if (!command->is_on && ldg_bench_is_dragging(bench))
        ldg_bench_cancel(bench); /* or the drag would carry on from a level that is gone */
    if (is_enabled(command, bench))
        command->run(bench);
    ldg_bench_refresh(bench);
}

static void choose_tool(LdgWindow *self, GVariant *id)
{
    ldg_bench_choose_tool(ldg_window_get_bench(self), g_variant_get_string(id, NULL));
    ldg_window_focus_canvas(self);
}

void ldg_window_commands_update(LdgWindow *self)
{
    LdgBench *bench = ldg_window_get_bench(self);
    if (bench && ldg_bench_is_dragging(bench))
        return; /* its end comes back here, and each of its moments has to be quick */
    for (const LdgCommandFamily *const *family = ldg_command_families; *family; family++) {
        for (const LdgEditorCommand *command = (*family)->commands; command->id; command++) {
            GSimpleAction *action = find(self, command->id);
            g_simple_action_set_enabled(action, is_enabled(command, bench));
            if (bench && command->is_on)
                g_simple_action_set_state(action, g_variant_new_boolean(command->is_on(bench)));
        }
    }
    g_simple_action_set_enabled(find(self, "tool"), bench && !is_playing(bench));
    g_simple_action_set_state(
        find(self, "tool"), g_variant_new_string(bench ? ldg_bench_get_tool_class(bench)->id : ""));
}

static GObject *add(LdgWindow *self, GActionEntry entry, GCallback run)
{
    if (find(self, entry.name))
        g_warning("There are two commands named %s", entry.name);
    g_action_map_add_action_entries(G_ACTION_MAP(self), &entry, 1, NULL);
    ldg_follow(find(self, entry.name), "activate", run, self);
    return G_OBJECT(find(self, entry.name));
}

void ldg_window_commands_init(LdgWindow *self)
{
    for (const LdgCommandFamily *const *family = ldg_command_families; *family; family++) {
        for (const LdgEditorCommand *command = (*family)->commands; command->id; command++) {
            GActionEntry entry = {.name = command->id, .state = command->is_on ? "false" : NULL};
            g_object_set_data(add(self, entry, G_CALLBACK(run_command)), "command",
                              (void *)command);
        }
    }
    add(self, (GActionEntry){.name = "tool", .parameter_type = "s", .state = "''"},
        G_CALLBACK(choose_tool));
    ldg_follow(ldg_view_settings_get_default(), "notify", ldg_window_commands_update, self);
    ldg_follow(gtk_widget_get_clipboard(GTK_WIDGET(self)), "changed", ldg_window_commands_update,
               self);
}
