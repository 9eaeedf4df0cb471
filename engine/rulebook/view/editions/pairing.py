"""Which of the GM's scenes a pasted one is a new edition of, even under another heading."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice

from rulebook.view.scenes import Scene

_WORD = re.compile(r"(\w{4})\w*")  # its beginning, which no ending changes
_MOST_NAMESAKES = 5


@lru_cache(maxsize=64)
def _words(body: str) -> frozenset[str]:
    return frozenset(_WORD.findall(body.casefold()))


def _are_alike(one: Scene, other: Scene) -> bool:
    if one.body.strip() == other.body.strip():
        return bool(one.body.strip())
    own, theirs = _words(one.body), _words(other.body)
    return 2 * len(own & theirs) >= max(len(own), len(theirs), 1)


def _places(keys: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    found = defaultdict[str, list[int]](list)
    for index, own in enumerate(keys):
        for key in filter(None, own):
            found[key].append(index)
    return found


def paired(
    mine: Sequence[Scene], pasted: Sequence[Scene], was_renamed: Callable[[Scene, Scene], bool]
) -> dict[int, int]:
    """The place in `mine` by the place in `pasted`. The surest signs are tried first."""
    pairs, free = dict[int, int](), set(range(len(mine)))
    by_title = _places([scene.title] for scene in mine)
    by_line = _places(set(scene.body.split("\n")) for scene in mine)

    def pair(among: Callable[[int], Iterable[int]], fits: Callable[[Scene, Scene], bool]) -> None:
        for n, new in enumerate(pasted):
            candidates = () if n in pairs else [at for at in among(n) if at in free]
            if (at := next((at for at in candidates if fits(mine[at], new)), None)) is not None:
                pairs[n] = at
                free.remove(at)

    def namesakes(n: int) -> list[int]:
        places = (at for at in by_title[pasted[n].title] if at in free)
        return list(islice(places, _MOST_NAMESAKES))

    def sharing_a_line(n: int) -> Iterable[int]:
        holders = (by_line[line] for line in pasted[n].body.split("\n"))
        return dict.fromkeys(places[0] for places in holders if len(places) == 1)

    def in_its_place(n: int) -> list[int]:
        return [pairs[n - step] + step for step in (1, -1) if n - step in pairs]

    def is_the_same(own: Scene, new: Scene) -> bool:
        """A lone scene under a new heading may be a variation, meant to stand beside the first."""
        if len(pasted) == 1 and new.title:
            return own.body.strip() == new.body.strip() or was_renamed(own, new)
        return _are_alike(own, new) or was_renamed(own, new)

    pair(namesakes, _are_alike)
    pair(sharing_a_line, is_the_same)
    # Two adventures may both have an "Introduction" or a "Scene 1".
    rewritten = sum(bool(n not in pairs and namesakes(n)) for n in range(len(pasted)))
    has_every_title = all(by_title[scene.title] for scene in pasted)
    if len(pairs) >= rewritten or (has_every_title and (pairs or pasted[0].title[-1].isalpha())):
        pair(namesakes, lambda own, new: True)
    pair(in_its_place, _are_alike)
    return pairs
