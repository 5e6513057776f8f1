#include "scatter_rows.h"

#include "messages.h"

#include <math.h>

#define PERCENT (LDG_SCALE_ONE / 100.0)

LdgScatterRows ldg_scatter_rows_new(void)
{
    const char *tip = _("By up to this, either way");
    return (LdgScatterRows){ldg_row_new_number(_("Scale"), tip, (LdgRowRange){0, 90, 5, "%"}),
                            ldg_row_new_number(_("Rotation"), tip, (LdgRowRange){0, 180, 5, "°"}),
                            ldg_row_new_switch(_("Flip"), _("Mirror half of them"))};
}

void ldg_scatter_rows_show(const LdgScatterRows *rows, const LdgScatter *scatter)
{
    ldg_row_set_number(rows->scale, 0, scatter->scale / PERCENT);
    ldg_row_set_number(rows->rotation, 0, (double)scatter->rotation / LDG_DEGREE);
    ldg_row_set_switch(rows->flips, scatter->flips);
}

void ldg_scatter_rows_take(const LdgScatterRows *rows, LdgScatter *scatter)
{
    scatter->scale = (LdgScale)lround(ldg_row_get_number(rows->scale, 0) * PERCENT);
    scatter->rotation = (LdgAngle)lround(ldg_row_get_number(rows->rotation, 0) * LDG_DEGREE);
    scatter->flips = ldg_row_get_switch(rows->flips);
}
