"""Form fields. Each reads its own text and draws its own control."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

import htpy as h
from htpy import Attribute, Node
from markupsafe import Markup

from rulebook.bounds import AtMost, Range
from rulebook.errors import RulesError
from rulebook.strings import MINUS, Words
from rulebook.typed import whole_number

T = TypeVar("T")
Attributes = Mapping[str, Attribute]
Caption = str | Callable[[Words], str]  # a string's key, or a way to make the text

_NO_HELP = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
# These are drawn by the dozen on every tap. Markup.format escapes as htpy does, but sooner.
_step = lru_cache(maxsize=128)(
    Markup('<button type="button" data-step="{}" aria-label="{}">{}</button>').format
)
_option = lru_cache(maxsize=512)(Markup('<option value="{}"{}>{}</option>').format)


@dataclass(frozen=True)
class Field(ABC, Generic[T]):
    name: str
    label: str
    default: str = ""
    _: KW_ONLY
    remembered: bool = True
    shared: bool = True  # it travels in the tool's link
    action: str = ""  # performed whenever it changes
    enter: str = ""  # performed by Enter, instead of what the rest of the tool does
    wide: bool = False
    hidden: bool = False  # it does not apply just now, but keeps its value
    personal: bool = False  # a number of the character, not of the task

    @abstractmethod
    def read(self, text: str) -> T: ...

    @abstractmethod
    def control(self, words: Words, text: str, attributes: Attributes) -> Node: ...

    @contextmanager
    def at_fault(self) -> Iterator[None]:
        """A refusal raised inside is about this field."""
        try:
            yield
        except RulesError as error:
            error.field = self
            raise

    def draw(
        self, words: Words, uid: str, text: str, attributes: Attributes, note: Node = None
    ) -> Node:
        return h.div(class_="field wide" if self.wide else "field", hidden=self.hidden)[
            h.label(for_=uid)[words(self.label)],
            self.control(words, text, {"id": uid, **attributes}),
            note,
        ]


@dataclass(frozen=True, kw_only=True)
class _Stepper(Field[T]):
    allowed: Range
    step: int = 1
    unit: str = ""  # a pattern for a word that may follow the number

    def control(self, words: Words, text: str, attributes: Attributes) -> Node:
        label = words(self.label)
        return h.div(".stepper", data_low=self.allowed.low, data_high=self.allowed.high)[
            self.step_button(-self.step, words("ui.less", field=label), MINUS),
            # A phone's number pad has no minus.
            h.input(
                {"data-number": self._number_in(text), **attributes},
                value=text,
                inputmode="numeric" if self.allowed.low >= 0 else None,
                autocomplete="off",
            ),
            self.step_button(self.step, words("ui.more", field=label), "+"),
        ]

    def step_button(self, step: int, label: str, sign: str) -> Markup:
        return _step(step, label, sign)

    def _number_in(self, text: str) -> int | None:
        """For the steppers, which must step "1 400" without knowing how to read it."""
        try:
            return whole_number(text, self.allowed, self.unit)
        except RulesError:
            return None


class Number(_Stepper[int]):
    def read(self, text: str) -> int:
        return whole_number(text, self.allowed, self.unit)


class BareNumber(Number):
    """With no − and + beside it, so that one Tab leads to the next number."""

    def control(self, words: Words, text: str, attributes: Attributes) -> Node:
        keypad = "numeric" if self.allowed.low >= 0 else None  # a phone's has no minus
        return h.input(attributes, value=text, inputmode=keypad, autocomplete="off")


@dataclass(frozen=True, kw_only=True)
class OptionalNumber(_Stepper[int | None]):
    start: int | None = None  # where the first step lands, if not one step from `assumed`
    clearable: bool = True
    cleared: str = "ui.clear"  # the key of that button's caption
    assumed: int = 0  # what an empty field stands for, where it can't mean "not told"

    def read(self, text: str) -> int | None:
        return whole_number(text, self.allowed, self.unit) if text.strip() else None

    def control(self, words: Words, text: str, attributes: Attributes) -> Node:
        stepper = super().control(
            words,
            text,
            {
                **attributes,
                "placeholder": "?" if self.clearable else self.assumed,
                "data-start": self.start,
            },
        )
        clear = h.button(".clear", type="button", data_clear=True)[words(self.cleared)]
        return h.div(".optional")[stepper, clear] if self.clearable else stepper


@dataclass(frozen=True, kw_only=True)
class Text(Field[str]):
    longest: AtMost | None = None
    hint: str = ""  # a key
    literal: bool = False  # notation, which a phone must not correct
    digits: bool = False  # a phone offers its number pad
    lines: int = 1

    def read(self, text: str) -> str:
        if self.longest:
            self.longest.check(text)
        return text if self.literal or self.lines > 1 else text.strip()

    def control(self, words: Words, text: str, attributes: Attributes) -> Node:
        if self.lines > 1:
            # HTML drops the first line break of a textarea.
            return h.textarea(attributes, rows=self.lines)["\n", text]
        help_ = _NO_HELP if self.literal else {"autocomplete": "off"}
        hint = words(self.hint) if self.hint else None
        return h.input(
            attributes, help_, value=text, placeholder=hint, inputmode=self.digits and "numeric"
        )


@dataclass(frozen=True, kw_only=True)
class Choice(Field[str]):
    options: Mapping[str, Caption]

    def read(self, text: str) -> str:
        if text not in self.options:
            raise RulesError("unknown_choice")
        return text

    def control(self, words: Words, text: str, attributes: Attributes) -> Node:
        options = (
            _option(
                value,
                " selected" if value == text else "",
                words(caption) if isinstance(caption, str) else caption(words),
            )
            for value, caption in self.options.items()
        )
        return h.select(attributes)[Markup().join(options)]


def verbatim(text: str) -> Caption:
    """A caption that is the same in every language, such as a name."""
    return lambda _: text


class Switch(Field[bool]):
    def read(self, text: str) -> bool:
        return text == "on"

    def control(self, words: Words, text: str, attributes: Attributes) -> Node:
        return h.input(attributes, type="checkbox", checked=text == "on")

    def draw(
        self, words: Words, uid: str, text: str, attributes: Attributes, note: Node = None
    ) -> Node:
        control = self.control(words, text, {"id": uid, **attributes})
        return h.label(".switch.wide")[control, words(self.label), note]


def drawn(field: Field[Any], words: Words, uid: str, text: str, attributes: Attributes) -> Node:
    """Most fields are the same from one tap to the next. A choice's options can't be a key."""
    if isinstance(field, _Stepper | Text):
        pairs: Any = tuple(attributes.items())  # plain values, though htpy's type allows more
        return _drawn(field, words, uid, text, pairs)
    return field.draw(words, uid, text, attributes)


@lru_cache(maxsize=128)
def _drawn(
    field: Field[Any],
    words: Words,
    uid: str,
    text: str,
    attributes: tuple[tuple[str, Attribute], ...],
) -> Markup:
    return Markup(field.draw(words, uid, text, dict(attributes)))
