#include "movement.h"

#include "failure.h"

#include <string.h>

#define FIELD(name, quantity) #name, offsetof(LdgMovement, name), LDG_QUANTITY_##quantity
#define RANGE(least, most, initial) (least) * 1000, (most)*1000, (initial)*1000

/* The upper limits keep every product of the mover within 64 bits. */
const LdgMovementField ldg_movement_fields[LDG_MOVEMENT_FIELD_COUNT] = {
    {FIELD(width, FIXED), "px", RANGE(1, 4000, 24)},
    {FIELD(height, FIXED), "px", RANGE(1, 4000, 48)},
    {FIELD(walk_speed, FIXED), "px/s", RANGE(1, 20000, 90)},
    {FIELD(run_speed, FIXED), "px/s", RANGE(10, 20000, 240)},
    {FIELD(acceleration, FIXED), "px/s^2", RANGE(0, 200000, 0)},
    {FIELD(air_acceleration, FIXED), "px/s^2", RANGE(0, 200000, 0)},
    {FIELD(gravity, FIXED), "px/s^2", RANGE(10, 200000, 1800)},
    {FIELD(max_fall_speed, FIXED), "px/s", RANGE(10, 20000, 900)},
    {FIELD(fall_gravity, FIXED), "px/s^2", RANGE(0, 200000, 0)},
    {FIELD(jump_height, FIXED), "px", RANGE(0, 10000, 96)},
    {FIELD(min_jump_height, FIXED), "px", RANGE(0, 10000, 0)},
    {FIELD(max_jump_distance, FIXED), "px", RANGE(0, 1000000, 0)},
    {FIELD(max_fall, LIMIT), "px", RANGE(0, 1000000, 240)},
    {FIELD(step_height, FIXED), "px", RANGE(0, 4000, 12)},
    {FIELD(max_slope, FIXED), "degrees", RANGE(0, 85, 50)},
    {FIELD(air_jumps, COUNT), "", 0, 10, 0},
    {FIELD(wall_jump, SWITCH), "", 0, 1, 0},
    {FIELD(ledge_grab, SWITCH), "", 0, 1, 0},
    {FIELD(climb_speed, FIXED), "px/s", RANGE(0, 20000, 0)},
    {FIELD(drop_through, SWITCH), "", 0, 1, 0},
    {FIELD(min_margin, FIXED), "px", RANGE(0, 100, 0)},
    {FIELD(jump_grace, FIXED), "s", RANGE(0, 1, 0)},
    {FIELD(jump_buffer, FIXED), "s", RANGE(0, 1, 0)},
};

int32_t ldg_movement_get(const LdgMovement *movement, const LdgMovementField *field)
{
    const void *value = (const char *)movement + field->offset;
    return field->quantity == LDG_QUANTITY_SWITCH ? *(const bool *)value : *(const int32_t *)value;
}

void ldg_movement_set(LdgMovement *movement, const LdgMovementField *field, int32_t value)
{
    void *target = (char *)movement + field->offset;
    if (field->quantity == LDG_QUANTITY_SWITCH)
        *(bool *)target = value != 0;
    else
        *(int32_t *)target = value;
}

LdgMovement ldg_default_movement(void)
{
    LdgMovement movement;
    memset(&movement, 0, sizeof movement);
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++)
        ldg_movement_set(&movement, &ldg_movement_fields[i], ldg_movement_fields[i].initial);
    return movement;
}

LdgMovement ldg_movement_merge(const LdgMovement *base, const LdgMovement *changes,
                               uint32_t changed)
{
    LdgMovement merged = *base;
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        const LdgMovementField *field = &ldg_movement_fields[i];
        if (changed >> i & 1)
            ldg_movement_set(&merged, field, ldg_movement_get(changes, field));
    }
    return merged;
}

LdgMovement ldg_movement_grant(const LdgMovement *base, const LdgMovement *grants, uint32_t granted)
{
    LdgMovement merged = ldg_movement_merge(base, grants, granted);
    if (merged.jump_height > 0 && merged.min_jump_height > merged.jump_height)
        merged.min_jump_height = merged.jump_height;
    return merged;
}

int ldg_movement_compare(const LdgMovement *a, const LdgMovement *b)
{
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        int32_t first = ldg_movement_get(a, &ldg_movement_fields[i]);
        int32_t second = ldg_movement_get(b, &ldg_movement_fields[i]);
        if (first != second)
            return first < second ? -1 : 1;
    }
    return 0;
}

static bool check_field(const LdgMovementField *field, int32_t value, LdgError *error)
{
    if (field->quantity == LDG_QUANTITY_LIMIT && value == LDG_NO_LIMIT)
        return true;
    if (value < field->least || value > field->most)
        return ldg_fail(error, LDG_ERROR_VALUE, field->name, LDG_TEXT("the value is out of range"));
    return true;
}

bool ldg_movement_check(const LdgMovement *movement, LdgError *error)
{
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        const LdgMovementField *field = &ldg_movement_fields[i];
        if (!check_field(field, ldg_movement_get(movement, field), error))
            return false;
    }
    if (movement->jump_height > 0 && movement->min_jump_height > movement->jump_height)
        return ldg_fail(error, LDG_ERROR_VALUE, "min_jump_height",
                        LDG_TEXT("the lowest jump is higher than jump_height"));
    return true;
}
