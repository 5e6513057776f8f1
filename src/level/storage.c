#include "storage.h"

#include "binary_form.h"
#include "definition_art.h"
#include "document_check.h"
#include "files.h"
#include "level_limits.h"
#include "library.h"
#include "messages.h"
#include "paths.h"
#include "picture_paths.h"
#include "ready_pictures.h"
#include "text_form.h"
#include "wording.h"

LdgForm ldg_form_of_path(const char *path)
{
    if (ldg_path_has_ending(path, ".ldg"))
        return LDG_FORM_BINARY;
    return ldg_path_has_ending(path, ".ldg.json") ? LDG_FORM_TEXT : LDG_FORM_OTHER;
}

static bool check_ending(const char *path, GError **error)
{
    if (ldg_form_of_path(path) != LDG_FORM_OTHER)
        return true;
    ldg_refuse(error, _("a level's name has to end in .ldg or .ldg.json"));
    return ldg_blame_file(error, path);
}

static LdgDocument *load_text(GBytes *bytes, const char *path, const char *folder,
                              LdgLibrarySet *set, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GError) fault = NULL;
    LdgDocument *document =
        ldg_document_parse_supplied(bytes, name, folder, ldg_library_set_supply, set, &fault);
    if (!document && ldg_library_set_get_fault(set))
        ldg_refuse(error, _("%s (and a library cannot be read: %s)"), fault->message,
                   ldg_library_set_get_fault(set));
    else if (!document)
        g_propagate_error(error, g_steal_pointer(&fault));
    return document;
}

static LdgDocument *load_binary(GBytes *bytes, const char *folder, LdgLibrarySet *set,
                                GError **error)
{
    g_autoptr(LdgDocument) document = ldg_document_decode(bytes, folder, error);
    if (!document || document->libraries->len == 0)
        return g_steal_pointer(&document);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        ldg_library_set_supply(document, type, set);
    return ldg_document_check(document, NULL, error) ? g_steal_pointer(&document) : NULL;
}

LdgDocument *ldg_document_load(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes =
        check_ending(path, error) ? ldg_read_file(path, LDG_MAX_FILE_SIZE, error) : NULL;
    if (!bytes)
        return NULL;
    g_autofree char *folder = ldg_path_dup_folder(path);
    g_autoptr(LdgLibrarySet) set = ldg_library_set_new();
    bool is_text = ldg_form_of_path(path) == LDG_FORM_TEXT;
    g_autoptr(LdgDocument) read = is_text ? load_text(bytes, path, folder, set, error)
                                          : load_binary(bytes, folder, set, error);
    if (!read && is_text)
        return NULL;
    LdgDocument *document = read ? ldg_library_set_update_copies(set, read, error) : NULL;
    if (!document)
        ldg_blame_file(error, path);
    return document;
}

/* The document may have come from text, as a recovered one does, while the file that it replaces
 * holds the only copy of an animation. */
static void rescue_art(const LdgDocument *document, const char *path)
{
    g_autoptr(GBytes) bytes =
        ldg_document_lacks_art(document) ? ldg_read_file(path, LDG_MAX_FILE_SIZE, NULL) : NULL;
    g_autoptr(LdgDocument) saved =
        bytes ? ldg_document_decode(bytes, document->folder, NULL) : NULL;
    if (saved)
        ldg_document_inherit_art(document, saved);
}

static bool write_ready_pictures(const LdgDocument *document, GError **error)
{
    g_autoptr(GPtrArray) paths = ldg_document_list_pictures(document);
    for (uint32_t i = 0; i < paths->len; i++)
        if (!ldg_ready_picture_write(paths->pdata[i], document->folder, error))
            return false;
    return true;
}

bool ldg_document_save(const LdgDocument *document, const char *path, GError **error)
{
    if (!check_ending(path, error))
        return false;
    g_autofree char *folder = ldg_path_dup_folder(path);
    g_autoptr(LdgDocument) lean = ldg_document_without_spares(document);
    g_autoptr(LdgDocument) moved = ldg_document_rebase(lean, folder);
    if (ldg_form_of_path(path) == LDG_FORM_BINARY)
        rescue_art(moved, path);
    g_autoptr(GBytes) bytes = ldg_form_of_path(path) == LDG_FORM_TEXT
                                  ? ldg_document_print(moved, error)
                                  : ldg_document_encode(moved, error);
    /* The pictures go first, since a game may be waiting for the level. */
    if (!bytes || !write_ready_pictures(moved, error))
        return ldg_blame_file(error, path);
    return ldg_save_file(path, bytes, error);
}
