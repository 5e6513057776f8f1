/* Whether a game gets all of a level's paint, coats, decals and prints. */
#include "audit_private.h"

#include "compile.h"
#include "item_list.h"
#include "messages.h"

void ldg_audit_paint(const LdgDocument *document, GArray *findings)
{
    bool may_have_any =
        document->receivers->len > 0 || ldg_document_has(document, LDG_TRAIT_TYPE, LDG_ITEM_DECAL);
    g_autoptr(LdgLevel) level = may_have_any ? ldg_document_compile(document, NULL) : NULL;
    if (level && ldg_level_contents(level)->lacks_paint)
        ldg_findings_add(findings, (LdgFinding){.rule = LDG_RULE_TOO_MUCH_PAINT}, "%s",
                         _("there are more coats or decals than a game can load, so the last are "
                           "left out; erase some, or give the coats a wider soft rim"));
    if (level && ldg_level_contents(level)->lacks_prints)
        ldg_findings_add(findings, (LdgFinding){.rule = LDG_RULE_TOO_MUCH_PAINT}, "%s",
                         _("the laps have more steps than a game can load, so the last leave no "
                           "prints; shorten some laps, or remove some characters"));
}
