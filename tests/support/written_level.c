#include "written_level.h"

#include "text_form.h"

#include <string.h>

G_GNUC_PRINTF(1, 0) static char *make_text(const char *format, va_list arguments)
{
    g_autofree char *keys = g_strdup_vprintf(format, arguments);
    return g_strdelimit(g_strdup_printf("{'format': 'ledgework-level', 'version': 1, %s}", keys), "'", '"');
}

char *test_level_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = make_text(format, arguments);
    va_end(arguments);
    return text;
}

LdgDocument *test_parse_level(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = make_text(format, arguments);
    va_end(arguments);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_document_parse(bytes, "test", "/", &error);
    g_assert_no_error(error);
    return document;
}
