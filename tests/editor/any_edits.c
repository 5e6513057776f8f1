/* What holds of any sequence of edits, over seeded random levels. */
#include "arrange.h"
#include "binary_form.h"
#include "clipboard.h"
#include "decals.h"
#include "editing.h"
#include "fields.h"
#include "fixed.h"
#include "item_roll.h"
#include "mockup.h"
#include "paint.h"
#include "plane.h"
#include "polygons.h"
#include "prefabs.h"
#include "random_document.h"
#include "receiver_edits.h"
#include "text_form.h"
#include "vertices.h"

#define SEEDS 12
#define STEPS 50

/* An edit in the making, and what it is to act on: one item at least. */
typedef struct {
    GRand *random;
    LdgEdit *edit;
    LdgIds items;
    uint32_t layer;
} Turn;

static uint32_t below(const Turn *turn, uint32_t end)
{
    return (uint32_t)g_rand_int_range(turn->random, 0, (int)end);
}

static LdgPoint any_point(const Turn *turn)
{
    const int reach = 60 * LDG_PIXEL;
    return (LdgPoint){g_rand_int_range(turn->random, -reach, reach),
                      g_rand_int_range(turn->random, -reach, reach)};
}

static const LdgDocument *peek(const Turn *turn)
{
    return ldg_edit_peek(turn->edit);
}

static void drop(GArray *result)
{
    if (result)
        g_array_unref(result);
}

/* ---- The edits ---- */

static void transform(const Turn *turn)
{
    ldg_edit_transform(turn->edit, turn->items,
                       (LdgDisplacement){any_point(turn), g_rand_double_range(turn->random, -2, 2),
                                         g_rand_double_range(turn->random, -2, 2),
                                         any_point(turn).x, any_point(turn).x * 6,
                                         any_point(turn)});
    ldg_edit_flip(turn->edit, turn->items, below(turn, 2));
}

static void line_up(const Turn *turn)
{
    ldg_edit_align(turn->edit, turn->items, below(turn, 2), below(turn, 3));
    ldg_edit_distribute(turn->edit, turn->items, below(turn, 2));
}

static void reorder(const Turn *turn)
{
    if (below(turn, 3))
        ldg_edit_restack(turn->edit, turn->items, below(turn, 4));
    else
        ldg_edit_move_items(turn->edit, turn->items, (LdgLocation){turn->layer, below(turn, 9)});
}

static void mark(const Turn *turn)
{
    ldg_edit_set_locked(turn->edit, turn->items, below(turn, 2));
    ldg_edit_set_hidden(turn->edit, turn->items, below(turn, 2));
    if (below(turn, 3))
        ldg_edit_group(turn->edit, turn->items);
    else
        ldg_edit_ungroup(turn->edit, turn->items);
}

static void remove_items(const Turn *turn)
{
    ldg_edit_remove_items(turn->edit, turn->items);
}

static void duplicate(const Turn *turn)
{
    drop(ldg_edit_duplicate(turn->edit, turn->items, any_point(turn)));
}

static void paste(const Turn *turn)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) whole = ldg_document_widen_to_groups(peek(turn), turn->items);
    g_autoptr(GBytes) text = ldg_clipboard_print(peek(turn), ldg_ids_of(whole), &error);
    g_assert_no_error(error);
    uint32_t models = peek(turn)->models->len, prefabs = peek(turn)->prefabs->len;
    drop(ldg_edit_paste(turn->edit, text, turn->layer, &error));
    g_assert_no_error(error);
    g_assert_cmpuint(peek(turn)->models->len, ==, models);
    g_assert_cmpuint(peek(turn)->prefabs->len, ==, prefabs);
}

static void paste_from_elsewhere(const Turn *turn)
{
    g_autoptr(LdgDocument) other = test_random_document(g_rand_int(turn->random));
    g_autoptr(GBytes) text = ldg_document_print(other, NULL);
    drop(ldg_edit_paste(turn->edit, text, turn->layer, NULL));
}

