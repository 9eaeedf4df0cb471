"""A ruling is written once, on the rulings page, and shown as a note beside its rule."""

import re

from mkdocs.exceptions import PluginError

from hooks.markup import HEADING, sections
from hooks.project import pages_of
from rulebook.strings import Words

PAGE = "rulings.md"


def note(words: Words, anchor: str) -> str:
    title, text = sections(words.language, PAGE)[anchor]
    return (
        f"/// details | **{words('page.ruling')}.** {title}\n"
        f"    attrs: {{class: ruling, data-pagefind-ignore: all}}\n\n{text}\n///"
    )


def with_links_back(words: Words, page: str, markdown: str) -> str:
    """On the rulings page, lead from each ruling to the rule that it stands beside."""
    if page != PAGE:
        return markdown
    homes: dict[str, str] = {}
    for name in pages_of(words.language):
        for anchor, section in sections(words.language, name).items():
            for ruling in re.findall(r"\{\{ *ruling +([\w-]+)", section.text):
                homes.setdefault(ruling, f"{name}#{anchor}")
    for heading in HEADING.finditer(markdown):
        if heading[0].startswith("###"):
            anchor = heading["anchor"]
            if anchor not in homes:
                raise PluginError(f"docs/{words.language}/{PAGE}: no page shows #{anchor}")
            text = sections(words.language, PAGE)[anchor].text
            link = f"[{words('page.in_the_rules')}]({homes[anchor]}){{data-pagefind-ignore=all}}"
            markdown = markdown.replace(text, f"{text} {link}", 1)
    return markdown
