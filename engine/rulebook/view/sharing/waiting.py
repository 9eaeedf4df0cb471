"""The sheet that a player's link brings, and whether its GM has to look it over."""

from rulebook.sharing import places
from rulebook.sharing.envelope import Piece
from rulebook.sharing.plan import Arrival, Plan
from rulebook.systems import roster
from rulebook.view.sharing.teller import teller_of

REVIEW = "#review="  # and a character's id: the sheet's page opens at its editor


def brought(plan: Plan | None) -> str:
    """The id of the character, if that is what came."""
    if not (plan and plan.arrivals and plan.arrivals[0].piece is Piece.CHARACTER):
        return ""
    return plan.arrivals[0].parcel.campaign.table.characters[0].id


def _is_for_the_gm(arrival: Arrival, who: str) -> bool:
    """Someone whose one sheet is their own is a player, though no GM has answered them yet."""
    here, after = arrival.here, arrival.meeting.after
    own = tuple(
        each for each in here.state.table.characters if each.id not in after.campaign.players
    )
    alone = here.campaign.holding(here.state.having({"characters": own}))
    is_a_player = after.campaign.joined or (bool(own) and places.is_a_players(alone))
    return who in after.campaign.players and not is_a_player


def waits(arrival: Arrival, who: str) -> bool:
    after = arrival.meeting.after
    sheet = roster.get(after.state.table.characters, who)
    is_new = not roster.get(arrival.here.state.table.characters, who)
    return (
        sheet is not None
        and _is_for_the_gm(arrival, who)
        and teller_of(after.campaign.game).waits(
            sheet, is_new=is_new and who != after.campaign.chosen
        )
    )
