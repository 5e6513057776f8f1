/* A level with a guard in it, whose patrol a test tweaks. */
#ifndef LDG_TEST_GARRISON_H
#define LDG_TEST_GARRISON_H

#include "patrol_edits.h"
#include "stage.h"

/* The stage's outlines in one layer, and the kind "guard", which has its movement. */
LdgDocument *garrison_document(const Stage *stage);

/* These lend the item, which the test may change until the document is shared. */
LdgItem *garrison_add_guard(LdgDocument *document, uint32_t kind, LdgPoint place);
LdgItem *garrison_add_marker(LdgDocument *document, const char *name, LdgBox area);

void garrison_append_id(LdgId **ids, uint32_t *count, LdgId id);

typedef struct {
    LdgSurvey *survey;
    LdgItem *guard; /* a copy of its own, whose patrol the test may change */
    LdgTweakNote note;
    GError *error; /* of the last tweak */
} Garrison;

Garrison *garrison_new(const LdgDocument *document, LdgId guard);
void garrison_free(Garrison *garrison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Garrison, garrison_free)

static inline LdgPatrol *garrison_patrol(const Garrison *garrison)
{
    return &garrison->guard->character->patrol;
}

/* If it succeeds, asserts that the lap is current, and takes the guard and its survey on. */
bool garrison_try(Garrison *garrison, LdgTweak tweak);

/* Asserts that it does, and lends the lap. */
const LdgLap *garrison_do(Garrison *garrison, LdgTweak tweak);

/* LdgFrames. */
GArray *garrison_track(const Garrison *garrison);

#endif
