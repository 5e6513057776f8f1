/* The part of `ledgework render` that records a GIF. */
#ifndef LDG_RENDER_GIF_H
#define LDG_RENDER_GIF_H

#include "command.h"
#include "storyboard.h"

/* The options that only a GIF has, as they were typed. Each may be NULL. */
typedef struct {
    char *character, *ticks, *size, *rate;
    gboolean follows, has_others;
} LdgGifOptions;

void ldg_gif_options_clear(LdgGifOptions *options);
bool ldg_gif_options_are_given(const LdgGifOptions *options);

/* Sets those parts of `request`, whose framing is LDG_FRAMING_REGION only if a region was given. On
 * bad usage, says what is wrong and returns false. */
bool ldg_gif_options_parse(const LdgCommand *command, const LdgGifOptions *options,
                           LdgRecordingRequest *request);

/* `level` is the document's, which was read from `path`. */
LdgStatus ldg_render_gif(const LdgDocument *document, const LdgLevel *level, const char *path,
                         const LdgGifOptions *options, LdgRecordingRequest request,
                         const char *out);

#endif
