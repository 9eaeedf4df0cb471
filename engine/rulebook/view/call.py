"""A tool, and one visit to it: what was asked, and what the tool answers."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any, Generic, TypeVar, cast

from htpy import Node
from markupsafe import Markup

from rulebook.dice import FaceSource, random_face
from rulebook.errors import RulesError
from rulebook.stored.campaign import Campaign, Step, T
from rulebook.stored.documents import Documents
from rulebook.stored.journal import door
from rulebook.stored.library import Library
from rulebook.stored.record import UNTOLD, Record
from rulebook.strings import Words, caption
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.policy import policy_of
from rulebook.systems.roster import Named
from rulebook.view import state
from rulebook.view.cards import card
from rulebook.view.cast import Cast
from rulebook.view.discovery import table_kinds
from rulebook.view.fields import Field, Text, drawn
from rulebook.view.state import WhileShown

V = TypeVar("V")


class WithArguments(Generic[T]):
    """An action, and how to read each of its arguments; `actions.takes` makes one."""

    def __init__(
        self, perform: Callable[..., Node], readers: Sequence[Callable[[str], object]]
    ) -> None:
        self.perform = perform
        self.readers = readers


@dataclass(frozen=True)
class Tool(Generic[T]):
    id: str  # <game>.<kind>; its heading is the string <game>.<kind>_title
    draw: Callable[["Call[T]"], Node]
    actions: Mapping[str, Callable[["Call[T]"], Node] | WithArguments[T]] = field(
        default_factory=dict
    )
    fields: tuple[Field[Any], ...] = ()
    # The texts that the table gives to fields: the chosen character's numbers, the house rules.
    supplies: Callable[["Call[T]"], dict[str, str]] | None = None
    # Such a tool is about saved data: it has no link to share, and nothing to show until it loads.
    at_table: bool = False
    # The page keeps it drawn, and the outcomes of its `data_ahead` buttons, to open at once.
    ahead: bool = False
    # The action that Enter performs in a field with no nearer `data_enter`, or "" for none.
    # Left out, it is the first of `actions`, and none for a tool that is `at_table`.
    enter: str | Callable[["Call[T]"], str] | None = field(default=None, kw_only=True)

    def on_enter(self, call: "Call[T]") -> str:
        if self.enter is None:
            return "" if self.at_table else next(iter(self.actions), "")
        return self.enter if isinstance(self.enter, str) else self.enter(call)

    # A screen for one player, which holds nothing of the GM's.
    players_own: bool = False

    @property
    def is_gms(self) -> bool:
        """Its rolls are private unless it announces them: see `audience.py`."""
        return self.at_table and not self.players_own

    @property
    def game(self) -> str:
        return self.id.partition(".")[0]

    @property
    def kind(self) -> str:
        return self.id.partition(".")[2]


@dataclass(frozen=True)
class Lent:
    """Dice that a player has thrown on their own device, for a formula of the GM's."""

    source: Callable[[str], FaceSource]
    is_real: bool


@dataclass(frozen=True)
class Logged:
    record: Record
    html: Markup  # its card
    line: str = ""  # what the log shows of it; see `roller/log.py`


@dataclass
class Effects:
    """What the page is to do besides redrawing the tool and storing documents."""

    rolls: list[Logged] = field(default_factory=list)
    outcome: str = ""  # which branch of a scene follows
    send: dict[str, str] | None = None  # text to download, share or copy
    go: str = ""  # a path in the book, or an anchor of this page
    accepted: bool = False  # the typing that asked is saved, and its draft can go


