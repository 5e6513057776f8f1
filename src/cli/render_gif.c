#include "render_gif.h"

#include "choice.h"
#include "meter.h"
#include "recording.h"

/* Each such frame is stored whole. At this rate they are equally long, so the view slides evenly.
 */
#define FOLLOWING_RATE 20

void ldg_gif_options_clear(LdgGifOptions *options)
{
    g_free(options->character);
    g_free(options->ticks);
    g_free(options->size);
    g_free(options->rate);
}

bool ldg_gif_options_are_given(const LdgGifOptions *options)
{
    return options->character || options->ticks || options->size || options->rate ||
           options->follows || options->has_others;
}

static bool parse_count(const char *text, int most, int *count)
{
    gint64 number = 0;
    bool is_sound = g_ascii_string_to_signed(text, 10, 1, most, &number, NULL);
    *count = (int)number;
    return is_sound;
}

static bool parse_size(const char *text, LdgRecordingRequest *request)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX,", 2);
    return g_strv_length(sides) == 2 &&
           parse_count(sides[0], LDG_RECORDING_MAX_SIDE, &request->width) &&
           parse_count(sides[1], LDG_RECORDING_MAX_SIDE, &request->height);
}

bool ldg_gif_options_parse(const LdgCommand *command, const LdgGifOptions *options,
                           LdgRecordingRequest *request)
{
    int ticks = 0;
    if (options->follows)
        request->rate = FOLLOWING_RATE;
    if (options->ticks && !parse_count(options->ticks, LDG_RECORDING_MAX_TICKS, &ticks))
        ldg_command_misuse(command, _("--ticks takes a whole number from 1 to %d; not \"%s\""),
                           LDG_RECORDING_MAX_TICKS, options->ticks);
    else if (options->rate && !parse_count(options->rate, LDG_RECORDING_MAX_RATE, &request->rate))
        ldg_command_misuse(command, _("--fps takes a whole number from 1 to %d; not \"%s\""),
                           LDG_RECORDING_MAX_RATE, options->rate);
    else if (options->size && !parse_size(options->size, request))
        ldg_command_misuse(command,
                           _("--size takes WxH, such as 640x360, up to %d on a side; not \"%s\""),
                           LDG_RECORDING_MAX_SIDE, options->size);
    else if (options->follows && request->framing == LDG_FRAMING_REGION)
        ldg_command_misuse(command, _("give --follow or --region, and not both"));
    else if (options->size && !options->follows && request->scale > 0)
        ldg_command_misuse(command, _("without --follow, give --size or --scale, and not both"));
    else {
        request->ticks = ticks;
        request->has_others = options->has_others;
        if (options->follows)
            request->framing = LDG_FRAMING_FOLLOW;
        else if (ticks > 0 && !options->character)
            request->framing = LDG_FRAMING_REGION;
        return true;
    }
    return false;
}

static const LdgCharacter *find_character(const LdgLevel *level, LdgId id)
{
    const LdgCharacter *character = ldg_level_contents(level)->characters;
    while (character->id != id)
        character++;
    return character;
}

static bool record(const LdgStoryboard *storyboard, const char *path, const char *folder,
                   const char *out, GError **error)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(folder);
    g_auto(GStrv) warnings = ldg_pictures_load_all(pictures, ldg_level_contents(storyboard->level));
    ldg_command_warn(path, warnings);
    LdgMeter meter;
    ldg_meter_start(&meter);
    bool is_saved = ldg_record_gif(storyboard, pictures, out, &meter.progress, error);
    ldg_meter_stop(&meter);
    return is_saved;
}

LdgStatus ldg_render_gif(const LdgDocument *document, const LdgLevel *level, const char *path,
                         const LdgGifOptions *options, LdgRecordingRequest request, const char *out)
{
    g_autoptr(GError) error = NULL;
    if (options->character || options->follows || request.ticks == 0) {
        const LdgItem *item =
            ldg_choose_item(document, LDG_ITEM_CHARACTER, options->character, &error);
        if (!item)
            return ldg_command_fail(path, error);
        request.character = find_character(level, item->id);
        if (!ldg_recording_check_character(level, &request, &error)) {
            if (request.ticks == 0 && request.character->track_ticks == 0)
                ldg_command_advise(&error, _("run \"ledgework patrol\", or give --ticks"));
            return ldg_character_fail(path, item, &error);
        }
    }
    LdgStoryboard storyboard;
    if (!ldg_storyboard_plan(level, &request, &storyboard, &error))
        return ldg_command_fail(out, error);
    return record(&storyboard, path, document->folder, out, &error) ? LDG_STATUS_OK
                                                                    : ldg_command_fail(NULL, error);
}
