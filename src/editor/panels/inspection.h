/* All that the inspector shows of a selection, or of the level if nothing is selected. It holds
 * what it reads, so a large one can be read on a thread. */
#ifndef LDG_INSPECTION_H
#define LDG_INSPECTION_H

#include "editing.h"
#include "property_edits.h"
#include "references.h"
#include "setting_labels.h"
#include "settings.h"

/* A list of links that items have built in. Its texts are marked with N_(). */
typedef struct {
    LdgSection section;
    const char *label, *tip;
} LdgItemLinkList;

/* By LdgReferenceList. */
extern const LdgItemLinkList ldg_link_lists[LDG_LIST_COUNT];

typedef struct {
    LdgDocument *document;
    GArray *ids, *settings;

    /* Once it is read: */
    LdgReading *readings; /* one for each setting */
    GPtrArray *properties;
    GArray *markers;                    /* the LdgIds of those among them */
    LdgProperty *links[LDG_LIST_COUNT]; /* NULL where no item has that list */
    const char *notes[LDG_LIST_COUNT];  /* translated, or NULL */
} LdgInspection;

LdgInspection *ldg_inspection_new(LdgSession *session, GArray *settings);
void ldg_inspection_read(LdgInspection *inspection);
void ldg_inspection_free(void *data);

/* Whose properties show for these LdgIds, which it borrows. */
LdgOwner ldg_inspected_owner(const GArray *ids);

#endif
