#include "checker.h"
#include "fixed.h"
#include "level_limits.h"
#include "messages.h"
#include "references.h"
#include "sequence.h"
#include "shape.h"
#include "strokes.h"
#include "tiling.h"

static bool check_in_world(const LdgChecker *checker, const char *field, const LdgItem *item,
                           const LdgPoint *points, uint32_t point_count)
{
    g_array_set_size(checker->scratch, point_count);
    return ldg_transform_points(&item->transform, points, point_count,
                                (void *)checker->scratch->data) ||
           ldg_checker_fail(
               checker, field,
               _("once scaled, rotated and moved, the item reaches beyond the world's 1,000,000 "
                 "px"));
}

static bool check_box(const LdgChecker *checker, const char *field, const LdgItem *item,
                      LdgPoint size)
{
    LdgFixed x = (size.x + 1) / 2, y = (size.y + 1) / 2;
    LdgPoint corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    return check_in_world(checker, field, item, corners, 4);
}

static bool count_picture(LdgChecker *checker, char *path)
{
    return ldg_checker_count(checker, LDG_TOTAL_PICTURES,
                             path && g_hash_table_add(checker->textures, path));
}

static bool check_curves(LdgChecker *checker, const LdgItem *item)
{
    g_autoptr(GArray) outline = ldg_polygon_outline(item->polygon);
    if (outline->len > LDG_MAX_OUTLINE_POINTS)
        return ldg_checker_fail_with(
            checker, "points",
            g_strdup_printf(_("its curves take %u points, and the limit is %d"), outline->len,
                            LDG_MAX_OUTLINE_POINTS));
    return ldg_checker_count(checker, LDG_TOTAL_POINTS, outline->len) &&
           check_in_world(checker, "points", item, (void *)outline->data, outline->len);
}

static bool check_polygon(LdgChecker *checker, const LdgItem *item)
{
    const LdgPolygonItem *polygon = item->polygon;
    for (uint32_t i = 0; i < polygon->point_count; i++)
        if ((polygon->uvs && !ldg_check_field(checker, &ldg_uv_field, &polygon->uvs[i])) ||
            (polygon->rounds && !ldg_check_field(checker, &ldg_round_field, &polygon->rounds[i])) ||
            (polygon->bends && !ldg_check_field(checker, &ldg_bend_field, &polygon->bends[i])))
            return false;
    return count_picture(checker, polygon->texture) &&
           count_picture(checker, polygon->strip.picture) &&
           ldg_check_outline(checker, "points", polygon->points, polygon->point_count) &&
           ldg_checker_count(checker, LDG_TOTAL_POINTS, polygon->point_count) &&
           check_in_world(checker, "points", item, polygon->points, polygon->point_count) &&
           (!(polygon->rounds || polygon->bends) || check_curves(checker, item));
}

static bool check_object(LdgChecker *checker, const LdgItem *item)
{
    if (!ldg_check_index(checker, "model", item->object->model, checker->document->models))
        return false;
    const LdgModel *model = g_ptr_array_index(checker->document->models, item->object->model);
    return ldg_checker_count(checker, LDG_TOTAL_POINTS,
                             ldg_count_object_points(model->outline_count, (int)model->scaling,
                                                     &item->transform)) &&
           check_box(checker, "", item, model->size) &&
           check_in_world(checker, "", item, model->outline, model->outline_count);
}

static const char *describe_absence(LdgItemType target)
{
    if (target == LDG_ITEM_POLYGON)
        return _("the level has no such polygon or object");
    return target == LDG_ITEM_MARKER ? _("the level has no such marker")
                                     : _("the level has no such character");
}

static bool check_references(const LdgChecker *checker, const LdgItem *item)
{
    for (LdgReferenceList list = 0; checker->ids && list < LDG_LIST_COUNT; list++) {
        const LdgReferenceClass *class = &ldg_reference_classes[list];
        LdgReferences own;
        if (!ldg_item_references(item, list, &own))
            continue;
        for (uint32_t i = 0; i < *own.count; i++) {
            const LdgItem *target = g_hash_table_lookup(checker->ids, *own.ids + i);
            if (!target || !ldg_list_accepts(list, target->type))
                return ldg_checker_fail(checker, class->path, describe_absence(class->target));
        }
    }
    return true;
}

static bool check_character(LdgChecker *checker, const LdgItem *item)
{
    if (!ldg_check_index(checker, "kind", item->character->kind, checker->document->kinds))
        return false;
    LdgMovement movement = ldg_character_movement(checker->document, item);
    return ldg_checker_count(checker, LDG_TOTAL_CHARACTERS, 1) &&
           ldg_check_movement(checker, &movement) &&
           (item->character->aim_count <= 1 ||
            ldg_checker_fail(checker, "aim", _("it can aim at only one marker"))) &&
           ldg_check_patrol(checker, &item->character->patrol) && check_references(checker, item);
}

static bool check_pickup(LdgChecker *checker, const LdgMarkerItem *marker)
{
    for (char **name = marker->opens; name && *name; name++)
        if (!ldg_check_text(checker, "opens", *name, LDG_MAX_STRING_LENGTH))
            return false;
    LdgMovement usual = ldg_default_movement();
    LdgMovement granted = ldg_movement_grant(&usual, &marker->grants, marker->granted);
    LdgError fault;
    return (ldg_movement_check(&granted, &fault) ||
            ldg_checker_fail_in_part(checker, "grants.", &fault)) &&
           (marker->becomes == LDG_NO_INDEX ||
            ldg_check_index(checker, "becomes", marker->becomes, checker->document->kinds));
}

