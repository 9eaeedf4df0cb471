"""A refused formula, with what may have been meant."""

from rulebook.dice.tokens import Token
from rulebook.errors import FormulaError


class NotationError(FormulaError):
    """`readings` are whole formulas: one where the intent is plain, two where rollers disagree.

    They are guesses until `parse` has tried them, and made a lone one the `suggestion`.
    """

    def __init__(self, code: str, at: Token, /, *readings: str, **details: str | int) -> None:
        super().__init__(code, position=at.position)
        self.details = {"text": at.text, **details}
        self.readings = readings
