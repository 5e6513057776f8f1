/* The animated sample, in a scratch folder where its art can be changed. */
#ifndef LDG_TEST_ANIMATED_LEVEL_H
#define LDG_TEST_ANIMATED_LEVEL_H

#include "compile.h"
#include "definition_art.h"
#include "sample_level.h"
#include "scratch.h"
#include "storage.h"
#include "text_form.h"

#include <glib/gstdio.h>

#define RIG "animations/walker.rig.json"
#define NETWORK "animations/walker.network.json"
#define FLAME "animations/flame.png"

static inline const char *copy_sample(const char *name, const char *to)
{
    g_autoptr(GBytes) bytes = test_read_sample(name);
    return scratch_write(to, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

static inline void copy_art(void)
{
    copy_sample(RIG, RIG);
    copy_sample(NETWORK, NETWORK);
    copy_sample(FLAME, FLAME);
}

static inline void delete_file(const char *name)
{
    g_assert_no_errno(g_remove(scratch_path(name)));
}

/* Changes the first `old` in a scratch file. */
static inline void change_file(const char *name, const char *old, const char *now)
{
    g_autofree char *read = read_whole(scratch_path(name));
    g_autoptr(GString) text = g_string_new(read);
    g_assert_cmpuint(g_string_replace(text, old, now, 1), ==, 1);
    scratch_write(name, text->str, -1);
}

static inline LdgDocument *load(const char *name)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_document_load(scratch_path(name), &error);
    g_assert_no_error(error);
    return document;
}

static inline void save(const LdgDocument *document, const char *name)
{
    g_autoptr(GError) error = NULL;
    ldg_document_save(document, scratch_path(name), &error);
    g_assert_no_error(error);
}

/* As level.ldg.json, with its art. */
static inline LdgDocument *load_animated(void)
{
    copy_art();
    copy_sample(TEST_ANIMATED_SAMPLE_LEVEL ".json", "level.ldg.json");
    return load("level.ldg.json");
}

/* A level of these members, in which ' stands for ". */
static inline const char *write_members(const char *name, const char *members)
{
    g_autofree char *text =
        g_strdup_printf("{'format': 'ledgework-level', 'version': 1, %s}", members);
    return scratch_write(name, g_strdelimit(text, "'", '"'), -1);
}

static inline LdgDocument *load_members(const char *members)
{
    write_members("level.ldg.json", members);
    return load("level.ldg.json");
}

static inline LdgLevel *compile(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    LdgLevel *level = ldg_document_compile(document, &error);
    g_assert_no_error(error);
    return level;
}

static inline LdgArt *dup_first_art(const LdgDocument *document)
{
    return ldg_kind_dup_art(document, document->kinds->pdata[0]);
}

#endif
