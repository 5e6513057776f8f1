#include "references.h"

#include "fields.h"

#define OF_PATROL(list)                                                                            \
    "patrol." #list, LDG_ITEM_CHARACTER, LDG_ITEM_MARKER, offsetof(LdgCharacterItem, patrol.list), \
        offsetof(LdgCharacterItem, patrol.list##_count)

const LdgReferenceClass ldg_reference_classes[LDG_LIST_COUNT] = {
    [LDG_LIST_VIA] = {OF_PATROL(via)},
    [LDG_LIST_NEEDED_BY] = {"needed_by", LDG_ITEM_MARKER, LDG_ITEM_CHARACTER,
                            offsetof(LdgMarkerItem, needed_by),
                            offsetof(LdgMarkerItem, needed_by_count)},
    [LDG_LIST_STAY_IN] = {OF_PATROL(stay_in)},
    [LDG_LIST_KEEP_OUT] = {OF_PATROL(keep_out)},
    [LDG_LIST_AIM] = {"aim", LDG_ITEM_CHARACTER, LDG_ITEM_MARKER, offsetof(LdgCharacterItem, aim),
                      offsetof(LdgCharacterItem, aim_count)},
    [LDG_LIST_ON] = {"on", LDG_ITEM_DECAL, LDG_ITEM_POLYGON, offsetof(LdgDecalItem, on),
                     offsetof(LdgDecalItem, on_count)},
    [LDG_LIST_NEEDS] = {"needs", LDG_ITEM_MARKER, LDG_ITEM_MARKER, offsetof(LdgMarkerItem, needs),
                        offsetof(LdgMarkerItem, need_count)},
};

bool ldg_list_accepts(LdgReferenceList list, LdgItemType type)
{
    return ldg_reference_classes[list].target ==
           (type == LDG_ITEM_OBJECT ? LDG_ITEM_POLYGON : type);
}

bool ldg_item_references(const LdgItem *item, LdgReferenceList list, LdgReferences *references)
{
    const LdgReferenceClass *class = &ldg_reference_classes[list];
    if (item->type != class->owner)
        return false;
    *references = (LdgReferences){G_STRUCT_MEMBER_P(ldg_item_own(item), class->ids),
                                  G_STRUCT_MEMBER_P(ldg_item_own(item), class->count)};
    return true;
}
