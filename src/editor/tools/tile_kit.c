#include "tile_kit.h"

G_DEFINE_FINAL_TYPE(LdgTileKit, ldg_tile_kit, G_TYPE_OBJECT)

LdgTileKit *ldg_bench_get_tile_kit(LdgBench *bench)
{
    LdgTileKit *self = g_object_get_data(G_OBJECT(bench), "tile-kit");
    if (!self) {
        self = g_object_new(LDG_TYPE_TILE_KIT, NULL);
        g_object_set_data_full(G_OBJECT(bench), "tile-kit", self, g_object_unref);
    }
    return self;
}

void ldg_tile_kit_take_brush(LdgTileKit *self, LdgTileBrush *brush)
{
    g_clear_pointer(&self->brush, ldg_tile_brush_free);
    self->brush = brush;
    if (self->mode == LDG_TILE_MODE_ERASE)
        self->mode = LDG_TILE_MODE_PAINT;
    g_signal_emit_by_name(self, "changed");
}

static void finalize(GObject *object)
{
    g_clear_pointer(&LDG_TILE_KIT(object)->brush, ldg_tile_brush_free);
    G_OBJECT_CLASS(ldg_tile_kit_parent_class)->finalize(object);
}

static void ldg_tile_kit_class_init(LdgTileKitClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    const char *const signals[] = {"changed", "picked"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i], LDG_TYPE_TILE_KIT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
}

static void ldg_tile_kit_init(LdgTileKit *self G_GNUC_UNUSED)
{
}
