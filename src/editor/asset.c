#include "asset.h"

G_DEFINE_FINAL_TYPE(LdgAsset, ldg_asset, G_TYPE_OBJECT)

LdgAsset *ldg_asset_new_picture(const char *label, LdgArtwork artwork)
{
    LdgAsset *self = g_object_new(LDG_TYPE_ASSET, NULL);
    self->label = g_strdup(label);
    self->artwork = (LdgArtwork){g_strdup(artwork.path), artwork.frame,
                                 artwork.sheet ? ldg_sheet_ref(artwork.sheet) : NULL};
    return self;
}

LdgAsset *ldg_asset_new_definition(LdgAssetSort sort, const LdgDocument *document, uint32_t index,
                                   LdgPictures *pictures)
{
    LdgAsset *self = g_object_new(LDG_TYPE_ASSET, NULL);
    self->sort = sort;
    self->index = index;
    self->pictures = ldg_pictures_ref(pictures);
    if (sort == LDG_ASSET_PREFAB) {
        const LdgPrefab *prefab = g_ptr_array_index(document->prefabs, index);
        self->label = g_strdup(prefab->name);
        self->is_shared = prefab->library != NULL;
        self->specimen = ldg_specimen_of_prefab(document, index);
        return self;
    }
    const LdgModel *model = g_ptr_array_index(document->models, index);
    self->label = g_strdup(model->name);
    self->is_shared = model->library != NULL;
    self->specimen = ldg_specimen_of_model(document, index, LDG_SCALE_ONE, LDG_SCALE_ONE);
    if (model->image)
        self->artwork = (LdgArtwork){g_canonicalize_filename(model->image, document->folder),
                                     ldg_model_get_frame(model), NULL};
    return self;
}

uint32_t ldg_asset_find_model(const LdgAsset *self, const LdgDocument *document)
{
    if (self->sort == LDG_ASSET_PICTURE)
        return ldg_document_find_artwork(document, self->artwork);
    return self->sort == LDG_ASSET_MODEL ? self->index : LDG_NO_INDEX;
}

cairo_surface_t *ldg_asset_portray(const LdgAsset *self, int side, GError **error)
{
    if (self->specimen)
        return ldg_portray_specimen(self->specimen, self->pictures, side);
    g_autoptr(LdgSheet) sheet = ldg_artwork_open(self->artwork, error);
    return sheet ? ldg_portray_frame(sheet, self->artwork.frame, side) : NULL;
}

static void finalize(GObject *object)
{
    LdgAsset *self = LDG_ASSET(object);
    g_free(self->label);
    g_clear_weak_pointer(&self->thumbnail);
    g_free((char *)self->artwork.path);
    if (self->artwork.sheet)
        ldg_sheet_unref((LdgSheet *)self->artwork.sheet);
    g_clear_pointer(&self->specimen, ldg_document_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    G_OBJECT_CLASS(ldg_asset_parent_class)->finalize(object);
}

static void ldg_asset_class_init(LdgAssetClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void ldg_asset_init(LdgAsset *self G_GNUC_UNUSED)
{
}
