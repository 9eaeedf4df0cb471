"""Two style sheets: the book's, and one that only a page with a play screen loads."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from mkdocs.utils import get_theme_dir

from hooks import bundler
from hooks.project import DOCS, write
from rulebook.view.widgets.icons import Icon

_SOURCES = DOCS / "assets/css"
_THEME = Path(get_theme_dir("material"))
# In the order of the cascade.
_BOOK = (
    "page",
    "frame",
    "text",
    "layout",
    "figures",
    "tools",
    "controls",
    "cards",
    "roller",
    "saved",
    "dock",
    "panels",
    "log",
)


def publish(folder: Path) -> None:
    write(folder / "book.css", bundler.shrunk_styles(_book()))
    write(folder / "play.css", bundler.shrunk_styles(_play()))


def _own(*names: str) -> str:
    return _joined(_SOURCES / f"{name}.css" for name in names)


def _joined(paths: Iterable[Path]) -> str:
    return "".join(path.read_text("utf-8") for path in paths)


def _layer(name: str, styles: str) -> str:
    """A later layer wins over any selector of an earlier one, and no layer wins over all."""
    return f"@layer {name} {{\n{styles}\n}}\n"


def _book() -> str:
    """One file, since each request delays the first paint."""
    theme = _joined(_THEME.glob("assets/stylesheets/main.*.css")).removeprefix('@charset "UTF-8";')
    layers = _layer("theme", theme), _layer("book", _own(*_BOOK)), _layer("print", _own("print"))
    return "".join(layers) + _own("numerals", "visibility")


def _play() -> str:
    parts, screens = (sorted(_SOURCES.glob(f"{folder}/*.css")) for folder in ("parts", "screens"))
    return _layer("book", "".join(map(_icon, Icon)) + _joined([*parts, *screens]))


def _icon(icon: Icon) -> str:
    picture = (_THEME / f".icons/material/{icon}.svg").read_text("utf-8").strip().replace('"', "'")
    address = "data:image/svg+xml," + quote(picture, safe=" /:='.-")
    return f'[data-icon="{icon}"] {{ --icon: url("{address}"); }}\n'
