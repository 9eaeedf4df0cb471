"""Build each language as its own site from the one mkdocs.yml, then finish the whole."""

from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer

from hooks import assets, contents, offline, parity, search
from hooks.project import DOCS, ENGINE, ROOT_LANGUAGE, folder_of, words_of
from rulebook.strings import LANGUAGES


def on_pre_build(config: MkDocsConfig) -> None:
    words = words_of(config)
    if words.language == ROOT_LANGUAGE:
        parity.check(contents.listed(config.nav or []))
        config.extra["edition"] = assets.edition()
    config.site_name = words("page.site_name")
    config.site_description = words("page.description")
    config.copyright = words("page.footer")
    config.nav = contents.completed(words, config.nav or [])


def on_serve(server: LiveReloadServer, **_: Any) -> None:
    server.watch(str(ENGINE))


def on_post_build(config: MkDocsConfig) -> None:
    if words_of(config).language != ROOT_LANGUAGE:
        return
    site = Path(config.site_dir)
    for language in [language for language in LANGUAGES if language != ROOT_LANGUAGE]:
        other = load_config(
            config.config_file_path,
            docs_dir=str(DOCS / language),
            site_dir=str(site / language),
            site_url=f"{config.site_url}{folder_of(language)}",
            strict=config.strict,
            extra={**config.extra, "language": language},
        )
        other.theme["language"] = language
        build(other)
        (site / language / "404.html").unlink()  # GitHub Pages uses only the root's
    assets.publish(site, config.extra["edition"])
    search.index(site)
    offline.publish(site, config.extra["edition"], live=config.extra["live"])
