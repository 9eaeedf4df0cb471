"""One line, such as "Ogre: 40 HP; AP 13; club 2d6. Hates fire.", with its parts in any order."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rulebook.bounds import NAME
from rulebook.errors import RulesError
from rulebook.systems.ddj.attack import WEAPON_DICE, DamageKind
from rulebook.systems.ddj.sheet_commands import Score
from rulebook.view.ddj.enemy_text import labels
from rulebook.view.ddj.enemy_text.enemy import TypedAttack, TypedEnemy

_LETTER = r"[^\W\d]"
_DIE = "[0-9]*[dкдk][0-9]+"
_DICE = rf"(?<!\w){_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]+))*(?!\w)"
DICE = re.compile(_DICE, re.IGNORECASE)
_LABEL = "|".join(f"(?P<{score}>{words})" for score, words in labels.SCORES.items())
# In "16 (+3)", as other games print it, the modifier is the +3. "7/7" is 7, as is "7 (2d6)".
_TOKEN = re.compile(
    rf"{_DICE} ?\((?P<average>[0-9]+)\)|(?P<dice>{_DICE})|(?<!{_LETTER})(?:{_LABEL})(?!{_LETTER})|"
    r"(?:[0-9]+ ?\((?P<modifier>[+-][0-9]+)\)|(?P<number>(?:\+ ?|-)?[0-9]+)(?:/(?P=number))?)"
    r"(?P<inexact>(?:[.,/+-][0-9]+)+|%)?"
    rf"(?: ?\({_DICE}\))?",
    re.IGNORECASE,
)
_AFTER_SCORE = re.compile(
    rf"(?: ?\({_DICE}\))?(?: (?:each|apiece|у каждого|каждый)\b)?", re.IGNORECASE
)
_BETWEEN = re.compile(r"\.? ?[:=]? ?| ?- ")
_KIND = "|".join(labels.KINDS.values())
_WORDS = rf"{_LETTER}[\w'’-]*(?: [\w'’-]+){{0,3}}?"
_ATTACKS = [
    re.compile(
        rf"(?:(?:{labels.ATTACK})(?::| -)? )?{form}(?:,? \(?(?P<kind>{_KIND})\)?)?"
        rf"(?: (?:{labels.DAMAGE}))?\)?",
        re.IGNORECASE,
    )
    for form in (
        rf"(?:(?P<name>{_WORDS})(?: \((?P<early>{_KIND})\))?(?::| -)? ?\(?)??"
        rf"(?:(?:{labels.DAMAGE})(?::? | ?= ?))?(?P<dice>{_DICE})",
        rf"(?P<early>)(?P<dice>{_DICE}) \(?(?P<name>{_LETTER}[\w-]*(?: [\w-]+)??)",
    )
]
# As other games print one: with a bonus to hit, an average, a type of damage or a number of blows.
_SORT = (
    r"(?: (?:slashing|piercing|bludgeoning|fire|cold|poison|acid|necrotic"
    r"|(?:рубящ|колющ|дробящ|огн|яд)\w*))?(?: (?:damage|dmg|урона?))?"
)
_LONG_ATTACK = re.compile(
    rf"(?:(?:{labels.ATTACK})(?::| -)? )?(?:[0-9] ?[xх×] )?"
    rf"(?P<name>{_LETTER}+(?:[ '’-]{_LETTER}+){{0,3}}?)(?::? \+[0-9]+(?: to hit)?,?)?:? "
    rf"(?:[0-9]+ (?=\())?\(?(?P<dice>{_DICE}){_SORT}\)?{_SORT}(?: [xх×][0-9])?",
    re.IGNORECASE,
)
_PRINTED_ATTACK = re.compile(
    rf"(?P<name>{_WORDS})\. (?P<kind>melee|ranged|рукопашная|дальнобойная) [^:]*:[^:]*"
    rf"(?:hit|попадание): [0-9]+ \((?P<dice>{_DICE})\).*",
    re.IGNORECASE,
)
# Brackets and commas stay with the attack, the kind or the count that they hold.
_PIECE = re.compile(
    rf"(?:\((?:{_KIND}|{_DICE}(?:,? (?:{_KIND})|{_SORT})|[xх×]?[0-9]+(?: ?шт\.?)?)\)"
    rf"|, (?:{_KIND})(?=$|[,;.)])|\+[0-9]+(?: to hit)?, (?={_DICE})"
    r"|(?<=[0-9])[.,](?=[0-9])|(?<=\b(?:mr|dr|st|св))\.|[^,;|()\[\].!?·•]|\.(?=\w))+",
    re.IGNORECASE,
)
_AFTER_DICE = re.compile(rf"({_DICE}) (?:(?:and|or|и|или|/) |(?={_WORDS} {_DICE}))", re.IGNORECASE)
_NAME_ENDS = re.compile(r": (?![0-9]+$)| - (?![0-9]+(?:$| ?шт))")
_CAPTION = re.compile(f"(?:{labels.NAME}|{labels.NOTES}|{labels.FIGHT}): ", re.IGNORECASE)
_EDGES = " :-/="
_LONGEST_NAME = 7  # words


class _Part(NamedTuple):
    start: int
    end: int
    score: Score | None = None
    number: str = ""
    attack: TypedAttack | None = None
    says_more: bool = False  # than is taken from it, so it is noted too

    @property
    def is_text(self) -> bool:
        return not (self.score or self.attack)


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Labels and numbers that stand side by side."""
    run: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        if token["dice"] or token["inexact"]:
            continue
        if run and not _BETWEEN.fullmatch(text, run[-1].end(), token.start()):
            yield run
            run = []
        run.append(token)
    yield run


