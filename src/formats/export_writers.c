#include "export_writer.h"

#include "baked_json.h"
#include "godot.h"
#include "paths.h"
#include "tiled.h"

static const LdgWriter *const writers[] = {
    &ldg_binary_writer,
    &ldg_json_writer,
    &ldg_tmj_writer,
    &ldg_tmx_writer,
    &ldg_godot3_writer,
    &ldg_godot4_writer,
    NULL,
};

const LdgWriter *const *ldg_writers(void)
{
    return writers;
}

const LdgWriter *ldg_writer_by_name(const char *name)
{
    for (const LdgWriter *const *writer = writers; *writer; writer++)
        if (g_ascii_strcasecmp((*writer)->name, name) == 0)
            return *writer;
    return NULL;
}

const LdgWriter *ldg_writer_by_ending(const char *path)
{
    const LdgWriter *found = NULL;
    for (const LdgWriter *const *writer = writers; *writer; writer++)
        if (ldg_path_has_ending(path, (*writer)->ending))
            found = *writer;
    return found;
}
