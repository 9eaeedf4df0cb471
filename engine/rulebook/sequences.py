"""Comparing two texts or lists."""

from collections.abc import Sequence


def shared_length(first: Sequence[object], second: Sequence[object]) -> int:
    """How many items both begin with. `is` spares comparing large records that are shared."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((i for i, (a, b) in pairs if a is not b and a != b), min(len(first), len(second)))
