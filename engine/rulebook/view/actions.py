"""A tool's actions. A button's value is a verb, then any arguments, with slashes between."""

from collections.abc import Callable
from typing import TypeVar, overload

from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.view import audience, live_hooks
from rulebook.view.call import Call, WithArguments

__all__ = ["Action", "WithArguments", "perform", "takes"]

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
Reader = Callable[[str], A]  # such as str, int or an enum; it raises ValueError


Action = Callable[[Call[T]], Node] | WithArguments[T]


@overload
def takes(perform: Callable[[Call[T], A], Node], a: Reader[A], /) -> WithArguments[T]: ...
@overload
def takes(
    perform: Callable[[Call[T], A, B], Node], a: Reader[A], b: Reader[B], /
) -> WithArguments[T]: ...
@overload
def takes(
    perform: Callable[[Call[T], A, B, C], Node], a: Reader[A], b: Reader[B], c: Reader[C], /
) -> WithArguments[T]: ...
@overload
def takes(
    perform: Callable[[Call[T], A, B, C, D], Node],
    a: Reader[A],
    b: Reader[B],
    c: Reader[C],
    d: Reader[D],
    /,
) -> WithArguments[T]: ...
def takes(perform: Callable[..., Node], *readers: Reader[object]) -> WithArguments[T]:
    """An action with arguments, and how to read each: `takes(pick, str, int)`."""
    return WithArguments(perform, readers)


def perform(call: Call[T]) -> Node:
    verb, *texts = call.action.split("/")
    is_live = verb.startswith(live_hooks.VERB)
    action = live_hooks.action(call, verb) if is_live else call.tool.actions.get(verb)
    if action is None:
        raise RulesError("unknown_choice")
    known = action if isinstance(action, WithArguments) else WithArguments(action, ())
    try:
        arguments = [read(text) for read, text in zip(known.readers, texts, strict=True)]
    except ValueError:
        raise RulesError("unknown_choice") from None
    result = known.perform(call, *arguments)
    audience.settle(call)
    return result
