"""What the engine asks of the page."""

import pytest

from rulebook.stored.documents import Documents, NotSent
from tests.support.devices import Device


def test_a_folder_stands_for_all_that_is_in_it():
    documents = Documents({"journal/": None, "journal/ddj/first/0": "entry"})
    assert documents.folder("journal/ddj/") == {"journal/ddj/first/0": "entry"}
    assert documents.get("journal/ddj/first/1") is None
    assert documents.read == {"journal/ddj/"}
    with pytest.raises(NotSent):
        documents.get("journal")


def test_what_a_screen_reads_does_not_grow_with_the_journal():
    gm = Device().press("sample")
    who = gm.table.characters[0].id

    def reads():
        gm.on().press(f"wound/{who}/1")
        of_a_tap = gm.reply["reads"]
        gm.link_to(who)
        return of_a_tap, gm.reply["reads"]

    first = reads()
    assert not [name for name in first[0] if name.startswith(("journal/", "undo/"))]
    assert reads() == first
