"""A character's level: what waits to be picked, spent or described, and what each level gave."""

from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems import tracking
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import Entry, Kind
from rulebook.systems.ddj.entry_commands import DescribeEntry, RaiseSkill
from rulebook.systems.ddj.ledger import Ledger
from rulebook.systems.ddj.levels import LEVELS, Level
from rulebook.systems.ddj.table import Table
from rulebook.systems.prose import Edit
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import award, rewards
from rulebook.view.ddj.sheet.entry_editor import ENTRY_ABOUT, ENTRY_NAME
from rulebook.view.fields import Text


@lru_cache(maxsize=128)
def _open_picks(ledger: Ledger) -> int:
    return len(ledger.open_picks)


@lru_cache(maxsize=4)
def waiting(words: Words, character: Character) -> str:
    """In a line; empty if nothing waits."""
    picks, points, blanks = _open_picks(character.ledger), character.points, len(character.blanks)
    said = (
        words("sheet.picks_wait", count=picks) if picks else "",
        rewards.points_title(words, points) if points else "",
        words("sheet.blanks_wait", count=blanks) if blanks else "",
    )
    return " · ".join(filter(None, said))


def _blank_fields(owner: str, blank: str) -> list[Text]:
    return [
        replace(field, name=f"{field.name}-{owner}-{blank}", remembered=False)
        for field in (ENTRY_NAME, ENTRY_ABOUT)
    ]


def _blank(call: Call[Table], character: Character, blank: Entry) -> Node:
    words, path = call.words, f"{character.id}/{blank.id}"

    def content() -> Node:
        if blank.kind is Kind.SKILL_LEVEL:
            skills = [
                parts.button(skill.name, f"raise/{path}/{skill.id}")
                for skill in character.entries_of(Kind.SKILL)
                if skill.name
            ]
            return parts.buttons(*skills) or parts.note(words("sheet.no_skill"))
        return h.div(data_enter=f"describe/{path}")[
            parts.fields(call, *_blank_fields(character.id, blank.id)),
            parts.buttons(parts.button(words("sheet.write_down"), f"describe/{path}", "primary")),
        ]

    caption = f"{words('ddj.level', number=blank.from_level)}: {rewards.of_blank(words, blank)}"
    return parts.lazy_fold(call, f"blank-{character.id}-{blank.id}", caption, content)


def open_rewards(call: Call[Table], character: Character) -> Node:
    words, blanks, picks = call.words, character.blanks, character.ledger.open_picks
    return h.div(".open-rewards")[
        bool(picks)
        and h.div(id=f"picks-{character.id}")[
            h.p(".heading")[words("sheet.picks_wait", count=len(picks))],
            [rewards.picks(words, character.id, line) for line in picks],
        ],
        rewards.points(words, character),
        bool(blanks) and h.p(".heading")[words("sheet.blanks_wait", count=len(blanks))],
        [_blank(call, character, blank) for blank in blanks],
    ]


def second_thoughts(call: Call[Table], character: Character) -> Node:
    words, made = call.words, character.ledger.made_picks

    def content() -> Node:
        return h.div(".chips.people")[
            [
                parts.button(
                    rewards.reward(words, option),
                    f"repick/{character.id}/{line.level}/{line.number}/{option.kind}",
                    small=words(
                        "sheet.instead_of", number=line.level, old=rewards.of_lines(words, [line])
                    ),
                )
                for line in reversed(made)
                for option in line.options
                if option != line.granted
            ]
        ]

    title = words("sheet.change_pick")
    return bool(made) and parts.lazy_fold(call, f"repick-{character.id}", title, content)


@lru_cache(maxsize=16)
def history(words: Words, ledger: Ledger) -> Markup:
    def row(level: Level) -> Node:
        is_suspended, is_typed = ledger.is_suspended(level.number), level.number in ledger.typed_in
        typed = "sheet.counted_in" if level.xp <= ledger.xp else "sheet.take_off_by_hand"
        state = "sheet.suspended" if is_suspended else is_typed and typed
        return h.li(class_="suspended" if is_suspended else None)[
            h.b[words("ddj.level", number=level.number)],
            f": {rewards.of_lines(words, ledger.lines_of(level))}",
            state and [" ", h.small[f"({words(state)})"]],
        ]

    levels = LEVELS[1 : ledger.reached]
    return parts.rendered(
        bool(levels)
        and [h.p(".heading")[words("sheet.levels_gave")], h.ul[map(row, levels[::-1])]],
        [
            parts.note(words("ddj.unknown_pick", number=pick.level, reward=pick.reward))
            for pick in ledger.unknown_picks
        ],
    )


def draw(call: Call[Table], character: Character) -> Node:
    words, ledger = call.words, character.ledger
    progress = rewards.progress(words, ledger.xp)
    changes = second_thoughts(call, character)
    return [progress, open_rewards(call, character), history(words, ledger), changes]


def _describe(call: Call[Table], owner: str, blank: str) -> None:
    name, about = (call[field] for field in _blank_fields(owner, blank))
    tracking.require_name(name)
    command = DescribeEntry(owner, blank, name, Edit.between("", about))
    call.do(command, name, what="commands.AddEntry")


def _raise(call: Call[Table], owner: str, blank: str, skill: str) -> None:
    call.do(RaiseSkill(owner, blank, skill), call.table.character(owner).name)


ACTIONS: dict[str, Action[Table]] = {
    "pick": award.PICK,
    "repick": award.REPICK,
    "point": award.POINT,
    "describe": takes(_describe, str, str),
    "raise": takes(_raise, str, str, str),
}
