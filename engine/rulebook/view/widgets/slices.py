"""Long work, done a slice a drawing, so that no tap waits long behind it.

A drawing asks for its jobs, and the next one works on them for a moment. Jobs are only a cache:
a worker that has lost them starts them again, and comes to the same results.
"""

from collections.abc import Generator
from time import perf_counter
from typing import Any, Generic, TypeVar

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.view.call import Call

R = TypeVar("R")
SLICE = 0.012  # seconds


class Job(Generic[R]):
    def __init__(self, steps: Generator[float, None, R]) -> None:
        self._steps = steps
        self.progress = 0.0
        self.outcome: R | RulesError | None = None

    def work_until(self, deadline: float) -> None:
        try:
            while self.outcome is None and perf_counter() < deadline:
                self.progress = next(self._steps)
        except StopIteration as stop:
            self.outcome = stop.value
        except RulesError as error:
            self.outcome = error.with_traceback(None)


class _Desk:
    def __init__(self) -> None:
        self._drawing: object = None
        self._asked: list[Job[Any]] = []

    def outcome(self, call: Call[T], job: Job[R], *, first: bool = False) -> R | RulesError | None:
        """None while it is unfinished: then the drawing must hold a `progress`."""
        if call is not self._drawing:
            waiting, self._asked, self._drawing = self._asked, [], call
            if not call.action:  # a tap's own answer is never held up
                deadline = perf_counter() + SLICE
                for unfinished in waiting:
                    unfinished.work_until(deadline)
        if job.outcome is None:
            self._asked.insert(0 if first else len(self._asked), job)
        return job.outcome


outcome = _Desk().outcome


def progress(label: str, share: float | None) -> Node:
    """It also has the page draw the tool again."""
    value = None if share is None else f"{share:.2f}"
    return h.progress(value=value, aria_label=label, data_continues=True)
