/* What an LdgAnimation is: a view on verified rows, which someone else owns. */
#ifndef LDG_ANIMATION_H
#define LDG_ANIMATION_H

#include "ledgework_pose.h"
#include "network_rows.h"
#include "rig_rows.h"

struct LdgAnimation {
    LdgRigRows rig;             /* its head says how it is fitted to a body */
    const LdgPicture *pictures; /* the head's `picture_count` */
    LdgNetworkRows network;     /* all zeros for none */
};

#endif
