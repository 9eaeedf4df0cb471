"""The thief and the guard of the rules' example. Their numbers are made up."""

from collections.abc import Callable

from rulebook.strings import Words
from rulebook.systems.three_d6.character import Character, Trait

# Attributes; then each skill's value and usual attribute.
_PARTY = {
    "woody": ({"com": 3, "men": 2}, {"hide": (3, "com"), "locks": (2, "com")}),
    "vanya": ({"com": 4, "men": 2}, {"perception": (2, "men"), "climbing": (1, "com")}),
}


def party(words: Words, new_id: Callable[[], str]) -> tuple[Character, ...]:
    def trait(key: str, value: int, usual: str = "") -> Trait:
        return Trait(key, words(f"3d6.sample_{key}"), value, usual=usual)

    return tuple(
        Character(
            new_id(),
            words(f"3d6.sample_{name}"),
            tuple(trait(key, value) for key, value in attributes.items()),
            tuple(trait(key, *rest) for key, rest in skills.items()),
        )
        for name, (attributes, skills) in _PARTY.items()
    )
