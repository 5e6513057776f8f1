#include "command.h"
#include "compile.h"
#include "definition_art.h"
#include "fixed.h"
#include "json_writer.h"
#include "picture_paths.h"
#include "wording.h"

#include <stdio.h>

#define COUNT_COUNT 11

typedef struct {
    const char *key;
    const char *label; /* translated */
    uint32_t value;
} Count;

typedef enum {
    PATROL_OFF,
    PATROL_MISSING,
    PATROL_STALE,
    PATROL_READY,
} PatrolState;

typedef struct {
    const LdgDocument *document;
    const LdgContents *contents;
    GPtrArray *characters; /* LdgItem, in the order of the contents' */
    Count counts[COUNT_COUNT];
} Facts;

static uint32_t count_list(GPtrArray *list)
{
    uint32_t count = list->len;
    g_ptr_array_unref(list);
    return count;
}

static uint32_t count_painted(const LdgDocument *document, LdgItemType type)
{
    g_autoptr(GPtrArray) items = ldg_document_list_items(document, type);
    uint32_t count = 0;
    for (uint32_t i = 0; i < items->len; i++)
        count += ((const LdgItem *)items->pdata[i])->paint != NULL;
    return count;
}

static Facts gather(const LdgDocument *document, const LdgContents *contents, GPtrArray *characters)
{
    return (Facts){
        document,
        contents,
        characters,
        {
            {"polygons", _("Polygons"),
             count_list(ldg_document_list_items(document, LDG_ITEM_POLYGON))},
            {"objects", _("Objects"),
             count_list(ldg_document_list_items(document, LDG_ITEM_OBJECT))},
            {"characters", _("Characters"), contents->character_count},
            {"markers", _("Markers"), contents->marker_count},
            {"decals", _("Decals"), count_list(ldg_document_list_items(document, LDG_ITEM_DECAL))},
            {"painted", _("Painted items"),
             count_painted(document, LDG_ITEM_POLYGON) + count_painted(document, LDG_ITEM_OBJECT)},
            {"layers", _("Layers"), document->layers->len},
            {"models", _("Models"), document->models->len},
            {"kinds", _("Kinds"), document->kinds->len},
            {"receivers", _("Receivers"), document->receivers->len},
            {"pictures", _("Pictures"), count_list(ldg_document_list_pictures(document))},
        }};
}

static PatrolState patrol_state(const Facts *facts, uint32_t index)
{
    const LdgPatrol *patrol = &((LdgItem *)facts->characters->pdata[index])->character->patrol;
    if (!patrol->enabled)
        return PATROL_OFF;
    if (!patrol->lap)
        return PATROL_MISSING;
    return facts->contents->characters[index].track_ticks ? PATROL_READY : PATROL_STALE;
}

/* A kind or a model that asks for an animation. */
typedef struct {
    LdgDefinitionType type;
    const char *name;
    const LdgAnimationSpec *spec;
    const LdgArt *art;
    const char *error;
} Animated;

static void for_each_animated(const LdgDocument *document,
                              void (*visit)(GString *, const Animated *), GString *out)
{
    for (LdgDefinitionType type = LDG_DEFINITION_MODEL; type <= LDG_DEFINITION_KIND; type++) {
        const GPtrArray *definitions = ldg_document_definitions(document, type);
        for (uint32_t i = 0; i < definitions->len; i++) {
            if (!ldg_definition_art_matters(document, type, i))
                continue;
            const LdgDefinition *definition = definitions->pdata[i];
            g_autoptr(LdgArt) art = ldg_definition_dup_art(document, type, i);
            g_autofree char *error = ldg_definition_dup_art_error(document, type, i);
            visit(out, &(Animated){type, definition->name,
                                   ldg_definition_animation(type, definition), art, error});
        }
    }
}

/* A model never shows the figure that stands in for its file. */
static uint32_t count_clips(const Animated *animated)
{
    bool has_none =
        animated->type == LDG_DEFINITION_MODEL && animated->art->origin == LDG_ART_FIGURE;
    return has_none ? 0 : ldg_animation_rig(animated->art->animation).clip_count;
}

/* ---- For programs ---- */

static void append_identity(GString *out, bool is_first, LdgId id, const char *name)
{
    g_string_append_printf(
        out, "%s\n    {\"id\": \"" LDG_ID_FORMAT "\", \"name\": ", is_first ? "" : ",", id);
    ldg_json_append_string(out, name);
}

static void append_bounds(GString *out, LdgBox bounds)
{
    if (ldg_box_is_empty(bounds)) {
        g_string_append(out, "null");
        return;
    }
    g_string_append(out, "{\"position\": ");
    ldg_json_append_pair(out, bounds.left, bounds.top, LDG_PIXEL);
    g_string_append(out, ", \"size\": ");
    ldg_json_append_pair(out, (int64_t)bounds.right - bounds.left,
                         (int64_t)bounds.bottom - bounds.top, LDG_PIXEL);
    g_string_append_c(out, '}');
}