static void change_layers(const Turn *turn)
{
    uint32_t count = peek(turn)->layers->len;
    if (count > 3)
        ldg_edit_remove_layer(turn->edit, turn->layer);
    else if (below(turn, 2))
        ldg_edit_duplicate_layer(turn->edit, turn->layer, "Twin");
    else
        ldg_edit_move_layer(turn->edit, turn->layer, below(turn, count));
}

static void change_definitions(const Turn *turn)
{
    static const LdgDefinitionType types[] = {LDG_DEFINITION_MODEL, LDG_DEFINITION_KIND,
                                              LDG_DEFINITION_PREFAB};
    LdgDefinitionType type = types[below(turn, G_N_ELEMENTS(types))];
    uint32_t count = ldg_document_definitions(peek(turn), type)->len;
    if (count > 1)
        ldg_edit_remove_definition(turn->edit, type, below(turn, count));
    else if (count)
        ldg_edit_rename_definition(turn->edit, type, 0, "only");
}

static void add_prefab(const Turn *turn)
{
    uint32_t prefab = ldg_edit_make_prefab(turn->edit, turn->items, "set");
    LdgTransform placement = LDG_IDENTITY;
    placement.position = any_point(turn);
    placement.rotation = any_point(turn).x;
    drop(ldg_edit_place_prefab(turn->edit, prefab, turn->layer, placement));
}

static void update_prefab(const Turn *turn)
{
    ldg_edit_translate(turn->edit, (LdgIds){turn->items.ids, 1}, any_point(turn));
    if (below(turn, 5))
        ldg_edit_update_prefab(turn->edit, turn->items);
    else
        ldg_edit_detach_copies(turn->edit, turn->items);
}

static void change_wishes(const Turn *turn)
{
    for (uint32_t i = 0; i < turn->items.count; i++) {
        LdgItem *item = ldg_edit_item(turn->edit, turn->items.ids[i]);
        if (item->type != LDG_ITEM_CHARACTER)
            continue;
        LdgPatrol *patrol = &item->character->patrol;
        LdgPin pin = ldg_pin_at(any_point(turn));
        pin.clip = (char *)"look";
        ldg_patrol_insert_pin(patrol, below(turn, patrol->stop_count + 1), &pin);
        if (below(turn, 2))
            ldg_patrol_remove_pin(patrol, below(turn, patrol->stop_count));
        ldg_patrol_reset_wish(patrol, below(turn, LDG_WISH_COUNT));
        ldg_patrol_set_wish(patrol, LDG_WISH_OFFSET, any_point(turn).x);
        ldg_edit_kind(turn->edit, item->character->kind)->patrol.style = below(turn, 4);
    }
}

static void draw(const Turn *turn)
{
    g_autoptr(GArray) ring = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    for (uint32_t count = 3 + below(turn, 3); count > 0; count--)
        g_array_append_vals(ring, (LdgPoint[]){any_point(turn)}, 1);
    drop(ldg_polygons_carve(turn->edit, turn->items, ring));
    drop(ldg_polygons_add(turn->edit, turn->layer, ring, LDG_COLLISION_SOLID, NULL));
}

static void merge(const Turn *turn)
{
    drop(ldg_polygons_merge(turn->edit, turn->items));
}

static void reshape(const Turn *turn)
{
    const LdgItem *item = mockup_item(turn->edit, turn->items.ids[0]);
    if (item->type != LDG_ITEM_POLYGON)
        return;
    LdgVertexId vertex = {item->id, below(turn, item->polygon->point_count)};
    g_autoptr(GArray) vertices = ldg_vertices_insert(turn->edit, (LdgIds){&vertex.item, 1},
                                                     ldg_edge_place(item, vertex.index, 0.5));
    ldg_vertices_move(turn->edit, vertices, any_point(turn));
    ldg_vertices_round(turn->edit, vertices, 5 * LDG_PIXEL);
    ldg_edge_bend(turn->edit, vertex, any_point(turn));
    if (below(turn, 3) == 0)
        ldg_vertices_delete(turn->edit, vertices);
}

