#include "choice.h"
#include "compile.h"
#include "definition_art.h"
#include "json_writer.h"
#include "wording.h"

#include <math.h>

#define FURTHEST_TICK G_GINT64_CONSTANT(9000000000000000000) /* leaves room for a print's age */

typedef struct {
    const LdgLevel *level;
    gint64 tick;
    gboolean as_json;
    GString *out;
    guint count;
} Listing;

static void append_number(GString *out, const char *key, int64_t value, int32_t one)
{
    g_string_append_printf(out, ", \"%s\": ", key);
    ldg_json_append_scaled(out, value, one);
}

static void append_json(const Listing *listing, const char *label, const LdgImprint *print,
                        const LdgReceiverInfo *receiver)
{
    GString *out = listing->out;
    const LdgFootstep *step = &print->step;
    g_string_append(out, listing->count ? ", {\"character\": " : "{\"character\": ");
    ldg_json_append_string(out, label);
    ldg_json_append_field(out, "foot", step->is_left ? "left" : "right");
    g_string_append_printf(out, ", \"tick\": %" G_GINT64_FORMAT, listing->tick - print->age);
    append_number(out, "x", step->position.x, LDG_PIXEL);
    append_number(out, "y", step->position.y, LDG_PIXEL);
    append_number(out, "angle", step->angle, LDG_DEGREE);
    append_number(out, "opacity", llroundf(print->opacity * LDG_SCALE_ONE), LDG_SCALE_ONE);
    ldg_json_append_field(out, "facing", step->facing < 0 ? "left" : "right");
    ldg_json_append_field(out, "receiver", receiver->name);
    ldg_json_append_field(out, "material", receiver->material);
    g_string_append_c(out, '}');
}

static void append_line(const Listing *listing, const LdgImprint *print,
                        const LdgReceiverInfo *receiver)
{
    const LdgFootstep *step = &print->step;
    g_autofree char *name = ldg_printable(receiver->name);
    g_autofree char *material = ldg_printable(receiver->material);
    g_autofree char *ground =
        g_str_equal(name, material) ? g_strdup(name) : g_strdup_printf("%s (%s)", name, material);
    g_string_append_printf(
        listing->out, _("  tick %6lld  %-10s  at %8.1f, %8.1f  %5.1f°  %3.0f%%  on %s\n"),
        (long long)(listing->tick - print->age), step->is_left ? _("left foot") : _("right foot"),
        (double)step->position.x / LDG_PIXEL, (double)step->position.y / LDG_PIXEL,
        (double)step->angle / LDG_DEGREE, (double)print->opacity * 100, ground);
}

static void list_character(Listing *listing, const char *path, const LdgItem *item,
                           const LdgCharacter *character)
{
    g_autofree char *label = ldg_item_dup_label(item);
    g_autofree char *shown = ldg_dup_shown_label(item);
    if (item->character->patrol.enabled && character->track_ticks == 0) {
        g_autofree char *warning = g_strdup_printf(
            _("character \"%s\" has no lap that plays; \"ledgework patrol\" makes one"), shown);
        ldg_command_warn(path, (char *[]){warning, NULL});
    }
    LdgImprint prints[LDG_MAX_PRINTS];
    uint32_t count = ldg_character_prints(listing->level, character, listing->tick, prints);
    if (count > 0 && !listing->as_json)
        g_string_append_printf(listing->out, "%s\n", shown);
    for (uint32_t i = 0; i < count; i++, listing->count++) {
        const LdgReceiverInfo *receiver =
            &ldg_level_contents(listing->level)->receivers[prints[i].step.receiver];
        if (listing->as_json)
            append_json(listing, label, &prints[i], receiver);
        else
            append_line(listing, &prints[i], receiver);
    }
}

/* Those of `chosen`, or of all for NULL. */
static void print_prints(Listing *listing, const char *path, const LdgDocument *document,
                         const LdgItem *chosen)
{
    const LdgContents *contents = ldg_level_contents(listing->level);
    g_autoptr(GPtrArray) items = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    g_autoptr(GString) out = listing->out = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++)
        if (!chosen || chosen == items->pdata[i])
            list_character(listing, path, items->pdata[i], &contents->characters[i]);
    if (contents->lacks_prints)
        ldg_command_warn(
            path, (char *[]){_("its laps have too many steps, so some leave no print"), NULL});
    if (listing->as_json)
        g_print("{\"prints\": [%s]}\n", out->str);
    else if (listing->count > 0)
        g_print("%s", out->str);
    else if (contents->receiver_count == 0)
        g_print(_("No prints show, since the level has no receivers.\n"));
    else
        g_print(_("No prints show at tick %lld.\n"), (long long)listing->tick);
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    Listing listing = {0};
    g_autofree char *tick = NULL;
    g_autofree char *name = NULL;
    const GOptionEntry options[] = {
        {"tick", 0, 0, G_OPTION_ARG_STRING, &tick,
         N_("The moment to show, in sixtieths of a second (default: 0)"), "N"},
        {"character", 'c', 0, G_OPTION_ARG_FILENAME, &name, N_("Only this character's prints"),
         N_("NAME")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &listing.as_json, N_("Print JSON, for scripts"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, options, argc, argv))
        return LDG_STATUS_BAD_INPUT;
    if (tick &&
        !g_ascii_string_to_signed(tick, 10, -FURTHEST_TICK, FURTHEST_TICK, &listing.tick, NULL))
        return ldg_command_misuse(command, _("--tick takes a whole number; not \"%s\""), tick);

    const char *path = argv[1];
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_level(path);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    const LdgItem *chosen = NULL;
    if (name && !(chosen = ldg_choose_item(document, LDG_ITEM_CHARACTER, name, &error)))
        return ldg_command_fail(path, error);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, &error);
    if (!level)
        return ldg_command_fail(path, error);
    g_auto(GStrv) faults = ldg_document_list_art_faults(document);
    ldg_command_warn(path, faults);
    listing.level = level;
    print_prints(&listing, path, document, chosen);
    return LDG_STATUS_OK;
}

const LdgCommand ldg_prints_command = {
    .name = "prints",
    .operands = N_("LEVEL"),
    .operand_count = 1,
    .summary = N_("List the footprints that show at a tick"),
    .details =
        N_("Each character's are listed oldest first, with the tick at which each was made,\n"
           "the place and the angle of the surface, and the opacity. Ticks may be negative.\n"
           "\n"
           "Examples:\n"
           "  ledgework prints wood.ldg --tick 300\n"
           "  ledgework prints wood.ldg --tick 300 --character ada --json\n"),
    .run = run,
};
