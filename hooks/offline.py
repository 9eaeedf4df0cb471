"""The web app manifests, and the service worker with the hash of every file of this edition."""

from pathlib import Path

from hooks import runtime
from hooks.project import digest, files_in, folder_of, write
from rulebook.stored.reading import write_json
from rulebook.strings import LANGUAGES, Words

_PAPER = "#faf5ea"


def publish(site: Path, edition: str, *, live: bool) -> None:
    for language in LANGUAGES:
        manifest = _app_manifest(Words(language))
        write(site / folder_of(language) / "manifest.webmanifest", write_json(manifest))
    files = {
        name.removesuffix("index.html"): digest(path.read_bytes())
        for name, path in files_in(site).items()
        if not name.endswith((".gz", "sw.js"))
    }
    from_cdn = [file for file in runtime.manifest()["files"].values() if not file["own"]]
    files |= {file["cdn"]: file["hash"] for file in from_cdn}
    # `rulebook build` reads this list too, to tell our files from others in its folder.
    # Under `mkdocs serve`, a worker left by an earlier build at this address removes itself.
    call = "retire()" if live else f"serve({write_json({'edition': edition, 'files': files})})"
    module = f"./assets/{edition}/js/workers/service-worker.js"
    script = f'import * as worker from "{module}";\nworker.{call};\n'
    write(site / "sw.js", script)


def _app_manifest(words: Words) -> dict[str, object]:
    root = "../" if folder_of(words.language) else "./"
    icons = [
        {
            "src": f"{root}icons/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    return {
        "name": words("page.site_name"),
        "description": words("page.description"),
        "lang": words.language,
        "start_url": "./",
        "scope": root,
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
