"""Read JSON that may be damaged or come from a later release."""

import json
import re
from itertools import accumulate
from typing import Any

from rulebook.errors import DataError

VERSION = 3
MAX_NESTING = 40

_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=vars)


def _depth(text: str) -> int:
    brackets = _ALL_BUT_BRACKETS.sub("", text)
    return max(accumulate(map(_DEPTH_CHANGE.__getitem__, brackets)), default=0)


def read_json(text: str) -> Any:
    # Pyodide does not survive the JSON parser's recursion error, so look before parsing.
    if text.count("[") + text.count("{") > MAX_NESTING and _depth(text) > MAX_NESTING:
        raise DataError("nested_too_deep", limit=MAX_NESTING)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise DataError("not_json", line=error.lineno, column=error.colno) from None
    except ValueError:
        raise DataError("number_too_long") from None


def read_versioned(text: str) -> dict[str, Any]:
    data = read_json(text)
    if not isinstance(data, dict) or type(data.get("version")) is not int or data["version"] < 1:
        raise DataError("no_version")
    if data["version"] > VERSION:
        raise DataError("newer_version")
    return data


def write_json(data: object) -> str:
    """A dataclass is written as its fields."""
    return _ENCODER.encode(data)
