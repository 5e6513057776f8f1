/* Items and properties as a game finds them. */
#include "binary_form.h"
#include "compile.h"
#include "counting_allocator.h"
#include "ledgework_items.h"
#include "level_build.h"
#include "properties.h"
#include "random_document.h"
#include "text_form.h"

#include <math.h>

static const char sample[] =
    "{'format': 'ledgework-level', 'version': 1, 'properties': {'music': {'file': 'a/b.ogg'}},"
    " 'models': {'coin': {'size': [10, 20], 'collision': 'none', 'properties': {'shiny': true},"
    "   'declares': {'worth': 1, 'metal': {'choice': 'tin', 'of': ['tin', 'gold']}}}},"
    " 'kinds': {'coin': {'properties': {'shiny': false}}, 'guard': {'declares': {'hits': 3}}},"
    " 'layers': [{'properties': {'fog': {'color': '#102030'}}, 'items': ["
    "  {'type': 'polygon', 'id': 'a', 'name': 'Door', 'points': [[0, 0], [90, 0], [0, 9]],"
    "   'properties': {'say': 'caf\\u00e9 \\ud83d\\ude00\\n', 'to': {'point': [1.5, -1e12]},"
    "    'key': {'link': 'c'}, 'gone': {'link': 'ff'}, 'many': [1, 2], 'big': 1e30}},"
    "  {'type': 'object', 'id': 'b', 'model': 'coin', 'position': [50, -40]}]},"
    "  {'items': [{'type': 'object', 'id': 'c', 'model': 'coin', 'name': 'Door',"
    "   'properties': {'worth': 2.5, 'metal': 'gold'}},"
    "  {'type': 'character', 'id': 'd', 'kind': 'guard', 'position': [20, -1]}]}]}";

static LdgLevel *load(const LdgDocument *document, const LdgAllocator *allocator)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = ldg_document_encode(document, &error);
    g_assert_no_error(error);
    LdgLevel *level =
        ldg_level_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), allocator, NULL);
    g_assert_nonnull(level);
    return level;
}

static LdgLevel *load_sample(const LdgAllocator *allocator)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text =
        g_bytes_new_take(g_strdelimit(g_strdup(sample), "'", '"'), strlen(sample));
    g_autoptr(LdgDocument) document = ldg_document_parse(text, "sample", "/level", &error);
    g_assert_no_error(error);
    return load(document, allocator);
}

static void items_are_found_by_name_id_and_model(void)
{
    g_autoptr(LdgLevel) level = load_sample(NULL);
    g_assert_cmpuint(ldg_level_find_item(level, "Door", 0), ==, 0);
    g_assert_cmpuint(ldg_level_find_item(level, "Door", 1), ==, 2);
    g_assert_cmpuint(ldg_level_find_item(level, "door", 0), ==, LDG_NO_INDEX);
    g_assert_cmpuint(ldg_level_find_item_of(level, "coin", 0), ==, 1);
    g_assert_cmpuint(ldg_level_find_item_of(level, "coin", 2), ==, 2);
    g_assert_cmpuint(ldg_level_find_item_of(level, "coin", 3), ==, LDG_NO_INDEX);
    g_assert_cmpuint(ldg_level_find_item_of(level, "guard", 0), ==, 3);

    LdgItemInfo coin = ldg_level_item(level, ldg_level_item_number(level, 0xb));
    g_assert_cmpstr(coin.model, ==, "coin");
    g_assert_cmpint(coin.collision, ==, LDG_COLLISION_NONE);
    g_assert_cmpmem(&coin.bounds, sizeof(LdgBox), &((LdgBox){45000, -50000, 55000, -30000}),
                    sizeof(LdgBox));
    LdgFrame frame = ldg_character_frame(level, ldg_level_contents(level)->characters, 0);
    LdgHit hit;
    ldg_scene_cast_ray((LdgScene){ldg_level_world(level), NULL}, frame.position,
                       (LdgPoint){frame.position.x, 9000}, LDG_MASK_SOLID, &hit);
    g_assert_cmpstr(ldg_level_item(level, hit.item).name, ==, "Door");
}

