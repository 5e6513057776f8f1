#include "survey.h"
#include "item_list.h"
#include "mockup.h"
#include "random_document.h"
#include "stage.h"
#include "world_patch.h"

#define assert_same(a, b) g_assert_cmpmem(&(a), sizeof(a), &(b), sizeof(b))

static void assert_same_world(const LdgWorld *a, const LdgWorld *b)
{
    g_assert_cmpuint(a->pieces.count, ==, b->pieces.count);
    g_assert_cmpmem(a->points.data, a->points.count * sizeof(LdgPoint), b->points.data,
                    b->points.count * sizeof(LdgPoint));
    g_assert_true(a->has_hazards == b->has_hazards && a->has_ladders == b->has_ladders);
    for (uint32_t i = 0; i < a->pieces.count; i++) {
        const LdgPiece *p = ldg_world_piece(a, i), *q = ldg_world_piece(b, i);
        assert_same(p->bounds, q->bounds);
        g_assert_true(p->id == q->id && p->item == q->item && p->first_point == q->first_point &&
                      p->collision == q->collision && p->is_box == q->is_box &&
                      p->runs_on == q->runs_on && p->tops_ladder == q->tops_ladder);
    }
}

static void assert_same_ground(const LdgGround *a, const LdgGround *b)
{
    g_assert_cmpuint(a->spans->len, ==, b->spans->len);
    g_assert_cmpuint(a->first_pole, ==, b->first_pole);
    for (uint32_t i = 0; i < a->spans->len; i++) {
        const LdgSpan *p = ldg_ground_span(a, i), *q = ldg_ground_span(b, i);
        assert_same(p->bounds, q->bounds);
        assert_same(p->face, q->face);
        g_assert_true(p->surface == q->surface && p->one_way == q->one_way && p->piece == q->piece);
    }
    g_assert_cmpmem(a->surfaces->data, a->surfaces->len * sizeof(LdgSurface), b->surfaces->data,
                    b->surfaces->len * sizeof(LdgSurface));
}

static void assert_same_graph(const LdgGraph *a, const LdgGraph *b)
{
    assert_same_ground(&a->ground, &b->ground);
    for (uint32_t i = 0; i < ldg_graph_surface_count(a); i++) {
        g_assert_cmpuint(a->first_link[i + 1], ==, b->first_link[i + 1]);
        assert_same(a->searched[i], b->searched[i]);
    }
    g_assert_cmpuint(a->found.links->len, ==, b->found.links->len);
    for (uint32_t i = 0; i < a->found.links->len; i++) {
        const LdgLink *p = ldg_graph_link(a, i), *q = ldg_graph_link(b, i);
        g_assert_cmpmem(p, offsetof(LdgLink, is_late) + 1, q, offsetof(LdgLink, is_late) + 1);
        const LdgInputRun *r = ldg_graph_runs(a, p), *s = ldg_graph_runs(b, q);
        for (uint32_t j = 0; j < p->run_count; j++, r++, s++)
            g_assert_true(r->ticks == s->ticks && r->input.move == s->input.move &&
                          r->input.jump == s->input.jump && r->input.climb == s->input.climb &&
                          r->input.buttons == s->input.buttons);
    }
    g_assert_cmpmem(a->found.unsure->data, a->found.unsure->len * sizeof(uint32_t),
                    b->found.unsure->data, b->found.unsure->len * sizeof(uint32_t));
}

static void assert_same_survey(const LdgSurvey *a, const LdgSurvey *b)
{
    assert_same_world(a->world, b->world);
    assert_same_graph(a->graph, b->graph);
    g_assert_true(!a->reach == !b->reach);
    if (!a->reach)
        return;
    assert_same(a->reach->start, b->reach->start);
    g_assert_true(a->reach->complete == b->reach->complete);
    uint32_t count = ldg_graph_surface_count(a->graph);
    g_assert_cmpmem(a->reach->access, count, b->reach->access, count);
}

static LdgSurvey *take(const LdgDocument *document, LdgId character, const LdgSurvey *earlier)
{
    LdgSurvey *survey = ldg_survey_take(
        &(LdgSurveyRequest){document, character, NULL, {earlier, NULL}}, NULL, NULL);
    g_assert_nonnull(survey);
    return survey;
}

