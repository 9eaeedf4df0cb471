"""Formulas in version 1 of the stored format, two spellings of which are now read otherwise."""

from rulebook.dice.frame import REPEAT
from rulebook.dice.parser import parse
from rulebook.errors import FormulaError
from rulebook.typed import plain

_LONGEST = (60, 200)  # a weapon's dice; any formula


def respelled(text: str) -> str:
    """A formula that means today what `text` meant in version 1."""
    if REPEAT.match(plain(text)):
        # 6#4d6 was the number 6 with a label. At a limit, the label makes room for the sign.
        return "+" + (text[:-1] if len(text) in _LONGEST else text)
    while True:
        try:
            parse(text)
        except FormulaError as error:
            if error.code != "x_before_sign" or error.position is None:
                return text
            text = f"{text[: error.position]}*{text[error.position + 1 :]}"  # it multiplied
        else:
            return text
