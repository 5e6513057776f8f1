#include "storyboard.h"

#include "messages.h"
#include "wording.h"

#include <math.h>

#define FURTHEST_TICK ((int64_t)1 << 52)
#define STILL_WIDTH 960
#define FOLLOWING_WIDTH 480 /* less, since each of its frames is stored whole */
#define BODIES_IN_VIEW 4.5  /* one above the other, in a view that follows */
#define MOST_CHOSEN_SCALE 4
#define GLIDE_TICKS 30 /* a view that follows looks so far ahead and back */
#define MOST_LAG 0.3   /* of the view's size, from its middle to the character's */

LdgRecordingRequest ldg_default_recording_request(void)
{
    return (LdgRecordingRequest){.rate = LDG_RECORDING_MAX_RATE, .framing = LDG_FRAMING_ROUTE};
}

static LdgVector find_middle(const LdgLevel *level, const LdgCharacter *character, int64_t tick)
{
    LdgPoint feet = ldg_character_frame(level, character, tick).position;
    return (LdgVector){ldg_in_pixels(feet.x),
                       ldg_in_pixels(feet.y) - ldg_in_pixels(character->movement.height) / 2};
}

/* With room for art that is larger than the body, and for the ground under it. */
static LdgArea frame_route(const LdgStoryboard *board, const LdgCharacter *character)
{
    double room = 1.5 * ldg_in_pixels(MAX(character->movement.width, character->movement.height));
    LdgArea area = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (int64_t i = 0; i < MIN(board->ticks, MAX(character->track_ticks, 1)); i++) {
        LdgVector at = find_middle(board->level, character, board->request.first_tick + i);
        area = (LdgArea){fmin(area.left, floor(at.x - room)), fmin(area.top, floor(at.y - room)),
                         fmax(area.right, ceil(at.x + room)), fmax(area.bottom, ceil(at.y + room))};
    }
    return area;
}

/* Pixel art is enlarged only by whole numbers. */
static double choose_scale(const LdgLevel *level, double scale)
{
    bool is_pixel_art = ldg_level_contents(level)->filter == LDG_FILTER_NEAREST;
    return is_pixel_art && scale > 1 ? floor(scale) : scale;
}

static bool set_size(LdgStoryboard *board, double width, double height, GError **error)
{
    if (!(fmax(width, height) <= LDG_RECORDING_MAX_SIDE))
        return ldg_refuse(error,
                          _("it would have %.0f by %.0f pixels, and the limit is %d on a side"),
                          width, height, LDG_RECORDING_MAX_SIDE);
    board->width = (int)fmax(width, 1);
    board->height = (int)fmax(height, 1);
    double megapixels = width * height * board->frame_count / 1e6;
    return megapixels <= LDG_RECORDING_MAX_MEGAPIXELS ||
           ldg_refuse(error,
                      _("its frames would have %.0f million pixels in all, and the limit is %d "
                        "million; make it smaller or shorter"),
                      megapixels, LDG_RECORDING_MAX_MEGAPIXELS);
}

static bool plan_still_view(LdgStoryboard *board, GError **error)
{
    const LdgRecordingRequest *request = &board->request;
    LdgArea area = request->framing == LDG_FRAMING_ROUTE ? frame_route(board, request->character)
                                                         : request->region;
    double across = area.right - area.left, down = area.bottom - area.top;
    double fit = fmin(request->width / across, request->height / down);
    if (request->framing == LDG_FRAMING_ROUTE)
        fit = fmin(fit, MOST_CHOSEN_SCALE);
    board->origin = (LdgVector){area.left, area.top};
    board->scale = request->scale > 0 ? request->scale : choose_scale(board->level, fit);
    return set_size(board, round(across * board->scale), round(down * board->scale), error);
}

static bool plan_following(LdgStoryboard *board, GError **error)
{
    const LdgRecordingRequest *request = &board->request;
    double body =
        ldg_in_pixels(MAX(request->character->movement.height, request->character->movement.width));
    double fit = MIN(request->width, request->height) / (BODIES_IN_VIEW * body);
    board->scale = request->scale > 0 ? request->scale : choose_scale(board->level, fit);
    return set_size(board, request->width, request->height, error);
}

