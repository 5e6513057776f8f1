/* A list whose rows stand for positions, and ask their owner what is there. Only those on the
 * screen exist, so any change costs the same however long the list is. */
#ifndef LDG_LAZY_LIST_H
#define LDG_LAZY_LIST_H

#include <gtk/gtk.h>
#include <stdbool.h>
#include <stdint.h>

#define LDG_TYPE_LAZY_LIST (ldg_lazy_list_get_type())
G_DECLARE_FINAL_TYPE(LdgLazyList, ldg_lazy_list, LDG, LAZY_LIST, GObject)

typedef struct {
    GtkWidget *(*create_row)(void *owner);
    void (*show_row)(void *owner, GtkWidget *row, uint32_t position);
    bool (*is_selected)(void *owner, uint32_t position);
    /* As gtk_selection_model_set_selection(). */
    void (*select)(void *owner, GtkBitset *selected, GtkBitset *mask);
    void (*activate)(void *owner, uint32_t position);
} LdgLazyListSource;

/* `name` is for accessibility. */
LdgLazyList *ldg_lazy_list_new(const LdgLazyListSource *source, void *owner, const char *name);

/* Drops the list, which then calls its owner no more. */
void ldg_lazy_list_drop(LdgLazyList *self);

/* A GtkListView, for the owner to put in a GtkScrolledWindow. */
GtkWidget *ldg_lazy_list_get_view(LdgLazyList *self);

/* Shows every row and the selection again. */
void ldg_lazy_list_refresh(LdgLazyList *self, uint32_t count);

void ldg_lazy_list_scroll_to(LdgLazyList *self, uint32_t position);

/* NULL if it is far off the screen. */
GtkWidget *ldg_lazy_list_get_row(LdgLazyList *self, uint32_t position);

/* Of the row that holds `widget`, or else GTK_INVALID_LIST_POSITION. */
uint32_t ldg_lazy_list_get_position(GtkWidget *widget);

#endif
