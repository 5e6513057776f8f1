/* Libraries: levels in text form whose models, kinds, receivers and prefabs other levels share.
 *
 * A document holds a copy of each definition that its libraries have, marked with the library. Its
 * own definition of a name wins, then the library that the name came from before, then the first.
 * A level keeps some values of a receiver for itself: see overrides.h.
 * No level ever takes a definition out of a library, since others may need it. */
#ifndef LDG_LIBRARY_H
#define LDG_LIBRARY_H

#include "edit.h"

/* ---- Opening and saving ---- */

/* A document's libraries as they are on disk, read when they are first needed. */
typedef struct LdgLibrarySet LdgLibrarySet;

LdgLibrarySet *ldg_library_set_new(void);
void ldg_library_set_free(LdgLibrarySet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgLibrarySet, ldg_library_set_free)

/* An LdgSupplier, whose data is an LdgLibrarySet. A library that cannot be read leaves the
 * document's copies as they are. */
void ldg_library_set_supply(LdgDocument *document, LdgDefinitionType type, void *data);

/* For a document that has been supplied and checked: the same, with its copies of prefabs as their
 * libraries have them now. */
LdgDocument *ldg_library_set_update_copies(const LdgLibrarySet *set, const LdgDocument *document,
                                           GError **error);

/* The first reason why a library could not be read, or NULL. */
const char *ldg_library_set_get_fault(const LdgLibrarySet *set);

/* Reads the libraries, and gives a line for each one that cannot be read, and for each copy of a
 * definition that its library no longer has. */
GStrv ldg_document_list_library_faults(const LdgDocument *document);

/* Whether one of them, by its place in `libraries`, can be read. */
bool ldg_document_try_library(const LdgDocument *document, uint32_t library, GError **error);

/* What a level's file holds: of its libraries' definitions, only those that it uses, or has
 * values of its own in. */
LdgDocument *ldg_document_without_spares(const LdgDocument *document);

/* Without any definition that no item uses, its own too. */
LdgDocument *ldg_document_without_unused(const LdgDocument *document);

/* What tells the definitions that were edited in a level from those that it only took. Either may
 * be NULL; if both are, all count as edited. They have the level's folder. */
typedef struct {
    const LdgDocument *saved; /* the level as it was last opened or saved */
    const LdgDocument *seen;  /* what ldg_edit_refresh_libraries() has given since then */
} LdgLibraryBase;

/* Writes each definition that was edited to its library, and leaves the rest of that file alone. */
bool ldg_document_save_libraries(const LdgDocument *document, LdgLibraryBase base, GError **error);

/* Those that it would write to, as `libraries` has them. */
GStrv ldg_document_list_edited_libraries(const LdgDocument *document, LdgLibraryBase base);

/* Takes what the libraries have now, but for the definitions that were edited. Gives the next
 * base's `seen`. */
LdgDocument *ldg_edit_refresh_libraries(LdgEdit *edit, LdgLibraryBase base);

/* For work that outlives its base. The first gives one line that names the edited definitions. The
 * second makes from it a `saved` for an equal document, to go with an empty level as `seen`. */
char *ldg_document_note_edited(const LdgDocument *document, LdgLibraryBase base);
LdgDocument *ldg_document_recall_saved(const LdgDocument *document, const char *note);

/* ---- Edits. Paths are absolute, and a failure leaves the edit as it was ---- */

bool ldg_edit_use_library(LdgEdit *edit, const char *path, GError **error);

/* By its place in `libraries`. What the level uses of it becomes the level's own. */
void ldg_edit_drop_library(LdgEdit *edit, uint32_t library);

/* Writes the file at once, making it if need be. What a prefab's items need goes with it. It
 * refuses to replace another definition of the same name, unless the level already uses that
 * library. */
bool ldg_edit_move_to_library(LdgEdit *edit, LdgDefinitionType type, uint32_t index,
                              const char *path, GError **error);

/* Makes it the level's own. The library keeps its. */
void ldg_edit_take_from_library(LdgEdit *edit, LdgDefinitionType type, uint32_t index);

#endif
