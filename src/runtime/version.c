#include "ledgework_version.h"

int32_t ldg_version(void)
{
    return LDG_VERSION_NUMBER;
}