static void typed_getters_fall_back_and_allocate_nothing(void)
{
    TestHeap heap = {0};
    LdgAllocator allocator = test_heap_allocator(&heap);
    g_autoptr(LdgLevel) level = load_sample(&allocator);
    unsigned requests = heap.requests;
    LdgProperties door = ldg_item_properties(level, 0);
    g_assert_cmpstr(ldg_get_text(door, "say", NULL), ==, "café 😀\n");
    g_assert_cmpint(ldg_get_point(door, "to", (LdgPoint){0}).x, ==, 1500);
    g_assert_cmpint(ldg_get_point(door, "to", (LdgPoint){0}).y, ==, -LDG_WORLD_EXTENT);
    g_assert_cmpuint(ldg_get_link(door, "key", 9), ==, 2);
    g_assert_cmpuint(ldg_get_link(door, "gone", 9), ==, 9);
    g_assert_cmpint(ldg_get_integer(door, "big", 0), ==, INT32_MAX);
    g_assert_cmpint(ldg_get_integer(door, "many", 7), ==, 7);
    g_assert_cmpint(ldg_get_integer(door, "say", 7), ==, 7);
    g_assert_null(ldg_get_file(door, "say", NULL));

    g_assert_cmpfloat(ldg_get_number(ldg_item_properties(level, 1), "worth", 0), ==, 1);
    g_assert_cmpfloat(ldg_get_number(ldg_item_properties(level, 2), "worth", 0), ==, 2.5);
    g_assert_cmpstr(ldg_get_text(ldg_item_properties(level, 1), "metal", ""), ==, "tin");
    g_assert_cmpstr(ldg_get_text(ldg_item_properties(level, 2), "metal", ""), ==, "gold");
    g_assert_cmpint(ldg_get_integer(ldg_item_properties(level, 3), "hits", 0), ==, 3);
    g_assert_false(ldg_get_switch(ldg_item_properties(level, 1), "shiny", false));
    g_assert_true(ldg_get_switch(ldg_model_properties(level, "coin"), "shiny", false));
    g_assert_false(ldg_get_switch(ldg_kind_properties(level, "coin"), "shiny", true));
    g_assert_cmphex(ldg_get_color(ldg_layer_properties(level, 0), "fog", 0), ==, 0x102030ff);
    g_assert_cmpstr(ldg_get_file(ldg_level_properties(level), "music", NULL), ==, "a/b.ogg");
    g_assert_cmpuint(heap.requests, ==, requests);
}

static void what_is_not_there_is_blank(void)
{
    g_autoptr(LdgLevel) sample_level = load_sample(NULL);
    for (int i = 0; i < 2; i++) {
        const LdgLevel *level = i ? NULL : sample_level;
        g_assert_cmpint(ldg_level_item(level, 4).type, ==, LDG_TYPE_NONE);
        g_assert_cmpstr(ldg_level_item(level, LDG_NO_INDEX).name, ==, "");
        g_assert_cmpuint(ldg_level_item_number(level, 0xff), ==, LDG_NO_INDEX);
        g_assert_cmpuint(ldg_level_find_item(level, NULL, 0), ==, LDG_NO_INDEX);
        g_assert_cmpuint(ldg_level_find_item_of(level, "", 0), ==, LDG_NO_INDEX);
        LdgProperties none[] = {ldg_item_properties(level, LDG_NO_INDEX),
                                ldg_layer_properties(level, 2), ldg_model_properties(level, NULL),
                                ldg_kind_properties(level, "thief")};
        LdgPropertyInfo property;
        for (size_t j = 0; j < G_N_ELEMENTS(none); j++)
            g_assert_false(ldg_next_property(none[j], &(uint32_t){0}, &property));
        property = ldg_get_property(ldg_level_properties(level), NULL);
        g_assert_cmpint(property.type, ==, LDG_VALUE_NONE);
        g_assert_cmpstr(ldg_get_value(&property, 0).text, ==, "");
        g_assert_cmpstr(ldg_get_choice(&property, 0), ==, "");
    }
}

/* ---- Against the editor's reading ---- */

static void assert_same_value(const LdgProperty *expected, const LdgPropertyInfo *found,
                              uint32_t index)
{
    const LdgPropertyValue *want = ldg_property_value(expected, index);
    LdgValue value = ldg_get_value(found, index);
    if (found->type == LDG_VALUE_TEXT || found->type == LDG_VALUE_CHOICE ||
        found->type == LDG_VALUE_FILE)
        g_assert_cmpstr(value.text, ==, want->text);
    if (found->type == LDG_VALUE_JSON) {
        g_autofree char *json = g_strdup_printf("{\"\": %s}", value.text);
        g_autoptr(GPtrArray) again = ldg_properties_read(json, NULL);
        g_assert_true(ldg_property_equal(again->pdata[0], expected));
    }
    if (found->type == LDG_VALUE_COLOR)
        g_assert_cmphex(value.color, ==, want->color);
    g_assert_cmpfloat(found->type == LDG_VALUE_POINT ? value.x : value.number, ==,
                      want->numbers[0]);
    g_assert_cmpfloat(value.y, ==, want->numbers[1]);
    g_assert_cmpint(value.on, ==, want->on);
    g_assert_cmphex(value.link, ==, want->link);
}

