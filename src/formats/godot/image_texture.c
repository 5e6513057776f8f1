#include "image_texture.h"

#include "messages.h"
#include "parcel_pictures.h"

#include <errno.h>
#include <zlib.h>

#define FLAG_REPEAT 2
#define FLAG_FILTER 4
#define COMPRESSION_DEFLATE 1
#define RESERVED_WORDS 16

/* The tags of values. */
enum {
    BOOL = 2,
    INT = 3,
    STRING = 5,
    OBJECT = 24,
    DICTIONARY = 26,
    BYTES = 31
};
#define OBJECT_INTERNAL 2

/* The names of properties are numbers into this table. */
enum {
    NAME_DATA,
    NAME_FLAGS,
    NAME_IMAGE,
    NAME_COUNT
};
static const char *const names[NAME_COUNT] = {"data", "flags", "image"};

static void put_word(GByteArray *out, guint32 word)
{
    word = GUINT32_TO_LE(word);
    g_byte_array_append(out, (const guint8 *)&word, sizeof word);
}

static void put_tagged(GByteArray *out, guint32 tag, guint32 word)
{
    put_word(out, tag);
    put_word(out, word);
}

static void put_text(GByteArray *out, const char *text)
{
    guint size = (guint)strlen(text) + 1;
    put_word(out, size);
    g_byte_array_append(out, (const guint8 *)text, size);
}

static void put_string(GByteArray *out, const char *text)
{
    put_word(out, STRING);
    put_text(out, text);
}

/* An entry of the table of resources. Gives where its offset is, for begin_resource(). */
static guint put_entry(GByteArray *out, const char *path)
{
    put_text(out, path);
    put_tagged(out, 0, 0);
    return out->len - 2 * (guint)sizeof(guint32);
}

static void begin_resource(GByteArray *out, guint entry, const char *type, guint32 property_count)
{
    guint32 offset = GUINT32_TO_LE(out->len);
    memcpy(out->data + entry, &offset, sizeof offset);
    put_text(out, type);
    put_word(out, property_count);
}

static void put_head(GByteArray *out)
{
    /* Little-endian, 32-bit floats, the engine's version, and the form's. */
    static const guint32 words[] = {0, 0, 3, 2, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        put_word(out, words[i]);
    put_text(out, "ImageTexture");
    for (int i = 0; i < RESERVED_WORDS; i++)
        put_word(out, 0);
    put_word(out, NAME_COUNT);
    for (int i = 0; i < NAME_COUNT; i++)
        put_text(out, names[i]);
    put_word(out, 0); /* external resources */
}

static void put_image_data(GByteArray *out, GdkPixbuf *picture)
{
    guint32 width = (guint32)gdk_pixbuf_get_width(picture);
    guint32 height = (guint32)gdk_pixbuf_get_height(picture);
    put_tagged(out, DICTIONARY, 5);
    put_string(out, "width");
    put_tagged(out, INT, width);
    put_string(out, "height");
    put_tagged(out, INT, height);
    put_string(out, "format");
    put_string(out, "RGBA8");
    put_string(out, "mipmaps");
    put_tagged(out, BOOL, false);
    put_string(out, "data");
    put_tagged(out, BYTES, 4 * width * height);
    const guint8 *row = gdk_pixbuf_read_pixels(picture);
    for (guint32 y = 0; y < height; y++, row += gdk_pixbuf_get_rowstride(picture))
        g_byte_array_append(out, row, 4 * width);
}

static GByteArray *write_resource(GdkPixbuf *picture, guint32 flags)
{
    GByteArray *out = g_byte_array_new();
    put_head(out);
    put_word(out, 2);
    guint image = put_entry(out, "local://1"), texture = put_entry(out, "local://2");
    begin_resource(out, image, "Image", 1);
    put_word(out, NAME_DATA);
    put_image_data(out, picture);
    begin_resource(out, texture, "ImageTexture", 2);
    put_word(out, NAME_FLAGS);
    put_tagged(out, INT, flags);
    put_word(out, NAME_IMAGE);
    put_word(out, OBJECT);
    put_tagged(out, OBJECT_INTERNAL, 1);
    return g_byte_array_append(out, (const guint8 *)"RSRC", 4);
}

/* As one block. */
static GBytes *pack(const GByteArray *plain, GError **error)
{
    uLongf size = compressBound(plain->len);
    g_autofree guint8 *packed = g_malloc(size);
    if (compress(packed, &size, plain->data, plain->len) != Z_OK) {
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_INPUT, g_strerror(ENOMEM));
        return NULL;
    }
    GByteArray *out = g_byte_array_append(g_byte_array_new(), (const guint8 *)"RSCC", 4);
    put_word(out, COMPRESSION_DEFLATE);
    put_word(out, plain->len + 1);
    put_word(out, plain->len);
    put_word(out, (guint32)size);
    g_byte_array_append(out, packed, (guint)size);
    return g_byte_array_free_to_bytes(g_byte_array_append(out, (const guint8 *)"RSCC", 4));
}

GBytes *ldg_encode_image_texture(GBytes *file, bool repeats, LdgFilter filter, GError **error)
{
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(file);
    g_autoptr(GdkPixbuf) read = gdk_pixbuf_new_from_stream(stream, NULL, error);
    if (!read)
        return NULL;
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_add_alpha(read, FALSE, 0, 0, 0);
    ldg_bleed_colors(picture);
    g_autoptr(GByteArray) plain = write_resource(
        picture, (repeats ? FLAG_REPEAT : 0) | (filter == LDG_FILTER_SMOOTH ? FLAG_FILTER : 0));
    return pack(plain, error);
}
