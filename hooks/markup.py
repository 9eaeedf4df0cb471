"""The shapes that the hooks look for in a page's Markdown."""

import re
from functools import cache
from typing import NamedTuple

from hooks.project import DOCS

DIRECTIVE = re.compile(r"\{\{([^\n]*?)\}\}")
BLOCK = re.compile(r"^/{3,} *(\w+)", re.MULTILINE)
HEADING = re.compile(r"^#+ (?P<title>.*?)(?: \{#(?P<anchor>[\w-]+)\})?$", re.MULTILINE)


class Section(NamedTuple):
    title: str
    text: str


@cache
def sections(language: str, page: str) -> dict[str, Section]:
    """A page's text by anchor: how a ruling or a term is written once and shown in many places."""
    path = DOCS / language / page
    _, *pieces = HEADING.split(path.read_text("utf-8") if path.exists() else "")
    titles, anchors, texts = pieces[::3], pieces[1::3], pieces[2::3]
    return {a: Section(t, text.strip()) for t, a, text in zip(titles, anchors, texts, strict=True)}
