#include "audit_private.h"

#include "briefing.h"
#include "difference.h"
#include "item_geometry.h"
#include "item_list.h"
#include "item_sequence.h"
#include "quest.h"
#include "sequence.h"

struct LdgAudit {
    LdgDocument *document;
    GHashTable *checkups;  /* from a character's id to its LdgCheckup */
    GHashTable *as_wished; /* those LdgCheckups whose laps are known to meet their wishes */
    GArray *findings;
    GArray *deep_findings; /* those of them that needed a search or the disk */

    /* For the next audit. They may be of earlier documents. */
    LdgSurvey *world;   /* or NULL */
    GPtrArray *surveys; /* LdgSurvey */
};

/* ---- What changed ---- */

typedef struct {
    bool is_all;
    bool has_markers;
    GArray *boxes; /* LdgBox: around what collides, as it was and as it is */
} Change;

static bool layers_collide_alike(const LdgDocument *before, const LdgDocument *after)
{
    if (before->layers->len != after->layers->len)
        return false;
    for (uint32_t i = 0; i < after->layers->len; i++) {
        const LdgDocumentLayer *was = ldg_document_layer(before, i);
        const LdgDocumentLayer *is = ldg_document_layer(after, i);
        if (was->id != is->id || ldg_layer_has_parallax(was) != ldg_layer_has_parallax(is))
            return false;
    }
    return true;
}

static void note_item(Change *change, const LdgDocument *document, const LdgItem *item)
{
    if (!item || item->type == LDG_ITEM_CHARACTER)
        return;
    if (item->type == LDG_ITEM_MARKER) {
        change->has_markers = true;
    } else if (ldg_item_collision(document, item) != LDG_COLLISION_NONE) {
        g_autoptr(GArray) outline = ldg_item_collision_outline(document, item);
        LdgBox box = ldg_box_around((const LdgPoint *)(void *)outline->data, outline->len);
        g_autofree LdgSequence *sequence = item->sequence ? ldg_item_dup_sequence(item) : NULL;
        box = sequence && !ldg_box_is_empty(box) ? ldg_sequence_cover(sequence, box) : box;
        g_array_append_val(change->boxes, box);
    }
}

static void find_change(Change *change, const LdgDocument *before, const LdgDocument *after)
{
    change->is_all = !before || before->models != after->models || before->kinds != after->kinds ||
                     !layers_collide_alike(before, after);
    if (change->is_all)
        return;
    g_autoptr(GArray) items = ldg_document_compare_items(before, after);
    for (guint i = 0; i < items->len; i++) {
        note_item(change, before, g_array_index(items, LdgItemChange, i).before);
        note_item(change, after, g_array_index(items, LdgItemChange, i).after);
    }
}

static bool still_holds(const LdgCheckup *checkup, const LdgItem *character, const Change *change)
{
    if (checkup->character != character || (change->has_markers && checkup->minds_markers))
        return false;
    for (guint i = 0; i < change->boxes->len; i++)
        if (ldg_boxes_meet(checkup->ground, g_array_index(change->boxes, LdgBox, i)))
            return false;
    return true;
}

/* For a lap whose checkup still holds. Pins and bans may mean ground that is far from it. */
static bool is_still_as_wished(const LdgPatrol *patrol, const Change *change)
{
    bool names_markers = patrol->via_count + patrol->stay_in_count + patrol->keep_out_count > 0;
    bool names_ground = patrol->stop_count + patrol->banned_count > 0;
    return !(names_markers && change->has_markers) && !(names_ground && change->boxes->len > 0);
}

/* ---- Auditing ---- */

/* The world is made only when something needs it. */
static bool update_world(LdgAudit *audit, const LdgProgress *progress, GError **error)
{
    if (audit->world && audit->world->document == audit->document)
        return true;
    g_autoptr(LdgSurvey) earlier = audit->world;
    LdgSurveyRequest request = {.document = audit->document, .earlier = {earlier}};
    audit->world = ldg_survey_take(&request, progress, error);
    return audit->world != NULL;
}

