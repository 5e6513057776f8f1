/* Whether the animations of kinds and models show as they are meant to. */
#include "audit_private.h"

#include "definition_art.h"
#include "item_list.h"
#include "messages.h"
#include "paths.h"
#include "wording.h"

typedef struct {
    const LdgDocument *document;
    LdgPictures *pictures;
    GHashTable *seen; /* paths of pictures, and warnings */
    GArray *findings;
} Viewing;

static LdgFinding finding_of(LdgRule rule, const LdgItem *user, char *path)
{
    LdgFinding finding = {.rule = rule, .path = path};
    if (user) {
        finding.item = user->id;
        finding.place = user->transform.position;
    }
    return finding;
}

static char *dup_path(const Viewing *viewing, const char *file)
{
    return ldg_path_rebase(file, viewing->document->folder, viewing->document->folder);
}

static void try_pictures(const Viewing *viewing, const LdgArt *art, const char *name,
                         const LdgItem *user)
{
    uint32_t count;
    const LdgPicture *pictures = ldg_animation_pictures(art->animation, &count);
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *path = dup_path(viewing, pictures[i].path);
        const char *problem = ldg_pictures_get_problem(viewing->pictures, &(LdgPicture){path, 0});
        if (!problem || g_strcmp0(pictures[i].path, art->missing) == 0 ||
            !g_hash_table_add(viewing->seen, g_strdup(path)))
            continue;
        g_autofree char *shown = ldg_printable(path), *cause = ldg_printable(problem);
        ldg_findings_add(viewing->findings, finding_of(LDG_RULE_MISSING_FILE, user, path),
                         _("the picture \"%s\" of \"%s\" cannot be shown: %s"), shown, name, cause);
    }
}

static void try_spec(const Viewing *viewing, LdgDefinitionType type, uint32_t index,
                     const LdgArt *art, const LdgItem *user)
{
    const LdgDocument *document = viewing->document;
    const void *definition = ldg_document_definitions(document, type)->pdata[index];
    char *file = ldg_definition_animation(type, definition)->file;
    g_autofree char *error = ldg_definition_dup_art_error(document, type, index);
    g_autofree char *missing = art->missing ? dup_path(viewing, art->missing) : NULL;
    LdgRule rule = missing      ? LDG_RULE_MISSING_FILE
                   : art->error ? LDG_RULE_BAD_ANIMATION
                                : LDG_RULE_MISSING_CLIP;
    if (error)
        ldg_findings_add(viewing->findings, finding_of(rule, user, missing ? missing : file), "%s",
                         error);
    for (char **warning = art->warnings; *warning; warning++)
        if (g_hash_table_add(viewing->seen, g_strdup(*warning)))
            ldg_findings_add(viewing->findings, finding_of(LDG_RULE_UNSUPPORTED, user, file), "%s",
                             *warning);
}

static void try_stops(const Viewing *viewing, const LdgItem *item, const LdgKind *kind,
                      const LdgArt *art)
{
    if (item->type != LDG_ITEM_CHARACTER)
        return;
    const LdgPatrol *patrol = &item->character->patrol;
    for (uint32_t i = 0; patrol->enabled && i < patrol->stop_count; i++) {
        const LdgPin *pin = &patrol->stops[i];
        if (!pin->clip || !*pin->clip ||
            ldg_animation_find_clip(art->animation, pin->clip) != LDG_NO_INDEX)
            continue;
        LdgFinding finding = finding_of(LDG_RULE_MISSING_CLIP, item, kind->animation.file);
        finding.character = item->id;
        finding.place = pin->place;
        g_autofree char *name = ldg_item_dup_mention(item);
        g_autofree char *cause = ldg_art_dup_lack_of_clip(art, kind->animation.file, pin->clip);
        ldg_findings_add(viewing->findings, finding, _("\"%s\" only idles at its stop %u: %s"),
                         name, i + 1, cause);
    }
}

static void try_definition(const Viewing *viewing, LdgDefinitionType type, uint32_t index)
{
    const LdgDocument *document = viewing->document;
    const LdgDefinition *definition = ldg_document_definitions(document, type)->pdata[index];
    g_autoptr(LdgArt) art = ldg_definition_dup_art(document, type, index);
    g_autoptr(GPtrArray) users = ldg_document_search(
        document, type == LDG_DEFINITION_MODEL ? LDG_TRAIT_MODEL : LDG_TRAIT_KIND, index);
    const LdgItem *user = users->len ? users->pdata[0] : NULL;
    g_autofree char *name = ldg_excerpt(definition->name);
    try_spec(viewing, type, index, art, user);
    try_pictures(viewing, art, name, user);
    /* With a built-in figure, a stop's clip is only a name for the game. */
    for (guint i = 0;
         type == LDG_DEFINITION_KIND && art->origin != LDG_ART_FIGURE && i < users->len; i++)
        try_stops(viewing, users->pdata[i], (const LdgKind *)definition, art);
}

void ldg_audit_art(const LdgDocument *document, LdgPictures *pictures, GArray *findings)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Viewing viewing = {document, pictures, seen, findings};
    for (LdgDefinitionType type = LDG_DEFINITION_MODEL; type <= LDG_DEFINITION_KIND; type++)
        for (uint32_t i = 0; i < ldg_document_definitions(document, type)->len; i++)
            if (ldg_definition_art_matters(document, type, i))
                try_definition(&viewing, type, i);
}
