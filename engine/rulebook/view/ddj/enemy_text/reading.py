"""A whole text: stat lines, stat blocks of several lines, and tables, among anything else."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rulebook.errors import RulesError
from rulebook.view.adventure import treasure
from rulebook.view.ddj.enemy_text import labels, rows, stat_line
from rulebook.view.ddj.enemy_text.enemy import TypedEnemy
from rulebook.view.ddj.enemy_text.labels import Column
from rulebook.view.ddj.enemy_text.rows import Layout

LONGEST_LINE = 2_000  # a longer one is not looked into

_LINE_END = re.compile(r"\r\n|[\n\r\u2028]")
_BULLET = re.compile(r"^(?:(?:[-*+•·>]|#+|[0-9]+[.)]) )+")
_LISTED = re.compile(r"[-*+•·] ")
_EMPHASIS = re.compile(r"(?<!\w)[*_](?=[^\W\d])([^*_]+)[*_](?!\w)")
_RULING = re.compile(r"[\s|:;,=_*\"-]*|sep=.")  # an empty row, a table's rule, or Excel's hint
_WORDS = "|".join(labels.SCORES.values())
_LABEL = re.compile(rf"(?<![^\W\d])(?:{_WORDS})(?![^\W\d])", re.IGNORECASE)
_TOTAL = re.compile("(?:(?:grand )?total|sum|итого?|всего|сумма):?", re.IGNORECASE)
_COUNTED = re.compile(r"[0-9]+ ?[xх×]? \D+|\D+ [xх×] ?[0-9]+")
# Lines of a d20 game's stat block that are not the name of the next one.
_SIZE = re.compile(
    r"(?:tiny|small|medium|large|huge|крошечн|маленьк|средн|больш|огромн)[^\d,]*,[^\d.]*$",
    re.IGNORECASE,
)
_OF_A_BLOCK = re.compile(
    r"(?:speed|challenge|скорость|опасность):? [0-9]|(?:actions|действия)$"
    r"|(?:skills|senses|languages|saving throws|навыки|чувства|языки|спасброски)\b",
    re.IGNORECASE,
)
_STAT = re.compile(r"[0-9]+ ?\([+-]?[0-9]+\)")


@dataclass
class Reading:
    enemies: list[TypedEnemy] = field(default_factory=list)
    skipped: dict[int, str] = field(default_factory=dict)  # the other lines, by their numbers
    # Where rows have no header: the first of them, cell by cell, with what each was taken for.
    guessed: list[tuple[str, Column]] = field(default_factory=list)


def _with_tabs(line: str) -> str:
    """A chat or a PDF turns the tabs between cells into runs of spaces."""
    if "  " not in line or any(delimiter in line for delimiter in rows.DELIMITERS):
        return line
    return re.sub("  +", "\t", line.strip())


def _side_by_side(lines: list[str]) -> str:
    """One line for a row such as STR DEX over a row such as 8 (-1) 14 (+2)."""
    if not _LABEL.match(lines[0]):
        return ""
    names, stats = lines[0].split(), _STAT.findall(rows.tidy("".join(lines[1:])))
    pairs = zip(names, stats, strict=True) if len(names) == len(stats) > 1 else ()
    return ", ".join(f"{name} {stat.replace('(0)', '(+0)')}" for name, stat in pairs)


class _Reader:
    def __init__(self, text: str, columns: Mapping[int, Column], *, has_scenes: bool) -> None:
        self.found = Reading()
        lines = _LINE_END.split(text)
        self._lines = list(map(_with_tabs, lines))
        self._treasure = treasure.places(lines)
        self._has_scenes = has_scenes
        self._chosen = columns
        self._layout: Layout | None = None
        self._open: TypedEnemy | None = None  # whom the next line may go on about
        self._title = 0  # the line that would name numbers which came next
        self._is_in_table = False

    def read_all(self, most: int | None) -> None:
        index = 0
        while index < len(self._lines):
            index += self._read_at(index)
            if most and len(self.found.enemies) > most:
                raise RulesError("too_many_enemies", limit=most)

    def _read_at(self, index: int) -> int:
        """Gives the number of lines that it took."""
        line = self._lines[index]
        if _RULING.fullmatch(line):
            self._open = None
            self._is_in_table &= bool(line.strip())
        elif len(line) > LONGEST_LINE:
            self.found.skipped[index + 1], self._open, self._title = line, None, 0
        elif index in self._treasure:
            self._pass_over(rows.tidy(line), index + 1)
        elif self._open and (stats := _side_by_side(self._lines[index : index + 2])):
            stat_line.add(self._open, stats)
            return 2
        elif height := self._row(index):
            self._open, self._title, self._is_in_table = None, 0, True
            return height
        else:
            self._line(_EMPHASIS.sub(r"\1", _BULLET.sub("", rows.tidy(line))), index + 1)
        return 1

    def _pass_over(self, loot: str, number: int) -> None:
        """Treasure holds no enemy's numbers. It is a note only where no scene will keep it."""
        if loot.startswith("#"):
            self._open, self._title = None, 0
        if self._open and not self._has_scenes:
            self._open.notes.append(_BULLET.sub("", loot))
        else:
            self.found.skipped[number] = loot

    def _row(self, index: int) -> int:
        line = self._lines[index]
        # A first cell of several lines has its delimiter on a later one.
        own = self._layout.delimiter if self._layout and line.startswith('"') else ""
        for delimiter in (each for each in rows.DELIMITERS if each in line + own):
            layout = self._layout if self._layout and self._layout.delimiter == delimiter else None
            if not (layout or re.search("[0-9]", line) or _LABEL.search(line) or len(line) < 80):
                continue
            row, height = rows.cells(self._lines, index, delimiter)
            if header := rows.header(row, delimiter):
                self._layout = header
                return height
            fits = layout and len(row) > 1 and self._fits(row, layout)
            if layout := layout if fits else self._guess(row, delimiter):
                self._layout = layout
                if any(_TOTAL.fullmatch(rows.tidy(cell)) for cell in row[:2]):
                    self.found.skipped[index + 1] = rows.tidy(line)
                else:
                    self.found.enemies.append(rows.read(row, layout, index + 1))
                return height
        return 0

    def _fits(self, row: list[str], layout: Layout) -> bool:
        numbers = (c for c, at in zip(row, layout.columns, strict=False) if at in labels.NUMBERS)
        is_near = self._is_in_table or layout.delimiter in "\t|" or len(row) == len(layout.columns)
        return is_near and not any(map(_LABEL.search, numbers))

    def _guess(self, row: list[str], delimiter: str) -> Layout | None:
        layout = rows.guess(row, delimiter)
        if layout is None or any(labels.column(rows.tidy(c)) in labels.NUMBERS for c in row):
            return None
        if self.found.guessed:
            return layout
        columns = [self._chosen.get(index, each) for index, each in enumerate(layout.columns)]
        self.found.guessed = list(zip(map(rows.tidy, row), columns, strict=True))
        return layout._replace(columns=tuple(columns))

    def _line(self, text: str, number: int) -> None:
        has_facts = re.search("[0-9]", text) and (
            _LABEL.search(text) or stat_line.DICE.search(text)
        )
        enemies = stat_line.read(text, number) if has_facts else [TypedEnemy(number)]
        first, title = enemies[0], self._title
        self._title, self._is_in_table = 0, False
        if title and _SIZE.match(text):
            self._begin_at(title)
            self.found.enemies[-1].notes.append(text)
        elif self._open and _OF_A_BLOCK.match(text) and not first.scores:
            self._open.notes.append(text)
        elif (block := self._block(number)) and not first.is_unmistakable:
            if first.called and first.scores:  # "Regenerates 2 HP a turn"
                block.puzzle_over(text)
            else:
                stat_line.add(block, text)
        elif first.called and (first.scores or first.attacks or _LABEL.search(text)):
            self._begin(*enemies)
        elif title and (first.scores or (first.attacks and not self._open)):
            self._begin_at(title)
            stat_line.add(self.found.enemies[-1], text)
        elif _COUNTED.fullmatch(text) and not has_facts and _is_a_title(text):
            self._begin(TypedEnemy(number, text))
        elif self._open and not title and (has_facts or not _is_a_title(text)):
            stat_line.add(self._open, text)
        elif first.scores:
            self._begin(*enemies)
        elif text:
            self.found.skipped[number] = text
            self._title, self._open = number if _is_a_title(text) else 0, None

    def _is_listed(self, number: int) -> bool:
        return bool(_LISTED.match(self._lines[number - 1].lstrip()))

    def _block(self, number: int) -> TypedEnemy | None:
        """Whom this line is about, if it is a bullet under a name that is not one."""
        whom = self._open
        return whom if whom and self._is_listed(number) and not self._is_listed(whom.line) else None

    def _begin_at(self, title: int) -> None:
        name = self.found.skipped.pop(title).rstrip(":")
        self._begin(TypedEnemy(title, stat_line.without_caption(name), is_set_apart=True))

    def _begin(self, *enemies: TypedEnemy) -> None:
        self.found.enemies += enemies
        self._open = enemies[-1]


def _is_a_title(text: str) -> bool:
    is_captioned = ": " in stat_line.without_caption(text)
    return stat_line.may_be_a_name(text) and not (is_captioned or text.endswith(tuple(".!?")))


def read(
    text: str, columns: Mapping[int, Column] | None = None, most: int | None = None
) -> Reading:
    """A text that is meant as a list of enemies. `columns` corrects `Reading.guessed`."""
    reader = _Reader(text, columns or {}, has_scenes=False)
    reader.read_all(most)
    return reader.found


def may_hold_one(text: str) -> bool:
    """Far quicker than `find`, which finds nobody where this is false."""
    return bool(_LABEL.search(text))


def find(text: str) -> list[TypedEnemy]:
    """The enemies in any text, such as an adventure, each with the number of its first line."""
    reader = _Reader(text, {}, has_scenes=True)
    reader.read_all(None)
    return [enemy for enemy in reader.found.enemies if enemy.is_unmistakable]
