/* How long work tells where it is, and learns that it should stop. */
#ifndef LDG_PROGRESS_H
#define LDG_PROGRESS_H

#include <gio/gio.h>
#include <stdbool.h>

/* Wherever a function takes one, it may be NULL. */
typedef struct {
    GCancellable *cancellable; /* may be NULL */
    /* Called often, on the thread that started the work. `stage` is translated plain text, and
     * `fraction` goes from 0 to 1 over the whole job. May be NULL. */
    void (*report)(const char *stage, double fraction, void *data);
    void *data;
} LdgProgress;

void ldg_progress_report(const LdgProgress *progress, const char *stage, double fraction);

/* Sets G_IO_ERROR_CANCELLED if so. Any thread may ask. */
bool ldg_progress_cancelled(const LdgProgress *progress, GError **error);

typedef struct {
    LdgProgress progress;
    const LdgProgress *whole;
    double from, to;
} LdgProgressPart;

/* For one stage of a job: its 0 to 1 is `from` to `to` of the whole. It lasts as long as `part`. */
const LdgProgress *ldg_progress_part(LdgProgressPart *part, const LdgProgress *whole, double from,
                                     double to);

#endif
