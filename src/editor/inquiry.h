/* Asks "why not?" on a thread: first for the explanation, and then for the change that would do. A
 * newer question cancels both. It emits "changed" when either arrives. */
#ifndef LDG_INQUIRY_H
#define LDG_INQUIRY_H

#include "explanation.h"

#define LDG_TYPE_INQUIRY (ldg_inquiry_get_type())
G_DECLARE_FINAL_TYPE(LdgInquiry, ldg_inquiry, LDG, INQUIRY, GObject)

LdgInquiry *ldg_inquiry_new(void);

/* For a survey that is NULL or has no reach, it ends all work and forgets the answer. */
void ldg_inquiry_ask(LdgInquiry *self, const LdgSurvey *survey, LdgPoint point);

/* The latest, which answers an earlier question until the next arrives; or NULL. */
const LdgExplanation *ldg_inquiry_get_explanation(LdgInquiry *self);

/* For the latest question. NULL until it is known, and if nothing needs a remedy. */
const LdgRemedy *ldg_inquiry_get_remedy(LdgInquiry *self);

#endif
