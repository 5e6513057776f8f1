/* Whether the pictures and the libraries that a level refers to can be read. */
#include "audit_private.h"

#include "item_geometry.h"
#include "item_list.h"
#include "library.h"
#include "messages.h"
#include "picture_paths.h"
#include "ready_pictures.h"
#include "wording.h"

#include <errno.h>

typedef struct {
    LdgPictures *pictures;
    GHashTable *seen; /* paths */
    GArray *findings;
    const char *folder;
} Roll;

/* The program's copy stands in for a ready-made picture in any folder, but a game gets only those
 * that saving writes. */
static bool is_never_written(const Roll *roll, const char *path)
{
    g_autofree char *file = g_build_filename(roll->folder, path, NULL);
    g_autoptr(GBytes) stand_in = ldg_ready_picture_stand_in(file);
    return stand_in && !ldg_ready_picture_is_intact(path, roll->folder);
}

static const char *get_problem(const Roll *roll, const char *path, LdgColor color_key)
{
    if (!path)
        return NULL;
    return is_never_written(roll, path)
               ? g_strerror(ENOENT)
               : ldg_pictures_get_problem(roll->pictures, &(LdgPicture){path, color_key});
}

static bool is_amiss(Roll *roll, char *path, LdgColor color_key)
{
    return path && g_hash_table_add(roll->seen, path) && get_problem(roll, path, color_key);
}

static void report_picture(Roll *roll, char *path, LdgColor color_key, const LdgItem *user)
{
    LdgFinding finding = {.rule = LDG_RULE_MISSING_FILE, .path = path};
    if (user) {
        finding.item = user->id;
        finding.place = user->type == LDG_ITEM_POLYGON
                            ? ldg_item_to_world(user, user->polygon->points[0])
                            : user->transform.position;
    }
    g_autofree char *shown = ldg_printable(path);
    g_autofree char *cause = ldg_printable(get_problem(roll, path, color_key));
    ldg_findings_add(roll->findings, finding, _("the picture \"%s\" cannot be shown: %s"), shown,
                     cause);
}

static void try_polygons(Roll *roll, const LdgItemList *items, bool are_placed)
{
    g_autoptr(GPtrArray) polygons = g_ptr_array_new();
    ldg_item_list_search(items, LDG_TRAIT_TYPE, LDG_ITEM_POLYGON, polygons);
    for (guint i = 0; i < polygons->len; i++) {
        const LdgItem *item = polygons->pdata[i];
        char *paths[] = {item->polygon->texture, item->polygon->strip.picture};
        for (size_t n = 0; n < G_N_ELEMENTS(paths); n++)
            if (is_amiss(roll, paths[n], 0))
                report_picture(roll, paths[n], 0, are_placed ? item : NULL);
    }
}

/* What a library has and the level does not use is no matter for this level. */
static void try_model(Roll *roll, const LdgDocument *document, uint32_t index)
{
    const LdgModel *model = document->models->pdata[index];
    if ((model->library && !ldg_document_has(document, LDG_TRAIT_MODEL, index)) ||
        !is_amiss(roll, model->image, model->color_key))
        return;
    g_autoptr(GPtrArray) users = ldg_document_search(document, LDG_TRAIT_MODEL, index);
    report_picture(roll, model->image, model->color_key, users->len ? users->pdata[0] : NULL);
}

/* Likewise. Finding the spare ones reads every item, so it waits until a picture is amiss. */
static void try_receivers(Roll *roll, const LdgDocument *document)
{
    g_autoptr(LdgDocument) lean = NULL;
    for (uint32_t i = 0; !lean && i < document->receivers->len; i++)
        for (uint32_t n = 0; !lean && n < LDG_RECEIVER_PICTURE_COUNT; n++)
            if (get_problem(roll, *ldg_receiver_picture(document->receivers->pdata[i], n), 0))
                lean = ldg_document_without_spares(document);
    for (uint32_t i = 0; lean && i < lean->receivers->len; i++) {
        for (uint32_t n = 0; n < LDG_RECEIVER_PICTURE_COUNT; n++) {
            char *path = *ldg_receiver_picture(lean->receivers->pdata[i], n);
            if (is_amiss(roll, path, 0))
                report_picture(roll, path, 0, NULL);
        }
    }
}

static void try_library(const LdgDocument *document, uint32_t index, GArray *findings)
{
    g_autoptr(GError) error = NULL;
    if (ldg_document_try_library(document, index, &error))
        return;
    LdgFinding finding = {.rule = LDG_RULE_MISSING_FILE, .path = document->libraries->pdata[index]};
    g_autofree char *valid = g_utf8_make_valid(error->message, -1);
    g_autofree char *cause = ldg_printable(valid);
    ldg_findings_add(findings, finding,
                     _("a library cannot be read, so the level's copy stands in: %s"), cause);
}

void ldg_audit_files(const LdgDocument *document, LdgPictures *pictures, GArray *findings)
{
    for (uint32_t i = 0; i < document->libraries->len; i++)
        try_library(document, i, findings);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Roll roll = {pictures, seen, findings, document->folder};
    for (uint32_t i = 0; i < document->layers->len; i++)
        try_polygons(&roll, ldg_document_layer(document, i)->items, true);
    for (uint32_t i = 0; i < document->models->len; i++)
        try_model(&roll, document, i);
    try_receivers(&roll, document);
    for (uint32_t i = 0; i < document->prefabs->len; i++) {
        const LdgPrefab *prefab = document->prefabs->pdata[i];
        if (!prefab->library)
            try_polygons(&roll, prefab->items, false);
    }
}
