/* Small levels to paint on. Lengths are in whole pixels. */
#ifndef LDG_TEST_PAINTED_H
#define LDG_TEST_PAINTED_H

#include "mockup.h"
#include "paint.h"

#define PX(x, y) ((LdgPoint){(LdgFixed)((x)*LDG_PIXEL), (LdgFixed)((y)*LDG_PIXEL)})

enum {
    SNOW,
    MUD,
    SAND,
    RECEIVER_COUNT
};

#define BARE LDG_NO_INDEX

/* As mockup_begin(), with those receivers. */
LdgEdit *painted_begin(const char *folder);

LdgId painted_add_box(LdgEdit *edit, int left, int top, int right, int bottom);

/* Gives it a stroke as a text file may have it, in its own space. */
void painted_type(LdgEdit *edit, LdgId id, uint32_t receiver, LdgPoint from, LdgPoint to,
                  int radius);

/* Over every item of the first layer. */
bool painted_brush(LdgEdit *edit, uint32_t receiver, LdgPoint from, LdgPoint to, int radius);
bool painted_erase(LdgEdit *edit, uint32_t receiver, LdgPoint from, LdgPoint to, int radius);

/* The receiver of the front item of the first layer whose face has that place. */
uint32_t painted_at(const LdgDocument *document, LdgPoint place);

const LdgStrokes *painted_strokes(const LdgEdit *edit, LdgId id);

LdgPoint painted_random_place(GRand *random, int extent);
LdgTransform painted_random_transform(GRand *random);

#endif
