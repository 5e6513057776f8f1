#include "patrol_areas.h"

#include "characters.h"
#include "fixed.h"
#include "item_list.h"
#include "messages.h"
#include "pickup_edits.h"

#include <string.h>

static void list_areas(GArray *areas, const LdgDocument *document, LdgIds markers, LdgAreaRule rule)
{
    for (uint32_t i = 0; i < markers.count; i++) {
        const LdgItem *marker = ldg_document_locate(document, markers.ids[i], NULL);
        if (!marker)
            continue;
        LdgPatrolArea area = {
            marker, ldg_box_centred(marker->transform.position, marker->marker->size), rule};
        g_array_append_val(areas, area);
    }
}

GArray *ldg_patrol_list_areas(const LdgDocument *document, const LdgItem *character)
{
    const LdgPatrol *patrol = &character->character->patrol;
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(LdgPatrolArea));
    list_areas(areas, document, (LdgIds){patrol->stay_in, patrol->stay_in_count}, LDG_AREA_STAY_IN);
    list_areas(areas, document, (LdgIds){patrol->keep_out, patrol->keep_out_count},
               LDG_AREA_KEEP_OUT);
    return areas;
}

static const char *name_for(LdgAreaRule rule)
{
    /* Translators: names that the areas of a patrol get. */
    return rule == LDG_AREA_STAY_IN ? _("stay in") : _("keep out");
}

LdgId ldg_edit_draw_area(LdgEdit *edit, LdgId character, LdgBox box, LdgAreaRule rule)
{
    LdgLocation location;
    ldg_document_locate(ldg_edit_peek(edit), character, &location);
    LdgId marker = ldg_edit_add_named_marker(edit, location.layer, box, name_for(rule));
    ldg_edit_use_area(edit, character, marker, rule);
    return marker;
}

static void take_out(LdgId *ids, uint32_t *count, LdgId id)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++)
        if (ids[i] != id)
            ids[kept++] = ids[i];
    *count = kept;
}

static LdgPatrol *without_area(LdgEdit *edit, LdgId character, LdgId marker)
{
    LdgPatrol *patrol = &ldg_edit_item(edit, character)->character->patrol;
    take_out(patrol->stay_in, &patrol->stay_in_count, marker);
    take_out(patrol->keep_out, &patrol->keep_out_count, marker);
    return patrol;
}

void ldg_edit_use_area(LdgEdit *edit, LdgId character, LdgId marker, LdgAreaRule rule)
{
    LdgPatrol *patrol = without_area(edit, character, marker);
    LdgId **ids = rule == LDG_AREA_STAY_IN ? &patrol->stay_in : &patrol->keep_out;
    uint32_t *count = rule == LDG_AREA_STAY_IN ? &patrol->stay_in_count : &patrol->keep_out_count;
    *ids = g_renew(LdgId, *ids, *count + 1);
    (*ids)[(*count)++] = marker;
}

static bool holds(const LdgId *ids, uint32_t count, LdgId id)
{
    while (count > 0 && ids[count - 1] != id)
        count--;
    return count > 0;
}

static GArray *find_users(const LdgDocument *document, LdgId marker, bool counts_via)
{
    g_autoptr(GPtrArray) all = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER);
    GArray *users = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (guint i = 0; i < all->len; i++) {
        const LdgItem *item = all->pdata[i];
        const LdgPatrol *patrol = &item->character->patrol;
        if (holds(patrol->stay_in, patrol->stay_in_count, marker) ||
            holds(patrol->keep_out, patrol->keep_out_count, marker) ||
            (counts_via && holds(patrol->via, patrol->via_count, marker)))
            g_array_append_val(users, item->id);
    }
    return users;
}

GArray *ldg_document_area_users(const LdgDocument *document, LdgId marker)
{
    return find_users(document, marker, false);
}

/* That name, with or without a number. */
static bool is_named(const LdgItem *marker, const char *name)
{
    if (!marker->name || !g_str_has_prefix(marker->name, name))
        return false;
    const char *rest = marker->name + strlen(name);
    return rest[strspn(rest, " 0123456789")] == '\0';
}

static bool is_as_drawn(const LdgItem *marker)
{
    return !marker->properties && !marker->group && !ldg_marker_has_role(marker->marker) &&
           (is_named(marker, name_for(LDG_AREA_STAY_IN)) ||
            is_named(marker, name_for(LDG_AREA_KEEP_OUT)));
}

void ldg_edit_drop_area(LdgEdit *edit, LdgId character, LdgId marker)
{
    without_area(edit, character, marker);
    g_autoptr(GArray) users = find_users(ldg_edit_peek(edit), marker, true);
    if (users->len == 0 && is_as_drawn(ldg_document_locate(ldg_edit_peek(edit), marker, NULL)))
        ldg_edit_remove_items(edit, (LdgIds){&marker, 1});
}

void ldg_edit_resize_area(LdgEdit *edit, LdgId marker, LdgBox box)
{
    ldg_marker_set_area(ldg_edit_item(edit, marker), box);
}
