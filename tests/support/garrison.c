#include "garrison.h"

static LdgItem *add(LdgDocument *document, LdgItemType type)
{
    LdgItemList *items = ldg_document_layer(document, 0)->items;
    LdgItem *item = ldg_item_new(type);
    item->id = ldg_item_list_count(items) + 1;
    ldg_item_list_append(items, item);
    return item;
}

LdgDocument *garrison_document(const Stage *stage)
{
    LdgDocument *document = ldg_document_new("/");
    ldg_document_add_layer(document, "Ground")->id = 1000000;
    ldg_document_add_kind(document, "guard")->movement = stage->movement;
    for (guint i = 0; i < stage->outlines->len; i++) {
        const StageOutline *outline = stage->outlines->pdata[i];
        LdgPolygonItem *polygon = add(document, LDG_ITEM_POLYGON)->polygon;
        polygon->points = g_memdup2(outline->points, outline->count * sizeof(LdgPoint));
        polygon->point_count = outline->count;
        polygon->collision = outline->collision;
    }
    return document;
}

LdgItem *garrison_add_guard(LdgDocument *document, uint32_t kind, LdgPoint place)
{
    LdgItem *guard = add(document, LDG_ITEM_CHARACTER);
    guard->transform.position = place;
    guard->character->kind = kind;
    return guard;
}

LdgItem *garrison_add_marker(LdgDocument *document, const char *name, LdgBox area)
{
    LdgItem *marker = add(document, LDG_ITEM_MARKER);
    marker->name = g_strdup(name);
    marker->marker->size = (LdgPoint){area.right - area.left, area.bottom - area.top};
    marker->transform.position =
        (LdgPoint){area.left + marker->marker->size.x / 2, area.top + marker->marker->size.y / 2};
    return marker;
}

void garrison_append_id(LdgId **ids, uint32_t *count, LdgId id)
{
    *ids = g_renew(LdgId, *ids, *count + 1);
    (*ids)[(*count)++] = id;
}

Garrison *garrison_new(const LdgDocument *document, LdgId guard)
{
    Garrison *garrison = g_new0(Garrison, 1);
    LdgSurveyRequest request = {.document = document, .character = guard};
    garrison->survey = ldg_survey_take(&request, NULL, &garrison->error);
    g_assert_no_error(garrison->error);
    garrison->guard = ldg_item_copy(garrison->survey->character);
    return garrison;
}

void garrison_free(Garrison *garrison)
{
    ldg_survey_unref(garrison->survey);
    ldg_item_unref(garrison->guard);
    g_clear_error(&garrison->error);
    g_free(garrison);
}

bool garrison_try(Garrison *garrison, LdgTweak tweak)
{
    g_clear_error(&garrison->error);
    g_autoptr(LdgItem) changed = ldg_patrol_tweak(garrison->survey, garrison->guard, &tweak,
                                                  &garrison->note, &garrison->error);
    g_assert_true(!changed != !garrison->error);
    if (!changed)
        return false;
    if (!ldg_point_equal(changed->transform.position, garrison->guard->transform.position)) {
        g_autoptr(LdgSurvey) before = garrison->survey;
        g_autoptr(LdgDocument) document = ldg_document_replace_items(before->document, &changed, 1);
        LdgSurveyRequest request = {document, changed->id, NULL, {before, NULL}};
        garrison->survey = ldg_survey_take(&request, NULL, NULL);
    }
    ldg_item_unref(garrison->guard);
    garrison->guard = ldg_item_copy(changed);
    LdgLapFlaw flaw = {0};
    ldg_patrol_is_current(garrison->survey, changed, &flaw);
    g_assert_cmpstr(flaw.cause, ==, NULL);
    return true;
}

const LdgLap *garrison_do(Garrison *garrison, LdgTweak tweak)
{
    garrison_try(garrison, tweak);
    g_assert_no_error(garrison->error);
    return garrison_patrol(garrison)->lap;
}

GArray *garrison_track(const Garrison *garrison)
{
    GArray *track = ldg_survey_track(garrison->survey, garrison->guard, NULL);
    g_assert_nonnull(track);
    return track;
}
