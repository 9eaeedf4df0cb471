"""Words that aren't notation: another roller's spelling, or a label that lacks its mark."""

import re

from rulebook.dice.refusal import NotationError
from rulebook.dice.slips import first_slip
from rulebook.dice.tokens import MODIFIERS, RELATIONS, STARTS_A_TERM, Cursor, Token, tokenize
from rulebook.dice.tree import Dice

_HIGH = r"highe(st|r)|best|better|(наи)?(лучш|больш|высш|старш)(ий|его|ие|их|ее)"
_LOW = r"lowe(st|r)|wors[te]|(наи)?(худш|меньш|низш|младш)(ий|его|ие|их|ее)"
_OUR_SPELLINGS = {
    "plus|плюс": "+",
    "minus|минус": "-",
    "w": "d",
    "ac|кд": "vs",
    "mi": "min",
    "ma": "max",
    f"pl|(drop|without|без|отбросить) (the )?({_LOW})": "dl",
    f"ph|(drop|without|без|отбросить) (the )?({_HIGH})": "dh",
    f"лр|((keep|take|pick|взять|оставить) )?(the )?({_HIGH})": "kh",
    f"лд|((keep|take|pick|взять|оставить) )?(the )?({_LOW})": "kl",
    r"explod\w*|взрыв\w*": "!",
    r"(with |с )?(ad?van\w*|преи?м\w*щ\w*)": "adv",
    r"(with |с )?(dis?s?ad\w*|помех\w*)": "dis",
}
_FOR_A_DIE = ("r", "l", "ld")  # к and д with the keyboard in Latin, and 1d misread
# As a label these would seem to work, and change nothing.
_ASKS_FOR_A_RULE = (
    r"\b(drop|keep|reroll|explod|half|halv|double|twice|times|advan|disad|plus|minus|"
    r"отброс|переброс|взрыв|попол|полов|удво|дважды|преим|помех|плюс|минус|"
    f"{_HIGH}|{_LOW})"
)
_PUNCTUATION = "!:,;.?'’\"«»“”"
_MEANS_SOMETHING = {
    "die",
    "fudge",
    "+",
    "-",
    "*",
    "/",
    ")",
    "vs",
    "adv",
    "dis",
    *RELATIONS,
    *MODIFIERS,
}


def diagnose_words(cursor: Cursor, dice: Dice | None, term_wanted: bool) -> NotationError:
    """`dice` is the group that the words come straight after, if any."""
    first = cursor.next
    word = first if first.kind == "word" else cursor.peek(1)
    last = _last_of_phrase(cursor)
    phrase = cursor.text[word.position : last.end].strip(_PUNCTUATION + ") ")
    name = " ".join(phrase.lower().split())
    if cursor.previous.kind == "-" and name in ("l", "h"):
        fixed = cursor.text[: cursor.previous.position].rstrip() + f"d{name}1"
        return _respelled(
            cursor.previous, f"-{phrase}", f"d{name}1", fixed + cursor.text[last.end :]
        )
    if dice and name == "e" and cursor.peek(1).text == str(dice.sides):
        return _respelled(word, phrase, "!", cursor.replaced(word, cursor.peek(1), "!"))
    for theirs, ours in _OUR_SPELLINGS.items():
        if re.fullmatch(theirs, name):
            return _respelled(word, phrase, ours, cursor.replaced(first, last, ours))
    if not word.text.isalpha():
        return NotationError("unknown_symbol", word)
    if not dice and name in _FOR_A_DIE and first is word and _runs_into_digits(cursor, word):
        return _respelled(word, phrase, "d", cursor.replaced(word, word, "d"))
    if slip := first_slip(cursor):
        return slip
    if dice and first is word and cursor.touches() and len(word.text) <= 2:
        return NotationError("unknown_modifier", word)
    if term_wanted and cursor.index:
        return NotationError("word_for_number", word)
    if re.search(_ASKS_FOR_A_RULE, name):
        return NotationError("unknown_rule", word, text=phrase)
    is_glued = cursor.previous.kind == "number" and first is word and cursor.touches()
    if _runs_into_digits(cursor, last) or (is_glued and len(word.text) <= 2):
        return NotationError("unknown_word", word)  # mistyped notation, which a label would hide
    return NotationError("unknown_word", word, *_labelled(cursor, first, last, phrase))


def _runs_into_digits(cursor: Cursor, word: Token) -> bool:
    return word.kind == "word" and cursor.text[word.end : word.end + 1].isdigit()


def _respelled(at: Token, theirs: str, ours: str, fixed: str) -> NotationError:
    return NotationError("other_spelling", at, fixed, text=theirs, meant=ours)


def _last_of_phrase(cursor: Cursor) -> Token:
    """Words run on through punctuation and hyphens, up to the next piece of notation."""
    first = cursor.next
    tokens = tokenize(cursor.text, first.position)
    last = first
    for token, after in zip(tokens[1:], [*tokens[2:], first], strict=False):
        if token.kind == ")" and first.kind == "(":
            return token
        hyphen = token.kind == "-" and after.kind == "word" and after.position == token.end
        if not (token.kind == "word" or token.text in _PUNCTUATION or hyphen):
            break
        last = token
    return last


def _labelled(cursor: Cursor, first: Token, last: Token, phrase: str) -> list[str]:
    """The text with the phrase moved to its label, unless that makes 2d20 of "2 attacks d20"."""
    head, tail = cursor.text[: first.position].rstrip(), cursor.text[last.end :]
    rest = tokenize(tail)
    kinds = {token.kind for token in rest}
    if cursor.index and not kinds & {"label", *_MEANS_SOMETHING}:  # "attack 2" is all label
        return [f"{head} # {phrase} {tail}"]
    if cursor.index and rest[0].kind in STARTS_A_TERM:
        return []
    return [f"{head} {tail} {'' if 'label' in kinds else '#'} {phrase}"]
