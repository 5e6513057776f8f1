#include "arena.h"

#include <string.h>

#define PATIENCE (60 * LDG_TICKS_PER_SECOND)

LdgDocument *arena_document(const char *kinds, const char *items)
{
    g_autofree char *members =
        g_strdup_printf("'kinds': {%s}, 'receivers': {'snow': {}}, 'layers': [{'items': [%s"
                        "{'type': 'character', 'id': '00000001', 'name': 'hero', 'kind': 'hero', "
                        "'position': [50, 0], 'patrol': false}]}]",
                        kinds ? kinds : "'hero': {}", items);
    return parse_members(members);
}

Arena arena_play(LdgDocument *document, bool has_chases)
{
    g_autoptr(GError) error = NULL;
    Arena arena = {.document = document,
                   .level = has_chases ? ldg_document_compile_for_chases(document, NULL, &error)
                                       : ldg_document_compile(document, &error)};
    g_assert_no_error(error);
    LdgPlayStart start = {.player = {ldg_document_guess_hero(document)->id, NULL},
                          .rules.has_chases = has_chases};
    g_assert_true(ldg_player_find_start(document, start.player, &start.place));
    arena.play = ldg_playthrough_new(document, arena.level, start, &error);
    g_assert_no_error(error);
    arena.now = ldg_playthrough_get_situation(arena.play);
    return arena;
}

Arena arena_open(const char *kinds, const char *items)
{
    return arena_play(arena_document(kinds, items), false);
}

void arena_clear(Arena *arena)
{
    ldg_playthrough_free(arena->play);
    ldg_level_free(arena->level);
    ldg_document_unref(arena->document);
}

static LdgScale axis_of(const char *keys, char less, char more)
{
    return ((strchr(keys, more) != NULL) - (strchr(keys, less) != NULL)) * LDG_SCALE_ONE;
}

LdgPlayOrder order_of(const char *keys)
{
    return (LdgPlayOrder){
        .pad = {axis_of(keys, '<', '>'), axis_of(keys, '^', 'v'), strchr(keys, 'j') != NULL}};
}

void hold(Arena *arena, const char *keys, int ticks)
{
    for (int i = 0; i < ticks; i++)
        g_assert_true(ldg_playthrough_step(arena->play, order_of(keys)));
}

void run_to(Arena *arena, double x)
{
    int way = x > arena_x(arena) ? 1 : -1;
    for (int ticks = 0; (x - arena_x(arena)) * way > 0; ticks++) {
        g_assert_cmpint(ticks, <, PATIENCE);
        hold(arena, way > 0 ? ">" : "<", 1);
    }
}

void hold_until_landed(Arena *arena, const char *keys)
{
    for (int ticks = 0; ticks == 0 || arena->now->avatar.body.mode != LDG_MODE_GROUND; ticks++) {
        g_assert_cmpint(ticks, <, PATIENCE);
        hold(arena, keys, 1);
    }
}

double arena_x(const Arena *arena)
{
    return (double)arena->now->avatar.body.position.x / LDG_PIXEL;
}

double arena_y(const Arena *arena)
{
    return (double)arena->now->avatar.body.position.y / LDG_PIXEL;
}
