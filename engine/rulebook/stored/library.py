"""The reader's campaigns. A campaign's key, such as `ddj/first`, means something only here."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rulebook.errors import DataError, RulesError
from rulebook.stored import log
from rulebook.stored.campaign import Campaign, Table
from rulebook.stored.codec import require_loadable
from rulebook.stored.documents import Documents
from rulebook.stored.reading import VERSION, read_versioned, write_json
from rulebook.stored.salvage import load_campaign

FIRST = "first"
MOST_CAMPAIGNS = 100
_MOST_RESTORED = 3 * MOST_CAMPAIGNS  # more than any browser has been able to hold
# Each of these is followed by a campaign's key.
CAMPAIGNS = "table/"
NOTES = "notes/"
BOOKMARK = "bookmark/"  # the scene of the adventure that is open
READ_ALOUD = "aloud/"
PASTES = "pastes/"
JOURNALS = "journal/"
STEPS = "undo/"
VERSION_2 = "campaign/"  # as that format had it
OFFERED = "offered/"  # as a tab on an old edition has changed it since
HOST = "live/host/"  # these four are of a live table
GUEST = "live/guest/"
POSTED = "posted/"
KEYS = "keys/"  # the page's own: the engine never reads it
LIVE = (HOST, GUEST, POSTED, KEYS)

TAKEN = "upgraded/"  # then an old document's name: its text when it was last taken in
DAMAGED = "damaged/"  # documents as they were, before a bad record was left out of them
_RECENT_TEXTS = 4


class Opened(NamedTuple):
    campaign: Campaign[Table]
    damage: list[RulesError]


# What a tap writes, the next one reads: so neither parses anything.
_recent: dict[str, Opened] = {}


def _remember(text: str, opened: Opened) -> Opened:
    _recent.pop(text, None)
    _recent[text] = opened
    if len(_recent) > _RECENT_TEXTS:
        del _recent[next(iter(_recent))]
    return opened


def game_of(key: str) -> str:
    return key.partition("/")[0]


def pointer(game: str) -> str:
    """The document that holds the key of a game's open campaign."""
    return f"open/{game}"


class Library:
    def __init__(self, documents: Documents, kinds: Mapping[str, type[Table]]) -> None:
        self.documents = documents
        self.kinds = kinds

    def blank(self, game: str) -> Campaign[Table]:
        return Campaign(VERSION, game, self.kinds[game]())

    def open_key(self, game: str) -> str:
        return self.documents.get(pointer(game)) or f"{game}/{FIRST}"

    def switch_to(self, key: str) -> None:
        self.documents.put(pointer(game_of(key)), key)

    def opened(self, key: str) -> Opened:
        text = self.documents.get(CAMPAIGNS + key)
        if text is None:
            return Opened(self.blank(game_of(key)), [])
        known = _recent.get(text)
        kind = self.kinds[game_of(key)]
        return _remember(text, known or Opened(*load_campaign(kind, read_versioned(text))))

    def read(self, key: str) -> Campaign[Table]:
        return self.opened(key).campaign

    def notes(self, key: str) -> str:
        return (self.read(key).has_notes and self.documents.get(NOTES + key)) or ""

    def put_notes(self, key: str, notes: str) -> None:
        self.documents.put(NOTES + key, notes or None)

    def all_keys(self) -> list[str]:
        """Of every campaign, deleted and unreadable ones too."""
        stored = (name.removeprefix(CAMPAIGNS) for name in self.documents.folder(CAMPAIGNS))
        return sorted(key for key in stored if game_of(key) in self.kinds)

    def readable(self, game: str = "") -> Iterator[tuple[str, Campaign[Table]]]:
        for key in self.all_keys():
            try:
                if game in ("", game_of(key)):
                    yield key, self.read(key)
            except RulesError:
                continue

    def others(self, key: str) -> list[str]:
        """The keys of its game's other campaigns that are not deleted, the latest changed first."""
        live = {k: c for k, c in self.readable(game_of(key)) if k != key and not c.deleted}
        return sorted(live, key=lambda other: -live[other].changed)

    def return_to(self, key: str) -> None:
        """Open one that has left the bin. An unused one that stood in for it goes."""
        stand_in = self.open_key(game_of(key))
        self.switch_to(key)
        campaign = dict(self.readable()).get(stand_in)
        if stand_in != key and campaign and not (campaign.step and campaign.number):
            self.erase_if_unused(stand_in)

    def erase_if_unused(self, key: str) -> None:
        if self.read(key).is_blank and not self.documents.folder(log.folder(key)):
            self.erase(key)

    def erase(self, key: str) -> None:
        folders = (log.folder(key), *(f"{kind}{key}/" for kind in (JOURNALS, STEPS, "drafts/")))
        self.documents.need(*folders)
        own = [name for folder in folders for name in self.documents.folder(folder)]
        kinds = (CAMPAIGNS, NOTES, log.SHOWN, VERSION_2, TAKEN + VERSION_2, OFFERED, *LIVE)
        for name in (*(kind + key for kind in (*kinds, BOOKMARK, READ_ALOUD, PASTES)), *own):
            self.documents.put(name, None)

    def new_key(self, game: str, name: str) -> str:
        """`name` comes from the tap, so that a request sent again needs the same documents."""
        if len(self.all_keys()) >= MOST_CAMPAIGNS:
            raise DataError("too_many_campaigns", limit=MOST_CAMPAIGNS)
        return f"{game}/{name}"

    def room_for_import(self) -> int:
        """How many campaigns it may add. A browser with none takes a backup past the limit too."""
        keys = self.all_keys()
        is_unused = len(keys) <= len(self.kinds) and all(c.is_blank for _, c in self.readable())
        return max(0, (_MOST_RESTORED if is_unused else MOST_CAMPAIGNS) - len(keys))

    def write(self, key: str, campaign: Campaign[Table], tap: str) -> None:
        before, damage = self.opened(key)  # raises rather than overwrite what can't be read
        require_loadable(campaign, before, type(campaign.table))
        if damage:
            self.documents.put(f"{DAMAGED}{key}/{tap}", self.documents.get(CAMPAIGNS + key))
        text = write_json(campaign)
        _remember(text, Opened(campaign, []))
        self.documents.put(CAMPAIGNS + key, text)
        self.documents.saved_characters |= bool(campaign.table.characters)
        if self.documents.get(pointer(campaign.game)) is None:
            self.switch_to(key)
