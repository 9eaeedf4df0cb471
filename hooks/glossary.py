"""A link to a glossary entry carries its definition, and an entry shows its other languages."""

from posixpath import basename, dirname, join, normpath
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown, markdown
from markdown.extensions import Extension
from markdown.treeprocessors import Treeprocessor
from markupsafe import Markup

from hooks.extension import LINE, Directives
from hooks.markup import sections
from rulebook.strings import LANGUAGES, Words

PAGE = "glossary.md"


class Glossary(Extension, Treeprocessor):
    def __init__(self, words: Words, page: str) -> None:
        super().__init__()
        self._words = words
        self._page = page

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # Once headings have their anchors, and before MkDocs turns links into addresses.
        md.treeprocessors.register(self, "glossary", 6)

    def run(self, root: Element) -> None:
        for link in root.iter("a"):
            self._define(link)
        if basename(self._page) == PAGE:
            for heading in root.findall("h2"):
                root.insert(list(root).index(heading) + 1, self._other_terms(heading.get("id", "")))

    def _define(self, link: Element) -> None:
        path, _, anchor = link.get("href", "").partition("#")
        page = normpath(join(dirname(self._page), path))
        # MkDocs reports a broken anchor.
        if basename(page) == PAGE and (entry := sections(self._words.language, page).get(anchor)):
            link.set("data-term", self._plain(entry.title, page))
            link.set("aria-description", self._plain(entry.text, page))

    def _plain(self, text: str, page: str) -> str:
        """A pop-up has room for an entry's sentences, but not for its tools and figures."""
        extensions: list[str | Extension] = ["attr_list", Directives(self._words, page)]
        return Markup(markdown(LINE.sub("", text), extensions=extensions)).striptags()

    def _other_terms(self, anchor: str) -> Element:
        terms = Element("p", {"class": "other-term"})
        for language in LANGUAGES:
            entry = sections(language, self._page).get(anchor)
            if entry and language != self._words.language:
                term = SubElement(terms, "span", lang=language)
                term.text, term.tail = self._plain(entry.title, self._page), " "
        return terms
