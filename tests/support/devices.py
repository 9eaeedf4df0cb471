"""Browsers that hand each other links and files, as their readers would."""

import re

from rulebook.sharing import carriers
from tests.support.sitting import Sitting, text_of


class Device(Sitting):
    def __init__(self, game="ddj", language="en", *, is_gm=True):
        self.is_gm, self.visits, self.reads = is_gm, 0, {}
        super().__init__(f"{game}.party", language, game=game)

    @property
    def own_screen(self):
        return f"{self.game}.{'party' if self.is_gm else 'character'}"

    def sent_unasked(self):
        """Like a page's tool, it sends what its last drawing read, which spares most rounds."""
        return [*super().sent_unasked(), *self.reads.get(self.tool, ())]

    def do(self, *action, **values):
        super().do(*action, **values)
        self.reads[self.tool] = self.reply["reads"]
        return self

    def on(self, kind=""):
        return self.open(f"{self.game}.{kind}" if kind else self.own_screen)

    def press(self, action, rolled=(), /, **values):
        """One that must not be refused."""
        self.do(action, rolled, **values)
        assert "refusal" not in self.reply, self.reply["refusal"]
        return self

    def write(self, path, text):
        """A visit of its own to a field that saves itself."""
        self.visits += 1
        return self.type(path, str(text), visit=f"v{self.visits}")

    def sheet(self, who):
        return next(each for each in self.table.characters if each.id == who)

    def link_to(self, who):
        self.on()
        if self.is_gm and not self.offered(f"send/character+{who}"):
            self.do(f"choose/{who}")
        return self.press(f"send/character+{who}").link

    def invitation(self):
        return self.on("party").press("send/invitation", invitation="on").link

    def look_at(self, message):
        """A link or a file. Nothing changes until `take`."""
        if message.startswith("{"):
            return self.upload(message.encode())
        page = message.partition("#")[0]
        self.open("table.backup" if page.endswith("table/") else f"{self.game}.character")
        return self.do("preview", link=message)

    def take(self, message, *flipped):
        """`flipped` are words from the lines to leave out, or to count both sides of."""
        self.look_at(message)
        self.previewed = self.text
        choices = {self.switch_of(words): "on" for words in flipped}
        self.accept(**choices)
        assert "refusal" not in self.reply, self.reply["refusal"]
        return self

    def switch_of(self, words):
        (line,) = (li for li in re.findall("<li.*?</li>", self.html) if words in text_of(li))
        return re.search('type="checkbox" name="([^"]+)"', line)[1]

    def copy(self, *, is_gm=True):
        """Another browser, which has imported this one's backup."""
        return Device(self.game, self.language, is_gm=is_gm).take(self.export())

    def player(self, who):
        """Another browser, to which this GM has handed a character."""
        return Device(self.game, self.language, is_gm=False).take(self.link_to(who))


def unpacked(link):
    return carriers.read_pasted(link)
