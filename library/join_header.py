#!/usr/bin/env python3
"""Joins ledgework.h and the parts that it includes into the one header that is installed.

Usage: join_header.py OUTPUT DEPFILE UMBRELLA FOLDER...

join_header.cmake does the same for CMake, and tests/library compares what they write.
"""

import re
import sys
from pathlib import Path

RULE = "=" * 96
OPEN_C = '#ifdef __cplusplus\nextern "C" {\n#endif\n'
CLOSE_C = "#ifdef __cplusplus\n}\n#endif\n"


def find_part(name: str, folders: list[Path]) -> Path:
    for folder in folders:
        if (folder / name).exists():
            return folder / name
    sys.exit(f"{name} is included by the public header, but is not one of its parts")


def gather(header: Path, folders: list[Path], parts: list[Path]) -> None:
    """Adds to `parts` what the header includes, each after those that it needs."""
    for name in re.findall(r'#include "(.+)"', header.read_text("utf-8")):
        part = find_part(name, folders)
        if part not in parts:
            gather(part, folders, parts)
            parts.append(part)


def split(header: Path) -> tuple[str, str]:
    """The text of its opening comment, and what it declares."""
    shape = r"/\* (.*) \*/\n#ifndef LEDGEWORK_\w*H\n#define \w+\n(.*)#endif\n"
    match = re.fullmatch(shape, header.read_text("utf-8"), re.DOTALL)
    if not match:
        sys.exit(f"{header} must be a comment, and then a guard around the rest")
    body = re.sub(r"#include .*\n", "", match[2]).replace(OPEN_C, "").replace(CLOSE_C, "")
    return match[1], body.strip()


def join(umbrella: Path, parts: list[Path]) -> str:
    texts = "".join(part.read_text("utf-8") for part in parts)
    includes = "".join(sorted(set(re.findall(r"#include <.+>\n", texts))))
    text = f"/* {split(umbrella)[0]} */\n#ifndef LEDGEWORK_H\n#define LEDGEWORK_H\n\n"
    text += f"{includes}\n{OPEN_C}\n"
    for comment, body in map(split, parts):
        text += f"/* {RULE}\n * {comment}\n * {RULE[3:]} */\n\n{body}\n\n"
    return f"{text}{CLOSE_C}\n#endif\n"


def main() -> None:
    output, depfile, umbrella, *folders = map(Path, sys.argv[1:])
    parts: list[Path] = []
    gather(umbrella, folders, parts)
    output.write_bytes(join(umbrella, parts).encode())
    names = [path.as_posix().replace(" ", "\\ ") for path in (output, *parts)]
    depfile.write_text(f"{names[0]}: {' '.join(names[1:])}\n", "utf-8")


if __name__ == "__main__":
    main()
