"""Runs inside Pyodide: turns /source.zip into /compiled.zip."""

import ast
import marshal
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

# What the engine needs beyond the modules that Pyodide loads by itself. A fixed list, so that
# editing the engine leaves the standard library's bytes, and readers' caches, alone.
ALSO_NEEDED = (
    "csv",
    "encodings.cp437",
    "encodings.cp1251",
    "encodings.cp1252",
    "encodings.utf_8_sig",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
    "encodings.utf_32_be",
    "encodings.utf_32_le",
    "encodings.unicode_escape",
    "fractions",
    "pkgutil",
)


def _unannotated(statement: ast.stmt) -> ast.stmt:
    if isinstance(statement, ast.AnnAssign) and statement.value:
        return ast.copy_location(ast.Assign([statement.target], statement.value), statement)
    return statement


def _slimmed(source: bytes) -> ast.Module:
    """Without what only people and mypy read. A class's annotations are its schema, and stay."""
    tree = ast.parse(source)
    tree.body = [_unannotated(statement) for statement in tree.body]
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.ClassDef) and node.decorator_list:
            # A dataclass without a docstring spends time making one up.
            node.body += ast.parse(f"__doc__ = {node.name!r}").body
    return tree


def _compile(wanted: Callable[[str], bool]) -> None:
    with ZipFile("/source.zip") as source, ZipFile("/compiled.zip", "w") as compiled:
        for name in sorted(filter(wanted, source.namelist())):
            content, stored_as = source.read(name), name
            if name.endswith(".py"):
                # Pyodide reads its own docstrings as it starts.
                optimize = 0 if name.startswith(("_pyodide/", "pyodide/")) else 2
                text = _slimmed(content) if name.startswith("rulebook/") else content
                code = compile(text, name, "exec", dont_inherit=True, optimize=optimize)
                content, stored_as = MAGIC_NUMBER + bytes(12) + marshal.dumps(code), f"{name}c"
            compiled.writestr(ZipInfo(stored_as), content)


def _loaded_with(*modules: str) -> set[str]:
    """The files that Python has read once it has imported these too."""
    for name in modules:
        import_module(name)
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {file.partition(".zip/")[2] for file in files}


def compile_stdlib() -> None:
    loaded = _loaded_with(*ALSO_NEEDED)
    _compile(lambda name: name in loaded)


def compile_library() -> None:
    """The source holds one library and the whole standard library, to keep what that uses."""
    shipped = _loaded_with(*ALSO_NEEDED)
    stock = ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    own = set(ZipFile("/source.zip").namelist()) - set(stock.namelist())
    sys.path.append("/source.zip")
    used = _loaded_with(*{name.partition("/")[0] for name in own}) - shipped
    _compile(lambda name: name in used or name in own)


def compile_engine() -> None:
    _compile(lambda _: True)
    sys.path.insert(0, "/compiled.zip")
    try:
        for name in ZipFile("/source.zip").namelist():
            if name.startswith("rulebook/") and name.endswith(".py"):
                import_module(name[:-3].removesuffix("/__init__").replace("/", "."))
    except ModuleNotFoundError as error:
        raise ImportError(
            f"add {error.name} to ALSO_NEEDED in hooks/compiler/bytecode.py"
        ) from None
