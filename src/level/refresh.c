#include "ledger.h"
#include "messages.h"
#include "refresh_private.h"
#include "wording.h"

/* ---- Clashes ---- */

static void clear_clash(void *clash)
{
    g_free(((LdgClash *)clash)->message);
}

void ldg_refresh_report_clear(LdgRefreshReport *report)
{
    g_clear_pointer(&report->clashes, g_array_unref);
}

char *ldg_refresh_report_dup_summary(const LdgRefreshReport *report)
{
    if (report->added + report->changed + report->removed > 0)
        return g_strdup_printf(_("items added: %u, changed: %u, removed: %u"), report->added,
                               report->changed, report->removed);
    return g_strdup(report->reordered + report->others_changed > 0
                        ? _("layers, models or the order of items changed")
                        : _("nothing to bring in"));
}

static char *dup_item_label(const LdgItem *item)
{
    LdgPoint place = item->transform.position;
    if (item->name) {
        g_autofree char *name = ldg_excerpt(item->name);
        return g_strdup_printf("\"%s\"", name);
    }
    return g_strdup_printf(item->type == LDG_ITEM_OBJECT ? _("the object at %d, %d")
                                                         : _("the shape at %d, %d"),
                           place.x / LDG_PIXEL, place.y / LDG_PIXEL);
}

void ldg_refresh_add_clash(const LdgRefresh *refresh, LdgParty party, const char *what)
{
    g_autofree char *label = party.item ? dup_item_label(party.item) : g_strdup(party.label);
    LdgClash clash = {.message = g_strdup_printf("%s: %s", label, what)};
    g_array_append_val(refresh->report->clashes, clash);
}

static char *dup_aspect_names(uint32_t aspects)
{
    const char *const names[LDG_ASPECT_COUNT] = {
        _("place"), _("shape"),      _("collision"), _("colour"),
        _("name"),  _("properties"), _("route"),     _("layer"),
    };
    GString *text = g_string_new(NULL);
    for (LdgAspect aspect = 0; aspect < LDG_ASPECT_COUNT; aspect++)
        if (ldg_has_aspect(aspects, aspect))
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", names[aspect]);
    return g_string_free(text, FALSE);
}

uint32_t ldg_refresh_judge(const LdgRefresh *refresh, LdgEntry ours, LdgEntry theirs,
                           LdgParty party)
{
    uint32_t differing = ldg_entries_compare(&ours, &theirs);
    const LdgEntry *base = differing ? ldg_entries_find(refresh->base, ours.id) : NULL;
    uint32_t offered = differing & (base ? ldg_entries_compare(base, &theirs) : differing);
    uint32_t clashing = offered & (base ? ldg_entries_compare(base, &ours) : differing);
    if (clashing == 0)
        return offered;
    g_autofree char *names = dup_aspect_names(clashing);
    g_autofree char *what =
        g_strdup_printf(refresh->winner == LDG_WINNER_LEVEL
                            ? _("changed both here and in the map (%s); this level's is kept")
                            : _("changed both here and in the map (%s); the map's is taken"),
                        names);
    ldg_refresh_add_clash(refresh, party, what);
    return refresh->winner == LDG_WINNER_LEVEL ? offered & ~clashing : offered;
}

/* ---- The level ---- */

static void refresh_settings(const LdgRefresh *refresh)
{
    const LdgDocument *theirs = refresh->theirs.document;
    uint32_t taken =
        ldg_refresh_judge(refresh, ldg_describe_level(&refresh->ours),
                          ldg_describe_level(&refresh->theirs), (LdgParty){NULL, _("the level")});
    LdgDocument *level = ldg_edit_level(refresh->edit);
    refresh->report->others_changed += taken != 0;
    if (ldg_has_aspect(taken, LDG_ASPECT_NAME))
        ldg_take_text(&level->name, theirs->name);
    if (ldg_has_aspect(taken, LDG_ASPECT_PROPERTIES))
        ldg_take_text(&level->properties, theirs->properties);
    if (ldg_has_aspect(taken, LDG_ASPECT_SHAPE))
        level->filter = theirs->filter;
    if (ldg_has_aspect(taken, LDG_ASPECT_COLOR))
        level->background = theirs->background;
    ldg_origin_clear(&level->origin);
    level->origin = (LdgOrigin){g_strdup(theirs->origin.source), g_strdup(theirs->origin.rules),
                                ldg_ledger_ref(theirs->origin.ledger)};
}

/* ---- Layers ---- */