bool ldg_recording_check_character(const LdgLevel *level, const LdgRecordingRequest *request,
                                   GError **error)
{
    const LdgCharacter *character = request->character;
    if (character && !ldg_level_contents(level)->layers[character->layer].visible)
        return ldg_refuse(error, _("its layer is hidden"));
    if (request->ticks > 0 || (character && character->track_ticks > 0))
        return true;
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, _("it has no lap that plays"));
    return false;
}

bool ldg_storyboard_plan(const LdgLevel *level, const LdgRecordingRequest *request,
                         LdgStoryboard *storyboard, GError **error)
{
    if (!ldg_recording_check_character(level, request, error))
        return false;
    int64_t ticks = request->ticks > 0 ? request->ticks : request->character->track_ticks;
    if (ticks > LDG_RECORDING_MAX_TICKS)
        return ldg_refuse(error, _("it would last %.0f seconds, and the limit is %d"),
                          ceil((double)ticks / LDG_TICKS_PER_SECOND),
                          LDG_RECORDING_MAX_TICKS / LDG_TICKS_PER_SECOND);
    if (request->first_tick > FURTHEST_TICK || request->first_tick < -FURTHEST_TICK)
        return ldg_refuse(error, _("its first tick is too far from 0"));

    *storyboard = (LdgStoryboard){
        .frame_count = (int)MAX(ticks * request->rate / LDG_TICKS_PER_SECOND, 1),
        .request = *request,
        .ticks = ticks,
        .level = level,
    };
    bool follows = request->framing == LDG_FRAMING_FOLLOW;
    if (request->width == 0) {
        storyboard->request.width = follows ? FOLLOWING_WIDTH : STILL_WIDTH;
        storyboard->request.height = storyboard->request.width * 9 / 16;
    }
    return follows ? plan_following(storyboard, error) : plan_still_view(storyboard, error);
}

/* On whole pixels of the picture, so that the scenery slides and does not shimmer. */
static double place_view(double middle, double wanted, int size, double scale)
{
    double slack = MOST_LAG * size / scale;
    return round(CLAMP(wanted, middle - slack, middle + slack) * scale - size / 2.0) / scale;
}

/* It depends on the tick alone, so it comes round with the lap. */
static LdgVector follow(const LdgStoryboard *board, int64_t tick)
{
    LdgVector middle = find_middle(board->level, board->request.character, tick), wanted = middle;
    for (int i = 1 - GLIDE_TICKS; i < GLIDE_TICKS; i++) {
        LdgVector at = find_middle(board->level, board->request.character, tick + i);
        double weight = (double)(GLIDE_TICKS - ABS(i)) / (GLIDE_TICKS * GLIDE_TICKS);
        wanted.x += (at.x - middle.x) * weight;
        wanted.y += (at.y - middle.y) * weight;
    }
    return (LdgVector){place_view(middle.x, wanted.x, board->width, board->scale),
                       place_view(middle.y, wanted.y, board->height, board->scale)};
}

/* The frames are spread over the ticks, so that the last is no shorter than the others. */
static int64_t ticks_before(const LdgStoryboard *board, int index)
{
    return board->ticks * index / board->frame_count;
}

static int hundredths_before(const LdgStoryboard *board, int index)
{
    return (int)((ticks_before(board, index) * 100 + LDG_TICKS_PER_SECOND / 2) /
                 LDG_TICKS_PER_SECOND);
}

LdgStoryFrame ldg_storyboard_frame(const LdgStoryboard *storyboard, int index)
{
    int64_t tick = storyboard->request.first_tick + ticks_before(storyboard, index);
    bool follows = storyboard->request.framing == LDG_FRAMING_FOLLOW;
    return (LdgStoryFrame){
        .tick = tick,
        .view = {follows ? follow(storyboard, tick) : storyboard->origin, storyboard->scale},
        .hundredths =
            hundredths_before(storyboard, index + 1) - hundredths_before(storyboard, index),
    };
}
