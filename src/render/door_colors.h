/* The colour by which overlays tell a door, and its keys, from the others. */
#ifndef LDG_DOOR_COLORS_H
#define LDG_DOOR_COLORS_H

#include "ledgework_types.h"

#include <glib.h>

/* It goes by the name alone, so it is the same in every level. A name that says a colour has it. */
static inline LdgColor ldg_door_color(const char *name)
{
    static const struct {
        const char *word;
        LdgColor color;
    } colors[] = {{"gold", 0xffc83dff},  {"red", 0xff6b5eff},    {"blue", 0x6cb4ffff},
                  {"green", 0x6fdc7aff}, {"purple", 0xc49bffff}, {"orange", 0xff9e45ff},
                  {"pink", 0xff94d1ff},  {"cyan", 0x52e0dbff},   {"yellow", 0xf4ee5bff}};
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++)
        if (g_str_match_string(colors[i].word, name, FALSE))
            return colors[i].color;
    return colors[g_str_hash(name) % G_N_ELEMENTS(colors)].color;
}

#endif
