#include "checker.h"

#include "item_list.h"
#include "level_limits.h"
#include "messages.h"
#include "sequence.h"
#include "wording.h"

static const struct {
    uint32_t most;
    const char *what;
} limits[LDG_TOTAL_COUNT] = {
    [LDG_TOTAL_LAYERS] = {LDG_MAX_LAYERS, N_("layers")},
    [LDG_TOTAL_MODELS] = {LDG_MAX_MODELS, N_("models")},
    [LDG_TOTAL_KINDS] = {LDG_MAX_KINDS, N_("kinds")},
    [LDG_TOTAL_RECEIVERS] = {LDG_MAX_RECEIVERS, N_("receivers")},
    [LDG_TOTAL_PREFABS] = {LDG_MAX_PREFABS, N_("prefabs")},
    [LDG_TOTAL_LIBRARIES] = {LDG_MAX_LIBRARIES, N_("libraries")},
    [LDG_TOTAL_PICTURES] = {LDG_MAX_PICTURES, N_("pictures")},
    [LDG_TOTAL_ITEMS] = {LDG_MAX_ITEMS, N_("items")},
    [LDG_TOTAL_CHARACTERS] = {LDG_MAX_CHARACTERS, N_("characters")},
    [LDG_TOTAL_POINTS] = {LDG_MAX_POINTS, N_("points in polygons and objects")},
    [LDG_TOTAL_OUTLINE_POINTS] = {LDG_MAX_POINTS, N_("points in models")},
    [LDG_TOTAL_STROKE_POINTS] = {LDG_MAX_POINTS, N_("points in strokes")},
    [LDG_TOTAL_STROKES] = {LDG_MAX_ENTRIES, N_("strokes")},
    [LDG_TOTAL_RECEIVES] = {LDG_MAX_ENTRIES, N_("entries of \"receives\"")},
    [LDG_TOTAL_VIA] = {LDG_MAX_ENTRIES, N_("entries of \"via\"")},
    [LDG_TOTAL_WISHES] = {LDG_MAX_ENTRIES, N_("pinned stops, chosen links and areas in patrols")},
    [LDG_TOTAL_SEQUENCES] = {LDG_MAX_SEQUENCES, N_("items that move")},
    [LDG_TOTAL_NEEDED_BY] = {LDG_MAX_ENTRIES, N_("entries of \"needed_by\"")},
    [LDG_TOTAL_RUNS] = {LDG_MAX_ENTRIES, N_("inputs in laps")},
    [LDG_TOTAL_TICKS] = {LDG_MAX_TRACK_TICKS, N_("ticks in laps")},
};

bool ldg_checker_fail(const LdgChecker *checker, const char *field, const char *cause)
{
    const LdgCulprit *at = &checker->at;
    g_autoptr(GString) path = g_string_new(at->list);
    if (checker->name) {
        g_autofree char *name = ldg_excerpt(checker->name);
        g_string_append_printf(path, ".%s", name);
    } else if (at->list) {
        g_string_append_printf(path, "[%u]", at->index);
    }
    if (at->item != LDG_NO_INDEX)
        g_string_append_printf(path, ".items[%u]", at->item);
    if (checker->part)
        g_string_append_printf(path, ".%s", checker->part);
    if (checker->part && checker->entry != LDG_NO_INDEX)
        g_string_append_printf(path, "[%u]", checker->entry);
    g_string_append_printf(path, "%s%s", path->len && *field ? "." : "", field);
    return ldg_refuse(checker->error, "%s: %s", path->str, cause);
}

bool ldg_checker_fail_with(const LdgChecker *checker, const char *field, char *cause)
{
    ldg_checker_fail(checker, field, cause);
    g_free(cause);
    return false;
}

bool ldg_checker_fail_in_part(const LdgChecker *checker, const char *part, const LdgError *fault)
{
    g_autofree char *field = g_strconcat(part, fault->place, NULL);
    return ldg_checker_fail(checker, field, _(fault->cause));
}

bool ldg_checker_count(LdgChecker *checker, LdgTotal total, uint64_t more)
{
    checker->totals.of[total] += more;
    return checker->totals.of[total] <= limits[total].most ||
           ldg_checker_fail_with(checker, "",
                                 g_strdup_printf(_("the level has more %s than the limit of %u"),
                                                 _(limits[total].what), limits[total].most));
}

bool ldg_checker_enter_id(const LdgChecker *checker, const LdgId *id, const LdgItem *item)
{
    if (!*id)
        return ldg_checker_fail(checker, "id", _("it has none"));
    if (g_hash_table_insert(checker->ids, (void *)id, (void *)item))
        return true;
    g_autofree char *text = g_strdup_printf(LDG_ID_FORMAT, *id);
    return ldg_checker_fail_with(
        checker, "id",
        g_strdup_printf(_("an earlier item or layer has the id \"%s\" too; leave this "
                          "one out to get a new one"),
                        text));
}

bool ldg_checker_enter_item(LdgChecker *checker, const LdgItem *item)
{
    return ldg_checker_enter_id(checker, &item->id, item);
}

bool ldg_checker_visit_items(LdgChecker *checker, const LdgItemList *items,
                             bool (*visit)(LdgChecker *, const LdgItem *))
{
    LdgItemCursor cursor = {.list = items};
    for (const LdgItem *item; (item = ldg_item_cursor_next(&cursor));) {
        checker->at.item = cursor.index - 1;
        if (!visit(checker, item))
            return false;
    }
    return true;
}
