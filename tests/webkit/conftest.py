"""Real WebKit, over W3C WebDriver: Playwright can't drive a stock build."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from hooks.pins import CDN
from tests.support.building import build, scratch_copy
from tests.support.server import CDN_PATH

# Pyodide takes another path on an iPhone.
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/16.4 Mobile/15E148 Safari/604.1"
)
# Reported as an error, but it says only that a size will be observed a frame later, and the theme
# observes sizes too. tests/browser/test_reading.py checks that our notices cause none.
DEFERRED_RESIZE = "ResizeObserver loop completed with undelivered notifications."
MOVED = ("stale element reference", "element not interactable")
# The console does not reach the driver.
COLLECT_ERRORS = """window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));"""
# The driver aims first and taps later, so a control that is still moving would be missed.
BRING_TO_REST = """const [control, done] = arguments;
    const frame = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    const place = () => JSON.stringify(control.getBoundingClientRect());
    control.scrollIntoView({ block: "center" });
    const before = place();
    frame().then(frame).then(() => done(place() === before && !control.ariaDisabled));"""


class MovedError(Exception):
    """A redraw came between the driver's aim and its tap, so nothing was tapped."""


def eventually(attempt, what):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError, MovedError):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise AssertionError(f"Timed out waiting for {what}")


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, ""
        eventually(lambda: self.send("GET", "/status"), "the driver")
        (program, *_) = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
        options = {"binary": str(program), "args": ["--automation", f"--user-agent={IPHONE}"]}
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
        self.session = "/session/" + self.send("POST", "/session", capabilities=wanted)["sessionId"]
        self.send("POST", "/window/rect", width=450, height=850)

    def send(self, method, path, **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, self.session + path, json.dumps(body) if body else "{}")
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        if response.status != 200 and value["error"] in MOVED:
            raise MovedError(value["error"])
        assert response.status == 200, (path, body, value)
        return value

    def run(self, script, *arguments):
        return self.send("POST", "/execute/sync", script=script, args=arguments)

    def element(self, selector):
        script = "return document.querySelector(arguments[0])"
        return eventually(lambda: self.run(script, selector), selector)

    def text(self, selector):
        return self.run("return arguments[0].textContent", self.element(selector))

    def wait_for_change(self, selector, before):
        eventually(lambda: self.text(selector) != before, f"a change in {selector}")

    def style(self, selector, name):
        script = "return getComputedStyle(arguments[0]).getPropertyValue(arguments[1])"
        return self.run(script, self.element(selector), name)

    def act(self, selector, action, **body):
        shown = """return [...document.querySelectorAll(arguments[0])]
            .find((e) => !e.ariaDisabled && e.checkVisibility({ visibilityProperty: true }))"""

        def at_rest():
            control = self.run(shown, selector)
            arguments = {"script": BRING_TO_REST, "args": [control]}
            return control and self.send("POST", "/execute/async", **arguments) and control

        def attempt():
            (name,) = eventually(at_rest, selector).values()
            self.send("POST", f"/element/{name}/{action}", **body)
            return True

        eventually(attempt, selector)

    def tap(self, selector):
        self.act(selector, "click")

    def type(self, selector, text):
        self.act(selector, "value", text=text)

    def open(self, url):
        self.check_errors()
        self.send("POST", "/url", url=url)
        self.run(COLLECT_ERRORS)
        self.element("[data-engine=ready]")

    def check_errors(self):
        errors = self.run("return window.errors ?? []")
        assert [error for error in errors if error != DEFERRED_RESIZE] == []


@pytest.fixture(scope="session")
def site(running_server, relay_addresses, tmp_path_factory):
    """The driver can't intercept requests, so this build names our stand-in as its CDN."""
    copy = scratch_copy(tmp_path_factory.mktemp("copy"))
    with (copy / "hooks/pins.py").open("a") as pins:
        pins.write(f"\nCDN = {running_server.origin + CDN_PATH!r}\n")
    built = build(
        tmp_path_factory.mktemp("site"), running_server.url, copy, RELAYS=" ".join(relay_addresses)
    )
    assert CDN not in next(built.glob("assets/*/runtime.json")).read_text()
    return built


@pytest.fixture
def webkit():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen([*command, "--host=127.0.0.1"], start_new_session=True) as process:
        try:
            browser = WebKit(port)
            yield browser
            browser.check_errors()
        finally:
            os.killpg(process.pid, signal.SIGTERM)
