"""A stand-in for GitHub Pages and for the CDN, on loopback, that can be slow or faulty."""

import gzip
import mimetypes
import threading
import time
from contextlib import suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from hooks.pins import PACKAGE

SUB_PATH = "/some/book/"
CDN_PATH = "/cdn/"
CHUNK = 8192
TYPES = {".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm"}
COMPRESSED = {".html", ".css", ".js", ".mjs", ".json", ".svg", ".xml", ".wasm"}


@lru_cache(maxsize=512)
def gzipped(content):
    return gzip.compress(content, 6)


class Server(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + SUB_PATH
        self.site = None
        self.released = threading.Event()
        self.link = threading.Lock()
        self.reset()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reset(self):
        self.released.set()
        self.released = threading.Event()
        self.requests = []  # (path, bytes sent)
        self.faults = {}  # part of a path: refuse, hold, stall, trickle, truncate or corrupt
        self.bits_per_second = None  # shared by all connections, like one mobile link
        self.latency = 0
        self.max_age = 0
        self.link_free_at = 0

    def release(self):
        self.faults = {}
        self.released.set()

    def asked_for(self, part):
        return [path for path, _ in self.requests if part in path]

    def pace(self, size):
        if self.bits_per_second:
            with self.link:
                start = max(self.link_free_at, time.monotonic() - 0.01)
                due = self.link_free_at = start + size * 8 / self.bits_per_second
            time.sleep(max(0, due - time.monotonic()))

    def handle_error(self, *_):
        """Browsers drop connections all the time."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        server, path = self.server, unquote(urlsplit(self.path).path)
        released = server.released
        fault = next((kind for part, kind in server.faults.items() if part in path), None)
        if fault == "refuse":
            self.close_connection = True
            return
        status, file = self.locate(path)
        content = file.read_bytes()
        if fault == "corrupt":
            content = content[:-1] + bytes([content[-1] ^ 1])
        if fault == "truncate":
            content = content[: len(content) // 2]
        compress = file.suffix in COMPRESSED and (server.bits_per_second or server.max_age)
        content = gzipped(content) if compress else content
        server.requests.append((path, len(content)))
        if fault == "hold":
            released.wait(60)
        time.sleep(server.latency)
        self.send_response(status)
        kind = TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "application/octet-stream"
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", f"max-age={server.max_age}")
        self.send_header("Access-Control-Allow-Origin", "*")
        if compress:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        if self.command == "GET":
            with suppress(ConnectionError):
                self.send_body(content, fault, released)

    do_HEAD = do_GET  # noqa: N815

    def locate(self, path):
        site = self.server.site
        for prefix, folder in ((SUB_PATH, site), (CDN_PATH, PACKAGE)):
            file = folder / path.removeprefix(prefix)
            file = file / "index.html" if path.endswith("/") else file
            if path.startswith(prefix) and file.is_file():
                return 200, file
        return 404, site / "404.html"

    def send_body(self, content, fault, released):
        if fault == "stall":
            self.wfile.write(content[: len(content) // 2])
            released.wait(60)
            self.close_connection = True
            return
        size = CHUNK if self.server.bits_per_second else len(content) // 5 + 1
        for start in range(0, len(content), size):
            piece = content[start : start + size]
            self.server.pace(len(piece))
            if fault == "trickle":
                time.sleep(1)
            self.wfile.write(piece)
