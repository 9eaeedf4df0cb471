"""Imports run one way, games never import each other, and shared code imports no game."""

import ast

import pytest

from tests.support.building import HOME

LAYERS = ["dice", "systems", "stored", "sharing", "view", "api", "hooks"]
GAMES = {"ddj", "three_d6"}


def place(module):
    """Its layer, with the helpers that all may use at -1, and its game."""
    parts = module.removeprefix("rulebook.").split(".")
    layer = LAYERS.index(parts[0]) if parts[0] in LAYERS else -1
    return layer, next(iter(GAMES & set(parts[1:2])), None)


def faults(module, source):
    layer, game = place(module)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for imported in (prefix + alias.name for alias in node.names):
                their_layer, their_game = place(imported)
                is_ours = imported.startswith(("rulebook", "hooks"))
                if is_ours and (their_layer > layer or their_game not in (None, game)):
                    yield f"{module} imports {imported}"


def test_the_direction_of_imports():
    found = []
    for root, folder in ((HOME / "engine", "rulebook"), (HOME, "hooks")):
        for path in (root / folder).rglob("*.py"):
            module = ".".join(path.relative_to(root).with_suffix("").parts)
            if module != "rulebook.__init__":  # the public face of the dice
                found += faults(module, path.read_text("utf-8"))
    assert found == []


@pytest.mark.parametrize(
    ("module", "line"),
    [
        ("rulebook.stored.log", "from rulebook.view import parts"),
        ("rulebook.view.ddj.xp", "import rulebook.systems.three_d6.time"),
        ("rulebook.view.parts", "from rulebook.systems import ddj"),
    ],
)
def test_a_wrong_import_is_noticed(module, line):
    assert list(faults(module, line))
