/* The fields of LdgMovement, described once for the files, the checks and the window. */
#ifndef LDG_MOVEMENT_H
#define LDG_MOVEMENT_H

#include "ledgework_types.h"

#define LDG_MOVEMENT_FIELD_COUNT 23

typedef enum {
    LDG_QUANTITY_FIXED,  /* thousandths of its unit */
    LDG_QUANTITY_LIMIT,  /* the same, or LDG_NO_LIMIT */
    LDG_QUANTITY_COUNT,  /* a whole number */
    LDG_QUANTITY_SWITCH, /* a bool, as 0 or 1 */
} LdgQuantity;

typedef struct {
    char name[18];
    uint8_t offset;
    uint8_t quantity; /* an LdgQuantity */
    char unit[8];
    int32_t least, most, initial;
} LdgMovementField;

/* A field's position here is its number in .ldg files, so new ones go at the end. */
extern const LdgMovementField ldg_movement_fields[LDG_MOVEMENT_FIELD_COUNT];

int32_t ldg_movement_get(const LdgMovement *movement, const LdgMovementField *field);
void ldg_movement_set(LdgMovement *movement, const LdgMovementField *field, int32_t value);

/* `base`, with field n taken from `changes` wherever bit n of `changed` is set. */
LdgMovement ldg_movement_merge(const LdgMovement *base, const LdgMovement *changes,
                               uint32_t changed);

/* The same for what a pickup grants. The lowest jump gives way, so that the result is sound. */
LdgMovement ldg_movement_grant(const LdgMovement *base, const LdgMovement *grants,
                               uint32_t granted);

/* An order with no meaning, in which only equal movements are level. */
int ldg_movement_compare(const LdgMovement *a, const LdgMovement *b);

/* On failure, the error's place is the field's name. */
bool ldg_movement_check(const LdgMovement *movement, LdgError *error);

#endif
