"""One campaign made from the one here and whatever the reader takes of an incoming one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from rulebook.bounds import NAME
from rulebook.stored import stamps
from rulebook.stored.campaign import Campaign, Reconciles, Table
from rulebook.stored.sending.compare import Difference, Item, Take, copy_id
from rulebook.stored.sending.mixing import mixed, with_words_carried
from rulebook.stored.sending.plan import Arrival
from rulebook.stored.stamps import LONG_AGO, Change, Stamps
from rulebook.systems import roster
from rulebook.systems.roster import Named


def combined(arrival: Arrival, now: int) -> Campaign[Table]:
    draft = _Draft(arrival.here, arrival.parcel.campaign, now)
    for item, take in arrival.items:
        draft.take(item, take)
    return _with_identity(arrival, draft.finished())


class _Draft:
    def __init__(self, here: Campaign[Table], incoming: Campaign[Table], now: int) -> None:
        self.here, self.incoming, self.now = here, incoming, now
        self.parts, self.stamps = here.parts, here.stamps
        self.updates: list[tuple[Item, Named, list[Difference]]] = []

    def take(self, item: Item, take: Take) -> None:
        if take is Take.MINE:
            return
        if item.record is None:
            self._take_part(item, take)
        elif item.removed_there:
            self.parts[item.part] = roster.without(self.parts[item.part], item.record.id)
            self._stamp({item.key: item.removed_there})
        elif take is Take.BOTH:
            copy = _copy(item.record, self.parts[item.part])
            self.parts[item.part] += (copy,)
            self._stamp({f"{item.part}/{copy.id}": self.now})
        elif item.differences:
            self._update(item, item.record, take)
        else:
            self.parts[item.part] += (item.record,)
            self._stamp(self._their_stamps(item.key))

    def _take_part(self, item: Item, take: Take) -> None:
        (only,) = item.differences
        joins = take is Take.BOTH
        self.parts[item.part] = only.joined if joins else only.theirs
        self._stamp(self._decided(only) if joins else self._taken(only))

    def _update(self, item: Item, theirs: Named, take: Take) -> None:
        joined = [each for each in item.differences if each.joined and take is Take.NEWER]
        taken = [each for each in item.differences if take is Take.THEIRS or each.theirs_is_newer]
        mine = roster.find(self.parts[item.part], theirs.id)
        record = mixed(mine, theirs, [each.trail for each in taken])
        record = replace(record, **{str(each.trail[0]): each.joined for each in joined})
        self.parts[item.part] = roster.put(self.parts[item.part], record)
        self.updates.append((item, record, taken))
        for fresh in (*map(self._taken, taken), *map(self._decided, joined)):
            self._stamp(fresh)

    def _stamp(self, fresh: Stamps) -> None:
        self.stamps = stamps.overwritten(self.stamps, fresh)

    def _their_stamps(self, key: str) -> Stamps:
        own = stamps.within(self.incoming.stamps, key)
        return {each: time or LONG_AGO for each, time in own.items()}

    def _taken(self, each: Difference) -> Stamps:
        return self._their_stamps(each.key) if each.theirs_is_newer else self._decided(each)

    def _decided(self, each: Difference) -> Stamps:
        """Anything but the newer side is decided now, and the other device must see that."""
        return {each.key: max(self.now, each.my_time + 1, each.their_time + 1)}

    def finished(self) -> Campaign[Table]:
        here, incoming = self.here, self.incoming
        as_taken = here.with_parts(self.parts)
        after = self._put_right()
        fresh = stamps.renewed(self.stamps, as_taken.parts, after.parts, self.now)
        undone = stamps.latest(*here.taken_back, *incoming.taken_back)
        after = replace(after, stamps=fresh, taken_back=undone, deleted=False)
        if not (rewritten := stamps.rewritten_prose(here.stamps, fresh)):
            return after
        theirs = [incoming.stamps.get(key, 0) for key in rewritten]
        were = stamps.latest(*here.notes_were, *incoming.notes_were, *theirs)
        return replace(after, notes_were=were)

    def _put_right(self) -> Campaign[Table]:
        """What neither side says by itself, but follows from the two together."""
        parts = dict(self.parts)
        for item, record, taken in self.updates:
            changes = (Change(each.trail, each.mine, each.theirs) for each in taken)
            carried = with_words_carried(record, changes, partial(self._is_newer, item.key))
            parts[item.part] = roster.put(parts[item.part], carried)
        after = self.here.with_parts(parts)
        if not isinstance(after.table, Reconciles):
            return after
        table = after.table.reconciled(self.here.table, self.incoming.table)
        return replace(after, table=table.mended())

    def _is_newer(self, key: str, mine: str, theirs: str) -> bool:
        my_time = stamps.time_of(self.here.stamps, f"{key}/{mine}")
        return my_time > stamps.time_of(self.incoming.stamps, f"{key}/{theirs}")


def _copy(record: Named, others: Sequence[Named]) -> Named:
    taken = {other.name for other in others}
    numbered = (f"{record.name[: NAME.limit - 6]} ({number})" for number in count(2))
    name = next(n for n in numbered if n not in taken) if record.name in taken else record.name
    return replace(record, id=copy_id(record), name=name)


def _with_identity(arrival: Arrival, after: Campaign[Table]) -> Campaign[Table]:
    """Which campaign it is, and whom the reader plays in it."""
    here, incoming = arrival.here, arrival.parcel.campaign
    if arrival.joins:
        return replace(after, id=incoming.id, joined=True)
    if arrival.piece:
        return replace(after, chosen=incoming.table.characters[0].id) if arrival.plays else after
    is_chosen = any(character.id == here.chosen for character in after.table.characters)
    return replace(
        after,
        id=here.id or (incoming.id if after.name or not incoming.name else ""),
        chosen=here.chosen if is_chosen or here.table.characters else incoming.chosen,
        joined=here.joined if here.id else incoming.joined,
        is_copy=here.is_copy or (incoming.is_copy and here.is_blank and not here.id),
    )
