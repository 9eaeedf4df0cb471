"""Pages that mkdocs.yml doesn't list: they join the contents of each language that has them."""

from typing import Any

from hooks.project import pages_of
from rulebook.strings import Words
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
