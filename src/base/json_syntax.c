#include "json_syntax.h"

#include "messages.h"

#include <string.h>

/* The messages spell these out. */
G_STATIC_ASSERT(LDG_MAX_JSON_DEPTH == 100 && LDG_MAX_JSON_VALUES == 32000000);

typedef struct {
    const char *text, *at, *end;
    int depth, value_count;
    GArray *starts;
    LdgJsonFault *fault;
} Scanner;

static bool fail_at(const Scanner *scanner, const char *place, const char *cause)
{
    *scanner->fault = (LdgJsonFault){(size_t)(place - scanner->text), cause};
    return false;
}

/* 0 at the end, which cannot be mistaken, since valid text has none. */
static char peek(const Scanner *scanner)
{
    return (char)(scanner->at < scanner->end ? *scanner->at : 0);
}

static bool take(Scanner *scanner, char letter)
{
    bool found = peek(scanner) == letter;
    scanner->at += found;
    return found;
}

static bool take_word(Scanner *scanner, const char *word)
{
    size_t length = strlen(word);
    bool found =
        (size_t)(scanner->end - scanner->at) >= length && !memcmp(scanner->at, word, length);
    scanner->at += found ? length : 0;
    return found;
}

static void skip_spaces(Scanner *scanner)
{
    while (take(scanner, ' ') || take(scanner, '\n') || take(scanner, '\r') || take(scanner, '\t'))
        continue;
}

/* What lies here is not what was `expected`. The usual slips get words of their own. */
static bool fail_here(const Scanner *scanner, const char *expected)
{
    const char *cause = expected;
    gunichar letter = peek(scanner) ? g_utf8_get_char(scanner->at) : 0;
    if (!letter)
        cause = _("the text ends too soon");
    else if (letter == '/' || letter == '#')
        cause = _("JSON has no comments");
    else if (letter == '\'' || g_unichar_type(letter) == G_UNICODE_INITIAL_PUNCTUATION)
        cause = _("JSON needs straight double quotes");
    else if (!g_unichar_isgraph(letter) || g_unichar_isspace(letter))
        cause = _("an invisible character, such as a no-break space, lies here");
    return fail_at(scanner, scanner->at, cause);
}

static bool take_digits(Scanner *scanner)
{
    const char *start = scanner->at;
    while (g_ascii_isdigit(peek(scanner)))
        scanner->at++;
    return scanner->at > start;
}

static bool scan_number(Scanner *scanner)
{
    const char *start = scanner->at;
    take(scanner, '-');
    bool sound = take(scanner, '0') ? !take_digits(scanner) : take_digits(scanner);
    if (sound && take(scanner, '.'))
        sound = take_digits(scanner);
    if (sound && (take(scanner, 'e') || take(scanner, 'E'))) {
        if (!take(scanner, '+'))
            take(scanner, '-');
        sound = take_digits(scanner);
    }
    if (!sound)
        return fail_at(scanner, start, _("expected a number such as 12, -0.5 or 1e3"));
    if (scanner->at - start > LDG_MAX_JSON_NUMBER_LENGTH)
        return fail_at(scanner, start, _("the number has too many digits"));
    return true;
}

/* The four digits of a \u escape, or -1. */
static int take_code_unit(Scanner *scanner)
{
    int unit = 0;
    for (int i = 0; i < 4; i++, scanner->at++) {
        if (!g_ascii_isxdigit(peek(scanner)))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(*scanner->at);
    }
    return unit;
}

static bool scan_escape(Scanner *scanner)
{
    const char *start = scanner->at++;
    if (peek(scanner) && strchr("\"\\/bfnrt", *scanner->at)) {
        scanner->at++;
        return true;
    }
    int unit = take(scanner, 'u') ? take_code_unit(scanner) : -1;
    if (unit < 0)
        return fail_at(scanner, start, _("unknown escape; a backslash is written \\\\"));
    if (unit == 0)
        return fail_at(scanner, start, _("a string cannot hold \\u0000"));
    bool is_surrogate = (unit & 0xf800) == 0xd800;
    if (is_surrogate && !(unit < 0xdc00 && take_word(scanner, "\\u") &&
                          (take_code_unit(scanner) & 0xfc00) == 0xdc00))
        return fail_at(scanner, start, _("the escape is only half of a surrogate pair"));
    return true;
}

