"""A link to a glossary entry carries its definition, and an entry shows its other languages."""

import re
from collections.abc import Callable
from posixpath import normpath

import htpy as h
from markdown import markdown as to_html
from markupsafe import Markup

from hooks.markup import HEADING, sections
from rulebook.strings import LANGUAGES, Words

PAGE = "glossary.md"
_TERM_LINK = re.compile(r'<a href="([^"]*)glossary/#([\w-]+)"')


def with_other_terms(words: Words, page: str, markdown: str) -> str:
    def with_terms(heading: re.Match[str]) -> str:
        terms: list[h.Node] = [
            [h.span(lang=language)[sections(language, page)[heading["anchor"]].title], " "]
            for language in LANGUAGES
            if language != words.language
        ]
        is_entry = heading[0].startswith("## ")
        return f"{heading[0]}\n\n{h.p('.other-term')[terms]}\n" if is_entry else heading[0]

    return HEADING.sub(with_terms, markdown) if page.endswith(f"/{PAGE}") else markdown


def with_definitions(words: Words, url: str, html: str, expand: Callable[[str], str]) -> str:
    def defined(link: re.Match[str]) -> str:
        entry = sections(words.language, normpath(f"{url}{link[1]}{PAGE}")).get(link[2])
        if entry is None:
            return link[0]  # MkDocs reports the broken anchor
        about = Markup(to_html(expand(entry.text))).striptags()
        return link[0] + str(
            Markup(' data-term="{}" aria-description="{}"').format(entry.title, about)
        )

    return _TERM_LINK.sub(defined, html)