/* Gives the types that it met, as bits. */
static uint32_t assert_same(LdgProperties properties, const char *text, const char *declares)
{
    g_autoptr(GPtrArray) all = ldg_properties_read(text, declares);
    uint32_t cursor = 0, types = 0;
    LdgPropertyInfo found;
    for (guint i = 0; i < all->len; i++) {
        const LdgProperty *expected = all->pdata[i];
        g_assert_true(ldg_next_property(properties, &cursor, &found));
        g_assert_cmpstr(found.name, ==, expected->name);
        g_assert_cmpint(found.type, ==, expected->type);
        g_assert_cmpint(found.is_list, ==, expected->is_list);
        g_assert_cmpint(found.is_declared, ==, expected->is_declared);
        g_assert_cmpint(found.is_stored, ==, expected->is_stored);
        g_assert_cmpuint(found.count, ==, expected->values->len);
        g_assert_cmpuint(found.choice_count, ==,
                         expected->choices ? g_strv_length(expected->choices) : 0);
        for (uint32_t j = 0; j < found.count; j++)
            assert_same_value(expected, &found, j);
        for (uint32_t j = 0; expected->choices && expected->choices[j]; j++)
            g_assert_cmpstr(ldg_get_choice(&found, j), ==, expected->choices[j]);
        types |= 1U << found.type;
    }
    g_assert_false(ldg_next_property(properties, &cursor, &found));
    return types;
}

#define PICK(random, words) (words)[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]

static void draw_number(GRand *random, GString *out)
{
    static const char *const odd[] = {"0",
                                      "-0.0",
                                      "1e308",
                                      "2e308",
                                      "5e-324",
                                      "1E-400",
                                      "0e999",
                                      "0.1",
                                      "12.5e+1",
                                      "9007199254740993",
                                      "-123456789.012345",
                                      "0.00000000000000001"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double number = g_rand_double_range(random, -1, 1);
    number *= pow(10, g_rand_int_range(random, -20, 20));
    g_ascii_formatd(text, sizeof text, g_rand_boolean(random) ? "%.17g" : "%.3f", number);
    g_string_append(out, g_rand_boolean(random) ? text : PICK(random, odd));
}

/* Mostly of the sort that `sort` names, which is an LdgValueType. */
static void draw_value(GRand *random, GString *out, int sort)
{
    static const char *const texts[] = {"''", "'red'", "'\\'\\\\\\/\\b\\f\\n\\r\\t'",
                                        "'é\\u20AC\\ud83d\\ude00'", "'],} {['"};
    static const char *const colors[] = {"'#ff8000'", "'#FF800040'", "'#ff800'", "'#gg0000'"};
    static const char *const links[] = {
        "''", "'2a'", "'0ffffffffffffffff'", "'0'", "'1ffffffffffffffff'", "'0x1'"};
    static const char *const others[] = {"null", "{}", "[[]]", "{'a': [1, {'b': '}'}]}",
                                         "[1, 2, 3]"};
    sort = g_rand_int_range(random, 0, 12) ? sort : g_rand_int_range(random, 0, LDG_VALUE_NONE);
    if (sort == LDG_VALUE_NUMBER) {
        draw_number(random, out);
    } else if (sort == LDG_VALUE_POINT) {
        for (int i = 0; i < 2; i++)
            draw_number(random, g_string_append(out, i ? " ," : "["));
        g_string_append_c(out, ']');
    } else {
        g_string_append(out, sort == LDG_VALUE_SWITCH  ? (g_rand_boolean(random) ? "true" : "false")
                             : sort == LDG_VALUE_COLOR ? PICK(random, colors)
                             : sort == LDG_VALUE_LINK  ? PICK(random, links)
                             : sort == LDG_VALUE_JSON  ? PICK(random, others)
                                                       : PICK(random, texts));
    }
}

static void draw_values(GRand *random, GString *out, int sort)
{
    int count = g_rand_int_range(random, -3, 4);
    g_string_append(out, count < 0 ? "" : "[ ");
    for (int i = 0; i < (count < 0 ? 1 : count); i++)
        draw_value(random, g_string_append(out, i ? "," : ""), sort);
    g_string_append(out, count < 0 ? "" : "\n]");
}

static void draw_property(GRand *random, GString *out)
{
    static const char *const tags[] = {"text",  "number",     "switch", "color", "choice",
                                       "point", "fil\\u0065", "link",   "other"};
    int sort = g_rand_int_range(random, 0, LDG_VALUE_NONE);
    bool is_odd = g_rand_int_range(random, 0, 5) == 0;
    if ((sort <= LDG_VALUE_SWITCH || sort == LDG_VALUE_JSON) != is_odd) {
        draw_values(random, out, sort);
        return;
    }
    int choices_at = (sort == LDG_VALUE_CHOICE) == (g_rand_int_range(random, 0, 8) > 0)
                         ? g_rand_boolean(random)
                         : -1;
    g_string_append_printf(out, "{%s'%s' : ", choices_at == 0 ? "'of': ['red', 'blue'], " : "",
                           tags[sort]);
    draw_values(random, out, sort);
    if (choices_at == 1)
        draw_values(random, g_string_append(out, ",'of':"), LDG_VALUE_TEXT);
    g_string_append_c(out, '}');
}

static char *draw_properties(GRand *random)
{
    static const char *const names[] = {"", "a", "of", "b\\tc", "größe", "link"};
    GString *out = g_string_new("{");
    for (int i = 0, first = g_rand_int_range(random, 0, 6); i < 6; i++) {
        if (g_rand_int_range(random, 0, 3) == 0)
            continue;
        g_string_append_printf(out, "%s'%s':", out->len > 1 ? ", " : "", names[(first + i) % 6]);
        draw_property(random, out);
    }
    return g_strdelimit(g_string_free(g_string_append_c(out, '}'), false), "'", '"');
}

/* Of an object for each of `count` models. Compiling it does not look into its properties. */
static LdgDocument *new_stall(uint32_t count, char *(*draw)(GRand *), GRand *random)
{
    LdgDocument *document = ldg_document_new("/level");
    LdgDocumentLayer *layer = ldg_document_add_layer(document, "");
    layer->id = G_MAXUINT32;
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("m%u", i);
        ldg_document_add_model(document, name)->declares = draw(random);
        LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
        item->id = i + 1;
        item->object->model = i;
        item->properties = draw(random);
        ldg_item_list_append(layer->items, item);
    }
    return document;
}

