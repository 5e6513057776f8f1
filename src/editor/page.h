/* All that shows of one open level: the tools, the canvas, the sidebars and the bars below. */
#ifndef LDG_PAGE_H
#define LDG_PAGE_H

#include "navigation.h"

#include <adwaita.h>

#define LDG_TYPE_PAGE (ldg_page_get_type())
G_DECLARE_FINAL_TYPE(LdgPage, ldg_page, LDG, PAGE, AdwBin)

LdgPage *ldg_page_new(LdgSession *session);

LdgSession *ldg_page_get_session(LdgPage *self);
LdgPlayback *ldg_page_get_playback(LdgPage *self);
LdgCanvas *ldg_page_get_canvas(LdgPage *self);
LdgBench *ldg_page_get_bench(LdgPage *self);
LdgNavigation *ldg_page_get_navigation(LdgPage *self);

void ldg_page_show_sidebars(LdgPage *self, bool sidebar, bool inspector);

/* Shows plain text for a moment, in the place of the last such text. */
void ldg_page_announce(LdgPage *self, const char *text);

#endif
