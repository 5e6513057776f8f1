/* Asks what to record as a GIF, and shows the progress. Closing it cancels the recording. */
#ifndef LDG_RECORDING_WINDOW_H
#define LDG_RECORDING_WINDOW_H

#include "tool.h"

#include <adwaita.h>

#define LDG_TYPE_RECORDING_WINDOW (ldg_recording_window_get_type())
G_DECLARE_FINAL_TYPE(LdgRecordingWindow, ldg_recording_window, LDG, RECORDING_WINDOW, AdwWindow)

/* Opens it, unless the bench has one open. It is of the level and the view as they are now. */
LdgRecordingWindow *ldg_show_recording_window(LdgBench *bench);

/* Starts as if that file had been chosen, unless it is recording or what it shows cannot be. */
void ldg_recording_window_record(LdgRecordingWindow *self, const char *path);

#endif
