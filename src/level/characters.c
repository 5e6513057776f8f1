#include "characters.h"

#include "arrange.h"
#include "fixed.h"
#include "item_list.h"
#include "messages.h"
#include "movement.h"
#include "mover.h"

#define LIFT_STEPS 8

LdgFooting ldg_settle_in(const LdgMovement *movement, LdgScene scene, LdgPoint *place)
{
    LdgMover mover;
    if (!ldg_mover_init(&mover, movement, NULL))
        return LDG_FOOTING_NONE;
    LdgBody body;
    LdgFooting footing = LDG_FOOTING_BURIED;
    for (int step = 0; step <= LIFT_STEPS && footing == LDG_FOOTING_BURIED; step++) {
        LdgPoint lifted = {place->x, place->y - movement->height / LIFT_STEPS * step};
        footing = ldg_mover_place(&mover, scene, lifted, &body);
    }
    if (footing == LDG_FOOTING_FOUND)
        *place = body.position;
    return footing;
}

LdgFooting ldg_settle(const LdgMovement *movement, const LdgWorld *world, LdgPoint *place)
{
    return ldg_settle_in(movement, (LdgScene){world, NULL}, place);
}

void ldg_edit_settle_characters(LdgEdit *edit, LdgIds items, const LdgWorld *world)
{
    for (uint32_t i = 0; i < items.count; i++) {
        LdgItemType type = ldg_document_locate(ldg_edit_peek(edit), items.ids[i], NULL)->type;
        if (type == LDG_ITEM_POLYGON || type == LDG_ITEM_OBJECT)
            return;
    }
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), items.ids[i], NULL);
        if (item->type != LDG_ITEM_CHARACTER)
            continue;
        LdgMovement movement = ldg_character_movement(ldg_edit_peek(edit), item);
        LdgPoint place = item->transform.position;
        ldg_settle(&movement, world, &place);
        LdgPoint was = item->transform.position;
        ldg_edit_translate(edit, (LdgIds){&items.ids[i], 1},
                           (LdgPoint){place.x - was.x, place.y - was.y});
    }
}

/* ---- Kinds ---- */

static gboolean has_color(const void *kind, const void *color)
{
    return ((const LdgKind *)kind)->color == *(const LdgColor *)color;
}

LdgColor ldg_choose_kind_color(GPtrArray *kinds)
{
    static const LdgColor colors[] = {LDG_FIRST_KIND_COLOR, 0x3584e4ff, 0x2ec27eff, 0xe5a50aff,
                                      0x9141acff,           0x2190a4ff, 0xd56199ff, 0x986a44ff};
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++)
        if (!g_ptr_array_find_with_equal_func(kinds, &colors[i], has_color, NULL))
            return colors[i];
    return colors[kinds->len % G_N_ELEMENTS(colors)];
}

void ldg_character_set_size(LdgCharacterItem *character, const LdgKind *kind, LdgPoint size)
{
    for (uint32_t i = 0; i < LDG_BODY_SIZE_FIELDS; i++) {
        const LdgMovementField *field = &ldg_movement_fields[i];
        int32_t value = i == 0 ? size.x : size.y;
        bool is_own = value != ldg_movement_get(&kind->movement, field);
        ldg_movement_set(&character->changes, field, is_own ? value : field->initial);
        character->changed = (character->changed & ~(1U << i)) | (uint32_t)is_own << i;
    }
}

uint32_t ldg_edit_add_new_kind(LdgEdit *edit)
{
    GPtrArray *kinds = ldg_edit_peek(edit)->kinds;
    LdgColor color = ldg_choose_kind_color(kinds);
    /* Translators: names that new kinds of character get: a level's first, and any other. */
    uint32_t kind = ldg_edit_add_kind(edit, kinds->len ? _("kind") : _("guard"));
    ldg_edit_kind(edit, kind)->color = color;
    return kind;
}

uint32_t ldg_edit_duplicate_kind(LdgEdit *edit, uint32_t kind)
{
    GPtrArray *kinds = ldg_edit_peek(edit)->kinds;
    LdgColor color = ldg_choose_kind_color(kinds);
    uint32_t index = ldg_edit_add_definition(edit, LDG_DEFINITION_KIND, kinds->pdata[kind]);
    LdgKind *copy = ldg_edit_kind(edit, index);
    copy->color = color;
    g_clear_pointer(&copy->library, g_free);
    return index;
}

void ldg_edit_set_kind_movement(LdgEdit *edit, uint32_t kind, int field, int32_t value)
{
    LdgMovement *movement = &ldg_edit_kind(edit, kind)->movement;
    ldg_movement_set(movement, &ldg_movement_fields[field], value);
    if (movement->jump_height > 0)
        movement->min_jump_height = MIN(movement->min_jump_height, movement->jump_height);
}

/* ---- Items ---- */

static LdgId add_named(LdgEdit *edit, uint32_t layer, LdgItem *item, const char *name)
{
    g_autoptr(GPtrArray) others =
        ldg_document_search(ldg_edit_peek(edit), LDG_TRAIT_TYPE, item->type);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < others->len; i++)
        if (((LdgItem *)others->pdata[i])->name)
            g_hash_table_add(taken, ((LdgItem *)others->pdata[i])->name);
    item->name = g_strdup(name);
    for (uint32_t number = 2; g_hash_table_contains(taken, item->name); number++) {
        g_free(item->name);
        item->name = g_strdup_printf("%s %u", name, number);
    }
    return ldg_edit_add_item(edit, (LdgLocation){layer, LDG_NO_INDEX}, item);
}

LdgId ldg_edit_add_character(LdgEdit *edit, uint32_t layer, uint32_t kind, LdgPoint place)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_CHARACTER);
    item->transform.position = place;
    item->character->kind = kind == LDG_NO_INDEX ? ldg_edit_add_new_kind(edit) : kind;
    const LdgKind *chosen = g_ptr_array_index(ldg_edit_peek(edit)->kinds, item->character->kind);
    return add_named(edit, layer, item, chosen->name);
}

void ldg_marker_set_area(LdgItem *marker, LdgBox area)
{
    LdgPoint size = {area.right - area.left, area.bottom - area.top};
    marker->marker->size = size;
    marker->transform.position = (LdgPoint){area.left + size.x / 2, area.top + size.y / 2};
}

LdgId ldg_edit_add_named_marker(LdgEdit *edit, uint32_t layer, LdgBox area, const char *name)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_MARKER);
    ldg_marker_set_area(item, area);
    return add_named(edit, layer, item, name);
}

LdgId ldg_edit_add_marker(LdgEdit *edit, uint32_t layer, LdgBox area)
{
    bool is_point = area.left == area.right && area.top == area.bottom;
    /* Translators: names that new markers get. */
    return ldg_edit_add_named_marker(edit, layer, area, is_point ? _("marker") : _("area"));
}
