"""Press every kind of button of every tool, with good and bad input, and note what is said."""

import re
from collections import Counter
from itertools import chain, count, cycle, islice

from rulebook.view.call import Call
from rulebook.view.ddj import forecast
from rulebook.view.running.tools import tools
from rulebook.view.widgets import slices
from tests.support import ddj_character
from tests.support.adventure_screens import adventure_screens
from tests.support.gm_screens import gm_screens
from tests.support.released import FIXTURES
from tests.support.sitting import Sitting
from tests.support.three_d6_screens import three_d6_screens

BAD_TEXT = ("", "1,5", "много", "<b>", "9" * 300, "-99999", "d20 5", "2d6kh3", "(" * 30, "\ud83d")
FILES = (b"", b"[" * 99_999, b"\xff\xfe{\x00}\x00", b"\xef\xbb\xbf{}", b"\xcf\xf0", b"\0\0\0{")
# Each of these takes away what the other buttons work on.
LAST = ("choose", "remove", "end", "leave", "normal", "reset", "unweapon", "untrait", "drop")
LATEST = ("choose", "remove", "end", "resupply")
NEEDED = {"extra": "Rat", "long_action": "Dig"}


def _kind(action):
    verb, *arguments = action.split("/")
    return arguments[0] if verb == "step" else verb


def _unfolded(sitting):
    folds = re.findall('<button[^>]* name="([^"]*)"[^>]* data-fold', sitting.html)
    return {**NEEDED, **dict.fromkeys(folds, "on")}


def _press_buttons(sitting, pressed, taps, spared=()):
    times = Counter()
    for _ in range(taps):
        offered = [action for action in sitting.actions if _kind(action) not in spared]
        if not offered:
            return
        kind = min(map(_kind, offered), key=lambda k: (times[k], k in LATEST))
        if times[kind] == 6:
            return
        times[kind] += 1
        # A button with arguments has siblings: take them in turn.
        siblings = [action for action in offered if _kind(action) == kind]
        action = siblings[(4 - 5 * times[kind]) % len(siblings)]
        pressed.add((sitting.tool, action.split("/")[0]))
        yield sitting.do(action, **_unfolded(sitting)).text


def _type_badly(sitting, pressed, bad_texts, usual_action):
    good = sitting.do(**_unfolded(sitting)).values
    for field, action in _controls(sitting.html)[:18]:
        pressed.add((sitting.tool, action.split("/")[0]))
        for text in (*islice(bad_texts, 3), good.get(field, "")):
            yield sitting.do(action or usual_action, **{**good, field: text}).text


def _try_everything(sitting, pressed, bad_texts):
    """Each kind of button and each field of what is on the screen, always from this same state."""
    stored, values = dict(sitting.stored), sitting.do(**_unfolded(sitting)).values
    taps = {_kind(action): (action, {}) for action in sitting.actions}
    for field, action in _controls(sitting.html):
        if action:
            taps[_kind(action), field.rpartition("/")[2]] = action, {field: next(bad_texts)}
    for action, typed in (*taps.values(), ("", {})):
        sitting.stored, sitting.values = dict(stored), {**values, **typed}
        pressed.add((sitting.tool, action.split("/")[0]))
        yield sitting.do(action).text


def _controls(html):
    """The name of each field that a reader types into or picks from, and its own action."""
    tags = re.findall("<(?:input|select|textarea) [^>]*>", html)
    found = [dict(re.findall(r' ([\w-]+)="([^"]*)"', tag)) for tag in tags]
    return [
        (field["name"], field.get("data-action", ""))
        for field in found
        if "name" in field and field.get("type") not in ("hidden", "file")
    ]


def tour(language, pressed=None):
    pressed = set() if pressed is None else pressed
    ids, random_id = count(), Call.new_id
    Call.new_id = staticmethod(lambda: f"id{next(ids)}")
    Sitting.clock = Sitting.START  # previews show it, and earlier tests have moved it
    # How far a forecast has got depends on the machine, so here none gets anywhere.
    forecast.forget()
    usual_slice, slices.SLICE = slices.SLICE, 0
    try:
        return list(_visit(language, pressed))
    finally:
        Call.new_id = random_id
        slices.SLICE = usual_slice


def _visit(language, pressed):
    bad_texts = cycle(BAD_TEXT)
    for name, tool in tools().items():
        sitting = Sitting("ddj.party", language).do("sample").open("3d6.party").do("sample")
        sitting.open("ddj.award").do("give", amount=300).open("ddj.encounter").do("enemies")
        sitting.open(name).do(**_unfolded(sitting))
        if name == "ddj.attack":  # a hit is set aside, under a link's house rule
            sitting.do("roll", [15]).do("roll", [15], pinned={"ties_hit": "on"})
        yield from _press_buttons(sitting, pressed, 55, spared=LAST)
        yield from _type_badly(sitting, pressed, bad_texts, "roll" * ("roll" in tool.actions))
        yield from _press_buttons(sitting, pressed, 25)
        if "approve" in tool.actions:
            yield from ddj_character.life(language, name, pressed)
    for screen in chain(
        gm_screens(language), three_d6_screens(language), adventure_screens(language)
    ):
        yield from _try_everything(screen, pressed, bad_texts)
    exported = sitting.export()
    encoded = [exported.encode(codec, "replace") for codec in ("utf-8-sig", "utf-16", "utf-32")]
    released = [(FIXTURES / f"{version}/export.json").read_bytes() for version in ("v1", "v2")]
    offered = Sitting("table.backup", language, {"offered/ddj/first": released[-1].decode()})
    pressed.add((offered.tool, "look"))
    yield offered.do(offered.offered("look")).accept().text
    for content in (*FILES, *encoded, *released):
        receiver = Sitting("table.backup", language).upload(content)
        pressed.add((receiver.tool, "preview"))
        yield receiver.text
        if receiver.offered("accept"):
            pressed.add((receiver.tool, "accept"))
            yield receiver.accept().text
