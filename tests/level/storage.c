#include "storage.h"
#include "fields.h"
#include "files.h"
#include "scratch.h"
#include "strokes.h"

/* ---- Random documents, filled from the tables of fields ---- */

static uint32_t below(GRand *random, uint32_t count)
{
    return g_rand_int(random) % count;
}

/* Small enough for a point to stay in the world, whatever its transform. */
static int32_t random_number(GRand *random, const LdgField *field)
{
    return g_rand_int_range(random, MAX(field->least, -3000000), MIN(field->most, 3000000) + 1);
}

static char *random_choice(GRand *random, const char *a, const char *b, const char *c)
{
    return g_strdup((const char *[]){a, b, c}[below(random, 3)]);
}

static void fill_field(GRand *random, const LdgField *field, void *value)
{
    if (field->type == LDG_FIELD_TEXT)
        *(char **)value = random_choice(random, "gate", "00000005", "\"洞窟\"\n\\");
    else if (field->type == LDG_FIELD_PATH)
        *(char **)value = random_choice(random, "a.png", "art/b ü.png", "../c.png");
    else if (field->type == LDG_FIELD_PROPERTIES)
        *(char **)value = random_choice(random, "{\"a\":[1.5,{}]}", "{\"\":null}", "{\"b\":1e400}");
    else if (field->type == LDG_FIELD_ID)
        *(LdgId *)value =
            ((LdgId)g_rand_int(random) << 32 | g_rand_int(random)) >> below(random, 32);
    else if (field->type == LDG_FIELD_SWITCH)
        *(bool *)value = g_rand_boolean(random);
    else if (field->type == LDG_FIELD_CHOICE)
        *(uint32_t *)value = below(random, g_strv_length((char **)field->choices));
    else if (field->type == LDG_FIELD_NUMBER || field->type == LDG_FIELD_PAIR)
        for (int i = 0; i <= (field->type == LDG_FIELD_PAIR); i++)
            ((int32_t *)value)[i] = random_number(random, field);
    else if (field->type != LDG_FIELD_PART)
        *(uint32_t *)value = g_rand_int(random) | (g_rand_boolean(random) ? 0xff : 0);
}

/* Leaves half of them at their defaults. */
static void *fill(GRand *random, const LdgField *fields, void *record)
{
    for (const LdgField *field = fields; field->name; field++)
        if (g_rand_boolean(random))
            fill_field(random, field, ldg_field_in(field, record));
    return record;
}

static void *random_list(GRand *random, const LdgField *field, size_t size, uint32_t count)
{
    char *list = g_malloc_n(count, size);
    for (uint32_t i = 0; i < count; i++)
        fill_field(random, field, list + i * size);
    return list;
}

static LdgPoint *random_points(GRand *random, uint32_t *count)
{
    *count = 3 + below(random, 4);
    return random_list(random, &ldg_point_field, sizeof(LdgPoint), *count);
}

static LdgPaint *random_paint(GRand *random)
{
    LdgPaint *paint = g_new0(LdgPaint, 1);
    uint32_t stroke_count = below(random, 3);
    paint->receive_count = !stroke_count + below(random, 2);
    paint->receives = g_new(uint32_t, paint->receive_count);
    for (uint32_t i = 0; i < paint->receive_count; i++)
        paint->receives[i] = below(random, 2);
    while (stroke_count-- > 0) {
        LdgStroke stroke = {.receiver = below(random, 2)};
        fill(random, ldg_stroke_fields, &stroke);
        stroke.points = random_points(random, &stroke.point_count);
        ldg_strokes_append(&paint->strokes, &stroke);
        g_free(stroke.points);
    }
    return paint;
}

static LdgLap *random_lap(GRand *random)
{
    LdgStop stops[2] = {0};
    LdgStep steps[4] = {0};
    LdgInputRun runs[4] = {0};
    for (uint32_t i = 0; i < 4; i++) {
        for (int n = 0; n < LDG_RUN_FIELD_COUNT; n++)
            if (g_rand_boolean(random))
                fill_field(random, &ldg_run_fields[n], ldg_field_in(&ldg_run_fields[n], &runs[i]));
        fill(random, ldg_step_fields, &steps[i]);
        steps[i].ticks = runs[i].ticks = 1 + runs[i].ticks % 50;
        steps[i].first_run = i;
        steps[i].run_count = 1;
    }
    for (uint32_t i = 0; i < 2; i++) {
        fill(random, ldg_stop_fields, &stops[i]);
        stops[i].facing = g_rand_boolean(random) ? 1 : -1;
        stops[i].first_step = 2 * i;
        stops[i].step_count = 2;
    }
    LdgLap *lap = ldg_lap_new(&(LdgLap){stops, steps, runs, 2, 4, 4});
    for (uint32_t i = 0; i < 2; i++)
        ldg_fields_clear(ldg_stop_fields, &stops[i]);
    return lap;
}

