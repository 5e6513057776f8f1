#include "wording.h"

#include "messages.h"

#include <string.h>

#define LONGEST 64 /* letters of a word that are shown, and bytes that are compared */

bool ldg_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(LDG_PROBLEM, LDG_PROBLEM_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

char *ldg_printable(const char *text)
{
    GString *shown = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if (!g_unichar_iscntrl(letter))
            g_string_append_unichar(shown, letter);
        else
            g_string_append_printf(shown, "\\u%04x", letter);
    }
    return g_string_free(shown, FALSE);
}

char *ldg_excerpt(const char *text)
{
    if (g_utf8_strlen(text, -1) <= LONGEST)
        return ldg_printable(text);
    g_autofree char *start = g_utf8_substring(text, 0, LONGEST);
    g_autofree char *shown = ldg_printable(start);
    return g_strconcat(shown, "…", NULL);
}

size_t ldg_count_hex_digits(const char *text)
{
    size_t count = strspn(text, "0123456789abcdefABCDEF");
    return text[count] ? 0 : count;
}

/* Damerau and Levenshtein's, whatever the letter case. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = MIN(strlen(a), LONGEST), columns = MIN(strlen(b), LONGEST);
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                bool differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
                best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differs);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

void ldg_guess_offer(LdgGuess *guess, const char *known)
{
    size_t distance = edit_distance(guess->word, known);
    if (!guess->nearest || distance < guess->distance) {
        guess->nearest = known;
        guess->distance = distance;
    }
}

bool ldg_guess_is_close(const LdgGuess *guess)
{
    return guess->nearest && guess->distance <= (strlen(guess->word) + 2) / 3;
}

char *ldg_guess_dup_complaint(const LdgGuess *guess, const char *what)
{
    g_autofree char *word = ldg_excerpt(guess->word);
    if (!guess->nearest)
        return g_strdup_printf(_("%s \"%s\"; there are none"), what, word);
    g_autofree char *nearest = ldg_excerpt(guess->nearest);
    if (ldg_guess_is_close(guess))
        return g_strdup_printf(_("%s \"%s\"; did you mean \"%s\"?"), what, word, nearest);
    return g_strdup_printf(_("%s \"%s\"; the nearest known one is \"%s\""), what, word, nearest);
}
