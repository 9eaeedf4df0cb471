"""How many, and of whom: "3 goblins", «трое бандитов», "Goblin × 3"."""

import re
from typing import NamedTuple

from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.ddj.prepared import PACK_SIZE
from rulebook.view.word_forms import NUMBERS

_NUMBER = "|".join(NUMBERS)
_IN_WORDS = re.compile(f"(?:an? )?({_NUMBER}) (?=.)", re.IGNORECASE)
_PIECES = r"(?:шт|штуки?|штука|pcs)\b\.?"
# A letter x needs a space beside the name, and a bare number counts only in front: Rex 2.
_AFTER = re.compile(
    rf"(.+?)(?:(?: ?[×*]| [xх]) ?([0-9]+)| \([xх×]?([0-9]+) ?(?:{_PIECES})?\)"
    rf"|(?: -|:) ([0-9]+)|(?: ?-|:)? ([0-9]+) ?{_PIECES})",
    re.IGNORECASE,
)
_BEFORE = re.compile(rf"(-?[0-9]+)( ?[×*] ?| ?[xх] | ?{_PIECES} | )(.+)", re.IGNORECASE)
# Dice, a range, a fraction or a vague word. "3-headed dog" and «2-й страж» are names.
_UNREADABLE = re.compile(
    r"[0-9]*[dкд][0-9]|[~+-]?[0-9]+(?:$| ?[-+/.,] ?[0-9]|\+| (?:or|to|или) [0-9])|~|"
    r"(?:(?:a )?few|several|some|many|lots|dozens|half a|about|(?:a )?hundreds?|"
    r"(?:twen|thir|for|fif)ty|несколько|много|около|полдюжины|тридцать|сорок|пятьдесят|сто|сотня)"
    r"(?: |-(?=one|two|three|four|five|six|seven|eight|nine))",
    re.IGNORECASE,
)
_ALSO_A_COUNT = re.compile(
    rf"(?:[0-9]+|{_NUMBER}|or|или|дюжины|десятка|пары) |.* [xх×] ?[0-9]*[dкд][0-9]", re.IGNORECASE
)
_RUSSIAN_HE = (
    "гоблин|хобгоблин|орк|волк|бандит|скелет|паук|кобольд|огр|вампир|призрак|маг|пират|демон|"
    "дракон|голем|гном|эльф|кабан|солдат|культист|сектант|гнолл|вор|великан|зомбак|жук|дух"
)
_RUSSIAN_SHE = "крыс|ведьм|жаб|акул|коров|пантер|кобр|мантикор|химер|кикимор"
# Only where no other singular could be meant. Russian endings tell too little without a list.
_SINGULARS = (
    (r"(wol|\bel|dwar|thie)ves$", r"\1f"),
    (r"\b(zombie|pixie|faerie|brownie|kelpie|genie)s$", r"\1"),
    (r"\b(harp|mumm|sp|fair|sentr|mercenar|enem|fl|jell|lad)ies$", r"\1y"),
    (r"(sh|ss|tch|\blich|leech|roach|fox|sphinx|\bhero)es$", r"\1"),
    (r"([a-z][bcdfgklmnrtw]|[a-z][bcdgklmnprt]e|th|[aeo]y|imp)s$", r"\1"),
    (rf"^({_RUSSIAN_HE})(?:а|ов|ы|и)$", r"\1"),
    (r"^(\w{2,}(?:ник|щик|чик))(?:а|ов)$", r"\1"),
    (rf"^({_RUSSIAN_SHE})ы?$", r"\1а"),
    (r"^пс(?:а|ов)$", "пёс"),
    (r"^льв(?:а|ов)$", "лев"),
    (r"^бойц(?:а|ов)$", "боец"),
    (r"^(мертвец)(?:а|ов)$", r"\1"),
    (r"^(медвед|тролл|упыр|звер)(?:я|ей)$", r"\1ь"),
)
_BENT = re.compile(r"(?:[аяыи]|[ое]в|ей|[ыи]х)\b(?<!зомби)", re.IGNORECASE)
_PHRASE = re.compile(r" (?:with|of|in|on|from|at|the|without) ", re.IGNORECASE)


class Counted(NamedTuple):
    name: str  # as typed
    size: int | None = None
    is_plural: bool = False  # the count stood before it, as in speech

    @property
    def singular(self) -> str:
        """The name for one of them where that is certain, and otherwise as typed."""
        if not self.is_plural:
            return self.name
        rules = () if _PHRASE.search(self.name) else _SINGULARS
        changed = (re.subn(old, new, self.name, flags=re.IGNORECASE) for old, new in rules)
        name = next((new for new, times in changed if times), self.name)
        return name[:1].upper() + name[1:]

    @property
    def may_be_bent(self) -> bool:
        """A Russian name that stays as a count left it: «2 ящера»."""
        is_as_typed = self.singular.casefold() == self.name.casefold()
        return self.is_plural and is_as_typed and bool(_BENT.search(self.name))


def read(text: str) -> Counted:
    """`text` is plain, with single spaces."""
    found = Counted(text)
    spelled = _IN_WORDS.match(text)
    digits = f"{NUMBERS[spelled[1].lower()]} {text[spelled.end() :]}" if spelled else text
    if _UNREADABLE.match(digits):
        raise RulesError("count_unreadable", text=text)
    if after := _AFTER.fullmatch(text):
        found = Counted(after[1], int(next(filter(None, after.groups()[1:]))))
    elif before := _BEFORE.fullmatch(digits):
        size = int(before[1])
        found = Counted(before[3], size, before[2] == " " and size != 1)
    if _ALSO_A_COUNT.match(found.name):
        raise RulesError("count_unreadable", text=text)
    if found.size is not None:
        roster.COMBATANTS.check_count(found.size)
        PACK_SIZE.check(found.size)
    return found
