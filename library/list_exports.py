#!/usr/bin/env python3
"""Prints the functions of the joined header as a .def file, which says what a DLL exports.

Usage: list_exports.py HEADER
"""

import re
import sys
from pathlib import Path

header = Path(sys.argv[1]).read_text("utf-8")
print("EXPORTS", *re.findall(r"^LDG_API[^(]*\b(ldg_\w+)\(", header, re.MULTILINE), sep="\n")
