#include "art.h"

#include "batches.h"
#include "fields.h"

/* Of one node. Godot 3 draws no more than fit its buffers of 128 KiB. */
#define MOST_CORNERS 4000
#define MOST_INDICES 24000

#define ADD_MODE 1 /* CanvasItemMaterial.BLEND_MODE_ADD */

/* Godot's own mode for this ignores alpha. Only in Godot 4 has COLOR the texture in it already. */
#define MULTIPLY_SHADER                                                                            \
    "\"shader_type canvas_item;\\nrender_mode blend_mul;\\n\\nvoid fragment() {\\n"                \
    "\\tvec4 ink = COLOR%s;\\n\\tCOLOR = vec4(mix(vec3(1.0), ink.rgb, ink.a), 1.0);\\n}\\n\""

/* The triangles for one node, which share their corners. */
typedef struct {
    LdgTscn *tscn;
    LdgTscnParent parent;
    const char *name;
    const LdgMesh *first;
    LdgTscnTexture texture;
    LdgVertex *corners;  /* room for the most */
    GHashTable *numbers; /* of those corners */
    GArray *indices;     /* uint32_t */
} Sheaf;

void ldg_tscn_modulate(LdgTscn *tscn, const char *key, LdgColor color)
{
    if (color != LDG_WHITE)
        ldg_tscn_color(ldg_tscn_key(tscn->nodes, key), color);
}

static uint32_t add_material(LdgTscn *tscn, LdgBlend blend)
{
    const char *words = blend == LDG_BLEND_ADD ? "add" : "multiply";
    uint32_t id = ldg_tscn_recall(tscn, words);
    if (id != 0)
        return id;
    if (blend == LDG_BLEND_ADD) {
        id = ldg_tscn_begin_resource(tscn, "CanvasItemMaterial");
        g_string_append_printf(ldg_tscn_key(tscn->resources, "blend_mode"), "%d", ADD_MODE);
    } else {
        uint32_t shader = ldg_tscn_begin_resource(tscn, "Shader");
        g_string_append_printf(ldg_tscn_key(tscn->resources, "code"), MULTIPLY_SHADER,
                               tscn->dialect->is_4 ? "" : " * texture(TEXTURE, UV)");
        id = ldg_tscn_begin_resource(tscn, "ShaderMaterial");
        ldg_tscn_resource(tscn, ldg_tscn_key(tscn->resources, "shader"), shader);
    }
    return ldg_tscn_remember(tscn, words, id);
}

/* ---- Writing a node ---- */

static void put_places(const Sheaf *sheaf, guint count)
{
    GString *out = sheaf->tscn->nodes;
    LdgAffine map = sheaf->parent.into;
    ldg_tscn_open_array(sheaf->tscn, ldg_tscn_key(out, "polygon"), "Vector2");
    for (guint i = 0; i < count; i++) {
        double x = (double)sheaf->corners[i].x, y = (double)sheaf->corners[i].y;
        ldg_tscn_comma(out);
        ldg_tscn_pair(out, map.xx * x + map.xy * y + map.x0 / LDG_PIXEL,
                      map.yx * x + map.yy * y + map.y0 / LDG_PIXEL, LDG_PIXEL);
    }
    g_string_append_c(out, ')');
}

static void put_texture(const Sheaf *sheaf, guint count)
{
    GString *out = sheaf->tscn->nodes;
    if (sheaf->tscn->dialect->is_4)
        g_string_append(ldg_tscn_key(out, "texture_repeat"), sheaf->first->repeats ? "2" : "1");
    ldg_tscn_external(sheaf->tscn, ldg_tscn_key(out, "texture"), sheaf->texture.id);
    ldg_tscn_open_array(sheaf->tscn, ldg_tscn_key(out, "uv"), "Vector2");
    for (guint i = 0; i < count; i++) {
        ldg_tscn_comma(out);
        ldg_tscn_pair(out, (double)sheaf->corners[i].u * sheaf->texture.width,
                      (double)sheaf->corners[i].v * sheaf->texture.height, LDG_PIXEL);
    }
    g_string_append_c(out, ')');
}

static void put_colors(const Sheaf *sheaf, guint count)
{
    GString *out = sheaf->tscn->nodes;
    guint alike = 1;
    while (alike < count && sheaf->corners[alike].color == sheaf->corners->color)
        alike++;
    if (alike == count) {
        ldg_tscn_modulate(sheaf->tscn, "color", sheaf->corners->color);
        return;
    }
    ldg_tscn_open_array(sheaf->tscn, ldg_tscn_key(out, "vertex_colors"), "Color");
    for (guint i = 0; i < count; i++) {
        ldg_tscn_comma(out);
        ldg_tscn_channels(out, sheaf->corners[i].color);
    }
    g_string_append_c(out, ')');
}

