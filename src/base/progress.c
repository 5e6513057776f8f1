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
