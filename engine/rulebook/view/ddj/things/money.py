"""The words for coins and prices."""

import re

from rulebook.view.word_forms import NUMBERS

SPELLED = {"a": 1, "an": 1, **NUMBERS}
WORD = "|".join(word for word in SPELLED if word not in ("pair of", "пара"))  # one pair of boots
_ENDING = "(?:ых|ые|ая|ой|ый|ую|ыми)"
_METALS = {
    "platinum": rf"platinum|pp|платин(?:ов{_ENDING}|[аы])|пм",
    "gold": rf"gold(?:en)?|gp|золот(?:{_ENDING}|[оа])|зм",
    "electrum": rf"electrum|ep|электрум(?:ов{_ENDING}|а)?|эм",
    "silver": rf"silver|sp|серебр(?:ян{_ENDING}|[оа])|см",
    "copper": rf"coppers?|cp|мед(?:н{_ENDING}|[ьи]|як(?:а|ов|и)?)|мм",
}
NO_METAL = "coins"
_COIN = r"coins?|монет\w{0,3}"
_METAL = "|".join(f"(?P<{name}>{words})" for name, words in _METALS.items())
MONEY = rf"(?:(?:{_METAL})(?: (?:{_COIN}|pieces?))?|(?P<{NO_METAL}>{_COIN}))"
_ANY = re.sub(r"\?P<\w+>", "?:", MONEY)
AMOUNT = rf"\d{{1,3}}(?:[ ,]\d{{3}}){{1,2}}|\d{{1,9}}|{WORD}"
_TIMES = r"k|к|hundred|thousand|million|тыс(?:яч\w{0,2})?|сот(?:н[яи]|ен)|млн"
_FIGURE = rf"(?:\d(?:[\d.,–-]| (?=\d)){{0,20}}|{WORD})(?: ?(?:{_TIMES})\.?)?"

SUM = rf"{_FIGURE} ?{_ANY}\b"
_WORTH = r"(?:worth|valued at|at|of|for|@|(?:стоимостью|ценой)(?: в)?|за)"
_APIECE = r"(?:each|apiece|a piece|кажд(?:ый|ая|ое)|за штуку)\b"
PRICE_OF_ONE = (
    rf"(?:(?:{_WORTH} )?{SUM} {_APIECE}|(?:{_APIECE} {_WORTH}|(?:{_WORTH} |{_APIECE} )?по) {SUM})"
)
PRICE = rf"(?:{PRICE_OF_ONE}(?: {_APIECE})?|(?:{_WORTH} )?{SUM})"

_KIND = re.compile(MONEY, re.IGNORECASE)
_ODD = re.compile(
    rf"(?:(?:about|up to|около|до) |~)?{SUM}"
    r"(?:$|[^\w -]| (?:[—–-]|(?:for|from|per|in|if|to|on|or|each|за|от|в|на|если|или)\b))",
    re.IGNORECASE,
)
_SHORT = re.compile(rf"{_ANY}|g|golds|silvers|[gscp]ps|зол|сер|плат", re.IGNORECASE)
_HOW_MUCH = re.compile(
    rf"{WORD}|{_TIMES}|[dxх]|of|in|and|pieces?|some|few|half|about|(?:thir|for|fif|six|seven|eigh"
    r"|nine)ty|и|около|не?много|несколько|полтор[аы]|полсотни|сорок|девяносто|сто|двести"
    r"|\w+(?:дцать|десят|сот)|(?:три|четыре)ста",
    re.IGNORECASE,
)


def kind(name: str) -> str:
    """The kind of money that a counter of this name holds, if any."""
    found = _KIND.fullmatch(name.strip())
    return (found.lastgroup or "") if found else ""


def is_meant(name: str) -> bool:
    """Whether it is coins, in however odd an amount, rather than a thing: "1.5k gold"."""
    words = [word for word in re.findall(r"[^\W\d]+", name) if not _HOW_MUCH.fullmatch(word)]
    return bool(_ODD.match(name) or (words and all(map(_SHORT.fullmatch, words))))
