"""Real relays, each `rulebook relay` in a process of its own, on loopback."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from tests.support.building import HOME, environment


def free_addresses(count=3):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"ws://127.0.0.1:{probe.getsockname()[1]}" for probe in probes]


class Relay:
    def __init__(self, address, folder):
        self.address, self.folder, self.process = address, folder, None

    def start(self):
        where = ["--address", self.address.removeprefix("ws://"), "--data", str(self.folder)]
        command = [sys.executable, "-m", "rulebook.cli", "relay", *where]
        self.process = subprocess.Popen(
            command, env=environment(), stdout=subprocess.PIPE, text=True
        )
        return self

    def wait(self):
        assert self.address in self.process.stdout.readline()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)


@contextmanager
def running(addresses, folder):
    relays = [Relay(address, folder / f"relay{n}").start() for n, address in enumerate(addresses)]
    try:
        for relay in relays:
            relay.wait()
        yield relays
    finally:
        for relay in relays:
            relay.kill()


class RelayedWire:
    """The page's own transport, under Node, through real relays."""

    def __init__(self, addresses):
        command = ["node", "--experimental-websocket", "tests/support/transports.mjs", *addresses]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.node, self.asleep = subprocess.Popen(command, cwd=HOME, text=True, **pipes), set()

    def ask(self, *command):
        print(json.dumps(command), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def attach(self, device):
        return self.ask("attach")

    def send(self, device, letters, table_key):
        self.ask("send", device.key, device.listen["gm"], letters, table_key)

    def fetch(self, device, listen):
        if device in self.asleep:
            return self.ask("sleep", device.key) or {}
        return self.ask("fetch", device.key, listen["gm"], listen["table_key"])

    def close(self):
        self.node.communicate()
