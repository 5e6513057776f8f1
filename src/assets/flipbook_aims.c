#include "flipbook_aims.h"

#include <stdlib.h>

#define SHOULDER 0.65   /* of the height */
#define ANGLE_COUNT 181 /* whole degrees, from straight up to straight down */

/* What a clip's name says of its legs. */
#define GOING "(?:walk|run)(?:n?ing)?"
#define GOES "(?=.*" GOING ")"
#define STANDS "(?!.*(?:" GOING "|jump|fall|crouch|duck|climb))"

static int read_angle(const char *way, const char *number, bool is_diagonal)
{
    int degrees = *number ? (int)g_ascii_strtoll(number, NULL, 10) : 0;
    if (!*way)
        return degrees;
    int size = *number ? abs(degrees) : 90 >> is_diagonal;
    return g_ascii_tolower(*way) == 'u' ? -size : size;
}

/* For each angle from -90, gives 1 + its clip, or 0. Returns how many have one. */
static int find_clips(const LdgRig *rig, const char *legs, const char *verb, guint *clips)
{
    g_autofree char *pattern = g_strdup_printf(
        "^%s.*(?:(?<![a-z])|(?-i:(?=[A-Z])))%s(?:ing)?(?:[_ -]?" GOING ")?"
        "(?:[_ -]?(?:ahead|forward|straight|front)|"
        "([_ -]?diag(?:onal)?)?[_ -]?(up|down)([_ -]?diag(?:onal)?)?)?[_ ]?(-?[0-9]{1,2})?$",
        legs, verb);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    int count = 0;
    for (guint i = 0; i < rig->clips->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, g_array_index(rig->clips, LdgRigClip, i).name, 0, &match))
            continue;
        g_auto(GStrv) found = g_match_info_fetch_all(match);
        const char *parts[] = {"", "", "", "", ""};
        for (size_t k = 0; found[k]; k++)
            parts[k] = found[k];
        int angle = read_angle(parts[2], parts[4], *parts[1] || *parts[3]);
        /* Other numbers tell apart variants, as in "shoot 2". */
        if (abs(angle) > 90 || angle % 5 != 0 || abs(angle) == 5 || clips[angle + 90])
            continue;
        clips[angle + 90] = i + 1;
        count++;
    }
    return count;
}

static int find_common_divisor(int a, int b)
{
    return b == 0 ? a : find_common_divisor(b, a % b);
}

static uint32_t find_nearest(const guint *clips, int place)
{
    for (int away = 0;; away++) {
        if (place - away >= 0 && clips[place - away])
            return clips[place - away] - 1;
        if (place + away < ANGLE_COUNT && clips[place + away])
            return clips[place + away] - 1;
    }
}

static uint32_t find_shoulder(LdgRig *rig)
{
    for (guint i = 0; i < rig->nodes->len; i++)
        if (g_ascii_strcasecmp(ldg_rig_node(rig, i)->name, "shoulder") == 0)
            return i;
    ldg_rig_add_node(rig, "shoulder", LDG_NODE_JOINT, LDG_NO_INDEX)->rest[LDG_CHANNEL_Y] =
        -SHOULDER * rig->height;
    return rig->nodes->len - 1;
}

/* An aim's clips are spread evenly, so uneven ones are repeated to fill the gaps. */
static void add_aim(LdgRig *rig, const char *name, const char *legs, const char *verb)
{
    guint clips[ANGLE_COUNT] = {0};
    if (find_clips(rig, legs, verb, clips) < 2)
        return;
    int first = -1, last = 0, step = 0;
    for (int place = 0; place < ANGLE_COUNT; place++) {
        if (!clips[place])
            continue;
        first = first < 0 ? place : first;
        step = find_common_divisor(place - first, step);
        last = place;
    }
    LdgRigAim *aim = ldg_rig_add_aim(rig, name);
    aim->node = find_shoulder(rig);
    aim->least = first - 90;
    aim->most = last - 90;
    for (int place = first; place <= last; place += MAX(step, 1)) {
        uint32_t clip = find_nearest(clips, place);
        g_array_append_val(aim->clips, clip);
    }
}

void ldg_flipbook_add_aims(LdgRig *rig)
{
    add_aim(rig, "aim", STANDS, "aim");
    add_aim(rig, "shoot", STANDS, "shoot");
    add_aim(rig, "moving_aim", GOES, "aim");
    add_aim(rig, "moving_shoot", GOES, "shoot");
}
