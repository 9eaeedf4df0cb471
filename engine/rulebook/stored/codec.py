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
from zlib import crc32

from rulebook.errors import DataError, RulesError
from rulebook.stored.reading import write_json

T = TypeVar("T")
Loader = Callable[[Any], Any]
_SCALARS = frozenset({str, int, bool, type(None)})  # most values, and the quickest to rule out


def dump(value: object) -> Any:
    return json.loads(write_json(value))


def plain(value: Any) -> Any:
    """As data, without the fields that may be absent and hold nothing."""
    if type(value) in _SCALARS:
        return value
    if is_dataclass(value):
        kind: Any = type(value)
        held, empty = vars(value), _empty_defaults(kind)
        return {n: plain(v) for n, v in held.items() if v or n not in empty or v != empty[n]}
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value.value if isinstance(value, Enum) else value


@cache
def _empty_defaults(kind: Any) -> dict[str, object]:
    """What is left out must never come to mean something else, so only these count."""
    optional = (each for each in fields(kind) if each.kw_only)
    return {f.name: {} if f.default_factory is dict else f.default for f in optional}


def fingerprint(value: object) -> str:
    """The same on every device, and after a new optional field is added."""
    return f"{crc32(write_json(plain(value)).encode(errors='replace')):08x}"


def load(kind: type[T], data: object, variable: type | None = None) -> T:
    """`variable` stands for the type variable of a generic record."""
    loaded: T = _loader(kind, variable)(data)  # type: ignore[arg-type]  # mypy doubts its hash
    return loaded


def load_field(kind: type, name: str, data: object) -> Any:
    return _loader(_hints(kind)[name])(data)


def load_arguments(kind: Any, data: list[object]) -> Any:
    """A NamedTuple from a list. Those at the end that have defaults may be absent."""
    hints = _hints(kind)
    if not len(hints) - len(kind._field_defaults) <= len(data) <= len(hints):
        raise DataError("command_damaged")
    pairs = zip(hints.items(), data, strict=False)
    return kind(*[_at(name, _loader(hint), item) for (name, hint), item in pairs])


def require_loadable(value: object, known: object, variable: type) -> None:
    """This enforces every limit, so what is stored always opens. `known` has passed already."""
    try:
        load(type(value), _unloaded(value, known), variable)
    except RulesError as error:
        error.path = ()  # a path into the format means nothing at the table
        raise


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


@dataclass(slots=True)
class _Changed:
    """A record of which only some fields have yet to be checked."""

    record: object
    data: dict[str, object]


def _unloaded(value: object, known: object) -> object:
    """The value as data, but for what it shares with `known`. Loading it checks just the rest."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, Enum):
        return value.value
    if value is known:
        return value
    if isinstance(value, tuple):
        before = known if isinstance(known, tuple) else ()
        shared, twins = set(map(id, before)), chain(before, repeat(None))
        pairs = zip(value, twins, strict=False)
        return [item if id(item) in shared else _unloaded(item, twin) for item, twin in pairs]
    if is_dataclass(value):
        old = vars(known) if type(known) is type(value) else {}
        changed = [(n, v) for n, v in vars(value).items() if n not in old or v is not old[n]]
        return _Changed(value, {name: _unloaded(v, old.get(name)) for name, v in changed})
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
    hints = _hints(kind)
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