static void take_layer(LdgDocumentLayer *layer, const LdgDocumentLayer *theirs, uint32_t aspects)
{
    if (ldg_has_aspect(aspects, LDG_ASPECT_NAME))
        ldg_take_text(&layer->name, theirs->name);
    if (ldg_has_aspect(aspects, LDG_ASPECT_PROPERTIES))
        ldg_take_text(&layer->properties, theirs->properties);
    if (ldg_has_aspect(aspects, LDG_ASPECT_SHAPE))
        layer->visible = theirs->visible;
    if (ldg_has_aspect(aspects, LDG_ASPECT_PLACE)) {
        layer->parallax_x = theirs->parallax_x;
        layer->parallax_y = theirs->parallax_y;
    }
    if (ldg_has_aspect(aspects, LDG_ASPECT_COLOR)) {
        layer->tint = theirs->tint;
        layer->opacity = theirs->opacity;
    }
}

static void update_layer(const LdgRefresh *refresh, uint32_t index, const LdgDocumentLayer *theirs)
{
    LdgDocumentLayer *layer = ldg_edit_layer(refresh->edit, index);
    g_autofree char *name = ldg_excerpt(layer->name ? layer->name : "");
    g_autofree char *label = g_strdup_printf(_("the layer \"%s\""), name);
    uint32_t taken =
        ldg_refresh_judge(refresh, ldg_describe_layer(&refresh->ours, layer),
                          ldg_describe_layer(&refresh->theirs, theirs), (LdgParty){NULL, label});
    refresh->report->others_changed += taken != 0;
    take_layer(layer, theirs, taken);
}

/* `next` is the place after the source's layer before it. Gives the place after this one. */
static uint32_t refresh_layer(const LdgRefresh *refresh, const LdgDocumentLayer *theirs,
                              uint32_t next)
{
    g_autoptr(GPtrArray) items = ldg_refresh_update_items(refresh, theirs);
    uint32_t index = ldg_document_find_layer(ldg_edit_peek(refresh->edit), theirs->id);
    if (index == LDG_NO_INDEX) {
        if (items->len == 0 && ldg_entries_find(refresh->base, theirs->id))
            return next;
        LdgDocumentLayer *layer = ldg_edit_add_layer(refresh->edit, index = next, NULL);
        layer->id = theirs->id;
        take_layer(layer, theirs, UINT32_MAX);
        refresh->report->others_changed++;
    } else {
        update_layer(refresh, index, theirs);
    }
    if (index < next) {
        ldg_edit_move_layer(refresh->edit, index, next - 1);
        index = next - 1;
        refresh->report->others_changed++;
    }
    ldg_refresh_place_items(refresh, items, index);
    return index + 1;
}

static void refresh_layers(const LdgRefresh *refresh)
{
    const LdgDocument *theirs = refresh->theirs.document;
    for (uint32_t i = 0, next = 0; i < theirs->layers->len; i++)
        next = refresh_layer(refresh, ldg_document_layer(theirs, i), next);
    for (uint32_t i = ldg_edit_peek(refresh->edit)->layers->len; i-- > 0;) {
        const LdgDocumentLayer *layer = ldg_document_layer(ldg_edit_peek(refresh->edit), i);
        if (ldg_item_list_count(layer->items) == 0 && ldg_entries_find(refresh->base, layer->id) &&
            ldg_document_find_layer(theirs, layer->id) == LDG_NO_INDEX) {
            ldg_edit_remove_layer(refresh->edit, i);
            refresh->report->others_changed++;
        }
    }
}

LdgDocument *ldg_document_refresh(const LdgDocument *document, const LdgDocument *fresh,
                                  LdgWinner winner, LdgRefreshReport *report, GError **error)
{
    g_autoptr(LdgDocument) moved = ldg_document_rebase(fresh, document->folder);
    g_auto(LdgScribe) ours = ldg_scribe_of(document);
    g_auto(LdgScribe) theirs = ldg_scribe_of(moved);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    g_autoptr(GArray) base = ldg_ledger_list(document->origin.ledger);
    g_autoptr(GArray) routed = g_array_new(FALSE, FALSE, sizeof(LdgId));
    g_autofree uint32_t *models = g_new(uint32_t, moved->models->len);
    report->clashes = g_array_new(FALSE, FALSE, sizeof(LdgClash));
    g_array_set_clear_func(report->clashes, clear_clash);

    LdgRefresh refresh = {edit, ours, theirs, base, models, routed, winner, report};
    refresh_settings(&refresh);
    ldg_refresh_models(&refresh);
    ldg_refresh_remove_items(&refresh);
    refresh_layers(&refresh);
    ldg_refresh_mend_routes(&refresh);
    return ldg_edit_finish(edit, error);
}
