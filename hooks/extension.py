"""`{{ directives }}` as a Python-Markdown extension: see docs/manual/directives.md."""

import re
import shlex
from collections.abc import Callable
from itertools import count
from posixpath import dirname, join, normpath
from xml.etree.ElementTree import Element

import htpy as h
from htpy import Node
from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.extensions import Extension
from markdown.inlinepatterns import InlineProcessor
from mkdocs.exceptions import PluginError

from hooks import rulings
from hooks.markup import DIRECTIVE, sections
from rulebook import roll
from rulebook.dice import parse
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.cards import notation
from rulebook.view.game import games
from rulebook.view.running import embed

_IN_A_SENTENCE = ("roll", "total", "fact")
_ON_A_LINE = ("figure", "tool", "example", "ruling", "rule", "print")
LINE = re.compile(rf"^ *\{{\{{( *(?:{'|'.join(_ON_A_LINE)})\b[^}}\n]*)\}}\}} *$", re.MULTILINE)


class Directives(Extension):
    """The directives of one page. Each is a method that gives Markdown."""

    def __init__(self, words: Words, page: str) -> None:
        super().__init__()
        self._words = words
        self._page = page
        self._tools = count()
        self.examples: dict[str, dict[str, object]] = {}  # by id; filled as the page is read

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        self._stash = md.htmlStash
        md.block_level_elements.append("rule-tool")
        # Just ahead of paragraphs; and after code spans, which show a directive as it is typed.
        md.parser.blockprocessors.register(_Line(md, self), "directive", 12)
        md.inlinePatterns.register(_Inline(md, self), "directive", 185)

    def roll(self, *formula: str) -> str:
        text = " ".join(formula)
        return self._html(parts.inline_roll(self._words, text, notation(parse(text))))

    def total(self, formula: str, faces: str) -> str:
        return self._words.number(roll(formula, map(int, faces.split(","))).total)

    def fact(self, name: str) -> str:
        game, _, key = name.partition(".")
        return games()[game].facts[key](self._words)

    def figure(self, name: str) -> str:
        game, _, key = name.partition(".")
        return self._html(h.div(".figure")[games()[game].figures[key](self._words)])

    def tool(self, name: str, *options: str) -> str:
        setup = dict(option.split("=", 1) for option in options)
        uid = f"t{next(self._tools)}"
        if "example" in setup:
            self.examples[uid] = {"tool": name, "options": setup}
        return self._html(embed.tool(self._words, name, uid, setup))

    def example(self, name: str, *options: str) -> str:
        return self.tool(name, "example=", *options)

    def ruling(self, anchor: str) -> str:
        return rulings.note(self._words, anchor)

    def rule(self, link: str) -> str:
        page, _, anchor = link.partition("#")
        rule = sections(self._words.language, normpath(join(dirname(self._page), page)))[anchor]
        caption = self._words("book.rule", title=rule.title)
        return f"[{caption}]({link}){{.to-rule data-pagefind-ignore=all}}"

    def print(self) -> str:
        button = h.button(type="button", data_print=True)[self._words("page.print")]
        return self._html(h.div(".buttons.screen-only", data_pagefind_ignore=True)[button])

    def _html(self, node: Node) -> str:
        return self._stash.store(str(h.fragment[node]))

    def expand(self, match: re.Match[str], allowed: tuple[str, ...]) -> str:
        try:
            name, *arguments = shlex.split(match[1])
            if name not in _IN_A_SENTENCE + _ON_A_LINE:
                raise ValueError(f"there is no directive “{name}”")
            if name not in allowed:
                raise ValueError("this directive needs a line of its own")
            directive: Callable[..., str] = getattr(self, name)
            return directive(*arguments)
        except (KeyError, TypeError, ValueError) as error:
            cause = f"nothing is named {error}" if isinstance(error, KeyError) else error
            place = f"docs/{self._words.language}/{self._page}"
            raise PluginError(f"{place}: {match[0].strip()}: {cause}") from error


class _Line(BlockProcessor):
    def __init__(self, md: Markdown, directives: Directives) -> None:
        super().__init__(md.parser)
        self._directives = directives

    def test(self, parent: Element, block: str) -> bool:
        return bool(LINE.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        block = blocks.pop(0)
        match = next(LINE.finditer(block))
        expanded = self._directives.expand(match, _ON_A_LINE)
        pieces = [block[: match.start()], *expanded.split("\n\n"), block[match.end() :]]
        blocks[:0] = [piece.strip("\n") for piece in pieces if piece.strip()]


class _Inline(InlineProcessor):
    def __init__(self, md: Markdown, directives: Directives) -> None:
        super().__init__(DIRECTIVE.pattern, md)
        self._directives = directives

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]  # noqa: N802
        return self._directives.expand(m, _IN_A_SENTENCE), m.start(), m.end()
