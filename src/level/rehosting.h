/* Finding other hosts for decals, which stay where they are. It is for following.c alone. */
#ifndef LDG_REHOSTING_H
#define LDG_REHOSTING_H

#include "edit.h"

/* For those whose hosts the edit's LdgItemChanges have removed, merged or split. Each takes an item
 * that it fell on, or what became of its host. With no host and no such item, it is removed. */
void ldg_rehost_bereft(LdgEdit *edit, const GArray *changes);

/* For those that were moved or pasted without their hosts. Each takes the item that it was put on,
 * and goes to that one's layer. */
void ldg_rehost_strays(LdgEdit *edit, LdgIds decals);

#endif