static const LdgItem *item_of(const LdgDocument *document, uint32_t layer, uint32_t index)
{
    return ldg_item_list_get(((const LdgDocumentLayer *)document->layers->pdata[layer])->items,
                             index);
}

static void random_properties_read_as_in_the_editor(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(LdgDocument) document = new_stall(4000, draw_properties, random);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    uint32_t types = 0;
    for (uint32_t i = 0; i < document->models->len; i++)
        types |= assert_same(ldg_item_properties(level, i), item_of(document, 0, i)->properties,
                             ((const LdgModel *)document->models->pdata[i])->declares);
    g_assert_cmphex(types, ==, (1 << LDG_VALUE_NONE) - 1);
}

static char *draw_junk(GRand *random)
{
    static const char *const bits[] = {"\"", "\\", "\\u", "\\ud800", "\\u0000", "[", "]",
                                       "{",  "}",  ",",   ":",       "e",       "-", "99999999999"};
    g_autofree char *sound = draw_properties(random);
    GString *text = g_string_new(sound);
    for (int i = 0; i < 2; i++)
        g_string_insert(text, g_rand_int_range(random, 0, (int)text->len), PICK(random, bits));
    g_string_truncate(text, (gsize)g_rand_int_range(random, 1, 2 * (int)text->len));
    g_autofree char *junk = g_string_free(text, false);
    return g_utf8_make_valid(junk, -1);
}

static void any_text_gives_sound_values(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(LdgDocument) document = new_stall(4000, draw_junk, random);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    for (uint32_t i = 0; i < document->models->len; i++) {
        LdgPropertyInfo property;
        for (uint32_t at = 0; ldg_next_property(ldg_item_properties(level, i), &at, &property);) {
            g_assert_true(g_utf8_validate(property.name, -1, NULL));
            for (uint32_t j = 0; j < property.count; j++) {
                LdgValue value = ldg_get_value(&property, j);
                g_assert_true(g_utf8_validate(value.text, -1, NULL));
                g_assert_true(isfinite(value.number) && isfinite(value.x) && isfinite(value.y));
            }
        }
        /* Alone, it has no spare room in which to overrun unseen. */
        const char *text = item_of(document, 0, i)->properties;
        LdgPropertyStore store = {0};
        ldg_store_begin(&store, NULL);
        ldg_store_add_set(&store, text);
        g_assert_cmpuint(store.text.count, <=, strlen(text) + 2);
        ldg_store_release(&store);
    }
}

