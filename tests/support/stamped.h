/* Ground with decals on it, in a mockup. Lengths are in whole pixels. */
#ifndef LDG_TEST_STAMPED_H
#define LDG_TEST_STAMPED_H

#include "decals.h"
#include "hosts.h"
#include "mockup.h"
#include "polygons.h"

#define STAMPED_PX(x, y) ((LdgPoint){(x)*LDG_PIXEL, (y)*LDG_PIXEL})

static inline GArray *stamped_ring(int left, int top, int right, int bottom)
{
    const LdgPoint corners[] = {STAMPED_PX(left, top), STAMPED_PX(right, top),
                                STAMPED_PX(right, bottom), STAMPED_PX(left, bottom)};
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(LdgPoint)), corners, 4);
}

/* A solid square of 100, from its top left. Its position is its middle. */
static inline LdgId stamped_block(LdgEdit *edit, uint32_t layer, int x, int y)
{
    g_autoptr(GArray) ring = stamped_ring(x, y, x + 100, y + 100);
    g_autoptr(GArray) ids = ldg_polygons_add(edit, layer, ring, LDG_COLLISION_SOLID, NULL);
    return g_array_index(ids, LdgId, 0);
}

/* Of the crate, for any ground. */
static inline LdgDecalStamp stamped_crate(void)
{
    return (LdgDecalStamp){.look = {.receiver = LDG_NO_INDEX, .opacity = LDG_SCALE_ONE}};
}

/* 0 if it finds no host. */
static inline LdgId stamped_with(LdgEdit *edit, LdgDecalStamp *stamp, int x, int y, GError **error)
{
    LdgDab dab = {{STAMPED_PX(x, y), LDG_SCALE_ONE, LDG_SCALE_ONE, 0}, 0xffffffff};
    g_autoptr(GArray) ids = ldg_edit_stamp_decals(edit, stamp, &dab, 1, error);
    return ids->len ? g_array_index(ids, LdgId, 0) : 0;
}

static inline LdgId stamped_decal(LdgEdit *edit, int x, int y)
{
    LdgDecalStamp stamp = stamped_crate();
    return stamped_with(edit, &stamp, x, y, NULL);
}

static inline LdgId stamped_host(const LdgEdit *edit, LdgId decal)
{
    return ldg_item_host(mockup_item(edit, decal));
}

static inline uint32_t stamped_layer(const LdgEdit *edit, LdgId item)
{
    LdgLocation location = {LDG_NO_INDEX, 0};
    ldg_document_locate(ldg_edit_peek(edit), item, &location);
    return location.layer;
}

#endif
