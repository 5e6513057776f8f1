/* Entities, and the fields that they and levels have. */
#include "conventions.h"
#include "json_writer.h"
#include "ldtk_private.h"
#include "thing_shapes.h"

#include <string.h>

#define LIST_PREFIX "Array<"

/* ---- Fields ---- */

static LdgPropertyType type_named(const char *name)
{
    static const struct {
        const char *start;
        LdgPropertyType type;
    } types[] = {
        {"Int", LDG_PROPERTY_NUMBER},         {"Float", LDG_PROPERTY_NUMBER},
        {"Bool", LDG_PROPERTY_SWITCH},        {"String", LDG_PROPERTY_TEXT},
        {"Multilines", LDG_PROPERTY_TEXT},    {"Color", LDG_PROPERTY_COLOR},
        {"Point", LDG_PROPERTY_POINT},        {"FilePath", LDG_PROPERTY_FILE},
        {"EntityRef", LDG_PROPERTY_LINK},     {"LocalEnum.", LDG_PROPERTY_CHOICE},
        {"ExternEnum.", LDG_PROPERTY_CHOICE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_prefix(name, types[i].start))
            return types[i].type;
    return LDG_PROPERTY_OTHER;
}

/* For a type such as "LocalEnum.Item". NULL if the project has no values for it. */
static GStrv dup_choices(const LdgLdtk *ldtk, const char *type)
{
    const char *start = strchr(type, '.') + 1;
    g_autofree char *name = g_strndup(start, strcspn(start, ">"));
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    LdgNode definitions = ldg_node_member(ldtk->project, "defs");
    LDG_FOR_EACH_NODE (known, definitions, *type == 'L' ? "enums" : "externalEnums")
        if (ldg_node_is(known, "identifier", name))
            LDG_FOR_EACH_NODE (value, known, "values")
                g_strv_builder_add(choices, ldg_ldtk_name(value, "id"));
    g_auto(GStrv) list = g_strv_builder_end(choices);
    return list[0] ? g_steal_pointer(&list) : NULL;
}

static void add_value(const LdgLdtk *ldtk, LdgNode node, const LdgLdtkSheet *sheet,
                      LdgProperty *property)
{
    LdgPropertyValue *value =
        property->is_list ? ldg_property_append(property) : ldg_property_value(property, 0);
    g_clear_pointer(&value->text, g_free);
    if (property->type == LDG_PROPERTY_NUMBER) {
        value->numbers[0] = ldg_node_number(node, NULL, 0);
    } else if (property->type == LDG_PROPERTY_SWITCH) {
        value->on = ldg_node_switch(node, NULL, false);
    } else if (property->type == LDG_PROPERTY_COLOR) {
        value->color = ldg_node_color(node, NULL, 0);
    } else if (property->type == LDG_PROPERTY_POINT) {
        LdgPoint cell = ldg_node_point(node, "cx", "cy");
        LdgPoint middle = ldg_point_along(
            sheet->origin, (LdgPair){cell.x + LDG_PIXEL / 2.0, cell.y + LDG_PIXEL / 2.0},
            (double)sheet->step / LDG_PIXEL);
        value->numbers[0] = (double)middle.x / LDG_PIXEL;
        value->numbers[1] = (double)middle.y / LDG_PIXEL;
    } else if (property->type == LDG_PROPERTY_FILE) {
        /* It counts from the project, also in a level's own file. */
        value->text = ldg_node_dup_path((LdgNode){ldtk->project.file, node.value}, NULL);
    } else if (property->type == LDG_PROPERTY_LINK) {
        value->link = ldg_map_named_id(ldg_ldtk_name(node, "entityIid"));
    } else {
        value->text = g_strdup(ldg_node_text(node, NULL));
    }
}

static LdgProperty *read_field(const LdgLdtk *ldtk, LdgNode field, const LdgLdtkSheet *sheet)
{
    LdgNode value = ldg_node_member(field, "__value");
    const char *name = ldg_ldtk_name(field, "__identifier"),
               *spelt = ldg_ldtk_name(field, "__type");
    bool is_list = g_str_has_prefix(spelt, LIST_PREFIX);
    spelt += is_list ? strlen(LIST_PREFIX) : 0;
    LdgPropertyType type = type_named(spelt);
    g_auto(GStrv) choices = type == LDG_PROPERTY_CHOICE ? dup_choices(ldtk, spelt) : NULL;
    type = type == LDG_PROPERTY_CHOICE && !choices ? LDG_PROPERTY_TEXT : type;
    LdgProperty *property = ldg_property_new(name, type, is_list && type != LDG_PROPERTY_OTHER,
                                             (const char *const *)choices);
    if (type == LDG_PROPERTY_OTHER) {
        GString *json = g_string_new(NULL);
        ldg_json_append_value(json, value.value);
        ldg_property_value(property, 0)->text = g_string_free(json, FALSE);
    } else if (!is_list) {
        add_value(ldtk, value, sheet, property);
    } else {
        LDG_FOR_EACH_NODE (entry, value, NULL)
            if (!cJSON_IsNull(entry.value))
                add_value(ldtk, entry, sheet, property);
    }
    return property;
}

void ldg_ldtk_read_fields(const LdgLdtk *ldtk, LdgNode owner, const LdgLdtkSheet *sheet,
                          GPtrArray **properties)
{
    LDG_FOR_EACH_NODE (field, owner, "fieldInstances")
        if (ldg_node_member(field, "__value").value)
            ldg_map_set_property(properties, read_field(ldtk, field, sheet));
}

/* The points that are named as a path, or else its first list of them. */
static GArray *dup_route(const GPtrArray *fields)
{
    const LdgProperty *best = NULL;
    for (guint i = fields ? fields->len : 0; i-- > 0;) {
        const LdgProperty *field = fields->pdata[i];
        if (field->type == LDG_PROPERTY_POINT &&
            (ldg_names_a_path(field->name) ||
             (field->is_list && !(best && ldg_names_a_path(best->name)))))
            best = field;
    }
    GArray *route = best && best->values->len ? g_array_new(FALSE, FALSE, sizeof(LdgPoint)) : NULL;
    for (guint i = 0; route && i < best->values->len; i++) {
        const double *place = ldg_property_value(best, i)->numbers;
        LdgPoint point =
            ldg_point_along((LdgPoint){0, 0}, (LdgPair){place[0], place[1]}, LDG_PIXEL);
        g_array_append_val(route, point);
    }
    return route;
}

/* ---- Entities ---- */

/* What of the frame shows when it is scaled by `scale`, and cut to `room` about the pivot. */
static LdgPatch crop(LdgPatch frame, LdgPair room, double scale, LdgPair pivot)
{
    int width = (int)fmin(frame.width, fmax(round(room.x / LDG_PIXEL / scale), 1));
    int height = (int)fmin(frame.height, fmax(round(room.y / LDG_PIXEL / scale), 1));
    return (LdgPatch){frame.x + (int)((frame.width - width) * pivot.x),
                      frame.y + (int)((frame.height - height) * pivot.y), width, height};
}

static LdgFixed read_border(LdgNode definition, int side)
{
    return ldg_nearest_fixed(fmax(ldg_node_entry(definition, "nineSliceBorders", side), 0) *
                             LDG_PIXEL);
}

static void read_art(const LdgLdtk *ldtk, LdgNode entity, LdgPair pivot, LdgMapThing *thing)
{
    LdgNode definition = ldg_ldtk_definition(ldtk, entity, "defUid");
    LdgNode rect = ldg_node_member(entity, "__tile");
    LdgPatch frame = {ldg_node_pixels(rect, "x", 0), ldg_node_pixels(rect, "y", 0),
                      ldg_node_pixels(rect, "w", 0), ldg_node_pixels(rect, "h", 0)};
    const char *mode = ldg_ldtk_name(definition, "tileRenderMode");
    LdgPair room = ldg_box_extent(thing->box), size = room;
    if (frame.width == 0 || frame.height == 0 || room.x == 0 || room.y == 0)
        return;
    LdgPair fit = {room.x / LDG_PIXEL / frame.width, room.y / LDG_PIXEL / frame.height};
    if (g_str_equal(mode, "Cover"))
        frame = crop(frame, room, fmax(fit.x, fit.y), pivot);
    else if (g_str_equal(mode, "FullSizeCropped"))
        frame = crop(frame, room, 1, pivot);
    if (g_str_has_prefix(mode, "FullSize") || g_str_equal(mode, "FitInside")) {
        double scale = g_str_equal(mode, "FitInside") ? fmin(fit.x, fit.y) : 1;
        size = (LdgPair){frame.width * scale * LDG_PIXEL, frame.height * scale * LDG_PIXEL};
    }
    bool repeats = g_str_equal(mode, "Repeat"), is_sliced = g_str_equal(mode, "NineSlice");
    thing->art = ldg_box_from_corner((LdgPair){-size.x * pivot.x, -size.y * pivot.y}, size);
    thing->cell = ldg_ldtk_find_cell(ldtk, ldg_ldtk_definition(ldtk, rect, "tilesetUid"), frame,
                                     repeats || is_sliced ? thing->type : NULL);
    if (thing->cell && (repeats || is_sliced)) {
        LdgMapTile *tile = ldg_map_tile(ldtk->map, thing->cell);
        tile->scaling = repeats ? LDG_SCALING_REPEAT : LDG_SCALING_NINE_SLICE;
        if (is_sliced)
            tile->borders = (LdgBox){read_border(definition, 3), read_border(definition, 0),
                                     read_border(definition, 1), read_border(definition, 2)};
    }
}

/* Entities from before LDtk 1.0 have none of their own. */
static LdgId claim_id(const LdgLdtk *ldtk, const LdgLdtkSheet *sheet, const char *iid,
                      uint32_t place)
{
    if (iid && g_hash_table_add(ldtk->entities, (void *)iid))
        return ldg_map_named_id(iid);
    return ldg_map_part_id(ldg_map_named_id(sheet->key), place);
}

static void add_tags(LdgNode entity, GPtrArray **properties)
{
    g_autoptr(LdgProperty) tags = ldg_property_new("tags", LDG_PROPERTY_TEXT, true, NULL);
    LDG_FOR_EACH_NODE (tag, entity, "__tags")
        ldg_property_append(tags)->text = g_strdup(ldg_node_text(tag, NULL));
    if (tags->values->len > 0)
        ldg_map_set_property(properties, g_steal_pointer(&tags));
}

void ldg_ldtk_read_entities(const LdgLdtk *ldtk, const LdgLdtkSheet *sheet, LdgMapLayer *layer)
{
    uint32_t place = 0;
    LDG_FOR_EACH_NODE (entity, sheet->node, "entityInstances") {
        const char *iid = ldg_node_text(entity, "iid");
        LdgMapThing *thing = ldg_map_add_thing(layer, claim_id(ldtk, sheet, iid, ++place));
        LdgNode definition = ldg_ldtk_definition(ldtk, entity, "defUid");
        LdgPair pivot = {fmin(fabs(ldg_node_entry(entity, "__pivot", 0)), 1),
                         fmin(fabs(ldg_node_entry(entity, "__pivot", 1)), 1)};
        LdgPoint size = ldg_node_point(ldg_node_member(entity, "width").value ? entity : definition,
                                       "width", "height");
        LdgPair extent = {ldg_abs(size.x), ldg_abs(size.y)};
        thing->type = g_strdup(ldg_ldtk_name(entity, "__identifier"));
        thing->type_id = (uint32_t)ldg_node_whole(entity, "defUid", 0, INT32_MAX, 0);
        thing->position = ldg_point_along(
            sheet->origin,
            (LdgPair){ldg_node_entry(entity, "px", 0), ldg_node_entry(entity, "px", 1)}, LDG_PIXEL);
        thing->box =
            ldg_box_from_corner((LdgPair){-extent.x * pivot.x, -extent.y * pivot.y}, extent);
        read_art(ldtk, entity, pivot, thing);
        if (iid)
            ldg_map_set_text(&thing->properties, "iid", iid);
        add_tags(entity, &thing->properties);
        ldg_ldtk_read_fields(ldtk, entity, sheet, &thing->properties);
        thing->route = dup_route(thing->properties);
    }
}