static void append_layers(GString *out, const GPtrArray *layers)
{
    for (uint32_t i = 0; i < layers->len; i++) {
        const LdgDocumentLayer *layer = g_ptr_array_index(layers, i);
        append_identity(out, i == 0, layer->id, layer->name);
        g_string_append_printf(out, ", \"visible\": %s, \"items\": %u}",
                               layer->visible ? "true" : "false",
                               ldg_item_list_count(layer->items));
    }
}

static void append_characters(GString *out, const Facts *facts)
{
    static const char *const states[] = {"off", "missing", "stale", "ready"};
    for (uint32_t i = 0; i < facts->characters->len; i++) {
        const LdgItem *item = g_ptr_array_index(facts->characters, i);
        const LdgCharacter *character = &facts->contents->characters[i];
        append_identity(out, i == 0, item->id, item->name);
        g_string_append(out, ", \"kind\": ");
        ldg_json_append_string(out, character->kind);
        g_string_append(out, ", \"position\": ");
        ldg_json_append_pair(out, character->position.x, character->position.y, LDG_PIXEL);
        g_string_append_printf(out, ", \"patrol\": \"%s\"", states[patrol_state(facts, i)]);
        if (patrol_state(facts, i) == PATROL_READY)
            g_string_append_printf(out, ", \"ticks\": %u, \"stops\": %u", character->track_ticks,
                                   character->lap.stop_count);
        g_string_append_c(out, '}');
    }
}

static void append_animation(GString *out, const Animated *animated)
{
    static const char *const origins[] = {
        [LDG_ART_READ] = "file", [LDG_ART_FIGURE] = "figure", [LDG_ART_KEPT] = "level"};
    bool is_model = animated->type == LDG_DEFINITION_MODEL;
    g_string_append_printf(out, "%s\n    {\"%s\": ", out->str[out->len - 1] == '[' ? "" : ",",
                           is_model ? "model" : "kind");
    ldg_json_append_string(out, animated->name);
    g_string_append(out, ", \"file\": ");
    ldg_json_append_string(out, animated->spec->file);
    g_string_append(out, ", \"from\": ");
    ldg_json_append_string(out, is_model && animated->art->origin == LDG_ART_FIGURE
                                    ? NULL
                                    : origins[animated->art->origin]);
    g_string_append(out, ", \"clips\": [");
    for (uint32_t i = 0; i < count_clips(animated); i++) {
        g_string_append(out, i ? ", " : "");
        ldg_json_append_string(out, ldg_animation_clip(animated->art->animation, i).name);
    }
    g_string_append(out, "], \"error\": ");
    ldg_json_append_string(out, animated->error);
    g_string_append_c(out, '}');
}

static void append_missing_pictures(GString *out, const LdgDocument *document)
{
    g_autoptr(GPtrArray) missing = ldg_document_list_missing_pictures(document);
    for (uint32_t i = 0; i < missing->len; i++) {
        g_string_append(out, i ? ", " : "");
        ldg_json_append_string(out, g_ptr_array_index(missing, i));
    }
}

static void print_json(const Facts *facts)
{
    g_autoptr(GString) out = g_string_new("{\n  \"name\": ");
    ldg_json_append_string(out, facts->document->name);
    g_string_append(out, ",\n  \"bounds\": ");
    append_bounds(out, facts->contents->bounds);
    g_string_append(out, ",\n  \"counts\": {");
    for (int i = 0; i < COUNT_COUNT; i++)
        g_string_append_printf(out, "%s\"%s\": %u", i ? ", " : "", facts->counts[i].key,
                               facts->counts[i].value);
    g_string_append(out, "},\n  \"layers\": [");
    append_layers(out, facts->document->layers);
    g_string_append(out, "\n  ],\n  \"characters\": [");
    append_characters(out, facts);
    g_string_append(out, "\n  ],\n  \"animations\": [");
    for_each_animated(facts->document, append_animation, out);
    g_string_append(out, "\n  ],\n  \"missing_pictures\": [");
    append_missing_pictures(out, facts->document);
    /* JSON is UTF-8 in any locale, which g_print() would convert it to. */
    printf("%s]\n}\n", out->str);
}

/* ---- For people ---- */

static void print_size(LdgBox bounds)
{
    if (ldg_box_is_empty(bounds))
        return;
    double left = (double)bounds.left / LDG_PIXEL, top = (double)bounds.top / LDG_PIXEL;
    g_print(_("Size: %.0f x %.0f px, from %.0f, %.0f\n"), (double)bounds.right / LDG_PIXEL - left,
            (double)bounds.bottom / LDG_PIXEL - top, left, top);
}

