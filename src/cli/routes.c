#include "routes.h"

#include "choice.h"
#include "json_writer.h"

#include <stdio.h>

/* ---- Tracks ---- */

static void print_fixed(LdgFixed value)
{
    printf("%s%d.%03d,", value < 0 ? "-" : "", ldg_abs(value) / LDG_PIXEL,
           ldg_abs(value) % LDG_PIXEL);
}

static const char *name_event(uint32_t events)
{
    if (events & LDG_EVENT_JUMP)
        return "jump";
    if (events & LDG_EVENT_AIR_JUMP)
        return "air-jump";
    if (events & LDG_EVENT_WALL_JUMP)
        return "wall-jump";
    return events & LDG_EVENT_DROP_THROUGH ? "drop-through" : "";
}

/* Those from `*next` on that are taken in that tick, as one field. */
static void print_takes(const GArray *takes, guint *next, guint tick)
{
    g_autoptr(GString) field = g_string_new(NULL);
    for (; *next < takes->len && g_array_index(takes, LdgPickupTime, *next).tick == tick; ++*next) {
        g_autofree char *name =
            ldg_dup_shown_label(g_array_index(takes, LdgPickupTime, *next).marker);
        g_string_append_printf(field, "%s%s", field->len ? "; " : "", name);
    }
    if (field->len > 0 && strchr("=+-@", field->str[0]))
        g_string_prepend_c(field, '\''); /* or a spreadsheet would take it for a formula */
    bool is_quoted = strpbrk(field->str, ",\"") != NULL;
    g_string_replace(field, "\"", "\"\"", 0);
    printf(is_quoted ? ",\"%s\"" : ",%s", field->str);
}

void ldg_print_track(const GArray *track, const GArray *takes)
{
    static const char *const modes[] = {"ground", "air", "climb", "hang"};
    printf("tick,x,y,mode,event,facing%s\n", takes ? ",takes" : "");
    for (guint tick = 0, next = 0; tick < track->len; tick++) {
        LdgFrame frame = g_array_index(track, LdgFrame, tick);
        printf("%u,", tick);
        print_fixed(frame.position.x);
        print_fixed(frame.position.y);
        printf("%s,%s,%s", modes[frame.mode], name_event(frame.events),
               frame.facing > 0 ? "right" : "left");
        if (takes)
            print_takes(takes, &next, tick);
        putchar('\n');
    }
}

/* ---- Stages ---- */

void ldg_append_identity(GString *out, const LdgItem *item)
{
    g_autofree char *label = ldg_item_dup_label(item);
    g_string_append(out, "{\"name\": ");
    ldg_json_append_string(out, label);
    g_string_append_printf(out, ", \"id\": \"" LDG_ID_FORMAT "\"", item->id);
}

void ldg_append_stages(GString *out, const LdgStages *stages)
{
    for (uint32_t i = 0; i < stages->stages->len; i++) {
        const LdgStage *stage = ldg_stages_get(stages, i);
        g_string_append_printf(out, "%s\n    {\"stage\": %u, \"after\": [", i ? "," : "[", i);
        for (guint n = 0; n < stage->after->len; n++) {
            g_string_append(out, n ? ", " : "");
            ldg_append_identity(out, stage->after->pdata[n]);
            g_string_append_c(out, '}');
        }
        g_string_append_printf(out, "], \"opens_ground\": %s}",
                               stage->has_ground ? "true" : "false");
    }
    g_string_append(out, "\n  ]");
}

void ldg_print_stages(const LdgStages *stages)
{
    g_print("%s\n", _("The level opens in this order:"));
    for (uint32_t i = 0; i < stages->stages->len; i++) {
        g_autofree char *text = ldg_stages_dup_text(stages, i);
        g_print("  %u  %s\n", i, text);
    }
}
