#include "library.h"

#include "definition_uses.h"
#include "files.h"
#include "level_limits.h"
#include "messages.h"
#include "overrides.h"
#include "paint_carry.h"
#include "paths.h"
#include "prefabs.h"
#include "storage.h"
#include "text_form.h"
#include "wording.h"

/* ---- Definitions by name ---- */

typedef struct {
    LdgDocument *document;
    GHashTable *places[LDG_DEFINITION_TYPE_COUNT]; /* a name to its place + 1 */
} Catalog;

static const LdgDefinition *definition_at(const LdgDocument *document, LdgDefinitionType type,
                                          uint32_t index)
{
    return g_ptr_array_index(ldg_document_definitions(document, type), index);
}

static uint32_t count_of(const LdgDocument *document, LdgDefinitionType type)
{
    return ldg_document_definitions(document, type)->len;
}

static void enter(Catalog *catalog, LdgDefinitionType type, uint32_t index)
{
    const char *name = definition_at(catalog->document, type, index)->name;
    g_hash_table_insert(catalog->places[type], g_strdup(name ? name : ""),
                        GUINT_TO_POINTER(index + 1));
}

static Catalog catalog_of(const LdgDocument *document)
{
    Catalog catalog = {.document = ldg_document_ref(document)};
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++) {
        catalog.places[type] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (uint32_t i = 0; i < count_of(document, type); i++)
            enter(&catalog, type, i);
    }
    return catalog;
}

static void clear_catalog(Catalog *catalog)
{
    ldg_document_unref(catalog->document);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        g_hash_table_unref(catalog->places[type]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Catalog, clear_catalog)

/* LDG_NO_INDEX if there is none. */
static uint32_t find(const Catalog *catalog, LdgDefinitionType type, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(catalog->places[type], name)) - 1;
}

/* Between two documents that have the same folder. */
typedef struct {
    const LdgDocument *from;
    Catalog *to;         /* its document is not shared */
    const char *library; /* what the copies are marked with */
} Transfer;

static uint32_t put(const Transfer *transfer, LdgDefinitionType type, uint32_t index);

static uint32_t put_if_missing(LdgDefinitionType type, uint32_t index, void *data)
{
    const Transfer *transfer = data;
    uint32_t place = find(transfer->to, type, definition_at(transfer->from, type, index)->name);
    return place != LDG_NO_INDEX ? place : put(transfer, type, index);
}

/* A level keeps its own values when it takes a receiver, and gives none of them to a library. */
static void settle_own_values(const Transfer *transfer, LdgReceiver *copy, uint32_t place)
{
    if (transfer->library)
        ldg_receiver_forget_inherited(copy);
    ldg_receiver_make_shared(copy);
    if (transfer->library && place != LDG_NO_INDEX)
        ldg_receiver_keep_own_values(copy, transfer->to->document->receivers->pdata[place]);
}

/* In the place of the one that has its name, if any. Gives that place. */
static uint32_t put(const Transfer *transfer, LdgDefinitionType type, uint32_t index)
{
    LdgDocument *document = transfer->to->document;
    LdgDefinition *copy =
        ldg_document_add_copy(document, type, definition_at(transfer->from, type, index));
    g_free(copy->library);
    copy->library = g_strdup(transfer->library);
    if (type == LDG_DEFINITION_PREFAB)
        ldg_item_list_map_uses(((LdgPrefab *)copy)->items, put_if_missing, (void *)transfer);

    uint32_t place = find(transfer->to, type, copy->name);
    if (type == LDG_DEFINITION_RECEIVER)
        settle_own_values(transfer, (LdgReceiver *)copy, place);
    if (place != LDG_NO_INDEX) {
        g_ptr_array_remove_index_fast(ldg_document_definitions(document, type), place);
        return place;
    }
    enter(transfer->to, type, count_of(document, type) - 1);
    return count_of(document, type) - 1;
}

/* Whether the catalog has one of that name, and the same in all that a library keeps. */
static bool has_equal(const Catalog *catalog, const LdgDocument *document, LdgDefinitionType type,
                      uint32_t index)
{
    uint32_t place = find(catalog, type, definition_at(document, type, index)->name);
    if (place == LDG_NO_INDEX)
        return false;
    if (definition_at(catalog->document, type, place) == definition_at(document, type, index) &&
        type != LDG_DEFINITION_PREFAB)
        return true;
    g_autofree char *ours = ldg_definition_print(document, type, index);
    g_autofree char *theirs = ldg_definition_print(catalog->document, type, place);
    return g_str_equal(ours, theirs);
}

