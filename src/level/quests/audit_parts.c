/* Doors, keys and sequences that lack something, which takes no search to tell. */
#include "audit_private.h"

#include "item_geometry.h"
#include "item_list.h"
#include "item_sequence.h"
#include "messages.h"
#include "wording.h"

typedef struct {
    const LdgDocument *document;
    GArray *findings;
    GHashTable *doors, *keyed; /* sets of names */
    GHashTable *groups;        /* from the id of each that has a finding, to that one's sequence */
} Inventory;

static LdgFinding finding_of(const Inventory *inventory, LdgRule rule, const LdgItem *item)
{
    LdgFinding finding = {.rule = rule, .item = item->id, .place = item->transform.position};
    if (ldg_item_has_face(item)) {
        g_autoptr(GArray) outline = ldg_item_collision_outline(inventory->document, item);
        LdgBox box = ldg_box_around((const LdgPoint *)(void *)outline->data, outline->len);
        if (!ldg_box_is_empty(box))
            finding.place = (LdgPoint){box.left / 2 + box.right / 2, box.top / 2 + box.bottom / 2};
    }
    return finding;
}

/* All the items of one name are one door. */
static void try_door(Inventory *inventory, const LdgItem *item)
{
    if (!g_hash_table_add(inventory->doors, item->door) ||
        g_hash_table_contains(inventory->keyed, item->door))
        return;
    g_autofree char *name = ldg_excerpt(item->door);
    ldg_findings_add(inventory->findings, finding_of(inventory, LDG_RULE_DOOR_WITHOUT_KEY, item),
                     _("no marker opens the door \"%s\""), name);
}

static void try_key(const Inventory *inventory, const LdgItem *marker)
{
    for (char **door = marker->marker->opens; door && *door; door++) {
        if (g_hash_table_contains(inventory->doors, *door))
            continue;
        g_autofree char *key = ldg_item_dup_mention(marker);
        g_autofree char *name = ldg_excerpt(*door);
        LdgFinding finding = finding_of(inventory, LDG_RULE_KEY_WITHOUT_DOOR, marker);
        finding.marker = marker->id;
        ldg_findings_add(inventory->findings, finding,
                         _("\"%s\" opens \"%s\", but no door has that name"), key, name);
    }
}

/* The members of a group share their steps. */
static void try_sequence(Inventory *inventory, const LdgItem *item)
{
    if (item->group && ldg_sequences_keep_step(
                           item->sequence, g_hash_table_lookup(inventory->groups, &item->group)))
        return;
    g_hash_table_insert(inventory->groups, (void *)&item->group, item->sequence);
    g_autofree LdgSequence *played = ldg_item_dup_sequence(item);
    for (uint32_t i = 0; i < played->step_count; i++) {
        if (played->steps[i].action == LDG_ACTION_EVENT || played->steps[i].ticks > 0)
            continue;
        g_autofree char *name = ldg_item_dup_mention(item);
        ldg_findings_add(inventory->findings, finding_of(inventory, LDG_RULE_EMPTY_STEP, item),
                         _("step %u of \"%s\" has no length: give it a time of at least a tick"),
                         i + 1, name);
    }
}

void ldg_audit_parts(const LdgDocument *document, GArray *findings)
{
    g_autoptr(GHashTable) doors = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) keyed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) groups = ldg_id_table_new();
    Inventory inventory = {document, findings, doors, keyed, groups};
    g_autoptr(GPtrArray) markers = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_MARKER);
    for (guint i = 0; i < markers->len; i++)
        for (char **door = ((const LdgItem *)markers->pdata[i])->marker->opens; door && *door;
             door++)
            g_hash_table_add(keyed, *door);
    for (uint32_t i = 0; i < document->layers->len; i++) {
        LdgItemCursor cursor = {.list = ldg_document_layer(document, i)->items};
        for (const LdgItem *item; (item = ldg_item_cursor_next(&cursor));) {
            if (item->door)
                try_door(&inventory, item);
            if (item->sequence)
                try_sequence(&inventory, item);
        }
    }
    for (guint i = 0; i < markers->len; i++)
        try_key(&inventory, markers->pdata[i]);
}
