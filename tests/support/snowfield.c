#include "snowfield.h"

#include "garrison.h"
#include "patrols.h"
#include "strokes.h"

static LdgDocument *give_laps(const LdgDocument *document)
{
    g_autoptr(GArray) reports = NULL;
    return ldg_document_make_patrols(document, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
}

LdgDocument *snowfield_document(const char *snow, const char *guard, const char *items)
{
    g_autofree char *members = g_strdup_printf(
        "'receivers': {'snow': {%s}, 'mud': {'material': 'soft'}}, 'kinds': {'guard': {%s}}, "
        "'layers': [{'items': [%s]}]",
        snow, guard, items);
    g_autoptr(LdgDocument) document = parse_members(members);
    return give_laps(document);
}

LdgLevel *snowfield_new(const char *snow, const char *guard, const char *items)
{
    g_autoptr(LdgDocument) document = snowfield_document(snow, guard, items);
    LdgLevel *level = ldg_document_compile(document, NULL);
    g_assert_cmpuint(snowfield_guard(level)->track_ticks, >, 0);
    return level;
}

static void paint_at_random(LdgItem *item, GRand *random)
{
    const LdgPolygonItem *polygon = item->polygon;
    item->paint = g_new0(LdgPaint, 1);
    if (g_rand_int_range(random, 0, 4) > 0) {
        item->paint->receives = g_new(uint32_t, 1);
        item->paint->receives[item->paint->receive_count++] = g_rand_int(random) % 3 == 0;
    }
    LdgPoint a = polygon->points[0], b = polygon->points[1];
    LdgPoint points[] = {a, {a.x + (b.x - a.x) / 3, a.y + (b.y - a.y) / 3}};
    LdgStroke stroke = {g_rand_int(random) % 2, PX(12), points, 2, false};
    ldg_strokes_append(&item->paint->strokes, &stroke);
}

LdgLevel *snowfield_new_random(uint32_t seed, Stage **stage)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    *stage = stage_new_agile(seed);
    g_autoptr(LdgDocument) document = garrison_document(*stage);
    ((LdgKind *)document->kinds->pdata[0])->patrol.offset = g_rand_int_range(random, -9999, 9999);
    ldg_document_add_receiver(document, "snow")->fade = 20000;
    ldg_document_add_receiver(document, "mud")->fade = 1500;
    for (uint32_t i = 0; i < (*stage)->outlines->len; i++)
        paint_at_random((LdgItem *)ldg_item_list_get(ldg_document_layer(document, 0)->items, i),
                        random);
    LdgPoint place = {g_rand_int_range(random, PX(-500), PX(500)), PX(-700)};
    garrison_add_guard(document, 0, place);
    g_autoptr(LdgDocument) patrolled = give_laps(document);
    g_autoptr(LdgLevel) level = ldg_document_compile(patrolled, NULL);
    return snowfield_guard(level)->track_ticks ? g_steal_pointer(&level) : NULL;
}

const LdgCharacter *snowfield_guard(const LdgLevel *level)
{
    return ldg_level_contents(level)->characters;
}

GArray *snowfield_lap_prints(const LdgLevel *level)
{
    GArray *made = g_array_new(FALSE, FALSE, sizeof(LdgImprint));
    for (uint32_t tick = 0; tick < snowfield_guard(level)->track_ticks; tick++) {
        LdgImprint prints[LDG_MAX_PRINTS];
        uint32_t count = ldg_character_prints(level, snowfield_guard(level), tick, prints);
        for (uint32_t i = 0; i < count; i++)
            if (prints[i].age == 0)
                g_array_append_val(made, prints[i]);
    }
    return made;
}
