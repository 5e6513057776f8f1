/* What the commands that import a map have in common. */
#ifndef LDG_IMPORTING_H
#define LDG_IMPORTING_H

#include "command.h"
#include "map_import.h"

typedef struct {
    char *level, *rules;
} LdgImportOptions;

void ldg_import_options_clear(LdgImportOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgImportOptions, ldg_import_options_clear)

GOptionEntry ldg_level_option(LdgImportOptions *options);
GOptionEntry ldg_rules_option(LdgImportOptions *options);

/* Prints its warnings. If it cannot, it says why and gives NULL. `remembered` may be NULL. */
LdgImport *ldg_command_import(const char *path, const LdgImportOptions *options,
                              const LdgMapRules *remembered);

/* As ldg_command_open_level(), but by those options, and it says what was guessed of a map. */
LdgDocument *ldg_command_open_by(const char *path, const LdgImportOptions *options);

/* Opens a level that has an origin, and gives its rules too; or says why not and gives NULL. */
LdgDocument *ldg_command_open_imported(const char *path, LdgMapRules **rules);

void ldg_command_tell_guesses(const LdgImport *import);

#endif
