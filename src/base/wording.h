/* Parts of the messages about a file's faults. */
#ifndef LDG_WORDING_H
#define LDG_WORDING_H

#include <glib.h>
#include <stdbool.h>

/* Sets LDG_PROBLEM_INPUT. Returns false, to end the caller with. */
bool ldg_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Users' UTF-8 text as a terminal can show it: on one line, with control characters escaped. */
char *ldg_printable(const char *text);

/* The same, cut short if it is long. */
char *ldg_excerpt(const char *text);

/* How many digits it has, or 0 if it has anything else. */
size_t ldg_count_hex_digits(const char *text);

/* Finds what a word was meant to be. Start from {.word = ...}, and offer it each known word. */
typedef struct {
    const char *word;
    const char *nearest; /* NULL until one is offered */
    size_t distance;     /* in letters added, dropped, changed or swapped */
} LdgGuess;

void ldg_guess_offer(LdgGuess *guess, const char *known);

/* Whether the word looks like a slip for the nearest one. */
bool ldg_guess_is_close(const LdgGuess *guess);

/* Such as `unknown clip "wlak"; did you mean "walk"?`. `what` is translated, and begins it. */
char *ldg_guess_dup_complaint(const LdgGuess *guess, const char *what);

#endif
