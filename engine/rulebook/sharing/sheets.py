"""A character's link meets the sheet that is here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum

from rulebook.errors import DataError, RulesError
from rulebook.sharing import twins, versions
from rulebook.sharing.lines import Kind, Line, by_cause, is_mark
from rulebook.sharing.meeting import Choices, Meeting, concluded
from rulebook.sharing.versions import Take
from rulebook.stored.campaign import State, Table
from rulebook.stored.codec import fingerprint, plain
from rulebook.stored.journal import marks
from rulebook.stored.journal.applying import given_again
from rulebook.stored.journal.change import ORIGIN, Change, Seen, covers, for_sheet, highest
from rulebook.stored.journal.commands import CountBoth, CountOnce, LeaveOut, TakeSheet
from rulebook.stored.journal.journal import Journal
from rulebook.stored.journal.reading import as_data, command_from, mark_of, on_sheet
from rulebook.systems import roster
from rulebook.systems.policy import policy_of, sheets_of


class Lead(Enum):
    """Whose sheet stands where the order of two changes matters."""

    MINE = "mine"  # the reader is the GM
    THEIRS = "theirs"
    NEITHER = "neither"


def met(here: Journal, there: Journal, lead: Lead, choices: Choices) -> Meeting:
    (sheet,) = there.state.table.characters
    who, author = sheet.id, here.campaign.author
    own, theirs = here.seen_of(who), there.seen_of(who)
    if author in theirs:  # nobody can have seen a change that is yet to be made
        theirs[author] = min(theirs[author], here.campaign.number)
    heard = here.known.heard.get(who, {})
    is_stale = covers(heard, theirs) and not covers(theirs, heard)
    after = here.knowing(heard={**here.known.heard, who: heard if is_stale else theirs})
    if all(each.id != who for each in here.state.table.characters):
        was_here = any(who in change.sheets for change in here.replay.changes)
        is_a_players = here.campaign.is_blank or here.campaign.joined
        passes_on = is_a_players and there.campaign.joined and lead is not Lead.THEIRS
        passed_on = _for_the_gm(there, who, own, theirs) if passes_on and not was_here else None
        return _replaced(here, after, there, theirs, passed_on, decides=was_here)

    unseen = [c for c in there.replay.changes if own.get(c.author, 0) < c.number]
    refused = list(_refusals(type(here.state.table), unseen, who, theirs))
    gone = {line.changes[0].key for line in refused}
    news = [change for change in unseen if change.key not in gone]
    about = (change for change in here.replay.changes if who in change.sheets)
    mine = [c for c in about if c.number > theirs.get(c.author, 0) and c.name != "TakeSheet"]
    may_follow = covers(theirs, here.dropped_of(who))
    if not covers(own, there.dropped_of(who)):
        if may_follow and not any(twins.moves_in(type(here.state.table), mine)):
            taken = _taking(after, sheet, theirs, theirs)
            return replace(concluded(here, taken, mine, (), choices), settled=here.campaign.number)
        # What was moved here since the two last met must not go unless the reader says so.
        is_related = any(not source.startswith(ORIGIN) for source in own.keys() & theirs.keys())
        both = {versions.name_of("characters", who): Take.BOTH} if may_follow and is_related else {}
        choices = replace(choices, takes={**both, **choices.takes})
        return _compared(here, after, there, highest(own, theirs), choices)

    after = after.knowing(seen=highest(after.known.seen, for_sheet(_others(theirs, own), who)))
    is_ahead = bool(news) or not covers(own, theirs)
    wins_a_tie = fingerprint(sheet) > fingerprint(roster.find(here.state.table.characters, who))
    follows = {
        Lead.MINE: False,
        Lead.THEIRS: is_ahead or not is_stale,
        Lead.NEITHER: not mine and (is_ahead or (wins_a_tie and covers(theirs, own))),
    }[lead] or withdraws_what_is_gone(here, news, who)

    def finish(journal: Journal) -> Journal:
        taken = _taking(journal, sheet, theirs, {}) if follows and may_follow else journal
        return taken if taken.state != journal.state else journal

    added = after.following([*here.replay.changes, *news])
    meeting = concluded(here, added, mine, news, choices, refused=refused, finish=finish)
    if lead is not Lead.THEIRS:
        return meeting
    # The GM's sheet is the truth, so what the GM's own changes met on the way is of no account.
    told = [line for line in meeting.lines if line.kind is not Kind.REFUSED or line in refused]
    lost = list(_overtaken(meeting.after, there, mine, who)) if follows and may_follow else []
    staying = max(0, meeting.staying - len(lost))
    return replace(meeting, lines=[*told, *by_cause(lost)], staying=staying)


def _overtaken(after: Journal, there: Journal, mine: Sequence[Change], who: str) -> Iterator[Line]:
    """The reader's own changes that no longer apply to the GM's sheet."""
    state, standing = there.state, {entry.change.key for entry in after.standing(who)}
    # What both noted is in the GM's sheet already, by the GM's own change.
    once = marks.verdicts(after.replay.changes, after.seen).once
    noted = {label for pair in once if pair.character == who for label in pair.players}
    for change in (each for each in mine if each.key in standing and each.label not in noted):
        commands = tuple(map(as_data, on_sheet(type(state.table), change, who)))
        try:
            for command in commands:
                state = given_again(state, replace(change, command=command, moment=()))
        except RulesError as error:
            yield Line(Kind.REFUSED, who, (change,), is_mine=True, refusal=error)


def _others(theirs: Seen, own: Seen) -> dict[str, int]:
    return {author: number for author, number in theirs.items() if number > own.get(author, 0)}


def _refusals(kind: type[Table], changes: Sequence[Change], who: str, seen: Seen) -> Iterator[Line]:
    """The one gate: a link may change its own sheet, and only as a player can."""
    for change in changes:
        try:
            is_plain = not (change.brings or change.moment) and change.sheets == (who,)
            if not (
                is_plain and change.only == who and change.number <= seen.get(change.author, 0)
            ):
                raise DataError("command_forbidden")
            for data in (*change.retold, *[change.command] * bool(change.command)):
                _require_allowed(kind, command_from(kind, data), who)
        except RulesError as error:
            yield Line(Kind.REFUSED, who, (change,), refusal=error)


def _require_allowed(kind: type[Table], command: object, who: str) -> None:
    if isinstance(command, LeaveOut | CountOnce | CountBoth):
        is_allowed = command.character == who
    else:
        is_command = hasattr(command, "applied") and policy_of(kind).is_about_a_sheet(command)
        is_allowed = is_command and sheets_of(command) == (who,)
    if not is_allowed:
        raise DataError("command_forbidden")


def withdraws_what_is_gone(here: Journal, news: Sequence[Change], who: str) -> bool:
    """Such a change can be taken out only by starting from the sheet of the one who undid it."""
    sealed = here.replay.changes[: here.replay.sealed]
    floor = highest(here.dropped_of(who), *({c.author: c.number} for c in sealed))
    new = (mark_of(change) for change in news if is_mark(change))
    return any(isinstance(m, LeaveOut) and m.first <= floor.get(m.author, 0) for m in new)


def _taking(
    journal: Journal, sheet: roster.Named, seen: Seen, missing: Seen, *, decides: bool = False
) -> Journal:
    """This journal has every change that is in the sheet, but for those up to `missing`."""
    take = TakeSheet(sheet.id, plain(sheet), dict(seen), dict(missing))
    return journal.with_own([(take, [sheet.id])], brings=decides)


def _for_the_gm(there: Journal, who: str, own: Seen, theirs: Seen) -> list[Change] | None:
    """What a player did on their first device, which a link from their second must carry too."""
    changes = [c for c in there.replay.changes if own.get(c.author, 0) < c.number]
    is_sound = not any(_refusals(type(there.state.table), changes, who, theirs))
    return changes if is_sound else None


def _replaced(
    here: Journal,
    after: Journal,
    there: Journal,
    seen: Seen,
    past: Sequence[Change] | None,
    *,
    decides: bool,
) -> Meeting:
    """Somebody sent just this sheet, so it is wanted even if it was once removed here."""
    (sheet,) = there.state.table.characters
    missing = whole = highest(seen, here.seen_of(sheet.id)) if decides else seen
    if past is not None:
        after = after.following([*after.replay.changes, *past])
        missing = there.dropped_of(sheet.id)
    taken = _taking(after, sheet, whole, missing, decides=decides)
    if refusal := taken.replay.outcomes[taken.replay.changes[-1].key].refusal:
        raise refusal
    return Meeting(taken, settled=here.campaign.number)


def _compared(
    here: Journal, after: Journal, there: Journal, seen: Seen, choices: Choices
) -> Meeting:
    (sheet,) = there.state.table.characters
    alone = State(type(there.state.table)()).having({"characters": (sheet,)})
    found = list(versions.between(here.state, alone, choices.takes, theirs_first=True))
    is_taken = all(version.take is Take.THEIRS for version in found)
    kept = sheet if is_taken else roster.find(here.state.table.characters, sheet.id)
    after = _taking(after, kept, seen, seen, decides=True)
    copies = [version for version in found if version.take is Take.BOTH]
    after = after.doing(versions.commands(after.state, copies))
    return Meeting(after, versions=found, settled=here.campaign.number)
