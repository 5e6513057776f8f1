#include "json_text.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT_CHARACTER 0xfffd
#define MOST_DIGITS 64         /* that count. Any more are taken for zeros */
#define MOST_EXPONENT 10000000 /* past any that the digits of a text could make up for */

/* 16 for what is no hexadecimal digit. */
static uint32_t digit_of(char letter)
{
    uint32_t digit = (uint32_t)(letter - '0'), further = (uint32_t)((letter | 0x20) - 'a');
    return digit < 10 ? digit : further < 6 ? 10 + further : 16;
}

bool ldg_parse_hexadecimal(const char *text, uint64_t *number)
{
    for (*number = 0; digit_of(*text) < 16 && *number >> 60 == 0; text++)
        *number = *number << 4 | digit_of(*text);
    return *text == '\0';
}

/* Of a \uXXXX at `text`; otherwise 0. */
static uint32_t read_code(const char *text)
{
    if (text[0] != '\\' || text[1] != 'u')
        return 0;
    uint32_t code = 0;
    for (int i = 2; i < 6; i++) {
        if (digit_of(text[i]) == 16)
            return 0;
        code = code << 4 | digit_of(text[i]);
    }
    return code;
}

static char *write_utf8(char *out, uint32_t code)
{
    int rest = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(rest ? 0xff80U >> rest | code >> 6 * rest : code);
    while (rest-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * rest & 0x3f));
    return out;
}

const char *ldg_unescape(const char *text, char **out)
{
    static const char letters[] = "bfnrt", controls[] = "\b\f\n\r\t";
    char *at = *out;
    while (*text && *text != '"') {
        uint32_t code = read_code(text);
        if (code) {
            text += 6;
            uint32_t low = read_code(text);
            if (code >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
                code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
                text += 6;
            }
            at = write_utf8(at, code >> 11 == 0xd800 >> 11 ? REPLACEMENT_CHARACTER : code);
        } else if (text[0] == '\\' && text[1]) {
            const char *letter = strchr(letters, text[1]);
            *at++ = *(letter ? &controls[letter - letters] : &text[1]);
            text += 2;
        } else {
            *at++ = *text++;
        }
    }
    *out = at;
    return text;
}

const char *ldg_skip_value(const char *text)
{
    bool is_quoted = false;
    for (size_t depth = 0; *text; text++) {
        if (*text == '"')
            is_quoted = !is_quoted;
        else if (is_quoted)
            text += text[0] == '\\' && text[1];
        else if (depth == 0 && strchr(",]} \t\r\n", *text))
            break;
        else if (*text == '[' || *text == '{')
            depth++;
        else if (*text == ']' || *text == '}')
            depth--;
    }
    return text;
}

/* A whole number and a power of ten. With no decimal mark, it reads the same in every locale. */
typedef struct {
    char digits[MOST_DIGITS + sizeof "e-2147483648"];
    int count, exponent;
} Decimal;

static const char *scan_digits(const char *text, Decimal *decimal, bool is_fraction)
{
    for (; digit_of(*text) < 10; text++) {
        decimal->exponent += (decimal->count == MOST_DIGITS) - is_fraction;
        if (decimal->count < MOST_DIGITS && (decimal->count > 0 || *text != '0'))
            decimal->digits[decimal->count++] = *text;
    }
    return text;
}

static const char *scan_exponent(const char *text, Decimal *decimal)
{
    int sign = *text == '-' ? -1 : 1, size = 0;
    for (text += *text == '-' || *text == '+'; digit_of(*text) < 10; text++)
        size = size < MOST_EXPONENT ? size * 10 + (*text - '0') : size;
    decimal->exponent += sign * size;
    return text;
}

/* While both parts are exact as doubles, their quotient is the nearest one. */
static double to_double(Decimal *decimal)
{
    if (decimal->count > DBL_DIG || decimal->exponent > 0 || decimal->exponent < -DBL_DIG) {
        snprintf(decimal->digits + decimal->count, sizeof decimal->digits - MOST_DIGITS, "e%d",
                 decimal->exponent);
        return strtod(decimal->digits, NULL);
    }
    double whole = 0, divisor = 1;
    for (int i = 0; i < decimal->count; i++)
        whole = whole * 10 + (decimal->digits[i] - '0');
    for (int i = 0; i > decimal->exponent; i--)
        divisor *= 10;
    return whole / divisor;
}

const char *ldg_scan_number(const char *text, double *number)
{
    Decimal decimal;
    decimal.count = decimal.exponent = 0;
    bool is_negative = *text == '-';
    if (digit_of(text[is_negative]) >= 10)
        return NULL;
    text = scan_digits(text + is_negative, &decimal, false);
    if (*text == '.')
        text = scan_digits(text + 1, &decimal, true);
    if (*text == 'e' || *text == 'E')
        text = scan_exponent(text + 1, &decimal);
    if (!number && decimal.count + decimal.exponent <= DBL_MAX_10_EXP)
        return text;
    double size = to_double(&decimal);
    if (number)
        *number = is_negative ? -size : size;
    return size <= DBL_MAX ? text : NULL;
}
