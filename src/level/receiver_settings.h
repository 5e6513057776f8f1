/* What a form can change of a receiver: each field of its tables in fields.h. */
#ifndef LDG_RECEIVER_SETTINGS_H
#define LDG_RECEIVER_SETTINGS_H

#include "settings.h"

/* LdgSettings, with keys such as "receiver.tint", "puff.count" and "coat.depth". */
GArray *ldg_receiver_settings_list(void);

/* One that shapes a puff or a coat applies only while there is one. */
LdgReading ldg_receiver_read(const LdgReceiver *receiver, const LdgSetting *setting);

/* As ldg_edit_set(). In a library's receiver, what overrides.h lists becomes the level's own. A
 * coat's texture brings its own size. */
bool ldg_edit_set_in_receiver(LdgEdit *edit, uint32_t receiver, const LdgSetting *setting, int part,
                              LdgSettingValue value, GError **error);

/* Goes back to the library's value. */
void ldg_edit_reset_in_receiver(LdgEdit *edit, uint32_t receiver, const LdgSetting *setting);

#endif
