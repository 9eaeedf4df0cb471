"""The one exception that refused input raises."""

from typing import Protocol, Self

from rulebook.strings import Words


class Labelled(Protocol):
    """A form's field, as far as a refusal needs to know it."""

    @property
    def name(self) -> str: ...
    @property
    def label(self) -> str: ...


class RulesError(ValueError):
    """Refused input: `code` names the cause; `field`, `path` and `position` name the place."""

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
        self.position = position  # in the text, from 0
        self.suggestion = suggestion  # the formula that was probably meant
        self.details = details
        self.field: Labelled | None = None
        self.path: tuple[str | int, ...] = ()  # into stored data
        self.left_out = ""  # the name of the record that it cost

    def at(self, *steps: str | int) -> Self:
        """Put these steps before the path."""
        self.path = (*steps, *self.path)
        return self

    def message(self, language: str = "en") -> str:
        words = Words(language)
        text = words(f"{self.catalogue}.{self.code}", **self.details)
        if self.position is not None:
            text = words("error.at_position", cause=text, position=self.position + 1)
        steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in self.path)
        place = words(self.field.label) if self.field else "".join(steps).lstrip(".")
        text = words("error.in_field", cause=text, field=place) if place else text
        return words("error.left_out", name=self.left_out, cause=text) if self.left_out else text

    def __str__(self) -> str:
        return self.message()


class FormulaError(RulesError):
    """Refused dice notation."""

    catalogue = "formula"


class DataError(RulesError):
    """Stored or incoming data that can't be used."""

    catalogue = "data"
