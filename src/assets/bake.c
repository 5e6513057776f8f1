#include "baker.h"

#include "fixed.h"
#include "messages.h"

#include <math.h>
#include <string.h>

uint32_t ldg_baker_name(LdgBaker *baker, const char *name)
{
    void *offset = NULL;
    name = name ? name : "";
    if (!g_hash_table_lookup_extended(baker->names, name, NULL, &offset)) {
        offset = GUINT_TO_POINTER(ldg_baker_count(baker, LDG_RIG_TEXT));
        g_hash_table_insert(baker->names, (char *)name, offset);
        g_array_append_vals(baker->baked->tables[LDG_RIG_TEXT], name, (guint)strlen(name) + 1);
    }
    return GPOINTER_TO_UINT(offset);
}

int32_t ldg_baker_number(LdgBaker *baker, double value, double unit)
{
    if (fabs(value * unit) <= LDG_MAX_BAKED_VALUE)
        return (int32_t)lround(value * unit);
    if (!baker->too_much)
        baker->too_much = baker->subject ? baker->subject : "";
    return 0;
}

LdgPoint ldg_baker_point(LdgBaker *baker, double x, double y)
{
    return (LdgPoint){ldg_baker_number(baker, x, LDG_PIXEL), ldg_baker_number(baker, y, LDG_PIXEL)};
}

int32_t ldg_baker_value(LdgBaker *baker, LdgChannel channel, double value)
{
    if (!ldg_channel_is_stepped(channel))
        return ldg_baker_number(baker, value, ldg_channel_unit(channel));
    const double rounding_error = 1e-6;
    int32_t whole = ldg_baker_number(baker, floor(value + rounding_error), 1);
    if (channel == LDG_CHANNEL_FRAME)
        return ldg_clamp(whole, -1, (int32_t)baker->rig->frames->len - 1);
    return whole;
}

static void bake_head(LdgBaker *baker, LdgRigFit fit)
{
    const LdgRig *rig = baker->rig;
    ldg_baker_name(baker, "");
    baker->subject = "origin";
    LdgRigRow head = {
        .name = ldg_baker_name(baker, rig->name),
        .picture_count = rig->pictures->len,
        .faces_left = rig->faces_left != fit.flipped,
        .origin = ldg_baker_point(baker, rig->origin_x, rig->origin_y),
        .height = 1,
        .width = fit.width,
        .scale = fit.scale,
        .offset = fit.offset,
    };
    ldg_baker_add(baker, LDG_RIG_HEAD, &head);
}

static void bake_aims(LdgBaker *baker)
{
    for (guint i = 0; i < baker->rig->aims->len; i++) {
        const LdgRigAim *aim = &g_array_index(baker->rig->aims, LdgRigAim, i);
        baker->subject = aim->name;
        LdgAimRow row = {
            .name = ldg_baker_name(baker, aim->name),
            .node = baker->row_of[aim->node],
            .least = ldg_baker_number(baker, aim->least, LDG_DEGREE),
            .most = ldg_baker_number(baker, aim->most, LDG_DEGREE),
            .first_clip = ldg_baker_count(baker, LDG_RIG_AIM_CLIPS),
            .clip_count = aim->clips->len,
        };
        row.most = ldg_max(row.most, row.least + 1);
        ldg_baker_add(baker, LDG_RIG_AIMS, &row);
        g_array_append_vals(baker->baked->tables[LDG_RIG_AIM_CLIPS], aim->clips->data,
                            aim->clips->len);
    }
}

/* Points the rows at the tables as they now are, and verifies them. */
static bool publish(LdgBaker *baker, GError **error)
{
    if (baker->too_much) {
        g_set_error(
            error, LDG_PROBLEM, LDG_PROBLEM_INPUT,
            _("\"%s\" has a number that is out of range: lengths and angles go up to %d, and "
              "scales to %d"),
            baker->too_much, LDG_MAX_BAKED_VALUE / LDG_PIXEL, LDG_MAX_BAKED_VALUE / LDG_SCALE_ONE);
        return false;
    }
    LdgBakedRig *baked = baker->baked;
    for (LdgRigTable table = 0; table < LDG_RIG_TABLE_COUNT; table++)
        ldg_rig_set_table(&baked->rows, table, baked->tables[table]->data,
                          baked->tables[table]->len);
    LdgError cause;
    return ldg_rig_verify(&baked->rows, &cause) || ldg_set_runtime_error(error, &cause);
}

static bool run_stages(LdgBaker *baker, LdgRigFit fit, GError **error)
{
    bake_head(baker, fit);
    ldg_bake_nodes(baker);
    if (!ldg_bake_check_measuring(baker, error))
        return false;
    ldg_bake_frames(baker);
    ldg_bake_clips(baker);
    ldg_bake_quads(baker);
    bake_aims(baker);
    if (!publish(baker, error))
        return false;
    LdgAnimation animation = {.rig = baker->baked->rows};
    g_autofree void *memory = g_malloc(ldg_pose_size(&animation));
    ldg_bake_measure(baker, &animation, memory);
    ldg_bake_strides(baker, &animation, memory);
    return publish(baker, error);
}

LdgBakedRig *ldg_rig_bake(const LdgRig *rig, LdgRigFit fit, GError **error)
{
    if (!ldg_bake_check_limits(rig, error))
        return NULL;
    g_autoptr(LdgBakedRig) baked = g_new0(LdgBakedRig, 1);
    for (LdgRigTable table = 0; table < LDG_RIG_TABLE_COUNT; table++)
        baked->tables[table] = g_array_new(FALSE, TRUE, (guint)ldg_rig_row_size(table));
    LdgBaker baker = {
        .rig = rig,
        .baked = baked,
        .names = g_hash_table_new(g_str_hash, g_str_equal),
        .row_of = g_new(uint32_t, rig->nodes->len),
    };
    bool done = run_stages(&baker, fit, error);
    g_hash_table_unref(baker.names);
    g_free(baker.row_of);
    g_free(baker.shown_by);
    return done ? g_steal_pointer(&baked) : NULL;
}

void ldg_baked_rig_free(LdgBakedRig *baked)
{
    if (!baked)
        return;
    for (LdgRigTable table = 0; table < LDG_RIG_TABLE_COUNT; table++)
        g_array_unref(baked->tables[table]);
    g_free(baked);
}
