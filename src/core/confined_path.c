#include "confined_path.h"

#include <string.h>

/* In any letter case. `word` is in capitals. */
static bool spells(const char *text, size_t length, const char *word)
{
    for (size_t i = 0; i < length; i++)
        if (!word[i] ||
            (text[i] >= 'a' && text[i] <= 'z' ? text[i] - 'a' + 'A' : text[i]) != word[i])
            return false;
    return !word[length];
}

/* A digit, or a superscript 1, 2 or 3. */
static bool is_port_number(const char *text, size_t length)
{
    if (length == 1)
        return *text >= '0' && *text <= '9';
    return length == 2 && text[0] == '\xc2' && strchr("\xb9\xb2\xb3", text[1]);
}

/* Windows finds these in every folder, whatever ending follows. */
static bool names_a_device(const char *name)
{
    static const char devices[][8] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$", "CLOCK$"};
    size_t length = strcspn(name, "./");
    while (length > 0 && name[length - 1] == ' ')
        length--;
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++)
        if (spells(name, length, devices[i]))
            return true;
    return length > 3 && (spells(name, 3, "COM") || spells(name, 3, "LPT")) &&
           is_port_number(name + 3, length - 3);
}

/* "..", and what Windows may make it by dropping dots and spaces. */
static bool may_name_the_parent(const char *name)
{
    size_t length = strcspn(name, "/");
    return length > 1 && strspn(name, ". ") == length;
}

bool ldg_path_is_confined(const char *path)
{
    for (const char *at = path; *at; at++) {
        bool starts_a_name = at == path || at[-1] == '/';
        if ((unsigned char)*at < ' ' || *at == '\\' || *at == ':' ||
            (starts_a_name && (may_name_the_parent(at) || names_a_device(at))))
            return false;
    }
    return *path != '/';
}
