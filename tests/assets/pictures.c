#include "pictures.h"

#include "scratch.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <zlib.h>

/* One colour all over, as 0xRRGGBBAA. */
static GBytes *encode(const char *type, int width, int height, LdgColor color)
{
    bool has_alpha = (color & 0xff) != 0xff;
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, has_alpha, 8, width, height);
    gdk_pixbuf_fill(pixbuf, color);
    char *bytes;
    gsize size;
    g_assert_true(gdk_pixbuf_save_to_buffer(pixbuf, &bytes, &size, type, NULL, NULL));
    return g_bytes_new_take(bytes, size);
}

static LdgPictures *pictures_with(const char *name, const void *bytes, gsize size)
{
    g_autofree char *folder = g_path_get_dirname(scratch_write(name, bytes, (gssize)size));
    return ldg_pictures_new(folder);
}

static LdgPictures *pictures_with_plain(const char *name, const char *type, LdgColor color)
{
    g_autoptr(GBytes) file = encode(type, 5, 3, color);
    return pictures_with(name, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

static const LdgTexture *get(LdgPictures *pictures, const char *path, LdgColor color_key)
{
    return ldg_pictures_get(pictures, &(LdgPicture){path, color_key}, false);
}

static void assert_warns(LdgPictures *pictures, const char *path, const char *cause)
{
    LdgContents contents = {.pictures = &(LdgPicture){path, 0}, .picture_count = 1};
    g_auto(GStrv) warnings = ldg_pictures_load_all(pictures, &contents);
    g_assert_cmpuint(g_strv_length(warnings), ==, 1);
    assert_contains(warnings[0], path);
    assert_contains(warnings[0], cause);
}

static void test_formats(void)
{
    const char *types[] = {"png", "bmp", "jpeg"};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autoptr(LdgPictures) pictures = pictures_with_plain("misnamed.gif", types[i], 0x808080ff);
        const LdgTexture *texture = get(pictures, "misnamed.gif", 0);
        g_assert_cmpint(texture->width, ==, 5);
        g_assert_cmpint(texture->height, ==, 3);
        g_assert_cmphex(texture->pixels[14], ==, 0xff808080);
    }
}

static void test_premultiplied(void)
{
    g_autoptr(LdgPictures) pictures = pictures_with_plain("a.png", "png", 0xff800080);
    g_assert_cmphex(get(pictures, "a.png", 0)->pixels[0], ==, 0x80804000);
}

static void test_color_key(void)
{
    g_autoptr(LdgPictures) pictures = pictures_with_plain("a.bmp", "bmp", 0x00ff00ff);
    g_assert_cmphex(get(pictures, "a.bmp", 0x00ff00ff)->pixels[0], ==, 0);
    g_assert_cmphex(get(pictures, "a.bmp", 0x00fe00ff)->pixels[0], ==, 0xff00ff00);
    g_assert_cmphex(get(pictures, "a.bmp", 0)->pixels[0], ==, 0xff00ff00);
}

static void test_drawing(void)
{
    const char *svg = "<svg xmlns='http://www.w3.org/2000/svg' width='10' height='5'>"
                      "<rect width='5' height='5' fill='red'/></svg>";
    g_autoptr(LdgPictures) pictures = pictures_with("a.svg", svg, strlen(svg));
    const LdgTexture *texture = get(pictures, "a.svg", 0);
    g_assert_cmpint(texture->width, ==, 40);
    g_assert_cmphex(texture->pixels[19], ==, 0xffff0000);
    g_assert_cmphex(texture->pixels[20], ==, 0);
}

static void test_halves(void)
{
    LdgTexture *texture = ldg_texture_new(600, 2);
    for (int i = 0; i < 1200; i++)
        texture->pixels[i] = i % 2 ? 0xffc8c8c8 : 0xff000000;
    g_assert_true(ldg_texture_add_halves(texture));
    const LdgTexture *last = texture;
    for (const LdgTexture *half = texture->half; half; last = half, half = half->half)
        for (int i = 0; i < half->width * half->height; i++)
            g_assert_cmphex(half->pixels[i], ==, 0xff646464);
    g_assert_cmpint(last->width * last->height, ==, 1);
    ldg_texture_free(texture);
}

static void test_missing(void)
{
    g_autoptr(LdgPictures) pictures = pictures_with("notes.png", "not a picture", 13);
    assert_warns(pictures, "gone.png", "No such file");
    assert_warns(pictures, "notes.png", "cannot show");

    LdgPicture gone = {"gone.png", 0};
    const LdgTexture *ground = ldg_pictures_get(pictures, &gone, true);
    const LdgTexture *frame = ldg_pictures_get(pictures, &gone, false);
    g_assert_cmphex(ground->pixels[0] >> 24, ==, 0xff);
    g_assert_cmphex(frame->pixels[frame->width / 2] >> 24, >, 0x80);
    g_assert_cmphex(frame->pixels[frame->width + frame->width / 2] >> 24, <, 0x20);
}

static void test_cut(void)
{
    g_autoptr(GBytes) file = encode("png", 40, 40, 0x336699ff);
    const gsize trailer = 24; /* checksums and the end mark, which hold no pixel */
    for (gsize size = 0; size < g_bytes_get_size(file) - trailer; size += 7) {
        g_autoptr(LdgPictures) pictures =
            pictures_with("cut.png", g_bytes_get_data(file, NULL), size);
        assert_warns(pictures, "cut.png", "cannot show");
    }
}

static void test_limit(void)
{
    /* Only the header claims the size, so decoding it would fail for another reason. */
    gsize size;
    g_autofree guchar *png = g_bytes_unref_to_data(encode("png", 1, 1, 0xffffffff), &size);
    const guint32 sides[] = {GUINT32_TO_BE(10000), GUINT32_TO_BE(9000)};
    memcpy(png + 16, sides, sizeof sides);
    guint32 checksum = GUINT32_TO_BE(crc32(0, png + 12, 17));
    memcpy(png + 29, &checksum, sizeof checksum);
    g_autoptr(LdgPictures) pictures = pictures_with("vast.png", png, size);
    assert_warns(pictures, "vast.png", "10000 by 9000");

    const char *svg = "<svg xmlns='http://www.w3.org/2000/svg' width='20000' height='5'/>";
    g_autoptr(LdgPictures) drawings = pictures_with("vast.svg", svg, strlen(svg));
    assert_warns(drawings, "vast.svg", "20000 by 5");
}

static void *get_in_thread(void *pictures)
{
    return (void *)get(pictures, "a.png", 0);
}

static void test_threads(void)
{
    g_autoptr(LdgPictures) pictures = pictures_with_plain("a.png", "png", 0x102030ff);
    GThread *threads[8];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new(NULL, get_in_thread, pictures);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        g_assert_true(g_thread_join(threads[i]) == get(pictures, "a.png", 0));
    g_assert_cmphex(get(pictures, "a.png", 0)->pixels[0], ==, 0xff102030);
}

int main(int argc, char **argv)
{
    /* GdkPixbuf tells formats apart by the system's MIME data, which the isolation hides. */
    g_content_type_set_mime_dirs(
        (const char *[]){"/usr/local/share/mime", "/usr/share/mime", NULL});
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/pictures/load-by-content-not-by-name", test_formats);
    g_test_add_func("/assets/pictures/are-premultiplied", test_premultiplied);
    g_test_add_func("/assets/pictures/lose-exactly-their-key-colour", test_color_key);
    g_test_add_func("/assets/pictures/a-drawing-gets-detail-to-zoom-into", test_drawing);
    g_test_add_func("/assets/pictures/halves-keep-the-average", test_halves);
    g_test_add_func("/assets/pictures/a-missing-one-warns-and-has-a-placeholder", test_missing);
    g_test_add_func("/assets/pictures/a-cut-one-warns", test_cut);
    g_test_add_func("/assets/pictures/a-vast-one-is-refused-by-its-header", test_limit);
    g_test_add_func("/assets/pictures/threads-share-one-copy", test_threads);
    return g_test_run();
}
