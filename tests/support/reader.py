"""A reader of the built book, in a real browser."""

import json
import shutil

from playwright.sync_api import expect

from hooks.pins import CDN
from rulebook.strings import Words
from tests.support.server import CDN_PATH, SUB_PATH

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
PLAIN_HTTP_HOST = "rulebook.test"
LAUNCH = {
    "executable_path": shutil.which("chromium"),  # None means Playwright's own
    "args": [
        f"--host-resolver-rules=MAP {PLAIN_HTTP_HOST} 127.0.0.1,"
        " MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-background-networking",
    ],
}
# The page's database, behind its back.
DATABASE = f"""(() => {{
    const answer = (request) => new Promise((resolve, reject) => {{
        request.onsuccess = request.oncomplete = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    }});
    async function inStore(mode, work) {{
        const opening = indexedDB.open("rulebook:{SUB_PATH}", 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("documents");
        const database = await answer(opening);
        const transaction = database.transaction("documents", mode);
        const requests = work(transaction.objectStore("documents"));
        await answer(transaction);
        database.close();
        return requests.map((request) => request.result);
    }}
    return {{
        async read(folders) {{
            const [names, texts] = await inStore("readonly", (s) => [s.getAllKeys(), s.getAll()]);
            const all = names.map((name, index) => [name, texts[index]]);
            return new Map(all.filter(([name]) => folders.some((f) => name.startsWith(f))));
        }},
        write: (texts) => inStore("readwrite", (store) => Object.entries(texts).map(
            ([name, text]) => (text === null ? store.delete(name) : store.put(text, name)))),
    }};
}})()"""
# An init script. `askWorker` goes past the page's queue, which never hears the reply.
HOLD_WORKER = """window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        window.askWorker = (request) => new Promise((resolve) => {
            const usual = this.onmessage;
            this.onmessage = ({ data }) => resolve(data.reply, (this.onmessage = usual));
            this.postMessage(request);
        });
    }
};"""

expect.set_options(timeout=15_000)


class Reader:
    def __init__(self, context, server, language="en"):
        self.context, self.server = context, server
        self.words = Words(language)
        self.url = server.url
        self.errors = []
        self.expected_errors = []
        self.taps = 0
        context.set_default_timeout(30_000)
        context.on(
            "console", lambda m: m.type == "error" and self.errors.append(f"{m.text} {m.location}")
        )
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.route(CDN + "*", self._stand_in_for_cdn)
        self.page = context.new_page()

    def _stand_in_for_cdn(self, route):
        # A redirect lets the loopback server stream the file, or stall half-way through it.
        target = self.server.origin + CDN_PATH + route.request.url.removeprefix(CDN)
        route.fulfill(status=302, headers={"Location": target, "Access-Control-Allow-Origin": "*"})

    def address(self, path):
        return self.url + ("" if self.words.language == "en" else "ru/") + path

    def open(self, path="", *, ready=True):
        self.page.goto(self.address(path))
        if ready:
            self.wait_for_engine()
        return self

    def reload(self):
        self.page.reload()
        self.wait_for_engine()

    def wait_for_engine(self, state="ready"):
        expect(self.page.locator("html")).to_have_attribute("data-engine", state, timeout=60_000)

    def wait_until_offline_ready(self):
        expect(self.page.locator("html")).to_have_attribute("data-offline", "ready", timeout=60_000)

    def tool(self, name):
        return self.page.locator(f"article [data-name='{name}']").first

    def settle(self):
        expect(self.page.locator("rule-tool[aria-busy], rule-tool[data-stale]")).to_have_count(0)

    def tap(self, within, key, **details):
        """Tap the button whose caption starts with one of the book's strings."""
        caption = self.words(key, **details)
        self.tap_on(within.get_by_role("button").filter(has_text=caption).first)

    def tap_on(self, control):
        self.taps += 1
        control.click()
        self.settle()

    def fill(self, tool, **values):
        for name, value in values.items():
            field = tool.locator(f"[name='{name}']")
            if field.evaluate("field => field.localName") == "select":
                field.select_option(str(value))
            else:
                field.fill(str(value))
            self.settle()

    def follow(self, path):
        """Turn to another page through the contents."""
        if self.page.locator(".menu-button").is_visible():
            self.page.locator(".menu-button").click()
        self.page.locator(f"#contents a[href='{self.address(path)}']").first.click()
        expect(self.page.locator("rule-page")).to_have_attribute("data-path", path)

    def show_pane(self, anchor):
        self.tap_on(self.page.locator(f".tabs a[href$='#{anchor}']"))

    def wait_until_drawn_ahead(self, text="data-ahead"):
        """Until a sheet with this in its HTML is in the cache, with all its tables of outcomes."""
        script = f"""async (text) => {{
            const cache = await ({DATABASE}).read(["cache/"]);
            const [, drawn] = [...cache].find(([name]) => name.endsWith(".character")) ?? [];
            const {{ html = "", keys = {{}} }} = JSON.parse(drawn ?? "{{}}");
            const isWritten = (key) => [...cache.keys()].some((name) => name.endsWith(key));
            const leadsBack = [...cache.keys()].some((name) => name.endsWith("table.mine"));
            return leadsBack && html.includes(text) && Object.values(keys).every(isWritten);
        }}"""
        for _ in range(200):
            if self.page.evaluate(script, text):
                return
            self.page.wait_for_timeout(200)
        raise AssertionError(f"no sheet with {text} was drawn ahead")

    @property
    def log(self):
        return self.page.locator("[role=log] li")

    def store_as_version_1(self, name, text):
        key = f"rulebook:{SUB_PATH}:{name}"
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])

    def documents(self):
        names = ["table/", "notes/", "journal/", "undo/", "open/", "rolls/", "damaged/"]
        script = f"async (names) => Object.fromEntries(await ({DATABASE}).read(names))"
        return self.page.evaluate(script, names)

    def put_documents(self, texts):
        """Behind the page's back: reload it afterwards."""
        script = f"async (texts) => void (await ({DATABASE}).write(texts))"
        self.page.evaluate(script, texts)

    def campaign(self, game="ddj"):
        documents = self.documents()
        return json.loads(documents["table/" + documents[f"open/{game}"]])

    def stored_rolls(self):
        rolls = (json.loads(t) for name, t in self.documents().items() if name[:6] == "rolls/")
        return sorted(rolls, key=lambda roll: roll["number"])

    def export(self):
        self.show_pane("campaigns")
        with self.page.expect_download() as download:
            self.tap_on(self.page.locator("[data-tool=backup] [data-export]"))
        return download.value.path().read_bytes()

    def upload(self, content):
        file = {"name": "rulebook.json", "mimeType": "application/json", "buffer": content}
        self.page.locator("[data-tool=backup] input[type=file]").set_input_files(file)
        return self.tool("table.backup")

    @property
    def worker(self):
        return [worker for worker in self.page.workers if worker.url.endswith("/worker.js")][-1]

    def load_dice(self, *rolls):
        """Feed the worker's random source, so that the real engine rolls these (face, sides)."""
        draws = [(face - 1) << (8 - sides.bit_length()) for face, sides in rolls]
        self.worker.evaluate(
            """draws => {
                const real = Crypto.prototype.getRandomValues.bind(crypto);
                crypto.getRandomValues = (bytes) =>
                    bytes.length === 1 && draws.length ? bytes.fill(draws.shift()) : real(bytes);
            }""",
            draws,
        )

    def unexpected_errors(self):
        return [e for e in self.errors if not any(part in e for part in self.expected_errors)]
