"""Reading "3 goblins" and "Goblin × 3", and finding whom they mean."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rulebook import typed
from rulebook.bounds import NAME, AtMost
from rulebook.errors import RulesError
from rulebook.systems.ddj.prepared import Npc
from rulebook.view import word_forms
from rulebook.view.ddj.enemy_text import counts, stat_line
from rulebook.view.party.members import is_sample

_LONGEST = AtMost(300)
# The comma of 1,5 and the plus of 1d6+2 or "Charisma +2" part nothing.
_AND = re.compile(
    r" ?(?:[;\n•]|(?<![0-9]),|[,+](?![0-9])|(?<![0-9 ])\+) ?(?:and |и )?| (?:and|и|&) ",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[-*]|[0-9]+[.)]|an?(?! (?:few|pair|couple|dozen|hundred))) ")
# A field of one line turns a pasted list into "- 3 goblins - 2 wolves".
_NEXT_COUNT = re.compile(
    r"(?<=[^\W\d])(?<! of| на| со)(?<! with)(?<! с) (?:[-*] )?(?=[0-9]+ (?!шт)[^\W\d]{2})"
)
_AFTER_COUNT = re.compile(r"(?:(?<=[xх×][0-9])|(?<=[xх×] [0-9])|(?<= шт)|(?<= шт\.)) (?=.{3})")
_MAY_BE_PLURAL = re.compile("(?:s|men|ы|и)$", re.IGNORECASE)
_ARTICLE = re.compile("^(?:an?|the) ", re.IGNORECASE)


class Named(NamedTuple):
    name: str
    size: int | None  # None where the text gives no number
    known: Npc | None


@lru_cache(maxsize=1024)
def _folded(name: str) -> list[str]:
    return re.findall(r"\w+", name.casefold().replace("ё", "е")) or [name]


@lru_cache(maxsize=1024)
def _stems(name: str) -> list[str]:
    return [word_forms.stem(word) for word in _folded(name)]


def namesake(name: str, bestiary: Sequence[Npc]) -> Npc | None:
    """Among several, the closest spelling wins, then the GM's own over a sample, then the first."""

    def distance(npc: Npc) -> tuple[bool, ...]:
        return npc.name != name, npc.name.casefold() != name.casefold(), is_sample(npc.id)

    wanted = _folded(name)
    return min((npc for npc in bestiary if _folded(npc.name) == wanted), key=distance, default=None)


def _known(name: str, bestiary: Sequence[Npc], *, is_counted: bool = False) -> Npc | None:
    """With no count, another ending may be another person: Александра is not Александр."""
    bare = _ARTICLE.sub("", name)
    if exact := namesake(name, bestiary) or namesake(bare, bestiary):
        return exact
    if not (is_counted or _MAY_BE_PLURAL.search(name)):
        return None
    wanted = _stems(name), _stems(bare)
    names = list(dict.fromkeys(npc.name for npc in bestiary if _stems(npc.name) in wanted))
    if len(names) > 1:
        raise RulesError("which_npc", names=", ".join(names[:5]))
    return namesake(names[0], bestiary) if names else None


def _is_a_name(text: str, bestiary: Sequence[Npc]) -> bool:
    return any(npc.name.casefold() == text.casefold() for npc in bestiary)


def _refuse_numbers(text: str) -> None:
    """Those of a stat line: taken for names, they would make an enemy called "AP 10"."""
    dice = stat_line.DICE.search(text)
    has_attack = dice and re.search(r"\w\w:? \(?$", text[: dice.start()])
    if has_attack or any(each.scores for each in stat_line.read(text, 1)):
        raise RulesError("stat_line_here")


def one(text: str, bestiary: Sequence[Npc]) -> Named:
    text = " ".join(typed.plain(text).split())
    _LONGEST.check(text)
    has_digits = re.search("[0-9]", text)
    is_whole = _is_a_name(text, bestiary) if has_digits else _known(text, bestiary)
    counted = counts.Counted(text) if is_whole else counts.read(text)
    NAME.check(counted.name)
    if known := _known(counted.name, bestiary, is_counted=(counted.size or 1) > 1):
        return Named(known.name, counted.size, known)
    _refuse_numbers(counted.name)
    return Named(counted.singular, counted.size, None)


def _names_one(text: str, bestiary: Sequence[Npc]) -> bool:
    with suppress(RulesError):
        return _is_a_name(text, bestiary) or _is_a_name(counts.read(text).name, bestiary)
    return False


def several(text: str, bestiary: Sequence[Npc]) -> list[str]:
    """The parts of "3 goblins and a wolf"."""
    text = "\n".join(" ".join(line.split()) for line in typed.plain(text).splitlines())
    if _names_one(text, bestiary):
        return [text]
    found = []
    for part in (_BULLET.sub("", part) for part in _AND.split(text)):
        if _names_one(part, bestiary):
            found.append(part)
        else:
            _refuse_numbers(part)
            found += (_NEXT_COUNT if part[:1].isdigit() else _AFTER_COUNT).split(part)
    return list(filter(None, found))
