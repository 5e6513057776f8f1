#include "choice.h"

#include "wording.h"

char *ldg_dup_shown_label(const LdgItem *item)
{
    g_autofree char *label = ldg_item_dup_label(item);
    return ldg_printable(label);
}

static bool has_id(const LdgItem *item, const char *text)
{
    guint64 id;
    return g_ascii_string_to_unsigned(text, 16, 1, G_MAXUINT64, &id, NULL) && id == item->id;
}

static const LdgItem *choose_only(const GPtrArray *characters, GError **error)
{
    if (characters->len == 1)
        return characters->pdata[0];
    if (characters->len == 0) {
        ldg_refuse(error, _("the level has no character"));
        return NULL;
    }
    g_autofree char *first = ldg_dup_shown_label(characters->pdata[0]);
    ldg_refuse(error, _("the level has several characters; choose one, as with --character \"%s\""),
               first);
    return NULL;
}

static void refuse_missing(const char *missing, const LdgGuess *guess, GError **error)
{
    g_autofree char *nearest = guess->nearest ? ldg_excerpt(guess->nearest) : NULL;
    if (nearest)
        ldg_refuse(error, _("%s; did you mean \"%s\"?"), missing, nearest);
    else
        ldg_refuse(error, "%s", missing);
}

static void refuse_unknown(LdgItemType type, const LdgGuess *guess, GError **error)
{
    g_autofree char *word = ldg_excerpt(guess->word);
    g_autofree char *missing =
        g_strdup_printf(type == LDG_ITEM_CHARACTER ? _("there is no character \"%s\"")
                                                   : _("there is no marker \"%s\""),
                        word);
    refuse_missing(missing, guess, error);
}

const LdgKind *ldg_choose_kind_named(const LdgDocument *document, const char *name, GError **error)
{
    g_autofree char *word = g_filename_display_name(name);
    LdgGuess guess = {.word = word};
    for (guint i = 0; i < document->kinds->len; i++) {
        const LdgKind *kind = document->kinds->pdata[i];
        if (g_str_equal(kind->name, word))
            return kind;
        ldg_guess_offer(&guess, kind->name);
    }
    g_autofree char *shown = ldg_excerpt(word);
    g_autofree char *missing = g_strdup_printf(_("there is no kind \"%s\""), shown);
    refuse_missing(missing, &guess, error);
    return NULL;
}

const LdgItem *ldg_choose_item(const LdgDocument *document, LdgItemType type, const char *name,
                               GError **error)
{
    g_autoptr(GPtrArray) items = ldg_document_list_items(document, type);
    if (!name)
        return choose_only(items, error);

    g_autofree char *word = g_filename_display_name(name);
    LdgGuess guess = {.word = word};
    const LdgItem *named = NULL, *by_id = NULL;
    for (guint i = 0; i < items->len; i++) {
        const LdgItem *item = items->pdata[i];
        by_id = has_id(item, word) ? item : by_id;
        if (item->name)
            ldg_guess_offer(&guess, item->name);
        if (g_strcmp0(item->name, word) != 0)
            continue;
        if (named) {
            g_autofree char *shown = ldg_excerpt(word);
            g_autofree char *ids =
                g_strdup_printf(LDG_ID_FORMAT ", " LDG_ID_FORMAT, named->id, item->id);
            ldg_refuse(error, _("more than one is called \"%s\"; give an id instead (%s)"), shown,
                       ids);
            return NULL;
        }
        named = item;
    }
    if (!named && !by_id)
        refuse_unknown(type, &guess, error);
    return named ? named : by_id;
}

LdgStatus ldg_character_fail(const char *path, const LdgItem *character, GError **error)
{
    g_autofree char *label = ldg_dup_shown_label(character);
    g_prefix_error(error, _("character \"%s\": "), label);
    return ldg_command_fail(path, *error);
}
