/* What columns hold: a type, the least and the most, and the default. Hundreds of columns share
 * these few, which keeps the library small. This is a part of schema.c. */
#ifndef LDG_COLUMN_RANGES_H
#define LDG_COLUMN_RANGES_H

#include "level_limits.h"
#include "movement.h"
#include "sequence.h"
#include "shape.h"
#include "tiling.h"

#define PX(pixels) ((pixels)*LDG_PIXEL)
#define HOUR (3600 * 1000)
#define MOST_FACTOR (20000 * LDG_SCALE_ONE)

/* A face is grown by the body, so it may end beyond the world. */
#define GROWN_EXTENT (LDG_WORLD_EXTENT + PX(10000))

#define RANGES(X)                                                                                  \
    X(ANY, NUMBER, -INT32_MAX, INT32_MAX, 0)                                                       \
    X(I32, NUMBER, INT32_MIN, INT32_MAX, 0)                                                        \
    X(U32, NUMBER, 0, UINT32_MAX, 0)                                                               \
    X(U16, NUMBER, 0, UINT16_MAX, 0)                                                               \
    X(U8, NUMBER, 0, UINT8_MAX, 0)                                                                 \
    X(SWITCH, NUMBER, 0, 1, 0)                                                                     \
    X(SWITCH_ON, NUMBER, 0, 1, 1)                                                                  \
    X(ID, ID, 0, 0, 0)                                                                             \
    X(STRING, TEXT, 0, LDG_MAX_STRING_LENGTH, 0)                                                   \
    X(PATH, TEXT, 0, LDG_MAX_PATH_LENGTH, 0)                                                       \
    X(LONG_TEXT, TEXT, 0, LDG_MAX_FILE_SIZE, 0)                                                    \
    X(PLACE, NUMBER, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT, 0)                                       \
    X(GROWN, NUMBER, -GROWN_EXTENT, GROWN_EXTENT, 0)                                               \
    X(LENGTH, NUMBER, 0, LDG_WORLD_EXTENT, 0)                                                      \
    X(REPEAT, NUMBER, 1, LDG_WORLD_EXTENT, PX(128))                                                \
    X(ANGLE, NUMBER, -360000 * LDG_DEGREE, 360000 * LDG_DEGREE, 0)                                 \
    X(SCALE, NUMBER, -MOST_FACTOR, MOST_FACTOR, LDG_SCALE_ONE)                                     \
    X(FACTOR, NUMBER, -MOST_FACTOR, MOST_FACTOR, 0)                                                \
    X(FRACTION, NUMBER, 0, LDG_SCALE_ONE, LDG_SCALE_ONE)                                           \
    X(NO_FRACTION, NUMBER, 0, LDG_SCALE_ONE, 0)                                                    \
    X(CLEAR, NUMBER, 0, UINT32_MAX, 0)                                                             \
    X(WHITE, NUMBER, 0, UINT32_MAX, 0xffffffff)                                                    \
    X(TICKS, NUMBER, 0, LDG_MAX_LAP_TICKS, 0)                                                      \
    X(TICK_OFFSET, NUMBER, -LDG_MAX_LAP_TICKS, LDG_MAX_LAP_TICKS, 0)                               \
    X(FACING, NUMBER, -1, 1, 1)                                                                    \
    X(FACING_OR_NONE, NUMBER, -1, 1, 0)                                                            \
    X(ENTRY, NUMBER, 0, LDG_MAX_ENTRIES, 0)                                                        \
    X(SCREEN_WIDTH, NUMBER, PX(1), LDG_WORLD_EXTENT, PX(1280))                                     \
    X(SCREEN_HEIGHT, NUMBER, PX(1), LDG_WORLD_EXTENT, PX(720))                                     \
    X(COAT_REPEAT, NUMBER, PX(1), LDG_WORLD_EXTENT, PX(128))                                       \
    X(STRIP_LENGTH, NUMBER, PX(1), LDG_WORLD_EXTENT, PX(64))                                       \
    X(PRINT_WIDTH, NUMBER, 0, LDG_MAX_MARK_SIZE, PX(14))                                           \
    X(PRINT_HEIGHT, NUMBER, 0, LDG_MAX_MARK_SIZE, PX(5))                                           \
    X(PUFF_SIZE, NUMBER, 0, LDG_MAX_MARK_SIZE, PX(6))                                              \
    X(FEATHER, NUMBER, 0, LDG_MAX_MARK_SIZE, PX(3))                                                \
    X(PUFF_COLOR, NUMBER, 0, UINT32_MAX, 0xffffff99)                                               \
    X(FADE, NUMBER, 0, HOUR, 5000)                                                                 \
    X(TIME_OFFSET, NUMBER, -HOUR, HOUR, 0)                                                         \
    X(LAP_TIME, NUMBER, 1, HOUR, LDG_ROW_DEFAULT_LAP)                                              \
    X(PIN_WAIT, NUMBER, -1, HOUR, -1)                                                              \
    X(STEP_SCALE, NUMBER, LDG_LEAST_STEP_SCALE, LDG_MOST_STEP_SCALE, LDG_SCALE_ONE)                \
    X(COLLISION, CHOICE, 0, LDG_COLLISION_NONE, 0)                                                 \
    X(OWN_COLLISION, CHOICE, -1, LDG_COLLISION_NONE, -1)                                           \
    X(GAIT, CHOICE, 0, LDG_GAIT_RUN, 0)                                                            \
    X(OWN_GAIT, CHOICE, -1, LDG_GAIT_RUN, -1)                                                      \
    X(CLIP, NUMBER, -1, LDG_MAX_BAKED_CLIPS, -1)                                                   \
    X(CLIP_TIME, NUMBER, 0, LDG_MAX_BAKED_DURATION, 0)                                             \
    X(CLIP_SCALE, NUMBER, 0, 1000 * LDG_SCALE_ONE, 0)                                              \
    X(SIGHT_RANGE, NUMBER, 0, LDG_MAX_SIGHT, 0)                                                    \
    X(SIGHT_ANGLE, NUMBER, LDG_DEGREE, 360 * LDG_DEGREE, 60 * LDG_DEGREE)                          \
    X(PRINTS, NUMBER, 0, LDG_MAX_PRINTS, 6)                                                        \
    X(PUFF_COUNT, NUMBER, 0, LDG_MAX_PUFF_COUNT, 5)                                                \
    X(PUFF_TIME, NUMBER, 0, LDG_MAX_PUFF_TIME, 450)                                                \
    X(COAT_DEPTH, NUMBER, 0, LDG_MAX_STRIP_HEIGHT, 0)                                              \
    X(PREFAB, NUMBER, -1, LDG_MAX_PREFABS, -1)                                                     \
    X(STEP_TIME, NUMBER, 0, LDG_MAX_STEP_TIME, 1000)                                               \
    X(STRIP_HEIGHT, NUMBER, 0, LDG_MAX_STRIP_HEIGHT, 16 * LDG_PIXEL)                               \
    X(STRIP_OFFSET, NUMBER, -LDG_MAX_STRIP_HEIGHT, LDG_MAX_STRIP_HEIGHT, 0)                        \
    X(STRIP_SLOPE, NUMBER, 0, 90 * LDG_DEGREE, 60 * LDG_DEGREE)                                    \
    X(FILTER, CHOICE, 0, 1, 0)                                                                     \
    X(SCALING, CHOICE, 0, LDG_ROW_NINE_SLICE, 0)                                                   \
    X(WISH, CHOICE, 0, LDG_ROW_WISH_COUNT - 1, 0)                                                  \
    X(MOVEMENT_FIELD, CHOICE, 0, LDG_MOVEMENT_FIELD_COUNT - 1, 0)                                  \
    X(OVERRIDES, CHOICE, 0, 7, 0)                                                                  \
    X(ITEM_TYPE, CHOICE, 0, LDG_ROW_TYPE_COUNT - 1, 0)                                             \
    X(PLAY_MODE, CHOICE, 0, LDG_PLAY_ONCE, 0)                                                      \
    X(ACTION, CHOICE, 0, LDG_ACTION_EVENT, 0)                                                      \
    X(EASING, CHOICE, 0, LDG_EASING_IN_OUT, 0)                                                     \
    X(BLEND, CHOICE, 0, LDG_BLEND_ADD, 0)                                                          \
    X(STEP_KIND, CHOICE, 0, LDG_STEP_RIDE, 0)                                                      \
    X(BUTTONS, CHOICE, 0, LDG_BUTTONS_ALL, 0)                                                      \
    X(MODE, CHOICE, 0, LDG_MODE_HANG, 0)                                                           \
    X(SOME_COLLISION, CHOICE, 0, LDG_COLLISION_LADDER, 0)                                          \
    X(ROW, INDEX, 0, INT32_MAX, 0)                                                                 \
    X(ROW_OR_NONE, INDEX, -1, INT32_MAX, -1)                                                       \
    X(BAKED_ROWS, COUNT, 0, LDG_MAX_ANIMATION_ROWS, 0)                                             \
    X(ENTRIES, COUNT, 0, LDG_MAX_ENTRIES, 0)                                                       \
    X(CORNERS, COUNT, 0, LDG_MAX_OUTLINE_POINTS, 0)                                                \
    X(FIELDS, COUNT, 0, UINT8_MAX, 0)                                                              \
    X(OF_A_LAP, COUNT, 0, LDG_MAX_LAP_TICKS, 0)                                                    \
    X(POINTS, COUNT, 0, LDG_MAX_POINTS, 0)                                                         \
    X(ITEMS, COUNT, 0, LDG_MAX_ITEMS, 0)                                                           \
    X(ONE_OR_NONE, COUNT, 0, 1, 0)                                                                 \
    X(OF_A_SEQUENCE, COUNT, 0, LDG_MAX_SEQUENCE_STEPS, 0)

#define NAME(name, type, least, most, initial) name,
enum {
    RANGES(NAME)
};

#endif
