/* A map whose rules are being settled, with the level that they would make. A thread makes that
 * anew after each change. It emits "changed" when it starts or ends one, and "reread" when it has
 * another map and other rules. */
#ifndef LDG_IMPORT_DRAFT_H
#define LDG_IMPORT_DRAFT_H

#include "map_import.h"
#include "sketch.h"

#include <gio/gio.h>

#define LDG_TYPE_IMPORT_DRAFT (ldg_import_draft_get_type())
G_DECLARE_FINAL_TYPE(LdgImportDraft, ldg_import_draft, LDG, IMPORT_DRAFT, GObject)

/* Reads the map on a thread. `remembered` may be NULL. Rules that make no level are no failure
 * here, since they can be changed. */
void ldg_import_draft_open_async(const char *path, const LdgMapRules *remembered,
                                 GCancellable *cancellable, GAsyncReadyCallback callback,
                                 void *data);
LdgImportDraft *ldg_import_draft_open_finish(GAsyncResult *result, GError **error);

/* Both are lent until "reread". Whoever changes the rules, or their level, says so. */
const LdgMap *ldg_import_draft_get_map(LdgImportDraft *self);
LdgMapRules *ldg_import_draft_get_rules(LdgImportDraft *self);
void ldg_import_draft_note_change(LdgImportDraft *self);

/* What the latest rules made, all lent until "changed". */
typedef struct {
    LdgSketch *sketch; /* NULL at first, and with an error */
    GError *error;
    GPtrArray *warnings; /* translated lines */
    bool is_current;
} LdgImportOutcome;

const LdgImportOutcome *ldg_import_draft_get_outcome(LdgImportDraft *self);

#endif
