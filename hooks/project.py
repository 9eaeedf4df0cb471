"""Where things are, and what a build knows about itself."""

import re
from hashlib import sha256
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

import rulebook
from rulebook.strings import LANGUAGES, Words

HOME = Path(__file__).parent.parent
DOCS = HOME / "docs"
ENGINE = Path(rulebook.__file__).parent
ROOT_LANGUAGE = next(iter(LANGUAGES))
_HIDDEN = re.compile(r"(^|/)(\.|__pycache__/)")


def words_of(config: MkDocsConfig) -> Words:
    return Words(config.extra.get("language", ROOT_LANGUAGE))


def folder_of(language: str) -> str:
    """A language's place under the site's root."""
    return "" if language == ROOT_LANGUAGE else f"{language}/"


def files_in(folder: Path) -> dict[str, Path]:
    """Every file below a folder, by its relative path, in a stable order.

    Hidden files are left out, as they are by MkDocs and by GitHub Pages.
    """
    found = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    return {name: found[name] for name in sorted(found) if not _HIDDEN.search(name)}


def pages_of(language: str) -> dict[str, Path]:
    return {name: path for name, path in files_in(DOCS / language).items() if path.suffix == ".md"}


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