def _paired(run: list[re.Match[str]]) -> list[_Part]:
    parts, index = [], 0
    while index + 1 < len(run):
        first, second = run[index : index + 2]
        label, value = (first, second) if first.lastgroup in labels.SCORES else (second, first)
        number = value["modifier"] or value["number"] or value["average"]
        if number and label.lastgroup in labels.SCORES:
            score = Score(str(label.lastgroup))
            is_a_dash = score.allowed.low == 0 and label.end() == value.start()  # HP-7
            number = number.lstrip("-") if is_a_dash else number
            rest = _AFTER_SCORE.match(second.string, second.end())
            parts.append(_Part(first.start(), (rest or second).end(), score, number))
            index += 1
        index += 1
    return parts


def _scores(text: str) -> Iterator[_Part]:
    """In "Guard 2 HP 7 AP 12" the 2 is left over, and in "Guard 7 HP 12 AP" nothing is."""
    for run in _runs(text):
        yield from max(_paired(run[1:]), _paired(run), key=len)


def attack(text: str) -> TypedAttack | None:
    if len(text) > NAME.limit + WEAPON_DICE.limit or not DICE.search(text):
        return None
    match = next(filter(None, (form.fullmatch(text) for form in _ATTACKS)), None)
    return match and _checked(match["name"] or "", match["dice"], match["kind"] or match["early"])


def _checked(name: str, dice: str, kind: str | None = None) -> TypedAttack | None:
    if labels.column(name) in labels.NUMBERS or re.search(r"\b[0-9]+ ", name) or DICE.search(name):
        return None
    try:
        NAME.check(name)
        WEAPON_DICE.check(dice)
        DamageKind.MELEE.dice(dice)
    except RulesError:
        return None
    implied = DamageKind.RANGED if labels.SHOOTS.search(name) else None
    return TypedAttack(name, dice, labels.kind(kind or "") or implied)


def _words(text: str, start: int) -> _Part:
    part = _Part(start, start + len(text), attack=attack(text))
    is_plain = part.attack and not part.attack.name[-1:].isdigit()  # unlike "bite 5 (1d6+2)"
    if not is_plain and DICE.search(text) and (match := _LONG_ATTACK.fullmatch(text)):
        return part._replace(attack=_checked(match["name"], match["dice"]), says_more=True)
    return part


def _pieces(text: str, start: int, end: int) -> Iterator[_Part]:
    for piece in _PIECE.finditer(text, start, end):
        cuts = [(m.end(1), m.end()) for m in _AFTER_DICE.finditer(text, *piece.span())]
        if (colon := _NAME_ENDS.search(text, *piece.span())) and not start and not piece.start():
            head, rest = text[: colon.start()], attack(text[colon.end() : piece.end()])
            if not (labels.column(head) or _CAPTION.fullmatch(f"{head}: ")) and (
                rest is None or rest.name
            ):
                cuts = sorted([colon.span(), *cuts])
        edges = [piece.start(), *(edge for cut in cuts for edge in cut), piece.end()]
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            if words := text[left:right].strip(_EDGES):
                yield _words(words, text.index(words, left))


