"""Markdown as safe HTML, with buttons for what it mentions and for what is read aloud."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from rulebook import libraries
from rulebook.strings import Words
from rulebook.view import parts, scenes
from rulebook.view.adventure import mentions
from rulebook.view.adventure.mentions import Finder
from rulebook.view.widgets.icons import Icon

if TYPE_CHECKING:
    from markdown_it.token import Token

_LONGEST = 4 * scenes.PAGE  # only a single line can be longer, and it is shown as it is
_CLOSING = re.compile("[.,;:!?)»”]+")  # a line may break after a button, but not before these
_UNBROKEN = Markup('<span class="unbroken">%s%s%s</span>')
_SAFE_LINK = re.compile(r"https?://[^\s/]|mailto:", re.IGNORECASE)
_IN_QUOTES = re.compile(r'\s*(?:“[^“”]{20,}”|«[^«»]{20,}»|"[^"]{20,}")[.!?…]?\s*')
# Only the marked words are for the players. Unmarked ones end at a bracket.
_TO_READ = re.compile(
    r"[*_]*(?:read(?: this)?(?: aloud| out| to (?:the )?players)+"
    r"|(?:за|про)?чита(?:ть|й|йте)(?: игрокам| вслух)+|зачита(?:ть|й|йте))[*_]*:(?:[*_]+ )? *"
    r'(“[^“”]+”|«(?:[^«»]|«[^«»]*»)+»|"[^"]+"|\*[^*]+\*|\w[^(\[]*)\.?(.*)',
    re.IGNORECASE,
)
_MENTION = Markup('<button class="%s" name="action" value="%s"%s>%s</button>')
_LINK = Markup('<a href="%s" target="_blank" rel="noopener noreferrer">')
_REPEATS = Markup(" data-repeats")


@cache
def _parser() -> Any:
    """An indented paragraph is prose, and a picture is only a link to it."""
    options = {"html": False, "breaks": True}
    parser = libraries.load("markdown_it").MarkdownIt("js-default", {**options, "maxNesting": 20})
    parser.disable(["code"])
    parser.normalizeLink = parser.normalizeLinkText = str  # the browser does that
    parser.validateLink = _SAFE_LINK.match
    return parser


def _with_quotations(text: str) -> Iterator[str]:
    """A line in quotation marks is one too. None runs on into the GM's own next line."""
    lines, was_quoted = text.split("\n"), False
    for line, is_prose in zip(lines, scenes.unfenced(lines), strict=True):
        if is_prose and (found := _TO_READ.match(line)):
            yield from ("", f"> {found[1]}", "", found[2])
            continue
        line = f"> {line.strip()}" if is_prose and _IN_QUOTES.fullmatch(line) else line
        is_quoted = is_prose and line.lstrip().startswith(">")
        if was_quoted and not is_quoted:
            yield ""
        yield line
        was_quoted = is_quoted


@lru_cache(maxsize=32)
def _tokens(text: str) -> Sequence["Token"]:
    tokens: list[Token] = _parser().parse("\n".join(_with_quotations(text)))
    return tokens


def _spoken(tokens: Sequence["Token"], start: int) -> str:
    """The bare words of the quotation that opens there."""
    paragraphs, at = [], start + 1
    while tokens[at].level > tokens[start].level:
        children = tokens[at].children or ()
        paragraphs.append("".join("\n" if "break" in c.type else c.content for c in children))
        at += 1
    return "\n".join(filter(None, paragraphs))


def quotations(text: str) -> list[str]:
    tokens = _tokens(text) if len(text) <= _LONGEST else ()
    return [_spoken(tokens, at) for at, t in enumerate(tokens) if t.type == "blockquote_open"]


def sentence(text: str, finder: Finder) -> Markup:
    pieces, reached = [], 0
    for start, end, action, style in mentions.all_in(text, finder):
        repeats = _REPEATS if action.startswith("dice/") else ""
        button, before = _MENTION % (style, action, repeats, text[start:end]), text[reached:start]
        opening, closing = "(" * before.endswith("("), _CLOSING.match(text, end)
        reached = closing.end() if closing else end
        pieces.append(before.removesuffix(opening))
        pieces.append(
            _UNBROKEN % (opening, button, text[end:reached]) if closing else opening + button
        )
    return Markup().join([*pieces, text[reached:]])


def _inline(tokens: Sequence["Token"], finder: Finder) -> Iterator[str]:
    is_in_link = False
    for token in tokens:
        if token.tag == "a":
            is_in_link = token.nesting > 0
            yield _LINK % token.attrs["href"] if is_in_link else "</a>"
        elif token.type == "image":
            name = escape(token.content or token.attrs["src"])
            yield name if is_in_link else f"{_LINK % token.attrs['src']}{name}</a>"
        elif token.nesting:
            yield _tag(token)
        elif "break" in token.type:
            yield "<br>"
        else:
            yield escape(token.content) if is_in_link else sentence(token.content, finder)


def _tag(token: "Token") -> str:
    """With none of the text's attributes but a list's first number."""
    tag = "h4" if token.type.startswith("heading") else token.tag
    own = ' class="rules"' if tag == "table" else ""
    own += f' start="{int(token.attrs["start"])}"' if "start" in token.attrs else ""
    return "" if token.hidden else f"</{tag}>" if token.nesting < 0 else f"<{tag}{own}>"


def _show_button(words: Words, scene: int, spoken: str, shown: frozenset[str]) -> str:
    is_shown = spoken in shown
    return spoken and parts.button(
        words("adventure.take_back" if is_shown else "adventure.show"),
        f"aloud/{scene}/{scenes.mark(spoken)}/{int(not is_shown)}",
        data_icon=Icon.HIDDEN if is_shown else Icon.SHOWN,
        data_shown=is_shown,
    )


@lru_cache(maxsize=32)
def typeset(words: Words, text: str, finder: Finder, scene: int, shown: frozenset[str]) -> Markup:
    """`shown` are the quotations that the players have."""
    if len(text) > _LONGEST:
        return Markup('<p class="jotted">%s</p>') % text
    tokens, html, button = _tokens(text), list[str](), ""
    for at, token in enumerate(tokens):
        if token.children is not None:
            html += _inline(token.children, finder)
        elif token.type == "blockquote_open" and not token.level:
            button = _show_button(words, scene, _spoken(tokens, at), shown)
            html.append('<blockquote class="aloud plate"><div>')
        elif token.type == "blockquote_close" and not token.level:
            html.append(f"</div>{button}</blockquote>")
        elif token.type == "fence":
            html.append(f'<p class="jotted">{sentence(token.content, finder)}</p>')
        else:
            html.append(_tag(token))
    return Markup("".join(html))
