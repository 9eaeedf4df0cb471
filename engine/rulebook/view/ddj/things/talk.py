"""Telling a GM's words about the loot from the names of things."""

import re

_GIVES_AWAY = r"secretly|actually|in (?:fact|truth|reality)|на самом деле|втайне|тайно"
_STATE = (
    r"cursed|stolen|fake|forged|poisoned|poisonous|trapped|haunted|hidden|broken|worthless"
    r"|(?:проклят|крад[её]н|поддельн|фальшив|(?:украден|отравлен|спрятан|сломан)н)(?:ый|ая|ое|ые)"
)
_OPENER = (
    rf"{_GIVES_AWAY}|(?:it|they|he|she)(?:[’']\w+)?|but|(?:al)?though|because|unless|if|when"
    r"|don[’']t|do not|not|unknown to|[gd]m|really(?=$| an? | (?:the|cursed)\b)"
    r"|он[аио]?|это|но|хотя|зато|если|когда|не|[гд]м|мастеру"
)
_VERB = (
    r"(?:is|are|was|were|has|does)(?:n[’']t)?|have|wants?|belongs?|knows?"
    r"|(?:will|can|must)(?= (?!(?:of|and)\b)\w)|хочет|хотят|принадлеж[иа]т|был[аио]?|буд[еу]т|может"
    r"|(?:проклят|украден|отравлен|спрятан|сломан|заколдован)[аоы]?|\w{2,}[еиюя]тся"
)
_IS_TALK = re.compile(
    rf"(?:{_OPENER})(?![\w-])"
    rf"|(?:(?:also|probably|still|тоже) )?(?:{_STATE})(?:$| (?:by|from|in|with|to|under|у|в|под) )"
    rf"|(?:(?!(?:that|which) )[\w’']+ ){{0,3}}(?:{_VERB})(?![\w-])",
    re.IGNORECASE,
)
_MAY_BE_TALK = re.compile(
    r"^(?:the|this|that|these|all|both|in|on|at|under|for|from|в|на|под|за|у|для|от|из|вс[её])\b"
    r"|\b(?:it|them|him|его|её|их)\b|(?<!\bof) (?:the|an?) |\w[аяеу][ею]т\b",
    re.IGNORECASE,
)
_LONGEST_NAME = 5  # words

# Where talk begins with no punctuation to show it.
WITHIN = rf"\b(?:{_GIVES_AWAY}|(?:that|which) (?:is|are))\b"
_SHORTENED = ("mr", "mrs", "ms", "dr", "st", "no", "vol", "lvl", "approx", "св", "ур", "ок", "тыс")
_MEASURES = ("ft", "lb", "lbs", "oz", "шт", "кг")
STOP = (
    r"(?=[.!?])(?<![.!?])(?<!\b[^\W\d])"
    + "".join(rf"(?<!\b{word})" for word in _SHORTENED)
    + rf"[.!?]+ (?=\d|(?:an?|the|{_OPENER}) |"
    + "".join(rf"(?<!\b{word}\. )" for word in _MEASURES)
    + r"[*_«“\"+]*(?-i:[A-ZА-ЯЁ\d]))"
)


def is_talk(words: str) -> bool:
    """Unlike "cursed dagger", "secretly cursed" and "the wand is stolen" name nothing."""
    return bool(_IS_TALK.match(words))


def may_be_talk(name: str) -> bool:
    """The stricter test, for a sentence of its own."""
    return name.count(" ") >= _LONGEST_NAME or is_talk(name) or bool(_MAY_BE_TALK.search(name))
