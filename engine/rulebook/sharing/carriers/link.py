"""JSON data as the fragment of a link, which a browser never sends to a server."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from rulebook.errors import DataError
from rulebook.sharing.carriers.phrases import PHRASES
from rulebook.stored.reading import read_versioned, write_json

MARK = "#data="
LONGEST = 100_000
MOST_UNPACKED_MB = 2
_MOST_UNPACKED = MOST_UNPACKED_MB * 2**20
_LENGTH_BYTES = 3  # they come first, and tell a link that is cut off from one that is altered
_PLAIN_UP_TO = 900  # bytes; a longer link is worth packing with `PHRASES`
# It stands before such a block, so that an older edition says to update, not that it is damaged.
_MORE_FOLLOWS = b'{"version":3}'
_ESCAPES = re.compile(r"(?:%(?:25)*[0-9a-f]{2})+", re.IGNORECASE)
_LOOKALIKES = {"—": "--", "\N{NON-BREAKING HYPHEN}": "-", "&gt;": "", "&nbsp;": ""}


def write(data: object) -> str:
    content = write_json(data).encode(errors="replace")
    if len(content) > _MOST_UNPACKED:
        raise DataError("too_much_for_a_link")
    block = _block(content)
    if len(block) > _PLAIN_UP_TO:
        block = _block(_MORE_FOLLOWS) + _block(content, PHRASES)
    packed = urlsafe_b64encode(block)
    # A chat takes __ for formatting, and removes it. Reading passes over the dot.
    text = re.sub("_(?=_)", "_.", packed.decode().rstrip("="))
    if len(text) > LONGEST:
        raise DataError("too_much_for_a_link")
    return MARK + text


def _block(content: bytes, phrases: bytes = b"") -> bytes:
    packer = zlib.compressobj(9, zdict=phrases)
    compressed = packer.compress(content) + packer.flush()
    return len(compressed).to_bytes(_LENGTH_BYTES) + compressed


def is_in(text: str) -> bool:
    return bool(_candidates(text))


def read(text: str) -> dict[str, Any]:
    """The first link in the text whose checksum holds."""
    refusals = []
    for candidate in _candidates(text):
        try:
            content = _unpacked(candidate)
        except DataError as error:
            refusals.append(error)
        else:
            return read_versioned(content.decode(errors="replace"))
    raise refusals[0] if refusals else DataError("not_a_link")


def _candidates(text: str) -> list[str]:
    """What follows each mark, without all that a chat or a mail may have put inside it.

    Any words after a link stay joined to it: the compressed data knows where it ends.
    """
    text = _ESCAPES.sub(_unescaped, text)
    for lookalike, meant in _LOOKALIKES.items():
        text = text.replace(lookalike, meant)
    _, *found = re.sub(r"[^\w#=-]+", "", text, flags=re.ASCII).split(MARK)
    return [re.sub("[#=]", "", each) for each in found]


def _unescaped(escapes: re.Match[str]) -> str:
    return bytes.fromhex(re.sub("%(?:25)*(..)", r"\1", escapes[0])).decode(errors="ignore")


def _unpacked(text: str) -> bytes:
    packed = urlsafe_b64decode((text[:-1] if len(text) % 4 == 1 else text) + "==")
    content, rest = _first_block(packed)
    return _first_block(rest)[0] if content == _MORE_FOLLOWS else content


def _first_block(packed: bytes) -> tuple[bytes, bytes]:
    """Its content, and the bytes after it."""
    length, compressed = int.from_bytes(packed[:_LENGTH_BYTES]), packed[_LENGTH_BYTES:]
    if not compressed or len(compressed) < length <= LONGEST:
        raise DataError("link_cut_off")
    unpacker = zlib.decompressobj(zdict=PHRASES)
    try:
        content = unpacker.decompress(compressed, _MOST_UNPACKED + 1)
    except zlib.error:
        raise DataError("link_altered") from None
    if len(content) > _MOST_UNPACKED:
        raise DataError("link_too_large", limit=MOST_UNPACKED_MB)
    if not unpacker.eof:
        raise DataError("link_altered")
    return content, unpacker.unused_data
