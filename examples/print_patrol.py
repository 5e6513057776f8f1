#!/usr/bin/env python3
"""Prints a character's lap through ctypes. LEDGEWORK_LIBRARY may give the library's path."""

import ctypes as c
import ctypes.util
import os
import sys
from typing import Any


class Frame(c.Structure):
    _fields_ = [("x", c.c_int32), ("y", c.c_int32), ("events", c.c_uint16),
                ("mode", c.c_uint8), ("facing", c.c_int8)]


class Error(c.Structure):
    _fields_ = [("kind", c.c_int), ("cause", c.c_char_p), ("place", c.c_char * 96)]


def bind(library: c.CDLL, name: str, result: Any, *arguments: Any) -> Any:
    return c.CFUNCTYPE(result, *arguments)((name, library))


def main(path: str, name: str) -> str | None:
    """Returns what went wrong, if anything."""
    found = os.environ.get("LEDGEWORK_LIBRARY") or ctypes.util.find_library("ledgework")
    if not found:
        return "Cannot find libledgework: install it, or set LEDGEWORK_LIBRARY"
    lib, pointer, text = c.CDLL(found), c.c_void_p, c.c_char_p
    load = bind(lib, "ldg_level_load_file_with", pointer, text, pointer, c.POINTER(Error))
    explain = bind(lib, "ldg_error_sentence", text, c.POINTER(Error), text, text, c.c_size_t)
    find = bind(lib, "ldg_level_find_character", pointer, pointer, text)
    step_at = bind(lib, "ldg_character_step", pointer, pointer, c.c_int64, pointer)
    lap_tick = bind(lib, "ldg_character_lap_tick", c.c_uint32, pointer, c.c_int64)
    frame_at = bind(lib, "ldg_character_frame", Frame, pointer, pointer, c.c_int64)
    free = bind(lib, "ldg_level_free", None, pointer)

    error, sentence = Error(), c.create_string_buffer(512)
    level = load(os.fsencode(path), None, error)
    if not level:
        return os.fsdecode(explain(error, os.fsencode(path), sentence, len(sentence)))
    try:
        guard = find(level, os.fsencode(name))
        if not step_at(guard, 0, None):
            return f'{path} has no patrol for "{name}"'
        start = -lap_tick(guard, 0)  # the tick at which a lap begins
        for tick in range(lap_tick(guard, start - 1) + 1):
            frame: Frame = frame_at(level, guard, start + tick)
            print(f"{tick},{frame.x / 1000:.3f},{frame.y / 1000:.3f}")
    finally:
        free(level)
    return None


if __name__ == "__main__":
    usage = "Usage: print_patrol.py LEVEL.ldg CHARACTER"
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else usage)
