/* Works round a race in GTK's cache of icons. */
#ifndef LDG_ICON_GUARD_H
#define LDG_ICON_GUARD_H

/* GTK loads icons on threads, and may drop the last reference to one there. Its cache still lists
 * the icon until that is finalized, so a lookup in between takes a dead object. From this call on,
 * icons end only on the calling thread, which has to run the default main context. Call it once. */
void ldg_guard_icons(void);

#endif
