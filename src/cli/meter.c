#include "meter.h"

#include <unistd.h>

#define QUIET_START (G_USEC_PER_SEC / 4)
#define INTERVAL (G_USEC_PER_SEC / 10)
#define BAR_LENGTH 24
#define WIPE_LINE "\r\033[K"

static void draw(const char *stage, double fraction, void *data)
{
    LdgMeter *meter = data;
    gint64 now = g_get_monotonic_time();
    if (now < meter->due)
        return;
    meter->due = now + INTERVAL;
    meter->drawn = true;
    g_autofree char *bar = g_strnfill((gsize)(fraction * BAR_LENGTH), '#');
    g_printerr(WIPE_LINE "[%-*s] %3.0f%% %s", BAR_LENGTH, bar, fraction * 100, stage);
}

void ldg_meter_start(LdgMeter *meter)
{
    *meter = (LdgMeter){{NULL, isatty(STDERR_FILENO) ? draw : NULL, meter},
                        g_get_monotonic_time() + QUIET_START,
                        false};
}

void ldg_meter_stop(LdgMeter *meter)
{
    if (meter->drawn)
        g_printerr(WIPE_LINE);
    meter->drawn = false;
}
