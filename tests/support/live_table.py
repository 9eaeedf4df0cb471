"""A GM and players at a live table, each driving the engine as the page's session would."""

import json
import random
import re
from itertools import count

from rulebook.sharing.live import letters, seats
from tests.support.devices import Device

TABLE = "table"
_numbers = count(1)


class Wire:
    """Keeps the latest letter from each writer to each reader, as a relay does."""

    def __init__(self):
        self.latest, self.history, self.asleep = {}, [], set()

    def attach(self, device):
        return f"{next(_numbers):08x}" * 8

    def send(self, device, letters, table_key):
        for to, text in letters.items():
            if text is not None:
                self.latest[device.key, to] = text, table_key
                self.history.append((device.key, to, text, table_key))

    def fetch(self, device, listen):
        """Only one who has the table's key can read what is said to the table."""
        if device in self.asleep:
            return {}
        found = {}
        for (writer, to), (text, key) in self.latest.items():
            if to == device.key:
                found[writer] = text
            elif (writer, to, key) == (listen["gm"], TABLE, listen["table_key"]):
                found[TABLE] = text
        return found


class LossyWire(Wire):
    """It loses letters for a while, repeats them, and brings old ones after new."""

    def __init__(self, seed):
        super().__init__()
        self.chance, self.is_faulty = random.Random(seed), True

    def fetch(self, device, listen):
        latest, luck = self.latest, self.chance.random()
        if self.is_faulty and luck < 0.6:
            past = self.chance.sample(self.history, min(len(self.history), 5)) * (luck < 0.3)
            self.latest = {(writer, to): (text, key) for writer, to, text, key in past}
        found, self.latest = super().fetch(device, listen), latest
        return found


class Seated(Device):
    def __init__(self, wire, game="ddj", language="en", *, is_gm=False):
        super().__init__(game, language, is_gm=is_gm)
        self.wire, self.key, self.listen = wire, wire.attach(self), None
        self.read, self.received, self.unsent, self.present = {}, [], {}, []
        self.is_fresh, self.time = True, None  # of its rounds, if not the usual clock

    def round(self):
        """Gives whether anything came or went."""
        seats._latest.clear()  # as in a new worker, so all that is kept must load again
        came = self.wire.fetch(self, self.listen) if self.listen else {}
        inbox = {writer: text for writer, text in came.items() if self.read.get(writer) != text}
        self.received += inbox.items()
        shown, relays = self.reply, {"ws://127.0.0.1": "open"}
        reach = {"device": self.key, "relays": relays, "present": self.present}
        request = {"ask": "live", "game": self.game, "key": self.library.open_key(self.game)}
        news = {"reach": reach, "is_fresh": self.is_fresh, "is_delivered": False}
        news |= {} if self.time is None else {"now": self.time}
        reply = self.ask({**request, **news, "inbox": inbox}).reply
        self._log([roll["record"] for roll in reply["rolls"]])
        self.reply, self.is_fresh = shown, False
        before, self.listen = self.listen, reply.get("listen")
        self.read |= {k: v for k, v in inbox.items() if k not in reply.get("unfinished", ())}
        self.unsent |= reply.get("outbox", {})
        if self in self.wire.asleep or not self.listen:
            return False
        sending, self.unsent = self.unsent, {}
        self.wire.send(self, sending, self.listen["table_key"])
        return bool(any(sending.values()) or reply["has_more"] or before != self.listen)

    def pick(self, prefix, rolled=(), /, **values):
        """The first button on the screen, as it is now, whose action begins so."""
        action = self.do(**values).offered(prefix)
        assert action, f"no {prefix} among {self.actions}"
        return self.press(action, rolled, **values)

    @property
    def strip(self):
        if self.is_gm:
            tool, values = self.tool, self.values
            text = self.open("table.undo").text
            self.tool, self.values = tool, values
            self.do()
            return text
        return self.do().text

    def on_strip(self, prefix, rolled=(), /, **values):
        return self.open("table.undo").pick(prefix, rolled, **values)

    @property
    def everything_received(self):
        def opened(writer, text):
            return letters.read(letters.ToTable if writer == TABLE else letters.ToSeat, text)

        return json.dumps(
            [opened(*each) for each in self.received], default=vars, ensure_ascii=False
        )


class Group:
    """A GM with the sample party, who has gone live."""

    def __init__(self, game="ddj", language="en", wire=None):
        self.wire, self.game, self.language = wire or Wire(), game, language
        self.gm = Seated(self.wire, game, language, is_gm=True)
        self.devices = [self.gm]
        self.gm.press("sample").open("table.live").pick("open").pick("agree")
        self.settle()

    @property
    def link(self):
        return self.gm.open("table.live").pick("open").link

    def settle(self):
        for device in self.devices:
            device.present = [each.key for each in self.devices if each is not device]
        for _ in range(400):
            if not sum(device.round() for device in self.devices):
                return self
        raise AssertionError("the devices never stop writing")

    def visitor(self, device=None, link=None):
        device = device or Seated(self.wire, self.game, self.language)
        self.devices.append(device.take(link or self.link))
        self.settle()
        return device

    def seat(self, name):
        player = self.visitor().do()
        found = re.search(f'value="(live-claim/take/\\w+)"(?:(?!<li).)*>{name}<', player.html)
        player.press(found[1])
        return self.admit(player)

    def admit(self, player):
        self.settle().gm.on_strip(f"live-admit/{player.key}")
        self.settle()
        player.who = player.campaign().chosen
        return player.on()
