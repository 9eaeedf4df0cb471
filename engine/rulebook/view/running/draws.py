"""All that a request leaves to chance, so that doing it again can give the same dice and ids."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from rulebook.dice import FaceSource

Draw = tuple[int, int]  # a die's sides, and its face
_IDS = 2**40  # a new id is drawn as the face of a die this large


class Draws:
    def __init__(self, source: FaceSource, earlier: Iterable[Draw] = ()) -> None:
        """Each die comes up as the next of its size in `earlier` did, while there is one."""
        self.made: list[Draw] = []
        self._source = source
        self._earlier: defaultdict[int, deque[int]] = defaultdict(deque)
        for sides, face in earlier:
            self._earlier[sides].append(face)

    def _draw(self, sides: int, afresh: Callable[[int], int]) -> int:
        earlier = self._earlier.get(sides)
        face = earlier.popleft() if earlier else afresh(sides)
        self.made.append((sides, face))
        return face

    def face(self, sides: int) -> int:
        return self._draw(sides, self._source)

    def new_id(self) -> str:
        return f"{self._draw(_IDS, lambda _: int.from_bytes(os.urandom(5))):010x}"
