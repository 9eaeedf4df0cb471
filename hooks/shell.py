"""What the page template in docs/theme needs, and which of the theme's files ship."""

from typing import Any

from jinja2 import Environment
from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from hooks import bundler, live, qr
from hooks.project import DOCS, folder_of, words_of
from rulebook.sharing.envelope import LONGEST_VALUE
from rulebook.stored import log
from rulebook.stored.library import FIRST
from rulebook.strings import LANGUAGES, Words, catalogue
from rulebook.view.game import games, table_kinds
from rulebook.view.roller import tool as roller
from rulebook.view.running import embed

_UNUSED = (
    "assets/javascripts/lunr/",
    "assets/javascripts/workers/",
    "assets/images/",
    "assets/stylesheets/",  # the one that we use ships inside book.css
)
_TEXTS = ("page", "search", "store")  # the strings that scripts show


def on_files(files: Files, **_: Any) -> None:
    for file in list(files):
        if file.src_uri.startswith(_UNUSED) or file.src_uri.endswith(".map"):
            files.remove(file)


def _translations(page: Page | None) -> list[str]:
    """The languages that have this page: a fork may write one in a single language."""
    return [code for code in LANGUAGES if not page or (DOCS / code / page.file.src_uri).is_file()]


def _preview(config: MkDocsConfig, language: str) -> str:
    """A picture's full address, for chats. A language that has none gets the icon."""
    name = f"icons/preview-{language}.png"
    root = (config.site_url or "").removesuffix(folder_of(language))
    return root + (name if (DOCS / name).is_file() else "icons/icon-512.png")


def on_env(env: Environment, config: MkDocsConfig, **_: Any) -> None:
    words = words_of(config)
    env.globals["book"] = {
        "words": words,
        "languages": [(Words(code), folder_of(code)) for code in LANGUAGES],
        "translations": _translations,
        "preview": _preview(config, words.language),
        "to_root": "../" if folder_of(words.language) else "",
        "games": games().values(),
        "scripts": bundler.page_scripts(),
        "mine": Markup(embed.tool(words, "table.mine", "mine", {})),
        "roller": Markup(embed.tool(words, roller.TOOL.id, roller.IN_DRAWER, {})),
        "settings": {
            "texts": {k: v for name in _TEXTS for k, v in catalogue(words.language, name).items()},
            "live": config.extra["live"],
            "games": list(table_kinds()),
            "firstKey": FIRST,
            "looseKey": log.LOOSE,
            "logLength": log.LOG_LENGTH,
            "longestValue": LONGEST_VALUE,
            "relays": live.relays() if bundler.can_go_live() else [],
            "drawsQr": qr.is_installed(),
        },
    }
