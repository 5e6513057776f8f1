/* Imports Tiled's maps and LDtk's projects, for the first time or again. It reads a map
 * (maps/map.h), guesses its rules (maps/rules.h), and builds a level by them (maps/build.h). */
#ifndef LDG_MAP_IMPORT_H
#define LDG_MAP_IMPORT_H

#include "maps/build.h"
#include "progress.h"

/* Whether it has the ending of one. A .json has to have the keys of one too. */
bool ldg_is_map_file(const char *path);

/* `rules` may be NULL, and only pick a level of an LDtk project. Every error begins with a file's
 * name. */
LdgMap *ldg_map_read(const char *path, const LdgMapRules *rules, GError **error);

typedef struct {
    LdgMap *map;
    LdgMapRules *rules; /* of every subject */
    LdgDocument *document;
    GPtrArray *warnings; /* char *: translated lines */
} LdgImport;

void ldg_import_free(LdgImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgImport, ldg_import_free)

/* What either set of rules leaves out is guessed, and either may be NULL. `wished` comes before
 * `remembered`, and gives a warning for each subject that the map lacks. */
LdgImport *ldg_import_map(const char *path, const LdgMapRules *remembered,
                          const LdgMapRules *wished, GError **error);

/* The same for a map that is read already, by rules that have every subject of it. */
LdgImport *ldg_import_by_rules(const LdgMap *map, const LdgMapRules *rules, GError **error);

/* Of a level that has an origin: its map's absolute path, and its rules. */
char *ldg_origin_dup_file(const LdgDocument *document);
LdgMapRules *ldg_origin_dup_rules(const LdgDocument *document, GError **error);

/* A translated line for each character that cannot start where it is, or walk the stops that it
 * has. It searches, and so gives NULL only when cancelled or out of memory. */
GStrv ldg_document_list_unwalkable(const LdgDocument *document, const LdgProgress *progress,
                                   GError **error);

#endif