static uint32_t change_movement(GRand *random, LdgMovement *movement)
{
    uint32_t changed = 0;
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        LdgField field = ldg_field_of_movement(&ldg_movement_fields[i]);
        if (!strstr(field.name, "min_") && !below(random, 4)) {
            fill_field(random, &field, ldg_field_in(&field, movement));
            changed |= 1U << i;
        }
    }
    return changed;
}

static void fill_polygon(GRand *random, LdgPolygonItem *polygon)
{
    const LdgField color = {.type = LDG_FIELD_COLOR};
    polygon->points = random_points(random, &polygon->point_count);
    if (g_rand_boolean(random))
        polygon->colors = random_list(random, &color, sizeof(LdgColor), polygon->point_count);
    if (g_rand_boolean(random))
        polygon->uvs = random_list(random, &ldg_uv_field, sizeof(LdgUv), polygon->point_count);
}

static LdgItem *random_item(GRand *random)
{
    LdgItem *item = ldg_item_new((LdgItemType)below(random, LDG_ITEM_TYPE_COUNT));
    fill(random, ldg_item_classes[item->type].common, item);
    fill(random, ldg_item_classes[item->type].own, ldg_item_own(item));
    if (item->type <= LDG_ITEM_OBJECT && g_rand_boolean(random))
        item->paint = random_paint(random);
    if (item->type == LDG_ITEM_POLYGON)
        fill_polygon(random, item->polygon);
    if (item->type == LDG_ITEM_OBJECT)
        item->object->model = below(random, 2);
    if (item->type == LDG_ITEM_CHARACTER) {
        item->character->kind = below(random, 2);
        item->character->changed = change_movement(random, &item->character->changes);
        fill(random, ldg_patrol_fields, &item->character->patrol);
        item->character->patrol.lap = g_rand_boolean(random) ? random_lap(random) : NULL;
    }
    return item;
}

static LdgId *random_references(GRand *random, const GPtrArray *items, uint32_t *count)
{
    *count = items->len ? below(random, 3) : 0;
    LdgId *ids = g_new(LdgId, *count);
    for (uint32_t i = 0; i < *count; i++)
        ids[i] = ((LdgItem *)items->pdata[below(random, items->len)])->id;
    return ids;
}

static void link_items(GRand *random, const LdgDocument *document)
{
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    for (uint32_t i = 0; i < characters->len; i++) {
        LdgPatrol *patrol = &((LdgItem *)characters->pdata[i])->character->patrol;
        patrol->via = random_references(random, markers, &patrol->via_count);
    }
    for (uint32_t i = 0; i < markers->len; i++) {
        LdgMarkerItem *marker = ((LdgItem *)markers->pdata[i])->marker;
        marker->needed_by = random_references(random, characters, &marker->needed_by_count);
    }
}

static LdgDocument *random_document(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    LdgDocument *document = fill(random, ldg_level_fields, ldg_document_new(scratch_path(".")));
    LdgBackground *background = fill(random, ldg_background_fields, &document->background);
    background->bottom = MAX(background->top, background->bottom);
    for (const char *const *name = (const char *[]){"zed", "a \"b\"", NULL}; *name; name++) {
        LdgModel *model = fill(random, ldg_model_fields, ldg_document_add_model(document, *name));
        model->image_size.x = model->frame.origin.x + model->frame.size.x;
        model->image_size.y = model->frame.origin.y + model->frame.size.y;
        model->outline =
            g_rand_boolean(random) ? random_points(random, &model->outline_count) : NULL;
        LdgKind *kind = fill(random, ldg_kind_fields, ldg_document_add_kind(document, *name));
        change_movement(random, &kind->movement);
        fill(random, ldg_receiver_fields, ldg_document_add_receiver(document, *name));
    }
    for (uint32_t layers = below(random, 4); layers > 0; layers--) {
        LdgDocumentLayer *layer =
            fill(random, ldg_layer_fields, ldg_document_add_layer(document, NULL));
        for (uint32_t items = below(random, 12); items > 0; items--)
            ldg_item_list_append(layer->items, random_item(random));
    }
    ldg_document_derive_ids(document);
    link_items(random, document);
    return document;
}