static bool check_characters(LdgAudit *audit, const LdgAudit *earlier, const LdgProgress *progress,
                             GError **error)
{
    g_autoptr(GPtrArray) characters =
        ldg_document_search(audit->document, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER);
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(LdgBox));
    Change change = {.boxes = boxes};
    find_change(&change, earlier && characters->len ? earlier->document : NULL, audit->document);
    for (guint i = 0; i < characters->len; i++) {
        const LdgItem *character = characters->pdata[i];
        LdgCheckup *checkup = earlier && !change.is_all
                                  ? g_hash_table_lookup(earlier->checkups, &character->id)
                                  : NULL;
        if (checkup && still_holds(checkup, character, &change)) {
            ldg_checkup_ref(checkup);
            if (g_hash_table_contains(earlier->as_wished, checkup) &&
                is_still_as_wished(&character->character->patrol, &change))
                g_hash_table_add(audit->as_wished, checkup);
        } else if (!ldg_progress_cancelled(progress, error) &&
                   update_world(audit, progress, error)) {
            checkup = ldg_checkup_new(audit->world, character);
        } else {
            return false;
        }
        g_hash_table_insert(audit->checkups, &checkup->character->id, checkup);
        ldg_findings_add_all(audit->findings, checkup->findings);
    }
    return true;
}

static LdgAudit *begin_audit(const LdgDocument *document, const LdgAudit *earlier)
{
    LdgAudit *audit = g_atomic_rc_box_new0(LdgAudit);
    audit->document = ldg_document_ref(document);
    audit->checkups =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)ldg_checkup_unref);
    audit->as_wished = g_hash_table_new(NULL, NULL);
    audit->findings = ldg_findings_new();
    audit->deep_findings = ldg_findings_new();
    audit->world = earlier && earlier->world ? ldg_survey_ref(earlier->world) : NULL;
    return audit;
}

static int compare_rules(const void *a, const void *b)
{
    return (int)((const LdgFinding *)a)->rule - (int)((const LdgFinding *)b)->rule;
}

static LdgAudit *end_audit(LdgAudit *audit)
{
    ldg_findings_add_all(audit->findings, audit->deep_findings);
    g_array_sort(audit->findings, compare_rules); /* it is stable */
    return audit;
}

static bool search(LdgAudit *audit, const LdgAudit *earlier, const LdgProgress *progress,
                   GError **error)
{
    if (!update_world(audit, progress, error))
        return false;
    LdgSearches searches = {audit->world, earlier ? earlier->surveys : NULL, audit->surveys,
                            progress};
    g_autoptr(GHashTable) markers = ldg_index_markers(audit->document);
    g_autoptr(GPtrArray) characters =
        ldg_document_search(audit->document, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER);
    for (guint i = 0; i < characters->len; i++) {
        const LdgItem *character = characters->pdata[i];
        LdgCheckup *checkup = g_hash_table_lookup(audit->checkups, &character->id);
        if (!character->character->patrol.enabled ||
            g_hash_table_contains(audit->as_wished, checkup))
            continue;
        bool is_as_wished = false;
        if (ldg_progress_cancelled(progress, error) ||
            !ldg_audit_wishes(&searches, checkup, markers, audit->deep_findings, &is_as_wished,
                              error))
            return false;
        if (is_as_wished)
            g_hash_table_add(audit->as_wished, checkup);
    }
    bool has_ended = ldg_document_has_pickups(audit->document)
                         ? ldg_audit_quests(&searches, audit->deep_findings, error)
                         : ldg_audit_markers(&searches, audit->deep_findings, error);
    return has_ended && ldg_audit_dead_ends(&searches, audit->deep_findings, error);
}

