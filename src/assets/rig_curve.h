/* The value of an authored curve at any time. */
#ifndef LDG_RIG_CURVE_H
#define LDG_RIG_CURVE_H

#include "rig.h"

/* `time` is from 0 to the clip's duration, and does not wrap. Where the curve jumps, this is the
 * value from then on. */
double ldg_rig_curve_value(const LdgRigClip *clip, const LdgRigCurve *curve, double time);

/* The value that it comes to `time` with, which differs only where it jumps. */
double ldg_rig_curve_value_before(const LdgRigClip *clip, const LdgRigCurve *curve, double time);

/* That key, with the handles that LDG_EASE_SMOOTH gives it. */
LdgKey ldg_rig_curve_smooth_key(const LdgRigClip *clip, const LdgRigCurve *curve, guint index);

#endif
