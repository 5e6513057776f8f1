#include "findings.h"

#include "messages.h"
#include "wording.h"

static const struct {
    const char *name, *title;
} rules[] = {
    [LDG_RULE_BURIED] = {"buried", N_("Buried")},
    [LDG_RULE_NO_FOOTING] = {"no-footing", N_("No Footing")},
    [LDG_RULE_CLASHING_WISHES] = {"clashing-wishes", N_("Wishes Clash")},
    [LDG_RULE_IMPOSSIBLE_PATROL] = {"impossible-patrol", N_("Impossible Patrol")},
    [LDG_RULE_STALE_PATROL] = {"stale-patrol", N_("Broken Patrol")},
    [LDG_RULE_UNMET_WISH] = {"unmet-wish", N_("Unmet Wish")},
    [LDG_RULE_DOOR_WITHOUT_KEY] = {"door-without-key", N_("Door Without a Key")},
    [LDG_RULE_KEY_WITHOUT_DOOR] = {"key-without-door", N_("Key Without a Door")},
    [LDG_RULE_LOCKED_KEY] = {"locked-key", N_("Locked Key")},
    [LDG_RULE_UNREACHABLE] = {"unreachable", N_("Out of Reach")},
    [LDG_RULE_TRAP] = {"trap", N_("Trap")},
    [LDG_RULE_SHORTCUT] = {"shortcut", N_("Shortcut")},
    [LDG_RULE_UNDECIDED] = {"undecided", N_("Undecided")},
    [LDG_RULE_EMPTY_STEP] = {"empty-step", N_("Step of No Length")},
    [LDG_RULE_MISSING_FILE] = {"missing-file", N_("Missing File")},
    [LDG_RULE_BAD_ANIMATION] = {"bad-animation", N_("Bad Animation")},
    [LDG_RULE_MISSING_CLIP] = {"missing-clip", N_("Missing Clip")},
    [LDG_RULE_UNSUPPORTED] = {"unsupported-feature", N_("Unsupported Feature")},
    [LDG_RULE_TOO_MUCH_PAINT] = {"too-much-paint", N_("Too Much Paint")},
};

const char *ldg_rule_name(LdgRule rule)
{
    return rules[rule].name;
}

const char *ldg_rule_title(LdgRule rule)
{
    return _(rules[rule].title);
}

static void clear_finding(void *data)
{
    LdgFinding *finding = data;
    g_free(finding->path);
    g_free(finding->message);
}

GArray *ldg_findings_new(void)
{
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(LdgFinding));
    g_array_set_clear_func(findings, clear_finding);
    return findings;
}

void ldg_findings_add(GArray *findings, LdgFinding finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    finding.message = g_utf8_make_valid(message, -1);
    finding.path = g_strdup(finding.path);
    g_array_append_val(findings, finding);
}

void ldg_findings_add_all(GArray *findings, const GArray *others)
{
    for (guint i = 0; i < others->len; i++) {
        const LdgFinding *finding = &g_array_index(others, LdgFinding, i);
        ldg_findings_add(findings, *finding, "%s", finding->message);
    }
}

char *ldg_item_dup_mention(const LdgItem *item)
{
    g_autofree char *label = ldg_item_dup_label(item);
    return ldg_excerpt(label);
}
