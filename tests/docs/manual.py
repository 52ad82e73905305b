"""The pages of the manual, and the examples on them."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [
    str(page.relative_to(ROOT))
    for pattern in ("*.md", "benchmarks/README.md", "docs/**/*.md")
    for page in sorted(ROOT.glob(pattern))
]

_BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```|\n\n((?: {4}[^\n]*\n)+)', re.S | re.M)


class Block(NamedTuple):
    language: str  # empty if it is indented
    title: str
    text: str


class Example(NamedTuple):
    words: list[str]
    output: str  # what is shown after a command that has a prompt


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page):
    return [Block(kind, title, a + b) for kind, title, a, b in _BLOCK.findall(read(page))]


def fenced(language, *pages):
    return [each.text for page in pages for each in blocks(page) if each.language == language]


def commands(block):
    """Every command after a prompt, and Synograph's among those without one."""
    if block.language == "console":
        parts = (part.partition("\n") for part in re.split(r"^\$ ", block.text, flags=re.M)[1:])
        return [Example(shlex.split(line), output.strip()) for line, _, output in parts]
    if block.language in ("sh", ""):
        lines = re.findall(r"^ *(synograph .*)", block.text, re.M)
        return [Example(shlex.split(line, comments=True), "") for line in lines]
    return []


def examples(page):
    """The page's Synograph commands, without the program's name."""
    found = (each for block in blocks(page) for each in commands(block))
    return [Example(words[1:], output) for words, output in found if words[0] == "synograph"]
