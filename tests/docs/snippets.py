#!/usr/bin/env python3
"""Compiles each C block of the manual by itself. Usage: snippets.py DOCS COMPILER [OPTION...]"""

import re
import subprocess
import sys
from pathlib import Path

HEADERS = ["ledgework.h", "math.h", "stdio.h", "stdlib.h", "string.h"]

docs, *compiler = sys.argv[1:]
count = failures = 0
for page in sorted(Path(docs).glob("*.md")):
    if page.name == "api.md":  # its blocks are the header itself
        continue
    text = page.read_text(encoding="utf-8")
    for block in re.finditer(r"(?ms)^```c\n(.*?)^```$", text):
        line = text.count("\n", 0, block.start(1)) + 1
        headers = [] if "int main(" in block[1] else HEADERS
        source = "".join(f"#include <{header}>\n" for header in headers)
        source += f'#line {line} "{page.name}"\n{block[1]}'
        command = [*compiler, "-Werror", "-fsyntax-only", "-xc", "-"]
        failures += subprocess.run(command, input=source.encode()).returncode != 0
        count += 1
print(f"{count} blocks, {failures} failed")
sys.exit(count == 0 or failures > 0)
