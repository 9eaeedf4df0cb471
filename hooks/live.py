"""The live table's relays, and the licences of the libraries in its script."""

import os
from pathlib import Path

from mkdocs.exceptions import PluginError

from hooks.pins import NODE_MODULES
from hooks.project import write
from rulebook.errors import RulesError
from rulebook.sharing.live_address import relays_in

SCRIPT = "live/session.js"
# Volunteers' servers. A host replaces them with the variable RELAYS.
_RELAYS = "wss://relay.primal.net wss://nos.lol wss://nostr.oxtr.dev"
_LIBRARIES = ("nostr-tools", "@noble/ciphers", "@noble/curves", "@noble/hashes", "@scure/base")


def relays() -> tuple[str, ...]:
    try:
        return relays_in(os.environ.get("RELAYS", "").strip() or _RELAYS)
    except RulesError as error:
        raise PluginError(f"RELAYS: {error}") from None


def is_installed() -> bool:
    return (NODE_MODULES / _LIBRARIES[0]).is_dir()


def version() -> str:
    return (
        (NODE_MODULES / _LIBRARIES[0] / "package.json").read_text("utf-8") if is_installed() else ""
    )


def publish_licences(scripts: Path) -> None:
    texts = (
        f"{name}\n\n{(NODE_MODULES / name / 'LICENSE').read_text('utf-8')}" for name in _LIBRARIES
    )
    write(scripts / "live/LICENSES.txt", "\n\n".join(texts))
