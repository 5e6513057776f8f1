/* Writes a level as a map of Tiled 1.8 or later. docs/tiled.md says what becomes of what. */
#ifndef LDG_TILED_H
#define LDG_TILED_H

#include "export_writer.h"

extern const LdgWriter ldg_tmj_writer, ldg_tmx_writer;

#endif
