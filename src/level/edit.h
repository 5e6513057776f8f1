/* A change to a document, in the making. It works on a copy that shares all that it does not touch,
 * so its cost goes with the change and not with the level. Whatever the window can do to a level is
 * a function that takes one of these, and any number of them make one step to undo.
 *
 * Ids and indices that are passed in have to exist. */
#ifndef LDG_EDIT_H
#define LDG_EDIT_H

#include "document_private.h"
#include "pictures.h"

typedef struct LdgEdit LdgEdit;

/* Ids of items, lent. */
typedef struct {
    const LdgId *ids;
    uint32_t count;
} LdgIds;

/* Of a GArray of LdgId. */
static inline LdgIds ldg_ids_of(const GArray *ids)
{
    return (LdgIds){(const LdgId *)(const void *)ids->data, ids->len};
}

LdgEdit *ldg_edit_begin(const LdgDocument *document);
void ldg_edit_free(LdgEdit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgEdit, ldg_edit_free)

/* The document as it stands. It is lent until the next change, and must not be kept. */
const LdgDocument *ldg_edit_peek(const LdgEdit *edit);

/* The document that it began with. */
const LdgDocument *ldg_edit_get_base(const LdgEdit *edit);

/* Brings decals up to date with their hosts, as described below. Then it checks what was touched,
 * and gives a document that can be saved: the first one itself, if nothing was touched. The edit
 * can then only be freed. */
LdgDocument *ldg_edit_finish(LdgEdit *edit, GError **error);

/* For an item, a layer or a group. They count up under a prefix that is random for each run of the
 * program, so that two branches of one level never collide. */
LdgId ldg_edit_new_id(LdgEdit *edit);

/* ---- Items ----
 * Here and below, a pointer that is not const is to the edit's own copy, for the caller to change
 * until the edit is finished. Its strings and arrays come from g_malloc(). Its id must stay. */

typedef struct {
    uint32_t layer, index;
} LdgLocation;

/* NULL if there is none. It does not look at every item. `location` may be NULL. */
const LdgItem *ldg_document_locate(const LdgDocument *document, LdgId id, LdgLocation *location);

typedef struct {
    const LdgItem *item; /* lent */
    LdgLocation location;
} LdgLocatedItem;

/* LdgLocatedItems from back to front, each once. Ids that the document lacks are left out. */
GArray *ldg_document_locate_all(const LdgDocument *document, LdgIds items);

LdgItem *ldg_edit_item(LdgEdit *edit, LdgId id);

/* Whether it is this edit that added the item. */
bool ldg_edit_has_added(const LdgEdit *edit, LdgId id);

/* Takes over `item`, and gives it a new id unless it has one. LDG_NO_INDEX puts it in front. */
LdgId ldg_edit_add_item(LdgEdit *edit, LdgLocation location, LdgItem *item);

/* Takes over `item`, in the place of the one that has its id and its type. */
void ldg_edit_replace_item(LdgEdit *edit, LdgItem *item);

/* Also takes them out of every list of references. */
void ldg_edit_remove_items(LdgEdit *edit, LdgIds items);

/* Keeps their order, and puts them before what is at `location` now. */
void ldg_edit_move_items(LdgEdit *edit, LdgIds items, LdgLocation location);

/* ---- Decals ----
 * When an edit finishes, each decal has gone wherever its host went, in the world and among the
 * layers, unless the edit has moved it too. One that was moved alone has taken the item that it now
 * lies on as its host. One whose host is gone has taken another that it fell on, or is gone too. */

/* Has them follow now: between two motions, or to read where they are. */
void ldg_edit_catch_up_decals(LdgEdit *edit);

/* Has a decal take a host as if it had been moved to where it is. */
void ldg_edit_rehost(LdgEdit *edit, LdgId decal);

/* What makes it quick to find hosts. Without one, that looks at every item and reads files. */
typedef struct {
    /* Adds the LdgIds of at least the base's items whose bounds meet `box`. */
    void (*find)(void *data, LdgBox box, GArray *ids);
    void *data;
    LdgPictures *pictures; /* lent: those of the document's folder */
} LdgFinder;

void ldg_edit_set_finder(LdgEdit *edit, LdgFinder finder);
LdgFinder ldg_edit_get_finder(const LdgEdit *edit);

/* ---- Layers, by their places ---- */

LdgDocumentLayer *ldg_edit_layer(LdgEdit *edit, uint32_t layer);
LdgDocumentLayer *ldg_edit_add_layer(LdgEdit *edit, uint32_t at, const char *name);
void ldg_edit_remove_layer(LdgEdit *edit, uint32_t layer);
void ldg_edit_move_layer(LdgEdit *edit, uint32_t from, uint32_t to);

/* LDG_NO_INDEX if there is none. */
uint32_t ldg_document_find_layer(const LdgDocument *document, LdgId id);

/* ---- Definitions, by their places ----
 * A new one goes last, with a number if its name is taken. */

LdgModel *ldg_edit_model(LdgEdit *edit, uint32_t model);
LdgKind *ldg_edit_kind(LdgEdit *edit, uint32_t kind);
uint32_t ldg_edit_add_model(LdgEdit *edit, const char *name);
uint32_t ldg_edit_add_kind(LdgEdit *edit, const char *name);

/* Each removes the items that use it, too. A marker stays, and no longer changes the kind. */
void ldg_edit_remove_model(LdgEdit *edit, uint32_t model);
void ldg_edit_remove_kind(LdgEdit *edit, uint32_t kind);

/* The same for any type. Removing a prefab leaves its copies as ordinary groups; nothing may use a
 * receiver that is removed: see receiver_edits.h. The definition to add is copied, and may be
 * another document's. */
void *ldg_edit_definition(LdgEdit *edit, LdgDefinitionType type, uint32_t index);
uint32_t ldg_edit_add_definition(LdgEdit *edit, LdgDefinitionType type, const void *definition);
void ldg_edit_remove_definition(LdgEdit *edit, LdgDefinitionType type, uint32_t index);

/* With a number, if another has the name. */
void ldg_edit_rename_definition(LdgEdit *edit, LdgDefinitionType type, uint32_t index,
                                const char *name);

/* For the level's own fields, such as its name and its background. */
LdgDocument *ldg_edit_level(LdgEdit *edit);

#endif
