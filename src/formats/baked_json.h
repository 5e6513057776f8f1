/* Plain JSON with everything worked out, for any engine. docs/baked-json.md has the format. */
#ifndef LDG_BAKED_JSON_H
#define LDG_BAKED_JSON_H

#include "export_writer.h"

#define LDG_BAKED_FORMAT "ledgework-baked"
#define LDG_BAKED_VERSION 1

extern const LdgWriter ldg_json_writer;

/* Whether a file is one that it wrote. */
bool ldg_is_baked_json(const char *path);

#endif
