"""Press every kind of button of every tool, with good and bad input, and note what is said."""

from collections import Counter
from itertools import count, cycle, islice

from rulebook.strings import LANGUAGES
from rulebook.view.call import Call
from rulebook.view.running.tools import tools
from tests.support.sitting import Sitting

BAD_TEXT = ("", "1,5", "много", "<b>", "9" * 300, "-99999", "d20 5", "2d6kh3", "(" * 30, "\ud83d")
FILES = (b"", b"[" * 99_999, b"\xff\xfe{\x00}\x00", b"\xef\xbb\xbf{}", b"\xcf\xf0", b"\0\0\0{")
# Each of these takes away what the other buttons work on.
LAST = (
    "choose",
    "open",
    "remove",
    "end",
    "leave",
    "undo",
    "normal",
    "reset",
    "unweapon",
    "untrait",
    "drop",
)
OPEN = {"sheet": "on", "ledger": "on", "drop": "on", "extra": "Rat", "long_action": "Dig"}


def _kind(action):
    verb, *arguments = action.split("/")
    return arguments[0] if verb == "step" else verb


def _press_everything(sitting, pressed):
    times = Counter()
    sitting.do(**OPEN)
    for step in range(70):
        offered = {_kind(action): action for action in sitting.actions}
        kinds = [kind for kind in offered if step > 55 or kind not in LAST]
        if not kinds:
            return
        kind = min(kinds, key=lambda kind: (times[kind], kind in ("choose", "remove", "end")))
        times[kind] += 1
        # A button with arguments has siblings: take them in turn.
        siblings = [action for action in sitting.actions if _kind(action) == kind]
        pressed.add((sitting.tool, offered[kind].split("/")[0]))
        yield sitting.do(siblings[(4 - 5 * times[kind]) % len(siblings)], **OPEN).text


def tour(pressed=None):
    pressed = set() if pressed is None else pressed
    ids, random_id = count(), Call.new_id
    Call.new_id = staticmethod(lambda: f"id{next(ids)}")
    try:
        return [said for language in LANGUAGES for said in _visit(language, pressed)]
    finally:
        Call.new_id = staticmethod(random_id)


def _visit(language, pressed):
    bad_texts = cycle(BAD_TEXT)
    for name, tool in tools().items():
        sitting = Sitting("ddj.party", language).do("sample").open("3d6.party").do("sample")
        sitting.open("ddj.award").do("give", amount=300).open("ddj.encounter").do("enemies")
        sitting.open(name)
        yield from _press_everything(sitting, pressed)
        good = sitting.open(name).do(**OPEN).values
        for field in list(good)[:14]:
            for text in islice(bad_texts, 3):
                action = field if "/" in field else "roll" * ("roll" in tool.actions)
                yield sitting.do(action, **{**good, field: text}).text
    exported = sitting.export()
    encoded = [exported.encode(codec, "replace") for codec in ("utf-8-sig", "utf-16", "utf-32")]
    for content in (*FILES, *encoded):
        yield Sitting("table.backup", language).upload(content).text
