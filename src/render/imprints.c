#include "imprints.h"

#include "fixed.h"

static LdgTexturedMesh with_texture(LdgMesh mesh, const LdgLevel *level, LdgPictures *pictures)
{
    const LdgPicture *files = ldg_level_contents(level)->pictures;
    bool has_texture = pictures && mesh.picture != LDG_NO_INDEX;
    return (LdgTexturedMesh){
        mesh, has_texture ? ldg_pictures_get(pictures, &files[mesh.picture], false) : NULL};
}

/* Takes over `vertices`. */
static LdgPuppet *new_puppet(LdgVertex *vertices, uint32_t mesh_count)
{
    LdgPuppet *puppet = g_malloc(sizeof *puppet + mesh_count * sizeof *puppet->meshes);
    *puppet = (LdgPuppet){.bounds = LDG_EMPTY_BOX, .vertices = vertices, .mesh_count = mesh_count};
    return puppet;
}

LdgPuppet *ldg_puppet_of_print(const LdgLevel *level, const LdgImprint *print,
                               LdgPictures *pictures)
{
    LdgPrintMesh meshes[LDG_PRINT_MESHES];
    LdgVertex *vertices = g_new(LdgVertex, LDG_IMPRINT_VERTICES);
    LdgPuppet *puppet = new_puppet(vertices, ldg_print_meshes(level, print, meshes, vertices));
    for (uint32_t i = 0; i < puppet->mesh_count; i++) {
        puppet->meshes[i] = with_texture(meshes[i].mesh, level, pictures);
        puppet->bounds = ldg_box_union(puppet->bounds, meshes[i].mesh.bounds);
    }
    return puppet;
}

LdgPuppet *ldg_puppet_of_puff(const LdgLevel *level, const LdgImprint *puff, LdgPictures *pictures)
{
    LdgPuppet *puppet = new_puppet(g_new(LdgVertex, LDG_IMPRINT_VERTICES), 1);
    puppet->meshes[0] = with_texture(ldg_puff_mesh(level, puff, puppet->vertices), level, pictures);
    puppet->bounds = puppet->meshes[0].mesh.bounds;
    return puppet;
}

void ldg_draw_puffs(cairo_t *cr, const LdgLevel *level, LdgPictures *pictures,
                    const LdgCharacter *character, int64_t tick, LdgView view)
{
    LdgImprint puffs[LDG_MAX_PUFFS];
    uint32_t count = ldg_character_puffs(level, character, tick, puffs);
    for (uint32_t i = 0; i < count; i++) {
        g_autoptr(LdgPuppet) puppet = ldg_puppet_of_puff(level, &puffs[i], pictures);
        ldg_draw_puppet(cr, puppet, ldg_default_look(ldg_level_contents(level)->filter, 1), view);
    }
}

static void clear_inset(void *inset)
{
    g_free((void *)((LdgInset *)inset)->mesh.mesh.vertices);
}

GArray *ldg_insets_new(void)
{
    GArray *insets = g_array_new(FALSE, FALSE, sizeof(LdgInset));
    g_array_set_clear_func(insets, clear_inset);
    return insets;
}

static void add_print(GArray *insets, const LdgLevel *level, LdgPictures *pictures,
                      const LdgImprint *print)
{
    LdgPrintMesh meshes[LDG_PRINT_MESHES];
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    uint32_t count = ldg_print_meshes(level, print, meshes, vertices);
    for (uint32_t i = 0; i < count; i++) {
        LdgMesh mesh = meshes[i].mesh;
        mesh.vertices = g_memdup2(mesh.vertices, mesh.vertex_count * sizeof(LdgVertex));
        LdgInset inset = {with_texture(mesh, level, pictures), meshes[i].layer, meshes[i].place};
        g_array_append_val(insets, inset);
    }
}

void ldg_insets_add_prints(GArray *insets, const LdgLevel *level, LdgPictures *pictures,
                           const LdgCharacter *character, int64_t tick, LdgBox shown)
{
    LdgImprint prints[LDG_MAX_PRINTS];
    uint32_t count = ldg_character_prints(level, character, tick, prints);
    for (uint32_t i = 0; i < count; i++)
        if (ldg_boxes_meet(ldg_print_bounds(level, &prints[i]), shown))
            add_print(insets, level, pictures, &prints[i]);
}

static int compare_insets(const void *a, const void *b)
{
    const LdgInset *one = a, *other = b;
    return ldg_sign(one->layer != other->layer ? (int64_t)one->layer - other->layer
                                               : (int64_t)one->place - other->place);
}

/* GLib's sort is stable, so a newer print stays over an older one. */
void ldg_insets_sort(GArray *insets)
{
    g_array_sort(insets, compare_insets);
}
