"""Drive a tool through the engine's one door, as the page's script would.

It uses nothing beyond the standard library that ships, so it also runs inside Pyodide.
"""

import json
import random
import re
from base64 import b64encode

from rulebook.api import handle
from rulebook.stored.save import read_save
from rulebook.view.game import table_kinds

ENTITIES = {"&lt;": "<", "&gt;": ">", "&#34;": '"', "&quot;": '"', "&#39;": "'", "&amp;": "&"}


def unescape(html):
    return re.sub("|".join(ENTITIES), lambda entity: ENTITIES[entity[0]], html)


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def _attributes(tag):
    return {name: unescape(value) for name, value in re.findall(r' ([\w-]+)(?:="([^"]*)")?', tag)}


def _values(html):
    values = {}
    for tag in re.findall("<input[^>]*>", html):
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
    for tag in re.findall("<button[^>]*data-fold[^>]*>", html):
        values[_attributes(tag)["name"]] = "on" if 'aria-expanded="true"' in tag else ""
    return values


class Sitting:
    """One browser's storage, and whichever tool is open."""

    def __init__(self, tool, language="en", stored=None, options=None):
        self.language, self.stored, self.options = language, stored or {}, options or {}
        self.rolls = []
        self.taps = 0
        self.dice = random.Random(1)
        self.open(tool)

    def open(self, tool):
        self.tool, self.values = tool, {}
        return self.do()

    def do(self, action="", rolled=(), /, pinned=None, **values):
        script = list(rolled)
        self.taps += 1
        request = {
            "ask": "tool",
            "language": self.language,
            "tool": self.tool,
            "options": self.options,
            "action": action,
            "values": {**self.values, **{name: str(value) for name, value in values.items()}},
            "pinned": pinned,
            "stored": self.stored,
            "tap": f"tap{self.taps}",
        }
        answer = handle(
            json.dumps(request), lambda n: script.pop(0) if rolled else self.dice.randint(1, n)
        )
        assert not script, "some scripted dice were not rolled"
        self.reply = json.loads(answer)
        self.html = self.reply["html"]
        self.values = _values(self.html)
        self.stored.update(self.reply["store"])
        self.rolls += [roll["record"] for roll in self.reply["rolls"]]
        return self

    def type(self, path, text):
        """Type into a field that saves itself."""
        return self.do(path, **{path: text})

    def upload(self, content):
        return self.open("table.backup").do("import", file=b64encode(content).decode())

    def export(self):
        return self.open("table.backup").do("export").reply["download"]["text"]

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

    def save(self, game="ddj"):
        return read_save(table_kinds()[game], self.stored.get(game))

    @property
    def table(self):
        return self.save(self.tool.partition(".")[0].replace("table", "ddj")).table