/* On and round the items, so that later edits find hosts with decals. */
static void stamp(const Turn *turn)
{
    if (peek(turn)->models->len == 0)
        return;
    uint32_t receivers = peek(turn)->receivers->len;
    LdgDecalStamp stamp = {.look = {.model = below(turn, peek(turn)->models->len),
                                    .receiver = receivers && below(turn, 4) == 0
                                                    ? below(turn, receivers)
                                                    : LDG_NO_INDEX,
                                    .opacity = LDG_SCALE_ONE,
                                    .blend = (LdgBlend)below(turn, 3)},
                           .layer = turn->layer};
    for (uint32_t i = 0; i < turn->items.count; i++) {
        LdgDab dab = {mockup_item(turn->edit, turn->items.ids[i])->transform, LDG_WHITE};
        dab.transform.scale_x = dab.transform.scale_y = LDG_SCALE_ONE;
        drop(ldg_edit_stamp_decals(turn->edit, &stamp, &dab, 1, NULL));
    }
}

static void rub_out(const Turn *turn)
{
    LdgPoint place = mockup_item(turn->edit, turn->items.ids[0])->transform.position;
    ldg_edit_rub_out_decals(turn->edit, turn->layer, any_point(turn), place, 20 * LDG_PIXEL);
}

static void paint(const Turn *turn)
{
    if (peek(turn)->receivers->len == 0)
        return;
    uint32_t receiver = below(turn, peek(turn)->receivers->len);
    LdgPoint from = mockup_item(turn->edit, turn->items.ids[0])->transform.position;
    LdgSweep sweep = {(LdgPoint[]){from, ldg_point_plus(from, any_point(turn))}, 2, 20 * LDG_PIXEL};
    uint32_t way = below(turn, 8);
    if (way < 4)
        ldg_edit_paint(turn->edit, turn->items, sweep, receiver, NULL);
    else if (way < 6)
        ldg_edit_erase(turn->edit, turn->items, sweep, way == 4 ? receiver : LDG_NO_INDEX, NULL);
    else if (way == 6)
        ldg_edit_fill(turn->edit, turn->items, receiver, NULL);
    else
        ldg_edit_remove_receiver(turn->edit, receiver, NULL);
}

/* A stretch of the level's items, or a new one if it has none. */
static GArray *choose_items(const Turn *turn)
{
    g_autoptr(LdgItemRoll) all = ldg_item_roll_new(peek(turn));
    uint32_t count = ldg_item_roll_count(all);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    if (count == 0)
        return g_array_append_vals(ids, (LdgId[]){mockup_add(turn->edit, LDG_ITEM_POLYGON, 0, 0)},
                                   1);
    for (uint32_t at = below(turn, count); at < count && ids->len < 4; at += 1 + below(turn, 3))
        g_array_append_val(ids, ldg_item_roll_get(all, at).item->id);
    return ids;
}

static void make_any_edit(GRand *random, LdgSession *session)
{
    static void (*const edits[])(const Turn *) = {
        transform,
        line_up,
        reorder,
        mark,
        remove_items,
        duplicate,
        paste,
        change_layers,
        add_prefab,
        update_prefab,
        update_prefab,
        draw,
        draw,
        merge,
        reshape,
        paste_from_elsewhere,
        change_definitions,
        change_wishes,
        stamp,
        stamp,
        stamp,
        rub_out,
        paint,
        paint,
        paint,
    };
    Turn turn = {.random = random, .edit = ldg_session_begin_edit(session)};
    g_autoptr(GArray) ids = choose_items(&turn);
    turn.items = ldg_ids_of(ids);
    turn.layer = below(&turn, peek(&turn)->layers->len);
    edits[below(&turn, G_N_ELEMENTS(edits))](&turn);
    ldg_session_commit(session, turn.edit, "Edit");
}

/* ---- What holds ---- */

/* Random levels reach to the ends of the world, and no edit is refused for anything else. */
static void check_refusal(LdgSession *session G_GNUC_UNUSED, const GError *error)
{
    if (!g_regex_match_simple("beyond the world|position|points|bends|scale|size|texture|"
                              "patrol.(stops|banned|preferred)|sequence.(pivot|steps)",
                              error->message, 0, 0))
        g_error("%s", error->message);
}

