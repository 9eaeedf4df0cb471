"""Frozen dataclasses to JSON data and back. The annotations are the schema.

Loading is strict, so nothing is dropped or guessed, and a refusal names the field's path.
"""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from rulebook.errors import RulesError
from rulebook.stored.reading import write_json

T = TypeVar("T")
Loader = Callable[[Any], Any]


def dump(value: object) -> Any:
    return json.loads(write_json(value))


def load(kind: type[T], data: object, path: str = "") -> T:
    try:
        loaded: T = _loader(kind)(data)  # type: ignore[arg-type]  # mypy doubts a type's hash
    except RulesError as error:
        _within(error, path)
        raise
    return loaded


def _within(error: RulesError, step: str) -> None:
    joint = "." if step and error.field and not error.field.startswith("[") else ""
    error.field = step + joint + error.field


@cache
def _loader(hint: Any) -> Loader:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _bounded(_loader(arguments[0]), arguments[1].check)
    if origin in (Union, UnionType):
        present = _loader(arguments[0])
        return lambda data: None if data is None else present(data)
    if origin is tuple:
        return _sequence(_loader(arguments[0]))
    if hint is Any:
        return lambda data: data
    if is_dataclass(hint):
        return _record(hint)
    return _choice(hint) if issubclass(hint, Enum) else _exactly(hint)


def _exactly(kind: type) -> Loader:
    def load_exactly(data: object) -> object:
        if type(data) is not kind:
            raise RulesError(f"expected_{kind.__name__}")
        return data

    return load_exactly


def _choice(kind: type[Enum]) -> Loader:
    members = {member.value: member for member in kind}

    def load_choice(data: object) -> Enum:
        if not isinstance(data, str) or data not in members:
            raise RulesError("expected_one_of", choices=", ".join(members))
        return members[data]

    return load_choice


def _bounded(load_value: Loader, check: Callable[[Any], None]) -> Loader:
    def load_bounded(data: object) -> object:
        value = load_value(data)
        check(value)
        return value

    return load_bounded


def _sequence(load_item: Loader) -> Loader:
    # A tap changes one combatant of many, and comparing data is far quicker than loading it.
    previous: list[tuple[object, object]] = []

    def load_sequence(data: object) -> tuple[object, ...]:
        if not isinstance(data, list):
            raise RulesError("expected_list")
        items = []
        for index, item in enumerate(data):
            known = isinstance(item, dict) and index < len(previous) and previous[index][0] == item
            try:
                items.append(previous[index][1] if known else load_item(item))
            except RulesError as error:
                _within(error, f"[{index}]")
                raise
        previous[:] = zip(data, items, strict=True)
        return tuple(items)

    return load_sequence


def _record(kind: Any) -> Loader:
    hints = get_type_hints(kind, include_extras=True)
    loaders = {name: _loader(hint) for name, hint in hints.items()}
    optional = {field.name for field in fields(kind) if field.kw_only}

    def load_record(data: object) -> object:
        if not isinstance(data, dict):
            raise RulesError("expected_dict")
        if odd := (data.keys() ^ loaders.keys()) - optional:
            name = min(odd, key=lambda key: (key in data, key))
            error = RulesError("field_unknown" if name in data else "field_missing")
            error.field = name[:60]
            raise error
        values = {}
        for name, item in data.items():
            try:
                values[name] = loaders[name](item)
            except RulesError as error:
                _within(error, name)
                raise
        return kind(**values)

    return load_record
