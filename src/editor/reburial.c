#include "reburial.h"

#include "item_geometry.h"
#include "solids.h"

struct LdgReburial {
    GArray *places; /* LdgBox */
};

/* Cutouts, each once. */
typedef struct {
    GHashTable *known;
    GPtrArray *cutouts;
    bool needs_strip;
} Gathering;

static bool buries(const LdgItem *item)
{
    return item->type == LDG_ITEM_POLYGON && !item->sequence &&
           ldg_polygon_buries(item->polygon->collision, item->polygon->color,
                              item->polygon->colors != NULL);
}

LdgReburial *ldg_reburial_new(void)
{
    LdgReburial reburial = {g_array_new(false, false, sizeof(LdgBox))};
    return g_memdup2(&reburial, sizeof reburial);
}

void ldg_reburial_free(LdgReburial *reburial)
{
    g_array_unref(reburial->places);
    g_free(reburial);
}

void ldg_reburial_note(LdgReburial *reburial, const LdgItem *item, LdgBox bounds)
{
    if (buries(item))
        g_array_append_val(reburial->places, bounds);
}

static bool take_solid(const LdgCutout *cutout, void *data)
{
    const Gathering *found = data;
    if (buries(cutout->item) && (!found->needs_strip || cutout->item->polygon->strip.picture) &&
        g_hash_table_add(found->known, (void *)cutout))
        g_ptr_array_add(found->cutouts, (void *)cutout);
    return true;
}

static void gather(Gathering *found, const LdgCutoutTree *tree, LdgBox box)
{
    ldg_cutout_tree_visit(tree, ldg_box_grow(box, 0, LDG_BURIAL_HEIGHT), take_solid, found);
}

/* One that is as it was stays, and so do the tiles that show it. */
static void replace(LdgCutoutTree **tree, const LdgDocument *document, const LdgCutout *old,
                    LdgCutout *now)
{
    if (ldg_cutouts_match(old, now))
        return;
    LdgBox address = ldg_item_bounds(document, now->item);
    now->order = old->order;
    ldg_cutout_tree_remove(tree, address, now->item);
    ldg_cutout_tree_add(tree, address, now);
}

void ldg_reburial_apply(const LdgReburial *reburial, LdgCutoutTree **tree,
                        const LdgDocument *document, LdgPictures *pictures)
{
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) cutouts = g_ptr_array_new();
    Gathering found = {.known = known, .cutouts = cutouts, .needs_strip = true};
    for (guint i = 0; i < reburial->places->len; i++)
        gather(&found, *tree, g_array_index(reburial->places, LdgBox, i));
    guint in_doubt = cutouts->len;
    if (in_doubt == 0)
        return;

    /* The rest are meshed only to bury these. */
    found.needs_strip = false;
    for (guint i = 0; i < in_doubt; i++)
        gather(&found, *tree, ((const LdgCutout *)cutouts->pdata[i])->bounds);
    g_autoptr(GPtrArray) items = g_ptr_array_sized_new(cutouts->len);
    for (guint i = 0; i < cutouts->len; i++)
        g_ptr_array_add(items, ((const LdgCutout *)cutouts->pdata[i])->item);
    g_autoptr(GPtrArray) fresh = ldg_make_cutouts(document, items, pictures);
    for (guint i = 0; i < in_doubt; i++)
        replace(tree, document, cutouts->pdata[i], fresh->pdata[i]);
}
