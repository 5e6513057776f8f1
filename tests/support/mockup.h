/* Small levels for the tests of edits. Lengths are in whole pixels. */
#ifndef LDG_TEST_MOCKUP_H
#define LDG_TEST_MOCKUP_H

#include "edit.h"

#define MOCKUP_IDS(...)                                                                            \
    ((LdgIds){(const LdgId[]){__VA_ARGS__}, sizeof((LdgId[]){__VA_ARGS__}) / sizeof(LdgId)})

/* Of a level with two empty layers, the model "crate" of 20 by 10, and the kind "guard". */
LdgEdit *mockup_begin(const char *folder);

/* To the front of the first layer. A polygon is a triangle, and an object is a crate. */
LdgId mockup_add(LdgEdit *edit, LdgItemType type, int x, int y);

/* Asserts that the edit is sound, and begins the next in its place. Lends the result. */
const LdgDocument *mockup_step(LdgEdit **edit);

const LdgItem *mockup_item(const LdgEdit *edit, LdgId id);
void mockup_send_via(LdgEdit *edit, LdgId character, LdgIds markers);

void mockup_assert_at(const LdgEdit *edit, LdgId id, int x, int y);
void mockup_assert_order(const LdgEdit *edit, uint32_t layer, LdgIds items);

#endif
