#include "storage.h"

#include "binary_form.h"
#include "files.h"
#include "level_limits.h"
#include "messages.h"
#include "paths.h"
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

LdgDocument *ldg_document_load(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes =
        check_ending(path, error) ? ldg_read_file(path, LDG_MAX_FILE_SIZE, error) : NULL;
    if (!bytes)
        return NULL;
    g_autofree char *folder = ldg_path_dup_folder(path);
    if (ldg_form_of_path(path) == LDG_FORM_TEXT) {
        g_autofree char *name = g_filename_display_name(path);
        return ldg_document_parse(bytes, name, folder, error);
    }
    LdgDocument *document = ldg_document_decode(bytes, folder, error);
    if (!document)
        ldg_blame_file(error, path);
    return document;
}

bool ldg_document_save(const LdgDocument *document, const char *path, GError **error)
{
    if (!check_ending(path, error))
        return false;
    g_autofree char *folder = ldg_path_dup_folder(path);
    g_autoptr(LdgDocument) moved = ldg_document_rebase(document, folder);
    g_autoptr(GBytes) bytes = ldg_form_of_path(path) == LDG_FORM_TEXT
                                  ? ldg_document_print(moved, error)
                                  : ldg_document_encode(moved, error);
    return bytes ? ldg_save_file(path, bytes, error) : ldg_blame_file(error, path);
}