@dataclass
class Call(Generic[T]):
    tool: Tool[T]
    words: Words
    uid: str = "tool"  # prefixes the ids inside this copy of the tool
    options: Mapping[str, str] = field(default_factory=dict)  # from the page's directive
    values: Mapping[str, str] = field(default_factory=dict)
    remembered: Mapping[str, str] = field(default_factory=dict)  # for fields not on the screen yet
    documents: Documents = field(default_factory=Documents)
    page_game: str = ""
    action: str = ""
    tap: str = "tap"
    now: int = 0
    source: FaceSource = random_face
    is_building: bool = False  # a page: its author's mistakes stop the build
    effects: Effects = field(default_factory=Effects)
    announced: dict[int, Cast] = field(default_factory=dict)  # by place among `effects.rolls`
    supplied: Mapping[str, str] = field(default_factory=dict)
    pinned: frozenset[str] = frozenset()  # fields filled by a link, or typed before Python
    sheet_problem: RulesError | None = None  # a mistyped field that the sheet's numbers need
    result: Node = None
    refusal: RulesError | None = None  # of the action
    is_drawing: bool = False
    fresh_parts: float = inf  # so many parts of the moment of play are as the screen showed them
    id_source: Callable[[], str] = field(default=lambda: os.urandom(5).hex(), kw_only=True)
    consulted: set[str] = field(default_factory=set, kw_only=True)  # the fields read so far
    # For each throw not yet in a record, whether its dice were real; `real_dice.py` adds to it.
    throws_were_real: list[bool] = field(default_factory=list, kw_only=True)
    throws_begun: int = field(default=0, kw_only=True)
    throws_typed: set[int] = field(default_factory=set, kw_only=True)  # their places in the tap
    # By the throw's place in the tap, and by character: see `live/asks.py`.
    lent: Mapping[int | str, Lent] | None = field(default=None, kw_only=True)
    # What an action points the reader to, in the one drawing that follows it: usually an id.
    scroll_to: str = field(default="", kw_only=True)
    focus_on: str = field(default="", kw_only=True)
    shown_states: set[type] = field(default_factory=set, kw_only=True)
    rolled_ahead: list[str] = field(default_factory=list, kw_only=True)  # see `rolls_ahead`

    def __post_init__(self) -> None:
        if self.tool.at_table:
            self.words = Words(self.words.language, self.game)

    @property
    def is_example(self) -> bool:
        """A worked example or a scene: its numbers are the page's, and it has no fields."""
        return "example" in self.options

    @property
    def scope(self) -> str:
        """Copies of a tool that open differently remember their values apart."""
        return self.tool.id + "".join(f":{k}={v}" for k, v in sorted(self.options.items()))

    def opening_text(self, field: Field[Any]) -> str:
        return self.options.get(field.name, field.default)

    @property
    def unsent_folder(self) -> str:
        """Of the drafts of words that wait for a button; see `running/unsent.py`."""
        return f"drafts/{self.key}/unsent/{self.tool.id}/"

    def text(self, field: Field[Any]) -> str:
        self.consulted.add(field.name)
        remembered = self.remembered.get(field.name) if field.remembered else None
        unseen = self.opening_text(field) if remembered is None else remembered
        return self.values.get(field.name, unseen)

    def __getitem__(self, field: Field[V]) -> V:
        with field.at_fault():
            return field.read(self.text(field))

    def is_overridden(self, field: Field[Any]) -> bool:
        """Whether the field holds something other than what the table supplies."""
        try:
            return bool(self[field] != field.read(self.supplied[field.name]))
        except RulesError:
            return field.name in self.supplied
        except KeyError:
            return False

    def typed_over(self, *fields: Field[Any]) -> tuple[str, ...]:
        """The note for a card that these fields went into, if they are not the sheet's."""
        return ("ui.typed_over",) if any(map(self.is_overridden, fields)) else ()

    def show(self, field: Field[Any]) -> Node:
        if self.is_example:
            return None
        own = self.supplied.get(field.name, self.opening_text(field))
        is_words = isinstance(field, Text) and not (field.literal or field.digits)
        waits = is_words and self.tool.at_table and not (field.remembered or field.action)
        attributes = {
            "name": field.name,
            "data-unsent": waits and self.unsent_folder + field.name,
            "data-remember": field.remembered and f"{self.scope}/{field.name}",
            "data-shared": field.shared and not self.tool.at_table,
            "data-own": field.personal and own,
            "data-action": field.action or None,
            "data-enter": field.enter or None,
        }
        return drawn(field, self.words, f"{self.uid}-{field.name}", self.text(field), attributes)

    def worked_out(self, compute: Callable[["Call[T]"], V]) -> V:
        """Nothing follows from the fields while the character's numbers are in doubt."""
        if self.sheet_problem:
            raise self.sheet_problem
        return compute(self)

    @cached_property
    def library(self) -> Library:
        return Library(self.documents, table_kinds())

    @cached_property
    def game(self) -> str:
        """A tool that the games share works on the page's game."""
        kinds = table_kinds()
        return next(game for game in (self.tool.game, self.page_game, *kinds) if game in kinds)

    @property
    def key(self) -> str:
        return self.library.open_key(self.game)

    @property
    def campaign(self) -> Campaign[T]:
        """Blank where it can't be read: the Table page is the one to explain that."""
        try:
            found = (
                self.library.blank(self.game) if self.is_example else self.library.read(self.key)
            )
        except RulesError:
            found = self.library.blank(self.game)
        return cast("Campaign[T]", found)  # a game's tools are only ever given its own table

    @property
    def table(self) -> T:
        return self.campaign.table

    @property
    def notes(self) -> str:
        """They are long, so they are a document of their own."""
        return self.library.notes(self.key) if self.campaign.has_notes else ""

    @property
    def character(self) -> Named | None:
        campaign = self.campaign
        return roster.get(campaign.table.characters, campaign.chosen)

    @property
    def last_step(self) -> str:
        """It tells whether a result on the screen still speaks of the table as it is."""
        step = self.campaign.step
        return f"{self.key} {step.tap if step else ''}"

    def new_id(self) -> str:
        return self.id_source()

    def state(self, kind: type[V]) -> V:
        """What the screen has open; see `state.py`."""
        return state.read(kind, self.values.get(state.FIELD, ""))

    def set_state(self, new: object) -> None:
        """It lasts until the page is left. An action that is refused leaves it as it was."""
        if new != self.state(type(new)):
            text = state.written(new, self.values.get(state.FIELD, ""))
            self.values = {**self.values, state.FIELD: text}

    def still_shows(self, shown: WhileShown) -> None:
        self.set_state(shown)
        self.shown_states.add(type(shown))

    def rolls_ahead(self, action: str) -> bool:
        """Declare that a button only rolls, so it can before Python starts: its `data_ahead`."""
        if self.tool.at_table and self.campaign.live:  # only the engine can tell the GM
            return False
        self.rolled_ahead.append(action)
        return True

    def fill(self, name: str, text: str) -> None:
        """Put a text into a field, for the drawing that follows."""
        self._require_acting()
        self.values = {**self.values, name: text}

    def reset(self, *fields: Field[Any]) -> None:
        """What was typed into these has been used."""
        for used in fields:
            if self.text(used) != used.default:
                self.fill(used.name, used.default)

    def marked(self, record: Record) -> Record:
        """With the note for real dice, if its throws had them. Records come in the order rolled."""
        real = self.throws_were_real[: len(record.throws)]
        del self.throws_were_real[: len(real)]
        if not any(real):
            return record
        note = "ui.real_dice_used" if all(real) else "ui.real_dice_one_side"
        return replace(record, notes=(*record.notes, note))

    def log(self, record: Record, announced: Cast | None = None) -> Node:
        """Put a roll in the log, and give its card. On a GM's screen it starts as private."""
        self._require_acting()
        record = self.marked(record)
        html = card(self.words, record)
        if self.tool.is_gms:
            record = replace(record, for_players=UNTOLD)
        self.effects.rolls.append(Logged(record, html))
        self.effects.outcome = record.tone
        if announced:
            self.announce(announced)
        is_said_aloud = self.tool.players_own and not self.campaign.live
        return card(self.words, record, prompts=True) if is_said_aloud else html

    @property
    def last_logged(self) -> Record:
        return self.effects.rolls[-1].record

    def announce(self, who: Cast) -> None:
        """The roll just logged was made in the open: players get what the game's filter allows."""
        self.announced[len(self.effects.rolls) - 1] = who

    def do(
        self, command: Any, subject: str = "", *, source: FaceSource | None = None, what: str = ""
    ) -> T:
        """Change the campaign by a command, and give the table as it then is.

        One Undo takes back all of a tap's commands. It shows the last one's name, or the string
        `what`, and its subject.
        """
        self._require_acting()
        require(policy_of(type(self.table)).binding(command) <= self.fresh_parts)
        step = Step(what or caption(type(command).__name__), subject, self.tap, visit=self.visit)
        is_own = self.tool.players_own
        door.do(self.library, self.key, command, source or self.source, step, self.now, is_own)
        return self.table

    @property
    def visit(self) -> str:
        """Keystrokes that share it are one change."""
        is_typing = "visit" in self.values and self.action in self.values
        return f"{self.action}@{self.values['visit']}" if is_typing else ""

    def choose(self, character_id: str) -> None:
        """Whom the reader plays. That is this device's own business, and no step to undo."""
        self._require_acting()
        if character_id != self.campaign.chosen:
            campaign = door.begun(self.library, self.key, self.tap)
            self.library.write(self.key, replace(campaign, chosen=character_id), self.tap)

    def _require_acting(self) -> None:
        if self.is_drawing:
            raise RuntimeError("Drawing changes nothing: do this in an action.")