/* ---- Random levels and edits ---- */

static int32_t draw(GRand *random, int32_t least, int32_t most)
{
    return g_rand_int_range(random, least, most + 1);
}

static LdgLocation draw_location(GRand *random, const LdgDocument *document)
{
    uint32_t layer = (uint32_t)draw(random, 0, (int32_t)document->layers->len - 1);
    int32_t count = (int32_t)ldg_item_list_count(ldg_document_layer(document, layer)->items);
    return (LdgLocation){layer, (uint32_t)draw(random, 0, count)};
}

/* A polygon or an object, or NULL. */
static const LdgItem *draw_item(GRand *random, const LdgDocument *document)
{
    LdgLocation at = draw_location(random, document);
    const LdgItemList *items = ldg_document_layer(document, at.layer)->items;
    const LdgItem *item =
        at.index < ldg_item_list_count(items) ? ldg_item_list_get(items, at.index) : NULL;
    return item && (item->type == LDG_ITEM_POLYGON || item->type == LDG_ITEM_OBJECT) ? item : NULL;
}

static LdgCollision draw_collision(GRand *random)
{
    const LdgCollision choices[] = {SOLID, SOLID, ONE_WAY, HAZARD, LADDER, LDG_COLLISION_NONE};
    return choices[draw(random, 0, G_N_ELEMENTS(choices) - 1)];
}

static void change_item(GRand *random, LdgEdit *edit, LdgId id)
{
    LdgItem *item = ldg_edit_item(edit, id);
    int32_t reach = draw(random, 0, 1) ? PX(6) : PX(400);
    if (draw(random, 0, 2)) {
        item->transform.position.x += draw(random, -reach, reach);
        item->transform.position.y += draw(random, 0, 1) * draw(random, -reach, reach);
    } else if (item->type == LDG_ITEM_POLYGON) {
        item->polygon->collision = draw_collision(random);
    } else {
        item->object->collision = draw(random, 0, 1) ? -1 : (int32_t)draw_collision(random);
    }
}

/* On the spot or nearby, so that faces coincide and their order matters. */
static void add_copy(GRand *random, LdgEdit *edit, const LdgItem *item)
{
    LdgItem *copy = ldg_item_copy(item);
    copy->id = ((LdgId)g_rand_int(random) << 16) + 1;
    copy->transform.position.x += draw(random, -2, 2) * PX(20);
    ldg_edit_add_item(edit, draw_location(random, ldg_edit_peek(edit)), copy);
}

static void change_model(GRand *random, LdgEdit *edit)
{
    int32_t count = (int32_t)ldg_edit_peek(edit)->models->len;
    if (count == 0)
        return;
    LdgModel *model = ldg_edit_model(edit, (uint32_t)draw(random, 0, count - 1));
    if (draw(random, 0, 1))
        model->collision = draw_collision(random);
    else if (model->outline_count)
        model->outline[0].x /= 2;
    else
        model->size.x = draw(random, PX(10), PX(90));
}

static void change_layer(GRand *random, LdgEdit *edit)
{
    uint32_t layer = draw_location(random, ldg_edit_peek(edit)).layer;
    if (draw(random, 0, 1)) {
        ldg_edit_move_layer(edit, layer, 0);
    } else {
        LdgDocumentLayer *own = ldg_edit_layer(edit, layer);
        own->parallax_x = ldg_layer_has_parallax(own) ? LDG_SCALE_ONE : LDG_SCALE_ONE / 2;
        own->parallax_y = LDG_SCALE_ONE;
    }
}

static void change_something(GRand *random, LdgEdit *edit)
{
    const LdgItem *item = draw_item(random, ldg_edit_peek(edit));
    LdgId id = item ? item->id : 0;
    int32_t choice = draw(random, 0, 15);
    if (choice == 0)
        change_layer(random, edit);
    else if (choice == 1 || !item)
        change_model(random, edit);
    else if (choice < 4)
        ldg_edit_remove_items(edit, MOCKUP_IDS(id));
    else if (choice < 7)
        add_copy(random, edit, item);
    else if (choice < 9)
        ldg_edit_move_items(edit, MOCKUP_IDS(id), draw_location(random, ldg_edit_peek(edit)));
    else
        change_item(random, edit, id);
}