def _parts(text: str) -> list[_Part]:
    if printed := _PRINTED_ATTACK.fullmatch(text):
        kind = "ranged" if printed["kind"].lower() in ("ranged", "дальнобойная") else None
        found = _checked(printed["name"], printed["dice"], kind)
        return [_Part(0, len(text), attack=found, says_more=True)]
    parts, position = [], 0
    for score in _scores(text):
        before = len(re.sub(r"(?i)\bпо $", "", text[: score.start]))  # «по 7 HP»
        noted = score._replace(says_more=bool(DICE.search(text, score.start, score.end)))
        parts += [*_pieces(text, position, before), noted]
        position = score.end
    return [*parts, *_pieces(text, position, len(text))]


def _by_enemy(parts: list[_Part]) -> Iterator[list[_Part]]:
    """A score that comes again, after words that may be a name, begins the next enemy."""
    start, words = 0, 0
    seen: dict[Score, int] = {}
    for index, part in enumerate(parts):
        if part.is_text:
            words = index
        elif part.score:
            if start <= seen.get(part.score, -1) < words:
                yield parts[start:words]
                start = words
            seen[part.score] = index
    yield parts[start:]


def without_caption(text: str) -> str:
    caption = _CAPTION.match(text)
    return text[caption.end() :] if caption else text


def may_be_a_name(text: str) -> bool:
    is_short = len(text) <= NAME.limit and text.count(" ") < _LONGEST_NAME
    return is_short and labels.column(text.partition(":")[0]) in (None, labels.Column.NAME)


def _name_among(text: str, parts: list[_Part]) -> _Part | None:
    """The first words, or else the first after the numbers if they look like a name."""
    for part in parts:
        words = text[part.start : part.end]
        if part is parts[0] and DICE.match(words) and any(each.score for each in parts):
            return part  # "1d6 goblins", whose count is then refused
        if part.is_text:
            is_aside = part is not parts[0] and (
                text[part.end : part.end + 1] in tuple(".!?)")
                or text[part.start - 1] == "("
                or not words.lstrip("0123456789 ")[:1].isupper()
                or labels.column(words.split()[0]) in labels.NUMBERS
            )
            is_name = may_be_a_name(words) and re.search(_LETTER, words) and not is_aside
            return part if is_name else None
    return None


def _keep(enemy: TypedEnemy, text: str, left: list[_Part]) -> None:
    """As it was written, with its own full stop and brackets."""
    start, end = left[0].start, left[-1].end
    note = text[start:end]
    if note.count(")") > note.count("("):
        note = f"({note}"
    if note.count("(") > note.count(")"):
        note = f"{note})"
    note = without_caption(note) + text[end : end + 1] * (text[end : end + 1] in ".!?")
    is_doubtful = re.search("[0-9]", note) or labels.column(note.split()[0]) in labels.NUMBERS
    (enemy.puzzle_over if is_doubtful else enemy.notes.append)(note)


def _fill(enemy: TypedEnemy, text: str, parts: list[_Part], name: _Part | None) -> None:
    def is_taken(part: _Part) -> bool:
        if part is name:
            enemy.called = without_caption(text[part.start : part.end])
        elif part.attack:
            enemy.attacks.append(part.attack)
        elif part.score is None or not enemy.score(part.score, part.number):
            return False
        if part.says_more:
            enemy.notes.append(text[part.start : part.end])
        return True

    for taken, group in groupby(parts, is_taken):
        if not taken:
            _keep(enemy, text, list(group))


def read(text: str, line: int) -> list[TypedEnemy]:
    """Usually one, which may lack a name or numbers. `text` is plain, with single spaces."""
    enemies = []
    for parts in _by_enemy(_parts(text)):
        enemy, name = TypedEnemy(line), _name_among(text, parts)
        _fill(enemy, text, parts, name)
        is_marked = name and text[name.end : name.end + 2] in (", ", ": ", " (", " -")
        is_bare = any(p.score is Score.MAX_HP or p.number[:1] in ("+", "-") for p in parts)
        enemy.is_set_apart = bool(is_marked and is_bare) and not enemy.notes
        enemies.append(enemy)
    return enemies


def add(enemy: TypedEnemy, text: str) -> None:
    """More about an enemy who has a name already."""
    _fill(enemy, text, _parts(text), None)
