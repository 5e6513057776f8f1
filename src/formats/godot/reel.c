#include "reel.h"

#define MICROSECONDS 1000000

static void put_time(GString *out, double ticks)
{
    ldg_tscn_number(out, ticks / LDG_TICKS_PER_SECOND, MICROSECONDS);
}

uint32_t ldg_tscn_begin_animation(LdgTscn *tscn, const char *name, uint32_t ticks, bool loops)
{
    uint32_t id = ldg_tscn_begin_resource(tscn, "Animation");
    g_string_append_printf(tscn->resources, "\nresource_name = \"%s\"", name);
    if (loops)
        g_string_append_printf(tscn->resources, "\n%s", tscn->dialect->loops);
    put_time(ldg_tscn_key(tscn->resources, "length"), ticks);
    put_time(ldg_tscn_key(tscn->resources, "step"), 1);
    return id;
}

void ldg_tscn_open_track(LdgTscn *tscn, int track, const char *type, const char *path,
                         const GArray *keys, double lead)
{
    GString *out = tscn->resources;
    size_t size = g_array_get_element_size((GArray *)keys);
    /* Godot can miss a call that lies right where a loop starts again. */
    double earliest = g_str_equal(type, "method") ? 0.25 : 0;
    g_string_append_printf(out, "\ntracks/%d/type = \"%s\"\ntracks/%d/path = NodePath(\"%s\")",
                           track, type, track, path);
    g_string_append_printf(out, "\ntracks/%d/interp = 1\ntracks/%d/keys = {\n\"times\": ", track,
                           track);
    ldg_tscn_open_array(tscn, out, tscn->dialect->floats);
    for (guint i = 0; i < keys->len; i++) {
        ldg_tscn_comma(out);
        put_time(out,
                 MAX(*(const uint32_t *)(const void *)(keys->data + i * size) - lead, earliest));
    }
    ldg_tscn_open_array(tscn, g_string_append(out, "),\n\"transitions\": "), tscn->dialect->floats);
    for (guint i = 0; i < keys->len; i++)
        g_string_append(out, i > 0 ? ", 1" : "1");
    g_string_append(out, "),\n\"values\": [");
}

void ldg_tscn_add_player(LdgTscn *tscn, const char *parent, const char *name, uint32_t animation,
                         bool keeps_step)
{
    GString *out = tscn->nodes;
    ldg_tscn_begin_child(tscn, parent, "AnimationPlayer", "AnimationPlayer", NULL);
    if (keeps_step) /* Godot 4.2 renamed this, and still reads it */
        g_string_append(out, "\nplayback_process_mode = 0");
    if (tscn->dialect->is_4) {
        uint32_t library = ldg_tscn_begin_resource(tscn, "AnimationLibrary");
        g_string_append_printf(ldg_tscn_key(tscn->resources, "_data"), "{\"%s\": ", name);
        ldg_tscn_resource(tscn, tscn->resources, animation);
        g_string_append_c(tscn->resources, '}');
        ldg_tscn_resource(tscn, g_string_append(out, "\nlibraries = {\"\": "), library);
        g_string_append_c(out, '}');
    } else {
        g_string_append_printf(out, "\nanims/%s = ", name);
        ldg_tscn_resource(tscn, out, animation);
    }
    g_string_append_printf(out, "\nautoplay = \"%s\"", name);
}
