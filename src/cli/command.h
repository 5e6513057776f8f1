/* What the commands of `ledgework` have in common. Each lives in a file of its name. */
#ifndef LDG_COMMAND_H
#define LDG_COMMAND_H

#include "document.h"
#include "messages.h"

typedef enum {
    LDG_STATUS_OK = 0,
    LDG_STATUS_FALLS_SHORT = 1,
    LDG_STATUS_BAD_INPUT = 2,
} LdgStatus;

/* Its texts are marked with N_(). */
typedef struct LdgCommand LdgCommand;
struct LdgCommand {
    const char *name;
    const char *operands; /* as the usage line shows them */
    int operand_count;
    const char *summary; /* one line */
    const char *details; /* the end of --help, with an example */
    LdgStatus (*run)(const LdgCommand *command, int argc, char **argv);
};

extern const LdgCommand ldg_convert_command, ldg_info_command, ldg_reach_command,
    ldg_patrol_command, ldg_trace_command, ldg_check_command, ldg_render_command, ldg_pose_command,
    ldg_prints_command, ldg_export_command, ldg_rules_command, ldg_refresh_command;

/* Takes the options out of `argv`, which leaves the operands from argv[1]. Answers --help and
 * exits. On bad usage, says what is wrong and returns false. */
bool ldg_command_parse(const LdgCommand *command, const GOptionEntry *options, int argc,
                       char **argv);

/* Exactly `count`, with a decimal point in every locale, since commas part the numbers. */
bool ldg_parse_numbers(const char *text, double *numbers, guint count);

/* Opens a level of any format that we read, and warns of what an import drops and of what is amiss
 * in its libraries. If it cannot, it says why and gives NULL, which calls for LDG_STATUS_BAD_INPUT.
 */
LdgDocument *ldg_command_open_level(const char *path);

/* Prints each line as a warning about that file. */
void ldg_command_warn(const char *path, char *const *lines);

/* Prints a warning for each picture that is missing, and for each fault of an animation. `path` is
 * the level's. */
void ldg_command_warn_of_assets(const char *path, const LdgDocument *document);

/* Prints an error, after "PATH: " unless `path` is NULL, and gives the status that it calls for. */
LdgStatus ldg_command_fail(const char *path, const GError *error);

/* Adds what would help to the end of an error's message. */
void ldg_command_advise(GError **error, const char *advice);

/* Prints what is wrong with the command line, and how to get help. */
LdgStatus ldg_command_misuse(const LdgCommand *command, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

#endif
