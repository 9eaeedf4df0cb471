"""Rows of a spreadsheet, of a CSV file or of a Markdown table."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from rulebook.systems.ddj.sheet_commands import Score
from rulebook.typed import plain
from rulebook.view.ddj.enemy_text import labels, stat_line
from rulebook.view.ddj.enemy_text.enemy import TypedEnemy
from rulebook.view.ddj.enemy_text.labels import Column

DELIMITERS = "\t|;,"
_TALLEST_ROW = 30  # lines, so that a quote left open costs little
_NUMBER = re.compile(r"[+-]? ?[0-9]+")
_DRESSED_NUMBER = re.compile(r"""(?:'|=")?([+-]? ?[0-9]+)(?:[.,]0+)?"?""")
_REMARKED_NUMBER = re.compile(
    r"(?P<number>[0-9]+) ?\((?:(?P<modifier>[+-][0-9]+)|[^()]*[^\W\d][^()]*)\)"
    rf"|(?:{stat_line.DICE.pattern}) ?\((?P<average>[0-9]+)\)"
)
_NOTHING = ("", "-", "n/a", "нет", "none")


class Layout(NamedTuple):
    delimiter: str
    columns: tuple[Column, ...]
    headings: tuple[str, ...] = ()  # none if the columns are a guess


def tidy(text: str) -> str:
    """Plain, with single spaces, and without Markdown's emphasis or a page's soft hyphens."""
    return " ".join(plain(re.sub(r"\*\*+|__+|[`\u00ad]", "", text)).split())


def cells(lines: Sequence[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """A row, and how many lines it takes. Quotes that aren't a spreadsheet's are just text."""
    window = (f"{line}\n" for line in lines[start : start + _TALLEST_ROW])
    reader = csv.reader(window, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return lines[start].split(delimiter), 1


def header(row: Sequence[str], delimiter: str) -> Layout | None:
    headings = tuple(map(tidy, row))
    columns = [labels.column(heading) for heading in headings]
    known = set(columns) - {None}
    has_numbers = any(_NUMBER.fullmatch(heading) for heading in headings)
    if has_numbers or len(known) < 2 or not known & {*labels.NUMBERS, Column.NAME}:
        return None
    if Column.NAME not in known:  # the corner is often blank, or says something else
        first = columns.index(next(filter(None, columns)))
        columns[max(first - 1, 0)] = columns[max(first - 1, 0)] or Column.NAME
    return Layout(delimiter, tuple([column or Column.NOTES for column in columns]), headings)


def guess(row: Sequence[str], delimiter: str) -> Layout | None:
    """For a row with no header: the name, then numbers in the order of a stat block."""
    texts = ["0" if _REMARKED_NUMBER.fullmatch(text) else text for text in map(tidy, row)]
    numbers = sum(bool(_NUMBER.fullmatch(text)) for text in texts)
    if numbers < (1 if delimiter in "\t|" else 2) or numbers == sum(map(bool, texts)):
        return None
    columns: list[Column] = []
    for text, following in zip(texts, [*texts[1:], ""], strict=True):
        if _NUMBER.fullmatch(text):
            scores = [Column(s) for s in labels.SCORES if s.allowed.low < 0 or text.isdigit()]
            choices = scores if Column.NAME in columns else [Column.COUNT]
        elif stat_line.DICE.fullmatch(text):
            choices = [Column.DICE]
        elif Column.NAME not in columns:
            choices = [Column.NAME] if text else []
        elif stat_line.DICE.search(text) or stat_line.DICE.fullmatch(following):
            choices = [Column.ATTACK]
        else:
            choices = [Column.KIND] if labels.kind(text) else []
        free = (c for c in choices if c not in columns or c in (Column.ATTACK, Column.DICE))
        columns.append(next(free, Column.NOTES))
    return Layout(delimiter, tuple(columns))


def _arm(enemy: TypedEnemy, pieces: dict[Column, str]) -> None:
    """From an attack's cell, with those for its dice and kind if it has them."""
    name, dice, kind = (pieces.get(each, "") for each in (Column.ATTACK, Column.DICE, Column.KIND))
    text = f"{name}{'; ' if stat_line.DICE.search(name) else ' '}{dice}".strip("; ")
    if stat_line.DICE.search(text):
        stat_line.add(enemy, f"{text} ({kind})" if kind else text)
    elif text or kind:
        enemy.puzzle_over(f"{text} {kind}".strip())


def _read_remarked(enemy: TypedEnemy, score: Score, heading: str, text: str) -> None:
    """A cell such as "22 (5d8)", "15 (shield)" or "16 (+3)"."""
    found, note = _REMARKED_NUMBER.fullmatch(text), f"{heading} {text}".strip()
    if found and enemy.score(score, found["modifier"] or found["number"] or found["average"]):
        enemy.notes += [] if found["modifier"] else [note]
    else:
        enemy.puzzle_over(note)


def read(row: Sequence[str], layout: Layout, line: int) -> TypedEnemy:
    """A cell that fits no column goes to the notes, after its heading."""
    enemy, count = TypedEnemy(line, is_set_apart=bool(layout.headings)), ""
    attacks: list[dict[Column, str]] = [{}]
    for index, cell in enumerate(row):
        column = layout.columns[index] if index < len(layout.columns) else Column.NOTES
        heading, text = "".join(layout.headings[index : index + 1]), tidy(cell)
        number = match[1] if (match := _DRESSED_NUMBER.fullmatch(text)) else text
        if column in (Column.ATTACK, Column.DICE, Column.KIND):
            if column in attacks[-1]:
                attacks.append({})
            listed = "; ".join(filter(None, map(tidy, cell.splitlines())))
            attacks[-1][column] = "" if text.lower() in _NOTHING else listed
        elif text.lower() in _NOTHING:
            continue
        elif column is Column.NAME and not enemy.called:
            enemy.called = text
        elif column is Column.COUNT and not count:
            count = number
        elif column in labels.NUMBERS:
            if not enemy.score(Score(column), number):
                _read_remarked(enemy, Score(column), heading, text)
        elif heading and labels.column(heading) is not Column.NOTES:
            enemy.notes.append(f"{heading}: {text}")
        else:
            enemy.notes.append(cell.strip())
    for pieces in attacks:
        _arm(enemy, pieces)
    if count and enemy.called:
        enemy.called = f"{count} × {enemy.called}"
    return enemy
