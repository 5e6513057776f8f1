#include "session_import.h"

#include "edit_check.h"
#include "messages.h"
#include "session_private.h"
#include "storage.h"

/* ---- The first time ---- */

typedef struct {
    LdgMap *map;
    LdgMapRules *rules;
} Order;

static void free_order(void *data)
{
    g_autofree Order *order = data;
    ldg_map_unref(order->map);
    ldg_map_rules_free(order->rules);
}

static void run_import(GTask *task, void *source G_GNUC_UNUSED, void *data,
                       GCancellable *cancellable G_GNUC_UNUSED)
{
    const Order *order = data;
    GError *error = NULL;
    g_autoptr(LdgImport) import = ldg_import_by_rules(order->map, order->rules, &error);
    LdgSession *self =
        import ? ldg_session_new_for_document(import->document, order->map->path, &error) : NULL;
    if (self)
        g_task_return_pointer(task, self, g_object_unref);
    else
        g_task_return_error(task, error);
}

void ldg_session_import_async(const LdgMap *map, const LdgMapRules *rules,
                              GCancellable *cancellable, GAsyncReadyCallback callback, void *data)
{
    Order *order = g_new(Order, 1);
    *order = (Order){ldg_map_ref(map), ldg_map_rules_copy(rules)};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, order, free_order);
    g_task_run_in_thread(task, run_import);
}

char *ldg_session_dup_source(LdgSession *self)
{
    const LdgDocument *document = ldg_session_get_kept_document(self);
    return document->origin.source ? ldg_origin_dup_file(document) : NULL;
}

bool ldg_session_is_only_imported(LdgSession *self)
{
    return self->path && self->document->origin.source &&
           ldg_form_of_path(self->path) == LDG_FORM_OTHER;
}

/* ---- Again ---- */

void ldg_refresh_offer_free(LdgRefreshOffer *refresh)
{
    g_free(refresh->source);
    g_clear_pointer(&refresh->rules, ldg_map_rules_free);
    ldg_document_unref(refresh->base);
    g_clear_pointer(&refresh->results[LDG_WINNER_LEVEL], ldg_document_unref);
    g_clear_pointer(&refresh->results[LDG_WINNER_SOURCE], ldg_document_unref);
    ldg_refresh_report_clear(&refresh->report);
    g_clear_pointer(&refresh->warnings, g_ptr_array_unref);
    g_free(refresh);
}

static bool merge(LdgRefreshOffer *refresh, const LdgDocument *fresh, LdgWinner winner,
                  LdgRefreshReport *report, GError **error)
{
    refresh->results[winner] = ldg_document_refresh(refresh->base, fresh, winner, report, error);
    if (refresh->results[winner])
        ldg_document_note_totals(refresh->results[winner]); /* here, off the window's thread */
    return refresh->results[winner] != NULL;
}

static bool work_out(LdgRefreshOffer *refresh, GError **error)
{
    g_autoptr(LdgMapRules) rules = refresh->rules ? ldg_map_rules_copy(refresh->rules)
                                                  : ldg_origin_dup_rules(refresh->base, error);
    g_autoptr(LdgImport) import =
        rules ? ldg_import_map(refresh->source, rules, NULL, error) : NULL;
    if (!import || !merge(refresh, import->document, LDG_WINNER_LEVEL, &refresh->report, error))
        return false;
    refresh->warnings = g_ptr_array_ref(import->warnings);
    g_auto(LdgRefreshReport) other = {0};
    return refresh->report.clashes->len == 0 ||
           merge(refresh, import->document, LDG_WINNER_SOURCE, &other, error);
}

static void run_refresh(GTask *task, void *source G_GNUC_UNUSED, void *data,
                        GCancellable *cancellable G_GNUC_UNUSED)
{
    g_autoptr(LdgRefreshOffer) refresh = data;
    GError *error = NULL;
    if (work_out(refresh, &error))
        g_task_return_pointer(task, g_steal_pointer(&refresh),
                              (GDestroyNotify)ldg_refresh_offer_free);
    else
        g_task_return_error(task, error);
}

void ldg_session_refresh_async(LdgSession *self, const char *source, const LdgMapRules *rules,
                               GCancellable *cancellable, GAsyncReadyCallback callback, void *data)
{
    LdgRefreshOffer *refresh = g_new0(LdgRefreshOffer, 1);
    refresh->source = g_strdup(source);
    refresh->rules = rules ? ldg_map_rules_copy(rules) : NULL;
    refresh->base = ldg_document_ref(ldg_session_get_kept_document(self));
    g_autoptr(GTask) task = g_task_new(self, cancellable, callback, data);
    g_task_set_task_data(task, refresh, NULL);
    g_task_run_in_thread(task, run_refresh);
}

LdgRefreshOffer *ldg_session_refresh_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

bool ldg_refresh_offer_is_empty(const LdgRefreshOffer *refresh)
{
    const LdgRefreshReport *report = &refresh->report;
    const LdgOrigin *before = &refresh->base->origin,
                    *after = &refresh->results[LDG_WINNER_LEVEL]->origin;
    return !report->added && !report->changed && !report->removed && !report->reordered &&
           !report->others_changed && report->clashes->len == 0 &&
           g_strcmp0(before->rules, after->rules) == 0 &&
           g_strcmp0(before->source, after->source) == 0;
}

bool ldg_session_take_refresh(LdgSession *self, const LdgRefreshOffer *refresh, LdgWinner winner)
{
    if (refresh->base != ldg_session_get_kept_document(self))
        return false;
    g_autoptr(LdgDocument) layered = ldg_document_with_a_layer(refresh->results[winner], NULL);
    if (layered && !ldg_refresh_offer_is_empty(refresh))
        ldg_session_add_step(self, layered, _("Refresh from the Map"), NULL);
    return true;
}