static void print_layer(const LdgDocumentLayer *layer)
{
    g_autofree char *name = ldg_printable(layer->name ? layer->name : _("(no name)"));
    uint32_t count = ldg_item_list_count(layer->items);
    bool has_parallax = layer->parallax_x != LDG_SCALE_ONE || layer->parallax_y != LDG_SCALE_ONE;
    g_print(g_dngettext(GETTEXT_PACKAGE, "  %s: %u item%s%s\n", "  %s: %u items%s%s\n", count),
            name, count, layer->visible ? "" : _(", hidden"), has_parallax ? _(", parallax") : "");
}

static char *describe_patrol(const Facts *facts, uint32_t index)
{
    const LdgCharacter *character = &facts->contents->characters[index];
    switch (patrol_state(facts, index)) {
    case PATROL_OFF:
        return g_strdup(_("does not patrol"));
    case PATROL_MISSING:
        return g_strdup(_("no patrol yet; \"ledgework patrol\" generates it"));
    case PATROL_STALE:
        return g_strdup(_("its patrol no longer plays; \"ledgework patrol\" repairs it"));
    case PATROL_READY:
        break;
    }
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "a lap of %.1f s with %u stop",
                                       "a lap of %.1f s with %u stops", character->lap.stop_count),
                           (double)character->track_ticks / LDG_TICKS_PER_SECOND,
                           character->lap.stop_count);
}

static void print_character(const Facts *facts, uint32_t index)
{
    g_autofree char *label = ldg_item_dup_label(g_ptr_array_index(facts->characters, index));
    g_autofree char *name = ldg_printable(label);
    g_autofree char *kind = ldg_printable(facts->contents->characters[index].kind);
    g_autofree char *patrol = describe_patrol(facts, index);
    g_print("  %s (%s): %s\n", name, kind, patrol);
}

static char *describe_art(const Animated *animated)
{
    uint32_t count = count_clips(animated);
    if (animated->art->origin == LDG_ART_FIGURE)
        return g_strdup(count ? _("a built-in figure") : _("not animated"));
    g_autofree char *file =
        ldg_printable(animated->spec->file ? animated->spec->file : animated->spec->network);
    if (animated->art->origin == LDG_ART_KEPT)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                           "%u clip of %s, as saved with the level",
                                           "%u clips of %s, as saved with the level", count),
                               count, file);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u clip of %s", "%u clips of %s", count),
                           count, file);
}

static void append_art_line(GString *out, const Animated *animated)
{
    g_autofree char *name = ldg_printable(animated->name), *art = describe_art(animated);
    g_string_append_printf(out, "  %s (%s): %s\n", name,
                           animated->type == LDG_DEFINITION_MODEL ? _("model") : _("kind"), art);
}

static void print_for_people(const Facts *facts)
{
    const LdgDocument *document = facts->document;
    if (document->name) {
        g_autofree char *name = ldg_printable(document->name);
        g_print(_("Name: %s\n"), name);
    }
    print_size(facts->contents->bounds);
    for (int i = 0; i < COUNT_COUNT; i++)
        g_print(_("%s: %u\n"), facts->counts[i].label, facts->counts[i].value);
    if (document->layers->len)
        g_print("\n%s\n", _("Layers, from back to front:"));
    for (uint32_t i = 0; i < document->layers->len; i++)
        print_layer(g_ptr_array_index(document->layers, i));
    if (facts->characters->len)
        g_print("\n%s\n", _("Characters:"));
    for (uint32_t i = 0; i < facts->characters->len; i++)
        print_character(facts, i);
    g_autoptr(GString) animations = g_string_new(NULL);
    for_each_animated(document, append_art_line, animations);
    if (animations->len)
        g_print("\n%s\n%s", _("Animations:"), animations->str);
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON, for programs"), NULL},
        {0},
    };
    if (!ldg_command_parse(command, options, argc, argv))
        return LDG_STATUS_BAD_INPUT;
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_level(argv[1]);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    g_autoptr(LdgLevel) level = ldg_document_compile(document, &error);
    if (!level)
        return ldg_command_fail(argv[1], error);

    ldg_command_warn_of_assets(argv[1], document);
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    Facts facts = gather(document, ldg_level_contents(level), characters);
    (json ? print_json : print_for_people)(&facts);
    return LDG_STATUS_OK;
}

const LdgCommand ldg_info_command = {
    .name = "info",
    .operands = N_("LEVEL"),
    .operand_count = 1,
    .summary = N_("Show a level's size, counts, layers, characters and animations"),
    .details = N_("Each saved patrol is played, to tell whether it still works.\n"
                  "\n"
                  "Examples:\n"
                  "  ledgework info keep.ldg\n"
                  "  ledgework info keep.ldg.json --json\n"),
    .run = run,
};
