"""An adventure for another GM: its whole text, with chosen records and no character."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rulebook.sharing import pieces
from rulebook.sharing.envelope import Envelope, Parcel
from rulebook.stored.journal.journal import Journal, Known
from rulebook.stored.journal.replay import Replay


def with_records(journal: Journal, chosen: Mapping[str, Iterable[str]]) -> Envelope:
    sent = pieces.records(journal, chosen)
    alone = sent.parcels[0].journal
    state = replace(alone.state, notes=journal.state.notes)
    parcel = Parcel(Journal(alone.campaign.holding(state), Replay(state), Known()))
    return sent._replace(parcels=(parcel,))