/* ---- Tests ---- */

static const char *save(const LdgDocument *document, const char *name)
{
    g_autoptr(GError) error = NULL;
    ldg_document_save(document, scratch_path(name), &error);
    g_assert_no_error(error);
    return scratch_path(name);
}

static const char *convert(const char *path, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_document_load(path, &error);
    g_assert_no_error(error);
    return save(document, name);
}

static void assert_same_bytes(const char *path, const char *other)
{
    g_autoptr(GBytes) bytes = ldg_read_file(path, 1 << 20, NULL);
    g_autoptr(GBytes) other_bytes = ldg_read_file(other, 1 << 20, NULL);
    if (!g_bytes_equal(bytes, other_bytes))
        g_error("%s differs from %s", path, other);
}

static void each_form_converts_to_the_other_without_loss(void)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        g_autoptr(LdgDocument) document = random_document(seed);
        const char *text = save(document, "a.ldg.json"), *binary = save(document, "a.ldg");
        assert_same_bytes(convert(text, "b.ldg"), binary);
        assert_same_bytes(convert(binary, "b.ldg.json"), text);
    }
}

static void the_text_sample_comes_back_from_the_binary_form(void)
{
    g_autofree char *text = read_whole(
        g_test_get_filename(G_TEST_DIST, "level", "samples", "version-1.ldg.json", NULL));
    const char *sample = scratch_write("a.ldg.json", text, -1);
    assert_same_bytes(convert(convert(sample, "b.LDG"), "c.Ldg.Json"), sample);
}

static void a_level_comes_back_from_another_folder_unchanged(void)
{
    for (uint32_t seed = 0; seed < 10; seed++) {
        g_autoptr(LdgDocument) document = random_document(seed);
        const char *away = save(document, "far/away/a.ldg.json");
        assert_same_bytes(convert(away, "b.ldg.json"), save(document, "a.ldg.json"));
    }
}

static void saving_elsewhere_leads_to_the_same_pictures(void)
{
    g_autoptr(LdgDocument) document = ldg_document_new(scratch_path("source"));
    ldg_document_add_model(document, "crate")->image = g_strdup("art/crate.png");
    g_autofree char *text = read_whole(save(document, "out/a.ldg.json"));
    assert_contains(text, "\"../source/art/crate.png\"");
    g_assert_cmpstr(((LdgModel *)document->models->pdata[0])->image, ==, "art/crate.png");
}

static void a_level_that_would_not_load_is_not_saved(void)
{
    g_autoptr(LdgDocument) document = ldg_document_new(scratch_path("."));
    ldg_document_add_kind(document, "guard")->movement.gravity = -1;
    for (const char *const *name = (const char *[]){"a.ldg", "a.ldg.json", "a.json", NULL}; *name;
         name++) {
        const char *path = scratch_write(*name, "old", -1);
        g_autoptr(GError) error = NULL;
        g_assert_false(ldg_document_save(document, path, &error));
        g_assert_true(g_str_has_prefix(error->message, path));
        g_autofree char *text = read_whole(path);
        g_assert_cmpstr(text, ==, "old");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/storage/each-form-converts-to-the-other-without-loss",
                    each_form_converts_to_the_other_without_loss);
    g_test_add_func("/level/storage/the-text-sample-comes-back-from-the-binary-form",
                    the_text_sample_comes_back_from_the_binary_form);
    g_test_add_func("/level/storage/a-level-comes-back-from-another-folder-unchanged",
                    a_level_comes_back_from_another_folder_unchanged);
    g_test_add_func("/level/storage/saving-elsewhere-leads-to-the-same-pictures",
                    saving_elsewhere_leads_to_the_same_pictures);
    g_test_add_func("/level/storage/a-level-that-would-not-load-is-not-saved",
                    a_level_that_would_not_load_is_not_saved);
    return g_test_run();
}
