"""Reading "3 goblins" and "Goblin × 3", and finding whom they mean."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulebook import typed
from rulebook.bounds import NAME
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.ddj.prepared import PACK_SIZE, Npc
from rulebook.view.party.members import SAMPLE

# A letter x needs a space beside the name, and a bare number counts only in front: Rex 2.
_COUNTED = (
    re.compile(r"(?P<name>.+?)(?: ?[×*]| [xх]) ?(?P<count>[0-9]+)", re.IGNORECASE),
    re.compile(r"(?P<count>-?[0-9]+)(?: ?[×*] ?| ?[xх] | )(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) \((?P<count>[0-9]+)\)"),
)
_NUMBERS = (
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
    ["один", "два", "три", "четыре", "пять", "шесть", "семь", "восемь", "девять", "десять"],
)
_AND = re.compile(r" ?[,;+] ?(?:and |и )?| (?:and|и|&) ", re.IGNORECASE)
_ARTICLE = re.compile("^(?:an?|the) ", re.IGNORECASE)
# What a count does to a word in either language. The first rule that fits gives the stem.
_STEMS = (
    ("men$", "man"),
    ("(?:ves|fe|f)$", "f"),
    ("(?:ies|ie|y)$", "y"),
    ("(?<=[a-z]{2})(?:s?s?es|s?s?e|s?s)$", ""),
    ("(?<=[а-я]{2})(?:ого|его|ых|их|ов|ев|[аяыиоеьй]+)$", ""),
)
_FLEETING_VOWEL = re.compile("[оеь](?=[кцслнмв]$)")  # мертвец, but два мертвеца
# For a name that is new, and only where the guess is safe.
_SINGULARS = (
    ("(?<=[a-z][lr])ves$|(?<=ie)ves$", "f"),
    ("(?<=ch|sh|ss)es$|(?<=x)es$", ""),
    ("(?<=[a-z][^aeiou])ies$", "y"),
    ("(?<=[a-z][^siu])s$", ""),
    (r"^(\w+[бвгдзклмнпрстфх])(?:а|ов)$", r"\1"),
    (r"^(\w+[бвдзлмнпрстф])ы$", r"\1а"),
)


class Named(NamedTuple):
    name: str
    size: int | None  # None where the text gives no number
    known: Npc | None


def _first_rule(rules: Sequence[tuple[str, str]], word: str) -> str:
    return next((re.sub(old, new, word) for old, new in rules if re.search(old, word)), word)


def _folded(name: str) -> list[str]:
    return re.findall(r"\w+", name.casefold().replace("ё", "е")) or [name]


def _stems(name: str) -> list[str]:
    return [_FLEETING_VOWEL.sub("", _first_rule(_STEMS, word)) for word in _folded(name)]


def namesake(name: str, bestiary: Sequence[Npc]) -> Npc | None:
    """Among several, the closest spelling wins, then the GM's own over a sample, then the first."""

    def distance(npc: Npc) -> tuple[bool, ...]:
        return npc.name != name, npc.name.casefold() != name.casefold(), npc.id.startswith(SAMPLE)

    wanted = _folded(name)
    return min((npc for npc in bestiary if _folded(npc.name) == wanted), key=distance, default=None)


def _known(name: str, bestiary: Sequence[Npc]) -> Npc | None:
    bare = _ARTICLE.sub("", name)
    if exact := namesake(name, bestiary) or namesake(bare, bestiary):
        return exact
    wanted = _stems(name), _stems(bare)
    names = list(dict.fromkeys(npc.name for npc in bestiary if _stems(npc.name) in wanted))
    if len(names) > 1:
        raise RulesError("which_npc", names=", ".join(names[:5]))
    return namesake(names[0], bestiary) if names else None


def _is_a_name(text: str, bestiary: Sequence[Npc]) -> bool:
    return any(npc.name.casefold() == text.casefold() for npc in bestiary)


def _with_digits(text: str) -> str:
    first, _, rest = text.partition(" ")
    word = first.casefold().replace("две", "два")
    counts = (str(words.index(word) + 1) for words in _NUMBERS if rest and word in words)
    return f"{next(counts, first)} {rest}".strip()


def one(text: str, bestiary: Sequence[Npc]) -> Named:
    name, size = " ".join(typed.plain(text).split()), None
    if not _known(name, bestiary):
        name = _with_digits(name)
    match = next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTED)), None)
    if match and not _is_a_name(name, bestiary):
        name, size = match["name"], int(match["count"])
        roster.COMBATANTS.check_count(size)
        PACK_SIZE.check(size)
    NAME.check(name)
    if known := _known(name, bestiary):
        return Named(known.name, size, known)
    if match and match.re is _COUNTED[1] and size != 1 and match.start("name") == match.end(1) + 1:
        name = _first_rule(_SINGULARS, name)
        name = name[:1].upper() + name[1:]
    return Named(name, size, None)


def several(text: str, bestiary: Sequence[Npc]) -> list[str]:
    """The parts of "3 goblins and a wolf"."""
    text = " ".join(typed.plain(text).split())
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTED)), None)
    if _is_a_name(text, bestiary) or (match and _is_a_name(match["name"], bestiary)):
        return [text]
    return [re.sub("^an? ", "", part) for part in _AND.split(text) if part]
