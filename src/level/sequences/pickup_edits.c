#include "pickup_edits.h"

#include "item_geometry.h"
#include "item_list.h"
#include "messages.h"
#include "movement.h"

#define KEY_DISTANCE (96 * LDG_PIXEL) /* to the left of its door */
#define KEY_HEIGHT (24 * LDG_PIXEL)   /* above the door's foot */

/* ---- Doors and their keys ---- */

static int compare_names(const void *a, const void *b)
{
    return g_utf8_collate(*(char *const *)a, *(char *const *)b);
}

GStrv ldg_document_list_doors(const LdgDocument *document)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *names = g_ptr_array_new();
    for (uint32_t layer = 0; layer < document->layers->len; layer++) {
        LdgItemCursor cursor = {.list = ldg_document_layer(document, layer)->items};
        for (const LdgItem *item; (item = ldg_item_cursor_next(&cursor));)
            if (ldg_item_is_door(item) && g_hash_table_add(known, item->door))
                g_ptr_array_add(names, g_strdup(item->door));
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

bool ldg_marker_opens(const LdgMarkerItem *marker, const char *door)
{
    return marker->opens && g_strv_contains((const char *const *)marker->opens, door);
}

GPtrArray *ldg_document_list_keys(const LdgDocument *document, const char *door)
{
    g_autoptr(GPtrArray) markers = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_MARKER);
    GPtrArray *keys = g_ptr_array_new();
    for (guint i = 0; i < markers->len; i++)
        if (ldg_marker_opens(((const LdgItem *)markers->pdata[i])->marker, door))
            g_ptr_array_add(keys, markers->pdata[i]);
    return keys;
}

static bool has_marker(const LdgDocument *document, const char *name)
{
    g_autoptr(GPtrArray) markers = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_MARKER);
    for (guint i = 0; i < markers->len; i++)
        if (g_strcmp0(((const LdgItem *)markers->pdata[i])->name, name) == 0)
            return true;
    return false;
}

static char *name_key(const LdgDocument *document, const char *door)
{
    /* Translators: the name of a new marker, after that of the door that it opens. */
    g_autofree char *stem = g_strdup_printf(_("%s key"), door);
    char *name = g_strdup(stem);
    for (unsigned number = 2; has_marker(document, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s %u", stem, number);
    }
    return name;
}

LdgId ldg_edit_add_key(LdgEdit *edit, LdgId door)
{
    LdgLocation location;
    const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), door, &location);
    g_autofree char *name = g_strdup(item->door);
    LdgBox box = ldg_item_bounds(ldg_edit_peek(edit), item);
    LdgItem *key = ldg_item_new(LDG_ITEM_MARKER);
    key->name = name_key(ldg_edit_peek(edit), name);
    key->transform.position = (LdgPoint){MAX(box.left - KEY_DISTANCE, -LDG_WORLD_EXTENT),
                                         MAX(box.bottom - KEY_HEIGHT, -LDG_WORLD_EXTENT)};
    LdgId id = ldg_edit_add_item(edit, (LdgLocation){location.layer, LDG_NO_INDEX}, key);
    ldg_edit_set_opens(edit, (LdgIds){&id, 1}, name, true);
    return id;
}

static void hand_over_keys(LdgEdit *edit, const char *from, const char *to)
{
    g_autoptr(GPtrArray) keys = ldg_document_list_keys(ldg_edit_get_base(edit), from);
    for (guint i = 0; i < keys->len; i++) {
        LdgIds key = {&((const LdgItem *)keys->pdata[i])->id, 1};
        ldg_edit_set_opens(edit, key, from, false);
        ldg_edit_set_opens(edit, key, to, true);
    }
}

void ldg_edit_follow_doors(LdgEdit *edit, LdgIds items)
{
    const LdgDocument *base = ldg_edit_get_base(edit);
    g_auto(GStrv) left = ldg_document_list_doors(ldg_edit_peek(edit));
    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *old = ldg_document_locate(base, items.ids[i], NULL);
        const LdgItem *now = ldg_document_locate(ldg_edit_peek(edit), items.ids[i], NULL);
        if (!old || !now || !ldg_item_is_door(old) || !ldg_item_is_door(now) ||
            g_strv_contains((const char *const *)left, old->door) ||
            !g_hash_table_add(done, old->door))
            continue;
        g_autoptr(GPtrArray) own = ldg_document_list_keys(base, now->door);
        if (own->len == 0)
            hand_over_keys(edit, old->door, now->door);
    }
}

/* ---- Markers ---- */

static const LdgMarkerItem *find_marker(const LdgEdit *edit, LdgId id)
{
    const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), id, NULL);
    return item && item->type == LDG_ITEM_MARKER ? item->marker : NULL;
}

static void set_opens(LdgMarkerItem *marker, const char *door, bool opens)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (char **name = marker->opens; name && *name; name++)
        if (!g_str_equal(*name, door))
            g_strv_builder_add(names, *name);
    if (opens)
        g_strv_builder_add(names, door);
    g_strfreev(marker->opens);
    marker->opens = g_strv_builder_end(names);
    if (!*marker->opens)
        g_clear_pointer(&marker->opens, g_strfreev);
}

void ldg_edit_set_opens(LdgEdit *edit, LdgIds markers, const char *door, bool opens)
{
    for (uint32_t i = 0; i < markers.count; i++) {
        const LdgMarkerItem *marker = find_marker(edit, markers.ids[i]);
        if (marker && ldg_marker_opens(marker, door) != opens)
            set_opens(ldg_edit_item(edit, markers.ids[i])->marker, door, opens);
    }
}

void ldg_edit_grant(LdgEdit *edit, LdgIds markers, uint32_t field, int32_t value)
{
    for (uint32_t i = 0; i < markers.count; i++) {
        const LdgMarkerItem *marker = find_marker(edit, markers.ids[i]);
        if (!marker || (marker->granted >> field & 1 &&
                        ldg_movement_get(&marker->grants, &ldg_movement_fields[field]) == value))
            continue;
        LdgMarkerItem *own = ldg_edit_item(edit, markers.ids[i])->marker;
        own->granted |= 1U << field;
        ldg_movement_set(&own->grants, &ldg_movement_fields[field], value);
    }
}

void ldg_edit_revoke(LdgEdit *edit, LdgIds markers, uint32_t field)
{
    for (uint32_t i = 0; i < markers.count; i++) {
        const LdgMarkerItem *marker = find_marker(edit, markers.ids[i]);
        if (marker && marker->granted >> field & 1)
            ldg_edit_item(edit, markers.ids[i])->marker->granted &= ~(1U << field);
    }
}

int32_t ldg_suggest_grant(uint32_t field)
{
    LdgMovement better = ldg_default_movement();
    better.air_jumps = 1;
    better.wall_jump = better.ledge_grab = better.drop_through = true;
    better.climb_speed = better.walk_speed;
    better.jump_height += better.jump_height / 2;
    better.run_speed += better.run_speed / 2;
    better.max_fall = LDG_NO_LIMIT;
    return ldg_movement_get(&better, &ldg_movement_fields[field]);
}

void ldg_edit_set_becomes(LdgEdit *edit, LdgIds markers, uint32_t kind)
{
    for (uint32_t i = 0; i < markers.count; i++) {
        const LdgMarkerItem *marker = find_marker(edit, markers.ids[i]);
        if (marker && marker->becomes != kind)
            ldg_edit_item(edit, markers.ids[i])->marker->becomes = kind;
    }
}