static LdgSession *open_random_level(uint32_t seed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = test_random_document(seed);
    /* Soft rims round shapes this large are slow to mesh, and no edit depends on them. */
    for (guint i = 0; i < document->receivers->len; i++) {
        LdgReceiver *receiver = document->receivers->pdata[i];
        receiver->coat.feather = receiver->coat.depth = 0;
        receiver->hidden &= i == 0;
        receiver->locked &= i == 0;
    }
    LdgSession *session = ldg_session_new_for_document(document, NULL, &error);
    g_assert_no_error(error);
    g_signal_connect(session, "refused", G_CALLBACK(check_refusal), NULL);
    return session;
}

static GBytes *print(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    GBytes *text = ldg_document_print(document, &error);
    g_assert_no_error(error);
    return text;
}

static void assert_prints_as(const LdgDocument *document, GBytes *expected)
{
    g_autoptr(GBytes) text = print(document);
    g_assert_true(g_bytes_equal(text, expected));
}

static void assert_saves_and_loads(const LdgDocument *document, GBytes *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) parsed = ldg_document_parse(text, "level", document->folder, &error);
    g_assert_no_error(error);
    assert_prints_as(parsed, text);
    g_autoptr(GBytes) bytes = ldg_document_encode(document, &error);
    g_assert_no_error(error);
    g_autoptr(LdgDocument) decoded = ldg_document_decode(bytes, document->folder, &error);
    g_assert_no_error(error);
    assert_prints_as(decoded, text);
}

static void are_undone_and_redone_to_the_byte(void)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgSession) session = open_random_level(seed);
        g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
        g_ptr_array_add(texts, print(ldg_session_get_document(session)));
        for (int step = 0; step < STEPS; step++) {
            const LdgDocument *before = ldg_session_get_document(session);
            make_any_edit(random, session);
            const LdgDocument *after = ldg_session_get_document(session);
            if (after == before)
                continue;
            g_ptr_array_add(texts, print(after));
            assert_saves_and_loads(after, texts->pdata[texts->len - 1]);
        }
        g_assert_cmpuint(texts->len, >, STEPS / 3);

        for (uint32_t i = texts->len - 1; i-- > 0;) {
            ldg_session_undo(session);
            assert_prints_as(ldg_session_get_document(session), texts->pdata[i]);
        }
        g_assert_null(ldg_session_get_undo_name(session));
        for (uint32_t i = 1; i < texts->len; i++) {
            ldg_session_redo(session);
            assert_prints_as(ldg_session_get_document(session), texts->pdata[i]);
        }
    }
}

static void leave_a_search_as_if_it_were_made_anew(void)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const char *words = (const char *[]){"POLY", "hidden  obj", "set", ""}[seed % 4];
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgSession) session = open_random_level(seed);
        g_autoptr(LdgItemRoll) kept = ldg_item_roll_new(ldg_session_get_document(session));
        ldg_item_roll_search(kept, words);
        for (int step = 0; step < STEPS; step++) {
            make_any_edit(random, session);
            ldg_item_roll_set_document(kept, ldg_session_get_document(session));
            g_autoptr(LdgItemRoll) fresh = ldg_item_roll_new(ldg_session_get_document(session));
            ldg_item_roll_search(fresh, words);
            g_assert_cmpuint(ldg_item_roll_count(kept), ==, ldg_item_roll_count(fresh));
            for (uint32_t i = 0; i < ldg_item_roll_count(fresh); i++)
                g_assert_cmpuint(ldg_item_roll_find(kept, ldg_item_roll_get(fresh, i).item->id), ==,
                                 i);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/any-edits/are-undone-and-redone-to-the-byte",
                    are_undone_and_redone_to_the_byte);
    g_test_add_func("/any-edits/leave-a-search-as-if-it-were-made-anew",
                    leave_a_search_as_if_it_were_made_anew);
    return g_test_run();
}
