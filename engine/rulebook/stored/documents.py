"""The reader's named documents, as far as the page has sent them. A folder's name ends in /."""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager


class NotSent(Exception):  # noqa: N818  # a request to the page, not an error
    """The page is to ask again, with these documents."""

    def __init__(self, *names: str) -> None:
        self.names = names


class Documents:
    def __init__(self, sent: Mapping[str, str | None] | None = None) -> None:
        """With nothing sent, as at build time, nothing is stored."""
        self._sent = sent
        self.read: set[str] = set()
        self.written: dict[str, str | None] = {}  # None deletes
        self.saved_characters = False  # so the page asks the browser to keep its storage

    def need(self, *names: str) -> None:
        """Naming several at once spares the page a round for each."""
        self.expect(*names)
        sent = self._sent
        if sent is not None and (absent := [n for n in names if not _is_among(n, sent)]):
            raise NotSent(*absent)

    def expect(self, *names: str) -> None:
        """The page will send these with the next tap, which then needs no second round.

        A tool that is drawn ahead must `need` them instead: its cache is checked against them.
        """
        for name in names:
            if not _is_among(name, self.read):  # else the page would fetch a journal twice
                self.read.add(name)

    def get(self, name: str) -> str | None:
        self.need(name)
        return self.written.get(name, (self._sent or {}).get(name))

    def folder(self, prefix: str) -> dict[str, str]:
        self.need(prefix)
        texts = {**(self._sent or {}), **self.written}.items()
        return {name: text for name, text in texts if text is not None and name.startswith(prefix)}

    def put(self, name: str, text: str | None) -> None:
        self.written[name] = text

    def trial(self) -> "Documents":
        """A copy whose writes count only if `written` is updated from it."""
        copy = Documents(self._sent)
        copy.read, copy.written = self.read, dict(self.written)
        return copy

    @contextmanager
    def noting_changes(self) -> Iterator[dict[str, str | None]]:
        """Gives, once it ends, what each document that was put inside it held before."""
        before = dict(self.written)
        replaced: dict[str, str | None] = {}
        yield replaced
        names = [n for n, text in self.written.items() if n not in before or text is not before[n]]
        self.need(*names)
        replaced |= {name: before.get(name, (self._sent or {}).get(name)) for name in names}


def _is_among(name: str, names: Container[str]) -> bool:
    """By itself, or in one of their folders."""
    while name and name not in names:
        name = name[: name.rfind("/", 0, -1) + 1]
    return bool(name)
