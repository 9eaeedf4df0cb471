"""The main paths in Firefox, over raw WebDriver BiDi: Playwright can't drive a stock Firefox."""

import json
import re
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

# Every name resolves to loopback, so the CDN is refused and nothing leaves this machine.
PREFERENCES = 'user_pref("network.dns.forceResolve", "127.0.0.1");'
UNTIL = """new Promise((resolve, reject) => {{
    setTimeout(() => reject(new Error("timed out")), 90_000);
    setInterval(() => {{
        const found = document.querySelector({selector});
        if (found) resolve(found.textContent);
    }}, 50);
}})"""


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def run(self, script):
        target = {"context": self.context}
        outcome = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert outcome["type"] == "success", (script, outcome)
        return outcome["result"].get("value")

    def text(self, selector):
        return self.run(UNTIL.format(selector=json.dumps(selector)))

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")
        self.text("[data-engine=ready]")

    def tap(self, selector):
        self.text(selector)
        self.run(f"document.querySelector({json.dumps(selector)}).click()")


@pytest.fixture
def firefox(tmp_path):
    (tmp_path / "user.js").write_text(PREFERENCES)
    program = shutil.which("firefox-esr") or "firefox"
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_rolls_search_and_the_table_work_online_and_offline(firefox, server):
    firefox.open(server.url + "ru/3d6/rolls/")
    firefox.tap("article [data-roll='3d6']")
    assert 3 <= int(firefox.text("#toast .total")) <= 18
    firefox.tap("[data-tool=check] [value=roll]")
    assert "сложность" in firefox.text("[data-tool=check] .verdict")
    firefox.text("[data-offline=ready]")

    server.faults["/"] = "refuse"
    firefox.open(server.url + "3d6/table/#rolls")
    assert "3d6" in firefox.text("[role=log] li:nth-child(2)")
    firefox.open(server.url + "ddj/table/#party")
    firefox.tap("[value=sample]")
    firefox.text("[data-character]")
    firefox.tap(".tabs a[href$='#fight']")
    firefox.tap("[data-tool=encounter] [value^=begin]")
    assert "Round 1" in firefox.text("[data-tool=encounter] .headline")
    firefox.run(
        "Object.assign(document.querySelector('#search input'), { value: 'ambushes' })"
        ".dispatchEvent(new Event('input'))"
    )
    assert "mbush" in firefox.text(".found a")
