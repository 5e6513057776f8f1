#include "patrol_requests.h"

#include "fixed.h"
#include "item_links.h"
#include "messages.h"

static GArray *copy_ids(LdgIds ids)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(LdgId)), ids.ids, ids.count);
}

/* ---- Areas ---- */

typedef struct {
    LdgId character;
    LdgAreaChange change;
} AreaOrder;

static bool change_area(LdgEdit *edit, LdgTweak *tweak G_GNUC_UNUSED, void *data)
{
    const AreaOrder *order = data;
    LdgAreaChange change = order->change;
    if (change.action == LDG_AREA_DRAW)
        ldg_edit_draw_area(edit, order->character, change.box, change.rule);
    else if (!ldg_document_locate(ldg_edit_peek(edit), change.marker, NULL))
        return false;
    else if (change.action == LDG_AREA_USE)
        ldg_edit_use_area(edit, order->character, change.marker, change.rule);
    else if (change.action == LDG_AREA_RESIZE)
        ldg_edit_resize_area(edit, change.marker, change.box);
    else
        ldg_edit_drop_area(edit, order->character, change.marker);
    return true;
}

static const char *name_area_change(LdgAreaChange change)
{
    if (change.action == LDG_AREA_RESIZE)
        return _("Resize Area");
    if (change.action == LDG_AREA_DROP)
        return _("Remove Area");
    return change.rule == LDG_AREA_STAY_IN ? _("Stay In Area") : _("Keep Out of Area");
}

void ldg_ask_area_change(LdgSession *session, LdgAreaChange change, bool only_try)
{
    AreaOrder order = {ldg_session_get_watched(session), change};
    g_autoptr(GArray) characters = copy_ids((LdgIds){&order.character, 1});
    g_autoptr(GArray) users =
        ldg_document_area_users(ldg_session_get_kept_document(session), change.marker);
    for (guint i = 0; change.action == LDG_AREA_RESIZE && i < users->len; i++)
        if (g_array_index(users, LdgId, i) != order.character)
            g_array_append_val(characters, g_array_index(users, LdgId, i));
    ldg_tweaker_ask(ldg_session_get_tweaker(session),
                    &(LdgTweakRequest){.characters = ldg_ids_of(characters),
                                       .tweak.kind = LDG_TWEAK_REPAIR,
                                       .name = only_try ? NULL : name_area_change(change),
                                       .prepare = change_area,
                                       .data = g_memdup2(&order, sizeof order),
                                       .free_data = g_free});
}

/* ---- Stops and links ---- */

/* The tweak comes with how far to go, in `value` or in `place`. */
static bool start_from_chosen_stop(LdgEdit *edit G_GNUC_UNUSED, LdgTweak *tweak, void *tweaker)
{
    tweak->stop = ldg_tweaker_get_stop(tweaker);
    if (tweak->stop == LDG_NO_INDEX)
        return false;
    const LdgLap *lap = ldg_tweaker_get_character(tweaker)->character->patrol.lap;
    LdgPoint place = lap->stops[tweak->stop].place;
    tweak->place = (LdgPoint){place.x + tweak->place.x, place.y};
    tweak->value += (int32_t)tweak->stop;
    return tweak->kind != LDG_TWEAK_REORDER_STOP ||
           (tweak->stop > 0 && tweak->value > 0 && tweak->value < (int32_t)lap->stop_count);
}

static void ask_for_chosen_stop(LdgSession *session, LdgTweak tweak, const char *key)
{
    LdgTweaker *tweaker = ldg_session_get_tweaker(session);
    LdgId id = ldg_session_get_watched(session);
    ldg_tweaker_ask(tweaker, &(LdgTweakRequest){.characters = {&id, 1},
                                                .tweak = tweak,
                                                .name = ldg_tweak_name(tweak.kind),
                                                .key = key,
                                                .joins = key != NULL,
                                                .prepare = start_from_chosen_stop,
                                                .data = tweaker});
}

void ldg_ask_to_reorder_stop(LdgSession *session, int places)
{
    ask_for_chosen_stop(session, (LdgTweak){.kind = LDG_TWEAK_REORDER_STOP, .value = places}, NULL);
}

void ldg_ask_to_nudge_stop(LdgSession *session, LdgFixed x)
{
    ask_for_chosen_stop(session, (LdgTweak){.kind = LDG_TWEAK_MOVE_STOP, .place.x = x},
                        "nudge stop");
}

void ldg_ask_to_delete_stop(LdgSession *session, uint32_t stop)
{
    LdgTweaker *tweaker = ldg_session_get_tweaker(session);
    ldg_tweaker_tweak(tweaker, (LdgTweak){.kind = LDG_TWEAK_DELETE_STOP, .stop = stop});
    ldg_tweaker_choose_stop(tweaker, LDG_NO_INDEX);
}

