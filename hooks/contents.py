"""Pages that mkdocs.yml doesn't list: they join the contents of each language that has them."""

from typing import Any

import htpy as h
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils import get_relative_url

from hooks.markup import HEADING
from hooks.project import folder_of, pages_of, words_of
from rulebook.strings import LANGUAGES, Words
from rulebook.view.game import games


def listed(nav: Any) -> set[str]:
    if isinstance(nav, str):
        return {nav} if nav.endswith(".md") and "://" not in nav else set()
    return {
        page for item in (nav.values() if isinstance(nav, dict) else nav) for page in listed(item)
    }


def completed(words: Words, nav: list[Any]) -> list[Any]:
    """A game's page ends that game's section, which is made if need be; others end the last."""
    unlisted = pages_of(words.language).keys() - listed(nav)
    for page in sorted(unlisted, key=lambda page: (not page.endswith("/index.md"), page)):
        folder = page.partition("/")[0]
        key = f"{folder}.name" if folder in games() else "page.more"
        section = next((item for item in nav if isinstance(item, dict) and key in item), None)
        if section:
            section[key].append(page)
        else:
            nav.insert(-1, {key: [page]})
    return [
        {words(k): v for k, v in item.items()} if isinstance(item, dict) else item for item in nav
    ]


def on_files(files: Files, config: MkDocsConfig) -> None:
    """Where another language has a page that this one lacks, the language switch finds a note."""
    words = words_of(config)
    for language in LANGUAGES:
        for name, path in pages_of(language).items():
            if name not in files.src_uris:
                note = File.generated(config, name, content="", inclusion=InclusionLevel.NOT_IN_NAV)
                address = get_relative_url(
                    folder_of(language) + note.url, folder_of(words.language) + note.url
                )
                heading = HEADING.search(path.read_text("utf-8"))
                title = h.span(lang=language)[heading["title"] if heading else name]
                link = h.a(".button", href=address, target="_self", hreflang=language)[
                    words("book.read_in"), " ", h.span(lang=language)[LANGUAGES[language].name]
                ]
                note.content_string = (
                    f"---\nsearch: false\n---\n# {title}\n\n{words('book.untranslated')}\n\n{link}"
                )
                files.append(note)
