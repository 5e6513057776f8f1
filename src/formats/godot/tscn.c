#include "tscn.h"

#include "json_writer.h"

#include <math.h>

#define LONGEST_NAME 64 /* letters */
#define COLOR_PARTS 100000
#define ANGLE_PARTS 100000000

const LdgDialect ldg_godot3_dialect = {
    .format = 2,
    .array = "Pool",
    .floats = "Real",
    .name_sign = "",
    .loops = "loop = true",
    .export = "export",
    .texture = "Texture",
    .marker = "Position2D",
    .sprite = "AnimatedSprite",
    .moving_body = "KinematicBody2D",
    .frames = "frames",
};

const LdgDialect ldg_godot4_dialect = {
    .is_4 = true,
    .format = 3,
    .array = "Packed",
    .floats = "Float32",
    .name_sign = "&",
    .loops = "loop_mode = 1",
    .export = "@export",
    .texture = "Texture2D",
    .marker = "Marker2D",
    .sprite = "AnimatedSprite2D",
    .moving_body = "AnimatableBody2D",
    .frames = "sprite_frames",
};

LdgTscn *ldg_tscn_new(const LdgShipment *shipment, const LdgDialect *dialect)
{
    LdgTscn *tscn = g_new(LdgTscn, 1);
    *tscn = (LdgTscn){.shipment = shipment,
                      .dialect = dialect,
                      .externals = g_string_new(NULL),
                      .resources = g_string_new(NULL),
                      .nodes = g_string_new(NULL),
                      .known = g_hash_table_new(g_str_hash, g_str_equal),
                      .names = g_hash_table_new(g_str_hash, g_str_equal),
                      .paths = ldg_id_table_new(),
                      .texts = g_string_chunk_new(4096)};
    return tscn;
}

void ldg_tscn_free(LdgTscn *tscn)
{
    g_string_free(tscn->externals, TRUE);
    g_string_free(tscn->resources, TRUE);
    g_string_free(tscn->nodes, TRUE);
    g_hash_table_unref(tscn->known);
    g_hash_table_unref(tscn->names);
    g_hash_table_unref(tscn->paths);
    g_string_chunk_free(tscn->texts);
    g_free(tscn);
}

GBytes *ldg_tscn_join(const LdgTscn *tscn)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "[gd_scene load_steps=%u format=%d]%s",
                    tscn->external_count + tscn->resource_count + 1, tscn->dialect->format,
                    tscn->external_count > 0 ? "\n" : "");
    g_string_append(out, tscn->externals->str);
    g_string_append(out, tscn->resources->str);
    g_string_append(out, tscn->nodes->str);
    return g_string_free_to_bytes(g_string_append_c(out, '\n'));
}

/* ---- Resources ---- */

static void put_id(const LdgTscn *tscn, GString *out, const char *before, uint32_t id, char after)
{
    const char *quote = tscn->dialect->is_4 ? "\"" : "";
    g_string_append_printf(out, "%s%s%u%s%c", before, quote, id, quote, after);
}

uint32_t ldg_tscn_add_external(LdgTscn *tscn, const char *type, const char *path)
{
    g_string_append_printf(tscn->externals, "\n[ext_resource type=\"%s\" path=\"%s\"", type, path);
    put_id(tscn, tscn->externals, " id=", ++tscn->external_count, ']');
    return tscn->external_count;
}

uint32_t ldg_tscn_begin_resource(LdgTscn *tscn, const char *type)
{
    g_string_append_printf(tscn->resources, "\n\n[sub_resource type=\"%s\"", type);
    put_id(tscn, tscn->resources, " id=", ++tscn->resource_count, ']');
    return tscn->resource_count;
}

uint32_t ldg_tscn_recall(const LdgTscn *tscn, const char *words)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(tscn->known, words));
}

uint32_t ldg_tscn_remember(LdgTscn *tscn, const char *words, uint32_t id)
{
    g_hash_table_insert(tscn->known, g_string_chunk_insert(tscn->texts, words),
                        GUINT_TO_POINTER(id));
    return id;
}

/* ---- Nodes ---- */

/* What is left needs no escaping, and has no meaning in a node's path. */
static char *dup_node_name(const char *name, const char *fallback)
{
    GString *plain = g_string_new(NULL);
    for (int i = 0; name && *name && i < LONGEST_NAME; i++, name = g_utf8_next_char(name)) {
        gunichar letter = g_utf8_get_char(name);
        bool is_special = letter < 0x80 && strchr(".:@/\"%\\", (int)letter);
        g_string_append_unichar(plain, is_special || !g_unichar_isprint(letter) ? '_' : letter);
    }
    g_autofree char *stripped = g_strstrip(g_string_free(plain, FALSE));
    return g_strdup(*stripped ? stripped : fallback);
}

const char *ldg_tscn_name_child(LdgTscn *tscn, const char *parent, const char *name,
                                const char *fallback)
{
    g_autofree char *plain = dup_node_name(name, fallback);
    g_autofree char *stem =
        g_str_equal(parent, ".") ? g_strdup(plain) : g_strconcat(parent, "/", plain, NULL);
    g_autoptr(GString) path = g_string_new(stem);
    void *first, *next;
    if (g_hash_table_lookup_extended(tscn->names, stem, &first, &next)) {
        guint number = GPOINTER_TO_UINT(next);
        while (g_hash_table_contains(tscn->names, path->str))
            g_string_printf(path, "%s%u", stem, number++);
        g_hash_table_insert(tscn->names, first, GUINT_TO_POINTER(number));
    }
    char *kept = g_string_chunk_insert(tscn->texts, path->str);
    g_hash_table_insert(tscn->names, kept, GUINT_TO_POINTER(2));
    return kept;
}

