"""Handing a file to the page."""

from enum import StrEnum

from rulebook.stored.campaign import T
from rulebook.view.call import Call


class Way(StrEnum):
    DOWNLOAD = "download"
    SHARE = "share"


def offer_file(call: Call[T], way: Way, title: str, text: str, report: str) -> None:
    """If the file goes, the page says so with the action `report` and the way that it took."""
    name = "".join(letter if letter.isalnum() else "-" for letter in title).strip("-")
    full_name = "-".join(filter(None, ["rulebook", name]))
    call.effects.send = {"way": way, "name": full_name, "text": text, "report": report}
