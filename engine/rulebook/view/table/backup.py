"""Export and import everything as one file."""

from base64 import b64decode

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored import backup
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.game import Tool, table_kinds

MAX_BYTES = backup.MAX_IMPORT_MB * 1024 * 1024


def _part_name(call: Call, name: str) -> str:
    return call.words(f"table.{name}" if name in backup.LISTS else f"{name}.name")


def export(call: Call) -> Node:
    text, unreadable = backup.export(call.stored, table_kinds())
    call.effects.download = {"name": "rulebook.json", "text": text}
    words = call.words
    return [
        parts.note(words("table.exported")),
        [
            h.div(".refusal")[
                h.p[words("table.left_out", name=_part_name(call, name))],
                parts.rescue(words, name),
            ]
            for name in unreadable
        ],
    ]


def import_file(call: Call) -> Node:
    # The page sends a file past the limit as its size alone.
    if int(call.values.get("file_size", "0")) > MAX_BYTES:
        raise RulesError("file_too_large", limit=backup.MAX_IMPORT_MB)
    content = b64decode(call.values.get("file", ""))
    report = backup.import_file(content, call.stored, table_kinds(), call.tap, call.new_id)
    call.effects.store.update(report.store)
    words = call.words
    lines = [
        words("table.import_added", count=report.added),
        report.already_here and words("table.import_same", count=report.already_here),
        report.renamed and words("table.import_renamed", names=", ".join(report.renamed)),
        report.secret_kept and words("table.import_secret_kept"),
        *(words(f"{game}.import_kept") for game in report.play_kept),
    ]
    return [h.p[line] for line in lines if isinstance(line, str)]


def draw(call: Call) -> Node:
    words = call.words
    everything = " ".join([*table_kinds(), *backup.LISTS])
    picker = h.input(
        ".unseen",
        type="file",
        accept=".json,application/json",
        name="file",
        data_action="import",
        data_reads=everything,
        data_max_bytes=MAX_BYTES,
    )
    return [
        parts.buttons(
            parts.button(words("table.export"), "export", data_reads=everything),
            h.label(".button")[picker, words("table.import")],
        ),
        parts.output(call),
    ]


TOOL = Tool("table.backup", draw, {"export": export, "import": import_file}, at_table=True)
