"""The whole sheet on one page: to read, and to print."""

from collections.abc import Iterable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.three_d6.character import Character, Trait, action_value
from rulebook.view.three_d6.sheet import tracking

_LINE = Markup('<li><p><bdi>%s</bdi> <small>%s</small></p><b class="numeral">%s</b></li>')
_RULED = Markup('<li class="ruled"></li>')


def _section(title: str, lines: Iterable[Markup]) -> Node:
    return h.section[h.h2[title], h.ul(".entries")[Markup().join(lines)]]


def _page(words: Words, name: str, lines: dict[str, list[Markup]], notes: Node) -> Markup:
    return Markup(
        h.div(".paper.plate.of-traits")[
            h.p(".paper-name.line")[h.bdi[name], " ", h.small[words("3d6.name")]],
            h.div(".columns")[[_section(words(key), each) for key, each in lines.items()]],
            notes,
        ]
    )


@lru_cache(maxsize=4)
def filled(words: Words, character: Character) -> Markup:
    def line(trait: Trait) -> Markup:
        usual = character.usual_attribute(trait)
        av = words.number(action_value(trait, usual))
        together = words("traits.together", name=usual.name, av=av) if usual else ""
        return _LINE % (trait.name, together, words.number(trait.value))

    lines = {
        "3d6.attributes": [line(attribute) for attribute in character.attributes],
        "3d6.skills": [line(skill) for skill in character.skills],
        "tracking.counters": [
            _LINE % (c.name, "", words.number(c.value)) for c in character.counters
        ],
        "tracking.effects": [
            Markup(h.li[tracking.tags(words, [each])]) for each in character.effects
        ],
    }
    notes = h.section[h.h2[words("fields.notes")], h.p(".written")[character.notes]]
    return _page(words, character.name, lines, notes)


@lru_cache(maxsize=2)
def blank(words: Words) -> Markup:
    counts = {"3d6.attributes": 14, "3d6.skills": 14, "tracking.counters": 4, "tracking.effects": 4}
    lines = {key: [_RULED] * count for key, count in counts.items()}
    return _page(words, "", lines, _section(words("fields.notes"), [_RULED] * 8))
