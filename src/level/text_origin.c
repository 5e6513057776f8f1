#include "text_origin.h"

#include "document_check.h"
#include "json_writer.h"
#include "ledger.h"
#include "ledger_entries.h"
#include "messages.h"
#include "text_out.h"
#include "text_values.h"

#include <string.h>

/* Takes `entries`. */
static void write_members(GString *out, const LdgOrigin *origin, GArray *entries, int depth)
{
    g_autofree char *ledger = ldg_entries_print(entries);
    g_array_unref(entries);
    ldg_out_fields_at(out, ldg_origin_fields, origin, depth);
    ldg_out_key_at(out, "ledger", depth);
    ldg_json_append_string(out, ledger);
}

void ldg_out_origin(GString *out, const LdgDocument *document)
{
    if (!document->origin.source)
        return;
    ldg_out_open_object(out, "origin", 1);
    write_members(out, &document->origin, ldg_ledger_list(document->origin.ledger), 2);
    ldg_out_close_lines(out, 1, '}');
}

char *ldg_origin_print(const LdgDocument *document)
{
    if (!document->origin.source)
        return NULL;
    GString *out = g_string_new("{");
    write_members(out, &document->origin,
                  ldg_ledger_list_exceptions(document->origin.ledger, document), 0);
    return g_string_free(g_string_append_c(out, '}'), FALSE);
}

/* Gives the ledger's entries. */
static GArray *read_members(const LdgJson *json, const cJSON *object, LdgDocument *document)
{
    LdgTarget target = {ldg_origin_fields, &document->origin};
    const cJSON *ledger = ldg_read_records(json, object, &target, 1, document->folder)
                              ? ldg_json_require(json, object, "ledger", cJSON_String)
                              : NULL;
    if (!ledger)
        return NULL;
    g_autoptr(GError) fault = NULL;
    if (!document->origin.source) {
        ldg_json_fail(json, object, _("\"%s\" is missing"), "source");
        return NULL;
    }
    if (!ldg_document_check_settings(document, &fault)) {
        ldg_json_fail_on_line(json, object, fault->message);
        return NULL;
    }
    GArray *entries = ldg_entries_parse(ledger->valuestring);
    if (!entries)
        ldg_json_fail(json, ledger,
                      _("it is damaged; take it from an earlier version, or remove \"origin\""));
    return entries;
}

bool ldg_read_origin(const LdgJson *json, const cJSON *object, LdgDocument *document)
{
    GArray *entries = read_members(json, object, document);
    if (entries)
        document->origin.ledger = ldg_ledger_new(entries);
    return entries != NULL;
}

bool ldg_origin_parse(const char *text, LdgDocument *document, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(LdgJson) json = ldg_json_parse(bytes, "origin", error);
    GArray *exceptions = json ? read_members(json, ldg_json_root(json), document) : NULL;
    if (exceptions)
        ldg_document_start_ledger(document, exceptions);
    return exceptions != NULL;
}
