"""Expand `{{ directives }}` through the engine: see docs/manual/directives.md."""

import re
import shlex
from collections.abc import Callable
from typing import Any

import htpy as h
from htpy import Node
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page

from hooks import glossary, rulings
from hooks.markup import BLOCK, DIRECTIVE
from hooks.project import words_of
from rulebook import roll
from rulebook.dice import parse
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.game import games
from rulebook.view.running import embed
from rulebook.view.widgets.cards import notation

_DIRECTIVES = ("roll", "total", "fact", "figure", "tool", "example", "ruling", "print")
_BRANCHES = ("success", "failure", "tie")
_BLOCKS = {"gm", "details", "html", *_BRANCHES}
# HTML waits behind a token while Markdown runs, so Markdown never reads it as text.
_TOKEN = re.compile("<p>\ue000([0-9]+)\ue001</p>|\ue000([0-9]+)\ue001")


class Expander:
    """The directives of one page."""

    def __init__(self, words: Words, page: str) -> None:
        self._words = words
        self._page = page
        self._html: list[str] = []

    def roll(self, *formula: str) -> str:
        text = " ".join(formula)
        return self._hold(parts.inline_roll(self._words, text, notation(parse(text))))

    def total(self, formula: str, faces: str) -> str:
        return self._words.number(roll(formula, map(int, faces.split(","))).total)

    def fact(self, name: str) -> str:
        game, _, key = name.partition(".")
        return games()[game].facts[key](self._words)

    def figure(self, name: str) -> str:
        game, _, key = name.partition(".")
        return self._hold(h.div(".figure")[games()[game].figures[key](self._words)])

    def tool(self, name: str, *options: str) -> str:
        setup = dict(option.split("=", 1) for option in options)
        return self._hold(embed.tool(self._words, name, f"t{len(self._html)}", setup))

    def example(self, name: str, *options: str) -> str:
        return self.tool(name, "example=", *options)

    def ruling(self, anchor: str) -> str:
        return self.expand(rulings.note(self._words, anchor))

    def print(self) -> str:
        button = h.button(type="button", data_print=True)[self._words("page.print")]
        return self._hold(h.div(".buttons.screen-only", data_pagefind_ignore=True)[button])

    def _hold(self, node: Node) -> str:
        self._html.append(str(h.fragment[node]))
        return f"\ue000{len(self._html) - 1}\ue001"

    def expand(self, markdown: str) -> str:
        return DIRECTIVE.sub(self._expanded, markdown)

    def release(self, html: str) -> str:
        return _TOKEN.sub(lambda match: self._html[int(match[1] or match[2])], html)

    def _expanded(self, match: re.Match[str]) -> str:
        try:
            name, *arguments = shlex.split(match[1])
            if name not in _DIRECTIVES:
                raise ValueError(f"there is no directive “{name}”")
            directive: Callable[..., str] = getattr(self, name)
            return directive(*arguments)
        except (KeyError, TypeError, ValueError) as error:
            cause = f"nothing is named {error}" if isinstance(error, KeyError) else error
            raise PluginError(f"{self._page}: {match[0]}: {cause}") from error


_expanders: dict[str, Expander] = {}


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: Any) -> str:
    words, name = words_of(config), page.file.src_uri
    place = f"docs/{words.language}/{name}"
    if unknown := set(BLOCK.findall(markdown)) - _BLOCKS:
        raise PluginError(f"{place}: there is no block “{min(unknown)}”")
    game = name.partition("/")[0]
    page.meta["game"] = game if game in games() else ""
    titles = {branch: words(f"page.branch_{branch}") for branch in _BRANCHES}
    titles["gm"] = words(f"{page.meta['game'] or 'page'}.gm_decides")
    config.mdx_configs["pymdownx.blocks.admonition"] = {
        "types": [
            {
                "name": block,
                "class": "gm" if block == "gm" else f"branch if-{block}",
                "title": title,
            }
            for block, title in titles.items()
        ]
    }
    markdown = rulings.with_links_back(words, name, markdown)
    markdown = glossary.with_other_terms(words, name, markdown)
    _expanders[name] = Expander(words, place)
    markdown = _expanders[name].expand(markdown)
    if "{{" in markdown:
        raise PluginError(f"{place}: a directive opens with {{{{ and is not closed on its line")
    return markdown


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: Any) -> str:
    expander = _expanders.pop(page.file.src_uri)
    html = glossary.with_definitions(words_of(config), page.url, html, expander.expand)
    return expander.release(html)
