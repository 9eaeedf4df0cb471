"""Give each page the book's Markdown: directives, blocks and glossary links."""

import re
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page

from hooks import rulings
from hooks.extension import Directives
from hooks.glossary import Glossary
from hooks.markup import BLOCK
from hooks.project import words_of
from rulebook.view.game import games

_BRANCHES = ("success", "failure", "tie")
_BLOCKS = {"gm", "details", "html", *_BRANCHES}
_CODE = re.compile(r"<code\b.*?</code>", re.DOTALL)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: Any) -> str:
    words, name = words_of(config), page.file.src_uri
    if unknown := set(BLOCK.findall(markdown)) - _BLOCKS:
        raise PluginError(f"docs/{words.language}/{name}: there is no block “{min(unknown)}”")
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
    named = [each for each in config["markdown_extensions"] if isinstance(each, str)]
    directives = Directives(words, name)
    page.meta["examples"] = directives.examples
    config["markdown_extensions"] = [*named, directives, Glossary(words, name)]
    return rulings.with_links_back(words, name, markdown)


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: Any) -> None:
    place = f"docs/{words_of(config).language}/{page.file.src_uri}"
    if "{{" in _CODE.sub("", html):
        raise PluginError(f"{place}: a directive is not closed on its line, or is in raw HTML")
    if not page.toc:
        raise PluginError(f"{place}: a page needs a heading, such as “# Title”")