/* Whether a finding is worth showing until the next whole audit has looked again. */
static bool may_still_hold(const LdgFinding *finding, const LdgAudit *audit,
                           const LdgAudit *earlier)
{
    if (finding->rule != LDG_RULE_UNMET_WISH)
        return !finding->item || ldg_document_locate(audit->document, finding->item, NULL);
    const LdgCheckup *now = g_hash_table_lookup(audit->checkups, &finding->item);
    const LdgCheckup *then = g_hash_table_lookup(earlier->checkups, &finding->item);
    return now && now->character == then->character && now->findings->len == 0;
}

LdgAudit *ldg_audit_whole(const LdgDocument *document, LdgPictures *pictures,
                          const LdgAudit *earlier, const LdgProgress *progress, GError **error)
{
    g_autoptr(LdgAudit) audit = begin_audit(document, earlier);
    audit->surveys = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_survey_unref);
    if (!check_characters(audit, earlier, progress, error))
        return NULL;
    if (g_hash_table_size(audit->checkups) > 0 && !search(audit, earlier, progress, error))
        return NULL;
    ldg_audit_parts(document, audit->deep_findings);
    ldg_audit_files(document, pictures, audit->deep_findings);
    ldg_audit_art(document, pictures, audit->deep_findings);
    ldg_audit_paint(document, audit->deep_findings);
    return end_audit(g_steal_pointer(&audit));
}

LdgAudit *ldg_audit_glance(const LdgDocument *document, const LdgAudit *earlier,
                           const LdgProgress *progress, GError **error)
{
    g_autoptr(LdgAudit) audit = begin_audit(document, earlier);
    if (!check_characters(audit, earlier, progress, error))
        return NULL;
    audit->surveys = earlier ? g_ptr_array_ref(earlier->surveys) : g_ptr_array_new();
    for (guint i = 0; earlier && i < earlier->deep_findings->len; i++) {
        const LdgFinding *finding = &g_array_index(earlier->deep_findings, LdgFinding, i);
        if (may_still_hold(finding, audit, earlier))
            ldg_findings_add(audit->deep_findings, *finding, "%s", finding->message);
    }
    return end_audit(g_steal_pointer(&audit));
}

LdgAudit *ldg_audit_ref(const LdgAudit *audit)
{
    return g_atomic_rc_box_acquire((LdgAudit *)audit);
}

static void clear_audit(void *data)
{
    LdgAudit *audit = data;
    g_clear_pointer(&audit->surveys, g_ptr_array_unref);
    g_clear_pointer(&audit->world, ldg_survey_unref);
    g_array_unref(audit->deep_findings);
    g_array_unref(audit->findings);
    g_hash_table_unref(audit->as_wished);
    g_hash_table_unref(audit->checkups);
    ldg_document_unref(audit->document);
}

void ldg_audit_unref(LdgAudit *audit)
{
    g_atomic_rc_box_release_full(audit, clear_audit);
}

const LdgDocument *ldg_audit_document(const LdgAudit *audit)
{
    return audit->document;
}

const GArray *ldg_audit_findings(const LdgAudit *audit)
{
    return audit->findings;
}

GPtrArray *ldg_audit_surveys(const LdgAudit *audit)
{
    return audit->surveys;
}

const LdgRehearsal *ldg_audit_rehearsal(const LdgAudit *audit, const LdgItem *character)
{
    const LdgCheckup *checkup = g_hash_table_lookup(audit->checkups, &character->id);
    const LdgPatrol *patrol = &character->character->patrol;
    return checkup && patrol->enabled && checkup->character->character->patrol.lap == patrol->lap
               ? checkup->rehearsal
               : NULL;
}

static bool has_laps_of(const LdgAudit *audit, const LdgAudit *other)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, other->checkups);
    for (void *id, *checkup; g_hash_table_iter_next(&iterator, &id, &checkup);)
        if (((LdgCheckup *)checkup)->rehearsal &&
            g_hash_table_lookup(audit->checkups, id) != checkup)
            return false;
    return true;
}

bool ldg_audits_share_laps(const LdgAudit *a, const LdgAudit *b)
{
    return has_laps_of(a, b) && has_laps_of(b, a);
}
