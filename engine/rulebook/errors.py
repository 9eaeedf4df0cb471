"""The one exception that refused input raises."""

from rulebook.strings import Words


class RulesError(ValueError):
    """Refused input: `code` names the cause; `field` and `position` (from 0) name the place."""

    catalogue = "error"

    def __init__(
        self,
        code: str,
        *,
        position: int | None = None,
        suggestion: str | None = None,
        **details: str | int,
    ) -> None:
        super().__init__(code)
        self.code = code
        self.position = position
        self.suggestion = suggestion  # the formula that was probably meant
        self.details = details
        self.field = ""

    def message(self, language: str = "en") -> str:
        words = Words(language)
        text = words(f"{self.catalogue}.{self.code}", **self.details)
        if self.position is not None:
            text = words("error.at_position", cause=text, position=self.position + 1)
        return words("error.in_field", cause=text, field=self.field) if self.field else text

    def __str__(self) -> str:
        return self.message()


class FormulaError(RulesError):
    """Refused dice notation."""

    catalogue = "formula"
