#include "command.h"

#include <errno.h>
#include <stdio.h>

static const LdgCommand *const commands[] = {
    &ldg_convert_command,
    &ldg_info_command,
    &ldg_reach_command,
    &ldg_patrol_command,
    &ldg_trace_command,
    &ldg_check_command,
    &ldg_render_command,
    &ldg_pose_command,
    &ldg_prints_command,
    &ldg_export_command,
    &ldg_rules_command,
    &ldg_refresh_command,
    NULL,
};

static char *describe_commands(void)
{
    GString *text = g_string_new(_("Usage: ledgework COMMAND [OPTION…]\n\nCommands:\n"));
    for (const LdgCommand *const *command = commands; *command; command++)
        g_string_append_printf(text, "  %-9s %s\n", (*command)->name, _((*command)->summary));
    g_string_append(text, _("\n\"ledgework COMMAND --help\" gives its options and an example.\n"
                            "The status is 0 for success, 1 when the level falls short, and 2 for "
                            "bad usage\nor a file that cannot be read or written.\n"));
    return g_string_free(text, FALSE);
}

static LdgStatus run(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    for (const LdgCommand *const *command = commands; *command; command++) {
        if (g_str_equal(name, (*command)->name)) {
            g_autofree char *program = g_strconcat("ledgework ", name, NULL);
            g_set_prgname(program);
            return (*command)->run(*command, argc - 1, argv + 1);
        }
    }
    if (g_str_equal(name, "--version")) {
        g_print("ledgework %s\n", LDG_VERSION);
        return LDG_STATUS_OK;
    }
    g_autofree char *help = describe_commands();
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h")) {
        g_print("%s", help);
        return LDG_STATUS_OK;
    }
    if (argc > 1) {
        g_autofree char *shown = g_filename_display_name(name);
        g_printerr(_("ledgework: there is no command \"%s\"\n\n"), shown);
    }
    g_printerr("%s", help);
    return LDG_STATUS_BAD_INPUT;
}

int main(int argc, char **argv)
{
    ldg_messages_init();
    LdgStatus status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        g_printerr(_("ledgework: cannot write the results: %s\n"), g_strerror(errno));
        return LDG_STATUS_BAD_INPUT;
    }
    return (int)status;
}
