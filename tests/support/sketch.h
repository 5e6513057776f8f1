/* Small levels for the tests of edits. Lengths are in whole pixels. */
#ifndef LDG_TEST_SKETCH_H
#define LDG_TEST_SKETCH_H

#include "edit.h"

#define SKETCH_IDS(...)                                                                            \
    ((LdgIds){(const LdgId[]){__VA_ARGS__}, sizeof((LdgId[]){__VA_ARGS__}) / sizeof(LdgId)})

/* Of a level with two empty layers, the model "crate" of 20 by 10, and the kind "guard". */
LdgEdit *sketch_begin(const char *folder);

/* To the front of the first layer. A polygon is a triangle, and an object is a crate. */
LdgId sketch_add(LdgEdit *edit, LdgItemType type, int x, int y);

/* Asserts that the edit is sound, and begins the next in its place. Lends the result. */
const LdgDocument *sketch_step(LdgEdit **edit);

const LdgItem *sketch_item(const LdgEdit *edit, LdgId id);
void sketch_send_via(LdgEdit *edit, LdgId character, LdgIds markers);

void sketch_assert_at(const LdgEdit *edit, LdgId id, int x, int y);
void sketch_assert_order(const LdgEdit *edit, uint32_t layer, LdgIds items);

#endif
