"""One visit to a tool: what was asked, and what the tool answers."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from htpy import Node

from rulebook.dice import FaceSource, random_face
from rulebook.errors import RulesError
from rulebook.stored.codec import dump
from rulebook.stored.record import Record
from rulebook.stored.save import Save, read_save, write_save
from rulebook.strings import Words
from rulebook.view.fields import Field
from rulebook.view.game import Tool, table_kinds
from rulebook.view.widgets.cards import card

T = TypeVar("T")


@dataclass
class Effects:
    """What the page is to do besides redrawing the tool."""

    rolls: list[dict[str, Any]] = field(default_factory=list)
    store: dict[str, str] = field(default_factory=dict)
    amend: dict[str, Any] | None = None  # a past tap's rolls: undone, or revealed
    outcome: str = ""  # which branch of a scene follows
    download: dict[str, str] | None = None


@dataclass
class Call:
    tool: Tool
    words: Words
    uid: str = "tool"  # prefixes the ids inside this copy of the tool
    options: Mapping[str, str] = field(default_factory=dict)  # from the page's directive
    values: dict[str, str] = field(default_factory=dict)
    stored: Mapping[str, str | None] = field(default_factory=dict)
    action: str = ""  # a verb of the tool, then its arguments, with slashes between
    tap: str = "tap"
    source: FaceSource = random_face
    effects: Effects = field(default_factory=Effects)
    result: Node = None
    refusal: RulesError | None = None  # of the action
    problem: RulesError | None = None  # that kept the odds from being drawn
    sheet_problem: RulesError | None = None  # a mistyped field that the sheet's numbers need

    @property
    def is_example(self) -> bool:
        """A worked example or a scene: its numbers are the page's, and it has no fields."""
        return "example" in self.options

    @property
    def scope(self) -> str:
        """Copies of a tool that open differently remember their values apart."""
        return self.tool.id + "".join(f":{k}={v}" for k, v in sorted(self.options.items()))

    def text(self, field: Field[Any]) -> str:
        return self.values.get(field.name, self.options.get(field.name, field.default))

    def __getitem__(self, field: Field[T]) -> T:
        try:
            return field.read(self.text(field))
        except RulesError as error:
            error.field = self.words(field.label)
            raise

    def show(self, field: Field[Any]) -> Node:
        if self.is_example:
            return None
        memory = field.memory if field.memory is not None else f"{self.scope}/{field.name}"
        attributes = {"name": field.name, "data-remember": memory or None}
        return field.draw(self.words, f"{self.uid}-{field.name}", self.text(field), attributes)

    def worked_out(self, compute: Callable[["Call"], T]) -> T:
        """Nothing follows from the fields while the character's numbers are in doubt."""
        if self.sheet_problem:
            raise self.sheet_problem
        return compute(self)

    def log(self, record: Record) -> Node:
        """Put a roll in the log, and give its card."""
        html = card(self.words, record)
        self.effects.rolls.append({"record": dump(record), "html": html})
        self.effects.outcome = record.tone
        return html

    @staticmethod
    def new_id() -> str:
        return os.urandom(5).hex()

    @property
    def save(self) -> Save[Any]:
        game = self.tool.game
        text = self.effects.store.get(game, self.stored.get(game))
        return read_save(table_kinds()[game], text)

    @property
    def table(self) -> Any:
        return self.save.table

    def keep(self, save: Save[Any]) -> None:
        self.effects.store[self.tool.game] = write_save(save)

    def change(self, table: object, what: str) -> None:
        """Save the table as one step that can be undone."""
        self.keep(self.save.changed(table, what, self.tap, rolled=bool(self.effects.rolls)))

    @property
    def saved_characters(self) -> tuple[Any, ...]:
        """Nobody, where the save can't be read: the Table page is the one to explain that."""
        if self.is_example or self.tool.game not in table_kinds():
            return ()
        try:
            return tuple(self.save.table.characters)
        except RulesError:
            return ()

    @property
    def character(self) -> Any:
        return next((c for c in self.saved_characters if c.id == self.save.chosen), None)
