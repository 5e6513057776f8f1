#include "decal_kit.h"

#include "fields.h"
#include "messages.h"
#include "ready_pictures.h"

const LdgReadyDecal ldg_ready_decals[LDG_READY_DECAL_COUNT] = {
    {"moss.png", N_("Moss"), LDG_BLEND_NORMAL, 64, 30},
    {"lichen.png", N_("Lichen"), LDG_BLEND_NORMAL, 56, 180},
    {"cracks.png", N_("Cracks"), LDG_BLEND_NORMAL, 96, 180},
    {"stain.png", N_("Stain"), LDG_BLEND_MULTIPLY, 96, 180},
    {"drips.png", N_("Drips"), LDG_BLEND_MULTIPLY, 96, 0},
    {"light.png", N_("Light"), LDG_BLEND_ADD, 192, 0},
};

static const LdgDocument *get_document(const LdgDecalKit *kit)
{
    return ldg_session_get_document(ldg_bench_get_session(kit->bench));
}

static void forget_ready(LdgDecalKit *kit)
{
    for (int i = 0; i < LDG_READY_DECAL_COUNT; i++)
        g_clear_object(&kit->ready[i]);
    g_clear_pointer(&kit->folder, g_free);
}

static void free_kit(void *data)
{
    LdgDecalKit *kit = data;
    forget_ready(kit);
    g_free(kit->receiver);
    g_free(kit);
}

static void suit(LdgDecalKit *kit, int index)
{
    kit->chosen = index;
    kit->blend = (int)ldg_ready_decals[index].blend;
    kit->size = ldg_ready_decals[index].size;
    kit->scatter.rotation = ldg_ready_decals[index].turns * LDG_DEGREE;
}

LdgDecalKit *ldg_bench_get_decal_kit(LdgBench *bench)
{
    LdgDecalKit *kit = g_object_get_data(G_OBJECT(bench), "ldg-decal-kit");
    if (kit)
        return kit;
    kit = g_new(LdgDecalKit, 1);
    *kit = (LdgDecalKit){
        .bench = bench,
        .tint = LDG_WHITE,
        .opacity = 100,
        .spacing = 0.5,
        .scatter = {.scale = LDG_SCALE_ONE * 3 / 10, .flips = true, .seed = g_random_int()},
        .tint_spread = LDG_SCALE_ONE / 4,
    };
    suit(kit, 0);
    g_object_set_data_full(G_OBJECT(bench), "ldg-decal-kit", kit, free_kit);
    return kit;
}

LdgAsset *ldg_decal_kit_get_ready(LdgDecalKit *kit, int index)
{
    const char *folder = get_document(kit)->folder;
    if (g_strcmp0(folder, kit->folder) == 0)
        return kit->ready[index];
    forget_ready(kit);
    kit->folder = g_strdup(folder);
    for (int i = 0; i < LDG_READY_DECAL_COUNT; i++) {
        g_autofree char *path =
            g_build_filename(folder, LDG_READY_FOLDER, ldg_ready_decals[i].file, NULL);
        kit->ready[i] =
            ldg_asset_new_picture(_(ldg_ready_decals[i].label), (LdgArtwork){.path = path});
    }
    return kit->ready[index];
}

LdgAsset *ldg_decal_kit_get_picture(LdgDecalKit *kit)
{
    LdgAsset *asset = ldg_shelf_get_chosen(ldg_bench_get_shelf(kit->bench));
    return asset && asset->sort != LDG_ASSET_PREFAB ? asset
                                                    : ldg_decal_kit_get_ready(kit, kit->chosen);
}

void ldg_decal_kit_choose_ready(LdgDecalKit *kit, int index)
{
    suit(kit, index);
    kit->rubs_out = false;
    ldg_shelf_choose(ldg_bench_get_shelf(kit->bench), NULL);
}

uint32_t ldg_decal_kit_find_receiver(const LdgDecalKit *kit)
{
    const GPtrArray *receivers = get_document(kit)->receivers;
    for (uint32_t i = 0; kit->receiver && i < receivers->len; i++)
        if (g_str_equal(((const LdgReceiver *)receivers->pdata[i])->name, kit->receiver))
            return i;
    return LDG_NO_INDEX;
}
