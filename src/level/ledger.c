#include "ledger.h"

#include "difference.h"
#include "ledger_entries.h"

struct LdgLedger {
    LdgDocument *reference; /* or NULL. It has an entry for each of its records, */
    GArray *exceptions;     /* but for these LdgEntries, by rising id */
};

static GArray *new_entries(void)
{
    return g_array_new(FALSE, FALSE, sizeof(LdgEntry));
}

LdgLedger *ldg_ledger_new(GArray *entries)
{
    LdgLedger *ledger = g_atomic_rc_box_new0(LdgLedger);
    ledger->exceptions = entries;
    return ledger;
}

void ldg_document_start_ledger(LdgDocument *document, GArray *exceptions)
{
    g_clear_pointer(&document->origin.ledger, ldg_ledger_unref);
    LdgLedger *ledger = ldg_ledger_new(exceptions ? exceptions : new_entries());
    ledger->reference = ldg_document_copy(document);
    document->origin.ledger = ledger;
}

LdgLedger *ldg_ledger_ref(const LdgLedger *ledger)
{
    return g_atomic_rc_box_acquire((LdgLedger *)ledger);
}

static void clear_ledger(void *data)
{
    LdgLedger *ledger = data;
    g_clear_pointer(&ledger->reference, ldg_document_unref);
    g_array_unref(ledger->exceptions);
}

void ldg_ledger_unref(LdgLedger *ledger)
{
    g_atomic_rc_box_release_full(ledger, clear_ledger);
}

static void add_entry(GArray *entries, LdgEntry entry)
{
    g_array_append_val(entries, entry);
}

static void add_items(const LdgScribe *scribe, const LdgDocumentLayer *layer, GArray *entries)
{
    for (uint32_t i = 0; i < ldg_item_list_count(layer->items); i++)
        add_entry(entries,
                  ldg_describe_item(scribe, ldg_item_list_get(layer->items, i), layer->id));
}

static void add_changed_items(const LdgScribe *scribe, const GArray *changes, bool is_after,
                              GArray *entries)
{
    for (uint32_t i = 0; i < changes->len; i++) {
        const LdgItemChange *change = &g_array_index(changes, LdgItemChange, i);
        const LdgItem *item = is_after ? change->after : change->before;
        uint32_t layer = is_after ? change->to.layer : change->from.layer;
        if (item)
            add_entry(entries, ldg_describe_item(scribe, item,
                                                 ldg_document_layer(scribe->document, layer)->id));
    }
}

/* With LdgItemChanges, it leaves out the other items. `is_after` tells which side the document is.
 */
static GArray *describe(const LdgDocument *document, const GArray *changes, bool is_after)
{
    GArray *entries = new_entries();
    if (!document)
        return entries;
    g_auto(LdgScribe) scribe = ldg_scribe_of(document);
    add_entry(entries, ldg_describe_level(&scribe));
    for (uint32_t i = 0; i < document->models->len; i++)
        add_entry(entries, ldg_describe_model(&scribe, document->models->pdata[i]));
    for (uint32_t i = 0; i < document->layers->len; i++) {
        add_entry(entries, ldg_describe_layer(&scribe, ldg_document_layer(document, i)));
        if (!changes)
            add_items(&scribe, ldg_document_layer(document, i), entries);
    }
    if (changes)
        add_changed_items(&scribe, changes, is_after, entries);
    ldg_entries_sort(entries);
    return entries;
}

/* Adds to `result` for one id. One of the entries may be NULL. */
typedef void (*Joiner)(const LdgEntry *first, const LdgEntry *second, GArray *result);

static GArray *join(const GArray *firsts, const GArray *seconds, Joiner joiner)
{
    GArray *result = new_entries();
    for (uint32_t i = 0, k = 0; i < firsts->len || k < seconds->len;) {
        const LdgEntry *a = i < firsts->len ? &g_array_index(firsts, LdgEntry, i) : NULL;
        const LdgEntry *b = k < seconds->len ? &g_array_index(seconds, LdgEntry, k) : NULL;
        bool takes_a = a && (!b || a->id <= b->id), takes_b = b && (!a || b->id <= a->id);
        joiner(takes_a ? a : NULL, takes_b ? b : NULL, result);
        i += takes_a;
        k += takes_b;
    }
    return result;
}

/* A blank exception stays only if its record was not described. */
static void overrule(const LdgEntry *described, const LdgEntry *exception, GArray *result)
{
    if (!described || !exception || !ldg_entry_is_blank(exception))
        g_array_append_vals(result, exception ? exception : described, 1);
}

static void keep_difference(const LdgEntry *imported, const LdgEntry *now, GArray *result)
{
    if (now && !imported)
        add_entry(result, (LdgEntry){.id = now->id});
    else if (!now || ldg_entries_compare(imported, now))
        g_array_append_vals(result, imported, 1);
}

static GArray *list_within(const LdgLedger *ledger, const GArray *changes)
{
    g_autoptr(GArray) described = describe(ledger->reference, changes, false);
    return join(described, ledger->exceptions, overrule);
}

GArray *ldg_ledger_list(const LdgLedger *ledger)
{
    return list_within(ledger, NULL);
}

/* Whether an item that both have is described alike by both. */
static bool name_alike(const LdgDocument *before, const LdgDocument *after)
{
    if (after->models->len < before->models->len || after->kinds->len < before->kinds->len)
        return false;
    for (uint32_t i = 0; i < before->models->len; i++) {
        const LdgModel *a = before->models->pdata[i], *b = after->models->pdata[i];
        if (!g_str_equal(a->name, b->name))
            return false;
    }
    for (uint32_t i = 0; i < before->kinds->len; i++) {
        const LdgKind *a = before->kinds->pdata[i], *b = after->kinds->pdata[i];
        if (!g_str_equal(a->name, b->name) || a->movement.width != b->movement.width ||
            a->movement.height != b->movement.height)
            return false;
    }
    return true;
}

GArray *ldg_ledger_list_exceptions(const LdgLedger *ledger, const LdgDocument *document)
{
    g_autoptr(GArray) changes = ledger->reference && name_alike(ledger->reference, document)
                                    ? ldg_document_compare_items(ledger->reference, document)
                                    : NULL;
    g_autoptr(GArray) imported = list_within(ledger, changes);
    g_autoptr(GArray) now = describe(document, changes, true);
    return join(imported, now, keep_difference);
}