static bool scan_string(Scanner *scanner)
{
    const char *start = scanner->at++;
    while (!take(scanner, '"')) {
        char letter = peek(scanner);
        if (!letter || letter == '\n' || letter == '\r')
            return fail_at(scanner, start, _("the string has no closing quote on its line"));
        if ((unsigned char)letter < ' ')
            return fail_at(scanner, scanner->at, _("a tab or control character needs an escape"));
        if (letter != '\\')
            scanner->at++;
        else if (!scan_escape(scanner))
            return false;
    }
    return true;
}

static bool scan_key(Scanner *scanner)
{
    if (peek(scanner) != '"')
        return fail_here(scanner, _("expected a key in double quotes"));
    if (!scan_string(scanner))
        return false;
    skip_spaces(scanner);
    return take(scanner, ':') || fail_here(scanner, _("expected a colon after the key"));
}

static bool scan_value(Scanner *scanner);

static bool scan_members(Scanner *scanner, char closer)
{
    skip_spaces(scanner);
    if (take(scanner, closer))
        return true;
    for (;;) {
        if ((closer == '}' && !scan_key(scanner)) || !scan_value(scanner))
            return false;
        skip_spaces(scanner);
        if (take(scanner, closer))
            return true;
        const char *comma = scanner->at;
        if (!take(scanner, ','))
            return fail_here(scanner, closer == '}' ? _("expected a comma or }")
                                                    : _("expected a comma or ]"));
        skip_spaces(scanner);
        if (peek(scanner) == closer)
            return fail_at(scanner, comma, _("JSON has no comma after the last entry"));
    }
}

static bool scan_container(Scanner *scanner, char closer)
{
    if (++scanner->depth > LDG_MAX_JSON_DEPTH)
        return fail_at(scanner, scanner->at, _("the nesting is deeper than the limit of 100"));
    scanner->at++;
    bool sound = scan_members(scanner, closer);
    scanner->depth--;
    return sound;
}

static bool scan_value(Scanner *scanner)
{
    skip_spaces(scanner);
    if (++scanner->value_count > LDG_MAX_JSON_VALUES)
        return fail_at(scanner, scanner->at,
                       _("there are more values than the limit of 32,000,000"));
    int start = (int)(scanner->at - scanner->text);
    if (scanner->starts)
        g_array_append_val(scanner->starts, start);

    char letter = peek(scanner);
    if (letter == '{' || letter == '[')
        return scan_container(scanner, letter == '{' ? '}' : ']');
    if (letter == '"')
        return scan_string(scanner);
    if (letter == '-' || letter == '+' || letter == '.' || g_ascii_isdigit(letter))
        return scan_number(scanner);
    return take_word(scanner, "true") || take_word(scanner, "false") ||
           take_word(scanner, "null") ||
           fail_here(scanner,
                     _("expected a number, a string, a list, an object, true, false or null"));
}

static bool scan_text(Scanner *scanner)
{
    skip_spaces(scanner);
    if (!peek(scanner))
        return fail_at(scanner, scanner->text, _("the file is empty"));
    if (!scan_value(scanner))
        return false;
    skip_spaces(scanner);
    return !peek(scanner) || fail_here(scanner, _("there is more text after the end"));
}

/* Moves the blame to the first of a merge's markers, if there is one. */
static void blame_conflict(Scanner *scanner)
{
    for (scanner->at = scanner->text; scanner->at < scanner->end; scanner->at++) {
        const char *line = scanner->at;
        if (line > scanner->text && line[-1] != '\n')
            continue;
        if (take_word(scanner, "<<<<<<<") || take_word(scanner, "|||||||") ||
            take_word(scanner, "=======") || take_word(scanner, ">>>>>>>")) {
            fail_at(scanner, line, _("a merge conflict is not resolved here"));
            return;
        }
    }
}

bool ldg_json_check_syntax(const char *text, size_t size, GArray *starts, LdgJsonFault *fault)
{
    Scanner scanner = {text, text, text + size, 0, 0, starts, fault};
    const char *invalid = NULL;
    if (!g_utf8_validate_len(text, size, &invalid))
        return fail_at(&scanner, invalid, _("this is not UTF-8 text; save the file as UTF-8"));
    if (scan_text(&scanner))
        return true;
    blame_conflict(&scanner);
    return false;
}
