/* All that shows of one open level: the canvas, the sidebar and the playback bar. */
#ifndef LDG_PAGE_H
#define LDG_PAGE_H

#include "canvas.h"

#include <adwaita.h>

#define LDG_TYPE_PAGE (ldg_page_get_type())
G_DECLARE_FINAL_TYPE(LdgPage, ldg_page, LDG, PAGE, AdwBin)

LdgPage *ldg_page_new(LdgSession *session);

LdgSession *ldg_page_get_session(LdgPage *self);
LdgPlayback *ldg_page_get_playback(LdgPage *self);
LdgCanvas *ldg_page_get_canvas(LdgPage *self);

void ldg_page_show_sidebar(LdgPage *self, bool shown);

/* Shows plain text for a moment, in the place of the last such text. */
void ldg_page_announce(LdgPage *self, const char *text);

#endif