/* The document itself, if the edit would go past a limit. */
static LdgDocument *edit_at_random(GRand *random, const LdgDocument *document)
{
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    for (int32_t left = draw(random, 0, 3) ? 1 : 3; left > 0 && document->layers->len; left--)
        change_something(random, edit);
    LdgDocument *edited = ldg_edit_finish(edit, NULL);
    return edited ? edited : ldg_document_ref(document);
}

/* One polygon for each piece, of all or of one in `sparseness`. An edge becomes a thin platform. */
static void add_stage(GRand *random, LdgEdit *edit, const Stage *stage, LdgPoint position,
                      int32_t sparseness)
{
    for (uint32_t i = 0; i < stage->world->pieces.count; i++) {
        const LdgPiece *piece = ldg_world_piece(stage->world, i);
        const LdgPoint *points = ldg_piece_points(stage->world, piece);
        if (piece->tops_ladder ||
            (i > 0 && piece->collision != LADDER && draw(random, 1, sparseness) > 1))
            continue;
        LdgItem *item = ldg_item_new(LDG_ITEM_POLYGON);
        LdgPolygonItem *polygon = item->polygon;
        polygon->point_count = MAX(piece->point_count, 3);
        polygon->points = g_new(LdgPoint, polygon->point_count);
        polygon->points[2] = (LdgPoint){points[1].x, MAX(points[0].y, points[1].y) + PX(4)};
        memcpy(polygon->points, points, piece->point_count * sizeof *points);
        polygon->collision = piece->collision;
        item->transform.position = position;
        item->id = ((LdgId)g_rand_int(random) << 16) + 1;
        ldg_edit_add_item(edit, draw_location(random, ldg_edit_peek(edit)), item);
    }
}

/* Two heaps, one beside and above the other, so that most edits leave some surfaces alone. */
static LdgDocument *draw_level(GRand *random, Stage *(*new_stage)(uint32_t), LdgId *character)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    for (int i = 0; i < 2; i++) {
        g_autoptr(Stage) stage = new_stage(g_rand_int(random));
        add_stage(random, edit, stage, AT(1300 * i, -400 * i),
                  new_stage == stage_new_agile ? 6 : 1);
        ldg_edit_kind(edit, 0)->movement = stage->movement;
    }
    LdgMovement *movement = &ldg_edit_kind(edit, 0)->movement;
    if (!g_test_slow()) /* each air jump multiplies the work */
        movement->air_jumps = MIN(movement->air_jumps, !movement->wall_jump);
    ldg_edit_model(edit, 0)->collision = SOLID;
    for (int i = 0; i < 4; i++)
        mockup_add(edit, LDG_ITEM_OBJECT, draw(random, -30, 30) * 20, draw(random, -9, 0) * 10 - 5);
    *character = mockup_add(edit, LDG_ITEM_CHARACTER, draw(random, -500, 500), -700);
    return ldg_document_ref(mockup_step(&edit));
}

static void check_edits(Stage *(*new_stage)(uint32_t), uint32_t level_count)
{
    uint32_t searched = 0, total = 0;
    for (uint32_t seed = 0; seed < level_count * (g_test_slow() ? 40 : 1); seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        LdgId character;
        g_autoptr(LdgDocument) first = draw_level(random, new_stage, &character);
        g_autoptr(LdgSurvey) survey = take(first, character, NULL);
        for (int step = 0; step < 8; step++) {
            g_autoptr(LdgSurvey) earlier = survey;
            g_autoptr(LdgDocument) document =
                step == 7 ? ldg_document_ref(first) : edit_at_random(random, earlier->document);
            survey = take(document, character, earlier);
            g_autoptr(LdgSurvey) afresh = take(document, character, NULL);
            assert_same_survey(survey, afresh);
            searched += survey->graph->search_count;
            total += afresh->graph->search_count;
        }
    }
    g_test_message("searched %u of %u surfaces", searched, total);
    g_assert_cmpuint(searched, <, total - total / 8);
}

