#include "player.h"

#include "definition_art.h"

const LdgItem *ldg_player_find_character(const LdgDocument *document, LdgPlayer player)
{
    const LdgItem *item =
        player.character ? ldg_document_locate(document, player.character, NULL) : NULL;
    return item && item->type == LDG_ITEM_CHARACTER ? item : NULL;
}

static bool is_named(const char *name, const char *const *choices)
{
    for (; name && *choices; choices++)
        if (g_ascii_strcasecmp(name, *choices) == 0)
            return true;
    return false;
}

static bool is_needed_by(const LdgItem *marker, LdgId character)
{
    for (uint32_t i = 0; i < marker->marker->needed_by_count; i++)
        if (marker->marker->needed_by[i] == character)
            return true;
    return false;
}

static GHashTable *collect_needers(const LdgDocument *document)
{
    GHashTable *needers = ldg_id_table_new();
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    for (guint i = 0; i < markers->len; i++) {
        const LdgMarkerItem *marker = ((const LdgItem *)markers->pdata[i])->marker;
        for (uint32_t n = 0; n < marker->needed_by_count; n++)
            g_hash_table_add(needers, &marker->needed_by[n]);
    }
    return needers;
}

const LdgItem *ldg_document_guess_hero(const LdgDocument *document)
{
    static const char *const names[] = {"player", "hero", NULL};
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    g_autoptr(GHashTable) needers = collect_needers(document);
    const LdgItem *best = NULL;
    int most = -1;
    for (guint i = 0; i < characters->len; i++) {
        const LdgItem *item = characters->pdata[i];
        const LdgKind *kind = document->kinds->pdata[item->character->kind];
        int signs = 8 * (is_named(item->name, names) || is_named(kind->name, names)) +
                    4 * g_hash_table_contains(needers, &item->id) +
                    2 * !item->character->patrol.enabled + (kind->sight.range == 0);
        if (signs > most) {
            best = item;
            most = signs;
        }
    }
    return best;
}

bool ldg_player_find_start(const LdgDocument *document, LdgPlayer player, LdgPoint *place)
{
    static const char *const names[] = {"start", "spawn", "player", NULL};
    const LdgItem *found = ldg_player_find_character(document, player);
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    for (guint i = 0; !found && i < markers->len; i++)
        if (is_named(((const LdgItem *)markers->pdata[i])->name, names))
            found = markers->pdata[i];
    if (found)
        *place = found->transform.position;
    return found != NULL;
}

uint32_t ldg_player_find_kind(const LdgDocument *document, LdgPlayer player)
{
    for (uint32_t i = 0; player.kind && i < document->kinds->len; i++)
        if (g_str_equal(((const LdgKind *)document->kinds->pdata[i])->name, player.kind))
            return i;
    const LdgItem *character = ldg_player_find_character(document, player);
    return character ? character->character->kind : LDG_NO_INDEX;
}

LdgMovement ldg_player_movement(const LdgDocument *document, LdgPlayer player)
{
    const LdgItem *character = ldg_player_find_character(document, player);
    uint32_t kind = ldg_player_find_kind(document, player);
    if (character && character->character->kind == kind)
        return ldg_character_movement(document, character);
    return kind == LDG_NO_INDEX ? ldg_default_movement()
                                : ((const LdgKind *)document->kinds->pdata[kind])->movement;
}

uint32_t ldg_player_find_layer(const LdgDocument *document, LdgPlayer player)
{
    LdgLocation own;
    if (ldg_player_find_character(document, player) &&
        ldg_document_locate(document, player.character, &own) &&
        !ldg_layer_has_parallax(ldg_document_layer(document, own.layer)))
        return own.layer;
    uint32_t layer = MAX(document->layers->len, 1) - 1;
    while (layer > 0 && ldg_layer_has_parallax(ldg_document_layer(document, layer)))
        layer--;
    return layer;
}

LdgCharacter ldg_player_make_character(const LdgDocument *document, LdgPlayer player, LdgArt **art)
{
    g_autoptr(LdgDocument) blank = ldg_document_new(document->folder);
    uint32_t index = ldg_player_find_kind(document, player);
    const LdgKind *kind =
        index == LDG_NO_INDEX ? ldg_document_add_kind(blank, "") : document->kinds->pdata[index];
    *art = ldg_kind_dup_art(document, kind);

    const LdgItem *item = ldg_player_find_character(document, player);
    return (LdgCharacter){
        .id = item ? item->id : 0,
        .name = item && item->name ? item->name : "",
        .kind = index == LDG_NO_INDEX ? "" : kind->name,
        .layer = ldg_player_find_layer(document, player),
        .color = kind->color,
        .movement = ldg_player_movement(document, player),
        .animation = (*art)->animation,
        .faces_left = item && item->character->faces_left,
        .hovers = true, /* or starting it would look for ground */
        .print_limit = (uint32_t)kind->prints,
    };
}

GPtrArray *ldg_player_list_goals(const LdgDocument *document, LdgPlayer player)
{
    GPtrArray *goals = g_ptr_array_new();
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    for (guint i = 0; i < markers->len; i++)
        if (is_needed_by(markers->pdata[i], player.character))
            g_ptr_array_add(goals, markers->pdata[i]);
    return goals;
}
