/* A tool turns the pointer and the keys on the canvas into edits. Each lives in a file of its own.
 * A page makes a tool when it is chosen, and frees it when another is. */
#ifndef LDG_TOOL_H
#define LDG_TOOL_H

#include "editing.h"

#include <gtk/gtk.h>

/* What a page offers its tools and panels. It emits "tool-changed". */
#define LDG_TYPE_BENCH (ldg_bench_get_type())
G_DECLARE_FINAL_TYPE(LdgBench, ldg_bench, LDG, BENCH, GObject)

LdgSession *ldg_bench_get_session(LdgBench *self);
GtkWidget *ldg_bench_get_canvas(LdgBench *self); /* an LdgCanvas */
LdgCamera ldg_bench_get_camera(LdgBench *self);
int64_t ldg_bench_get_tick(LdgBench *self);

/* The transform of a layer, with its parallax. */
LdgView ldg_bench_get_view(LdgBench *self, uint32_t layer);

/* By its class's id. Choosing the current one makes it anew. */
void ldg_bench_choose_tool(LdgBench *self, const char *id);

/* Draws the tool and reads its hint again. That happens by itself after each event that it gets,
 * and after each change of the level, the selection or the camera. */
void ldg_bench_refresh(LdgBench *self);

/* Shows plain text for a moment. NULL takes back the last. */
void ldg_bench_announce(LdgBench *self, const char *text);

/* The active layer, if items can be added to it. If not, it says why and gives LDG_NO_INDEX. */
uint32_t ldg_bench_claim_layer(LdgBench *self);

/* Throughout: Shift adds or constrains, Alt copies or picks beneath, and Ctrl suspends snapping. */
typedef struct {
    LdgVector point; /* on the canvas */
    LdgPoint place;  /* in the world, as the active layer shows it; not snapped */
    GdkModifierType modifiers;
    int clicks;     /* of a press: 2 for a double click */
    bool has_moved; /* since the press, by more than a shaky hand does */
} LdgPointer;

/* Texts are marked with N_(). Every function but `create`, `free` and `describe` may be NULL. Only
 * the primary button comes here. A change of modifiers repeats the latest `drag` or `hover`. */
typedef struct {
    const char *id, *name, *icon, *key;
    bool dims_routes; /* since it draws ways of its own */
    bool holds_still; /* it works on items where they were placed, so those that move stay there */
    void *(*create)(LdgBench *bench);
    void (*free)(void *tool);

    /* For the status line: what it and its modifier keys do now. */
    const char *(*describe)(void *tool);
    /* A short row of its settings, to show over the canvas. It is destroyed before the tool is. */
    GtkWidget *(*create_options)(void *tool);

    void (*hover)(void *tool, const LdgPointer *pointer); /* NULL when it leaves the canvas */
    void (*press)(void *tool, const LdgPointer *pointer);
    void (*drag)(void *tool, const LdgPointer *pointer);
    void (*release)(void *tool, const LdgPointer *pointer);

    /* These two say whether they used it. It gets a key before any shortcut does. */
    bool (*key_pressed)(void *tool, guint key, GdkModifierType modifiers);
    /* For Escape, before an undo, and once anything else has changed the level during a drag: it
     * gives up its gesture, and gets no more of that drag. */
    bool (*cancel)(void *tool);

    /* Before the context menu opens there: NULL for the usual one, or else the translated name of
     * the only family of commands that it is to have. The selection then stays as it is. */
    const char *(*claim_menu)(void *tool, LdgVector point);

    /* Over everything, in the canvas's units. */
    void (*draw)(void *tool, cairo_t *cr);
    const char *(*get_cursor)(void *tool); /* a CSS name, or NULL */
} LdgToolClass;

/* In the order of the tool bar, and then NULL. */
extern const LdgToolClass *const ldg_tools[];

/* That of the current tool. */
const LdgToolClass *ldg_bench_get_tool_class(LdgBench *self);

#endif
