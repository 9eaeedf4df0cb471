"""Imports run one way and in no circle, and games keep to themselves.

An import counts wherever it stands: in a function, or under TYPE_CHECKING too.
"""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support.building import HOME

LAYERS = ["dice", "systems", "stored", "sharing", "view", "api", "hooks"]
GAMES = {"ddj", "three_d6"}
WIDGETS = "rulebook.view.widgets"


def sources():
    found = {}
    for root, folder in ((HOME / "engine", "rulebook"), (HOME, "hooks")):
        for path in (root / folder).rglob("*.py"):
            module = ".".join(path.relative_to(root).with_suffix("").parts)
            found[module.removesuffix(".__init__")] = path.read_text("utf-8")
    return found


SOURCES = sources()


def imported_by(source):
    """Our modules only."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in SOURCES)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would go unchecked"
            if node.module in SOURCES:
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                yield from (name if name in SOURCES else node.module for name in names)


@pytest.fixture(scope="module")
def imports():
    return {module: set(imported_by(source)) for module, source in SOURCES.items()}


def place(module):
    """Its layer, with the helpers that all may use at -1, and its game."""
    parts = module.removeprefix("rulebook.").split(".")
    layer = LAYERS.index(parts[0]) if parts[0] in LAYERS else -1
    return layer, next(iter(GAMES & set(parts[1:2])), None)


def is_screen(module):
    """Every package of `view/` but the widgets holds screens, or runs them."""
    package = ".".join(module.split(".")[:3])
    is_package = any(name.startswith(f"{package}.") for name in SOURCES)
    return package.startswith("rulebook.view.") and is_package and package != WIDGETS


def is_wrong(module, imported):
    (layer, game), (their_layer, their_game) = place(module), place(imported)
    if module.startswith(WIDGETS) and is_screen(imported):
        return True
    return their_layer > layer or their_game not in (None, game)


def between_neighbours(imports):
    """Each import as one between two modules or packages of the same folder."""
    graph = defaultdict(set)
    for module, all_imported in imports.items():
        for imported in all_imported:
            own, theirs = module.split("."), imported.split(".")
            for depth in range(1, min(len(own), len(theirs)) + 1):
                if own[:depth] != theirs[:depth]:
                    graph[".".join(own[:depth])].add(".".join(theirs[:depth]))
                    break
    return graph


def circle(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_the_direction_of_imports(imports):
    wrong = [
        f"{module} imports {imported}"
        for module, all_imported in imports.items()
        for imported in all_imported
        if module != "rulebook" and is_wrong(module, imported)  # the public face of the dice
    ]
    assert wrong == []


def test_no_circle_of_modules(imports):
    assert circle(imports) is None


def test_no_circle_of_packages(imports):
    assert circle(between_neighbours(imports)) is None


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("rulebook.stored.log", "from rulebook.view import parts"),
        ("rulebook.view.ddj.xp", "import rulebook.systems.three_d6.time"),
        ("rulebook.view.parts", "from rulebook.systems import ddj"),
        ("rulebook.view.widgets.names", "from rulebook.view.party import members"),
        ("rulebook.dice.tree", "def later():\n    from rulebook.api import handle"),
        ("rulebook.dice.tree", "if TYPE_CHECKING:\n    from rulebook.view.call import Call"),
    ],
)
def test_a_wrong_import_is_noticed(module, source):
    (imported,) = imported_by(source)
    assert is_wrong(module, imported)


def test_a_circle_of_packages_is_noticed_where_modules_make_none():
    imports = {"top.a.one": {"top.b.one"}, "top.b.two": {"top.a.two"}}
    assert circle(imports) is None
    assert set(circle(between_neighbours(imports))) == {"top.a", "top.b"}
