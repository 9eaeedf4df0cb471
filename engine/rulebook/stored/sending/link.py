"""An envelope as the fragment of a link, which a browser never sends to a server."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping

from rulebook.errors import DataError
from rulebook.stored.campaign import Table
from rulebook.stored.reading import write_json
from rulebook.stored.sending.envelope import (
    Envelope,
    as_data,
    decoded,
    from_data,
    require_something,
)
from rulebook.stored.sending.shorthand import lengthened, shortened

MARK = "#data="
LONGEST = 100_000
MOST_UNPACKED_MB = 2
_MOST_UNPACKED = MOST_UNPACKED_MB * 2**20
_LENGTH_BYTES = 3  # they come first, and tell a link that is cut off from one that is altered


def as_fragment(envelope: Envelope) -> str:
    content = write_json(shortened(as_data(envelope))).encode(errors="replace")
    compressed = zlib.compress(content, 9) if len(content) <= _MOST_UNPACKED else None
    if compressed is None or (len(compressed) + _LENGTH_BYTES) * 4 > LONGEST * 3:
        raise DataError("too_much_for_a_link")
    packed = urlsafe_b64encode(len(compressed).to_bytes(_LENGTH_BYTES) + compressed)
    return MARK + packed.decode().rstrip("=")


def from_text(text: str, kinds: Mapping[str, type[Table]]) -> Envelope:
    """Read a link, whatever a chat has put around it."""
    found = re.search(rf"{MARK}([\w-]*)", text, re.ASCII)
    if found is None:
        raise DataError("not_a_link")
    text = found[1]
    if len(text) > LONGEST:
        raise DataError("link_too_large", limit=MOST_UNPACKED_MB)
    packed = urlsafe_b64decode((text[:-1] if len(text) % 4 == 1 else text) + "==")
    length, compressed = int.from_bytes(packed[:_LENGTH_BYTES]), packed[_LENGTH_BYTES:]
    if not compressed or len(compressed) < length <= LONGEST:
        raise DataError("link_cut_off")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(compressed, _MOST_UNPACKED + 1)
    except zlib.error:
        raise DataError("link_altered") from None
    if len(content) > _MOST_UNPACKED:
        raise DataError("link_too_large", limit=MOST_UNPACKED_MB)
    if not unpacker.eof:
        raise DataError("link_altered")
    return require_something(from_data(lengthened(decoded(content), kinds), kinds))
