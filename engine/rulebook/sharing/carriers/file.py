"""JSON data as the text of a file."""

import re
from dataclasses import is_dataclass
from typing import Any

from rulebook.errors import DataError
from rulebook.stored.reading import read_versioned, write_json

MAX_MB = 40
MAX_BYTES = MAX_MB * 2**20
_ONE_A_LINE = (
    "rolls",
    "changes",
)  # there are thousands, which would be slow to lay out and long to scroll
_QUOTED = r'"(?:[^"\\]++|\\.)*+"?'
_OPENING_FENCE = re.compile(r"(?:`|~~~) ?\w*[\s>]*(?=\{)")
_UNTIL_FENCE = re.compile(rf'(?:{_QUOTED}|[^"`~]++)++')
_MARGINS = re.compile(rf"({_QUOTED})|[>\xa0]")  # what a mail or a chat indents and quotes with


def write(data: object) -> str:
    """Laid out for reading where that fits. What it gives is never too large to import."""
    for as_text in (_laid_out, write_json):
        text = as_text(data)
        if len(text.encode(errors="replace")) + text.count("\n") < MAX_BYTES:  # Notepad adds \r
            return text
    raise DataError("too_much_for_a_file", limit=MAX_MB)


def _laid_out(value: object, margin: str = "\n", name: str = "") -> str:
    inner = margin + " "
    if is_dataclass(value):
        value = vars(value)
    if value and isinstance(value, dict):
        lines = (f"{write_json(k)}: {_laid_out(item, inner, k)}" for k, item in value.items())
        return f"{{{inner}{f',{inner}'.join(lines)}{margin}}}"
    if value and isinstance(value, list | tuple):
        lines = (write_json(i) if name in _ONE_A_LINE else _laid_out(i, inner) for i in value)
        return f"[{inner}{f',{inner}'.join(lines)}{margin}]"
    return write_json(value)


def is_in(text: str) -> bool:
    return _unfenced(text).lstrip().startswith("{")


def read(text: str) -> dict[str, Any]:
    if not text.strip():
        raise DataError("nothing_to_import")
    return read_versioned(_unfenced(text))


def _unfenced(text: str) -> str:
    """What a Markdown fence holds, on the lines that it was on, so that a refusal names those."""
    opening = None if text.lstrip().startswith("{") else _OPENING_FENCE.search(text)
    if opening is None:
        return text
    inside = _UNTIL_FENCE.match(text, opening.end())
    lines_before = "\n" * text.count("\n", 0, opening.end())
    return lines_before + _MARGINS.sub(lambda found: found[1] or " ", inside[0] if inside else "")
