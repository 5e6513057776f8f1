#!/usr/bin/env python3
"""Prints docs/api.md, which is made from the parts of ledgework.h and their comments."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMENT = re.compile(r"/\*(.*?)\*/\n?", re.DOTALL)
SECTION = re.compile(r"/\* ---- (.*) ---- \*/")
PLUMBING = re.compile(
    r"^(#ifdef __cplusplus\n.*\n#endif|#ifndef LEDGEWORK\w+\n.*|#include .*|#endif\n\Z)\n?",
    re.MULTILINE,
)
CODE_IN_PROSE = re.compile(r"`[^`]*`|(\b(?:ldg_\w+(?:\(\))?|LDG_\w+\*?|Ldg[A-Z]\w+|NULL))")


def read_parts(name: str, parts: dict[str, str]) -> dict[str, str]:
    """Adds that header to `parts`, and then those that it includes."""
    if name not in parts:
        parts[name] = next(ROOT.glob(f"src/*/include/{name}")).read_text(encoding="utf-8")
        for included in re.findall(r'#include "(.*)"', parts[name]):
            read_parts(included, parts)
    return parts


def prose(comment: str) -> str:
    """A comment as Markdown. Its indented lines stay code."""
    paragraphs = []
    for paragraph in re.sub(r"(?m)^ \*( |$)", "", comment).strip().split("\n\n"):
        if not paragraph.startswith("    "):
            paragraph = CODE_IN_PROSE.sub(lambda m: f"`{m[1]}`" if m[1] else m[0], paragraph)
            paragraph = re.sub(r"docs/([\w-]+\.md)", r"[\1](\1)", paragraph)
            paragraph = textwrap.fill(
                paragraph, 120, break_long_words=False, break_on_hyphens=False
            )
        paragraphs.append(paragraph)
    return "\n\n".join(paragraphs)


def blocks(text: str) -> Iterator[str]:
    """The declarations of a part in turn, each after its comment."""
    for block in re.split(r"\n\n+(?=\S)", PLUMBING.sub("", text).strip()):
        if section := SECTION.fullmatch(block):
            yield f"### {section[1]}"
            continue
        if comment := COMMENT.match(block):
            yield prose(comment[1])
            block = block[comment.end() :]
        if block:
            yield f"```c\n{without_export_marks(block)}\n```"


def without_export_marks(code: str) -> str:
    """Also moves the further lines of each function left, so that they stay aligned."""
    return re.sub(
        r"(?ms)^LDG_API\s(.*?;)", lambda m: m[1].replace("\n" + " " * len("LDG_API "), "\n"), code
    )


def title(name: str) -> str:
    return Path(name).stem.removeprefix("ledgework_").capitalize()


def main() -> None:
    parts = read_parts("ledgework.h", {})
    umbrella = parts.pop("ledgework.h")
    page = [
        "# API reference",
        "<!-- ./dev format makes this page from the header. -->",
        "All that `ledgework.h` declares. Begin with [the guide](runtime.md).",
        *blocks(umbrella),
        " · ".join(f"[{title(name)}](#{title(name).lower()})" for name in parts),
    ]
    for name, text in parts.items():
        page += [f"## {title(name)}", *blocks(text)]
    print("\n\n".join(page))


if __name__ == "__main__":
    main()
