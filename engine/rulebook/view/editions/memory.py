"""What earlier pastes and links brought, which tells the source's edits from the reader's own."""

from rulebook.errors import RulesError
from rulebook.stored.codec import load
from rulebook.stored.documents import Documents
from rulebook.stored.library import PASTES
from rulebook.stored.pastes import Pastes
from rulebook.stored.reading import read_json, write_json


def read(documents: Documents, key: str) -> Pastes:
    """With a damaged document every line counts as the GM's own, so none is lost."""
    try:
        return load(Pastes, read_json(documents.get(PASTES + key) or "{}"))
    except RulesError:
        return Pastes()


def keep(documents: Documents, key: str, pastes: Pastes) -> None:
    documents.put(PASTES + key, write_json(pastes))
