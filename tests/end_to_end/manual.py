"""Finds the pages of the README and the manual, and the code blocks in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from programs import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md")])

BLOCK = re.compile(
    r"(?:^ *<!-- from: (?P<source>\S+) -->\n)?"
    r"^(?P<indent> *)```(?P<language>[\w+-]*)(?P<info>.*)\n(?P<text>(?s:.*?))^(?P=indent)```$",
    re.MULTILINE,
)


@dataclass
class Block:
    place: str
    language: str
    title: str | None
    source: str | None
    text: str


def blocks_of(page: Path) -> Iterator[Block]:
    markdown = page.read_text(encoding="utf-8")
    for match in BLOCK.finditer(markdown):
        line = markdown.count("\n", 0, match.start("language")) + 1
        title = re.search(r'title="([^"]+)"', match["info"])
        yield Block(
            place=f"{page.name}:{line}",
            language=match["language"],
            title=title and title[1],
            source=match["source"],
            text=re.sub(f"(?m)^{match['indent']}", "", match["text"]),
        )