static const LdgStop *find_stop(LdgSession *session, uint32_t stop)
{
    const LdgItem *character = ldg_tweaker_get_character(ldg_session_get_tweaker(session));
    const LdgLap *lap = character ? character->character->patrol.lap : NULL;
    static const LdgStop gone; /* the tweak then says so */
    return lap && stop < lap->stop_count ? &lap->stops[stop] : &gone;
}

void ldg_ask_to_toggle_pin(LdgSession *session, uint32_t stop)
{
    LdgTweakKind kind =
        find_stop(session, stop)->pinned ? LDG_TWEAK_UNPIN_STOP : LDG_TWEAK_PIN_STOP;
    ldg_tweaker_tweak(ldg_session_get_tweaker(session), (LdgTweak){.kind = kind, .stop = stop});
}

void ldg_ask_to_toggle_gait(LdgSession *session, uint32_t stop)
{
    int32_t gait = find_stop(session, stop)->gait == LDG_GAIT_RUN ? LDG_STEP_WALK : LDG_STEP_RUN;
    ldg_tweaker_tweak(ldg_session_get_tweaker(session),
                      (LdgTweak){.kind = LDG_TWEAK_SET_GAIT, .stop = stop, .value = gait});
}

void ldg_ask_to_toggle_link(LdgSession *session, const LdgPatrolLink *link,
                            LdgLinkStanding standing)
{
    LdgTweakKind kind = link->standing == standing    ? LDG_TWEAK_FORGET_LINK
                        : standing == LDG_LINK_BANNED ? LDG_TWEAK_BAN_LINK
                                                      : LDG_TWEAK_PREFER_LINK;
    ldg_tweaker_tweak(ldg_session_get_tweaker(session),
                      (LdgTweak){.kind = kind, .place = link->from, .end = link->to});
}

/* ---- Wishes ---- */

bool ldg_setting_shapes_lap(const LdgSetting *setting)
{
    return g_str_has_prefix(setting->key, "patrol.") && setting->field.type != LDG_FIELD_SWITCH &&
           !g_str_equal(setting->key, "patrol.offset");
}

typedef struct {
    GArray *characters;
    LdgReferenceList list;
    GArray *markers; /* for that list; NULL for a setting */
    LdgSetting setting;
    LdgSettingValue value; /* a wish has no text */
    bool resets;
} WishOrder;

static void free_wish_order(void *data)
{
    WishOrder *order = data;
    g_array_unref(order->characters);
    g_clear_pointer(&order->markers, g_array_unref);
    g_free(order->setting.key);
    g_free(order);
}

static bool change_wish(LdgEdit *edit, LdgTweak *tweak G_GNUC_UNUSED, void *data)
{
    const WishOrder *order = data;
    LdgIds characters = ldg_ids_of(order->characters);
    if (order->markers)
        ldg_edit_set_links(edit, characters, order->list, ldg_ids_of(order->markers));
    else if (order->resets)
        ldg_edit_reset(edit, characters, &order->setting);
    else
        return ldg_edit_set(edit, characters, &order->setting, 0, order->value, NULL);
    return true;
}

static void ask_with(LdgSession *session, const WishOrder *order, LdgTweakKind kind,
                     const char *name)
{
    ldg_tweaker_ask(ldg_session_get_tweaker(session),
                    &(LdgTweakRequest){.characters = ldg_ids_of(order->characters),
                                       .tweak.kind = kind,
                                       .name = name,
                                       .key = order->setting.key,
                                       .joins = order->setting.key && !order->resets &&
                                                order->setting.field.type != LDG_FIELD_CHOICE,
                                       .prepare = change_wish,
                                       .data = g_memdup2(order, sizeof *order),
                                       .free_data = free_wish_order});
}

void ldg_ask_for_wish(LdgSession *session, LdgIds characters, const LdgSetting *setting,
                      const LdgSettingValue *value, const char *name)
{
    WishOrder order = {.characters = copy_ids(characters),
                       .setting = *setting,
                       .value = value ? *value : (LdgSettingValue){.text = NULL},
                       .resets = value == NULL};
    order.setting.key = g_strdup(setting->key);
    ask_with(session, &order, LDG_TWEAK_GENERATE, name);
}

void ldg_ask_for_markers(LdgSession *session, LdgIds characters, LdgReferenceList list,
                         LdgIds markers, const char *name)
{
    WishOrder order = {
        .characters = copy_ids(characters), .list = list, .markers = copy_ids(markers)};
    ask_with(session, &order, LDG_TWEAK_REPAIR, name);
}
