"""Index the book with Pagefind, which keeps an index and a stemmer per language.

Pagefind reads a copy of each page in which every section has four parts, in the order that
docs/assets/js/page/search.js expects: its heading, its place in the book, its keywords, its text.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import htpy as h
from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page

from hooks.project import folder_of, words_of, write
from rulebook.strings import Words
from rulebook.view.game import games

# The book has its own search box, so Pagefind's ready-made ones need not be cached offline.
_UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js")
_TOOL = re.compile(r"<rule-tool\b.*?</rule-tool>", re.DOTALL)
_HEADING = re.compile(r'<h[1-6]\b[^>]*? id="([^"]*)"[^>]*>(.*?)</h[1-6]>', re.DOTALL)
_CELL_END = re.compile(r"(</t[hd]>)(?=\s*(?:<t[hd]\b|</tr>\s*(?:<tr|</thead)))")
_BETWEEN_ELEMENTS = re.compile(r"(</\w+>)(?=<\w)")  # else a row of dice is one word, d4d6d8
# The weights of keywords, a heading and text: a rule comes before pages that define or retell it.
_RULE, _GLOSSARY, _OTHER = (10, 8, 2), (9, 6, 1), (9, 4, 1)
_PLACE = 0.5

_copies: dict[str, str] = {}


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: Any) -> None:
    if page.meta.get("search") is not False:
        words = words_of(config)
        copy = h.html(lang=words.language)[h.body[list(_sections(words, page, html))]]
        _copies[folder_of(words.language) + page.file.dest_uri] = str(copy)


def _sections(words: Words, page: Page, html: str) -> Iterator[h.Node]:
    spaced = _BETWEEN_ELEMENTS.sub(r"\1 ", _CELL_END.sub(r" · \1", _TOOL.sub("", html)))
    _, *pieces = _HEADING.split(spaced)
    anchors, titles, texts = pieces[::3], pieces[1::3], pieces[2::3]
    keywords = page.meta.get("keywords", {})
    if not isinstance(keywords, dict) or keywords.keys() - set(anchors):
        place = f"docs/{words.language}/{page.file.src_uri}"
        raise PluginError(f"{place}: keywords go under this page's anchors: {', '.join(anchors)}")
    keywords_weight, heading_weight, text_weight = _weights(page)
    for anchor, title, text in zip(anchors, titles, texts, strict=True):
        if isinstance(only := page.meta.get("search"), list) and anchor not in only:
            continue
        # On a page for both games, an anchor such as `ddj-dodge` or `game-ddj` names its game.
        game = page.meta["game"] or next((g for g in games() if g in anchor.split("-")), None)
        place = words(f"{game}.name" if game else "page.more")
        if anchor != anchors[0]:
            place += f" · {Markup(titles[0]).striptags()}"
        yield h.h2(id=anchor, data_pagefind_weight=str(heading_weight))[Markup(title).striptags()]
        yield h.h3(id=f"{anchor}.place", data_pagefind_weight=str(_PLACE))[place]
        yield h.p(id=f"{anchor}.keywords", data_pagefind_weight=str(keywords_weight))[
            str(keywords.get(anchor, "·"))
        ]
        yield h.div(id=f"{anchor}.text", data_pagefind_weight=str(text_weight))[Markup(text)]


def _weights(page: Page) -> tuple[int, int, int]:
    if page.meta.get("layout") == "glossary":
        return _GLOSSARY
    retells = page.meta.get("layout") or page.file.name in ("index", "table")
    return _RULE if page.meta["game"] and not retells else _OTHER


def index(site: Path) -> None:
    with TemporaryDirectory() as folder:
        for name, html in _copies.items():
            write(Path(folder, name), html)
        options = ["--site", folder, "--output-path", str(site / "pagefind"), "--quiet"]
        command = [sys.executable, "-m", "pagefind", *options]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise PluginError(f"Pagefind failed:\n{done.stdout}{done.stderr}")
    for pattern in _UNUSED:
        for file in (site / "pagefind").glob(pattern):
            file.unlink()
