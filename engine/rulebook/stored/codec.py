"""Frozen dataclasses to JSON data and back. The annotations are the schema.

Loading is strict, so nothing is dropped or guessed, and a refusal names the field's path. Only a
keyword-only field may be absent. A record or tuple among the data is loaded already, and passes.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from itertools import chain, repeat
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from rulebook.errors import DataError, RulesError
from rulebook.stored.reading import write_json

T = TypeVar("T")
Loader = Callable[[Any], Any]


def dump(value: object) -> Any:
    return json.loads(write_json(value))


def load(kind: type[T], data: object, variable: type | None = None) -> T:
    """`variable` stands for the type variable of a generic record."""
    loaded: T = _loader(kind, variable)(data)  # type: ignore[arg-type]  # mypy doubts its hash
    return loaded


@dataclass(slots=True)
class _Changed:
    """A record of which only some fields have yet to be checked."""

    record: object
    data: dict[str, object]


def unloaded(value: object, known: object) -> object:
    """The value as data, but for what it shares with `known`. Loading it checks just the rest."""
    if isinstance(value, Enum):
        return value.value
    if value is known:
        return value
    if isinstance(value, tuple):
        before = known if isinstance(known, tuple) else ()
        shared, twins = set(map(id, before)), chain(before, repeat(None))
        pairs = zip(value, twins, strict=False)
        return [item if id(item) in shared else unloaded(item, twin) for item, twin in pairs]
    if is_dataclass(value):
        old = vars(known) if type(known) is type(value) else {}
        changed = [(n, v) for n, v in vars(value).items() if n not in old or v is not old[n]]
        return _Changed(value, {name: unloaded(v, old.get(name)) for name, v in changed})
    return value


@cache
def _loader(hint: Any, variable: type | None = None) -> Loader:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _bounded(_loader(arguments[0]), arguments[1].check)
    if origin in (Union, UnionType):
        present = _loader(arguments[0])
        return lambda data: None if data is None else present(data)
    if origin is tuple:
        return _sequence(_loader(arguments[0]))
    if origin is Mapping:
        return _mapping(_loader(arguments[1]))
    if hint is Any:
        return lambda data: data
    if is_dataclass(hint):
        return _record(hint, variable)
    return _choice(hint) if issubclass(hint, Enum) else _exactly(hint)


def _at(step: str | int, load_item: Loader, data: object) -> object:
    try:
        return load_item(data)
    except RulesError as error:
        error.at(step)
        raise


def _exactly(kind: type) -> Loader:
    def load_exactly(data: object) -> object:
        if type(data) is not kind:
            raise DataError(f"expected_{kind.__name__}")
        return data

    return load_exactly


def _choice(kind: type[Enum]) -> Loader:
    members = {member.value: member for member in kind}

    def load_choice(data: object) -> Enum:
        if not isinstance(data, str) or data not in members:
            raise DataError("expected_one_of", choices=", ".join(members))
        return members[data]

    return load_choice


def _bounded(load_value: Loader, check: Callable[[Any], None]) -> Loader:
    def load_bounded(data: object) -> object:
        value = load_value(data)
        check(value)
        return value

    return load_bounded


def _sequence(load_item: Loader) -> Loader:
    def load_sequence(data: object) -> tuple[object, ...]:
        if isinstance(data, tuple):
            return data
        if not isinstance(data, list):
            raise DataError("expected_list")
        return tuple([_at(index, load_item, item) for index, item in enumerate(data)])

    return load_sequence


def _mapping(load_item: Loader) -> Loader:
    def load_mapping(data: object) -> dict[str, object]:
        if not isinstance(data, dict):
            raise DataError("expected_dict")
        return {key: _at(key, load_item, item) for key, item in data.items()}

    return load_mapping


def _record(kind: Any, variable: type | None) -> Loader:
    hints = get_type_hints(kind, include_extras=True)
    optional = {field.name for field in fields(kind) if field.kw_only}
    loaders = {
        field.name: _loader(variable if isinstance(hint, TypeVar) else hint)
        for field in fields(kind)
        for hint in [hints[field.name]]
    }

    def load_record(data: object) -> object:
        if type(data) is kind:
            return data
        if type(data) is _Changed and type(data.record) is kind:
            for name, item in data.data.items():
                _at(name, loaders[name], item)
            return data.record
        if not isinstance(data, dict):
            raise DataError("expected_dict")
        if odd := (data.keys() ^ loaders.keys()) - optional:
            name = min(odd, key=lambda key: (key in data, key))
            raise DataError("field_unknown" if name in data else "field_missing").at(name)
        return kind(**{name: _at(name, loaders[name], item) for name, item in data.items()})

    return load_record
