"""Fail the build when a page, anchor, directive or string exists in only some languages.

A page that mkdocs.yml does not list may be in one language only.
"""

import re
from collections import Counter
from collections.abc import Iterator
from string import Formatter

from mkdocs.exceptions import PluginError

from hooks.markup import BLOCK, DIRECTIVE, HEADING
from hooks.project import ENGINE, ROOT_LANGUAGE, files_in, pages_of
from rulebook.strings import LANGUAGES, Entry, catalogue

_TRANSLATED_OPTION = re.compile(r'\b(\w*name)=("[^"]*"|\S+)')


def check(listed: set[str]) -> None:
    problems = [problem for language in LANGUAGES for problem in _problems(language, listed)]
    if problems:
        raise PluginError("\n".join(problems))


def _problems(language: str, listed: set[str]) -> Iterator[str]:
    ours, theirs = pages_of(ROOT_LANGUAGE).keys(), pages_of(language).keys()
    yield from (f"docs/{language}/{name} is missing" for name in sorted(listed - theirs))
    if language != ROOT_LANGUAGE:
        both = sorted(ours & theirs)
        yield from _differences(
            _pages(ROOT_LANGUAGE, both), _pages(language, both), "docs/{}/{}", language
        )
    yield from _differences(_strings(ROOT_LANGUAGE), _strings(language), "strings/{}/{}", language)
    forms = {LANGUAGES[language].plural(count) for count in range(200)}
    for file in files_in(ENGINE / "strings" / language):
        for key, entry in catalogue(language, file.removesuffix(".json")).items():
            if isinstance(entry, dict) and entry.keys() != forms:
                yield f"strings/{language}/{file}: {key} needs the plural forms {sorted(forms)}"


def _differences(
    ours: dict[str, Counter[str]], theirs: dict[str, Counter[str]], place: str, language: str
) -> Iterator[str]:
    for have, lack, lacking in ((ours, theirs, language), (theirs, ours, ROOT_LANGUAGE)):
        for file, items in have.items():
            if file not in lack:
                yield f"{place.format(lacking, file)} is missing"
            else:
                yield from (f"{place.format(lacking, file)} lacks {i}" for i in items - lack[file])


def _pages(language: str, names: list[str]) -> dict[str, Counter[str]]:
    pages, paths = {}, pages_of(language)
    for name in names:
        text = paths[name].read_text("utf-8")
        items = [f"the block {match[1]}" for match in BLOCK.finditer(text)]
        for heading in HEADING.finditer(text):
            if not heading["anchor"]:
                raise PluginError(f"docs/{language}/{name}: “{heading['title']}” needs an anchor")
            items.append(f"the anchor #{heading['anchor']}")
        directives = (" ".join(match[1].split()) for match in DIRECTIVE.finditer(text))
        items += ["the directive " + _TRANSLATED_OPTION.sub(r"\1=…", d) for d in directives]
        pages[name] = Counter(items)
    return pages


def _strings(language: str) -> dict[str, Counter[str]]:
    return {
        file: Counter(
            f"the string {key}{_slots(entry)}"
            for key, entry in catalogue(language, file.removesuffix(".json")).items()
        )
        for file in files_in(ENGINE / "strings" / language)
    }


def _slots(entry: Entry) -> str:
    texts = entry.values() if isinstance(entry, dict) else [entry]
    slots = {slot for text in texts for _, slot, _, _ in Formatter().parse(text) if slot}
    return "".join(f" {{{slot}}}" for slot in sorted(slots))