static LdgDocument *copy_definitions(const LdgDocument *document)
{
    LdgDocument *copy = ldg_document_copy(document);
    g_ptr_array_set_size(copy->layers, 0);
    return copy;
}

/* ---- Files ---- */

static char *dup_file(const LdgDocument *document, const char *library)
{
    return g_canonicalize_filename(library, document->folder);
}

static bool check_name(const char *file, GError **error)
{
    if (ldg_form_of_path(file) == LDG_FORM_TEXT)
        return true;
    ldg_refuse(error, _("a library's name has to end in .ldg.json"));
    return ldg_blame_file(error, file);
}

/* With paths that start from `folder`. The libraries that it lists itself are not followed. */
static LdgDocument *read_library(const char *file, const char *folder, GError **error)
{
    g_autoptr(GBytes) bytes =
        check_name(file, error) ? ldg_read_file(file, LDG_MAX_FILE_SIZE, error) : NULL;
    if (!bytes)
        return NULL;
    g_autofree char *name = g_filename_display_name(file);
    g_autofree char *own_folder = ldg_path_dup_folder(file);
    g_autoptr(LdgDocument) library = ldg_document_parse(bytes, name, own_folder, error);
    return library ? ldg_document_rebase(library, folder) : NULL;
}

/* An empty one if there is no such file. One that cannot be read is never written over. */
static LdgDocument *read_to_change(const char *file, const char *folder, GError **error)
{
    if (g_file_test(file, G_FILE_TEST_EXISTS))
        return read_library(file, folder, error);
    return check_name(file, error) ? ldg_document_new(folder) : NULL;
}

/* ---- Taking from libraries ---- */

struct LdgLibrarySet {
    GPtrArray *libraries; /* LdgDocument, or NULL for one that cannot be read */
    GError *fault;
    LdgDocument *before; /* has the prefabs that the level's file had, and no layers; or NULL */
    GArray *sizes;       /* an LdgPoint for each model that the level's file had */
};

static void unref_unless_null(void *document)
{
    if (document)
        ldg_document_unref(document);
}

LdgLibrarySet *ldg_library_set_new(void)
{
    LdgLibrarySet *set = g_new0(LdgLibrarySet, 1);
    set->libraries = g_ptr_array_new_with_free_func(unref_unless_null);
    set->sizes = g_array_new(false, false, sizeof(LdgPoint));
    return set;
}

void ldg_library_set_free(LdgLibrarySet *set)
{
    g_ptr_array_unref(set->libraries);
    g_clear_pointer(&set->before, ldg_document_unref);
    g_array_unref(set->sizes);
    g_clear_error(&set->fault);
    g_free(set);
}

const char *ldg_library_set_get_fault(const LdgLibrarySet *set)
{
    return set->fault ? set->fault->message : NULL;
}

/* With `refresh`, it also replaces the copies that came from this library. */
static void take(const Transfer *transfer, LdgDefinitionType type, bool refresh)
{
    for (uint32_t i = 0; i < count_of(transfer->from, type); i++) {
        uint32_t place = find(transfer->to, type, definition_at(transfer->from, type, i)->name);
        if (place == LDG_NO_INDEX ||
            (refresh && g_strcmp0(definition_at(transfer->to->document, type, place)->library,
                                  transfer->library) == 0))
            put(transfer, type, i);
    }
}

static LdgPoint size_of(const LdgDocument *document, uint32_t model)
{
    return ((const LdgModel *)document->models->pdata[model])->size;
}

void ldg_library_set_supply(LdgDocument *document, LdgDefinitionType type, void *data)
{
    LdgLibrarySet *set = data;
    if (document->libraries->len == 0 || document->libraries->len > LDG_MAX_LIBRARIES)
        return;
    if (type == LDG_DEFINITION_PREFAB)
        set->before = copy_definitions(document);
    for (uint32_t i = 0; type == LDG_DEFINITION_MODEL && i < document->models->len; i++)
        g_array_append_vals(set->sizes, (LdgPoint[]){size_of(document, i)}, 1);
    g_auto(Catalog) catalog = catalog_of(document);
    for (uint32_t i = 0; i < document->libraries->len; i++) {
        const char *library = g_ptr_array_index(document->libraries, i);
        if (i == set->libraries->len) {
            g_autofree char *file = dup_file(document, library);
            g_ptr_array_add(set->libraries,
                            read_library(file, document->folder, set->fault ? NULL : &set->fault));
        }
        if (set->libraries->pdata[i])
            take(&(Transfer){set->libraries->pdata[i], &catalog, library}, type, true);
    }
}

