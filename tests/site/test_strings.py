"""No string outlives the code that showed it."""

import ast
import re
from functools import cache

import pytest

from hooks.project import ENGINE, HOME, files_in
from rulebook.strings import catalogue

TYPE_NAMES = {"str", "int", "bool", "list", "dict"}  # for error.expected_…


def python_literals():
    """Every string in the source, with {} for an f-string's holes."""
    for path in (*ENGINE.rglob("*.py"), *HOME.glob("hooks/*.py")):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        pieces = {piece for n in nodes if isinstance(n, ast.JoinedStr) for piece in n.values}
        for node in nodes:
            match node:
                case ast.JoinedStr(values):
                    yield "".join(v.value if isinstance(v, ast.Constant) else "{}" for v in values)
                case ast.Constant(str(text)) if node not in pieces:
                    yield text
                case ast.ClassDef(command):
                    yield command
                case ast.Assign([ast.Name(member)], ast.Call(ast.Name("auto"))):
                    yield member.lower()


def page_literals():
    """The same for scripts and templates, and each `texts.key`."""
    for path in (*HOME.glob("docs/assets/js/**/*.js"), *HOME.glob("docs/theme/**/*.html")):
        code = path.read_text("utf-8")
        yield from re.findall(r"\btexts\.(\w+)", code)
        yield from re.findall(r"\b(\w+): \(\) =>", code)  # a notice's buttons
        yield from re.findall(r"[\"'`]([\w.{}]+)(?=[\"'`])", re.sub(r"\$\{[\w.]+\}", "{}", code))


@cache
def literals():
    return {*python_literals(), *page_literals(), *TYPE_NAMES}


@cache
def shapes():
    """Keys with holes, such as `ddj.{}_damage`."""
    found = [text for text in literals() if "{}" in text and re.search(r"\w[._]|[._]\w", text)]
    return [re.compile(re.escape(shape).replace(r"\{\}", r"([\w.]+)")) for shape in found]


def is_used(key):
    """A key, with or without its file, is spelled out, or built from parts that are."""
    forms = (key, key.partition(".")[2])
    built = (shape.fullmatch(form) for form in forms for shape in shapes())
    return not literals().isdisjoint(forms) or any(
        match and literals().issuperset(match.groups()) for match in built
    )


def test_every_string_is_used():
    names = [file.removesuffix(".json") for file in files_in(ENGINE / "strings/en")]
    keys = [f"{name}.{key}" for name in names for key in catalogue("en", name)]
    assert [key for key in keys if not is_used(key)] == []


@pytest.mark.parametrize(
    "key", ["ddj.zebra", "ddj.roll_button", "page.dark_search", "ui.hit_name", "error.bad_log"]
)
def test_an_invented_key_is_not_taken_for_a_used_one(key):
    assert not is_used(key)
