"""Stored values in a few words, for the preview of an import."""

from rulebook.strings import Words
from rulebook.systems.three_d6.clock import Clock
from rulebook.view.three_d6.common import duration


def summary(words: Words, value: object) -> str:
    if not isinstance(value, Clock):
        return ""
    mode = words("3d6.combat" if value.moment else "3d6.normal")
    names = [action.name for action in value.long_actions] + [extra.name for extra in value.extras]
    return ", ".join([mode, duration(words, value.now), *names])