LdgDocument *ldg_library_set_update_copies(const LdgLibrarySet *set, const LdgDocument *document,
                                           GError **error)
{
    if (!set->before)
        return ldg_document_ref(document);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    g_auto(Catalog) catalog = catalog_of(document);
    for (uint32_t i = 0; i < set->sizes->len; i++)
        ldg_edit_resize_own_paint(edit, i, g_array_index(set->sizes, LdgPoint, i),
                                  size_of(document, i));
    for (uint32_t i = 0; i < set->before->prefabs->len; i++) {
        const LdgPrefab *old = g_ptr_array_index(set->before->prefabs, i);
        if (old->library && !has_equal(&catalog, set->before, LDG_DEFINITION_PREFAB, i))
            ldg_edit_follow_prefab(edit, i, old->items);
    }
    return ldg_edit_finish(edit, error);
}

static bool is_from(const LdgDocument *document, LdgDefinitionType type, uint32_t index,
                    const char *library)
{
    return g_strcmp0(definition_at(document, type, index)->library, library) == 0;
}

static void list_orphans(GStrvBuilder *lines, const LdgDocument *document, const char *library,
                         const LdgDocument *on_disk)
{
    g_auto(Catalog) catalog = catalog_of(on_disk);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++) {
        for (uint32_t i = 0; i < count_of(document, type); i++) {
            const char *name = definition_at(document, type, i)->name;
            if (!is_from(document, type, i, library) || find(&catalog, type, name) != LDG_NO_INDEX)
                continue;
            g_autofree char *shown_library = ldg_printable(library), *shown = ldg_excerpt(name);
            g_autofree char *line = g_strdup_printf(
                _("the library \"%s\" no longer has \"%s\", so the level's copy stands in"),
                shown_library, shown);
            g_strv_builder_add(lines, line);
        }
    }
}

bool ldg_document_try_library(const LdgDocument *document, uint32_t library, GError **error)
{
    g_autofree char *file = dup_file(document, document->libraries->pdata[library]);
    g_autoptr(LdgDocument) on_disk = read_library(file, document->folder, error);
    return on_disk != NULL;
}

GStrv ldg_document_list_library_faults(const LdgDocument *document)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (uint32_t i = 0; i < document->libraries->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *file = dup_file(document, document->libraries->pdata[i]);
        g_autoptr(LdgDocument) on_disk = read_library(file, document->folder, &error);
        if (on_disk) {
            list_orphans(lines, document, document->libraries->pdata[i], on_disk);
            continue;
        }
        g_autofree char *line = g_strdup_printf(
            _("a library cannot be read, so the level's copy stands in: %s"), error->message);
        g_strv_builder_add(lines, line);
    }
    return g_strv_builder_end(lines);
}

static bool lists(const LdgDocument *document, const char *library)
{
    return g_ptr_array_find_with_equal_func(document->libraries, library, g_str_equal, NULL);
}

static void use(LdgEdit *edit, const char *library, const LdgDocument *on_disk)
{
    LdgDocument *document = ldg_edit_level(edit);
    if (!lists(document, library))
        g_ptr_array_add(document->libraries, g_strdup(library));
    g_auto(Catalog) catalog = catalog_of(document);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        take(&(Transfer){on_disk, &catalog, library}, type, false);
}

bool ldg_edit_use_library(LdgEdit *edit, const char *path, GError **error)
{
    const char *folder = ldg_edit_peek(edit)->folder;
    g_autofree char *library = ldg_path_rebase(path, folder, folder);
    g_autoptr(LdgDocument) on_disk = read_library(path, folder, error);
    if (on_disk)
        use(edit, library, on_disk);
    return on_disk != NULL;
}

void ldg_edit_take_from_library(LdgEdit *edit, LdgDefinitionType type, uint32_t index)
{
    LdgDefinition *definition = ldg_edit_definition(edit, type, index);
    g_clear_pointer(&definition->library, g_free);
    if (type == LDG_DEFINITION_RECEIVER)
        ldg_receiver_forget_inherited((LdgReceiver *)definition);
}

/* ---- Giving to libraries ---- */