static bool check_marker(LdgChecker *checker, const LdgItem *item)
{
    const LdgMarkerItem *marker = item->marker;
    return check_box(checker, "size", item, marker->size) &&
           ldg_checker_count(checker, LDG_TOTAL_NEEDED_BY,
                             marker->needed_by_count + marker->need_count) &&
           check_pickup(checker, marker) && check_references(checker, item);
}

static bool check_decal(LdgChecker *checker, const LdgItem *item)
{
    const LdgDocument *document = checker->document;
    const LdgDecalItem *decal = item->decal;
    if (!ldg_check_index(checker, "model", decal->model, document->models))
        return false;
    const LdgModel *model = g_ptr_array_index(document->models, decal->model);
    return (decal->receiver == LDG_NO_INDEX ||
            ldg_check_index(checker, "receiver", decal->receiver, document->receivers)) &&
           (decal->on_count <= 1 ||
            ldg_checker_fail(checker, "on", _("it can be on only one item"))) &&
           ldg_checker_count(checker, LDG_TOTAL_POINTS,
                             ldg_count_object_points(model->outline_count, (int)model->scaling,
                                                     &item->transform)) &&
           check_box(checker, "", item, model->size) && check_references(checker, item);
}

static bool check_stroke(const LdgStroke *stroke, void *checker)
{
    if (stroke->is_patch)
        return ldg_check_outline(checker, "area", stroke->points, stroke->point_count);
    return ldg_check_fields(checker, ldg_stroke_fields, stroke) &&
           (stroke->point_count > 0 ||
            ldg_checker_fail(checker, "points", _("a stroke needs a point"))) &&
           ldg_check_points(checker, stroke->points, stroke->point_count);
}

/* Only new strokes are looked at, so that painting does not slow down. If one is at fault, a second
 * pass over all of them finds its place. */
static bool check_each_stroke(const LdgChecker *checker, const LdgStrokes *strokes)
{
    LdgChecker within = *checker;
    within.error = NULL;
    if (ldg_strokes_check(strokes, check_stroke, &within))
        return true;
    within.error = checker->error;
    within.part = "paint";
    within.entry = 0;
    while (check_stroke(ldg_strokes_get(strokes, within.entry), &within))
        within.entry++;
    return false;
}

static bool check_strokes(LdgChecker *checker, const LdgStrokes *strokes)
{
    LdgStrokesSummary summary = ldg_strokes_summary(strokes);
    return ldg_check_index(checker, "paint", summary.top_receiver, checker->document->receivers) &&
           ldg_checker_count(checker, LDG_TOTAL_STROKES, ldg_strokes_count(strokes)) &&
           ldg_checker_count(checker, LDG_TOTAL_STROKE_POINTS, summary.point_count) &&
           check_each_stroke(checker, strokes);
}

static bool check_paint(LdgChecker *checker, const LdgPaint *paint)
{
    for (uint32_t i = 0; i < paint->receive_count; i++)
        if (!ldg_check_index(checker, "receives", paint->receives[i], checker->document->receivers))
            return false;
    return ldg_checker_count(checker, LDG_TOTAL_RECEIVES, paint->receive_count) &&
           (!paint->strokes || check_strokes(checker, paint->strokes));
}

static bool check_sequence(LdgChecker *checker, const LdgItem *item)
{
    const LdgItemSequence *sequence = item->sequence;
    if (sequence->step_count > LDG_MAX_SEQUENCE_STEPS)
        return ldg_checker_fail_with(checker, "sequence.steps",
                                     g_strdup_printf(_("it has %u steps, and the limit is %d"),
                                                     sequence->step_count, LDG_MAX_SEQUENCE_STEPS));
    return ldg_checker_count(checker, LDG_TOTAL_SEQUENCES, 1) &&
           ldg_check_part(checker, "sequence", ldg_sequence_fields, sequence) &&
           ldg_check_list(checker, "sequence.steps", ldg_sequence_step_fields, sequence->steps,
                          sequence->step_count, sizeof *sequence->steps) &&
           check_in_world(checker, "sequence.pivot", item, &sequence->pivot, 1);
}

/* A member that its prefab no longer has is harmless. */
static bool check_copy(const LdgChecker *checker, const LdgItem *item)
{
    return item->prefab == LDG_NO_INDEX ||
           ldg_check_index(checker, "prefab", item->prefab, checker->document->prefabs);
}

bool ldg_check_item(LdgChecker *checker, const LdgItem *item)
{
    static bool (*const check_own[LDG_ITEM_TYPE_COUNT])(LdgChecker *, const LdgItem *) = {
        [LDG_ITEM_POLYGON] = check_polygon,     [LDG_ITEM_OBJECT] = check_object,
        [LDG_ITEM_CHARACTER] = check_character, [LDG_ITEM_MARKER] = check_marker,
        [LDG_ITEM_DECAL] = check_decal,
    };
    const LdgItemClass *class = &ldg_item_classes[item->type];
    return ldg_check_fields(checker, class->common, item) &&
           ldg_check_fields(checker, class->own, ldg_item_own(item)) &&
           check_own[item->type](checker, item) && check_copy(checker, item) &&
           (!item->paint || check_paint(checker, item->paint)) &&
           (!item->sequence || check_sequence(checker, item));
}
