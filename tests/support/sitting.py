"""Drive a tool through the engine's one door, as the page's script would.

It uses nothing beyond the standard library that ships, so it also runs inside Pyodide.
"""

import json
import random
import re
from base64 import b64encode

from rulebook.api import handle
from rulebook.stored.documents import Documents
from rulebook.stored.library import Library
from rulebook.view.game import table_kinds

FOLDERS = ("open/", "table/", "notes/", "journal/", "undo/", "rolls/", "values/")
ENTITIES = {"&lt;": "<", "&gt;": ">", "&#34;": '"', "&quot;": '"', "&#39;": "'", "&amp;": "&"}


def unescape(html):
    return re.sub("|".join(ENTITIES), lambda entity: ENTITIES[entity[0]], html)


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def _attributes(tag):
    return {name: unescape(value) for name, value in re.findall(r' ([\w-]+)(?:="([^"]*)")?', tag)}


def _values(html):
    values = {}
    for tag in re.findall('<input(?![^>]* type="file")[^>]* name=[^>]*>', html):
        field = _attributes(tag)
        ticked = "on" if "checked" in field else ""
        values[field["name"]] = (
            ticked if field.get("type") == "checkbox" else field.get("value", "")
        )
    for tag, options in re.findall("(<select[^>]*>)(.*?)</select>", html):
        chosen = re.search('value="([^"]*)" selected', options) or re.search(
            'value="(.*?)"', options
        )
        values[_attributes(tag)["name"]] = unescape(chosen[1])
    unsaved = "(<textarea(?![^>]* data-draft)[^>]*>)\n(.*?)</textarea>"
    for tag, text in re.findall(unsaved, html, re.DOTALL):
        values[_attributes(tag)["name"]] = unescape(text)
    for tag in re.findall("<button[^>]*data-fold[^>]*>", html):
        values[_attributes(tag)["name"]] = "on" if 'aria-expanded="true"' in tag else ""
    return values


class Sitting:
    """One browser's storage, and whichever tool is open."""

    START = 1_800_000_000_000
    clock = START  # shared, so that sittings agree on which of them acted later
    clock_error = 0

    def __init__(self, tool, language="en", stored=None, options=None, game="ddj"):
        self.language, self.stored, self.options = language, stored or {}, options or {}
        self.game = game  # of the page
        self.rolls = []
        self.remembered = {}
        self.dice = random.Random(1)
        self.open(tool)

    def open(self, tool):
        self.tool, self.values, self.attached, self.output = tool, {}, {}, ""
        if tool.partition(".")[0] in table_kinds():
            self.game = tool.partition(".")[0]
        return self.do()

    def sent_unasked(self):
        return ["drafts/"]

    def _documents(self, names):
        folders = tuple(name for name in names if name.endswith("/"))
        inside = {name: text for name, text in self.stored.items() if name.startswith(folders)}
        return {name: self.stored.get(name) for name in names} | inside

    def ask(self, request, rolled=()):
        """Send the drafts, and whatever else the engine asks for, as the page does."""
        Sitting.clock += 1000
        self.tap = f"tap{Sitting.clock}"
        sent = self._documents(self.sent_unasked())
        now = Sitting.clock + Sitting.clock_error
        request = {"language": self.language, "tap": self.tap, "now": now, **request}
        for _ in range(30):
            script = list(rolled)

            def face(sides, script=script):
                return script.pop(0) if rolled else self.dice.randint(1, sides)

            self.reply = json.loads(handle(json.dumps({**request, "stored": sent}), face))
            if "need" not in self.reply:
                break
            sent |= self._documents(self.reply["need"])
        assert "need" not in self.reply, "it keeps asking for more documents"
        assert not script, "some scripted dice were not rolled"
        for name, text in self.reply.get("store", {}).items():
            self.stored[name] = text
            if text is None:
                del self.stored[name]
        return self

    def do(self, action="", rolled=(), /, pinned=None, **values):
        given = {**self.values, **self.attached, **{k: str(v) for k, v in values.items()}}
        request = {
            "ask": "tool",
            "tool": self.tool,
            "game": self.game,
            "options": self.options,
            "action": action,
            "values": given,
            "remembered": self.remembered,
            "pinned": pinned,
        }
        self.ask(request, rolled)
        self.html = self.reply["html"]
        if not re.search("<output[^>]* data-keep", self.html):
            self.output = "".join(re.findall("<output.*</output>", self.html, re.DOTALL))
        self.values = {**_values(self.output), **_values(self.html)}
        kept = ("file", "link") if "data-attached" in self.html else ()
        self.attached = {name: given[name] for name in kept if name in given}
        self._log([roll["record"] for roll in self.reply["rolls"]])
        return self

    def _log(self, records):
        self.rolls += records
        for index, record in enumerate(records):
            self.stored["last-roll"] = str(int(self.stored.get("last-roll", 0)) + 1)
            number = int(self.stored["last-roll"])
            entry = {"number": number, "time": Sitting.clock, "tap": self.tap, "undone": False}
            name = f"rolls/{self.library.open_key(self.game)}/{self.tap}/{index}"
            self.stored[name] = json.dumps({**entry, "record": record})

    def type(self, path, text, **values):
        """Type into a field that saves itself. `visit` names the visit; `base` is what it held."""
        return self.do(path, **{path: text}, **values)

    def undo(self):
        """Tap the page's Undo, and come back to the tool."""
        tool, values = self.tool, self.values
        self.open("table.undo").do(self.offered("undo"))
        self.undone = self.result
        self.tool, self.values = tool, values
        return self.do()

    def upload(self, content):
        """Pick a file. Nothing changes until `accept`."""
        return self.open("table.backup").do("preview", file=b64encode(content).decode())

    def accept(self, **choices):
        return self.do(**choices).do(self.offered("accept") or "")

    def export(self, action="export/everything/download"):
        return self.open("table.backup").do(action).reply["send"]["text"]

    @property
    def actions(self):
        return re.findall('<button[^>]*name="action" value="([^"]+)"', self.html)

    def offered(self, prefix):
        return next((action for action in self.actions if action.startswith(prefix)), None)

    @property
    def text(self):
        return text_of(self.html)

    @property
    def result(self):
        return text_of(re.search("<output[^>]*>(.*)</output>", self.html, re.DOTALL)[1])

    @property
    def link(self):
        return unescape(re.search('data-link="([^"]*)"', self.html)[1])

    @property
    def log(self):
        """Every stored roll, oldest first."""
        rolls = (json.loads(text) for name, text in self.stored.items() if name[:6] == "rolls/")
        return sorted(rolls, key=lambda entry: (entry["time"], entry["number"]))

    @property
    def library(self):
        return Library(Documents({**dict.fromkeys(FOLDERS), **self.stored}), table_kinds())

    def campaign(self, game=None):
        return self.library.read(self.library.open_key(game or self.game))

    @property
    def table(self):
        return self.campaign().table

    @property
    def notes(self):
        return self.library.notes(self.library.open_key(self.game))
