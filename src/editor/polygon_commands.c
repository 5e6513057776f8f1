#include "commands.h"

#include "loose.h"
#include "messages.h"
#include "polygon_look.h"
#include "polygon_targets.h"
#include "polygons.h"
#include "selection_commands.h"
#include "vertices.h"

static void reshape(LdgBench *bench, GArray *(*operation)(LdgEdit *, LdgIds), const char *name,
                    const char *excuse)
{
    g_autoptr(GArray) polygons = ldg_list_selected_polygons(bench);
    LdgEdit *edit = ldg_session_begin_edit(ldg_bench_get_session(bench));
    ldg_commit_polygons(bench, edit, operation(edit, ldg_ids_of(polygons)), name, excuse);
}

static void merge(LdgBench *bench)
{
    reshape(bench, ldg_polygons_merge, _("Merge"),
            ldg_selection_may_have(bench, ldg_item_is_loose)
                ? _("Polygons merge only if they touch, move alike and are the same door")
                : _("No two of the selected polygons overlap or share an edge"));
}

static void carve(LdgBench *bench)
{
    reshape(bench, ldg_polygons_carve_by_front, _("Carve"),
            _("The front polygon overlaps no other that is selected"));
}

static void change(LdgBench *bench, void (*operation)(LdgEdit *, LdgIds), const char *name)
{
    g_autoptr(GArray) polygons = ldg_list_selected_polygons(bench);
    LdgEdit *edit = ldg_session_begin_edit(ldg_bench_get_session(bench));
    operation(edit, ldg_ids_of(polygons));
    ldg_session_commit(ldg_bench_get_session(bench), edit, name);
}

static void straighten(LdgBench *bench)
{
    change(bench, ldg_polygons_straighten, _("Straighten"));
}

static void remove_texture(LdgBench *bench)
{
    change(bench, ldg_polygons_remove_texture, _("Remove Texture"));
}

static void remove_strip(LdgBench *bench)
{
    change(bench, ldg_polygons_remove_strip, _("Remove Strip"));
}

static bool is_polygon(const LdgItem *item)
{
    return item->type == LDG_ITEM_POLYGON;
}

static bool is_curved(const LdgItem *item)
{
    return is_polygon(item) && (item->polygon->rounds || item->polygon->bends);
}

static bool is_textured(const LdgItem *item)
{
    return is_polygon(item) && item->polygon->texture;
}

static bool is_edged(const LdgItem *item)
{
    return is_polygon(item) && item->polygon->strip.picture;
}

static bool can_combine(LdgBench *bench)
{
    return ldg_session_get_selected(ldg_bench_get_session(bench)).count >= 2 &&
           ldg_selection_may_have(bench, is_polygon);
}

static bool has_curves(LdgBench *bench)
{
    return ldg_selection_may_have(bench, is_curved);
}

static bool has_texture(LdgBench *bench)
{
    return ldg_selection_may_have(bench, is_textured);
}

static bool has_strip(LdgBench *bench)
{
    return ldg_selection_may_have(bench, is_edged);
}

static const LdgEditorCommand commands[] = {
    {"merge", N_("Merge Polygons"), "<Control>m", merge, can_combine, NULL, true},
    {"carve", N_("Carve with Front Polygon"), "<Control><Shift>m", carve, can_combine, NULL, true},
    {"straighten", N_("Straighten Curves"), NULL, straighten, has_curves, NULL, true},
    {"remove-texture", N_("Remove Texture"), NULL, remove_texture, has_texture, NULL, false},
    {"remove-strip", N_("Remove Strip"), NULL, remove_strip, has_strip, NULL, false},
    {0},
};

const LdgCommandFamily ldg_polygon_commands = {N_("Polygon"), commands};
