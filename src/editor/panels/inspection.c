#include "inspection.h"

#include "animation_edits.h"
#include "item_links.h"
#include "messages.h"

const LdgItemLinkList ldg_link_lists[LDG_LIST_COUNT] = {
    [LDG_LIST_VIA] = {LDG_SECTION_PATROL, N_("Via"), N_("Markers to stand at, in order")},
    [LDG_LIST_NEEDED_BY] = {LDG_SECTION_MAIN, N_("Needed by"),
                            N_("Characters that must be able to get here")},
    [LDG_LIST_STAY_IN] = {LDG_SECTION_PATROL, N_("Stay in"),
                          N_("Area markers that its patrol does not leave")},
    [LDG_LIST_KEEP_OUT] = {LDG_SECTION_PATROL, N_("Keep out"),
                           N_("Area markers that its patrol does not enter")},
    [LDG_LIST_AIM] = {LDG_SECTION_MAIN, N_("Aims at"),
                      N_("The marker that it aims at, if its art has an aim")},
    [LDG_LIST_ON] = {LDG_SECTION_MAIN, N_("On"), N_("The item that it follows")},
    [LDG_LIST_NEEDS] = {LDG_SECTION_PICKUP, N_("Needs"),
                        N_("Keys and abilities without which nobody should get here")},
};

LdgOwner ldg_inspected_owner(const GArray *ids)
{
    return (LdgOwner){ids->len ? LDG_OWNER_ITEMS : LDG_OWNER_LEVEL, 0, ldg_ids_of(ids)};
}

LdgInspection *ldg_inspection_new(LdgSession *session, GArray *settings)
{
    LdgInspection *inspection = g_new0(LdgInspection, 1);
    LdgIds selected = ldg_session_get_selected(session);
    inspection->document = ldg_document_ref(ldg_session_get_document(session));
    inspection->ids =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(LdgId)), selected.ids, selected.count);
    inspection->markers = g_array_new(FALSE, FALSE, sizeof(LdgId));
    inspection->settings = g_array_ref(settings);
    inspection->readings = g_new(LdgReading, settings->len);
    return inspection;
}

void ldg_inspection_free(void *data)
{
    LdgInspection *inspection = data;
    for (size_t i = 0; i < LDG_LIST_COUNT; i++)
        g_clear_pointer(&inspection->links[i], ldg_property_free);
    g_clear_pointer(&inspection->properties, g_ptr_array_unref);
    g_free(inspection->readings);
    g_array_unref(inspection->settings);
    g_array_unref(inspection->ids);
    g_array_unref(inspection->markers);
    ldg_document_unref(inspection->document);
    g_free(inspection);
}

static LdgProperty *read_links(const LdgInspection *inspection, LdgReferenceList list)
{
    LdgIds links = {0};
    bool is_mixed = false;
    if (!ldg_items_get_links(inspection->document, ldg_ids_of(inspection->ids), list, &links,
                             &is_mixed))
        return NULL;
    bool is_list = list != LDG_LIST_AIM && list != LDG_LIST_ON;
    LdgProperty *property =
        ldg_property_new(_(ldg_link_lists[list].label), LDG_PROPERTY_LINK, is_list, NULL);
    property->is_mixed[0] = is_mixed;
    for (uint32_t i = 0; i < links.count; i++)
        (is_list ? ldg_property_append(property) : ldg_property_value(property, 0))->link =
            links.ids[i];
    return property;
}

void ldg_inspection_read(LdgInspection *inspection)
{
    ldg_settings_read(inspection->settings, inspection->document, ldg_ids_of(inspection->ids),
                      inspection->readings);
    inspection->properties =
        ldg_owner_list_properties(inspection->document, ldg_inspected_owner(inspection->ids));
    for (LdgReferenceList i = 0; i < LDG_LIST_COUNT; i++)
        inspection->links[i] = read_links(inspection, i);
    for (guint i = 0; inspection->links[LDG_LIST_NEEDS] && i < inspection->ids->len; i++) {
        const LdgItem *item = ldg_document_locate(inspection->document,
                                                  g_array_index(inspection->ids, LdgId, i), NULL);
        if (item && item->type == LDG_ITEM_MARKER)
            g_array_append_val(inspection->markers, item->id);
    }
    if (inspection->links[LDG_LIST_AIM] &&
        ldg_any_aims_in_vain(inspection->document, ldg_ids_of(inspection->ids)))
        inspection->notes[LDG_LIST_AIM] = _("Its kind’s art has no poses for aiming.");
}
