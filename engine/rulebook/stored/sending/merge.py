"""Everything in one file. Importing adds to what is here and never replaces it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rulebook.bounds import NAME
from rulebook.errors import RulesError
from rulebook.stored.codec import dump, load
from rulebook.stored.log import Log, Values
from rulebook.stored.reading import VERSION, read_versioned, write_json
from rulebook.stored.save import Save, load_save, read_save, write_save

MAX_IMPORT_MB = 40
LISTS: dict[str, Any] = {"log": Log, "values": Values}

Stored = Mapping[str, str | None]
TableKinds = Mapping[str, Any]  # each game's table class, by the game's id


def _read(name: str, stored: Stored, tables: TableKinds) -> Any:
    text = stored.get(name)
    if name in tables:
        return read_save(tables[name], text)
    return LISTS[name](VERSION) if text is None else load(LISTS[name], read_versioned(text))


def export(stored: Stored, tables: TableKinds) -> tuple[str, list[str]]:
    """The file's text, and the names of the parts that could not be read."""
    file: dict[str, Any] = {"version": VERSION}
    unreadable = []
    for name in (*tables, *LISTS):
        try:
            part = _read(name, stored, tables)
        except RulesError:
            unreadable.append(name)
        else:
            file[name] = dump(replace(part, history=()) if name in tables else part)
    return json.dumps(file, ensure_ascii=False, indent=1), unreadable


@dataclass
class Imported:
    store: dict[str, str] = field(default_factory=dict)
    added: int = 0
    already_here: int = 0
    renamed: list[str] = field(default_factory=list)
    play_kept: list[str] = field(default_factory=list)  # games whose fight or clock stayed
    secret_kept: bool = False


def import_file(
    content: bytes, stored: Stored, tables: TableKinds, tap: str, new_id: Callable[[], str]
) -> Imported:
    try:
        file = read_versioned(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise RulesError("not_unicode") from None
    if file.keys() == {"version"}:
        raise RulesError("nothing_to_import")
    report = Imported()
    for name in [name for name in file if name != "version"]:
        if name not in (*tables, *LISTS):
            raise RulesError("not_a_backup", name=name[:60])
        try:
            here = _read(name, stored, tables)
        except RulesError:
            raise RulesError("would_overwrite") from None
        if name in tables:
            incoming = load_save(tables[name], file[name], name)
            if incoming.secret and write_json(incoming.secret.tap) in (stored.get("log") or ""):
                incoming = replace(incoming, secret=None)  # rolled here, and perhaps settled since
            merged = _merged(name, here, incoming, report, new_id)
            save = here.changed(merged.table, "table.imported", tap)
            report.store[name] = write_save(replace(merged, history=save.history))
        else:
            incoming = load(LISTS[name], file[name], name)
            report.store[name] = write_json(here.merged(incoming))
        if incoming.version != VERSION:
            raise RulesError("newer_version")
    return report


def _merged(
    game: str, here: Save[Any], incoming: Save[Any], report: Imported, new_id: Callable[[], str]
) -> Save[Any]:
    characters = list(here.table.characters)
    taken_ids = {character.id for character in characters}
    taken_names = {character.name for character in characters}
    new_ids: dict[str, str] = {}
    for character in incoming.table.characters:
        twin = next((c for c in here.table.characters if _same_sheet(c, character)), None)
        if twin and twin.id not in new_ids.values():
            new_ids[character.id] = twin.id
            report.already_here += 1
            continue
        new_ids[character.id] = new_id() if character.id in taken_ids else character.id
        name = character.name
        if name in taken_names:
            name = _numbered(name, {c.name for c in (*characters, *incoming.table.characters)})
            report.renamed.append(name)
        characters.append(replace(character, id=new_ids[character.id], name=name))
        report.added += 1
    table = replace(here.table, characters=tuple(characters))
    if not table.is_in_play:
        table = table.with_play_of(incoming.table, new_ids)
    elif incoming.table.is_in_play and incoming.table != here.table:
        report.play_kept.append(game)
    chosen = here.chosen or new_ids.get(incoming.chosen, "")
    if here.secret and incoming.secret not in (None, here.secret):
        report.secret_kept = True
    return replace(here, table=table, chosen=chosen, secret=here.secret or incoming.secret)


def _same_sheet(here: Any, incoming: Any) -> bool:
    """Also true of the numbered copy that an earlier import of this file made."""
    names_match = incoming.name in (here.name, here.name.rpartition(" (")[0])
    return names_match and bool(replace(incoming, id=here.id, name=here.name) == here)


def _numbered(name: str, taken: set[str]) -> str:
    copies = (f"{name[: NAME.limit - 6]} ({number})" for number in range(2, len(taken) + 3))
    return next(copy for copy in copies if copy not in taken)