/* Godot 3 has room for too few packed arrays to give each triangle one, and takes plain ones. */
static void put_triangles(const Sheaf *sheaf)
{
    bool is_4 = sheaf->tscn->dialect->is_4;
    GString *out = g_string_append_c(ldg_tscn_key(sheaf->tscn->nodes, "polygons"), '[');
    for (guint i = 0; i < sheaf->indices->len; i += 3) {
        const uint32_t *index = &g_array_index(sheaf->indices, uint32_t, i);
        ldg_tscn_comma(out);
        g_string_append_printf(out, "%s%u, %u, %u%c", is_4 ? "PackedInt32Array(" : "[", index[0],
                               index[1], index[2], is_4 ? ')' : ']');
    }
    g_string_append_c(out, ']');
}

/* Leaves it empty. */
static void write_node(Sheaf *sheaf)
{
    LdgTscn *tscn = sheaf->tscn;
    guint count = g_hash_table_size(sheaf->numbers);
    if (!sheaf->first || sheaf->indices->len == 0)
        return;
    ldg_tscn_begin_child(tscn, sheaf->parent.path, sheaf->name, "Polygon2D", NULL);
    if (sheaf->first->blend != LDG_BLEND_MULTIPLY)
        ldg_tscn_modulate(tscn, "self_modulate", sheaf->parent.tint);
    if (sheaf->first->blend != LDG_BLEND_NORMAL)
        ldg_tscn_resource(tscn, ldg_tscn_key(tscn->nodes, "material"),
                          add_material(tscn, sheaf->first->blend));
    put_places(sheaf, count);
    if (sheaf->texture.id != 0)
        put_texture(sheaf, count);
    put_colors(sheaf, count);
    put_triangles(sheaf);
    g_hash_table_remove_all(sheaf->numbers);
    g_array_set_size(sheaf->indices, 0);
}

/* ---- Gathering ---- */

static guint hash_corner(const void *corner)
{
    guint32 words[sizeof(LdgVertex) / sizeof(guint32)], hash = 0;
    memcpy(words, corner, sizeof words);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash = (hash ^ words[i] ^ words[i] >> 15) * 0x9e3779b1U;
    return hash;
}

static gboolean corners_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(LdgVertex)) == 0;
}

/* Godot repeats a texture both ways or not at all, so a strip keeps off its top and its bottom. */
static LdgVertex adapt(const Sheaf *sheaf, const LdgMesh *mesh, LdgVertex corner)
{
    if (sheaf->texture.id == 0) {
        corner.u = corner.v = 0;
    } else if (mesh->is_strip) {
        float margin = 0.5F / (float)sheaf->texture.height;
        corner.v = CLAMP(corner.v, margin, 1 - margin);
    }
    if (mesh->blend == LDG_BLEND_MULTIPLY)
        corner.color = (corner.color & 0xffffff00) |
                       ((corner.color & 0xff) * (sheaf->parent.tint & 0xff) + 127) / 0xff;
    return corner;
}

static void add_corner(Sheaf *sheaf, LdgVertex corner)
{
    const LdgVertex *known = g_hash_table_lookup(sheaf->numbers, &corner);
    if (!known) {
        LdgVertex *added = &sheaf->corners[g_hash_table_size(sheaf->numbers)];
        *added = corner;
        g_hash_table_add(sheaf->numbers, added);
        known = added;
    }
    uint32_t index = (uint32_t)(known - sheaf->corners);
    g_array_append_val(sheaf->indices, index);
}

static void add_triangles(Sheaf *sheaf, const LdgMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (i % 3 == 0 && (g_hash_table_size(sheaf->numbers) + 3 > MOST_CORNERS ||
                           sheaf->indices->len + 3 > MOST_INDICES))
            write_node(sheaf);
        add_corner(sheaf, adapt(sheaf, mesh, mesh->vertices[i]));
    }
}

static bool begin_manner(Sheaf *sheaf, const LdgMesh *mesh, GError **error)
{
    write_node(sheaf);
    sheaf->first = mesh;
    sheaf->texture.id = 0;
    if (mesh->picture == LDG_NO_INDEX)
        return true;
    sheaf->texture = ldg_tscn_add_picture(sheaf->tscn, mesh->picture, mesh->repeats, error);
    return sheaf->texture.id != 0;
}

bool ldg_tscn_add_meshes(LdgTscn *tscn, LdgTscnParent parent, const char *name,
                         const LdgMesh *const *meshes, uint32_t count, GError **error)
{
    g_autofree LdgVertex *corners = g_new0(LdgVertex, MOST_CORNERS);
    g_autoptr(GHashTable) numbers = g_hash_table_new(hash_corner, corners_equal);
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Sheaf sheaf = {tscn, parent, name, NULL, {0, 0, 0}, corners, numbers, indices};
    for (uint32_t i = 0; i < count; i++) {
        if ((!sheaf.first || ldg_mesh_manner(sheaf.first) != ldg_mesh_manner(meshes[i])) &&
            !begin_manner(&sheaf, meshes[i], error))
            return false;
        add_triangles(&sheaf, meshes[i]);
    }
    write_node(&sheaf);
    return true;
}
