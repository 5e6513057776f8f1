/* Whether a game gets all of a level's paint, coats and decals. */
#include "audit_private.h"

#include "compile.h"
#include "item_list.h"
#include "messages.h"

void ldg_audit_paint(const LdgDocument *document, GArray *findings)
{
    bool may_have_any = ldg_document_has(document, LDG_TRAIT_TYPE, LDG_ITEM_DECAL);
    for (guint i = 0; i < document->receivers->len; i++) {
        const LdgReceiver *receiver = document->receivers->pdata[i];
        may_have_any |= (receiver->coat.color & 0xff) > 0;
    }
    g_autoptr(LdgLevel) level = may_have_any ? ldg_document_compile(document, NULL) : NULL;
    if (level && ldg_level_contents(level)->lacks_paint)
        ldg_findings_add(findings, (LdgFinding){.rule = LDG_RULE_TOO_MUCH_PAINT}, "%s",
                         _("there are more coats or decals than a game can load, so the last are "
                           "left out; erase some, or give the coats a wider soft rim"));
}
