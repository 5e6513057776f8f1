#include "bake_graphs.h"

#include "compile.h"
#include "districts.h"
#include "movement.h"
#include "passes.h"

typedef struct {
    LdgSource *source;
    const LdgWorld *world; /* with sweeps */
    GHashTable *lists;     /* from the GBytes of each list of doors to its first row */
} Baker;

static int32_t add_doors(Baker *baker, const GArray *doors)
{
    if (doors->len == 0)
        return -1;
    g_autoptr(GBytes) key = g_bytes_new(doors->data, doors->len * sizeof(LdgLinkDoorRow));
    void *first;
    if (!g_hash_table_lookup_extended(baker->lists, key, NULL, &first)) {
        first = GUINT_TO_POINTER(ldg_source_count(baker->source, LDG_TABLE_LINK_DOORS));
        g_hash_table_insert(baker->lists, g_steal_pointer(&key), first);
        ldg_source_append(baker->source, LDG_TABLE_LINK_DOORS, doors->data, doors->len);
        ldg_source_append(baker->source, LDG_TABLE_LINK_DOORS, &(LdgLinkDoorRow){.item = -1}, 1);
    }
    return GPOINTER_TO_INT(first);
}

static void add_graph(Baker *baker, const LdgStretches *stretches, const GArray *passes)
{
    LdgSource *source = baker->source;
    uint32_t count = stretches->unique->len;
    g_autofree uint32_t *first_link = g_new0(uint32_t, count + 1);
    g_autofree uint32_t *ends = g_new(uint32_t, passes->len + 1);
    for (uint32_t i = 0; i < passes->len; i++) {
        const LdgPass *pass = &g_array_index(passes, LdgPass, i);
        LdgGraphLinkRow row = pass->row;
        row.doors = add_doors(baker, pass->doors);
        ldg_source_append(source, LDG_TABLE_LINKS, &row, 1);
        ldg_source_append(source, LDG_TABLE_LINK_RUNS, g_bytes_get_data(pass->runs, NULL),
                          row.run_count);
        first_link[row.origin + 1]++;
        ends[i] = row.surface;
    }
    for (uint32_t i = 0; i < count; i++)
        first_link[i + 1] += first_link[i];
    g_autofree uint32_t *districts = ldg_find_districts_of(count, first_link, ends);
    ldg_source_append(source, LDG_TABLE_GRAPHS, &(LdgGraphRow){.surface_count = count}, 1);
    for (uint32_t i = 0; i < count; i++) {
        const LdgStretch *stretch = ldg_stretches_unique(stretches, i);
        g_autoptr(GArray) spans = ldg_stretch_list_spans(stretches, stretch);
        LdgSurfaceRow surface = {.span_count = spans->len,
                                 .link_count = first_link[i + 1] - first_link[i],
                                 .district = districts[i],
                                 .is_pole = ldg_ground_is_pole(
                                     &stretches->graphs[stretch->state]->ground, stretch->surface)};
        ldg_source_append(source, LDG_TABLE_SPANS, spans->data, spans->len);
        ldg_source_append(source, LDG_TABLE_SURFACES, &surface, 1);
    }
}

static bool search_movement(Baker *baker, const LdgMovement *movement, const LdgProgress *progress,
                            GError **error)
{
    LdgMover mover;
    ldg_mover_init(&mover, movement, NULL);
    g_autoptr(LdgDoorStates) doors = ldg_door_states_new(baker->source, baker->world, movement);
    g_autoptr(GPtrArray) graphs = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_graph_free);
    for (uint32_t i = 0; i < doors->count; i++) {
        LdgProgressPart part;
        ldg_progress_part(&part, progress, (double)i / doors->count, (i + 1.0) / doors->count);
        LdgScene scene = ldg_door_states_scene(doors, i);
        LdgGraph *graph = i == 0 ? ldg_graph_build(&mover, scene, &part.progress, error)
                                 : ldg_graph_follow(graphs->pdata[0], scene, &part.progress, error);
        if (!graph)
            return false;
        g_ptr_array_add(graphs, graph);
    }
    g_autoptr(LdgStretches) stretches = ldg_stretches_new(doors, (LdgGraph **)graphs->pdata);
    g_autoptr(GArray) passes = ldg_list_passes(stretches, doors);
    add_graph(baker, stretches, passes);
    return true;
}

static int compare_movements(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
    return ldg_movement_compare(a, b);
}

/* Gives each character that is to have a graph its number, and lists their LdgMovements. */
static GArray *number_graphs(LdgSource *source, bool for_all)
{
    GArray *movements = g_array_new(FALSE, FALSE, sizeof(LdgMovement));
    g_autoptr(GTree) numbers = g_tree_new_full(compare_movements, NULL, g_free, NULL);
    LdgWalk walk = {.source = source};
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_CHARACTERS); i++) {
        LdgCharacterRow *character = ldg_walk_take(&walk, LDG_TABLE_CHARACTERS, 1);
        const LdgKindRow *kind = ldg_source_row(source, LDG_TABLE_KINDS, character->kind);
        LdgMovement movement = kind->movement;
        ldg_walk_take_settings(&walk, LDG_TABLE_CHARACTER_SETTINGS, character->setting_count,
                               &movement);
        if (!for_all && !kind->paths)
            continue;
        if (!g_tree_lookup(numbers, &movement)) {
            g_array_append_val(movements, movement);
            g_tree_insert(numbers, g_memdup2(&movement, sizeof movement),
                          GUINT_TO_POINTER(movements->len));
        }
        character->graph = GPOINTER_TO_INT(g_tree_lookup(numbers, &movement)) - 1;
    }
    return movements;
}

bool ldg_source_add_graphs(LdgSource *source, const LdgWorld *world, bool for_all,
                           const LdgProgress *progress, GError **error)
{
    g_autoptr(GArray) movements = number_graphs(source, for_all);
    uint32_t count = movements->len;
    if (count == 0)
        return true;
    g_autoptr(LdgWorld) swept =
        world->parts ? ldg_source_build_searched_world(source, error) : NULL;
    if (world->parts && !swept)
        return false;
    g_autoptr(GHashTable) lists =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    /* With its sweeps as plain hazards, no time goes into a search for rides. */
    LdgWorld still = *(swept ? swept : world);
    still.parts = still.sweeps = NULL;
    Baker baker = {source, &still, lists};
    for (uint32_t i = 0; i < count; i++) {
        LdgProgressPart part;
        ldg_progress_part(&part, progress, (double)i / count, (i + 1.0) / count);
        if (!search_movement(&baker, &g_array_index(movements, LdgMovement, i), &part.progress,
                             error))
            return false;
    }
    return true;
}
