#include "audit.h"
#include "command.h"
#include "edit.h"
#include "import.h"
#include "json_writer.h"
#include "meter.h"
#include "quest.h"

#include <stdio.h>

typedef struct {
    bool json;
    GString *findings, *errors; /* the members of JSON's two arrays */
    guint count;                /* of findings */
} Report;

static void begin_member(GString *array, const char *file)
{
    g_string_append(array, array->len ? ",\n    {\"file\": " : "\n    {\"file\": ");
    ldg_json_append_string(array, file);
}

static void append_label(GString *out, const char *key, const LdgDocument *document, LdgId id)
{
    g_autofree char *label =
        id ? ldg_item_dup_label(ldg_document_locate(document, id, NULL)) : NULL;
    ldg_json_append_field(out, key, label);
}

/* `route` is its number among those of its file that have one, or 0. */
static void append_finding(GString *out, const char *file, const LdgDocument *document,
                           const LdgFinding *finding, guint route)
{
    begin_member(out, file);
    ldg_json_append_field(out, "rule", ldg_rule_name(finding->rule));
    append_label(out, "item", document, finding->item);
    if (finding->item) {
        g_string_append_printf(out,
                               ", \"id\": \"" LDG_ID_FORMAT "\", \"position\": ", finding->item);
        ldg_json_append_pair(out, finding->place.x, finding->place.y, LDG_PIXEL);
    } else {
        g_string_append(out, ", \"id\": null, \"position\": null");
    }
    if (finding->character)
        append_label(out, "character", document, finding->character);
    if (finding->marker)
        append_label(out, "marker", document, finding->marker);
    if (finding->pickup)
        append_label(out, "pickup", document, finding->pickup);
    if (route)
        g_string_append_printf(out, ", \"route\": %u", route);
    if (finding->path)
        ldg_json_append_field(out, "path", finding->path);
    ldg_json_append_field(out, "message", finding->message);
    g_string_append_c(out, '}');
}

static int whole_pixels(LdgFixed length)
{
    return (length + (length < 0 ? -LDG_PIXEL : LDG_PIXEL) / 2) / LDG_PIXEL;
}

static void print_finding(const char *file, const LdgFinding *finding)
{
    const char *rule = ldg_rule_name(finding->rule);
    if (finding->item)
        g_print(_("%s: %s at %d, %d: %s\n"), file, rule, whole_pixels(finding->place.x),
                whole_pixels(finding->place.y), finding->message);
    else
        g_print("%s: %s: %s\n", file, rule, finding->message);
}

/* As a shell would take it. */
static char *dup_operand(const char *file)
{
    return g_regex_match_simple("^[\\w./-]+$", file, G_REGEX_DOLLAR_ENDONLY, 0)
               ? g_strdup(file)
               : g_shell_quote(file);
}

static LdgAudit *audit_file(const char *path, const char *file, GError **error)
{
    g_autoptr(LdgDocument) document = ldg_open_level(path, error);
    if (!document)
        return NULL;
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    LdgMeter meter;
    ldg_meter_start(&meter);
    LdgAudit *audit = ldg_audit_whole(document, pictures, NULL, &meter.progress, error);
    ldg_meter_stop(&meter);
    if (!audit)
        g_prefix_error(error, "%s: ", file);
    return audit;
}

static void check_file(Report *report, const char *path)
{
    g_autofree char *file = g_filename_display_name(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgAudit) audit = audit_file(path, file, &error);
    if (!audit) {
        g_autofree char *message = g_utf8_make_valid(error->message, -1);
        ldg_command_fail(NULL, error);
        begin_member(report->errors, file);
        ldg_json_append_field(report->errors, "message", message);
        g_string_append_c(report->errors, '}');
        return;
    }
    const GArray *findings = ldg_audit_findings(audit);
    report->count += findings->len;
    const LdgDocument *document = ldg_audit_document(audit);
    bool has_pickups = ldg_document_has_pickups(document);
    g_autofree char *operand = dup_operand(file);
    for (guint i = 0, routes = 0; i < findings->len; i++) {
        const LdgFinding *finding = &g_array_index(findings, LdgFinding, i);
        guint route = has_pickups && ldg_rule_has_route(finding->rule) ? ++routes : 0;
        if (report->json)
            append_finding(report->findings, file, document, finding, route);
        else
            print_finding(file, finding);
        if (route && !report->json)
            g_print(_("  its route: ledgework trace %s --route %u\n"), operand, route);
    }
    if (!report->json && findings->len == 0)
        g_print(_("%s: no problems\n"), file);
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    gboolean json = FALSE;
    g_auto(GStrv) paths = NULL;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON, for scripts"), NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, options, argc, argv))
        return LDG_STATUS_BAD_INPUT;
    if (!paths)
        return ldg_command_misuse(command, _("expected %s"), _(command->operands));

    g_autoptr(GString) findings = g_string_new(NULL);
    g_autoptr(GString) errors = g_string_new(NULL);
    Report report = {json, findings, errors, 0};
    for (char **path = paths; *path; path++)
        check_file(&report, *path);
    if (json)
        printf("{\n  \"findings\": [%s%s],\n  \"errors\": [%s%s]\n}\n", findings->str,
               findings->len ? "\n  " : "", errors->str, errors->len ? "\n  " : "");
    return errors->len    ? LDG_STATUS_BAD_INPUT
           : report.count ? LDG_STATUS_FALLS_SHORT
                          : LDG_STATUS_OK;
}

const LdgCommand ldg_check_command = {
    .name = "check",
    .operands = N_("LEVEL…"),
    .operand_count = 0, /* an option takes them all */
    .summary =
        N_("Find markers out of reach, traps, locked keys, broken patrols and missing files"),
    .details = N_("The status is 0 if every level is sound, 1 if there are findings, and 2 if a\n"
                  "level cannot be read. The other levels are checked all the same.\n"
                  "A marker is checked for the characters in its needed_by, with the keys and\n"
                  "abilities that one playthrough can gather.\n"
                  "\n"
                  "Example:\n"
                  "  ledgework check levels/*.ldg --json\n"),
    .run = run,
};
