/* A patrol's wishes as a record of the document: see LdgPatrol. */
#include "fields.h"

#include <string.h>

#define COPY_OF(array, count) g_memdup2(array, (count) * sizeof *(array))

G_STATIC_ASSERT(sizeof(LdgWishes) == LDG_WISH_COUNT * sizeof(int32_t));

LdgWishes ldg_default_wishes(void)
{
    LdgWishes wishes = {0};
    ldg_fields_init(ldg_wish_fields, &wishes);
    return wishes;
}

int32_t ldg_wishes_get(const LdgWishes *wishes, LdgWishField field)
{
    return *(const int32_t *)ldg_field_in(&ldg_wish_fields[field], wishes);
}

void ldg_wishes_set(LdgWishes *wishes, LdgWishField field, int32_t value)
{
    *(int32_t *)ldg_field_in(&ldg_wish_fields[field], wishes) = value;
}

bool ldg_wishes_heed(const LdgWishes *wishes, LdgWishField field)
{
    return field != LDG_WISH_RADIUS || wishes->style == LDG_STYLE_ROAM;
}

LdgWishes ldg_character_wishes(const LdgDocument *document, const LdgItem *character)
{
    const LdgPatrol *own = &character->character->patrol;
    const LdgKind *kind = g_ptr_array_index(document->kinds, character->character->kind);
    LdgWishes wishes = kind->patrol;
    for (LdgWishField field = 0; field < LDG_WISH_COUNT; field++)
        if (own->changed >> field & 1)
            ldg_wishes_set(&wishes, field, ldg_wishes_get(&own->changes, field));
    return wishes;
}

void ldg_patrol_set_wish(LdgPatrol *patrol, LdgWishField field, int32_t value)
{
    ldg_wishes_set(&patrol->changes, field, value);
    patrol->changed |= 1U << field;
}

void ldg_patrol_reset_wish(LdgPatrol *patrol, LdgWishField field)
{
    ldg_wishes_set(&patrol->changes, field, (int32_t)ldg_wish_fields[field].initial);
    patrol->changed &= ~(1U << field);
}

static LdgPin copy_pin(LdgPin pin)
{
    pin.clip = g_strdup(pin.clip);
    pin.event = g_strdup(pin.event);
    return pin;
}

static void clear_pin(LdgPin *pin)
{
    g_free(pin->clip);
    g_free(pin->event);
}

void ldg_patrol_insert_pin(LdgPatrol *patrol, uint32_t index, const LdgPin *pin)
{
    LdgPin copy = copy_pin(*pin); /* it may be one of those that are about to move */
    LdgPin *stops = patrol->stops = g_renew(LdgPin, patrol->stops, patrol->stop_count + 1);
    memmove(stops + index + 1, stops + index, (patrol->stop_count++ - index) * sizeof *stops);
    stops[index] = copy;
}

void ldg_patrol_remove_pin(LdgPatrol *patrol, uint32_t index)
{
    LdgPin *pin = &patrol->stops[index];
    clear_pin(pin);
    memmove(pin, pin + 1, (--patrol->stop_count - index) * sizeof *pin);
}

LdgPatrol ldg_patrol_copy(const LdgPatrol *patrol)
{
    LdgPatrol copy = *patrol;
    copy.via = COPY_OF(patrol->via, patrol->via_count);
    copy.stops = g_new(LdgPin, patrol->stop_count);
    for (uint32_t i = 0; i < patrol->stop_count; i++)
        copy.stops[i] = copy_pin(patrol->stops[i]);
    copy.banned = COPY_OF(patrol->banned, patrol->banned_count);
    copy.preferred = COPY_OF(patrol->preferred, patrol->preferred_count);
    copy.stay_in = COPY_OF(patrol->stay_in, patrol->stay_in_count);
    copy.keep_out = COPY_OF(patrol->keep_out, patrol->keep_out_count);
    copy.lap = patrol->lap ? ldg_lap_ref(patrol->lap) : NULL;
    return copy;
}

void ldg_patrol_clear(LdgPatrol *patrol)
{
    for (uint32_t i = 0; i < patrol->stop_count; i++)
        clear_pin(&patrol->stops[i]);
    g_free(patrol->stops);
    g_free(patrol->via);
    g_free(patrol->banned);
    g_free(patrol->preferred);
    g_free(patrol->stay_in);
    g_free(patrol->keep_out);
    g_clear_pointer(&patrol->lap, ldg_lap_unref);
    *patrol = (LdgPatrol){0};
}