static void assert_same_item(const LdgDocument *document, const LdgItem *item,
                             const LdgLevel *level, uint32_t number)
{
    LdgItemInfo info = ldg_level_item(level, number);
    const LdgModel *model =
        ldg_item_has_model(item) ? document->models->pdata[ldg_item_model(item)] : NULL;
    const LdgKind *kind =
        item->type == LDG_ITEM_CHARACTER ? document->kinds->pdata[item->character->kind] : NULL;
    g_assert_cmpuint(ldg_level_item_number(level, item->id), ==, number);
    g_assert_cmpint(info.type, ==, item->type);
    g_assert_cmpstr(info.name, ==, item->name ? item->name : "");
    g_assert_cmpstr(info.model, ==, model ? model->name : "");
    g_assert_cmpstr(info.kind, ==, kind ? kind->name : "");
    g_assert_cmpmem(&info.transform, sizeof(LdgTransform), &item->transform, sizeof(LdgTransform));
    g_assert_false(ldg_box_is_empty(info.bounds));
    if (kind)
        g_assert_cmphex(ldg_level_contents(level)->characters[info.index].id, ==, item->id);
    if (item->type == LDG_ITEM_MARKER)
        g_assert_cmphex(ldg_level_contents(level)->markers[info.index].id, ==, item->id);
    assert_same(ldg_item_properties(level, number), item->properties,
                model  ? model->declares
                : kind ? kind->declares
                       : NULL);
}

static void random_levels_give_every_item(void)
{
    for (uint32_t seed = 0; seed < 30; seed++) {
        g_autoptr(LdgDocument) document = test_random_document(seed);
        g_autoptr(LdgLevel) level = load(document, NULL);
        assert_same(ldg_level_properties(level), document->properties, NULL);
        for (uint32_t i = 0, number = 0; i < document->layers->len; i++) {
            const LdgDocumentLayer *layer = document->layers->pdata[i];
            assert_same(ldg_layer_properties(level, i), layer->properties, NULL);
            for (uint32_t j = 0; j < ldg_item_list_count(layer->items); j++, number++) {
                g_assert_cmpuint(ldg_level_item(level, number).layer, ==, i);
                assert_same_item(document, item_of(document, i, j), level, number);
            }
        }
    }
}

static void ids_that_collide_are_still_found(void)
{
    const LdgId undoes_the_hash = 0xf1de83e19937733d;
    g_autoptr(LdgDocument) document = ldg_document_new("/level");
    LdgDocumentLayer *layer = ldg_document_add_layer(document, "");
    layer->id = 1;
    for (uint32_t i = 1; i <= 100; i++) {
        LdgItem *item = ldg_item_new(LDG_ITEM_MARKER);
        item->id = i * undoes_the_hash;
        ldg_item_list_append(layer->items, item);
    }
    g_autoptr(LdgLevel) level = load(document, NULL);
    for (uint32_t i = 1; i <= 101; i++)
        g_assert_cmpuint(ldg_level_item_number(level, i * undoes_the_hash), ==,
                         i <= 100 ? i - 1 : LDG_NO_INDEX);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/game-items/items-are-found-by-name-id-and-model",
                    items_are_found_by_name_id_and_model);
    g_test_add_func("/level/game-items/typed-getters-fall-back-and-allocate-nothing",
                    typed_getters_fall_back_and_allocate_nothing);
    g_test_add_func("/level/game-items/what-is-not-there-is-blank", what_is_not_there_is_blank);
    g_test_add_func("/level/game-items/random-properties-read-as-in-the-editor",
                    random_properties_read_as_in_the_editor);
    g_test_add_func("/level/game-items/any-text-gives-sound-values", any_text_gives_sound_values);
    g_test_add_func("/level/game-items/random-levels-give-every-item",
                    random_levels_give_every_item);
    g_test_add_func("/level/game-items/ids-that-collide-are-still-found",
                    ids_that_collide_are_still_found);
    return g_test_run();
}
