#include "definition_uses.h"

#include "strokes.h"

typedef struct {
    LdgUseMapper map;
    void *data;
    bool writes, differs;
} Pass;

static void map_use(Pass *pass, LdgDefinitionType type, uint32_t *use)
{
    uint32_t mapped = pass->map(type, *use, pass->data);
    pass->differs |= mapped != *use;
    if (pass->writes)
        *use = mapped;
}

static void map_strokes(Pass *pass, LdgStrokes **strokes)
{
    for (uint32_t i = 0; i < ldg_strokes_count(*strokes); i++) {
        LdgStroke stroke = *ldg_strokes_get(*strokes, i);
        uint32_t old = stroke.receiver;
        map_use(pass, LDG_DEFINITION_RECEIVER, &stroke.receiver);
        if (stroke.receiver != old)
            ldg_strokes_set(strokes, i, &stroke);
    }
}

static void map_item(Pass *pass, LdgItem *item)
{
    if (item->type == LDG_ITEM_OBJECT)
        map_use(pass, LDG_DEFINITION_MODEL, &item->object->model);
    if (item->type == LDG_ITEM_CHARACTER)
        map_use(pass, LDG_DEFINITION_KIND, &item->character->kind);
    if (item->type == LDG_ITEM_MARKER && item->marker->becomes != LDG_NO_INDEX)
        map_use(pass, LDG_DEFINITION_KIND, &item->marker->becomes);
    if (item->type == LDG_ITEM_DECAL)
        map_use(pass, LDG_DEFINITION_MODEL, &item->decal->model);
    if (item->type == LDG_ITEM_DECAL && item->decal->receiver != LDG_NO_INDEX)
        map_use(pass, LDG_DEFINITION_RECEIVER, &item->decal->receiver);
    if (item->prefab != LDG_NO_INDEX)
        map_use(pass, LDG_DEFINITION_PREFAB, &item->prefab);
    for (uint32_t i = 0; item->paint && i < item->paint->receive_count; i++)
        map_use(pass, LDG_DEFINITION_RECEIVER, &item->paint->receives[i]);
    if (item->paint)
        map_strokes(pass, &item->paint->strokes);
}

void ldg_item_map_uses(LdgItem *item, LdgUseMapper map, void *data)
{
    map_item(&(Pass){map, data, true, false}, item);
}

void ldg_item_list_map_uses(LdgItemList *items, LdgUseMapper map, void *data)
{
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
        Pass pass = {map, data, false, false};
        map_item(&pass, (LdgItem *)ldg_item_list_get(items, i));
        if (!pass.differs)
            continue;
        LdgItem *copy = ldg_item_copy(ldg_item_list_get(items, i));
        pass.writes = true;
        map_item(&pass, copy);
        ldg_item_list_set(items, i, copy);
    }
}
