"""Another GM's link counts as a paste, so their next one brings what they have changed."""

from dataclasses import replace

from rulebook.stored.campaign import T
from rulebook.stored.pastes import Pastes
from rulebook.view.call import Call
from rulebook.view.editions import memory, merging
from rulebook.view.editions.merging import Fate


def _fates(mine: str, sent: str, earlier: Pastes) -> list[Fate]:
    """With no choice for each scene, a link may change only those that a link brought."""
    brought = {each.heading for each in earlier.scenes}

    def may_merge(fate: Fate) -> bool:
        return not (fate.own and fate.differs) or merging.checksum(fate.own.title) in brought

    return [f if may_merge(f) else Fate(f.pasted) for f in merging.fates(mine, sent, earlier)]


def joined(call: Call[T], key: str, mine: str, sent: str) -> str:
    found = _fates(mine, sent, Pastes(memory.read(call.documents, key).sent))
    return merging.written(mine, found, {}, call.words("adventure.untitled"))


def remember(call: Call[T], key: str, mine: str, sent: str) -> None:
    pastes = memory.read(call.documents, key)
    earlier = Pastes(pastes.sent)
    now = merging.remembered(earlier, _fates(mine, sent, earlier))
    memory.keep(call.documents, key, replace(pastes, sent=now.scenes))
