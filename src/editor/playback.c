#include "playback.h"

#include "ledgework_types.h"

#include <math.h>

#define LAST_TICK (INT64_C(1) << 40) /* centuries, and far from overflowing */

struct _LdgPlayback {
    GObject parent_instance;
    bool playing;
    int64_t tick;
    double speed;
    /* Ticks are counted from one frame, so that rounding never adds up. */
    bool has_origin;
    int64_t origin_time, origin_tick;
};

G_DEFINE_FINAL_TYPE(LdgPlayback, ldg_playback, G_TYPE_OBJECT)

enum {
    PROP_PLAYING = 1,
    PROP_TICK,
    PROP_SPEED,
    PROP_COUNT,
};
static GParamSpec *properties[PROP_COUNT];

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec G_GNUC_UNUSED)
{
    LdgPlayback *self = LDG_PLAYBACK(object);
    if (id == PROP_PLAYING)
        g_value_set_boolean(value, self->playing);
    else if (id == PROP_SPEED)
        g_value_set_double(value, self->speed);
    else
        g_value_set_int64(value, self->tick);
}

static void ldg_playback_class_init(LdgPlaybackClass *klass)
{
    G_OBJECT_CLASS(klass)->get_property = get_property;
    GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    properties[PROP_PLAYING] = g_param_spec_boolean("playing", NULL, NULL, FALSE, flags);
    properties[PROP_TICK] = g_param_spec_int64("tick", NULL, NULL, 0, INT64_MAX, 0, flags);
    properties[PROP_SPEED] = g_param_spec_double("speed", NULL, NULL, LDG_SLOWEST_PLAYBACK,
                                                 LDG_FASTEST_PLAYBACK, 1, flags);
    g_object_class_install_properties(G_OBJECT_CLASS(klass), PROP_COUNT, properties);
}

static void ldg_playback_init(LdgPlayback *self)
{
    self->speed = 1;
}

LdgPlayback *ldg_playback_new(void)
{
    return g_object_new(LDG_TYPE_PLAYBACK, NULL);
}

bool ldg_playback_get_playing(LdgPlayback *self)
{
    return self->playing;
}

void ldg_playback_set_playing(LdgPlayback *self, bool playing)
{
    if (self->playing == playing)
        return;
    self->playing = playing;
    self->has_origin = false;
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_PLAYING]);
}

int64_t ldg_playback_get_tick(LdgPlayback *self)
{
    return self->tick;
}

static void set_tick(LdgPlayback *self, int64_t tick)
{
    if (self->tick == tick)
        return;
    self->tick = tick;
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_TICK]);
}

void ldg_playback_seek(LdgPlayback *self, int64_t tick)
{
    self->has_origin = false;
    set_tick(self, CLAMP(tick, 0, LAST_TICK));
}

void ldg_playback_step(LdgPlayback *self, int ticks)
{
    ldg_playback_set_playing(self, false);
    ldg_playback_seek(self, self->tick + ticks);
}

double ldg_playback_get_speed(LdgPlayback *self)
{
    return self->speed;
}

void ldg_playback_set_speed(LdgPlayback *self, double speed)
{
    self->speed = fmin(fmax(speed, LDG_SLOWEST_PLAYBACK), LDG_FASTEST_PLAYBACK);
    self->has_origin = false;
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SPEED]);
}

void ldg_playback_advance(LdgPlayback *self, int64_t time)
{
    if (!self->has_origin) {
        self->has_origin = true;
        self->origin_time = time;
        self->origin_tick = self->tick;
    }
    /* To the nearest tick: at 60 frames a second, a frame that comes a little early gets its own.
     */
    double seconds = (double)(time - self->origin_time) / G_USEC_PER_SEC;
    set_tick(self, self->origin_tick + llround(seconds * self->speed * LDG_TICKS_PER_SECOND));
}
