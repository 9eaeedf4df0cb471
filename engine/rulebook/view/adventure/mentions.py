"""What a sentence names that can be tapped: dice, a check, an enemy. The rest is only text."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rulebook.dice.parser import parse_one
from rulebook.errors import RulesError
from rulebook.view.word_forms import stem

# A number that goes on as a date, a time or a price is neither a modifier nor a difficulty.
WHOLE = (
    r"(?![\w%$€£₽]|[.,/:–-][0-9]| ?[$€£₽%]| (?:gp|sp|cp|gold|silver|copper|coins?|times|days?"
    r"|hours?|feet|ft|january|february|march|april|june|july|august|september|october|november"
    r"|december|зм|см|мм|раза?|(?:золот|серебр|медн|монет|руб|январ|феврал|март|апрел|июн|июл"
    r"|август|сентябр|октябр|ноябр|декабр)\w*|мая|дней)\b)"
)
DIFFICULTY = r"(?:dc|difficulty(?: of)?|against|vs\.?|сл\.?|сложност\w{1,2}|против)"
BETWEEN = r"(?: (?:check|roll|test))?[,:]? ?[(–—]? ?(?:(?:at|with|со?|на) )?"

_DICE = re.compile(
    r"(?<![\w$€£₽#№@])(?<![0-9][.,/:])(?<!\w/)([0-9]{0,3})([dдк])([0-9]{1,3})(?![.,/:][0-9])"
    r"((?: ?\+ ?[0-9]{0,3}[dдк][0-9]{1,3}|(?: ?\+ ?|[-−]| − | ?[×x*] ?)[0-9]{1,4}){0,4})"
    r"(?![\w$€£₽]|[.,/:][0-9])",
    re.IGNORECASE,
)
_USUAL_SIDES = ("2", "3", "4", "6", "8", "10", "12", "20", "100")
_STREET = r"\b(?i:(?:ул|пер|пр|просп|наб|пл)\.|улиц\w+|переул\w+|проспект\w*|пр-т|шоссе)"
# «дом 5 к2», «ул. Ленина д12»
_ADDRESS = re.compile(rf"(?:[0-9]|\bул\.[^,]*,|{_STREET}(?: ?[А-ЯЁ0-9][\w-]*+){{0,3}},?) $")
_NOTATION = str.maketrans("дк−×x", "dd-**", " ")
_WORD = re.compile(r"[^\W_]+")


class Mention(NamedTuple):
    start: int
    end: int
    action: str  # of the button that it becomes
    style: str = "roll"


Finder = Callable[[str], Iterable[Mention]]


class Names:
    """Finds names in any number and case, at a cost that doesn't grow with how many there are."""

    def __init__(self, meanings: Iterable[tuple[str, str]]) -> None:
        named = list(meanings)
        self._meanings = {tuple(map(stem, _WORD.findall(n))): own for n, own in named}
        self._spellings = {name.casefold() for name, _ in named}
        self._firsts = {stems[0] for stems in self._meanings if stems}
        self._longest = max(map(len, self._meanings), default=0)

    def meaning(self, name: str) -> str | None:
        return self._meanings.get(tuple(map(stem, _WORD.findall(name))))

    def within(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Where each one starts and ends, and what it means. The longest wins."""
        words = list(_WORD.finditer(text))
        stems, reached = [stem(word[0]) for word in words], 0
        for at, first in enumerate(stems):
            if at < reached or first not in self._firsts:
                continue
            for end in range(min(len(words), at + self._longest), at, -1):
                start, stop = words[at].start(), words[end - 1].end()
                meaning = self._meanings.get(tuple(stems[at:end]))
                is_a_stub = stop - start < 3 and text[start:stop].casefold() not in self._spellings
                if meaning is not None and not is_a_stub and "," not in text[start:stop]:
                    reached = end
                    yield start, stop, meaning
                    break


def people(names: Names, text: str) -> Iterator[Mention]:
    return (Mention(start, end, f"npc/{own}", "quiet") for start, end, own in names.within(text))


def dice(text: str) -> Iterator[Mention]:
    for found in _DICE.finditer(text):
        count, letter, sides, _ = found.groups()
        is_doubtful = not count or letter not in "dD"
        is_a_place = (
            not count
            and (
                (letter.isupper() and sides != "20")  # room D4
                or (
                    letter != "d"
                    and _ADDRESS.search(text[max(0, found.start() - 40) : found.start()])
                )
            )
        )
        if is_a_place or (is_doubtful and sides not in _USUAL_SIDES):
            continue
        formula = found[0].lower().translate(_NOTATION)
        try:
            parse_one(formula)
        except RulesError:
            continue
        yield Mention(*found.span(), f"dice/{formula}")


def bracketed(text: str, start: int, end: int) -> int:
    """The end of a mention, past a bracket that it has opened."""
    return end + (text[end : end + 1] == ")" and "(" in text[start:end])


def all_in(text: str, finder: Finder) -> Iterator[Mention]:
    """In order. Of two that overlap, the earlier stays, and then the longer."""
    reached = 0
    for mention in sorted((*dice(text), *finder(text)), key=lambda m: (m.start, -m.end)):
        if mention.start >= reached:
            reached = mention.end
            yield mention
