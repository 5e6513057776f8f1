/* The colour by which overlays tell a door, and its keys, from the others. */
#ifndef LDG_DOOR_COLORS_H
#define LDG_DOOR_COLORS_H

#include "ledgework_types.h"

#include <glib.h>

/* It goes by the name alone, so it is the same in every level. A name that says a colour has it. */
static inline LdgColor ldg_door_color(const char *name)
{
    static const struct {
        const char *words[3];
        LdgColor color;
    } colors[] = {
        {{"gold", "sun", "brass"}, 0xffc83dff},
        {{"red", "ruby", "fire"}, 0xff6b5eff},
        {{"blue", "sapphire", "water"}, 0x6cb4ffff},
        {{"green", "jade", "emerald"}, 0x6fdc7aff},
        {{"purple", "violet"}, 0xc49bffff},
        {{"orange", "copper", "bronze"}, 0xff9e45ff},
        {{"pink", "rose"}, 0xff94d1ff},
        {{"cyan", "teal", "ice"}, 0x52e0dbff},
        {{"yellow"}, 0xf4ee5bff},
        {{"silver", "white", "moon"}, 0xdde2eeff},
    };
    g_auto(GStrv) words = g_str_tokenize_and_fold(name, NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++)
        for (size_t n = 0; n < G_N_ELEMENTS(colors->words) && colors[i].words[n]; n++)
            if (g_strv_contains((const char *const *)words, colors[i].words[n]))
                return colors[i].color;
    return colors[g_str_hash(name) % G_N_ELEMENTS(colors)].color;
}

#endif
