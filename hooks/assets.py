"""Publish scripts, styles and the runtime once, at the root, for every language.

Assets live under the edition's hash, so a page can never pick up another deploy's script.
"""

import html
import json
import re
import shutil
from pathlib import Path

from hooks import bundler, live, qr, runtime, scenes, styles
from hooks.project import DOCS, HOME, digest, files_in, write
from rulebook.stored.reading import write_json
from rulebook.strings import LANGUAGES, Words
from rulebook.view.roller.outcomes import outcomes


def edition() -> str:
    sources = {**files_in(DOCS), **files_in(HOME / "hooks"), "mkdocs.yml": HOME / "mkdocs.yml"}
    book = {n: digest(p.read_bytes()) for n, p in sources.items() if not n.startswith("manual/")}
    libraries = [
        runtime.manifest(),
        qr.fingerprint(),
        bundler.fingerprint(),
        live.version(),
        live.relays(),
    ]
    return digest(json.dumps([book, *libraries]).encode())[:12]


def publish(site: Path, edition: str) -> None:
    folder = site / "assets" / edition
    built = shutil.ignore_patterns("css", "js")
    shutil.copytree(DOCS / "assets", folder, ignore=built, dirs_exist_ok=True)
    bundler.publish_scripts(folder / "js")
    styles.publish(folder / "css")
    # An installed app knows its icons by their address, which must outlast an edition.
    shutil.copytree(DOCS / "icons", site / "icons", dirs_exist_ok=True)
    runtime.publish(site)
    qr.publish(folder)
    scenes.publish(folder)
    write(folder / "runtime.json", write_json(runtime.manifest()))
    formulas = {
        html.unescape(formula)
        for page in site.rglob("*.html")
        for formula in re.findall('data-roll="([^"]*)"', page.read_text("utf-8"))
    }
    for language in LANGUAGES:
        tables = {formula: outcomes(Words(language), formula) for formula in sorted(formulas)}
        write(folder / f"outcomes.{language}.json", write_json(tables))
