/* Keeps the edge strips in a layer's cutouts true while the solids that bury them come and go. */
#ifndef LDG_REBURIAL_H
#define LDG_REBURIAL_H

#include "cutout_tree.h"

typedef struct LdgReburial LdgReburial;

LdgReburial *ldg_reburial_new(void);
void ldg_reburial_free(LdgReburial *reburial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgReburial, ldg_reburial_free)

/* For each item whose cutout was added or removed. */
void ldg_reburial_note(LdgReburial *reburial, const LdgItem *item, LdgBox bounds);

/* Replaces the cutouts near those whose strips are now different. */
void ldg_reburial_apply(const LdgReburial *reburial, LdgCutoutTree **tree,
                        const LdgDocument *document, LdgPictures *pictures);

#endif
