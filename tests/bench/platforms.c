#include "platforms.h"

#include <math.h>

LdgPoint stage_add_platforms(Stage *stage, int count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int columns = (int)lround(sqrt(count));
    LdgPoint start = {0, 0};
    for (int i = 0; i < count; i++) {
        int width = g_rand_int_range(random, 96, 321), height = g_rand_int_range(random, 16, 33);
        int x = i % columns * 384 + g_rand_int_range(random, 0, 385 - width);
        int y = i / columns * 160 + g_rand_int_range(random, 0, 161 - height);
        stage_box(stage, SOLID, x, y, x + width, y + height);
        if (i == columns / 2 * (columns + 1))
            start = AT(x + width / 2.0, y);
    }
    stage->movement.jump_height = PX(162);
    stage->movement.max_fall = PX(480);
    return start;
}
