"""A campaign that a tab could not save, and that another tab has saved its own version of since."""

from rulebook.errors import RulesError
from rulebook.stored.campaign import Step
from rulebook.stored.library import DAMAGED, Library, game_of
from rulebook.stored.reading import read_versioned
from rulebook.stored.salvage import load_campaign
from rulebook.stored.sending.combining import combined
from rulebook.stored.sending.compare import compare
from rulebook.stored.sending.envelope import Parcel
from rulebook.stored.sending.plan import Arrival, NewRolls, Route

REJOINED = "table.rejoined"


def rejoin(library: Library, key: str, unsaved: str, tap: str, now: int) -> None:
    """It is merged in as a file would be. If it can't be, it is kept for download."""
    try:
        here = library.read(key)
        ours, _ = load_campaign(library.kinds[game_of(key)], read_versioned(unsaved))
        items = [(item, item.suggested) for item in compare(here, Parcel(ours), related=True)]
        arrival = Arrival(0, Parcel(ours), key, here, (), Route.MERGE, items, NewRolls([]))
        library.write(key, here.changed(combined(arrival, now), Step(REJOINED, "", tap, now)), tap)
    except RulesError:
        library.documents.put(f"{DAMAGED}{key}/{tap}", unsaved)