typedef struct {
    LdgDefinitionType type;
    uint32_t index;
} Entry;

static uint32_t add_entry(LdgDefinitionType type, uint32_t index, void *entries)
{
    Entry entry = {type, index};
    g_array_append_val(entries, entry);
    return index;
}

/* A definition, after those of the level's own that it needs. Some may come twice. */
static GArray *list_with_needs(const LdgDocument *document, LdgDefinitionType type, uint32_t index)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    if (type == LDG_DEFINITION_PREFAB)
        ldg_item_list_map_uses(((LdgPrefab *)document->prefabs->pdata[index])->items, add_entry,
                               entries);
    for (uint32_t i = entries->len; i-- > 0;) {
        Entry need = g_array_index(entries, Entry, i);
        if (!is_from(document, need.type, need.index, NULL))
            g_array_remove_index_fast(entries, i);
    }
    add_entry(type, index, entries);
    return entries;
}

static bool check_room(const Catalog *library, const LdgDocument *document, Entry entry,
                       const char *file, GError **error)
{
    const char *name = definition_at(document, entry.type, entry.index)->name;
    if (find(library, entry.type, name) == LDG_NO_INDEX ||
        has_equal(library, document, entry.type, entry.index))
        return true;
    g_autofree char *shown = ldg_excerpt(name);
    ldg_refuse(error, _("the library already has another \"%s\"; rename this one first"), shown);
    return ldg_blame_file(error, file);
}

bool ldg_edit_move_to_library(LdgEdit *edit, LdgDefinitionType type, uint32_t index,
                              const char *path, GError **error)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    g_autoptr(LdgDocument) on_disk = read_to_change(path, document->folder, error);
    if (!on_disk)
        return false;
    g_autofree char *library = ldg_path_rebase(path, document->folder, document->folder);
    g_auto(Catalog) catalog = catalog_of(on_disk);
    g_autoptr(GArray) moved = list_with_needs(document, type, index);
    for (uint32_t i = 0; i < moved->len; i++) {
        Entry entry = g_array_index(moved, Entry, i);
        if (!lists(document, library) && !check_room(&catalog, document, entry, path, error))
            return false;
        put(&(Transfer){document, &catalog, NULL}, entry.type, entry.index);
    }
    if (!ldg_document_save(on_disk, path, error))
        return false;

    for (uint32_t i = 0; i < moved->len; i++) {
        Entry entry = g_array_index(moved, Entry, i);
        LdgDefinition *definition = ldg_edit_definition(edit, entry.type, entry.index);
        g_free(definition->library);
        definition->library = g_strdup(library);
    }
    use(edit, library, on_disk);
    return true;
}

/* ---- What was edited ---- */

typedef struct {
    Catalog saved, latest;
} Base;

static Base open_base(LdgLibraryBase base, const char *folder)
{
    g_autoptr(LdgDocument) saved =
        base.saved ? ldg_document_ref(base.saved) : ldg_document_new(folder);
    return (Base){catalog_of(saved), catalog_of(base.seen ? base.seen : saved)};
}

static void close_base(Base *base)
{
    clear_catalog(&base->saved);
    clear_catalog(&base->latest);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Base, close_base)

/* Undoing a refresh brings back the very definition that was saved, and is no edit of it. A level
 * copies a receiver to hide it or to give it a value of its own, so that one is compared. */
static bool is_edited(const Base *base, const LdgDocument *document, LdgDefinitionType type,
                      uint32_t index)
{
    const LdgDefinition *definition = definition_at(document, type, index);
    uint32_t place = find(&base->saved, type, definition->name);
    if (place != LDG_NO_INDEX && definition_at(base->saved.document, type, place) == definition)
        return false;
    if (type == LDG_DEFINITION_RECEIVER && has_equal(&base->saved, document, type, index))
        return false;
    return !has_equal(&base->latest, document, type, index);
}

static GArray *list_edited(const LdgDocument *document, const char *library, const Base *base)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        for (uint32_t i = 0; i < count_of(document, type); i++)
            if (is_from(document, type, i, library) && is_edited(base, document, type, i))
                add_entry(type, i, entries);
    return entries;
}

GStrv ldg_document_list_edited_libraries(const LdgDocument *document, LdgLibraryBase base)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    if (document->libraries->len == 0)
        return g_strv_builder_end(paths);
    g_auto(Base) known = open_base(base, document->folder);
    for (uint32_t i = 0; i < document->libraries->len; i++) {
        g_autoptr(GArray) edited = list_edited(document, document->libraries->pdata[i], &known);
        if (edited->len > 0)
            g_strv_builder_add(paths, document->libraries->pdata[i]);
    }
    return g_strv_builder_end(paths);
}

