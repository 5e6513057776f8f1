/* A level's title, a line about it and a small picture of it, for the welcome page. */
#ifndef LDG_POSTER_H
#define LDG_POSTER_H

#include <cairo.h>
#include <gio/gio.h>

typedef struct {
    char *title;       /* NULL if the level has no name */
    char *description; /* its text property of that name, or NULL */
    cairo_surface_t *image;
} LdgPoster;

/* Reads and draws the level on a thread. The size is in the screen's pixels. */
void ldg_poster_make_async(const char *path, int width, int height, GCancellable *cancellable,
                           GAsyncReadyCallback callback, void *data);

/* NULL if it was cancelled, or if the file is bad or too large to read only for this. */
LdgPoster *ldg_poster_make_finish(GAsyncResult *result);

void ldg_poster_free(LdgPoster *poster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgPoster, ldg_poster_free)

#endif