static void test_plain_edits(void)
{
    check_edits(stage_new_random, 6);
}

static void test_agile_edits(void)
{
    check_edits(stage_new_agile, 5);
}

static void test_patched_worlds(void)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgDocument) first = test_random_document(seed);
        g_autoptr(LdgSurvey) survey = take(first, 0, NULL);
        for (int step = 0; step < 6; step++) {
            g_autoptr(LdgSurvey) earlier = survey;
            g_autoptr(LdgDocument) document = step == 5 ? test_random_document(seed + 1)
                                                        : edit_at_random(random, earlier->document);
            survey = take(document, 0, earlier);
            g_autoptr(LdgWorld) afresh = ldg_document_build_world(document, NULL);
            assert_same_world(survey->world, afresh);
        }
    }
}

/* ---- What is shared ---- */

#define CRATE_COUNT 200

/* A row of crates, a short jump apart. Gives the character that stands on the first. */
static LdgId add_row(LdgEdit *edit, LdgId *crates)
{
    ldg_edit_model(edit, 0)->collision = SOLID;
    for (int i = 0; i < CRATE_COUNT; i++)
        crates[i] = mockup_add(edit, LDG_ITEM_OBJECT, 100 * i, 0);
    return mockup_add(edit, LDG_ITEM_CHARACTER, 0, -5);
}

static void test_searches_nearby(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId crates[CRATE_COUNT], character = add_row(edit, crates);
    g_autoptr(LdgSurvey) before = take(mockup_step(&edit), character, NULL);
    g_assert_cmpint(before->reach->access[CRATE_COUNT - 1], ==, LDG_RETURNABLE);

    ldg_edit_remove_items(edit, (LdgIds){crates + 100, 5});
    g_autoptr(LdgSurvey) cut = take(mockup_step(&edit), character, before);
    g_assert_cmpint(cut->reach->access[99], ==, LDG_RETURNABLE);
    g_assert_cmpint(cut->reach->access[100], ==, LDG_OUT_OF_REACH);
    g_assert_cmpuint(cut->graph->search_count, <, 20);

    ldg_edit_move_items(edit, MOCKUP_IDS(crates[180]), (LdgLocation){0, 0});
    ldg_edit_move_items(edit, MOCKUP_IDS(crates[20]), (LdgLocation){1, 0});
    g_autoptr(LdgSurvey) reordered = take(mockup_step(&edit), character, cut);
    g_assert_cmpuint(reordered->graph->search_count, <, 40);
}

static void test_shares_the_graph(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId crates[CRATE_COUNT], character = add_row(edit, crates);
    g_autoptr(LdgSurvey) before = take(mockup_step(&edit), character, NULL);
    ldg_edit_item(edit, character)->transform.position.x = PX(300);
    mockup_add(edit, LDG_ITEM_MARKER, 0, 0);
    g_autoptr(LdgSurvey) after = take(mockup_step(&edit), character, before);
    g_assert_true(after->graph == before->graph);
    g_clear_pointer(&before, ldg_survey_unref);
    g_assert_cmpuint(after->reach->start.surface, ==, 3);

    ldg_edit_item(edit, character)->transform.position.x = PX(-300);
    g_autoptr(LdgSurvey) adrift = take(mockup_step(&edit), character, after);
    g_assert_null(adrift->reach);
    g_assert_cmpstr(adrift->failure->message, ==, "it has no ground under it");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/survey/a-patched-world-equals-one-built-afresh", test_patched_worlds);
    g_test_add_func("/survey/searches-only-near-an-edit", test_searches_nearby);
    g_test_add_func("/survey/shares-the-graph-while-nothing-solid-changes", test_shares_the_graph);
    g_test_add_func("/survey/an-updated-graph-equals-one-built-afresh/plain", test_plain_edits);
    g_test_add_func("/survey/an-updated-graph-equals-one-built-afresh/agile", test_agile_edits);
    return g_test_run();
}