static char *dup_word(const LdgDocument *document, LdgDefinitionType type, uint32_t index)
{
    g_autofree char *name =
        g_uri_escape_string(definition_at(document, type, index)->name, NULL, FALSE);
    return g_strdup_printf("%d:%s", (int)type, name);
}

char *ldg_document_note_edited(const LdgDocument *document, LdgLibraryBase base)
{
    if (document->libraries->len == 0)
        return g_strdup("");
    g_auto(Base) known = open_base(base, document->folder);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        for (uint32_t i = 0; i < count_of(document, type); i++)
            if (!is_from(document, type, i, NULL) && is_edited(&known, document, type, i))
                g_ptr_array_add(words, dup_word(document, type, i));
    g_ptr_array_add(words, NULL);
    return g_strjoinv(" ", (char **)words->pdata);
}

LdgDocument *ldg_document_recall_saved(const LdgDocument *document, const char *note)
{
    g_auto(GStrv) words = g_strsplit(note, " ", -1);
    LdgDocument *saved = copy_definitions(document);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++) {
        for (uint32_t i = 0; i < count_of(document, type); i++) {
            g_autofree char *word = dup_word(document, type, i);
            if (g_strv_contains((const char *const *)words, word))
                ldg_document_detach_definition(saved, type, i);
        }
    }
    return saved;
}

static bool save_library(const LdgDocument *document, const char *library, const Base *base,
                         GError **error)
{
    g_autoptr(GArray) changed = list_edited(document, library, base);
    if (changed->len == 0)
        return true;
    g_autofree char *file = dup_file(document, library);
    g_autoptr(LdgDocument) on_disk = read_to_change(file, document->folder, error);
    if (!on_disk)
        return false;
    g_auto(Catalog) catalog = catalog_of(on_disk);
    bool differs = false;
    for (uint32_t i = 0; i < changed->len; i++) {
        Entry entry = g_array_index(changed, Entry, i);
        if (has_equal(&catalog, document, entry.type, entry.index))
            continue;
        put(&(Transfer){document, &catalog, NULL}, entry.type, entry.index);
        differs = true;
    }
    return !differs || ldg_document_save(on_disk, file, error);
}

bool ldg_document_save_libraries(const LdgDocument *document, LdgLibraryBase base, GError **error)
{
    if (document->libraries->len == 0)
        return true;
    g_auto(Base) known = open_base(base, document->folder);
    for (uint32_t i = 0; i < document->libraries->len; i++)
        if (!save_library(document, document->libraries->pdata[i], &known, error))
            return false;
    return true;
}

/* The document's definitions in their places, as the libraries have them, and then any new ones. */
static LdgDocument *read_afresh(const LdgDocument *document)
{
    LdgDocument *fresh = copy_definitions(document);
    g_autoptr(LdgLibrarySet) set = ldg_library_set_new();
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        ldg_library_set_supply(fresh, type, set);
    return fresh;
}

LdgDocument *ldg_edit_refresh_libraries(LdgEdit *edit, LdgLibraryBase base)
{
    g_autoptr(LdgDocument) old = copy_definitions(ldg_edit_peek(edit));
    LdgDocument *fresh = read_afresh(old);
    g_auto(Catalog) catalog = catalog_of(fresh);
    g_auto(Base) known = open_base(base, old->folder);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++) {
        for (uint32_t i = 0; i < count_of(fresh, type); i++) {
            bool is_new = i >= count_of(old, type);
            if (!is_new && (has_equal(&catalog, old, type, i) || is_edited(&known, old, type, i)))
                continue;
            LdgDocument *draft = ldg_edit_level(edit);
            ldg_document_add_copy(draft, type, definition_at(fresh, type, i));
            if (is_new)
                continue;
            g_ptr_array_remove_index_fast(ldg_document_definitions(draft, type), i);
            if (type == LDG_DEFINITION_MODEL)
                ldg_edit_resize_own_paint(edit, i, size_of(old, i), size_of(fresh, i));
            if (type == LDG_DEFINITION_PREFAB)
                ldg_edit_follow_prefab(edit, i, ((LdgPrefab *)old->prefabs->pdata[i])->items);
        }
    }
    return fresh;
}
