"""Every word that the engine says, and the way each language writes numbers.

The key `ddj.hit` is the entry `hit` of `<language>/ddj.json`. An entry is a format string, or
an object of plural forms chosen by `count`. A game's entry `own_words` lists what it says in place
of some words of the other files: "GM: referee, GMs: referees".
"""

import json
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

Entry = str | dict[str, str]
MINUS = "−"
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# These would reach out of an isolate, or override the direction of all that follows.
NO_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def isolated(text: str) -> str:
    """A right-to-left name must not reorder the numbers beside it. Other text gets no marks."""
    if text.isascii():
        return text
    text = text.translate(NO_DIRECTION_CONTROLS)
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def _english_plural(count: int) -> str:
    return "one" if count == 1 else "other"


def _russian_plural(count: int) -> str:
    if 11 <= count % 100 <= 14:
        return "many"
    return {1: "one", 2: "few", 3: "few", 4: "few"}.get(count % 10, "many")


class Language(NamedTuple):
    name: str
    plural: Callable[[int], str]
    decimal_mark: str
    group_mark: str


# The first language lives at the root of the site.
LANGUAGES = {
    "en": Language("English", _english_plural, ".", ","),
    "ru": Language("Русский", _russian_plural, ",", "\N{NO-BREAK SPACE}"),
}


@cache
def catalogue(language: str, name: str) -> dict[str, Entry]:
    entries: dict[str, Entry] = json.loads(
        pkgutil.get_data(__name__, f"{language}/{name}.json") or b"{}"
    )
    return entries


@cache
def _in_own_words(language: str, game: str, text: str) -> str:
    listed = str(catalogue(language, game).get("own_words", ""))
    for shared, own in re.findall(r"(\w+): (\w+)", listed):
        text = re.sub(rf"\b{shared}\b", own, text)
        text = re.sub(rf"\b{shared.capitalize()}\b", own.capitalize(), text)
    return text


@dataclass(frozen=True)
class Words:
    language: str
    game: str = ""  # on whose screen they are said

    def __call__(self, key: str, /, **details: str | int) -> str:
        name, _, entry_key = key.partition(".")
        entry = catalogue(self.language, name)[entry_key]
        if isinstance(entry, dict):
            entry = entry[LANGUAGES[self.language].plural(abs(int(details["count"])))]
        if self.game and name != self.game:
            entry = _in_own_words(self.language, self.game, entry)
        return entry.format_map(
            {k: self.number(v) if isinstance(v, int) else isolated(v) for k, v in details.items()}
        )

    def stored(self, key: str) -> str:
        """The string that stored data names. Data outlives code, so it may be "unknown"."""
        return self(key if is_known(key) else "roller.unknown")

    def number(self, value: int) -> str:
        return f"{value:,}".replace(",", LANGUAGES[self.language].group_mark).replace("-", MINUS)

    def signed(self, value: int) -> str:
        return ("+" if value >= 0 else "") + self.number(value)

    def decimal(self, value: Fraction, places: int = 2) -> str:
        scaled = int(abs(value) * 10**places + Fraction(1, 2))
        whole, part = divmod(scaled, 10**places)
        digits = f"{part:0{places}}".rstrip("0")
        sign = MINUS if value < 0 and scaled else ""
        mark = LANGUAGES[self.language].decimal_mark if digits else ""
        return f"{sign}{self.number(whole)}{mark}{digits}"

    def percent(self, chance: Fraction) -> str:
        """Rounded to a tenth, but 0% and 100% only when they are exact."""
        top, bottom = chance.numerator, chance.denominator
        tenths = (2000 * top + bottom) // (2 * bottom)
        prefix = ""
        if tenths == 0 and top:
            prefix, tenths = "<", 1
        elif tenths == 1000 and top != bottom:
            prefix, tenths = ">", 999
        whole, part = divmod(tenths, 10)
        tail = f"{LANGUAGES[self.language].decimal_mark}{part}" if part else ""
        return f"{prefix}{whole}{tail}%"


@lru_cache(maxsize=256)
def is_known(key: str) -> bool:
    """Whether stored data names a string that needs no details."""
    name, _, entry_key = key.partition(".")
    try:
        entry = catalogue("en", name).get(entry_key) if name.isalnum() else None
    except OSError:
        return False
    return isinstance(entry, str) and "{" not in entry


def caption(command: str) -> str:
    """The key of the string that names a command, which a game's author may not have written."""
    key = f"commands.{command}"
    return key if is_known(key) else "table.changed"
