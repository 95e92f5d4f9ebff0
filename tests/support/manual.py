"""The manual's pages, and the code in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md"))}
# These two also name what is gone, or what a contributor has yet to write.
GUIDES = sorted(set(PAGES) - {"CHANGELOG.md", "architecture.md"})

_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text(page):
    return PAGES[page].read_text()


def blocks(page, language):
    return [code for kind, code in _BLOCK.findall(text(page)) if kind == language]


def block(page, language, holding=""):
    """The page's only such block."""
    (code,) = (code for code in blocks(page, language) if holding in code)
    return code


def spans(page):
    """What stands in backticks, outside the blocks."""
    return re.findall(r"`([^`]+)`", _BLOCK.sub("", text(page)))


def command_lines(page):
    """The lines of its shell blocks, and its spans."""
    scripts = "".join(blocks(page, "sh")).replace("\\\n", "")
    return [*scripts.splitlines(), *spans(page)]
