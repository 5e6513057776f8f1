#include "progress.h"

void ldg_progress_report(const LdgProgress *progress, const char *stage, double fraction)
{
    if (progress && progress->report)
        progress->report(stage, fraction, progress->data);
}

bool ldg_progress_cancelled(const LdgProgress *progress, GError **error)
{
    return progress && g_cancellable_set_error_if_cancelled(progress->cancellable, error);
}

static void report_part(const char *stage, double fraction, void *data)
{
    const LdgProgressPart *part = data;
    ldg_progress_report(part->whole, stage, part->from + (part->to - part->from) * fraction);
}

const LdgProgress *ldg_progress_part(LdgProgressPart *part, const LdgProgress *whole, double from,
                                     double to)
{
    *part =
        (LdgProgressPart){{whole ? whole->cancellable : NULL, report_part, part}, whole, from, to};
    return &part->progress;
}
