#include "failure.h"

#include <stdio.h>

bool ldg_fail(LdgError *error, LdgErrorKind kind, const char *place, const char *cause)
{
    if (error) {
        error->kind = kind;
        error->cause = cause;
        snprintf(error->place, sizeof error->place, "%s", place);
    }
    return false;
}

bool ldg_fail_for_memory(LdgError *error)
{
    return ldg_fail(error, LDG_ERROR_MEMORY, "", LDG_TEXT("there is not enough memory"));
}
