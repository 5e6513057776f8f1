#include "world_change.h"

/* One of the two worlds, as the comparison goes through it item by item. */
typedef struct {
    const LdgWorld *world;
    const uint8_t *switched_off;
    uint32_t at;        /* the first piece of an item */
    GHashTable *firsts; /* from an id to 1 + its first piece, once that is needed */
} Side;

static bool has_more(const Side *side)
{
    return side->at < side->world->pieces.count;
}

static const LdgPiece *current(const Side *side)
{
    return ldg_world_piece(side->world, side->at);
}

static bool is_on(const Side *side)
{
    return !ldg_is_switched_off(side->switched_off, current(side));
}

static uint32_t count_item_pieces(const Side *side)
{
    uint32_t end = side->at + 1;
    while (end < side->world->pieces.count &&
           ldg_world_piece(side->world, end)->item == current(side)->item)
        end++;
    return end - side->at;
}

/* How many pieces come before that item's, or UINT32_MAX if it is not still to come. */
static uint32_t distance_to(Side *side, LdgId id)
{
    if (!side->firsts) {
        side->firsts = g_hash_table_new(g_int64_hash, g_int64_equal);
        for (uint32_t i = side->world->pieces.count; i > side->at; i--)
            g_hash_table_insert(side->firsts, (void *)&ldg_world_piece(side->world, i - 1)->id,
                                GUINT_TO_POINTER(i));
    }
    uint32_t found = GPOINTER_TO_UINT(g_hash_table_lookup(side->firsts, &id));
    return found > side->at ? found - 1 - side->at : UINT32_MAX;
}

static bool have_same_shape(const LdgWorld *world, const LdgPiece *a, const LdgWorld *other,
                            const LdgPiece *b)
{
    return a->collision == b->collision && a->runs_on == b->runs_on &&
           a->tops_ladder == b->tops_ladder && a->is_sweep == b->is_sweep &&
           a->point_count == b->point_count &&
           memcmp(ldg_piece_points(world, a), ldg_piece_points(other, b),
                  a->point_count * sizeof(LdgPoint)) == 0;
}

static bool keep_step(const LdgSequence *a, const LdgSequence *b)
{
    bool are_same = a->step_count == b->step_count && a->play == b->play &&
                    a->offset == b->offset && ldg_point_equal(a->pivot, b->pivot) &&
                    a->axis == b->axis;
    for (uint32_t i = 0; are_same && i < a->step_count; i++) {
        const LdgSequenceStep *s = &a->steps[i], *t = &b->steps[i];
        are_same = s->action == t->action && ldg_point_equal(s->to, t->to) &&
                   s->scale_x == t->scale_x && s->scale_y == t->scale_y && s->angle == t->angle &&
                   s->easing == t->easing && s->start == t->start && s->ticks == t->ticks;
    }
    return are_same;
}

/* The next of an item's parts from `*at` on, or NULL. */
static const LdgPiece *next_part(const LdgWorld *parts, uint32_t item, uint32_t *at)
{
    while (*at < parts->pieces.count)
        if (ldg_world_piece(parts, (*at)++)->item == item)
            return ldg_world_piece(parts, *at - 1);
    return NULL;
}

/* The same sweeps may be of other parts, or of other times. A world without parts has no rides. */
static bool move_alike(const Side *old, const Side *now)
{
    const LdgWorld *before = old->world->parts, *after = now->world->parts;
    uint32_t was = current(old)->item, is = current(now)->item, i = 0, j = 0;
    if (!before || !after || before == after)
        return true;
    for (;;) {
        const LdgPiece *a = next_part(before, was, &i), *b = next_part(after, is, &j);
        if (!a || !b || !have_same_shape(before, a, after, b))
            return !a && !b &&
                   keep_step(ldg_world_sequence(old->world, was),
                             ldg_world_sequence(now->world, is));
    }
}

static bool are_alike(const Side *old, const Side *now, uint32_t count)
{
    const LdgPiece *a = current(old), *b = current(now);
    for (; count > 0; count--, a++, b++)
        if (!have_same_shape(old->world, a, now->world, b))
            return false;
    return is_on(old) == is_on(now) && (!current(old)->is_sweep || move_alike(old, now));
}

static void skip_item(LdgWorldChange *change, Side *side)
{
    for (uint32_t count = count_item_pieces(side); count > 0; count--, side->at++)
        if (is_on(side))
            g_array_append_val(change->boxes, current(side)->bounds);
}

static void compare_item(LdgWorldChange *change, Side *old, Side *now)
{
    uint32_t count = count_item_pieces(old);
    if (count == count_item_pieces(now) && are_alike(old, now, count)) {
        while (count-- > 0)
            change->was[now->at++] = old->at++;
    } else {
        skip_item(change, old);
        skip_item(change, now);
    }
}

void ldg_world_change_init(LdgWorldChange *change, LdgScene before, LdgScene after)
{
    *change = (LdgWorldChange){g_new(uint32_t, after.world->pieces.count + 1),
                               g_array_new(FALSE, FALSE, sizeof(LdgBox))};
    for (uint32_t i = 0; i < after.world->pieces.count; i++)
        change->was[i] = LDG_NO_INDEX;
    Side old = {.world = before.world, .switched_off = before.switched_off};
    Side now = {.world = after.world, .switched_off = after.switched_off};
    while (has_more(&old) && has_more(&now)) {
        if (current(&old)->id == current(&now)->id)
            compare_item(change, &old, &now);
        else if (distance_to(&old, current(&now)->id) > distance_to(&now, current(&old)->id))
            skip_item(change, &now); /* of the two, it is the one that has come further */
        else
            skip_item(change, &old);
    }
    while (has_more(&old))
        skip_item(change, &old);
    while (has_more(&now))
        skip_item(change, &now);
    g_clear_pointer(&old.firsts, g_hash_table_unref);
    g_clear_pointer(&now.firsts, g_hash_table_unref);
}

void ldg_world_change_clear(LdgWorldChange *change)
{
    g_clear_pointer(&change->was, g_free);
    g_clear_pointer(&change->boxes, g_array_unref);
}
