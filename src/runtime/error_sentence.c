#include "ledgework_load.h"

#include <stdio.h>

/* Drops the last character of a text that was cut at `end`, unless it is ASCII and so is whole. */
static void drop_last_character(char *text, size_t end)
{
    while (end > 0 && ((uint8_t)text[end - 1] & 0xc0) == 0x80)
        end--;
    if (end > 0 && (uint8_t)text[end - 1] >= 0xc0)
        text[end - 1] = '\0';
}

const char *ldg_error_sentence(const LdgError *error, const char *name, char *text, size_t size)
{
    if (!text || size == 0)
        return "";
    int length = !error || error->kind == LDG_ERROR_NONE
                     ? snprintf(text, size, "There is no error.")
                     : snprintf(text, size, "Cannot load %s: %s%s%s.", name ? name : "the level",
                                error->place, *error->place ? ": " : "", error->cause);
    if ((size_t)length >= size)
        drop_last_character(text, size - 1);
    return text;
}