void ldg_tscn_begin_root(LdgTscn *tscn, const char *name)
{
    g_autofree char *plain = dup_node_name(name, "Level");
    g_string_append_printf(tscn->nodes, "\n\n[node name=\"%s\" type=\"Node2D\"]", plain);
}

void ldg_tscn_begin_node(LdgTscn *tscn, const char *path, const char *type, const char *groups)
{
    const char *slash = strrchr(path, '/');
    g_string_append_printf(tscn->nodes, "\n\n[node name=\"%s\" type=\"%s\" parent=\"",
                           slash ? slash + 1 : path, type);
    g_string_append_len(tscn->nodes, slash ? path : ".", slash ? slash - path : 1);
    g_autoptr(GString) list = g_string_new(groups);
    g_string_replace(list, " ", "\", \"", 0);
    if (groups)
        g_string_append_printf(tscn->nodes, "\" groups=[\"%s\"]]", list->str);
    else
        g_string_append(tscn->nodes, "\"]");
}

const char *ldg_tscn_begin_child(LdgTscn *tscn, const char *parent, const char *name,
                                 const char *type, const char *groups)
{
    const char *path = ldg_tscn_name_child(tscn, parent, name, name);
    ldg_tscn_begin_node(tscn, path, type, groups);
    return path;
}

void ldg_tscn_attach_script(LdgTscn *tscn, const char *source)
{
    uint32_t id = ldg_tscn_recall(tscn, source);
    if (id == 0) {
        g_autofree char *keyword = g_strconcat("\n", tscn->dialect->export, " ", NULL);
        g_autoptr(GString) spoken = g_string_new(source);
        g_string_replace(spoken, "\nexport ", keyword, 0);
        id = ldg_tscn_remember(tscn, source, ldg_tscn_begin_resource(tscn, "GDScript"));
        ldg_json_append_string(ldg_tscn_key(tscn->resources, "script/source"), spoken->str);
    }
    ldg_tscn_resource(tscn, ldg_tscn_key(tscn->nodes, "script"), id);
}

void ldg_tscn_rotate(LdgTscn *tscn, double radians)
{
    if (radians != 0)
        ldg_tscn_number(ldg_tscn_key(tscn->nodes, "rotation"), radians, ANGLE_PARTS);
}

/* ---- Values ---- */

GString *ldg_tscn_key(GString *out, const char *key)
{
    return g_string_append(g_string_append(g_string_append_c(out, '\n'), key), " = ");
}

void ldg_tscn_comma(GString *out)
{
    if (!strchr("([{", out->str[out->len - 1]))
        g_string_append(out, ", ");
}

void ldg_tscn_number(GString *out, double number, int32_t parts)
{
    const double most = 1e18; /* fits 64 bits */
    ldg_json_append_scaled(out, llround(fmax(-most, fmin(most, number * parts))), parts);
}

void ldg_tscn_pair(GString *out, double x, double y, int32_t parts)
{
    ldg_tscn_number(out, x, parts);
    ldg_tscn_number(g_string_append(out, ", "), y, parts);
}

void ldg_tscn_vector(GString *out, double x, double y, int32_t parts)
{
    ldg_tscn_pair(g_string_append(out, "Vector2("), x, y, parts);
    g_string_append_c(out, ')');
}

void ldg_tscn_place(GString *out, LdgAffine into, LdgPoint place)
{
    place = ldg_affine_apply(into, place);
    ldg_tscn_vector(out, (double)place.x / LDG_PIXEL, (double)place.y / LDG_PIXEL, LDG_PIXEL);
}

void ldg_tscn_channels(GString *out, LdgColor color)
{
    ldg_tscn_pair(out, (color >> 24) / 255.0, (color >> 16 & 0xff) / 255.0, COLOR_PARTS);
    g_string_append(out, ", ");
    ldg_tscn_pair(out, (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0, COLOR_PARTS);
}

void ldg_tscn_color(GString *out, LdgColor color)
{
    ldg_tscn_channels(g_string_append(out, "Color("), color);
    g_string_append_c(out, ')');
}

void ldg_tscn_open_array(LdgTscn *tscn, GString *out, const char *type)
{
    tscn->array_count++;
    g_string_append(g_string_append(g_string_append(out, tscn->dialect->array), type), "Array(");
}

void ldg_tscn_string_name(const LdgTscn *tscn, GString *out, const char *text)
{
    ldg_json_append_string(g_string_append(out, tscn->dialect->name_sign), text);
}

void ldg_tscn_external(const LdgTscn *tscn, GString *out, uint32_t id)
{
    put_id(tscn, out, "ExtResource(", id, ')');
}

void ldg_tscn_resource(const LdgTscn *tscn, GString *out, uint32_t id)
{
    put_id(tscn, out, "SubResource(", id, ')');
}
