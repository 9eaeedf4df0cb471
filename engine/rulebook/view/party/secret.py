"""A check whose purpose and difficulty the GM keeps back."""

from dataclasses import replace

from rulebook.stored import log
from rulebook.stored.campaign import Secret, T
from rulebook.stored.log import Entry
from rulebook.stored.record import Record, Throw
from rulebook.view import audience
from rulebook.view.call import Call
from rulebook.view.game import Cast


def concealed(record: Record) -> Record:
    """The bare dice: a modifier would tell its owner what was being checked."""
    throws = [
        Throw("+".join(str(group.dice) for group in groups), throw.faces, throw.who)
        for throw in record.throws
        if (groups := throw.rolled.groups)
    ]
    return Record(tuple(throws), title="table.hidden_check")


def rollers(call: Call[T], record: Record) -> Cast:
    return Cast.by_name(record, call.table.characters)


def write_to_log(call: Call[T], secret: Secret, *, revealed: bool) -> list[Record]:
    """Gives the records as it wrote them."""
    told = secret.records if revealed else map(concealed, secret.records)
    records = [audience.filtered(call, record, rollers(call, record)) for record in told]

    def rewritten(entry: Entry, place: int) -> Entry:
        if -place > len(records):
            return entry
        return replace(entry, record=replace(records[place], token=entry.record.token))

    documents = call.documents
    if revealed and not documents.folder(log.folder(call.key, secret.tap)):  # the log was cleared
        numbered = enumerate(records, start=log.last_number(documents) + 1)
        log.add(
            documents, call.key, [Entry(n, call.now, secret.tap, False, r) for n, r in numbered]
        )
    log.amend(documents, call.key, secret.tap, rewritten)
    return records
