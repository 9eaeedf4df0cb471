"""A sheet or an invitation has come: who is the GM, and what that means for the campaign here."""

from dataclasses import replace

from rulebook.sharing import lines, places, sheets
from rulebook.sharing.envelope import Parcel
from rulebook.sharing.meeting import Choices, Meeting
from rulebook.sharing.sheets import Lead
from rulebook.stored.journal.commands import NameCampaign
from rulebook.stored.journal.journal import Journal
from rulebook.systems.policy import policy_of


def is_gm_of(journal: Journal, character: str, *, on_gms_screen: bool) -> bool:
    """Whether the reader sends this sheet as its GM."""
    return not journal.campaign.joined and (on_gms_screen or character in journal.campaign.players)


def _lead(here: Journal, parcel: Parcel, who: str) -> Lead:
    mine, theirs = here.campaign, parcel.campaign
    if mine.joined:
        is_its_gm = parcel.from_gm or (mine.id == theirs.id and not theirs.joined)
        return Lead.THEIRS if is_its_gm else Lead.NEITHER
    if mine.id == theirs.id:
        return Lead.MINE if theirs.joined else Lead.NEITHER
    if parcel.from_gm:
        return Lead.NEITHER if who in mine.players else Lead.THEIRS
    return Lead.MINE


def suggests_playing(here: Journal, parcel: Parcel) -> bool:
    """Another player's link never takes the place of the reader's own sheet."""
    campaign = here.campaign
    if any(each.id == campaign.chosen for each in campaign.table.characters):
        return False
    if campaign.joined:  # a link of format 2 doesn't say whether the GM sent it
        return parcel.from_gm or parcel.campaign.inherited
    is_invited_from_here = campaign.id == parcel.campaign.id and parcel.campaign.joined
    return campaign.is_blank and not is_invited_from_here


def sheet_met(here: Journal, parcel: Parcel, choices: Choices, *, plays: bool) -> Meeting:
    (sheet,) = parcel.campaign.table.characters
    who, lead, theirs = sheet.id, _lead(here, parcel, sheet.id), parcel.campaign
    meeting = sheets.met(here, parcel.journal, lead, choices)
    after = meeting.after
    if plays:
        after = replace(after, campaign=replace(after.campaign, chosen=who))
    is_own = after.campaign.chosen == who and places.is_a_players(
        after.campaign.holding(after.state)
    )
    if lead is Lead.THEIRS and (is_own or here.campaign.id == theirs.id):
        return _told_by_the_gm(replace(meeting, after=after), parcel)
    if is_own and here.campaign.is_blank and theirs.joined:  # a player's new device
        after = replace(after, campaign=replace(after.campaign, id=theirs.id, joined=True))
    elif lead is Lead.MINE:
        party = after.state.table.characters
        after = replace(after, campaign=after.campaign.with_players([who], party))
    return replace(meeting, after=after)


def invitation_met(here: Journal, parcel: Parcel) -> Meeting:
    is_own = here.campaign.id == parcel.campaign.id and not here.campaign.joined
    meeting = Meeting(here, settled=here.campaign.number)
    return meeting if is_own else _told_by_the_gm(meeting, parcel)


def _told_by_the_gm(meeting: Meeting, parcel: Parcel) -> Meeting:
    """The reader joins the GM's campaign, and takes its name and rules unless they are old."""
    here, there = meeting.after, parcel.journal
    own_id = there.campaign.id or here.campaign.id
    known = here.known.revision if here.campaign.id == own_id else 0
    after = replace(here, campaign=replace(here.campaign, id=own_id, joined=True))
    if there.known.revision < max(1, known):
        return replace(meeting, after=after)
    policy, parts = policy_of(type(there.state.table)), there.state.parts
    differing = {n: parts[n] for n in policy.for_players if parts[n] != here.state.parts[n]}
    renaming = [NameCampaign(there.state.name)] * (there.state.name not in ("", here.state.name))
    after = after.doing([*renaming, *policy.taking(here.state.table, differing)])
    spots = tuple(spot for spot in lines.spots(here.state, after.state) if not spot.record)
    told = [*meeting.lines, *[lines.Line(lines.Kind.EDIT, "", spots=spots)] * bool(spots)]
    suggested = (meeting.suggested or here.state).having(
        {s.part: after.state.parts[s.part] for s in spots}
    )
    after = after.knowing(revision=there.known.revision)
    return replace(meeting, after=after, lines=told, suggested=suggested)
