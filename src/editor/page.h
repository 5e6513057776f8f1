/* All that shows of one open level: the tools, the canvas, the sidebars and the bars below. */
#ifndef LDG_PAGE_H
#define LDG_PAGE_H

#include "auditor.h"
#include "exporter.h"
#include "file_watch.h"
#include "navigation.h"
#include "play_view.h"
#include "recovery.h"
#include "timeline.h"

#include <adwaita.h>

#define LDG_TYPE_PAGE (ldg_page_get_type())
G_DECLARE_FINAL_TYPE(LdgPage, ldg_page, LDG, PAGE, AdwBin)

/* `recovery` is the one that the session was restored from, or NULL. */
LdgPage *ldg_page_new(LdgSession *session, LdgRecovery *recovery);

/* Ends its tool and all work on its level, before it goes. */
void ldg_page_stop(LdgPage *self);

LdgSession *ldg_page_get_session(LdgPage *self);
LdgPlayback *ldg_page_get_playback(LdgPage *self);
LdgCanvas *ldg_page_get_canvas(LdgPage *self);
LdgTimeline *ldg_page_get_timeline(LdgPage *self);
LdgBench *ldg_page_get_bench(LdgPage *self);
LdgNavigation *ldg_page_get_navigation(LdgPage *self);
LdgFileWatch *ldg_page_get_watch(LdgPage *self);
LdgRecovery *ldg_page_get_recovery(LdgPage *self);
LdgAuditor *ldg_page_get_auditor(LdgPage *self);
LdgExporter *ldg_page_get_exporter(LdgPage *self);

/* What it shows in the place of all that, during a playtest; otherwise NULL. The page emits
 * "view-changed" as that comes and goes. */
LdgPlayView *ldg_page_get_play_view(LdgPage *self);

/* Gives the keyboard to the canvas that shows. */
void ldg_page_focus_canvas(LdgPage *self);

/* Shows a menu at a point of the canvas. */
void ldg_page_pop_up(LdgPage *self, GMenuModel *menu, LdgVector point);

void ldg_page_show_sidebars(LdgPage *self, bool sidebar, bool inspector);

/* Their list takes the place of the sidebar's panel, which comes back afterwards. The page emits
 * "panel-changed" when that may have happened. */
void ldg_page_show_problems(LdgPage *self, bool show);
bool ldg_page_shows_problems(LdgPage *self);

/* Shows plain text for a moment, in the place of the last such text. */
void ldg_page_announce(LdgPage *self, const char *text);

#endif
