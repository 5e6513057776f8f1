/* Writes a level as a scene of Godot 3 or 4. docs/godot.md says what becomes of what. */
#ifndef LDG_GODOT_H
#define LDG_GODOT_H

#include "export_writer.h"

extern const LdgWriter ldg_godot3_writer, ldg_godot4_writer;

#endif
